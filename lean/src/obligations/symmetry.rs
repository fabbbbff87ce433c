//! Derivations of obligations that `renamings` have spared or narrowed, for `Mexcert/Symmetry.lean`.

use crate::data::Layout;
use crate::derivation::Deriver;
use crate::error::{Form, Result};
use crate::script::each;
use crate::setting::Setting;
use crate::syntax::Style;
use crate::valid::{Valid, WORK_OF_A_NODE, define_statement};
use mexcheck::evidence::invariant::symmetry::Renaming;
use mexcheck::obligation::Obligation;
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::tree::{TermKind, Var};
use mexcheck_language::walk::Walk;
use std::collections::BTreeMap;

/// The work of matching the parts of two formulas up, for each node of one.
const WORK_OF_MATCHING: u64 = 10;

pub struct Renamer<'a, 'b> {
    deriver: Deriver<'a>,
    renamings: &'a [Renaming],
    owed: &'b [Obligation],
    /// What the derivations show.
    left: Vec<Obligation>,
    proved: BTreeMap<String, Valid>,
}

/// The library can regroup no chain of `&` or `|`, and cannot look into a call.
pub fn is_covered(owed: &[Obligation]) -> bool {
    let is_hard = |kind: &TermKind| match kind {
        TermKind::Binary(op @ (Binary::BitAnd | Binary::BitOr), a, b) => [a, b]
            .iter()
            .any(|operand| matches!(operand.kind(), TermKind::Binary(own, ..) if own == op)),
        TermKind::Call(function, _) => function.as_recursive().is_some(),
        _ => false,
    };
    !owed.iter().any(|each| each.formula.has_term(is_hard))
}

impl<'a, 'b> Renamer<'a, 'b> {
    /// The obligations as they are first owed, and those that the renamings leave.
    pub fn new(
        deriver: Deriver<'a>,
        renamings: &'a [Renaming],
        owed: &'b [Obligation],
        left: Vec<Obligation>,
    ) -> Renamer<'a, 'b> {
        Renamer {
            deriver,
            renamings,
            owed,
            left,
            proved: BTreeMap::new(),
        }
    }

    /// A renaming leads only to an earlier obligation, so this ends.
    pub fn obligation(
        &mut self,
        setting: &mut Setting,
        obligation: &Obligation,
        layout: &Layout,
    ) -> Result<Valid> {
        let name = obligation.name();
        if let Some(valid) = self.proved.get(&name) {
            return Ok(valid.clone());
        }
        let own = self.renamings.iter().filter(|each| each.from == name);
        let (symmetries, others): (Vec<_>, Vec<_>) = own.partition(|each| each.to == name);
        let valid = match others.first() {
            Some(renaming) => self.repeated(setting, obligation, layout, renaming)?,
            None => self.narrowed(setting, obligation, layout, &symmetries)?,
        };
        self.proved.insert(name, valid.clone());
        Ok(valid)
    }

    /// The inverse of the renaming turns the earlier obligation into this one.
    fn repeated(
        &mut self,
        setting: &mut Setting,
        obligation: &Obligation,
        layout: &Layout,
        renaming: &Renaming,
    ) -> Result<Valid> {
        let earlier = self.owed.iter().find(|each| each.name() == renaming.to);
        let earlier = earlier.filter(|each| each.vars == obligation.vars);
        let earlier = earlier.ok_or(Form::Symmetry)?;
        let valid = self.obligation(setting, earlier, layout)?;
        let (first, second) = (
            state(setting, earlier, layout)?,
            state(setting, obligation, layout)?,
        );
        let places = places(
            layout,
            renaming.variables.iter().map(|(var, image)| (*image, *var)),
        );
        let script = &mut setting.script;
        let size = obligation.formula.size();
        let gives = script.check(
            &format!("({}).gives {first}", valid.statement),
            size * WORK_OF_A_NODE,
        );
        let turns = script.check(
            &format!("{first}.turnsInto {places:?} {second}"),
            size * WORK_OF_MATCHING,
        );
        let proof = format!(
            "Statement.Valid.renamed (Statement.Valid.gives ({}) {gives}) {turns}",
            valid.proof
        );
        Ok(proved(setting, second, &proof))
    }

    fn narrowed(
        &mut self,
        setting: &mut Setting,
        obligation: &Obligation,
        layout: &Layout,
        symmetries: &[&Renaming],
    ) -> Result<Valid> {
        let left = self
            .left
            .iter()
            .find(|each| each.name() == obligation.name());
        let left = left.ok_or(Form::Symmetry)?;
        let valid = self.deriver.obligation(setting, left, layout)?;
        if symmetries.is_empty() {
            return Ok(valid);
        }
        let whole = state(setting, obligation, layout)?;
        let of_one = |each: &&Renaming| places(layout, each.variables.iter().copied());
        let all: Vec<_> = symmetries.iter().map(of_one).collect();
        let script = &mut setting.script;
        let test = format!("{}.gives ({whole}.narrowed {all:?})", valid.statement);
        let gives = script.check(&test, left.formula.size() * WORK_OF_A_NODE);
        // Each has a theorem of its own, since the kernel frees its memory only between theorems.
        let work = obligation.formula.size() * WORK_OF_MATCHING;
        let turns: Vec<String> = all
            .iter()
            .map(|places| script.check(&format!("{whole}.turnsInto {places:?} {whole}"), work))
            .collect();
        let proof = format!(
            "Statement.valid_of_narrowed ({}.gives {gives}) {}",
            valid.proof,
            each("Statement.HasSymmetries", &turns)
        );
        Ok(proved(setting, whole, &proof))
    }
}

fn state(setting: &mut Setting, obligation: &Obligation, layout: &Layout) -> Result<String> {
    let formula = Style::Literal.formula(&obligation.formula)?;
    Ok(define_statement(setting, &formula, layout))
}

fn proved(setting: &mut Setting, statement: String, proof: &str) -> Valid {
    let proof = setting
        .script
        .prove("valid", &format!("{statement}.Valid .plain"), proof);
    Valid { statement, proof }
}

/// For each variable of the layout, the place of its image.
fn places(layout: &Layout, pairs: impl Iterator<Item = (Var, Var)>) -> Vec<usize> {
    let images: BTreeMap<Var, Var> = pairs.collect();
    let place = |(own, var): (usize, &Var)| {
        let image = images.get(var);
        layout
            .vars
            .iter()
            .position(|other| Some(other) == image)
            .unwrap_or(own)
    };
    layout.vars.iter().enumerate().map(place).collect()
}

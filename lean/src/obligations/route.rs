//! Which of the library's checkers proves the obligations of a case.

use super::symmetry::{self, Renamer};
use crate::automata::{self, Numeration};
use crate::data::Layout;
use crate::derivation::{Deriver, World};
use crate::error::{Form, NotCovered, Result};
use crate::evaluation::formula_has_bounds;
use crate::setting::Setting;
use crate::syntax::Style;
use crate::valid::{Valid, define_statement};
use mexcheck::evidence::invariant::Invariant;
use mexcheck::evidence::invariant::symmetry::{Renaming, reduce};
use mexcheck::obligation::Obligation;
use mexcheck::proof::Proof;
use mexcheck::proof::induction::InductionProof;

pub enum Route<'a> {
    Evaluation,
    Induction(&'a InductionProof),
    /// The derivations are of what the renamings leave of these obligations.
    Renamed(&'a InductionProof, &'a [Renaming], &'a [Obligation]),
    Automata(Numeration),
    /// The certificate's derivation is not covered, for this reason. Automata need none of its steps, so they may still do.
    AutomataInstead(NotCovered),
}

impl<'a> Route<'a> {
    pub fn of(proof: &'a Proof) -> Result<Route<'a>> {
        Ok(match proof {
            Proof::Evaluation => Route::Evaluation,
            Proof::Induction(proof) => Route::Induction(proof),
            Proof::Automata(proof) => Route::Automata(automata::numeration_of(proof)?),
        })
    }

    pub fn of_invariant(invariant: &'a Invariant, owed: &'a [Obligation]) -> Result<Route<'a>> {
        let instead = Route::AutomataInstead(Form::Symmetry.into());
        Ok(match (Route::of(&invariant.by)?, &invariant.renamings) {
            (Route::Induction(_), _) if invariant.abbreviation.is_some() => instead,
            (Route::Induction(_), Some(_)) if !symmetry::is_covered(owed) => instead,
            (Route::Induction(proof), Some(renamings)) => Route::Renamed(proof, renamings, owed),
            (route, _) => route,
        })
    }

    /// Each goal mentions no variable but those of its layout.
    pub fn prove(
        self,
        setting: &mut Setting,
        goals: &[(&Obligation, Layout)],
    ) -> Result<Vec<Valid>> {
        match self {
            Route::Evaluation => goals
                .iter()
                .map(|(obligation, layout)| evaluated(setting, obligation, layout))
                .collect(),
            Route::Induction(proof) => {
                let mut deriver = Deriver::new(setting, World::Plain)?;
                deriver.begin(setting, proof)?;
                goals
                    .iter()
                    .map(|(obligation, layout)| deriver.obligation(setting, obligation, layout))
                    .collect()
            }
            Route::Renamed(proof, renamings, owed) => {
                let left = reduce(&mut setting.context, owed.to_vec(), renamings)?;
                let mut deriver = Deriver::new(setting, World::Plain)?;
                deriver.begin(setting, proof)?;
                let mut renamer = Renamer::new(deriver, renamings, owed, left);
                goals
                    .iter()
                    .map(|(obligation, layout)| renamer.obligation(setting, obligation, layout))
                    .collect()
            }
            Route::Automata(numeration) => by_automata(setting, numeration, goals),
            Route::AutomataInstead(reason) => {
                by_automata(setting, Numeration::Base(2), goals).map_err(|_| reason)
            }
        }
    }
}

fn by_automata(
    setting: &mut Setting,
    numeration: Numeration,
    goals: &[(&Obligation, Layout)],
) -> Result<Vec<Valid>> {
    let mut formulas = Vec::new();
    for (obligation, layout) in goals {
        formulas.push((
            Style::Statement.formula(&obligation.formula)?,
            layout.clone(),
        ));
    }
    automata::prove(setting, numeration, &formulas)
}

fn evaluated(setting: &mut Setting, obligation: &Obligation, layout: &Layout) -> Result<Valid> {
    let formula = Style::Statement.formula(&obligation.formula)?;
    formula_has_bounds(&formula)?;
    let statement = define_statement(setting, &formula, layout);
    let check = setting.script.check(&format!("{statement}.test"), 0);
    let proof = format!("Statement.valid_of_test {check}");
    Ok(Valid { statement, proof })
}

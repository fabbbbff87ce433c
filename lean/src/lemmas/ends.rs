//! The lemma `ends`, for `Mexcert/Lemmas/Ends.lean`, and the goal that rests on it.

use super::{List, Model, consults_nothing};
use crate::data::Layout;
use crate::error::{Form, Result};
use crate::obligations::{Given, Wanted};
use crate::script::each;
use crate::setting::{Conclusion, Failure, Setting};
use crate::syntax::{RangeKind, Style};
use crate::valid::Valid;
use mexcheck::context::{Goal, Params};
use mexcheck::evidence::invariant::FormulaText;
use mexcheck::evidence::lemmas::EndsText;
use mexcheck::obligation::{Obligation, ObligationKind};
use mexcheck::proof::Proof;

/// A region in which play ends, as Lean text.
pub struct Ending {
    /// Its condition and its measure.
    fields: String,
    theorem: String,
}

impl<'a> List<'a> {
    /// Returns the definitions of P and `grundy` that hold in the region.
    pub(super) fn ends(
        &mut self,
        setting: &mut Setting,
        text: &EndsText,
        owed: &[Obligation],
        by: &'a Proof,
    ) -> Result<Vec<Valid>> {
        let mut ranges = setting.claim.moves.iter().flat_map(|rule| &rule.ranges);
        if ranges.any(|range| range.kind == RangeKind::Upward) {
            return Err(Form::OpenLength("under the lemma `ends` if a move chooses a list").into());
        }
        let fields = self.define_region(setting, text)?;
        let (case, claim) = (setting.case(), setting.name);
        let region = format!("(Region.mk {claim}.rules {fields})");
        let descends = |number| Wanted {
            kind: ObligationKind::Descends,
            move_number: Some(number),
            vars: setting.claim.coordinates.clone(),
        };
        let wanted: Vec<_> = (1..=setting.claim.moves.len()).map(descends).collect();
        let given = self.prove(setting, &wanted, owed, by, Model::Plain)?;
        let all_met = given.meet(setting, &format!("{region}.endsObligations"));
        let test = format!("({region}.rules.areOrdinary && {region}.inside.isPlain)");
        let ordinary = setting.script.check(&test, 0);
        let statement = format!("∀ params, {case}.Covers {claim} params → {region}.Ends params");
        let proof = format!("fun _ covers => ⟨{ordinary}, {all_met} covers⟩");
        let theorem = setting.script.prove("ends", &statement, &proof);
        let plain = admits_are_plain(setting);

        let game = &setting.context.statement.game;
        let has = [
            ("outcome", !game.has_sums()),
            ("value", !game.misere),
            ("zero", !game.misere),
        ];
        let facts = has
            .iter()
            .filter(|(_, holds)| *holds)
            .map(|(name, _)| Valid {
                statement: format!("({case}.statement {claim} {region}.{name}Fact)"),
                proof: match &plain {
                    None => format!("Region.Ends.{name} (claim := {claim}) ({theorem} _ rfl)"),
                    Some(plain) => format!(
                        "Case.validIn_of_each {plain} fun params covers => Region.Ends.{name} ({theorem} params covers)"
                    ),
                },
            });
        let facts = facts.collect();
        self.endings.push(Ending { fields, theorem });
        Ok(facts)
    }

    fn define_region(&self, setting: &mut Setting, text: &EndsText) -> Result<String> {
        let no_formula = FormulaText::P("0 = 0".into());
        let trees = self.read_invariant(text.region.as_deref(), &no_formula, &text.measure)?;
        let condition = Style::Statement.formula(&trees.region)?;
        consults_nothing(&condition)?;
        let measure = Style::Statement.terms(&trees.measure)?;
        let layout = Layout::of(&[&setting.claim.coordinates, &setting.claim.params]);
        let script = &mut setting.script;
        let condition = script.define("region", "Formula", |data| {
            data.formula(&condition, &layout)
        });
        let measure = script.define("measure", "List Term", |data| {
            data.term_list(&measure, &layout)
        });
        Ok(format!("{condition} {measure}"))
    }
}

/// The theorem that the conditions on the parameters consult no position. A fixed case needs none.
fn admits_are_plain(setting: &mut Setting) -> Option<String> {
    let test = format!("(Formula.all {}.admits).isPlain", setting.name);
    matches!(setting.context.params, Params::AllBut(_)).then(|| setting.script.check(&test, 0))
}

/// The proof that this list of obligations is met in the game.
fn meet(setting: &mut Setting, given: &Given, list: &str) -> String {
    let Some(plain) = admits_are_plain(setting) else {
        return format!(
            "(Case.all_met_fixed {})",
            given.gives(setting, list, Valid::all)
        );
    };
    let gives = given.gives(setting, list, Valid::all_in_game);
    format!(
        "(Case.all_met_general {plain} {gives} {})",
        setting.covers()
    )
}

pub fn conclude(
    setting: &mut Setting,
    goal: &Goal,
    endings: &[Ending],
    given: &Given,
) -> Result<Conclusion> {
    let (claim, params) = (setting.name, setting.params());
    let pairs = endings
        .iter()
        .map(|ending| format!("Prod.mk {}", ending.fields));
    let list = format!("[{}]", pairs.collect::<Vec<_>>().join(", "));
    let theorems: Vec<String> = endings
        .iter()
        .map(|ending| format!("{} {params} {}", ending.theorem, setting.covers()))
        .collect();
    let all_end = each("Endings.AllEnd", &theorems);
    let covers = format!("(Formula.all {claim}.covers).isPlain");
    let Goal::FailsAt(terms) = goal else {
        let plain = setting.script.check(&covers, 0);
        let met = meet(
            setting,
            given,
            &format!("Endings.holdsObligations {list} {claim}"),
        );
        return Ok(Conclusion {
            statement: format!("{claim}.Holds {params}"),
            proof: format!("Endings.holds {all_end} {plain} {met}"),
            failure: None,
        });
    };
    let terms = Style::Statement.terms(terms)?;
    let layout = Layout::of(&[&setting.claim.params]);
    let at = setting
        .script
        .define("position", "Terms", |data| data.terms(&terms, &layout));
    let plain = setting
        .script
        .check(&format!("({covers} && {at}.arePlain)"), 0);
    let met = meet(
        setting,
        given,
        &format!("Endings.failsObligations {list} {claim} {at}.toList"),
    );
    Ok(Conclusion {
        statement: format!("{claim}.FailsAt {params} ({at}.values .plain {params})"),
        proof: format!("Endings.failsAt {all_end} {plain} {met}"),
        failure: Some(Failure::At(terms)),
    })
}

//! Proves each case of a certificate, and adds them up to its verdict.

use crate::claim::{Claim, Move, Shown};
use crate::data::{Data, Layout, Node};
use crate::error::Result;
use crate::script::{Script, each, integers};
use crate::setting::{Conclusion, Failure, Setting};
use crate::{evaluation, large_table, lemmas, obligations, period, table};
use mexcheck::certificate::Case;
use mexcheck::context::{Context, Goal, Params};
use mexcheck::evidence::Evidence;
use mexcheck::json::ints;
use mexcheck::{Limits, Verdict, Verified};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck_language::statement::Statement;

/// The names of the theorems in the script that the statements are to unfold to.
pub struct Proofs {
    pub verdict: String,
    pub failures: Vec<ProvedFailure>,
}

pub struct ProvedFailure {
    pub params: Params,
    pub failure: Failure,
    pub theorem: String,
}

pub fn shown(verified: &Verified) -> Shown {
    match (verified.verdict(), verified.statement().claim.fails) {
        (Verdict::Proved, false) | (Verdict::Refuted, true) => Shown::Holds,
        (Verdict::Proved, true) | (Verdict::Refuted, false) => Shown::Fails,
    }
}

pub fn prove(
    script: &mut Script,
    verified: &Verified,
    statement: &Statement,
    claim: &Claim,
) -> Result<Proofs> {
    let name = script.define("claim", "Claim", |data| claim_data(data, claim));
    let cases = &verified.certificate().cases;
    // Without a general case, the conditions on the parameters are evaluated.
    if cases.iter().all(|case| case.params.is_some()) {
        claim
            .admits
            .iter()
            .try_for_each(evaluation::formula_has_bounds)?;
    }
    let fixed: Vec<Vec<Int>> = cases
        .iter()
        .filter_map(|case| case.params.as_deref())
        .map(ints)
        .collect();
    let mut totals = Totals {
        name: &name,
        property: match shown(verified) {
            Shown::Holds => format!("{name}.Holds"),
            Shown::Fails => format!("{name}.Fails"),
        },
        fixed_values: &fixed,
        fixed: Vec::new(),
        general: None,
        failures: Vec::new(),
    };
    for case in cases {
        let budget = unlimited();
        let params = match &case.params {
            Some(values) => Params::Fixed(ints(values)),
            None => Params::AllBut(fixed.clone()),
        };
        let context = Context::new(statement, &budget, params.clone());
        let mut setting = Setting {
            script,
            claim,
            name: &name,
            context,
        };
        let conclusion = conclude(&mut setting, case)?;
        totals.add(script, params, conclusion);
    }
    let mut verdict = totals.verdict(script, verified)?;
    if let Some(lists) = &claim.lists {
        verdict = lists.prove(script, claim, &name, &verdict);
    }
    Ok(Proofs {
        verdict,
        failures: totals.failures,
    })
}

/// The checker has kept the same work within its own limits.
fn unlimited() -> Budget {
    let mut limits = Limits::default();
    limits.work = u64::MAX;
    limits.memory = u64::MAX;
    Budget::new(limits)
}

fn conclude(setting: &mut Setting, case: &Case) -> Result<Conclusion> {
    let goal = match &case.counterexample {
        Some(text) => Goal::FailsAt(
            setting
                .context
                .scope
                .tuple(text, setting.claim.free.len())?,
        ),
        None => Goal::Holds,
    };
    match &case.evidence {
        Evidence::Table(entries) => table::conclude(setting, &goal, entries),
        Evidence::LargeTable(table) => large_table::of_outcomes(setting, &goal, table),
        Evidence::GrundyTable(table) => large_table::of_values(setting, &goal, table),
        Evidence::Period(evidence) => period::conclude(setting, &goal, evidence),
        Evidence::Move(argument) => obligations::by_move(setting, argument),
        Evidence::Invariant(invariant) => obligations::by_invariant(setting, &goal, invariant),
        Evidence::Lemmas(list) => lemmas::conclude(setting, &goal, list),
    }
}

/// The proofs of the property in the cases so far.
struct Totals<'a> {
    name: &'a str,
    property: String,
    fixed_values: &'a [Vec<Int>],
    fixed: Vec<String>,
    general: Option<String>,
    failures: Vec<ProvedFailure>,
}

impl Totals<'_> {
    fn add(&mut self, script: &mut Script, params: Params, conclusion: Conclusion) {
        let name = self.name;
        let Conclusion {
            statement,
            proof,
            failure,
        } = conclusion;
        let weakening = if failure.is_some() { ".fails rfl" } else { "" };
        let theorem = match &params {
            Params::Fixed(_) => {
                let theorem = script.prove("case", &statement, &proof);
                self.fixed.push(format!("{theorem}{weakening}"));
                theorem
            }
            Params::AllBut(others) => {
                let general =
                    format!("∀ params, {name}.Admits params → params ∉ {others:?} → {statement}");
                let theorem = script.prove(
                    "case",
                    &general,
                    &format!("fun params admitted new => {proof}"),
                );
                self.general = Some(format!(
                    "fun params admitted new => ({theorem} params admitted new){weakening}"
                ));
                let stated = format!("{name}.AlwaysBut {others:?} fun params => {statement}");
                script.prove(
                    "case",
                    &stated,
                    &format!("Claim.alwaysBut_of_general {theorem}"),
                )
            }
        };
        if let Some(failure) = failure {
            self.failures.push(ProvedFailure {
                params,
                failure,
                theorem,
            });
        }
    }

    fn verdict(&self, script: &mut Script, verified: &Verified) -> Result<String> {
        let Totals {
            name,
            property,
            fixed_values,
            ..
        } = self;
        if verified.verdict() == Verdict::Refuted {
            return Ok(self.refutation(script, verified));
        }
        let statement = format!("Claim.AtEach {property} {fixed_values:?}");
        let fixed = script.prove("cases", &statement, &each("Claim.AtEach", &self.fixed));
        let proof = match &self.general {
            Some(general) => format!("Claim.always_of_general {fixed} {general}"),
            None => {
                let work = evaluation::work_of_listing_params(verified.statement())?;
                let test = format!(
                    "testAll (.all {name}.admits) [] (List.contains {fixed_values:?}) {name}.params"
                );
                format!(
                    "Claim.always_of_listing {fixed} {}",
                    script.check(&test, work)
                )
            }
        };
        Ok(script.prove("verdict", &format!("{name}.Always {property}"), &proof))
    }

    /// A refutation has one case, which is fixed.
    fn refutation(&self, script: &mut Script, verified: &Verified) -> String {
        let name = self.name;
        let (claimed, opposite) = match shown(verified) {
            Shown::Holds => ("Fails", format!("not_not_intro {}", self.fixed[0])),
            Shown::Fails => ("Holds", self.fixed[0].clone()),
        };
        let admitted = script.check(
            &format!("{name}.admitsTest {}", integers(&self.fixed_values[0])),
            0,
        );
        let proof = format!("Claim.not_always {admitted} ({opposite})");
        script.prove(
            "verdict",
            &format!("¬ {name}.Always {name}.{claimed}"),
            &proof,
        )
    }
}

fn claim_data(data: &mut Data, claim: &Claim) -> Node {
    let of_position = Layout::of(&[&claim.coordinates, &claim.params]);
    let rules = [
        data.natural(claim.coordinates.len()),
        data.formula(&claim.position, &of_position),
        data.list_of("Move", &claim.moves, |data, rule| {
            move_data(data, rule, &of_position)
        }),
        data.boolean(claim.misere),
    ];
    let of_body = Layout::of(&[&claim.free, &claim.params]);
    let fields = [
        data.make("Rules.mk", &rules),
        data.natural(claim.params.len()),
        data.formulas(&claim.admits, &Layout::of(&[&claim.params])),
        data.natural(claim.free.len()),
        data.formulas(&claim.covers(), &of_body),
        data.formulas(&claim.guards, &of_body),
        data.formula(&claim.body, &of_body),
    ];
    data.make("Claim.mk", &fields)
}

fn move_data(data: &mut Data, rule: &Move, of_position: &Layout) -> Node {
    let types = [data.make("Range", &[]), data.make("Terms", &[])];
    let mut layout = of_position.clone();
    let mut ranges = Vec::new();
    for range in &rule.ranges {
        let pair = [types, data.range(range, &layout)].concat();
        ranges.push(data.core("Prod.mk", &pair));
        layout = layout.under(range.var);
    }
    let pairs = data.core("Prod", &types);
    let fields = [
        data.list(pairs, &ranges),
        data.formulas(&rule.conditions, &layout),
        data.list_of("Terms", &rule.parts, |data, part| data.terms(part, &layout)),
    ];
    data.make("Move.mk", &fields)
}

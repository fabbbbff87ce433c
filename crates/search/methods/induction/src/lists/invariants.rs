//! The invariants for every length that small positions bear out: their formulas, regions and measures.

use super::OnLists;
use mexcert_notation::{print_condition, print_term};
use mexcert_positions::ShortLists;
use mexcert_problem::formulas::may_not_end;
use mexcert_problem::{Candidate, Fuel, StatedFormula, Stop, evaluator, measures};
use mexcheck::evidence::invariant::{InvariantTrees, ValueFormula};
use mexcheck::proof::Proof;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::fold::{and, folded};
use mexcheck_language::game::Game;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, Term};
use mexcheck_language::walk::Walk;

/// The steps for trying one measure on all rows.
const WORK: u64 = 20_000_000;

impl OnLists<'_> {
    /// Likeliest first. Their variables are those of the scope, which is the statement's with some more.
    pub(super) fn invariants(
        &self,
        scope: &mut Scope,
        fuel: &mut Fuel,
    ) -> Result<Vec<InvariantTrees>, Stop> {
        let problem = self.problem;
        let statement = &problem.statement;
        let given = problem.given()?;
        let everywhere = Condition::truth(true);
        if !statement.claim.body.consults() {
            let nowhere = InvariantTrees {
                region: Condition::truth(false),
                formula: ValueFormula::Grundy(Term::number(0)),
                measure: Vec::new(),
            };
            return Ok(vec![nowhere]);
        }

        let mut stated = Vec::new();
        let mut add = |region: &Condition, formula: &ValueFormula, from: &Scope| {
            stated.extend(read_anew(region, formula, from, &statement.game, scope));
        };
        let own_scope = &statement.scope;
        let region = given.region.as_ref().unwrap_or(&everywhere);
        let own = StatedFormula::of(statement);
        for formula in given
            .formula
            .iter()
            .chain(own.iter().map(|own| &own.formula))
        {
            add(region, formula, own_scope);
        }
        for lender in self.neighbours.with_codes() {
            if let Some(lent) = StatedFormula::of(&lender.statement) {
                add(region, &lent.formula, &lender.statement.scope);
            }
        }
        for formula in self.guessed {
            add(region, formula, own_scope);
        }
        if let Some(own) = own.filter(|own| !own.conditions.is_empty()) {
            add(&and(own.conditions), &own.formula, own_scope);
        }

        let mut invariants: Vec<InvariantTrees> = Vec::new();
        let mut texts = Vec::new();
        for mut invariant in stated {
            let text = Candidate(invariant.clone()).invariant(scope, Proof::Evaluation);
            let is_of_use =
                !problem.needs_grundy() || matches!(invariant.formula, ValueFormula::Grundy(_));
            let key = (text.region, text.formula);
            if !is_of_use || texts.contains(&key) {
                continue;
            }
            texts.push(key);
            let is_plausible = match cannot_be_tried(&invariant) {
                true => problem.hints.proof.is_some(),
                false => self
                    .table
                    .agreeing(&statement.game, &invariant.region, &invariant.formula, fuel)?
                    .is_some(),
            };
            if is_plausible && let Some(measure) = self.measure(&invariant, scope, fuel)? {
                invariant.measure = measure;
                invariants.push(invariant);
            }
        }
        Ok(invariants)
    }

    /// The first measure that the moves of the table lower, where the invariant needs them to.
    pub(super) fn measure(
        &self,
        invariant: &InvariantTrees,
        scope: &mut Scope,
        fuel: &mut Fuel,
    ) -> Result<Option<Vec<Term>>, Stop> {
        let statement = &self.problem.statement;
        for measure in measures(self.problem) {
            let texts = measure
                .iter()
                .map(|term| print_term(&folded(term), &statement.scope));
            let read = |scope: &mut Scope| texts.map(|text| scope.term(&text).ok()).collect();
            let Some(measure): Option<Vec<Term>> = with_coordinates(&statement.game, scope, read)
            else {
                continue;
            };
            let budget = fuel.budget(WORK);
            let mut evaluator = evaluator(&statement.game, &[], &budget);
            let drops = drops(
                &measure,
                invariant,
                &statement.game,
                self.table,
                &mut evaluator,
            );
            fuel.burn(10 * budget.spent().min(WORK))?;
            if drops == Some(true) {
                return Ok(Some(measure));
            }
        }
        Ok(None)
    }
}

/// A formula with an endless range has no value to compare with a table.
pub(super) fn cannot_be_tried(invariant: &InvariantTrees) -> bool {
    matches!(&invariant.formula, ValueFormula::P(is_p) if may_not_end(is_p))
}

/// The same trees with the variables of another scope, and no measure yet. There are none if it lacks one of their names.
fn read_anew(
    region: &Condition,
    formula: &ValueFormula,
    from: &Scope,
    game: &Game,
    to: &mut Scope,
) -> Option<InvariantTrees> {
    with_coordinates(game, to, |to| {
        let mut condition =
            |tree: &Condition| to.condition(&print_condition(&folded(tree), from)).ok();
        let region = condition(region)?;
        let formula = match formula {
            ValueFormula::P(is_p) => ValueFormula::P(condition(is_p)?),
            ValueFormula::Grundy(value) => {
                ValueFormula::Grundy(to.term(&print_term(&folded(value), from)).ok()?)
            }
        };
        Some(InvariantTrees {
            region,
            formula,
            measure: Vec::new(),
        })
    })
}

fn with_coordinates<T>(
    game: &Game,
    scope: &mut Scope,
    read: impl FnOnce(&mut Scope) -> Option<T>,
) -> Option<T> {
    // A reading that fails leaves the names of its ranges behind.
    let mut reading = scope.clone();
    reading.show(&game.coordinates).ok()?;
    let read = read(&mut reading)?;
    reading.hide(&game.coordinates);
    *scope = reading;
    Some(read)
}

/// There is no answer if the measure is undefined somewhere.
fn drops(
    measure: &[Term],
    invariant: &InvariantTrees,
    game: &Game,
    table: &ShortLists,
    evaluator: &mut Evaluator,
) -> Option<bool> {
    for row in &table.rows {
        evaluator.set_all(&game.params, &row.params);
        evaluator.set_all(&game.coordinates, &row.at);
        if !evaluator.holds(&invariant.region).ok()? {
            continue;
        }
        let before = evaluator.tuple(measure).ok()?;
        for follower in &row.followers {
            evaluator.set_all(&game.coordinates, follower);
            if evaluator.tuple(measure).ok()? >= before {
                return Some(false);
            }
        }
    }
    Some(true)
}

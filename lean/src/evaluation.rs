//! Reaches the goal by evaluating the body, once evidence has established the values of single positions.
//!
//! The library lists the covered positions by itself, with less interval arithmetic than the checker has. A claim that needs
//! more is refused here, so that no package is written which then fails to build.

use crate::claim::Claim;
use crate::error::{Form, NotCovered, Result};
use crate::script::integers;
use crate::setting::{Conclusion, Failure, Setting};
use crate::syntax::{Formula, Part, RangeKind, Term};
use mexcheck::Limits;
use mexcheck::context::Goal;
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::budget::Budget;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::listing::Listing;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Condition, ConditionKind, TermKind, Var};
use mexcheck_language::walk::Walk;

pub const MOST_POSITIONS: usize = 1_000_000;
const WORK_OF_A_TUPLE: u64 = 40;

/// What is known of single positions, as Lean text.
pub struct Oracle {
    pub oracle: String,
    /// The proof that it is right about the game.
    pub sound: String,
}

pub fn conclude(setting: &mut Setting, goal: &Goal, known: &Oracle) -> Result<Conclusion> {
    let Oracle { oracle, sound } = known;
    let name = setting.name;
    let params = setting.params();
    let mut evaluator = setting.context.evaluator()?;
    has_bounds(setting.claim)?;
    match goal {
        Goal::Holds => {
            let statement = setting.context.statement;
            let work = work_of_listing(&mut evaluator, &statement.free, &statement.covers)?;
            let check = setting
                .script
                .check(&format!("{name}.holdsTest {params} {oracle}"), work);
            Ok(Conclusion {
                statement: format!("{name}.Holds {params}"),
                proof: format!("Claim.holds_of_test {sound} {check}"),
                failure: None,
            })
        }
        Goal::FailsAt(terms) => {
            let values = evaluator.tuple(terms)?;
            let at = integers(&values);
            let check = setting
                .script
                .check(&format!("{name}.failsTest {params} {oracle} {at}"), 0);
            Ok(Conclusion {
                statement: format!("{name}.FailsAt {params} {at}"),
                proof: format!("Claim.failsAt_of_test {sound} {check}"),
                failure: Some(Failure::At(Term::numbers(&values))),
            })
        }
    }
}

pub fn has_bounds(claim: &Claim) -> Result<()> {
    let moves_have_bounds = claim
        .moves
        .iter()
        .flat_map(|rule| &rule.ranges)
        .all(|range| range.kind != RangeKind::Upward);
    if !moves_have_bounds {
        return Err(Form::NoBound.into());
    }
    claim.parts().into_iter().try_for_each(needs_no_search)?;
    formula_has_bounds(&claim.body)
}

/// The library's evaluator does not look for a least or greatest integer, and follows no recursion.
pub fn needs_no_search(part: Part) -> Result<()> {
    if part.any(&|part| matches!(part, Part::Term(Term::Pick(..)))) {
        return Err(Form::Pick.into());
    }
    if part.any(&|part| matches!(part, Part::Term(Term::Recur(..)))) {
        return Err(Form::Recursion.into());
    }
    Ok(())
}

pub fn formula_has_bounds(formula: &Formula) -> Result<()> {
    needs_no_search(Part::Formula(formula))?;
    let has_no_bound = |part: Part| {
        part.range()
            .is_some_and(|range| range.kind == RangeKind::Upward)
    };
    if Part::Formula(formula).any(&has_no_bound) {
        return Err(Form::NoBound.into());
    }
    Ok(())
}

pub fn work_of_listing_params(statement: &Statement) -> Result<u64> {
    let budget = Budget::new(Limits::default());
    work_of_listing(
        &mut Evaluator::new(&budget),
        &statement.game.params,
        &statement.admits,
    )
}

/// The library's listing drops no box that the checker's would keep for the weakened condition.
fn work_of_listing(evaluator: &mut Evaluator, vars: &[Var], condition: &Condition) -> Result<u64> {
    let weaker = weakened(condition, vars, true);
    let mut listing = Listing::new(evaluator, vars, &weaker);
    let mut count = 0;
    while listing
        .next(evaluator)
        .map_err(|_| NotCovered::Listing)?
        .is_some()
    {
        count += 1;
        if count > MOST_POSITIONS {
            return Err(NotCovered::Positions(MOST_POSITIONS));
        }
    }
    Ok(count as u64 * WORK_OF_A_TUPLE)
}

/// Puts `unknown` for each part about which the library's interval arithmetic says nothing.
fn weakened(condition: &Condition, vars: &[Var], unknown: bool) -> Condition {
    let each = |parts: &[Condition]| -> Vec<Condition> {
        parts
            .iter()
            .map(|part| weakened(part, vars, unknown))
            .collect()
    };
    match condition.kind() {
        ConditionKind::And(parts) => Condition::and(each(parts)),
        ConditionKind::Or(parts) => Condition::or(each(parts)),
        ConditionKind::Not(inner) => !weakened(inner, vars, !unknown),
        _ if is_followed(condition.as_part(), vars) => condition.clone(),
        _ => Condition::truth(unknown),
    }
}

fn is_followed(part: mexcheck_language::tree::Part, vars: &[Var]) -> bool {
    use Binary::{Add, Div, Max, Min, Mod, Mul, Sub};
    use mexcheck_language::tree::Part;
    let (is_constant, is_known) = match part {
        Part::Term(term) => (
            !term.mentions(vars),
            matches!(
                term.kind(),
                TermKind::Var(_) | TermKind::Binary(Add | Sub | Mul | Div | Mod | Min | Max, ..)
            ),
        ),
        Part::Condition(condition) => (
            !condition.mentions(vars),
            !matches!(
                condition.kind(),
                ConditionKind::Exists(..) | ConditionKind::If(..)
            ),
        ),
    };
    is_constant || (is_known && part.parts().into_iter().all(|part| is_followed(part, vars)))
}

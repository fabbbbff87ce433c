//! Decides conditions on natural numbers, with a proof if they hold and with least values if they do not.

use crate::planner::{Planner, with_budget};
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck::automata::Proof;
use mexcheck::automata::automaton::Automaton;
use mexcheck::automata::formula::Track;
use mexcheck::automata::primitive::Numeration;
use mexcheck::language::Expr;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

pub enum Decision {
    Holds(Proof),
    Fails(Vec<Flaw>),
}

/// A condition that can be false.
pub struct Flaw {
    /// Its place in the list.
    pub index: usize,
    /// Natural numbers with the least sum that make it false. A variable that is left out is 0.
    pub values: BTreeMap<Track, Int>,
}

/// Decides whether the conditions hold for all natural numbers. Once one has failed, it stops before the next whose
/// index is in `pauses`.
pub fn decide(
    numeration: Numeration,
    given: &[(String, Automaton)],
    conditions: &[Expr],
    pauses: RangeInclusive<usize>,
    fuel: &mut Fuel,
) -> Result<Decision, Stop> {
    with_budget(fuel, |budget, fuel| {
        let (mut planner, failures) = Planner::new(numeration, given, conditions, budget, fuel)?;
        let mut flaws = Vec::new();
        for (index, failure) in failures.into_iter().enumerate() {
            if pauses.contains(&index) && !flaws.is_empty() {
                break;
            }
            let values = planner.example(failure, |track| matches!(track, Track::Free(_)))?;
            flaws.extend(values.map(|values| Flaw { index, values }));
        }
        let proof = Proof {
            numeration,
            given: given.to_vec(),
            steps: planner.steps,
        };
        Ok(if flaws.is_empty() {
            Decision::Holds(proof)
        } else {
            Decision::Fails(flaws)
        })
    })
}

/// For a condition that ends in an `all`, the value of that variable in the least assignment that makes it false.
pub fn least_witness(
    numeration: Numeration,
    given: &[(String, Automaton)],
    condition: &Expr,
    fuel: &mut Fuel,
) -> Result<Option<Int>, Stop> {
    with_budget(fuel, |budget, fuel| {
        let (mut planner, failures) = Planner::new(
            numeration,
            given,
            std::slice::from_ref(condition),
            budget,
            fuel,
        )?;
        Ok(planner
            .example(failures[0], |_| true)?
            .map(|values| values.get(&Track::Bound(0)).copied().unwrap_or(0)))
    })
}

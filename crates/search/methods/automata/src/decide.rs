//! Decides conditions on natural numbers, with a proof if they hold and with least values if they do not.

use crate::planner::{Planner, budget_for};
use mexcert_problem::{Fuel, Stop};
use mexcheck::proof::automata::AutomataProof;
use mexcheck::proof::automata::automaton::Automaton;
use mexcheck::proof::automata::numeration::Numeration;
use mexcheck::proof::automata::track::Track;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tree::{Condition, Var};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// A numeration, and the predicates that conditions may call in it.
pub struct Decider {
    pub numeration: Numeration,
    pub given: Vec<(String, Automaton)>,
}

pub enum Decision {
    Holds(AutomataProof),
    Fails(Vec<FalseCondition>),
}

pub struct FalseCondition {
    /// Its place in the list.
    pub index: usize,
    /// Natural numbers with the least sum that make it false.
    values: BTreeMap<Track, Int>,
}

impl FalseCondition {
    /// A variable that the condition does not read is 0.
    pub fn values_of(&self, vars: &[Var]) -> Vec<Int> {
        let value = |var: &Var| self.values.get(&Track::Free(*var)).copied().unwrap_or(0);
        vars.iter().map(value).collect()
    }
}

impl Decider {
    /// Decides whether the conditions hold for all natural numbers. Once one has failed, it stops before the next whose
    /// index is in `stops`.
    pub fn decide(
        &self,
        conditions: &[Condition],
        stops: RangeInclusive<usize>,
        fuel: &mut Fuel,
    ) -> Result<Decision, Stop> {
        self.decide_minimising(Var::MAX, conditions, stops, fuel)
    }

    /// Decides all the conditions. Where one fails, the values of these variables are the least, whatever the later
    /// variables need.
    pub fn decide_for_least(
        &self,
        vars: &[Var],
        conditions: &[Condition],
        fuel: &mut Fuel,
    ) -> Result<Decision, Stop> {
        let last = vars.iter().copied().max().unwrap_or(0);
        self.decide_minimising(last, conditions, usize::MAX..=usize::MAX, fuel)
    }

    /// A failure gives the free variables up to the last.
    fn decide_minimising(
        &self,
        last: Var,
        conditions: &[Condition],
        stops: RangeInclusive<usize>,
        fuel: &mut Fuel,
    ) -> Result<Decision, Stop> {
        let budget = budget_for(fuel);
        let mut planner = Planner::new(self.numeration, &self.given, conditions, &budget, fuel)?;
        let mut failed = Vec::new();
        for index in 0..conditions.len() {
            if stops.contains(&index) && !failed.is_empty() {
                break;
            }
            let is_wanted = |track: &Track| *track <= Track::Free(last);
            if let Some(values) = planner.least_failure(index, is_wanted)? {
                failed.push(FalseCondition { index, values });
            }
        }
        if !failed.is_empty() {
            return Ok(Decision::Fails(failed));
        }
        Ok(Decision::Holds(AutomataProof {
            numeration: self.numeration,
            given: self.given.clone(),
            steps: planner.into_steps(),
        }))
    }

    /// For a condition that ends in an `all`, the value of that variable in the least assignment that makes it false.
    pub fn least_witness(
        &self,
        condition: &Condition,
        fuel: &mut Fuel,
    ) -> Result<Option<Int>, Stop> {
        let budget = budget_for(fuel);
        let conditions = std::slice::from_ref(condition);
        let mut planner = Planner::new(self.numeration, &self.given, conditions, &budget, fuel)?;
        let values = planner.least_failure(0, |_| true)?;
        Ok(values.map(|values| values.get(&Track::Bound(0)).copied().unwrap_or(0)))
    }
}

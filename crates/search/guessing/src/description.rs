//! What a guess says the values of positions are.

use crate::instance::Instance;
use mexcert_automata::ValueAutomaton;
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::evaluate::Evaluator;

/// Steps of work for running an automaton, for each coordinate.
const STEPS_PER_TRACK: u64 = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Description {
    Formula(ValueFormula),
    /// Its value is 0 on what is no position of the region.
    Automaton(ValueAutomaton),
}

impl Description {
    pub(crate) fn value(
        &self,
        instance: &Instance,
        evaluator: &mut Evaluator,
        at: &[Int],
    ) -> Option<Int> {
        match self {
            Description::Formula(formula) => instance.value(evaluator, formula, at),
            Description::Automaton(automaton) => {
                let steps = STEPS_PER_TRACK * at.len() as u64;
                evaluator.budget().spend(steps).ok()?;
                Some(automaton.value(at).into())
            }
        }
    }
}

//! Picks the formulas that get a step in the proof.
//!
//! The checker runs the parts of a formula side by side, which costs nothing in the certificate and lets one part cut
//! another short. So a formula gets an automaton only where it must (an `exists`, its body, a comparison that reads
//! the track of a term), or where running its parts side by side has turned out costly.

mod build;
mod exists;
mod given;
mod limits;
mod steps;

pub use limits::budget_for;

use crate::construct::explore::{NO_CAP, out_of_memory};
use crate::construct::layers::size;
use crate::construct::least::least;
use crate::error::Obstacle;
use build::{Built, build};
use limits::{FUEL_PER_STEP, FUEL_PER_WALKED, refusal};
use mexcert_problem::{Fuel, Stop};
use mexcheck::proof::automata::Step;
use mexcheck::proof::automata::automaton::{Automaton, NEVER};
use mexcheck::proof::automata::formula::{Formula, Node};
use mexcheck::proof::automata::formulas::Formulas;
use mexcheck::proof::automata::numeration::Numeration;
use mexcheck::proof::automata::track::Track;
use mexcheck::proof::automata::translate;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck_language::syntax::Grammar;
use mexcheck_language::tree::Condition;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use steps::Steps;

/// A product is costly if it has this many times the states of its parts, and `EXTRA_STATES` more.
const GROWTH: usize = 8;
const EXTRA_STATES: usize = 400;
/// The allowance grows by turns, since it is not known whether the whole or its parts are the cheaper to build.
const SCALES: [usize; 4] = [1, 8, 64, 512];
/// A product with more parts than this is costly whatever its states, since each of them is long.
const MAX_PARTS: usize = 100;

pub struct Planner<'a> {
    steps: Steps<'a>,
    fuel: &'a mut Fuel,
    radix: u32,
    /// For each condition, the formula that says that it fails.
    failures: Vec<Formula>,
    /// The nodes that have been through `prepare`.
    prepared: FxHashSet<Formula>,
    /// The greatest scale at which `shrink` has been at each node.
    shrunk: FxHashMap<Formula, usize>,
}

impl<'a> Planner<'a> {
    pub fn new(
        numeration: Numeration,
        given: &'a [(String, Automaton)],
        conditions: &[Condition],
        budget: &'a Budget,
        fuel: &'a mut Fuel,
    ) -> Result<Self, Stop> {
        let radix = numeration.radix();
        let mut formulas = Formulas::new(numeration, given, budget).map_err(refusal)?;
        let failures = translate::failures(&mut formulas, conditions, Grammar::Second);
        // The fuel is charged first. If it has run out, then more of it might have let the translation end.
        let atoms = formulas.relations();
        let states: usize = atoms.map(|atom| size(&atom.automaton, radix)).sum();
        fuel.burn(FUEL_PER_STEP * budget.spent() + FUEL_PER_WALKED * states as u64)?;
        let failures = failures.map_err(refusal)?;
        let mut planner = Planner {
            steps: Steps::new(formulas),
            fuel,
            radix,
            failures: failures.obligations,
            prepared: FxHashSet::default(),
            shrunk: FxHashMap::default(),
        };
        for bound_matters in failures.bounds {
            planner.give_step(bound_matters, &[])?;
            if planner.steps.relation(bound_matters).automaton.start != NEVER {
                return Err(Obstacle::ExponentBound.into());
            }
        }
        Ok(planner)
    }

    /// The least values that make the condition with this index false, on the first tracks: those that pass the test.
    /// If there are none, the steps now prove the condition.
    pub fn least_failure(
        &mut self,
        index: usize,
        is_wanted: impl Fn(&Track) -> bool,
    ) -> Result<Option<BTreeMap<Track, Int>>, Stop> {
        let failure = self.failures[index];
        self.give_step(failure, &[])?;
        let relation = self.steps.relation(failure);
        if relation.automaton.start == NEVER {
            return Ok(None);
        }
        let wanted = relation.tracks.partition_point(is_wanted);
        let numeration = self.steps.formulas.numeration();
        let values = least(&relation.automaton, wanted, numeration, self.fuel)?;
        Ok(Some(relation.tracks.iter().copied().zip(values).collect()))
    }

    pub fn into_steps(self) -> Vec<Step> {
        self.steps.into_list()
    }

    /// Gives the formula a step that reads these tracks too.
    fn give_step(&mut self, formula: Formula, also: &[Track]) -> Result<(), Stop> {
        if self.steps.has_step_reading(formula, also) {
            return Ok(());
        }
        if self.steps.term_tracks(formula).is_none() {
            self.prepare(formula)?;
            if let Some(built) = self.build_cheaply(formula, also)? {
                return self.steps.add_equivalence(formula, built, self.fuel);
            }
        } else if let Some(guard) = self.steps.guard(formula) {
            self.prepare(guard)?;
        }
        let built = self.build_in_full(formula, also)?;
        self.steps.add_equivalence(formula, built, self.fuel)
    }

    /// Tries the product within a growing allowance, and shrinks its parts between the tries.
    fn build_cheaply(&mut self, formula: Formula, also: &[Track]) -> Result<Option<Built>, Stop> {
        for scale in SCALES {
            match self.allowance(formula) {
                Some(states) => {
                    let built = self.build_within(formula, also, scale * states)?;
                    if built.is_some() {
                        return Ok(built);
                    }
                }
                None if scale > 1 => break,
                None => {}
            }
            for operand in self.steps.operands(formula) {
                self.shrink(operand, scale)?;
            }
        }
        Ok(None)
    }

    /// Gives steps to enough of the formula's parts that its product reads variables only.
    fn prepare(&mut self, formula: Formula) -> Result<(), Stop> {
        if !self.prepared.insert(formula.unnegated()) || self.steps.has_automaton(formula) {
            return Ok(());
        }
        if let &Node::Exists { witness, body } = self.steps.formulas.node(formula) {
            return self.project(formula.unnegated(), witness, body);
        }
        if self.steps.term_tracks(formula).is_some() {
            return self.give_step(formula, &[]);
        }
        for operand in self.steps.operands(formula) {
            self.prepare(operand)?;
        }
        Ok(())
    }

    /// The states that a product may have before it counts as costly. One with too many parts has no allowance.
    fn allowance(&self, formula: Formula) -> Option<usize> {
        let formulas = &self.steps.formulas;
        let mut pending = vec![formula];
        let mut states = 0;
        for _ in 0..MAX_PARTS {
            let Some(part) = pending.pop() else {
                return Some(GROWTH * states + EXTRA_STATES);
            };
            if let Some(known) = formulas.relation(part).or(formulas.relation(!part)) {
                states += size(&known.automaton, self.radix);
            }
            pending.extend(self.steps.operands(part));
        }
        None
    }

    /// From the atoms up, gives a step to each part whose product is within so many times its allowance and minimises
    /// to much less, and to each that has too many parts.
    fn shrink(&mut self, formula: Formula, scale: usize) -> Result<(), Stop> {
        let operands = self.steps.operands(formula);
        let node = formula.unnegated();
        if operands.is_empty() || self.shrunk.get(&node).is_some_and(|&tried| tried >= scale) {
            return Ok(());
        }
        for operand in operands {
            self.shrink(operand, scale)?;
        }
        let allowance = self.allowance(formula);
        let built = match allowance {
            Some(states) => self.build_within(formula, &[], scale * states)?,
            None => Some(self.build_in_full(formula, &[])?),
        };
        let Some(built) = built else {
            self.shrunk.insert(node, scale);
            return Ok(());
        };
        // A greater scale would build the same automaton.
        self.shrunk.insert(node, usize::MAX);
        let is_much_less = 3 * size(&built.automaton, self.radix) < 2 * built.walked;
        if allowance.is_none() || is_much_less {
            self.steps.add_equivalence(formula, built, self.fuel)?;
        }
        Ok(())
    }

    fn build_within(
        &mut self,
        formula: Formula,
        also: &[Track],
        cap: usize,
    ) -> Result<Option<Built>, Stop> {
        build(&mut self.steps.formulas, formula, also, cap, self.fuel)
    }

    fn build_in_full(&mut self, formula: Formula, also: &[Track]) -> Result<Built, Stop> {
        self.build_within(formula, also, NO_CAP)?
            .ok_or_else(out_of_memory)
    }
}

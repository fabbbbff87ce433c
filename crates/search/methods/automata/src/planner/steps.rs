//! The steps of a proof so far, and how a formula looks to the checker once it has confirmed them.

use super::build::Built;
use super::limits::FUEL_PER_WALKED;
use crate::error::Obstacle;
use mexcert_problem::{Fuel, Stop};
use mexcheck::proof::automata::Step;
use mexcheck::proof::automata::formula::{Formula, Node};
use mexcheck::proof::automata::formulas::{Formulas, Relation};
use mexcheck::proof::automata::track::Track;
use rustc_hash::FxHashSet;

/// The most transitions in a proof. More would not fit in a certificate.
const MAX_TRANSITIONS: usize = 8_000_000;
/// The most states in the checker's walks, which keeps them within its memory.
const MAX_WALKED: usize = 12_000_000;

pub struct Steps<'a> {
    pub formulas: Formulas<'a>,
    list: Vec<Step>,
    /// The formulas that have a step. A formula and its negation are never both here.
    with_step: FxHashSet<Formula>,
    transitions: usize,
    walked: usize,
}

impl<'a> Steps<'a> {
    pub fn new(formulas: Formulas<'a>) -> Self {
        Steps {
            formulas,
            list: Vec::new(),
            with_step: FxHashSet::default(),
            transitions: 0,
            walked: 0,
        }
    }

    pub fn into_list(self) -> Vec<Step> {
        self.list
    }

    /// Adds a step that the checker confirms by a walk, and pays for that walk.
    pub fn add_equivalence(
        &mut self,
        formula: Formula,
        built: Built,
        fuel: &mut Fuel,
    ) -> Result<(), Stop> {
        fuel.burn(FUEL_PER_WALKED * built.walked as u64)?;
        self.walked += built.walked;
        if self.walked > MAX_WALKED {
            return Err(Obstacle::LongWalk(MAX_WALKED).into());
        }
        self.add(Step {
            formula,
            tracks: built.tracks,
            automaton: built.automaton,
            shadows: Vec::new(),
        })
    }

    pub fn add(&mut self, step: Step) -> Result<(), Stop> {
        let tables = step.automaton.layers.iter().chain(&step.shadows);
        self.transitions += tables.map(Vec::len).sum::<usize>();
        if self.transitions > MAX_TRANSITIONS {
            return Err(Obstacle::TooManyTransitions(MAX_TRANSITIONS).into());
        }
        self.with_step.insert(step.formula);
        self.with_step.remove(&!step.formula);
        self.formulas.record(step.formula, &step);
        self.list.push(step);
        Ok(())
    }

    /// The automaton of a formula that has a step.
    pub fn relation(&self, formula: Formula) -> &Relation {
        let relation = self.formulas.relation(formula);
        relation.expect("a formula with a step has an automaton")
    }

    /// Whether this very formula has a step, and it reads all these tracks.
    pub fn has_step_reading(&self, formula: Formula, tracks: &[Track]) -> bool {
        let is_read = |track| self.relation(formula).tracks.contains(track);
        self.with_step.contains(&formula) && tracks.iter().all(is_read)
    }

    /// Whether a step for the formula, or for its negation, has given it an automaton.
    pub fn has_automaton(&self, formula: Formula) -> bool {
        self.with_step.contains(&formula) || self.with_step.contains(&!formula)
    }

    /// The formulas that a product runs in place of this one.
    pub fn operands(&self, formula: Formula) -> Vec<Formula> {
        match *self.formulas.node(formula) {
            Node::And(left, right) | Node::Iff(left, right) if !self.has_automaton(formula) => {
                vec![left, right]
            }
            _ => vec![],
        }
    }

    /// The condition before a given predicate. The two go together, since its automaton means nothing on negative
    /// terms.
    pub fn guard(&self, formula: Formula) -> Option<Formula> {
        let Node::And(left, right) = *self.formulas.node(formula) else {
            return None;
        };
        let is_given = matches!(self.formulas.node(right), Node::Given(..));
        (is_given && !right.is_negated()).then_some(left)
    }

    /// The tracks of terms, if there are any, that an atom reads, or each atom of an equation or the like.
    pub fn term_tracks(&self, formula: Formula) -> Option<&[Track]> {
        if self.has_automaton(formula) {
            return None;
        }
        match self.formulas.node(formula) {
            Node::Atom(_, tracks) | Node::Given(_, tracks) => {
                let terms = &tracks[tracks.partition_point(|track| track.is_variable())..];
                (!terms.is_empty()).then_some(terms)
            }
            &Node::And(_, right) if self.guard(formula).is_some() => self.term_tracks(right),
            &Node::And(left, right) => {
                let terms = self.term_tracks(left)?;
                let are_alike = self.term_tracks(right) == Some(terms);
                (are_alike && !self.repeats_an_atom(formula)).then_some(terms)
            }
            _ => None,
        }
    }

    /// The cases of a `min` repeat its test. That test is needed elsewhere too, so it is best to give it a step first.
    fn repeats_an_atom(&self, formula: Formula) -> bool {
        let mut atoms = FxHashSet::default();
        let mut pending = vec![formula];
        while let Some(part) = pending.pop() {
            let operands = self.operands(part);
            if operands.is_empty() && !atoms.insert(part.unnegated()) {
                return true;
            }
            pending.extend(operands);
        }
        false
    }
}

//! The formulas of one proof, and the automata that stand for them so far.
//!
//! Nodes are numbered in the order in which they are first made. Steps cite those numbers, so the order in which
//! anything here is called is part of the format.

use super::automaton::{Automaton, NEVER};
use super::error::AutomataError;
use super::formula::{Formula, Node};
use super::numeration::Numeration;
use super::primitive::Primitive;
use super::seen::Map;
use super::track::Track;
use super::written::Step;
use crate::error::Result;
use mexcheck_language::budget::Budget;
use std::sync::Arc;

const BYTES_PER_NODE: u64 = 256;
/// What an atom holds besides its automaton. The charge for a new automaton covers that too.
const BYTES_PER_TRACK: u64 = 96;
const STEPS_PER_TABLE: u64 = 8;
const ENTRIES_PER_STEP: u64 = 16;

/// An automaton, with the track that each of its layers reads.
#[derive(Clone, Debug)]
pub struct Relation {
    pub tracks: Vec<Track>,
    pub automaton: Arc<Automaton>,
}

pub struct Formulas<'a> {
    numeration: Numeration,
    given: Vec<Arc<Automaton>>,
    budget: &'a Budget,
    nodes: Vec<Node>,
    /// The nodes that are found again when an equal one is made.
    shared: Map<Node, Formula>,
    /// The definition of each term's track, by its number.
    definitions: Vec<Formula>,
    /// The formulas that have an automaton. A formula and its negation never both have one.
    relations: Map<Formula, Relation>,
    /// Atoms that differ only in their tracks share an automaton.
    primitives: Map<Primitive, Arc<Automaton>>,
}

impl<'a> Formulas<'a> {
    /// At first there is only the formula that is false.
    pub fn new(
        numeration: Numeration,
        given: &[(String, Automaton)],
        budget: &'a Budget,
    ) -> Result<Formulas<'a>> {
        base_is_in_range(numeration)?;
        given_predicates_ignore_leading_zeros(numeration, given)?;
        let automaton = Automaton {
            start: NEVER,
            accepts: Vec::new(),
            layers: Vec::new(),
        };
        let nothing = Relation {
            tracks: Vec::new(),
            automaton: Arc::new(automaton),
        };
        Ok(Formulas {
            numeration,
            given: copies(given, budget)?,
            budget,
            nodes: vec![Node::False],
            shared: Map::default(),
            definitions: Vec::new(),
            relations: Map::from_iter([(Formula::FALSE, nothing)]),
            primitives: Map::default(),
        })
    }

    pub fn numeration(&self) -> Numeration {
        self.numeration
    }

    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// The node that the formula is, or is the negation of.
    pub fn node(&self, formula: Formula) -> &Node {
        &self.nodes[formula.node_number()]
    }

    /// The automaton that stands for this very formula, if any does.
    pub fn relation(&self, formula: Formula) -> Option<&Relation> {
        self.relations.get(&formula)
    }

    /// Every automaton that stands for a formula, in no particular order.
    pub fn relations(&self) -> impl Iterator<Item = &Relation> {
        self.relations.values()
    }

    /// The automaton of the given predicate with this number.
    pub(super) fn given(&self, number: usize) -> &Arc<Automaton> {
        &self.given[number]
    }

    /// From now on the step's automaton stands for the formula, and its complement for the negation.
    pub fn record(&mut self, formula: Formula, step: &Step) {
        let relation = Relation {
            tracks: step.tracks.clone(),
            automaton: Arc::new(step.automaton.clone()),
        };
        self.relations.remove(&!formula);
        self.relations.insert(formula, relation);
    }

    /// What the next new node will be.
    pub(super) fn next_formula(&self) -> Formula {
        Formula::of_node(self.nodes.len())
    }

    /// The formula for a node. An atom has its automaton from the start.
    pub(super) fn make(&mut self, node: Node) -> Result<Formula> {
        if let Some(&formula) = self.shared.get(&node) {
            return Ok(formula);
        }
        self.budget.reserve(BYTES_PER_NODE)?;
        let formula = self.next_formula();
        if let Node::Atom(primitive, tracks) = &node {
            let automaton = self.automaton_of(primitive)?;
            let tracks = tracks.clone();
            self.relations
                .insert(formula, Relation { tracks, automaton });
        }
        self.shared.insert(node.clone(), formula);
        self.nodes.push(node);
        Ok(formula)
    }

    fn automaton_of(&mut self, primitive: &Primitive) -> Result<Arc<Automaton>> {
        if let Some(automaton) = self.primitives.get(primitive) {
            let tracks = automaton.layers.len() as u64;
            self.budget.reserve(BYTES_PER_TRACK * tracks)?;
            return Ok(Arc::clone(automaton));
        }
        let automaton = Arc::new(primitive.automaton(self.numeration, self.budget)?);
        self.primitives
            .insert(primitive.clone(), Arc::clone(&automaton));
        Ok(automaton)
    }

    /// The nodes from this one on are not found again: an equal node that is made later gets a new number.
    pub(super) fn stop_sharing_from(&mut self, first: Formula) {
        for node in &self.nodes[first.node_number()..] {
            self.shared.remove(node);
        }
    }

    /// How many terms have a track.
    pub(super) fn term_count(&self) -> usize {
        self.definitions.len()
    }

    /// The number of a new term's track. A definition mentions its own track, so it is set afterwards.
    pub(super) fn new_term(&mut self) -> usize {
        self.definitions.push(Formula::TRUE);
        self.definitions.len() - 1
    }

    pub(super) fn set_definition(&mut self, term: usize, definition: Formula) {
        self.definitions[term] = definition;
    }

    pub(super) fn definition(&self, term: usize) -> Formula {
        self.definitions[term]
    }

    /// Both formulas are true.
    pub fn and(&mut self, left: Formula, right: Formula) -> Result<Formula> {
        match (left, right) {
            (Formula::FALSE, _) | (_, Formula::FALSE) => Ok(Formula::FALSE),
            (Formula::TRUE, other) | (other, Formula::TRUE) => Ok(other),
            _ if left == right => Ok(left),
            _ if left == !right => Ok(Formula::FALSE),
            _ => self.make(Node::And(left, right)),
        }
    }

    /// All the parts are true. The tree is balanced, so that a long one is not deep.
    pub(super) fn all(&mut self, parts: &[Formula]) -> Result<Formula> {
        match parts {
            [] => Ok(Formula::TRUE),
            [only] => Ok(*only),
            _ => {
                let (left, right) = parts.split_at(parts.len() / 2);
                let left = self.all(left)?;
                let right = self.all(right)?;
                self.and(left, right)
            }
        }
    }

    /// Some part is true.
    pub(super) fn any(&mut self, parts: &[Formula]) -> Result<Formula> {
        let negations: Vec<Formula> = parts.iter().map(|&part| !part).collect();
        let none = self.all(&negations)?;
        Ok(!none)
    }

    pub(super) fn if_else(&mut self, test: Formula, yes: Formula, no: Formula) -> Result<Formula> {
        // Both cases take a number, even if they go unused.
        let first_case = self.and(test, yes)?;
        let second_case = self.and(!test, no)?;
        if yes == no {
            return Ok(yes);
        }
        self.any(&[first_case, second_case])
    }

    /// The words on these tracks are numerals. In a base, every word is one.
    pub fn numerals(&mut self, tracks: &[Track]) -> Result<Formula> {
        let is_numeral = match self.numeration {
            Numeration::Base(_) => return Ok(Formula::TRUE),
            Numeration::Fibonacci => Primitive::Sparse,
            Numeration::Supplied(supplied) => Primitive::Numeral(supplied),
        };
        let mut parts = Vec::new();
        for &track in tracks {
            parts.push(self.make(Node::Atom(is_numeral.clone(), vec![track]))?);
        }
        self.all(&parts)
    }
}

/// A list of lemmas has its predicates copied for each of its proofs, so the copies are paid for.
fn copies(given: &[(String, Automaton)], budget: &Budget) -> Result<Vec<Arc<Automaton>>> {
    let mut copies = Vec::new();
    for (_, automaton) in given {
        let entries = automaton.accepts.len() + automaton.transitions();
        let tables = 1 + automaton.layers.len();
        budget.spend(STEPS_PER_TABLE * tables as u64 + entries as u64 / ENTRIES_PER_STEP)?;
        copies.push(Arc::new(automaton.clone()));
    }
    Ok(copies)
}

/// Rule `numeration`: below base 2 most numbers have no numeral, and the upper limit keeps tables small.
fn base_is_in_range(numeration: Numeration) -> Result<()> {
    if let Numeration::Base(base) = numeration
        && !(2..=16).contains(&base)
    {
        return Err(AutomataError::BaseOutOfRange.into());
    }
    Ok(())
}

/// Rule `zero-loop`: a predicate is about numbers, so its answer must not depend on how they are padded.
fn given_predicates_ignore_leading_zeros(
    numeration: Numeration,
    given: &[(String, Automaton)],
) -> Result<()> {
    for (name, automaton) in given {
        if !automaton.loops_on_zeros(numeration.radix()) {
            return Err(AutomataError::GivenDoesNotLoop { name: name.clone() }.into());
        }
    }
    Ok(())
}

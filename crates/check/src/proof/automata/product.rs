//! Runs the automata of a formula's parts side by side, together with the definitions of the terms that they read.
//!
//! The formula is written out as a tree, with automata at the leaves and `and` or `iff` above them. A state of the
//! product has a *slot* for each part of that tree, after the slots of the parts within it, so the last is the whole.
//!
//! | the part is | its slot holds |
//! |---|---|
//! | settled: true, or false, whatever follows | [`ALWAYS`] or [`NEVER`], with its negation already applied |
//! | an automaton that is not settled | that automaton's state |
//! | a connective that is not settled | [`OPEN`] |
//! | within a settled part | [`NEVER`], so that states which differ only in what no longer matters are equal |

use super::automaton::{ALWAYS, Automaton, NEVER, OPEN, State, settled};
use super::error::AutomataError;
use super::formula::{Formula, Node};
use super::formulas::Formulas;
use super::track::Track;
use crate::error::Result;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

const BYTES_PER_AUTOMATON: u64 = 256;
const BYTES_PER_READER: u64 = 64;
/// For each term, every track is looked at to find the next.
const STEPS_PER_TRACK: u64 = 10;

pub struct Product {
    radix: u32,
    /// The parts, by their slots.
    parts: Vec<Part>,
    readers: BTreeMap<Track, Vec<Reader>>,
}

/// A layer of one of the automata, which reads some track.
#[derive(Clone)]
pub struct Reader {
    slot: usize,
    automaton: Arc<Automaton>,
    layer: usize,
}

struct Part {
    /// A connective has none.
    automaton: Option<Arc<Automaton>>,
    polarity: Polarity,
    /// The slots from this one up to its own are those of the parts within it.
    first_within: usize,
    /// The whole has none.
    parent: Option<Parent>,
}

#[derive(Clone, Copy)]
enum Polarity {
    Plain,
    Negated,
}

/// The connective that a part is an operand of.
#[derive(Clone, Copy)]
struct Parent {
    connective: Connective,
    slot: usize,
    other_operand: usize,
}

#[derive(Clone, Copy)]
enum Connective {
    And,
    Iff,
}

impl Polarity {
    fn of(formula: Formula) -> Polarity {
        if formula.is_negated() {
            Polarity::Negated
        } else {
            Polarity::Plain
        }
    }

    #[inline]
    fn apply(self, truth: bool) -> bool {
        match self {
            Polarity::Plain => truth,
            Polarity::Negated => !truth,
        }
    }
}

impl Connective {
    /// Its truth, if that is settled by the truth of one operand and the slot of the other.
    #[inline]
    fn truth(self, operand: bool, other: State) -> Option<bool> {
        match (self, other) {
            (_, ALWAYS) => Some(operand),
            (Connective::Iff, NEVER) => Some(!operand),
            (Connective::And, _) if !operand => Some(false),
            _ => None,
        }
    }
}

// Writing a formula out.
impl Product {
    /// The product for the formula and the definitions. Without those, a term's track could hold any integer.
    pub fn new(formulas: &Formulas, formula: Formula) -> Result<Product> {
        let mut product = Product {
            radix: formulas.numeration().radix(),
            parts: Vec::new(),
            readers: BTreeMap::new(),
        };
        let mut whole = product.add(formulas, formula)?;
        let mut defined = HashSet::new();
        while let Some(term) = product.last_term_outside(&defined) {
            let tracks = product.readers.len() as u64;
            formulas.budget().spend(STEPS_PER_TRACK * tracks)?;
            let definition = product.add(formulas, formulas.definition(term))?;
            whole = product.join(Connective::And, whole, definition, Polarity::Plain);
            defined.insert(term);
        }
        Ok(product)
    }

    /// The last term that some automaton reads, other than these.
    fn last_term_outside(&self, defined: &HashSet<usize>) -> Option<usize> {
        for track in self.readers.keys().rev() {
            if let Track::Term(term) = track
                && !defined.contains(term)
            {
                return Some(*term);
            }
        }
        None
    }

    /// Appends the parts of a formula, and returns its own slot.
    fn add(&mut self, formulas: &Formulas, formula: Formula) -> Result<usize> {
        if let Some(known) = formulas.relation(formula) {
            return self.add_automaton(formulas, &known.automaton, &known.tracks, Polarity::Plain);
        }
        if let Some(known) = formulas.relation(!formula) {
            return self.add_automaton(
                formulas,
                &known.automaton,
                &known.tracks,
                Polarity::Negated,
            );
        }
        let polarity = Polarity::of(formula);
        match formulas.node(formula) {
            Node::Given(number, tracks) => {
                self.add_automaton(formulas, formulas.given(*number), tracks, polarity)
            }
            Node::And(left, right) => {
                let left = self.add(formulas, *left)?;
                let right = self.add(formulas, *right)?;
                Ok(self.join(Connective::And, left, right, polarity))
            }
            Node::Iff(left, right) => {
                let left = self.add(formulas, *left)?;
                let right = self.add(formulas, *right)?;
                Ok(self.join(Connective::Iff, left, right, polarity))
            }
            // Rule `step`: an `exists` cannot be written out. The remaining nodes have an automaton from the start.
            _ => Err(AutomataError::ExistsWithoutStep { formula }.into()),
        }
    }

    fn add_automaton(
        &mut self,
        formulas: &Formulas,
        automaton: &Arc<Automaton>,
        tracks: &[Track],
        polarity: Polarity,
    ) -> Result<usize> {
        let bytes = BYTES_PER_AUTOMATON + BYTES_PER_READER * tracks.len() as u64;
        formulas.budget().reserve(bytes)?;
        let slot = self.parts.len();
        for (layer, &track) in tracks.iter().enumerate() {
            let reader = Reader {
                slot,
                automaton: Arc::clone(automaton),
                layer,
            };
            self.readers.entry(track).or_default().push(reader);
        }
        self.parts.push(Part {
            automaton: Some(Arc::clone(automaton)),
            polarity,
            first_within: slot,
            parent: None,
        });
        Ok(slot)
    }

    /// Appends a connective for the last two trees, and returns its slot.
    fn join(
        &mut self,
        connective: Connective,
        left: usize,
        right: usize,
        polarity: Polarity,
    ) -> usize {
        let slot = self.parts.len();
        self.parts[left].parent = Some(Parent {
            connective,
            slot,
            other_operand: right,
        });
        self.parts[right].parent = Some(Parent {
            connective,
            slot,
            other_operand: left,
        });
        let first_within = self.parts[left].first_within;
        self.parts.push(Part {
            automaton: None,
            polarity,
            first_within,
            parent: None,
        });
        slot
    }
}

// Running it.
impl Product {
    pub(super) fn radix(&self) -> u32 {
        self.radix
    }

    /// The size of its automata together.
    pub(super) fn transitions(&self) -> usize {
        let automata = self.parts.iter().flat_map(|part| &part.automaton);
        automata.map(|automaton| automaton.transitions()).sum()
    }

    /// The tracks in the order of a round, each with the layers that read it.
    pub fn readers(&self) -> &BTreeMap<Track, Vec<Reader>> {
        &self.readers
    }

    /// The state before the round of signs. An automaton that reads no signs takes the sign 0 for a leading zero.
    pub fn start(&self) -> Vec<State> {
        let mut state = vec![OPEN; self.parts.len()];
        for (slot, part) in self.parts.iter().enumerate() {
            if let Some(automaton) = &part.automaton
                && state[slot] >= OPEN
            {
                self.put(&mut state, slot, automaton.start);
            }
        }
        state
    }

    /// Gives a digit of one track to its readers.
    #[inline]
    pub fn read(&self, state: &mut [State], readers: &[Reader], digit: u32) {
        for reader in readers {
            let current = state[reader.slot];
            if current >= OPEN {
                let next = reader
                    .automaton
                    .next(self.radix, reader.layer, current, digit);
                self.put(state, reader.slot, next);
            }
        }
    }

    /// Whether the whole is true if the words end here, after a round.
    pub fn accepts(&self, state: &[State]) -> bool {
        self.end_words(&mut state.to_vec())
    }

    /// The same, which leaves the state with all its parts settled.
    #[inline]
    pub(super) fn end_words(&self, state: &mut [State]) -> bool {
        for (slot, part) in self.parts.iter().enumerate() {
            if let Some(automaton) = &part.automaton
                && state[slot] >= OPEN
            {
                let accepts = automaton.accepts(state[slot]);
                self.settle(state, slot, accepts);
            }
        }
        state.last() == Some(&ALWAYS)
    }

    /// Whether the whole is false whatever follows.
    #[inline]
    pub(super) fn never_accepts(&self, state: &[State]) -> bool {
        state.last() == Some(&NEVER)
    }

    /// Puts the automaton in this slot into a state of its own.
    #[inline]
    fn put(&self, state: &mut [State], slot: usize, own_state: State) {
        if own_state >= OPEN {
            state[slot] = own_state;
        } else {
            self.settle(state, slot, own_state == ALWAYS);
        }
    }

    /// Settles a part, given its truth before any negation, and then each connective above it that this settles.
    #[inline]
    fn settle(&self, state: &mut [State], mut slot: usize, mut unnegated: bool) {
        loop {
            let part = &self.parts[slot];
            let truth = part.polarity.apply(unnegated);
            if let Some(parent) = &part.parent
                && let Some(above) = parent.connective.truth(truth, state[parent.other_operand])
            {
                slot = parent.slot;
                unnegated = above;
                continue;
            }
            state[slot] = settled(truth);
            state[part.first_within..slot].fill(NEVER);
            return;
        }
    }
}

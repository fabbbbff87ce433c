//! Infers an automaton from a table that holds every numeral up to some length.
//!
//! Words are taken shortest first. One leads to a known state if the table cannot tell their continuations apart, and
//! to a new state otherwise. If the values have an automaton at all, a long enough table gives the least one. A shorter
//! table leaves choices open, and a counterexample shows which to make differently.

mod trie;

use crate::table::Table;
use mexcert_automata::{Numeration, ValueAutomaton};
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use std::collections::BTreeMap;
use std::rc::Rc;
use trie::{EMPTY, NodeId, ROOT, Trie};

const MAX_STATES: usize = 600;
/// The most known states that are considered for one transition.
const MAX_CHOICES: usize = 6;

/// The choices by which an automaton was fitted to a table, so that one of them can be made differently.
#[derive(Clone)]
pub struct Inference {
    pub automaton: ValueAutomaton,
    trie: Rc<Trie>,
    digits: usize,
    /// So many of the first letters do not count towards the length of a word, as long as it has no others.
    blank_letters: u32,
    /// The first word that leads to each state.
    first_words: Vec<Word>,
    /// For each transition, how many known states fit.
    fitting: BTreeMap<Transition, usize>,
    /// Which of them to take, if not the first. One past the last is a new state.
    choices: BTreeMap<Transition, usize>,
}

#[derive(Clone, Copy)]
struct Word {
    node: NodeId,
    length: usize,
}

/// A state is known by its first word, since its number depends on the choices.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Transition {
    from: NodeId,
    letter: u32,
}

/// Another target for one transition. Those that add no state sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Alternative {
    adds_state: bool,
    transition: Transition,
    choice: usize,
}

/// An automaton that accepts the points of a function's graph, each with the value last. The points are all those whose
/// arguments have at most so many digits. Their values may have more.
pub fn infer_graph(
    points: &[Vec<Int>],
    numeration: Numeration,
    digits: usize,
    fuel: &mut Fuel,
) -> Result<Option<ValueAutomaton>, Stop> {
    let Some(first) = points.first() else {
        return Ok(None);
    };
    let automaton = ValueAutomaton {
        numeration,
        tracks: first.len(),
        next: Vec::new(),
        values: Vec::new(),
    };
    let inference = Inference {
        trie: Rc::new(Trie::of_points(points, &automaton, fuel)?),
        blank_letters: automaton.numeration.radix(),
        automaton,
        digits,
        first_words: Vec::new(),
        fitting: BTreeMap::new(),
        choices: BTreeMap::new(),
    };
    Ok(inference.build(fuel)?.map(|built| built.automaton))
}

impl Inference {
    /// From the positions whose numerals have at most so many digits.
    pub fn new(
        table: &Table,
        numeration: Numeration,
        digits: usize,
        fuel: &mut Fuel,
    ) -> Result<Option<Inference>, Stop> {
        if !table.fits_an_automaton() {
            return Ok(None);
        }
        let automaton = ValueAutomaton {
            numeration,
            tracks: table.instance.dimension(),
            next: Vec::new(),
            values: Vec::new(),
        };
        let inference = Inference {
            trie: Rc::new(Trie::new(table, &automaton, digits, fuel)?),
            automaton,
            digits,
            blank_letters: 0,
            first_words: Vec::new(),
            fitting: BTreeMap::new(),
            choices: BTreeMap::new(),
        };
        inference.build(fuel)
    }

    /// The other choices on the position's way through the automaton.
    pub fn alternatives(&self, at: &[Int]) -> Vec<Alternative> {
        let mut found = Vec::new();
        let mut state = 0;
        for letter in self.automaton.word(at) {
            if state != ValueAutomaton::DEAD {
                let from = self.first_words[state].node;
                found.extend(self.alternatives_to(Transition { from, letter }));
            }
            state = self.automaton.next[state][letter as usize];
        }
        found.sort();
        found.dedup();
        found
    }

    /// The inference with that one choice changed.
    pub fn with(
        &self,
        alternative: Alternative,
        fuel: &mut Fuel,
    ) -> Result<Option<Inference>, Stop> {
        let mut other = self.clone();
        other
            .choices
            .insert(alternative.transition, alternative.choice);
        other.build(fuel)
    }

    fn alternatives_to(&self, transition: Transition) -> impl Iterator<Item = Alternative> {
        let known_states = self.fitting[&transition];
        let can_add_state = self.trie.child(transition.from, transition.letter) != EMPTY;
        let taken = self.choice(transition);
        (0..known_states + usize::from(can_add_state))
            .filter(move |choice| *choice != taken)
            .map(move |choice| Alternative {
                adds_state: choice == known_states,
                transition,
                choice,
            })
    }

    fn choice(&self, transition: Transition) -> usize {
        self.choices.get(&transition).copied().unwrap_or(0)
    }

    /// There is no automaton if states are still appearing where the table ends.
    fn build(mut self, fuel: &mut Fuel) -> Result<Option<Inference>, Stop> {
        // The start, and then the dead state.
        self.first_words = [ROOT, EMPTY].map(|node| Word { node, length: 0 }).into();
        self.automaton.next.clear();
        while let Some(&word) = self.first_words.get(self.automaton.next.len()) {
            if word.length + 2 > self.digits || self.first_words.len() > MAX_STATES {
                return Ok(None);
            }
            let mut row = Vec::new();
            for letter in 0..self.automaton.letters() {
                row.push(self.target(word, letter, fuel)?);
            }
            self.automaton.next.push(row);
        }
        let values = self
            .first_words
            .iter()
            .map(|word| self.trie.value(word.node));
        self.automaton.values = values.collect();
        Ok(Some(self))
    }

    /// The state that the letter leads to after this word. It may be a new one.
    fn target(&mut self, word: Word, letter: u32, fuel: &mut Fuel) -> Result<usize, Stop> {
        let counts = word.length > 0 || letter >= self.blank_letters;
        let longer = Word {
            node: self.trie.child(word.node, letter),
            length: word.length + usize::from(counts),
        };
        let fitting = self.fitting_states(longer, fuel)?;
        let from = word.node;
        let transition = Transition { from, letter };
        self.fitting.insert(transition, fitting.len());
        // Leading zeros must lead back to the start.
        if longer.node == ROOT {
            return Ok(0);
        }
        if let Some(&state) = fitting.get(self.choice(transition)) {
            return Ok(state);
        }
        self.first_words.push(longer);
        Ok(self.first_words.len() - 1)
    }

    /// The known states that the table cannot tell from the word, likeliest first.
    fn fitting_states(&self, word: Word, fuel: &mut Fuel) -> Result<Vec<usize>, Stop> {
        // Where the table shows nothing, most often there is nothing. Early states are often left for good.
        let latest_first = (2..self.first_words.len()).rev();
        let states = [ValueAutomaton::DEAD]
            .into_iter()
            .chain(latest_first)
            .chain([0]);
        let mut steps = 0;
        let fits = |state: &usize| {
            let known = self.first_words[*state];
            let depth = self.digits - word.length.max(known.length);
            self.trie.agree(known.node, word.node, depth, &mut steps)
        };
        let fitting = states.filter(fits).take(MAX_CHOICES).collect();
        fuel.burn(200 + 15 * steps)?;
        Ok(fitting)
    }
}

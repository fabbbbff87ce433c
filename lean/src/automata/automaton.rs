//! Automata as `Mexcert/Automata/Automaton.lean` reads them, and the usual constructions, each with its evidence.

use crate::error::{NotCovered, Result};
use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

/// A state takes 16 bits.
const MOST_STATES: usize = 65_535;
const MOST_LETTERS: usize = 1024;
const MOST_TRANSITIONS: usize = 1 << 20;

pub type State = usize;

/// Words that are no numerals lead here.
pub const INVALID: State = 0;
pub const START: State = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numeration {
    Base(usize),
    Fibonacci,
}

impl Numeration {
    pub fn radix(self) -> usize {
        match self {
            Numeration::Base(radix) => radix,
            Numeration::Fibonacci => 2,
        }
    }

    pub fn allows(self, before: usize, after: usize) -> bool {
        self != Numeration::Fibonacci || before == 0 || after == 0
    }
}

/// The variables that an automaton reads, by their places. The first has the lowest digit of a letter.
#[derive(Clone)]
pub struct Alphabet {
    pub radix: usize,
    pub tracks: Vec<usize>,
}

/// A digit for each place up to the last that is read.
pub type Column = Vec<usize>;

impl Alphabet {
    pub fn new(radix: usize, tracks: BTreeSet<usize>) -> Result<Alphabet> {
        if radix
            .checked_pow(tracks.len() as u32)
            .is_none_or(|letters| letters > MOST_LETTERS)
        {
            return Err(NotCovered::LargeAutomata);
        }
        let tracks = tracks.into_iter().collect();
        Ok(Alphabet { radix, tracks })
    }

    pub fn size(&self) -> usize {
        self.radix.pow(self.tracks.len() as u32)
    }

    pub fn places(&self) -> usize {
        self.tracks.last().map_or(0, |last| last + 1)
    }

    /// In the order of their letters.
    pub fn columns(&self) -> Vec<Column> {
        let column = |mut letter: usize| {
            let mut column = vec![0; self.places()];
            for track in &self.tracks {
                column[*track] = letter % self.radix;
                letter /= self.radix;
            }
            column
        };
        (0..self.size()).map(column).collect()
    }

    pub fn letter(&self, column: &[usize]) -> usize {
        self.tracks
            .iter()
            .rev()
            .fold(0, |later, track| later * self.radix + column[*track])
    }
}

#[derive(Clone)]
pub struct Automaton {
    pub alphabet: Alphabet,
    /// By state and letter.
    pub rows: Vec<Vec<State>>,
    /// No state is marked if all agree.
    pub marked: Vec<bool>,
    pub marks_accept: bool,
}

/// An automaton, and what each state from the start on stands for.
pub struct Explored<K> {
    pub automaton: Automaton,
    pub keys: Vec<K>,
}

/// Follows all letters from the start. `next` is given a letter, and has no result for a word that is no numeral.
pub fn explore<K: Clone + Eq + Hash>(
    alphabet: Alphabet,
    start: K,
    next: impl Fn(&K, usize) -> Option<K>,
    accepts: impl Fn(&K) -> bool,
) -> Result<Explored<K>> {
    let mut states = HashMap::from([(start.clone(), START)]);
    let mut keys = vec![start];
    let mut rows = vec![vec![INVALID; alphabet.size()]];
    while let Some(key) = keys.get(rows.len() - START).cloned() {
        let mut row = Vec::new();
        for letter in 0..alphabet.size() {
            row.push(next(&key, letter).map_or(INVALID, |successor| {
                *states.entry(successor.clone()).or_insert_with(|| {
                    keys.push(successor);
                    keys.len()
                })
            }));
        }
        rows.push(row);
        if keys.len() > MOST_STATES || keys.len() * alphabet.size() > MOST_TRANSITIONS {
            return Err(NotCovered::LargeAutomata);
        }
    }
    let marks_accept = !keys.iter().all(&accepts);
    let marked = [false]
        .into_iter()
        .chain(keys.iter().map(|key| marks_accept && accepts(key)))
        .collect();
    let automaton = Automaton {
        alphabet,
        rows,
        marked,
        marks_accept,
    };
    Ok(Explored { automaton, keys })
}

/// The triples of states that two automata and the result reach together, and for each letter the next triple.
pub struct Product {
    pub triples: Vec<[State; 3]>,
    pub successors: Vec<Vec<usize>>,
}

/// For each state from the start on, the members of its set.
pub struct Projection {
    pub members: Vec<Vec<usize>>,
    pub zeros: usize,
}

impl Automaton {
    pub fn accepts(&self, state: State) -> bool {
        self.marked[state] == self.marks_accept
    }

    /// Its answer, if that is always the same.
    pub fn constant(&self) -> Option<bool> {
        (!self.marked.contains(&true)).then_some(!self.marks_accept)
    }

    pub fn complement(&self) -> Automaton {
        Automaton {
            marks_accept: !self.marks_accept,
            ..self.clone()
        }
    }

    /// The least automaton for the combination of the two answers.
    pub fn product(
        &self,
        other: &Automaton,
        combine: impl Fn(bool, bool) -> bool,
    ) -> Result<(Automaton, Product)> {
        let tracks = self
            .alphabet
            .tracks
            .iter()
            .chain(&other.alphabet.tracks)
            .copied()
            .collect();
        let alphabet = Alphabet::new(self.alphabet.radix, tracks)?;
        let columns = alphabet.columns();
        let letters: Vec<_> = columns
            .iter()
            .map(|column| [self, other].map(|each| each.alphabet.letter(column)))
            .collect();
        let next = |[left, right]: &[State; 2], letter: usize| {
            let pair = [
                self.rows[*left][letters[letter][0]],
                other.rows[*right][letters[letter][1]],
            ];
            (!pair.contains(&INVALID)).then_some(pair)
        };
        let accepts =
            |[left, right]: &[State; 2]| combine(self.accepts(*left), other.accepts(*right));
        let Explored { automaton, keys } = explore(alphabet, [START, START], next, accepts)?;
        let (least, classes) = automaton.minimized();
        let triples = keys
            .iter()
            .zip(&classes[START..])
            .map(|([left, right], class)| [*left, *right, *class])
            .collect();
        let numbers = |row: &Vec<State>| {
            row.iter()
                .map(|state| state.saturating_sub(START))
                .collect()
        };
        let successors = automaton.rows[START..].iter().map(numbers).collect();
        Ok((
            least,
            Product {
                triples,
                successors,
            },
        ))
    }

    /// The least automaton, and its state for each of these. Classes are numbered in the order of their first members, so the
    /// invalid state and the start keep their numbers.
    fn minimized(&self) -> (Automaton, Vec<State>) {
        let kind = |state| {
            if state == INVALID {
                0
            } else {
                1 + usize::from(self.marked[state])
            }
        };
        let mut classes: Vec<State> = (0..self.rows.len()).map(kind).collect();
        let mut firsts = Vec::new();
        loop {
            let count = firsts.len();
            firsts.clear();
            let mut numbers = HashMap::new();
            let mut refined = Vec::new();
            for (state, row) in self.rows.iter().enumerate() {
                let signature: Vec<State> = row
                    .iter()
                    .chain([&state])
                    .map(|each| classes[*each])
                    .collect();
                refined.push(*numbers.entry(signature).or_insert_with(|| {
                    firsts.push(state);
                    firsts.len() - 1
                }));
            }
            classes = refined;
            if firsts.len() == count {
                break;
            }
        }
        let row = |first: &State| {
            self.rows[*first]
                .iter()
                .map(|next| classes[*next])
                .collect()
        };
        let least = Automaton {
            alphabet: self.alphabet.clone(),
            rows: firsts.iter().map(row).collect(),
            marked: firsts.iter().map(|first| self.marked[*first]).collect(),
            marks_accept: self.marks_accept,
        };
        (least, classes)
    }

    /// The automaton for some value of the first variable.
    pub fn project(&self, numeration: Numeration) -> Result<(Automaton, Projection)> {
        let radix = numeration.radix();
        let tracks = self
            .alphabet
            .tracks
            .iter()
            .filter_map(|track| track.checked_sub(1))
            .collect();
        let alphabet = Alphabet::new(radix, tracks)?;
        let with_digit =
            |column: &Column, digit| self.alphabet.letter(&[&[digit], &column[..]].concat());
        let letters: Vec<Vec<usize>> = alphabet
            .columns()
            .iter()
            .map(|column| (0..radix).map(|digit| with_digit(column, digit)).collect())
            .collect();
        let successors = |members: &BTreeSet<usize>, letter: usize| {
            let mut next = BTreeSet::new();
            for member in members {
                for (digit, letter) in letters[letter].iter().enumerate() {
                    let state = self.rows[member / radix][*letter];
                    if state != INVALID && numeration.allows(member % radix, digit) {
                        next.insert(state * radix + digit);
                    }
                }
            }
            next
        };
        let mut first = BTreeSet::from([START * radix]);
        let mut zeros = 0;
        while !successors(&first, 0).is_subset(&first) {
            first.extend(successors(&first, 0));
            zeros += 1;
        }
        let next = |members: &BTreeSet<usize>, letter| {
            Some(successors(members, letter)).filter(|next| !next.is_empty())
        };
        let accepts =
            |members: &BTreeSet<usize>| members.iter().any(|member| self.accepts(member / radix));
        let Explored { automaton, keys } = explore(alphabet, first, next, accepts)?;
        let members = keys.into_iter().map(Vec::from_iter).collect();
        Ok((automaton, Projection { members, zeros }))
    }
}

//! An automaton as it is drawn and exported: with no transition that a numeral cannot take.
//!
//! Outside the bases, some words are no numerals, such as those with two 1s in a row in Fibonacci numeration. The
//! learned automaton gives them the value 0, which a reader would take for a Grundy value. So its states are split by
//! the digits that may follow, as far as that matters.

use mexcert_guessing::{Numeration, Subject, ValueAutomaton};
use std::collections::{BTreeMap, BTreeSet};

/// It starts in state 0.
pub(crate) struct Shown {
    pub states: Vec<State>,
}

pub(crate) struct State {
    pub value: u32,
    /// By letter. A word that takes a missing transition is no numeral or, for outcomes, no P-position.
    pub next: Vec<Option<usize>>,
}

/// A state of the learned automaton, with what it takes to know which letters may follow.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    state: usize,
    /// For each track, the state of the automaton that accepts the numerals.
    in_numerals: Vec<usize>,
}

impl Shown {
    pub(crate) fn of(automaton: &ValueAutomaton, subject: Subject) -> Shown {
        let places = reachable(automaton, subject);
        let index = |place: Place| places.binary_search(&place).ok();
        let targets = |place: &Place| {
            successors(automaton, subject, place)
                .map(|next| index(next?))
                .collect()
        };
        let next: Vec<Vec<Option<usize>>> = places.iter().map(targets).collect();
        let classes = classes(&places, &next);
        let mut states = Vec::new();
        for (index, place) in places.iter().enumerate() {
            if classes[index] == states.len() {
                states.push(State {
                    value: automaton.values[place.state],
                    next: in_classes(&next[index], &classes),
                });
            }
        }
        Shown { states }
    }
}

/// Where each letter leads, if it is shown.
fn successors(
    automaton: &ValueAutomaton,
    subject: Subject,
    from: &Place,
) -> impl Iterator<Item = Option<Place>> {
    let targets = automaton.next[from.state].iter().enumerate();
    targets.map(move |(letter, &state)| {
        let rejects = subject == Subject::Outcome && state == ValueAutomaton::DEAD;
        let mut in_numerals = Vec::new();
        for (&before, digit) in from.in_numerals.iter().zip(automaton.digits(letter as u32)) {
            in_numerals.push(after(automaton.numeration, before, digit)?);
        }
        (!rejects).then_some(Place { state, in_numerals })
    })
}

/// Where the digit leads in the automaton that accepts the numerals, if a numeral can have it here.
fn after(numeration: Numeration, state: usize, digit: u32) -> Option<usize> {
    match numeration {
        Numeration::Base(_) => Some(0),
        Numeration::Fibonacci => (state == 0 || digit == 0).then_some(digit as usize),
        Numeration::Supplied(supplied) => supplied.after(state, digit),
    }
}

/// In order, so that the start is first.
fn reachable(automaton: &ValueAutomaton, subject: Subject) -> Vec<Place> {
    let mut found = BTreeSet::new();
    let mut pending = vec![Place {
        state: 0,
        in_numerals: vec![0; automaton.tracks],
    }];
    while let Some(place) = pending.pop() {
        if found.insert(place.clone()) {
            pending.extend(successors(automaton, subject, &place).flatten());
        }
    }
    found.into_iter().collect()
}

/// Numbers the places from 0, with one number for those of one state that no word tells apart.
fn classes(places: &[Place], next: &[Vec<Option<usize>>]) -> Vec<usize> {
    let mut classes: Vec<usize> = places.iter().map(|place| place.state).collect();
    loop {
        let mut numbers = BTreeMap::new();
        let mut finer = Vec::new();
        for (class, targets) in classes.iter().zip(next) {
            let unused = numbers.len();
            finer.push(
                *numbers
                    .entry((*class, in_classes(targets, &classes)))
                    .or_insert(unused),
            );
        }
        if finer == classes {
            return classes;
        }
        classes = finer;
    }
}

fn in_classes(targets: &[Option<usize>], classes: &[usize]) -> Vec<Option<usize>> {
    targets
        .iter()
        .map(|target| Some(classes[(*target)?]))
        .collect()
}

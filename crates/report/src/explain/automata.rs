//! A proof by automata: why it is one, and the automata that define the certificate's own predicates.

use crate::document::{Block, Line, code, count, filled, formula, paragraph, prose, text};
use crate::math::Math;
use mexcheck::proof::automata::AutomataProof;
use mexcheck::proof::automata::automaton::{Automaton, NEVER, OPEN, State};
use mexcheck::proof::automata::numeration::Numeration;

/// A larger table stays in the certificate.
const MOST_STATES: usize = 48;
const MOST_COLUMNS: usize = 32;

pub(super) fn account(proof: &AutomataProof) -> Vec<Block> {
    let sizes = proof.steps.iter().map(|step| states(&step.automaton));
    let mut blocks = vec![paragraph(&format!(
        "This is shown by finite automata that read the numbers {}. Each fact is built with connectives and quantifiers \
         from relations that such automata recognise, so the solutions of each of its parts are recognised too. The \
         certificate has {}, the largest with {}. The checker confirms that each accepts just the solutions of its part, \
         and that those for the counterexamples accept nothing. This covers numbers of every size.",
        in_words(proof.numeration),
        count(proof.steps.len(), "such automaton", "of these automata"),
        count(sizes.max().unwrap_or(0), "state", "states"),
    ))];
    for (name, automaton) in &proof.given {
        blocks.extend(definition(name, automaton, proof.numeration));
    }
    blocks
}

/// What the predicate of this name means.
pub(super) fn definition(name: &str, automaton: &Automaton, numeration: Numeration) -> Vec<Block> {
    // Where no formula calls it, the checker takes any text as such a name.
    let Some(table) = Table::of(automaton, numeration.radix()) else {
        let template = format!(
            "The certificate defines @ by an automaton with {}, which is too large to show.",
            count(states(automaton), "state", "states")
        );
        return vec![Block::Paragraph(filled(&template, [code(name)]))];
    };
    let template = format!(
        "*The condition* @ is decided by the table below. Write its arguments {}, padded with leading zeros to one \
         length. Start in state 1. For each place, from the most significant one on, go to the state in the column of \
         the digits there. The condition holds if the last state has a star. It is false once a dash is met, or if an \
         argument is negative.",
        in_words(numeration)
    );
    vec![
        Block::Paragraph(filled(&template, [code(name)])),
        table.grid(),
    ]
}

fn in_words(numeration: Numeration) -> String {
    match numeration {
        Numeration::Base(base) => format!("in base {base}"),
        Numeration::Fibonacci => {
            "as sums of the Fibonacci numbers 1, 2, 3, 5 and so on, with no two neighbours".into()
        }
        Numeration::Supplied(_) => {
            let places = numeration.places().take(5);
            let places: Vec<String> = places.map(|place| place.to_string()).collect();
            format!(
                "in a numeration whose places are worth {} and so on",
                places.join(", ")
            )
        }
    }
}

fn states(automaton: &Automaton) -> usize {
    OPEN as usize + automaton.accepts.len()
}

/// The automaton as one that reads a digit of each argument at once.
struct Table<'a> {
    automaton: &'a Automaton,
    radix: u32,
    columns: Vec<Vec<u32>>,
    /// Those that can be reached, from the start on, without the one that rejects whatever follows.
    states: Vec<State>,
}

impl Table<'_> {
    fn of(automaton: &Automaton, radix: u32) -> Option<Table<'_>> {
        let mut columns = vec![Vec::new()];
        for _ in &automaton.layers {
            let longer =
                |digits: Vec<u32>| (0..radix).map(move |digit| [&digits[..], &[digit]].concat());
            columns = columns.into_iter().flat_map(longer).collect();
            if columns.len() > MOST_COLUMNS {
                return None;
            }
        }
        let mut table = Table {
            automaton,
            radix,
            columns,
            states: vec![automaton.start],
        };
        let mut done = 0;
        while let Some(&state) = table.states.get(done) {
            for digits in &table.columns {
                let next = table.after(state, digits);
                if next != NEVER && !table.states.contains(&next) {
                    table.states.push(next);
                }
            }
            if table.states.len() > MOST_STATES {
                return None;
            }
            done += 1;
        }
        Some(table)
    }

    fn after(&self, mut state: State, digits: &[u32]) -> State {
        for (layer, digit) in digits.iter().enumerate() {
            state = self.automaton.next(self.radix, layer, state, *digit);
        }
        state
    }

    fn grid(&self) -> Block {
        let mut heads = vec![prose("state")];
        for digits in &self.columns {
            let digits: Vec<String> = digits.iter().map(u32::to_string).collect();
            heads.push(text(&digits.join(",")));
        }
        let mut rows = vec![heads];
        for state in &self.states {
            let mut head = self.name(*state);
            if self.automaton.accepts(*state) {
                head.extend(formula(Math::new("*", "{*}")));
            }
            let nexts = self
                .columns
                .iter()
                .map(|digits| self.name(self.after(*state, digits)));
            rows.push([head].into_iter().chain(nexts).collect());
        }
        Block::Grid(rows)
    }

    fn name(&self, state: State) -> Line {
        formula(match self.states.iter().position(|other| *other == state) {
            Some(index) => Math::number(index as u64 + 1),
            None => Math::minus_sign(),
        })
    }
}

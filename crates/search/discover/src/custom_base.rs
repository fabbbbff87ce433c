//! The two files that define a numeration for Walnut: one accepts the numerals, and the other adds them.

use mexcert_guessing::{Numeration, walnut};
use mexcheck::Limits;
use mexcheck::proof::automata::automaton::{Automaton, NEVER, State};
use mexcheck::proof::automata::primitive::Primitive;
use mexcheck_language::budget::Budget;
use std::collections::HashMap;

/// A file for Walnut's folder `Custom Bases`.
pub struct BaseFile {
    pub name: String,
    pub text: String,
}

/// An automaton that reads signs first, on the tracks from this one on.
struct Part<'a> {
    automaton: &'a Automaton,
    first_track: usize,
}

/// A state of several parts side by side.
struct Row {
    accepts: bool,
    /// The digits that no part rules out, with the number of the row that they lead to.
    next: Vec<(Vec<u32>, usize)>,
}

/// There are none for a numeration that Walnut has.
pub fn custom_base(numeration: Numeration) -> Result<Vec<BaseFile>, mexcheck::Error> {
    let supplied = match numeration {
        Numeration::Supplied(supplied) if !walnut::is_built_in(numeration) => supplied,
        _ => return Ok(Vec::new()),
    };
    let budget = Budget::new(Limits::default());
    let at_most = |coefficients| Primitive::AtMost {
        constant: 0,
        coefficients,
    };
    let numeral = Primitive::Numeral(supplied).automaton(numeration, &budget)?;
    let not_above = at_most(vec![1, 1, -1]).automaton(numeration, &budget)?;
    let not_below = at_most(vec![-1, -1, 1]).automaton(numeration, &budget)?;
    let part = |automaton, first_track| Part {
        automaton,
        first_track,
    };
    let adder = [
        part(&numeral, 0),
        part(&numeral, 1),
        part(&numeral, 2),
        part(&not_above, 0),
        part(&not_below, 0),
    ];
    let name = walnut::name(numeration);
    Ok(vec![
        BaseFile {
            name: format!("msd_{name}.txt"),
            text: text(&adder[..1], numeration.radix(), 1),
        },
        BaseFile {
            name: format!("msd_{name}_addition.txt"),
            text: text(&adder, numeration.radix(), 3),
        },
    ])
}

/// The automaton that accepts what all the parts do. Walnut minimises what it makes of it.
fn text(parts: &[Part], radix: u32, tracks: usize) -> String {
    let joined = |digits: &[u32], between| {
        let digits: Vec<String> = digits.iter().map(u32::to_string).collect();
        digits.join(between)
    };
    let alphabet = format!("{{{}}}", joined(&Vec::from_iter(0..radix), ", "));
    let mut lines = vec![vec![alphabet; tracks].join(" ")];
    for (number, row) in rows(parts, radix, tracks).iter().enumerate() {
        lines.push(format!("\n{number} {}", u32::from(row.accepts)));
        for (digits, target) in &row.next {
            lines.push(format!("{} -> {target}", joined(digits, " ")));
        }
    }
    lines.join("\n") + "\n"
}

fn rows(parts: &[Part], radix: u32, tracks: usize) -> Vec<Row> {
    let after_signs = |part: &Part| part.automaton.after_zeros(radix, part.automaton.start);
    let mut found: Vec<Vec<State>> = vec![parts.iter().map(after_signs).collect()];
    let mut numbers = HashMap::from([(found[0].clone(), 0)]);
    let mut rows = Vec::new();
    while let Some(states) = found.get(rows.len()).cloned() {
        let each = || parts.iter().zip(states.iter().copied());
        let mut next = Vec::new();
        for letter in 0..radix.pow(tracks as u32) {
            let places = (0..tracks as u32).rev();
            let digits: Vec<u32> = places
                .map(|place| letter / radix.pow(place) % radix)
                .collect();
            let after: Vec<State> = each()
                .map(|(part, state)| part.after(radix, state, &digits))
                .collect();
            if !after.contains(&NEVER) {
                let number = numbers.entry(after).or_insert_with_key(|new| {
                    found.push(new.clone());
                    found.len() - 1
                });
                next.push((digits, *number));
            }
        }
        let accepts = each().all(|(part, state)| part.automaton.accepts(state));
        rows.push(Row { accepts, next });
    }
    rows
}

impl Part<'_> {
    fn after(&self, radix: u32, mut state: State, digits: &[u32]) -> State {
        for layer in 0..self.automaton.layers.len() {
            state = self
                .automaton
                .next(radix, layer, state, digits[self.first_track + layer]);
        }
        state
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use mexcert_guessing::numerations::quadratic;

    #[test]
    fn the_adder_adds() {
        for numeration in [quadratic(3, 1), quadratic(4, -1)].map(Option::unwrap) {
            let files = custom_base(numeration).unwrap();
            let (_, states) = files[1].text.split_once('\n').unwrap();
            let header = format!("msd_{} ", walnut::name(numeration)).repeat(3);
            let adder = walnut::read(&format!("{header}\n{states}")).unwrap();
            for (x, y) in (0..40).flat_map(|x| (0..40).map(move |y| (x, y))) {
                let sums: Vec<_> = (0..80).filter(|&z| adder.value(&[x, y, z]) == 1).collect();
                assert_eq!(sums, [x + y]);
            }
        }
    }
}

//! Automata for single comparisons, with the labels of `Mexcert/Automata/Primitive.lean`.

use super::automaton::{Alphabet, Column, Explored, Numeration, explore};
use crate::error::{NotCovered, Result};
use crate::syntax::{Operation, Part, Relation, Term};
use mexcheck_language::arithmetic::{Binary, Int};
use std::cmp::Ordering;
use std::collections::BTreeSet;

/// No sum of the checks below can then overflow, and a larger number would need too many states anyway.
const LARGEST: Int = 1 << 32;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Label {
    /// `Greater` says that the true sums are at least these, and `Less` that they are at most these.
    pub side: Ordering,
    pub value: Int,
    pub shifted: Int,
    /// The column that was read last, where it bears on the next.
    pub last: Column,
}

impl Label {
    fn exact(value: Int, shifted: Int) -> Label {
        Label {
            side: Ordering::Equal,
            value,
            shifted,
            last: Column::new(),
        }
    }
}

/// The constant, plus multiples of the variables, plus a multiple of the shift of the first.
#[derive(Clone, Default)]
pub struct Linear {
    pub coefficients: Vec<Int>,
    pub of_shift: Int,
    pub constant: Int,
}

impl Linear {
    pub fn of(term: &Term) -> Option<Linear> {
        match term {
            Term::Number(constant) => Some(Linear {
                constant: *constant,
                ..Linear::default()
            }),
            Term::Var(place) => Some(Linear {
                coefficients: [vec![0; *place], vec![1]].concat(),
                ..Linear::default()
            }),
            Term::Apply(Operation::Binary(operation), operands) => {
                let (a, b) = (Linear::of(&operands[0])?, Linear::of(&operands[1])?);
                match operation {
                    Binary::Add => a.plus(1, &b),
                    Binary::Sub => a.plus(-1, &b),
                    Binary::Mul if a.tracks().is_empty() => Linear::default().plus(a.constant, &b),
                    Binary::Mul if b.tracks().is_empty() => Linear::default().plus(b.constant, &a),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn plus(mut self, factor: Int, other: &Linear) -> Option<Linear> {
        self.coefficients
            .resize(self.coefficients.len().max(other.coefficients.len()), 0);
        for (own, coefficient) in self.coefficients.iter_mut().zip(&other.coefficients) {
            *own = own.checked_add(factor.checked_mul(*coefficient)?)?;
        }
        self.constant = self
            .constant
            .checked_add(factor.checked_mul(other.constant)?)?;
        Some(self)
    }

    fn tracks(&self) -> BTreeSet<usize> {
        let read = (0..self.coefficients.len()).filter(|place| self.coefficients[*place] != 0);
        read.chain((self.of_shift != 0).then_some(0)).collect()
    }

    /// The automaton for its comparison with 0.
    pub fn automaton(&self, relation: Relation, numeration: Numeration) -> Result<Explored<Label>> {
        if self
            .coefficients
            .iter()
            .chain([&self.constant])
            .any(|number| number.unsigned_abs() > LARGEST as u128)
        {
            return Err(NotCovered::LargeAutomata);
        }
        let alphabet = Alphabet::new(numeration.radix(), self.tracks())?;
        let columns = alphabet.columns();
        let growth = Growth::of(numeration);
        let gains: Vec<[Int; 2]> = columns
            .iter()
            .map(|column| self.gains(column, &growth))
            .collect();
        let above = growth.safe_from(1 - self.constant, gains.iter().copied());
        let below = growth
            .safe_from(
                1 + self.constant,
                gains.iter().map(|gain| gain.map(|each| -each)),
            )
            .map(|each| -each);

        let next = |label: &Label, letter: usize| {
            let column = &columns[letter];
            if !label
                .last
                .iter()
                .zip(column)
                .all(|(before, after)| numeration.allows(*before, *after))
            {
                return None;
            }
            let value = label.shifted + gains[letter][0];
            let shifted =
                growth.shift * label.shifted + growth.parent * label.value + gains[letter][1];
            let (side, [value, shifted]) = if value >= above[0] && shifted >= above[1] {
                (Ordering::Greater, above)
            } else if value <= below[0] && shifted <= below[1] {
                (Ordering::Less, below)
            } else {
                (Ordering::Equal, [value, shifted])
            };
            let bears_on_next = column.iter().any(|digit| !numeration.allows(*digit, 1));
            let last = if bears_on_next {
                column.clone()
            } else {
                Column::new()
            };
            Some(Label {
                side,
                value,
                shifted,
                last,
            })
        };
        let accepts = |label: &Label| {
            let total = label.value + self.constant;
            match relation {
                Relation::AtMost => total <= 0,
                Relation::Less => total < 0,
                Relation::Equal => total == 0,
                Relation::Unequal => total != 0,
            }
        };
        explore(alphabet, Label::exact(0, 0), next, accepts)
    }

    /// What the column adds to the two sums.
    fn gains(&self, column: &Column, growth: &Growth) -> [Int; 2] {
        let sum: Int = self
            .coefficients
            .iter()
            .zip(column)
            .map(|(coefficient, digit)| coefficient * *digit as Int)
            .sum();
        let first = self.of_shift * column.first().map_or(0, |digit| *digit as Int);
        [
            sum + growth.digit * first,
            growth.digit * sum + (growth.shift * growth.digit + growth.parent) * first,
        ]
    }
}

/// The factors of the library's `Numeration`.
struct Growth {
    shift: Int,
    parent: Int,
    digit: Int,
}

impl Growth {
    fn of(numeration: Numeration) -> Growth {
        match numeration {
            Numeration::Base(radix) => Growth {
                shift: radix as Int,
                parent: 0,
                digit: radix as Int,
            },
            Numeration::Fibonacci => Growth {
                shift: 1,
                parent: 1,
                digit: 2,
            },
        }
    }

    /// Two bounds, the first at least `least`, below which the sums never fall again once they have reached both.
    fn safe_from(&self, least: Int, gains: impl Iterator<Item = [Int; 2]>) -> [Int; 2] {
        let [first, second] = gains.fold([0, 0], |[first, second], gain| {
            [first.max(-gain[0]), second.max(-gain[1])]
        });
        let needed = second - (self.shift - 1) * first;
        let rate = self.shift - 1 + self.parent;
        let value = least.max(-(-needed).div_euclid(rate));
        [value, value + first]
    }
}

/// The last bit of a term made of `xor`, complements and variables.
pub fn last_bit(term: &Term, column: &[usize]) -> Option<Int> {
    match term {
        Term::Number(value @ (0 | -1)) => Some(-value),
        Term::Var(place) => Some(column.get(*place).map_or(0, |digit| *digit as Int)),
        Term::Apply(Operation::Binary(Binary::Sub), operands)
            if operands[0] == Term::Number(-1) =>
        {
            Some(1 - last_bit(&operands[1], column)?)
        }
        Term::Apply(Operation::Binary(Binary::Xor), operands) => {
            Some(last_bit(&operands[0], column)? ^ last_bit(&operands[1], column)?)
        }
        _ => None,
    }
}

/// The automaton in base 2 for an equation between two such terms.
pub fn bitwise(a: &Term, b: &Term) -> Result<Explored<Label>> {
    let mut tracks = BTreeSet::new();
    let mut parts = vec![Part::Term(a), Part::Term(b)];
    while let Some(part) = parts.pop() {
        if let Part::Term(Term::Var(place)) = part {
            tracks.insert(*place);
        }
        parts.extend(part.parts());
    }
    let alphabet = Alphabet::new(2, tracks)?;
    let columns = alphabet.columns();
    let difference = |column: &[usize]| {
        last_bit(a, column)
            .zip(last_bit(b, column))
            .map_or(0, |(a, b)| a - b)
    };
    let next = |label: &Label, letter: usize| {
        let differs = label.value != 0 || difference(&columns[letter]) != 0;
        Some(Label::exact(differs.into(), 0))
    };
    explore(alphabet, Label::exact(difference(&[]), 0), next, |label| {
        label.value == 0
    })
}

//! How integers are written, and the few relations whose automata the checker builds for itself.
//!
//! The first digit of a track is its sign: it counts negatively, as in two's complement. The rest is a numeral.

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Numeration {
    Base(u32),
    /// The places are worth 1, 2, 3, 5, 8 and so on, and no two ones are adjacent.
    Fibonacci,
}

impl Numeration {
    pub fn radix(self) -> u32 {
        if let Numeration::Base(base) = self {
            base
        } else {
            2
        }
    }

    /// A place is worth `p` times the next lower one and `q` times the one below that. The lowest two are worth 1, and
    /// only the higher of them is written.
    fn recurrence(self) -> (Int, Int) {
        if let Numeration::Base(base) = self {
            (base.into(), 0)
        } else {
            (1, 1)
        }
    }

    /// What the places are worth, from the lowest, as far as integers go.
    pub fn places(self) -> impl Iterator<Item = Int> {
        let (p, q) = self.recurrence();
        let higher = move |&(a, b): &(Int, Int)| Some((a.checked_mul(p)?.checked_add(b * q)?, a));
        std::iter::successors(Some((1, 1)), higher).map(|(place, _)| place)
    }

    /// The numeral of a natural number, most significant digit first.
    pub fn digits(self, number: Int) -> Vec<u32> {
        let places: Vec<Int> = self.places().take_while(|&place| place <= number).collect();
        let digit =
            |rest: &mut Int, place| Some((std::mem::replace(rest, *rest % place) / place) as u32);
        places.into_iter().rev().scan(number, digit).collect()
    }
}

/// A relation between tracks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Primitive {
    /// A constant plus the tracks, each times its coefficient, is at most zero.
    AtMost(Int, Vec<Int>),
    /// In base 2, the last track is the operation on the others, each taken so many times.
    Bitwise(Op, Vec<Int>),
    /// The track holds this natural number.
    Constant(Int),
    /// After the sign, no two ones are adjacent.
    Sparse,
    /// The second track is the first, which is not negative, with a zero appended.
    Shift,
}

impl Primitive {
    pub(super) fn automaton(
        &self,
        numeration: Numeration,
        tracks: usize,
        budget: &Budget,
    ) -> Result<Automaton> {
        let (shape, (p, q)) = (
            (numeration.radix(), tracks, budget),
            numeration.recurrence(),
        );
        let listed = |accepts, layers| {
            Ok(Automaton {
                start: OPEN,
                accepts,
                layers,
            })
        };
        match self {
            // The state is the sum so far, in multiples of the place just read and of the next lower one.
            Primitive::AtMost(constant, coefficients) => {
                let [least, most] =
                    [Int::min, Int::max].map(|pick| coefficients.iter().map(|&c| pick(c, 0)).sum());
                // What is left of a numeral is less than the place just read. That bounds the sum if no round or one
                // round is left, and by the recurrence, if these two bounds are on one side, for any number of rounds.
                let stays = |high: Int, low: Int, slack: Int, side: Int| {
                    let bounds = [high + slack + low, (p + q) * (high + slack) + low];
                    bounds.iter().all(|bound| {
                        side * bound >= 0 && (bound - slack + constant > 0) == (side > 0)
                    })
                };
                let read = |layer: usize, (signed, high, low): (bool, i64, i64), digit: u32| {
                    let (high, low) = (Int::from(high), Int::from(low));
                    let (high, low) = if layer == 0 {
                        (p * high + low, q * high)
                    } else {
                        (high, low)
                    };
                    let high =
                        high + coefficients[layer] * Int::from(digit) * if signed { 1 } else { -1 };
                    match layer + 1 == tracks {
                        true if stays(high, low, least, 1) => Err(false),
                        true if stays(high, low, most, -1) => Err(true),
                        ends => Ok((signed || ends, high as i64, low as i64)),
                    }
                };
                Automaton::tabulate(shape, read, |(_, high, low)| {
                    Int::from(high + low) + constant <= 0
                })
            }
            // The state tells whether the bit so far differs from the operation's neutral one.
            Primitive::Bitwise(op, times) => {
                let neutral = u32::from(*op == Op::BitAnd);
                let read = |layer: usize, differs: u32, digit: u32| match times.get(layer) {
                    None => (differs == digit ^ neutral).then_some(0).ok_or(false),
                    Some(times) if *op == Op::Xor => Ok(if times % 2 == 1 {
                        differs ^ digit
                    } else {
                        differs
                    }),
                    Some(_) => Ok(differs | digit ^ neutral),
                };
                Automaton::tabulate(shape, read, |_| true)
            }
            // The state counts the digits matched, the sign included. More zeros may follow that.
            Primitive::Constant(value) => {
                let digits = [vec![0], numeration.digits(*value)].concat();
                let read = |_, matched: usize, digit| match digits.get(matched) == Some(&digit) {
                    true => Ok(matched + 1),
                    false => (matched == 1 && digit == 0).then_some(1).ok_or(false),
                };
                Automaton::tabulate(shape, read, |matched| matched == digits.len())
            }
            // The states are: before the sign, after the sign or a zero, after a one.
            Primitive::Sparse => listed(vec![true, true, true], vec![vec![3, 3, 3, 4, 3, 0]]),
            // The states are: before the signs, and then the digit that the second track has promised the first.
            Primitive::Shift => listed(
                vec![true, true, false],
                vec![vec![2, 0, 3, 0, 0, 3], vec![3, 0, 3, 4]],
            ),
        }
    }
}

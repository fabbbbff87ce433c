//! The automaton for: the last track is the `xor`, `&` or `|` of the others, in base 2.
//!
//! It remembers the result of the operator on the bits of this round so far. In two's complement a sign is a bit like
//! any other, so every round is alike.

use super::tabulate::{Description, Next};
use mexcheck_language::arithmetic::{Binary, Int};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BitOperator {
    Xor,
    And,
    Or,
}

impl BitOperator {
    /// The operation, if it is bitwise.
    pub fn of(operation: Binary) -> Option<BitOperator> {
        match operation {
            Binary::Xor => Some(BitOperator::Xor),
            Binary::BitAnd => Some(BitOperator::And),
            Binary::BitOr => Some(BitOperator::Or),
            _ => None,
        }
    }
}

pub(super) struct Bitwise<'a> {
    operator: BitOperator,
    /// How often each track but the last is an operand, which is at least once.
    times: &'a [Int],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ResultSoFar(bool);

impl<'a> Bitwise<'a> {
    pub fn new(operator: BitOperator, times: &'a [Int]) -> Bitwise<'a> {
        Bitwise { operator, times }
    }
}

impl Description for Bitwise<'_> {
    type Memory = ResultSoFar;

    fn tracks(&self) -> usize {
        self.times.len() + 1
    }

    /// The result on no operands.
    fn start(&self) -> ResultSoFar {
        match self.operator {
            BitOperator::Xor | BitOperator::Or => ResultSoFar(false),
            BitOperator::And => ResultSoFar(true),
        }
    }

    fn read(
        &self,
        layer: usize,
        ResultSoFar(so_far): ResultSoFar,
        digit: u32,
    ) -> Next<ResultSoFar> {
        let bit = digit == 1;
        let is_last_track = layer == self.times.len();
        if is_last_track {
            if bit != so_far {
                return Next::Never;
            }
            return Next::Open(self.start());
        }
        let result = match self.operator {
            BitOperator::Xor if self.times[layer] % 2 == 0 => so_far,
            BitOperator::Xor => so_far != bit,
            BitOperator::And => so_far && bit,
            BitOperator::Or => so_far || bit,
        };
        Next::Open(ResultSoFar(result))
    }

    /// A round with a wrong bit has already been rejected.
    fn accepts(&self, _: ResultSoFar) -> bool {
        true
    }
}

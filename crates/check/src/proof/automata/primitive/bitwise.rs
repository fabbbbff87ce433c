//! The automaton for: the last track is the `xor`, `&` or `|` of the others, in base 2.
//!
//! It remembers the result of the operator on the bits of this round so far. In two's complement a sign is a bit like
//! any other, so every round is alike.
//!
//! `&` takes the least digit, which it can do in any base. There a sign of 1 stands for the greatest digit, repeated.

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
    radix: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ResultSoFar(u32);

impl<'a> Bitwise<'a> {
    pub fn new(operator: BitOperator, times: &'a [Int], radix: u32) -> Bitwise<'a> {
        Bitwise {
            operator,
            times,
            radix,
        }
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
            BitOperator::Xor | BitOperator::Or => ResultSoFar(0),
            BitOperator::And => ResultSoFar(self.radix - 1),
        }
    }

    fn read(
        &self,
        layer: usize,
        ResultSoFar(so_far): ResultSoFar,
        digit: u32,
    ) -> Next<ResultSoFar> {
        let is_last_track = layer == self.times.len();
        if is_last_track {
            if digit != so_far {
                return Next::Never;
            }
            return Next::Open(self.start());
        }
        let result = match self.operator {
            BitOperator::Xor if self.times[layer] % 2 == 0 => so_far,
            BitOperator::Xor => so_far ^ digit,
            BitOperator::And => so_far.min(digit),
            BitOperator::Or => so_far.max(digit),
        };
        Next::Open(ResultSoFar(result))
    }

    /// A round with a wrong bit has already been rejected.
    fn accepts(&self, _: ResultSoFar) -> bool {
        true
    }
}

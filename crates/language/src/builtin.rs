//! The functions on integers that the second grammar adds. Their names are not reserved.

use crate::arithmetic::{Int, NoValue};
use crate::code;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    /// `digit(a, b, i)`: digit i of a in base b, counted from 0 at the lowest.
    Digit,
    /// `valuation(a, b)`: how often b divides a.
    Valuation,
    /// `fib(i)`: 0, 1, 1, 2, 3 and so on.
    Fib,
    /// `floor_sqrt(a, d)`: a times the square root of d, rounded down.
    FloorSqrt,
    /// `c[i]`: entry i of the [code](crate::code) c. No statement can write it.
    Entry,
}

impl Builtin {
    /// Those that are called by name.
    pub const ALL: [Builtin; 4] = [
        Builtin::Digit,
        Builtin::Valuation,
        Builtin::Fib,
        Builtin::FloorSqrt,
    ];

    /// The most steps of work that a call takes.
    pub const WORK: u64 = 64;

    pub fn name(self) -> &'static str {
        match self {
            Builtin::Digit => "digit",
            Builtin::Valuation => "valuation",
            Builtin::Fib => "fib",
            Builtin::FloorSqrt => "floor_sqrt",
            Builtin::Entry => "entry",
        }
    }

    /// For each argument, the least value that it may have, if there is one.
    pub fn least_arguments(self) -> &'static [Option<Int>] {
        match self {
            Builtin::Digit => &[Some(0), Some(2), Some(0)],
            Builtin::Valuation => &[Some(1), Some(2)],
            Builtin::Fib => &[Some(0)],
            Builtin::FloorSqrt => &[None, Some(0)],
            Builtin::Entry => &[None, None],
        }
    }

    /// There is one argument for each of [`Builtin::least_arguments`].
    pub fn apply(self, arguments: &[Int]) -> Result<Int, NoValue> {
        for (&found, least) in arguments.iter().zip(self.least_arguments()) {
            if let Some(least) = least.filter(|least| found < *least) {
                return Err(NoValue::Undefined { least, found });
            }
        }
        let value = match self {
            Builtin::Digit => Some(digit(arguments[0], arguments[1], arguments[2])),
            Builtin::Valuation => Some(valuation(arguments[0], arguments[1])),
            Builtin::Fib => fib(arguments[0]),
            Builtin::FloorSqrt => floor_sqrt(arguments[0], arguments[1]),
            Builtin::Entry => Some(code::entry(arguments[0], arguments[1])),
        };
        value.ok_or(NoValue::Overflow)
    }
}

/// A place value that overflows is above every number that fits, so the digit there is 0.
fn digit(number: Int, base: Int, place: Int) -> Int {
    match base.checked_pow(place.min(128) as u32) {
        Some(place_value) => number / place_value % base,
        None => 0,
    }
}

fn valuation(mut number: Int, base: Int) -> Int {
    let mut times = 0;
    while number % base == 0 {
        number /= base;
        times += 1;
    }
    times
}

/// The loop ends soon for any index, since the numbers overflow.
fn fib(index: Int) -> Option<Int> {
    let mut before: Int = 1;
    let mut current: Int = 0;
    for _ in 0..index {
        let next = before.checked_add(current)?;
        before = current;
        current = next;
    }
    Some(current)
}

/// The product is the root of a^2 d, with the sign of a. Below zero, rounding down goes away from zero.
fn floor_sqrt(factor: Int, radicand: Int) -> Option<Int> {
    let square = factor.checked_mul(factor)?.checked_mul(radicand)?;
    let root = square.isqrt();
    if factor >= 0 {
        return Some(root);
    }
    let is_exact = root * root == square;
    Some(if is_exact { -root } else { -root - 1 })
}

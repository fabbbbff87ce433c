//! What each operation means on integers. A result is exact or absent, never wrapped.

use crate::language::Op;

pub type Int = i128;

impl Op {
    /// For a partial operation: which argument is restricted, and the least value that it may have.
    #[inline(always)]
    pub fn domain(self) -> Option<(usize, Int)> {
        match self {
            Op::Div | Op::Mod => Some((1, 1)),
            Op::Pow => Some((1, 0)),
            Op::OddPart => Some((0, 1)),
            Op::Isqrt | Op::Popcount | Op::BitLength | Op::FloorPhi => Some((0, 0)),
            _ => None,
        }
    }

    /// The value on one or two arguments, with 1 for true and 0 for false. A unary operation ignores `b`.
    /// It is absent outside the domain, on overflow, and for the operations that are not plain functions.
    #[inline(always)]
    pub fn apply(self, a: Int, b: Int) -> Option<Int> {
        if self
            .domain()
            .is_some_and(|(index, least)| [a, b][index] < least)
        {
            return None;
        }
        Some(match self {
            Op::Add => a.checked_add(b)?,
            Op::Sub => a.checked_sub(b)?,
            Op::Mul => a.checked_mul(b)?,
            Op::Div => a.div_euclid(b),
            Op::Mod => a.rem_euclid(b),
            Op::Xor => a ^ b,
            Op::BitAnd => a & b,
            Op::BitOr => a | b,
            Op::Min => a.min(b),
            Op::Max => a.max(b),
            Op::Gcd => gcd(a.checked_abs()?, b.checked_abs()?),
            // From 128 on only 0, 1 and -1 have powers that fit, and those depend on the parity alone.
            Op::Pow => a.checked_pow(b.min(128 + b % 2) as u32)?,
            Op::Isqrt => a.isqrt(),
            Op::Popcount => a.count_ones().into(),
            Op::BitLength => (Int::BITS - a.leading_zeros()).into(),
            Op::OddPart => a >> a.trailing_zeros(),
            // a * phi = (a + sqrt(5 a^2)) / 2, and rounding the root down does not change the floor.
            Op::FloorPhi => (a + a.checked_mul(a)?.checked_mul(5)?.isqrt()) / 2,
            Op::Not => 1 - a,
            Op::Eq | Op::Iff => (a == b).into(),
            Op::Le => (a <= b).into(),
            Op::And | Op::Or | Op::If | Op::P | Op::Grundy | Op::Given(_) => return None,
        })
    }
}

pub fn gcd(a: Int, b: Int) -> Int {
    if b == 0 { a } else { gcd(b, a % b) }
}

//! What each operation means on integers. A result is exact or absent, never wrapped.

pub type Int = i128;

/// An operation on one integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Unary {
    Isqrt,
    Popcount,
    BitLength,
    OddPart,
    FloorPhi,
}

/// An operation on two integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    Xor,
    BitAnd,
    BitOr,
    Min,
    Max,
    Gcd,
    Pow,
}

/// Why an operation has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoValue {
    /// An argument is below the least value that it may have.
    Undefined { least: Int, found: Int },
    /// The value exists, but cannot be worked out in 128 bits.
    Overflow,
}

impl Unary {
    pub const ALL: [Unary; 5] = [
        Unary::Isqrt,
        Unary::Popcount,
        Unary::BitLength,
        Unary::OddPart,
        Unary::FloorPhi,
    ];

    /// The name of the function in the grammar.
    pub fn name(self) -> &'static str {
        match self {
            Unary::Isqrt => "isqrt",
            Unary::Popcount => "popcount",
            Unary::BitLength => "bit_length",
            Unary::OddPart => "odd_part",
            Unary::FloorPhi => "floor_phi",
        }
    }

    /// The operation is defined from this argument on.
    pub fn least_argument(self) -> Int {
        match self {
            Unary::OddPart => 1,
            Unary::Isqrt | Unary::Popcount | Unary::BitLength | Unary::FloorPhi => 0,
        }
    }

    #[inline]
    pub fn apply(self, a: Int) -> Result<Int, NoValue> {
        at_least(self.least_argument(), a)?;
        match self {
            Unary::Isqrt => Ok(a.isqrt()),
            Unary::Popcount => Ok(a.count_ones().into()),
            Unary::BitLength => Ok(bits(a).into()),
            Unary::OddPart => Ok(a >> a.trailing_zeros()),
            Unary::FloorPhi => floor_phi(a).ok_or(NoValue::Overflow),
        }
    }

    /// The steps of work that the operation takes, beyond the one that every operation is charged.
    #[inline]
    pub fn extra_work(self, a: Int) -> u64 {
        match self {
            Unary::Isqrt | Unary::FloorPhi => (bits(a) / 32 * 4).into(),
            Unary::Popcount | Unary::BitLength | Unary::OddPart => 0,
        }
    }
}

impl Binary {
    /// The operator, or the name of the function, in the grammar.
    pub fn name(self) -> &'static str {
        match self {
            Binary::Add => "+",
            Binary::Sub => "-",
            Binary::Mul => "*",
            Binary::Div => "div",
            Binary::Mod => "mod",
            Binary::Xor => "xor",
            Binary::BitAnd => "&",
            Binary::BitOr => "|",
            Binary::Min => "min",
            Binary::Max => "max",
            Binary::Gcd => "gcd",
            Binary::Pow => "pow",
        }
    }

    /// A partial operation is defined from this second argument on. The others are defined everywhere.
    #[inline(always)]
    pub fn least_right_argument(self) -> Option<Int> {
        match self {
            Binary::Div | Binary::Mod => Some(1),
            Binary::Pow => Some(0),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn apply(self, a: Int, b: Int) -> Result<Int, NoValue> {
        if let Some(least) = self.least_right_argument() {
            at_least(least, b)?;
        }
        let value = match self {
            Binary::Add => a.checked_add(b),
            Binary::Sub => a.checked_sub(b),
            Binary::Mul => a.checked_mul(b),
            Binary::Div => Some(divide(a, b).quotient),
            Binary::Mod => Some(divide(a, b).remainder),
            Binary::Xor => Some(a ^ b),
            Binary::BitAnd => Some(a & b),
            Binary::BitOr => Some(a | b),
            Binary::Min => Some(a.min(b)),
            Binary::Max => Some(a.max(b)),
            Binary::Gcd => signed_gcd(a, b),
            Binary::Pow => power(a, b),
        };
        value.ok_or(NoValue::Overflow)
    }

    /// The steps of work that the operation takes, beyond the one that every operation is charged.
    #[inline(always)]
    pub fn extra_work(self, a: Int, b: Int) -> u64 {
        match self {
            // Euclid's algorithm divides about once for each bit of the smaller argument.
            Binary::Gcd => 3 * u64::from(bits(a).min(bits(b)).saturating_sub(4)),
            Binary::Pow => 2 * u64::from(bits(b).min(8).saturating_sub(3)),
            _ => 0,
        }
    }
}

#[inline(always)]
fn at_least(least: Int, found: Int) -> Result<(), NoValue> {
    if found < least {
        return Err(NoValue::Undefined { least, found });
    }
    Ok(())
}

/// The quotient, rounded down, and the remainder, which is not negative.
#[derive(Clone, Copy, Debug)]
pub struct Division {
    pub quotient: Int,
    pub remainder: Int,
}

/// The divisor must be positive. Most numbers fit in 64 bits, and are divided several times as fast so.
#[inline(always)]
pub fn divide(dividend: Int, divisor: Int) -> Division {
    match (i64::try_from(dividend), i64::try_from(divisor)) {
        (Ok(dividend), Ok(divisor)) => Division {
            quotient: dividend.div_euclid(divisor).into(),
            remainder: dividend.rem_euclid(divisor).into(),
        },
        _ => Division {
            quotient: dividend.div_euclid(divisor),
            remainder: dividend.rem_euclid(divisor),
        },
    }
}

/// The number of binary digits of the absolute value.
fn bits(a: Int) -> u32 {
    Int::BITS - a.unsigned_abs().leading_zeros()
}

/// a * phi = (a + sqrt(5 a^2)) / 2, and rounding the root down does not change the floor.
fn floor_phi(a: Int) -> Option<Int> {
    let root = a.checked_mul(a)?.checked_mul(5)?.isqrt();
    Some((a + root) / 2)
}

/// From the exponent 128 on, only 0, 1 and -1 have powers that fit, and those depend on its parity alone.
fn power(base: Int, exponent: Int) -> Option<Int> {
    let small_exponent = exponent.min(128 + exponent % 2);
    base.checked_pow(small_exponent as u32)
}

fn signed_gcd(a: Int, b: Int) -> Option<Int> {
    Some(gcd(a.checked_abs()?, b.checked_abs()?))
}

/// The greatest common divisor of two natural numbers.
pub fn gcd(a: Int, b: Int) -> Int {
    if b == 0 { a } else { gcd(b, a % b) }
}

//! Arithmetic progressions, and for how long the result of an operation on two of them is one too.

use mexcheck_language::arithmetic::{Binary, Int, divide};

/// A comparison that changes later than this ends the run here, so that a finite length is never taken for no end.
const LONGEST_FINITE: u128 = (1 << 120) + 1;

/// The number of points in a run, which is at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Length(Int);

impl Length {
    pub const ONE: Length = Length(1);

    /// A run stays endless only if every result keeps its form for all t.
    pub const ENDLESS: Length = Length(Int::MAX);

    /// The number of points. For an endless run it is the greatest `Int`.
    pub fn points(self) -> Int {
        self.0
    }

    /// Keeps at most so many points, of which there must be at least one.
    pub(crate) fn shorten_to(&mut self, points: Int) {
        self.0 = self.0.min(points);
    }
}

/// The values `first + step * t`.
#[derive(Clone, Copy, Debug)]
pub struct Progression {
    pub first: Int,
    pub step: Int,
}

/// A tuple that is the same at all points.
pub fn constants(tuple: &[Int]) -> Vec<Progression> {
    tuple.iter().copied().map(Progression::constant).collect()
}

/// The tuple at the first point.
pub fn first_tuple(tuple: &[Progression]) -> Vec<Int> {
    tuple.iter().map(|values| values.first).collect()
}

impl Progression {
    pub(crate) fn constant(value: Int) -> Progression {
        Progression {
            first: value,
            step: 0,
        }
    }

    /// The product with a constant, if it fits.
    pub(super) fn times(self, factor: Int) -> Option<Progression> {
        Some(Progression {
            first: self.first.checked_mul(factor)?,
            step: self.step.checked_mul(factor)?,
        })
    }

    /// Whether this is at most the other. Shortens the run to where the answer is the same.
    #[inline]
    pub(crate) fn is_at_most(self, other: Progression, length: &mut Length) -> bool {
        let is_at_most = self.first <= other.first;
        if *length == Length::ONE {
            return is_at_most;
        }
        let may_change = if is_at_most {
            self.step > other.step
        } else {
            self.step < other.step
        };
        if may_change {
            // The gap closes by the same amount at each point. `<=` stays true at a gap of 0, and `>` at a gap of 1.
            let gap = self.first.abs_diff(other.first);
            let slack = if is_at_most { gap } else { gap - 1 };
            let closing = self.step.abs_diff(other.step);
            let last_point = if closing == 1 { slack } else { slack / closing };
            length.shorten_to(last_point.saturating_add(1).min(LONGEST_FINITE) as Int);
        }
        is_at_most
    }

    /// Whether this equals the other. Shortens the run to where the answer is the same.
    #[inline]
    pub(crate) fn equals(self, other: Progression, length: &mut Length) -> bool {
        self.is_at_most(other, length) && other.is_at_most(self, length)
    }

    /// Whether this is at least 0. Shortens the run to where the answer is the same.
    #[inline]
    pub(crate) fn is_natural(self, length: &mut Length) -> bool {
        Progression::constant(0).is_at_most(self, length)
    }

    /// Whether this is in `0..end`, for a positive `end`. Shortens the run to where the answer is the same.
    #[inline]
    pub(crate) fn is_natural_below(self, end: Int, length: &mut Length) -> bool {
        self.is_natural(length) && self.is_at_most(Progression::constant(end - 1), length)
    }
}

/// The step of `a op b`, which is defined at the first point. Shortens the run to where that step is right.
///
/// Most operations are on constants and do not come here, so it is kept out of their way.
#[inline(never)]
pub(super) fn step_of(op: Binary, a: Progression, b: Progression, length: &mut Length) -> Int {
    let step = match op {
        Binary::Add => a.step.checked_add(b.step),
        Binary::Sub => a.step.checked_sub(b.step),
        Binary::Mul => product_step(a, b),
        Binary::Div => division_steps(a, b, length).map(|steps| steps.quotient),
        Binary::Mod => division_steps(a, b, length).map(|steps| steps.remainder),
        Binary::Min => Some(if a.is_at_most(b, length) {
            a.step
        } else {
            b.step
        }),
        Binary::Max => Some(if a.is_at_most(b, length) {
            b.step
        } else {
            a.step
        }),
        Binary::Xor | Binary::BitAnd | Binary::BitOr | Binary::Gcd | Binary::Pow => None,
    };
    let Some(step) = step else {
        // On one point, any step is right.
        *length = Length::ONE;
        return 0;
    };
    step
}

/// A product is a progression only if one factor is constant.
fn product_step(a: Progression, b: Progression) -> Option<Int> {
    if a.step == 0 {
        a.first.checked_mul(b.step)
    } else if b.step == 0 {
        b.first.checked_mul(a.step)
    } else {
        None
    }
}

struct DivisionSteps {
    quotient: Int,
    remainder: Int,
}

/// Let the divisor be a constant d, and the dividend's step be q d + r. Then the quotient moves by q and the remainder
/// by r, for as long as the remainder stays in `0..d`.
fn division_steps(
    dividend: Progression,
    divisor: Progression,
    length: &mut Length,
) -> Option<DivisionSteps> {
    if divisor.step != 0 {
        return None;
    }
    let divisor = divisor.first;
    // A falling dividend has a falling remainder, or a step of -1 would end every run at once.
    let sizes = divide(dividend.step.checked_abs()?, divisor);
    let steps = DivisionSteps {
        quotient: dividend.step.signum() * sizes.quotient,
        remainder: dividend.step.signum() * sizes.remainder,
    };
    let remainder = Progression {
        first: divide(dividend.first, divisor).remainder,
        step: steps.remainder,
    };
    if !remainder.is_natural_below(divisor, length) {
        return None;
    }
    Some(steps)
}

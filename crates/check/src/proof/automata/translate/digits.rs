//! Powers of the base, and the regular ways to use a count. In any other way, these functions give `None`.
//!
//! An exponent is represented by its power: it is the logarithm of a track that holds one.

use super::atoms::{Atoms, Function};
use super::form::{Counted, Form};
use super::linear::Linear;
use crate::error::Result;
use crate::proof::automata::error::AutomataError;
use crate::proof::automata::formula::Formula;
use crate::proof::automata::primitive::{BitOperator, Count, Kept};
use crate::proof::automata::track::Track;
use mexcheck_language::arithmetic::{Binary, Int, NoValue};

impl Atoms<'_, '_> {
    fn radix(&mut self) -> Int {
        self.formulas().numeration().radix().into()
    }

    /// The formula for `a <= b`. Rule `fragment`: with a count, the rest of the difference is a constant, or the opposite
    /// multiple of a logarithm as well if the count is one. Nothing else is regular.
    pub fn form_at_most(&mut self, a: &Form, b: &Form) -> Result<Option<Formula>> {
        if let (Some(a), Some(b)) = (a.as_linear(), b.as_linear()) {
            return self.at_most(a, b).map(Some);
        }
        if b.plus_multiple(-1, a)?.floor().is_some_and(|gap| gap >= 0) {
            return Ok(Some(Formula::TRUE));
        }
        let Form { linear, counts } = a.plus_multiple(-1, b)?;
        let counts: Vec<(Counted, Int)> = counts.coefficients.into_iter().collect();
        match (&counts[..], linear.as_number()) {
            ([], _) => self.at_most(&linear, &Linear::ZERO).map(Some),
            ([(counted, times)], Some(constant)) => {
                self.count_at_most(counted, *times, constant).map(Some)
            }
            ([(one, times), (other, opposite)], Some(_))
                if times.checked_neg() == Some(*opposite) =>
            {
                let (Some(one), Some(other)) = (one.power(), other.power()) else {
                    return Ok(None);
                };
                let (added, taken) = if *times > 0 {
                    (one, other)
                } else {
                    (other, one)
                };
                let gap = Linear::ZERO.minus(&linear)?.constant;
                self.exponent_at_most(added, taken, gap.div_euclid(times.abs()))
                    .map(Some)
            }
            _ => Ok(None),
        }
    }

    /// `times * count + constant <= 0`. Beyond the size of the constant, only the sign of the count matters.
    fn count_at_most(&mut self, counted: &Counted, times: Int, constant: Int) -> Result<Formula> {
        let limit = small(constant.saturating_abs().saturating_add(1))?;
        let kept = self.kept(counted, Kept::UpTo(limit))?;
        let value = kept.times(times)?.with_constant(constant);
        self.at_most(&value, &Linear::ZERO)
    }

    /// The exponent of the first power is at most that of the second, plus the gap.
    fn exponent_at_most(&mut self, first: Track, second: Track, gap: Int) -> Result<Formula> {
        let factor = constant_power(self.radix(), gap.saturating_abs())?;
        let (first, second) = (Linear::track(first), Linear::track(second));
        if gap < 0 {
            self.at_most(&first.times(factor)?, &second)
        } else {
            self.at_most(&first, &second.times(factor)?)
        }
    }

    /// A linear form that differs from the form by a multiple of the divisor, which is positive.
    pub fn congruent(&mut self, form: &Form, divisor: Int) -> Result<Linear> {
        let mut sum = form.linear.clone();
        for (counted, &times) in &form.counts.coefficients {
            let remainder = self.kept(counted, Kept::Modulo(small(divisor)?))?;
            sum = sum.plus_multiple(times, &remainder)?;
        }
        Ok(sum)
    }

    fn kept(&mut self, counted: &Counted, kept: Kept) -> Result<Linear> {
        let track = self.track_for(Function::Count(counted.clone(), kept))?;
        Ok(Linear::track(track))
    }

    /// `pow(base, exponent)`, and 0 where the exponent is negative. Rule `fragment`: unless it is a constant, the
    /// exponent is one logarithm plus a constant, and the base is the one in which that logarithm is taken.
    pub fn power(&mut self, base: Int, exponent: &Form) -> Result<Option<Linear>> {
        if let Some(exponent) = exponent.as_number() {
            return Ok(Some(Linear::number(constant_power(base, exponent)?)));
        }
        let power = exponent.counts.as_track().and_then(|only| only.power());
        let (Some(power), Some(shift)) = (power, exponent.linear.as_number()) else {
            return Ok(None);
        };
        if !self.reads_digits_in(base) {
            return Ok(None);
        }
        let factor = constant_power(base, shift.saturating_abs())?;
        if shift >= 0 {
            return Linear::track(power).times(factor).map(Some);
        }
        let quotient = self.track_for(Function::Quotient {
            dividend: Linear::track(power),
            divisor: factor,
        })?;
        Ok(Some(Linear::track(quotient)))
    }

    /// `number div power`, for a power of the base.
    pub fn above(&mut self, number: &Linear, power: &Linear) -> Result<Form> {
        let number = self.on_track(number.clone(), None)?;
        let power = self.on_track(power.clone(), Some(number))?;
        Ok(Form::counted(Count::Quotient, vec![number, power]))
    }

    /// `number mod power`, for a power of the base. One less than that has the greatest digit at each lower place.
    pub fn below(&mut self, number: &Linear, power: &Linear) -> Result<Linear> {
        let number = self.on_track(number.clone(), None)?;
        let mask = self.on_track(power.minus(&Linear::ONE)?, None)?;
        let track = self.track_for(Function::Bitwise {
            operator: BitOperator::And,
            operands: Linear::track(number).plus(&Linear::track(mask))?,
        })?;
        Ok(Linear::track(track))
    }

    /// The powers of the base are the numbers whose digits add up to 1.
    pub fn is_power(&mut self, track: Track) -> Result<Formula> {
        let digit_sum = Counted {
            count: Count::DigitSum,
            tracks: vec![track],
        };
        let kept = self.kept(&digit_sum, Kept::UpTo(2))?;
        self.equal(&kept, &Linear::ONE)
    }

    /// The track for the greatest power of the base that divides the number.
    pub fn lowest_place(&mut self, number: &Linear) -> Result<Track> {
        let number = self.on_track(number.clone(), None)?;
        self.track_for(Function::LowestPlace(number))
    }

    /// The power is above the number, and it is 1 or the power before it is not.
    pub fn holds_power_above(&mut self, track: Track, number: &Linear) -> Result<Formula> {
        let power = Linear::track(track);
        let is_power = self.is_power(track)?;
        let is_too_small = self.at_most(&power, number)?;
        let is_first = self.at_most(&power, &Linear::ONE)?;
        let multiple = number.times(self.radix())?;
        let is_next = self.at_most(&power, &multiple)?;
        let is_least = self.formulas().any(&[is_first, is_next])?;
        self.formulas().all(&[is_power, !is_too_small, is_least])
    }
}

/// A negative exponent has no power, so any value serves.
fn constant_power(base: Int, exponent: Int) -> Result<Int> {
    match Binary::Pow.apply(base, exponent) {
        Ok(power) => Ok(power),
        Err(NoValue::Undefined { .. }) => Ok(0),
        Err(NoValue::Overflow) => Err(AutomataError::LinearFormOverflows.into()),
    }
}

/// Rule `overflow`: the automaton for a count has a state for each pair of values that it keeps.
fn small(number: Int) -> Result<u8> {
    u8::try_from(number).map_err(|_| AutomataError::CountTooLarge.into())
}

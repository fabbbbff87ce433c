//! Short formulas for a function: linear ones, periodic ones with a trend, and those with `floor_phi`.

use super::{Fit, Sample};
use mexcert_automata::Numeration;
use mexcert_problem::linear::{Linear, simplify};
use mexcert_problem::periodicity::{self, Periodicity};
use mexcheck_language::arithmetic::{Binary, Int, Unary};
use mexcheck_language::tree::{Condition, Term};

/// A formula with more cases is no shorter than an automaton.
const MAX_CASES: usize = 24;
/// A period has to be seen so many times.
const REPEATS: usize = 4;
/// A formula with `floor_phi` may shift its argument by less than this, and leave out fewer first values.
const MAX_SHIFT: usize = 3;
/// With larger values, the arithmetic here might overflow.
const MAX_VALUE: u128 = 1 << 60;

/// The samples fill a cube, in lexicographic order.
pub(super) fn fitting(samples: &[Sample], numeration: Numeration) -> Option<Fit> {
    let is_huge = |value: Int| value.unsigned_abs() > MAX_VALUE;
    if samples
        .iter()
        .any(|sample| sample.value.is_some_and(is_huge))
    {
        return None;
    }
    if samples[0].at.len() != 1 {
        return Some(Fit::Formula {
            value: linear(samples)?,
            domain: Condition::truth(true),
        });
    }
    let first = samples.iter().position(|sample| sample.value.is_some())?;
    let values: Option<Vec<Int>> = samples[first..].iter().map(|sample| sample.value).collect();
    let sequence = Sequence {
        first: first as Int,
        values: values?,
    };
    let mut value = sequence.periodic();
    if value.is_none() && numeration == Numeration::Fibonacci {
        value = sequence.golden();
    }
    let domain = match first {
        0 => Condition::truth(true),
        _ => Term::number(sequence.first).at_most(&index()),
    };
    Some(Fit::Formula {
        value: value?,
        domain,
    })
}

fn linear(samples: &[Sample]) -> Option<Term> {
    let constant = samples[0].value?;
    let mut factors = Vec::new();
    for place in 0..samples[0].at.len() {
        // The first sample with a 1 there has zeros elsewhere.
        let unit = samples.iter().find(|sample| sample.at[place] == 1)?;
        factors.push(unit.value? - constant);
    }
    let fits = |sample: &Sample| {
        let products = factors.iter().zip(&sample.at).map(|(factor, x)| factor * x);
        sample.value == Some(constant + products.sum::<Int>())
    };
    let multiples = factors.iter().copied().zip((0..).map(Term::var));
    samples
        .iter()
        .all(fits)
        .then(|| Linear::combination(multiples, constant).term())
}

/// The argument of a sequence.
fn index() -> Term {
    Term::var(0)
}

/// The values of a function of one argument, from the first that it has.
struct Sequence {
    first: Int,
    values: Vec<Int>,
}

impl Sequence {
    /// From some place on, it gains the same over each period.
    fn periodic(&self) -> Option<Term> {
        let steps: Vec<Int> = self.values.windows(2).map(|two| two[1] - two[0]).collect();
        let is_enough = |found: Periodicity| {
            found.preperiod + found.period <= MAX_CASES
                && 2 * found.preperiod + REPEATS * found.period <= steps.len()
        };
        let Periodicity { preperiod, period } = periodicity::find(&steps, is_enough)?;
        let gain = self.values[preperiod + period] - self.values[preperiod];
        let length = period as Int;

        let mut offsets = vec![0; period];
        for place in preperiod..preperiod + period {
            let m = self.first + place as Int;
            offsets[(m % length) as usize] = self.values[place] - gain * (m / length);
        }
        let residue = Term::binary(Binary::Mod, index(), Term::number(length));
        let mut offset = Term::number(offsets[period - 1]);
        for (class, value) in offsets.iter().enumerate().rev() {
            if *value != offsets[period - 1] {
                let is_class = residue.equals(&Term::number(class as Int));
                offset = Term::if_else(is_class, Term::number(*value), offset);
            }
        }
        let periods = Term::binary(Binary::Div, index(), Term::number(length));
        let formula = simplify(&(Term::number(gain) * periods + offset));
        Some(self.with_first_values(preperiod, formula))
    }

    /// After its first few values it is `a * floor_phi(m + shift) + b * m + c`.
    fn golden(&self) -> Option<Term> {
        for skipped in 0..MAX_SHIFT {
            for shift in 0..MAX_SHIFT {
                if let Some(formula) = self.golden_from(skipped, shift as Int) {
                    return Some(self.with_first_values(skipped, formula));
                }
            }
        }
        None
    }

    fn golden_from(&self, skipped: usize, shift: Int) -> Option<Term> {
        let values = self.values.get(skipped..)?;
        let start = self.first + skipped as Int;
        let floor = |place: usize| Unary::FloorPhi.apply(start + place as Int + shift).ok();
        let floors: Vec<Int> = (0..values.len()).map(floor).collect::<Option<_>>()?;
        let step_where_floor_gains = |gain: Int| {
            let place = floors.windows(2).position(|two| two[1] - two[0] == gain)?;
            Some(values[place + 1] - values[place])
        };
        let short_step = step_where_floor_gains(1)?;
        let a = step_where_floor_gains(2)? - short_step;
        let b = short_step - a;
        let rest = |place: usize| values[place] - a * floors[place] - b * (start + place as Int);
        if (0..values.len()).any(|place| rest(place) != rest(0)) {
            return None;
        }
        let shifted = simplify(&(index() + Term::number(shift)));
        let multiples = [(a, Term::unary(Unary::FloorPhi, shifted)), (b, index())];
        Some(Linear::combination(multiples, rest(0)).term())
    }

    /// So many first values one by one, and then the formula.
    fn with_first_values(&self, count: usize, mut formula: Term) -> Term {
        for place in (0..count).rev() {
            let is_there = index().equals(&Term::number(self.first + place as Int));
            formula = Term::if_else(is_there, Term::number(self.values[place]), formula);
        }
        formula
    }
}

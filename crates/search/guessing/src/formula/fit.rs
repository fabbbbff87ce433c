//! One formula, with no guard, for some rows of a sample: a condition for outcomes, or a term for Grundy values.

use super::period::Period;
use super::sample::Sample;
use super::write::{Written, lightest};
use super::{condition, term};
use mexcert_problem::{Fuel, Stop};
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::tree::{Condition, Term};

/// A kind of formula that can be fitted to a table.
pub trait Fitted: Written {
    /// One made of the sample's short terms. There is at least one row.
    fn from_short_terms(
        sample: &Sample,
        rows: &[usize],
        fuel: &mut Fuel,
    ) -> Result<Option<Self>, Stop>;

    /// The periodic sequence as a formula in `n`, unless that would be very long.
    fn periodic(period: &Period, n: &Term) -> Option<Self>;

    fn into_value_formula(self) -> ValueFormula;
}

impl Fitted for Condition {
    fn from_short_terms(
        sample: &Sample,
        rows: &[usize],
        fuel: &mut Fuel,
    ) -> Result<Option<Self>, Stop> {
        condition::fit(sample, rows, fuel)
    }

    fn periodic(period: &Period, n: &Term) -> Option<Self> {
        period.condition(n)
    }

    fn into_value_formula(self) -> ValueFormula {
        ValueFormula::P(self)
    }
}

impl Fitted for Term {
    fn from_short_terms(
        sample: &Sample,
        rows: &[usize],
        fuel: &mut Fuel,
    ) -> Result<Option<Self>, Stop> {
        term::fit(sample, rows, fuel)
    }

    fn periodic(period: &Period, n: &Term) -> Option<Self> {
        period.term(n)
    }

    fn into_value_formula(self) -> ValueFormula {
        ValueFormula::Grundy(self)
    }
}

/// There is at least one row.
pub fn fit<F: Fitted>(sample: &Sample, rows: &[usize], fuel: &mut Fuel) -> Result<Option<F>, Stop> {
    let short = F::from_short_terms(sample, rows, fuel)?;
    Ok(lightest([short, periodic(sample, rows)]))
}

/// A period in the only coordinate that varies among these rows.
fn periodic<F: Fitted>(sample: &Sample, rows: &[usize]) -> Option<F> {
    let mut varying = sample.coordinates.iter().filter(|x| x.varies_in(rows));
    let (Some(n), None) = (varying.next(), varying.next()) else {
        return None;
    };
    let period = Period::find(rows.iter().map(|row| (n.values[*row], sample.values[*row])))?;
    for &row in rows {
        if n.values[row] >= period.start && period.value(n.values[row]) != sample.values[row] {
            return None;
        }
    }
    F::periodic(&period, &n.formula)
}

//! Fits a formula to a function on natural numbers, from its values at all arguments of up to so many digits.
//!
//! A short formula is taken where one fits. Otherwise it is an automaton for the graph, which reads the arguments and
//! the value side by side.

mod fit;
mod formula;

pub use fit::Fit;

use mexcert_automata::{Numeration, ValueAutomaton};
use mexcert_guessing::infer_graph;
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;

/// Nothing is fitted to fewer samples than the first number, and no more are taken than the second.
const MIN_SAMPLES: usize = 50;
const MAX_SAMPLES: Int = 300_000;
const MAX_SAMPLES_WITH_NO_VALUE: Int = 500;
/// The most letters in the alphabet of an automaton.
const MAX_LETTERS: u32 = 4096;
const FUEL_PER_SAMPLE: u64 = 200;

/// Gives the function's value at these arguments, if it has one.
pub type Values<'a> = dyn FnMut(&[Int], &mut Fuel) -> Result<Option<Int>, Stop> + 'a;

pub struct Learner {
    arity: usize,
    numeration: Numeration,
    /// The samples are at all arguments of so many digits.
    digits: usize,
    has_seen_value: bool,
    fit: Option<Fit>,
}

struct Sample {
    at: Vec<Int>,
    value: Option<Int>,
}

impl Learner {
    pub fn new(arity: usize, numeration: Numeration) -> Learner {
        Learner {
            arity,
            numeration,
            digits: 0,
            has_seen_value: false,
            fit: None,
        }
    }

    /// What fits the samples so far.
    pub fn fit(&self) -> Option<&Fit> {
        self.fit.as_ref()
    }

    /// Whether the function has had no value at so many samples that more are of no use.
    pub fn has_nothing_to_fit(&self) -> bool {
        !self.has_seen_value && self.sample_count(self.digits) > MAX_SAMPLES_WITH_NO_VALUE
    }

    pub fn can_grow(&self) -> bool {
        self.sample_count(self.digits + 1) <= MAX_SAMPLES
    }

    /// A function with no argument counts as having one, so that its learner comes to an end too.
    fn sample_count(&self, digits: usize) -> Int {
        self.limit(digits).saturating_pow(self.arity.max(1) as u32)
    }

    /// Takes samples of one more digit, and fits anew. It asks again for earlier values, so dear ones should be kept.
    pub fn grow(&mut self, values: &mut Values, fuel: &mut Fuel) -> Result<(), Stop> {
        let digits = self.digits + 1;
        let samples = self.sample(self.limit(digits), values, fuel)?;
        if samples.len() >= MIN_SAMPLES || self.arity == 0 {
            self.fit = match formula::fitting(&samples, self.numeration) {
                Some(fit) => Some(fit),
                None => self.graph(&samples, digits, values, fuel)?,
            };
        }
        self.has_seen_value = samples.iter().any(|sample| sample.value.is_some());
        self.digits = digits;
        Ok(())
    }

    /// The least number with more digits.
    fn limit(&self, digits: usize) -> Int {
        self.numeration.places().nth(digits).unwrap_or(Int::MAX)
    }

    /// At all arguments below the limit, in lexicographic order.
    fn sample(
        &self,
        limit: Int,
        values: &mut Values,
        fuel: &mut Fuel,
    ) -> Result<Vec<Sample>, Stop> {
        let exponent = self.arity as u32;
        let mut samples = Vec::new();
        for number in 0..limit.pow(exponent) {
            fuel.burn(FUEL_PER_SAMPLE)?;
            let places = (0..exponent).rev();
            let at: Vec<Int> = places
                .map(|place| number / limit.pow(place) % limit)
                .collect();
            let value = values(&at, fuel)?;
            samples.push(Sample { at, value });
        }
        Ok(samples)
    }

    fn graph(
        &self,
        samples: &[Sample],
        digits: usize,
        values: &mut Values,
        fuel: &mut Fuel,
    ) -> Result<Option<Fit>, Stop> {
        let tracks = self.arity + 1;
        if self.numeration.radix().saturating_pow(tracks as u32) > MAX_LETTERS {
            return Ok(None);
        }
        let defined = samples.iter().filter_map(|sample| sample.value);
        let lowest = defined.min().unwrap_or(0).min(0);
        let Some(points) = points(samples, lowest) else {
            return Ok(None);
        };
        let Some(automaton) = infer_graph(&points, self.numeration, digits, fuel)? else {
            return Ok(None);
        };
        // A proof for a wrong automaton can take far longer than these few more samples.
        let limit = self.limit(digits);
        let further = self.sample(
            limit + limit.div_euclid(4 * self.arity.max(1) as Int) + 1,
            values,
            fuel,
        )?;
        if !has_points(&automaton, &further, lowest, fuel)? {
            return Ok(None);
        }
        Ok(Some(Fit::Graph {
            automaton,
            lowest,
            is_total: points.len() == samples.len(),
        }))
    }
}

/// The arguments of each sample that has a value, and then how far that is above the lowest. There are none if some
/// value is below it.
fn points(samples: &[Sample], lowest: Int) -> Option<Vec<Vec<Int>>> {
    let mut points = Vec::new();
    for sample in samples {
        if let Some(value) = sample.value {
            let height = value.checked_sub(lowest).filter(|height| *height >= 0)?;
            points.push([&sample.at[..], &[height]].concat());
        }
    }
    Some(points)
}

fn has_points(
    automaton: &ValueAutomaton,
    samples: &[Sample],
    lowest: Int,
    fuel: &mut Fuel,
) -> Result<bool, Stop> {
    let Some(points) = points(samples, lowest) else {
        return Ok(false);
    };
    for point in points {
        fuel.burn(3 * FUEL_PER_SAMPLE * point.len() as u64)?;
        if automaton.value(&point) == 0 {
            return Ok(false);
        }
    }
    Ok(true)
}

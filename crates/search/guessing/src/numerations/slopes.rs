//! Recognises the slopes of sequences as simple numbers in the field of some numeration's growth.
//!
//! A slope is known only roughly, so any numeration has some fraction that fits it. What counts is the *chance* that
//! so simple a fraction would fit a slope that has nothing to do with the numeration. This is only a guess at what
//! to try: no proof rests on it.

use super::{cubic, quadratic};
use crate::reduction::Reduction;
use crate::subject::Subject;
use crate::table::Table;
use mexcert_automata::Numeration;
use mexcheck_language::arithmetic::Int;
use std::f64::consts::PI;

/// Fewer terms say too little of a slope, and more are not needed.
const MIN_TERMS: usize = 24;
const MAX_TERMS: usize = 4000;
/// No term may be further from the line than so many times the slope, plus 1.
const MAX_DEVIATION: f64 = 4.0;
/// A slope is off by less than this, times the greatest deviation, over the square of the number of terms.
const ERROR: f64 = 12.0;
/// The greatest coefficient in the equation of a quadratic growth, and of a cubic one.
const MAX_QUADRATIC: i32 = 15;
const MAX_CUBIC: i32 = 3;
/// The greatest size of a coefficient or a denominator in a fraction.
const MAX_HEIGHT: i32 = 12;
/// A numeration is suggested if its chance is below this, and within the factor of the least chance.
const MAX_CHANCE: f64 = 0.05;
const RIVAL_FACTOR: f64 = 30.0;
const MAX_SUGGESTED: usize = 2;

#[derive(Clone, Copy)]
struct Slope {
    value: f64,
    error: f64,
}

struct Candidate {
    numeration: Numeration,
    /// The powers of its growth that a fraction may use, other than 1.
    powers: Vec<f64>,
    /// About how many candidates are as simple.
    rank: f64,
}

/// The numerations that the slopes of these sequences suggest, likeliest first. Those that keep to no line are
/// passed over, and rational slopes suggest nothing.
pub fn for_sequences(sequences: &[Vec<Int>]) -> Vec<Numeration> {
    let mut slopes: Vec<Slope> = sequences.iter().filter_map(|x| slope(x)).collect();
    if let Some((&first, others)) = slopes.clone().split_first() {
        slopes.extend(others.iter().map(|other| other.over(first)));
    }
    slopes.retain(|slope| chance(*slope, &[]) >= MAX_CHANCE);
    if slopes.is_empty() {
        return Vec::new();
    }

    let mut ranked = Vec::new();
    for candidate in candidates() {
        let each = slopes.iter().map(|slope| chance(*slope, &candidate.powers));
        ranked.push((candidate.rank * each.product::<f64>(), candidate.numeration));
    }
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let most = MAX_CHANCE.min(RIVAL_FACTOR * ranked[0].0);
    let likely = ranked.iter().take_while(|(chance, _)| *chance <= most);
    likely.take(MAX_SUGGESTED).map(|found| found.1).collect()
}

/// The same for each coordinate of the P-positions. A symmetric game has them on several lines, so only those with
/// rising coordinates count, or else those with falling ones.
pub(crate) fn for_table(table: &Table) -> Vec<Numeration> {
    let p_value = match &table.reduction {
        Reduction::Whole => u32::from(table.subject == Subject::Outcome),
        Reduction::SmallValues(small) => small.learned as u32,
        Reduction::Trend(_) => return Vec::new(),
    };
    let orders: [fn(&[Int]) -> bool; 2] = [|at| at.is_sorted(), |at| at.iter().rev().is_sorted()];
    for is_in_order in orders {
        let mut sequences = vec![Vec::new(); table.instance.dimension()];
        let rows = table.rows();
        let wanted = rows.filter(|(at, value)| *value == p_value && is_in_order(at));
        for (at, _) in wanted.take(MAX_TERMS) {
            for (sequence, coordinate) in sequences.iter_mut().zip(at) {
                sequence.push(*coordinate);
            }
        }
        let suggested = for_sequences(&sequences);
        if !suggested.is_empty() {
            return suggested;
        }
    }
    Vec::new()
}

/// The mean step, with weights that fade at both ends. The deviations from the line then nearly cancel.
fn slope(sequence: &[Int]) -> Option<Slope> {
    let terms: Vec<f64> = sequence.iter().take(MAX_TERMS).map(|x| *x as f64).collect();
    if terms.len() < MIN_TERMS {
        return None;
    }
    let count = terms.len() as f64;
    let mut rise = 0.0;
    let mut weights = 0.0;
    for (index, pair) in terms.windows(2).enumerate() {
        let weight = (PI * (index + 1) as f64 / count).sin().powi(2);
        rise += weight * (pair[1] - pair[0]);
        weights += weight;
    }
    let value = rise / weights;

    // The first few terms are often exceptions.
    let middle = terms.len() / 2;
    let mut deviation: f64 = 1.0;
    for (index, term) in terms.iter().enumerate().skip(terms.len() / 8) {
        let on_line = terms[middle] + value * (index as f64 - middle as f64);
        deviation = deviation.max((term - on_line).abs());
    }
    let error = ERROR * deviation / count.powi(2);
    let keeps_to_line = deviation <= MAX_DEVIATION * (value.abs() + 1.0);
    (keeps_to_line && value.abs() > error).then_some(Slope { value, error })
}

impl Slope {
    fn over(self, other: Slope) -> Slope {
        let value = self.value / other.value;
        let error = (self.error + value.abs() * other.error) / other.value.abs();
        Slope { value, error }
    }
}

fn candidates() -> Vec<Candidate> {
    let mut candidates = Vec::new();
    let mut add = |numeration: Option<Numeration>, degree: i32, rank: i32| {
        if let Some(numeration) = numeration {
            let growth = growth(numeration);
            candidates.push(Candidate {
                numeration,
                powers: (1..degree).map(|power| growth.powi(power)).collect(),
                rank: rank.into(),
            });
        }
    };
    for a in 1..=MAX_QUADRATIC {
        for b in -a..=a {
            add(quadratic(a, b), 2, a * b.abs());
        }
    }
    for a in 1..=MAX_CUBIC {
        for b in 0..=a {
            for c in 1..=a {
                add(cubic(a, b, c), 3, 2 * a * a * c);
            }
        }
    }
    candidates
}

/// The ratio of the two highest places.
fn growth(numeration: Numeration) -> f64 {
    let places: Vec<Int> = numeration.places().collect();
    places[places.len() - 1] as f64 / places[places.len() - 2] as f64
}

/// For the simplest fraction that fits the slope, about how likely it is that one as simple fits any number. Its
/// numerator is an integer plus multiples of the powers. If none fits, the chance is 1.
fn chance(slope: Slope, powers: &[f64]) -> f64 {
    for height in 1..=MAX_HEIGHT {
        let numerators = f64::from(2 * height + 1).powi(powers.len() as i32);
        let chance = numerators * f64::from(height * (height + 1)) * slope.error;
        if chance >= 1.0 {
            break;
        }
        for denominator in (1..=height).map(f64::from) {
            let error = denominator * slope.error;
            if is_near_sum(denominator * slope.value, error, powers, height) {
                return chance;
            }
        }
    }
    1.0
}

/// Whether the number is within the error of an integer plus multiples of the powers, up to this height.
fn is_near_sum(number: f64, error: f64, powers: &[f64], height: i32) -> bool {
    let Some((power, others)) = powers.split_first() else {
        return (number - number.round()).abs() <= error;
    };
    (-height..=height)
        .any(|times| is_near_sum(number - f64::from(times) * power, error, others, height))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn multiples(slopes: &[f64], terms: u32) -> Vec<Vec<Int>> {
        let sequence = |slope: &f64| (0..terms).map(|m| (slope * f64::from(m)) as Int).collect();
        slopes.iter().map(sequence).collect()
    }

    #[test]
    fn the_slopes_of_wythoff_games_give_their_numerations() {
        for t in 1..=6 {
            let step = f64::from(t);
            let lower = (2.0 - step + (step * step + 4.0).sqrt()) / 2.0;
            let suggested = for_sequences(&multiples(&[lower, lower + step], 100));
            assert_eq!(suggested.first().copied(), quadratic(t, 1), "{t}");
        }
    }

    #[test]
    fn a_cubic_slope_is_recognised() {
        let growth = 1.839_286_755_214_161;
        let suggested = for_sequences(&multiples(&[growth, growth * growth], 200));
        assert_eq!(suggested, [cubic(1, 1, 1).unwrap()]);
    }

    #[test]
    fn other_sequences_suggest_nothing() {
        assert_eq!(for_sequences(&multiples(&[1.5, 2.25], 200)), []);
        assert_eq!(for_sequences(&multiples(&[PI], 2000)), []);
        assert_eq!(for_sequences(&[(0..200).map(|m| m * m).collect()]), []);
    }
}

//! What a fitted formula may ask of a position: the residue of a sum of coordinates, or the sign of a linear form.
//!
//! There are too many forms to leave the choice to the tree, which would cut along ones that only nearly fit. So they
//! are first picked for the whole sample: one after another, whichever says the most beside those picked before.

use super::Sample;
use mexcert_problem::linear::Linear;
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tree::Term;
use num_integer::Integer;

const MODULI: [Int; 5] = [2, 3, 4, 5, 6];
/// The border of a piece lies where a form is at most so far from 0.
const REACH: Int = 3;
/// No feature has more answers than this.
pub const ANSWERS: usize = 2 * REACH as usize + 1;
/// Up to so many coordinates a coefficient may be 2, and beyond that only 1.
const FEW_COORDINATES: usize = 5;
const MAX_PICKED: usize = 10;
/// The weight of the belief that a class holds both outcomes. It is small, since the right classes do not.
const PRIOR: f64 = 0.05;
const FUEL_PER_ANSWER: u64 = 6;

#[derive(Clone, Copy)]
pub enum Question {
    Residue(Int),
    AtLeast(Int),
    /// Its value, where that is within reach of 0, and otherwise its sign.
    Nearness,
}

pub struct Feature {
    /// One for each coordinate.
    pub factors: Vec<Int>,
    pub question: Question,
    /// At each position of the sample.
    pub answers: Vec<u8>,
}

impl Feature {
    fn new(factors: &[Int], question: Question, sample: &Sample) -> Feature {
        let answer = |position: &Vec<Int>| {
            let value: Int = factors.iter().zip(position).map(|(f, x)| f * x).sum();
            match question {
                Question::Residue(modulus) => (value as u32 % modulus as u32) as u8,
                Question::AtLeast(bound) => u8::from(value >= bound),
                Question::Nearness => (value.clamp(-REACH, REACH) + REACH) as u8,
            }
        };
        Feature {
            factors: factors.to_vec(),
            question,
            answers: sample.positions.iter().map(answer).collect(),
        }
    }
}

/// All the residues, and the comparisons of the picked forms. There are none if no few features settle the sample.
pub fn worth_asking(sample: &Sample, length: usize, fuel: &mut Fuel) -> Result<Vec<Feature>, Stop> {
    let mut features = Vec::new();
    for factors in forms(length) {
        fuel.burn(FUEL_PER_ANSWER * (length * sample.is_p.len()) as u64)?;
        if factors.iter().all(|factor| matches!(factor, 0 | 1)) {
            let residue = |modulus| Feature::new(&factors, Question::Residue(modulus), sample);
            features.extend(MODULI.map(residue));
        }
        features.push(Feature::new(&factors, Question::Nearness, sample));
    }
    let Some(picked) = pick(&features, &sample.is_p, fuel)? else {
        return Ok(Vec::new());
    };
    let mut asked = Vec::new();
    for (index, feature) in features.into_iter().enumerate() {
        if !matches!(feature.question, Question::Nearness) {
            asked.push(feature);
        } else if picked.contains(&index) {
            let comparison =
                |bound| Feature::new(&feature.factors, Question::AtLeast(bound), sample);
            asked.extend((1 - REACH..=REACH).map(comparison));
        }
    }
    Ok(asked)
}

/// One of each set of forms that are multiples of one another, the simplest first.
fn forms(length: usize) -> Vec<Vec<Int>> {
    let largest = if length <= FEW_COORDINATES { 2 } else { 1 };
    let mut forms: Vec<Vec<Int>> = vec![Vec::new()];
    for _ in 0..length {
        let longer = |start: &Vec<Int>| {
            let factors = -largest..=largest;
            Vec::from_iter(factors.map(|factor| [&start[..], &[factor]].concat()))
        };
        forms = forms.iter().flat_map(longer).collect();
    }
    forms.retain(|factors| {
        let first = factors.iter().find(|factor| **factor != 0);
        first > Some(&0) && factors.iter().fold(0, |divisor, f| f.gcd(&divisor)) == 1
    });
    forms.sort_by_key(|factors| factors.iter().map(|factor| factor.abs()).sum::<Int>());
    forms
}

/// Features such that positions with the same answers have the same outcome.
fn pick(features: &[Feature], is_p: &[bool], fuel: &mut Fuel) -> Result<Option<Vec<usize>>, Stop> {
    let lengths = CodeLengths::new(is_p.len());
    let mut classes = vec![0; is_p.len()];
    let mut picked = Vec::new();
    while picked.len() < MAX_PICKED {
        let mut best: Option<(f64, usize)> = None;
        for (index, feature) in features.iter().enumerate() {
            fuel.burn(FUEL_PER_ANSWER * is_p.len() as u64)?;
            let counts = counts(&classes, feature, is_p);
            let length = counts.iter().map(|count| lengths.of(*count)).sum();
            if best.is_none_or(|(shortest, _)| length < shortest) {
                best = Some((length, index));
            }
        }
        let Some((_, index)) = best else {
            break;
        };
        picked.push(index);
        let counts = counts(&classes, &features[index], is_p);
        if counts.iter().all(|count| count.contains(&0)) {
            return Ok(Some(picked));
        }
        refine(&mut classes, &features[index], &counts);
    }
    Ok(None)
}

/// How many positions are N, and how many are P.
pub type Count = [u32; 2];

/// For each class and each answer.
fn counts(classes: &[usize], feature: &Feature, is_p: &[bool]) -> Vec<Count> {
    let class_count = classes.iter().max().map_or(0, |last| last + 1);
    let mut counts = vec![[0; 2]; class_count * ANSWERS];
    for ((class, answer), is_p) in classes.iter().zip(&feature.answers).zip(is_p) {
        counts[class * ANSWERS + usize::from(*answer)][usize::from(*is_p)] += 1;
    }
    counts
}

/// Splits each class by the answers, and numbers the new classes without gaps.
fn refine(classes: &mut [usize], feature: &Feature, counts: &[Count]) {
    let mut numbers = Vec::with_capacity(counts.len());
    let mut used = 0;
    for count in counts {
        numbers.push(used);
        used += usize::from(*count != [0, 0]);
    }
    for (class, answer) in classes.iter_mut().zip(&feature.answers) {
        *class = numbers[*class * ANSWERS + usize::from(*answer)];
    }
}

/// What it takes to write down the outcomes in a class, one after another. So each further class costs something.
struct CodeLengths {
    of_total: Vec<f64>,
    of_one_outcome: Vec<f64>,
}

impl CodeLengths {
    fn new(most: usize) -> CodeLengths {
        let sums_of_logarithms = |prior: f64| {
            let mut sums = vec![0.0];
            for earlier in 0..most {
                sums.push(sums[earlier] + (earlier as f64 + prior).ln());
            }
            sums
        };
        CodeLengths {
            of_total: sums_of_logarithms(2.0 * PRIOR),
            of_one_outcome: sums_of_logarithms(PRIOR),
        }
    }

    fn of(&self, [n, p]: Count) -> f64 {
        let of_one = |count| self.of_one_outcome[count as usize];
        self.of_total[(n + p) as usize] - of_one(n) - of_one(p)
    }
}

pub fn weighted_sum(factors: &[Int], terms: &[Term]) -> Term {
    let multiples = factors.iter().copied().zip(terms.iter().cloned());
    Linear::combination(multiples, 0).term()
}

//! Draws samples from a fixed seed, with the kinds of values at which lemmas about binary digits tend to fail.

use super::evaluator::{Sample, SampleEvaluator, values_to_try};
use super::opened::Opened;
use crate::derivation::failure::Result;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tree::Var;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

const DRAWS_PER_SAMPLE: usize = 40;

/// How large the values of samples are.
#[derive(Clone, Copy, PartialEq)]
pub enum Sizes {
    /// Of up to seven binary digits.
    Usual,
    /// For a goal whose symbols take long to evaluate.
    Small,
}

pub struct Sampler<'s> {
    params: &'s [Var],
    vars: &'s [Var],
    /// Whether the variables may be negative. The parameters never are.
    over_integers: bool,
    sizes: Sizes,
    random: Pcg32,
}

impl<'s> Sampler<'s> {
    pub fn new(
        params: &'s [Var],
        vars: &'s [Var],
        over_integers: bool,
        sizes: Sizes,
    ) -> Sampler<'s> {
        Sampler {
            params,
            vars,
            over_integers,
            sizes,
            random: Pcg32::seed_from_u64(0),
        }
    }

    /// Up to `count` samples at which only its quantifiers can make the formula false.
    pub fn draw(
        &mut self,
        evaluator: &mut SampleEvaluator,
        formula: &Opened,
        count: usize,
    ) -> Result<Vec<Sample>> {
        let mut samples = Vec::new();
        for turn in 0..count * DRAWS_PER_SAMPLE {
            let mut sample = self.any_sample(turn);
            if !evaluator.may_hold(formula, &mut sample)? {
                continue;
            }
            if samples.len() % 2 == 1 && self.sizes == Sizes::Usual {
                self.flip_bits(evaluator, formula, &mut sample)?;
            }
            samples.push(sample);
            if samples.len() == count {
                break;
            }
        }
        Ok(samples)
    }

    /// Most draws that pass are small where it matters. Flipping bits, while the sample passes, leads away from there.
    fn flip_bits(
        &mut self,
        evaluator: &mut SampleEvaluator,
        formula: &Opened,
        sample: &mut Sample,
    ) -> Result<()> {
        for _ in 0..8 * self.vars.len() {
            let index = self.random.random_range(self.params.len()..sample.len());
            let bit = 1 << self.random.random_range(0..7);
            sample[index].1 ^= bit;
            if !evaluator.may_hold(formula, sample)? {
                sample[index].1 ^= bit;
            }
        }
        Ok(())
    }

    /// Gives a sample values for new variables, at random among those that keep the formula true. Returns whether it
    /// can.
    pub fn extend(
        &mut self,
        evaluator: &mut SampleEvaluator,
        formula: &Opened,
        new_vars: &[Var],
        sample: &mut Sample,
    ) -> Result<bool> {
        let mut values: Vec<Int> = values_to_try(sample).collect();
        evaluator.spend(20 * values.len() as u64)?;
        values.shuffle(&mut self.random);
        if let Some(&(_, near)) = sample.choose(&mut self.random)
            && self.random.random()
        {
            for _ in 0..3 {
                values.push(near ^ self.small(3));
            }
        }
        let length = sample.len();
        while let Some(value) = values.pop() {
            sample.push((new_vars[0], value));
            for &var in &new_vars[1..] {
                sample.push((var, self.small(5)));
            }
            if evaluator.may_hold(formula, sample)? {
                return Ok(true);
            }
            sample.truncate(length);
        }
        Ok(false)
    }

    /// The turn decides which kind of values the sample has.
    pub fn any_sample(&mut self, turn: usize) -> Sample {
        let param_limit: u32 = match self.sizes {
            Sizes::Small => 7,
            Sizes::Usual if turn.is_multiple_of(16) => 128,
            // A parameter may stand for a larger number, as m does in `4 * m + 1`.
            Sizes::Usual if turn % 16 <= 5 => 4,
            Sizes::Usual => 16,
        };
        let mut sample = Sample::new();
        for &param in self.params {
            sample.push((param, self.random.random_range(0..param_limit).into()));
        }
        for &var in self.vars {
            let natural = self.natural(turn, &sample[self.params.len()..]);
            let is_negative = self.over_integers && self.random.random_ratio(1, 3);
            sample.push((var, if is_negative { -1 - natural } else { natural }));
        }
        sample
    }

    fn natural(&mut self, turn: usize, earlier: &[(Var, Int)]) -> Int {
        let near = earlier.choose(&mut self.random);
        // An induction ends at zeros.
        if turn % 21 == 2 {
            return 0;
        }
        if turn % 21 == 5 {
            return self.random.random_range(0..2);
        }
        if self.sizes == Sizes::Small {
            return self.small(if self.vars.len() <= 2 { 5 } else { 4 });
        }
        if turn % 3 != 1 {
            return self.small(6);
        }
        // Cases such as `x xor z < y` need two large values that are close, and a third that is not small.
        if let Some((_, near)) = near
            && self.random.random()
        {
            return near.abs() ^ self.small(3);
        }
        let high_bits = self.small(3) << self.random.random_range(0..5);
        high_bits | self.small(3)
    }

    /// A natural number of at most so many bits, with each length as likely as the next.
    fn small(&mut self, bits: u32) -> Int {
        let length = self.random.random_range(1..=bits);
        self.random.random_range(0..1_u32 << length).into()
    }
}

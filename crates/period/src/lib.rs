//! Finds the period of an octal game, and settles claims about all its heaps with it.
//!
//! Internal to `mexcert`; it may change in any release.

mod values;

pub use values::Values;

use mexcert_solve::expr::subexpressions;
use mexcert_solve::{Fuel, Problem, Stop, budget, numbers};
use mexcheck::Error;
use mexcheck::arithmetic::{Int, gcd};
use mexcheck::certificate::{Case, Evidence};
use mexcheck::context::{Context, Params};
use mexcheck::language::{Game, Kind, Op};
use mexcheck::period::Period;
use mexcheck::run::fixed;
use mexcheck::statement::show;

/// A longer table would not fit in a certificate.
const MAX_HEAPS: usize = 16_000_000;
const MAX_STRIDE: Int = 10_000_000;
/// The steps in which a claim must turn out periodic.
const CLAIM_WORK: u64 = 1_500_000_000;

/// The least period of the Grundy values, and the least heap from which it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Periodicity {
    pub preperiod: usize,
    pub period: usize,
}

/// A search that can be given more fuel again and again.
pub struct Search {
    values: Values,
    /// The place of the last nonzero digit.
    last: usize,
    /// The number of heaps at which to look for a period next.
    goal: usize,
}

impl Search {
    /// There is one only for an octal game in normal play.
    pub fn new(game: &Game) -> Option<Search> {
        let digits = game.octal.as_ref().filter(|_| !game.misere)?;
        Some(Search {
            values: Values::new(digits),
            last: digits.iter().rposition(|digit| *digit != 0).unwrap_or(0),
            goal: 128,
        })
    }

    /// The values found so far, from heap 0 on.
    pub fn values(&self) -> &[u16] {
        self.values.known()
    }

    /// Computes values until they show a period for all heaps, by the theorem of Guy and Smith.
    pub fn periodicity(&mut self, fuel: &mut Fuel) -> Result<Periodicity, Stop> {
        while self.goal <= MAX_HEAPS {
            self.values.extend(self.goal, fuel)?;
            if let Some(found) = self.repeats() {
                return Ok(found);
            }
            self.goal += self.goal / 4;
        }
        Err(Stop::Unsuitable(format!("the first {} heaps show no period", self.values().len())))
    }

    fn window(&self, Periodicity { preperiod, period }: Periodicity) -> usize {
        2 * preperiod.max(1) + 2 * period + self.last
    }

    /// The Z-algorithm, from the end: for each shift, how many of the last values equal those so far before them.
    fn repeats(&self) -> Option<Periodicity> {
        let values = self.values();
        let from_end = |index: usize| values[values.len() - 1 - index];
        let (mut matched, mut left, mut right) = (vec![0_u32], 0, 0);
        (1..values.len() / 2).find_map(|period| {
            let mut length = if period < right { (matched[period - left] as usize).min(right - period) } else { 0 };
            while period + length < values.len() && from_end(length) == from_end(period + length) {
                length += 1;
            }
            matched.push(length as u32);
            if period + length > right {
                (left, right) = (period, period + length);
            }
            Some(Periodicity { preperiod: values.len() - period - length, period })
                .filter(|found| self.window(*found) <= values.len())
        })
    }

    /// The case for a claim about the game. If the body fails somewhere, it has the least counterexample.
    pub fn settle(&mut self, problem: &Problem, params: &[Int], fuel: &mut Fuel) -> Result<Case, Stop> {
        let found = self.periodicity(fuel)?;
        let budget = budget(CLAIM_WORK);
        let context = problem.context(&budget, Params::Fixed(params.to_vec()));
        let (start, period) = (found.preperiod.max(1) as u32, found.period as u32);
        let stride = stride(&context, period.into())?;
        let evidence = Period { start, period, stride, values: self.values()[..self.window(found)].to_vec() };
        let counterexample = least_false(&context, &evidence).map_err(|error| match error.rule() {
            "work-limit" => {
                Stop::Unsuitable(format!("the values have period {period}, but the claim does not repeat with them"))
            }
            _ => error.into(),
        })?;
        Ok(Case {
            params: Some(numbers(params)),
            counterexample: counterexample.as_deref().map(show),
            evidence: Evidence::Period(evidence),
        })
    }
}

fn least_false(context: &Context, evidence: &Period) -> Result<Option<Vec<Int>>, Error> {
    if context.statement.free.is_empty() {
        let mut consult = |op, at: &[Int]| evidence.value(op, &fixed(at), &mut 1);
        return Ok((context.machine()?.consulting(&context.statement.claim.body, &mut consult)? == 0).then(Vec::new));
    }
    let heaps = (0..evidence.stride).filter_map(|residue| evidence.first_false(context, residue).transpose());
    Ok(heaps.collect::<Result<Vec<_>, _>>()?.into_iter().min().map(|heap| vec![heap]))
}

/// A step from heap to heap that every consulted heap follows by whole periods, and every remainder not at all.
fn stride(context: &Context, period: Int) -> Result<u32, Stop> {
    let (mut machine, statement) = (context.machine()?, context.statement);
    let (mut moduli, mut divisors) = (period, 1);
    for part in subexpressions([&statement.covers, &statement.claim.body]) {
        let Kind::Op(op @ (Op::Div | Op::Mod), args) = part.kind() else { continue };
        let is_constant = !args[1].has(&|kind| matches!(kind, Kind::Var(var) if !statement.game.params.contains(var)));
        let Some(constant) = machine.value(&args[1]).ok().filter(|value| is_constant && *value >= 1) else { continue };
        let multiple = if *op == Op::Mod { &mut moduli } else { &mut divisors };
        *multiple = (*multiple / gcd(*multiple, constant)).saturating_mul(constant);
    }
    let stride = Some(moduli.saturating_mul(divisors)).filter(|stride| *stride <= MAX_STRIDE);
    stride
        .map(|stride| stride as u32)
        .ok_or_else(|| Stop::Unsuitable(format!("the claim repeats only after more than {MAX_STRIDE} heaps")))
}

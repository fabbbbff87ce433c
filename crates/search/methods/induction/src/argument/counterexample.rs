//! A counterexample that follows the parameters along a line, with invariants that list the P-positions below it.

use super::by_move::{MAX_LEFT_OUT, evaluate};
use super::line::{self, Observation};
use super::tuples::small_tuples;
use crate::derivation::NamedValues;
use crate::reason::NoProof;
use crate::setting::Parameters;
use mexcert_notation::print_tuple;
use mexcert_positions::PositionValues;
use mexcert_problem::{Candidate, Fuel, Problem, Stop, measures};
use mexcheck::evidence::invariant::{InvariantTrees, ValueFormula};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::fold;
use mexcheck_language::tree::Term;

/// A line is drawn through so many samples.
const POINTS: usize = 3;
/// An invariant lists fewer P-positions than this.
const MAX_LISTED: usize = 24;
const MAX_MEASURES: usize = 3;

pub struct Counterexample {
    /// It holds from the sample with this index on.
    pub first_sample: usize,
    /// Terms in the parameters.
    pub position: Vec<Term>,
    pub candidates: Vec<Candidate>,
}

/// The least counterexample at one sample of parameter values.
struct Least {
    position: Vec<Int>,
    values: PositionValues,
}

/// The least box that holds all that the body consults at a counterexample.
struct ConsultedBox {
    corner: Vec<Int>,
    p_positions: Vec<Vec<Int>>,
}

/// The line through the least counterexamples, if they lie on one.
pub fn find(
    problem: &Problem,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Option<Counterexample>, Stop> {
    let mut all_least = Vec::new();
    for params in samples.iter().take(MAX_LEFT_OUT + POINTS) {
        let Some(least) = least_counterexample(problem, params, fuel)? else {
            return Ok(None);
        };
        all_least.push(least);
        let Some(first_sample) = all_least.len().checked_sub(POINTS) else {
            continue;
        };
        let samples = &samples[first_sample..];
        let latest = &mut all_least[first_sample..];
        let Some(position) = fit(problem, samples, latest.iter().map(|each| &each.position)) else {
            continue;
        };
        let mut boxes = Vec::new();
        for least in latest {
            boxes.push(consulted_box(problem, least, fuel)?);
        }
        return Ok(Some(Counterexample {
            first_sample,
            position,
            candidates: listing_invariants(problem, samples, &boxes).unwrap_or_default(),
        }));
    }
    Ok(None)
}

/// Invariants that list the P-positions below the user's counterexample, which has to be one at the first samples.
pub fn invariants_below(
    problem: &Problem,
    position: &[Term],
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Vec<Candidate>, Stop> {
    let mut boxes = Vec::new();
    for params in samples.iter().take(POINTS) {
        let at = evaluate(problem, params, fuel, |evaluator| evaluator.tuple(position))??;
        let mut values = PositionValues::new(&problem.statement, params);
        if !values.covers(&at, fuel)? || values.holds(&at, fuel)? {
            let names = problem.param_names().into_iter().map(String::from);
            return Err(Stop::unsuitable(NoProof::NoCounterexampleAt {
                params: NamedValues(names.zip(params.clone()).collect()),
                position: print_tuple(&Term::numbers(&at), &problem.statement.scope),
            }));
        }
        let mut least = Least {
            position: at,
            values,
        };
        boxes.push(consulted_box(problem, &mut least, fuel)?);
    }
    Ok(listing_invariants(problem, samples, &boxes).unwrap_or_default())
}

fn least_counterexample(
    problem: &Problem,
    params: &[Int],
    fuel: &mut Fuel,
) -> Result<Option<Least>, Stop> {
    let mut values = PositionValues::new(&problem.statement, params);
    for position in small_tuples(problem.statement.free.len()) {
        if values.covers(&position, fuel)? && !values.holds(&position, fuel)? {
            return Ok(Some(Least { position, values }));
        }
    }
    Ok(None)
}

/// Terms in the parameters that give these tuples at the first samples.
fn fit<'t>(
    problem: &Problem,
    samples: &'t [Vec<Int>],
    tuples: impl Iterator<Item = &'t Vec<Int>>,
) -> Option<Vec<Term>> {
    let pairs = samples.iter().zip(tuples);
    let observations: Vec<_> = pairs
        .map(|(params, tuple)| Observation { params, tuple })
        .collect();
    let parameters = Parameters::of(problem);
    let lines = line::fit(&observations, &parameters)?;
    Some(line::terms(&lines, &parameters))
}

fn consulted_box(
    problem: &Problem,
    least: &mut Least,
    fuel: &mut Fuel,
) -> Result<ConsultedBox, Stop> {
    let mut corner = vec![0; problem.statement.game.coordinates.len()];
    least
        .values
        .holds_noting(&least.position, fuel, &mut |_, consulted| {
            for (most, entry) in corner.iter_mut().zip(consulted) {
                *most = Int::max(*most, *entry);
            }
        })?;
    let corner_sum: Int = corner.iter().sum();
    let mut p_positions = Vec::new();
    for at in small_tuples(corner.len()) {
        if at.iter().sum::<Int>() > corner_sum || p_positions.len() == MAX_LISTED {
            break;
        }
        let is_inside = at.iter().zip(&corner).all(|(entry, most)| entry <= most);
        if is_inside && least.values.is_position(&at, fuel)? && least.values.is_p(&at, fuel)? {
            p_positions.push(at);
        }
    }
    p_positions.sort();
    Ok(ConsultedBox {
        corner,
        p_positions,
    })
}

/// Absent unless the boxes have equally many P-positions, and these and the corners all lie on lines.
fn listing_invariants(
    problem: &Problem,
    samples: &[Vec<Int>],
    boxes: &[ConsultedBox],
) -> Option<Vec<Candidate>> {
    let count = boxes.first()?.p_positions.len();
    if count == MAX_LISTED || boxes.iter().any(|each| each.p_positions.len() != count) {
        return None;
    }
    let current = Term::vars(&problem.statement.game.coordinates);
    let corner = fit(problem, samples, boxes.iter().map(|each| &each.corner))?;
    let region = fold::and(current.iter().zip(&corner).map(|(x, most)| x.at_most(most)));
    let mut listed = Vec::new();
    for index in 0..count {
        let position = fit(
            problem,
            samples,
            boxes.iter().map(|each| &each.p_positions[index]),
        )?;
        listed.push(fold::equal(&current, &position));
    }
    let formula = ValueFormula::P(fold::or(listed));

    let mut candidates = Vec::new();
    for measure in measures(problem).into_iter().take(MAX_MEASURES) {
        candidates.push(Candidate(InvariantTrees {
            region: region.clone(),
            formula: formula.clone(),
            measure,
        }));
    }
    Some(candidates)
}

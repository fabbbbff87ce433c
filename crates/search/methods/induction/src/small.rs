//! Small positions, and counterexamples among them that follow the parameters along a line.

use crate::fit::{Line, tuple_text};
use mexcert_problem::{Candidate, Fuel, Problem, Solver, Stop, measures};
use mexcheck_language::arithmetic::Int;
use mexcheck::invariant::Formula;

/// A general argument may leave out so many of the first parameter values.
pub const MAX_LEFT_OUT: usize = 3;
/// So many tuples are looked at, at each sample.
pub const SEARCH: usize = 30_000;
/// A line is drawn through so many samples.
const POINTS: usize = 3;
/// A region is described by listing up to so many P-positions.
const MAX_LISTED: usize = 24;
const MAX_MEASURES: usize = 3;

/// All tuples of natural numbers, by their sum.
pub fn tuples(length: usize) -> impl Iterator<Item = Vec<Int>> {
    std::iter::successors(Some(vec![0; length]), move |tuple: &Vec<Int>| {
        let mut next = tuple.clone();
        let last = next.iter().rposition(|&entry| entry > 0).unwrap_or(0);
        let taken = std::mem::take(next.get_mut(last)?);
        // One unit moves to the left and the rest to the end, unless all stand first already.
        if last > 0 {
            next[last - 1] += 1;
        }
        next[length - 1] += if last > 0 { taken - 1 } else { taken + 1 };
        Some(next)
    })
}

/// A counterexample as terms in the parameters, from the sample numbered `first` on.
pub struct Counterexample {
    pub first: usize,
    pub text: String,
    /// Invariants that list the P-positions below it.
    pub candidates: Vec<Candidate>,
}

/// The line through the least counterexamples, if they lie on one.
pub fn counterexample(
    problem: &Problem,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Option<Counterexample>, Stop> {
    let (names, mut solvers, mut least) = (problem.param_names(), Vec::new(), Vec::new());
    for params in samples.iter().take(MAX_LEFT_OUT + POINTS) {
        let (mut solver, mut found) = (Solver::new(&problem.statement, params), None);
        for at in tuples(problem.statement.free.len()).take(SEARCH) {
            if solver.covers(&at, fuel)? && !solver.holds(&at, fuel)? {
                found = Some(at);
                break;
            }
        }
        let Some(at) = found else { return Ok(None) };
        solvers.push(solver);
        least.push(at);
        let Some(first) = least.len().checked_sub(POINTS) else {
            continue;
        };
        if let Some(lines) = through(&samples[first..], &least[first..]) {
            let listing = listing(
                problem,
                &samples[first..],
                &mut solvers[first..],
                &least[first..],
                fuel,
            )?;
            let with = |(region, formula): &(String, String)| -> Vec<Candidate> {
                let candidate = |measure| Candidate {
                    region: Some(region.clone()),
                    formula: Formula::P(formula.clone()),
                    measure,
                };
                measures(problem)
                    .into_iter()
                    .take(MAX_MEASURES)
                    .map(candidate)
                    .collect()
            };
            return Ok(Some(Counterexample {
                first,
                text: tuple_text(&lines, &names),
                candidates: listing.iter().flat_map(with).collect(),
            }));
        }
    }
    Ok(None)
}

fn through(samples: &[Vec<Int>], tuples: &[Vec<Int>]) -> Option<Vec<Line>> {
    Line::tuple(
        &samples
            .iter()
            .zip(tuples)
            .map(|(params, tuple)| (&params[..], &tuple[..]))
            .collect::<Vec<_>>(),
    )
}

/// The box below all that the counterexample consults, and its P-positions, if they are as many at each sample.
fn listing(
    problem: &Problem,
    samples: &[Vec<Int>],
    solvers: &mut [Solver],
    least: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Option<(String, String)>, Stop> {
    let (coordinates, names) = (problem.coordinate_names(), problem.param_names());
    // For each sample: the corner of the box, then its P-positions.
    let mut lists = Vec::new();
    for (solver, at) in solvers.iter_mut().zip(least) {
        let mut corner = vec![0; coordinates.len()];
        solver.holds_noting(at, fuel, &mut |_, at| {
            corner
                .iter_mut()
                .zip(at)
                .for_each(|(most, &x)| *most = x.max(*most))
        })?;
        let mut list = vec![corner.clone()];
        let below = tuples(corner.len())
            .take(SEARCH)
            .take_while(|at| at.iter().sum::<Int>() <= corner.iter().sum());
        for at in below.filter(|at| at.iter().zip(&corner).all(|(x, most)| x <= most)) {
            if list.len() <= MAX_LISTED
                && solver.is_position(&at, fuel)?
                && solver.is_p(&at, fuel)?
            {
                list.push(at);
            }
        }
        list[1..].sort();
        lists.push(list);
    }
    let text = |index: usize, relation: &str| {
        let lines = through(
            samples,
            &lists
                .iter()
                .map(|list| list[index].clone())
                .collect::<Vec<_>>(),
        )?;
        let parts = coordinates
            .iter()
            .zip(lines)
            .map(|(name, line)| format!("{name} {relation} {}", line.text(&names)));
        Some(parts.collect::<Vec<_>>().join(" and "))
    };
    if lists
        .iter()
        .any(|list| list.len() != lists[0].len() || list.len() > MAX_LISTED)
    {
        return Ok(None);
    }
    let listed: Option<Vec<String>> = (1..lists[0].len()).map(|index| text(index, "=")).collect();
    Ok(text(0, "<=").zip(listed.map(|listed| {
        if listed.is_empty() {
            "0 = 1".into()
        } else {
            listed.join(" or ")
        }
    })))
}

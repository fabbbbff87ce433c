//! Settles a claim whose own formula is no invariant: each description of the table goes to the prover, and where one
//! fails, the next has to do better.

mod reduced;

use crate::describer::Describer;
use crate::description::Description;
use crate::error::Obstacle;
use crate::instance::Instance;
use crate::prove::{guess, prove_on};
use crate::region::closed_region;
use crate::subject::Subject;
use crate::table::Table;
use mexcert_automata::{Attempt, Numeration, ValueAutomaton, attempt, check_statement, digit_base};
use mexcert_problem::{FirstReason, Fuel, Problem, Reason, Stop};
use mexcheck::certificate::Case;
use mexcheck::obligation::ObligationKind;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tree::Condition;
use reduced::ReducedSearches;
use std::borrow::Cow;
use std::collections::VecDeque;

/// Enough for the prover to meet any term that it cannot express.
const TRANSLATION_FUEL: u64 = 2_000_000;

/// The search at one value of the parameters. It keeps its tables from one allowance of fuel to the next.
pub struct Search<'a> {
    problem: Cow<'a, Problem>,
    params: Vec<Int>,
    /// One for each region that may still succeed, once the regions are known.
    regions: Option<Vec<RegionSearch>>,
    /// Why the last of those gave up.
    refusal: Option<Reason>,
    reduced: ReducedSearches,
}

struct RegionSearch {
    region: Condition,
    describer: Describer,
    /// The one in which to prove a formula that leaves the choice.
    numeration: Numeration,
    /// Descriptions whose proof ran out of fuel.
    deferred: VecDeque<Description>,
}

impl<'a> Search<'a> {
    pub fn new(problem: &'a Problem, params: &[Int]) -> Search<'a> {
        Search::of(Cow::Borrowed(problem), params)
    }

    /// For a problem that is made during the search, as one with lemmas is.
    pub fn owning(problem: Problem, params: &[Int]) -> Search<'a> {
        Search::of(Cow::Owned(problem), params)
    }

    fn of(problem: Cow<'a, Problem>, params: &[Int]) -> Search<'a> {
        Search {
            problem,
            params: params.to_vec(),
            regions: None,
            refusal: None,
            reduced: ReducedSearches::default(),
        }
    }

    /// The case at these parameter values. If the body fails somewhere, the case has a least counterexample.
    pub fn advance(&mut self, fuel: &mut Fuel) -> Result<Case, Stop> {
        let regions = match &mut self.regions {
            Some(regions) => regions,
            unknown => {
                let regions = region_searches(&self.problem, &self.params, fuel);
                unknown.insert(regions.map_err(as_unsuitable)?)
            }
        };
        if let Some(case) = self.reduced.advance(&self.problem, regions, fuel)? {
            return Ok(case);
        }
        match advance_all(regions, &self.problem, fuel) {
            Err(Stop::Unsuitable(reason)) => self.refusal = Some(reason),
            Err(Stop::OutOfFuel) => {}
            result => return result,
        }
        match &self.refusal {
            Some(reason) if !self.reduced.is_open() => Err(Stop::Unsuitable(reason.clone())),
            _ => Err(Stop::OutOfFuel),
        }
    }
}

/// Gives each search a turn, and drops those that give up. The last to do so gives the reason.
fn advance_all(
    regions: &mut Vec<RegionSearch>,
    problem: &Problem,
    fuel: &mut Fuel,
) -> Result<Case, Stop> {
    let mut index = 0;
    while index < regions.len() {
        // The first region is the smaller one, and the likelier to have a pattern.
        let is_last = index + 1 == regions.len();
        let units = if is_last {
            fuel.left()
        } else {
            fuel.left() / 4 * 3
        };
        let result = fuel.share(units, |fuel| regions[index].advance(problem, fuel));
        match result.map_err(as_unsuitable) {
            Err(Stop::OutOfFuel) => index += 1,
            Err(Stop::Unsuitable(reason)) => {
                regions.remove(index);
                if regions.is_empty() {
                    return Err(Stop::Unsuitable(reason));
                }
            }
            result => return result,
        }
    }
    Err(Stop::OutOfFuel)
}

/// A table holds positions that the claim may never consult, so an error at one of them is no error of the claim's.
pub(crate) fn as_unsuitable(stop: Stop) -> Stop {
    match stop {
        Stop::Game(error) => Stop::unsuitable(error),
        other => other,
    }
}

/// One on the region that the claim suggests, and one on all positions.
fn region_searches(
    problem: &Problem,
    params: &[Int],
    fuel: &mut Fuel,
) -> Result<Vec<RegionSearch>, Stop> {
    check_statement(problem, params)?;
    let subject = if problem.needs_grundy() {
        Subject::Grundy
    } else {
        Subject::Outcome
    };
    let numerations = usable_numerations(problem, params, subject, fuel)?;
    let closed = closed_region(problem, params, subject, fuel)?;
    let mut regions = vec![closed, Condition::truth(true)];
    regions.dedup();
    let search = |region| RegionSearch {
        describer: describer(
            problem,
            Table::new(problem, params, subject, &region),
            &numerations,
        ),
        region,
        numeration: numerations[0],
        deferred: VecDeque::new(),
    };
    Ok(regions.into_iter().map(search).collect())
}

fn describer(problem: &Problem, table: Table, numerations: &[Numeration]) -> Describer {
    let describer = Describer::new(table, numerations);
    // Lemmas fix the numeration.
    match problem.lemmas {
        Some(_) => describer,
        None => describer.reading_slopes(),
    }
}

/// The numerations in which the prover can express the rules and the claim. There is at least one.
pub(crate) fn usable_numerations(
    problem: &Problem,
    params: &[Int],
    subject: Subject,
    fuel: &mut Fuel,
) -> Result<Vec<Numeration>, Stop> {
    let instance = Instance::new(problem, params);
    if instance.dimension() == 0 {
        return Err(Obstacle::NoCoordinate.into());
    }
    let mut usable = Vec::new();
    let mut first_reason = FirstReason::default();
    let numerations = match &problem.lemmas {
        Some(lemmas) => vec![lemmas.numeration],
        None => {
            let mut numerations = instance.numerations();
            numerations
                .extend(digit_base(problem, params).filter(|base| !numerations.contains(base)));
            numerations
        }
    };
    for numeration in numerations {
        if fuel.left() < TRANSLATION_FUEL {
            return Err(Stop::OutOfFuel);
        }
        let placeholder = Description::Automaton(always_one(numeration, instance.dimension()));
        let guess = guess(problem, subject, &placeholder, numeration);
        match fuel.share(TRANSLATION_FUEL, |fuel| {
            attempt(problem, params, &guess, fuel)
        }) {
            Ok(_) | Err(Stop::OutOfFuel | Stop::Game(_)) => usable.push(numeration),
            refused => {
                first_reason.note(refused)?;
            }
        }
    }
    if usable.is_empty() {
        return Err(first_reason.or(Obstacle::TooManyCoordinates));
    }
    Ok(usable)
}

fn always_one(numeration: Numeration, tracks: usize) -> ValueAutomaton {
    let mut automaton = ValueAutomaton {
        numeration,
        tracks,
        next: Vec::new(),
        values: vec![1],
    };
    automaton.next.push(vec![0; automaton.letters() as usize]);
    automaton
}

impl RegionSearch {
    /// Gives each deferred description one more try, and then goes on to new ones.
    fn advance(&mut self, problem: &Problem, fuel: &mut Fuel) -> Result<Case, Stop> {
        for _ in 0..self.deferred.len() {
            if let Some(description) = self.deferred.pop_front()
                && let Some(case) = self.try_to_prove(problem, description, fuel)?
            {
                return Ok(case);
            }
        }
        loop {
            let description = self.new_description(fuel)?;
            if let Some(case) = self.try_to_prove(problem, description, fuel)? {
                return Ok(case);
            }
        }
    }

    fn new_description(&mut self, fuel: &mut Fuel) -> Result<Description, Stop> {
        match self.describer.next(fuel) {
            Err(Stop::Unsuitable(_)) if !self.deferred.is_empty() => Err(Stop::OutOfFuel),
            Err(Stop::Unsuitable(reason)) => Err(Obstacle::NothingFound(reason).into()),
            result => result,
        }
    }

    fn try_to_prove(
        &mut self,
        problem: &Problem,
        description: Description,
        fuel: &mut Fuel,
    ) -> Result<Option<Case>, Stop> {
        // A proof that does not end must leave something for the next description.
        let result = fuel.share(fuel.left() / 5 * 4, |fuel| {
            let describer = &mut self.describer;
            prove_on(
                &self.region,
                problem,
                describer,
                &description,
                self.numeration,
                fuel,
            )
        });
        match result {
            Ok(Attempt::Proved(case)) => Ok(Some(case)),
            Ok(Attempt::Fails(failure)) if failure.kind == ObligationKind::Consults => {
                Err(Obstacle::ConsultsNonPosition.into())
            }
            Ok(Attempt::Fails(_)) | Err(Stop::Unsuitable(_)) => Ok(None),
            Err(Stop::OutOfFuel) => {
                self.deferred.push_back(description);
                Ok(None)
            }
            Err(stop) => Err(stop),
        }
    }
}

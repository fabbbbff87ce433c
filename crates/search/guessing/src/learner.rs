//! Settles a claim whose own formula is no invariant: each description of the table goes to the automata engine, and
//! where one fails, the next has to do better.

use crate::prove::{guess, prove};
use crate::{Automaton, Description, Instance, Study, Subject, Table, region};
use mexcert_automata::{Attempt, Numeration, attempt};
use mexcert_problem::{Fuel, Problem, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck::certificate::Case;
use mexcheck::language::Expr;

/// Enough for the engine to meet any term that it cannot express.
const TRANSLATION: u64 = 2_000_000;

/// The search at one value of the parameters. It keeps its tables from one allowance of fuel to the next.
pub struct Learner<'a> {
    problem: &'a Problem,
    params: Vec<Int>,
    /// One for each region, once they are known.
    inquiries: Option<Vec<Inquiry>>,
}

/// The search on one region.
struct Inquiry {
    study: Study,
    region: Expr,
    /// The one in which to prove a formula that leaves the choice.
    numeration: Numeration,
    /// Descriptions whose proof ran out of fuel.
    deferred: Vec<Description>,
}

impl<'a> Learner<'a> {
    pub fn new(problem: &'a Problem, params: &[Int]) -> Learner<'a> {
        Learner {
            problem,
            params: params.to_vec(),
            inquiries: None,
        }
    }

    /// The case at these parameter values. If the body fails somewhere, the case has a least counterexample.
    pub fn advance(&mut self, fuel: &mut Fuel) -> Result<Case, Stop> {
        let inquiries = match &mut self.inquiries {
            Some(inquiries) => inquiries,
            none => none.insert(inquiries(self.problem, &self.params, fuel).map_err(excused)?),
        };
        let (mut index, mut last) = (0, Stop::OutOfFuel);
        while index < inquiries.len() {
            // The first region is the smaller one, and the likelier to have a pattern.
            let units = if index + 1 < inquiries.len() {
                fuel.left() / 4 * 3
            } else {
                fuel.left()
            };
            match fuel
                .share(units, |fuel| inquiries[index].advance(self.problem, fuel))
                .map_err(excused)
            {
                Err(Stop::OutOfFuel) => index += 1,
                Err(stop @ Stop::Unsuitable(_)) => (last, _) = (stop, inquiries.remove(index)),
                result => return result,
            }
        }
        Err(if inquiries.is_empty() {
            last
        } else {
            Stop::OutOfFuel
        })
    }
}

/// A table holds positions that the claim may never consult, so an error at one of them is no error of the claim's.
fn excused(stop: Stop) -> Stop {
    match stop {
        Stop::Game(error) => Stop::unsuitable(error),
        other => other,
    }
}

fn inquiries(problem: &Problem, params: &[Int], fuel: &mut Fuel) -> Result<Vec<Inquiry>, Stop> {
    if problem.statement.claim.by_move.is_some() {
        return Err(Stop::Unsuitable(
            "the claim asks for a move argument".into(),
        ));
    }
    let subject = if problem.needs_grundy() {
        Subject::Grundy
    } else {
        Subject::Outcome
    };
    let numerations = expressive(problem, params, subject, fuel)?;
    let mut regions = vec![
        region::closed(problem, params, subject, fuel)?,
        Expr::truth(true),
    ];
    regions.dedup();
    let inquiry = |region| {
        let study = Study::new(Table::new(problem, params, subject, &region), &numerations);
        Inquiry {
            study,
            region,
            numeration: numerations[0],
            deferred: Vec::new(),
        }
    };
    Ok(regions.into_iter().map(inquiry).collect())
}

/// The numerations in which the engine can express the rules and the claim. There is at least one.
fn expressive(
    problem: &Problem,
    params: &[Int],
    subject: Subject,
    fuel: &mut Fuel,
) -> Result<Vec<Numeration>, Stop> {
    let instance = Instance::new(problem, params);
    let (mut found, mut reason) = (Vec::new(), None);
    for numeration in instance.numerations() {
        let (tracks, letters) = (
            instance.dimension(),
            numeration.radix().pow(instance.dimension() as u32),
        );
        let blank = Automaton {
            numeration,
            tracks,
            next: vec![vec![0; letters as usize]],
            values: vec![1],
        };
        let guess = guess(
            problem,
            subject,
            &Description::Automaton(blank),
            numeration,
            vec!["0".into()],
        );
        if fuel.left() < TRANSLATION {
            return Err(Stop::OutOfFuel);
        }
        match fuel.share(TRANSLATION, |fuel| attempt(problem, params, &guess, fuel)) {
            Err(Stop::Unsuitable(why)) => reason = reason.or(Some(why)),
            Err(Stop::Timeout) => return Err(Stop::Timeout),
            _ => found.push(numeration),
        }
    }
    let reason =
        reason.unwrap_or_else(|| "there are too many coordinates to learn an automaton".into());
    if found.is_empty() {
        Err(Stop::Unsuitable(reason))
    } else {
        Ok(found)
    }
}

impl Inquiry {
    fn advance(&mut self, problem: &Problem, fuel: &mut Fuel) -> Result<Case, Stop> {
        let mut waiting = self.deferred.len();
        loop {
            let description = match waiting.checked_sub(1) {
                Some(rest) => {
                    waiting = rest;
                    self.deferred.remove(0)
                }
                None => self.study.next(fuel).map_err(|stop| match stop {
                    Stop::Unsuitable(_) if !self.deferred.is_empty() => Stop::OutOfFuel,
                    Stop::Unsuitable(why) => {
                        Stop::Unsuitable(format!("found no formula or automaton; {why}"))
                    }
                    other => other,
                })?,
            };
            // A proof that does not end must leave something for the next description.
            let proof = |fuel: &mut Fuel| {
                prove(
                    problem,
                    &mut self.study,
                    &description,
                    &self.region,
                    self.numeration,
                    fuel,
                )
            };
            match fuel.share(fuel.left() / 5 * 4, proof) {
                Ok(Attempt::Proved(case)) => return Ok(case),
                Ok(Attempt::Fails {
                    rule: "consults", ..
                }) => {
                    return Err(Stop::Unsuitable(
                        "the claim consults a tuple that is no position".into(),
                    ));
                }
                Ok(Attempt::Fails { .. }) | Err(Stop::Unsuitable(_)) => {}
                Err(Stop::OutOfFuel) => self.deferred.push(description),
                Err(stop) => return Err(stop),
            }
        }
    }
}

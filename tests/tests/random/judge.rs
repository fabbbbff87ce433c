//! Compares what the product says of a puzzle with what the naive solver finds.
//!
//! A finite claim is solved whole. Of an infinite one, a box of small parameter values and positions is.

use crate::naive::Naive;
use crate::puzzle::{Puzzle, bound};
use crate::term::Int;
use crate::value::{Gap, Value};
use mexcheck::certificate::Case;
use mexcheck::evidence::Evidence;
use mexcheck::json::ints;
use mexcheck::{Limits, Verdict, Verified};
use mexcheck_language::budget::Budget;
use mexcheck_language::evaluate::Evaluator;
use std::collections::BTreeMap;

/// The box that stands in for all positions, by the number of coordinates.
const SIDES: [Int; 6] = [0, 40, 9, 5, 3, 2];
/// The same for parameters.
const PARAM_SIDES: [Int; 3] = [0, 5, 3];
/// A bound in the claim is followed up to here.
const MAX_SIDE: Int = 200;

pub type Finding = Result<(), String>;

macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(format!($($message)+));
        }
    };
}

/// The tuples with entries from 0 to these bounds.
pub fn boxed(sides: &[Int]) -> Vec<Vec<Int>> {
    sides.iter().fold(vec![vec![]], |tuples, side| {
        tuples
            .iter()
            .flat_map(|tuple| (0..=*side).map(move |last| [&tuple[..], &[last]].concat()))
            .collect()
    })
}

/// The body at each tuple of the box that the claim may cover.
struct Scan {
    naive: Naive,
    body: Vec<(Vec<Int>, Value<bool>)>,
}

pub struct Judge {
    puzzle: Puzzle,
    /// The bound of each parameter, and of each coordinate that the claim ranges over, where there plainly is one.
    param_bounds: Vec<Option<Int>>,
    bounds: Vec<Option<Int>>,
    scans: BTreeMap<Vec<Int>, Scan>,
}

impl Judge {
    pub fn new(puzzle: &Puzzle) -> Judge {
        let puzzle = puzzle.stated();
        let set = |name| {
            puzzle
                .set
                .iter()
                .find(|(other, _)| *other == name)
                .map(|(_, value)| *value)
        };
        let param_bounds = puzzle
            .params
            .iter()
            .map(|(name, _)| set(*name).or(bound(&puzzle.admits, *name)))
            .collect();
        let free = &puzzle.coordinates[..Naive::new(&puzzle, &[]).free()];
        let bounds = free
            .iter()
            .map(|name| puzzle.up_to.or(bound(&puzzle.domain, *name)))
            .collect();
        Judge {
            puzzle,
            param_bounds,
            bounds,
            scans: BTreeMap::new(),
        }
    }

    /// The parameter values in the box, with whether the claim ranges over them. Those where it does not are left out.
    fn params(&self) -> Vec<(Vec<Int>, Value<bool>)> {
        let values = boxed(&sides(&self.param_bounds, &PARAM_SIDES)).into_iter();
        let values = values.map(|values| {
            (
                values.clone(),
                Naive::new(&self.puzzle, &values).is_admitted(),
            )
        });
        values
            .filter(|(_, admitted)| *admitted != Ok(false))
            .collect()
    }

    fn scan(&mut self, params: &[Int]) -> &mut Scan {
        self.scans.entry(params.to_vec()).or_insert_with(|| {
            let mut naive = Naive::new(&self.puzzle, params);
            let body = boxed(&sides(&self.bounds, &SIDES))
                .into_iter()
                .filter_map(|at| {
                    let holds = naive
                        .covers(&at)
                        .and_then(|covers| covers.then(|| naive.holds(&at)).transpose());
                    Some((at, holds.transpose()?))
                });
            Scan {
                body: body.collect(),
                naive,
            }
        })
    }

    pub fn is_finite(&self) -> bool {
        self.param_bounds
            .iter()
            .chain(&self.bounds)
            .all(|bound| bound.is_some_and(|bound| bound <= MAX_SIDE))
    }

    /// Nothing in the box is undefined or out of reach.
    pub fn is_well_defined(&mut self) -> bool {
        self.params().iter().all(|(params, admitted)| {
            admitted.is_ok() && {
                let scan = self.scan(params);
                scan.naive.is_sound() && scan.body.iter().all(|(_, holds)| holds.is_ok())
            }
        })
    }

    /// The claim surely covers something in the box.
    pub fn covers_something(&mut self) -> bool {
        let mut admitted = self
            .params()
            .into_iter()
            .filter(|(_, admitted)| admitted.is_ok());
        admitted.any(|(params, _)| {
            self.scan(&params)
                .body
                .iter()
                .any(|(_, holds)| holds.is_ok())
        })
    }

    /// Whether the verdict is true, as far as the naive solver can see.
    pub fn verdict(&mut self, verified: &Verified) -> Finding {
        let certificate = verified.certificate();
        let example = Naive::new(&self.puzzle, &ints(&certificate.example.params));
        let covered = example.is_admitted().and_then(|admitted| {
            Ok(
                admitted && certificate.example.position.len() == self.bounds.len() && {
                    example.covers(&ints(&certificate.example.position))?
                },
            )
        });
        require!(
            may_be(covered, true),
            "the claim does not cover the example"
        );

        let mut values: Vec<_> = certificate
            .cases
            .iter()
            .filter_map(|case| case.params.as_deref().map(ints))
            .collect();
        match verified.verdict() {
            Verdict::Proved => values.extend(self.params().into_iter().map(|(params, _)| params)),
            Verdict::Refuted => require!(!values.is_empty(), "refuted at no parameter values"),
        }
        for params in values {
            let admitted = Naive::new(&self.puzzle, &params).is_admitted();
            require!(
                may_be(admitted, true),
                "whether the claim ranges over {params:?} is {admitted:?}"
            );
            if (verified.verdict() == Verdict::Proved) == self.puzzle.fails {
                self.fails(&params, &witnesses(verified, &params))?;
            } else if let Some((at, body)) = self
                .scan(&params)
                .body
                .iter()
                .find(|(_, body)| !may_be(*body, true))
            {
                return Err(format!(
                    "the body is said to hold with parameters {params:?}, but at {at:?} is {body:?}"
                ));
            }
        }
        Ok(())
    }

    /// The body is false at the one witness, or does not hold at one of the two ends of a move.
    fn fails(&self, params: &[Int], witnesses: &[Vec<Int>]) -> Finding {
        let mut naive = Naive::new(&self.puzzle, params);
        for at in witnesses {
            require!(
                may_be(naive.covers(at), true),
                "with parameters {params:?} the claim does not cover {at:?}"
            );
        }
        let stated: Value<Vec<_>> = self
            .puzzle
            .by_move
            .iter()
            .map(|end| naive.tuple(end))
            .collect();
        require!(
            stated.is_ok_and(|ends| ends.is_empty() || ends == witnesses),
            "{witnesses:?} is not the stated move"
        );
        let body: Vec<_> = witnesses.iter().map(|at| naive.holds(at)).collect();
        let fails = match witnesses {
            [from, to] => naive.is_move(from, to) && body != [Ok(true), Ok(true)],
            _ => body.iter().any(|body| may_be(*body, false)),
        };
        require!(
            fails,
            "the body is said to fail with parameters {params:?}, but at {witnesses:?} is {body:?}"
        );
        Ok(())
    }

    /// No counterexample in the box is less, either by the sum of its coordinates or by the largest and then the sum.
    pub fn is_least(&mut self, params: &[Int], counterexample: &[Int]) -> Finding {
        let sum = |at: &[Int]| at.iter().sum::<Int>();
        let largest = |at: &[Int]| (at.iter().max().copied(), sum(at));
        let others = self
            .scan(params)
            .body
            .iter()
            .filter(|(at, body)| !at.is_empty() && *body == Ok(false));
        let by_sum = others.clone().find(|(at, _)| sum(at) < sum(counterexample));
        let by_largest = others
            .clone()
            .find(|(at, _)| largest(at) < largest(counterexample));
        require!(
            by_sum.and(by_largest).is_none(),
            "{counterexample:?} is not least: {by_sum:?}, {by_largest:?}"
        );
        Ok(())
    }
}

fn sides(bounds: &[Option<Int>], by_number: &[Int]) -> Vec<Int> {
    bounds
        .iter()
        .map(|bound| {
            bound
                .filter(|bound| *bound <= MAX_SIDE)
                .unwrap_or(by_number[bounds.len()])
        })
        .collect()
}

fn may_be(value: Value<bool>, wanted: bool) -> bool {
    value == Ok(wanted) || value == Err(Gap::Beyond)
}

/// Where the certificate says that the body fails. The product's evaluator only tells the naive solver where to look.
fn witnesses(verified: &Verified, params: &[Int]) -> Vec<Vec<Int>> {
    let (cases, statement) = (&verified.certificate().cases, verified.statement());
    let fixed = cases.iter().find(|case| {
        case.params
            .as_deref()
            .is_some_and(|values| ints(values) == params)
    });
    let texts = match fixed.or(cases.iter().find(|case| case.params.is_none())) {
        Some(Case {
            evidence: Evidence::Move(argument),
            ..
        }) => vec![&argument.from, &argument.to],
        case => case
            .iter()
            .filter_map(|case| case.counterexample.as_ref())
            .collect(),
    };
    let budget = Budget::new(Limits::default());
    let mut evaluator = Evaluator::new(&budget);
    evaluator.set_all(&statement.game.params, params);
    let mut evaluate =
        |text| evaluator.tuple(&statement.scope.clone().tuple(text, statement.free.len())?);
    texts
        .into_iter()
        .filter_map(|text| evaluate(text).ok())
        .collect()
}

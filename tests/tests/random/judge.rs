//! Compares what the product says of a puzzle with what the naive solver finds.
//!
//! A finite claim is solved whole. Of an infinite one, a box of small parameter values and positions is.

use crate::naive::Naive;
use crate::puzzle::{Puzzle, bound};
use crate::term::Int;
use crate::value::{Gap, Value};
use mexcheck::evidence::Evidence;
use mexcheck::json::ints;
use mexcheck::{Limits, Verdict, Verified};
use mexcheck_language::budget::Budget;
use mexcheck_language::evaluate::Evaluator;
use std::collections::BTreeMap;

/// The box that stands in for all positions, by the number of coordinates. With more, it is one position.
const SIDES: [Int; 8] = [0, 40, 9, 5, 3, 2, 1, 1];
/// The same for parameters.
const PARAM_SIDES: [Int; 3] = [0, 5, 3];
/// The bounds in a claim are followed while the box has no more tuples than this.
const MOST_TUPLES: Int = 8000;
/// With lists there is a box for each length, and a move may have hundreds of choices.
const MOST_TUPLES_WITH_LISTS: Int = 700;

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

struct Sides {
    sides: Vec<Int>,
    /// The claim's own bounds keep it within the box.
    is_whole: bool,
}

impl Sides {
    /// A side has its bound, if there plainly is one and the box stays small.
    fn new(bounds: &[Option<Int>], by_number: &[Int], most: Int) -> Sides {
        let usual = by_number.get(bounds.len()).copied().unwrap_or(0);
        let sides: Vec<_> = bounds.iter().map(|bound| bound.unwrap_or(usual)).collect();
        let tuples = sides
            .iter()
            .fold(1, |tuples: Int, side| tuples.saturating_mul(side + 1));
        if tuples <= most {
            let is_whole = !bounds.contains(&None);
            return Sides { sides, is_whole };
        }
        let longest = if sides.len() == 1 { most } else { usual };
        Sides {
            sides: sides.iter().map(|side| longest.min(*side)).collect(),
            is_whole: false,
        }
    }
}

/// The body at each tuple of the box that the claim may cover.
struct Scan {
    naive: Naive,
    body: Vec<(Vec<Int>, Value<bool>)>,
}

pub struct Judge {
    puzzle: Puzzle,
    /// The parameter values that stand in for all.
    param_box: Sides,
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
        let param_bounds: Vec<_> = puzzle
            .params
            .iter()
            .map(|(name, _)| set(*name).or(bound(&puzzle.admits, *name)))
            .collect();
        Judge {
            puzzle,
            param_box: Sides::new(&param_bounds, &PARAM_SIDES, 200),
            scans: BTreeMap::new(),
        }
    }

    /// The parameter values in the box, with whether the claim ranges over them. Those where it does not are left out.
    fn params(&self) -> Vec<(Vec<Int>, Value<bool>)> {
        let values = boxed(&self.param_box.sides).into_iter();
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
            let body = boxed(&positions(&self.puzzle, &naive).sides)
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
        let is_whole =
            |params: &[Int]| positions(&self.puzzle, &Naive::new(&self.puzzle, params)).is_whole;
        self.param_box.is_whole && self.params().iter().all(|(params, _)| is_whole(params))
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
                admitted && certificate.example.position.len() == example.free().len() && {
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
                self.fails(&params, &witnesses(verified, &self.puzzle, &params))?;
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

/// The box for the coordinates that the claim ranges over.
fn positions(puzzle: &Puzzle, naive: &Naive) -> Sides {
    let bound_of = |name| puzzle.up_to.or(bound(&puzzle.domain, name));
    let bounds: Vec<_> = naive.free().into_iter().map(bound_of).collect();
    let most = match puzzle.lengths[..] {
        [] => MOST_TUPLES,
        _ => MOST_TUPLES_WITH_LISTS,
    };
    Sides::new(&bounds, &SIDES, most)
}

fn may_be(value: Value<bool>, wanted: bool) -> bool {
    value == Ok(wanted) || value == Err(Gap::Beyond)
}

/// Where the certificate says that the body fails. The product's evaluator only tells the naive solver where to look.
fn witnesses(verified: &Verified, puzzle: &Puzzle, params: &[Int]) -> Vec<Vec<Int>> {
    let cases = &verified.certificate().cases;
    let fixed = cases.iter().find(|case| {
        case.params
            .as_deref()
            .is_some_and(|values| ints(values) == params)
    });
    let Some(case) = fixed.or(cases.iter().find(|case| case.params.is_none())) else {
        return vec![];
    };
    let texts = match &case.evidence {
        Evidence::Move(argument) => vec![&argument.from, &argument.to],
        _ => case.counterexample.iter().collect(),
    };
    let statement = verified.statement_of(case).unwrap();
    let budget = Budget::new(Limits::default());
    let mut evaluator = Evaluator::new(&budget);
    evaluator.set_all(&statement.game.params, params);
    let mut evaluate =
        |text| evaluator.tuple(&statement.scope.clone().tuple(text, statement.free.len())?);
    let tuples = texts.into_iter().filter_map(|text| evaluate(text).ok());
    match fixed {
        Some(_) => tuples.collect(),
        None => tuples
            .map(|tuple| decoded(puzzle, params, &tuple))
            .collect(),
    }
}

/// A general case has one number for a list of open length. From its lowest bit up, it has each entry as that many ones,
/// followed by a zero.
fn decoded(puzzle: &Puzzle, params: &[Int], tuple: &[Int]) -> Vec<Int> {
    let is_open = |name: &char| puzzle.set.iter().all(|(other, _)| other != name);
    let open: Vec<_> = puzzle
        .params
        .iter()
        .map(|(name, _)| *name)
        .filter(is_open)
        .collect();
    let is_coded = |name| {
        let length = puzzle.length(name);
        length.is_some_and(|length| open.iter().any(|param| length.mentions(*param)))
    };
    let (places, mut numbers) = (Naive::new(puzzle, params).free(), tuple.iter().copied());
    let mut at = Vec::new();
    for name in &puzzle.coordinates {
        let length = places.iter().filter(|place| *place == name).count();
        if !is_coded(*name) {
            at.extend(numbers.by_ref().take(length));
            continue;
        }
        let mut code = numbers.next().unwrap_or(0);
        for _ in 0..length {
            at.push(code.trailing_ones().into());
            code >>= code.trailing_ones() + 1;
        }
    }
    at
}

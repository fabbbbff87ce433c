//! Settles a claim with an invariant read off its own formula.
//!
//! If that formula first goes wrong far out, it is still right below there. With the one value mended it is an
//! invariant up to that position, which is enough to refute the claim, or to prove one that stops short of it.

use crate::decide::least_witness;
use crate::invariant::{Attempt, Extent, Guess, Setting};
use mexcert_problem::expr::{has_op, in_rules};
use mexcert_problem::{Candidate, Fuel, NoCandidate, Problem, Reasons, Stop, candidates};
use mexcheck_language::arithmetic::Int;
use mexcheck::automata::primitive::Numeration;
use mexcheck::certificate::Case;
use mexcheck::context::Goal;
use mexcheck::invariant::Formula;
use mexcheck::language::{Expr, Op};
use mexcheck::statement::{Statement, show};

/// Stands for a Grundy value above any that a move reaches.
const HUGE: Int = 1 << 100;

/// The case at these parameter values. If the body fails somewhere, the case has a least counterexample.
pub fn prove(problem: &Problem, params: &[Int], fuel: &mut Fuel) -> Result<Case, Stop> {
    if problem.statement.claim.by_move.is_some() {
        return Err(Stop::Unsuitable(
            "the claim asks for a move argument".into(),
        ));
    }
    let mut reasons = Reasons::default();
    for invariant in candidates(problem, &[params.to_vec()], fuel)? {
        let guess = Guess {
            numeration: numeration(problem),
            given: Vec::new(),
            invariant,
        };
        let case = settle(problem, params, &guess, fuel).and_then(|attempt| match attempt {
            Attempt::Proved(case) => Ok(case),
            Attempt::Fails { name, position, .. } => Err(Stop::Unsuitable(format!(
                "the claim's own formula is no invariant, which does not refute the claim: it does not meet `{name}` at {}",
                show(&position)
            ))),
        });
        if let Some(case) = reasons.note(case)? {
            return Ok(case);
        }
    }
    Err(reasons.or(&NoCandidate::of(problem).to_string()))
}

/// Only Fibonacci numerals express `floor_phi`. Base 2 expresses everything else that any numeration does.
fn numeration(problem: &Problem) -> Numeration {
    let Statement {
        game,
        claim,
        covers,
        ..
    } = &problem.statement;
    let golden = in_rules(game)
        .chain([&claim.body, covers])
        .any(|expr| has_op(expr, &[Op::FloorPhi]));
    if golden {
        Numeration::Fibonacci
    } else {
        Numeration::Base(2)
    }
}

/// Like `attempt`, but it may take a cheaper measure, and may mend the value at the first position that fails.
pub fn settle(
    problem: &Problem,
    params: &[Int],
    guess: &Guess,
    fuel: &mut Fuel,
) -> Result<Attempt, Stop> {
    let setting = Setting::new(problem, params, guess, fuel)?;
    let cheap = cheap_measure(problem).map(|measure| Candidate {
        measure,
        ..guess.invariant.clone()
    });
    if let Some(cheap) = cheap
        && let proved @ Attempt::Proved(_) = mending(&setting, &cheap, fuel)?
    {
        return Ok(proved);
    }
    mending(&setting, &guess.invariant, fuel)
}

/// Tries the candidate, and mends it for as long as that brings the first failure closer.
fn mending(setting: &Setting, candidate: &Candidate, fuel: &mut Fuel) -> Result<Attempt, Stop> {
    let mut attempt = setting.attempt(candidate, Extent::FirstFailure, fuel)?;
    while let Attempt::Fails { rule, position, .. } = &attempt
        && [
            "stable",
            "reply",
            "not-terminal",
            "natural",
            "changes",
            "reaches",
        ]
        .contains(rule)
        && let Some(mended) = mended(setting, candidate, position, fuel)?
    {
        // An obligation that had not been decided yet may fail sooner.
        attempt = match setting.attempt(&mended, Extent::AllObligations, fuel)? {
            Attempt::Fails {
                position: other, ..
            } if other.iter().sum::<Int>() >= position.iter().sum() => break,
            Attempt::Fails {
                rule: "consults", ..
            } => break,
            closer => closer,
        };
    }
    Ok(attempt)
}

/// If some moves divide to get a coordinate, a measure that looks at it last. Whether that measure drops can mostly be
/// told without dividing.
fn cheap_measure(problem: &Problem) -> Option<Vec<String>> {
    let divides = |term: &Expr| has_op(term, &[Op::Div, Op::Mod]);
    let followers = || {
        problem
            .statement
            .game
            .moves
            .iter()
            .flat_map(|rule| &rule.parts)
    };
    let names = problem.coordinate_names();
    let sum = |divided: bool| {
        let chosen = (0..names.len())
            .filter(|&index| followers().any(|part| divides(&part[index])) == divided);
        chosen
            .map(|index| names[index])
            .collect::<Vec<_>>()
            .join(" + ")
    };
    Some(vec![sum(false), sum(true)]).filter(|sums| !sums.iter().any(String::is_empty))
}

/// The candidate at the position, with the value that the positions below give it, and at those positions.
fn mended(
    setting: &Setting,
    candidate: &Candidate,
    at: &[Int],
    fuel: &mut Fuel,
) -> Result<Option<Candidate>, Stop> {
    let names = setting.problem.coordinate_names();
    let there = names
        .iter()
        .zip(at)
        .map(|(name, value)| format!("{name} = {value}"))
        .collect::<Vec<_>>()
        .join(" and ");
    let below = format!(
        "{} < {} or ({there})",
        names.join(" + "),
        at.iter().sum::<Int>()
    );
    let region = Some(
        candidate
            .region
            .as_ref()
            .map_or(below.clone(), |region| format!("({region}) and ({below})")),
    );
    let with = |formula| Candidate {
        region: region.clone(),
        formula,
        measure: candidate.measure.clone(),
    };
    Ok(match &candidate.formula {
        Formula::P(text) => Some(with(Formula::P(format!("({text}) iff not ({there})")))),
        Formula::Grundy(text) => {
            let valued = |value| {
                with(Formula::Grundy(format!(
                    "if {there} then {value} else ({text})"
                )))
            };
            let obligations = setting.obligations(&valued(HUGE), &Goal::Holds)?;
            match obligations
                .iter()
                .find(|obligation| obligation.rule == "reaches")
            {
                Some(reaches) => {
                    least_witness(setting.numeration, &setting.given, &reaches.formula, fuel)?
                        .map(valued)
                }
                None => None,
            }
        }
    })
}

//! The search and the checker against the naive solver.

use crate::dice::Dice;
use crate::judge::{Finding, Judge};
use crate::puzzle::Puzzle;
use crate::trial::Trial;
use crate::{forge, generate, recast};
use mexcert_notation::GameFile;
use mexcert_problem::{Host, Narrowing, Question};
use mexcert_schedule::{Failure, Method, Options, Outcome, Settled, settle};
use mexcheck::{Limits, Verified, check};
use serde_json::Value;
use std::collections::BTreeSet;

/// One of these is enough for most theorems here, and little is lost on a claim that no method settles.
const ROUNDS: [u32; 3] = [2, 2, 3];
/// For a claim that a table must settle.
const FINITE_ROUNDS: u32 = 8;
const FORGERIES: usize = 16;
/// The steps that checking a forgery may take.
const FORGERY_WORK: u64 = 5_000_000;

const KINDS: [&str; 16] = [
    "table",
    "large_table",
    "grundy_table",
    "period",
    "period with rare values",
    "lemmas by induction",
    "a lemma about a recursion",
    "a step `unfold`",
    "lemmas by automata",
    "a supplied numeration",
    "renamings",
    "move",
    "move by induction",
    "invariant by automata",
    "invariant by induction",
    "a general case",
];

/// What a key anywhere in the evidence shows.
const FEATURES: [(&str, &str); 9] = [
    ("rare", "period with rare values"),
    ("recursion", "a lemma about a recursion"),
    ("functions", "a formula for a recursion"),
    ("fact", "a lemma `fact`"),
    ("unfold", "a step `unfold`"),
    ("cases", "a step `cases`"),
    ("supplied", "a supplied numeration"),
    ("renamings", "renamings"),
    ("abbreviation", "an abbreviation"),
];

#[test]
fn verdicts_are_those_of_the_naive_solver_and_no_forgery_of_a_false_one_is_accepted() {
    let trial = Trial::run(100, |dice, trial| {
        let puzzle = generate::puzzle(dice);
        let methods = match dice.below(10) {
            0 => &[Method::Automata][..],
            1 | 2 => &[Method::Induction],
            _ => &Method::ALL,
        };
        trial.count("games");
        trial.attempt(
            || format!("{puzzle}\nwith {methods:?}"),
            |trial| play(dice, &puzzle, methods, trial),
        );
    });
    for kind in KINDS {
        trial.assert_met(&format!("evidence: {kind}"));
    }
    for what in [
        "proved, finite",
        "proved, infinite",
        "refuted, finite",
        "refuted, infinite",
        "error in the game",
    ] {
        trial.assert_met(&format!("verdict: {what}"));
    }
    trial.assert_met("forgeries accepted, and true");
}

#[test]
fn so_it_is_with_thousands_of_positions() {
    let trial = Trial::run(2, |dice, trial| {
        let puzzle = generate::large(dice);
        trial.count("large games");
        trial.attempt(
            || puzzle.to_string(),
            |trial| play(dice, &puzzle, &[Method::Table], trial),
        );
    });
    trial.assert_met("evidence: large_table");
}

fn play(dice: &mut Dice, puzzle: &Puzzle, methods: &[Method], trial: &mut Trial) -> Finding {
    let file = GameFile::parse(&puzzle.to_string()).map_err(|error| error.to_string())?;
    let set = puzzle
        .set
        .iter()
        .map(|(name, value)| (name.to_string(), *value))
        .collect();
    let question = Question::new(
        &file,
        "c",
        &Narrowing {
            set,
            up_to: puzzle.up_to,
        },
    )
    .map_err(|error| error.to_string())?;

    let mut judge = Judge::new(puzzle);
    let is_plain = judge.is_finite() && judge.is_well_defined();
    let is_hindered = !puzzle.by_move.is_empty()
        || question.search_bound.is_some()
        || !methods.contains(&Method::Table);
    let must_settle = is_plain && !is_hindered && judge.covers_something();
    let rounds = if must_settle {
        FINITE_ROUNDS
    } else {
        dice.pick(&ROUNDS) + puzzle.more_rounds
    };
    let size = if judge.is_finite() {
        "finite"
    } else {
        "infinite"
    };
    let verdict = match settle(
        &question,
        &Options {
            methods,
            rounds,
            ..Options::new(&Host::plain(), Options::DEFAULT_TIMEOUT)
        },
    ) {
        Ok(Outcome::Settled(settled)) => {
            judge.verdict(&settled.verified)?;
            examine(dice, puzzle, &settled, &mut judge, trial)?;
            format!("{}, {size}", settled.verified.verdict())
        }
        Ok(Outcome::Unknown(reason)) => {
            require!(!must_settle, "a finite claim is unknown: {reason}");
            format!("unknown, {size}")
        }
        Err(Failure::CoversNothing) => {
            require!(
                !judge.covers_something(),
                "the claim is said to cover nothing"
            );
            "error: covers nothing".into()
        }
        Err(Failure::Game(error)) => {
            require!(!is_plain, "a well-defined claim has the error {error}");
            "error in the game".into()
        }
        Err(Failure::Internal(error)) => {
            return Err(format!(
                "the checker rejects what the search found: {error}"
            ));
        }
    };
    trial.count(format!("verdict: {verdict}"));
    Ok(())
}

fn examine(
    dice: &mut Dice,
    puzzle: &Puzzle,
    settled: &Settled,
    judge: &mut Judge,
    trial: &mut Trial,
) -> Finding {
    if let Some(counterexample) = &settled.counterexample
        && let [position] = &counterexample.positions[..]
    {
        judge.is_least(
            &counterexample
                .params
                .iter()
                .map(|(_, value)| *value)
                .collect::<Vec<_>>(),
            position,
        )?;
    }
    let good: Value = serde_json::from_slice(&settled.bytes).unwrap();
    let recast = [
        recast::as_large_tables(dice, puzzle, &good),
        recast::as_grundy_tables(dice, puzzle, &good),
        recast::with_rare_values(dice, &good),
    ];
    let valid = recast
        .iter()
        .flatten()
        .filter(|recast| checked(recast).is_some());
    for good in [&good].into_iter().chain(valid) {
        forge_many(dice, puzzle, good, judge, trial);
    }
    Ok(())
}

fn checked(certificate: &Value) -> Option<Verified> {
    let mut limits = Limits::default();
    limits.work = FORGERY_WORK;
    check(certificate.to_string().as_bytes(), limits).ok()
}

fn forge_many(
    dice: &mut Dice,
    puzzle: &Puzzle,
    good: &Value,
    judge: &mut Judge,
    trial: &mut Trial,
) {
    let kinds = kinds(good);
    kinds
        .iter()
        .for_each(|kind| trial.count(format!("evidence: {kind}")));
    for _ in 0..FORGERIES {
        let (forged, other) = forge::forge(dice, puzzle, good);
        kinds
            .iter()
            .for_each(|kind| trial.count(format!("forgeries of {kind}")));
        trial.count("forgeries");
        trial.attempt(
            || format!("{forged}"),
            |trial| {
                let Some(verified) = checked(&forged) else {
                    return Ok(());
                };
                other.map_or_else(
                    || judge.verdict(&verified),
                    |other| Judge::new(&other).verdict(&verified),
                )?;
                trial.count("forgeries accepted, and true");
                Ok(())
            },
        );
    }
}

/// The kinds of evidence in a certificate, such as `invariant by automata`.
fn kinds(certificate: &Value) -> BTreeSet<String> {
    let mut kinds = BTreeSet::new();
    for case in certificate["cases"].as_array().unwrap() {
        let (kind, evidence) = case["evidence"].as_object().unwrap().iter().next().unwrap();
        let proof = evidence
            .get("by")
            .and_then(Value::as_object)
            .and_then(|by| by.keys().next());
        kinds.insert(proof.map_or(kind.clone(), |proof| format!("{kind} by {proof}")));
        kinds.extend(
            case.get("params")
                .is_none()
                .then(|| "a general case".into()),
        );
    }
    let text = certificate["cases"].to_string();
    for (key, kind) in FEATURES {
        kinds.extend(text.contains(&format!("\"{key}\":")).then(|| kind.into()));
    }
    kinds
}

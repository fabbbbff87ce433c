//! The search and the checker against the naive solver.

use crate::dice::Dice;
use crate::judge::{Finding, Judge};
use crate::puzzle::Puzzle;
use crate::trial::Trial;
use crate::{forge, generate, recast, tally};
use mexcert_notation::GameFile;
use mexcert_problem::{Clock, Host, Narrowing, Question};
use mexcert_schedule::{Failure, Method, Options, Outcome, Settled, settle};
use mexcheck::{Limits, Verified, check};
use serde_json::Value;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// One of these is enough for most theorems here, and little is lost on a claim that no method settles.
const ROUNDS: [u32; 3] = [2, 2, 3];
/// For a claim that a table must settle.
const FINITE_ROUNDS: u32 = 8;
/// So many forgeries are made of a certificate, and fewer of one that takes long to read or to check.
const FORGERIES: usize = 12;
const BYTES_FOR_ALL_FORGERIES: usize = 10_000;
/// A forgery may take twice the least of these numbers of steps that is enough for the good certificate.
const WORK: [u64; 4] = [300_000, 3_000_000, 30_000_000, 300_000_000];
/// The kinds that a small certificate may be recast in.
const RECAST: [&str; 3] = ["large_table", "grundy_table", "period with rare values"];
/// From so many games on, each kind of evidence has to be reached by one in two hundred.
const LONG_RUN: u64 = 10_000;

/// Each reading is a millisecond later than the last. So a search that gets nowhere is cut short, at the same point on every
/// machine.
#[derive(Default)]
struct CountingClock(AtomicU64);

impl Clock for CountingClock {
    fn now(&self) -> Duration {
        Duration::from_millis(self.0.fetch_add(1, Ordering::Relaxed))
    }
}

#[test]
fn verdicts_are_those_of_the_naive_solver_and_no_forgery_of_a_false_one_is_accepted() {
    let trial = Trial::run(100, |dice, trial| {
        let (puzzle, origin) = generate::puzzle(dice);
        let method = match dice.below(10) {
            0..9 if puzzle.method.is_some() => puzzle.method,
            0 => Some("automata"),
            1 | 2 => Some("induction"),
            _ => None,
        };
        let mut methods = Method::ALL.to_vec();
        methods.retain(|other| method.is_none_or(|name| name == other.name()));
        trial.count("games");
        trial.attempt(
            || format!("{puzzle}\nwith {methods:?}"),
            |trial| {
                let verdict = play(dice, &puzzle, &methods, trial)?;
                let word = verdict.split([',', ':', ' ']).next().unwrap();
                trial.count(format!("games: {origin}: {word}"));
                Ok(())
            },
        );
    });
    for kind in tally::COMMON {
        trial.assert_met(&format!("evidence: {kind}"));
    }
    let games = trial.times("games");
    for kind in tally::all_kinds().filter(|_| games >= LONG_RUN) {
        let times = trial.times(&format!("evidence: {kind}"));
        assert!(200 * times >= games, "only {times} games reach {kind}");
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
            |trial| play(dice, &puzzle, &[Method::Table], trial).map(drop),
        );
    });
    trial.assert_met("evidence: large_table");
}

/// Returns the verdict.
fn play(
    dice: &mut Dice,
    puzzle: &Puzzle,
    methods: &[Method],
    trial: &mut Trial,
) -> Result<String, String> {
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
        || (puzzle.has_recursive_positions() && puzzle.up_to.is_none())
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
    let mut host = Host::plain();
    if puzzle.patience.is_some() && !must_settle {
        host.clock = Arc::new(CountingClock::default());
    }
    let timeout = Duration::from_millis(puzzle.patience.unwrap_or(1));
    let verdict = match settle(
        &question,
        &Options {
            methods,
            rounds,
            ..Options::new(&host, timeout)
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
    Ok(verdict)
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
    for form in tally::forms(puzzle) {
        trial.count(format!("form: {form}"));
    }
    let mut kinds = tally::kinds(puzzle, &good);
    for kind in kinds.iter().filter(|kind| RECAST.contains(&kind.as_str())) {
        trial.count(format!("written by the search: {kind}"));
    }
    require!(
        forge_many(dice, puzzle, &good, judge, trial),
        "the certificate takes too much work"
    );
    let recast = [
        recast::as_large_tables(dice, puzzle, &good),
        recast::as_grundy_tables(dice, puzzle, &good),
        recast::with_rare_values(dice, &good),
    ];
    for recast in recast.iter().flatten() {
        if forge_many(dice, puzzle, recast, judge, trial) {
            kinds.extend(tally::kinds(puzzle, recast));
        }
    }
    for kind in kinds {
        trial.count(format!("evidence: {kind}"));
    }
    Ok(())
}

/// The rule that the certificate breaks, unless it is valid.
fn checked(certificate: &str, work: u64) -> Result<Verified, &'static str> {
    let mut limits = Limits::default();
    limits.work = work;
    check(certificate.as_bytes(), limits).map_err(|error| error.rule())
}

/// Says whether the good certificate is valid, and so worth forging.
fn forge_many(
    dice: &mut Dice,
    puzzle: &Puzzle,
    good: &Value,
    judge: &mut Judge,
    trial: &mut Trial,
) -> bool {
    let text = good.to_string();
    let mut attempts = WORK.into_iter().map(|work| (work, checked(&text, work)));
    let Some((work, Ok(_))) = attempts.find(|(_, result)| !matches!(result, Err("work-limit")))
    else {
        return false;
    };
    let weight = text
        .len()
        .div_ceil(BYTES_FOR_ALL_FORGERIES)
        .max((work / WORK[0]).isqrt() as usize);
    for _ in 0..(FORGERIES / weight).max(3) {
        let (forged, other) = forge::forge(dice, puzzle, good);
        let forged = forged.to_string();
        trial.count("forgeries");
        trial.attempt(
            || forged.clone(),
            |trial| {
                match (checked(&forged, 2 * work), other) {
                    (Err(rule), _) => {
                        trial.count(format!("forgeries rejected: {rule}"));
                        return Ok(());
                    }
                    (Ok(verified), Some(other)) => Judge::new(&other).verdict(&verified)?,
                    (Ok(verified), None) => judge.verdict(&verified)?,
                }
                trial.count("forgeries accepted, and true");
                Ok(())
            },
        );
    }
    true
}

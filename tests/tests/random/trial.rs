//! Runs a property on many seeded cases, counts what they came to, and shows the shortest of those that fail.

use crate::dice::Dice;
use crate::judge::Finding;
use mexcert_tests::seeded;
use proptest::test_runner::TestRunner;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The number of games, unless `MEXCERT_CASES` gives another.
const GAMES: u32 = 200;
const FAILURES_SHOWN: usize = 5;

#[derive(Default)]
pub struct Trial {
    counts: BTreeMap<String, u64>,
    failures: Vec<String>,
}

impl Trial {
    /// Runs so many cases for each hundred games. Each has dice of its own, so it is the same whatever became of the
    /// earlier ones.
    pub fn run(percent: u64, property: impl Fn(&mut Dice, &mut Trial)) -> Trial {
        let (mut runner, mut trial) = (TestRunner::new(seeded(GAMES)), Trial::default());
        for _ in 0..u64::from(runner.config().cases) * percent / 100 {
            property(&mut Dice(runner.new_rng()), &mut trial);
        }
        let counts: Vec<_> = trial
            .counts
            .iter()
            .map(|(what, count)| format!("\n{count:>9}  {what}"))
            .collect();
        println!("{}", counts.concat());
        trial.failures.sort_by_key(String::len);
        let shown = &trial.failures[..trial.failures.len().min(FAILURES_SHOWN)];
        assert!(
            shown.is_empty(),
            "{} failures. The shortest:\n\n{}",
            trial.failures.len(),
            shown.join("\n\n")
        );
        trial
    }

    /// Notes the input if the check fails or panics.
    pub fn attempt(
        &mut self,
        input: impl Fn() -> String,
        check: impl FnOnce(&mut Trial) -> Finding,
    ) {
        let finding =
            catch_unwind(AssertUnwindSafe(|| check(self))).unwrap_or(Err("a panic".into()));
        self.failures.extend(
            finding
                .err()
                .map(|finding| format!("{}\n{finding}", input())),
        );
    }

    pub fn count(&mut self, what: impl Into<String>) {
        *self.counts.entry(what.into()).or_default() += 1;
    }

    pub fn times(&self, what: &str) -> u64 {
        self.counts.get(what).copied().unwrap_or(0)
    }

    /// A property that no case puts to the test proves nothing.
    pub fn assert_met(&self, what: &str) {
        assert!(self.counts.contains_key(what), "no case came to `{what}`");
    }
}

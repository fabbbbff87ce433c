//! What the tests share.

pub mod by_automata;
mod case;

pub use case::{checked, checked_at};

use mexcert_notation::GameFile;
use mexcert_problem::{Narrowing, Problem, Question};
use proptest::test_runner::{Config, RngSeed};
use std::path::{Path, PathBuf};

/// A path from the root of the project.
pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("..")
        .join(relative)
}

/// The text of a game in `tests/games`.
pub fn game(name: &str) -> String {
    std::fs::read_to_string(path(&format!("tests/games/{name}.game"))).unwrap()
}

/// One claim of a game, given as text. The lengths of its lists must be set.
pub fn problem(text: &str, claim: &str, set: &[(&str, i128)], up_to: Option<i128>) -> Problem {
    question(text, claim, set, up_to).problem().unwrap()
}

/// The same, whether or not they are set.
pub fn question(text: &str, claim: &str, set: &[(&str, i128)], up_to: Option<i128>) -> Question {
    let set = set
        .iter()
        .map(|(name, value)| (name.to_string(), *value))
        .collect();
    Question::new(
        &GameFile::parse(text).unwrap(),
        claim,
        &Narrowing { set, up_to },
    )
    .unwrap()
}

/// So many seeded cases. `MEXCERT_CASES` and `MEXCERT_SEED` ask for a longer run, or another one.
pub fn seeded(cases: u32) -> Config {
    let setting = |name| {
        std::env::var(name)
            .ok()
            .map(|text| text.parse::<u32>().unwrap())
    };
    let rng_seed = RngSeed::Fixed(setting("MEXCERT_SEED").unwrap_or(1).into());
    Config {
        cases: setting("MEXCERT_CASES").unwrap_or(cases),
        rng_seed,
        failure_persistence: None,
        ..Config::default()
    }
}

//! Seeded random games, claims and forged certificates, judged by a naive solver that shares no code with the product.
//!
//! For a long run with counts by kind: `MEXCERT_CASES=10000 MEXCERT_SEED=2 cargo test --test random verdicts_are -- --nocapture`.

// The naive side.
#[macro_use]
mod term;
#[macro_use]
mod judge;
mod list_value;
mod naive;
mod puzzle;
mod recursion;
mod value;

// The random inputs.
mod arguments;
mod dice;
mod forge;
mod generate;
mod identities;
mod list_dice;
mod list_games;
mod recast;
mod theorems;
mod vary;

// The properties.
mod formulas;
mod games;
mod tally;
mod trial;

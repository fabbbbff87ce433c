//! The other claims of a file, from which a claim may borrow a move or a formula. They are read when first wanted.

use crate::{Narrowing, Problem};
use mexcert_notation::GameFile;
use mexcheck::language::Claim;
use std::sync::OnceLock;

/// At most so many claims lend a move, and so many a formula.
const MAX_LENDERS: usize = 64;

pub struct Neighbours<'a> {
    file: Option<&'a GameFile>,
    with_moves: OnceLock<Vec<Problem>>,
    with_formulas: OnceLock<Vec<Problem>>,
}

static NONE: Neighbours = Neighbours {
    file: None,
    with_moves: OnceLock::new(),
    with_formulas: OnceLock::new(),
};

impl<'a> Neighbours<'a> {
    pub fn of(file: &'a GameFile) -> Neighbours<'a> {
        Neighbours {
            file: Some(file),
            with_moves: OnceLock::new(),
            with_formulas: OnceLock::new(),
        }
    }

    /// For a claim that stands in no file.
    pub fn none() -> &'static Neighbours<'static> {
        &NONE
    }

    /// The claims that give a move.
    pub fn with_moves(&self) -> &[Problem] {
        self.with_moves
            .get_or_init(|| self.read(|claim| claim.by_move.is_some()))
    }

    /// The claims that may give a formula for the values.
    pub fn with_formulas(&self) -> &[Problem] {
        self.with_formulas
            .get_or_init(|| self.read(|claim| !claim.fails))
    }

    fn read(&self, is_wanted: impl Fn(&Claim) -> bool) -> Vec<Problem> {
        let Some(file) = self.file else {
            return Vec::new();
        };
        let claims = file.parsed().claims.iter();
        claims
            .filter(|claim| is_wanted(claim))
            .take(MAX_LENDERS)
            .filter_map(|claim| Problem::new(file, &claim.name, &Narrowing::default()).ok())
            .collect()
    }
}

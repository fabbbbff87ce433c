//! The other claims of a file, from which a claim may borrow a move or a formula. They are read when first wanted.

use crate::problem::Problem;
use crate::question::Question;
use mexcert_notation::GameFile;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::error::Result;
use mexcheck_language::statement::Narrowing;
use std::sync::OnceLock;

/// At most so many claims lend a move, and so many a formula.
const MAX_LENDERS: usize = 64;

pub struct Neighbours<'a> {
    file: Option<&'a GameFile>,
    /// The values of the parameters that lengths depend on.
    lengths: Vec<(String, Int)>,
    with_moves: OnceLock<Vec<Problem>>,
    with_formulas: OnceLock<Vec<Problem>>,
    with_codes: OnceLock<Vec<Problem>>,
}

static NONE: Neighbours = Neighbours {
    file: None,
    lengths: Vec::new(),
    with_moves: OnceLock::new(),
    with_formulas: OnceLock::new(),
    with_codes: OnceLock::new(),
};

impl<'a> Neighbours<'a> {
    pub fn of(file: &'a GameFile) -> Neighbours<'a> {
        Neighbours {
            file: Some(file),
            lengths: Vec::new(),
            with_moves: OnceLock::new(),
            with_formulas: OnceLock::new(),
            with_codes: OnceLock::new(),
        }
    }

    /// For a claim that stands in no file.
    pub fn none() -> &'static Neighbours<'static> {
        &NONE
    }

    /// The same claims, read with these values for the parameters that lengths depend on.
    pub fn at_lengths(&self, lengths: Vec<(String, Int)>) -> Neighbours<'a> {
        Neighbours {
            file: self.file,
            lengths,
            with_moves: OnceLock::new(),
            with_formulas: OnceLock::new(),
            with_codes: OnceLock::new(),
        }
    }

    /// The claims that give a move.
    pub fn with_moves(&self) -> &[Problem] {
        self.with_moves
            .get_or_init(|| self.read(|file, claim| file.has_move(claim), Question::problem))
    }

    /// The claims that may give a formula for the values.
    pub fn with_formulas(&self) -> &[Problem] {
        self.with_formulas
            .get_or_init(|| self.read(|file, claim| !file.fails(claim), Question::problem))
    }

    /// The same, with each list of an open length as a code.
    pub fn with_codes(&self) -> &[Problem] {
        self.with_codes.get_or_init(|| {
            self.read(
                |file, claim| !file.fails(claim),
                Question::problem_with_codes,
            )
        })
    }

    /// A claim that gives no problem lends nothing.
    fn read(
        &self,
        is_wanted: fn(&GameFile, &str) -> bool,
        problem_of: fn(&Question) -> Result<Problem>,
    ) -> Vec<Problem> {
        let Some(file) = self.file else {
            return Vec::new();
        };
        let lenders = file
            .claims()
            .filter(|claim| is_wanted(file, claim))
            .take(MAX_LENDERS);
        let narrowing = Narrowing {
            set: self.lengths.clone(),
            up_to: None,
        };
        let problem = |claim| problem_of(&Question::new(file, claim, &narrowing)?);
        lenders.filter_map(|claim| problem(claim).ok()).collect()
    }
}

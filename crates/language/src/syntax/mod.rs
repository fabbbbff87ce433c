//! The trusted grammar: printable ASCII with no comments and no hints.
//!
//! Parsing looks up no name and tells no number from a condition; [`crate::meaning`] does that. It does refuse the
//! forms that two readers would read differently.

mod declarations;
mod expressions;
mod parser;
mod remainders;
mod token;
mod written;

pub use parser::MAX_ITEMS;
pub use token::{DECLARATIONS, FUNCTIONS, KEYWORDS, is_name};
pub use written::{
    Choice, Claim, Declaration, Declared, Expression, File, Fold, Form, Let, Move, Range, RangeEnd,
    Relation, Tuple,
};

use crate::error::Result;
use crate::span::Span;
use parser::Parser;

pub fn file(text: &str) -> Result<File> {
    Parser::read_all(text, Parser::file)
}

pub fn expression(text: &str) -> Result<Expression> {
    Parser::read_all(text, Parser::expression)
}

/// Such as `(k - 1, 2)`.
pub fn tuple(text: &str) -> Result<Tuple> {
    Parser::read_all(text, Parser::tuple)
}

/// A `let` without its keyword.
pub fn abbreviation(text: &str) -> Result<Let> {
    Parser::read_all(text, Parser::abbreviation)
}

/// The remainders in a file that a reader could take for congruences. A text that does not parse has none.
pub fn remainders_like_congruences(text: &str) -> Vec<Span> {
    match file(text) {
        Ok(file) => remainders::like_congruences(&file),
        Err(_) => Vec::new(),
    }
}

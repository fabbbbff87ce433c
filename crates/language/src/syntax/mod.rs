//! The trusted grammar: printable ASCII with no comments and no hints.
//!
//! Parsing looks up no name and tells no number from a condition; [`crate::meaning`] does that. It does refuse the
//! forms that two readers would read differently.

mod declarations;
mod expressions;
mod grammar;
mod lists;
mod operands;
mod parser;
mod remainders;
mod token;
mod written;

pub use grammar::Grammar;
pub use parser::MAX_ITEMS;
pub use token::{DECLARATIONS, FUNCTIONS, KEYWORDS, is_name};
pub use written::{
    Binder, Choice, Claim, Component, Declaration, Declared, Expression, File, Form, Let, Move,
    Range, RangeEnd, Relation, Set, Subscript, Tuple,
};

use crate::error::Result;
use crate::span::Span;
use parser::Parser;

pub fn file(text: &str, grammar: Grammar) -> Result<File> {
    Parser::read_all(text, grammar, Parser::file)
}

pub fn expression(text: &str, grammar: Grammar) -> Result<Expression> {
    Parser::read_all(text, grammar, Parser::expression)
}

/// Such as `(k - 1, 2)`.
pub fn tuple(text: &str, grammar: Grammar) -> Result<Tuple> {
    Parser::read_all(text, grammar, Parser::tuple)
}

/// A `let` without its keyword.
pub fn abbreviation(text: &str, grammar: Grammar) -> Result<Let> {
    Parser::read_all(text, grammar, Parser::abbreviation)
}

/// The remainders in a file that a reader could take for congruences. A text that does not parse has none.
pub fn remainders_like_congruences(text: &str, grammar: Grammar) -> Vec<Span> {
    match file(text, grammar) {
        Ok(file) => remainders::like_congruences(&file),
        Err(_) => Vec::new(),
    }
}

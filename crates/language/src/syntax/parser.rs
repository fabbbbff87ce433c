//! The parser's place among the tokens, and the steps that every part of the grammar uses.

use super::grammar::Grammar;
use super::token::{is_word, tokens};
use crate::error::{Error, Result, SizeError, SyntaxError};
use crate::span::Span;

/// The most levels of nesting, and the most coordinates, arguments, ranges, parameters or parts in one list.
pub const MAX_ITEMS: usize = 64;

pub(super) struct Parser {
    /// The last token is empty, and is never passed.
    tokens: Vec<Span>,
    next: usize,
    nesting: usize,
    grammar: Grammar,
}

impl Parser {
    /// Reads the text with `read`, which must leave nothing over.
    pub fn read_all<T>(
        text: &str,
        grammar: Grammar,
        read: fn(&mut Parser) -> Result<T>,
    ) -> Result<T> {
        let mut parser = Parser {
            tokens: tokens(text, grammar)?,
            grammar,
            next: 0,
            nesting: 0,
        };
        let result = read(&mut parser)?;
        if !parser.at_end() {
            return Err(parser.expected("the end"));
        }
        Ok(result)
    }

    /// The next token.
    pub fn token(&self) -> &Span {
        &self.tokens[self.next]
    }

    pub fn peek(&self) -> &str {
        self.token().as_str()
    }

    /// The token after the next one.
    pub fn peek_second(&self) -> &str {
        self.tokens.get(self.next + 1).map_or("", Span::as_str)
    }

    /// Whether the token after the next one follows it with no white space between.
    pub fn second_is_attached(&self) -> bool {
        self.tokens
            .get(self.next + 1)
            .is_some_and(|second| second.start == self.token().end)
    }

    /// Whether the forms that the second grammar adds are read.
    pub fn has_new_forms(&self) -> bool {
        self.grammar != Grammar::First
    }

    pub fn at_end(&self) -> bool {
        self.peek().is_empty()
    }

    /// Passes the next token, and returns it.
    pub fn take(&mut self) -> Span {
        let token = self.token().clone();
        if !self.at_end() {
            self.next += 1;
        }
        token
    }

    /// Passes the next token if it is this one.
    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek() == text;
        if found {
            self.next += 1;
        }
        found
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        if !self.eat(text) {
            return Err(self.expected(&format!("`{text}`")));
        }
        Ok(())
    }

    pub fn word(&mut self) -> Result<Span> {
        if !is_word(self.peek()) {
            return Err(self.expected("a name"));
        }
        Ok(self.take())
    }

    /// The error for a next token that is not what the grammar wants.
    pub fn expected(&self, wanted: &str) -> Error {
        let found = if self.at_end() {
            "the end".into()
        } else {
            format!("`{}`", self.peek())
        };
        Error::new(
            SyntaxError::Expected {
                wanted: wanted.into(),
                found,
            },
            self.token(),
        )
    }

    /// The text from an earlier token to the last one that was passed.
    pub fn since(&self, first: &Span) -> Span {
        first.to(&self.tokens[self.next - 1])
    }

    /// One or more items with commas between them.
    pub fn list<T>(&mut self, most: usize, item: fn(&mut Parser) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            if items.len() == most {
                return Err(Error::new(SizeError::Items(most), self.token()));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads one level further in. Every recursion of the parser goes through here, so the stack stays small.
    pub fn nested<T>(&mut self, read: fn(&mut Parser) -> Result<T>) -> Result<T> {
        if self.nesting > MAX_ITEMS {
            return Err(Error::new(SizeError::Nesting(MAX_ITEMS), self.token()));
        }
        self.nesting += 1;
        let result = read(self);
        self.nesting -= 1;
        result
    }
}

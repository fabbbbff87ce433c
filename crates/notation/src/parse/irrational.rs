//! Square roots and the golden ratio, which papers write beside their factors with no sign.

use super::Parser;
use super::scope::Meaning;
use crate::fault::{Fault, Result};
use crate::token::Token;
use crate::tree::Kind;

/// How far into a bracket a root is sought.
const MAX_LOOK_AHEAD: usize = 64;

impl Parser<'_> {
    /// `sqrt(d)`, `\sqrt{d}`, `√(d)` or `√d`
    pub(super) fn root(&mut self) -> Result<Kind> {
        let sign = self.take();
        if self.at(&["{"]) {
            self.braced()?;
            return Ok(Kind::Root);
        }
        let is_enclosed = self.at(&["("]);
        let is_one_character = self.peek(0).chars().count() == 1;
        self.nested(self.closers, Self::primary)?;
        let name_follows = self.touches(0) && self.token(0).is_some_and(Token::is_name);
        // With no braces, LaTeX takes one character.
        let is_latex = self.typed(&sign.place).starts_with('\\');
        if !is_enclosed && (name_follows || is_latex && !is_one_character) {
            return Err(Fault::EndOfRoot.at(&sign.place));
        }
        Ok(Kind::Root)
    }

    fn is_irrational_word(&self, ahead: usize) -> bool {
        let word = self.peek(ahead);
        match self.scope.meaning(word) {
            Some(meaning) => meaning == Meaning::Irrational,
            None => ["√", "sqrt", "phi", "φ"].contains(&word),
        }
    }

    /// Whether a root or the golden ratio comes next, or a group or a fraction that holds one.
    pub(super) fn at_irrational(&self) -> bool {
        let pieces = match self.peek(0) {
            "(" => 1,
            r"\frac" => 3,
            _ => return self.is_irrational_word(0),
        };
        let end = self.outside_brackets(0).nth(pieces);
        let mut depth = 0;
        for ahead in 0..end.unwrap_or(MAX_LOOK_AHEAD).min(MAX_LOOK_AHEAD) {
            match self.peek(ahead) {
                _ if self.is_irrational_word(ahead) => return true,
                "(" | "{" => depth += 1,
                ")" | "}" if depth > 0 => depth -= 1,
                ")" | "}" | "⌊" | "⌈" | "floor" | "ceil" => break,
                _ => {}
            }
        }
        false
    }
}

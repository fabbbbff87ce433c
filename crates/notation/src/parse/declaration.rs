//! The declarations of a game file, but for lemmas.

use super::scope::Meaning;
use super::split::BRACKETS;
use super::{Closers, Parser};
use crate::fault::{Fault, Result};
use crate::token::Token;
use crate::tree::{Kind, Node};
use mexcheck_language::syntax::{DECLARATIONS, FUNCTIONS, KEYWORDS};

/// The checker refuses more, and each move and claim would pay for them.
const MAX_COORDINATES: usize = 64;

impl<'a> Parser<'a> {
    /// Reads all the tokens.
    pub(super) fn declaration(mut self) -> Result<Node> {
        let keyword = self.peek(0);
        if !DECLARATIONS.contains(&keyword) && !self.at(&["measure", "proof", "lemma"]) {
            return Err(self.expected("`game NAME` first"));
        }
        if self.at(&["move", "claim"]) && self.scope.coordinates.is_empty() {
            return Err(Fault::NoPosition.at(self.place()));
        }
        self.take();
        let kind = match keyword {
            "game" => self.title(Kind::Declaration)?,
            "proof" => self.title(Kind::Proof)?,
            "play" => self.play()?,
            "param" => self.param()?,
            "let" => self.abbreviation()?,
            "position" => self.position()?,
            "octal" => self.octal()?,
            "move" => self.rule()?,
            "claim" => self.claim()?,
            "measure" => self.measure()?,
            _ => self.lemma()?,
        };
        if self.at(&[".", ";"]) {
            self.leaf(Kind::FullStop);
        }
        if self.token(0).is_some() {
            return Err(self.expected(match kind {
                Kind::Proof => "`let` or `lemma`",
                Kind::Lemma => "`by induction on`, `using` or `try`, in this order",
                _ => "an operator or the next declaration",
            }));
        }
        Ok(Node::new(kind, self.parts))
    }

    fn title(&mut self, kind: Kind) -> Result<Kind> {
        self.word(Kind::Title)?;
        Ok(kind)
    }

    fn play(&mut self) -> Result<Kind> {
        if !self.at(&["normal", "misere"]) {
            return Err(self.expected("`normal` or `misere`"));
        }
        self.take();
        Ok(Kind::Declaration)
    }

    pub(super) fn new_name(&mut self) -> Result<&'a Token> {
        let name = self.word(Kind::NewName)?;
        let word = name.text.as_str();
        if KEYWORDS.contains(&word) || FUNCTIONS.contains(&word) {
            return Err(Fault::Reserved(word.into()).at(&name.place));
        }
        Ok(name)
    }

    /// Names with commas between them, perhaps in parentheses.
    pub(super) fn new_names(&mut self) -> Result<Vec<&'a Token>> {
        self.node(Kind::NewNames, |this| {
            let is_enclosed = this.eat("(");
            let names = this.list(Self::new_name)?;
            if is_enclosed {
                this.expect(")")?;
            }
            Ok(names)
        })
    }

    /// An optional keyword with a condition.
    pub(super) fn clause(&mut self, keyword: &str, kind: Kind) -> Result<()> {
        let start = self.start();
        if self.eat(keyword) {
            self.expression()?;
            self.finish(start, kind);
        }
        Ok(())
    }

    fn param(&mut self) -> Result<Kind> {
        let name = self.new_name()?;
        self.scope.declare(name, Meaning::Plain)?;
        self.clause("where", Kind::Where)?;
        Ok(Kind::Declaration)
    }

    fn abbreviation(&mut self) -> Result<Kind> {
        let name = self.new_name()?;
        let arguments = if self.at(&["("]) {
            self.new_names()?
        } else {
            Vec::new()
        };
        if !self.at(&["=", ":="]) {
            return Err(self.expected("`=`"));
        }
        self.leaf(Kind::Defines);
        if arguments.is_empty() && (self.at(&["{"]) || self.peek(1) == "…") {
            self.set()?;
            self.scope.declare(name, Meaning::Set)?;
            return Ok(Kind::NamedSet);
        }
        let outer = self.scope.depth();
        self.scope.declare_variables(&arguments)?;
        self.expression()?;
        self.scope.leave(outer);
        let meaning = if arguments.is_empty() {
            Meaning::Plain
        } else {
            Meaning::Function
        };
        self.scope.declare(name, meaning)?;
        Ok(Kind::Declaration)
    }

    fn position(&mut self) -> Result<Kind> {
        let names = self.new_names()?;
        if let Some(extra) = names.get(MAX_COORDINATES) {
            return Err(Fault::TooManyCoordinates.at(&extra.place));
        }
        self.set_coordinates(names.into_iter().cloned().collect())?;
        let outer = self.scope.depth();
        self.scope.show_coordinates()?;
        self.clause("where", Kind::Where)?;
        self.scope.leave(outer);
        Ok(Kind::Declaration)
    }

    fn set_coordinates(&mut self, names: Vec<Token>) -> Result<()> {
        let keyword = &self.tokens[0];
        if !self.scope.coordinates.is_empty() {
            return Err(Fault::Repeated(keyword.text.clone()).at(&keyword.place));
        }
        self.scope.coordinates = names;
        Ok(())
    }

    /// `0.77`, `.77` or `·77`, with no space inside.
    fn octal(&mut self) -> Result<Kind> {
        self.set_coordinates(vec![Token::made("n", &self.tokens[0].place)])?;
        let start = self.place().start;
        let first = self.next;
        if self.token(0).is_some_and(Token::is_numeral) {
            self.take();
        }
        if !self.at(&[".", "*"]) || self.next > first && !self.touches(0) {
            self.next = first;
            return Err(self.expected("an octal code such as 0.77"));
        }
        self.take();
        while let Some(digits) = self.token(0).filter(|_| self.touches(0)) {
            if !digits.text.chars().all(|c| c.is_ascii_hexdigit()) {
                break;
            }
            if !digits.text.chars().all(|c| c.is_digit(8)) {
                return Err(Fault::Hexadecimal.at(&(start..digits.place.end)));
            }
            self.take();
        }
        if self.next == first + 1 {
            return Err(self.expected("an octal code such as 0.77"));
        }
        Ok(Kind::Octal)
    }

    /// The follower comes first but uses the choices, so it is read last.
    fn rule(&mut self) -> Result<Kind> {
        let outer = self.scope.depth();
        self.scope.show_coordinates()?;
        let follower = self.next;
        let clauses = self.start_of_clauses();

        self.next = clauses;
        let start = self.start();
        if self.eat("for") {
            self.ranges()?;
        }
        self.clause("where", Kind::Where)?;
        if self.next > clauses && !self.at(&["", ".", ";"]) {
            return Err(self.expected("an operator or the next declaration"));
        }
        let end = self.next;
        let clause_parts = self.parts.split_off(start.0);

        self.next = follower;
        self.follower()?;
        if !clause_parts.is_empty() {
            if self.next != clauses {
                return Err(self.expected("`for`, `where` or the next declaration"));
            }
            self.parts.extend(clause_parts);
            self.next = end;
        }
        self.scope.leave(outer);
        Ok(Kind::Move)
    }

    /// The index of the first `for` or `where` outside all brackets, or else of the end.
    fn start_of_clauses(&self) -> usize {
        let mut depth = 0;
        for (index, token) in self.tokens.iter().enumerate() {
            let text = token.text.as_str();
            if depth == 0 && ["for", "where"].contains(&text) {
                return index;
            }
            depth += usize::from(BRACKETS.iter().any(|(open, _)| *open == text));
            depth -= usize::from(BRACKETS.iter().any(|(_, close)| *close == text));
        }
        self.tokens.len()
    }

    fn follower(&mut self) -> Result<()> {
        let closers = Closers {
            arrow: true,
            ..Closers::default()
        };
        self.node(Kind::Follower, |this| {
            this.list(|this| this.nested(closers, Self::iff))
        })?;
        Ok(())
    }

    fn claim(&mut self) -> Result<Kind> {
        self.word(Kind::Title)?;
        self.clause("for", Kind::For)?;
        self.expect(":")?;
        self.eat("fails");
        let outer = self.scope.depth();
        self.scope.show_coordinates()?;
        self.node(Kind::Body, Self::expression)?;
        self.clause("where", Kind::Where)?;
        self.scope.leave(outer);
        if self.eat("by") {
            self.expect("move")?;
            self.follower()?;
            self.expect("->")?;
            self.follower()?;
        }
        Ok(Kind::Declaration)
    }

    fn measure(&mut self) -> Result<Kind> {
        if self.token(0).is_none() {
            return Err(Fault::EmptyMeasure.at(self.place()));
        }
        let outer = self.scope.depth();
        self.scope.show_coordinates()?;
        self.list(Self::expression)?;
        self.scope.leave(outer);
        Ok(Kind::Measure)
    }
}

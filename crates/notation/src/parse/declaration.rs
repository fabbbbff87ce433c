//! The declarations of a game file, but for the hints of a proof.

use super::range::Bounds;
use super::scope::{Coordinate, Meaning};
use super::split::{PROOF_HINTS, recursive_name};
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
        let is_hint = self.at(&["measure", "proof", "lemma"])
            || self.at(&PROOF_HINTS) && !self.scope.coordinates.is_empty();
        if !DECLARATIONS.contains(&keyword) && !is_hint {
            return Err(self.expected("`game NAME` first"));
        }
        let sees_position = self.at(&["move", "claim"]);
        if sees_position && self.scope.coordinates.is_empty() {
            return Err(Fault::NoPosition.at(self.place()));
        }
        self.scope.notes_inner_names = sees_position;
        self.take();
        let kind = match keyword {
            "game" => self.title(Kind::Declaration)?,
            "proof" => self.title(Kind::Proof)?,
            "play" => self.play()?,
            "param" => self.param()?,
            "let" if recursive_name(self.tokens).is_some() => self.recursive()?,
            "let" => self.abbreviation()?,
            "position" => self.position()?,
            "octal" => self.octal()?,
            "move" => self.game_move()?,
            "claim" => self.claim()?,
            "measure" => self.measure()?,
            "lemma" => self.lemma()?,
            _ => self.hint(keyword)?,
        };
        if self.at(&[".", ";"]) {
            self.leaf(Kind::FullStop);
        }
        if self.token(0).is_some() {
            return Err(self.expected(match kind {
                Kind::Proof => "`let`, `lemma` or another hint",
                Kind::Lemma => "`by`, `using`, `cases` or `try`",
                Kind::Obligation => "`using`, `cases` or `try`",
                Kind::Function => "`for`, `decreasing` or `ensures`, in this order",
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
        if self.scope.names_an_entry(word) {
            return Err(Fault::EntryAsName(word.into()).at(&name.place));
        }
        Ok(name)
    }

    /// Names with commas between them, perhaps in parentheses.
    pub(super) fn new_names(&mut self) -> Result<Vec<&'a Token>> {
        self.new_items(Self::new_name)
    }

    pub(super) fn new_items<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.node(Kind::NewNames, |this| {
            let is_enclosed = this.eat("(");
            let names = this.list(item)?;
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
        self.scope.declare(name, Meaning::Number)?;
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
        self.defines()?;
        if arguments.is_empty() && (self.at(&["{"]) || self.peek(1) == "…" && !self.at(&["["])) {
            self.set()?;
            self.scope.declare(name, Meaning::Set)?;
            return Ok(Kind::NamedSet);
        }
        let outer = self.scope.depth();
        self.scope.declare_variables(&arguments)?;
        self.expression()?;
        self.scope.leave(outer);
        self.refuse_call_of_itself(name, arguments.len())?;
        if arguments.is_empty() && self.last_node().is_some_and(Node::is_irrational) {
            self.scope.declare(name, Meaning::Irrational)?;
            return Ok(Kind::IrrationalLet);
        }
        let meaning = if arguments.is_empty() {
            Meaning::Plain
        } else {
            Meaning::Function
        };
        self.scope.declare(name, meaning)?;
        Ok(Kind::Declaration)
    }

    /// A plain `let` is not in scope in its own body, so there a name such as `G` or `fib` would be the built-in one.
    fn refuse_call_of_itself(&self, name: &Token, arity: usize) -> Result<()> {
        let is_own_call = |node: &&Node| {
            [Kind::Value, Kind::Builtin].contains(&node.kind)
                && node.word() == name.text
                && node.children().len() == arity
        };
        let body = self.last_node().map_or(Vec::new(), Node::descendants);
        match body.into_iter().find(is_own_call) {
            Some(call) => Err(Fault::OwnOrBuiltin(name.text.clone()).at(&call.place)),
            None => Ok(()),
        }
    }

    fn defines(&mut self) -> Result<()> {
        if !self.at(&["=", ":="]) {
            return Err(self.expected("`=`"));
        }
        self.leaf(Kind::Defines);
        Ok(())
    }

    /// The names of its whole group are in scope already.
    fn recursive(&mut self) -> Result<Kind> {
        self.take();
        self.new_name()?;
        if !self.at(&["("]) {
            return Err(self.expected("the arguments in parentheses"));
        }
        let arguments = self.new_names()?;
        self.defines()?;
        let outer = self.scope.depth();
        self.scope.declare_variables(&arguments)?;
        self.expression()?;
        if self.is_undeclared(0) {
            self.decreasing()?;
        }
        self.scope.leave(outer);
        Ok(Kind::Recursive)
    }

    pub(super) fn decreasing(&mut self) -> Result<()> {
        let start = self.start();
        if self.eat("decreasing") {
            self.list(Self::expression)?;
            self.finish(start, Kind::Decreasing);
        }
        Ok(())
    }

    /// `x` or `x[1..n]`
    pub(super) fn coordinate(&mut self) -> Result<Coordinate> {
        let start = self.start();
        let name = self.new_name()?.clone();
        let mut meaning = Meaning::Number;
        if self.eat("[") {
            if !(self.eat("1") && self.eat("…")) {
                return Err(self.expected("the indices of a list from 1 on, as in `x[1..n]`"));
            }
            self.expression()?;
            self.expect("]")?;
            self.finish(start, Kind::NewList);
            meaning = Meaning::List;
        }
        Ok(Coordinate { name, meaning })
    }

    fn position(&mut self) -> Result<Kind> {
        let coordinates = self.new_items(Self::coordinate)?;
        if let Some(extra) = coordinates.get(MAX_COORDINATES) {
            return Err(Fault::TooManyCoordinates.at(&extra.name.place));
        }
        self.set_coordinates(coordinates)?;
        let outer = self.scope.depth();
        self.scope.show_coordinates()?;
        self.clause("where", Kind::Where)?;
        self.scope.leave(outer);
        Ok(Kind::Declaration)
    }

    fn set_coordinates(&mut self, coordinates: Vec<Coordinate>) -> Result<()> {
        let keyword = &self.tokens[0];
        if !self.scope.coordinates.is_empty() {
            return Err(Fault::Repeated(keyword.text.clone()).at(&keyword.place));
        }
        self.scope.coordinates = coordinates;
        Ok(())
    }

    /// `0.77`, `.77` or `·77`, with no space inside.
    fn octal(&mut self) -> Result<Kind> {
        self.set_coordinates(vec![Coordinate {
            name: Token::made("n", &self.tokens[0].place),
            meaning: Meaning::Number,
        }])?;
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
    fn game_move(&mut self) -> Result<Kind> {
        let outer = self.scope.depth();
        self.scope.show_coordinates()?;
        let is_clause = |ahead: &usize| ["for", "where"].contains(&self.peek(*ahead));
        let clauses = self.outside_brackets(0).find(is_clause);
        match clauses {
            None => self.follower()?,
            Some(ahead) => {
                self.later_part_first(ahead, Self::follower_before_clauses, Self::choices)?
            }
        }
        self.scope.leave(outer);
        Ok(Kind::Move)
    }

    fn choices(&mut self) -> Result<()> {
        if self.eat("for") {
            self.ranges(Bounds::Required)?;
        }
        self.clause("where", Kind::Where)?;
        if !self.at(&["", ".", ";"]) {
            return Err(self.expected("an operator or the next declaration"));
        }
        Ok(())
    }

    fn follower_before_clauses(&mut self) -> Result<()> {
        self.follower()?;
        if !self.at(&["for", "where"]) {
            return Err(self.expected("`for`, `where` or the next declaration"));
        }
        Ok(())
    }

    pub(super) fn follower(&mut self) -> Result<()> {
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

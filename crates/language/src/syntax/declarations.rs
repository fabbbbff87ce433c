//! The grammar of declarations: the game, its parameters, `let`s, positions and moves, and claims.

use super::parser::{MAX_ITEMS, Parser};
use super::token::{DECLARATIONS, is_word};
use super::written::{Claim, Component, Declaration, Declared, Expression, File, Let, Move};
use crate::error::{Error, Result, SizeError, SyntaxError};
use crate::span::Span;

impl Parser {
    pub fn file(&mut self) -> Result<File> {
        if !self.eat("game") {
            return Err(self.expected("`game NAME` first"));
        }
        let name = self.word()?;
        let mut declarations = Vec::new();
        while !self.at_end() {
            declarations.push(self.declaration()?);
        }
        Ok(File {
            name,
            declarations,
            end: self.token().clone(),
        })
    }

    fn at_declaration(&self) -> bool {
        DECLARATIONS.contains(&self.peek())
    }

    fn declaration(&mut self) -> Result<Declaration> {
        if !self.at_declaration() {
            return Err(self.expected("an operator or the next declaration"));
        }
        let keyword = self.take();
        let declared = match keyword.as_str() {
            "param" => Declared::Param {
                name: self.word()?,
                condition: self.clause("where")?,
            },
            "let" => self.let_or_let_rec()?,
            "position" => Declared::Position {
                components: self.components()?,
                condition: self.clause("where")?,
            },
            "move" => Declared::Move(self.game_move()?),
            "octal" => self.octal()?,
            "play" => self.play()?,
            "claim" => Declared::Claim(Box::new(self.claim()?)),
            other => {
                return Err(Error::new(
                    SyntaxError::DeclaredTwice(other.into()),
                    &keyword,
                ));
            }
        };
        Ok(Declaration { keyword, declared })
    }

    /// The keyword and an expression, or nothing.
    pub fn clause(&mut self, keyword: &str) -> Result<Option<Expression>> {
        if !self.eat(keyword) {
            return Ok(None);
        }
        self.expression().map(Some)
    }

    /// `(a, b)`
    fn names(&mut self) -> Result<Vec<Span>> {
        self.expect("(")?;
        let names = self.list(MAX_ITEMS, Parser::word)?;
        self.expect(")")?;
        Ok(names)
    }

    /// `(x[1..n], p)`
    fn components(&mut self) -> Result<Vec<Component>> {
        self.expect("(")?;
        let components = self.list(MAX_ITEMS, Parser::component)?;
        self.expect(")")?;
        Ok(components)
    }

    fn component(&mut self) -> Result<Component> {
        let name = self.word()?;
        let mut length = None;
        if self.eat("[") {
            self.expect("1")?;
            self.expect("..")?;
            length = Some(self.expression()?);
            self.expect("]")?;
        }
        Ok(Component { name, length })
    }

    /// `rec` is a keyword only if a name follows it.
    fn let_or_let_rec(&mut self) -> Result<Declared> {
        if !(self.has_new_forms() && self.peek() == "rec" && is_word(self.peek_second())) {
            return Ok(Declared::Let(self.abbreviation()?));
        }
        self.take();
        let name = self.word()?;
        let arguments = self.names()?;
        self.expect("=")?;
        Ok(Declared::LetRec(Let {
            name,
            arguments,
            body: self.expression()?,
        }))
    }

    /// `f(a, b) = E` or `c = E`
    pub fn abbreviation(&mut self) -> Result<Let> {
        let name = self.word()?;
        let arguments = if self.peek() == "(" {
            self.names()?
        } else {
            Vec::new()
        };
        self.expect("=")?;
        Ok(Let {
            name,
            arguments,
            body: self.expression()?,
        })
    }

    /// `(T, T) + (T, T) for R, R where C`
    fn game_move(&mut self) -> Result<Move> {
        let mut parts = vec![self.tuple()?];
        while self.eat("+") {
            if parts.len() == MAX_ITEMS {
                return Err(Error::new(SizeError::Parts(MAX_ITEMS), self.token()));
            }
            parts.push(self.tuple()?);
        }
        if !matches!(self.peek(), "for" | "where") && !self.at_declaration() && !self.at_end() {
            return Err(self.expected("`for`, `where` or the next declaration"));
        }
        let ranges = if self.eat("for") {
            self.list(MAX_ITEMS, Parser::range)?
        } else {
            Vec::new()
        };
        Ok(Move {
            parts,
            ranges,
            condition: self.clause("where")?,
        })
    }

    /// `0.77` or `4.3`
    fn octal(&mut self) -> Result<Declared> {
        let digits = self.peek().replacen('.', "", 1);
        let starts_well = self.peek().starts_with("0.") || self.peek().starts_with("4.");
        if !starts_well || !digits.chars().all(|digit| digit.is_digit(8)) {
            return Err(self.expected("an octal code such as 0.77"));
        }
        let after_point = digits.len() - 1;
        if after_point > MAX_ITEMS {
            return Err(Error::new(SizeError::OctalDigits(MAX_ITEMS), self.token()));
        }
        Ok(Declared::Octal {
            code: self.take(),
            digits: digits.bytes().map(|digit| digit - b'0').collect(),
        })
    }

    fn play(&mut self) -> Result<Declared> {
        let misere = self.eat("misere");
        if !misere && !self.eat("normal") {
            return Err(self.expected("`normal` or `misere`"));
        }
        Ok(Declared::Play { misere })
    }

    /// `NAME for C: fails B where C by move A -> B`
    fn claim(&mut self) -> Result<Claim> {
        let name = self.word()?;
        let params = self.clause("for")?;
        self.expect(":")?;
        let fails = self.eat("fails");
        let body = self.expression()?;
        let domain = self.clause("where")?;
        let mut by_move = None;
        if self.peek() == "by" {
            let by = self.take();
            if !fails {
                return Err(Error::new(SyntaxError::ByMoveWithoutFails, &by));
            }
            self.expect("move")?;
            let from = self.tuple()?;
            self.expect("->")?;
            by_move = Some((from, self.tuple()?));
        }
        Ok(Claim {
            name,
            params,
            fails,
            body,
            domain,
            by_move,
        })
    }
}

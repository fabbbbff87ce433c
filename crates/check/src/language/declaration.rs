//! Declarations: the game, its parameters, `let`s, positions and moves, and claims.

use super::parser::{MAX_NESTING, Meaning, Parser};
use super::{Claim, DECLARATIONS, File};
use crate::prelude::*;
use std::mem::{replace, take};

pub fn parse(text: &str) -> Result<File> {
    let mut scope = Scope::default();
    let (game, claims) = Parser::whole(text, &mut scope, |parser| parser.file())?;
    Ok(File {
        game,
        claims,
        scope,
    })
}

impl Parser<'_> {
    fn file(&mut self) -> Result<(Game, Vec<Claim>)> {
        self.require(self.peek() == "game", "`game NAME` first")?;
        self.next += 1;
        let mut game = Game {
            name: self.word()?.as_str().into(),
            ..Game::default()
        };
        let (mut claims, mut play) = (Vec::new(), None);
        while !self.peek().is_empty() {
            let keyword = self.token().clone();
            self.require(
                DECLARATIONS.contains(&keyword.as_str()),
                "an operator or the next declaration",
            )?;
            self.next += 1;
            match (keyword.as_str(), game.coordinates.is_empty()) {
                ("param", _) => self.param(&mut game)?,
                ("let", _) => self.abbreviation()?,
                ("play", _) if play.is_none() => {
                    self.require(
                        ["normal", "misere"].contains(&self.peek()),
                        "`normal` or `misere`",
                    )?;
                    (game.misere, play) = (self.word()?.as_str() == "misere", Some(keyword));
                }
                ("position", true) => self.position(&mut game)?,
                ("octal", true) => self.octal(&mut game)?,
                ("move", false) => self.rule(&mut game)?,
                ("claim", false) => claims.push(self.claim(&game)?),
                ("move" | "claim", true) => {
                    return Err(keyword.error("declare `position` before moves and claims"));
                }
                (text, _) => {
                    return Err(
                        keyword.error(format!("`{text}` says again what is already declared"))
                    );
                }
            }
        }
        self.require(!game.coordinates.is_empty(), "`position` or `octal`")?;
        if let Some(play) = play.filter(|_| game.misere) {
            let has_sums = game.moves.iter().any(|rule| rule.parts.len() > 1);
            play.refuse(
                has_sums,
                "a move to a sum needs normal play, and this game is misere",
            )?;
            let has_values = claims.iter().any(|claim| {
                claim
                    .body
                    .has(&|kind| matches!(kind, Kind::Op(Op::Grundy, _)))
            });
            play.refuse(
                has_values,
                "`grundy` is defined for normal play only, and this game is misere",
            )?;
        }
        Ok((game, claims))
    }

    fn clause(&mut self, keyword: &str) -> Result<Expr> {
        if self.eat(keyword) {
            self.condition()
        } else {
            Ok(Expr::default())
        }
    }

    fn new_vars(&mut self) -> Result<Vec<Var>> {
        self.expect("(")?;
        let vars = self.list(MAX_NESTING, Self::new_var)?;
        self.expect(")").map(|()| vars)
    }

    fn param(&mut self, game: &mut Game) -> Result<()> {
        self.within(game.params.len() < MAX_NESTING, "parameters")?;
        let name = self.peek().to_string();
        game.params.push(self.new_var()?);
        game.param_conditions.push(self.clause("where")?);
        self.scope.unused.insert(name);
        Ok(())
    }

    pub fn abbreviation(&mut self) -> Result<()> {
        let name = self.word()?;
        let vars = if self.peek() == "(" {
            self.new_vars()?
        } else {
            vec![]
        };
        self.expect("=")?;
        let body = self.expr()?;
        self.scope.hide(&vars);
        self.scope.unused.insert(name.as_str().into());
        self.scope
            .define(name.as_str(), Meaning::Let(vars, body))
            .map_err(|error| error.pointing(Some(&name)))
    }

    fn position(&mut self, game: &mut Game) -> Result<()> {
        game.coordinates = self.new_vars()?;
        game.position = self.clause("where")?;
        self.scope.hide(&game.coordinates);
        Ok(())
    }

    /// The follower comes first but uses the choices, so it is read last.
    fn rule(&mut self, game: &mut Game) -> Result<()> {
        self.scope.show(&game.coordinates)?;
        let follower = self.next;
        while !["for", "where", ""].contains(&self.peek()) && !DECLARATIONS.contains(&self.peek()) {
            self.next += 1;
        }
        let clauses = self.next;
        let ranges = if self.eat("for") {
            self.list(MAX_NESTING, Self::range)?
        } else {
            vec![]
        };
        let condition = self.clause("where")?;
        let end = replace(&mut self.next, follower);
        let mut parts = vec![self.tuple(game.coordinates.len())?];
        while self.eat("+") {
            self.within(parts.len() < MAX_NESTING, "parts in a sum")?;
            parts.push(self.tuple(game.coordinates.len())?);
        }
        self.require(
            self.next == clauses,
            "`for`, `where` or the next declaration",
        )?;
        self.next = end;
        ranges
            .iter()
            .for_each(|range| self.scope.hide(&[range.var]));
        self.scope.hide(&game.coordinates);
        game.moves.push(Move {
            parts,
            ranges,
            condition,
        });
        game.octal = None;
        Ok(())
    }

    /// Writes the moves out. The digit at a place says into how many heaps a move may turn what it leaves, when it
    /// takes that many tokens: none (1), one (2) or two (4).
    fn octal(&mut self, game: &mut Game) -> Result<()> {
        let digits = self.peek().replacen('.', "", 1);
        let is_code = self.peek().starts_with("0.") || self.peek().starts_with("4.");
        self.require(
            is_code && digits.chars().all(|digit| digit.is_digit(8)),
            "an octal code such as 0.77",
        )?;
        self.within(digits.len() <= MAX_NESTING + 1, "digits in an octal code")?;
        self.next += 1;
        let mut text = String::from("game octal position (n)");
        for (take, digit) in digits.bytes().enumerate() {
            let moves = [
                format!(" move (0) where n = {take}"),
                format!(" move (n - {take}) where n > {take}"),
                format!(" move (a) + (n - {take} - a) for 1 <= a <= (n - {take}) div 2"),
            ];
            text.extend(
                (0..3)
                    .filter(|bit| digit >> bit & 1 == 1)
                    .map(|bit| moves[bit].as_str()),
            );
        }
        // The choice `a` is not the user's, so no name of theirs may get in its way.
        let users = (take(&mut self.scope.meanings), take(&mut self.scope.unused));
        let (written, _) = Parser::whole(&text, self.scope, |parser| parser.file())?;
        (self.scope.meanings, self.scope.unused) = users;
        (game.coordinates, game.moves) = (written.coordinates, written.moves);
        game.octal = Some(digits.bytes().map(|digit| digit - b'0').collect());
        Ok(())
    }

    fn claim(&mut self, game: &Game) -> Result<Claim> {
        let (name, params) = (self.word()?.as_str().into(), self.clause("for")?);
        self.expect(":")?;
        let fails = self.eat("fails");
        self.scope.show(&game.coordinates)?;
        self.current = Some(Expr::vars(&game.coordinates));
        let body = self.condition()?;
        self.current = None;
        let domain = self.clause("where")?;
        self.scope.hide(&game.coordinates);
        let mut by_move = None;
        self.token().refuse(
            self.peek() == "by" && !fails,
            "`by move` refutes, so it needs `fails`",
        )?;
        if self.eat("by") {
            self.expect("move")?;
            let from = self.tuple(game.coordinates.len())?;
            self.expect("->")?;
            by_move = Some([from, self.tuple(game.coordinates.len())?]);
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

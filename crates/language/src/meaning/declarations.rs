//! The game and the claims that the declarations of a file stand for.

use super::expressions::Reader;
use super::octal;
use super::scope::Scope;
use crate::error::{Error, Result, SizeError, SyntaxError};
use crate::game::{Claim, Game, Move, StatedMove};
use crate::span::Span;
use crate::syntax::{self, Declaration, Declared, Expression, MAX_ITEMS};
use crate::tree::Condition;
use crate::walk::Walk;

/// A game, with any number of claims.
#[derive(Clone, Debug)]
pub struct File {
    pub game: Game,
    pub claims: Vec<Claim>,
    /// The parameters and `let`s.
    pub scope: Scope,
}

impl File {
    pub fn read(text: &str) -> Result<File> {
        let mut scope = Scope::default();
        let (game, claims) = read_in(&mut scope, text)?;
        Ok(File {
            game,
            claims,
            scope,
        })
    }
}

/// What the declarations so far have said.
struct Declarations<'a> {
    scope: &'a mut Scope,
    game: Game,
    claims: Vec<Claim>,
    /// The keyword `play`, once it has been met.
    play: Option<Span>,
}

fn read_in(scope: &mut Scope, text: &str) -> Result<(Game, Vec<Claim>)> {
    let written = syntax::file(text)?;
    let game = Game {
        name: written.name.as_str().into(),
        params: Vec::new(),
        param_conditions: Vec::new(),
        coordinates: Vec::new(),
        position: Condition::truth(true),
        moves: Vec::new(),
        misere: false,
        octal: None,
    };
    let mut so_far = Declarations {
        scope,
        game,
        claims: Vec::new(),
        play: None,
    };
    for declaration in &written.declarations {
        so_far.check_order(declaration)?;
        so_far
            .add(declaration)
            .map_err(|error| error.pointing(Some(&declaration.keyword)))?;
    }
    if so_far.game.coordinates.is_empty() {
        let fault = SyntaxError::Expected {
            wanted: "`position` or `octal`".into(),
            found: "the end".into(),
        };
        return Err(Error::new(fault, &written.end));
    }
    so_far.check_misere()?;
    Ok((so_far.game, so_far.claims))
}

impl Declarations<'_> {
    /// The positions and the kind of play are given once, and moves and claims come after the positions.
    fn check_order(&self, declaration: &Declaration) -> Result<()> {
        let has_positions = !self.game.coordinates.is_empty();
        let twice = || SyntaxError::DeclaredTwice(declaration.keyword.as_str().into());
        let fault = match declaration.declared {
            Declared::Play { .. } if self.play.is_some() => twice(),
            Declared::Position { .. } | Declared::Octal { .. } if has_positions => twice(),
            Declared::Move(_) | Declared::Claim(_) if !has_positions => {
                SyntaxError::PositionComesFirst
            }
            _ => return Ok(()),
        };
        Err(Error::new(fault, &declaration.keyword))
    }

    /// Grundy values, and so the value of a sum, are defined for normal play only.
    fn check_misere(&self) -> Result<()> {
        let (Some(play), true) = (&self.play, self.game.misere) else {
            return Ok(());
        };
        if self.game.has_sums() {
            return Err(Error::new(SyntaxError::MisereSum, play));
        }
        if self.claims.iter().any(|claim| claim.body.mentions_grundy()) {
            return Err(Error::new(SyntaxError::MisereGrundy, play));
        }
        Ok(())
    }

    fn add(&mut self, declaration: &Declaration) -> Result<()> {
        match &declaration.declared {
            Declared::Param { name, condition } => self.add_param(name, condition),
            Declared::Let(written) => self.scope.declare_let(written),
            Declared::Position {
                coordinates,
                condition,
            } => self.add_position(coordinates, condition),
            Declared::Move(written) => self.add_move(written),
            Declared::Octal { digits, .. } => self.add_octal(digits),
            Declared::Claim(written) => self.add_claim(written),
            Declared::Play { misere } => {
                self.game.misere = *misere;
                self.play = Some(declaration.keyword.clone());
                Ok(())
            }
        }
    }

    fn reader(&mut self) -> Reader<'_> {
        Reader::new(self.scope)
    }

    fn add_param(&mut self, name: &Span, condition: &Option<Expression>) -> Result<()> {
        if self.game.params.len() == MAX_ITEMS {
            return Err(Error::new(SizeError::Params(MAX_ITEMS), name));
        }
        self.game.params.push(self.scope.declare(name)?);
        let condition = self.reader().clause(condition)?;
        self.game.param_conditions.push(condition);
        // Its own condition does not count as a mention.
        self.scope.await_mention(name.as_str());
        Ok(())
    }

    fn add_position(&mut self, coordinates: &[Span], condition: &Option<Expression>) -> Result<()> {
        self.game.coordinates = self.scope.declare_all(coordinates)?;
        self.game.position = self.reader().clause(condition)?;
        self.scope.hide(&self.game.coordinates);
        Ok(())
    }

    /// The result is written first but uses the choices, so it is read last.
    fn add_move(&mut self, written: &syntax::Move) -> Result<()> {
        self.scope.show(&self.game.coordinates)?;
        let mut reader = Reader::new(self.scope);
        let ranges = reader.ranges(&written.ranges)?;
        let condition = reader.clause(&written.condition)?;
        let mut parts = Vec::new();
        for part in &written.parts {
            parts.push(reader.tuple(part, self.game.coordinates.len())?);
        }
        let added = Move {
            parts,
            ranges,
            condition,
        };
        self.scope.hide(&added.choices());
        self.scope.hide(&self.game.coordinates);
        self.game.moves.push(added);
        // With a move more, the game is no longer the one that the code gives.
        self.game.octal = None;
        Ok(())
    }

    fn add_octal(&mut self, digits: &[u8]) -> Result<()> {
        let rules = octal::rules(digits);
        let (written_out, _) = self.scope.without_names(|scope| read_in(scope, &rules))?;
        self.game.coordinates = written_out.coordinates;
        self.game.moves = written_out.moves;
        self.game.octal = Some(digits.to_vec());
        Ok(())
    }

    /// Only the body and the `where` see the coordinates.
    fn add_claim(&mut self, written: &syntax::Claim) -> Result<()> {
        let params = self.reader().clause(&written.params)?;

        self.scope.show(&self.game.coordinates)?;
        let body = Reader::for_body(self.scope, &self.game.coordinates).condition(&written.body)?;
        let domain = self.reader().clause(&written.domain)?;
        self.scope.hide(&self.game.coordinates);

        let mut by_move = None;
        if let Some((from, to)) = &written.by_move {
            let length = self.game.coordinates.len();
            by_move = Some(StatedMove {
                from: self.reader().tuple(from, length)?,
                to: self.reader().tuple(to, length)?,
            });
        }
        let name = written.name.as_str().into();
        self.claims.push(Claim {
            name,
            params,
            fails: written.fails,
            body,
            domain,
            by_move,
        });
        Ok(())
    }
}

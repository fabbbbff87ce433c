//! The game and the claims that the declarations of a file stand for.

use super::octal;
use super::ranges::{Allowed, Choices};
use super::reader::{Place, Reader};
use super::scope::{Coding, Meaning, Scope};
use super::value::Value;
use super::write_out::Writer;
use crate::arithmetic::Int;
use crate::error::{Error, Need, Result, SizeError, StatementError, SyntaxError};
use crate::game::{Claim, Game, Move, StatedMove};
use crate::span::Span;
use crate::syntax::{self, Declaration, Declared, Expression, Form, Grammar, MAX_ITEMS, Tuple};
use crate::tree::{Condition, Term, Var};
use crate::walk::Walk;

/// A game, with any number of claims.
#[derive(Clone, Debug)]
pub struct File {
    pub game: Game,
    pub claims: Vec<Claim>,
    /// The parameters and `let`s.
    pub scope: Scope,
}

/// What a file says of its parameters. It can be read before the lengths of the lists are known.
#[derive(Clone, Debug)]
pub struct Outline {
    pub params: Vec<Var>,
    /// The `where` of each parameter.
    pub param_conditions: Vec<Condition>,
    /// The `for` of each claim.
    pub claim_conditions: Vec<Condition>,
    /// The length of each list in a position.
    pub lengths: Vec<Term>,
    pub scope: Scope,
}

impl File {
    /// Each parameter that the length of a list depends on needs one of the `values`, and stands for it everywhere.
    pub fn read(text: &str, grammar: Grammar, values: &[(String, Int)]) -> Result<File> {
        File::read_with(text, grammar, values, Coding::Absent)
    }

    /// The same, but a list is held as a code if the `values` leave its length open.
    pub fn read_with_codes(text: &str, grammar: Grammar, values: &[(String, Int)]) -> Result<File> {
        let mut file = File::read_with(text, grammar, values, Coding::InTrees)?;
        if file.scope.coding == Coding::InTrees {
            file.scope.coding = Coding::InEvidence;
        }
        Ok(file)
    }

    fn read_with(
        text: &str,
        grammar: Grammar,
        values: &[(String, Int)],
        if_open: Coding,
    ) -> Result<File> {
        let written = syntax::file(text, grammar)?;
        let mut scope = Scope::new(grammar);
        let mut fixed = Vec::new();
        if written.has_list_of_coordinates() {
            for name in Outline::of(&written, grammar)?.length_params() {
                match values.iter().find(|(other, _)| other == name) {
                    Some(value) => fixed.push(value.clone()),
                    None if if_open == Coding::Absent => {
                        return Err(StatementError::LengthNotFixed(name.into()).into());
                    }
                    None => scope.coding = if_open,
                }
            }
        }
        let mut so_far = Declarations::new(&mut scope, &written, &fixed);
        so_far.add_all(&written, Declarations::add)?;
        so_far.check_complete(&written)?;
        let Declarations { game, claims, .. } = so_far;
        Ok(File {
            game,
            claims,
            scope,
        })
    }
}

impl Outline {
    pub fn read(text: &str, grammar: Grammar) -> Result<Outline> {
        Outline::of(&syntax::file(text, grammar)?, grammar)
    }

    fn of(written: &syntax::File, grammar: Grammar) -> Result<Outline> {
        let mut scope = Scope::new(grammar);
        let mut so_far = Declarations::new(&mut scope, written, &[]);
        let mut claim_conditions = Vec::new();
        let mut lengths = Vec::new();
        so_far.add_all(written, |so_far, declaration| {
            match &declaration.declared {
                Declared::Param { .. } | Declared::Let(_) => so_far.add(declaration)?,
                Declared::Claim(claim) => {
                    claim_conditions.push(so_far.reader().clause(claim.params.as_ref())?)
                }
                Declared::Position { components, .. } => {
                    for length in components
                        .iter()
                        .filter_map(|component| component.length.as_ref())
                    {
                        lengths.push(so_far.reader().term(length)?);
                    }
                }
                _ => {}
            }
            Ok(())
        })?;
        let Game {
            params,
            param_conditions,
            ..
        } = so_far.game;
        Ok(Outline {
            params,
            param_conditions,
            claim_conditions,
            lengths,
            scope,
        })
    }

    /// The names of the parameters that the lengths depend on.
    pub fn length_params(&self) -> Vec<&str> {
        let in_a_length = |var: &&Var| self.lengths.iter().any(|length| length.mentions(&[**var]));
        self.params
            .iter()
            .filter(in_a_length)
            .map(|var| self.scope.name(*var))
            .collect()
    }
}

/// What the declarations so far have said.
struct Declarations<'a> {
    scope: &'a mut Scope,
    /// The parameters that stand for their values.
    fixed: &'a [(String, Int)],
    /// The others.
    variable_params: Vec<Var>,
    game: Game,
    claims: Vec<Claim>,
    /// How many moves have been declared. Writing out may turn one into several.
    declared_moves: usize,
    /// The keyword `play`, once it has been met.
    play: Option<Span>,
}

impl<'a> Declarations<'a> {
    fn new(
        scope: &'a mut Scope,
        written: &syntax::File,
        fixed: &'a [(String, Int)],
    ) -> Declarations<'a> {
        let game = Game {
            name: written.name.as_str().into(),
            params: Vec::new(),
            param_conditions: Vec::new(),
            shape: Vec::new(),
            coordinates: Vec::new(),
            position: Condition::truth(true),
            moves: Vec::new(),
            misere: false,
            octal: None,
        };
        Declarations {
            scope,
            fixed,
            variable_params: Vec::new(),
            game,
            claims: Vec::new(),
            declared_moves: 0,
            play: None,
        }
    }

    /// Adjacent `let rec`s are declared together, and `add` is given each of the other declarations.
    fn add_all(
        &mut self,
        written: &syntax::File,
        mut add: impl FnMut(&mut Self, &Declaration) -> Result<()>,
    ) -> Result<()> {
        for run in written
            .declarations
            .chunk_by(|a, b| a.as_recursive().is_some() && b.as_recursive().is_some())
        {
            let group: Vec<_> = run.iter().filter_map(Declaration::as_recursive).collect();
            let added = if group.is_empty() {
                add(self, &run[0])
            } else {
                self.scope.declare_recursive(&group, &self.variable_params)
            };
            added.map_err(|error| error.pointing(Some(&run[0].keyword)))?;
        }
        Ok(())
    }

    /// The positions and the kind of play are given once, and moves and claims come after the positions.
    fn check_order(&self, declaration: &Declaration) -> Result<()> {
        let has_positions = !self.game.shape.is_empty();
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

    fn check_complete(&self, written: &syntax::File) -> Result<()> {
        if self.game.shape.is_empty() {
            let fault = SyntaxError::Expected {
                wanted: "`position` or `octal`".into(),
                found: "the end".into(),
            };
            return Err(Error::new(fault, &written.end));
        }
        self.check_misere()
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
        self.check_order(declaration)?;
        match &declaration.declared {
            Declared::Param { name, condition } => self.add_param(name, condition.as_ref()),
            Declared::Let(written) => self.scope.declare_let(written),
            Declared::LetRec(written) => self
                .scope
                .declare_recursive(&[written], &self.variable_params),
            Declared::Position {
                components,
                condition,
            } => self.add_position(components, condition.as_ref()),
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

    fn add_param(&mut self, name: &Span, condition: Option<&Expression>) -> Result<()> {
        if self.game.params.len() == MAX_ITEMS {
            return Err(Error::new(SizeError::Params(MAX_ITEMS), name));
        }
        let var = self.scope.fresh(name.as_str());
        self.game.params.push(var);
        if let Some((_, value)) = self.fixed.iter().find(|(other, _)| other == name.as_str()) {
            self.scope
                .declare_lasting(name, Meaning::value(Value::Term(Term::number(*value))))?;
        } else {
            self.scope.declare_lasting(name, Meaning::Var(var))?;
            self.variable_params.push(var);
        }
        let condition = self.reader().clause(condition)?;
        self.game.param_conditions.push(condition);
        // Its own condition does not count as a mention.
        self.scope.await_mention(name.as_str());
        Ok(())
    }

    fn add_position(
        &mut self,
        components: &[syntax::Component],
        condition: Option<&Expression>,
    ) -> Result<()> {
        self.scope.declare_position(&mut self.game, components)?;
        self.scope.show_position(&self.game)?;
        self.game.position = self.reader().clause(condition)?;
        self.scope.hide_position(&self.game);
        Ok(())
    }

    /// The result is written first but uses the choices, so it is read last.
    fn add_move(&mut self, written: &syntax::Move) -> Result<()> {
        self.scope.show_position(&self.game)?;
        let mut reader = Reader::new(self.scope);
        let Choices { ranges, within } = reader.ranges(&written.ranges, Allowed::IN_A_MOVE)?;
        let condition = reader.clause(written.condition.as_ref())?;
        let mut parts = Vec::new();
        let mut lists_are_defined = Vec::new();
        let mut lengths_fit = Vec::new();
        for part in &written.parts {
            let flat = reader.flat(&self.game, part)?;
            parts.push(flat.terms);
            lists_are_defined.push(flat.needs.are_met());
            lengths_fit.extend(flat.lengths_fit);
        }
        reader.leave(&written.ranges);
        self.scope.hide_position(&self.game);

        self.declared_moves += 1;
        let mut added = Move {
            parts,
            ranges,
            condition,
            declared: self.declared_moves,
        };
        // With a move more, the game is no longer the one that a code gives.
        self.game.octal = None;
        if self.scope.grammar() == Grammar::First {
            self.game.moves.push(added);
            return Ok(());
        }
        // A result with a list of another length is no position, so the move is not legal.
        added.condition = Condition::and(
            [
                within,
                vec![added.condition],
                lists_are_defined,
                lengths_fit,
            ]
            .concat(),
        )
        .limited()?;
        self.game
            .moves
            .extend(Writer::new(self.scope).game_move(&added)?);
        Ok(())
    }

    /// The choice in the written-out moves is not the user's, so no name of theirs may get in its way.
    fn add_octal(&mut self, digits: &[u8]) -> Result<()> {
        let rules = syntax::file(&octal::rules(digits), Grammar::First)?;
        let written_out = self.scope.apart(0, |scope| {
            let mut so_far = Declarations::new(scope, &rules, &[]);
            so_far
                .add_all(&rules, Declarations::add)
                .map(|()| so_far.game)
        })?;
        self.game.shape = written_out.shape;
        self.game.coordinates = written_out.coordinates;
        self.game.moves = written_out.moves;
        self.declared_moves = self.game.moves.len();
        self.game.octal = Some(digits.to_vec());
        Ok(())
    }

    /// Only the body and the `where` see the coordinates.
    fn add_claim(&mut self, written: &syntax::Claim) -> Result<()> {
        let params = self.reader().clause(written.params.as_ref())?;

        self.scope.show_position(&self.game)?;
        let body = Reader::at(self.scope, Place::Body(&self.game)).condition(&written.body)?;
        let domain = self.reader().clause(written.domain.as_ref())?;
        self.scope.hide_position(&self.game);

        let mut by_move = None;
        if let Some((from, to)) = &written.by_move {
            by_move = Some(StatedMove {
                from: self.end_of_move(from)?,
                to: self.end_of_move(to)?,
            });
        }
        // Writing out may drop a coordinate that the text mentions, and that must not change what is claimed.
        let mentions_position = match self.scope.grammar() {
            Grammar::First => {
                body.mentions(&self.game.coordinates) || domain.mentions(&self.game.coordinates)
            }
            _ => written
                .domain
                .iter()
                .chain([&written.body])
                .any(|text| self.mentions_current_position(text)),
        };
        let is_about_all_positions = mentions_position || by_move.is_some();
        let name = written.name.as_str().into();
        self.claims.push(Claim {
            name,
            params,
            fails: written.fails,
            body,
            domain,
            by_move,
            is_about_all_positions,
        });
        Ok(())
    }

    /// Whether the text has a coordinate, or a bare `P`, `N` or `grundy`.
    fn mentions_current_position(&self, text: &Expression) -> bool {
        let is_coordinate = |word: &str| {
            self.game
                .shape
                .iter()
                .any(|component| component.name.as_str() == word)
        };
        text.has(&|form| match form {
            Form::Name(word, None) => {
                matches!(word.as_str(), "P" | "N" | "grundy") || is_coordinate(word.as_str())
            }
            _ => false,
        })
    }

    fn end_of_move(&mut self, tuple: &Tuple) -> Result<Vec<Term>> {
        let (needs, terms) = Reader::new(self.scope).position(&self.game, tuple)?;
        if terms.is_empty() && !needs.0.is_empty() {
            return Err(Error::unmet(Need::PositionLength, Some(&tuple.span)));
        }
        terms
            .into_iter()
            .map(|term| needs.guard(term).limited())
            .collect()
    }
}

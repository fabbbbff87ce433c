//! A region of positions with a measure, and the formulas about the moves from it.

use super::written::{InvariantTrees, ValueFormula};
use crate::error::Result;
use crate::obligation::{Blocks, ObligationKind, Owed, is_lower};
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::fold::{and, naturals, or};
use mexcheck_language::game::{Game, Move};
use mexcheck_language::tree::{Condition, Term};
use std::slice;

/// The positions that an invariant speaks of.
pub(in crate::evidence) struct Region<'a> {
    pub(super) game: &'a Game,
    pub(super) blocks: Blocks<'a>,
    invariant: &'a InvariantTrees,
    inside: Condition,
}

impl<'a> Region<'a> {
    pub fn new(
        game: &'a Game,
        blocks: Blocks<'a>,
        invariant: &'a InvariantTrees,
    ) -> Result<Region<'a>> {
        let is_position = blocks.is_position(&Term::vars(&game.coordinates))?;
        let inside = and([is_position, invariant.region.clone()]);
        Ok(Region {
            game,
            blocks,
            invariant,
            inside,
        })
    }

    /// The current tuple is a position of the region.
    pub fn inside(&self) -> &Condition {
        &self.inside
    }

    /// The other obligations take any integer for an undefined term, so they mean something only if none is met.
    pub fn owe_definedness(&self, owed: &mut Owed) -> Result<()> {
        owed.add(ObligationKind::RegionDefined, None, self.region_defined()?)?;
        self.owe_inside(
            owed,
            ObligationKind::FormulaDefined,
            None,
            self.formula_defined()?,
        )?;
        for (number, game_move) in (1..).zip(&self.game.moves) {
            self.owe_inside(
                owed,
                ObligationKind::MoveDefined,
                Some(number),
                self.move_defined(game_move)?,
            )?;
        }
        Ok(())
    }

    /// Asks for a formula at all positions of the region.
    pub fn owe_inside(
        &self,
        owed: &mut Owed,
        kind: ObligationKind,
        number: Option<usize>,
        formula: Condition,
    ) -> Result<()> {
        owed.add(kind, number, self.inside.clone().implies(formula))
    }

    /// Obligation `region-defined`: every tuple of natural numbers is either inside or not.
    fn region_defined(&self) -> Result<Condition> {
        let position = &self.game.position;
        let position_defined = self.blocks.defined().of_condition(position)?;
        let region_defined = self.blocks.defined().of_condition(&self.invariant.region)?;
        let both = and([position_defined, position.clone().implies(region_defined)]);
        Ok(naturals(&Term::vars(&self.game.coordinates)).implies(both))
    }

    /// Obligation `formula-defined`: the induction compares the formula and the measure at positions of the region.
    fn formula_defined(&self) -> Result<Condition> {
        let defined = self.blocks.defined();
        let formula = match &self.invariant.formula {
            ValueFormula::P(is_p) => defined.of_condition(is_p)?,
            ValueFormula::Grundy(value) => defined.of_term(value)?,
        };
        Ok(and([formula, defined.of_terms(&self.invariant.measure)?]))
    }

    /// Obligation `move-defined`: a position has a value only if it is defined which followers it has.
    fn move_defined(&self, game_move: &Move) -> Result<Condition> {
        let mut defined = self.blocks.move_defined(game_move)?;
        for range in game_move.ranges.iter().rev() {
            let range_defined = self.blocks.defined().of_terms(range.terms())?;
            defined = and([
                range_defined,
                Condition::all(slice::from_ref(range), defined),
            ]);
        }
        Ok(defined)
    }

    /// The value of the follower. That of a sum is the xor of the values of its parts.
    pub fn value_after(&self, game_move: &Move, value: &Term) -> Result<Term> {
        let mut sum = self.blocks.at(value, &game_move.parts[0])?;
        for part in &game_move.parts[1..] {
            sum = Term::binary(Binary::Xor, sum, self.blocks.at(value, part)?);
        }
        Ok(sum)
    }

    /// Some legal choice of some move meets the condition.
    pub fn some_move(&self, condition: impl Fn(&Move) -> Result<Condition>) -> Result<Condition> {
        let mut alternatives = Vec::new();
        for game_move in &self.game.moves {
            let wanted = and([self.blocks.is_legal(game_move)?, condition(game_move)?]);
            alternatives.push(Condition::exists(&game_move.ranges, wanted));
        }
        Ok(or(alternatives))
    }

    /// Every legal choice of the move descends and meets the condition.
    pub fn every_choice(&self, game_move: &Move, condition: Condition) -> Result<Condition> {
        let legal = self.blocks.is_legal(game_move)?;
        let wanted = and([self.descends(game_move)?, condition]);
        Ok(Condition::all(&game_move.ranges, legal.implies(wanted)))
    }

    /// Each part of the follower is in the region and has a lower measure, so the induction hypothesis applies to it.
    pub fn descends(&self, game_move: &Move) -> Result<Condition> {
        let mut conditions = Vec::new();
        for part in &game_move.parts {
            conditions.push(self.blocks.at(&self.invariant.region, part)?);
            conditions.push(self.measure_is_lower_at(part)?);
        }
        Ok(and(conditions))
    }

    fn measure_is_lower_at(&self, position: &[Term]) -> Result<Condition> {
        let mut after = Vec::new();
        for term in &self.invariant.measure {
            after.push(self.blocks.at(term, position)?);
        }
        Ok(is_lower(&after, &self.invariant.measure))
    }
}

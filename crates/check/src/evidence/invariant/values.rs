//! The obligations which show that the formula gives the value of every position in the region.

use super::error::InvariantError;
use super::written::{InvariantTrees, ValueFormula};
use crate::error::Result;
use crate::obligation::{Blocks, ObligationKind, Owed, is_lower};
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::fold::{and, naturals, or};
use mexcheck_language::game::{Game, Move};
use mexcheck_language::tree::{Condition, Range, Term, Values, Var};
use std::slice;

/// The positions that an invariant speaks of.
pub(super) struct Region<'a> {
    game: &'a Game,
    blocks: Blocks<'a>,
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

    /// The definition of P and N, for a formula that says which positions are P.
    pub fn owe_outcomes(&self, owed: &mut Owed, is_p: &Condition) -> Result<()> {
        for (number, game_move) in (1..).zip(&self.game.moves) {
            // The outcome of a sum does not follow from the outcomes of its parts.
            if game_move.leads_to_sum() {
                return Err(InvariantError::SumNeedsValues(number).into());
            }
            self.owe_inside(
                owed,
                ObligationKind::Stable,
                Some(number),
                self.stable(game_move, is_p)?,
            )?;
        }
        let mut wins = self.some_move_reaches_p(is_p)?;
        if self.game.misere {
            // In misere play a position with no follower is N: it cannot be P, and it needs no reply.
            let can_move = self.some_move(|_| Ok(Condition::truth(true)))?;
            self.owe_inside(
                owed,
                ObligationKind::NotTerminal,
                None,
                is_p.clone().implies(can_move.clone()),
            )?;
            wins = can_move.implies(wins);
        }
        self.owe_inside(owed, ObligationKind::Reply, None, or([is_p.clone(), wins]))
    }

    /// The definition of the Grundy value: it is a natural number, no follower has it, and each smaller one is reached.
    pub fn owe_grundy_values(
        &self,
        owed: &mut Owed,
        value: &Term,
        smaller: Var,
        below: Option<Int>,
    ) -> Result<()> {
        if self.game.misere {
            return Err(InvariantError::ValuesInMiserePlay.into());
        }
        self.owe_inside(
            owed,
            ObligationKind::Natural,
            None,
            naturals(slice::from_ref(value)),
        )?;
        for (number, game_move) in (1..).zip(&self.game.moves) {
            self.owe_inside(
                owed,
                ObligationKind::Changes,
                Some(number),
                self.changes(game_move, value, below)?,
            )?;
        }
        self.owe_inside(
            owed,
            ObligationKind::Reaches,
            None,
            self.reaches(value, smaller)?,
        )
    }

    /// Asks for a formula at all positions of the region.
    fn owe_inside(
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

    /// Obligation `stable`: all followers of a P-position are N. They descend, so the induction knows them to be.
    fn stable(&self, game_move: &Move, is_p: &Condition) -> Result<Condition> {
        let follower_is_n = !self.blocks.at(is_p, &game_move.parts[0])?;
        Ok(is_p
            .clone()
            .implies(self.every_choice(game_move, follower_is_n)?))
    }

    /// For obligation `reply`: an N-position has a P follower. Only that one has to descend, so play need not end.
    fn some_move_reaches_p(&self, is_p: &Condition) -> Result<Condition> {
        self.some_move(|game_move| {
            Ok(and([
                self.descends(game_move)?,
                self.blocks.at(is_p, &game_move.parts[0])?,
            ]))
        })
    }

    /// Obligation `changes`: no follower has the same value. All of them descend, so the induction knows their values.
    ///
    /// A formula that is cut off says of the values from `below` on only that they are no smaller, so those may repeat.
    fn changes(&self, game_move: &Move, value: &Term, below: Option<Int>) -> Result<Condition> {
        let differs = !self.value_after(game_move, value)?.equals(value);
        let is_cut_off = below.map(|below| Term::number(below).at_most(value));
        self.every_choice(game_move, or(is_cut_off.into_iter().chain([differs])))
    }

    /// Obligation `reaches`: otherwise the least number that no follower has would be smaller than the formula says.
    fn reaches(&self, value: &Term, smaller: Var) -> Result<Condition> {
        let reached = self.some_move(|game_move| {
            Ok(self
                .value_after(game_move, value)?
                .equals(&Term::var(smaller)))
        })?;
        let values = Values::Between(Term::number(0), value.clone() - Term::number(1));
        Ok(Condition::all(
            &[Range {
                var: smaller,
                values,
            }],
            reached,
        ))
    }

    /// The value of the follower. That of a sum is the xor of the values of its parts.
    fn value_after(&self, game_move: &Move, value: &Term) -> Result<Term> {
        let mut sum = self.blocks.at(value, &game_move.parts[0])?;
        for part in &game_move.parts[1..] {
            sum = Term::binary(Binary::Xor, sum, self.blocks.at(value, part)?);
        }
        Ok(sum)
    }

    /// Some legal choice of some move meets the condition.
    fn some_move(&self, condition: impl Fn(&Move) -> Result<Condition>) -> Result<Condition> {
        let mut alternatives = Vec::new();
        for game_move in &self.game.moves {
            let wanted = and([self.blocks.is_legal(game_move)?, condition(game_move)?]);
            alternatives.push(Condition::exists(&game_move.ranges, wanted));
        }
        Ok(or(alternatives))
    }

    /// Every legal choice of the move descends and meets the condition.
    fn every_choice(&self, game_move: &Move, condition: Condition) -> Result<Condition> {
        let legal = self.blocks.is_legal(game_move)?;
        let wanted = and([self.descends(game_move)?, condition]);
        Ok(Condition::all(&game_move.ranges, legal.implies(wanted)))
    }

    /// Each part of the follower is in the region and has a lower measure, so the induction hypothesis applies to it.
    fn descends(&self, game_move: &Move) -> Result<Condition> {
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

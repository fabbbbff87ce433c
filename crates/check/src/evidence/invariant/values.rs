//! The obligations which show that the formula gives the value of every position in the region.

use super::error::InvariantError;
use super::region::Region;
use crate::error::Result;
use crate::obligation::{ObligationKind, Owed};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::fold::{and, naturals, or};
use mexcheck_language::game::Move;
use mexcheck_language::tree::{Condition, Range, Term, Values, Var};
use std::slice;

impl Region<'_> {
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
    pub fn reaches(&self, value: &Term, smaller: Var) -> Result<Condition> {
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
}

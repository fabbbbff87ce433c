//! The values of the positions about which a claim is silent, and to which no symmetry carries its formula.
//!
//! Each condition of the claim leaves out some positions. They get the first of these that fits the table: the claim's
//! formula with finitely many exceptions, a short formula, or a short formula for those with no move to a position that
//! the claim says is P. What is left over is for an automaton.

use super::symmetry::Symmetry;
use crate::formula::{Piece, Pieces, describe};
use crate::subject::Subject;
use crate::table::Table;
use mexcert_problem::{Fuel, Problem, StatedFormula, Stop};
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::fold::{and, equal, naturals, or};
use mexcheck_language::game::Game;
use mexcheck_language::tree::{Condition, Term};
use mexcheck_language::walk::Walk;
use std::collections::BTreeMap;

const MAX_EXCEPTIONS: usize = 100;
/// What the claim's formula may take at a position that the claim leaves out.
const FUEL_PER_ROW: u64 = 100_000;

enum Patch {
    Formula(Piece),
    /// Where this holds, a position is N if a move leads to one that the claim says is P.
    WinningMove(Condition),
}

pub struct Patches {
    /// The first that applies gives the value.
    list: Vec<Patch>,
    /// The positions that none was found for.
    pub left_over: Condition,
}

/// Fits patches to the table, for the claim as it can be evaluated.
pub struct Fitter<'a> {
    pub problem: &'a Problem,
    pub stated: &'a StatedFormula,
    pub symmetry: &'a Symmetry,
}

impl Fitter<'_> {
    pub fn fit(&self, table: &Table, fuel: &mut Fuel) -> Result<Patches, Stop> {
        let inside = and(self.symmetry.conditions.iter().cloned());
        let table = table.part(self.problem, &inside, fuel)?;
        let mut list = Vec::new();
        let mut left_over = Vec::new();
        let mut earlier = Vec::new();
        for condition in &self.stated.conditions {
            let guard = and(earlier.iter().cloned().chain([!condition.clone()]));
            let part = table.part(self.problem, &guard, fuel)?;
            if part.values().is_empty() {
                continue;
            }
            match self.patches_for(&part, &guard, fuel)? {
                Some(patches) => list.extend(patches),
                None => left_over.push(guard),
            }
            earlier.push(condition.clone());
        }
        let left_over = or(left_over);
        Ok(Patches { list, left_over })
    }

    fn patches_for(
        &self,
        part: &Table,
        guard: &Condition,
        fuel: &mut Fuel,
    ) -> Result<Option<Vec<Patch>>, Stop> {
        if let Some(exceptions) = self.exceptions(part, fuel)? {
            return Ok(Some(exceptions));
        }
        if let Some(patch) = short_formula(part, guard, Pieces::One, fuel)? {
            return Ok(Some(vec![patch]));
        }
        let game = &self.problem.statement.game;
        if let Some(wins) = has_winning_move(game, self.stated, self.symmetry) {
            let others = part.part(self.problem, &!wins, fuel)?;
            if let Some(patch) = short_formula(&others, guard, Pieces::One, fuel)? {
                return Ok(Some(vec![Patch::WinningMove(guard.clone()), patch]));
            }
        }
        let patch = short_formula(part, guard, Pieces::Several, fuel)?;
        Ok(patch.map(|patch| vec![patch]))
    }

    /// Outside the claim's `where` a recursion need not end. If the formula takes long, every row counts as wrong.
    fn misfits(&self, part: &Table, fuel: &mut Fuel) -> Result<Vec<usize>, Stop> {
        let rows = part.values().len();
        let units = FUEL_PER_ROW * rows as u64;
        let has_enough = fuel.left() >= units;
        let everywhere = Condition::truth(true);
        match fuel.share(units, |fuel| {
            part.misfits(&everywhere, &self.stated.formula, MAX_EXCEPTIONS + 1, fuel)
        }) {
            Err(Stop::OutOfFuel) if has_enough => Ok((0..rows).collect()),
            wrong => wrong,
        }
    }

    /// The positions at which the claim's formula is wrong, if they are few and end well before the table does.
    fn exceptions(&self, part: &Table, fuel: &mut Fuel) -> Result<Option<Vec<Patch>>, Stop> {
        let wrong = self.misfits(part, fuel)?;
        let is_far = |row: &usize| part.position(*row).iter().any(|x| 2 * x >= part.limit());
        if wrong.len() > MAX_EXCEPTIONS || wrong.iter().any(is_far) {
            return Ok(None);
        }
        let coordinates = part.instance.coordinates();
        let mut by_value: BTreeMap<u32, Vec<Condition>> = BTreeMap::new();
        for row in wrong {
            let is_there = equal(&coordinates, &Term::numbers(part.position(row)));
            let places = by_value.entry(part.values()[row]).or_default();
            places.push(is_there);
        }
        let patch = |(value, places)| {
            Patch::Formula(Piece {
                guard: or(places),
                formula: match part.subject {
                    Subject::Outcome => ValueFormula::P(Condition::truth(value == 1)),
                    Subject::Grundy => ValueFormula::Grundy(Term::number(Int::from(value))),
                },
            })
        };
        Ok(Some(by_value.into_iter().map(patch).collect()))
    }
}

fn short_formula(
    part: &Table,
    guard: &Condition,
    pieces: Pieces,
    fuel: &mut Fuel,
) -> Result<Option<Patch>, Stop> {
    let guard = guard.clone();
    let formula = describe(part, pieces, fuel)?.whole;
    Ok(formula.map(|formula| Patch::Formula(Piece { guard, formula })))
}

/// That a move leads to a position that the claim says is P, if it is a claim about outcomes.
fn has_winning_move(game: &Game, stated: &StatedFormula, symmetry: &Symmetry) -> Option<Condition> {
    let ValueFormula::P(is_p) = &stated.formula else {
        return None;
    };
    let conjuncts = stated.conditions.iter().chain([is_p]);
    let is_said_p = symmetry.at_some_image(&and(conjuncts.cloned()));
    let by_each_move = game.moves.iter().map(|game_move| {
        let follower = &game_move.parts[0];
        let wins = and([
            game_move.condition.clone(),
            naturals(follower),
            game.position.substitute(&game.coordinates, follower),
            is_said_p.substitute(&game.coordinates, follower),
        ]);
        Condition::exists(&game_move.ranges, wins)
    });
    Some(or(by_each_move))
}

impl Patches {
    /// The claim's formula with the patches before it.
    pub fn apply(&self, game: &Game, stated: &StatedFormula, symmetry: &Symmetry) -> ValueFormula {
        let mut formula = stated.formula.clone();
        for patch in self.list.iter().rev() {
            formula = match patch {
                Patch::Formula(piece) => choice(&piece.guard, &piece.formula, formula),
                Patch::WinningMove(guard) => {
                    let wins = has_winning_move(game, stated, symmetry);
                    let guard = and([guard.clone()].into_iter().chain(wins));
                    choice(&guard, &ValueFormula::P(Condition::truth(false)), formula)
                }
            };
        }
        formula
    }
}

/// An `if` between two formulas. If one is for Grundy values and the other is not, it is for outcomes.
pub fn choice(guard: &Condition, then: &ValueFormula, otherwise: ValueFormula) -> ValueFormula {
    let is_p = |formula| match formula {
        ValueFormula::P(is_p) => is_p,
        ValueFormula::Grundy(value) => value.equals(&Term::number(0)),
    };
    let guard = guard.clone();
    match (then.clone(), otherwise) {
        (ValueFormula::Grundy(then), ValueFormula::Grundy(otherwise)) => {
            ValueFormula::Grundy(Term::if_else(guard, then, otherwise))
        }
        (then, otherwise) => {
            ValueFormula::P(Condition::if_else(guard, is_p(then), is_p(otherwise)))
        }
    }
}

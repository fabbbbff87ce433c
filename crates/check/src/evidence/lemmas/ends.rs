//! The lemma `ends`: every move from a region stays in it and lowers a measure.
//!
//! By induction on the measure, every position of the region then has an outcome and, in normal play, a Grundy value. So
//! there their definitions hold as equations, and become facts. In a game with a cycle they need not: a position that
//! moves only to itself would be P just if it is not.

use super::assumed::Assumed;
use super::written::EndsText;
use crate::context::Context;
use crate::error::Result;
use crate::evidence::invariant::{self, FormulaText, Region};
use crate::obligation::{Blocks, Consulted, Domain, ObligationKind, Owed, Subject};
use mexcheck_language::fold::{and, naturals};
use mexcheck_language::game::Game;
use mexcheck_language::tree::{Condition, Term, Var};
use std::slice;

pub(super) fn assume(context: &mut Context, text: &EndsText) -> Result<Assumed> {
    // It is read as an invariant whose formula says nothing.
    let no_formula = FormulaText::P("0 = 0".into());
    let trees = invariant::read(context, text.region.as_deref(), &no_formula, &text.measure)?;
    let smaller = context.scope.fresh("smaller");

    let game = &context.statement.game;
    let region = Region::new(game, Blocks::new(context), &trees)?;
    let mut owed = Owed::new(context)?;
    region.owe_definedness(&mut owed)?;
    for (number, game_move) in (1..).zip(&game.moves) {
        let descends = region.every_choice(game_move, Condition::truth(true))?;
        region.owe_inside(&mut owed, ObligationKind::Descends, Some(number), descends)?;
    }

    let mut assumed = Assumed::default();
    for Definition { name, formula } in definitions(game, &region, smaller)? {
        let in_region = region.inside().clone().implies(formula);
        let name = format!("{}-{name}", text.name);
        assumed.add_fact(&owed, name, &game.coordinates, in_region)?;
    }
    let value = (!game.misere).then_some(Consulted::Grundy);
    for consulted in [Consulted::Outcome].into_iter().chain(value) {
        assumed.domains.push(Domain {
            subject: Subject::Position(consulted),
            arguments: game.coordinates.clone(),
            condition: region.inside().clone(),
        });
    }
    Ok(assumed.owing(owed))
}

/// What holds at the current position, if all its followers have values.
struct Definition {
    name: &'static str,
    formula: Condition,
}

/// Misere play has no Grundy values, and the outcome of a sum follows only from those of its parts.
fn definitions(game: &Game, region: &Region, smaller: Var) -> Result<Vec<Definition>> {
    let here = Term::vars(&game.coordinates);
    let is_p = Condition::p(here.clone());
    let value = Term::grundy(here);
    let mut definitions = Vec::new();
    if !game.has_sums() {
        definitions.push(Definition {
            name: "outcome",
            formula: is_p.clone().iff(has_no_win(game, region)?),
        });
    }
    if !game.misere {
        definitions.push(Definition {
            name: "value",
            formula: is_the_mex(region, &value, smaller)?,
        });
        definitions.push(Definition {
            name: "zero",
            formula: is_p.iff(value.equals(&Term::number(0))),
        });
    }
    Ok(definitions)
}

/// No move leads to P. In misere play, to have no move at all is a win too.
fn has_no_win(game: &Game, region: &Region) -> Result<Condition> {
    let reaches_p = region.some_move(|game_move| Ok(Condition::p(game_move.parts[0].clone())))?;
    if game.misere {
        let can_move = region.some_move(|_| Ok(Condition::truth(true)))?;
        return Ok(and([can_move, !reaches_p]));
    }
    Ok(!reaches_p)
}

/// The value is a natural number, no follower has it, and each smaller one is reached.
fn is_the_mex(region: &Region, value: &Term, smaller: Var) -> Result<Condition> {
    let is_kept =
        region.some_move(|game_move| Ok(region.value_after(game_move, value)?.equals(value)))?;
    Ok(and([
        naturals(slice::from_ref(value)),
        !is_kept,
        region.reaches(value, smaller)?,
    ]))
}

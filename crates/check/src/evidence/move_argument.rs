//! Evidence `move`: a legal move between two positions at which the body needs P.
//!
//! No move joins two P-positions, so the body does not hold at one of the ends.

use crate::context::Context;
use crate::error::{Result, Violation};
use crate::json::objects;
use crate::obligation::{Blocks, Consulted, Definedness, Obligation, ObligationKind, Owed};
use crate::proof::Proof;
use mexcheck_language::fold::{and, equal};
use mexcheck_language::game::{Move, StatedMove};
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Condition, ConditionKind, Term, TermKind};
use mexcheck_language::walk::{Rewriting, Walk};
use serde::{Deserialize, Serialize};

/// The ends and the choices are tuples of terms in the parameters.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct MoveArgument {
    pub from: String,
    pub to: String,
    /// Moves are counted from 1.
    #[serde(rename = "move")]
    pub move_number: usize,
    pub choices: String,
    pub by: Proof,
}

objects!(MoveArgument);

/// The move of a [`MoveArgument`], as trees.
#[derive(Clone, Debug)]
pub struct PlayedMove {
    pub from: Vec<Term>,
    pub to: Vec<Term>,
    pub move_number: usize,
    pub choices: Vec<Term>,
}

#[derive(Debug, thiserror::Error)]
pub enum MoveError {
    #[error("move {0} leads to a sum")]
    LeadsToSum(usize),
    #[error("the claim is only about the positions that it names")]
    NoCurrentPosition,
}

impl Violation for MoveError {
    fn rule(&self) -> &'static str {
        "move"
    }
}

pub fn check(context: &mut Context, argument: &MoveArgument) -> Result<()> {
    context.uses("move");
    let played = argument.read(context)?;
    let obligations = obligations(context, &played)?;
    argument.by.check(context, &obligations)
}

impl MoveArgument {
    pub fn read(&self, context: &mut Context) -> Result<PlayedMove> {
        let game_move = usable_move(context.statement, self.move_number)?;
        let coordinates = context.statement.game.coordinates.len();
        Ok(PlayedMove {
            from: context.scope.tuple(&self.from, coordinates)?,
            to: context.scope.tuple(&self.to, coordinates)?,
            move_number: self.move_number,
            choices: context.scope.tuple(&self.choices, game_move.ranges.len())?,
        })
    }
}

/// Rule `move`: the argument is about two positions. A part of a sum may well be P when the start is, and a claim about
/// named positions says nothing of the two ends.
fn usable_move(statement: &Statement, number: usize) -> Result<&Move> {
    let game_move = statement.game.numbered_move(number)?;
    if game_move.leads_to_sum() {
        return Err(MoveError::LeadsToSum(number).into());
    }
    if !statement.claim.is_about_all_positions {
        return Err(MoveError::NoCurrentPosition.into());
    }
    Ok(game_move)
}

/// What the argument owes.
pub fn obligations(context: &Context, played: &PlayedMove) -> Result<Vec<Obligation>> {
    let game_move = usable_move(context.statement, played.move_number)?;
    let blocks = Blocks::new(context);
    let mut owed = Owed::new(context)?;
    if let Some(stated) = &context.statement.claim.by_move {
        owed.add(
            ObligationKind::MoveStated,
            None,
            is_the_stated_move(blocks, stated, played)?,
        )?;
    }
    // The body need not hold at a position that the claim leaves out.
    owed.add(
        ObligationKind::StartCovered,
        None,
        blocks.is_covered(&played.from)?,
    )?;
    owed.add(
        ObligationKind::EndCovered,
        None,
        blocks.is_covered(&played.to)?,
    )?;
    owed.add(
        ObligationKind::MoveLegal,
        None,
        is_legal(blocks, game_move, played)?,
    )?;
    let needs_p = body_needs_p(context, blocks)?;
    owed.add(
        ObligationKind::StartNeedsP,
        None,
        blocks.at(&needs_p, &played.from)?,
    )?;
    owed.add(
        ObligationKind::EndNeedsP,
        None,
        blocks.at(&needs_p, &played.to)?,
    )?;
    Ok(owed.into_list())
}

/// Obligation `move-stated`: a claim with `by move` says that this very move refutes the body.
fn is_the_stated_move(
    blocks: Blocks,
    stated: &StatedMove,
    played: &PlayedMove,
) -> Result<Condition> {
    Ok(and([
        blocks.defined().of_terms(&stated.from)?,
        blocks.defined().of_terms(&stated.to)?,
        equal(&stated.from, &played.from),
        equal(&stated.to, &played.to),
    ]))
}

/// Obligation `move-legal`: the choices are in their ranges, and the move leads with them from the start to the end.
fn is_legal(blocks: Blocks, game_move: &Move, played: &PlayedMove) -> Result<Condition> {
    let mut conditions = vec![blocks.defined().of_terms(&played.choices)?];
    for range in &game_move.ranges {
        conditions.push(blocks.defined().of_terms(range.terms())?);
        conditions.push(range.contains(&Term::var(range.var)));
    }
    conditions.push(blocks.move_defined(game_move)?);
    conditions.push(blocks.is_legal(game_move)?);
    conditions.push(equal(&game_move.parts[0], &played.to));

    let legal = blocks.charged(and(conditions))?;
    let with_choices = blocks.charged(legal.substitute(&game_move.choices(), &played.choices))?;
    blocks.at(&with_choices, &played.from)
}

/// Obligations `start-needs-p` and `end-needs-p`: if the current position is N, the body consults nothing else, is
/// defined, and is false.
///
/// Take the body `grundy = x xor y`. Where `x xor y` is 0 it says P, which is false at an N-position. Elsewhere it needs
/// a Grundy value, so the obligation fails there.
fn body_needs_p(context: &Context, blocks: Blocks) -> Result<Condition> {
    let body = &context.statement.claim.body;
    let body = blocks.charged(body.rewrite_conditions(value_zero_as_p))?;
    let defined = consults_only_the_current_outcome(context, &body)?;
    Ok(at_an_n_position(&and([defined, !body])))
}

/// The body is defined, and its evaluation meets no `grundy`, and P only at the current position.
fn consults_only_the_current_outcome(context: &Context, body: &Condition) -> Result<Condition> {
    let current = Term::vars(&context.statement.game.coordinates);
    let known = |consulted, at: &[Term]| {
        let is_outcome = Condition::truth(consulted == Consulted::Outcome);
        Ok(and([is_outcome, equal(at, &current)]))
    };
    Definedness::consulting(context.budget, &known).of_condition(body)
}

/// Makes every P false. No evaluation gets to a `grundy`, so any number may stand for it.
fn at_an_n_position(condition: &Condition) -> Condition {
    condition.rewrite(Rewriting {
        term: &|term| match term.kind() {
            TermKind::Grundy(_) => Term::number(0),
            _ => term,
        },
        condition: &|condition| match condition.kind() {
            ConditionKind::P(_) => Condition::truth(false),
            _ => condition,
        },
    })
}

/// Where `grundy = g` has g = 0, it says P. Elsewhere it stays, and will count as undefined.
fn value_zero_as_p(condition: Condition) -> Condition {
    let ConditionKind::Equal(left, value) = condition.kind() else {
        return condition;
    };
    let TermKind::Grundy(at) = left.kind() else {
        return condition;
    };
    Condition::if_else(
        value.equals(&Term::number(0)),
        Condition::p(at.clone()),
        condition.clone(),
    )
}

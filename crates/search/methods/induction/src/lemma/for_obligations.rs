//! Turns what follows `obligation` and `winning move` into advice for the derivation of each obligation.
//!
//! A hint is read once, with a variable of its own for each name that an obligation may bind, such as the choice of a
//! move. For each obligation, the variable that it binds under that name then takes its place.

use super::read::{AdviceReader, Citable, renumbered_advice};
use super::winning_move::{Play, plays};
use crate::derivation::{Advice, Instance};
use crate::names::renumbered;
use mexcert_notation::{Excerpt, ObligationHint};
use mexcert_problem::GameError;
use mexcert_problem::formulas::parts;
use mexcheck::obligation::{Obligation, ObligationKind};
use mexcheck_language::game::Game;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, ConditionKind, Part, Term, Var};
use mexcheck_language::walk::Walk;
use std::collections::BTreeMap;

pub struct ObligationAdvice {
    /// With none, it is for all obligations.
    kinds: Vec<ObligationKind>,
    /// As the moves stand in the file.
    move_number: Option<usize>,
    /// They stand for the variables that an obligation binds under their names.
    inner: Vec<Var>,
    advice: Advice,
    plays: Vec<Play>,
}

/// All that the hints say of one obligation.
#[derive(Default)]
pub struct Guidance {
    /// The values of the plays are among its terms to try.
    pub advice: Advice,
    pub plays: Vec<Play>,
}

impl ObligationAdvice {
    pub fn read(
        hint: &ObligationHint,
        game: &Game,
        citable: &Citable,
        scope: &mut Scope,
    ) -> Result<ObligationAdvice, GameError> {
        scope.show_position(game)?;
        let mut inner = Vec::new();
        for name in &hint.inner_names {
            if scope.is_free_name(name) {
                inner.push(scope.bind(name)?);
            }
        }
        let mut reader = AdviceReader::new(citable, scope);
        reader.instances(&hint.advice, None)?;
        reader.cases_and_tries(&hint.advice)?;
        let mut targets = Vec::new();
        for parts in &hint.targets {
            targets.push(target(parts, game, reader.scope)?);
        }
        let advice = reader.finish();
        scope.hide(&inner);
        scope.hide_position(game);

        let mut all_plays = Vec::new();
        for target in &targets {
            for game_move in &game.moves {
                if hint.move_number.is_none_or(|n| n == game_move.declared) {
                    all_plays.extend(plays(game_move, target));
                }
            }
        }
        Ok(ObligationAdvice {
            kinds: hint.kinds.clone(),
            move_number: hint.move_number,
            inner,
            advice,
            plays: all_plays,
        })
    }

    /// The `inner` variables stand for those that an obligation binds under their names.
    pub fn new(kinds: Vec<ObligationKind>, inner: Vec<Var>, advice: Advice) -> ObligationAdvice {
        ObligationAdvice {
            kinds,
            move_number: None,
            inner,
            advice,
            plays: Vec::new(),
        }
    }

    pub fn with_instance(
        kind: ObligationKind,
        move_number: Option<usize>,
        instance: Instance,
    ) -> ObligationAdvice {
        ObligationAdvice {
            kinds: vec![kind],
            move_number,
            inner: Vec::new(),
            advice: Advice {
                instances: vec![instance],
                ..Advice::default()
            },
            plays: Vec::new(),
        }
    }

    pub fn is_for(&self, obligation: &Obligation, game: &Game) -> bool {
        let about = obligation
            .move_number
            .and_then(|n| game.numbered_move(n).ok());
        let fits_move = match (self.move_number, about) {
            (Some(number), Some(game_move)) => number == game_move.declared,
            _ => true,
        };
        fits_move && (self.kinds.is_empty() || self.kinds.contains(&obligation.kind))
    }

    /// The choices that lead to its targets, as far as the position alone settles them.
    pub fn choices(&self) -> impl Iterator<Item = &Term> {
        let named = self.advice.instances.iter().flat_map(Instance::witnesses);
        let unknown: Vec<Var> = named.chain(&self.inner).copied().collect();
        let values = self.plays.iter().flat_map(|play| &play.values);
        values.filter(move |value| !value.mentions(&unknown))
    }

    /// Leaves out what mentions a name that this goal does not bind.
    pub fn add_to(&self, guidance: &mut Guidance, goal: &Condition, scope: &Scope) {
        let all = &mut guidance.advice;
        let bound = bound_by_name(goal, scope);
        let in_goal = |var: Var| bound.get(scope.name(var)).copied();
        let mut missing = self.inner.clone();
        missing.retain(|var| in_goal(*var).is_none());
        let new_number = |var| match in_goal(var) {
            Some(own) if self.inner.contains(&var) => own,
            _ => var,
        };
        let advice = renumbered_advice(&self.advice, &new_number);

        for instance in advice.instances {
            if !is_missing(instance.arguments(), &missing) {
                all.instances.push(instance);
            } else {
                missing.extend(instance.witnesses());
            }
        }
        all.ways.extend(advice.ways);
        let cases = advice.cases.into_iter();
        all.cases
            .extend(cases.filter(|case| !case.mentions(&missing)));
        let tries = advice.tries.into_iter();
        all.tries
            .extend(tries.filter(|term| !term.mentions(&missing)));
        for mut play in self.plays.iter().cloned() {
            for value in &mut play.values {
                *value = renumbered(value, &new_number);
            }
            if !is_missing(&play.values, &missing) && !guidance.plays.contains(&play) {
                all.tries.extend(play.values.iter().cloned());
                guidance.plays.push(play);
            }
        }
    }
}

/// One position, or the parts of a sum.
fn target(parts: &[Excerpt], game: &Game, scope: &mut Scope) -> Result<Vec<Vec<Term>>, GameError> {
    let count = parts.len();
    if count > 1 && game.moves.iter().all(|each| each.parts.len() != count) {
        return Err(GameError::new(NoSuchSum(count), Some(&parts[0].span())));
    }
    let mut positions = Vec::new();
    for part in parts {
        positions.push(part.parse(|words| {
            let flat = scope.tuple(words, game.coordinates.len());
            flat.or_else(|error| scope.position(words, game).map_err(|_| error))
        })?);
    }
    Ok(positions)
}

#[derive(Debug, thiserror::Error)]
#[error("this begins a sum of {0} positions, and no move of the game leads to one")]
struct NoSuchSum(usize);

fn is_missing(terms: &[Term], missing: &[Var]) -> bool {
    terms.iter().any(|term| term.mentions(missing))
}

/// For each name, the first variable that a quantifier of the goal binds under it.
fn bound_by_name<'s>(goal: &Condition, scope: &'s Scope) -> BTreeMap<&'s str, Var> {
    let mut bound = BTreeMap::new();
    for part in parts([goal.as_part()]) {
        if let Part::Condition(condition) = part
            && let ConditionKind::Exists(range, _) = condition.kind()
            && let Some(name) = scope.names().get(range.var)
        {
            // The parts come from right to left.
            bound.insert(name.as_str(), range.var);
        }
    }
    bound
}

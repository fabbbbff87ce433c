//! Turns what follows `obligation` and `winning move` into advice for the derivation of each obligation.
//!
//! A hint is read once, with a variable of its own for each name that an obligation may bind, such as the choice of a
//! move. For each obligation, the variable that it binds under that name then takes its place.

use super::read::{AdviceReader, Citable, renumbered_advice};
use super::solve;
use crate::derivation::{Advice, Instance};
use mexcert_notation::ObligationHint;
use mexcert_problem::formulas::parts;
use mexcheck::obligation::{Obligation, ObligationKind};
use mexcheck_language::error::Result;
use mexcheck_language::game::{Game, Move};
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, ConditionKind, Part, Term, Values, Var};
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
}

impl ObligationAdvice {
    pub fn read(
        hint: &ObligationHint,
        game: &Game,
        citable: &Citable,
        scope: &mut Scope,
    ) -> Result<ObligationAdvice> {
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
        for target in &hint.targets {
            targets.push(target.parse(|words| reader.scope.tuple(words, game.coordinates.len()))?);
        }
        let mut advice = reader.finish();
        scope.hide(&inner);
        scope.hide_position(game);

        for target in &targets {
            for game_move in &game.moves {
                if hint.move_number.is_none_or(|n| n == game_move.declared) {
                    add_choices(game_move, target, &mut advice.tries);
                }
            }
        }
        Ok(ObligationAdvice {
            kinds: hint.kinds.clone(),
            move_number: hint.move_number,
            inner,
            advice,
        })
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

    /// Leaves out what mentions a name that this goal does not bind.
    pub fn add_to(&self, all: &mut Advice, goal: &Condition, scope: &Scope) {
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
            let (Instance::OfLemma { arguments, .. } | Instance::OfHypothesis { arguments, .. }) =
                &instance;
            if !arguments.iter().any(|term| term.mentions(&missing)) {
                all.instances.push(instance);
            }
        }
        let cases = advice.cases.into_iter();
        all.cases
            .extend(cases.filter(|case| !case.mentions(&missing)));
        let tries = advice.tries.into_iter();
        all.tries
            .extend(tries.filter(|term| !term.mentions(&missing)));
    }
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

/// Adds the terms for the choices with which the move may lead to the target.
fn add_choices(game_move: &Move, target: &[Term], tries: &mut Vec<Term>) {
    let choices = game_move.choices();
    let mut solved = Vec::new();
    let mut values = Vec::new();
    for range in &game_move.ranges {
        let mut found = Vec::new();
        for part in &game_move.parts {
            for (entry, wanted) in part.iter().zip(target) {
                let entry = entry.substitute(&solved, &values);
                found.extend(solve::roughly(&entry, range.var, wanted));
            }
        }
        found.retain(|term| !term.mentions(&choices));
        if let Some(first) = found.first() {
            solved.push(range.var);
            values.push(first.clone());
        }
        // The search goes through the members of a set by itself.
        if !matches!(range.values, Values::Among(_)) {
            found.retain(|term| !tries.contains(term));
            tries.extend(found);
        }
    }
}

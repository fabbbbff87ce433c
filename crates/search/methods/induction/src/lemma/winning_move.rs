//! The user's winning moves, as a lemma: the obligation with those moves in place of "some move".
//!
//! That lemma has no witness to look for, and samples can show where the moves go wrong. The obligation then follows from
//! it with no arithmetic.

use super::read::renumbered_advice;
use super::solve;
use super::stated::{StatedLemma, Wording};
use crate::derivation::{Advice, Choice, Instance};
use crate::list_terms::equations;
use crate::names::bind_like;
use mexcert_notation::print_condition;
use mexcert_problem::linear::difference;
use mexcheck::proof::induction::{Schema, Schemas};
use mexcheck_language::fold::or;
use mexcheck_language::game::{Game, Move};
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, ConditionKind, Range, Term, Values, Var};
use mexcheck_language::walk::{Rewriting, Walk};

/// One target gives at most so many ways to play one move.
const MAX_PLAYS: usize = 4;

/// A move of the game, with terms for some of its choices.
#[derive(Clone, PartialEq)]
pub struct Play {
    /// The variable of its first range, by which a goal shows that it speaks of this move.
    first_choice: Var,
    choices: Vec<Var>,
    pub values: Vec<Term>,
}

/// The ways in which the move may lead to the target, which is a sum with its parts in any order, or one position. That
/// may also be a part of the move's sum.
pub fn plays(game_move: &Move, target: &[Vec<Term>]) -> Vec<Play> {
    let count = game_move.parts.len();
    if let [position] = target {
        return plays_in_order(game_move, &vec![position; count]);
    }
    let mut plays = Vec::new();
    if target.len() != count {
        return plays;
    }
    // With up to three parts, turning and reversing gives every order.
    let mut order: Vec<&Vec<Term>> = target.iter().collect();
    for turn in 1..=2 * count {
        for play in plays_in_order(game_move, &order) {
            if !plays.contains(&play) {
                plays.push(play);
            }
        }
        order.rotate_left(1);
        if turn == count {
            order.reverse();
        }
    }
    plays
}

/// The ways to give some part of the move's result the position that is wanted for that part.
fn plays_in_order(game_move: &Move, targets: &[&Vec<Term>]) -> Vec<Play> {
    let choices = game_move.choices();
    let Some(&first_choice) = choices.first() else {
        return Vec::new();
    };
    let mut plays = vec![Play {
        first_choice,
        choices: Vec::new(),
        values: Vec::new(),
    }];
    // The search goes through the members of a set by itself.
    let ranges = game_move.ranges.iter();
    for range in ranges.filter(|range| !matches!(range.values, Values::Among(_))) {
        let mut longer = Vec::new();
        for play in plays {
            let mut exact = Vec::new();
            let mut rough = Vec::new();
            for (part, target) in game_move.parts.iter().zip(targets) {
                for (entry, wanted) in part.iter().zip(*target) {
                    let entry = entry.substitute(&play.choices, &play.values);
                    for [entry, wanted] in equations(&entry, wanted) {
                        exact.extend(solve::exactly(&entry, range.var, &wanted));
                        rough.extend(solve::roughly(&entry, range.var, &wanted));
                    }
                }
            }
            exact.retain(|value| !value.mentions(&choices));
            rough.retain(|value| !value.mentions(&choices));
            let values = if exact.is_empty() { rough } else { exact };
            if values.is_empty() {
                longer.push(play.clone());
            }
            for value in values {
                let next = play.with(range.var, value);
                if next.may_be_in(range) && !longer.contains(&next) {
                    longer.push(next);
                }
            }
        }
        longer.truncate(MAX_PLAYS);
        plays = longer;
    }
    plays
}

impl Play {
    pub fn choices(&self) -> impl Iterator<Item = Choice> {
        let pairs = self.choices.iter().zip(&self.values);
        pairs.map(|(&var, value)| Choice {
            var,
            value: value.clone(),
        })
    }

    fn with(&self, choice: Var, value: Term) -> Play {
        let mut longer = self.clone();
        longer.choices.push(choice);
        longer.values.push(value);
        longer
    }

    /// False only if its last value lies outside the range by a constant.
    fn may_be_in(&self, range: &Range) -> bool {
        let (Values::Between(low, high), Some(value)) = (&range.values, self.values.last()) else {
            return true;
        };
        let is_below = |a: &Term, b: &Term| {
            let gap = difference(a, b, 0).substitute(&self.choices, &self.values);
            gap.as_number().is_some_and(|gap| gap < 0)
        };
        !is_below(value, low) && !is_below(high, value)
    }

    /// The quantifiers over the choices, with each that has a value replaced by its instance there.
    fn instance(&self, condition: &Condition) -> Condition {
        let ConditionKind::Exists(range, body) = condition.kind() else {
            return condition.substitute(&self.choices, &self.values);
        };
        let body = self.instance(body);
        let filled = |term: Term| match term.as_var() {
            Some(_) => term.substitute(&self.choices, &self.values),
            None => term,
        };
        let range = range.rewrite(Rewriting {
            term: &filled,
            condition: &|condition| condition,
        });
        match self.choices.iter().position(|own| *own == range.var) {
            Some(index) => Condition::and([range.contains(&self.values[index]), body]),
            None => Condition::exists(&[range], body),
        }
    }
}

/// A lemma for an obligation, and the instance of it from which the obligation follows.
pub struct WinningLemma {
    pub stated: StatedLemma,
    pub instance: Instance,
}

/// What a lemma for the winning moves is made from.
pub struct Hinted<'h> {
    pub game: &'h Game,
    pub obligation: &'h Schema,
    pub advice: &'h Advice,
    pub plays: &'h [Play],
    pub schemas: &'h Schemas,
}

impl Hinted<'_> {
    /// Absent if the advice names a number that no variable of a lemma can stand for.
    pub fn lemma(&self, name: String, scope: &mut Scope) -> Option<WinningLemma> {
        let mut vars = self.obligation.vars().to_vec();
        let conclusion = self.specialized(self.obligation.statement(), true, &mut vars);
        let mut premises = Vec::new();
        let mut advice = Advice {
            cases: self.advice.cases.clone(),
            ..Advice::default()
        };
        for instance in &self.advice.instances {
            if instance.witnesses().is_empty() {
                advice.instances.push(instance.clone());
            } else {
                premises.push(self.about_witnesses(instance)?);
                vars.extend(instance.witnesses());
                advice.over_integers = true;
            }
        }
        let mut statement = conclusion;
        if !premises.is_empty() {
            statement = Condition::and(premises).implies(statement);
        }

        let mut own_vars = Vec::new();
        for var in &vars {
            let wanted = scope.name(*var).to_owned();
            own_vars.push(bind_like(scope, &wanted));
        }
        let own_number = |var| match vars.iter().position(|old| *old == var) {
            Some(index) => own_vars[index],
            None => var,
        };
        // The steps have to be about the very tree that the checker will read.
        let text = print_condition(&statement.substitute(&vars, &Term::vars(&own_vars)), scope);
        let as_read = scope.condition(&text);
        scope.hide(&own_vars);
        let stated = StatedLemma {
            name: name.clone(),
            premises: Vec::new(),
            witnesses: Vec::new(),
            conclusions: vec![as_read.ok()?],
            induction: Vec::new(),
            advice: renumbered_advice(&advice, &own_number),
            other_method: None,
            wording: Wording::Quoted {
                premise: None,
                conclusion: text,
            },
            vars: own_vars,
        };
        let instance = Instance::of_lemma(name, Term::vars(&vars));
        Some(WinningLemma { stated, instance })
    }

    /// What a lemma says of the numbers that `as` names.
    fn about_witnesses(&self, instance: &Instance) -> Option<Condition> {
        let Instance::OfLemma { name, .. } = instance else {
            return None;
        };
        let schema = self.schemas.get(name)?;
        if schema.witnesses().len() != instance.witnesses().len() {
            return None;
        }
        let vars = [schema.vars(), schema.witnesses()].concat();
        let terms = [instance.arguments(), &Term::vars(instance.witnesses())].concat();
        Some(schema.statement().substitute(&vars, &terms))
    }

    /// The condition with the plays for the moves that it asks to exist. The variable of an `all` round them, which is
    /// the value to reach, joins the free ones.
    fn specialized(
        &self,
        condition: &Condition,
        is_positive: bool,
        free: &mut Vec<Var>,
    ) -> Condition {
        let mut each = |parts: &[Condition]| -> Vec<Condition> {
            let specialized = |part| self.specialized(part, is_positive, free);
            parts.iter().map(specialized).collect()
        };
        match condition.kind() {
            ConditionKind::And(parts) => Condition::and(each(parts)),
            ConditionKind::Or(parts) => Condition::or(each(parts)),
            ConditionKind::Not(inner) => !self.specialized(inner, !is_positive, free),
            ConditionKind::Exists(range, _) if is_positive && self.starts_a_move(range.var) => {
                let plays = self.plays.iter();
                let own = plays.filter(|play| play.first_choice == range.var);
                or(own.map(|play| play.instance(condition)))
            }
            ConditionKind::Exists(range, body)
                if !is_positive && !self.starts_a_move(range.var) && self.has_moves(body) =>
            {
                free.push(range.var);
                let body = self.specialized(body, is_positive, free);
                Condition::and([range.contains(&Term::var(range.var)), body])
            }
            _ => condition.clone(),
        }
    }

    fn starts_a_move(&self, var: Var) -> bool {
        let mut firsts = self
            .game
            .moves
            .iter()
            .filter_map(|each| each.ranges.first());
        firsts.any(|range| range.var == var)
    }

    fn has_moves(&self, condition: &Condition) -> bool {
        condition.has_condition(|kind| match kind {
            ConditionKind::Exists(range, _) => self.starts_a_move(range.var),
            _ => false,
        })
    }
}

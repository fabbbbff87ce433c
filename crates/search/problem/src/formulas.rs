//! Questions about formulas, and about the rules of a game, that several methods ask.

mod calls;

pub use calls::{functions_called, groups_called};

use mexcheck_language::arithmetic::Binary;
use mexcheck_language::game::Game;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{
    Condition, ConditionKind, Function, Part, Range, Term, TermKind, Values,
};
use mexcheck_language::walk::Walk;

/// The conditions that `and` joins, at any depth, but for those that are just true.
pub fn conjuncts(condition: &Condition) -> Vec<Condition> {
    match condition.kind() {
        ConditionKind::And(parts) => parts.iter().flat_map(conjuncts).collect(),
        ConditionKind::Truth(true) => vec![],
        _ => vec![condition.clone()],
    }
}

/// The formulas and all their parts, from right to left, each before its own parts.
pub fn parts<'a>(formulas: impl IntoIterator<Item = Part<'a>>) -> impl Iterator<Item = Part<'a>> {
    let mut pending = Vec::from_iter(formulas);
    std::iter::from_fn(move || {
        let next = pending.pop()?;
        pending.extend(next.parts());
        Some(next)
    })
}

/// The terms among [`parts`].
pub fn terms<'a>(formulas: impl IntoIterator<Item = Part<'a>>) -> impl Iterator<Item = &'a Term> {
    parts(formulas).filter_map(|part| match part {
        Part::Term(term) => Some(term),
        Part::Condition(_) => None,
    })
}

/// The condition on positions, and the terms and the condition of each move.
pub fn in_rules(game: &Game) -> Vec<Part<'_>> {
    let mut found = vec![Part::Condition(&game.position)];
    for game_move in &game.moves {
        found.extend(game_move.parts.iter().flatten().map(Part::Term));
        found.extend(
            game_move
                .ranges
                .iter()
                .flat_map(Range::terms)
                .map(Part::Term),
        );
        found.push(Part::Condition(&game_move.condition));
    }
    found
}

/// Whether the condition has a range with no bound, or a recursive call.
pub fn may_not_end(condition: &Condition) -> bool {
    let has_no_bound = |range: &Range| matches!(range.values, Values::From(_));
    parts([Part::Condition(condition)]).any(|part| match part {
        Part::Term(term) => match term.kind() {
            TermKind::Least(range, _) => has_no_bound(range),
            TermKind::Call(function, _) => matches!(function, Function::Recursive(_)),
            _ => false,
        },
        Part::Condition(inner) => {
            matches!(inner.kind(), ConditionKind::Exists(range, _) if has_no_bound(range))
        }
    })
}

/// `abs(a)`, as the grammar writes it out.
pub fn abs(a: Term) -> Term {
    Term::binary(Binary::Max, a.clone(), Term::number(0) - a)
}

/// The argument, if the term is an `abs`.
pub fn as_abs(term: &Term) -> Option<&Term> {
    let TermKind::Binary(Binary::Max, a, negated) = term.kind() else {
        return None;
    };
    let TermKind::Binary(Binary::Sub, zero, b) = negated.kind() else {
        return None;
    };
    (zero.as_number() == Some(0) && a == b).then_some(a)
}

/// The premise and the conclusion, if the condition has the shape of an implication.
pub fn as_implication(condition: &Condition) -> Option<(&Condition, &Condition)> {
    let ConditionKind::Or(cases) = condition.kind() else {
        return None;
    };
    let [first, conclusion] = &cases[..] else {
        return None;
    };
    let ConditionKind::Not(premise) = first.kind() else {
        return None;
    };
    Some((premise, conclusion))
}

/// The formulas that the claim depends on. One that consults no position does not depend on the moves.
pub fn formulas_in_use(statement: &Statement) -> Vec<Part<'_>> {
    let mut formulas = if statement.claim.body.consults() {
        in_rules(&statement.game)
    } else {
        Vec::new()
    };
    formulas.extend([statement.covers.as_part(), statement.claim.body.as_part()]);
    formulas
}

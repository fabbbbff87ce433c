//! A condition that implies another, and has only comparisons that automata can express.
//!
//! Two kinds of comparison are beyond them. One has a quotient by a variable, and is kept where that quotient is small. The
//! other compares an exponent with a number, and is kept where a bound on the exponent settles it.

use mexcert_problem::formulas::terms;
use mexcert_problem::linear::{Linear, simplify};
use mexcheck_language::arithmetic::{Binary, Int, Unary};
use mexcheck_language::builtin::Builtin;
use mexcheck_language::fold::{and, folded, not, or};
use mexcheck_language::tree::{Condition, ConditionKind, Function, Part, Term, TermKind};
use mexcheck_language::walk::Walk;
use std::slice;

/// A quotient is taken case by case from 0 up to this.
const MAX_QUOTIENT: Int = 3;

pub fn of(condition: &Condition) -> Condition {
    implying(condition, true)
}

/// Whether the condition is itself such a comparison.
pub fn is_beyond_automata(condition: &Condition) -> bool {
    let (ConditionKind::Equal(a, b) | ConditionKind::AtMost(a, b)) = condition.kind() else {
        return false;
    };
    let mut summands = Vec::new();
    add_summands(a, &mut summands);
    add_summands(b, &mut summands);
    let is_number = |term: &&Term| term.as_var().is_some();
    let mixes =
        summands.iter().any(|term| counted(term).is_some()) && summands.iter().any(is_number);
    mixes || variable_quotient(condition).is_some()
}

/// A condition that implies that this one has the wanted truth.
fn implying(condition: &Condition, wanted: bool) -> Condition {
    let is_kept = !condition.as_part().any(&mut |part| match part {
        Part::Condition(inner) => is_beyond_automata(inner),
        _ => false,
    });
    if is_kept {
        return if wanted {
            condition.clone()
        } else {
            not(condition.clone())
        };
    }
    let each = |parts: &[Condition]| {
        parts
            .iter()
            .map(|part| implying(part, wanted))
            .collect::<Vec<_>>()
    };
    match condition.kind() {
        ConditionKind::Not(inner) => implying(inner, !wanted),
        ConditionKind::And(parts) if wanted => and(each(parts)),
        ConditionKind::Or(parts) if !wanted => and(each(parts)),
        ConditionKind::And(parts) | ConditionKind::Or(parts) => or(each(parts)),
        ConditionKind::Iff(a, b) => by_cases(a, b, &!b.clone(), wanted),
        ConditionKind::If(test, yes, no) => by_cases(test, yes, no, wanted),
        ConditionKind::Exists(range, body) if wanted => {
            Condition::exists(slice::from_ref(range), implying(body, true))
        }
        ConditionKind::Exists(range, body) => {
            Condition::all(slice::from_ref(range), implying(body, false))
        }
        _ => comparison(condition, wanted),
    }
}

/// Each branch is as wanted, unless the test is sure to pick the other.
fn by_cases(test: &Condition, yes: &Condition, no: &Condition, wanted: bool) -> Condition {
    and([
        or([implying(test, false), implying(yes, wanted)]),
        or([implying(test, true), implying(no, wanted)]),
    ])
}

fn comparison(condition: &Condition, wanted: bool) -> Condition {
    let with = |old: &Term, new: &Term| {
        folded(&condition.rewrite_terms(|term| if term == *old { new.clone() } else { term }))
    };
    if let Some(quotient) = variable_quotient(condition) {
        let TermKind::Binary(op, a, b) = quotient.kind() else {
            return Condition::truth(false);
        };
        let multiple = |times: Int| Term::number(times) * b.clone();
        return or((0..=MAX_QUOTIENT).map(|times| {
            let value = if *op == Binary::Div {
                Term::number(times)
            } else {
                a.clone() - multiple(times)
            };
            let is_the_quotient = [multiple(times).at_most(a), !multiple(times + 1).at_most(a)];
            and(is_the_quotient
                .into_iter()
                .chain([implying(&with(&quotient, &value), wanted)]))
        }));
    }
    let (ConditionKind::Equal(a, b) | ConditionKind::AtMost(a, b)) = condition.kind() else {
        return Condition::truth(false);
    };
    if let Some((choice, test, [yes, no])) = [a, b].into_iter().find_map(outermost_choice) {
        return by_cases(&test, &with(&choice, &yes), &with(&choice, &no), wanted);
    }
    let next = |term: &Term| term.clone() + Term::number(1);
    match (condition.kind(), wanted) {
        (ConditionKind::AtMost(..), true) => surely_at_most(a, b),
        (ConditionKind::AtMost(..), false) => surely_at_most(&next(b), a),
        (_, true) => and([surely_at_most(a, b), surely_at_most(b, a)]),
        (_, false) => or([surely_at_most(&next(a), b), surely_at_most(&next(b), a)]),
    }
}

/// The innermost quotient or remainder in the comparison whose divisor is no constant, and no power of one.
fn variable_quotient(condition: &Condition) -> Option<Term> {
    let is_variable = |divisor: &Term| {
        !matches!(
            divisor.kind(),
            TermKind::Number(_)
                | TermKind::Binary(Binary::Pow, ..)
                | TermKind::Unary(Unary::OddPart, _)
        )
    };
    let is_quotient = |term: &&Term| matches!(term.kind(), TermKind::Binary(Binary::Div | Binary::Mod, _, b) if is_variable(b));
    terms([condition.as_part()])
        .filter(is_quotient)
        .min_by_key(|term| term.size())
        .cloned()
}

/// An `if`, `min` or `max` that has only `+` and `-` around it, with its test and its branches.
fn outermost_choice(term: &Term) -> Option<(Term, Condition, [Term; 2])> {
    let (test, branches) = match term.kind() {
        TermKind::Binary(Binary::Add | Binary::Sub, a, b) => {
            return outermost_choice(a).or_else(|| outermost_choice(b));
        }
        TermKind::If(test, yes, no) => (test.clone(), [yes, no]),
        TermKind::Binary(Binary::Min, a, b) => (a.at_most(b), [a, b]),
        TermKind::Binary(Binary::Max, a, b) => (a.at_most(b), [b, a]),
        _ => return None,
    };
    Some((term.clone(), test, branches.map(Term::clone)))
}

/// The terms that may be added up in this one, whichever way its choices go.
fn add_summands<'t>(term: &'t Term, summands: &mut Vec<&'t Term>) {
    match term.kind() {
        TermKind::Binary(Binary::Add | Binary::Sub | Binary::Min | Binary::Max, a, b)
        | TermKind::If(_, a, b) => {
            add_summands(a, summands);
            add_summands(b, summands);
        }
        _ => summands.push(term),
    }
}

/// If the term counts digits of a number, that number. From 1 on, the count is between 0 and the number.
fn counted(term: &Term) -> Option<&Term> {
    match term.kind() {
        TermKind::Call(Function::Builtin(Builtin::Valuation), arguments) => arguments.first(),
        TermKind::Unary(Unary::Popcount | Unary::BitLength, number) => Some(number),
        _ => None,
    }
}

/// `a <= b`, with each count at the worst of its bounds.
fn surely_at_most(a: &Term, b: &Term) -> Condition {
    let mut premises = Vec::new();
    let slack = bounded(&(b.clone() - a.clone()), true, &mut premises);
    premises.push(Term::number(0).at_most(&Linear::new(&slack).term()));
    simplify(&and(premises))
}

/// A bound from below or from above. The premises are those under which it holds.
fn bounded(term: &Term, from_below: bool, premises: &mut Vec<Condition>) -> Term {
    match (term.kind(), counted(term)) {
        (TermKind::Binary(Binary::Add, a, b), _) => {
            bounded(a, from_below, premises) + bounded(b, from_below, premises)
        }
        (TermKind::Binary(Binary::Sub, a, b), _) => {
            bounded(a, from_below, premises) - bounded(b, !from_below, premises)
        }
        (TermKind::Call(..), Some(number)) if !from_below => {
            premises.push(Term::number(1).at_most(number));
            number.clone() - Term::number(1)
        }
        (_, Some(number)) => {
            premises.push(Term::number(1).at_most(number));
            if from_below {
                Term::number(0)
            } else {
                number.clone()
            }
        }
        _ => term.clone(),
    }
}

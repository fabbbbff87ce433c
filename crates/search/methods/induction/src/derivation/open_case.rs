//! The case in which a goal stays open, in the words that its user would write.
//!
//! The search knows no `mod`, `min` or `max`, only quotients and `if`s. Here they are put back.

use mexcert_notation::print_condition;
use mexcert_problem::linear::{Linear, Multiple, difference};
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, ConditionKind, Term, TermKind};
use mexcheck_language::walk::{Rewriting, Walk};

/// What is known in a case where the goal fails, and in which the search found no contradiction.
#[derive(Debug)]
pub struct OpenCase {
    /// It has a name for each variable of the conditions, and no two have the same.
    pub scope: Scope,
    /// The case of the negated goal, and of the instances that the user asks for.
    pub assumed: Vec<Condition>,
    /// What definitions and lemmas add there, the nearest to the goal first.
    pub derived: Vec<Condition>,
    /// At so many small values the goal was evaluated, and was true.
    pub borne_out_at: usize,
}

/// The rest of a sentence that begins with the goal, and then a line for each condition.
pub fn shown(case: &OpenCase) -> String {
    let mut lines = vec![match case.borne_out_at {
        0 => "is open, and could not be tried at any sample".into(),
        count => format!("is open, although it holds at all {count} samples tried"),
    }];
    for (heading, conditions) in [
        ("a lemma or a hint has to rule out this case", &case.assumed),
        ("there it is also known that", &case.derived),
    ] {
        if !conditions.is_empty() {
            lines.push(format!("  {heading}:"));
        }
        for condition in conditions {
            let text = print_condition(&as_written(condition), &case.scope);
            lines.push(format!("    {text}"));
        }
    }
    lines.join("\n")
}

fn as_written(condition: &Condition) -> Condition {
    condition.rewrite(Rewriting {
        term: &|term| {
            as_extreme(&term)
                .or_else(|| sum_with_remainders(&term))
                .unwrap_or(term)
        },
        condition: &|condition| comparison_with_remainders(&condition).unwrap_or(condition),
    })
}

/// `min(a, b)` for `if b - a >= 0 then a else b`, and likewise `max`.
fn as_extreme(term: &Term) -> Option<Term> {
    let TermKind::If(test, yes, no) = term.kind() else {
        return None;
    };
    let ConditionKind::AtMost(low, high) = test.kind() else {
        return None;
    };
    let slack = difference(high, low, 0);
    let is_slack = |a, b| difference(&difference(a, b, 0), &slack, 0).as_number() == Some(0);
    if is_slack(no, yes) {
        return Some(Term::binary(Binary::Min, yes.clone(), no.clone()));
    }
    is_slack(yes, no).then(|| Term::binary(Binary::Max, no.clone(), yes.clone()))
}

fn sum_with_remainders(term: &Term) -> Option<Term> {
    with_remainders(term).map(|sum| sum.term())
}

fn comparison_with_remainders(condition: &Condition) -> Option<Condition> {
    let (ConditionKind::AtMost(a, b) | ConditionKind::Equal(a, b)) = condition.kind() else {
        return None;
    };
    let slack = with_remainders(&(b.clone() - a.clone()))?;
    let side = |sign| slack.side(sign).unwrap_or(Term::number(0));
    let is_remainder = matches!(side(-1).kind(), TermKind::Binary(Binary::Mod, ..));
    Some(match condition.kind() {
        // That a remainder is not negative goes without saying.
        _ if is_remainder && side(1).as_number() == Some(0) => side(-1).equals(&side(1)),
        ConditionKind::AtMost(..) => side(-1).at_most(&side(1)),
        _ if side(1).as_number().is_some() => side(-1).equals(&side(1)),
        _ => side(1).equals(&side(-1)),
    })
}

/// The sum with `a - (a mod m)` for `m * (a div m)`, wherever that makes it shorter. Absent if it does nowhere.
fn with_remainders(sum: &Term) -> Option<Linear> {
    let linear = Linear::new(sum);
    for Multiple { factor, term } in &linear.multiples {
        let Some((count, dividend, divisor)) = as_multiple(*factor, term) else {
            continue;
        };
        let remainder = Term::binary(Binary::Mod, dividend.clone(), divisor.clone());
        let rest = sum.clone() - Term::number(*factor) * term.clone();
        let other = Linear::new(&(rest + Term::number(count) * (dividend.clone() - remainder)));
        if other.multiples.len() < linear.multiples.len() {
            return Some(with_remainders(&other.term()).unwrap_or(other));
        }
    }
    None
}

/// If the summand is `count * m * (a div m)`: the count, a and m.
fn as_multiple(factor: Int, term: &Term) -> Option<(Int, &Term, &Term)> {
    match term.kind() {
        TermKind::Binary(Binary::Div, dividend, divisor) => {
            let number = divisor.as_number().filter(|number| *number > 0)?;
            (factor % number == 0).then_some((factor / number, dividend, divisor))
        }
        TermKind::Binary(Binary::Mul, left, right) => match right.kind() {
            TermKind::Binary(Binary::Div, dividend, divisor) if divisor == left => {
                Some((factor, dividend, divisor))
            }
            _ => None,
        },
        _ => None,
    }
}

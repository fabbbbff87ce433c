//! The regions and formulas that the text of a claim, or its `proof`, suggests for an invariant. No position is looked at.

use crate::formulas::{as_implication, conjuncts};
use crate::problem::Problem;
use mexcert_notation::Given;
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::fold::{and, fold_condition, fold_term, folded};
use mexcheck_language::game::Claim;
use mexcheck_language::statement::Statement;
use mexcheck_language::syntax::Grammar;
use mexcheck_language::tree::{Condition, ConditionKind, Term};
use mexcheck_language::walk::{Rewriting, Walk};

/// So many regions are paired with the formula.
const MAX_REGIONS: usize = 12;

#[derive(Clone, PartialEq, Eq)]
pub struct Suggestion {
    pub region: Condition,
    pub formula: ValueFormula,
}

/// A formula that a claim gives in so many words, and the conditions under which it does.
pub struct StatedFormula {
    pub conditions: Vec<Condition>,
    pub formula: ValueFormula,
}

impl StatedFormula {
    pub fn of(statement: &Statement) -> Option<StatedFormula> {
        let (conditions, body) = without_premises(&uncluttered(statement));
        let formula = stated(&body, &Term::vars(&statement.game.coordinates))?;
        Some(StatedFormula {
            conditions,
            formula,
        })
    }
}

/// The guards of list entries are the business of the claim, and would only clutter a guess.
fn uncluttered(statement: &Statement) -> Claim {
    let mut claim = statement.claim.clone();
    if statement.scope.grammar() != Grammar::First {
        claim.body = folded(&claim.body);
        claim.domain = folded(&claim.domain);
    }
    claim
}

/// Likeliest first. A formula or a region that the user gives takes the place of the claim's.
pub fn suggestions(problem: &Problem, given: &Given) -> Vec<Suggestion> {
    let mut found = match &given.formula {
        None => own_suggestions(problem),
        Some(formula) => {
            let (conditions, _) = without_premises(&uncluttered(problem.rewritten()));
            let with_formula = |region| Suggestion {
                region: and(region),
                formula: formula.clone(),
            };
            regions(&conditions).into_iter().map(with_formula).collect()
        }
    };
    if let Some(region) = &given.region {
        for suggestion in &mut found {
            suggestion.region = region.clone();
        }
    }
    let mut distinct = Vec::new();
    for suggestion in found {
        if !distinct.contains(&suggestion) {
            distinct.push(suggestion);
        }
    }
    distinct
}

fn own_suggestions(problem: &Problem) -> Vec<Suggestion> {
    let statement = problem.rewritten();
    if !statement.claim.body.consults() {
        return vec![Suggestion {
            region: Condition::truth(false),
            formula: ValueFormula::Grundy(Term::number(0)),
        }];
    }
    let current = Term::vars(&statement.game.coordinates);
    let mut found = from_claim(&uncluttered(statement), &current);
    if let Some(bound) = problem.text.up_to {
        let in_box = and(current.iter().map(|x| x.at_most(&Term::number(bound.0))));
        for Suggestion { region, formula } in found.iter().take(2).cloned().collect::<Vec<_>>() {
            found.push(Suggestion {
                region: and([region, in_box.clone()]),
                formula,
            });
        }
    }
    found
}

fn from_claim(claim: &Claim, current: &[Term]) -> Vec<Suggestion> {
    let (conditions, body) = without_premises(claim);
    let if_p = assuming(&body, current, true);
    let formula = stated(&body, current).or_else(|| implied(&body, current).map(ValueFormula::P));

    let mut found = Vec::new();
    for region in regions(&conditions) {
        // A body that is just P or N leaves it to the `where` to say which positions those are.
        let rest = and(conditions
            .iter()
            .filter(|condition| !region.contains(condition))
            .cloned());
        let by_where = if_p.as_ref().map(|if_p| {
            if if_p.as_truth() == Some(true) {
                rest
            } else {
                !rest
            }
        });
        if let Some(formula) = formula.clone().or(by_where.map(ValueFormula::P)) {
            found.push(Suggestion {
                region: and(region),
                formula,
            });
        }
    }
    // `grundy = 0` is read above as "P". It is also what any formula for the value comes to on empty lists.
    if body == value_is_zero(current) {
        found.push(Suggestion {
            region: Condition::truth(true),
            formula: ValueFormula::Grundy(Term::number(0)),
        });
    }
    found
}

/// The conditions in the claim's `where` and in those premises that consult no position, and the rest of the body.
fn without_premises(claim: &Claim) -> (Vec<Condition>, Condition) {
    let mut conditions = conjuncts(&claim.domain);
    let mut body = &claim.body;
    while let Some((premise, conclusion)) = as_implication(body)
        && !premise.consults()
    {
        conditions.extend(conjuncts(premise));
        body = conclusion;
    }
    (conditions, body.clone())
}

/// None of the conditions, all of them, each alone, and all but each.
fn regions(conditions: &[Condition]) -> Vec<Vec<Condition>> {
    let mut regions = vec![vec![], conditions.to_vec()];
    if conditions.len() > 1 {
        regions.extend(conditions.iter().map(|condition| vec![condition.clone()]));
        regions.extend(
            (0..conditions.len()).map(|i| [&conditions[..i], &conditions[i + 1..]].concat()),
        );
    }
    regions.truncate(MAX_REGIONS);
    regions
}

/// The formula in `P iff F`, `N iff F` or `grundy = F`, either way round, alone or in a conjunction.
fn stated(body: &Condition, current: &[Term]) -> Option<ValueFormula> {
    match body.kind() {
        ConditionKind::And(parts) => parts.iter().find_map(|part| stated(part, current)),
        ConditionKind::Iff(a, b) => {
            stated_outcome(a, b, current).or_else(|| stated_outcome(b, a, current))
        }
        ConditionKind::Equal(a, b) if *body != value_is_zero(current) => {
            stated_value(a, b, current).or_else(|| stated_value(b, a, current))
        }
        _ => None,
    }
}

fn stated_outcome(
    outcome: &Condition,
    formula: &Condition,
    current: &[Term],
) -> Option<ValueFormula> {
    let is_p = Condition::p(current.to_vec());
    if formula.consults() {
        None
    } else if *outcome == is_p {
        Some(ValueFormula::P(formula.clone()))
    } else if *outcome == !is_p {
        Some(ValueFormula::P(!formula.clone()))
    } else {
        None
    }
}

fn stated_value(value: &Term, formula: &Term, current: &[Term]) -> Option<ValueFormula> {
    let is_stated = *value == Term::grundy(current.to_vec()) && !formula.consults();
    is_stated.then(|| ValueFormula::Grundy(formula.clone()))
}

/// What the body asks of a P-position or, if that is nothing, the opposite of what it asks of an N-position.
fn implied(body: &Condition, current: &[Term]) -> Option<Condition> {
    let asked = |is_p| assuming(body, current, is_p).filter(|rest| rest.as_truth().is_none());
    asked(true).or_else(|| asked(false).map(|of_n| !of_n))
}

fn value_is_zero(position: &[Term]) -> Condition {
    Term::grundy(position.to_vec()).equals(&Term::number(0))
}

/// The body if the current position is P, or is N, provided that it consults nothing else.
fn assuming(body: &Condition, current: &[Term], is_p: bool) -> Option<Condition> {
    let is_zero = value_is_zero(current);
    let simplified = |condition: Condition| match condition.kind() {
        ConditionKind::P(at) if at == current => Condition::truth(is_p),
        _ if condition == is_zero => Condition::truth(is_p),
        ConditionKind::Iff(a, b) if a.as_truth() == Some(true) => b.clone(),
        ConditionKind::Iff(a, b) if b.as_truth() == Some(true) => a.clone(),
        _ => fold_condition(condition),
    };
    let rest = body.rewrite(Rewriting {
        term: &fold_term,
        condition: &simplified,
    });
    (!rest.consults()).then_some(rest)
}

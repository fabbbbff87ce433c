//! The instances of universals that a case violates, and those that would bring new terms into it.
//!
//! Terms are chosen for one variable after another, as long as the instance may still fail in the model.
//!
//! | module | job |
//! |---|---|
//! | `terms` | The terms of the case, which any variable may be tried at. |
//! | `choice` | The terms chosen so far, and what the model says of the universal with them. |
//! | `solving` | Solves a trigger or an inequality for a variable. |
//! | `sources` | Where the terms for a variable come from, and what each costs. |

mod choice;
mod solving;
mod sources;
mod terms;

pub use terms::Terms;

use super::case::Case;
use super::generations::Generation;
use super::universal::{Origin, Trigger, Universal};
use crate::derivation::allowance::Allowance;
use crate::derivation::clauses::Clauses;
use crate::derivation::facts::{Facts, Rule};
use crate::derivation::failure::Result;
use crate::derivation::normal_form::Operator;
use crate::derivation::refutation::Refutation;
use crate::derivation::symbol::{OverList, SymbolKind};
use choice::{Choice, Truth, Value};
use mexcheck::proof::induction::Polynomial;
use mexcheck_language::arithmetic::Int;
use std::collections::BTreeMap;

/// An instance that is violated may cost so much more than the level.
const VIOLATED_MARGIN: Generation = 3;
/// What an instance costs besides if it brings in an operator that the case lacks, as `grundy` in a case about `P`.
const FOREIGN_COST: Generation = 2;
/// What it costs besides to take the last member off a sum over a list.
const FOLD_COST: Generation = 5;
/// So many choices are looked at for one universal in one round.
const MAX_CHOICES: usize = 4000;
const CHOICE_WORK: u64 = 600;

pub struct Candidate {
    pub rule: Rule,
    /// The index of its universal. An unfolding has none.
    pub universal: Option<usize>,
    pub terms: Vec<Polynomial>,
    pub cost: Generation,
}

/// Each kind has only the cheapest that were found.
#[derive(Default)]
pub struct Candidates {
    pub violated: Vec<Candidate>,
    pub new: Vec<Candidate>,
}

pub fn candidates(
    refutation: &mut Refutation,
    universals: &[Universal],
    case: &Case,
    terms: &Terms,
    level: Generation,
    allowance: &mut Allowance,
) -> Result<Candidates> {
    let Refutation { facts, clauses, .. } = refutation;
    let mut found = Candidates::default();
    if !terms.only_evident {
        found.new = unfoldings(facts, case, level);
    }
    for (index, universal) in universals.iter().enumerate() {
        if !is_due(universal, index, case) {
            continue;
        }
        let cheapest = |list: &[Candidate]| list.iter().map(|each| each.cost + 1).min();
        let new_below = match found.violated.is_empty() {
            true => cheapest(&found.new).unwrap_or(level),
            false => 0,
        };
        let mut matcher = Matcher {
            facts,
            clauses,
            case,
            terms,
            universal,
            violated_below: cheapest(&found.violated).unwrap_or(level + VIOLATED_MARGIN) + 1,
            new_below,
            choices: 0,
            work: 0,
            complete: BTreeMap::new(),
        };
        matcher.extend(&Choice::empty(universal))?;
        matcher.hand_over(index, &mut found);
        allowance.spend(matcher.work)?;
    }
    keep_cheapest(&mut found.violated, 1);
    keep_cheapest(&mut found.new, 0);
    Ok(found)
}

fn keep_cheapest(candidates: &mut Vec<Candidate>, margin: Generation) {
    candidates.sort_by_key(|candidate| candidate.cost);
    if let Some(least) = candidates.first().map(|candidate| candidate.cost) {
        candidates.retain(|candidate| candidate.cost <= least + margin);
    }
}

/// A lemma that is about some operators has nothing to say in a case that has none of them. A quotient counts only if
/// there is no other.
fn is_due(universal: &Universal, index: usize, case: &Case) -> bool {
    let mut triggers = universal.triggers.iter();
    let is_quotient = |trigger: &Trigger| trigger.operator == Operator::DIV;
    let is_in_case = |trigger: &Trigger| case.classes.contains_key(&trigger.operator);
    match universal.origin {
        Origin::Fact { .. } => case.universals.contains(&index),
        Origin::Hypothesis => true,
        _ if universal.triggers.is_empty() => true,
        Origin::Definition(_) => triggers.any(|trigger| trigger.cost == 0 && is_in_case(trigger)),
        _ if triggers.clone().all(is_quotient) => triggers.any(is_in_case),
        _ => triggers.any(|trigger| !is_quotient(trigger) && is_in_case(trigger)),
    }
}

/// The symbols that bind a variable, where no equal atom has been unfolded.
fn unfoldings(facts: &Facts, case: &Case, level: Generation) -> Vec<Candidate> {
    let rule = |atom| facts.application(atom).cloned().map(Rule::Unfold);
    let mut found = Vec::new();
    for class in case.classes.values().flat_map(BTreeMap::values) {
        let is_late = matches!(
            facts.over_list(class.atoms[0]),
            Some(OverList::Joins | OverList::Sorts)
        );
        let generation = class.generation + if is_late { FOLD_COST } else { 0 };
        if generation >= level
            || facts.symbol_kind_of_atom(class.atoms[0]) != Some(SymbolKind::Binder)
        {
            continue;
        }
        let rules: Vec<Rule> = class.atoms.iter().copied().filter_map(rule).collect();
        if !rules.iter().any(|rule| facts.has_tried(rule)) {
            found.push(Candidate {
                rule: rules[0].clone(),
                universal: None,
                terms: Vec::new(),
                cost: generation,
            });
        }
    }
    found
}

/// What tells two instances apart: the value of a term if the model has one, and otherwise the term.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Value(Int),
    Term(Polynomial),
}

struct Complete {
    terms: Vec<Polynomial>,
    cost: Generation,
    is_violated: bool,
}

/// The search for the instances of one universal.
struct Matcher<'m, 'a> {
    facts: &'m mut Facts<'a>,
    clauses: &'m Clauses,
    case: &'m Case,
    terms: &'m Terms,
    universal: &'m Universal,
    /// Instances are wanted only if they cost less than these.
    violated_below: Generation,
    new_below: Generation,
    choices: usize,
    work: u64,
    complete: BTreeMap<Vec<Key>, Complete>,
}

impl Matcher<'_, '_> {
    fn extend(&mut self, choice: &Choice) -> Result<()> {
        let cost = choice.cost();
        if cost >= self.violated_below || self.choices >= MAX_CHOICES {
            return Ok(());
        }
        self.choices += 1;
        self.work += CHOICE_WORK;
        let truth = self.truth(&self.universal.body, choice)?;
        if truth == Truth::True || (truth == Truth::Unknown && cost >= self.new_below) {
            return Ok(());
        }
        let Some(variable) = self.next_variable(choice) else {
            return self.finish(choice, truth);
        };
        let mut longer = self.choices_for(variable, choice)?;
        longer.sort_by_key(Choice::cost);
        for choice in &longer {
            self.extend(choice)?;
        }
        Ok(())
    }

    fn finish(&mut self, choice: &Choice, truth: Truth) -> Result<()> {
        let universal = self.universal;
        let is_violated = truth == Truth::False;
        let mut cost = choice.cost();
        if !is_violated {
            let is_foreign = |operator: &Operator| {
                let kind = self.facts.symbol_kind(*operator);
                let is_lemma = matches!(universal.origin, Origin::Lemma(_));
                !self.case.classes.contains_key(operator)
                    && (is_lemma || kind == Some(SymbolKind::Defined))
            };
            let is_known = matches!(universal.origin, Origin::Definition(_) | Origin::Lemma(_));
            if is_known && universal.operators.iter().any(is_foreign) {
                cost += FOREIGN_COST;
            }
            if cost >= self.new_below {
                return Ok(());
            }
        }
        let terms = choice.own_terms(universal);
        if universal.instances.contains(&terms) {
            return Ok(());
        }
        let key = self.key(&terms)?;
        let rank = (!is_violated, cost);
        let is_better = |other: &Complete| rank < (!other.is_violated, other.cost);
        if self.complete.get(&key).is_none_or(is_better) {
            let complete = Complete {
                terms,
                cost,
                is_violated,
            };
            self.complete.insert(key, complete);
        }
        Ok(())
    }

    fn key(&mut self, terms: &[Polynomial]) -> Result<Vec<Key>> {
        let mut key = Vec::new();
        for term in terms {
            key.push(match self.ground_value(term)? {
                Value::Known(value) => Key::Value(value),
                _ => Key::Term(term.clone()),
            });
        }
        Ok(key)
    }

    /// An instance that is not violated is left out if an earlier one is the same in this model.
    fn hand_over(&mut self, index: usize, found: &mut Candidates) {
        let universal = self.universal;
        if self.complete.values().any(|each| !each.is_violated) {
            for earlier in &universal.instances {
                if let Ok(key) = self.key(earlier)
                    && self
                        .complete
                        .get(&key)
                        .is_some_and(|same| !same.is_violated)
                {
                    self.complete.remove(&key);
                }
            }
        }
        for complete in std::mem::take(&mut self.complete).into_values() {
            let list = match complete.is_violated {
                true => &mut found.violated,
                false => &mut found.new,
            };
            list.push(Candidate {
                rule: universal.rule(complete.terms.clone()),
                universal: Some(index),
                terms: complete.terms,
                cost: complete.cost,
            });
        }
    }
}

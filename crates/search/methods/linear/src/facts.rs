//! The facts of a derivation, each with the rule that gives it. Only those that the refutation needs are written.

use crate::cases::Split;
use crate::form::Form;
use mexcheck::proof::induction::AtomNumber;
use mexcheck_language::arithmetic::Int;
use rustc_hash::FxHashMap;

/// Facts are numbered from 0, each after those that it cites.
pub type FactId = usize;

/// Fact 0 is the negated goal.
pub const NEGATED_GOAL: FactId = 0;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Rule {
    NegatedGoal,
    /// The axiom `if` or `div`, at this atom.
    Axiom(AtomNumber),
    Obtain(FactId, Vec<AtomNumber>),
    Cases(FactId, Split),
    /// At most one term for each `all`.
    Witness(FactId, Vec<Option<Form>>),
    /// These multiples of inequalities add up to a negative number.
    Linear(Vec<(Int, Form)>),
    /// The inequalities contradict the facts.
    Resolve(Vec<Form>, Vec<FactId>),
}

pub struct Facts {
    rules: Vec<Rule>,
    ids: FxHashMap<Rule, FactId>,
}

impl Facts {
    pub fn new() -> Facts {
        Facts {
            rules: vec![Rule::NegatedGoal],
            ids: FxHashMap::default(),
        }
    }

    /// The fact that the rule gives, which may be known already.
    pub fn add(&mut self, rule: Rule) -> FactId {
        *self.ids.entry(rule).or_insert_with_key(|rule| {
            self.rules.push(rule.clone());
            self.rules.len() - 1
        })
    }

    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }
}

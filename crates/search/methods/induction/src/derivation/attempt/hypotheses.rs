//! The facts that an attempt starts from: the induction hypothesis, the instances that the user asks for, and the lemmas
//! that say that something exists.

use super::{Attempt, Obtained, Unsatisfied};
use crate::derivation::facts::{FactId, Rule};
use crate::derivation::failure::Result;
use crate::derivation::goal::{Descent, Instance};
use crate::derivation::normal_form::shifted;
use crate::derivation::refutation::Role;
use crate::derivation::witness::GoalTerms;
use mexcheck::proof::induction::{Bindings, Polynomial};
use mexcheck_language::arithmetic::Binary;
use std::rc::Rc;

/// Lemmas that say that something exists are tried at so many tuples of terms.
const MAX_TUPLES: usize = 16;

/// What the goal may be derived from, besides the instances that the search finds.
#[derive(Default)]
pub(super) struct Hypotheses {
    pub facts: Vec<FactId>,
    /// Terms in the variables that these facts bring in, from which witnesses may be made.
    pub extra_terms: Vec<Polynomial>,
    /// For each witness of the goal, the one that the induction hypothesis gives.
    pub earlier_witnesses: Bindings,
}

impl Attempt<'_> {
    pub(super) fn hypotheses(&mut self, descent: Option<Descent>) -> Result<Hypotheses> {
        let mut hypotheses = Hypotheses::default();
        for rule in self.hypothesis_rules(descent)? {
            let is_of_induction = matches!(rule, Rule::Induct(_));
            let unsatisfied = if is_of_induction {
                Unsatisfied::Drop
            } else {
                Unsatisfied::Keep
            };
            let obtained = self.obtain(rule, unsatisfied)?;
            hypotheses.facts.push(obtained.fact);
            let values = self.facts().vars(&obtained.vars);
            for value in &values {
                // After a halving, the witness is often the earlier one with a digit appended.
                let twice = value.clone().plus(1, value)?;
                hypotheses.extra_terms.extend([value.clone(), twice]);
            }
            if is_of_induction {
                for (witness, value) in self.goal.schema.witnesses().iter().zip(values) {
                    hypotheses
                        .earlier_witnesses
                        .insert(*witness, Rc::new(value));
                }
            }
        }
        Ok(hypotheses)
    }

    /// The instances that the user asks for, and the induction hypothesis unless that is among them.
    fn hypothesis_rules(&mut self, descent: Option<Descent>) -> Result<Vec<Rule>> {
        let mut rules = Vec::new();
        for instance in &self.goal.advice.instances {
            rules.push(match instance {
                Instance::OfLemma {
                    name, arguments, ..
                } => Rule::Use(name.clone(), self.normalize(arguments, &Bindings::new())?),
                Instance::OfHypothesis { arguments, .. } => {
                    Rule::Induct(self.normalize(arguments, &Bindings::new())?)
                }
            });
        }
        if let Some(descent) = descent
            && !rules.iter().any(|rule| matches!(rule, Rule::Induct(_)))
        {
            rules.push(Rule::Induct(self.smaller_values(descent)?));
        }
        Ok(rules)
    }

    pub(super) fn smaller_values(&mut self, descent: Descent) -> Result<Vec<Polynomial>> {
        let two = Polynomial::constant(2)?;
        let mut values = Vec::new();
        for var in self.goal.schema.vars() {
            let value = self.facts().var(*var);
            values.push(match descent {
                _ if !self.goal.advice.induction.contains(var) => value,
                Descent::Halve => self.facts().apply(Binary::Div, &value, &two)?,
                Descent::Decrement => shifted(&value, -1)?,
            });
        }
        Ok(values)
    }

    /// The lemmas that say that something exists, at the goal's terms.
    pub(super) fn existence_facts(&mut self, negated_goal: FactId) -> Result<Vec<Obtained>> {
        let opened = self.open(negated_goal)?;
        let goal_terms = self.goal_terms(&opened)?;
        let mut rules = Vec::new();
        for pattern in &self.refutation.patterns {
            if pattern.is_existential() {
                for tuple in tuples_for(&pattern.roles, &goal_terms)? {
                    rules.push(Rule::Use(pattern.name.clone(), tuple));
                }
            }
        }
        let mut facts = Vec::new();
        for rule in rules {
            facts.push(self.obtain(rule, Unsatisfied::Keep)?);
        }
        Ok(facts)
    }
}

/// The first tuples of distinct terms of the goal that suit these roles.
fn tuples_for(roles: &[Role], goal_terms: &GoalTerms) -> Result<Vec<Vec<Polynomial>>> {
    let mut tuples = vec![Vec::new()];
    for role in roles {
        let suited = match &role.operator {
            Some(operator) => goal_terms.operands.get(operator),
            None => Some(&goal_terms.vars),
        };
        let mut longer = Vec::new();
        for tuple in &tuples {
            for term in suited.into_iter().flatten() {
                let value = shifted(term, -role.shift)?;
                if !tuple.contains(&value) {
                    longer.push([tuple.as_slice(), &[value]].concat());
                }
            }
        }
        longer.truncate(MAX_TUPLES);
        tuples = longer;
    }
    Ok(tuples)
}

//! Conditions on linear forms. They have the structure that the checker gives them, so quantifiers come in its order.

use crate::error::Obstacle;
use crate::form::Form;
use mexcert_problem::Stop;
use mexcheck::proof::induction::{self, Quantified, Quantifier};
use std::rc::Rc;

#[derive(Clone)]
pub enum Formula {
    /// The form is at least 0.
    Holds(Form),
    And(Vec<Formula>),
    Or(Vec<Formula>),
    Quantified(Rc<Quantified>),
}

impl Formula {
    pub fn of(formula: &induction::Formula) -> Result<Formula, Obstacle> {
        let each = |parts: &[induction::Formula]| -> Result<Vec<_>, _> {
            parts.iter().map(Formula::of).collect()
        };
        Ok(match formula {
            induction::Formula::AtLeast { form, bound } => {
                Formula::Holds(Form::of(form)?.raised(-bound))
            }
            induction::Formula::And(parts) => Formula::And(each(parts)?),
            induction::Formula::Or(parts) => Formula::Or(each(parts)?),
            induction::Formula::Quantified(quantified) => Formula::Quantified(quantified.clone()),
        })
    }

    /// The number of its inequalities.
    pub fn size(&self) -> u64 {
        match self {
            Formula::Holds(_) => 1,
            Formula::And(parts) | Formula::Or(parts) => parts.iter().map(Formula::size).sum(),
            Formula::Quantified(_) => 0,
        }
    }

    /// The number of its outermost quantifiers of this kind.
    pub fn count(&self, quantifier: Quantifier) -> usize {
        match self {
            Formula::Holds(_) => 0,
            Formula::And(parts) | Formula::Or(parts) => {
                parts.iter().map(|part| part.count(quantifier)).sum()
            }
            Formula::Quantified(quantified) => usize::from(quantified.quantifier() == quantifier),
        }
    }

    /// Replaces each of those, from the left, as the rules `obtain` and `witness` do.
    pub fn replace(
        &mut self,
        quantifier: Quantifier,
        instance: &mut dyn FnMut(&Quantified) -> Result<Formula, Stop>,
    ) -> Result<(), Stop> {
        match self {
            Formula::And(parts) | Formula::Or(parts) => {
                for part in parts {
                    part.replace(quantifier, instance)?;
                }
            }
            Formula::Quantified(quantified) if quantified.quantifier() == quantifier => {
                *self = instance(quantified)?;
            }
            Formula::Holds(_) | Formula::Quantified(_) => {}
        }
        Ok(())
    }

    /// The formulas that `and` joins, at any depth and from the left.
    pub fn into_conjuncts(self) -> Vec<Formula> {
        match self {
            Formula::And(parts) => parts.into_iter().flat_map(Self::into_conjuncts).collect(),
            other => vec![other],
        }
    }

    pub fn negation(&self) -> Result<Formula, Obstacle> {
        let each = |parts: &[Formula]| -> Result<Vec<_>, _> {
            parts.iter().map(Formula::negation).collect()
        };
        Ok(match self {
            Formula::Holds(form) => Formula::Holds(form.negation()),
            Formula::And(parts) => Formula::Or(each(parts)?),
            Formula::Or(parts) => Formula::And(each(parts)?),
            Formula::Quantified(_) => return Err(Obstacle::Alternation),
        })
    }
}

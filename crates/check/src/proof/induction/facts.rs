//! The facts that steps give, once their terms are polynomials.
//!
//! Each function says why its fact is true where the goal fails, with the least measure if the goal has one. The search
//! makes its facts with the same functions, so it foresees just what the checker will derive.

use super::atom::Application;
use super::charge;
use super::error::InductionError;
use super::formula::{Bindings, Formula, Polarity, Quantifier};
use super::normalizer::Normalizer;
use super::polynomial::Polynomial;
use super::schema::Schema;
use crate::error::Result;
use mexcheck_language::tree::Var;
use std::rc::Rc;
use std::vec;

/// Fact 0: the goal fails at its own variables.
pub fn negated_goal(normalizer: &mut Normalizer, goal: &Schema) -> Result<Formula> {
    normalizer.schema(goal, Polarity::Negative, &Bindings::new())
}

/// Rule `use`: a known schema holds at all integers, and so at these values of its variables.
pub fn instantiate(
    normalizer: &mut Normalizer,
    known: &Schema,
    values: Vec<Polynomial>,
) -> Result<Formula> {
    normalizer.schema(known, Polarity::Positive, &bindings(known, values))
}

/// Rule `induct`: the goal holds at these values, unless its measure there is negative or no lower than here.
///
/// Otherwise they would be a counterexample whose measure is a lower natural number.
pub fn hypothesis(
    normalizer: &mut Normalizer,
    goal: &Schema,
    values: Vec<Polynomial>,
) -> Result<Formula> {
    let Some(measure) = goal.measure() else {
        return Err(InductionError::NoMeasure.into());
    };
    let there = bindings(goal, values);
    let measure_there = normalizer.term(measure, &there)?;
    let measure_here = normalizer.term(measure, &Bindings::new())?;
    let is_negative = normalizer.at_least_zero(measure_there.clone(), Polarity::Negative)?;
    let rise = measure_there.minus(&measure_here)?;
    let is_no_lower = normalizer.at_least_zero(rise, Polarity::Positive)?;
    let holds_there = normalizer.schema(goal, Polarity::Positive, &there)?;
    Ok(Formula::Or(vec![is_negative, is_no_lower, holds_there]))
}

fn bindings(schema: &Schema, values: Vec<Polynomial>) -> Bindings {
    let mut bindings = Bindings::new();
    for (var, value) in schema.vars().iter().zip(values) {
        bindings.insert(*var, Rc::new(value));
    }
    bindings
}

/// Rule `congruence`: an operation is a function, so some argument differs from its `other`, or the values are equal.
pub fn congruence(
    normalizer: &mut Normalizer,
    application: Application,
    others: &[Polynomial],
) -> Result<Formula> {
    let other_application = application.with_arguments(others);
    let mut parts = Vec::new();
    for (argument, other) in application.arguments().iter().zip(others) {
        parts.push(normalizer.equal(argument, other, Polarity::Negative)?);
    }
    let value = normalizer.apply(application)?;
    let other_value = normalizer.apply(other_application)?;
    parts.push(normalizer.equal(&value, &other_value, Polarity::Positive)?);
    Ok(Formula::Or(parts))
}

/// Rule `obtain`: each outermost `exists` of the fact is replaced by its instance at the next variable.
///
/// The variables must be new and distinct. Then each is free to take a value that makes its instance true, if its
/// `exists` is true.
pub fn obtain(normalizer: &mut Normalizer, fact: &Formula, new_vars: &[Var]) -> Result<Formula> {
    let mut values = Vec::new();
    for var in new_vars {
        values.push(vec![normalizer.var(*var)]);
    }
    Replacement::new(normalizer, Quantifier::Exists, values).formula(fact)
}

/// Rule `witness`: each outermost `all` of the fact is replaced by its instances at the next list of values.
///
/// If an `all` is true, so is every instance.
pub fn witness(
    normalizer: &mut Normalizer,
    fact: &Formula,
    values: Vec<Vec<Polynomial>>,
) -> Result<Formula> {
    Replacement::new(normalizer, Quantifier::All, values).formula(fact)
}

/// Replaces the outermost quantifiers of one kind, from left to right, by the conjunction of some instances.
struct Replacement<'n, 'a> {
    normalizer: &'n mut Normalizer<'a>,
    quantifier: Quantifier,
    /// A list for each quantifier still to come. One that is left without becomes true, which claims nothing.
    values: vec::IntoIter<Vec<Polynomial>>,
}

impl<'n, 'a> Replacement<'n, 'a> {
    fn new(
        normalizer: &'n mut Normalizer<'a>,
        quantifier: Quantifier,
        values: Vec<Vec<Polynomial>>,
    ) -> Self {
        Replacement {
            normalizer,
            quantifier,
            values: values.into_iter(),
        }
    }

    fn formula(&mut self, formula: &Formula) -> Result<Formula> {
        charge::node(self.normalizer.budget())?;
        match formula {
            Formula::And(parts) => Ok(Formula::And(self.formulas(parts)?)),
            Formula::Or(parts) => Ok(Formula::Or(self.formulas(parts)?)),
            Formula::Quantified(quantified) if quantified.quantifier() == self.quantifier => {
                let values = self.values.next().unwrap_or_default();
                let mut instances = Vec::with_capacity(values.len());
                for value in values {
                    instances.push(self.normalizer.instance(quantified, value)?);
                }
                Ok(Formula::And(instances))
            }
            Formula::Quantified(_) | Formula::AtLeast { .. } => Ok(formula.clone()),
        }
    }

    fn formulas(&mut self, formulas: &[Formula]) -> Result<Vec<Formula>> {
        let mut replaced = Vec::with_capacity(formulas.len());
        for formula in formulas {
            replaced.push(self.formula(formula)?);
        }
        Ok(replaced)
    }
}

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
use super::unfolding;
use crate::error::Result;
use mexcheck_language::arithmetic::Int;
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

/// Rule `unfold`: the meaning of a symbol holds at all integers, and so at these arguments.
pub fn unfold(normalizer: &mut Normalizer, application: &Application) -> Result<Formula> {
    let Application::Symbol(number, arguments) = application else {
        return Err(InductionError::NothingToUnfold.into());
    };
    let symbol = Rc::clone(normalizer.symbol(*number));
    charge::unfolding(normalizer.budget(), &symbol.body)?;
    let meaning = unfolding::meaning(&symbol).ok_or(InductionError::NothingToUnfold)?;

    let mut bindings = Bindings::new();
    for (var, argument) in symbol.arguments.iter().zip(arguments) {
        bindings.insert(*var, Rc::new(argument.clone()));
    }
    let value = normalizer.apply(application.clone())?;
    bindings.insert(unfolding::value_var(&symbol), Rc::new(value));
    normalizer.condition(&meaning.limited()?, Polarity::Positive, &bindings)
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

/// Rule `cases`: the `or` with this number is replaced by saying that the variable is the place of a true part.
///
/// The variable must be new. Then it is free to take such a place, if the `or` is true.
pub fn cases(
    normalizer: &mut Normalizer,
    fact: &Formula,
    number: usize,
    var: Var,
) -> Result<Formula> {
    let mut split = Split {
        place: normalizer.var(var),
        normalizer,
        number,
        met: 0,
    };
    split.formula(fact)
}

/// Counts each `or` outside the quantifiers from 0, from the left, and an outer one before those within it.
struct Split<'n, 'a> {
    normalizer: &'n Normalizer<'a>,
    place: Polynomial,
    number: usize,
    met: usize,
}

impl Split<'_, '_> {
    fn formula(&mut self, formula: &Formula) -> Result<Formula> {
        charge::node(self.normalizer.budget())?;
        match formula {
            Formula::And(parts) => Ok(Formula::And(self.formulas(parts)?)),
            Formula::Or(parts) => {
                let is_chosen = self.met == self.number;
                self.met += 1;
                let parts = self.formulas(parts)?;
                if is_chosen {
                    return self.by_place(parts);
                }
                Ok(Formula::Or(parts))
            }
            Formula::Quantified(_) | Formula::AtLeast { .. } => Ok(formula.clone()),
        }
    }

    fn formulas(&mut self, formulas: &[Formula]) -> Result<Vec<Formula>> {
        formulas.iter().map(|part| self.formula(part)).collect()
    }

    /// The place is from 1 to the number of parts, and each part is true or is not at that place.
    fn by_place(&self, parts: Vec<Formula>) -> Result<Formula> {
        let mut conjuncts = vec![self.at_least(1)?, self.at_most(parts.len() as Int)?];
        for (own, part) in (1..).zip(parts) {
            let clause = vec![self.at_most(own - 1)?, self.at_least(own + 1)?, part];
            conjuncts.push(Formula::Or(clause));
        }
        Ok(Formula::And(conjuncts))
    }

    fn at_least(&self, bound: Int) -> Result<Formula> {
        let bound = Polynomial::constant(bound)?;
        self.normalizer
            .at_most(&bound, &self.place, Polarity::Positive)
    }

    fn at_most(&self, bound: Int) -> Result<Formula> {
        let bound = Polynomial::constant(bound)?;
        self.normalizer
            .at_most(&self.place, &bound, Polarity::Positive)
    }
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

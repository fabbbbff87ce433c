//! The terms chosen for some variables of a universal, and what the model says of it with them.
//!
//! An opaque atom has the value of the atom of the case whose arguments are equal to its own. A product that the solver
//! has no unknown for has its true value.

use super::Matcher;
use crate::derivation::failure::Result;
use crate::derivation::instantiation::generations::Generation;
use crate::derivation::instantiation::universal::{Universal, VariableSet};
use crate::derivation::normal_form::{Operator, is_linear};
use crate::derivation::sample::{Opened, OpenedQuantifier};
use mexcheck::proof::induction::{Application, AtomNumber, Polynomial, Quantifier};
use mexcheck_language::arithmetic::Int;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

const ATOM_WORK: u64 = 60;
const PRODUCT_WORK: u64 = 800;

#[derive(Clone, Copy, PartialEq)]
pub enum Value {
    Known(Int),
    /// It depends on an atom that the case lacks.
    Missing,
    /// It depends on a variable that has no term yet.
    Unchosen,
}

impl Value {
    fn combine(self, other: Value, operation: impl FnOnce(Int, Int) -> Option<Int>) -> Value {
        match (self, other) {
            (Value::Known(a), Value::Known(b)) => {
                operation(a, b).map_or(Value::Missing, Value::Known)
            }
            (Value::Missing, _) | (_, Value::Missing) => Value::Missing,
            _ => Value::Unchosen,
        }
    }
}

/// In this order, `and` is the least of its parts and `or` the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Truth {
    False,
    /// Further choices may make it false.
    Undecided,
    /// It rests on what the case lacks.
    Unknown,
    True,
}

struct Chosen {
    term: Polynomial,
    value: Value,
}

#[derive(Clone, Default)]
pub struct Choice {
    by_variable: Vec<Option<Rc<Chosen>>>,
    pub chosen: VariableSet,
    /// The latest generation among the universal and the terms.
    generation: Generation,
    /// The sum of what the sources of the terms cost.
    surcharge: Generation,
    /// The value of each `if` that has been met with these terms. The test of a `min` has both branches in it, so the work
    /// on nested ones would double with each level.
    ifs: RefCell<BTreeMap<AtomNumber, Value>>,
}

impl Choice {
    pub fn empty(universal: &Universal) -> Choice {
        Choice {
            by_variable: vec![None; universal.variables.len()],
            chosen: 0,
            generation: universal.generation,
            surcharge: universal.cost,
            ifs: RefCell::default(),
        }
    }

    pub fn cost(&self) -> Generation {
        self.generation + self.surcharge
    }

    /// The same choice, once it rests on something of this generation and has paid for it.
    pub fn charged(&self, generation: Generation, cost: Generation) -> Choice {
        Choice {
            by_variable: self.by_variable.clone(),
            chosen: self.chosen,
            generation: self.generation.max(generation),
            surcharge: self.surcharge + cost,
            ifs: RefCell::default(),
        }
    }

    pub fn with(mut self, variable: usize, term: Polynomial, value: Value) -> Choice {
        self.by_variable[variable] = Some(Rc::new(Chosen { term, value }));
        self.chosen |= 1 << variable;
        self.ifs.get_mut().clear();
        self
    }

    pub fn own_terms(&self, universal: &Universal) -> Vec<Polynomial> {
        let own = self.by_variable[..universal.own].iter().flatten();
        own.map(|chosen| chosen.term.clone()).collect()
    }

    pub fn term(&self, variable: usize) -> Option<&Polynomial> {
        self.get(variable).map(|chosen| &chosen.term)
    }

    fn get(&self, variable: usize) -> Option<&Chosen> {
        self.by_variable.get(variable)?.as_deref()
    }
}

/// Formulas.
impl Matcher<'_, '_> {
    pub(super) fn truth(&mut self, formula: &Opened, choice: &Choice) -> Result<Truth> {
        match formula {
            Opened::AtLeast { form, bound } => Ok(match self.value(form, choice)? {
                Value::Known(value) if value >= *bound => Truth::True,
                Value::Known(_) => Truth::False,
                Value::Missing => Truth::Unknown,
                Value::Unchosen => Truth::Undecided,
            }),
            Opened::And(parts) => {
                let mut least = Truth::True;
                for part in parts {
                    least = least.min(self.truth(part, choice)?);
                    if least == Truth::False {
                        break;
                    }
                }
                Ok(least)
            }
            Opened::Or(parts) => {
                let mut greatest = Truth::False;
                for part in parts {
                    greatest = greatest.max(self.truth(part, choice)?);
                    if greatest == Truth::True {
                        break;
                    }
                }
                Ok(greatest)
            }
            Opened::Quantified(quantified) => self.truth_of_quantifier(quantified, choice),
        }
    }

    /// A trigger may have given a term to the variable of an inner quantifier too. That is then the instance meant.
    fn truth_of_quantifier(
        &mut self,
        quantified: &OpenedQuantifier,
        choice: &Choice,
    ) -> Result<Truth> {
        let atom = self.facts.var(quantified.var);
        let has_term = self.universal.variables_of(&atom) & choice.chosen != 0;
        let is_complete = self.universal.own_variables() & !choice.chosen == 0;
        if !has_term {
            let may_get_term = !is_complete && quantified.quantifier == Quantifier::All;
            return Ok(if may_get_term {
                Truth::Undecided
            } else {
                Truth::Unknown
            });
        }
        let truth = self.truth(&quantified.body, choice)?;
        Ok(match quantified.quantifier {
            Quantifier::Exists => truth.max(Truth::Unknown),
            Quantifier::All => truth,
        })
    }
}

/// Terms.
impl Matcher<'_, '_> {
    /// The value of a term that has no variable of the universal.
    pub(super) fn ground_value(&mut self, term: &Polynomial) -> Result<Value> {
        self.value(term, &Choice::default())
    }

    pub(super) fn value(&mut self, term: &Polynomial, choice: &Choice) -> Result<Value> {
        let mut sum = Value::Known(0);
        for (monomial, &coefficient) in term.coefficients() {
            sum = sum.combine(self.monomial(monomial, choice)?, |sum, product| {
                product.checked_mul(coefficient)?.checked_add(sum)
            });
        }
        Ok(sum)
    }

    fn monomial(&mut self, monomial: &[AtomNumber], choice: &Choice) -> Result<Value> {
        let mut product = Value::Known(1);
        for &atom in monomial {
            product = product.combine(self.atom(atom, choice)?, Int::checked_mul);
        }
        if monomial.len() <= 1 || !matches!(product, Value::Known(_)) {
            return Ok(product);
        }
        let is_ground = |atom: &AtomNumber| self.universal.variables_of_atom(*atom) == 0;
        if monomial.iter().all(is_ground) {
            let in_model = self.clauses.monomial_value(monomial);
            return Ok(in_model.map_or(product, Value::Known));
        }
        self.work += PRODUCT_WORK;
        match self.instance(&Polynomial::of(monomial.to_vec(), 1)?, choice) {
            Some(multiplied_out) => self.ground_value(&multiplied_out),
            None => Ok(Value::Missing),
        }
    }

    fn atom(&mut self, atom: AtomNumber, choice: &Choice) -> Result<Value> {
        self.work += ATOM_WORK;
        if self.case.relevant.atoms.contains(&atom) || self.facts.application(atom).is_none() {
            return Ok(match self.universal.index_of(atom) {
                Some(index) => choice.get(index).map_or(Value::Unchosen, |it| it.value),
                None => {
                    let in_model = self.clauses.monomial_value(&[atom]);
                    in_model.map_or(Value::Missing, Value::Known)
                }
            });
        }
        match self.facts.shared_application(atom).as_deref() {
            Some(Application::If(parts)) => self.if_else(atom, parts, choice),
            Some(application) => self.application(application, choice),
            None => Ok(Value::Missing),
        }
    }

    fn if_else(
        &mut self,
        atom: AtomNumber,
        [test, yes, no]: &[Polynomial; 3],
        choice: &Choice,
    ) -> Result<Value> {
        if let Some(value) = choice.ifs.borrow().get(&atom) {
            return Ok(*value);
        }
        let value = match self.value(test, choice)? {
            Value::Known(test) => self.value(if test >= 0 { yes } else { no }, choice)?,
            unknown => unknown,
        };
        choice.ifs.borrow_mut().insert(atom, value);
        Ok(value)
    }

    fn application(&mut self, application: &Application, choice: &Choice) -> Result<Value> {
        let mut arguments = Vec::new();
        let mut is_unchosen = false;
        for argument in application.arguments() {
            match self.value(argument, choice)? {
                Value::Known(value) => arguments.push(value),
                Value::Missing => return Ok(Value::Missing),
                Value::Unchosen => is_unchosen = true,
            }
        }
        if is_unchosen {
            return Ok(Value::Unchosen);
        }
        let operator = Operator::of(application);
        let class = self.case.class(operator, &arguments);
        let value = match class {
            _ if is_linear(application) => operator.apply(&arguments),
            Some(class) => Some(class.value),
            None if operator == Operator::DIV => operator.apply(&arguments),
            None => None,
        };
        Ok(value.map_or(Value::Missing, Value::Known))
    }

    /// The term with the chosen terms put for its variables. Absent if one has none, or the result is too large.
    pub(super) fn instance(&mut self, term: &Polynomial, choice: &Choice) -> Option<Polynomial> {
        if self.universal.variables_of(term) == 0 {
            return Some(term.clone());
        }
        let mut sum = Polynomial::default();
        for (monomial, &coefficient) in term.coefficients() {
            let mut product = Polynomial::constant(1).ok()?;
            for &atom in monomial {
                self.work += PRODUCT_WORK / 2;
                product = product.times(&self.atom_instance(atom, choice)?).ok()?;
            }
            sum = sum.plus(coefficient, &product).ok()?;
        }
        Some(sum)
    }

    fn atom_instance(&mut self, atom: AtomNumber, choice: &Choice) -> Option<Polynomial> {
        if self.universal.variables_of_atom(atom) == 0 {
            return Some(Polynomial::atom(atom));
        }
        let Some(application) = self.facts.shared_application(atom) else {
            let chosen = choice.get(self.universal.index_of(atom)?)?;
            return Some(chosen.term.clone());
        };
        // Nested `if`s share their branches, so only the one that counts is followed.
        if let Application::If([test, yes, no]) = &*application {
            let Value::Known(test) = self.value(test, choice).ok()? else {
                return None;
            };
            return self.instance(if test >= 0 { yes } else { no }, choice);
        }
        let mut arguments = Vec::new();
        for argument in application.arguments() {
            arguments.push(self.instance(argument, choice)?);
        }
        let instance = application.with_arguments(&arguments);
        self.facts.normalizer.apply(instance).ok()
    }
}

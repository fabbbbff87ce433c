//! Instances of lemmas that a model violates.
//!
//! A lemma is evaluated with the model's values for products and opaque operations, and for xor with all that the
//! model's relations imply. So `y xor z` is found in a goal that only has `x xor y xor z = 0`.

use super::pattern::Pattern;
use super::products::cofactors_by_factor;
use super::xor::{ValueSet, XorRelations};
use crate::derivation::allowance::Allowance;
use crate::derivation::clauses::Clauses;
use crate::derivation::facts::{Facts, Rule};
use crate::derivation::failure::Result;
use crate::derivation::normal_form::{Operator, is_linear, shifted};
use mexcheck::proof::induction::{Application, AtomNumber, Formula, Polynomial};
use mexcheck_language::arithmetic::{Binary, Int};
use std::collections::{BTreeMap, BTreeSet};

const MAX_PER_LEMMA: usize = 96;

/// Which instances to look for, by what the model says of them.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    False,
    NotKnownTrue,
}

/// The model's values of opaque operations and of products. One argument is given twice.
#[derive(Default)]
struct Operations(BTreeMap<(Operator, Int, Int), Int>);

impl Operations {
    fn get(&self, operator: Operator, first: Int, last: Int) -> Option<Int> {
        self.0.get(&(operator, first, last)).copied()
    }

    fn product(&self, a: Int, b: Int) -> Option<Int> {
        self.get(Operator::Binary(Binary::Mul), a.min(b), a.max(b))
    }

    fn add_atom(&mut self, clauses: &Clauses, atom: AtomNumber, application: &Application) {
        let arguments = application.arguments();
        if !matches!(application, Application::Symbol(..))
            && let Some(first) = clauses.value(&arguments[0])
            && let Some(last) = clauses.value(&arguments[arguments.len() - 1])
            && let Some(value) = clauses.monomial_value(&[atom])
        {
            self.0
                .insert((Operator::of(application), first, last), value);
        }
    }

    fn add_product(&mut self, clauses: &Clauses, a: &Polynomial, b: &Polynomial) -> Result<()> {
        if let Some(value) = clauses.value(&a.times(b)?)
            && let Some(a) = clauses.value(a)
            && let Some(b) = clauses.value(b)
        {
            let key = (Operator::Binary(Binary::Mul), a.min(b), a.max(b));
            self.0.entry(key).or_insert(value);
        }
        Ok(())
    }
}

/// A term of the facts, with its value in the model.
struct ValuedTerm {
    term: Polynomial,
    value: Int,
}

pub struct Matcher<'m> {
    facts: &'m Facts<'m>,
    clauses: &'m Clauses,
    relations: &'m XorRelations,
    operations: Operations,
    /// The terms to try for a variable, by the operator of its role.
    terms: BTreeMap<Option<Operator>, Vec<ValuedTerm>>,
}

impl<'m> Matcher<'m> {
    pub fn new(
        facts: &'m Facts<'m>,
        clauses: &'m Clauses,
        relations: &'m XorRelations,
        relevant_atoms: &BTreeSet<AtomNumber>,
        atoms_for_lemmas: &BTreeSet<AtomNumber>,
    ) -> Result<Matcher<'m>> {
        let terms = terms_by_operator(facts, relevant_atoms.intersection(atoms_for_lemmas));

        let mut operations = Operations::default();
        for &atom in relevant_atoms {
            if let Some(application) = facts.opaque(atom) {
                operations.add_atom(clauses, atom, application);
            }
        }
        for (factor, cofactors) in cofactors_by_factor(clauses) {
            let factor = Polynomial::atom(factor);
            for cofactor in cofactors {
                operations.add_product(clauses, &factor, &Polynomial::of(cofactor, 1)?)?;
            }
            for term in terms.get(&None).into_iter().flatten() {
                operations.add_product(clauses, &factor, term)?;
            }
        }

        let with_value = |term| {
            let value = clauses.value(&term)?;
            Some(ValuedTerm { term, value })
        };
        let mut valued_terms = BTreeMap::new();
        for (operator, terms) in terms {
            valued_terms.insert(operator, terms.into_iter().filter_map(with_value).collect());
        }
        Ok(Matcher {
            facts,
            clauses,
            relations,
            operations,
            terms: valued_terms,
        })
    }

    pub fn instances(
        &self,
        pattern: &Pattern,
        wanted: Wanted,
        allowance: &mut Allowance,
    ) -> Result<Vec<Rule>> {
        let mut search = InstanceSearch {
            matcher: self,
            pattern,
            wanted,
            chosen: Vec::new(),
            found: Vec::new(),
        };
        search.choose_next(allowance)?;
        Ok(search.found)
    }
}

/// Under each opaque operator its arguments, and under none every term.
fn terms_by_operator<'a>(
    facts: &Facts,
    atoms: impl Iterator<Item = &'a AtomNumber>,
) -> BTreeMap<Option<Operator>, BTreeSet<Polynomial>> {
    let mut terms: BTreeMap<Option<Operator>, BTreeSet<Polynomial>> = BTreeMap::new();
    for &atom in atoms {
        terms
            .entry(None)
            .or_default()
            .insert(Polynomial::atom(atom));
        let Some(application) = facts.opaque(atom) else {
            continue;
        };
        let operator = Operator::of(application);
        for key in [None, Some(operator)] {
            let arguments = application.arguments().iter().cloned();
            terms.entry(key).or_default().extend(arguments);
        }
        // A nim-sum and its two arguments can take each other's places.
        if operator == Operator::XOR {
            let operands = terms.entry(Some(operator)).or_default();
            operands.insert(Polynomial::atom(atom));
        }
    }
    terms
}

/// What the model says of a term of the lemma.
#[derive(Clone, Copy)]
enum Value {
    Known(Int),
    /// A nim-sum of the model's values that no term has.
    NimSum(ValueSet),
    /// It depends on a term that the model lacks.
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
            (Value::Known(_) | Value::Unchosen, Value::Known(_) | Value::Unchosen) => {
                Value::Unchosen
            }
            _ => Value::Missing,
        }
    }
}

/// Chooses a term for each variable of one lemma in turn, as long as the lemma may still fail.
struct InstanceSearch<'s> {
    matcher: &'s Matcher<'s>,
    pattern: &'s Pattern,
    wanted: Wanted,
    /// For each variable so far, what it is once the shift of its role is added.
    chosen: Vec<&'s ValuedTerm>,
    found: Vec<Rule>,
}

impl InstanceSearch<'_> {
    fn choose_next(&mut self, allowance: &mut Allowance) -> Result<()> {
        let Some(role) = self.pattern.roles.get(self.chosen.len()) else {
            self.found.push(self.chosen_instance()?);
            return Ok(());
        };
        let terms = self.matcher.terms.get(&role.operator);
        let terms = terms.map(Vec::as_slice).unwrap_or_default();
        allowance.spend(400 * terms.len() as u64)?;
        for term in terms {
            self.chosen.push(term);
            if self.found.len() < MAX_PER_LEMMA && self.may_fail(&self.pattern.formula) {
                self.choose_next(allowance)?;
            }
            self.chosen.pop();
        }
        Ok(())
    }

    fn chosen_instance(&self) -> Result<Rule> {
        let mut arguments = Vec::new();
        for (chosen, role) in self.chosen.iter().zip(&self.pattern.roles) {
            arguments.push(shifted(&chosen.term, -role.shift)?);
        }
        Ok(Rule::Use(self.pattern.name.clone(), arguments))
    }

    fn may_fail(&self, formula: &Formula) -> bool {
        match formula {
            Formula::AtLeast { form, bound } => match self.term(form) {
                Value::Known(value) => value < *bound,
                Value::Unchosen => true,
                Value::Missing | Value::NimSum(_) => self.wanted == Wanted::NotKnownTrue,
            },
            Formula::And(parts) => parts.iter().any(|part| self.may_fail(part)),
            Formula::Or(parts) => parts.iter().all(|part| self.may_fail(part)),
            Formula::Quantified(_) => false,
        }
    }

    fn term(&self, term: &Polynomial) -> Value {
        if let Some(atom) = term.as_atom() {
            return self.atom(atom);
        }
        let mut sum = Value::Known(0);
        for (monomial, &coefficient) in term.coefficients() {
            sum = sum.combine(self.monomial(monomial), |sum, product| {
                product.checked_mul(coefficient)?.checked_add(sum)
            });
        }
        sum
    }

    fn monomial(&self, monomial: &[AtomNumber]) -> Value {
        match monomial {
            [] => Value::Known(1),
            [atom] => self.atom(*atom),
            [factor, cofactor @ ..] => {
                let product = |a, b| self.matcher.operations.product(a, b);
                self.atom(*factor).combine(self.monomial(cofactor), product)
            }
        }
    }

    fn atom(&self, atom: AtomNumber) -> Value {
        match self.matcher.facts.application(atom) {
            Some(application) => self.application(application),
            None => self.variable(atom),
        }
    }

    /// A variable of the lemma, or a parameter.
    fn variable(&self, atom: AtomNumber) -> Value {
        let Some(index) = self.pattern.variables.iter().position(|own| *own == atom) else {
            let value = self.matcher.clauses.monomial_value(&[atom]);
            return value.map_or(Value::Missing, Value::Known);
        };
        match self.chosen.get(index) {
            Some(chosen) => Value::Known(chosen.value - self.pattern.roles[index].shift),
            None => Value::Unchosen,
        }
    }

    fn application(&self, application: &Application) -> Value {
        let operator = Operator::of(application);
        let arguments = application.arguments();
        let first = self.term(&arguments[0]);
        if let (Application::If([_, yes, no]), Value::Known(test)) = (application, first) {
            return self.term(if test >= 0 { yes } else { no });
        }
        let last = self.term(&arguments[arguments.len() - 1]);
        if operator == Operator::XOR
            && let Some(value) = self.nim_sum(first, last)
        {
            return value;
        }
        if is_linear(application) {
            first.combine(last, |a, b| operator.apply(&[a, b]))
        } else {
            first.combine(last, |a, b| self.matcher.operations.get(operator, a, b))
        }
    }

    /// Absent unless the model's relations speak of both operands.
    fn nim_sum(&self, a: Value, b: Value) -> Option<Value> {
        let relations = self.matcher.relations;
        let normal_form = |value| match value {
            Value::Known(value) => relations.normal_form(value),
            Value::NimSum(sum) => Some(sum),
            Value::Missing | Value::Unchosen => None,
        };
        let sum = normal_form(a)? ^ normal_form(b)?;
        Some(
            relations
                .value_of(sum)
                .map_or(Value::NimSum(sum), Value::Known),
        )
    }
}

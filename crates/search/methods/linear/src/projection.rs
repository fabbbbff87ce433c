//! Turns values that satisfy some inequalities at one position into terms, which do so at many.
//!
//! One variable after another is moved to the nearest of its bounds, and replaced by that bound. This keeps the
//! inequalities true at the position. A variable with an equation goes first, since its term loses no positions at all.

use crate::atoms::{Atom, Atoms};
use crate::form::Form;
use crate::point::Point;
use mexcert_problem::Stop;
use mexcheck::proof::induction::AtomNumber;
use mexcheck_language::arithmetic::Int;
use std::collections::BTreeMap;

/// A term for each choice, in the other variables. The inequalities are plain, and true at the point.
pub fn terms_for(
    choices: &[AtomNumber],
    inequalities: Vec<Form>,
    point: &mut Point,
    atoms: &mut Atoms,
) -> Result<Vec<Form>, Stop> {
    let mut projection = Projection {
        values: BTreeMap::new(),
        inequalities,
        terms: choices.iter().copied().map(Form::atom).collect(),
        point,
        atoms,
    };
    for &choice in choices {
        projection.add_variable(choice);
    }
    projection.add_quotients();
    while let Some((&first, _)) = projection.values.first_key_value() {
        projection.tidy();
        let (variable, term) = match projection.best_bound() {
            Some(bound) => (bound.variable, projection.term_at(&bound)?),
            None => (first, Form::number(projection.values[&first])),
        };
        projection.replace(variable, &term);
    }
    Ok(projection.terms)
}

struct Projection<'p, 'a> {
    /// The variables that are still to be replaced.
    values: BTreeMap<AtomNumber, Int>,
    inequalities: Vec<Form>,
    terms: Vec<Form>,
    point: &'p mut Point,
    atoms: &'p mut Atoms<'a>,
}

/// The nearest bound on one side of a variable. The least is the best to replace it by.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Bound {
    needs_division: bool,
    is_no_equation: bool,
    /// The term serves only where it is the nearest of so many.
    rivals: usize,
    distance: Int,
    variable: AtomNumber,
    inequality: Form,
}

impl Projection<'_, '_> {
    fn add_variable(&mut self, atom: AtomNumber) {
        self.values.insert(atom, self.point.atom(self.atoms, atom));
    }

    /// A quotient of the choices is one more variable, with the bounds on its remainder.
    fn add_quotients(&mut self) {
        let mut index = 0;
        while let Some(inequality) = self.inequalities.get(index).cloned() {
            for atom in inequality.atoms() {
                if let Atom::Quotient(quotient) = self.atoms.get(atom)
                    && !self.values.contains_key(&atom)
                    && self.varies(atom)
                {
                    self.inequalities.extend(quotient.bounds(&Form::atom(atom)));
                    self.add_variable(atom);
                }
            }
            index += 1;
        }
    }

    fn varies(&self, atom: AtomNumber) -> bool {
        match self.atoms.get(atom) {
            Atom::Quotient(quotient) => quotient.dividend.atoms().any(|part| self.varies(part)),
            _ => self.values.contains_key(&atom),
        }
    }

    /// Keeps only the strongest of the inequalities that differ in their constants.
    fn tidy(&mut self) {
        let all = std::mem::take(&mut self.inequalities).into_iter();
        self.inequalities = all.map(Form::reduced).collect();
        self.inequalities.sort_unstable();
        self.inequalities
            .dedup_by(|later, earlier| later.terms == earlier.terms);
    }

    fn value(&mut self, form: &Form) -> Int {
        let mut sum = form.constant;
        for &(atom, coefficient) in &form.terms {
            let value = match self.values.get(&atom) {
                Some(value) => *value,
                None => self.point.atom(self.atoms, atom),
            };
            sum = sum.saturating_add(coefficient.saturating_mul(value));
        }
        sum
    }

    fn best_bound(&mut self) -> Option<Bound> {
        let mut bounds = Vec::new();
        for variable in Vec::from_iter(self.values.keys().copied()) {
            bounds.extend(self.nearest_bound(variable, 1));
            bounds.extend(self.nearest_bound(variable, -1));
        }
        bounds.into_iter().min()
    }

    /// Among the inequalities in which the variable has this sign.
    fn nearest_bound(&mut self, variable: AtomNumber, sign: Int) -> Option<Bound> {
        let mut side = self.inequalities.clone();
        side.retain(|inequality| inequality.coefficient(variable).signum() == sign);
        let rivals = side.len();
        let mut bounds = Vec::new();
        for inequality in side {
            let factor = inequality.coefficient(variable).abs();
            bounds.push(Bound {
                needs_division: factor > 1,
                is_no_equation: !self.inequalities.contains(&inequality.times(-1)),
                rivals,
                distance: self.value(&inequality) / factor,
                variable,
                inequality,
            });
        }
        let nearest = bounds.iter().map(|bound| bound.distance).min()?;
        bounds.retain(|bound| bound.distance == nearest);
        // Other variables must not end up within a quotient, where they could not be replaced.
        bounds.retain(|bound| !bound.needs_division || self.has_one_variable(&bound.inequality));
        bounds.into_iter().min()
    }

    fn has_one_variable(&self, form: &Form) -> bool {
        let variables = form.atoms().filter(|atom| self.values.contains_key(atom));
        variables.count() == 1
    }

    /// The last integer that the bound allows.
    fn term_at(&mut self, bound: &Bound) -> Result<Form, Stop> {
        let coefficient = bound.inequality.coefficient(bound.variable);
        let mut rest = bound.inequality.replacing(bound.variable, &Form::default());
        if bound.needs_division {
            rest = self.atoms.quotient(&rest, coefficient.abs())?;
        }
        Ok(rest.times(-coefficient.signum()))
    }

    fn replace(&mut self, variable: AtomNumber, term: &Form) {
        self.values.remove(&variable);
        for form in self.inequalities.iter_mut().chain(&mut self.terms) {
            *form = form.replacing(variable, term);
        }
    }
}

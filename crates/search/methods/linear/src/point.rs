//! Values for the variables, and what they make of atoms, forms and formulas.

use crate::atoms::{Atom, Atoms};
use crate::form::Form;
use crate::formula::Formula;
use mexcheck::proof::induction::AtomNumber;
use mexcheck_language::arithmetic::Int;
use rustc_hash::FxHashMap;

const FUEL_PER_FORM: u64 = 25;

/// At least one of the inequalities holds.
pub type Clause<'f> = Vec<&'f Form>;

/// A variable that has been given no value is 0.
#[derive(Default)]
pub struct Point {
    /// With the variables, this holds the other atoms that have been worked out.
    values: FxHashMap<AtomNumber, Int>,
    forms_evaluated: u64,
}

impl Point {
    pub fn new(variables: impl IntoIterator<Item = (AtomNumber, Int)>) -> Point {
        Point {
            values: variables.into_iter().collect(),
            forms_evaluated: 0,
        }
    }

    /// The fuel for the work since the last call.
    pub fn take_cost(&mut self) -> u64 {
        FUEL_PER_FORM * std::mem::take(&mut self.forms_evaluated)
    }

    pub fn atom(&mut self, atoms: &Atoms, atom: AtomNumber) -> Int {
        if let Some(value) = self.values.get(&atom) {
            return *value;
        }
        let value = match atoms.get(atom) {
            Atom::Variable(_) | Atom::Selector => return 0,
            Atom::Choice(choice) if self.holds(atoms, &choice.test) => {
                self.value(atoms, &choice.yes)
            }
            Atom::Choice(choice) => self.value(atoms, &choice.no),
            Atom::Quotient(quotient) => {
                let dividend = self.value(atoms, &quotient.dividend);
                dividend.div_euclid(quotient.divisor)
            }
        };
        self.values.insert(atom, value);
        value
    }

    pub fn value(&mut self, atoms: &Atoms, form: &Form) -> Int {
        self.forms_evaluated += 1;
        let mut sum = form.constant;
        for &(atom, coefficient) in &form.terms {
            sum = sum.saturating_add(coefficient.saturating_mul(self.atom(atoms, atom)));
        }
        sum
    }

    pub fn holds(&mut self, atoms: &Atoms, inequality: &Form) -> bool {
        self.value(atoms, inequality) >= 0
    }

    /// A quantifier counts as true.
    pub fn satisfies(&mut self, atoms: &Atoms, formula: &Formula) -> bool {
        match formula {
            Formula::Holds(form) => self.holds(atoms, form),
            Formula::And(parts) => parts.iter().all(|part| self.satisfies(atoms, part)),
            Formula::Or(parts) => parts.iter().any(|part| self.satisfies(atoms, part)),
            Formula::Quantified(_) => true,
        }
    }

    /// Some clauses that follow from the formula and are false here. There are none just if the formula is true.
    pub fn violated<'f>(&mut self, atoms: &Atoms, formula: &'f Formula) -> Vec<Clause<'f>> {
        if self.satisfies(atoms, formula) {
            return Vec::new();
        }
        match formula {
            Formula::Holds(form) => vec![vec![form]],
            Formula::And(parts) => {
                let each = parts.iter().flat_map(|part| self.violated(atoms, part));
                each.collect()
            }
            Formula::Or(parts) => {
                let mut clauses = vec![Vec::new()];
                for part in parts {
                    clauses = joined(clauses, self.violated(atoms, part));
                }
                clauses
            }
            Formula::Quantified(_) => Vec::new(),
        }
    }
}

/// Clauses of a disjunction. Each on the side that has more is joined with the shortest on the other.
fn joined<'f>(mut many: Vec<Clause<'f>>, mut few: Vec<Clause<'f>>) -> Vec<Clause<'f>> {
    if many.len() < few.len() {
        std::mem::swap(&mut many, &mut few);
    }
    let shortest = few.into_iter().min_by_key(Vec::len).unwrap_or_default();
    for clause in &mut many {
        clause.extend(&shortest);
    }
    many
}

//! A part of the negated goal that says something of all values, such as that no choice of some move wins. At a given
//! position this finds values for which it is false, and gives its instance at terms that have those values there.

use crate::atoms::{Atom, Atoms};
use crate::clauses::{Clauses, Solution};
use crate::facts::{FactId, Facts, Rule};
use crate::form::Form;
use crate::formula::Formula;
use crate::point::Point;
use crate::projection::terms_for;
use crate::{cases, support};
use mexcert_problem::{Fuel, Stop};
use mexcheck::proof::induction::{AtomNumber, Quantifier};
use mexcheck_language::arithmetic::Int;

/// What it costs to make one inequality of an instance, here and again in the checker.
pub const FUEL_PER_INSTANTIATED: u64 = 5000;
const FUEL_PER_PREMISE: u64 = 30;

/// A formula with no quantifier, and the fact that it is a part of.
pub struct Instance {
    pub fact: FactId,
    pub formula: Formula,
}

pub struct Universal {
    fact: FactId,
    /// So many of the fact's outermost `all` come before this part.
    earlier: usize,
    formula: Formula,
    /// A variable for each `all`, in the order in which they are replaced.
    choices: Vec<AtomNumber>,
    /// The formula at those variables.
    opened: Formula,
    /// The negation of that, split into cases.
    fails: Formula,
    /// Lists of plain inequalities that cannot all hold where it fails. They are good for every position.
    ruled_out: Vec<Vec<Form>>,
}

impl Universal {
    pub fn new(
        fact: FactId,
        earlier: usize,
        formula: Formula,
        atoms: &mut Atoms,
    ) -> Result<Universal, Stop> {
        let mut choices = Vec::new();
        let mut opened = formula.clone();
        while opened.count(Quantifier::All) > 0 {
            opened.replace(Quantifier::All, &mut |quantified| {
                let choice = atoms.new_variable();
                choices.push(choice);
                atoms.instance(quantified, &Form::atom(choice))
            })?;
        }
        let mut fails = opened.negation()?;
        cases::split(&mut fails, atoms);
        Ok(Universal {
            fact,
            earlier,
            formula,
            choices,
            fails,
            opened,
            ruled_out: Vec::new(),
        })
    }

    /// An instance that is false at the position, unless the formula is true there.
    pub fn false_instance(
        &mut self,
        position: &[(AtomNumber, Int)],
        atoms: &mut Atoms,
        facts: &mut Facts,
        fuel: &mut Fuel,
    ) -> Result<Option<Instance>, Stop> {
        let Some(mut point) = self.failing_point(position, atoms, fuel)? else {
            return Ok(None);
        };
        let clauses = point.violated(atoms, &self.opened);
        let shortest = clauses.into_iter().min_by_key(Vec::len).unwrap_or_default();
        let reasons = support::against(&shortest, &mut point, atoms, &mut Facts::new(), fuel)?;
        let terms = terms_for(&self.choices, reasons.premises, &mut point, atoms)?;
        let instance = self.instance(&terms, atoms, facts)?;
        fuel.burn(FUEL_PER_INSTANTIATED * instance.formula.size())?;
        Ok(Some(instance))
    }

    /// The position, with values for the choices at which the formula fails.
    fn failing_point(
        &mut self,
        position: &[(AtomNumber, Int)],
        atoms: &mut Atoms,
        fuel: &mut Fuel,
    ) -> Result<Option<Point>, Stop> {
        let mut fixed = Fixed {
            position: Point::new(position.iter().copied()),
            choices: &self.choices,
        };
        let mut clauses = Clauses::default();
        let mut given = 0;
        loop {
            for premises in &self.ruled_out[given..] {
                fuel.burn(FUEL_PER_PREMISE * premises.len() as u64)?;
                if let Some(open) = fixed.open_premises(atoms, premises) {
                    clauses.rule_out(atoms, &open, Vec::new())?;
                }
            }
            given = self.ruled_out.len();
            let Solution::Point(mut values) = clauses.solve(fuel)? else {
                return Ok(None);
            };
            values.retain(|(atom, _)| !matches!(atoms.get(*atom), Atom::Quotient(_)));
            let mut point = Point::new(values.into_iter().chain(position.iter().copied()));
            for clause in point.violated(atoms, &self.fails) {
                let reasons =
                    support::against(&clause, &mut point, atoms, &mut Facts::new(), fuel)?;
                self.ruled_out.push(reasons.premises);
            }
            fuel.burn(point.take_cost())?;
            if given == self.ruled_out.len() {
                return Ok(Some(point));
            }
        }
    }

    /// One step `witness` for each depth of quantifiers. The first leaves out those of the fact's other parts.
    fn instance(
        &self,
        terms: &[Form],
        atoms: &mut Atoms,
        facts: &mut Facts,
    ) -> Result<Instance, Stop> {
        let mut fact = self.fact;
        let mut formula = self.formula.clone();
        let mut terms = terms.iter();
        let mut lists = vec![None; self.earlier];
        while formula.count(Quantifier::All) > 0 {
            formula.replace(Quantifier::All, &mut |quantified| {
                let term = terms.next().expect("each choice has a term");
                lists.push(Some(term.clone()));
                atoms.instance(quantified, term)
            })?;
            fact = facts.add(Rule::Witness(fact, std::mem::take(&mut lists)));
        }
        Ok(Instance { fact, formula })
    }
}

/// What stays the same while values for the choices are looked for.
struct Fixed<'c> {
    position: Point,
    choices: &'c [AtomNumber],
}

impl Fixed<'_> {
    /// The premises that the position leaves open, with its values put in. There are none if it makes one false.
    fn open_premises(&mut self, atoms: &Atoms, premises: &[Form]) -> Option<Vec<Form>> {
        let mut open = Vec::new();
        for premise in premises {
            let mut rest = Form::number(premise.constant);
            for &(atom, coefficient) in &premise.terms {
                if self.is_open(atoms, atom) {
                    rest.terms.push((atom, coefficient));
                } else {
                    rest = rest.raised(coefficient.saturating_mul(self.position.atom(atoms, atom)));
                }
            }
            if !rest.terms.is_empty() {
                open.push(rest);
            } else if rest.constant < 0 {
                return None;
            }
        }
        Some(open)
    }

    /// A selector that is newer than the choices is one of `fails`.
    fn is_open(&self, atoms: &Atoms, atom: AtomNumber) -> bool {
        match atoms.get(atom) {
            Atom::Selector => atom > self.choices[0],
            Atom::Quotient(quotient) => {
                let mut parts = quotient.dividend.atoms();
                parts.any(|part| self.is_open(atoms, part))
            }
            Atom::Variable(_) | Atom::Choice(_) => self.choices.contains(&atom),
        }
    }
}

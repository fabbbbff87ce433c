//! The terms of a case that a variable may be tried at, where no trigger gives it one.

use crate::derivation::clauses::Clauses;
use crate::derivation::facts::Facts;
use crate::derivation::failure::Result;
use crate::derivation::instantiation::case::{Case, TrueLiteral};
use crate::derivation::instantiation::generations::{Generation, Generations};
use crate::derivation::instantiation::universal::stem;
use crate::derivation::instantiation::{Instantiation, Means};
use crate::derivation::normal_form::{Operator, linear_atoms, outer_atoms, shifted};
use mexcheck::proof::induction::{Atom, AtomNumber, Polynomial};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::Var;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone)]
pub struct CaseTerm {
    pub term: Polynomial,
    pub value: Int,
    pub generation: Generation,
    /// 0 for a variable, and more for a term that is made up.
    pub cost: Generation,
}

#[derive(Default)]
pub struct Terms {
    /// Whether only the advised terms, the namesakes and what triggers give are to be tried.
    pub only_evident: bool,
    /// The terms after `try`.
    pub advised: Vec<CaseTerm>,
    /// The atoms of each operator, and the terms that the case compares them with.
    pub by_operator: BTreeMap<Operator, Vec<CaseTerm>>,
    /// The obtained variables, by the name that their quantifier gives them.
    pub by_name: BTreeMap<String, Vec<CaseTerm>>,
    pub all: Vec<CaseTerm>,
    /// 1, the parameters and the variables of the goal.
    pub steps: Vec<Polynomial>,
}

impl Terms {
    pub fn of(search: &Instantiation, case: &Case) -> Result<Terms> {
        let mut gathering = Gathering {
            generations: &search.generations,
            selectors: &search.selectors,
            scope: search.scope,
            facts: &search.refutation.facts,
            clauses: &search.refutation.clauses,
            terms: Terms::default(),
        };
        for seed in search.seeds.iter().filter(|seed| seed.is_witness) {
            let advised = gathering.valued(seed.term.clone(), seed.generation, 0);
            gathering.terms.advised.extend(advised);
        }
        gathering.terms.steps.push(Polynomial::constant(1)?);
        for &atom in &case.relevant.atoms {
            gathering.add_atom(atom)?;
        }
        for literal in &case.literals {
            gathering.add_literal(literal)?;
        }
        for numeral in [0, 1] {
            gathering.add(Polynomial::constant(numeral)?, 0, 1);
        }

        let mut terms = gathering.terms;
        terms.only_evident = search.means == Means::Advised;
        keep_one_for_each_value(&mut terms.all);
        terms
            .by_operator
            .values_mut()
            .for_each(keep_one_for_each_value);
        Ok(terms)
    }
}

fn keep_one_for_each_value(terms: &mut Vec<CaseTerm>) {
    terms.sort_by_key(|term| (term.generation + term.cost, term.cost));
    let mut values = BTreeSet::new();
    terms.retain(|term| values.insert(term.value));
}

struct Gathering<'g> {
    generations: &'g Generations,
    selectors: &'g BTreeSet<Var>,
    scope: &'g Scope,
    facts: &'g Facts<'g>,
    clauses: &'g Clauses,
    terms: Terms,
}

impl Gathering<'_> {
    fn valued(
        &self,
        term: Polynomial,
        generation: Generation,
        cost: Generation,
    ) -> Option<CaseTerm> {
        Some(CaseTerm {
            value: self.clauses.value(&term)?,
            term,
            generation,
            cost,
        })
    }

    fn add(&mut self, term: Polynomial, generation: Generation, cost: Generation) {
        let valued = self.valued(term, generation, cost);
        self.terms.all.extend(valued);
    }

    fn add_value_of(&mut self, operator: Operator, term: Polynomial, generation: Generation) {
        let valued = self.valued(term.clone(), generation, 0);
        let values = self.terms.by_operator.entry(operator).or_default();
        values.extend(valued);
        self.add(term, generation, 1);
    }

    fn is_selector(&self, atom: AtomNumber) -> bool {
        matches!(self.facts.atom(atom), Atom::Var(var) if self.selectors.contains(var))
    }

    fn add_variable(&mut self, var: Var, term: Polynomial, generation: Generation) -> Result<()> {
        if self.selectors.contains(&var) {
            return Ok(());
        }
        if generation == 0 {
            self.terms.steps.push(term.clone());
        }
        if !self.facts.goal.vars().contains(&var) {
            let valued = self.valued(term.clone(), generation, 0);
            let namesakes = self.terms.by_name.entry(stem(self.scope.name(var)));
            namesakes.or_default().extend(valued);
        }
        self.add(shifted(&term, 1)?, generation, 2);
        self.add(shifted(&term, -1)?, generation, 2);
        self.add(term, generation, 0);
        Ok(())
    }

    fn add_atom(&mut self, atom: AtomNumber) -> Result<()> {
        let generation = self.generations.of_atom(self.facts, atom);
        let term = Polynomial::atom(atom);
        let application = match self.facts.atom(atom) {
            Atom::Var(var) => return self.add_variable(*var, term, generation),
            Atom::Application(application) => application,
        };
        let operator = Operator::of(application);
        if operator == Operator::If {
            self.add(term, generation, 1);
            return Ok(());
        }
        for argument in application.arguments() {
            self.add(argument.clone(), generation, 1);
        }
        if let (Operator::DIV, [dividend, divisor]) = (operator, application.arguments())
            && let Ok(multiple) = term.times(divisor)
        {
            self.add(dividend.clone().minus(&multiple)?, generation, 1);
        }
        if !self.facts.is_truth_value(atom) {
            self.add_value_of(operator, term, generation);
        }
        Ok(())
    }

    /// From `f(x) > y + z` comes the term `y + z`. A literal of the goal also gives what it says is natural.
    fn add_literal(&mut self, literal: &TrueLiteral) -> Result<()> {
        let Some(generation) = literal.generation else {
            return Ok(());
        };
        if outer_atoms(&literal.form).any(|atom| self.is_selector(atom)) {
            return Ok(());
        }
        let excess = literal.excess()?;
        let is_linear = excess.coefficients().keys().all(|each| each.len() <= 1);
        if generation == 0 && is_linear {
            self.add(excess.clone(), 0, 1);
            self.add(Polynomial::clone(&literal.form), 0, 1);
        }
        for (atom, sign) in linear_atoms(&literal.form) {
            if sign.abs() != 1 || self.facts.is_truth_value(atom) {
                continue;
            }
            let just_false = Polynomial::atom(atom).plus(-sign, &shifted(&excess, 1)?)?;
            match self.facts.opaque(atom) {
                Some(application) => {
                    self.add_value_of(Operator::of(application), just_false, generation);
                }
                None if generation == 0 && is_linear => self.add(just_false, 0, 2),
                None => {}
            }
        }
        Ok(())
    }
}

//! The case that a search could not rule out, as conditions that a user can read.

use super::Instantiation;
use super::case::TrueLiteral;
use crate::derivation::facts::Facts;
use crate::derivation::failure::Result;
use crate::derivation::normal_form::outer_atoms;
use crate::derivation::write::{application_term, polynomial_term};
use crate::names::name_like;
use mexcheck::proof::induction::{Atom, AtomNumber, Polynomial};
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, Term, TermKind, Var};
use std::collections::{BTreeMap, BTreeSet};

const MAX_DERIVED: usize = 12;
/// A condition with more operations than this is left out.
const MAX_SIZE: u64 = 120;

/// What is known in a case where the goal fails, and in which the search found no contradiction.
#[derive(Debug)]
pub struct OpenCase {
    /// It has a name for each variable of the conditions, and no two have the same.
    pub scope: Scope,
    /// The case of the negated goal, and of the instances that the user asks for.
    pub assumed: Vec<Condition>,
    /// What definitions and lemmas add there, the nearest to the goal first.
    pub derived: Vec<Condition>,
    /// At so many small values the goal was evaluated, and was true.
    pub borne_out_at: usize,
}

impl Instantiation<'_, '_> {
    /// Absent if the search ended before it had looked at one case in full.
    pub fn open_case(&self) -> Result<Option<OpenCase>> {
        let Some(case) = &self.hardest_case else {
            return Ok(None);
        };
        let facts = &self.refutation.facts;
        let mut literals: Vec<&TrueLiteral> = Vec::new();
        for literal in &case.literals {
            let is_strongest = case.relevant.bounds[&literal.form].last() == Some(&literal.bound);
            if literal.generation.is_some() && is_strongest && self.is_worth_showing(literal) {
                literals.push(literal);
            }
        }
        literals.sort_by_key(|literal| literal.generation);
        let mut excesses = BTreeSet::new();
        for literal in &literals {
            excesses.insert(literal.excess()?);
        }

        let mut trees = Trees::new(facts, self.scope.clone());
        let mut assumed = Vec::new();
        let mut derived = Vec::new();
        for literal in literals {
            let excess = literal.excess()?;
            let is_assumed = literal.generation == Some(0);
            if !excesses.remove(&excess) || (!is_assumed && derived.len() == MAX_DERIVED) {
                continue;
            }
            let is_equation = excesses.remove(&Polynomial::default().minus(&excess)?);
            let condition = trees.condition(&excess, is_equation)?;
            if condition.size() <= MAX_SIZE {
                let list = if is_assumed {
                    &mut assumed
                } else {
                    &mut derived
                };
                list.push(condition);
            }
        }
        Ok(Some(OpenCase {
            scope: trees.scope,
            assumed,
            derived,
            borne_out_at: 0,
        }))
    }

    /// That a variable is a natural number goes without saying.
    fn is_worth_showing(&self, literal: &TrueLiteral) -> bool {
        let var = |atom| match self.refutation.facts.atom(atom) {
            Atom::Var(var) => Some(*var),
            Atom::Application(_) => None,
        };
        let is_natural = literal.bound == 0 && literal.form.as_atom().and_then(var).is_some();
        let mut vars = outer_atoms(&literal.form).filter_map(var);
        !is_natural && !vars.any(|var| self.selectors.contains(&var))
    }
}

struct Trees<'t> {
    facts: &'t Facts<'t>,
    scope: Scope,
    names: BTreeSet<String>,
    by_atom: BTreeMap<AtomNumber, Term>,
}

impl<'t> Trees<'t> {
    fn new(facts: &'t Facts<'t>, scope: Scope) -> Trees<'t> {
        let name = |var: &Var| scope.name(*var).to_owned();
        Trees {
            facts,
            names: facts.goal.vars().iter().map(name).collect(),
            scope,
            by_atom: BTreeMap::new(),
        }
    }

    /// `excess >= 0` or `excess = 0`, with each summand on the side where it is added.
    fn condition(&mut self, excess: &Polynomial, is_equation: bool) -> Result<Condition> {
        if let Some(condition) = self.truth_value(excess)? {
            return Ok(condition);
        }
        let is_strict = !is_equation
            && excess.coefficients().len() > 2
            && excess.coefficients().get([].as_slice()) == Some(&-1);
        let mut added = Polynomial::default();
        let mut subtracted = Polynomial::default();
        for (monomial, &coefficient) in excess.coefficients() {
            let summand = Polynomial::of(monomial.clone(), coefficient.abs())?;
            if coefficient > 0 {
                added = added.plus(1, &summand)?;
            } else if !(is_strict && monomial.is_empty()) {
                subtracted = subtracted.plus(1, &summand)?;
            }
        }
        let greater = self.term(&added)?;
        let less = self.term(&subtracted)?;
        Ok(match is_equation {
            true if greater.size() < less.size() => less.equals(&greater),
            true => greater.equals(&less),
            false if is_strict => !greater.at_most(&less),
            false => less.at_most(&greater),
        })
    }

    /// The condition or its negation, if the literal says of an atom such as that of `P(t)` that it is true or false.
    fn truth_value(&mut self, excess: &Polynomial) -> Result<Option<Condition>> {
        let atoms: Vec<AtomNumber> = outer_atoms(excess).collect();
        if let [atom] = atoms[..]
            && self.facts.is_truth_value(atom)
            && let Some(condition) = as_condition(&self.atom(atom)?)
        {
            let is_true = excess.coefficients()[[atom].as_slice()] > 0;
            return Ok(Some(if is_true { condition } else { !condition }));
        }
        Ok(None)
    }

    fn term(&mut self, polynomial: &Polynomial) -> Result<Term> {
        polynomial_term(polynomial, &mut |atom| self.atom(atom))
    }

    fn atom(&mut self, atom: AtomNumber) -> Result<Term> {
        if let Some(term) = self.by_atom.get(&atom) {
            return Ok(term.clone());
        }
        let facts = self.facts;
        let term = match facts.atom(atom) {
            Atom::Var(var) if facts.obtaining(*var).is_some() => {
                let is_free =
                    |name: &str| self.scope.is_free_name(name) && !self.names.contains(name);
                let name = name_like(self.scope.name(*var), is_free);
                let renamed = self.scope.fresh(&name);
                self.names.insert(name);
                Term::var(renamed)
            }
            Atom::Var(var) => Term::var(*var),
            Atom::Application(application) => {
                application_term(&facts.normalizer, application, &mut |each| self.term(each))?
            }
        };
        self.by_atom.insert(atom, term.clone());
        Ok(term)
    }
}

fn as_condition(truth_value: &Term) -> Option<Condition> {
    match truth_value.kind() {
        TermKind::If(test, ..) => Some(test.clone()),
        TermKind::Call(..) => Some(truth_value.equals(&Term::number(1))),
        _ => None,
    }
}

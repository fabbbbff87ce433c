//! The case that a search could not rule out, as conditions that a user can read.

use super::Instantiation;
use crate::derivation::facts::Facts;
use crate::derivation::failure::Result;
use crate::derivation::normal_form::{outer_atoms, shifted};
use crate::derivation::open_case::OpenCase;
use crate::derivation::write::{application_term, polynomial_term};
use crate::list_terms::list_as_written;
use crate::names::name_like;
use mexcheck::proof::induction::{Atom, AtomNumber, Inequality, Polynomial};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, Term, TermKind, Var};
use std::collections::BTreeMap;

const MAX_DERIVED: usize = 12;
/// A condition with more operations than this is left out.
const MAX_SIZE: u64 = 120;

impl Instantiation<'_, '_> {
    /// Absent if the search ended before it had looked at one case in full.
    pub fn open_case(&self) -> Result<Option<OpenCase>> {
        let Some(case) = &self.hardest_case else {
            return Ok(None);
        };
        let facts = &self.refutation.facts;
        let mut literals = Vec::new();
        for literal in &case.literals {
            if let Some(generation) = literal.generation
                && !self.has_selector(&literal.form)
            {
                let inequality = case.without_ifs(facts, &literal.excess()?)?.inequality();
                literals.push((generation, inequality));
            }
        }
        literals.sort_by_key(|(generation, _)| *generation);
        let mut strongest = BTreeMap::new();
        for (_, Inequality { form, bound }) in &literals {
            let greatest = strongest.entry(form.clone()).or_insert(*bound);
            *greatest = Int::max(*greatest, *bound);
        }

        let mut trees = Trees::new(facts, self.scope);
        let mut assumed = Vec::new();
        let mut derived = Vec::new();
        for (generation, Inequality { form, .. }) in literals {
            let is_assumed = generation == 0;
            let Some(bound) = strongest.remove(&form) else {
                continue;
            };
            let opposite = Polynomial::default().minus(&form)?;
            let is_equation = strongest.get(&opposite) == Some(&-bound);
            if is_equation {
                strongest.remove(&opposite);
            }
            // That a variable or the code of a list is a natural number goes without saying.
            let is_variable = form
                .as_atom()
                .is_some_and(|atom| facts.application(atom).is_none() || facts.builds_list(atom));
            let is_evident =
                form.as_constant().is_some() || (is_variable && bound == 0 && !is_equation);
            if is_evident || (!is_assumed && derived.len() == MAX_DERIVED) {
                continue;
            }
            let excess = shifted(&form, -bound)?;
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

    fn has_selector(&self, form: &Polynomial) -> bool {
        outer_atoms(form).any(|atom| {
            matches!(self.refutation.facts.atom(atom), Atom::Var(var) if self.selectors.contains(var))
        })
    }
}

struct Trees<'t> {
    facts: &'t Facts<'t>,
    /// That of the search, where many variables have the same name.
    old_scope: &'t Scope,
    scope: Scope,
    by_atom: BTreeMap<AtomNumber, Term>,
}

impl<'t> Trees<'t> {
    fn new(facts: &'t Facts<'t>, old_scope: &'t Scope) -> Trees<'t> {
        Trees {
            facts,
            old_scope,
            scope: Scope::new(old_scope.grammar()),
            by_atom: BTreeMap::new(),
        }
    }

    /// An obtained variable gets a name that is not that of another variable, nor of a parameter or a function.
    fn rename(&mut self, var: Var) -> Var {
        let name = self.old_scope.name(var);
        if self.facts.obtaining(var).is_none() {
            return self.scope.fresh(name);
        }
        let of_goal = self.facts.goal.vars().iter();
        let mut taken: Vec<&str> = of_goal.map(|var| self.old_scope.name(*var)).collect();
        taken.extend(self.scope.names().iter().map(String::as_str));
        let is_free = |name: &str| self.old_scope.is_free_name(name) && !taken.contains(&name);
        let name = name_like(name, is_free);
        self.scope.fresh(&name)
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
            Atom::Var(var) => Term::var(self.rename(*var)),
            Atom::Application(application) => {
                application_term(&facts.normalizer, application, &mut |each| self.term(each))?
            }
        };
        // The printer has no short form for a code, so a variable with the user's words as its name stands in.
        let term = match list_as_written(&term, &self.scope) {
            Some(words) => Term::var(self.scope.fresh(&words)),
            None => term,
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

//! A formula in which each quantifier has its own variable, and its body in normal form, ready to be evaluated.

use crate::derivation::facts::{Facts, var_like};
use crate::derivation::failure::{Result, Unproved};
use crate::derivation::normal_form::{AtLeast, outer_atoms};
use mexcheck::proof::induction::{Application, Atom, Formula, Polynomial, Quantifier};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::Var;

/// An atom may take so many steps to evaluate. That also bounds the depth of every walk through one.
const MAX_STEPS: usize = 1000;

pub enum Opened {
    AtLeast { form: Polynomial, bound: Int },
    And(Vec<Opened>),
    Or(Vec<Opened>),
    Quantified(OpenedQuantifier),
}

pub struct OpenedQuantifier {
    pub quantifier: Quantifier,
    pub var: Var,
    pub body: Box<Opened>,
}

impl Opened {
    /// Refuses a formula with an atom that is slow to evaluate.
    pub fn new(facts: &mut Facts, scope: &mut Scope, formula: &Formula) -> Result<Opened> {
        let opened = open(facts, scope, formula)?;
        if !are_quick(facts.normalizer.atoms()) {
            return Err(Unproved::TooLarge.into());
        }
        Ok(opened)
    }

    pub fn of_any_size(facts: &mut Facts, scope: &mut Scope, formula: &Formula) -> Result<Opened> {
        open(facts, scope, formula)
    }

    /// The variables of its quantifiers.
    pub fn vars(&self) -> Vec<Var> {
        match self {
            Opened::AtLeast { .. } => Vec::new(),
            Opened::And(parts) | Opened::Or(parts) => parts.iter().flat_map(Opened::vars).collect(),
            Opened::Quantified(quantified) => {
                [vec![quantified.var], quantified.body.vars()].concat()
            }
        }
    }

    /// The outermost quantifiers of one kind, from left to right.
    pub fn outermost(&self, kind: Quantifier) -> Vec<&OpenedQuantifier> {
        match self {
            Opened::And(parts) | Opened::Or(parts) => {
                parts.iter().flat_map(|part| part.outermost(kind)).collect()
            }
            Opened::Quantified(quantified) if quantified.quantifier == kind => vec![quantified],
            _ => Vec::new(),
        }
    }

    /// Whether it has an `all` at any depth. In a negated goal, that is where witnesses are needed.
    pub fn has_all(&self) -> bool {
        match self {
            Opened::AtLeast { .. } => false,
            Opened::And(parts) | Opened::Or(parts) => parts.iter().any(Opened::has_all),
            Opened::Quantified(quantified) => {
                quantified.quantifier == Quantifier::All || quantified.body.has_all()
            }
        }
    }

    /// The inequalities at any depth.
    pub fn inequalities(&self) -> Vec<AtLeast<'_>> {
        match self {
            Opened::AtLeast { form, bound } => vec![AtLeast {
                form,
                bound: *bound,
            }],
            Opened::And(parts) | Opened::Or(parts) => {
                parts.iter().flat_map(Opened::inequalities).collect()
            }
            Opened::Quantified(quantified) => quantified.body.inequalities(),
        }
    }
}

fn open(facts: &mut Facts, scope: &mut Scope, formula: &Formula) -> Result<Opened> {
    Ok(match formula {
        Formula::AtLeast { form, bound } => Opened::AtLeast {
            form: Polynomial::clone(form),
            bound: *bound,
        },
        Formula::And(parts) => Opened::And(open_each(facts, scope, parts)?),
        Formula::Or(parts) => Opened::Or(open_each(facts, scope, parts)?),
        Formula::Quantified(quantified) => {
            let var = var_like(scope, quantified.var());
            let value = facts.var(var);
            let body = facts.normalizer.instance(quantified, value)?;
            Opened::Quantified(OpenedQuantifier {
                quantifier: quantified.quantifier(),
                var,
                body: Box::new(open(facts, scope, &body)?),
            })
        }
    })
}

fn open_each(facts: &mut Facts, scope: &mut Scope, parts: &[Formula]) -> Result<Vec<Opened>> {
    parts.iter().map(|part| open(facts, scope, part)).collect()
}

fn are_quick(atoms: &[Atom]) -> bool {
    // The arguments of an atom have only earlier atoms.
    let mut steps_by_atom: Vec<usize> = Vec::with_capacity(atoms.len());
    for atom in atoms {
        let steps = |term| -> usize { outer_atoms(term).map(|atom| steps_by_atom[atom]).sum() };
        let for_arguments = match atom {
            Atom::Var(_) => 0,
            // The evaluator keeps the value of each `if`, so only their depth counts.
            Atom::Application(Application::If(parts)) => {
                let within = parts.iter().flat_map(outer_atoms);
                within.map(|atom| steps_by_atom[atom]).max().unwrap_or(0)
            }
            Atom::Application(application) => application.arguments().iter().map(steps).sum(),
        };
        if for_arguments >= MAX_STEPS {
            return false;
        }
        steps_by_atom.push(1 + for_arguments);
    }
    true
}

//! The facts of one derivation, each made by the checker's own rule, and kept with how it was made.

use crate::failure::Result;
use crate::nim_sum::Rearrangement;
use mexcheck_language::arithmetic::Int;
use mexcheck::induction::Schema;
use mexcheck::induction::normal::{Atom, Bindings, Formula, Normalizer};
use mexcheck::induction::polynomial::Polynomial;
use mexcheck::language::{Op, Var};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub type FactId = usize;
pub type AtomId = usize;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    Goal,
    Use(String, Vec<Polynomial>),
    Induct(Vec<Polynomial>),
    Congruence(Op, Vec<Polynomial>, Vec<Polynomial>),
    Obtain(FactId, Vec<Var>),
    Witness(FactId, Vec<Vec<Polynomial>>),
    /// No rule of the checker. It is derived from the laws of xor if the refutation turns out to need it.
    Rearrange(Rearrangement),
}

pub struct Facts<'a> {
    pub normalizer: Normalizer<'a>,
    pub goal: &'a Schema,
    pub schemas: &'a BTreeMap<String, Schema>,
    list: Vec<(Rule, Rc<Formula>)>,
    ids: BTreeMap<Rule, FactId>,
}

impl<'a> Facts<'a> {
    pub fn new(
        normalizer: Normalizer<'a>,
        goal: &'a Schema,
        schemas: &'a BTreeMap<String, Schema>,
    ) -> Self {
        Facts {
            normalizer,
            goal,
            schemas,
            list: Vec::new(),
            ids: BTreeMap::new(),
        }
    }

    pub fn rule(&self, id: FactId) -> &Rule {
        &self.list[id].0
    }

    pub fn formula(&self, id: FactId) -> Rc<Formula> {
        self.list[id].1.clone()
    }

    pub fn make(&mut self, rule: Rule) -> Result<FactId> {
        if let Some(&id) = self.ids.get(&rule) {
            return Ok(id);
        }
        let normalizer = &mut self.normalizer;
        let formula = match rule.clone() {
            Rule::Goal => normalizer.formula(&self.goal.formula, false, &Bindings::new())?,
            Rule::Use(name, values) => normalizer.instantiate(&self.schemas[&name], values)?,
            Rule::Induct(values) => normalizer.hypothesis(self.goal, values)?,
            Rule::Congruence(op, args, others) => normalizer.congruence(op, args, others)?,
            Rule::Obtain(fact, names) => {
                let names = names
                    .iter()
                    .map(|&var| Ok(vec![normalizer.atom(Atom::Name(var))?]));
                let names = names.collect::<Result<Vec<_>>>()?;
                normalizer.open(&self.list[fact].1, true, &mut names.into_iter())?
            }
            Rule::Witness(fact, values) => {
                normalizer.open(&self.list[fact].1, false, &mut values.into_iter())?
            }
            Rule::Rearrange(rearrangement) => rearrangement.formula(normalizer)?,
        };
        self.ids.insert(rule.clone(), self.list.len());
        self.list.push((rule, formula.into()));
        Ok(self.list.len() - 1)
    }

    /// The fact that brings in a name, unless the goal has it.
    pub fn obtaining(&self, var: Var) -> Option<FactId> {
        self.list
            .iter()
            .position(|(rule, _)| matches!(rule, Rule::Obtain(_, names) if names.contains(&var)))
    }

    pub fn name(&mut self, var: Var) -> Result<Polynomial> {
        Ok(self.normalizer.atom(Atom::Name(var))?)
    }

    pub fn apply(&mut self, op: Op, a: &Polynomial, b: &Polynomial) -> Result<Polynomial> {
        Ok(self.normalizer.apply(op, vec![a.clone(), b.clone()])?)
    }

    pub fn atom(&self, id: AtomId) -> &Atom {
        &self.normalizer.atoms[id]
    }

    /// The operation of an atom and its arguments. A name has neither.
    pub fn application(&self, id: AtomId) -> Option<(Op, &[Polynomial])> {
        match self.atom(id) {
            Atom::Name(_) => None,
            Atom::Apply(op, args) => Some((*op, args)),
        }
    }

    /// The same for an atom that the solver cannot see through.
    pub fn opaque(&self, id: AtomId) -> Option<(Op, &[Polynomial])> {
        self.application(id)
            .filter(|(op, args)| !is_linear(*op, args))
    }

    /// Adds the atoms of a term, at any depth.
    pub fn gather(&self, term: &Polynomial, atoms: &mut BTreeSet<AtomId>) {
        for &atom in term.terms().keys().flatten() {
            if atoms.insert(atom) {
                self.application(atom)
                    .iter()
                    .flat_map(|(_, args)| *args)
                    .for_each(|arg| self.gather(arg, atoms));
            }
        }
    }

    /// The atoms of a formula at any depth, outside its quantifiers.
    pub fn atoms_of(&self, formula: &Formula) -> BTreeSet<AtomId> {
        let mut atoms = BTreeSet::new();
        inequalities(formula)
            .into_iter()
            .for_each(|(form, _)| self.gather(form, &mut atoms));
        atoms
    }

    /// The variables that a term mentions.
    pub fn names_in(&self, term: &Polynomial) -> Vec<Var> {
        let mut atoms = BTreeSet::new();
        self.gather(term, &mut atoms);
        atoms
            .into_iter()
            .filter_map(|atom| {
                if let Atom::Name(var) = self.atom(atom) {
                    Some(*var)
                } else {
                    None
                }
            })
            .collect()
    }

    /// The operation, if the term is a single atom that has one.
    pub fn op_of(&self, term: &Polynomial) -> Option<Op> {
        Some(self.application(as_atom(term)?)?.0)
    }
}

/// Whether the definition of an atom is linear, so that the solver knows all about it.
pub fn is_linear(op: Op, args: &[Polynomial]) -> bool {
    op == Op::If || op == Op::Div && args[1].constant().is_some()
}

/// The parts of a formula that are neither `and` nor `or`, from left to right.
pub fn leaves(formula: &Formula) -> Vec<&Formula> {
    match formula {
        Formula::And(parts) | Formula::Or(parts) => parts.iter().flat_map(leaves).collect(),
        _ => vec![formula],
    }
}

pub fn inequalities(formula: &Formula) -> Vec<(&Polynomial, Int)> {
    let inequality = |leaf| {
        if let &Formula::AtLeast(ref form, bound) = leaf {
            Some((&**form, bound))
        } else {
            None
        }
    };
    leaves(formula).into_iter().filter_map(inequality).collect()
}

pub fn constant(value: Int) -> Result<Polynomial> {
    Ok(Polynomial::of(vec![], value)?)
}

pub fn shifted(term: &Polynomial, by: Int) -> Result<Polynomial> {
    Ok(constant(by)?.plus(1, term)?)
}

pub fn of_atom(atom: AtomId) -> Result<Polynomial> {
    Ok(Polynomial::of(vec![atom], 1)?)
}

fn constant_part(term: &Polynomial) -> Int {
    term.terms().get([].as_slice()).copied().unwrap_or(0)
}

/// The term as an atom plus a constant.
pub fn as_shifted_atom(term: &Polynomial) -> Option<(AtomId, Int)> {
    let mut variable = term
        .terms()
        .iter()
        .filter(|(monomial, _)| !monomial.is_empty());
    match (variable.next()?, variable.next()) {
        ((monomial, 1), None) if monomial.len() == 1 => Some((monomial[0], constant_part(term))),
        _ => None,
    }
}

pub fn as_atom(term: &Polynomial) -> Option<AtomId> {
    as_shifted_atom(term)
        .filter(|&(_, shift)| shift == 0)
        .map(|(atom, _)| atom)
}

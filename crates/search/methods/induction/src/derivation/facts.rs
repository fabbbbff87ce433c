//! The facts of one derivation. Each is made by the checker's own function for its rule, and is kept with that rule.

use super::failure::Result;
use super::normal_form::{Operator, inequalities, is_linear, outer_atoms};
use mexcheck::proof::induction::{
    Application, Atom, AtomNumber, Formula, Normalizer, Polarity, Polynomial, Schema, Schemas,
    facts as checker,
};
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::tree::Var;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub type FactId = usize;

/// How a fact is made: a proof rule, with what it is applied to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    NegatedGoal,
    /// The axiom or lemma with this name, at these values.
    Use(String, Vec<Polynomial>),
    Induct(Vec<Polynomial>),
    /// An atom, and other arguments for its operation.
    Congruence(Application, Vec<Polynomial>),
    /// A fact, and a new variable for each of its outermost `exists`.
    Obtain(FactId, Vec<Var>),
    /// A fact, and a list of values for each of its outermost `all`s.
    Witness(FactId, Vec<Vec<Polynomial>>),
    /// No rule of the checker. It is derived from the laws of xor if the refutation turns out to need it.
    Rearrange(Rearrangement),
}

/// If the terms of each pair are equal then so are the ends, since all else cancels in the nim-sum of the atoms and
/// their arguments.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rearrangement {
    pub atoms: Vec<AtomNumber>,
    pub pairs: Vec<[Polynomial; 2]>,
    pub ends: [Polynomial; 2],
}

impl Rearrangement {
    fn formula(&self, normalizer: &Normalizer) -> Result<Formula> {
        let mut parts = Vec::new();
        for [a, b] in &self.pairs {
            parts.push(normalizer.equal(a, b, Polarity::Negative)?);
        }
        let [first, second] = &self.ends;
        parts.push(normalizer.equal(first, second, Polarity::Positive)?);
        Ok(Formula::Or(parts))
    }
}

struct Fact {
    rule: Rule,
    formula: Rc<Formula>,
}

pub struct Facts<'a> {
    pub normalizer: Normalizer<'a>,
    pub goal: &'a Schema,
    /// The axioms and the lemmas.
    pub schemas: &'a Schemas,
    list: Vec<Fact>,
    ids: BTreeMap<Rule, FactId>,
}

impl<'a> Facts<'a> {
    pub fn new(normalizer: Normalizer<'a>, goal: &'a Schema, schemas: &'a Schemas) -> Facts<'a> {
        Facts {
            normalizer,
            goal,
            schemas,
            list: Vec::new(),
            ids: BTreeMap::new(),
        }
    }

    pub fn rule(&self, id: FactId) -> &Rule {
        &self.list[id].rule
    }

    pub fn formula(&self, id: FactId) -> Rc<Formula> {
        Rc::clone(&self.list[id].formula)
    }

    /// The fact that the rule gives. It is made only once.
    pub fn make(&mut self, rule: Rule) -> Result<FactId> {
        if let Some(&id) = self.ids.get(&rule) {
            return Ok(id);
        }
        let formula = Rc::new(self.conclusion(rule.clone())?);
        let id = self.list.len();
        self.ids.insert(rule.clone(), id);
        self.list.push(Fact { rule, formula });
        Ok(id)
    }

    fn conclusion(&mut self, rule: Rule) -> Result<Formula> {
        let normalizer = &mut self.normalizer;
        Ok(match rule {
            Rule::NegatedGoal => checker::negated_goal(normalizer, self.goal)?,
            Rule::Use(name, values) => {
                checker::instantiate(normalizer, &self.schemas[&name], values)?
            }
            Rule::Induct(values) => checker::hypothesis(normalizer, self.goal, values)?,
            Rule::Congruence(application, others) => {
                checker::congruence(normalizer, application, &others)?
            }
            Rule::Obtain(fact, vars) => {
                checker::obtain(normalizer, &self.list[fact].formula, &vars)?
            }
            Rule::Witness(fact, values) => {
                checker::witness(normalizer, &self.list[fact].formula, values)?
            }
            Rule::Rearrange(rearrangement) => rearrangement.formula(normalizer)?,
        })
    }

    /// The fact that brings in a variable. The goal's own variables have none.
    pub fn obtaining(&self, var: Var) -> Option<FactId> {
        let obtains =
            |fact: &Fact| matches!(&fact.rule, Rule::Obtain(_, vars) if vars.contains(&var));
        self.list.iter().position(obtains)
    }
}

/// The atoms that the facts are made of.
impl Facts<'_> {
    pub fn var(&mut self, var: Var) -> Polynomial {
        self.normalizer.var(var)
    }

    pub fn vars(&mut self, vars: &[Var]) -> Vec<Polynomial> {
        vars.iter().map(|var| self.var(*var)).collect()
    }

    pub fn apply(&mut self, op: Binary, a: &Polynomial, b: &Polynomial) -> Result<Polynomial> {
        let application = Application::Binary(op, [a.clone(), b.clone()]);
        Ok(self.normalizer.apply(application)?)
    }

    pub fn atom(&self, number: AtomNumber) -> &Atom {
        &self.normalizer.atoms()[number]
    }

    /// The operation of an atom and its arguments. A variable has neither.
    pub fn application(&self, number: AtomNumber) -> Option<&Application> {
        match self.atom(number) {
            Atom::Var(_) => None,
            Atom::Application(application) => Some(application),
        }
    }

    /// The same for an atom whose definition is not linear.
    pub fn opaque(&self, number: AtomNumber) -> Option<&Application> {
        self.application(number)
            .filter(|application| !is_linear(application))
    }

    pub fn operator(&self, number: AtomNumber) -> Option<Operator> {
        self.application(number).map(Operator::of)
    }

    /// The operator, if the term is a single atom that has one.
    pub fn operator_of_term(&self, term: &Polynomial) -> Option<Operator> {
        self.operator(term.as_atom()?)
    }

    /// For an atom `a xor b`: a, b and the atom itself, whose nim-sum is 0.
    pub fn xor_triple(&self, number: AtomNumber) -> Option<[Polynomial; 3]> {
        let Application::Binary(Binary::Xor, [a, b]) = self.application(number)? else {
            return None;
        };
        Some([a.clone(), b.clone(), Polynomial::atom(number)])
    }

    /// Adds the atoms of a term, at any depth.
    pub fn gather_atoms(&self, term: &Polynomial, atoms: &mut BTreeSet<AtomNumber>) {
        for atom in outer_atoms(term) {
            if atoms.insert(atom)
                && let Some(application) = self.application(atom)
            {
                for argument in application.arguments() {
                    self.gather_atoms(argument, atoms);
                }
            }
        }
    }

    /// The atoms of a formula at any depth, outside its quantifiers.
    pub fn atoms_of(&self, formula: &Formula) -> BTreeSet<AtomNumber> {
        let mut atoms = BTreeSet::new();
        for inequality in inequalities(formula) {
            self.gather_atoms(inequality.form, &mut atoms);
        }
        atoms
    }

    /// The variables that a term mentions.
    pub fn vars_in(&self, term: &Polynomial) -> Vec<Var> {
        let mut atoms = BTreeSet::new();
        self.gather_atoms(term, &mut atoms);
        let mut vars = Vec::new();
        for atom in atoms {
            if let Atom::Var(var) = self.atom(atom) {
                vars.push(*var);
            }
        }
        vars
    }
}

//! The facts of one derivation. Each is made by the checker's own function for its rule, and is kept with that rule.

use super::failure::{Failure, Result, Unproved};
use super::normal_form::{Operator, inequalities, is_linear, outer_atoms};
use super::symbol::{OverList, SymbolKind, builds_list, is_truth_value};
use super::symbol_values::SymbolValues;
use mexcheck::proof::induction::{
    Application, Atom, AtomNumber, Formula, Normalizer, Polarity, Polynomial, Schema, Schemas,
    facts as checker,
};
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::Var;
use std::cell::RefCell;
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
    /// A fact, the number of one of its `or`s, and a new variable that says which part of that is true.
    Cases(FactId, usize, Var),
    Unfold(Application),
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

/// A new variable with the name of this one. The variables of axioms and symbols may have none in the scope.
pub fn var_like(scope: &mut Scope, var: Var) -> Var {
    let name = scope.names().get(var).cloned();
    scope.fresh(name.as_deref().unwrap_or("i"))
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
    pub symbol_values: &'a RefCell<SymbolValues>,
    list: Vec<Fact>,
    ids: BTreeMap<Rule, FactId>,
    refused: BTreeSet<Rule>,
    shared_applications: BTreeMap<AtomNumber, Rc<Application>>,
}

impl<'a> Facts<'a> {
    pub fn new(
        normalizer: Normalizer<'a>,
        goal: &'a Schema,
        schemas: &'a Schemas,
        symbol_values: &'a RefCell<SymbolValues>,
    ) -> Facts<'a> {
        Facts {
            normalizer,
            goal,
            schemas,
            symbol_values,
            list: Vec::new(),
            shared_applications: BTreeMap::new(),
            ids: BTreeMap::new(),
            refused: BTreeSet::new(),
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
            Rule::Cases(fact, number, var) => {
                checker::cases(normalizer, &self.list[fact].formula, number, var)?
            }
            Rule::Unfold(application) => checker::unfold(normalizer, &application)?,
            Rule::Rearrange(rearrangement) => rearrangement.formula(normalizer)?,
        })
    }

    /// The fact that brings in a variable. The goal's own variables have none.
    pub fn obtaining(&self, var: Var) -> Option<FactId> {
        self.list.iter().position(|fact| match &fact.rule {
            Rule::Obtain(_, vars) => vars.contains(&var),
            Rule::Cases(.., selector) => *selector == var,
            _ => false,
        })
    }

    /// The same as `make`, for a rule that the search can do without if the checker refuses it.
    pub fn make_if_allowed(&mut self, rule: Rule) -> Result<Option<FactId>> {
        match self.make(rule.clone()) {
            Err(Failure::Unproved(Unproved::RefusedByChecker(error)))
                if error.fault().is_none() =>
            {
                self.refused.insert(rule);
                Ok(None)
            }
            made => made.map(Some),
        }
    }

    pub fn has_tried(&self, rule: &Rule) -> bool {
        self.ids.contains_key(rule) || self.refused.contains(rule)
    }

    /// Whether the fact comes from unfolding a symbol, whose variables are not those of the scope.
    pub fn is_inside_symbol(&self, fact: FactId) -> bool {
        match self.rule(fact) {
            Rule::Unfold(_) => true,
            Rule::Obtain(parent, _) | Rule::Witness(parent, _) | Rule::Cases(parent, ..) => {
                self.is_inside_symbol(*parent)
            }
            _ => false,
        }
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

    /// The same, for a caller that goes on to make atoms.
    pub fn shared_application(&mut self, number: AtomNumber) -> Option<Rc<Application>> {
        let Atom::Application(application) = &self.normalizer.atoms()[number] else {
            return None;
        };
        let shared = self.shared_applications.entry(number);
        Some(Rc::clone(
            shared.or_insert_with(|| Rc::new(application.clone())),
        ))
    }

    /// A variable has none.
    pub fn arguments(&self, number: AtomNumber) -> &[Polynomial] {
        self.application(number).map_or(&[], Application::arguments)
    }

    /// The operation and the arguments of an atom whose definition is not linear.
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

    /// What kind of symbol an operator is, if it is one.
    pub fn symbol_kind(&self, operator: Operator) -> Option<SymbolKind> {
        match operator {
            Operator::Symbol(number) => Some(SymbolKind::of(self.normalizer.symbol(number))),
            _ => None,
        }
    }

    pub fn symbol_kind_of_atom(&self, number: AtomNumber) -> Option<SymbolKind> {
        self.symbol_kind(self.operator(number)?)
    }

    pub fn over_list(&self, atom: AtomNumber) -> Option<OverList> {
        match self.application(atom)? {
            Application::Symbol(number, _) => OverList::of(self.normalizer.symbol(*number)),
            _ => None,
        }
    }

    pub fn builds_list(&self, number: AtomNumber) -> bool {
        match self.operator(number) {
            Some(Operator::Symbol(symbol)) => builds_list(self.normalizer.symbol(symbol)),
            _ => false,
        }
    }

    /// Whether the atom stands for a condition, which is true where the atom is at least 1.
    pub fn is_truth_value(&self, number: AtomNumber) -> bool {
        match self.operator(number) {
            Some(Operator::Symbol(symbol)) => is_truth_value(self.normalizer.symbol(symbol)),
            _ => false,
        }
    }

    /// The value of an operation or a built-in function at these arguments, if there is one.
    pub fn true_value(&self, operator: Operator, arguments: &[Int]) -> Option<Int> {
        match self.symbol_kind(operator) {
            Some(SymbolKind::Builtin(function)) => function.apply(arguments).ok(),
            _ => operator.apply(arguments),
        }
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

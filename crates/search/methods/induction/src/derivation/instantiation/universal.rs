//! What holds for all values of some variables, in a form that can be matched: a lemma, a definition, the induction
//! hypothesis, or an `all` in a fact.

use super::generations::Generation;
use crate::derivation::facts::{FactId, Facts, Rule, var_like};
use crate::derivation::failure::{Result, Unproved};
use crate::derivation::goal::Goal;
use crate::derivation::normal_form::{Operator, linear_atoms, outer_atoms, quantifiers, shifted};
use crate::derivation::refutation::is_added_with_its_atom;
use crate::derivation::sample::Opened;
use crate::derivation::symbol::{SymbolKind, mentions_p};
use mexcheck::proof::induction::{
    AtomNumber, Formula, Polynomial, Quantifier, Schema, axioms_of, facts as checker,
};
use mexcheck_language::meaning::Scope;
use mexcheck_language::syntax::Grammar;
use mexcheck_language::tree::{Condition, Var};
use mexcheck_language::walk::Walk;
use std::collections::{BTreeMap, BTreeSet};

/// Some of the variables of a universal, with a bit for each.
pub type VariableSet = u128;

#[derive(Clone, PartialEq)]
pub enum Origin {
    Lemma(String),
    /// An axiom, or a fact that says what `P`, `grundy` or a recursive function is.
    Definition(String),
    Hypothesis,
    /// The `all` with this index, of so many in the fact.
    Fact {
        fact: FactId,
        index: usize,
        count: usize,
    },
}

/// An opaque atom that has variables. An atom of the case with its operator suggests values for them.
pub struct Trigger {
    pub atom: AtomNumber,
    pub operator: Operator,
    pub variables: VariableSet,
    /// What a match adds to the cost of an instance.
    pub cost: Generation,
}

pub struct Variable {
    pub atom: AtomNumber,
    pub stem: String,
    /// The variable of the goal that it is likely to stand for.
    pub namesake: Option<Polynomial>,
    /// Whether it is one of the hypothesis that the measure depends on.
    pub is_measured: bool,
}

pub struct Universal {
    pub origin: Origin,
    /// The first so many are its own. The others are those of the quantifiers inside it.
    pub own: usize,
    pub variables: Vec<Variable>,
    pub body: Opened,
    pub triggers: Vec<Trigger>,
    /// For each inequality that has variables, the term that is 0 where it just fails.
    pub edges: Vec<Polynomial>,
    /// The opaque operators outside its quantifiers.
    pub operators: BTreeSet<Operator>,
    /// Whether one of its own variables is a factor of a product.
    pub multiplies: bool,
    /// Whether it is about folds over lists that have all its variables. It is then stated only where the case has them.
    pub is_about_folds: bool,
    /// Whether it is an `all` in a fact, and speaks of `P` or `grundy` at a list that it builds. Each instance brings in
    /// a position with a definition of its own, so it is stated first where the case has that list.
    pub is_about_new_lists: bool,
    pub generation: Generation,
    /// What every instance costs besides.
    pub cost: Generation,
    /// The terms at which it has been stated.
    pub instances: Vec<Vec<Polynomial>>,
    variables_by_atom: BTreeMap<AtomNumber, VariableSet>,
}

/// What is left of a name without the marks that printing adds to it: `y[1]`, `y_1` and `y_1_` all give `y1`.
pub fn stem(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).collect()
}

/// The induction hypothesis, the lemmas and the definitions.
pub fn known(goal: &Goal, facts: &mut Facts, scope: &mut Scope) -> Result<Vec<Universal>> {
    let mut origins = Vec::new();
    if goal.schema.measure().is_some() {
        origins.push(Origin::Hypothesis);
    }
    // The checker keeps the hyphen for the facts that it states itself.
    let names = goal.lemmas.iter().map(|lemma| lemma.name);
    let (definitions, lemmas): (Vec<_>, Vec<_>) = names.partition(|name| name.contains('-'));
    origins.extend(lemmas.iter().map(|&name| Origin::Lemma(name.into())));
    for name in needed_definitions(facts, definitions, &lemmas) {
        origins.push(Origin::Definition(name.into()));
    }
    for name in axioms_of(Grammar::Second)?.into_keys() {
        if !is_added_with_its_atom(&name) && facts.schemas.contains_key(&name) {
            origins.push(Origin::Definition(name));
        }
    }

    let mut universals = Vec::new();
    for origin in origins {
        let schemas = facts.schemas;
        let schema = match &origin {
            Origin::Lemma(name) | Origin::Definition(name) => &schemas[name],
            _ => goal.schema,
        };
        universals.push(Universal::of_schema(facts, scope, origin, schema)?);
    }
    Ok(universals)
}

/// An argument about outcomes alone has no use for Grundy values, if `P` unfolds without them, nor the other way round.
fn needed_definitions<'n>(
    facts: &Facts,
    mut definitions: Vec<&'n str>,
    lemmas: &[&str],
) -> Vec<&'n str> {
    let statement = |name: &&str| facts.schemas[*name].statement();
    let mut said: Vec<&Condition> = lemmas.iter().map(statement).collect();
    said.push(facts.goal.statement());
    if !said.iter().any(|each| mentions_p(each)) {
        definitions.retain(|name| !mentions_p(statement(name)));
    }
    let is_about_p_alone = |each: &Condition| mentions_p(each) && !each.mentions_grundy();
    if !said.iter().any(|each| each.mentions_grundy())
        && definitions.iter().map(statement).any(is_about_p_alone)
    {
        definitions.retain(|name| !statement(name).mentions_grundy());
    }
    definitions
}

impl Universal {
    /// The `all` with this index among the outermost ones of a fact.
    pub fn in_fact(
        facts: &mut Facts,
        scope: &mut Scope,
        fact: FactId,
        index: usize,
        generation: Generation,
    ) -> Result<Universal> {
        let formula = facts.formula(fact);
        let alls = quantifiers(&formula, Quantifier::All);
        let var = var_like(scope, alls[index].var());
        let value = facts.var(var);
        let body = facts.normalizer.instance(alls[index], value)?;
        let count = alls.len();
        let origin = Origin::Fact { fact, index, count };
        let mut universal = Universal::new(facts, scope, origin, &[var], &body)?;
        universal.generation = generation;
        Ok(universal)
    }

    fn of_schema(
        facts: &mut Facts,
        scope: &mut Scope,
        origin: Origin,
        schema: &Schema,
    ) -> Result<Universal> {
        let vars: Vec<Var> = schema
            .vars()
            .iter()
            .map(|var| var_like(scope, *var))
            .collect();
        let values = facts.vars(&vars);
        let body = match origin {
            Origin::Hypothesis => checker::hypothesis(&mut facts.normalizer, schema, values)?,
            _ => checker::instantiate(&mut facts.normalizer, schema, values)?,
        };
        let mut universal = Universal::new(facts, scope, origin, &vars, &body)?;
        if let Origin::Definition(_) = universal.origin {
            // Few arguments go digit by digit, and every nim-sum in a case would start one.
            if universal.operators.contains(&Operator::XOR) && !universal.has_symbol() {
                universal.cost = 2;
            }
            return Ok(universal);
        }
        let goal_vars = facts.goal.vars();
        for (variable, &var) in universal.variables.iter_mut().zip(schema.vars()) {
            let has_its_name = |other: &&Var| scope.name(**other) == scope.name(var);
            let namesake = goal_vars.iter().find(has_its_name);
            variable.namesake = namesake.map(|namesake| facts.var(*namesake));
            variable.is_measured = universal.origin == Origin::Hypothesis
                && schema.measure().is_some_and(|term| term.mentions(&[var]));
        }
        Ok(universal)
    }

    fn new(
        facts: &mut Facts,
        scope: &mut Scope,
        origin: Origin,
        own_vars: &[Var],
        formula: &Formula,
    ) -> Result<Universal> {
        let body = Opened::of_any_size(facts, scope, formula)?;
        let vars = [own_vars, &body.vars()].concat();
        if vars.len() > VariableSet::BITS as usize {
            return Err(Unproved::TooLarge.into());
        }
        let mut variables = Vec::new();
        let mut variables_by_atom = BTreeMap::new();
        let atoms = facts.vars(&vars);
        for (atom, var) in atoms.iter().filter_map(Polynomial::as_atom).zip(vars) {
            variables_by_atom.insert(atom, 1 << variables.len());
            variables.push(Variable {
                atom,
                stem: stem(scope.name(var)),
                namesake: None,
                is_measured: false,
            });
        }
        let mut universal = Universal {
            origin,
            own: own_vars.len(),
            variables,
            body,
            triggers: Vec::new(),
            edges: Vec::new(),
            operators: BTreeSet::new(),
            multiplies: false,
            is_about_folds: false,
            is_about_new_lists: false,
            generation: 0,
            cost: 0,
            instances: Vec::new(),
            variables_by_atom,
        };
        universal.study(facts, &facts.atoms_of(formula))?;
        Ok(universal)
    }

    /// Finds the triggers and the edges. The `outer` atoms are those outside quantifiers.
    fn study(&mut self, facts: &Facts, outer: &BTreeSet<AtomNumber>) -> Result<()> {
        let mut atoms = BTreeSet::new();
        let mut edges = BTreeSet::new();
        for inequality in self.body.inequalities() {
            facts.gather_atoms(inequality.form, &mut atoms);
            edges.insert(shifted(inequality.form, 1 - inequality.bound)?);
        }
        // The arguments of an atom have only earlier atoms.
        for &atom in &atoms {
            let Some(application) = facts.application(atom) else {
                continue;
            };
            let arguments = application.arguments().iter();
            let variables = arguments.fold(0, |set, term| set | self.variables_of(term));
            if variables != 0 {
                self.variables_by_atom.insert(atom, variables);
            }
        }
        edges.retain(|edge| self.variables_of(edge) & self.own_variables() != 0);
        self.edges = edges.into_iter().collect();
        let arguments = atoms.iter().flat_map(|atom| facts.arguments(*atom));
        let terms = self.edges.iter().chain(arguments);
        self.multiplies = terms
            .flat_map(|term| term.coefficients().keys())
            .any(|monomial| {
                let is_own =
                    |atom: &AtomNumber| self.variables_of_atom(*atom) & self.own_variables() != 0;
                monomial.len() > 1 && monomial.iter().any(is_own)
            });

        atoms.retain(|atom| facts.opaque(*atom).is_some());
        for &atom in atoms.intersection(outer) {
            self.operators.extend(facts.operator(atom));
        }
        self.keep_only_new_lists(facts, &mut atoms);
        atoms.retain(|atom| self.variables_of_atom(*atom) & self.own_variables() != 0);
        self.keep_only_folds(facts, &mut atoms);
        let heads = self.heads(facts, atoms.intersection(outer));
        for atom in atoms {
            let is_lesser = !heads.is_empty() && !heads.contains(&atom);
            let cost = match (&self.origin, outer.contains(&atom)) {
                (Origin::Fact { .. }, _) => 0,
                (Origin::Definition(_), false) if is_lesser => continue,
                (Origin::Definition(_), true) if is_lesser => 3,
                _ => is_lesser.into(),
            };
            self.triggers
                .extend(facts.operator(atom).map(|operator| Trigger {
                    atom,
                    operator,
                    variables: self.variables_of_atom(atom),
                    cost,
                }));
        }
        if !self.is_known() {
            self.add_middles(facts)?;
        }
        Ok(())
    }

    /// Where a variable raises one argument of a symbol and lowers another, as in `grundy(a) xor grundy(n - a)`, the place
    /// at which the two meet is an edge too.
    fn add_middles(&mut self, facts: &Facts) -> Result<()> {
        let is_defined =
            |each: &&Trigger| facts.symbol_kind(each.operator) == Some(SymbolKind::Defined);
        let triggers: Vec<&Trigger> = self.triggers.iter().filter(is_defined).collect();
        for (index, first) in triggers.iter().enumerate() {
            for second in triggers[..index]
                .iter()
                .filter(|each| each.operator == first.operator)
            {
                for (a, b) in facts
                    .arguments(first.atom)
                    .iter()
                    .zip(facts.arguments(second.atom))
                {
                    let gap = a.clone().minus(b)?;
                    let closes = linear_atoms(&gap).any(|(atom, factor)| {
                        factor.abs() == 2
                            && self.index_of(atom).is_some_and(|index| index < self.own)
                    });
                    let opposite = Polynomial::default().minus(&gap)?;
                    if closes && !self.edges.contains(&gap) && !self.edges.contains(&opposite) {
                        self.edges.push(gap);
                    }
                }
            }
        }
        Ok(())
    }

    /// A move's choices would match at every entry, and the list that it leads to matches only where that is played.
    fn keep_only_new_lists(&mut self, facts: &Facts, atoms: &mut BTreeSet<AtomNumber>) {
        let mut lists = BTreeSet::new();
        for &atom in atoms.iter() {
            if facts.symbol_kind_of_atom(atom) == Some(SymbolKind::Defined) {
                lists.extend(facts.arguments(atom).iter().filter_map(Polynomial::as_atom));
            }
        }
        lists.retain(|list| facts.builds_list(*list) && self.variables_of_atom(*list) != 0);
        if !self.is_known() && !lists.is_empty() {
            self.is_about_new_lists = true;
            *atoms = lists;
        }
    }

    /// An entry would match almost anywhere, and each instance would bring in new lists.
    fn keep_only_folds(&mut self, facts: &Facts, atoms: &mut BTreeSet<AtomNumber>) {
        let mut folds = atoms.clone();
        let is_own = |atom: &AtomNumber| self.variables_of_atom(*atom) & !self.own_variables() == 0;
        folds.retain(|atom| facts.over_list(*atom).is_some() && is_own(atom));
        let variables = folds
            .iter()
            .fold(0, |set, atom| set | self.variables_of_atom(*atom));
        if self.is_known() && !folds.is_empty() && variables == self.own_variables() {
            self.is_about_folds = true;
            *atoms = folds;
        }
    }

    /// The atoms whose arguments are just its own variables, all of them. A definition is about these, and about a
    /// symbol rather than an operation that it is written with.
    fn heads<'h>(
        &self,
        facts: &Facts,
        atoms: impl Iterator<Item = &'h AtomNumber>,
    ) -> Vec<AtomNumber> {
        let is_plain = |argument: &Polynomial| {
            let is_variable = |atom| self.index_of(atom).is_some();
            self.variables_of(argument) == 0 || argument.as_atom().is_some_and(is_variable)
        };
        let mut heads = Vec::new();
        for &atom in atoms {
            let is_head = self.variables_of_atom(atom) == self.own_variables()
                && facts
                    .application(atom)
                    .is_some_and(|application| application.arguments().iter().all(is_plain));
            if is_head {
                heads.push(atom);
            }
        }
        if let Origin::Definition(_) = self.origin {
            let rank = |atom: &AtomNumber| match facts.symbol_kind_of_atom(*atom) {
                Some(SymbolKind::Defined) => 3,
                Some(_) => 2,
                None => u8::from(facts.operator(*atom) != Some(Operator::DIV)),
            };
            let highest = heads.iter().map(rank).max();
            heads.retain(|atom| Some(rank(atom)) == highest);
        }
        heads
    }

    fn has_symbol(&self) -> bool {
        let is_symbol = |operator: &Operator| matches!(operator, Operator::Symbol(_));
        self.operators.iter().any(is_symbol)
    }

    /// Whether it holds in every case.
    pub fn is_known(&self) -> bool {
        !matches!(self.origin, Origin::Fact { .. })
    }

    pub fn own_variables(&self) -> VariableSet {
        (0..self.own).fold(0, |set, index| set | 1 << index)
    }

    pub fn variables_of_atom(&self, atom: AtomNumber) -> VariableSet {
        self.variables_by_atom.get(&atom).copied().unwrap_or(0)
    }

    pub fn variables_of(&self, term: &Polynomial) -> VariableSet {
        outer_atoms(term).fold(0, |set, atom| set | self.variables_of_atom(atom))
    }

    /// The index of the variable that the atom is, if it is one.
    pub fn index_of(&self, atom: AtomNumber) -> Option<usize> {
        let is_this = |variable: &Variable| variable.atom == atom;
        self.variables.iter().position(is_this)
    }

    /// The rule that states it at these values of its own variables.
    pub fn rule(&self, terms: Vec<Polynomial>) -> Rule {
        match &self.origin {
            Origin::Lemma(name) | Origin::Definition(name) => Rule::Use(name.clone(), terms),
            Origin::Hypothesis => Rule::Induct(terms),
            Origin::Fact { fact, index, count } => {
                let mut lists = vec![Vec::new(); *count];
                lists[*index] = terms;
                Rule::Witness(*fact, lists)
            }
        }
    }
}

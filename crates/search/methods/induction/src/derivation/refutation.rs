//! The search for a contradiction among facts.
//!
//! The solver knows nothing of products, xor or lemmas. Whenever it finds a model, the instances that this model
//! violates are added, the cheapest kinds first, until there is no model or no such instance.
//!
//! Each of `congruence`, `carries`, `products`, `xor` and `matching` finds one kind of instance, and looks only at the `relevant`
//! part of the model.

mod carries;
mod congruence;
mod matching;
mod pattern;
mod products;
mod relevant;
mod selection;
mod xor;

pub use pattern::{Pattern, Role};
pub use relevant::{Extent, Relevant};

use super::allowance::Allowance;
use super::clauses::Clauses;
use super::facts::{FactId, Facts, Rule};
use super::failure::{Result, Unproved};
use super::normal_form::{Operator, inequalities};
use super::symbol::SymbolKind;
use matching::{Matcher, Wanted};
use mexcert_arithmetic::ClauseId;
use mexcheck::proof::induction::{AtomNumber, Polynomial};
use mexcheck_language::arithmetic::{Binary, Int, Unary};
use mexcheck_language::builtin::Builtin;
use std::collections::{BTreeMap, BTreeSet};
use xor::XorRelations;

/// How often a search that finds no violated instance takes off one more digit, and tries lemmas at new terms.
const MAX_WIDENINGS: usize = 4;
/// Instances of these axioms only tie atoms to their meaning, so they make no atom relevant.
const DEFINING_AXIOMS: [&str; 3] = ["product", "if", "div"];

/// Whether lemmas may be tried at the atoms of a fact. If they were tried at all atoms, they would feed on their own
/// instances.
#[derive(Clone, Copy, PartialEq)]
enum Atoms {
    ForLemmas,
    NotForLemmas,
}

/// Whether the definition of an operation brings in further atoms of that kind.
#[derive(Clone, Copy, PartialEq)]
enum Definition {
    Direct,
    Recursive,
}

/// The axiom that defines an operation.
fn defining_axiom(operator: Operator) -> Option<(&'static str, Definition)> {
    Some(match operator {
        Operator::If => ("if", Definition::Direct),
        Operator::Binary(Binary::Div) => ("div", Definition::Direct),
        Operator::Binary(Binary::BitAnd) => ("and", Definition::Direct),
        Operator::Binary(Binary::BitOr) => ("or", Definition::Direct),
        Operator::Unary(Unary::Isqrt) => ("isqrt", Definition::Direct),
        Operator::Binary(Binary::Xor) => ("xor", Definition::Recursive),
        Operator::Binary(Binary::Pow) => ("pow", Definition::Recursive),
        Operator::Unary(Unary::OddPart) => ("odd_part", Definition::Recursive),
        Operator::Unary(Unary::Popcount) => ("popcount", Definition::Recursive),
        Operator::Unary(Unary::BitLength) => ("bit_length", Definition::Recursive),
        _ => return None,
    })
}

/// Whether the axiom is stated for every atom of its operation, or else is left to `products`.
pub fn is_added_with_its_atom(axiom: &str) -> bool {
    DEFINING_AXIOMS.contains(&axiom) || ["and", "or", "isqrt"].contains(&axiom)
}

pub struct Refutation<'a> {
    pub facts: Facts<'a>,
    pub clauses: Clauses,
    pub patterns: Vec<Pattern>,
    may_rearrange: bool,
    /// Facts to add only when nothing else helps.
    reserve: Vec<FactId>,
    atoms: BTreeSet<AtomNumber>,
    atoms_for_lemmas: BTreeSet<AtomNumber>,
    /// The facts that say something of their own, and do not only tie atoms to their meaning.
    assertions: Vec<FactId>,
    direct_definitions: BTreeMap<AtomNumber, FactId>,
}

/// Adding facts.
impl<'a> Refutation<'a> {
    pub fn new(facts: Facts<'a>, may_rearrange: bool) -> Refutation<'a> {
        Refutation {
            facts,
            clauses: Clauses::default(),
            patterns: Vec::new(),
            may_rearrange,
            reserve: Vec::new(),
            atoms: BTreeSet::new(),
            atoms_for_lemmas: BTreeSet::new(),
            assertions: Vec::new(),
            direct_definitions: BTreeMap::new(),
        }
    }

    /// Adds the negated goal, or a hypothesis.
    pub fn assume(&mut self, fact: FactId) -> Result<()> {
        self.add(fact, Atoms::ForLemmas)?;
        Ok(())
    }

    /// Gives the solver the atoms and the products of a term that no fact may have.
    pub fn introduce_term(&mut self, term: &Polynomial) -> Result<()> {
        let mut atoms = BTreeSet::new();
        self.facts.gather_atoms(term, &mut atoms);
        atoms.retain(|atom| !self.atoms.contains(atom));
        for &atom in &atoms {
            self.introduce(atom);
        }
        products::introduce_all(&mut self.clauses, term);
        self.add_definitions(atoms, Definition::Direct, Atoms::ForLemmas)?;
        Ok(())
    }

    /// The fact that ties an atom to its meaning, if one does so without recursion.
    pub fn definition_of(&self, atom: AtomNumber) -> Option<FactId> {
        self.direct_definitions.get(&atom).copied()
    }

    pub fn hold_in_reserve(&mut self, fact: FactId) {
        self.reserve.push(fact);
    }

    /// Adds one step of each recursive definition in a fact, as the step of an induction needs.
    pub fn unfold_recursion(&mut self, fact: FactId) -> Result<()> {
        let atoms = self.facts.atoms_of(&self.facts.formula(fact));
        self.add_definitions(atoms, Definition::Recursive, Atoms::ForLemmas)?;
        Ok(())
    }

    /// Adds a fact, with the direct definitions of its atoms. Returns whether it is new.
    fn add(&mut self, fact: FactId, usage: Atoms) -> Result<bool> {
        if self.clauses.has_fact(fact) {
            return Ok(false);
        }
        let formula = self.facts.formula(fact);
        let atoms = self.facts.atoms_of(&formula);
        let new_atoms: Vec<AtomNumber> = atoms.difference(&self.atoms).copied().collect();
        for &atom in &new_atoms {
            self.introduce(atom);
        }
        for inequality in inequalities(&formula) {
            products::introduce_all(&mut self.clauses, inequality.form);
        }
        if is_assertion(self.facts.rule(fact)) {
            self.assertions.push(fact);
        }
        if usage == Atoms::ForLemmas {
            self.atoms_for_lemmas.extend(atoms);
        }
        self.clauses.add_fact(&self.facts, fact)?;
        self.add_definitions(new_atoms, Definition::Direct, usage)?;
        Ok(true)
    }

    /// Starts an operation at its true value, and variables far apart, so that few terms are equal by accident.
    fn introduce(&mut self, atom: AtomNumber) {
        self.atoms.insert(atom);
        let mut value = None;
        if let Some(application) = self.facts.application(atom) {
            for argument in application.arguments() {
                products::introduce_all(&mut self.clauses, argument);
            }
            if let Some(arguments) = self.clauses.values(application.arguments()) {
                value = Operator::of(application).apply(&arguments);
            }
        }
        if self.facts.is_truth_value(atom) {
            value = Some(0);
        }
        let scattered = 101 + (atom as Int * 7919) % 1009;
        self.clauses.introduce(&[atom], value.unwrap_or(scattered));
    }

    /// Returns whether any fact is new.
    fn add_all(&mut self, rules: Vec<Rule>, usage: Atoms) -> Result<bool> {
        let mut has_added = false;
        for rule in rules {
            let fact = self.facts.make(rule)?;
            has_added |= self.add(fact, usage)?;
        }
        Ok(has_added)
    }

    /// Adds the definitions of one kind. Returns whether any is new.
    fn add_definitions(
        &mut self,
        atoms: impl IntoIterator<Item = AtomNumber>,
        kind: Definition,
        usage: Atoms,
    ) -> Result<bool> {
        let mut rules = Vec::new();
        for atom in atoms {
            let Some(rule) = self.definition(atom, kind) else {
                continue;
            };
            if kind == Definition::Direct {
                let fact = self.facts.make(rule.clone())?;
                self.direct_definitions.insert(atom, fact);
            }
            rules.push(rule);
        }
        self.add_all(rules, usage)
    }

    /// The rule that defines an atom, if it does so in this way.
    fn definition(&self, atom: AtomNumber, kind: Definition) -> Option<Rule> {
        let application = self.facts.application(atom)?;
        let operator = Operator::of(application);
        if self.facts.symbol_kind(operator) == Some(SymbolKind::Builtin(Builtin::Entry)) {
            return (kind == Definition::Direct).then(|| Rule::Unfold(application.clone()));
        }
        let (axiom, its_kind) = defining_axiom(operator)?;
        let arguments = application.arguments().to_vec();
        (its_kind == kind).then(|| Rule::Use(axiom.into(), arguments))
    }
}

fn is_assertion(rule: &Rule) -> bool {
    match rule {
        Rule::Congruence(..) | Rule::Rearrange(_) => false,
        Rule::Use(name, _) => !DEFINING_AXIOMS.contains(&name.as_str()),
        _ => true,
    }
}

/// The search.
impl Refutation<'_> {
    /// Returns the empty clause.
    pub fn run(&mut self, allowance: &mut Allowance) -> Result<ClauseId> {
        let mut widenings = 0;
        loop {
            if let Some(empty) = self.clauses.solve(allowance)? {
                return Ok(empty);
            }
            if self.add_violated(Extent::OneTruePart, allowance)?
                || self.add_violated(Extent::AllParts, allowance)?
            {
                continue;
            }
            widenings += 1;
            if widenings > MAX_WIDENINGS || !self.widen(widenings, allowance)? {
                return Err(Unproved::NoUsefulInstance.into());
            }
        }
    }

    fn relevant(&self, extent: Extent) -> Result<Relevant> {
        Relevant::of(&self.facts, &self.clauses, &self.assertions, extent)
    }

    /// Adds the cheapest kind of instances that the model violates. Returns whether there were any.
    fn add_violated(&mut self, extent: Extent, allowance: &mut Allowance) -> Result<bool> {
        let relevant = self.relevant(extent)?;
        allowance.spend(2000 * (self.atoms.len() + self.assertions.len()) as u64)?;

        let mut rules = congruence::between_atoms(&self.facts, &self.clauses, &relevant);
        rules.extend(carries::violated(&self.facts, &self.clauses, &relevant)?);
        rules.extend(self.violated_products(&relevant, 1, allowance)?);
        if self.add_all(rules, Atoms::NotForLemmas)? {
            return Ok(true);
        }

        let relations = XorRelations::new(&self.facts, &self.clauses, &relevant.atoms);
        if self.may_rearrange {
            let rules = relations.violated(&self.facts, &self.clauses, allowance)?;
            if self.add_all(rules, Atoms::NotForLemmas)? {
                return Ok(true);
            }
        }

        let rules = self.lemma_instances(&relevant, &relations, Wanted::False, allowance)?;
        if self.add_all(rules, Atoms::NotForLemmas)? {
            return Ok(true);
        }

        let mut rules = self.violated_products(&relevant, 4, allowance)?;
        rules.extend(congruence::with_numerals(
            &self.facts,
            &self.clauses,
            &relevant,
            1,
        )?);
        self.add_all(rules, Atoms::NotForLemmas)
    }

    fn violated_products(
        &mut self,
        relevant: &Relevant,
        reach: Int,
        allowance: &mut Allowance,
    ) -> Result<Vec<Rule>> {
        products::violated(&self.facts, &mut self.clauses, relevant, reach, allowance)
    }

    fn lemma_instances(
        &mut self,
        relevant: &Relevant,
        relations: &XorRelations,
        wanted: Wanted,
        allowance: &mut Allowance,
    ) -> Result<Vec<Rule>> {
        let matcher = Matcher::new(
            &self.facts,
            &self.clauses,
            relations,
            &relevant.atoms,
            &self.atoms_for_lemmas,
        )?;
        let mut found = Vec::new();
        for pattern in &self.patterns {
            let is_due = relevant.extent == Extent::AllParts || !pattern.is_minor;
            if is_due && !pattern.is_existential() {
                found.extend(matcher.instances(pattern, wanted, allowance)?);
            }
        }
        selection::cheapest(&mut self.facts, &self.clauses, found, allowance)
    }

    /// Adds facts that the model does not violate, since they bring in new terms. Returns whether to go on.
    fn widen(&mut self, round: usize, allowance: &mut Allowance) -> Result<bool> {
        let relevant = self.relevant(Extent::AllParts)?;
        let mut instances = Vec::new();
        if round > 1 {
            let relations = XorRelations::new(&self.facts, &self.clauses, &relevant.atoms);
            instances =
                self.lemma_instances(&relevant, &relations, Wanted::NotKnownTrue, allowance)?;
        }

        let atoms = self.atoms_for_lemmas.clone();
        let mut has_added = self.add_definitions(atoms, Definition::Recursive, Atoms::ForLemmas)?;
        let residues = products::residues(&self.facts, &self.clauses, &relevant)?;
        has_added |= self.add_all(residues, Atoms::NotForLemmas)?;
        for fact in std::mem::take(&mut self.reserve) {
            has_added |= self.add(fact, Atoms::ForLemmas)?;
        }
        has_added |= self.add_all(instances, Atoms::ForLemmas)?;
        Ok(has_added || round == 1)
    }
}

/// Single kinds of instances, for a search that has its own loop. Each function returns whether it added any.
impl Refutation<'_> {
    pub fn add_corrections(&mut self, rules: Vec<Rule>) -> Result<bool> {
        self.add_all(rules, Atoms::NotForLemmas)
    }

    /// Equal arguments give equal values, also where the laws of xor make them equal.
    pub fn add_congruences(
        &mut self,
        relevant: &Relevant,
        allowance: &mut Allowance,
    ) -> Result<bool> {
        let mut rules = congruence::between_atoms(&self.facts, &self.clauses, relevant);
        rules.extend(carries::violated(&self.facts, &self.clauses, relevant)?);
        if rules.is_empty() && self.may_rearrange {
            let relations = XorRelations::new(&self.facts, &self.clauses, &relevant.atoms);
            rules = relations.violated(&self.facts, &self.clauses, allowance)?;
        }
        self.add_corrections(rules)
    }

    /// The violated instances of the patterns.
    pub fn add_matched_lemmas(
        &mut self,
        relevant: &Relevant,
        allowance: &mut Allowance,
    ) -> Result<bool> {
        let is_nim_sum = |atom: &AtomNumber| self.facts.operator(*atom) == Some(Operator::XOR);
        if !relevant.atoms.iter().any(is_nim_sum) {
            return Ok(false);
        }
        let relations = XorRelations::new(&self.facts, &self.clauses, &relevant.atoms);
        let rules = self.lemma_instances(relevant, &relations, Wanted::False, allowance)?;
        self.add_corrections(rules)
    }

    /// The true values of operations whose arguments are natural numbers up to this one in the model.
    pub fn add_true_values(&mut self, relevant: &Relevant, largest: Int) -> Result<bool> {
        let rules = congruence::with_numerals(&self.facts, &self.clauses, relevant, largest)?;
        self.add_corrections(rules)
    }
}

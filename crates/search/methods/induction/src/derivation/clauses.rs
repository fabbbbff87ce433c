//! Facts as clauses for the integer solver, with one unknown for each monomial, and the last model that it found.

use super::allowance::Allowance;
use super::facts::{FactId, Facts};
use super::failure::{Result, Unproved};
use super::normal_form::{AtLeast, inequalities};
use mexcert_arithmetic::{Answer, Clause, ClauseId, GaveUp, LARGEST, Literal, Solver, Unknown};
use mexcheck::proof::induction::{AtomNumber, Formula, Inequality, Monomial, Polynomial};
use mexcheck_language::arithmetic::Int;
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// A part of a fact with more clauses than this gives them one by one, as models violate it.
const MAX_CLAUSES: usize = 48;
/// The limit instead, where the rule `cases` keeps the clauses of a fact from multiplying.
const MAX_CLAUSES_AFTER_SPLITS: usize = 400;
/// The solver reports back after this much work, so that a deadline is noticed.
const WORK_AT_ONCE: u64 = 50_000_000;
/// Coefficients, and the values at which unknowns start, stay below this.
const LARGEST_COEFFICIENT: Int = 1 << 24;
/// A larger value counts as unknown, so that the product of two does not overflow.
const LARGEST_VALUE: u128 = 1 << 62;

/// Where a given clause comes from.
#[derive(Clone, Copy)]
pub enum Source {
    Assumption,
    Fact {
        id: FactId,
        /// Whether the checker gets all from the fact that the solver gets from the clause.
        can_stand_for_clause: bool,
    },
}

/// A part of a fact that has too many clauses to give them all.
struct Deferred {
    fact: FactId,
    part: Formula,
}

#[derive(Default)]
pub struct Clauses {
    solver: Solver,
    /// The monomial of each unknown.
    monomials: Vec<Monomial>,
    unknowns: BTreeMap<Monomial, Unknown>,
    /// The source of each given clause, by its tag.
    sources: Vec<Source>,
    /// The last model, and the starting values of the unknowns that came after it.
    model: Vec<Int>,
    /// Every search for a model starts here. From the last model it would stay where most terms are equal.
    start: Vec<Int>,
    added: BTreeSet<FactId>,
    deferred: Vec<Deferred>,
    /// The instances of a quantifier all repeat the rest of its fact.
    given: HashSet<Vec<Literal>>,
    takes_long_facts: bool,
}

/// The unknowns, and their values in the model.
impl Clauses {
    pub fn monomials(&self) -> &[Monomial] {
        &self.monomials
    }

    pub fn has_monomial(&self, monomial: &[AtomNumber]) -> bool {
        monomial.is_empty() || self.unknowns.contains_key(monomial)
    }

    /// Gives the monomial an unknown that starts at this value, unless it has one.
    pub fn introduce(&mut self, monomial: &[AtomNumber], value: Int) {
        if self.has_monomial(monomial) {
            return;
        }
        let value = value % LARGEST_COEFFICIENT;
        let unknown = self.solver.new_unknown(value);
        self.unknowns.insert(monomial.to_vec(), unknown);
        self.monomials.push(monomial.to_vec());
        self.model.push(value);
        self.start.push(value);
    }

    pub fn monomial_value(&self, monomial: &[AtomNumber]) -> Option<Int> {
        if monomial.is_empty() {
            return Some(1);
        }
        Some(self.model[*self.unknowns.get(monomial)?])
    }

    /// Absent if some monomial has no unknown.
    pub fn value(&self, term: &Polynomial) -> Option<Int> {
        let mut sum: Int = 0;
        for (monomial, coefficient) in term.coefficients() {
            let summand = self.monomial_value(monomial)?.checked_mul(*coefficient)?;
            sum = sum.checked_add(summand)?;
        }
        (sum.unsigned_abs() < LARGEST_VALUE).then_some(sum)
    }

    pub fn values(&self, terms: &[Polynomial]) -> Option<Vec<Int>> {
        terms.iter().map(|term| self.value(term)).collect()
    }

    /// The greatest lower bound on an atom that is known to follow from the clauses.
    pub fn lower_bound(&self, atom: AtomNumber) -> Option<Int> {
        let unknown = self.unknowns.get([atom].as_slice())?;
        self.solver.lower_bound(*unknown)
    }

    /// A clause of the formula that the model makes false.
    pub fn violated<'f>(&self, formula: &'f Formula) -> Option<Vec<AtLeast<'f>>> {
        match formula {
            Formula::AtLeast { form, bound } => {
                let bound = *bound;
                (self.value(form)? < bound).then(|| vec![AtLeast { form, bound }])
            }
            Formula::And(parts) => {
                let violated = parts.iter().filter_map(|part| self.violated(part));
                violated.min_by_key(Vec::len)
            }
            Formula::Or(parts) => {
                let mut clause = Vec::new();
                for part in parts {
                    clause.extend(self.violated(part)?);
                }
                Some(clause)
            }
            Formula::Quantified(_) => None,
        }
    }
}

/// Adding clauses, and solving them.
impl Clauses {
    pub fn take_long_facts_whole(&mut self) {
        self.takes_long_facts = true;
    }

    pub fn has_fact(&self, fact: FactId) -> bool {
        self.added.contains(&fact)
    }

    /// Adds a fact. Its quantified parts count as true.
    pub fn add_fact(&mut self, facts: &Facts, fact: FactId) -> Result<()> {
        if self.added.insert(fact) {
            self.add_part(fact, &facts.formula(fact))?;
        }
        Ok(())
    }

    /// Assumes that the term is at least 0.
    pub fn assume(&mut self, term: Polynomial) -> Result<()> {
        let Inequality { form, bound } = term.inequality();
        let literal = self.literal(AtLeast { form: &form, bound })?;
        self.give(vec![literal], Source::Assumption);
        Ok(())
    }

    fn add_part(&mut self, fact: FactId, part: &Formula) -> Result<()> {
        let limit = match self.takes_long_facts {
            true => MAX_CLAUSES_AFTER_SPLITS,
            false => MAX_CLAUSES,
        };
        if let Formula::And(inner_parts) = part {
            for inner in inner_parts {
                self.add_part(fact, inner)?;
            }
        } else if let Some(clauses) = conjunctive_normal_form(part, limit) {
            for clause in clauses {
                self.add_clause(fact, &clause)?;
            }
        } else {
            // The part can be evaluated in a model only if all its monomials have unknowns.
            for inequality in inequalities(part) {
                self.literal(inequality)?;
            }
            let part = part.clone();
            self.deferred.push(Deferred { fact, part });
        }
        Ok(())
    }

    fn add_clause(&mut self, fact: FactId, clause: &[AtLeast]) -> Result<()> {
        let mut literals = Vec::with_capacity(clause.len());
        let mut forms = BTreeSet::new();
        for inequality in clause {
            literals.push(self.literal(*inequality)?);
            forms.insert(inequality.form);
        }
        if self.takes_long_facts && !self.given.insert(literals.clone()) {
            return Ok(());
        }
        let source = Source::Fact {
            id: fact,
            // The solver merges two bounds on one form, and the checker does not.
            can_stand_for_clause: forms.len() == clause.len(),
        };
        self.give(literals, source);
        Ok(())
    }

    fn give(&mut self, literals: Vec<Literal>, source: Source) {
        self.solver.add_clause(literals, self.sources.len());
        self.sources.push(source);
    }

    fn literal(&mut self, AtLeast { form, bound }: AtLeast) -> Result<Literal> {
        let mut coefficients = form.coefficients().values();
        if bound.abs() >= LARGEST || coefficients.any(|c| c.abs() >= LARGEST_COEFFICIENT) {
            return Err(Unproved::TooLarge.into());
        }
        let mut in_unknowns = Vec::new();
        for (monomial, coefficient) in form.coefficients() {
            self.introduce(monomial, 0);
            in_unknowns.push((self.unknowns[monomial], *coefficient));
        }
        Ok(self.solver.literal(in_unknowns, bound))
    }

    /// Returns the empty clause, or else keeps a model of the facts.
    pub fn solve(&mut self, allowance: &mut Allowance) -> Result<Option<ClauseId>> {
        loop {
            let work_before = self.solver.work();
            let limit = work_before + WORK_AT_ONCE;
            self.solver.start_at(&self.start);
            let answer = self.solver.solve(limit);
            allowance.spend(self.solver.work() - work_before)?;
            match answer {
                Ok(Answer::Refuted(empty)) => return Ok(Some(empty)),
                Ok(Answer::Model(values)) => self.model = values,
                Err(GaveUp::OutOfWork) => continue,
                Err(GaveUp::TooLarge) => return Err(Unproved::TooLarge.into()),
            }
            if !self.add_deferred_clauses()? {
                return Ok(None);
            }
        }
    }

    /// Adds a clause of each deferred part that the model violates. Returns whether there was any.
    fn add_deferred_clauses(&mut self) -> Result<bool> {
        let deferred = std::mem::take(&mut self.deferred);
        let mut has_added = false;
        for Deferred { fact, part } in &deferred {
            if let Some(clause) = self.violated(part) {
                self.add_clause(*fact, &clause)?;
                has_added = true;
            }
        }
        self.deferred = deferred;
        Ok(has_added)
    }
}

/// Reading a refutation back.
impl Clauses {
    pub fn clause(&self, id: ClauseId) -> &Clause {
        self.solver.clause(id)
    }

    pub fn source(&self, tag: usize) -> Source {
        self.sources[tag]
    }

    /// A polynomial that is at least 0 just where the literal holds.
    pub fn polynomial(&self, literal: Literal) -> Result<Polynomial> {
        let mut sum = Polynomial::constant(-literal.bound())?;
        for (unknown, coefficient) in self.solver.form(literal) {
            let monomial = Polynomial::of(self.monomials[unknown].clone(), 1)?;
            sum = sum.plus(coefficient, &monomial)?;
        }
        Ok(sum)
    }
}

/// The clauses of a formula, unless they are many.
fn conjunctive_normal_form(formula: &Formula, limit: usize) -> Option<Vec<Vec<AtLeast<'_>>>> {
    let mut clauses = Vec::new();
    match formula {
        Formula::AtLeast { form, bound } => clauses.push(vec![AtLeast {
            form,
            bound: *bound,
        }]),
        Formula::Quantified(_) => {}
        Formula::And(parts) => {
            for part in parts {
                clauses.extend(conjunctive_normal_form(part, limit)?);
            }
        }
        Formula::Or(parts) => {
            clauses.push(Vec::new());
            for part in parts {
                clauses = disjunction(&clauses, &conjunctive_normal_form(part, limit)?, limit)?;
            }
        }
    }
    (clauses.len() <= limit).then_some(clauses)
}

/// Each clause on the left joined with each on the right, unless those are many.
fn disjunction<'f>(
    left: &[Vec<AtLeast<'f>>],
    right: &[Vec<AtLeast<'f>>],
    limit: usize,
) -> Option<Vec<Vec<AtLeast<'f>>>> {
    if left.len() * right.len() > limit {
        return None;
    }
    let mut clauses = Vec::new();
    for first in left {
        for second in right {
            clauses.push([first.as_slice(), second].concat());
        }
    }
    Some(clauses)
}

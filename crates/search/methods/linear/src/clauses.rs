//! Plain clauses as the solver takes them, and its refutation as facts.

use crate::atoms::{Atom, Atoms};
use crate::error::Obstacle;
use crate::facts::{FactId, Facts, Rule};
use crate::form::Form;
use mexcert_arithmetic::{
    Answer, ClauseId, GaveUp, LARGEST, Literal, Origin, Selector, Solver, Unknown,
};
use mexcert_problem::{Fuel, Stop};
use mexcheck::proof::induction::AtomNumber;
use mexcheck_language::arithmetic::Int;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

/// The solver reports back after this much work, so that a deadline is noticed.
const WORK_AT_ONCE: u64 = 20_000_000;
const LARGEST_COEFFICIENT: u128 = 1 << 24;
const FUEL_PER_LITERAL: u64 = 150;
const FUEL_PER_CLAUSE_READ: u64 = 3000;

pub enum Solution {
    /// The value of each plain atom that has occurred.
    Point(Vec<(AtomNumber, Int)>),
    Refuted(ClauseId),
}

/// Where a given clause comes from.
enum Source {
    /// With its literals false, these facts are contradicted.
    Facts(Vec<FactId>),
    /// It bounds the remainder of this quotient.
    Quotient(AtomNumber),
}

#[derive(Default)]
pub struct Clauses {
    solver: Solver,
    /// The atom of each unknown.
    atoms: Vec<AtomNumber>,
    unknowns: FxHashMap<AtomNumber, Unknown>,
    selectors: BTreeMap<AtomNumber, Selector>,
    /// By the tag of the clause.
    sources: Vec<Source>,
    literals_unpaid: u64,
}

impl Clauses {
    /// Adds the clause that not all the premises hold, which the facts show. The premises are plain.
    pub fn rule_out(
        &mut self,
        atoms: &Atoms,
        premises: &[Form],
        facts: Vec<FactId>,
    ) -> Result<(), Obstacle> {
        let mut literals = Vec::with_capacity(premises.len());
        for premise in premises {
            literals.push(!self.literal(atoms, premise.clone())?);
        }
        self.give(literals, Source::Facts(facts));
        Ok(())
    }

    fn give(&mut self, literals: Vec<Literal>, source: Source) {
        self.solver.add_clause(literals, self.sources.len());
        self.sources.push(source);
    }

    fn literal(&mut self, atoms: &Atoms, inequality: Form) -> Result<Literal, Obstacle> {
        self.literals_unpaid += 1;
        if let [(atom, sign)] = inequality.terms[..]
            && let Atom::Selector = atoms.get(atom)
        {
            let entry = self.selectors.entry(atom);
            let selector = *entry.or_insert_with(|| self.solver.new_selector());
            return Ok(if sign > 0 {
                selector.at_least(-inequality.constant)
            } else {
                !selector.at_least(inequality.constant + 1)
            });
        }
        let is_large = |(_, factor): &(_, Int)| factor.unsigned_abs() >= LARGEST_COEFFICIENT;
        if inequality.terms.iter().any(is_large)
            || !(-LARGEST..LARGEST).contains(&inequality.constant)
        {
            return Err(Obstacle::TooLarge);
        }
        let Form {
            mut terms,
            constant,
        } = inequality.reduced();
        for (atom, _) in &mut terms {
            *atom = self.unknown(atoms, *atom)?;
        }
        Ok(self.solver.literal(terms, -constant))
    }

    fn unknown(&mut self, atoms: &Atoms, atom: AtomNumber) -> Result<Unknown, Obstacle> {
        if let Some(unknown) = self.unknowns.get(&atom) {
            return Ok(*unknown);
        }
        let unknown = self.solver.new_unknown(0);
        self.unknowns.insert(atom, unknown);
        self.atoms.push(atom);
        if let Atom::Quotient(quotient) = atoms.get(atom) {
            for bound in quotient.bounds(&Form::atom(atom)) {
                let literal = self.literal(atoms, bound)?;
                self.give(vec![literal], Source::Quotient(atom));
            }
        }
        Ok(unknown)
    }

    pub fn solve(&mut self, fuel: &mut Fuel) -> Result<Solution, Stop> {
        fuel.burn(FUEL_PER_LITERAL * std::mem::take(&mut self.literals_unpaid))?;
        let mut is_afresh = false;
        loop {
            let work_before = self.solver.work();
            let answer = self.solver.solve(work_before + WORK_AT_ONCE);
            fuel.burn(self.solver.work() - work_before)?;
            match answer {
                Ok(Answer::Refuted(empty)) => return Ok(Solution::Refuted(empty)),
                Ok(Answer::Model(values)) => return Ok(Solution::Point(self.point(values))),
                Err(GaveUp::TooLarge) if is_afresh => return Err(Obstacle::TooLarge.into()),
                Err(cause) => is_afresh = cause == GaveUp::TooLarge,
            }
            self.solver.start_at(&vec![0; self.atoms.len()]);
        }
    }

    fn point(&self, values: Vec<Int>) -> Vec<(AtomNumber, Int)> {
        let selectors = self.selectors.iter();
        let selected = selectors.map(|(atom, selector)| (*atom, self.solver.selected(*selector)));
        let unknowns = self.atoms.iter().copied().zip(values);
        unknowns.chain(selected).collect()
    }
}

/// Reading a refutation back.
impl Clauses {
    /// The fact that is false.
    pub fn refutation(
        &self,
        empty: ClauseId,
        facts: &mut Facts,
        fuel: &mut Fuel,
    ) -> Result<FactId, Stop> {
        let selectors = self.selectors.iter().map(|(atom, each)| (*each, *atom));
        let selectors: FxHashMap<Selector, AtomNumber> = selectors.collect();
        let inequality = |literal| match self.solver.selector_of(literal) {
            Some(selector) => selector_inequality(selectors[&selector], literal),
            None => self.inequality(literal),
        };

        let mut ids = FxHashMap::default();
        for id in self.behind(empty) {
            fuel.burn(FUEL_PER_CLAUSE_READ)?;
            let clause = self.solver.clause(id);
            let negations = || clause.literals.iter().map(|each| inequality(!*each));
            let rule = match &clause.origin {
                Origin::Given(tag) => match &self.sources[*tag] {
                    Source::Facts(cited) => Rule::Resolve(negations().collect(), cited.clone()),
                    Source::Quotient(atom) => Rule::Axiom(*atom),
                },
                Origin::Linear(sum) => {
                    let each = sum.iter();
                    let each = each.map(|term| (term.factor.into(), inequality(term.literal)));
                    Rule::Linear(each.collect())
                }
                Origin::Resolved(premises) => {
                    let cited = premises.iter().map(|premise| ids[premise]);
                    Rule::Resolve(negations().collect(), cited.collect())
                }
            };
            ids.insert(id, facts.add(rule));
        }
        Ok(ids[&empty])
    }

    fn inequality(&self, literal: Literal) -> Form {
        let mut terms = self.solver.form(literal);
        for (unknown, _) in &mut terms {
            *unknown = self.atoms[*unknown];
        }
        terms.sort_unstable();
        Form {
            terms,
            constant: -literal.bound(),
        }
    }

    /// A clause, and all that it is derived from.
    fn behind(&self, last: ClauseId) -> BTreeSet<ClauseId> {
        let mut found = BTreeSet::new();
        let mut pending = vec![last];
        while let Some(id) = pending.pop() {
            if found.insert(id)
                && let Origin::Resolved(premises) = &self.solver.clause(id).origin
            {
                pending.extend(premises);
            }
        }
        found
    }
}

/// A lower bound on a selector is positive, and one on its negative is not.
fn selector_inequality(selector: AtomNumber, literal: Literal) -> Form {
    let sign = if literal.bound() > 0 { 1 } else { -1 };
    Form::atom(selector).times(sign).raised(-literal.bound())
}

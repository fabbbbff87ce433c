//! Facts as clauses for the solver, with one unknown for each monomial.

use crate::facts::{FactId, Facts, inequalities};
use crate::failure::{Failure, Meter, Result};
use crate::solver::{Answer, ClauseId, GaveUp, LARGEST, Literal, Solver};
use mexcheck_language::arithmetic::Int;
use mexcheck::induction::normal::Formula;
use mexcheck::induction::polynomial::{Monomial, Polynomial};
use std::collections::{BTreeMap, BTreeSet};

/// A part of a fact with more clauses than this gives them one by one, as models violate it.
const MAX_CLAUSES: usize = 48;
/// The solver reports back after this much work, so that a deadline is noticed.
const SLICE: u64 = 50_000_000;

/// Where a given clause comes from.
#[derive(Clone, Copy)]
pub enum Source {
    Assumption,
    /// It is `direct` if propagating the fact does all that propagating the clause does.
    Fact {
        id: FactId,
        direct: bool,
    },
}

#[derive(Default)]
pub struct Ground {
    pub solver: Solver,
    pub monomials: Vec<Monomial>,
    pub sources: Vec<Source>,
    unknowns: BTreeMap<Monomial, usize>,
    /// The last model, and the starting values of the unknowns that came after it.
    values: Vec<Int>,
    /// Every search for a model starts here. From the last model it would stay in a corner where most terms are equal.
    start: Vec<Int>,
    added: BTreeSet<FactId>,
    deferred: Vec<(FactId, Formula)>,
}

impl Ground {
    pub fn knows(&self, monomial: &[usize]) -> bool {
        monomial.is_empty() || self.unknowns.contains_key(monomial)
    }

    pub fn has(&self, fact: FactId) -> bool {
        self.added.contains(&fact)
    }

    pub fn introduce(&mut self, monomial: &[usize], value: Int) {
        if !self.knows(monomial) {
            let value = value % (1 << 24);
            self.unknowns
                .insert(monomial.to_vec(), self.solver.unknown(value));
            self.monomials.push(monomial.to_vec());
            self.values.push(value);
            self.start.push(value);
        }
    }

    pub fn monomial_value(&self, monomial: &[usize]) -> Option<Int> {
        if monomial.is_empty() {
            Some(1)
        } else {
            self.unknowns
                .get(monomial)
                .map(|&unknown| self.values[unknown])
        }
    }

    pub fn value(&self, term: &Polynomial) -> Option<Int> {
        let add = |sum: Int, (monomial, &c): (&Monomial, &Int)| {
            sum.checked_add(self.monomial_value(monomial)?.checked_mul(c)?)
        };
        term.terms()
            .iter()
            .try_fold(0, add)
            .filter(|value| value.unsigned_abs() < 1 << 62)
    }

    pub fn least(&self, monomial: &[usize]) -> Option<Int> {
        self.solver.least(*self.unknowns.get(monomial)?)
    }

    /// A polynomial that is at least 0 just where the literal holds.
    pub fn polynomial(&self, literal: Literal) -> Result<Polynomial> {
        let (form, bound) = self.solver.inequality(literal);
        let add = |sum: Polynomial, &(unknown, c): &(usize, Int)| {
            sum.plus(c, &Polynomial::of(self.monomials[unknown].clone(), 1)?)
        };
        Ok(form.iter().try_fold(Polynomial::of(vec![], -bound)?, add)?)
    }

    /// Adds a fact. Its quantified parts count as true.
    pub fn add(&mut self, facts: &Facts, id: FactId) -> Result<()> {
        if self.added.insert(id) {
            self.add_part(id, &facts.formula(id))
        } else {
            Ok(())
        }
    }

    pub fn assume(&mut self, term: Polynomial) -> Result<()> {
        let (form, bound) = term.inequality();
        let literal = self.literal(&form, bound)?;
        self.solver.add(vec![literal], self.sources.len());
        self.sources.push(Source::Assumption);
        Ok(())
    }

    fn add_part(&mut self, id: FactId, formula: &Formula) -> Result<()> {
        if let Formula::And(parts) = formula {
            return parts.iter().try_for_each(|part| self.add_part(id, part));
        }
        match clauses(formula) {
            Some(clauses) => clauses
                .iter()
                .try_for_each(|clause| self.add_clause(id, clause)),
            None => {
                inequalities(formula)
                    .into_iter()
                    .try_for_each(|(form, bound)| self.literal(form, bound).map(drop))?;
                self.deferred.push((id, formula.clone()));
                Ok(())
            }
        }
    }

    fn add_clause(&mut self, id: FactId, clause: &[(&Polynomial, Int)]) -> Result<()> {
        let literals = clause
            .iter()
            .map(|(form, bound)| self.literal(form, *bound))
            .collect::<Result<_>>()?;
        let forms: BTreeSet<_> = clause.iter().map(|(form, _)| form).collect();
        self.solver.add(literals, self.sources.len());
        self.sources.push(Source::Fact {
            id,
            direct: forms.len() == clause.len(),
        });
        Ok(())
    }

    fn literal(&mut self, form: &Polynomial, bound: Int) -> Result<Literal> {
        if bound.abs() >= LARGEST || form.terms().values().any(|c| c.abs() >= 1 << 24) {
            return Err(Failure::TooLarge);
        }
        form.terms()
            .keys()
            .for_each(|monomial| self.introduce(monomial, 0));
        Ok(self.solver.literal(
            form.terms()
                .iter()
                .map(|(monomial, &c)| (self.unknowns[monomial], c))
                .collect(),
            bound,
        ))
    }

    /// Returns the empty clause, or else keeps a model of the facts.
    pub fn solve(&mut self, meter: &mut Meter) -> Result<Option<ClauseId>> {
        loop {
            let spent = self.solver.work;
            self.solver.start_at(&self.start);
            let answer = self.solver.solve(spent + SLICE);
            meter.spend(self.solver.work - spent)?;
            match answer {
                Ok(Answer::Refuted(empty)) => return Ok(Some(empty)),
                Ok(Answer::Model(values)) => self.values = values,
                Err(GaveUp) if self.solver.work >= spent + SLICE => continue,
                Err(GaveUp) => return Err(Failure::TooLarge),
            }
            let (deferred, before) = (std::mem::take(&mut self.deferred), self.sources.len());
            for (id, formula) in &deferred {
                if let Some(clause) = self.violated(formula) {
                    self.add_clause(*id, &clause)?;
                }
            }
            self.deferred = deferred;
            if self.sources.len() == before {
                return Ok(None);
            }
        }
    }

    /// A clause of the formula that the model makes false.
    pub fn violated<'f>(&self, formula: &'f Formula) -> Option<Vec<(&'f Polynomial, Int)>> {
        match formula {
            Formula::AtLeast(form, bound) => {
                (self.value(form)? < *bound).then(|| vec![(&**form, *bound)])
            }
            Formula::And(parts) => parts
                .iter()
                .filter_map(|part| self.violated(part))
                .min_by_key(Vec::len),
            Formula::Or(parts) => Some(
                parts
                    .iter()
                    .map(|part| self.violated(part))
                    .collect::<Option<Vec<_>>>()?
                    .concat(),
            ),
            Formula::Quantified(_) => None,
        }
    }
}

/// The conjunctive normal form, unless it is large.
fn clauses(formula: &Formula) -> Option<Vec<Vec<(&Polynomial, Int)>>> {
    let all = match formula {
        Formula::AtLeast(form, bound) => vec![vec![(&**form, *bound)]],
        Formula::Quantified(_) => vec![],
        Formula::And(parts) => parts
            .iter()
            .map(clauses)
            .collect::<Option<Vec<_>>>()?
            .concat(),
        Formula::Or(parts) => parts
            .iter()
            .try_fold(vec![vec![]], |left: Vec<Vec<_>>, part| {
                let right = clauses(part)?;
                let pairs = left
                    .iter()
                    .flat_map(|left| right.iter().map(move |right| [&left[..], right].concat()));
                (left.len() * right.len() <= MAX_CLAUSES).then(|| pairs.collect())
            })?,
    };
    (all.len() <= MAX_CLAUSES).then_some(all)
}

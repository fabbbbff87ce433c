//! Writes a refutation as the steps of a derivation, with only what it needs.
//!
//! Each atom and each literal gets a name in a step `define`, so that no term is written twice.

mod symbols;
mod terms;
mod xor_laws;

pub use terms::{application_term, polynomial_term};
pub use xor_laws::XOR_LAWS;

use super::allowance::Allowance;
use super::clauses::{Clauses, Source};
use super::facts::{FactId, Facts, Rearrangement, Rule};
use super::failure::{Result, Unproved};
use crate::names::bind_like;
use mexcert_arithmetic::{ClauseId, Multiple, Origin};
use mexcert_notation::{print_term, print_tuple};
use mexcheck::proof::induction::{
    Application, Atom, AtomNumber, Literal, Polynomial, Step, Summand,
};
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Term, Var};
use std::collections::{BTreeMap, BTreeSet};
use terms::operation_term;

/// The number that the checker gives a fact: 0 for the negated goal, and n for what step n gives.
type FactNumber = usize;

/// The steps that lead to the empty clause.
pub fn steps(
    facts: &mut Facts,
    clauses: &Clauses,
    empty: ClauseId,
    scope: &mut Scope,
    allowance: &mut Allowance,
) -> Result<Vec<Step>> {
    scope.show(facts.goal.vars())?;
    let mut writer = Writer {
        facts,
        allowance,
        scope,
        steps: Vec::new(),
        fact_numbers: BTreeMap::new(),
        literals: BTreeMap::new(),
        atom_vars: BTreeMap::new(),
        obtained_vars: BTreeMap::new(),
    };
    writer.refutation(clauses, empty, &[])?;
    Ok(writer.steps)
}

struct Writer<'w, 'a, 'f> {
    facts: &'w mut Facts<'a>,
    allowance: &'w mut Allowance<'f>,
    /// It has the names that the checker will have in scope.
    scope: &'w mut Scope,
    steps: Vec<Step>,
    fact_numbers: BTreeMap<FactId, FactNumber>,
    /// The literal that says of each polynomial that it is at least 0.
    literals: BTreeMap<Polynomial, Literal>,
    /// The variable under whose name each atom is written.
    atom_vars: BTreeMap<AtomNumber, Var>,
    /// The same for each variable that a step `obtain` has brought in.
    obtained_vars: BTreeMap<Var, Var>,
}

/// The solver's clauses.
impl Writer<'_, '_, '_> {
    fn push(&mut self, step: Step) -> FactNumber {
        self.steps.push(step);
        self.steps.len()
    }

    /// Shows that the assumed literals do not all hold.
    fn refutation(
        &mut self,
        clauses: &Clauses,
        empty: ClauseId,
        assumed: &[Literal],
    ) -> Result<FactNumber> {
        let needed = clauses_behind(clauses, empty);
        self.allowance.spend(5000 * needed.len() as u64)?;
        let mut numbers = BTreeMap::new();
        for id in needed {
            let clause = clauses.clause(id);
            let mut negations = Vec::new();
            for &literal in &clause.literals {
                negations.push(clauses.polynomial(!literal)?);
            }
            let number = match &clause.origin {
                Origin::Given(tag) => match clauses.source(*tag) {
                    Source::Assumption => continue,
                    Source::Fact {
                        id,
                        can_stand_for_clause,
                    } => self.given_clause(id, can_stand_for_clause, &negations)?,
                },
                Origin::Linear(sum) => self.linear(clauses, sum)?,
                Origin::Resolved(premises) => {
                    let literals = [assumed, &self.literals(&negations)?].concat();
                    let facts = premises.iter().filter_map(|id| numbers.get(id).copied());
                    let facts = facts.collect();
                    self.push(Step::Resolve { literals, facts })
                }
            };
            numbers.insert(id, number);
        }
        Ok(numbers[&empty])
    }

    fn linear(&mut self, clauses: &Clauses, sum: &[Multiple]) -> Result<FactNumber> {
        let mut summands = Vec::new();
        for multiple in sum {
            summands.push(Summand {
                factor: multiple.factor,
                literal: self.literal(&clauses.polynomial(multiple.literal)?)?,
            });
        }
        Ok(self.push(Step::Linear { summands }))
    }

    /// A fact that serves for a clause of this one, whose literals have these negations.
    fn given_clause(
        &mut self,
        fact: FactId,
        can_stand_for_clause: bool,
        negations: &[Polynomial],
    ) -> Result<FactNumber> {
        if let Rule::Rearrange(rearrangement) = self.facts.rule(fact) {
            return self.rearrangement(&rearrangement.clone(), negations);
        }
        let number = self.fact(fact)?;
        if can_stand_for_clause && !negations.is_empty() {
            return Ok(number);
        }
        let literals = self.literals(negations)?;
        let facts = vec![number];
        Ok(self.push(Step::Resolve { literals, facts }))
    }

    /// Derives one clause of a rearrangement from the laws of xor, with a refutation of its own.
    fn rearrangement(
        &mut self,
        rearrangement: &Rearrangement,
        negations: &[Polynomial],
    ) -> Result<FactNumber> {
        let mut clauses = Clauses::default();
        for negation in negations {
            clauses.assume(negation.clone())?;
        }
        for fact in xor_laws::justify(self.facts, rearrangement)? {
            clauses.add_fact(self.facts, fact)?;
        }
        let Some(empty) = clauses.solve(self.allowance)? else {
            return Err(Unproved::NoUsefulInstance.into());
        };
        let assumed = self.literals(negations)?;
        self.refutation(&clauses, empty, &assumed)
    }
}

/// A clause, and all that it is derived from.
fn clauses_behind(clauses: &Clauses, last: ClauseId) -> BTreeSet<ClauseId> {
    let mut found = BTreeSet::new();
    let mut pending = vec![last];
    while let Some(id) = pending.pop() {
        if found.insert(id)
            && let Origin::Resolved(premises) = &clauses.clause(id).origin
        {
            pending.extend(premises);
        }
    }
    found
}

/// Facts, and the names that they need. Each is written when it is first wanted.
impl Writer<'_, '_, '_> {
    fn fact(&mut self, id: FactId) -> Result<FactNumber> {
        if let Some(&number) = self.fact_numbers.get(&id) {
            return Ok(number);
        }
        let step = match self.facts.rule(id).clone() {
            Rule::NegatedGoal => return Ok(0),
            Rule::Rearrange(_) => unreachable!("a rearrangement is written clause by clause"),
            Rule::Use(name, values) => Step::Use {
                name,
                tuple: self.tuple_text(&values)?,
            },
            Rule::Induct(values) => Step::Induct {
                tuple: self.tuple_text(&values)?,
            },
            Rule::Congruence(application, others) => {
                let atom = self.facts.normalizer.apply(application)?;
                Step::Congruence {
                    term: self.term_text(&atom)?,
                    tuple: self.tuple_text(&others)?,
                }
            }
            Rule::Unfold(application) => {
                let atom = self.facts.normalizer.apply(application)?;
                let term = self.term_text(&atom)?;
                Step::Unfold { term }
            }
            Rule::Cases(fact, number, selector) => Step::Cases {
                fact: self.fact(fact)?,
                number,
                name: self.name_obtained(selector),
            },
            Rule::Obtain(fact, vars) => self.obtain(fact, &vars)?,
            Rule::Witness(fact, lists) => self.witness(fact, &lists)?,
        };
        let number = self.push(step);
        self.fact_numbers.insert(id, number);
        Ok(number)
    }

    fn obtain(&mut self, fact: FactId, vars: &[Var]) -> Result<Step> {
        let fact = self.fact(fact)?;
        let names = vars.iter().map(|var| self.name_obtained(*var)).collect();
        Ok(Step::Obtain { fact, names })
    }

    fn name_obtained(&mut self, var: Var) -> String {
        let wanted = self.scope.name(var).to_owned();
        let named = bind_like(self.scope, &wanted);
        self.obtained_vars.insert(var, named);
        self.scope.name(named).into()
    }

    fn witness(&mut self, fact: FactId, lists: &[Vec<Polynomial>]) -> Result<Step> {
        let fact = self.fact(fact)?;
        let mut terms = Vec::new();
        for list in lists {
            let texts = list.iter().map(|value| self.term_text(value));
            terms.push(texts.collect::<Result<_>>()?);
        }
        Ok(Step::Witness { fact, terms })
    }

    fn define(&mut self, term: &Term) -> Var {
        let var = bind_like(self.scope, &format!("t{}", self.steps.len() + 1));
        self.push(Step::Define {
            name: self.scope.name(var).into(),
            term: print_term(term, self.scope),
        });
        var
    }

    fn literals(&mut self, polynomials: &[Polynomial]) -> Result<Vec<Literal>> {
        polynomials.iter().map(|each| self.literal(each)).collect()
    }

    fn literal(&mut self, polynomial: &Polynomial) -> Result<Literal> {
        if let Some(&literal) = self.literals.get(polynomial) {
            return Ok(literal);
        }
        let term = self.term(polynomial)?;
        self.define(&term);
        let literal = self.steps.len() as Literal;
        self.literals.insert(polynomial.clone(), literal);
        self.literals.insert(polynomial.opposite()?, -literal);
        Ok(literal)
    }

    fn term_text(&mut self, polynomial: &Polynomial) -> Result<String> {
        let term = self.term(polynomial)?;
        Ok(print_term(&term, self.scope))
    }

    fn tuple_text(&mut self, polynomials: &[Polynomial]) -> Result<String> {
        let mut terms = Vec::new();
        for polynomial in polynomials {
            terms.push(self.term(polynomial)?);
        }
        Ok(print_tuple(&terms, self.scope))
    }

    fn term(&mut self, polynomial: &Polynomial) -> Result<Term> {
        polynomial_term(polynomial, &mut |atom| self.atom_var(atom).map(Term::var))
    }

    fn atom_var(&mut self, atom: AtomNumber) -> Result<Var> {
        if let Some(&var) = self.atom_vars.get(&atom) {
            return Ok(var);
        }
        let named = match self.facts.atom(atom).clone() {
            Atom::Var(var) => match self.facts.obtaining(var) {
                Some(fact) => {
                    self.fact(fact)?;
                    self.obtained_vars[&var]
                }
                None => var,
            },
            Atom::Application(Application::Symbol(number, arguments)) => {
                let term = self.symbol(atom, number, &arguments)?;
                self.define(&term)
            }
            Atom::Application(application) => {
                let mut arguments = Vec::new();
                for argument in application.arguments() {
                    arguments.push(self.term(argument)?);
                }
                // The reader would work out an `if` whose branches are written alike.
                if let (Application::If(_), [_, yes, no]) = (&application, &mut arguments[..])
                    && yes == no
                {
                    *no = Term::var(self.define(yes));
                }
                self.define(&operation_term(
                    &self.facts.normalizer,
                    &application,
                    &arguments,
                ))
            }
        };
        self.atom_vars.insert(atom, named);
        Ok(named)
    }
}

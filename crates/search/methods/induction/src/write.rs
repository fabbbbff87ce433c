//! A refutation as the steps of a derivation, with only what it needs.

use crate::facts::{AtomId, FactId, Facts, Rule};
use crate::failure::{Failure, Meter, Result};
use crate::ground::{Ground, Source};
use crate::nim_sum::Rearrangement;
use crate::solver::{ClauseId, Origin};
use crate::text::{application_text, free_name, polynomial_text};
use mexcheck::induction::normal::Atom;
use mexcheck::induction::polynomial::Polynomial;
use mexcheck::induction::{Literal, Step};
use mexcheck::language::{Scope, Var};
use std::collections::{BTreeMap, BTreeSet};

pub struct Writer<'w, 'a, 'f> {
    facts: &'w mut Facts<'a>,
    meter: &'w mut Meter<'f>,
    /// The checker's scope, to see which names are free.
    scope: &'w mut Scope,
    steps: Vec<Step>,
    numbers: BTreeMap<FactId, usize>,
    literals: BTreeMap<Polynomial, Literal>,
    atoms: BTreeMap<AtomId, String>,
    obtained: BTreeMap<Var, String>,
}

impl<'w, 'a, 'f> Writer<'w, 'a, 'f> {
    pub fn steps(
        facts: &'w mut Facts<'a>,
        ground: &Ground,
        empty: ClauseId,
        scope: &'w mut Scope,
        meter: &'w mut Meter<'f>,
    ) -> Result<Vec<Step>> {
        scope.show(&facts.goal.vars)?;
        let (steps, numbers, literals, atoms, obtained) = Default::default();
        let mut writer = Writer {
            facts,
            meter,
            scope,
            steps,
            numbers,
            literals,
            atoms,
            obtained,
        };
        writer.refutation(ground, empty, &[])?;
        Ok(writer.steps)
    }

    fn push(&mut self, step: Step) -> usize {
        self.steps.push(step);
        self.steps.len()
    }

    /// Shows that the assumed literals do not all hold. Returns the number of that fact.
    fn refutation(
        &mut self,
        ground: &Ground,
        empty: ClauseId,
        assumed: &[Literal],
    ) -> Result<usize> {
        let (mut needed, mut open) = (BTreeSet::from([empty]), vec![empty]);
        while let Some(id) = open.pop() {
            if let Origin::Resolved(by) = &ground.solver.clause(id).origin {
                open.extend(by.iter().filter(|&&id| needed.insert(id)));
            }
        }
        self.meter.spend(5000 * needed.len() as u64)?;
        let mut numbers = BTreeMap::new();
        for id in needed {
            let clause = ground.solver.clause(id);
            let negations = clause
                .literals
                .iter()
                .map(|&literal| ground.polynomial(!literal))
                .collect::<Result<Vec<_>>>()?;
            let number = match &clause.origin {
                Origin::Given(tag) => match ground.sources[*tag] {
                    Source::Assumption => continue,
                    Source::Fact { id, direct } => {
                        self.given(id, direct && !negations.is_empty(), &negations)?
                    }
                },
                Origin::Linear(sum) => {
                    let mut summand = |&(factor, literal)| {
                        Ok((factor as u32, self.literal(&ground.polynomial(literal)?)?))
                    };
                    let step = Step::Linear(sum.iter().map(&mut summand).collect::<Result<_>>()?);
                    self.push(step)
                }
                Origin::Resolved(by) => {
                    let literals = [assumed, &self.literal_list(&negations)?].concat();
                    let by = by
                        .iter()
                        .filter_map(|id| numbers.get(id).copied())
                        .collect();
                    self.push(Step::Resolve(literals, by))
                }
            };
            numbers.insert(id, number);
        }
        Ok(numbers[&empty])
    }

    /// A fact that serves for a given clause, whose literals have these negations.
    fn given(&mut self, id: FactId, direct: bool, negations: &[Polynomial]) -> Result<usize> {
        if let Rule::Rearrange(rearrangement) = self.facts.rule(id) {
            return self.rearrangement(&rearrangement.clone(), negations);
        }
        let fact = self.fact(id)?;
        if direct {
            return Ok(fact);
        }
        let literals = self.literal_list(negations)?;
        Ok(self.push(Step::Resolve(literals, vec![fact])))
    }

    fn rearrangement(
        &mut self,
        rearrangement: &Rearrangement,
        negations: &[Polynomial],
    ) -> Result<usize> {
        let mut ground = Ground::default();
        negations
            .iter()
            .try_for_each(|term| ground.assume(term.clone()))?;
        rearrangement
            .justify(self.facts)?
            .into_iter()
            .try_for_each(|fact| ground.add(self.facts, fact))?;
        let empty = ground.solve(self.meter)?.ok_or(Failure::Stuck)?;
        let assumed = self.literal_list(negations)?;
        self.refutation(&ground, empty, &assumed)
    }

    fn fact(&mut self, id: FactId) -> Result<usize> {
        if let Some(&number) = self.numbers.get(&id) {
            return Ok(number);
        }
        let step = match self.facts.rule(id).clone() {
            Rule::Goal | Rule::Rearrange(_) => return Ok(0),
            Rule::Use(name, values) => Step::Use(name, self.tuple(&values)?),
            Rule::Induct(values) => Step::Induct(self.tuple(&values)?),
            Rule::Congruence(op, args, others) => {
                let atom = self.facts.normalizer.apply(op, args)?;
                Step::Congruence(self.term(&atom)?, self.tuple(&others)?)
            }
            Rule::Obtain(fact, vars) => {
                let fact = self.fact(fact)?;
                let names: Vec<String> = vars
                    .iter()
                    .map(|&var| free_name(self.scope, &self.scope.names[var].clone()))
                    .collect();
                self.obtained.extend(vars.into_iter().zip(names.clone()));
                Step::Obtain(fact, names)
            }
            Rule::Witness(fact, lists) => {
                let fact = self.fact(fact)?;
                Step::Witness(
                    fact,
                    lists
                        .iter()
                        .map(|list| self.terms(list))
                        .collect::<Result<_>>()?,
                )
            }
        };
        let number = self.push(step);
        self.numbers.insert(id, number);
        Ok(number)
    }

    fn define(&mut self, text: String) -> String {
        let name = free_name(self.scope, &format!("t{}", self.steps.len() + 1));
        self.push(Step::Define(name.clone(), text));
        name
    }

    fn literal_list(&mut self, terms: &[Polynomial]) -> Result<Vec<Literal>> {
        terms.iter().map(|term| self.literal(term)).collect()
    }

    fn literal(&mut self, term: &Polynomial) -> Result<Literal> {
        if !self.literals.contains_key(term) {
            let text = self.term(term)?;
            self.define(text);
            let number = self.steps.len() as Literal;
            self.literals
                .extend([(term.clone(), number), (term.opposite()?, -number)]);
        }
        Ok(self.literals[term])
    }

    fn terms(&mut self, terms: &[Polynomial]) -> Result<Vec<String>> {
        terms.iter().map(|term| self.term(term)).collect()
    }

    fn tuple(&mut self, terms: &[Polynomial]) -> Result<String> {
        Ok(format!("({})", self.terms(terms)?.join(", ")))
    }

    fn term(&mut self, term: &Polynomial) -> Result<String> {
        polynomial_text(term, &mut |atom| self.atom(atom))
    }

    fn atom(&mut self, atom: AtomId) -> Result<String> {
        if let Some(name) = self.atoms.get(&atom) {
            return Ok(name.clone());
        }
        let name = match self.facts.atom(atom).clone() {
            Atom::Name(var) => match self.facts.obtaining(var) {
                Some(fact) => self.fact(fact).map(|_| self.obtained[&var].clone())?,
                None => self.scope.names[var].clone(),
            },
            Atom::Apply(op, args) => {
                let text = application_text(op, &args, &self.terms(&args)?);
                self.define(text)
            }
        };
        self.atoms.insert(atom, name.clone());
        Ok(name)
    }
}

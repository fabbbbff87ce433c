//! One try at one goal: its hypotheses and witnesses are chosen, and the search for a contradiction does the rest.

use crate::facts::{FactId, Facts, Rule, constant, shifted};
use crate::failure::{Failure, Meter, Result};
use crate::hints::Guide;
use crate::matching::Pattern;
use crate::material::Material;
use crate::refute::Search;
use crate::sample::{Evaluator, Sample, Space, Test, is_quick};
use crate::witness::Cover;
use mexcert_problem::{budget, expr::mentions};
use mexcheck_language::arithmetic::Int;
use mexcheck::evaluate::Machine;
use mexcheck::induction::normal::Bindings;
use mexcheck::induction::polynomial::Polynomial;
use mexcheck::language::{Expr, Kind, Op, Scope, Var};
use rand::SeedableRng;
use rand_pcg::Pcg32;
use std::collections::BTreeSet;

/// Lemmas that say that something exists are tried at so many tuples of terms.
const MAX_TUPLES: usize = 16;

/// Where a lemma is assumed to hold already.
#[derive(Clone, Copy)]
pub enum Descent {
    /// With the last binary digit taken off each variable of the induction.
    Halve,
    Decrement,
}

pub struct Attempt<'a, 'f> {
    pub search: Search<'a>,
    pub scope: Scope,
    pub space: Space,
    pub meter: Meter<'f>,
    random: Pcg32,
    samples: Vec<Sample>,
    /// The variables that are free by now, the parameters aside.
    names: Vec<Var>,
}

impl<'a, 'f> Attempt<'a, 'f> {
    pub fn new(search: Search<'a>, scope: Scope, space: Space, meter: Meter<'f>) -> Self {
        let (random, names) = (Pcg32::seed_from_u64(0), space.vars.clone());
        Attempt {
            search,
            scope,
            space,
            meter,
            random,
            samples: vec![],
            names,
        }
    }

    fn test(&mut self, fact: FactId) -> Result<Test> {
        let formula = self.search.facts.formula(fact);
        let test = Test::new(&mut self.search.facts, &mut self.scope, &formula)?;
        if is_quick(&self.search.facts.normalizer.atoms) {
            Ok(test)
        } else {
            Err(Failure::TooLarge)
        }
    }

    /// Whether the goal asks for something to exist.
    pub fn has_witnesses(&mut self) -> Result<bool> {
        let goal = self.search.facts.make(Rule::Goal)?;
        Ok(self.test(goal)?.has_all())
    }

    /// Fails with the least values found that falsify the goal, among so many samples and the solver's last model.
    pub fn try_values(&mut self, count: usize) -> Result<()> {
        let goal = self.search.facts.make(Rule::Goal)?;
        let test = self.test(goal)?;
        let mut model = Vec::new();
        for &var in self.space.params.iter().chain(&self.space.vars) {
            model.push(self.search.value_of(var)?.map(|value| (var, value)));
        }
        let mut evaluator = Evaluator {
            atoms: &self.search.facts.normalizer.atoms,
            meter: &mut self.meter,
        };
        let mut samples = evaluator.draw(&test, &self.space, count, &mut self.random)?;
        samples.extend(
            model
                .into_iter()
                .collect::<Option<Sample>>()
                .filter(|_| !test.has_all()),
        );
        samples.sort_by_key(|sample| sample.iter().map(|(_, value)| value.abs()).sum::<Int>());
        samples.dedup();
        let formula = &self.search.facts.goal.formula;
        let is_unbounded =
            matches!(formula.kind(), Kind::Exists(range, _) if range.terms.is_empty());
        for mut sample in samples {
            let free = sample.len();
            if !evaluator.holds(&test, &mut sample)?
                || !is_unbounded && !is_false(&self.search.facts, &sample[..free])
            {
                continue;
            }
            let shown = sample
                .iter()
                .enumerate()
                .filter(|&(index, &(var, _))| index >= free || mentions(formula, var));
            let shown: Vec<_> = shown
                .map(|(_, (var, value))| format!("{} = {value}", self.scope.names[*var]))
                .collect();
            return Err(if is_unbounded {
                Failure::NoWitness
            } else {
                Failure::False
            }(shown.join(", ")));
        }
        Ok(())
    }

    /// Gives the search the negated goal and all that goes with it. Witnesses are chosen on `count` samples.
    pub fn prepare(
        &mut self,
        guide: &Guide,
        lemmas: &[(&str, bool)],
        descent: Option<Descent>,
        count: usize,
    ) -> Result<()> {
        let goal = self.search.facts.make(Rule::Goal)?;
        let test = self.test(goal)?;
        if test.has_all() {
            let mut evaluator = Evaluator {
                atoms: &self.search.facts.normalizer.atoms,
                meter: &mut self.meter,
            };
            self.samples = evaluator.draw(&test, &self.space, count, &mut self.random)?;
        }
        self.search.patterns = lemmas
            .iter()
            .map(|&(name, is_minor)| Pattern::new(&mut self.search.facts, name, is_minor))
            .collect::<Result<_>>()?;
        let (mut goal, obtained) = self.obtain(goal, false)?;
        self.names.extend(obtained);

        let (mut hypotheses, mut extra, mut tries) = (Vec::new(), Vec::new(), Bindings::new());
        for rule in self.hypotheses(guide, descent)? {
            let is_own = matches!(rule, Rule::Induct(_));
            let fact = self.search.facts.make(rule)?;
            let (fact, obtained) = self.obtain(fact, !is_own)?;
            hypotheses.push(fact);
            for (index, &var) in obtained.iter().enumerate() {
                let name = self.search.facts.name(var)?;
                extra.extend([name.clone(), name.clone().plus(1, &name)?]);
                tries.extend(
                    guide
                        .witnesses
                        .get(index)
                        .filter(|_| is_own)
                        .map(|&witness| (witness, name.into())),
                );
            }
        }
        let usable = |term: &&Expr| {
            guide
                .witnesses
                .iter()
                .all(|&var| tries.contains_key(&var) || !mentions(term, var))
        };
        let tries = self.terms(guide.tries.iter().filter(usable), &tries)?;

        let offers = self.offers(goal)?;
        for (_, obtained) in &offers {
            extra.extend(
                obtained
                    .iter()
                    .map(|&var| self.search.facts.name(var))
                    .collect::<Result<Vec<_>>>()?,
            );
        }
        let mut needed = BTreeSet::new();
        while let Some(terms) = self.witnesses(goal, &extra, &tries)? {
            needed.extend(
                terms
                    .iter()
                    .flatten()
                    .flat_map(|term| self.search.facts.names_in(term)),
            );
            let fact = self.search.facts.make(Rule::Witness(goal, terms))?;
            let obtained;
            (goal, obtained) = self.obtain(fact, false)?;
            self.names.extend(obtained);
        }
        for (fact, obtained) in offers {
            let is_needed = obtained.iter().any(|var| needed.contains(var));
            if is_needed {
                &mut hypotheses
            } else {
                &mut self.search.reserve
            }
            .push(fact);
        }
        [goal]
            .into_iter()
            .chain(hypotheses)
            .try_for_each(|fact| self.search.add(fact, true).map(drop))?;
        if descent.is_some() {
            let atoms: Vec<_> = self
                .search
                .facts
                .atoms_of(&self.search.facts.formula(goal))
                .into_iter()
                .collect();
            self.search.unfold(&atoms, true, true)?;
        }
        self.meter
            .spend(self.search.facts.normalizer.budget.spent())
    }

    fn terms<'e>(
        &mut self,
        exprs: impl IntoIterator<Item = &'e Expr>,
        bindings: &Bindings,
    ) -> Result<Vec<Polynomial>> {
        exprs
            .into_iter()
            .map(|expr| Ok(self.search.facts.normalizer.term(expr, bindings)?))
            .collect()
    }

    /// The instances that the user asks for, and the hypothesis of the induction.
    fn hypotheses(&mut self, guide: &Guide, descent: Option<Descent>) -> Result<Vec<Rule>> {
        let mut rules = Vec::new();
        for (lemma, args) in &guide.instances {
            let args = self.terms(args, &Bindings::new())?;
            rules.push(match lemma {
                Some(name) => Rule::Use(name.clone(), args),
                None => Rule::Induct(args),
            });
        }
        let Some(descent) =
            descent.filter(|_| guide.instances.iter().all(|(lemma, _)| lemma.is_some()))
        else {
            return Ok(rules);
        };
        let facts = &mut self.search.facts;
        let smaller = self
            .space
            .vars
            .iter()
            .map(|var| match (facts.name(*var)?, descent) {
                (name, _) if !guide.induction.contains(var) => Ok(name),
                (name, Descent::Halve) => facts.apply(Op::Div, &name, &constant(2)?),
                (name, Descent::Decrement) => shifted(&name, -1),
            });
        rules.push(Rule::Induct(smaller.collect::<Result<_>>()?));
        Ok(rules)
    }

    /// Names what a fact says to exist. Returns the fact about those names, and the names.
    /// A sample at which no values are found is dropped, unless the fact is `optional`.
    fn obtain(&mut self, mut fact: FactId, optional: bool) -> Result<(FactId, Vec<Var>)> {
        let mut obtained = Vec::new();
        loop {
            let names: Vec<Var> = self
                .test(fact)?
                .quantifiers(true)
                .iter()
                .map(|quantifier| quantifier.var)
                .collect();
            if names.is_empty() {
                return Ok((fact, obtained));
            }
            fact = self.search.facts.make(Rule::Obtain(fact, names.clone()))?;
            let test = self.test(fact)?;
            let mut evaluator = Evaluator {
                atoms: &self.search.facts.normalizer.atoms,
                meter: &mut self.meter,
            };
            for mut sample in std::mem::take(&mut self.samples) {
                let found = evaluator.extend(&test, &names, &mut sample, &mut self.random)?;
                self.samples.extend((found || optional).then_some(sample));
            }
            obtained.extend(names);
        }
    }

    /// The lemmas that say that something exists, at the goal's terms, each with the names that it gives.
    fn offers(&mut self, goal: FactId) -> Result<Vec<(FactId, Vec<Var>)>> {
        let test = self.test(goal)?;
        let material = Material::new(
            &mut self.search.facts,
            &test,
            &self.space.params,
            &self.names,
        )?;
        let mut rules = Vec::new();
        for pattern in self
            .search
            .patterns
            .iter()
            .filter(|pattern| pattern.is_existential())
        {
            let mut tuples = vec![vec![]];
            for role in &pattern.roles {
                let terms =
                    role.map_or(Some(&material.names), |(op, _)| material.operands.get(&op));
                let terms = terms
                    .into_iter()
                    .flatten()
                    .map(|term| shifted(term, -role.map_or(0, |(_, shift)| shift)));
                let terms = terms.collect::<Result<Vec<_>>>()?;
                let longer = |tuple: &Vec<Polynomial>| {
                    let unused = terms.iter().filter(|term| !tuple.contains(term));
                    unused
                        .map(|term| [&tuple[..], std::slice::from_ref(term)].concat())
                        .collect::<Vec<_>>()
                };
                tuples = tuples.iter().flat_map(longer).take(MAX_TUPLES).collect();
            }
            rules.extend(
                tuples
                    .into_iter()
                    .map(|tuple| Rule::Use(pattern.name.clone(), tuple)),
            );
        }
        rules
            .into_iter()
            .map(|rule| {
                self.search
                    .facts
                    .make(rule)
                    .and_then(|fact| self.obtain(fact, true))
            })
            .collect()
    }

    /// Terms for the outermost `all`s of the fact, if it has any.
    fn witnesses(
        &mut self,
        fact: FactId,
        extra: &[Polynomial],
        tries: &[Polynomial],
    ) -> Result<Option<Vec<Vec<Polynomial>>>> {
        let test = self.test(fact)?;
        if test.quantifiers(false).is_empty() {
            return Ok(None);
        }
        let facts = &mut self.search.facts;
        let material = Material::new(facts, &test, &self.space.params, &self.names)?;
        let terms = [
            &material.offsets()[..],
            tries,
            &material.terms(facts, extra)?,
        ]
        .concat();
        let cover = Cover {
            test: &test,
            terms: &terms,
            signs: &material.signs(),
        };
        let (mut chosen, complete) =
            cover.choose(&facts.normalizer.atoms, &self.samples, &mut self.meter)?;
        for terms in &mut chosen {
            terms.extend(
                tries
                    .iter()
                    .filter(|term| !terms.contains(term))
                    .cloned()
                    .collect::<Vec<_>>(),
            );
        }
        if complete || !tries.is_empty() {
            Ok(Some(chosen))
        } else {
            Err(Failure::Stuck)
        }
    }
}

/// Whether the checker's evaluator, which has no window, finds the goal false too. A long range may be too much for it.
fn is_false(facts: &Facts, values: &[(Var, Int)]) -> bool {
    let budget = budget(1_000_000);
    let mut machine = Machine::new(&budget);
    let fixed = facts
        .normalizer
        .values
        .iter()
        .filter_map(|(&var, value)| Some((var, value.constant()?)));
    fixed
        .chain(values.iter().copied())
        .for_each(|(var, value)| _ = machine.set(var, value));
    machine
        .value(&facts.goal.formula)
        .is_ok_and(|value| value == 0)
}

//! The lemma for a group of recursive functions: a formula is fitted to each, and a measure to their calls. If the
//! lemma fails, more values are worked out until they suggest another.

mod measure;
mod sampler;
mod usage;

pub use usage::{bodies_in_use, groups_in_use};

use crate::error::Obstacle;
use crate::learner::{Fit, Learner};
use crate::source::Source;
use measure::Measure;
use mexcert_automata::{Chain, Failure, Numeration};
use mexcert_notation::{print_condition_with, print_term, print_term_with};
use mexcert_problem::{Fuel, Stop};
use mexcheck::evidence::lemmas::{FunctionText, Lemma};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Condition, Definition, Term};
use sampler::Sampler;
use std::cell::RefCell;
use std::rc::Rc;
use usage::UsedGroup;

/// Enough for the prover to meet any term that it cannot express.
const TRANSLATION_FUEL: u64 = 2_000_000;

/// What the searches in all numerations share.
pub struct Group {
    used: UsedGroup,
    sampler: RefCell<Sampler>,
}

impl Group {
    pub fn new(used: UsedGroup, statement: &Statement, params: &[Int]) -> Group {
        Group {
            sampler: RefCell::new(Sampler::new(&used, &statement.game.params, params)),
            used,
        }
    }

    /// For each function of one argument, its values at the numbers below the count, where it has any.
    pub fn sequences(&self, count: usize, fuel: &mut Fuel) -> Result<Vec<Vec<Int>>, Stop> {
        let mut sampler = self.sampler.borrow_mut();
        let mut sequences = Vec::new();
        for &function in &self.used.functions {
            if arity(&self.used.definitions()[function]) == 1 {
                let mut values = Vec::new();
                for at in 0..count as Int {
                    values.extend(sampler.value(function, &[at], fuel)?);
                }
                sequences.push(values);
            }
        }
        Ok(sequences)
    }
}

pub struct GroupSource {
    group: Rc<Group>,
    /// One for each function in use, in their order.
    learners: Vec<Learner>,
    /// The learner whose turn it is to grow, once each has a fit.
    turn: usize,
    is_expressible: bool,
    failed: Vec<Proposal>,
}

#[derive(PartialEq, Eq)]
struct Proposal {
    /// One for each function in use.
    fits: Vec<Fit>,
    measure: Measure,
}

impl Source for GroupSource {
    fn advance(&mut self, chain: &mut Chain, fuel: &mut Fuel) -> Result<(), Stop> {
        if !self.is_expressible {
            self.check_bodies(chain, fuel)?;
            self.is_expressible = true;
        }
        loop {
            match self.proposal(fuel)? {
                Some(proposal) if !self.failed.contains(&proposal) => {
                    if self.propose(&proposal, chain, fuel)?.is_none() {
                        return Ok(());
                    }
                    self.failed.push(proposal);
                }
                _ => self.grow(fuel)?,
            }
        }
    }
}

impl GroupSource {
    pub fn new(group: Rc<Group>, numeration: Numeration) -> GroupSource {
        let mut learners = Vec::new();
        for &function in &group.used.functions {
            let arity = arity(&group.used.definitions()[function]);
            learners.push(Learner::new(arity, numeration));
        }
        GroupSource {
            group,
            learners,
            turn: 0,
            is_expressible: false,
            failed: Vec::new(),
        }
    }

    /// Stops with the reason if automata cannot express the bodies, before any work goes into their values.
    fn check_bodies(&self, chain: &Chain, fuel: &mut Fuel) -> Result<(), Stop> {
        if fuel.left() < TRANSLATION_FUEL {
            return Err(Stop::OutOfFuel);
        }
        let placeholder = Proposal {
            fits: vec![constant_on(Condition::truth(true)); self.learners.len()],
            measure: Measure::default(),
        };
        let try_it = |fuel: &mut Fuel| self.propose(&placeholder, &mut chain.clone(), fuel);
        match fuel.share(TRANSLATION_FUEL, try_it) {
            Ok(_) | Err(Stop::OutOfFuel) => Ok(()),
            Err(stop) => Err(stop),
        }
    }

    /// There is one once each function has a fit.
    fn proposal(&self, fuel: &mut Fuel) -> Result<Option<Proposal>, Stop> {
        let fits = self.learners.iter().map(|learner| learner.fit().cloned());
        let Some(fits) = fits.collect() else {
            return Ok(None);
        };
        let sampler = self.group.sampler.borrow();
        let measure = Measure::lowered_by(sampler.calls(), self.group.used.definitions(), fuel)?;
        let name = self.name(0);
        let measure = measure.ok_or(Obstacle::NoMeasure { name })?;
        Ok(Some(Proposal { fits, measure }))
    }

    /// Takes more samples for a function with no fit or, if there is none, for each in turn.
    fn grow(&mut self, fuel: &mut Fuel) -> Result<(), Stop> {
        let count = self.learners.len();
        let without_fit = (0..count).find(|&index| self.learners[index].fit().is_none());
        let mut in_turn = (0..count).map(|step| (self.turn + step) % count);
        let index = without_fit
            .or_else(|| in_turn.find(|&index| self.learners[index].can_grow()))
            .unwrap_or(0);
        let name = self.name(index);
        if self.learners[index].has_nothing_to_fit() {
            return Err(Obstacle::NoValue { name }.into());
        }
        if !self.learners[index].can_grow() {
            return Err(Obstacle::NoFit { name }.into());
        }
        let function = self.group.used.functions[index];
        let mut sampler = self.group.sampler.borrow_mut();
        self.learners[index].grow(&mut |at, fuel| sampler.value(function, at, fuel), fuel)?;
        self.turn = index + 1;
        Ok(())
    }

    /// Of the function that has the learner with this index.
    fn name(&self, index: usize) -> String {
        let used = &self.group.used;
        used.definitions()[used.functions[index]].name.clone()
    }

    fn propose(
        &self,
        proposal: &Proposal,
        chain: &mut Chain,
        fuel: &mut Fuel,
    ) -> Result<Option<Failure>, Stop> {
        let used = &self.group.used;
        // The lemma is about the whole group, but it need say nothing of a function that is not in use.
        let nowhere = constant_on(Condition::truth(false));
        let mut given = Vec::new();
        let mut texts = Vec::new();
        for (function, definition) in used.definitions().iter().enumerate() {
            let index = used.functions.iter().position(|other| *other == function);
            let fit = index.map_or(&nowhere, |index| &proposal.fits[index]);

            let mut scope = chain.scope();
            let names = argument_names(definition, chain);
            let mut arguments = Vec::new();
            for name in &names {
                arguments.push(Term::var(scope.bind(name).map_err(Stop::bad_guess)?));
            }
            let name = chain.unused_name(&format!("graph_{}", definition.name));
            let number = chain.given_count() + given.len();
            let written = fit.written(&arguments, name, number, &mut scope);
            given.extend(written.given);

            let called = chain.given_names(&given);
            let is_total = written.domain.as_truth() == Some(true);
            let measure = proposal.measure.terms(function, &arguments);
            texts.push(FunctionText {
                name: definition.name.clone(),
                arguments: names,
                domain: (!is_total).then(|| print_condition_with(&written.domain, &scope, &called)),
                formula: if definition.gives_condition {
                    print_condition_with(&written.is_true, &scope, &called)
                } else {
                    print_term_with(&written.value, &scope, &called)
                },
                measure: measure
                    .iter()
                    .map(|term| print_term(term, &scope))
                    .collect(),
            });
        }
        chain.propose(&given, Lemma::Functions(texts), fuel)
    }
}

/// The number of arguments that a call writes.
fn arity(definition: &Definition) -> usize {
    definition.arguments.len() - definition.passed_params
}

fn argument_names(definition: &Definition, chain: &Chain) -> Vec<String> {
    match arity(definition) {
        1 => vec![chain.free_name("m")],
        count => (1..=count)
            .map(|place| chain.free_name(&format!("m{place}")))
            .collect(),
    }
}

fn constant_on(domain: Condition) -> Fit {
    Fit::Formula {
        value: Term::number(0),
        domain,
    }
}

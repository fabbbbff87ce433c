//! One attempt at one goal: its hypotheses and witnesses are chosen, and the search for a contradiction does the rest.

mod falsify;
mod general;
mod hypotheses;

pub use general::Plan;

use super::allowance::Allowance;
use super::facts::{FactId, Facts, Rule};
use super::failure::{Failure, Result, Unproved};
use super::goal::{Descent, Goal};
use super::refutation::{Pattern, Refutation};
use super::sample::{Opened, Sample, SampleEvaluator, Sampler, Sizes};
use super::symbol::has_symbol;
use super::witness::thinning::{self, Branches};
use super::witness::{GoalTerms, WitnessSearch, at_multiples};
use super::write;
use mexcheck::proof::induction::{Bindings, Polynomial, Quantifier, Step};
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Term, Var};
use mexcheck_language::walk::Walk;
use std::collections::BTreeSet;

pub struct Attempt<'a> {
    goal: &'a Goal<'a>,
    /// The parameters that are symbols.
    params: &'a [Var],
    refutation: Refutation<'a>,
    scope: Scope,
    allowance: Allowance<'a>,
    sampler: Sampler<'a>,
    /// Where the witnesses have to work.
    samples: Vec<Sample>,
    /// The variables of the goal, and those that have been obtained from its negation.
    goal_vars: Vec<Var>,
}

/// A fact with a new variable in place of each outermost `exists`.
struct Obtained {
    fact: FactId,
    vars: Vec<Var>,
}

/// What becomes of a sample at which no small value satisfies an `exists`.
#[derive(Clone, Copy, PartialEq)]
enum Unsatisfied {
    Drop,
    Keep,
}

impl<'a> Attempt<'a> {
    pub fn new(
        goal: &'a Goal<'a>,
        params: &'a [Var],
        facts: Facts<'a>,
        scope: Scope,
        allowance: Allowance<'a>,
    ) -> Attempt<'a> {
        let vars = goal.schema.vars();
        let sizes = match has_symbol(goal.schema.statement().as_part()) {
            true => Sizes::Small,
            false => Sizes::Usual,
        };
        Attempt {
            goal,
            params,
            refutation: Refutation::new(facts, goal.may_rearrange),
            scope,
            allowance,
            sampler: Sampler::new(params, vars, goal.advice.over_integers, sizes),
            samples: Vec::new(),
            goal_vars: vars.to_vec(),
        }
    }

    /// Whether the goal asks for something to exist.
    pub fn needs_witnesses(&mut self) -> Result<bool> {
        Ok(self.open_negated_goal()?.has_all())
    }

    /// Looks for a derivation whose witnesses are chosen on so many samples.
    pub fn derive(&mut self, descent: Option<Descent>, samples: usize) -> Result<Vec<Step>> {
        self.prepare(descent, samples)?;
        let refuted = self.refutation.run(&mut self.allowance);
        if let Err(Failure::Unproved(Unproved::NoUsefulInstance)) = refuted {
            // A model that violates no instance may well be a true counterexample.
            self.try_to_falsify(0)?;
        }
        write::steps(
            &mut self.refutation.facts,
            &self.refutation.clauses,
            refuted?,
            &mut self.scope,
            &mut self.allowance,
        )
    }

    fn facts(&mut self) -> &mut Facts<'a> {
        &mut self.refutation.facts
    }

    fn open(&mut self, fact: FactId) -> Result<Opened> {
        let formula = self.refutation.facts.formula(fact);
        Opened::new(&mut self.refutation.facts, &mut self.scope, &formula)
    }

    fn open_negated_goal(&mut self) -> Result<Opened> {
        let fact = self.facts().make(Rule::NegatedGoal)?;
        self.open(fact)
    }

    fn draw(&mut self, formula: &Opened, count: usize) -> Result<Vec<Sample>> {
        let mut evaluator = SampleEvaluator::new(&self.refutation.facts, &mut self.allowance);
        self.sampler.draw(&mut evaluator, formula, count)
    }

    /// Gives the search the negated goal, with no quantifier left, and all that goes with it.
    fn prepare(&mut self, descent: Option<Descent>, samples: usize) -> Result<()> {
        let opened = self.open_negated_goal()?;
        if opened.has_all() {
            self.samples = self.draw(&opened, samples)?;
        }
        for lemma in self.goal.plain_lemmas(self.refutation.facts.schemas) {
            let pattern = Pattern::new(self.facts(), lemma)?;
            self.refutation.patterns.push(pattern);
        }
        let mut negated_goal = self.obtain_from_goal(Rule::NegatedGoal)?;
        let mut hypotheses = self.hypotheses(descent)?;
        let advised = self.advised_witnesses(&hypotheses.earlier_witnesses)?;
        let existence_facts = self.existence_facts(negated_goal)?;
        for obtained in &existence_facts {
            hypotheses
                .extra_terms
                .extend(self.facts().vars(&obtained.vars));
        }

        let mut vars_in_witnesses = BTreeSet::new();
        while let Some(lists) = self.witnesses(negated_goal, &hypotheses.extra_terms, &advised)? {
            for witness in lists.iter().flatten() {
                vars_in_witnesses.extend(self.facts().vars_in(witness));
            }
            negated_goal = self.obtain_from_goal(Rule::Witness(negated_goal, lists))?;
        }
        for Obtained { fact, vars } in existence_facts {
            if vars.iter().any(|var| vars_in_witnesses.contains(var)) {
                hypotheses.facts.push(fact);
            } else {
                self.refutation.hold_in_reserve(fact);
            }
        }

        self.refutation.assume(negated_goal)?;
        for fact in hypotheses.facts {
            self.refutation.assume(fact)?;
        }
        if descent.is_some() {
            self.refutation.unfold_recursion(negated_goal)?;
        }
        let normalizing_work = self.facts().normalizer.budget().spent();
        self.allowance.spend(normalizing_work)
    }

    /// Makes a fact, and gives names to what it says to exist.
    fn obtain(&mut self, rule: Rule, unsatisfied: Unsatisfied) -> Result<Obtained> {
        let mut fact = self.facts().make(rule)?;
        let mut vars = Vec::new();
        loop {
            let opened = self.open(fact)?;
            let outermost = opened.outermost(Quantifier::Exists);
            let new_vars: Vec<Var> = outermost.iter().map(|exists| exists.var).collect();
            if new_vars.is_empty() {
                return Ok(Obtained { fact, vars });
            }
            fact = self.facts().make(Rule::Obtain(fact, new_vars.clone()))?;
            let opened = self.open(fact)?;
            let mut evaluator = SampleEvaluator::new(&self.refutation.facts, &mut self.allowance);
            for mut sample in std::mem::take(&mut self.samples) {
                let sampler = &mut self.sampler;
                let is_satisfied =
                    sampler.extend(&mut evaluator, &opened, &new_vars, &mut sample)?;
                if is_satisfied || unsatisfied == Unsatisfied::Keep {
                    self.samples.push(sample);
                }
            }
            vars.extend(new_vars);
        }
    }

    /// The same for the negated goal, or what has become of it.
    fn obtain_from_goal(&mut self, rule: Rule) -> Result<FactId> {
        let obtained = self.obtain(rule, Unsatisfied::Drop)?;
        self.goal_vars.extend(obtained.vars);
        Ok(obtained.fact)
    }

    fn normalize(&mut self, terms: &[Term], bindings: &Bindings) -> Result<Vec<Polynomial>> {
        let mut polynomials = Vec::new();
        for term in terms {
            polynomials.push(self.facts().normalizer.term(term, bindings)?);
        }
        Ok(polynomials)
    }
}

/// The witnesses.
impl Attempt<'_> {
    fn goal_terms(&mut self, negated_goal: &Opened) -> Result<GoalTerms> {
        let facts = &mut self.refutation.facts;
        GoalTerms::new(facts, negated_goal, self.params, &self.goal_vars)
    }

    /// The terms after `try`, but for those that need a witness which no hypothesis gives.
    fn advised_witnesses(&mut self, earlier_witnesses: &Bindings) -> Result<Vec<Polynomial>> {
        let mut missing = self.goal.schema.witnesses().to_vec();
        missing.retain(|witness| !earlier_witnesses.contains_key(witness));
        let mut terms = self.goal.advice.tries.clone();
        terms.retain(|term| !term.mentions(&missing));
        self.normalize(&terms, earlier_witnesses)
    }

    fn thinned_out(&mut self, terms: Vec<Polynomial>) -> Result<Vec<Polynomial>> {
        let facts = &self.refutation.facts;
        if self.samples.is_empty() || !thinning::is_needed(&terms, facts) {
            return Ok(terms);
        }
        let mut evaluator = SampleEvaluator::new(facts, &mut self.allowance);
        let terms = thinning::distinct(terms, &mut evaluator, &self.samples)?;
        let branches = Branches::within(&terms, facts, &mut evaluator, &self.samples)?;
        let plainer = |term| branches.taken_in(term, self.facts());
        terms.iter().map(plainer).collect()
    }

    /// Terms for the outermost `all`s of the fact, if it has any.
    fn witnesses(
        &mut self,
        fact: FactId,
        extra_terms: &[Polynomial],
        advised: &[Polynomial],
    ) -> Result<Option<Vec<Vec<Polynomial>>>> {
        let opened = self.open(fact)?;
        if opened.outermost(Quantifier::All).is_empty() {
            return Ok(None);
        }
        let goal_terms = self.goal_terms(&opened)?;
        let mut terms = advised.to_vec();
        terms.extend(goal_terms.to_try(self.facts(), extra_terms)?);
        let mut terms = self.thinned_out(terms)?;
        let more = at_multiples(&terms, self.facts())?;

        let mut evaluator = SampleEvaluator::new(&self.refutation.facts, &mut self.allowance);
        let mut choose = |terms| {
            WitnessSearch::new(&opened, &goal_terms, terms).choose(&mut evaluator, &self.samples)
        };
        let mut witnesses = choose(terms.clone())?;
        // Only the first terms are paired, so more of them would push out others that may do.
        if witnesses.are_doubtful() && !more.is_empty() {
            let early = terms.len().min(advised.len() + self.goal_vars.len());
            terms.splice(early..early, more);
            let others = choose(terms)?;
            if !others.are_doubtful() {
                witnesses = others;
            }
        }
        if !witnesses.work_at_all_samples && advised.is_empty() {
            return Err(Unproved::NoUsefulInstance.into());
        }
        for list in &mut witnesses.terms {
            for term in advised {
                if !list.contains(term) {
                    list.push(term.clone());
                }
            }
        }
        Ok(Some(witnesses.terms))
    }
}

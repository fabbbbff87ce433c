//! The search for a contradiction among facts that have quantifiers, and symbols that can be unfolded.
//!
//! What a fact says to exist gets a name at once. What it says of all values is a `universal`, and so is each lemma,
//! each definition and the induction hypothesis. In every round the solver gives a model, the model gives a `case`, and
//! `matching` finds the instances of universals that the case violates or knows nothing of.
//!
//! Each atom has a generation: 0 in the goal, and otherwise more than all that went into the instance that brought it
//! in. Only finitely many instances cost less than any given level, and the level rises only when they are used up. So
//! no chain of instances can keep the others waiting.

mod advice;
mod case;
mod elimination;
mod equations;
mod generations;
mod matching;
mod nonlinear;
mod open_case;
mod splitting;
mod universal;

use super::allowance::Allowance;
use super::facts::{FactId, Rule, var_like};
use super::failure::{Result, Unproved};
use super::goal::Goal;
use super::normal_form::quantifiers;
use super::refutation::Refutation;
use super::sample::Opened;
use super::symbol::{OverList, has_symbol};
use advice::PendingAdvice;
use case::{Assertion, Case};
use generations::{Generation, Generations};
use matching::{Candidate, Candidates, Terms};
use mexcert_arithmetic::ClauseId;
use mexcheck::proof::induction::{Polynomial, Quantifier};
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::Var;
use mexcheck_language::walk::Walk;
use nonlinear::Reach;
use std::collections::BTreeSet;
use universal::{Origin, Universal};

/// So many instances are added in one round.
const MAX_AT_ONCE: usize = 10;
/// The dearer facts about products get so many rounds at each level.
const FAR_ROUNDS: usize = 8;
/// After so many rounds in a row that only correct products, new terms get a turn.
const PRODUCT_ROUNDS: usize = 3;
/// After so many such rounds, the level rises although the products are still wrong.
const MAX_PRODUCT_ROUNDS: usize = 30;

/// What a search may draw on, besides the goal and the user's advice.
#[derive(Clone, Copy, PartialEq)]
pub enum Means {
    /// Nothing else, and only witnesses that are evident. Many lemmas would drown an argument that the user has spelt out.
    Advised,
    /// The definitions, a few steps deep, for an induction whose hypothesis is given.
    Definitions,
    All,
}

impl Means {
    /// The level rises no higher than this.
    fn max_level(self, goal: &Goal) -> Generation {
        match self {
            Means::Definitions => 3,
            _ if has_symbol(goal.schema.statement().as_part()) => 12,
            _ => 5,
        }
    }
}

pub struct Instantiation<'i, 'a> {
    refutation: &'i mut Refutation<'a>,
    scope: &'i mut Scope,
    assertions: Vec<Assertion>,
    asserted: BTreeSet<FactId>,
    universals: Vec<Universal>,
    generations: Generations,
    advice: PendingAdvice,
    /// The user's terms, which every case has a value for.
    seeds: Vec<Seed>,
    /// The variables that number the parts of an `or`. They mean nothing to the user.
    selectors: BTreeSet<Var>,
    means: Means,
    progress: Progress,
    max_level: Generation,
    /// The last case that no instance within the level could rule out.
    hardest_case: Option<Case>,
}

/// A term from the user's advice.
struct Seed {
    term: Polynomial,
    generation: Generation,
    is_witness: bool,
}

#[derive(Default)]
struct Progress {
    level: Generation,
    far_rounds: usize,
    product_rounds: usize,
}

/// Adding facts.
impl<'i, 'a> Instantiation<'i, 'a> {
    /// The search starts from these facts, among which is the negated goal.
    pub fn new(
        goal: &Goal,
        params: &[Var],
        premises: &[FactId],
        means: Means,
        refutation: &'i mut Refutation<'a>,
        scope: &'i mut Scope,
    ) -> Result<Instantiation<'i, 'a>> {
        refutation.clauses.take_long_facts_whole();
        let free_vars = [params, goal.schema.vars()].concat();
        let mut generations = Generations::default();
        for var in refutation.facts.vars(&free_vars) {
            generations.record_term(&refutation.facts, &var, 0);
            refutation.introduce_term(&var)?;
        }
        let advice = PendingAdvice::new(goal.advice, &free_vars, &refutation.facts);
        let mut search = Instantiation {
            refutation,
            scope,
            assertions: Vec::new(),
            asserted: BTreeSet::new(),
            universals: Vec::new(),
            generations,
            advice,
            seeds: Vec::new(),
            selectors: BTreeSet::new(),
            means,
            progress: Progress::default(),
            max_level: means.max_level(goal),
            hardest_case: None,
        };
        for &premise in premises {
            search.assert(premise, 0, 0)?;
        }
        search.reserve_for_choices(goal.advice);
        if means != Means::Advised {
            let mut known = universal::known(goal, &mut search.refutation.facts, search.scope)?;
            known
                .retain(|each| means == Means::All || matches!(each.origin, Origin::Definition(_)));
            search.universals.extend(known);
        }
        search.unfold_lists_in(goal, premises, params)?;
        search.follow_advice()?;
        Ok(search)
    }

    /// The step of an induction takes the last member off each sum over a list that it goes along.
    fn unfold_lists_in(&mut self, goal: &Goal, negations: &[FactId], params: &[Var]) -> Result<()> {
        if goal.schema.measure().is_none() {
            return Ok(());
        }
        let facts = &mut self.refutation.facts;
        let mut atoms = BTreeSet::new();
        for &negation in negations {
            let formula = facts.formula(negation);
            for inequality in Opened::of_any_size(facts, self.scope, &formula)?.inequalities() {
                facts.gather_atoms(inequality.form, &mut atoms);
            }
        }
        let mut rules = Vec::new();
        for atom in atoms {
            let vars = facts.vars_in(&Polynomial::atom(atom));
            let is_along = |end: &Polynomial| {
                facts
                    .vars_in(end)
                    .iter()
                    .any(|var| goal.advice.induction.contains(var))
            };
            let is_in_scope = |var: &Var| goal.schema.vars().contains(var) || params.contains(var);
            if facts.over_list(atom) == Some(OverList::Joins)
                && is_along(&facts.arguments(atom)[1])
                && vars.iter().all(is_in_scope)
            {
                rules.extend(facts.application(atom).cloned().map(Rule::Unfold));
            }
        }
        for rule in rules {
            let fact = self.refutation.facts.make(rule)?;
            self.assert(fact, 0, 0)?;
        }
        Ok(())
    }

    /// Adds a fact of one generation, whose new atoms get the other. Returns the variables that it brings in.
    fn assert(
        &mut self,
        fact: FactId,
        generation: Generation,
        of_new_atoms: Generation,
    ) -> Result<Vec<Var>> {
        if !self.asserted.insert(fact) {
            return Ok(Vec::new());
        }
        let fact = self.obtain_all(fact)?;
        let obtained = self
            .advice
            .note_obtained(&self.refutation.facts, fact, of_new_atoms);
        for var in self.refutation.facts.vars(&obtained) {
            self.generations
                .record_term(&self.refutation.facts, &var, of_new_atoms);
            self.refutation.introduce_term(&var)?;
        }
        let fact = self.split_all(fact)?;
        self.refutation.assume(fact)?;

        let facts = &mut self.refutation.facts;
        let formula = facts.formula(fact);
        self.generations
            .record(facts.atoms_of(&formula), of_new_atoms);
        let first_universal = self.universals.len();
        for index in 0..quantifiers(&formula, Quantifier::All).len() {
            let universal = Universal::in_fact(facts, self.scope, fact, index, generation)?;
            self.universals.push(universal);
        }
        self.assertions.push(Assertion::new(
            facts,
            &self.generations,
            &formula,
            first_universal,
            of_new_atoms,
        ));
        Ok(obtained)
    }

    /// The fact with a new variable in place of each `exists` that is not inside an `all`.
    fn obtain_all(&mut self, mut fact: FactId) -> Result<FactId> {
        loop {
            let formula = self.refutation.facts.formula(fact);
            let mut vars = Vec::new();
            let is_inside_symbol = self.refutation.facts.is_inside_symbol(fact);
            for exists in quantifiers(&formula, Quantifier::Exists) {
                vars.push(match is_inside_symbol {
                    true => self.scope.fresh("i"),
                    false => var_like(self.scope, exists.var()),
                });
            }
            if vars.is_empty() {
                return Ok(fact);
            }
            fact = self.refutation.facts.make(Rule::Obtain(fact, vars))?;
        }
    }

    /// The fact with a selector for each `or` that the solver could not take as it is.
    fn split_all(&mut self, mut fact: FactId) -> Result<FactId> {
        while let Some(number) = splitting::next_or(&self.refutation.facts.formula(fact)) {
            let selector = self.scope.fresh("part");
            self.selectors.insert(selector);
            let rule = Rule::Cases(fact, number, selector);
            fact = self.refutation.facts.make(rule)?;
        }
        Ok(fact)
    }

    /// Returns whether there were any.
    fn add_candidates(&mut self, mut candidates: Vec<Candidate>) -> Result<bool> {
        candidates.truncate(MAX_AT_ONCE);
        for candidate in &candidates {
            if let Some(index) = candidate.universal {
                self.universals[index]
                    .instances
                    .push(candidate.terms.clone());
            }
            if let Some(fact) = self
                .refutation
                .facts
                .make_if_allowed(candidate.rule.clone())?
            {
                self.assert(fact, candidate.cost, candidate.cost + 1)?;
            }
        }
        self.follow_advice()?;
        Ok(!candidates.is_empty())
    }
}

/// The search.
impl Instantiation<'_, '_> {
    /// Returns the empty clause.
    pub fn run(&mut self, allowance: &mut Allowance) -> Result<ClauseId> {
        let mut normalizing_work = 0;
        loop {
            if let Some(empty) = self.refutation.clauses.solve(allowance)? {
                return Ok(empty);
            }
            let case = Case::of(
                self.refutation,
                &self.assertions,
                &self.seeds,
                &self.generations,
            )?;
            allowance.spend(case.work)?;
            if !self.refutation.add_congruences(&case.relevant, allowance)? {
                self.rule_out(case, allowance)?;
            }
            let spent = self.refutation.facts.normalizer.budget().spent();
            allowance.spend(spent - normalizing_work)?;
            normalizing_work = spent;
        }
    }

    /// Adds facts that the case violates or, failing that, facts that bring in new terms.
    fn rule_out(&mut self, case: Case, allowance: &mut Allowance) -> Result<()> {
        let terms = Terms::of(self, &case)?;
        let has_products = self.correct_products(&case, Reach::Near, allowance)?;
        let mut has_xor_lemmas = false;
        if !has_products {
            has_xor_lemmas = self
                .refutation
                .add_matched_lemmas(&case.relevant, allowance)?;
        }
        loop {
            let found = self.candidates(&case, &terms, allowance)?;
            if self.add_candidates(found.violated)? || has_xor_lemmas {
                self.progress.product_rounds = 0;
                return Ok(());
            }
            if has_products {
                self.progress.product_rounds += 1;
                let rounds = self.progress.product_rounds;
                let is_level_used_up =
                    rounds.is_multiple_of(PRODUCT_ROUNDS) && !self.add_candidates(found.new)?;
                if is_level_used_up
                    && rounds >= MAX_PRODUCT_ROUNDS
                    && self.progress.level < self.max_level
                {
                    self.raise_level();
                }
                return Ok(());
            }
            if self.add_candidates(found.new)? || self.correct_far(&case, allowance)? {
                return Ok(());
            }
            self.hardest_case = Some(case.clone());
            if self.progress.level == self.max_level {
                return Err(Unproved::NoUsefulInstance.into());
            }
            self.raise_level();
        }
    }

    fn raise_level(&mut self) {
        self.progress = Progress {
            level: self.progress.level + 1,
            ..Progress::default()
        };
    }

    fn candidates(
        &mut self,
        case: &Case,
        terms: &Terms,
        allowance: &mut Allowance,
    ) -> Result<Candidates> {
        let level = self.progress.level;
        matching::candidates(
            self.refutation,
            &self.universals,
            case,
            terms,
            level,
            allowance,
        )
    }

    fn correct_products(
        &mut self,
        case: &Case,
        reach: Reach,
        allowance: &mut Allowance,
    ) -> Result<bool> {
        let Refutation { facts, clauses, .. } = &*self.refutation;
        let mut rules = Vec::new();
        if self.means == Means::Definitions {
            rules = equations::multiplied(facts, clauses, case)?;
        }
        if rules.is_empty() {
            rules = nonlinear::violated(clauses, case, reach, allowance)?;
        }
        self.refutation.add_corrections(rules)
    }

    /// The corrections that bring in new products, or that hold for one value only.
    fn correct_far(&mut self, case: &Case, allowance: &mut Allowance) -> Result<bool> {
        if self.progress.level == 0 || self.progress.far_rounds == FAR_ROUNDS {
            return Ok(false);
        }
        self.progress.far_rounds += 1;
        let level = self.progress.level;
        let has_numerals = self
            .refutation
            .add_true_values(&case.relevant, level.into())?;
        let has_products = self.correct_products(case, Reach::Far(level), allowance)?;
        Ok(has_numerals || has_products)
    }
}

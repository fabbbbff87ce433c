//! One case of a certificate as each kind of evidence sees it: the parameter values, and what is to be shown there.

use crate::error::{Result, Violation};
use crate::obligation::Domain;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck_language::evaluate::{Evaluator, Oracle};
use mexcheck_language::listing::Listing;
use mexcheck_language::meaning::Scope;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::Term;
use mexcheck_language::tuple::show;
use std::collections::BTreeSet;

/// The parameter values that a case is about.
#[derive(Clone, Debug)]
pub enum Params {
    Fixed(Vec<Int>),
    /// All values that the claim ranges over, except these.
    AllBut(Vec<Vec<Int>>),
}

#[derive(Clone, Debug)]
pub enum Goal {
    /// The body is true at every position that the claim covers.
    Holds,
    /// The claim covers this position, and the body is false there.
    FailsAt(Vec<Term>),
}

pub struct Context<'a> {
    pub statement: &'a Statement,
    pub budget: &'a Budget,
    pub params: Params,
    /// The parameters and `let`s, for reading the text in the evidence.
    pub scope: Scope,
    /// Where earlier lemmas have shown P, `grundy` and recursive functions to be defined.
    pub(crate) domains: &'a [Domain],
    used: BTreeSet<&'static str>,
}

/// A case with given parameter values. It has no budget, so that threads can share it.
#[derive(Clone, Copy)]
pub struct FixedCase<'a> {
    pub statement: &'a Statement,
    pub params: &'a [Int],
}

impl FixedCase<'_> {
    /// An evaluator with the parameters set.
    pub fn evaluator(self, budget: &Budget) -> Evaluator<'_> {
        let mut evaluator = Evaluator::new(budget);
        evaluator.set_all(&self.statement.game.params, self.params);
        evaluator
    }
}

/// The values that the evidence has established do not give the verdict.
#[derive(Debug, thiserror::Error)]
pub enum GoalError {
    #[error("this evidence needs a case with given parameter values")]
    NeedsFixedParams,
    #[error("a move argument cannot show that the body holds")]
    MoveArgumentOnlyRefutes,
    #[error("the body is false{}", place(at))]
    BodyFalse { at: Vec<Int> },
    #[error("the claim does not cover {}", show(at))]
    CounterexampleNotCovered { at: Vec<Int> },
    #[error("the body is true{}", place(at))]
    BodyTrue { at: Vec<Int> },
}

impl Violation for GoalError {
    fn rule(&self) -> &'static str {
        match self {
            GoalError::NeedsFixedParams => "fixed-params",
            GoalError::MoveArgumentOnlyRefutes => "goal",
            GoalError::BodyFalse { .. } => "claim",
            GoalError::CounterexampleNotCovered { .. } | GoalError::BodyTrue { .. } => {
                "counterexample"
            }
        }
    }
}

/// A claim about named positions has no place to name.
fn place(position: &[Int]) -> String {
    if position.is_empty() {
        return String::new();
    }
    format!(" at {}", show(position))
}

impl<'a> Context<'a> {
    pub fn new(statement: &'a Statement, budget: &'a Budget, params: Params) -> Context<'a> {
        Context {
            statement,
            budget,
            params,
            scope: statement.scope.clone(),
            domains: &[],
            used: BTreeSet::new(),
        }
    }

    /// The same case of another statement about this game, with no lemma known.
    #[cfg(feature = "lemmas")]
    pub(crate) fn about<'b>(&self, statement: &'b Statement) -> Context<'b>
    where
        'a: 'b,
    {
        Context::new(statement, self.budget, self.params.clone())
    }

    /// Notes a proof rule that the evidence uses, for the checker's report.
    pub(crate) fn uses(&mut self, rule: &'static str) {
        self.used.insert(rule);
    }

    /// Takes over the rules that a part of the evidence has used, and pays for the text that it has read.
    #[cfg(feature = "lemmas")]
    pub(crate) fn absorb(&mut self, part: &Context) -> Result<()> {
        self.used.extend(&part.used);
        Ok(self
            .budget
            .spend(100 * (part.scope.expanded() + part.scope.names().len() as u64))?)
    }

    pub(crate) fn rules_used(&self) -> &BTreeSet<&'static str> {
        &self.used
    }

    /// Rule `fixed-params`: what is evaluated at some parameter values says nothing of the others.
    pub fn fixed(&self) -> Result<FixedCase<'_>> {
        let Params::Fixed(params) = &self.params else {
            return Err(GoalError::NeedsFixedParams.into());
        };
        Ok(FixedCase {
            statement: self.statement,
            params,
        })
    }

    /// An evaluator with the parameters set.
    pub fn evaluator(&self) -> Result<Evaluator<'a>> {
        Ok(self.fixed()?.evaluator(self.budget))
    }

    /// Reaches the goal by evaluating the body, with P and `grundy` as the evidence has established them.
    pub fn reach_by_evaluation(&self, goal: &Goal, oracle: &mut dyn Oracle) -> Result<()> {
        match goal {
            Goal::Holds => self.body_holds_everywhere(oracle),
            Goal::FailsAt(position) => self.body_fails_at(position, oracle),
        }
    }

    /// Rule `claim`: the checker lists the covered positions itself, so the evidence cannot leave one out.
    fn body_holds_everywhere(&self, oracle: &mut dyn Oracle) -> Result<()> {
        let mut evaluator = self.evaluator()?;
        let mut covered = Listing::new(&evaluator, &self.statement.free, &self.statement.covers);
        while let Some(at) = covered.next(&mut evaluator)? {
            if !self.body_holds(&mut evaluator, &at, oracle)? {
                return Err(GoalError::BodyFalse { at }.into());
            }
        }
        Ok(())
    }

    /// Rule `counterexample`: a position refutes the claim only if the claim covers it.
    fn body_fails_at(&self, position: &[Term], oracle: &mut dyn Oracle) -> Result<()> {
        let mut evaluator = self.evaluator()?;
        let at = evaluator.tuple(position)?;
        if !evaluator.satisfies(&self.statement.free, &at, &self.statement.covers)? {
            return Err(GoalError::CounterexampleNotCovered { at }.into());
        }
        if self.body_holds(&mut evaluator, &at, oracle)? {
            return Err(GoalError::BodyTrue { at }.into());
        }
        Ok(())
    }

    /// The evaluator's coordinates are already set to `at`.
    fn body_holds(
        &self,
        evaluator: &mut Evaluator,
        at: &[Int],
        oracle: &mut dyn Oracle,
    ) -> Result<bool> {
        let truth = evaluator.holds_with(&self.statement.claim.body, oracle);
        Ok(truth.map_err(|error| error.at(at))?)
    }
}

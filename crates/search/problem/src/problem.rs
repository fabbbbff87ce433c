//! One claim to settle, with its narrowing and its hints, where each list has a known length or is held as a code.

use crate::lemmas::ProvedLemmas;
use crate::stop::GameError;
use mexcert_notation::{Counterexample, Given, Hints, print_tuple};
use mexcheck::certificate::StatementText;
use mexcheck::context::{Context, Goal, Params};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::Var;
use mexcheck_language::walk::Walk;

#[derive(Clone, Debug)]
pub struct Problem {
    /// The statement as a certificate would hold it. Its narrowing sets the length of every list that is no code.
    pub text: StatementText,
    pub statement: Statement,
    pub hints: Hints,
    /// For a `fails` claim, the largest coordinate of a counterexample to look for.
    pub search_bound: Option<Int>,
    /// What a proof by automata has to go on from.
    pub lemmas: Option<ProvedLemmas>,
}

impl Problem {
    /// The statement as a proof sees it, with the formulas of any lemmas put in.
    pub fn rewritten(&self) -> &Statement {
        match &self.lemmas {
            Some(lemmas) => &lemmas.rewritten,
            None => &self.statement,
        }
    }

    /// The hints that take the place of a guess, as trees of the statement.
    pub fn given(&self) -> Result<Given, GameError> {
        Ok(self.hints.given(&self.statement)?)
    }

    /// What an invariant is to show: that the body holds, or fails at the counterexample that the user gives.
    pub fn goal_of_invariant(&self) -> Goal {
        match self.given().ok().and_then(|given| given.counterexample) {
            Some(Counterexample::Position(position)) => Goal::FailsAt(position),
            _ => Goal::Holds,
        }
    }

    /// The same counterexample, as a case holds it.
    pub fn given_counterexample_text(&self) -> Option<String> {
        match self.goal_of_invariant() {
            Goal::FailsAt(position) => Some(print_tuple(&position, &self.statement.scope)),
            Goal::Holds => None,
        }
    }

    /// The checker's view of a case, from which it derives obligations.
    pub fn context<'a>(&'a self, budget: &'a Budget, params: Params) -> Context<'a> {
        Context::new(&self.statement, budget, params)
    }

    /// Whether outcomes are not enough, because the claim asks for a Grundy value or a move leads to a sum.
    pub fn needs_grundy(&self) -> bool {
        self.statement.claim.body.mentions_grundy() || self.statement.game.has_sums()
    }

    /// Whether a position has a list in it.
    pub fn has_lists(&self) -> bool {
        let mut components = self.statement.game.shape.iter();
        components.any(|component| component.length.is_some())
    }

    /// Whether the length of a list is open, so that the list is held as a code.
    pub fn has_codes(&self) -> bool {
        !self.statement.game.coded_lists().is_empty()
    }

    pub fn coordinate_names(&self) -> Vec<&str> {
        self.names(&self.statement.game.coordinates)
    }

    pub fn param_names(&self) -> Vec<&str> {
        self.names(&self.statement.game.params)
    }

    fn names(&self, vars: &[Var]) -> Vec<&str> {
        vars.iter()
            .map(|var| self.statement.scope.name(*var))
            .collect()
    }
}

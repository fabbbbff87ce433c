//! How far the lemmas have got: the statement with their formulas put in.

use super::exchange::Rewritten;
use super::written::Lemma;
use super::{functions, root, values};
use crate::context::{Context, Goal, Params};
use crate::error::Result;
use crate::obligation::{Blocks, Obligation, Owed};
use crate::proof::automata::automaton::Automaton;
use mexcheck_language::budget::Budget;
use mexcheck_language::statement::Statement;

pub struct Argument<'a> {
    /// Its statement's scope has the given predicates, and the variables of the lemmas so far.
    so_far: Rewritten,
    budget: &'a Budget,
    params: Params,
}

impl<'a> Argument<'a> {
    pub fn new(context: &Context<'a>, given: &[(String, Automaton)]) -> Result<Argument<'a>> {
        let mut statement = context.statement.clone();
        statement.scope = context.scope.clone();
        let mut so_far = Rewritten::new(statement);
        for (number, (name, automaton)) in given.iter().enumerate() {
            so_far
                .statement
                .scope
                .bind_given(name, number, automaton.layers.len())?;
        }
        Ok(Argument {
            so_far,
            budget: context.budget,
            params: context.params.clone(),
        })
    }

    pub fn statement(&self) -> &Statement {
        &self.so_far.statement
    }

    /// The case as a proof sees it now.
    pub fn context(&self) -> Context<'_> {
        Context::new(&self.so_far.statement, self.budget, self.params.clone())
    }

    /// Puts the lemma's formula into the statement. That is right once the obligations that it returns are proved.
    pub fn assume(&mut self, lemma: &Lemma) -> Result<Vec<Obligation>> {
        let mut context = self.context();
        let (owed, mut exchanged) = match lemma {
            Lemma::Values(text) => values::assume(&mut context, &self.so_far, text)?,
            Lemma::Functions(texts) => functions::assume(&mut context, &self.so_far, texts)?,
            Lemma::Root(text) => root::assume(&mut context, &self.so_far, text)?,
        };
        exchanged.statement.scope = context.scope;
        self.so_far = exchanged;
        Ok(owed)
    }

    /// What is left to show. Any `P`, `grundy` or recursive call that no lemma has replaced counts as undefined.
    pub fn owed_for(&self, goal: &Goal) -> Result<Vec<Obligation>> {
        let context = self.context();
        let body = &self.so_far.statement.claim.body;
        let body_defined = Blocks::new(&self.so_far.statement, self.budget)
            .defined()
            .of_condition(body)?;
        let mut owed = Owed::new(&context)?;
        owed.add_goal(goal, body.clone(), body_defined)?;
        Ok(owed.into_list())
    }
}

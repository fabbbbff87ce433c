//! The formulas about positions and moves that obligations are built from.

use super::definedness::{Definedness, NODE_BYTES};
use super::domains::Domain;
use crate::context::Context;
use crate::error::Result;
use mexcheck_language::budget::Budget;
use mexcheck_language::fold::{and, equal, naturals, or};
use mexcheck_language::game::Move;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Condition, Kind, Term, Tree};
use mexcheck_language::walk::Walk;

#[derive(Clone, Copy)]
pub struct Blocks<'a> {
    statement: &'a Statement,
    budget: &'a Budget,
    domains: &'a [Domain],
}

impl<'a> Blocks<'a> {
    pub fn new(context: &Context<'a>) -> Blocks<'a> {
        Blocks {
            statement: context.statement,
            budget: context.budget,
            domains: context.domains,
        }
    }

    /// Pays for the memory of a formula with so many nodes.
    pub fn charge_nodes(self, nodes: u64) -> Result<()> {
        Ok(self.budget.reserve(nodes.saturating_mul(NODE_BYTES))?)
    }

    /// Pays for the work of going through so many nodes.
    pub fn charge_copying(self, nodes: u64) -> Result<()> {
        Ok(self.budget.spend(nodes.saturating_mul(20))?)
    }

    /// Refuses a formula that is too large to walk, and pays for one copy of it.
    pub fn charged<K: Kind>(self, formula: Tree<K>) -> Result<Tree<K>> {
        self.charge_nodes(formula.size())?;
        Ok(formula.limited()?)
    }

    /// When a formula is defined, as far as lemmas have shown.
    pub fn defined(self) -> Definedness<'a> {
        Definedness::new(self.budget, self.domains)
    }

    /// A formula about the current position, moved to another.
    pub fn at<K: Kind>(self, formula: &Tree<K>, position: &[Term]) -> Result<Tree<K>>
    where
        Tree<K>: Walk,
    {
        self.charged(formula.substitute(&self.statement.game.coordinates, position))
    }

    pub fn is_position(self, tuple: &[Term]) -> Result<Condition> {
        Ok(and([
            naturals(tuple),
            self.at(&self.statement.game.position, tuple)?,
        ]))
    }

    /// The tuple is defined, and the claim covers it.
    pub fn is_covered(self, tuple: &[Term]) -> Result<Condition> {
        let covers = &self.statement.covers;
        let covered = and([self.defined().of_condition(covers)?, covers.clone()]);
        let covered = covered.substitute(&self.statement.free, tuple);
        self.charged(and([
            self.defined().of_terms(tuple)?,
            naturals(tuple),
            covered,
        ]))
    }

    /// With its choices in their ranges, the move is legal.
    pub fn is_legal(self, played: &Move) -> Result<Condition> {
        let mut parts_are_positions = Vec::new();
        for part in &played.parts {
            parts_are_positions.push(self.is_position(part)?);
        }
        Ok(and([played.condition.clone(), and(parts_are_positions)]))
    }

    /// With its choices in their ranges, it is defined whether the move is legal and where it leads.
    pub fn move_defined(self, played: &Move) -> Result<Condition> {
        let position_defined = self.defined().of_condition(&self.statement.game.position)?;
        let mut result_defined = Vec::new();
        for part in &played.parts {
            result_defined.push(self.defined().of_terms(part)?);
            result_defined.push(naturals(part).implies(self.at(&position_defined, part)?));
        }
        let condition_defined = self.defined().of_condition(&played.condition)?;
        Ok(and([
            condition_defined,
            played.condition.clone().implies(and(result_defined)),
        ]))
    }
}

/// The one measure is lower than the other: some term drops, but not below zero, and those before it stay. No chain of
/// such steps is endless.
pub fn is_lower(after: &[Term], before: &[Term]) -> Condition {
    let mut alternatives = Vec::new();
    for i in 0..before.len() {
        let earlier_terms_stay = equal(&after[..i], &before[..i]);
        let stays_natural = naturals(&after[i..=i]);
        let drops = !before[i].at_most(&after[i]);
        alternatives.push(and([earlier_terms_stay, stays_natural, drops]));
    }
    or(alternatives)
}

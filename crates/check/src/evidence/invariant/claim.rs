//! The obligations which show that the goal follows, once the formula is known to give the values in the region.

use super::written::ValueFormula;
use crate::context::{Context, Goal};
use crate::error::Result;
use crate::obligation::{Blocks, Consulted, Definedness, Owed};
use mexcheck_language::fold::and;
use mexcheck_language::tree::{Condition, ConditionKind, Term, TermKind, Var};
use mexcheck_language::walk::{Rewriting, Walk};

/// The goal, with the formula in place of P and `grundy`.
pub(super) fn owe_goal(
    owed: &mut Owed,
    context: &Context,
    goal: &Goal,
    formula: &ValueFormula,
    inside: &Condition,
) -> Result<()> {
    let statement = context.statement;
    let blocks = Blocks::new(context);
    let exchange = Exchange {
        blocks,
        coordinates: &statement.game.coordinates,
        formula,
    };
    let body_defined = exchange.apply(&body_consults_only(inside, formula, context)?)?;
    let body = exchange.apply(&statement.claim.body)?;

    owed.add_goal(goal, body, body_defined)
}

/// The body is defined, and consults only positions of the region. A formula for P gives it no Grundy value.
fn body_consults_only(
    inside: &Condition,
    formula: &ValueFormula,
    context: &Context,
) -> Result<Condition> {
    let blocks = Blocks::new(context);
    let known = |consulted, at: &[Term]| {
        let formula_gives_it =
            consulted == Consulted::Outcome || matches!(formula, ValueFormula::Grundy(_));
        Ok(and([
            Condition::truth(formula_gives_it),
            blocks.at(inside, at)?,
        ]))
    };
    Definedness::consulting(context.budget, &known).of_condition(&context.statement.claim.body)
}

/// Puts the formula in place of P and `grundy`.
struct Exchange<'a> {
    blocks: Blocks<'a>,
    coordinates: &'a [Var],
    formula: &'a ValueFormula,
}

impl Exchange<'_> {
    fn apply(&self, condition: &Condition) -> Result<Condition> {
        self.blocks
            .charge_nodes(condition.size().saturating_mul(self.formula.size()))?;
        // A part that is too large is left alone. It gets the whole refused, and must not grow on until then.
        let exchanged = condition.rewrite(Rewriting {
            term: &|term| match term.kind() {
                TermKind::Grundy(at) if term.is_within_limits() => self.grundy(at),
                _ => term,
            },
            condition: &|condition| match condition.kind() {
                ConditionKind::P(at) if condition.is_within_limits() => self.is_p(at),
                _ => condition,
            },
        });
        self.blocks.charged(exchanged)
    }

    fn is_p(&self, at: &[Term]) -> Condition {
        match self.formula {
            ValueFormula::P(is_p) => is_p.substitute(self.coordinates, at),
            ValueFormula::Grundy(value) => value
                .substitute(self.coordinates, at)
                .equals(&Term::number(0)),
        }
    }

    fn grundy(&self, at: &[Term]) -> Term {
        match self.formula {
            ValueFormula::Grundy(value) => value.substitute(self.coordinates, at),
            // Any term would do: the obligation `consults` keeps evaluation away from here.
            ValueFormula::P(_) => Term::number(0),
        }
    }
}

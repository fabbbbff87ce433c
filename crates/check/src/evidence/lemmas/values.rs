//! The lemma `values`: a formula for P or for `grundy` on a region. It owes just what an invariant does.
//!
//! With `below`, the formula tells apart only the Grundy values below that number. The whole function may have no formula
//! at all, and the positions of value 0 or 1 have one all the same.

use super::error::LemmaError;
use super::exchange::{Exchange, Rewritten, provided, provided_that};
use super::written::ValuesText;
use crate::context::Context;
use crate::error::Result;
use crate::evidence::invariant::{self, ValueFormula};
use crate::obligation::{Blocks, Obligation, Owed};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::fold::and;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Condition, ConditionKind, Term, TermKind, Var};
use mexcheck_language::walk::Walk;

pub(super) fn assume(
    context: &mut Context,
    so_far: &Rewritten,
    text: &ValuesText,
) -> Result<(Vec<Obligation>, Rewritten)> {
    let trees = invariant::read(
        context,
        text.region.as_deref(),
        &text.formula,
        &text.measure,
    )?;
    let below = text.below.map(|below| below.0);
    cut_off_is_usable(below, &trees.formula, context.statement)?;

    let smaller = context.scope.fresh("smaller");
    let mut owed = Owed::new(context)?;
    let inside = invariant::owe_values(&mut owed, context, &trees, smaller, below)?;

    let known = Known {
        coordinates: &context.statement.game.coordinates,
        inside,
        formula: trees.formula,
        below,
    };
    let blocks = Blocks::new(context);
    let size = known.inside.size() + known.formula.size();
    // Comparisons come first, since they need less to be known of a value than the value itself does.
    let conditions = Exchange {
        blocks,
        term: &|_| None,
        condition: &|condition| known.condition(condition),
        size,
    };
    let terms = Exchange {
        blocks,
        term: &|term| known.term(term),
        condition: &|_| None,
        size,
    };
    let exchanged = terms.in_rewritten(&conditions.in_rewritten(so_far)?)?;
    Ok((owed.into_list(), exchanged))
}

/// Rule `lemmas`: with a cut-off of 0 the formula would not tell P from N, and the xor of values that are cut off says
/// nothing of a sum.
fn cut_off_is_usable(
    below: Option<Int>,
    formula: &ValueFormula,
    statement: &Statement,
) -> Result<()> {
    let Some(below) = below else {
        return Ok(());
    };
    if below < 1 || matches!(formula, ValueFormula::P(_)) {
        return Err(LemmaError::BadCutOff.into());
    }
    if statement.game.has_sums() {
        return Err(LemmaError::CutOffWithSums.into());
    }
    Ok(())
}

/// What the lemma establishes.
struct Known<'a> {
    coordinates: &'a [Var],
    inside: Condition,
    formula: ValueFormula,
    below: Option<Int>,
}

impl Known<'_> {
    fn at<T: Walk>(&self, formula: &T, position: &[Term]) -> T {
        formula.substitute(self.coordinates, position)
    }

    /// If the term is a `grundy` that the lemma is about: when its position is in the region, and the formula there.
    fn grundy(&self, term: &Term) -> Option<(Condition, Term)> {
        let (TermKind::Grundy(position), ValueFormula::Grundy(value)) =
            (term.kind(), &self.formula)
        else {
            return None;
        };
        Some((self.at(&self.inside, position), self.at(value, position)))
    }

    /// A value is known where it is below the cut-off.
    fn term(&self, term: &Term) -> Option<Term> {
        let (inside, value) = self.grundy(term)?;
        let is_exact = self
            .below
            .map(|below| value.at_most(&Term::number(below - 1)));
        Some(provided(and([inside].into_iter().chain(is_exact)), value))
    }

    fn condition(&self, condition: &Condition) -> Option<Condition> {
        match condition.kind() {
            ConditionKind::P(position) => Some(provided_that(
                self.at(&self.inside, position),
                self.is_p(position),
            )),
            ConditionKind::Equal(a, b) => self
                .compared(a, b, 1, |value| value.equals(b))
                .or_else(|| self.compared(b, a, 1, |value| a.equals(value))),
            ConditionKind::AtMost(a, b) => self
                .compared(a, b, 1, |value| value.at_most(b))
                .or_else(|| self.compared(b, a, 0, |value| a.at_most(value))),
            _ => None,
        }
    }

    fn is_p(&self, position: &[Term]) -> Condition {
        match &self.formula {
            ValueFormula::P(is_p) => self.at(is_p, position),
            ValueFormula::Grundy(value) => self.at(value, position).equals(&Term::number(0)),
        }
    }

    /// A comparison of a `grundy` with another term. If that is at least `margin` below the cut-off, all values from the
    /// cut-off on compare alike with it, so the formula may stand for the value even there.
    fn compared(
        &self,
        grundy: &Term,
        other: &Term,
        margin: Int,
        compare: impl Fn(&Term) -> Condition,
    ) -> Option<Condition> {
        let is_small = other.at_most(&Term::number(self.below? - margin));
        let (inside, value) = self.grundy(grundy)?;
        Some(provided_that(and([inside, is_small]), compare(&value)))
    }
}

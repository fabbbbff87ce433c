//! The lemma `root`: a formula f for `floor_sqrt(n, d)`, where d is no square.
//!
//! If f(m + n) - f(m) - f(n) is always 0 or 1, then f(n) / n has a limit α, and n α - 1 <= f(n) <= n α (Fekete's lemma).
//! So f(f(n)) is within a constant of n α², and if it also stays near d n, then α² = d. As α is irrational, n α - 1 is no
//! integer for n >= 1, and f(n) is the floor of n α. That holds at 0 too, where f is at most 0 and not negative.

use super::error::LemmaError;
use super::exchange::{Exchange, Rewritten, provided};
use super::written::RootText;
use crate::context::Context;
use crate::error::Result;
use crate::obligation::{Blocks, Obligation, ObligationKind, Owed};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::builtin::Builtin;
use mexcheck_language::fold::{and, naturals};
use mexcheck_language::tree::{Condition, Function, Term, TermKind, Var};
use mexcheck_language::walk::Walk;
use std::slice;

struct Root {
    radicand: Int,
    argument: Var,
    formula: Term,
}

pub(super) fn assume(
    context: &mut Context,
    so_far: &Rewritten,
    text: &RootText,
) -> Result<(Vec<Obligation>, Rewritten)> {
    root_is_irrational(text.of)?;
    let argument = context.scope.bind(&text.argument)?;
    let formula = context.scope.term(&text.formula)?;
    let other = context.scope.bind(&format!("{}_", text.argument))?;
    context.scope.hide(&[argument, other]);
    let root = Root {
        radicand: text.of.into(),
        argument,
        formula,
    };

    let blocks = Blocks::new(context);
    blocks.charge_copying(root.formula.size().saturating_mul(root.formula.size()))?;
    let mut owed = Owed::new(context)?;
    owed.range_over(&[argument, other]);
    owed.add(ObligationKind::RootDefined, None, root.is_natural(blocks)?)?;
    owed.add(ObligationKind::RootAdds, None, root.nearly_adds(other))?;
    owed.add(ObligationKind::RootSquares, None, root.nearly_squares())?;

    let size = 2 * root.formula.size();
    let exchange = Exchange {
        blocks,
        term: &|term| root.call(term),
        condition: &|_| None,
        size,
    };
    Ok((owed.into_list(), exchange.in_rewritten(so_far)?))
}

/// Rule `lemmas`: with a rational α, n α - 1 would meet the obligations as well as n α does, except at 0.
fn root_is_irrational(radicand: u32) -> Result<()> {
    if radicand.isqrt().pow(2) == radicand {
        return Err(LemmaError::RationalRoot(radicand).into());
    }
    Ok(())
}

impl Root {
    fn at(&self, term: Term) -> Term {
        self.formula.substitute(&[self.argument], &[term])
    }

    /// Obligation `root-defined`: f takes natural numbers to natural numbers, so it can be applied twice.
    fn is_natural(&self, blocks: Blocks) -> Result<Condition> {
        let has_value = and([
            blocks.defined().of_term(&self.formula)?,
            naturals(slice::from_ref(&self.formula)),
        ]);
        Ok(naturals(&[Term::var(self.argument)]).implies(has_value))
    }

    /// Obligation `root-adds`: it makes f the floor of a multiple, or nearly so.
    fn nearly_adds(&self, other: Var) -> Condition {
        let m = Term::var(self.argument);
        let n = Term::var(other);
        let excess = self.at(m.clone() + n.clone()) - self.at(m.clone()) - self.at(n.clone());
        naturals(&[m, n]).implies(between(0, &excess, 1))
    }

    /// Obligation `root-squares`: it makes that multiple the root. The true f falls short by less than α + 1.
    fn nearly_squares(&self) -> Condition {
        let n = Term::var(self.argument);
        let shortfall = Term::number(self.radicand) * n.clone() - self.at(self.formula.clone());
        naturals(&[n]).implies(between(0, &shortfall, self.radicand.isqrt() + 1))
    }

    /// What stands for `floor_sqrt(t, d)`. Below zero, rounding down goes away from zero.
    fn call(&self, term: &Term) -> Option<Term> {
        let TermKind::Call(Function::Builtin(Builtin::FloorSqrt), arguments) = term.kind() else {
            return None;
        };
        let (factor, radicand) = (&arguments[0], &arguments[1]);
        if radicand
            .as_number()
            .is_some_and(|other| other != self.radicand)
        {
            return None;
        }
        let negative = Term::number(-1) - self.at(Term::number(0) - factor.clone());
        let value = Term::if_else(
            Term::number(0).at_most(factor),
            self.at(factor.clone()),
            negative,
        );
        Some(provided(
            radicand.equals(&Term::number(self.radicand)),
            value,
        ))
    }
}

fn between(low: Int, term: &Term, high: Int) -> Condition {
    and([
        Term::number(low).at_most(term),
        term.at_most(&Term::number(high)),
    ])
}

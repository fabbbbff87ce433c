//! The lemma `fact`: a plain formula about natural numbers, which any kind of proof may show.
//!
//! It owes that the formula is defined. Automata and derivations read an undefined term each in their own way, and only
//! what is true with no such term can pass from one to the other.

use super::assumed::Assumed;
use super::written::FactText;
use crate::context::Context;
use crate::error::Result;
use crate::obligation::{Blocks, ObligationKind, Owed};
use mexcheck_language::fold::naturals;
use mexcheck_language::tree::Term;

pub(super) fn assume(context: &mut Context, text: &FactText) -> Result<Assumed> {
    let mut vars = Vec::new();
    for name in &text.all {
        vars.push(context.scope.bind(name)?);
    }
    let statement = context.scope.condition(&text.statement)?;
    context.scope.hide(&vars);

    // A derivation may put any integers for the variables, and automata have spoken only of natural numbers.
    let natural = naturals(&Term::vars(&vars));
    let defined = Blocks::new(context).defined().of_condition(&statement)?;
    let fact = natural.clone().implies(statement);

    let mut owed = Owed::new(context)?;
    owed.range_over(&vars);
    owed.add(ObligationKind::FactDefined, None, natural.implies(defined))?;
    owed.add(ObligationKind::Fact, None, fact.clone())?;
    let mut assumed = Assumed::default();
    assumed.add_fact(&owed, text.name.clone(), &vars, fact)?;
    Ok(assumed.owing(owed))
}

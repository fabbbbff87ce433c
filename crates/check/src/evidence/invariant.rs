//! Evidence `invariant`: a formula for P, or for the Grundy value, on a region of positions.
//!
//! The obligations restate the definition of P or `grundy` for the formula, along moves that stay in the region and
//! lower a measure. By induction on the measure, the value is defined on the whole region and equals the formula
//! ([`values`]). Two more obligations then put the formula into the claim ([`claim`]). Renamings of the
//! variables may spare the proof some obligations, and narrow others ([`symmetry`]).

mod claim;
mod error;
mod region;
pub mod symmetry;
mod values;
mod written;

pub use error::InvariantError;
pub(super) use region::Region;
pub use written::{FormulaText, Invariant, InvariantTrees, ValueFormula, read};

use crate::context::{Context, Goal};
use crate::error::Result;
use crate::obligation::{Blocks, Obligation, Owed};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tree::{Condition, Var};

pub fn check(context: &mut Context, goal: &Goal, invariant: &Invariant) -> Result<()> {
    context.uses("invariant");
    #[cfg(feature = "automata")]
    if let crate::proof::Proof::Automata(proof) = &invariant.by {
        crate::proof::automata::declare(context, proof)?;
    }
    let trees = invariant.read(context)?;
    let mut obligations = obligations(context, goal, &trees)?;
    if let Some(renamings) = &invariant.renamings {
        obligations = symmetry::reduce(context, obligations, renamings)?;
    }
    if let Some(abbreviation) = &invariant.abbreviation {
        abbreviation.apply(context, &mut obligations)?;
    }
    invariant.by.check(context, &obligations)
}

/// What the invariant owes.
pub fn obligations(
    context: &mut Context,
    goal: &Goal,
    invariant: &InvariantTrees,
) -> Result<Vec<Obligation>> {
    // The obligation `reaches` needs a variable. It is made for either kind of formula, as later numbers depend on it.
    let smaller = context.scope.fresh("smaller");
    let mut owed = Owed::new(context)?;
    let inside = owe_values(&mut owed, context, invariant, smaller, None)?;
    claim::owe_goal(&mut owed, context, goal, &invariant.formula, &inside)?;
    Ok(owed.into_list())
}

/// Asks that the formula gives the values in the region. Returns the condition that the current tuple is in it.
pub(super) fn owe_values(
    owed: &mut Owed,
    context: &Context,
    invariant: &InvariantTrees,
    smaller: Var,
    below: Option<Int>,
) -> Result<Condition> {
    let blocks = Blocks::new(context);
    let region = Region::new(&context.statement.game, blocks, invariant)?;
    region.owe_definedness(owed)?;
    match &invariant.formula {
        ValueFormula::P(is_p) => region.owe_outcomes(owed, is_p)?,
        ValueFormula::Grundy(value) => region.owe_grundy_values(owed, value, smaller, below)?,
    }
    Ok(region.inside().clone())
}

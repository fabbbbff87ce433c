//! The ways to show that a list of obligations holds.

#[cfg(feature = "automata")]
pub mod automata;
mod evaluation;
#[cfg(feature = "induction")]
pub mod induction;

use crate::context::Context;
use crate::error::Result;
use crate::obligation::Obligation;
use serde::{Deserialize, Serialize};

/// Why a list of obligations holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proof {
    /// For obligations with no free variable.
    Evaluation,
    #[cfg(feature = "induction")]
    Induction(induction::InductionProof),
    #[cfg(feature = "automata")]
    Automata(automata::AutomataProof),
}

impl Proof {
    pub fn check(&self, context: &mut Context, obligations: &[Obligation]) -> Result<()> {
        match self {
            Proof::Evaluation => evaluation::check(context, obligations),
            #[cfg(feature = "induction")]
            Proof::Induction(proof) => induction::check(context, obligations, proof),
            #[cfg(feature = "automata")]
            Proof::Automata(proof) => automata::check(context, obligations, proof),
        }
    }
}

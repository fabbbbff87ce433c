//! An account of how the facts that a move or an invariant needs were shown.

use super::case::CaseContext;
use super::{automata, induction};
use crate::document::{Block, paragraph};
use mexcheck::proof::Proof;

/// A proof by automata may define predicates for the evidence, whose names hide built-in ones.
pub(super) fn declare_predicates(context: &mut CaseContext, proof: &Proof) {
    if let Proof::Automata(proof) = proof {
        for (name, _) in &proof.given {
            context.typesetter.declare_function(name);
        }
    }
}

pub(super) fn account(context: &mut CaseContext, proof: &Proof) -> Vec<Block> {
    match proof {
        Proof::Evaluation => vec![paragraph("The checker confirms this by evaluation.")],
        Proof::Automata(proof) => automata::account(proof),
        Proof::Induction(proof) => induction::account(&mut context.typesetter, proof),
    }
}

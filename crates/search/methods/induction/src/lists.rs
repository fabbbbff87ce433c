//! Proves a claim for lists of every length, where the statement holds each list as a code.
//!
//! The proof is an invariant like any other. What is special is that its formulas are folds over a list, and need lemmas
//! by induction on their upper ends.
//!
//! | module | job |
//! |---|---|
//! | `invariants` | Finds the formulas and measures that short lists bear out. |
//! | `winning_move` | Guesses from short lists which heap to play in, and how. |
//! | `source`, `choices` | What that guess is made of: an index that a lemma gives, and short terms in it. |

mod choices;
mod invariants;
mod source;
mod winning_move;

use crate::lemma::{Prover, WinningMove};
use crate::reason::{NoProof, Tried};
use mexcert_notation::print_condition;
use mexcert_positions::ShortLists;
use mexcert_problem::{Candidate, FirstReason, Fuel, Neighbours, Problem, Stop, full_budget};
use mexcheck::context::{Goal, Params};
use mexcheck::evidence::Evidence;
use mexcheck::evidence::invariant::{InvariantTrees, ValueFormula};
use mexcheck::proof::Proof;

/// So many invariants are put to the prover.
const MAX_INVARIANTS: usize = 2;

/// A claim on lists, and what is known of it at short lengths.
pub struct OnLists<'a> {
    /// Its statement has codes.
    pub problem: &'a Problem,
    pub goal: &'a Goal,
    pub table: &'a ShortLists,
    /// Formulas for the values that fit the table.
    pub guessed: &'a [ValueFormula],
    pub neighbours: &'a Neighbours<'a>,
}

/// An invariant, with the winning move that short lists suggest for it.
pub struct ListInvariant {
    trees: InvariantTrees,
    winning_move: Option<WinningMove>,
}

impl ListInvariant {
    /// Tells the prover of the winning move. The variables of the candidate are those of the prover's scope.
    pub fn take_up(self, prover: &mut Prover) -> Candidate {
        prover.set_winning_move(self.winning_move);
        Candidate(self.trees)
    }
}

impl OnLists<'_> {
    /// The evidence of a general case, if an invariant alone will do.
    pub fn prove(&self, fuel: &mut Fuel) -> Result<Evidence, Stop> {
        let mut prover = Prover::new(self.problem, Params::AllBut(Vec::new()))?;
        let mut reason = FirstReason::default();
        for invariant in self.likeliest(&mut prover, fuel)? {
            let candidate = invariant.take_up(&mut prover);
            if let Some(evidence) = reason.note(self.by_invariant(&mut prover, &candidate, fuel))? {
                return Ok(evidence);
            }
        }
        Err(reason.or(NoProof::NoInvariantOnLists))
    }

    /// The invariants that are worth the prover's time.
    pub fn likeliest(
        &self,
        prover: &mut Prover,
        fuel: &mut Fuel,
    ) -> Result<Vec<ListInvariant>, Stop> {
        let mut invariants = Vec::new();
        for trees in self.invariants(prover.scope_mut(), fuel)? {
            let winning_move = match invariants::cannot_be_tried(&trees) {
                true => None,
                false => winning_move::guess(&mut prover.maker(), &trees, self.table, fuel)?,
            };
            invariants.push(ListInvariant {
                trees,
                winning_move,
            });
        }
        // Hints are written for the first. Otherwise a formula with a winning move is much the likelier to be proved.
        if self.problem.hints.proof.is_none() {
            invariants.sort_by_key(|invariant| invariant.winning_move.is_none());
        }
        invariants.truncate(MAX_INVARIANTS);
        Ok(invariants)
    }

    fn by_invariant(
        &self,
        prover: &mut Prover,
        candidate: &Candidate,
        fuel: &mut Fuel,
    ) -> Result<Evidence, Stop> {
        let Candidate(invariant) = candidate;
        let scope = prover.scope_mut().clone();
        let tried = match invariant.region.as_truth() {
            Some(true) => Tried::Formula,
            _ => Tried::FormulaOnRegion(print_condition(&invariant.region, &scope)),
        };
        let mut evidence = candidate.invariant(&scope, Proof::Evaluation);
        let budget = full_budget();
        let mut context = self.problem.context(&budget, prover.params());
        let obligations = evidence
            .read(&mut context)
            .and_then(|trees| {
                mexcheck::evidence::invariant::obligations(&mut context, self.goal, &trees)
            })
            .map_err(Stop::bad_guess)?;
        evidence.by = Proof::Induction(prover.prove(&obligations, &context.scope, &tried, fuel)?);
        Ok(Evidence::Invariant(evidence))
    }
}

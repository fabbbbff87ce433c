//! Why induction gives no evidence.

use crate::derivation::{NamedValues, Unproved};
use crate::unhandled::UnhandledForm;
use mexcert_problem::NoCandidate;
use mexcheck::obligation::{Obligation, ObligationKind};

#[derive(Debug, thiserror::Error)]
pub enum NoProof {
    #[error("this method does not handle {0}")]
    NotHandled(UnhandledForm),
    #[error("an invariant alone cannot use hints about P, `grundy` or recursive functions")]
    NeedsAList,
    #[error("lemma `{name}` {why}")]
    Lemma { name: String, why: Unproved },
    #[error("with the definitions unfolded, the claim {0}")]
    Claim(Unproved),
    #[error("{obligation} {why}")]
    ObligationOpen {
        obligation: ObligationName,
        why: Unproved,
    },
    #[error(
        "{tried} gives no proof, which does not refute the claim: it does not meet {obligation}{}",
        at.as_place()
    )]
    ObligationFalse {
        tried: Tried,
        obligation: ObligationName,
        at: NamedValues,
    },
    #[error(
        "at {at}, no position after `winning move` is a follower with the value that is needed"
    )]
    NoGivenMoveWins { at: NamedValues },
    #[error("{0}, in this claim or in another of the file")]
    NoCandidate(NoCandidate),
    #[error(
        "found no formula for the values that fits the short lists and has a measure; give one with `invariant` and \
         `measure` in the claim's `proof`"
    )]
    NoInvariantOnLists,
    #[error("found no invariant for the positions below the counterexamples")]
    NoInvariantBelowCounterexamples,
    #[error("at {params}, the position {position} after `counterexample` is no counterexample")]
    NoCounterexampleAt {
        params: NamedValues,
        position: String,
    },
    #[error("no one rule makes the move work at all values")]
    NoMoveJoinsEnds,
    #[error("the move does not work at all values")]
    MoveFailsSomewhere,
    #[error(
        "at {params}, the move {from} -> {to} does not work: this is false: {}",
        obligation.meaning()
    )]
    MoveFailsAt {
        params: NamedValues,
        from: String,
        to: String,
        obligation: ObligationKind,
    },
    #[error("no move or counterexample follows a line in the parameters")]
    NothingFollowsALine,
}

/// What the search was at when its fuel or its time ran out.
#[derive(Debug, thiserror::Error)]
#[error("at {goal}{}", after(.proved))]
pub struct InHand {
    pub goal: GoalName,
    /// The user's lemmas that it had derived.
    pub proved: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum GoalName {
    #[error("lemma `{0}`")]
    Lemma(String),
    #[error("the obligation `{0}`")]
    Obligation(String),
    #[error("the claim itself")]
    Claim,
    #[error("the search for lemmas")]
    Lemmas,
    #[error("the choice of an invariant or a measure")]
    Guesses,
    #[error("the table of the first heaps")]
    FirstHeaps,
}

fn after(proved: &[String]) -> String {
    if proved.is_empty() {
        return String::new();
    }
    format!(", and had proved `{}`", proved.join("`, `"))
}

/// What owes the obligations.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Tried {
    #[error("the formula tried")]
    Formula,
    #[error("the formula tried on the region `{0}`, which moves must not leave,")]
    FormulaOnRegion(String),
    #[error("the move tried")]
    Move,
    #[error("the measure tried")]
    Measure,
    #[error("unfolding the definitions")]
    Definitions,
}

#[derive(Debug, thiserror::Error)]
#[error("the obligation `{name}` ({})", kind.meaning())]
pub struct ObligationName {
    name: String,
    kind: ObligationKind,
}

impl NoProof {
    /// Whether it names a lemma that is false at some values.
    pub fn is_falsified(&self) -> bool {
        matches!(
            self,
            NoProof::Lemma {
                why: Unproved::False(_),
                ..
            }
        )
    }

    /// Whether another hint, or a mended one, is what it takes.
    pub fn is_gap(&self) -> bool {
        matches!(
            self,
            NoProof::Lemma { .. }
                | NoProof::Claim(_)
                | NoProof::ObligationOpen { .. }
                | NoProof::ObligationFalse { .. }
                | NoProof::NoGivenMoveWins { .. }
                | NoProof::NoCounterexampleAt { .. }
        )
    }

    /// An obligation that is false rules out what was tried, and not the claim.
    pub fn of_obligation(obligation: &Obligation, tried: &Tried, why: Unproved) -> NoProof {
        let obligation = ObligationName {
            name: obligation.name(),
            kind: obligation.kind,
        };
        match why {
            Unproved::False(at) => NoProof::ObligationFalse {
                tried: tried.clone(),
                obligation,
                at,
            },
            why => NoProof::ObligationOpen { obligation, why },
        }
    }
}

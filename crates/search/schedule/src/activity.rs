//! What a search is doing, for a display of progress.

use crate::values::{Values, with_commas};
use mexcheck_language::arithmetic::Int;
use std::fmt;

/// A way to look for evidence at one value of the parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Approach {
    Table,
    Period,
    /// With a formula that the claim itself gives.
    Automata,
    /// With a formula that the claim gives for some of the positions.
    CompletedFormula,
    LearnedInvariant,
    /// With an automaton that the user gives.
    GivenAutomaton,
    /// With formulas for what automata cannot express as it stands.
    Lemmas,
    Induction,
    /// A derivation in linear arithmetic alone.
    Linear,
    /// The same, for a formula that is fitted to small positions.
    FittedPieces,
    StatedMove,
    BorrowedMove,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Activity {
    /// It displays as `table at k = 5, past 30`.
    Trying {
        approach: Approach,
        params: Values,
        /// The body is known to hold where no coordinate is larger.
        seen_up_to: Option<Int>,
    },
    InductionOverParams {
        /// What its last turn ended at.
        stopped_at: Option<String>,
    },
    AutomataOverParams,
    EveryLength,
    Checking,

    // The rest come before there is a claim to settle.
    ListingPositions,
    SeekingFormula,
    SeekingPeriod,
    LearningAutomaton,
}

impl fmt::Display for Approach {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Approach::Table => "table",
            Approach::Period => "period",
            Approach::Automata => "automata",
            Approach::CompletedFormula => "a completed formula",
            Approach::LearnedInvariant => "a learned invariant",
            Approach::GivenAutomaton => "the given automaton",
            Approach::Lemmas => "lemmas by automata",
            Approach::Induction => "induction",
            Approach::Linear => "linear arithmetic",
            Approach::FittedPieces => "a fitted linear formula",
            Approach::StatedMove => "by move",
            Approach::BorrowedMove => "another claim's move",
        })
    }
}

impl fmt::Display for Activity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Activity::Trying {
                approach,
                params,
                seen_up_to,
            } => {
                write!(f, "{approach}")?;
                if !params.is_empty() {
                    write!(f, " at {}", with_commas(params))?;
                }
                if let Some(bound) = seen_up_to {
                    write!(f, ", past {bound}")?;
                }
                Ok(())
            }
            Activity::InductionOverParams { stopped_at } => {
                f.write_str("induction, for all parameter values")?;
                match stopped_at {
                    Some(place) => write!(f, ", {place}"),
                    None => Ok(()),
                }
            }
            Activity::AutomataOverParams => f.write_str("automata, for all parameter values"),
            Activity::EveryLength => f.write_str("induction, for every length"),
            Activity::Checking => f.write_str("checking the certificate"),
            Activity::ListingPositions => f.write_str("listing small positions"),
            Activity::SeekingFormula => f.write_str("looking for a formula"),
            Activity::SeekingPeriod => f.write_str("looking for a period"),
            Activity::LearningAutomaton => f.write_str("learning an automaton"),
        }
    }
}

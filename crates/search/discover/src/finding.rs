//! What `discover` reports.

use crate::claim::{Claim, Samples, Standing};
use crate::conjecture::LeastPeriod;
use crate::export::numeration;
use mexcert_guessing::{Numeration, Subject, ValueAutomaton};
use mexcert_problem::{GameError, Question, Reason};
use mexcheck_language::arithmetic::Int;

pub enum Finding {
    /// With the period, if it states one.
    Claim {
        claim: Claim,
        period: Option<LeastPeriod>,
    },
    Automaton {
        subject: Subject,
        automaton: ValueAutomaton,
        /// The names of what it reads.
        coordinates: Vec<String>,
        /// What its certificate states.
        question: Question,
        standing: Standing,
    },
    /// No whole description at these parameter values.
    Nothing {
        subject: Subject,
        params: Option<Samples>,
        reason: NoPattern,
    },
}

/// Why there is no description.
#[derive(Clone, Debug, thiserror::Error)]
pub enum NoPattern {
    #[error("the time ran out, so a larger --timeout may find more")]
    OutOfTime,
    #[error(
        "tried on coordinates up to {up_to}: periods, linear conditions, nim-sums of shifted and scaled \
         coordinates and floor_phi, whole and in pieces; {automata}"
    )]
    NoneFits { up_to: Int, automata: AutomataTried },
    #[error("tried on heaps up to {up_to}: every period that the values could confirm")]
    NoOctalPeriod { up_to: Int },
    #[error("not even the least positions could be solved: {0}")]
    Unsolvable(Reason),
    #[error(
        "not even the least positions could be solved: they take too much work, or play does not end"
    )]
    TooMuchWork,
    /// Play that need not end can leave every position an outcome, and some no Grundy value.
    #[error(transparent)]
    NoGrundyValue(GameError),
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum AutomataTried {
    #[error("automata in {}", listed(.0))]
    In(Vec<Numeration>),
    #[error("the values grow too large for an automaton")]
    ValuesTooLarge,
    #[error("there are too many coordinates for an automaton")]
    TooManyCoordinates,
    /// An automaton is for one value of the parameters.
    #[error("a pattern had to fit a whole class of values, so --set may find more")]
    ParamsNotSet,
}

fn listed(numerations: &[Numeration]) -> String {
    let names: Vec<String> = numerations.iter().copied().map(numeration).collect();
    names.join(", ")
}

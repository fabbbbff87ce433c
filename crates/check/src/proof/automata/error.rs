//! The ways in which a proof by automata can be wrong. Steps are counted from 1.

use super::automaton::State;
use super::formula::Formula;
use crate::error::Violation;
use crate::obligation::ObligationKind;

#[derive(Debug, thiserror::Error)]
pub enum AutomataError {
    #[error("the base must be from 2 to 16")]
    BaseOutOfRange,
    #[error("a supplied numeration needs version 2")]
    SuppliedInVersionOne,
    #[error("{name:?} does not loop on leading zeros")]
    GivenDoesNotLoop { name: String },

    #[error("automata in this numeration cannot express `{}`", text.as_deref().unwrap_or("a term"))]
    OutsideFragment { text: Option<String> },
    #[error("a formula has over {limit} levels of `if`, `min` and `max`")]
    CasesTooDeep { limit: usize },
    #[error("a linear form exceeds 128 bits")]
    LinearFormOverflows,
    #[error("a linear form is too large for an automaton")]
    ComparisonTooLarge,
    #[error("an automaton cannot count digits or places beyond 255")]
    CountTooLarge,
    #[error("no step shows that the upper end of a range of exponents makes no difference")]
    BoundNotShown,

    #[error("step {step} is for a formula that does not exist")]
    NoSuchFormula { step: usize },
    #[error("step {step} must list a variable for each layer, in order")]
    WrongTracks { step: usize },
    #[error("the start state of step {step} does not loop on zeros")]
    StepDoesNotLoop { step: usize },
    #[error("formula {formula} is an `exists` that has no automaton yet")]
    ExistsWithoutStep { formula: Formula },

    #[error("the automaton of step {step} differs from its formula")]
    AcceptsNonNumeral { step: usize },
    #[error("the automaton of step {step} differs from its formula")]
    DiffersOnNumerals { step: usize },

    #[error("step {step} is not for an `exists` whose body has a step with one track more")]
    NothingToProject { step: usize },
    #[error("step {step} leaves out a shadow")]
    ShadowLeftOut { step: usize },
    #[error("step {step} does not start where leading zeros lead")]
    WrongStart { step: usize },
    #[error("in step {step}, state {state} and its shadow differ on accepting")]
    ShadowAcceptsOtherwise { step: usize, state: State },
    #[error("in step {step}, a digit parts state {state} from its shadow")]
    ShadowDoesNotFollow { step: usize, state: State },
    #[error("step {step} has a wrong union")]
    WrongUnion { step: usize },

    #[error("no step shows the obligation `{name}`: {}", kind.meaning())]
    NotShown { kind: ObligationKind, name: String },
}

impl Violation for AutomataError {
    fn rule(&self) -> &'static str {
        match self {
            Self::BaseOutOfRange | Self::SuppliedInVersionOne => "numeration",
            Self::GivenDoesNotLoop { .. } | Self::StepDoesNotLoop { .. } => "zero-loop",
            Self::OutsideFragment { .. } | Self::BoundNotShown => "fragment",
            Self::CasesTooDeep { .. } => "size-limit",
            Self::LinearFormOverflows | Self::ComparisonTooLarge | Self::CountTooLarge => {
                "overflow"
            }
            Self::NoSuchFormula { .. }
            | Self::WrongTracks { .. }
            | Self::ExistsWithoutStep { .. } => "step",
            Self::AcceptsNonNumeral { .. } | Self::DiffersOnNumerals { .. } => "equivalence",
            Self::NothingToProject { .. }
            | Self::ShadowLeftOut { .. }
            | Self::WrongStart { .. }
            | Self::ShadowAcceptsOtherwise { .. }
            | Self::ShadowDoesNotFollow { .. }
            | Self::WrongUnion { .. } => "projection",
            Self::NotShown { kind, .. } => kind.rule(),
        }
    }

    fn is_limit(&self) -> bool {
        matches!(self, Self::CasesTooDeep { .. })
    }
}

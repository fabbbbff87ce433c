//! What can be wrong with an invariant, apart from an obligation that is not proved.

use crate::error::Violation;

#[derive(Debug, thiserror::Error)]
pub enum InvariantError {
    #[error("a measure has at most {0} terms")]
    LongMeasure(usize),
    #[error("move {0} leads to a sum, which needs Grundy values")]
    SumNeedsValues(usize),
    #[error("Grundy values are defined for normal play only")]
    ValuesInMiserePlay,
}

impl Violation for InvariantError {
    fn rule(&self) -> &'static str {
        match self {
            InvariantError::LongMeasure(_) => "size-limit",
            InvariantError::SumNeedsValues(_) | InvariantError::ValuesInMiserePlay => "invariant",
        }
    }

    fn is_limit(&self) -> bool {
        matches!(self, InvariantError::LongMeasure(_))
    }
}

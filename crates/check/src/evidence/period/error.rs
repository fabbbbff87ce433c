//! The ways in which evidence `period` breaks its rules.

use crate::error::Violation;

#[derive(Debug, thiserror::Error)]
pub enum PeriodError {
    #[error("one `octal` line must give all the moves")]
    NotOctal,
    #[error("Grundy values are defined for normal play only")]
    MiserePlay,
    #[error("`rare` and `packed` need version 2")]
    InVersionOne,
    #[error("a period has either `values` or `packed`")]
    NotOneList,
    #[error(
        "the classes can alternate only if all splits take an even number of tokens, or all an odd number"
    )]
    MixedSplits,
    #[error("the start, the period and the stride must be at least 1")]
    ZeroCount,
    #[error("the theorem needs {needed} values, not {found}")]
    ValueCount { needed: u64, found: u64 },
    #[error("the values do not repeat with period {period} from heap {start}")]
    NoRepetition { start: u32, period: u32 },
    #[error("({heap}) has the Grundy value {mex}, not {stated}")]
    WrongValue {
        heap: usize,
        mex: usize,
        stated: u16,
    },
    #[error("the claim has not settled by heap 2^127")]
    NeverSettles,
}

impl Violation for PeriodError {
    fn rule(&self) -> &'static str {
        match self {
            PeriodError::NotOctal | PeriodError::MiserePlay => "octal",
            PeriodError::ZeroCount
            | PeriodError::ValueCount { .. }
            | PeriodError::NoRepetition { .. } => "window",
            PeriodError::InVersionOne | PeriodError::NotOneList => "format",
            PeriodError::MixedSplits => "rare",
            PeriodError::WrongValue { .. } => "mex",
            PeriodError::NeverSettles => "overflow",
        }
    }
}

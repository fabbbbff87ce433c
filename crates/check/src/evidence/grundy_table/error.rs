//! The ways in which evidence `grundy_table` breaks its rules.

use crate::error::Violation;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tuple::show;

#[derive(Debug, thiserror::Error)]
pub enum GrundyTableError {
    #[error("a Grundy table needs version 2")]
    InVersionOne,
    #[error("Grundy values are defined for normal play only")]
    MiserePlay,
    #[error("it needs one weight for each coordinate")]
    WeightCount,
    #[error("{} has a value, but is not a position", show(.0))]
    NotAPosition(Vec<Int>),
    #[error("a move from {} leaves {}, which has no value", show(at), show(part))]
    PartHasNoValue { at: Vec<Int>, part: Vec<Int> },
    #[error(
        "a move from {} leaves {}, whose rank is not lower",
        show(at),
        show(part)
    )]
    PartNotLower { at: Vec<Int>, part: Vec<Int> },
    #[error("{} has the Grundy value {mex}, not {stated}", show(at))]
    WrongValue {
        at: Vec<Int>,
        mex: usize,
        stated: u16,
    },
}

impl Violation for GrundyTableError {
    fn rule(&self) -> &'static str {
        match self {
            GrundyTableError::InVersionOne => "format",
            GrundyTableError::NotAPosition(_) => "entry",
            GrundyTableError::WeightCount | GrundyTableError::PartNotLower { .. } => "rank",
            GrundyTableError::MiserePlay
            | GrundyTableError::PartHasNoValue { .. }
            | GrundyTableError::WrongValue { .. } => "mex",
        }
    }
}

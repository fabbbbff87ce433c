//! The ways in which evidence `large_table` breaks its rules.

use crate::error::Violation;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tuple::show;

#[derive(Debug, thiserror::Error)]
pub enum LargeTableError {
    #[error("the game has a move to a sum")]
    MoveToSum,
    #[error("a template has more than {0} ranges")]
    TooManyRanges(usize),
    #[error("it needs one side for each coordinate")]
    SideCount,
    #[error("{} is not a position in the box", show(.0))]
    NotAPositionInBox(Vec<Int>),
    #[error(
        "{} has the follower {}, which is not marked N",
        show(entry),
        show(follower)
    )]
    FollowerNotN { entry: Vec<Int>, follower: Vec<Int> },
    #[error("the claim covers a position outside it")]
    ClaimLeavesBox,
    #[error("the body is false at {}", show(.0))]
    BodyFalse(Vec<Int>),
}

impl Violation for LargeTableError {
    fn rule(&self) -> &'static str {
        match self {
            LargeTableError::MoveToSum => "large-table",
            LargeTableError::TooManyRanges(_) => "size-limit",
            LargeTableError::SideCount | LargeTableError::ClaimLeavesBox => "box",
            LargeTableError::NotAPositionInBox(_) => "entry",
            LargeTableError::FollowerNotN { .. } => "all-n",
            LargeTableError::BodyFalse(_) => "claim",
        }
    }

    fn is_limit(&self) -> bool {
        matches!(self, LargeTableError::TooManyRanges(_))
    }
}

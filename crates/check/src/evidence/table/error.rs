//! What can be wrong with an entry of a table.

use crate::error::Violation;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::play::Follower;
use mexcheck_language::tuple::{show, show_follower};

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("{} is not a position", show(.0))]
    NotAPosition(Vec<Int>),

    #[error(
        "this move and its choices do not lead from {} to {}",
        show(from),
        show(to)
    )]
    ReplyNotLegal { from: Vec<Int>, to: Vec<Int> },
    #[error(
        "{} has the reply {}, which no earlier entry shows to be P",
        show(from),
        show(to)
    )]
    ReplyNotP { from: Vec<Int>, to: Vec<Int> },

    #[error(
        "{} has the follower {}, not shown to be N",
        show(from),
        show_follower(follower)
    )]
    FollowerNotN { from: Vec<Int>, follower: Follower },
    #[error("{} is not a follower of {}", show_follower(row), show(from))]
    RowNotAFollower { from: Vec<Int>, row: Follower },
    #[error("{} has no follower, so in misere play it is N", show(.0))]
    TerminalIsN(Vec<Int>),

    #[error("in normal play a position with no follower is P")]
    TerminalIsP,
    #[error("{} has the follower {}", show(from), show_follower(follower))]
    NotTerminal { from: Vec<Int>, follower: Follower },

    #[error("Grundy values are defined for normal play only")]
    ValuesInMiserePlay,
    #[error(
        "{} has the follower {}, with no earlier value",
        show(from),
        show_follower(follower)
    )]
    FollowerHasNoValue { from: Vec<Int>, follower: Follower },
    #[error("{} has the Grundy value {mex}, not {stated}", show(at))]
    WrongValue { at: Vec<Int>, mex: u32, stated: u32 },
}

impl Violation for TableError {
    fn rule(&self) -> &'static str {
        match self {
            Self::NotAPosition(_) => "position",
            Self::ReplyNotLegal { .. } | Self::ReplyNotP { .. } => "reply",
            Self::FollowerNotN { .. } | Self::RowNotAFollower { .. } | Self::TerminalIsN(_) => {
                "followers"
            }
            Self::TerminalIsP | Self::NotTerminal { .. } => "terminal",
            Self::ValuesInMiserePlay
            | Self::FollowerHasNoValue { .. }
            | Self::WrongValue { .. } => "mex",
        }
    }
}

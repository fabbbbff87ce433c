//! What the solver cannot do.

/// Coefficients and bounds stay below this in size, so that no product of two overflows.
pub const LARGEST: i128 = 1 << 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GaveUp {
    /// Another call goes on with what has been learned.
    #[error("the work has reached its limit")]
    OutOfWork,
    #[error("the numbers have grown too large")]
    TooLarge,
}

pub(crate) type Result<T> = std::result::Result<T, GaveUp>;

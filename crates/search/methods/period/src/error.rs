//! Why a period does not settle a claim.

use mexcert_problem::Stop;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoPeriod {
    #[error("the first {heaps} heaps show no period")]
    NotShown { heaps: usize },
    #[error("heap {heap} has a value past {most}")]
    ValueTooLarge { heap: usize, most: usize },
    #[error("the values have period {period}, but the claim was not seen to repeat with them")]
    ClaimDoesNotRepeat { period: u32 },
    #[error("the claim repeats only after more than {heaps} heaps")]
    ClaimRepeatsLate { heaps: u32 },
}

impl From<NoPeriod> for Stop {
    fn from(reason: NoPeriod) -> Stop {
        Stop::unsuitable(reason)
    }
}

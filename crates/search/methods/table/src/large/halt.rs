//! Why the work on a box stops short.

use mexcert_problem::Stop;
use mexcheck_language::error::{Error, Fault};

pub enum Halt {
    Stop(Stop),
    /// A box does not suit this game. The search position by position can say why, or do without one.
    Unfit,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Halt {
        Halt::Stop(stop)
    }
}

/// A box holds positions that the claim does not need, so an undefined term in it is not yet an error in the game.
impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        match error.fault() {
            Fault::Interrupted => Halt::Stop(Stop::Timeout),
            _ => Halt::Unfit,
        }
    }
}

/// The checker cannot read a template, or finds it too large.
impl From<mexcheck::Error> for Halt {
    fn from(_: mexcheck::Error) -> Halt {
        Halt::Unfit
    }
}

//! Why a method ends without evidence.

/// Why a method gave no evidence.
#[derive(Clone, Debug)]
pub enum Stop {
    /// More fuel might help.
    OutOfFuel,
    /// The user's time is up. Every caller passes this on, so that timing never picks between methods.
    Timeout,
    /// No amount of fuel would help, for this reason.
    Unsuitable(String),
    /// The game file is wrong. The span, if any, is in the statement or in the hints.
    Game(mexcheck::Error),
}

/// A limit of the checker only rules a method out. Any other error of evaluation is one in the game file.
impl From<mexcheck::Error> for Stop {
    fn from(error: mexcheck::Error) -> Stop {
        if error.rule().ends_with("-limit") {
            Stop::unsuitable(error)
        } else {
            Stop::Game(error)
        }
    }
}

impl Stop {
    /// For an error that is the fault of the search's own guess, whatever its rule.
    pub fn unsuitable(error: mexcheck::Error) -> Stop {
        // The checker's own words recommend `--work`, which has no bearing on the limits of the search.
        if error.rule() == "work-limit" {
            return Stop::Unsuitable(
                "an evaluation takes more steps than the search allows".into(),
            );
        }
        Stop::Unsuitable(error.message().into())
    }
}

/// The reason why the first of several arguments failed.
#[derive(Default)]
pub struct Reasons(Option<String>);

impl Reasons {
    /// Keeps the reason if the argument is unsuitable. Any other stop is passed on.
    pub fn note<T>(&mut self, result: Result<T, Stop>) -> Result<Option<T>, Stop> {
        match result {
            Err(Stop::Unsuitable(reason)) => {
                self.0.get_or_insert(reason);
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    pub fn or(self, otherwise: &str) -> Stop {
        Stop::Unsuitable(self.0.unwrap_or(otherwise.into()))
    }
}

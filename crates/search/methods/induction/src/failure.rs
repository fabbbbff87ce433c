//! Why one goal was not proved, and the allowance that each goal gets.

use mexcert_problem::{Fuel, Stop};
use mexcheck::obligation::Obligation;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Failure {
    /// The whole search ends.
    Stop(Stop),
    /// These values, as in `y = 1, z = 0`, falsify the goal.
    False(String),
    /// At these values, no small ones satisfy the `exists` of a lemma.
    NoWitness(String),
    /// The goal has a part that the checker's rules do not handle.
    Unsupported(mexcheck::Error),
    /// No instance that the search knows of would help.
    Stuck,
    /// The goal's allowance is spent.
    Spent,
    TooLarge,
}

impl From<mexcheck::Error> for Failure {
    fn from(error: mexcheck::Error) -> Failure {
        Failure::Unsupported(error)
    }
}

impl Failure {
    /// The end of the search, for an obligation. One that is false rules out the `argument`, and not the claim.
    pub fn about_obligation(self, obligation: &Obligation, argument: &str) -> Stop {
        let goal = format!(
            "the obligation `{}` ({})",
            obligation.name(),
            obligation.meaning
        );
        let Failure::False(values) = self else {
            return self.about(&goal);
        };
        let place = if values.is_empty() {
            values
        } else {
            format!(" at {values}")
        };
        Stop::Unsuitable(format!(
            "{argument} gives no proof, which does not refute the claim: it does not meet {goal}{place}"
        ))
    }

    /// The end of the search, for a goal such as "lemma `even`".
    pub fn about(self, goal: &str) -> Stop {
        Stop::Unsuitable(match self {
            Failure::Stop(stop) => return stop,
            Failure::False(values) if values.is_empty() => format!("{goal} is false"),
            Failure::False(values) => format!("{goal} is false at {values}"),
            Failure::NoWitness(values) if values.is_empty() => {
                format!("{goal} is open: no small values satisfy it")
            }
            Failure::NoWitness(values) => {
                format!("{goal} is open: at {values}, no small values satisfy its `exists`")
            }
            Failure::Unsupported(error) if error.rule() == "work-limit" => {
                return Failure::TooLarge.about(goal);
            }
            Failure::Unsupported(error) => format!("{goal} is open: {}", error.message()),
            Failure::TooLarge => {
                format!("{goal} is open: its numbers or its terms are too large for the search")
            }
            Failure::Stuck | Failure::Spent => {
                format!(
                    "{goal} is open: no small values falsify it, so it may need an induction or another lemma"
                )
            }
        })
    }
}

/// One goal's share of the fuel. Unlike the fuel it does not grow, so a goal that is out of reach stays open.
pub struct Meter<'f> {
    pub fuel: &'f mut Fuel,
    pub left: u64,
}

impl Meter<'_> {
    pub fn spend(&mut self, units: u64) -> Result<()> {
        self.fuel.burn(units).map_err(Failure::Stop)?;
        self.left = self.left.checked_sub(units).ok_or(Failure::Spent)?;
        Ok(())
    }
}

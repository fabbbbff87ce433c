//! A claim that can be pasted into the game file, and how well it is supported.

use mexcert_problem::Question;
use mexcert_schedule::Settled;
use mexcheck_language::arithmetic::Int;
use std::fmt;

pub struct Claim {
    pub name: String,
    /// One line, from `claim` on.
    pub text: String,
    /// What it states once it is in the game file.
    pub question: Question,
    pub standing: Standing,
}

pub enum Standing {
    Proved(Box<Settled>),
    /// It holds where no coordinate is larger, at each of these parameter values.
    Seen {
        up_to: Int,
        params: Option<Samples>,
    },
    /// It is for every length, and holds at some small positions at each of these parameter values.
    Sampled(Samples),
}

/// Some values of all the parameters. They display as `k = 1, 5, 9`, or as `(j, k) = (1, 2), (2, 2)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Samples {
    pub names: Vec<String>,
    pub values: Vec<Vec<Int>>,
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (up_to, params) = match self {
            Standing::Proved(_) => return f.write_str("proved"),
            Standing::Sampled(params) => {
                return write!(
                    f,
                    "not proved, only seen for some small positions at {params}"
                );
            }
            Standing::Seen { up_to, params } => (up_to, params),
        };
        write!(f, "not proved, only seen for coordinates up to {up_to}")?;
        match params {
            Some(params) => write!(f, " at {params}"),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Samples {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let values: Vec<String> = self.values.iter().map(|values| tuple(values)).collect();
        write!(f, "{} = {}", tuple(&self.names), values.join(", "))
    }
}

/// A single item needs no parentheses.
fn tuple(items: &[impl ToString]) -> String {
    let items: Vec<String> = items.iter().map(ToString::to_string).collect();
    match &items[..] {
        [only] => only.clone(),
        _ => format!("({})", items.join(", ")),
    }
}

//! Why a claim is not settled: what was tried, how far it was seen to hold, and which flags would certify that much.

use crate::activity::Approach;
use crate::values::{Values, show_first, with_commas};
use mexcert_problem::Reason;
use mexcert_table::{Count, Seen};
use mexcheck_language::arithmetic::Int;
use std::fmt;
use std::time::Duration;

/// So many parameter values are named in one line.
const NAMED: usize = 8;

/// It displays as a line for each point.
#[derive(Clone, Debug)]
pub struct Unknown {
    pub points: Vec<Point>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Point {
    #[error("not settled in {} s (--timeout)", .0.as_secs_f64())]
    TimedOut(Duration),
    #[error("the time went into looking for a position that the claim covers")]
    TimeWentIntoCoverage,
    #[error("the time went into listing the parameter values")]
    TimeWentIntoParams,
    #[error("found no position that the claim covers, and a proof has to name one")]
    NoPositionFound,
    #[error(
        "what it covers depends on a recursive function or a `least`, whose evaluation may not end"
    )]
    CoverageMayNotEnd,
    #[error("the evidence found is past a limit of the checker: {}", .0.message())]
    PastCheckerLimit(mexcheck::Error),

    #[error("only induction and automata cover so many parameter values")]
    NoMethodCoversAll,
    /// Automata give no counterexample in terms of the parameters.
    #[error("only induction covers so many parameter values")]
    OnlyInductionCovers,
    #[error("induction over the parameters did not finish")]
    InductionUnfinished,
    #[error("induction over the parameters did not finish; it was {0}")]
    InductionStopped(Reason),
    #[error(
        "the search ended early, since the claim's `proof` has a gap and no other method can prove the claim"
    )]
    EndedAtGap,
    #[error("induction over the parameters: {0}")]
    InductionRefused(Reason),
    #[error("induction settles all parameter values but the first few")]
    InductionLeavesFirstFew,
    #[error("automata over the parameters did not finish")]
    AutomataUnfinished,
    #[error("automata over the parameters: {0}")]
    AutomataRefused(Reason),
    #[error("automata settle all parameter values but {}", show_some(.0))]
    AutomataLeave(Vec<Values>),

    #[error("only induction covers every length")]
    OnlyInductionCoversLengths,
    #[error(
        "to show that a claim fails at every length, induction needs a `counterexample` in its `proof`"
    )]
    FailsAtEveryLength,
    #[error("induction for every length did not finish")]
    EveryLengthUnfinished,
    #[error("induction for every length did not finish; it was {0}")]
    EveryLengthStopped(Reason),
    #[error("induction for every length: {0}")]
    EveryLengthRefused(Reason),
    /// The lengths are bounded, but the other parameters are not.
    #[error("a proof for so many parameter values needs the lengths to be given, as in `{0}`")]
    LengthsNeedSetting(Flags),
    #[error("at {}, the lists are too long for a certificate", with_commas(.0))]
    TooLong(Values),

    #[error("no evidence was found for {}", show_some(.0))]
    NoEvidence(Vec<Values>),
    #[error("{}it holds {}{}", at(params), extent(seen), suggestion(certifying))]
    HoldsSoFar {
        params: Values,
        seen: Seen,
        certifying: Option<Flags>,
    },
    /// For a `fails` claim.
    #[error("{}there is no counterexample {}", at(params), extent(seen))]
    NoCounterexampleSoFar { params: Values, seen: Seen },
    #[error("{}{approach}: {progress}", at(params))]
    Tried {
        params: Values,
        approach: Approach,
        progress: Progress,
    },
    /// The flags are for one of the values.
    #[error(
        "evidence was found for {}, which flags such as `{flags}` would certify",
        show_some(instances)
    )]
    EvidenceFound {
        instances: Vec<Values>,
        flags: Flags,
    },
    /// The flags are for all of the values.
    #[error(
        "evidence was found for {}, which `{flags}` would certify",
        show_some(instances)
    )]
    EvidenceFoundForLengths {
        instances: Vec<Values>,
        flags: Flags,
    },
}

/// What an approach came to.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Progress {
    #[error("{0}")]
    Refused(Reason),
    #[error("had not had its turn")]
    NoTurn,
    #[error("did not get past the least positions that the claim covers (positions covered: 0)")]
    NoPositionCovered,
    #[error("did not finish")]
    Unfinished,
    #[error("did not finish; it was {0}")]
    Stopped(Reason),
}

/// The flags of `prove` that choose a claim and narrow it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flags {
    /// Parameters, each with one value or more.
    pub set: Vec<(String, Vec<Int>)>,
    pub up_to: Option<Int>,
    pub claim: String,
}

fn at(params: &Values) -> String {
    if params.is_empty() {
        return String::new();
    }
    format!("at {}, ", with_commas(params))
}

fn show_some(instances: &[Values]) -> String {
    show_first(instances, NAMED, with_commas, "; ")
}

fn extent(Seen { bound, positions }: &Seen) -> String {
    let count = match positions {
        Count::Exactly(count) => count.to_string(),
        Count::AtLeast(count) => format!("at least {count}"),
    };
    format!("with coordinates up to {bound} (positions covered: {count})")
}

fn suggestion(certifying: &Option<Flags>) -> String {
    match certifying {
        Some(
            flags @ Flags {
                up_to: Some(bound), ..
            },
        ) => format!("; `{flags}` would certify it up to {bound}"),
        _ => String::new(),
    }
}

/// As `--set` takes them: `1..4`, or `1,2,4`.
fn show_set_values(values: &[Int]) -> String {
    let are_consecutive = values.windows(2).all(|pair| pair[0] + 1 == pair[1]);
    match values {
        [first, _, .., last] if are_consecutive => format!("{first}..{last}"),
        _ => {
            let values: Vec<String> = values.iter().map(Int::to_string).collect();
            values.join(",")
        }
    }
}

impl fmt::Display for Flags {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (name, values) in &self.set {
            write!(f, "--set {name}={} ", show_set_values(values))?;
        }
        if let Some(bound) = self.up_to {
            write!(f, "--up-to {bound} ")?;
        }
        write!(f, "--claim {}", self.claim)
    }
}

impl fmt::Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<String> = self.points.iter().map(Point::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

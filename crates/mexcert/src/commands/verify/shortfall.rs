//! Why a claim has no proof among the certificates, going by the one that comes nearest.

use super::checked::{Bearing, Valid};
use mexcert_problem::Question;
use mexcert_report::set_off_remainders;
use mexcheck_language::statement::Narrowing;
use mexcheck_language::syntax::Grammar;
use std::path::Path;

#[derive(Debug, thiserror::Error)]
pub enum Shortfall<'a> {
    /// The file has the name that the claim's certificate would have.
    #[error("{} is rejected: {cause}", .path.display())]
    Rejected {
        path: &'a Path,
        cause: &'a mexcheck::Error,
    },
    #[error("{} refutes it{}", .path.display(), for_values(.narrowing))]
    Refuted {
        path: &'a Path,
        narrowing: &'a Narrowing,
    },
    #[error("{} proves a narrower claim, only{}", .path.display(), for_values(.narrowing))]
    Narrower {
        path: &'a Path,
        narrowing: &'a Narrowing,
    },
    #[error("{} is about another claim{}", .path.display(), how(.difference, ""))]
    OtherClaim {
        path: &'a Path,
        difference: Option<Difference>,
    },
    #[error("{} is about other rules{}", .path.display(), how(.difference, ": their order differs"))]
    OtherRules {
        path: &'a Path,
        difference: Option<Difference>,
    },
    #[error("no certificate is about it")]
    NoCertificate,
}

/// The first line that each of two statements has and the other lacks.
#[derive(Debug)]
pub struct Difference {
    pub in_certificate: Option<String>,
    pub in_file: Option<String>,
}

impl<'a> Shortfall<'a> {
    /// How a valid certificate falls short of a claim that it does not prove.
    pub(super) fn of(valid: &'a Valid, bearing: Bearing, wanted: &Question) -> Shortfall<'a> {
        let path = &valid.path;
        let narrowing = &valid.settled_for;
        let in_rules = || difference(valid, wanted, |line| !is_claim(line));
        match bearing {
            Bearing::Refutes => Shortfall::Refuted { path, narrowing },
            Bearing::Proves => Shortfall::Narrower { path, narrowing },
            Bearing::OtherClaim => Shortfall::OtherClaim {
                path,
                difference: difference(valid, wanted, is_claim).or_else(in_rules),
            },
            Bearing::OtherRules => Shortfall::OtherRules {
                path,
                difference: in_rules(),
            },
        }
    }
}

fn is_claim(line: &str) -> bool {
    line.starts_with("claim ")
}

fn difference(
    valid: &Valid,
    wanted: &Question,
    is_compared: fn(&str) -> bool,
) -> Option<Difference> {
    let only_in = |one: &[String], grammar: Grammar, other: &[String]| {
        let mut lines = one.iter();
        let line = lines.find(|line| is_compared(line) && !other.contains(line))?;
        Some(set_off_remainders(line, grammar))
    };
    let in_certificate = only_in(&valid.source, valid.grammar, &wanted.text.source);
    let in_file = only_in(&wanted.text.source, wanted.grammar, &valid.source);
    (in_certificate != in_file).then_some(Difference {
        in_certificate,
        in_file,
    })
}

fn how(difference: &Option<Difference>, otherwise: &str) -> String {
    let Some(difference) = difference else {
        return otherwise.into();
    };
    let quoted = |line: &Option<String>| match line {
        Some(line) => format!("`{line}`"),
        None => "no such line".into(),
    };
    format!(
        ": it has {} where the file has {}",
        quoted(&difference.in_certificate),
        quoted(&difference.in_file)
    )
}

fn for_values(narrowing: &Narrowing) -> String {
    match narrowing.words() {
        Some(words) => format!(" for {words}"),
        None => String::new(),
    }
}

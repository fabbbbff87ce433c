//! Whether valid certificates prove a claim of a game file and, if not, how the nearest one differs.

use crate::shape::Shape;
use mexcert_report::set_off_remainders;
use mexcert_solve::Problem;
use mexcheck::certificate::Text;
use mexcheck::{Verdict, Verified};
use std::path::PathBuf;

/// What is kept of a valid certificate.
pub struct Stated {
    pub path: PathBuf,
    pub name: String,
    pub verdict: Verdict,
    pub text: Text,
    pub narrowing: Option<String>,
    shape: Shape,
}

/// How a certificate falls short of a claim, from the farthest miss to the nearest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Miss {
    OtherRules,
    OtherClaim,
    RefutesAtOtherValues,
    Narrower,
    Refutes,
}

impl Stated {
    pub fn new(path: PathBuf, verified: &Verified) -> Stated {
        Stated {
            path,
            name: verified.claim().into(),
            verdict: verified.verdict(),
            text: verified.certificate().statement.clone(),
            narrowing: verified.narrowing(),
            shape: Shape::of(verified.statement()),
        }
    }

    /// Given the same shape: it is narrowed no further than the wanted statement is.
    fn includes(&self, wanted: &Text) -> bool {
        let reaches = self
            .text
            .up_to
            .is_none_or(|own| wanted.up_to.is_some_and(|bound| bound.0 <= own.0));
        reaches && self.shared_values(wanted) == self.text.set.len()
    }

    /// How many parameters both set to the same value.
    fn shared_values(&self, wanted: &Text) -> usize {
        self.text
            .set
            .iter()
            .filter(|pair| wanted.set.contains(pair))
            .count()
    }

    pub fn proves(&self, wanted: &Problem, shape: &Shape) -> bool {
        self.verdict == Verdict::Proved && self.includes(&wanted.text) && self.shape == *shape
    }

    /// For a claim that it does not prove. There is none if it has nothing to do with that claim.
    fn miss(&self, wanted: &Problem, shape: &Shape) -> Option<Miss> {
        if self.shape != *shape {
            let miss = if self.shape.has_rules_of(shape) {
                Miss::OtherClaim
            } else {
                Miss::OtherRules
            };
            return (self.name == wanted.statement.claim.name).then_some(miss);
        }
        let applies =
            wanted.text.set.is_empty() || self.shared_values(&wanted.text) == self.text.set.len();
        Some(match self.verdict {
            Verdict::Refuted if applies => Miss::Refutes,
            Verdict::Refuted => Miss::RefutesAtOtherValues,
            Verdict::Proved => Miss::Narrower,
        })
    }

    fn describe(&self, miss: Miss, wanted: &Text) -> String {
        let narrowing = self
            .narrowing
            .as_ref()
            .map_or(String::new(), |narrowing| format!(" for {narrowing}"));
        let in_rules = || differing_lines(&self.text, wanted, |line| !is_claim(line));
        let in_claim = || differing_lines(&self.text, wanted, is_claim);
        let what = match miss {
            Miss::OtherRules => format!(
                "is about other rules{}",
                in_rules().unwrap_or(": their order differs".into())
            ),
            Miss::OtherClaim => format!(
                "is about another claim{}",
                in_claim().or_else(in_rules).unwrap_or_default()
            ),
            Miss::Refutes | Miss::RefutesAtOtherValues => format!("refutes it{narrowing}"),
            Miss::Narrower => format!("proves a narrower claim, only{narrowing}"),
        };
        format!("{} {what}", self.path.display())
    }
}

/// Why none of the certificates proves the claim. Of those that come equally near, the first speaks.
pub fn nearest(certificates: &[Stated], wanted: &Problem, shape: &Shape) -> Option<String> {
    let misses = certificates
        .iter()
        .rev()
        .filter_map(|stated| Some((stated, stated.miss(wanted, shape)?)));
    let (stated, miss) =
        misses.max_by_key(|(stated, miss)| (*miss, stated.shared_values(&wanted.text)))?;
    Some(stated.describe(miss, &wanted.text))
}

fn is_claim(line: &str) -> bool {
    line.starts_with("claim ")
}

/// The first of the compared lines that each has and the other lacks.
fn differing_lines(
    certificate: &Text,
    file: &Text,
    is_compared: fn(&str) -> bool,
) -> Option<String> {
    let only_in = |one: &Text, other: &Text| {
        let line = one
            .source
            .iter()
            .find(|line| is_compared(line) && !other.source.contains(line));
        line.map_or("no such line".into(), |line| {
            format!("`{}`", set_off_remainders(line))
        })
    };
    let (theirs, ours) = (only_in(certificate, file), only_in(file, certificate));
    (theirs != ours).then(|| format!(": it has {theirs} where the file has {ours}"))
}

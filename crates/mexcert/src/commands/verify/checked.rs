//! What is kept of a file once it has been checked. It is little, since a sweep has many.

use super::likeness::{Likeness, Wanted};
use crate::commands::files::FileError;
use mexcheck::json::ints;
use mexcheck::{Verdict, Verified};
use mexcheck_language::statement::Narrowing;
use mexcheck_language::syntax::Grammar;
use std::path::{Path, PathBuf};

pub enum Checked {
    Valid(Valid),
    Rejected {
        path: PathBuf,
        cause: mexcheck::Error,
    },
    Unreadable(FileError),
}

pub struct Valid {
    pub path: PathBuf,
    pub claim: String,
    pub verdict: Verdict,
    pub narrowing: Narrowing,
    /// The narrowing, with the lengths at which a refutation was found if it leaves them open.
    pub(super) settled_for: Narrowing,
    /// It is empty unless a message may have to show how the statement differs from a wanted one.
    pub(super) source: Vec<String>,
    pub(super) grammar: Grammar,
    /// The wanted claims that it has to do with, by their names.
    pub(super) bearings: Vec<(String, Bearing)>,
}

/// What a certificate is to a wanted claim, narrowing aside.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Bearing {
    Proves,
    Refutes,
    /// It has the claim's name and rules.
    OtherClaim,
    /// It has only the claim's name.
    OtherRules,
}

impl Valid {
    pub(super) fn new(path: &Path, verified: &Verified, wanted: &Wanted) -> Valid {
        let mut bearings = Vec::new();
        let mut source = Vec::new();
        for (claim, likeness) in wanted.compare(verified) {
            let bearing = match (likeness, verified.verdict()) {
                (Likeness::Same, Verdict::Proved) => Bearing::Proves,
                (Likeness::Same, Verdict::Refuted) => Bearing::Refutes,
                _ if verified.claim() != claim => continue,
                (Likeness::OtherClaim, _) => Bearing::OtherClaim,
                (Likeness::OtherRules, _) => Bearing::OtherRules,
            };
            if likeness != Likeness::Same {
                source = verified.source().to_vec();
            }
            bearings.push((claim.to_string(), bearing));
        }
        Valid {
            path: path.into(),
            claim: verified.claim().into(),
            verdict: verified.verdict(),
            narrowing: verified.certificate().statement.narrowing(),
            settled_for: settled_for(verified),
            source,
            grammar: verified.stated().grammar(),
            bearings,
        }
    }
}

fn settled_for(verified: &Verified) -> Narrowing {
    let certificate = verified.certificate();
    let narrowing = certificate.statement.narrowing();
    if let (Verdict::Refuted, [case]) = (verified.verdict(), &certificate.cases[..])
        && let Some(values) = &case.params
    {
        let parameters = verified.stated().parameters();
        return parameters.with_lengths_set(&narrowing, &ints(values));
    }
    narrowing
}

//! The certificate as it is written in JSON. It says how to prove the statement, never what needs proving.

use crate::error::{Result, Violation};
use crate::evidence::Evidence;
use crate::json::{Number, objects};
use mexcheck_language::budget::Limits;
use mexcheck_language::statement::Narrowing;
use mexcheck_language::syntax::Grammar;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The grammar of each version of the format, from version 1 on.
const GRAMMARS: [Grammar; 2] = [Grammar::First, Grammar::Second];

/// The version of a certificate whose text is in this grammar.
pub fn version_of(grammar: Grammar) -> u64 {
    match grammar {
        Grammar::First => 1,
        Grammar::Second => 2,
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Certificate {
    pub version: u64,
    pub statement: StatementText,
    pub verdict: Verdict,
    pub example: Example,
    pub cases: Vec<Case>,
}

/// The statement: the rules and one claim, and any narrowing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct StatementText {
    pub source: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub set: Vec<(String, Number)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub up_to: Option<Number>,
}

/// What a certificate says of its claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Proved,
    Refuted,
}

/// Parameter values and a position that the claim covers, which show that it is about something.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Example {
    pub params: Vec<Number>,
    pub position: Vec<Number>,
}

/// The evidence at given parameter values or, without them, at all values that no other case gives.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Case {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub params: Option<Vec<Number>>,
    /// A tuple of terms in the parameters, at which the body is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<String>,
    pub evidence: Evidence,
}

objects!(Certificate, StatementText, Example, Case);

/// The bytes are not a certificate that this release can read.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("the file has more than {} bytes", Limits::BYTES)]
    TooLarge,
    #[error("this release reads versions 1 and 2, not {0}; get a newer one")]
    Version(u64),
    #[error("{0}")]
    Malformed(String),
}

impl Violation for FileError {
    fn rule(&self) -> &'static str {
        match self {
            FileError::TooLarge => "size-limit",
            FileError::Version(_) => "version",
            FileError::Malformed(_) => "format",
        }
    }

    fn is_limit(&self) -> bool {
        matches!(self, FileError::TooLarge)
    }
}

impl Certificate {
    pub fn grammar(&self) -> Result<Grammar> {
        grammar_of(self.version)
    }

    pub fn read(bytes: &[u8]) -> Result<Certificate> {
        if bytes.len() as u64 > Limits::BYTES {
            return Err(FileError::TooLarge.into());
        }
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        match serde_json::from_slice::<Certificate>(json) {
            Ok(certificate) => {
                grammar_of(certificate.version)?;
                Ok(certificate)
            }
            Err(error) => {
                // A later version may have other fields, and its number says more than the first unknown field does.
                if let Ok(Header { version }) = serde_json::from_slice(json) {
                    grammar_of(version)?;
                }
                // The message may quote the file.
                let message = error.to_string().replace(char::is_control, " ");
                Err(FileError::Malformed(message).into())
            }
        }
    }
}

/// What every version of the format has.
#[derive(Deserialize)]
struct Header {
    version: u64,
}

/// Rule `version`: in another version, the same text may mean something else.
fn grammar_of(version: u64) -> Result<Grammar> {
    let known = GRAMMARS
        .into_iter()
        .find(|grammar| version_of(*grammar) == version);
    known.ok_or_else(|| FileError::Version(version).into())
}

impl StatementText {
    pub fn narrowing(&self) -> Narrowing {
        Narrowing {
            set: self
                .set
                .iter()
                .map(|(name, value)| (name.clone(), value.0))
                .collect(),
            up_to: self.up_to.map(|bound| bound.0),
        }
    }

    /// The lines as one text.
    pub fn joined(&self) -> String {
        self.source.join("\n")
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Verdict::Proved => "proved",
            Verdict::Refuted => "refuted",
        })
    }
}

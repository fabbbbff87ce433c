//! The certificate as it is written in JSON. It says how to prove the statement, never what needs proving.

pub use crate::json::{Number, ints};
use crate::prelude::*;
use crate::{Limits, move_argument::MoveArgument, table::Entry};

/// The format's version, which also versions the grammar.
pub const VERSION: u64 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Certificate {
    pub version: u64,
    pub statement: Text,
    pub verdict: Verdict,
    pub example: Example,
    pub cases: Vec<Case>,
}

/// The statement: the rules and one claim, and any narrowing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Text {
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

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Evidence {
    Table(Vec<Entry>),
    Move(MoveArgument),
    #[cfg(feature = "invariant")]
    Invariant(crate::invariant::Invariant),
    #[cfg(feature = "large-table")]
    LargeTable(crate::large_table::LargeTable),
    #[cfg(feature = "period")]
    Period(crate::period::Period),
}

objects!(Certificate, Text, Example, Case);

impl Certificate {
    pub fn read(bytes: &[u8]) -> Result<Certificate> {
        #[derive(Deserialize)]
        struct Header {
            version: u64,
        }
        ensure!(
            bytes.len() as u64 <= Limits::BYTES,
            "size-limit",
            "the file has more than {} bytes",
            Limits::BYTES
        );
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let certificate = serde_json::from_slice::<Certificate>(json);
        // A later version may have other fields, and its number says more than the first unknown field does.
        let version = match &certificate {
            Ok(certificate) => certificate.version,
            Err(_) => {
                serde_json::from_slice::<Header>(json).map_or(VERSION, |header| header.version)
            }
        };
        ensure!(
            version == VERSION,
            "version",
            "this release reads version {VERSION}, not {version}; get a newer one"
        );
        certificate
            .map_err(|error| Error::new("format", error.to_string().replace(char::is_control, " ")))
    }
}

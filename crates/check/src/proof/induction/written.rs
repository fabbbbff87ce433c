//! A proof by induction as the certificate holds it, with its terms and conditions as text.

use super::step::Step;
use crate::json::objects;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields, expecting = "struct Proof")]
pub struct InductionProof {
    /// Abbreviations for all later text, such as `s(y) = 2 * y`.
    pub lets: Vec<String>,
    pub lemmas: Vec<Lemma>,
    pub obligations: Vec<ObligationSteps>,
}

/// For all integers `all` there are integers `exists` that satisfy the statement.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Lemma {
    pub name: String,
    pub all: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exists: Vec<String>,
    pub statement: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measure: Option<String>,
    pub steps: Vec<Step>,
}

objects!(InductionProof, Lemma);

/// The derivation of the obligation with this name. It is written as a pair.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "(String, Vec<Step>)", into = "(String, Vec<Step>)")]
pub struct ObligationSteps {
    pub name: String,
    pub steps: Vec<Step>,
}

impl From<(String, Vec<Step>)> for ObligationSteps {
    fn from((name, steps): (String, Vec<Step>)) -> ObligationSteps {
        ObligationSteps { name, steps }
    }
}

impl From<ObligationSteps> for (String, Vec<Step>) {
    fn from(ObligationSteps { name, steps }: ObligationSteps) -> (String, Vec<Step>) {
        (name, steps)
    }
}

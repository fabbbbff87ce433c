//! A list of lemmas, as a certificate gives it. All text is in the parameters, and may call the given predicates.

use crate::evidence::Evidence;
use crate::evidence::invariant::FormulaText;
use crate::json::{Number, objects};
use crate::proof::Proof;
use crate::proof::automata::automaton::Automaton;
use crate::proof::automata::numeration::Numeration;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Lemmas {
    /// The numeration in which the given predicates read their arguments.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub numeration: Option<Numeration>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub given: Vec<(String, Automaton)>,
    /// Groups of `let rec`s, which all text of the list may call.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub recursive: Vec<Vec<String>>,
    pub list: Vec<ProvedLemma>,
    /// The proof of the goal.
    pub by: Proof,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct ProvedLemma {
    pub lemma: Lemma,
    /// The proof of what the lemma owes. A claim has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<Proof>,
    /// Only a claim has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Box<Evidence>>,
}

impl ProvedLemma {
    pub fn by(lemma: Lemma, proof: Proof) -> ProvedLemma {
        ProvedLemma {
            lemma,
            by: Some(proof),
            evidence: None,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lemma {
    Values(ValuesText),
    /// One for each function of a group, in the order of their declarations.
    Functions(Vec<FunctionText>),
    Root(RootText),
    Ends(EndsText),
    /// One for each function of a group, in the order of their declarations.
    Recursion(Vec<RecursionText>),
    Fact(FactText),
    Claim(ClaimText),
}

/// As in an invariant. Its text also sees the coordinates.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct ValuesText {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<String>,
    pub formula: FormulaText,
    /// A formula for `grundy` gives only the values below this. Elsewhere it only says that the value is not below it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub below: Option<Number>,
    pub measure: Vec<String>,
}

/// At natural numbers that satisfy the domain, the function's evaluation ends and gives the formula.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct FunctionText {
    pub name: String,
    /// New names, which the other text sees.
    pub arguments: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub domain: Option<String>,
    /// A term or a condition, as the function gives.
    pub formula: String,
    /// Terms, compared lexicographically, which every call within the group lowers.
    pub measure: Vec<String>,
}

/// At natural numbers the formula is the argument times the square root of `of`, rounded down.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct RootText {
    pub of: u32,
    /// A new name, which the formula sees.
    pub argument: String,
    pub formula: String,
}

/// Every move from the region stays in it and lowers the measure. Both also see the coordinates.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct EndsText {
    /// The names of its facts begin with this.
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<String>,
    pub measure: Vec<String>,
}

/// At natural numbers that satisfy the domain, the function's evaluation ends.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct RecursionText {
    pub name: String,
    /// New names, which the other text sees.
    pub arguments: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub domain: Option<String>,
    /// Terms, compared lexicographically, which every call within the group lowers.
    pub measure: Vec<String>,
    /// A condition that holds throughout the domain, such as `f(m) >= 1`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ensures: Option<String>,
}

/// The statement is true for all natural values of the names.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct FactText {
    pub name: String,
    pub all: Vec<String>,
    pub statement: String,
}

/// The body is true at all positions that satisfy the domain. Both see the coordinates and the `let`s, and no given predicate.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct ClaimText {
    pub name: String,
    pub body: String,
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    pub domain: Option<String>,
}

objects!(Lemmas, ProvedLemma, ValuesText, FunctionText, RootText);
objects!(EndsText, RecursionText, FactText, ClaimText);

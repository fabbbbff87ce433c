//! A list of lemmas, as a certificate gives it. All text is in the parameters, and may call the given predicates.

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
    pub list: Vec<ProvedLemma>,
    /// The proof of the goal.
    pub by: Proof,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct ProvedLemma {
    pub lemma: Lemma,
    pub by: Proof,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lemma {
    Values(ValuesText),
    /// One for each function of a group, in the order of their declarations.
    Functions(Vec<FunctionText>),
    Root(RootText),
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

objects!(Lemmas, ProvedLemma, ValuesText, FunctionText, RootText);

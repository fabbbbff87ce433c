//! The steps of a derivation, and how the certificate writes them.

use serde::{Deserialize, Serialize};

/// Step n, counted from 1, gives fact n. Fact 0 is the negation of the goal.
///
/// A `term` is the text of a term, and a `tuple` the text of a tuple of terms.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "in_json::Step", into = "in_json::Step")]
pub enum Step {
    /// Gives a new name to a term.
    Define { name: String, term: String },
    /// States the axiom or earlier lemma with this name at the tuple.
    Use { name: String, tuple: String },
    /// States the induction hypothesis at the tuple.
    Induct { tuple: String },
    /// Compares the term, which is one atom, with the same operation on the tuple.
    Congruence { term: String, tuple: String },
    /// States the meaning of the term, which is one atom that binds a variable.
    Unfold { term: String },
    /// Gives a new name for each `exists` of the fact.
    Obtain { fact: usize, names: Vec<String> },
    /// Gives a new name to the place of a true part in one `or` of the fact.
    Cases {
        fact: usize,
        number: usize,
        name: String,
    },
    /// Gives a list of terms for each `all` of the fact.
    Witness {
        fact: usize,
        terms: Vec<Vec<String>>,
    },
    /// Shows by a sum that some literal is false.
    Linear { summands: Vec<Summand> },
    /// Shows from the facts that some literal is false.
    Resolve {
        literals: Vec<Literal>,
        facts: Vec<usize>,
    },
}

/// `n` says that the term which step n defines is at least 0, and `-n` that it is below 0.
pub type Literal = i32;

/// A multiple of a literal's polynomial. It is written as a pair.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(from = "(u32, Literal)", into = "(u32, Literal)")]
pub struct Summand {
    /// This is unsigned because a negative factor would turn the inequality round.
    pub factor: u32,
    pub literal: Literal,
}

impl From<(u32, Literal)> for Summand {
    fn from((factor, literal): (u32, Literal)) -> Summand {
        Summand { factor, literal }
    }
}

impl From<Summand> for (u32, Literal) {
    fn from(Summand { factor, literal }: Summand) -> (u32, Literal) {
        (factor, literal)
    }
}

/// The certificate lists a step's parts in an array, without their names.
mod in_json {
    use serde::{Deserialize, Serialize};

    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub(super) enum Step {
        Define(String, String),
        Use(String, String),
        Induct(String),
        Congruence(String, String),
        Unfold(String),
        Obtain(usize, Vec<String>),
        Cases(usize, usize, String),
        Witness(usize, Vec<Vec<String>>),
        Linear(Vec<super::Summand>),
        Resolve(Vec<super::Literal>, Vec<usize>),
    }
}

impl From<in_json::Step> for Step {
    fn from(step: in_json::Step) -> Step {
        match step {
            in_json::Step::Define(name, term) => Step::Define { name, term },
            in_json::Step::Use(name, tuple) => Step::Use { name, tuple },
            in_json::Step::Induct(tuple) => Step::Induct { tuple },
            in_json::Step::Congruence(term, tuple) => Step::Congruence { term, tuple },
            in_json::Step::Unfold(term) => Step::Unfold { term },
            in_json::Step::Obtain(fact, names) => Step::Obtain { fact, names },
            in_json::Step::Cases(fact, number, name) => Step::Cases { fact, number, name },
            in_json::Step::Witness(fact, terms) => Step::Witness { fact, terms },
            in_json::Step::Linear(summands) => Step::Linear { summands },
            in_json::Step::Resolve(literals, facts) => Step::Resolve { literals, facts },
        }
    }
}

impl From<Step> for in_json::Step {
    fn from(step: Step) -> in_json::Step {
        match step {
            Step::Define { name, term } => Self::Define(name, term),
            Step::Use { name, tuple } => Self::Use(name, tuple),
            Step::Induct { tuple } => Self::Induct(tuple),
            Step::Congruence { term, tuple } => Self::Congruence(term, tuple),
            Step::Unfold { term } => Self::Unfold(term),
            Step::Obtain { fact, names } => Self::Obtain(fact, names),
            Step::Cases { fact, number, name } => Self::Cases(fact, number, name),
            Step::Witness { fact, terms } => Self::Witness(fact, terms),
            Step::Linear { summands } => Self::Linear(summands),
            Step::Resolve { literals, facts } => Self::Resolve(literals, facts),
        }
    }
}

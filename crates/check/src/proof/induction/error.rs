//! The ways in which a proof by induction can be wrong.

use super::step::Literal;
use crate::error::Violation;

#[derive(Debug, thiserror::Error)]
pub enum InductionError {
    #[error("this name is malformed or taken")]
    MalformedLemmaName,
    #[error("this name is malformed or taken")]
    LemmaNameTaken,

    #[error("an obligation has two derivations")]
    TwoDerivations,
    #[error("obligation `{obligation}` has no derivation")]
    NoDerivation { obligation: String },
    #[error("the last step is no contradiction")]
    NoContradiction,
    #[error("the step `cases` needs version 2")]
    CasesInVersionOne,
    #[error("fact {fact} is not earlier")]
    FactNotEarlier { fact: usize },
    #[error("the literal {literal} names no earlier `define`")]
    LiteralNotDefined { literal: Literal },

    #[error("{name:?} is no axiom or earlier lemma")]
    UnknownSchema { name: String },
    #[error("only a lemma with a measure may use itself")]
    NoMeasure,
    #[error("the term is not an atom with arguments")]
    NotAnApplication,
    #[error("the term is not an atom that binds a variable")]
    NothingToUnfold,
    #[error("the sum is not a negative constant")]
    SumNotNegative,
    #[error("the facts do not contradict the literals")]
    LiteralsNotContradicted,

    #[error("induction does not handle `sum` or `count`")]
    TermNotHandled,
    #[error("induction does not handle a quantifier inside a term")]
    QuantifierInTerm,
    #[error("induction does not handle a predicate")]
    PredicateNotHandled,

    #[error("a coefficient reaches 2^{bits}")]
    LargeCoefficient { bits: u32 },
    #[error("a polynomial has a degree above {limit}")]
    HighDegree { limit: usize },
    #[error("a polynomial has over {limit} monomials")]
    ManyMonomials { limit: usize },
}

impl Violation for InductionError {
    fn rule(&self) -> &'static str {
        match self {
            Self::MalformedLemmaName | Self::LemmaNameTaken => "lemma",
            Self::TwoDerivations
            | Self::NoDerivation { .. }
            | Self::NoContradiction
            | Self::CasesInVersionOne
            | Self::FactNotEarlier { .. }
            | Self::LiteralNotDefined { .. } => "derivation",
            Self::UnknownSchema { .. } => "use",
            Self::NoMeasure => "induct",
            Self::NotAnApplication => "congruence",
            Self::NothingToUnfold => "unfold",
            Self::SumNotNegative => "linear",
            Self::LiteralsNotContradicted => "resolve",
            Self::TermNotHandled | Self::QuantifierInTerm | Self::PredicateNotHandled => {
                "normal-form"
            }
            Self::LargeCoefficient { .. } => "overflow",
            Self::HighDegree { .. } | Self::ManyMonomials { .. } => "size-limit",
        }
    }

    fn is_limit(&self) -> bool {
        matches!(self, Self::HighDegree { .. } | Self::ManyMonomials { .. })
    }
}

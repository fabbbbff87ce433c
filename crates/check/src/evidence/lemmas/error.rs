//! What can be wrong with a list of lemmas, apart from an obligation that is not proved.

use crate::error::Violation;

#[derive(Debug, thiserror::Error)]
pub enum LemmaError {
    #[error("a list of lemmas needs version 2")]
    InVersionOne,
    #[error("a proof by automata here has the list's numeration, and no predicates of its own")]
    OtherPredicates,

    #[error("a lemma `claim` has `evidence`, and any other has `by`")]
    WrongSupport,
    #[error("automata cannot prove a lemma `recursion` that has `ensures`")]
    PromiseByAutomata,
    #[error("the name {name:?} is taken")]
    NameTaken { name: String },

    #[error("`below` is at least 1, and goes with a formula for `grundy`")]
    BadCutOff,
    #[error("the value of a sum needs the whole values of its parts")]
    CutOffWithSums,

    #[error(
        "the lemma must give the functions of one group, in order, each with its number of arguments"
    )]
    NotAGroup,
    #[error("the measures of a group have one length, of at most {0} terms")]
    UnevenMeasures(usize),

    #[error("{0} is a square")]
    RationalRoot(u32),
}

impl Violation for LemmaError {
    fn rule(&self) -> &'static str {
        "lemmas"
    }
}

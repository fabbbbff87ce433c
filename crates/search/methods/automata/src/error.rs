//! Why automata do not settle a claim, however much fuel they get.

use mexcert_problem::Stop;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tuple::show;

#[derive(Debug, thiserror::Error)]
pub enum Obstacle {
    #[error("the claim asks for a move argument")]
    MoveArgument,
    #[error("the rules use {0}, which automata cannot express")]
    InRules(Quoted),
    #[error("the claim's `where` uses {0}, which automata cannot express")]
    InDomain(Quoted),
    #[error("the claim's formula uses {0}, which automata cannot express")]
    InBody(Quoted),
    #[error(
        "the claim's own formula is no invariant, which does not refute the claim: \
         it does not meet `{obligation}` at {}",
        show(position)
    )]
    NoInvariant {
        obligation: String,
        position: Vec<Int>,
    },
    #[error("the formula fails, but only at positions too large to find")]
    FailsFarOut,
    #[error("the automaton is in another numeration than the lemmas before it")]
    OtherNumeration,
    #[error("the invariant was not proved by automata")]
    OtherProof,
    #[error(
        "a range of exponents ends at a number that is no exponent, and automata cannot do without that end; \
         bound the power in its place"
    )]
    ExponentBound,
    #[error(
        "the variable of a quantifier with no bound makes no difference to its body; leave that quantifier out"
    )]
    IdleVariable,
    #[error("the formula has too many cases or states")]
    TooManyCases,
    #[error("a comparison has too many terms that may be negative")]
    TooManySigns,
    #[error("an automaton outgrew {mebibytes} MiB of memory")]
    Memory { mebibytes: usize },
    #[error("the checker would have to walk over {0} states")]
    LongWalk(usize),
    #[error("the automata have more than {0} transitions")]
    TooManyTransitions(usize),
}

impl Obstacle {
    /// Whether the same formula in another spelling might be proved.
    pub fn is_about_size(&self) -> bool {
        use Obstacle::{LongWalk, Memory, TooManySigns, TooManyTransitions};
        matches!(
            self,
            TooManySigns | Memory { .. } | LongWalk(_) | TooManyTransitions(_)
        )
    }
}

/// The text of a term, if it was read from any.
#[derive(Debug)]
pub struct Quoted(pub Option<String>);

impl std::fmt::Display for Quoted {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.0 {
            Some(text) => write!(f, "`{text}`"),
            None => f.write_str("a term"),
        }
    }
}

impl From<Obstacle> for Stop {
    fn from(obstacle: Obstacle) -> Stop {
        Stop::unsuitable(obstacle)
    }
}

//! Why a list of lemmas cannot be begun or go on, apart from a goal that stays open.

use mexcert_problem::Stop;

#[derive(Debug, thiserror::Error)]
pub enum Obstacle {
    #[error(
        "found no measure that every move lowers, so P and `grundy` cannot be unfolded; give one with `measure`"
    )]
    PlayMayNotEnd,
    #[error(
        "found no domain and measure with which the calls of `{0}` end; give them with `function` in the claim's `proof`"
    )]
    CallsMayNotEnd(String),
    #[error("lemma `{name}` is false at {at}")]
    LemmaFalse { name: String, at: String },
    #[error(
        "automata do not prove the obligation `{0}`, even where its quotients and exponents are small"
    )]
    NotByAutomata(String),
    #[error("automata do not prove which exponents the `count` counts")]
    NoTermForCount,
    #[error("no table, period or automaton proves lemma `{0}`")]
    NoOtherMethod(String),
    #[error(
        "this method only shows that a claim holds, or that it fails at a given `counterexample`"
    )]
    Fails,
}

impl From<Obstacle> for Stop {
    fn from(obstacle: Obstacle) -> Stop {
        Stop::unsuitable(obstacle)
    }
}

//! What is to be derived, from what, and with how much work.

use mexcheck::proof::induction::Schema;
use mexcheck_language::arithmetic::{Binary, Unary};
use mexcheck_language::tree::{Condition, Term, TermKind, Var};
use mexcheck_language::walk::Walk;

/// A lemma or an obligation.
pub struct Goal<'g> {
    pub schema: &'g Schema,
    pub advice: &'g Advice,
    /// The lemmas whose instances the search looks for, likeliest first.
    pub lemmas: Vec<UsableLemma<'g>>,
    /// Whether the laws of xor may be used, which their own proofs may not.
    pub may_rearrange: bool,
    pub effort: Effort,
}

#[derive(Clone, Copy)]
pub struct UsableLemma<'g> {
    pub name: &'g str,
    /// It is a step towards other lemmas, and is tried late.
    pub is_minor: bool,
}

#[derive(Clone, Copy)]
pub struct Effort {
    /// The units of work for each attempt.
    pub allowance: u64,
    /// Whether more attempts follow one that fails.
    pub retries: bool,
    /// The goal is tried at so many samples before the first attempt.
    pub first_samples: usize,
}

/// What a lemma says of its own proof.
#[derive(Clone, Default)]
pub struct Advice {
    /// The variables of the induction.
    pub induction: Vec<Var>,
    /// Terms to try as witnesses. In them, the lemma's witnesses stand for those that the induction hypothesis gives.
    pub tries: Vec<Term>,
    pub instances: Vec<Instance>,
    /// Conditions to split on.
    pub cases: Vec<Condition>,
    /// Whether the variables may be negative.
    pub over_integers: bool,
}

/// A fact that the user asks for.
#[derive(Clone)]
pub enum Instance {
    OfLemma {
        name: String,
        arguments: Vec<Term>,
        witnesses: Vec<Var>,
    },
    OfHypothesis {
        arguments: Vec<Term>,
        witnesses: Vec<Var>,
    },
}

impl Instance {
    pub fn of_lemma(name: String, arguments: Vec<Term>) -> Instance {
        Instance::OfLemma {
            name,
            arguments,
            witnesses: Vec::new(),
        }
    }
}

/// What is done to each variable of the induction, to give the place where the lemma is assumed to hold already.
#[derive(Clone, Copy)]
pub enum Descent {
    Halve,
    Decrement,
}

impl Goal<'_> {
    /// The descents to try, likeliest first. A goal with no induction has one attempt, with none.
    pub(super) fn descents(&self) -> Vec<Option<Descent>> {
        if self.advice.induction.is_empty() {
            vec![None]
        } else if self.schema.statement().has_term(is_about_binary_digits) {
            vec![Some(Descent::Halve), Some(Descent::Decrement)]
        } else {
            vec![Some(Descent::Decrement)]
        }
    }
}

fn is_about_binary_digits(kind: &TermKind) -> bool {
    match kind {
        TermKind::Binary(Binary::Div, _, divisor) => divisor.as_number() == Some(2),
        TermKind::Binary(op, ..) => matches!(op, Binary::Xor | Binary::BitAnd | Binary::BitOr),
        TermKind::Unary(op, _) => matches!(op, Unary::OddPart | Unary::Popcount | Unary::BitLength),
        _ => false,
    }
}

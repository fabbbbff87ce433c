//! What is to be derived, from what, and with how much work.

use super::symbol::{has_symbol, ranges};
use mexcert_problem::formulas::parts;
use mexcheck::proof::induction::{Schema, Schemas};
use mexcheck_language::arithmetic::{Binary, Unary};
use mexcheck_language::tree::{Condition, Part, Term, TermKind, Var};
use mexcheck_language::walk::Walk;
use std::collections::BTreeSet;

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

/// What the user says of the proof of a lemma or an obligation.
///
/// A term here may mention the variable of a quantifier, in the goal or in a fact. It stands for the value that is
/// obtained for that.
#[derive(Clone, Default)]
pub struct Advice {
    /// The variables of the induction.
    pub induction: Vec<Var>,
    /// Terms to try as witnesses. In them, the lemma's witnesses stand for those that the induction hypothesis gives.
    pub tries: Vec<Term>,
    /// Ways to meet the goal's `exists`. Each has a term for the variable of one after another, from the outermost.
    pub ways: Vec<Vec<(Var, Term)>>,
    pub instances: Vec<Instance>,
    /// Conditions to split on.
    pub cases: Vec<Condition>,
    /// Witnesses that are stated at once, each for one quantifier of the goal.
    pub choices: Vec<Choice>,
    /// Whether the variables may be negative.
    pub over_integers: bool,
}

#[derive(Clone)]
pub struct Choice {
    /// The variable of the quantifier.
    pub var: Var,
    pub value: Term,
}

/// A fact that the user asks for. The `witnesses` are names for what it says to exist, and may be fewer.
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

impl Advice {
    /// Takes the terms to try as choices for these variables, one for each in turn.
    pub fn choose_from_tries(&mut self, vars: &[Var]) {
        if vars.is_empty() {
            return;
        }
        for terms in self.tries.chunks_exact(vars.len()) {
            let vars = vars.iter().copied();
            self.ways.push(vars.zip(terms.to_vec()).collect());
        }
    }
}

impl Instance {
    pub fn of_lemma(name: String, arguments: Vec<Term>) -> Instance {
        Instance::OfLemma {
            name,
            arguments,
            witnesses: Vec::new(),
        }
    }

    pub fn arguments(&self) -> &[Term] {
        match self {
            Instance::OfLemma { arguments, .. } | Instance::OfHypothesis { arguments, .. } => {
                arguments
            }
        }
    }

    pub fn witnesses(&self) -> &[Var] {
        match self {
            Instance::OfLemma { witnesses, .. } | Instance::OfHypothesis { witnesses, .. } => {
                witnesses
            }
        }
    }
}

/// What is done to each variable of the induction, to give the place where the lemma is assumed to hold already.
#[derive(Clone, Copy)]
pub enum Descent {
    Halve,
    Decrement,
}

impl<'g> Goal<'g> {
    /// Whether the goal and its advice are plain arithmetic in its own variables, for which witnesses can be chosen
    /// beforehand.
    pub(super) fn is_plain(&self, params: &[Var], schemas: &Schemas) -> bool {
        let advice = self.advice;
        let arguments = advice.instances.iter().flat_map(Instance::arguments);
        let mut foreign = free_vars(&advice.tries);
        foreign.retain(|var| !self.schema.witnesses().contains(var));
        foreign.extend(free_vars(arguments.clone()));
        foreign.retain(|var| !params.contains(var) && !self.schema.vars().contains(var));
        let is_plain_lemma = |instance: &Instance| match instance {
            Instance::OfLemma { name, .. } => !has_symbol(schemas[name].statement().as_part()),
            Instance::OfHypothesis { .. } => true,
        };
        let mut terms = advice.tries.iter().chain(arguments);
        !has_symbol(self.schema.statement().as_part())
            && !terms.any(|term| has_symbol(term.as_part()))
            && advice.instances.iter().all(is_plain_lemma)
            && advice.cases.is_empty()
            && advice.choices.is_empty()
            && advice.ways.is_empty()
            && foreign.is_empty()
    }

    /// The lemmas that have no symbol.
    pub(super) fn plain_lemmas(&self, schemas: &Schemas) -> Vec<UsableLemma<'g>> {
        let mut lemmas = self.lemmas.clone();
        lemmas.retain(|lemma| !has_symbol(schemas[lemma.name].statement().as_part()));
        lemmas
    }

    pub(super) fn is_about_binary_digits(&self) -> bool {
        self.schema.statement().has_term(is_about_binary_digits)
    }

    /// The descents to try, likeliest first. A goal with no induction has one attempt, with none.
    pub(super) fn descents(&self) -> Vec<Option<Descent>> {
        if self.advice.induction.is_empty() {
            vec![None]
        } else if self.is_about_binary_digits() {
            vec![Some(Descent::Halve), Some(Descent::Decrement)]
        } else {
            vec![Some(Descent::Decrement)]
        }
    }
}

/// The variables that some terms mention and do not bind.
pub fn free_vars<'t>(terms: impl IntoIterator<Item = &'t Term>) -> BTreeSet<Var> {
    let mut mentioned = BTreeSet::new();
    let mut bound = BTreeSet::new();
    for part in parts(terms.into_iter().map(Part::Term)) {
        if let Part::Term(term) = part {
            mentioned.extend(term.as_var());
        }
        bound.extend(ranges(part).iter().map(|range| range.var));
    }
    &mentioned - &bound
}

fn is_about_binary_digits(kind: &TermKind) -> bool {
    match kind {
        TermKind::Binary(Binary::Div, _, divisor) => divisor.as_number() == Some(2),
        TermKind::Binary(op, ..) => matches!(op, Binary::Xor | Binary::BitAnd | Binary::BitOr),
        TermKind::Unary(op, _) => matches!(op, Unary::OddPart | Unary::Popcount | Unary::BitLength),
        _ => false,
    }
}

//! Proofs by automata.
//!
//! Each obligation is translated into its *failure*: a formula over tracks that can be true if the obligation can be
//! false. Each step of the proof then gives an automaton for one formula, which later steps use in its place. The
//! checker confirms a step by walking automata side by side, and never determinises or minimises.
//!
//! This is sound because the following stays true from step to step: an automaton that stands for a formula ignores
//! leading zeros, and accepts the numerals of just those values that make the formula true. So a failure whose
//! automaton accepts nothing is never true, and its obligation holds.
//!
//! | module | job |
//! |---|---|
//! | [`numeration`], [`track`], [`automaton`] | How integers are written, and what reads them. |
//! | [`formula`], [`formulas`] | Numbered formulas, and the automata that stand for them so far. |
//! | [`primitive`] | The few automata that the checker builds, and trusts. |
//! | [`translate`] | From an obligation to its failure. |
//! | [`product`], `walk` | Whether any word makes a formula true. |
//! | `seen` | The states that a walk has met. |
//! | `equivalence`, `projection` | The two rules that confirm a step. |
//! | `confirmation` | Applies those two to all the steps, on several threads. |

pub mod automaton;
mod confirmation;
mod equivalence;
mod error;
pub mod formula;
pub mod formulas;
pub mod numeration;
pub mod primitive;
pub mod product;
mod projection;
mod seen;
pub mod track;
pub mod translate;
mod walk;
mod written;

pub use error::AutomataError;
pub use written::{AutomataProof, Step};

use crate::context::Context;
use crate::error::Result;
use crate::obligation::Obligation;
use automaton::{Automaton, NEVER};
use confirmation::Confirmation;
use equivalence::Equivalence;
use formula::{Formula, Node};
use formulas::Formulas;
use mexcheck_language::syntax::Grammar;
use numeration::Numeration;
use std::collections::HashMap;

/// The steps of a batch wait for their walks together, and take a few times the memory that they are charged.
const BYTES_PER_BATCH: u64 = 4 << 20;

/// Lets the text of the evidence call the given predicates.
pub fn declare(context: &mut Context, proof: &AutomataProof) -> Result<()> {
    for (number, (name, automaton)) in proof.given.iter().enumerate() {
        let arity = automaton.layers.len();
        context.scope.bind_given(name, number, arity)?;
    }
    Ok(())
}

pub fn check(
    context: &mut Context,
    obligations: &[Obligation],
    proof: &AutomataProof,
) -> Result<()> {
    check_with(context, obligations, proof, &proof.given)
}

/// The same, for obligations that call these predicates in place of the proof's own.
pub(crate) fn check_with(
    context: &mut Context,
    obligations: &[Obligation],
    proof: &AutomataProof,
    given: &[(String, Automaton)],
) -> Result<()> {
    context.uses("automata");
    numeration_is_in_the_version(context, proof.numeration)?;
    let mut formulas = Formulas::new(proof.numeration, given, context.budget)?;
    let conditions = obligations.iter().map(|obligation| &obligation.formula);
    let grammar = context.scope.text_grammar();
    let failures = translate::failures(&mut formulas, conditions, grammar)?;

    let mut replay = Replay {
        first_untranslated: formulas.next_formula(),
        formulas,
        latest: HashMap::new(),
    };
    let mut steps = (1..).zip(&proof.steps).peekable();
    while steps.peek().is_some() {
        replay.confirm_batch(&mut steps)?;
    }
    replay.bounds_never_matter(&failures.bounds)?;
    for (obligation, failure) in obligations.iter().zip(failures.obligations) {
        replay.never_fails(obligation, failure)?;
    }
    Ok(())
}

/// Rule `numeration`: version 1 stays what it was, so that any checker of it can read any certificate of it.
fn numeration_is_in_the_version(context: &Context, numeration: Numeration) -> Result<()> {
    let is_supplied = matches!(numeration, Numeration::Supplied(_));
    if is_supplied && context.scope.text_grammar() == Grammar::First {
        return Err(AutomataError::SuppliedInVersionOne.into());
    }
    Ok(())
}

/// What the batches of steps so far have shown.
struct Replay<'a> {
    formulas: Formulas<'a>,
    /// The formulas from this one on were made to confirm steps.
    first_untranslated: Formula,
    /// The last step for each formula.
    latest: HashMap<Formula, &'a Step>,
}

impl<'a> Replay<'a> {
    /// Takes the next steps, as many as may be held together, and then confirms each of them.
    fn confirm_batch(&mut self, steps: impl Iterator<Item = (usize, &'a Step)>) -> Result<()> {
        let budget = self.formulas.budget();
        let radix = self.formulas.numeration().radix();
        let full = budget.reserved().saturating_add(BYTES_PER_BATCH);
        let mut batch = Vec::new();
        for (number, step) in steps {
            match self.take(number, step) {
                Ok(confirmation) => batch.push(confirmation),
                // With the budget spent, the earlier steps cannot be checked any more.
                Err(error) if error.is_limit() => return Err(error),
                Err(error) => {
                    // The error of an earlier step comes first.
                    confirmation::check_all(&batch, radix, budget)?;
                    return Err(error);
                }
            }
            if budget.reserved() >= full {
                break;
            }
        }
        confirmation::check_all(&batch, radix, budget)
    }

    /// Lets the step's automaton stand for its formula, which is right once the result has been checked.
    fn take(&mut self, number: usize, step: &'a Step) -> Result<Confirmation<'a>> {
        self.formula_was_translated(number, step)?;
        tracks_are_variables_in_order(number, step)?;
        self.leading_zeros_do_not_matter(number, step)?;
        let confirmation = if step.is_projection() {
            let body = self.body_reads_the_witness_last(number, step)?;
            Confirmation::Projection { number, step, body }
        } else {
            Confirmation::Equivalence(Equivalence::new(&mut self.formulas, number, step)?)
        };
        self.latest.insert(step.formula, step);
        self.formulas.record(step.formula, step);
        Ok(confirmation)
    }

    /// Rule `step`: any other number means nothing, or names a formula that is the checker's own.
    fn formula_was_translated(&self, number: usize, step: &Step) -> Result<()> {
        if step.formula.unnegated() >= self.first_untranslated {
            return Err(AutomataError::NoSuchFormula { step: number }.into());
        }
        Ok(())
    }

    /// Rule `zero-loop`: a walk pads the numerals to one length, which must not change any answer.
    fn leading_zeros_do_not_matter(&self, number: usize, step: &Step) -> Result<()> {
        let radix = self.formulas.numeration().radix();
        if !step.automaton.loops_on_zeros(radix) {
            return Err(AutomataError::StepDoesNotLoop { step: number }.into());
        }
        Ok(())
    }

    /// Rule `projection`: dropping a track means `exists` only if the track is its witness, and is dropped from an
    /// automaton for its body. Returns that automaton.
    fn body_reads_the_witness_last(&self, number: usize, step: &Step) -> Result<&'a Automaton> {
        if let Node::Exists { witness, body } = self.formulas.node(step.formula)
            && !step.formula.is_negated()
            && let Some(&body_step) = self.latest.get(body)
            && body_step.tracks.split_last() == Some((witness, &step.tracks))
        {
            return Ok(&body_step.automaton);
        }
        Err(AutomataError::NothingToProject { step: number }.into())
    }

    /// Rule `fragment`: the translation has moved these upper ends, which is exact only if they make no difference.
    fn bounds_never_matter(&self, bounds: &[Formula]) -> Result<()> {
        if !bounds.iter().all(|&matters| self.is_never_true(matters)) {
            return Err(AutomataError::BoundNotShown.into());
        }
        Ok(())
    }

    /// An obligation holds once the automaton for its failure accepts nothing.
    fn never_fails(&self, obligation: &Obligation, failure: Formula) -> Result<()> {
        if !self.is_never_true(failure) {
            return Err(AutomataError::NotShown {
                kind: obligation.kind,
                name: obligation.name(),
            }
            .into());
        }
        Ok(())
    }

    fn is_never_true(&self, formula: Formula) -> bool {
        let step = self.latest.get(&formula);
        step.is_some_and(|step| step.automaton.start == NEVER)
    }
}

/// Rule `step`: a walk feeds the layers in the order of their tracks. A step's automaton reads no signs, so it cannot
/// read a term, which may be negative.
fn tracks_are_variables_in_order(number: usize, step: &Step) -> Result<()> {
    let are_in_order = step.tracks.is_sorted_by(|a, b| a < b);
    let are_variables = step.tracks.iter().all(|track| track.is_variable());
    let match_layers = step.tracks.len() == step.automaton.layers.len();
    if !(are_in_order && are_variables && match_layers) {
        return Err(AutomataError::WrongTracks { step: number }.into());
    }
    Ok(())
}

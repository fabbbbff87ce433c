//! Rule `equivalence`: a step's automaton agrees with its formula, written out down to the parts that have automata.
//!
//! Take any words on the step's tracks, and any values of the other variables. Each term has a value that meets its
//! definition. Add leading zeros until all those values fit, which changes no automaton's answer. A walk covers that
//! word, so if it finds no disagreement there is none.

use super::error::AutomataError;
use super::formula::{Formula, Node};
use super::formulas::Formulas;
use super::product::Product;
use super::walk::accepts_some_word;
use super::written::Step;
use crate::error::Result;

pub(super) fn check(formulas: &mut Formulas, number: usize, step: &Step) -> Result<()> {
    let accepted = formulas.make(Node::Step(number))?;
    formulas.record(accepted, step);
    let numerals = formulas.numerals(&step.tracks)?;
    let agrees = formulas.make(Node::Iff(accepted, step.formula))?;

    accepts_numerals_only(formulas, number, accepted, numerals)?;
    agrees_on_numerals(formulas, number, agrees, numerals)
}

/// A projection takes any accepted word for a witness, so a word that is no numeral must not be accepted.
fn accepts_numerals_only(
    formulas: &mut Formulas,
    number: usize,
    accepted: Formula,
    numerals: Formula,
) -> Result<()> {
    if can_both_be_true(formulas, accepted, !numerals)? {
        return Err(AutomataError::AcceptsNonNumeral { step: number }.into());
    }
    Ok(())
}

/// Later steps use the automaton for the formula and its complement for the negation, so it must err on neither side.
fn agrees_on_numerals(
    formulas: &mut Formulas,
    number: usize,
    agrees: Formula,
    numerals: Formula,
) -> Result<()> {
    if can_both_be_true(formulas, numerals, !agrees)? {
        return Err(AutomataError::DiffersOnNumerals { step: number }.into());
    }
    Ok(())
}

fn can_both_be_true(formulas: &mut Formulas, left: Formula, right: Formula) -> Result<bool> {
    let both = formulas.and(left, right)?;
    let product = Product::new(formulas, both)?;
    accepts_some_word(&product, formulas.budget())
}

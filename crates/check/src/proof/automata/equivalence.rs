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
use mexcheck_language::budget::Budget;

/// The two products that must accept no word.
pub(super) struct Equivalence {
    /// The number of the step.
    number: usize,
    accepted_non_numerals: Product,
    disagreements: Product,
}

impl Equivalence {
    /// The products hold the automata that stand for the formula's parts now, whatever later steps put in their place.
    pub fn new(formulas: &mut Formulas, number: usize, step: &Step) -> Result<Equivalence> {
        let accepted = formulas.make(Node::Step(number))?;
        formulas.record(accepted, step);
        let numerals = formulas.numerals(&step.tracks)?;
        let agrees = formulas.make(Node::Iff(accepted, step.formula))?;
        Ok(Equivalence {
            number,
            accepted_non_numerals: both(formulas, accepted, !numerals)?,
            disagreements: both(formulas, numerals, !agrees)?,
        })
    }

    pub fn transitions(&self) -> usize {
        self.disagreements.transitions()
    }

    pub fn check(&self, budget: &Budget) -> Result<()> {
        self.accepts_numerals_only(budget)?;
        self.agrees_on_numerals(budget)
    }

    /// A projection takes any accepted word for a witness, so a word that is no numeral must not be accepted.
    fn accepts_numerals_only(&self, budget: &Budget) -> Result<()> {
        if accepts_some_word(&self.accepted_non_numerals, budget)? {
            return Err(AutomataError::AcceptsNonNumeral { step: self.number }.into());
        }
        Ok(())
    }

    /// Later steps use the automaton for the formula and its complement for the negation, so it must err on neither
    /// side.
    fn agrees_on_numerals(&self, budget: &Budget) -> Result<()> {
        if accepts_some_word(&self.disagreements, budget)? {
            return Err(AutomataError::DiffersOnNumerals { step: self.number }.into());
        }
        Ok(())
    }
}

fn both(formulas: &mut Formulas, left: Formula, right: Formula) -> Result<Product> {
    let both = formulas.and(left, right)?;
    Product::new(formulas, both)
}

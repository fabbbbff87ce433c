//! What a table keeps of the Grundy values, where the values themselves are too large for an automaton.

use crate::error::Obstacle;
use crate::instance::Instance;
use crate::subject::Subject;
use mexcert_problem::linear::simplify;
use mexcert_problem::{Fuel, Stop};
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::tree::{Condition, Term};

/// The farthest that a value may lie above its trend. Each distance takes a predicate of its own.
pub const MAX_EXCESS: Int = 63;
const FUEL_PER_EVALUATOR: u64 = 300;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reduction {
    /// The table has the values themselves.
    Whole,
    /// It has what they exceed this term by.
    Trend(Term),
    SmallValues(SmallValues),
}

/// Only the first few values are told apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SmallValues {
    /// The table has how far each value lies below this. So most entries are 0, as inference expects.
    pub learned: Int,
    /// For each value from `learned` on, what sets its positions apart from those with a greater value.
    pub stated: Vec<Condition>,
}

impl SmallValues {
    /// The least value that is not told from greater ones.
    pub fn cut_off(&self) -> Int {
        self.learned + self.stated.len() as Int
    }

    fn value_formula(&self, entries: ValueFormula) -> Term {
        let mut later = Term::number(self.cut_off());
        for (index, condition) in self.stated.iter().enumerate().rev() {
            let value = Term::number(self.learned + index as Int);
            later = Term::if_else(condition.clone(), value, later);
        }
        match entries {
            ValueFormula::P(is_p) => Term::if_else(is_p, Term::number(0), later),
            ValueFormula::Grundy(entry) => {
                let is_later = entry.at_most(&Term::number(0));
                let value = Term::number(self.learned) - entry;
                if self.stated.is_empty() {
                    value
                } else {
                    Term::if_else(is_later, later, value)
                }
            }
        }
    }
}

impl Reduction {
    /// The formula for the values, given one for the table's entries.
    pub fn value_formula(&self, entries: ValueFormula) -> ValueFormula {
        match (self, entries) {
            (Reduction::Trend(trend), ValueFormula::Grundy(excess)) => {
                ValueFormula::Grundy(simplify(&(trend.clone() + excess)))
            }
            (Reduction::SmallValues(small), entries) => {
                ValueFormula::Grundy(simplify(&small.value_formula(entries)))
            }
            (_, entries) => entries,
        }
    }

    /// Outcomes are enough to tell 0 from the other values, and far more formulas are tried for them.
    pub fn subject(&self) -> Subject {
        match self {
            Reduction::SmallValues(small) if small.learned == 1 => Subject::Outcome,
            _ => Subject::Grundy,
        }
    }

    /// The table's entry for a position with this Grundy value.
    #[inline]
    pub fn entry(
        &self,
        instance: &Instance,
        at: &[Int],
        value: u32,
        fuel: &mut Fuel,
    ) -> Result<u32, Stop> {
        match self {
            Reduction::Whole => Ok(value),
            Reduction::SmallValues(small) => Ok((small.learned as u32).saturating_sub(value)),
            Reduction::Trend(trend) => {
                fuel.burn(FUEL_PER_EVALUATOR)?;
                let trend = instance.evaluate(fuel, |evaluator| {
                    Ok(instance.term_value(evaluator, trend, at))
                })?;
                match trend.map(|trend| Int::from(value) - trend) {
                    Some(excess @ 0..=MAX_EXCESS) => Ok(excess as u32),
                    _ => Err(Obstacle::LeavesTrend.into()),
                }
            }
        }
    }

    /// The least Grundy value that the table does not tell from this one.
    pub fn least_alike(&self, value: Int) -> Int {
        match self {
            Reduction::SmallValues(small) => value.min(small.learned),
            _ => value,
        }
    }

    /// The least Grundy value that has this entry at the position. An outcome stays as it is.
    pub fn value(
        &self,
        instance: &Instance,
        evaluator: &mut Evaluator,
        at: &[Int],
        entry: Int,
    ) -> Option<Int> {
        match self {
            Reduction::Trend(trend) => Some(entry + instance.term_value(evaluator, trend, at)?),
            Reduction::SmallValues(small) if self.subject() == Subject::Grundy => {
                Some(small.learned - entry)
            }
            _ => Some(entry),
        }
    }
}

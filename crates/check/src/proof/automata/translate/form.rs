//! The value of a term: a linear form, plus multiples of counts that no track holds.
//!
//! No automaton can relate a number to its logarithm, its digit sum or its quotient by a power. So these stay apart from
//! the linear form, and `digits` has the few ways in which they may be used.

use super::linear::Linear;
use crate::error::Result;
use crate::proof::automata::primitive::Count;
use crate::proof::automata::track::Track;
use mexcheck_language::arithmetic::Int;

/// A count, and the tracks that it is taken from, in increasing order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Counted {
    pub count: Count,
    pub tracks: Vec<Track>,
}

#[derive(Clone, Debug)]
pub(super) struct Form {
    pub linear: Linear,
    /// Its constant is 0.
    pub counts: Linear<Counted>,
}

impl Counted {
    /// The track that holds the power, if this is a logarithm.
    pub fn power(&self) -> Option<Track> {
        (self.count == Count::Logarithm).then_some(self.tracks[0])
    }
}

impl Form {
    pub fn counted(count: Count, tracks: Vec<Track>) -> Form {
        Form {
            linear: Linear::ZERO,
            counts: Linear::track(Counted { count, tracks }),
        }
    }

    /// The track holds a power of the base wherever the form is used.
    pub fn logarithm(power: Track) -> Form {
        Form::counted(Count::Logarithm, vec![power])
    }

    /// The linear form, if there is no count.
    pub fn as_linear(&self) -> Option<&Linear> {
        self.counts.coefficients.is_empty().then_some(&self.linear)
    }

    pub fn as_number(&self) -> Option<Int> {
        self.as_linear()?.as_number()
    }

    pub fn has_logarithm(&self) -> bool {
        let mut counts = self.counts.coefficients.keys();
        counts.any(|counted| counted.power().is_some())
    }

    /// The constant, if the rest is positive multiples of logarithms. Those are never negative.
    pub fn floor(&self) -> Option<Int> {
        let mut counts = self.counts.coefficients.iter();
        let only_grows = counts.all(|(counted, &times)| counted.power().is_some() && times > 0);
        self.linear.as_number().filter(|_| only_grows)
    }

    pub fn times(&self, factor: Int) -> Result<Form> {
        Form::from(Linear::ZERO).plus_multiple(factor, self)
    }

    /// This form, plus the factor times the other.
    pub fn plus_multiple(&self, factor: Int, other: &Form) -> Result<Form> {
        self.clone().with_multiple(factor, other)
    }

    /// The same, with no copy.
    pub fn with_multiple(mut self, factor: Int, other: &Form) -> Result<Form> {
        self.linear.add_multiple(factor, &other.linear)?;
        self.counts.add_multiple(factor, &other.counts)?;
        Ok(self)
    }
}

impl From<Linear> for Form {
    fn from(linear: Linear) -> Form {
        Form {
            linear,
            counts: Linear::number(0),
        }
    }
}

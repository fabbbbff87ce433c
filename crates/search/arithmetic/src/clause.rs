//! Literals and clauses, and why each clause holds.

use std::ops::Not;

/// Unknowns are numbered from 0.
pub type Unknown = usize;
/// Unknowns and their coefficients, which are not 0 and have no common factor.
pub type Form = Vec<(Unknown, i128)>;
/// Clauses are numbered from 0, and each comes after those that it is derived from.
pub type ClauseId = usize;

/// The solver numbers the forms that it has met, and takes a form and its negative for one.
pub(crate) type FormId = usize;

/// A form, or its negative. An upper bound on one side is kept as a lower bound on the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Side(usize);

impl Side {
    pub fn positive(form: FormId) -> Side {
        Side(2 * form)
    }

    pub fn negative(form: FormId) -> Side {
        Side(2 * form + 1)
    }

    pub fn form(self) -> FormId {
        self.0 / 2
    }

    pub fn sign(self) -> i128 {
        if self.0.is_multiple_of(2) { 1 } else { -1 }
    }

    pub fn opposite(self) -> Side {
        Side(self.0 ^ 1)
    }

    /// Its place in a list that has two entries for each form.
    pub fn index(self) -> usize {
        self.0
    }
}

/// The inequality `side >= bound`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal {
    pub(crate) side: Side,
    pub(crate) bound: i128,
}

impl Literal {
    pub fn bound(self) -> i128 {
        self.bound
    }
}

/// A natural number that is only compared with constants, such as the place of a true case. It costs the simplex
/// nothing, since it is kept as a form with no unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Selector(pub(crate) FormId);

impl Selector {
    /// The literal that it is at least the bound, which is positive.
    pub fn at_least(self, bound: i128) -> Literal {
        let side = Side::positive(self.0);
        Literal { side, bound }
    }
}

/// On integers, the negation of `side >= bound` is `-side >= 1 - bound`.
impl Not for Literal {
    type Output = Literal;

    fn not(self) -> Literal {
        Literal {
            side: self.side.opposite(),
            bound: 1 - self.bound,
        }
    }
}

/// At least one of the literals is true. No two of them are on one side.
#[derive(Debug)]
pub struct Clause {
    pub literals: Vec<Literal>,
    pub origin: Origin,
}

/// Why a clause holds.
#[derive(Debug)]
pub enum Origin {
    /// The caller added it, with this tag.
    Given(usize),
    /// These multiples of the negations of its literals add up to `0 >= c`, with c positive.
    Linear(Vec<Multiple>),
    /// With its literals false, these clauses propagate in turn and the last is false.
    Resolved(Vec<ClauseId>),
}

/// An inequality times a positive number.
#[derive(Debug)]
pub struct Multiple {
    pub factor: u32,
    pub literal: Literal,
}

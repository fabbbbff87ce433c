//! The normal form of a condition: inequalities under `and`, `or` and quantifiers.
//!
//! A formula has no negation, so it stays true when a true part of it is replaced by another true formula.

use super::polynomial::Polynomial;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tree::{Condition, Range, Var};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum Formula {
    /// `form >= bound`, as `Polynomial::inequality` gives it.
    AtLeast {
        form: Rc<Polynomial>,
        bound: Int,
    },
    /// With no parts, this is true.
    And(Vec<Formula>),
    /// With no parts, this is false.
    Or(Vec<Formula>),
    Quantified(Rc<Quantified>),
}

/// Whether a condition is meant as it stands, or negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Polarity {
    Positive,
    Negative,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    Exists,
    All,
}

/// An `exists` or its negation. The body stays a tree until a step puts a value for the variable.
#[derive(Debug)]
pub struct Quantified {
    pub(super) polarity: Polarity,
    pub(super) exists: Exists,
    /// The values of the variables that are bound further out.
    pub(super) bindings: Bindings,
}

#[derive(Debug)]
pub(super) enum Exists {
    /// Some value in the range satisfies the body.
    InRange { range: Range, body: Condition },
    /// Some integers, put for a schema's witnesses from the one at `index` on, satisfy its statement.
    Integer {
        witnesses: Arc<[Var]>,
        index: usize,
        statement: Condition,
    },
}

/// The polynomials that some variables stand for.
pub type Bindings = BTreeMap<Var, Rc<Polynomial>>;

impl Formula {
    pub fn truth(value: bool) -> Formula {
        if value {
            Formula::And(Vec::new())
        } else {
            Formula::Or(Vec::new())
        }
    }

    /// Whether this is the disjunction of no parts.
    pub fn is_false(&self) -> bool {
        matches!(self, Formula::Or(parts) if parts.is_empty())
    }

    pub(super) fn has_quantifier(&self) -> bool {
        match self {
            Formula::AtLeast { .. } => false,
            Formula::And(parts) | Formula::Or(parts) => parts.iter().any(Formula::has_quantifier),
            Formula::Quantified(_) => true,
        }
    }

    /// A conjunction with this polarity, from parts that have it already. This is De Morgan's law.
    pub(super) fn conjunction(parts: Vec<Formula>, polarity: Polarity) -> Formula {
        match polarity {
            Polarity::Positive => Formula::And(parts),
            Polarity::Negative => Formula::Or(parts),
        }
    }

    /// A disjunction with this polarity, from parts that have it already.
    pub(super) fn disjunction(parts: Vec<Formula>, polarity: Polarity) -> Formula {
        match polarity {
            Polarity::Positive => Formula::Or(parts),
            Polarity::Negative => Formula::And(parts),
        }
    }
}

impl Polarity {
    pub fn opposite(self) -> Polarity {
        match self {
            Polarity::Positive => Polarity::Negative,
            Polarity::Negative => Polarity::Positive,
        }
    }
}

impl Quantified {
    /// The negation of an `exists` says something of all values.
    pub fn quantifier(&self) -> Quantifier {
        match self.polarity {
            Polarity::Positive => Quantifier::Exists,
            Polarity::Negative => Quantifier::All,
        }
    }

    /// The variable that the quantifier binds. In the meaning of a symbol, it is no variable of any scope.
    pub fn var(&self) -> Var {
        match &self.exists {
            Exists::InRange { range, .. } => range.var,
            Exists::Integer {
                witnesses, index, ..
            } => witnesses[*index],
        }
    }
}

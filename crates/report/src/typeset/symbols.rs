//! The symbol for each operator of the grammar.

use crate::math::Math;
use crate::sign::Sign;
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::syntax::{Binder, Relation};

pub(super) fn operator(op: Binary) -> Math {
    match op {
        Binary::Add => Math::new(" + ", "+"),
        Binary::Sub => Math::new(" − ", "-"),
        Binary::Mul => Math::new("·", r"\cdot "),
        Binary::Mod => Math::new(" mod ", r"\bmod ").using(Sign::Remainder),
        Binary::Xor => Math::new(" ⊕ ", r"\oplus ").using(Sign::Xor),
        Binary::BitAnd => Math::new(" & ", r"\mathbin{\&}").using(Sign::BitAnd),
        Binary::BitOr => Math::new(" | ", r"\mathbin{|}").using(Sign::BitOr),
        Binary::Div | Binary::Min | Binary::Max | Binary::Gcd | Binary::Pow => {
            Math::word(op.name())
        }
    }
}

pub(super) fn relation(relation: Relation) -> Math {
    match relation {
        Relation::Equal => Math::literal(" = "),
        Relation::Unequal => Math::new(" ≠ ", r" \neq "),
        Relation::Less => Math::literal(" < "),
        Relation::AtMost => Math::new(" ≤ ", r" \leq "),
        Relation::Greater => Math::literal(" > "),
        Relation::AtLeast => Math::new(" ≥ ", r" \geq "),
    }
}

pub(super) fn element_of() -> Math {
    Math::new(" ∈ ", r" \in ")
}

pub(super) fn such_that() -> Math {
    Math::new(" : ", r" : \allowbreak ")
}

/// What a form over ranges starts with.
pub(super) fn big_operator(binder: Binder) -> Math {
    match binder {
        Binder::Exists => Math::new("∃ ", r"\exists\,"),
        Binder::All => Math::new("∀ ", r"\forall\,"),
        Binder::Count => Math::new("#", r"\#").using(Sign::Count),
        Binder::Sum => Math::new("∑", r"\sum "),
        Binder::Xor => Math::new("⨁", r"\bigoplus ").using(Sign::NimSum),
        Binder::Min => Math::new("min", r"\min "),
        Binder::Max => Math::new("max", r"\max "),
        Binder::Least => Math::new("min", r"\min ").using(Sign::Least),
    }
}

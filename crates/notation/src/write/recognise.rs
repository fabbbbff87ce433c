//! Recognises the numerals and relations that several forms are written by.

use crate::token::Token;
use crate::tree::{Kind, Node};

/// The value of a numeral, with or without a minus sign, if it is not too large.
pub(super) fn numeral(node: &Node) -> Option<i128> {
    match node.kind {
        Kind::Numeral => node.word().parse().ok(),
        Kind::Negation => numeral(node.children()[0]).map(|value| -value),
        _ => None,
    }
}

pub(super) fn is_negated(relation: &Token) -> bool {
    ["!=", "≢"].contains(&relation.text.as_str())
}

pub(super) fn is_equation(relation: &Token) -> bool {
    ["=", "≡"].contains(&relation.text.as_str()) || is_negated(relation)
}

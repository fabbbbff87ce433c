//! How tightly a form binds, as in the language reference.

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Level {
    Loosest,
    Iff,
    Implies,
    Or,
    And,
    Not,
    Comparison,
    Bitwise,
    Mod,
    Sum,
    Div,
    Product,
    Atom,
}

//! What the user should know about a file that was read without an error.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// Says how some text was read.
    Note,
    /// The text may not mean what its writer thinks.
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub severity: Severity,
    pub message: String,
    /// Byte offsets into the decoded text.
    pub place: Range<usize>,
    /// The claim in whose text or proof it stands. With none, it concerns the rules or a `let`.
    pub claim: Option<String>,
}

/// Text that has a reading, and may have been meant otherwise.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Doubt {
    #[error("this is read as a congruence: `{0}`")]
    Congruence(String),
    #[error(
        "this is read as a remainder; write `{remainder}` to say so, or `{congruence}` for the congruence"
    )]
    Remainder {
        remainder: String,
        congruence: String,
    },
    #[error(
        "`{first}` ranges over all natural numbers here; write `{first} >= 0, {second} {bound}` to say so, or `{first} {bound}, {second} {bound}` to bound both"
    )]
    BareBeforeBound {
        first: String,
        second: String,
        bound: String,
    },
    #[error(
        "this is read as a list of two entries; write `{{{low}, {high}}}` for these two values, or `{low}..{high}` for all from one to the other"
    )]
    PairInBrackets { low: String, high: String },
    #[error(
        "`{quantifier}` reaches over this `{connective}`, although one side has none of its names; put the `{quantifier} ...` in parentheses to leave that side out, or its body to keep it in"
    )]
    WideQuantifier {
        quantifier: String,
        connective: String,
    },
    #[error(
        "this is the built-in `{0}`, since the file declares its own `{0}` only further down or in a proof"
    )]
    BuiltinBeforeOwn(String),
    #[error(
        "no claim or rule mentions `{idle}`, so this condition does not restrict `{other}`; put it after `param {other}` or a claim's `for`, without `{idle}`"
    )]
    IdleCondition { idle: String, other: String },
    #[error(
        "this is read as one heap, whose size is an xor; write `(a) + (b)` for a sum of positions, or put all of it in parentheses"
    )]
    XorOfPositions,
    #[error("`//` divides what comes before it by what follows; comments start with `#`")]
    Slashes,
    #[error("`%` takes the remainder of what comes before it; comments start with `#`")]
    Percent,
    #[error("`--` is two minus signs, so what follows is added; comments start with `#`")]
    Dashes,
    #[error(
        "`{0}` joins the two numbers beside it, so this is one chain of comparisons; for two conditions write `and` or `or`"
    )]
    BitwiseInChain(String),
    #[error(
        "`#` starts a comment, so this set is ignored; to count, write `count 1 <= i <= n: ...`"
    )]
    Cardinality,
    #[error(
        "U+{0:04X} ends this comment, and what follows is read, although an editor may show one line"
    )]
    HiddenLineEnd(u32),
    #[error(
        "the control character U+{0:04X} can make an editor show this line otherwise than it is read; remove it"
    )]
    Control(u32),
}

impl Doubt {
    pub(crate) fn at(self, place: &Range<usize>) -> Warning {
        let severity = match self {
            Doubt::Congruence(_) => Severity::Note,
            _ => Severity::Warning,
        };
        Warning {
            severity,
            message: self.to_string(),
            place: place.clone(),
            claim: None,
        }
    }
}

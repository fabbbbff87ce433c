//! What can be wrong with a text, or go wrong in evaluating it.

use crate::arithmetic::{Int, NoValue};
use crate::span::Span;
use crate::tuple::show;
use std::fmt;

pub type Result<T> = std::result::Result<T, Error>;

/// A fault, with the text and the positions at which it arose.
#[derive(Clone, Debug)]
pub struct Error(Box<Located>);

#[derive(Clone, Debug)]
struct Located {
    fault: Fault,
    span: Option<Span>,
    /// The tuple at which a term had no value, and then the position whose move led there.
    positions: Vec<Vec<Int>>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error(transparent)]
    Statement(#[from] StatementError),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("{term} needs at least {least} but gets {found}")]
    Undefined { term: Quote, least: Int, found: Int },
    #[error("{term} is undefined: an argument has to be at least {least}, and is {found}")]
    Argument { term: Quote, least: Int, found: Int },
    #[error("{term} is undefined: {need}")]
    Unmet { term: Quote, need: Need },
    /// The calls in the circle, with the first again at the end.
    #[error("a call needs itself: {}", .0.join(" needs "))]
    Circle(Vec<String>),
    /// It never leaves the evaluator, which then turns to the call that is needed.
    #[error("a call is not yet worked out")]
    Postponed,
    #[error("{term} has no value")]
    Unset { term: Quote },
    #[error("{term} needs more than 127 bits")]
    Overflow { term: Quote },
    #[error(transparent)]
    Consult(#[from] ConsultError),
    #[error("there is no move {0}")]
    NoSuchMove(usize),
    #[error("the statement sets no bound, and the evidence is finite")]
    NoBound,
    #[error("this takes more than {0} steps; --work raises the limit")]
    WorkLimit(u64),
    #[error("this takes more than {0} bytes of memory")]
    MemoryLimit(u64),
    #[error("the work was interrupted")]
    Interrupted,
}

/// What a term needs in order to be defined. It displays as the reason why that is not so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Need {
    #[error("an index is outside the list")]
    Index,
    #[error("an entry of the list is undefined")]
    Entries,
    #[error("the two ends are lists of different lengths")]
    SameLength,
    #[error("a list has another length than in a position")]
    PositionLength,
    #[error("it is taken over an empty list or range")]
    Member,
    #[error("no value in its range meets the condition")]
    Witness,
    #[error("no lemma gives its value there")]
    Lemma,
}

/// The text is not in the language.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SyntaxError {
    #[error("unexpected character `{}`", .0.escape_default())]
    Character(char),
    #[error("a name or numeral has at most {0} characters")]
    LongWord(usize),
    #[error("a numeral is a whole number below 2^127")]
    Numeral,
    #[error("expected {wanted}, found {found}")]
    Expected { wanted: String, found: String },
    #[error("put this `{0} ...` in parentheses, to show where it ends")]
    NoVisibleEnd(String),

    #[error("`^` is a power to some and xor to others: write `pow(x, y)` or `x xor y`")]
    Caret,
    #[error("`/` may be exact or rounded: write `a div b`, or multiply both sides")]
    Slash,
    #[error("`iff` does not chain: write `(a iff b) iff c` or `(a iff b) and (b iff c)`")]
    IffChain,
    #[error("a chain has no `!=` and runs one way: write `a < b and b > c`, or the like")]
    MixedChain,
    #[error(
        "a bitwise operator needs parentheses beside another: `(x + 1) xor y` or `x + (1 xor y)`"
    )]
    BesideBitwise,
    #[error("`mod` needs parentheses beside `+` or `-`: `(x + y) mod 3` or `x + (y mod 3)`")]
    BesideMod,
    #[error("what follows `div` or `mod` needs parentheses: `(z div 2) * k` or `z div (2 * k)`")]
    AfterDiv,

    #[error("unknown name `{0}`")]
    UnknownName(String),
    #[error("`{}` cannot be used as a name", .0.escape_default())]
    NotAName(String),
    #[error("`{0}` already has a meaning here; use another name, or drop this one")]
    NameTaken(String),
    #[error("expected a condition, found a number; compare it with something, as in `... = 0`")]
    NumberForCondition,
    #[error("expected a number, found a condition")]
    ConditionForNumber,
    #[error("expected {wanted} in parentheses, found {found}")]
    TupleLength { wanted: usize, found: usize },
    #[error("wrong number of arguments for `{0}`")]
    Arguments(String),
    #[error("`{0}` takes no arguments; for a product, write `{0} * (...)`")]
    TakesNoArguments(String),
    #[error("`{0}` needs its arguments, in parentheses")]
    NeedsArguments(String),
    #[error("`{0}` may appear only in the body of a claim")]
    OutcomeOutsideBody(String),
    #[error("a `let` has no current position, so `{0}` needs its arguments there")]
    BareOutcomeInLet(String),
    #[error("a recursive function may not mention `{0}`")]
    OutcomeInRecursion(String),
    #[error(
        "expected a number, found a list; take an entry, as in `x[1]`, or a fold, as in `sum(x)`"
    )]
    ListForNumber,
    #[error("expected a condition, found a list")]
    ListForCondition,
    #[error("expected a list, found a number")]
    NumberForList,
    #[error("expected a list, found a condition")]
    ConditionForList,
    #[error(
        "`{0}` needs a bound, as in `0 <= {0} <= n`; only `least`, and `exists` or `all` in the body of a claim, \
         may do without"
    )]
    NeedsBound(String),
    #[error(
        "`<` beside a list has two readings; for every entry, move the end by one, as in \
         `0 <= {0} <= [h - 1 for h in x]`; for some entry, write `0 <= {0} <= x` and add the condition `{0} != x`"
    )]
    StrictBesideList(String),
    #[error("a range between lists may stand only in `move`, `exists`, `all` and `count`")]
    RangeOfListsHere,
    #[error("lists of an open length cannot be counted")]
    CountOfCodes,
    #[error(
        "a range between lists needs a length that is a numeral, or follows from the lengths in `position`"
    )]
    RangeOfListsNeedsLength,
    #[error("`least` takes one range")]
    LeastTakesOneRange,

    #[error("declare `position` before moves and claims")]
    PositionComesFirst,
    #[error("`{0}` says again what is already declared")]
    DeclaredTwice(String),
    #[error("`by move` refutes, so it needs `fails`")]
    ByMoveWithoutFails,
    #[error("a move to a sum needs normal play, and this game is misere")]
    MisereSum,
    #[error("`grundy` is defined for normal play only, and this game is misere")]
    MisereGrundy,
}

/// The text is a game file, but not a statement.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StatementError {
    #[error("a statement has one claim, not {0}")]
    ClaimCount(usize),
    #[error("nothing in the statement mentions `{0}`")]
    Unmentioned(String),
    #[error("the narrowing sets {0:?}, which is no parameter or is set already")]
    CannotSet(String),
    #[error("a `fails` claim takes no bound")]
    BoundOnFails,
    #[error("the length of a list depends on `{0}`, which needs a value here")]
    LengthNotFixed(String),
    #[error("the length of this list is negative: {0}")]
    NegativeLength(Int),
}

/// The text is past a limit. Each variant holds that limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    #[error("the text is longer than {0} bytes")]
    Text(usize),
    #[error("more than {0} levels of nesting")]
    Nesting(usize),
    #[error("more than {0} items in a list")]
    Items(usize),
    #[error("more than {0} parameters")]
    Params(usize),
    #[error("more than {0} coordinates, with each entry of a list counted")]
    Coordinates(usize),
    #[error("the length of this list takes more than {0} steps to work out")]
    LengthWork(u64),
    #[error("more than {0} parts in a sum")]
    Parts(usize),
    #[error("more than {0} digits in an octal code")]
    OctalDigits(usize),
    #[error("written out, a formula has over {size} operations or {depth} levels")]
    Formula { size: u64, depth: u32 },
    #[error("the text expands past {0} operations")]
    Expansion(u64),
}

/// A formula asks for P or `grundy` at a tuple, and gets no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConsultError {
    #[error("the claim consults {}, which is not a position", show(.0))]
    NotAPosition(Vec<Int>),
    #[error("the claim consults {}, which the table leaves out", show(.0))]
    LeftOut(Vec<Int>),
    #[error("the table lacks the value asked of {}", show(.0))]
    Lacking(Vec<Int>),
    #[error("nothing is known here about {}", show(.0))]
    Unknown(Vec<Int>),
}

/// The text of a term, if it has any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quote(Option<String>);

impl Quote {
    pub fn of(span: Option<&Span>) -> Quote {
        Quote(span.map(|span| span.as_str().into()))
    }
}

impl fmt::Display for Quote {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Some(text) => write!(f, "`{text}`"),
            None => f.write_str("a term"),
        }
    }
}

impl Fault {
    /// The name of the broken rule or limit in the format reference.
    pub fn rule(&self) -> &'static str {
        match self {
            Fault::Syntax(_) => "syntax",
            Fault::Statement(_) => "statement",
            Fault::Size(_) => "size-limit",
            Fault::Undefined { .. }
            | Fault::Argument { .. }
            | Fault::Unmet { .. }
            | Fault::Unset { .. } => "undefined",
            Fault::Circle(_) | Fault::Postponed => "undefined",
            Fault::Overflow { .. } => "overflow",
            Fault::Consult(_) => "consult",
            Fault::NoSuchMove(_) => "move",
            Fault::NoBound => "finite",
            Fault::WorkLimit(_) | Fault::Interrupted => "work-limit",
            Fault::MemoryLimit(_) => "memory-limit",
        }
    }

    /// Whether a limit was met, which says nothing about the text or the claim.
    pub fn is_limit(&self) -> bool {
        matches!(
            self,
            Fault::Size(_) | Fault::WorkLimit(_) | Fault::MemoryLimit(_) | Fault::Interrupted
        )
    }

    /// Whether some term is undefined or overflows.
    pub fn is_missing_value(&self) -> bool {
        matches!(
            self,
            Fault::Undefined { .. }
                | Fault::Argument { .. }
                | Fault::Unmet { .. }
                | Fault::Circle(_)
                | Fault::Unset { .. }
                | Fault::Overflow { .. }
        )
    }
}

impl Error {
    /// A fault in this piece of text.
    #[cold]
    pub fn new(fault: impl Into<Fault>, span: &Span) -> Error {
        Error::from(fault).pointing(Some(span))
    }

    /// The term with this text has no value.
    #[cold]
    pub fn no_value(why: NoValue, span: Option<&Span>) -> Error {
        let term = Quote::of(span);
        let fault = match why {
            NoValue::Undefined { least, found } => Fault::Undefined { term, least, found },
            NoValue::Overflow => Fault::Overflow { term },
        };
        Error::from(fault).pointing(span)
    }

    /// The call of a built-in function with this text has no value.
    #[cold]
    pub fn no_value_of_call(why: NoValue, span: Option<&Span>) -> Error {
        let NoValue::Undefined { least, found } = why else {
            return Error::no_value(why, span);
        };
        Error::from(Fault::Argument {
            term: Quote::of(span),
            least,
            found,
        })
        .pointing(span)
    }

    /// The term with this text is undefined, for want of this.
    #[cold]
    pub fn unmet(need: Need, span: Option<&Span>) -> Error {
        Error::from(Fault::Unmet {
            term: Quote::of(span),
            need,
        })
        .pointing(span)
    }

    pub fn fault(&self) -> &Fault {
        &self.0.fault
    }

    pub fn span(&self) -> Option<&Span> {
        self.0.span.as_ref()
    }

    /// Points the error at some text, unless it already points somewhere.
    pub fn pointing(mut self, span: Option<&Span>) -> Error {
        if self.0.span.is_none() {
            self.0.span = span.cloned();
        }
        self
    }

    /// Names the position at which a term had no value.
    pub fn at(mut self, position: &[Int]) -> Error {
        if self.0.fault.is_missing_value() && !position.is_empty() {
            self.0.positions.push(position.to_vec());
        }
        self
    }
}

impl<F: Into<Fault>> From<F> for Error {
    #[cold]
    fn from(fault: F) -> Error {
        Error(Box::new(Located {
            fault: fault.into(),
            span: None,
            positions: Vec::new(),
        }))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0.fault)?;
        for position in &self.0.positions {
            write!(f, ", at {}", show(position))?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

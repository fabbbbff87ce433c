//! A text as it is written. A name is its span, and a chain of operators is flat, so that no tree is deep.

use crate::arithmetic::{Binary, Int};
use crate::span::Span;

#[derive(Clone, Debug)]
pub struct File {
    pub name: Span,
    pub declarations: Vec<Declaration>,
    /// The empty span at the end of the text.
    pub end: Span,
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub keyword: Span,
    pub declared: Declared,
}

#[derive(Clone, Debug)]
pub enum Declared {
    Param {
        name: Span,
        condition: Option<Expression>,
    },
    Let(Let),
    Position {
        coordinates: Vec<Span>,
        condition: Option<Expression>,
    },
    Move(Move),
    /// The digits are those from place 0 on.
    Octal {
        code: Span,
        digits: Vec<u8>,
    },
    Play {
        misere: bool,
    },
    Claim(Box<Claim>),
}

#[derive(Clone, Debug)]
pub struct Let {
    pub name: Span,
    pub arguments: Vec<Span>,
    pub body: Expression,
}

#[derive(Clone, Debug)]
pub struct Move {
    pub parts: Vec<Tuple>,
    pub ranges: Vec<Range>,
    pub condition: Option<Expression>,
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub name: Span,
    /// The `for`.
    pub params: Option<Expression>,
    pub fails: bool,
    pub body: Expression,
    /// The `where`.
    pub domain: Option<Expression>,
    /// The start and the end of `by move`.
    pub by_move: Option<(Tuple, Tuple)>,
}

/// Expressions in parentheses, with commas between them.
#[derive(Clone, Debug)]
pub struct Tuple {
    pub span: Span,
    pub items: Vec<Expression>,
}

#[derive(Clone, Debug)]
pub struct Range {
    pub name: Span,
    pub choice: Choice,
}

#[derive(Clone, Debug)]
pub enum Choice {
    /// `low <= name <= high`
    Between(Box<RangeEnd>, Box<RangeEnd>),
    /// `name in {a, b}`
    Among(Vec<Expression>),
}

#[derive(Clone, Debug)]
pub struct RangeEnd {
    pub term: Expression,
    /// It is written with `<`.
    pub strict: bool,
}

#[derive(Clone, Debug)]
pub struct Expression {
    pub span: Span,
    pub form: Form,
}

#[derive(Clone, Debug)]
pub enum Form {
    Numeral(Int),
    /// A declared name, a built-in function, `P`, `N` or `grundy`, with the arguments that follow it.
    Name(Span, Option<Tuple>),
    Parenthesized(Box<Expression>),
    Minus(Box<Expression>),
    /// Operators of one level, which group to the left.
    Operations(Box<Expression>, Vec<(Binary, Expression)>),
    /// One comparison, or a chain.
    Comparisons(Box<Expression>, Vec<(Relation, Expression)>),
    /// `a in {b, c}`
    In(Box<Expression>, Vec<Expression>),
    Not(Box<Expression>),
    And(Vec<Expression>),
    Or(Vec<Expression>),
    Implies(Box<Expression>, Box<Expression>),
    Iff(Box<Expression>, Box<Expression>),
    If(Box<Expression>, Box<Expression>, Box<Expression>),
    /// Such as `exists R, R: C`.
    Over(Fold, Vec<Range>, Box<Expression>),
}

/// What is made of the values of a body over some ranges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Exists,
    All,
    Count,
    Sum,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Fold {
    pub const ALL: [Fold; 4] = [Fold::Exists, Fold::All, Fold::Count, Fold::Sum];

    pub fn keyword(self) -> &'static str {
        match self {
            Fold::Exists => "exists",
            Fold::All => "all",
            Fold::Count => "count",
            Fold::Sum => "sum",
        }
    }
}

impl Relation {
    pub const ALL: [Relation; 6] = [
        Relation::Equal,
        Relation::Unequal,
        Relation::Less,
        Relation::AtMost,
        Relation::Greater,
        Relation::AtLeast,
    ];

    pub fn symbol(self) -> &'static str {
        match self {
            Relation::Equal => "=",
            Relation::Unequal => "!=",
            Relation::Less => "<",
            Relation::AtMost => "<=",
            Relation::Greater => ">",
            Relation::AtLeast => ">=",
        }
    }
}

impl Expression {
    /// The last operator of a chain that stands in no parentheses.
    pub fn bare_operator(&self) -> Option<Binary> {
        match &self.form {
            Form::Operations(_, rest) => rest.last().map(|(op, _)| *op),
            _ => None,
        }
    }
}

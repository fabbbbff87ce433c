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
    LetRec(Let),
    Position {
        components: Vec<Component>,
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

/// `p`, or `x[1..length]`.
#[derive(Clone, Debug)]
pub struct Component {
    pub name: Span,
    pub length: Option<Expression>,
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
    /// `name in L`
    EntryOf(Box<Expression>),
    /// `name >= low`, or the name alone.
    From(Option<Box<RangeEnd>>),
}

#[derive(Clone, Debug)]
pub struct RangeEnd {
    pub term: Expression,
    /// It is written with `<` or `>`.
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
    Over(Binder, Vec<Range>, Box<Expression>),
    Mex(Box<Set>),
    /// `[a, b]`
    List(Vec<Expression>),
    /// `[T for R]`
    ListOver(Box<Expression>, Box<Range>),
    Subscripted(Box<Expression>, Vec<Subscript>),
}

/// `{T, T for R, R where C}`
#[derive(Clone, Debug)]
pub struct Set {
    pub members: Vec<Expression>,
    pub ranges: Vec<Range>,
    pub condition: Option<Expression>,
}

#[derive(Clone, Debug)]
pub enum Subscript {
    /// `[i]`
    Entry(Expression),
    /// `[i := u, j := v]`
    Replace(Vec<(Expression, Expression)>),
}

/// What is made of the values of a body over some ranges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binder {
    Exists,
    All,
    Count,
    Sum,
    Xor,
    Min,
    Max,
    Least,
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

impl Binder {
    pub const OF_FIRST_GRAMMAR: [Binder; 4] =
        [Binder::Exists, Binder::All, Binder::Count, Binder::Sum];

    /// Those that may also be called on a list, as in `sum(x)`.
    pub const OF_LISTS: [Binder; 4] = [Binder::Sum, Binder::Xor, Binder::Min, Binder::Max];

    pub fn keyword(self) -> &'static str {
        match self {
            Binder::Exists => "exists",
            Binder::All => "all",
            Binder::Count => "count",
            Binder::Sum => "sum",
            Binder::Xor => "xor",
            Binder::Min => "min",
            Binder::Max => "max",
            Binder::Least => "least",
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

impl File {
    pub fn has_list_of_coordinates(&self) -> bool {
        self.declarations
            .iter()
            .any(|declaration| match &declaration.declared {
                Declared::Position { components, .. } => components
                    .iter()
                    .any(|component| component.length.is_some()),
                _ => false,
            })
    }
}

impl Declaration {
    pub fn as_recursive(&self) -> Option<&Let> {
        match &self.declared {
            Declared::LetRec(written) => Some(written),
            _ => None,
        }
    }
}

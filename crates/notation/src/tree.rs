//! The syntax tree of a declaration. Its leaves are the declaration's tokens: all of them, in order.

use crate::token::Token;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    // Declarations.
    /// `game`, `param`, `let`, `play`, `position` or `claim`, which are written out part by part.
    Declaration,
    /// `let S = {1, 2}`
    NamedSet,
    Move,
    Octal,
    Measure,
    /// `proof NAME`, without the `let`s and lemmas that follow.
    Proof,
    Lemma,

    // Parts of declarations.
    /// The name of a game, a claim or a lemma.
    Title,
    /// A name where it is declared.
    NewName,
    /// New names with commas between them, perhaps in parentheses.
    NewNames,
    /// The `=` or `:=` of a `let`.
    Defines,
    /// `for C`
    For,
    /// `where C`
    Where,
    /// The body of a claim, a quantifier or a lemma, if it is a condition.
    Body,
    /// The result of a move, or an end of `by move`.
    Follower,
    /// A final `.` or `;`.
    FullStop,

    // Clauses of a lemma.
    OverIntegers,
    Witnesses,
    Induction,
    /// `L` or `L(T, T)` after `using`, with the word or comma before it.
    Instance,
    Try,

    // Ranges.
    Ranges,
    /// `0 <= u < x`, `x > u >= 0` or `0 <= a < b <= n`
    Between,
    /// `u < x`
    Below,
    /// `s in S` or `(a, b) in S`
    Among,

    // Sets.
    /// `{1, 2, 4}`
    Listed,
    /// `{1, ..., k}` or `1..k`
    Interval,
    SetName,
    /// `𝒫` or `𝒩`
    Outcomes,

    // Conditions and terms, from the loosest to the tightest.
    If,
    Quantifier,
    Iff,
    Implies,
    Or,
    And,
    Not,
    /// One relation or a chain, perhaps with a `Modulus` at its end.
    Comparison,
    Modulus,
    /// `in`, `not in` or `∉`
    Membership,
    Divides,
    Bitwise,
    Sum,
    Product,
    Negation,
    /// A product with no sign, such as `4m`.
    Juxtaposition,
    Power,
    Numeral,
    Name,
    /// Of a function or a `let`.
    Call,
    /// `P`, `N` or `grundy`, with or without arguments.
    Value,
    Truth,
    Golden,
    /// One expression in parentheses.
    Group,
    Tuple,
    /// `|x - y|`
    Absolute,
    Floor,
    Ceiling,
    /// `\frac{a}{b}`
    Fraction,
}

#[derive(Debug)]
pub(crate) enum Part {
    Token(Token),
    Node(Node),
}

#[derive(Debug)]
pub(crate) struct Node {
    pub kind: Kind,
    /// There is at least one.
    pub parts: Vec<Part>,
    pub place: Range<usize>,
}

impl Part {
    pub(crate) fn place(&self) -> &Range<usize> {
        match self {
            Part::Token(token) => &token.place,
            Part::Node(node) => &node.place,
        }
    }
}

impl Node {
    pub(crate) fn new(kind: Kind, parts: Vec<Part>) -> Node {
        let place = parts[0].place().start..parts[parts.len() - 1].place().end;
        Node { kind, parts, place }
    }

    /// The parts that are nodes.
    pub(crate) fn children(&self) -> Vec<&Node> {
        let nodes = self.parts.iter().filter_map(|part| match part {
            Part::Node(node) => Some(node),
            Part::Token(_) => None,
        });
        nodes.collect()
    }

    /// The parts that are tokens.
    pub(crate) fn tokens(&self) -> Vec<&Token> {
        let tokens = self.parts.iter().filter_map(|part| match part {
            Part::Token(token) => Some(token),
            Part::Node(_) => None,
        });
        tokens.collect()
    }

    pub(crate) fn child(&self, kind: Kind) -> Option<&Node> {
        self.children().into_iter().find(|child| child.kind == kind)
    }

    /// The text of its first own token: the keyword, the name or the first operator.
    pub(crate) fn word(&self) -> &str {
        self.tokens().first().map_or("", |token| &token.text)
    }

    /// What is inside any parentheses round the whole.
    pub(crate) fn ungrouped(&self) -> &Node {
        match self.kind {
            Kind::Group => self.children()[0].ungrouped(),
            _ => self,
        }
    }

    /// The tokens at every depth.
    pub(crate) fn leaves(&self) -> Vec<&Token> {
        let mut leaves = Vec::new();
        for part in &self.parts {
            match part {
                Part::Token(token) => leaves.push(token),
                Part::Node(node) => leaves.extend(node.leaves()),
            }
        }
        leaves
    }
}

//! The syntax tree of a declaration. Its leaves are the declaration's tokens: all of them, in order.

use crate::token::Token;
use mexcheck_language::syntax::FUNCTIONS;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    // Declarations.
    /// `game`, `param`, `let`, `play`, `position` or `claim`, which are written out part by part.
    Declaration,
    /// `let S = {1, 2}`
    NamedSet,
    /// `let alpha = 1 + sqrt(2)`
    IrrationalLet,
    /// `let rec`
    Recursive,
    Move,
    Octal,
    Measure,
    /// `proof NAME`, without the `let`s and lemmas that follow.
    Proof,
    Lemma,
    /// `invariant P iff C` or `invariant grundy = T`
    Invariant,
    Region,
    /// `obligation NAME` or `winning move`, with its clauses.
    Obligation,
    Counterexample,
    /// `function f(m)`, with its clauses.
    Function,

    // Parts of declarations.
    /// The name of a game, a claim, a lemma or an obligation.
    Title,
    /// A name where it is declared.
    NewName,
    /// New names with commas between them, perhaps in parentheses.
    NewNames,
    /// `x[1..n]` in `position`, or among the variables of a lemma.
    NewList,
    /// `decreasing T, T`
    Decreasing,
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

    // Clauses of a hint.
    OverIntegers,
    Witnesses,
    /// `by induction on T, T`, `by automata` or `by table`
    Method,
    Cases,
    /// `L` or `L(T, T)` after `using`, with the word or comma before it.
    Instance,
    Try,
    /// `try move (T, T), (T, T)`, or the same after `winning`.
    Targets,
    /// The number of a move, after the name of an obligation.
    MoveNumber,
    Ensures,

    // Ranges.
    Ranges,
    /// `0 <= u < x`, `x > u >= 0` or `0 <= a < b <= n`
    Between,
    /// `u < x`
    Below,
    /// `s in S` or `(a, b) in S`
    Among,
    /// `m`, `m >= T` or `T <= m`
    Unbounded,
    /// `_{i=1}^{n}`
    Limits,

    // Sets.
    /// `{1, 2, 4}`
    Listed,
    /// `{1, ..., k}` or `1..k`
    Interval,
    SetName,
    /// `𝒫` or `𝒩`
    Outcomes,
    /// A list in place of a set.
    Entries,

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
    /// The name of a natural number, or of a list of them.
    Natural,
    /// `x_i`
    Entry,
    /// `x[i]`, `x[i := u]` or `x_{i + 1}`
    Subscripted,
    /// `[1, 2]`
    List,
    /// `[T for R]`
    ListOver,
    /// Of a `let`, or of a function of the first grammar.
    Call,
    /// A call of a function that the second grammar adds.
    Builtin,
    /// `sum(x)` or `xor(x)`
    Fold,
    Mex,
    /// `\sum_{i=1}^{n} T` or `max {T : R}`
    BigOperator,
    /// `P`, `N` or `grundy`, with or without arguments.
    Value,
    Truth,
    Golden,
    Root,
    /// The name that an `IrrationalLet` gives.
    NamedIrrational,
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

    /// Whether it, or an operand that it is made of by arithmetic, passes the test.
    fn has_operand(&self, test: fn(&Node) -> bool) -> bool {
        use Kind::{Fraction, Group, Juxtaposition, Negation, Power, Product, Sum};
        let is_arithmetic = [
            Group,
            Sum,
            Product,
            Juxtaposition,
            Negation,
            Power,
            Fraction,
        ]
        .contains(&self.kind);
        test(self) || is_arithmetic && self.children().iter().any(|child| child.has_operand(test))
    }

    /// Whether it holds a square root or the golden ratio that is not rounded yet.
    pub(crate) fn is_irrational(&self) -> bool {
        self.has_operand(|node| {
            matches!(node.kind, Kind::Golden | Kind::Root | Kind::NamedIrrational)
        })
    }

    /// Whether it holds a `/` or a fraction that is not rounded yet.
    pub(crate) fn has_quotient(&self) -> bool {
        self.has_operand(|node| node.kind == Kind::Fraction || node.has_token("/"))
    }

    fn has_token(&self, text: &str) -> bool {
        self.tokens().iter().any(|token| token.text == text)
    }

    /// Whether its form alone shows that it is never negative.
    pub(crate) fn is_natural(&self) -> bool {
        let operands_are_natural = || self.children().into_iter().all(Node::is_natural);
        match self.kind {
            Kind::Numeral | Kind::Natural | Kind::Absolute | Kind::Value => true,
            Kind::Golden | Kind::Root | Kind::Mex => true,
            Kind::Group | Kind::Juxtaposition | Kind::Power | Kind::Fraction => {
                operands_are_natural()
            }
            Kind::Floor | Kind::Ceiling | Kind::Product | Kind::Bitwise | Kind::Fold => {
                operands_are_natural()
            }
            Kind::Sum => !self.has_token("-") && operands_are_natural(),
            Kind::Subscripted => !self.has_token(":=") && self.children()[0].is_natural(),
            Kind::Builtin => ["digit", "valuation", "fib"].contains(&self.word()),
            Kind::Call if ["min", "max", "pow"].contains(&self.word()) => operands_are_natural(),
            Kind::Call => FUNCTIONS.contains(&self.word()),
            _ => false,
        }
    }

    /// Whether it is `P`, `N` or `grundy` with no arguments.
    pub(crate) fn is_bare_value(&self) -> bool {
        self.kind == Kind::Value && self.parts.len() == 1
    }

    /// The node itself, and those in it at every depth.
    pub(crate) fn descendants(&self) -> Vec<&Node> {
        let mut found = Vec::new();
        let mut pending = vec![self];
        while let Some(node) = pending.pop() {
            found.push(node);
            pending.extend(node.children().into_iter().rev());
        }
        found
    }

    /// The texts of the tokens at every depth.
    pub(crate) fn texts(&self) -> Vec<&str> {
        let leaves = self.leaves().into_iter();
        leaves.map(|token| token.text.as_str()).collect()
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

//! Terms and conditions as trees. `let`s are written out, and every other form is written with the few below.

use crate::arithmetic::{Binary, Int, Unary};
use crate::builtin::Builtin;
use crate::error::{Need, Result, SizeError};
use crate::span::Span;
use std::hash::{Hash, Hasher};
use std::ops;
use std::sync::Arc;

const MAX_SIZE: u64 = 200_000;
const MAX_DEPTH: u32 = 300;

/// A variable. Each one that the text introduces has its own number, so substitution captures none.
pub type Var = usize;

/// Stands for an integer.
pub type Term = Tree<TermKind>;

/// Is true or false.
pub type Condition = Tree<ConditionKind>;

// With a plain tag, evaluation tells the kinds apart a little faster.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum TermKind {
    Number(Int),
    Var(Var),
    Unary(Unary, Term),
    Binary(Binary, Term, Term),
    If(Condition, Term, Term),
    Sum(Range, Term),
    /// The Grundy value of the position with these coordinates.
    Grundy(Vec<Term>),

    // Only the second grammar gives the rest.
    Collect(Collection),
    /// The least value of the range at which the condition is true.
    Least(Range, Condition),
    Call(Function, Vec<Term>),
    /// The term where the condition is true. Elsewhere it is undefined.
    Provided(Need, Condition, Term),
}

/// What is made of the members, for every choice in the ranges that satisfies the condition.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Collection {
    pub collector: Collector,
    pub ranges: Vec<Range>,
    pub condition: Condition,
    pub members: Vec<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Collector {
    Xor,
    Min,
    Max,
    Mex,
    /// The [code](crate::code) of the list of the members, in order. No statement can write it.
    Code,
}

/// A function whose arguments are evaluated at the call.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Function {
    Builtin(Builtin),
    Recursive(Recursive),
    /// In the body of a recursive function, the function with this index in the same group.
    Sibling(usize),
}

/// One of a group of functions that may call one another. Two are equal only if they come from one reading of a text.
#[derive(Clone, Debug)]
pub struct Recursive {
    group: Arc<[Definition]>,
    index: usize,
}

#[derive(Debug)]
pub struct Definition {
    pub name: String,
    /// The body has no other free variable.
    pub arguments: Vec<Var>,
    /// So many of the first arguments are parameters, which a call in the text does not write.
    pub passed_params: usize,
    /// The text is a condition, and the body is 1 where that is true and 0 where it is false.
    pub gives_condition: bool,
    pub body: Term,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum ConditionKind {
    Truth(bool),
    Equal(Term, Term),
    AtMost(Term, Term),
    Not(Condition),
    And(Vec<Condition>),
    Or(Vec<Condition>),
    Iff(Condition, Condition),
    If(Condition, Condition, Condition),
    Exists(Range, Condition),
    /// The position with these coordinates is P.
    P(Vec<Term>),
    /// The predicate with this number, which the evidence supplies, holds of these terms.
    Given(usize, Vec<Term>),
}

/// A variable, and the values that it takes in turn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Range {
    pub var: Var,
    pub values: Values,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Values {
    /// From the first term to the second, both included.
    Between(Term, Term),
    /// From the term on, with no end. Only `exists`, `least` and a choice among codes have such a range.
    From(Term),
    /// The values of the terms, each once.
    Among(Vec<Term>),
}

/// A shared tree. Two are equal if they have the same shape, wherever their text stood.
#[derive(Clone, Debug)]
pub struct Tree<K>(Arc<Node<K>>);

#[derive(Debug)]
struct Node<K> {
    kind: K,
    span: Option<Span>,
    size: u64,
    depth: u32,
}

/// A term or a condition inside another.
#[derive(Clone, Copy, Debug)]
pub enum Part<'a> {
    Term(&'a Term),
    Condition(&'a Condition),
}

/// What terms and conditions have in common.
pub trait Kind: Clone + Eq + Hash {
    /// The trees directly below this one, from the left.
    fn parts(&self) -> Vec<Part<'_>>;

    /// How much deeper than its parts a walk may go below this node.
    fn hidden_depth(&self) -> u32 {
        0
    }
}

impl Kind for TermKind {
    fn parts(&self) -> Vec<Part<'_>> {
        match self {
            TermKind::Number(_) | TermKind::Var(_) => vec![],
            TermKind::Unary(_, a) => vec![Part::Term(a)],
            TermKind::Binary(_, a, b) => vec![Part::Term(a), Part::Term(b)],
            TermKind::If(test, yes, no) => {
                vec![Part::Condition(test), Part::Term(yes), Part::Term(no)]
            }
            TermKind::Sum(range, body) => range.parts_with(Part::Term(body)),
            TermKind::Grundy(at) | TermKind::Call(_, at) => at.iter().map(Part::Term).collect(),
            TermKind::Least(range, body) => range.parts_with(Part::Condition(body)),
            TermKind::Provided(_, condition, term) => {
                vec![Part::Condition(condition), Part::Term(term)]
            }
            TermKind::Collect(collection) => {
                let mut parts: Vec<Part> = collection
                    .ranges
                    .iter()
                    .flat_map(Range::terms)
                    .map(Part::Term)
                    .collect();
                parts.push(Part::Condition(&collection.condition));
                parts.extend(collection.members.iter().map(Part::Term));
                parts
            }
        }
    }

    fn hidden_depth(&self) -> u32 {
        match self {
            TermKind::Collect(collection) => collection.ranges.len() as u32,
            TermKind::Call(Function::Recursive(function), _) => {
                let deepest = function
                    .group
                    .iter()
                    .map(|definition| definition.body.0.depth)
                    .max();
                2 + deepest.unwrap_or(0)
            }
            _ => 0,
        }
    }
}

impl Kind for ConditionKind {
    fn parts(&self) -> Vec<Part<'_>> {
        match self {
            ConditionKind::Truth(_) => vec![],
            ConditionKind::Equal(a, b) | ConditionKind::AtMost(a, b) => {
                vec![Part::Term(a), Part::Term(b)]
            }
            ConditionKind::Not(inner) => vec![Part::Condition(inner)],
            ConditionKind::And(parts) | ConditionKind::Or(parts) => {
                parts.iter().map(Part::Condition).collect()
            }
            ConditionKind::Iff(a, b) => vec![Part::Condition(a), Part::Condition(b)],
            ConditionKind::If(test, yes, no) => [test, yes, no].map(Part::Condition).into(),
            ConditionKind::Exists(range, body) => range.parts_with(Part::Condition(body)),
            ConditionKind::P(at) | ConditionKind::Given(_, at) => {
                at.iter().map(Part::Term).collect()
            }
        }
    }
}

impl<K: Kind> Tree<K> {
    pub fn new(kind: K) -> Tree<K> {
        Tree::with_span(kind, None)
    }

    pub fn with_span(kind: K, span: Option<Span>) -> Tree<K> {
        let mut size: u64 = 1;
        let mut depth = 0;
        for part in kind.parts() {
            let (part_size, part_depth) = match part {
                Part::Term(term) => (term.0.size, term.0.depth),
                Part::Condition(condition) => (condition.0.size, condition.0.depth),
            };
            size = size.saturating_add(part_size);
            depth = depth.max(part_depth + 1);
        }
        depth += kind.hidden_depth();
        Tree(Arc::new(Node {
            kind,
            span,
            size,
            depth,
        }))
    }

    #[inline(always)]
    pub fn kind(&self) -> &K {
        &self.0.kind
    }

    /// The text that the tree was read from, if any.
    pub fn span(&self) -> Option<&Span> {
        self.0.span.as_ref()
    }

    /// The same tree, with this text if it has none.
    pub fn or_at(self, span: &Span) -> Tree<K> {
        if self.span().is_some() {
            return self;
        }
        Tree::with_span(self.kind().clone(), Some(span.clone()))
    }

    /// The number of nodes, with a shared part counted wherever it occurs.
    #[inline(always)]
    pub fn size(&self) -> u64 {
        self.0.size
    }

    /// Whether recursion can walk the tree, and soon.
    pub fn is_within_limits(&self) -> bool {
        self.0.size <= MAX_SIZE && self.0.depth <= MAX_DEPTH
    }

    /// Refuses a tree that is not within the limits.
    pub fn limited(self) -> Result<Tree<K>> {
        if !self.is_within_limits() {
            return Err(SizeError::Formula {
                size: MAX_SIZE,
                depth: MAX_DEPTH,
            }
            .into());
        }
        Ok(self)
    }
}

impl<K: Kind> PartialEq for Tree<K> {
    fn eq(&self, other: &Tree<K>) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.size() == other.size() && self.kind() == other.kind())
    }
}

impl<K: Kind> Eq for Tree<K> {}

impl<K: Kind> Hash for Tree<K> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.kind().hash(hasher);
    }
}

impl Function {
    pub fn as_recursive(&self) -> Option<&Recursive> {
        match self {
            Function::Recursive(function) => Some(function),
            _ => None,
        }
    }
}

impl Recursive {
    pub(crate) fn new(group: Arc<[Definition]>, index: usize) -> Recursive {
        Recursive { group, index }
    }

    pub fn definition(&self) -> &Definition {
        &self.group[self.index]
    }

    /// All the functions of its group, and its own index among them.
    pub fn group(&self) -> (&[Definition], usize) {
        (&self.group, self.index)
    }

    pub fn sibling(&self, index: usize) -> Recursive {
        Recursive::new(self.group.clone(), index)
    }
}

impl PartialEq for Recursive {
    fn eq(&self, other: &Recursive) -> bool {
        Arc::ptr_eq(&self.group, &other.group) && self.index == other.index
    }
}

impl Eq for Recursive {}

impl Hash for Recursive {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.definition().name.hash(hasher);
    }
}

// The constructors below build just the node that they name. Those that simplify are in `fold`.

impl Term {
    pub fn number(value: Int) -> Term {
        Term::new(TermKind::Number(value))
    }

    pub fn numbers(values: &[Int]) -> Vec<Term> {
        values.iter().copied().map(Term::number).collect()
    }

    pub fn var(var: Var) -> Term {
        Term::new(TermKind::Var(var))
    }

    pub fn vars(vars: &[Var]) -> Vec<Term> {
        vars.iter().copied().map(Term::var).collect()
    }

    pub fn unary(op: Unary, a: Term) -> Term {
        Term::new(TermKind::Unary(op, a))
    }

    pub fn binary(op: Binary, a: Term, b: Term) -> Term {
        Term::new(TermKind::Binary(op, a, b))
    }

    pub fn if_else(test: Condition, yes: Term, no: Term) -> Term {
        Term::new(TermKind::If(test, yes, no))
    }

    pub fn grundy(at: Vec<Term>) -> Term {
        Term::new(TermKind::Grundy(at))
    }

    pub fn equals(&self, other: &Term) -> Condition {
        Condition::new(ConditionKind::Equal(self.clone(), other.clone()))
    }

    pub fn at_most(&self, other: &Term) -> Condition {
        Condition::new(ConditionKind::AtMost(self.clone(), other.clone()))
    }

    /// The value of a numeral.
    pub fn as_number(&self) -> Option<Int> {
        match self.kind() {
            TermKind::Number(value) => Some(*value),
            _ => None,
        }
    }

    pub fn as_var(&self) -> Option<Var> {
        match self.kind() {
            TermKind::Var(var) => Some(*var),
            _ => None,
        }
    }
}

impl ops::Add for Term {
    type Output = Term;

    fn add(self, other: Term) -> Term {
        Term::binary(Binary::Add, self, other)
    }
}

impl ops::Sub for Term {
    type Output = Term;

    fn sub(self, other: Term) -> Term {
        Term::binary(Binary::Sub, self, other)
    }
}

impl ops::Mul for Term {
    type Output = Term;

    fn mul(self, other: Term) -> Term {
        Term::binary(Binary::Mul, self, other)
    }
}

impl Condition {
    pub fn truth(value: bool) -> Condition {
        Condition::new(ConditionKind::Truth(value))
    }

    pub fn and(parts: impl IntoIterator<Item = Condition>) -> Condition {
        Condition::new(ConditionKind::And(parts.into_iter().collect()))
    }

    pub fn or(parts: impl IntoIterator<Item = Condition>) -> Condition {
        Condition::new(ConditionKind::Or(parts.into_iter().collect()))
    }

    pub fn implies(self, conclusion: Condition) -> Condition {
        Condition::or([!self, conclusion])
    }

    pub fn iff(self, other: Condition) -> Condition {
        Condition::new(ConditionKind::Iff(self, other))
    }

    pub fn if_else(test: Condition, yes: Condition, no: Condition) -> Condition {
        Condition::new(ConditionKind::If(test, yes, no))
    }

    /// One `exists` for each range, with the first range outermost.
    pub fn exists(ranges: &[Range], mut body: Condition) -> Condition {
        for range in ranges.iter().rev() {
            body = Condition::new(ConditionKind::Exists(range.clone(), body));
        }
        body
    }

    pub fn all(ranges: &[Range], body: Condition) -> Condition {
        !Condition::exists(ranges, !body)
    }

    pub fn p(at: Vec<Term>) -> Condition {
        Condition::new(ConditionKind::P(at))
    }

    /// The value of `true` or `false`.
    pub fn as_truth(&self) -> Option<bool> {
        match self.kind() {
            ConditionKind::Truth(value) => Some(*value),
            _ => None,
        }
    }
}

impl ops::Not for Condition {
    type Output = Condition;

    fn not(self) -> Condition {
        Condition::new(ConditionKind::Not(self))
    }
}

impl Range {
    /// Its ends, or its members.
    pub fn terms(&self) -> Vec<&Term> {
        match &self.values {
            Values::Between(low, high) => vec![low, high],
            Values::From(low) => vec![low],
            Values::Among(members) => members.iter().collect(),
        }
    }

    /// The condition that the term lies in this range.
    pub fn contains(&self, term: &Term) -> Condition {
        match &self.values {
            Values::Between(low, high) => Condition::and([low.at_most(term), term.at_most(high)]),
            Values::From(low) => low.at_most(term),
            Values::Among(members) => {
                Condition::or(members.iter().map(|member| term.equals(member)))
            }
        }
    }

    fn parts_with<'a>(&'a self, body: Part<'a>) -> Vec<Part<'a>> {
        self.terms()
            .into_iter()
            .map(Part::Term)
            .chain([body])
            .collect()
    }
}

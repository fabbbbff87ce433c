//! The shape of a tree: what is left once the order and the grouping of parts are forgotten where they make no
//! difference. Trees of one shape have the same value everywhere.

use super::SymmetryError;
use crate::error::Result;
use mexcheck_language::arithmetic::{Binary, Int, Unary};
use mexcheck_language::tree::{
    Condition, ConditionKind, Function, Part, Range, Term, TermKind, Values, Var,
};
use mexcheck_language::walk::Walk;
use std::collections::{BTreeMap, HashMap};

/// Shapes are numbered from 0, each after its parts. Two have the same number just if they are equal.
pub type ShapeNumber = usize;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub label: Label,
    pub parts: Vec<ShapeNumber>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    Number(Int),
    Var(Var),
    Unary(Unary),
    Binary(Binary),
    Call(Function),
    If,
    Truth(bool),
    Equal,
    AtMost,
    Not,
    And,
    Or,
    Iff,
    Given(usize),
    /// Its parts are some `Ranges`, and the body.
    Exists,
    /// The ranges of quantifiers that follow one another, none of which mentions the variable of another.
    Ranges,
    /// The parts of a range are its variable, and then its ends or its members.
    Between,
    From,
    Among,
}

impl Label {
    /// Whether a chain of this operation may be grouped in any way.
    fn is_associative(&self) -> bool {
        use Binary::{Add, BitAnd, BitOr, Max, Min, Mul, Xor};
        matches!(
            self,
            Label::And | Label::Or | Label::Binary(Add | Mul | Min | Max | Xor | BitAnd | BitOr)
        )
    }

    /// Whether its parts may come in any order.
    pub fn is_commutative(&self) -> bool {
        self.is_associative() || matches!(self, Label::Equal | Label::Iff | Label::Ranges)
    }

    /// The label of a tree whose parts are all that there is to it otherwise.
    fn of(tree: Part, images: &Images) -> Result<Label> {
        Ok(match tree {
            Part::Term(term) => match term.kind() {
                TermKind::Number(value) => Label::Number(*value),
                TermKind::Var(var) => Label::Var(*images.get(var).unwrap_or(var)),
                TermKind::Unary(op, _) => Label::Unary(*op),
                TermKind::Binary(op, ..) => Label::Binary(*op),
                TermKind::Call(function, _) => Label::Call(function.clone()),
                TermKind::If(..) => Label::If,
                _ => return Err(SymmetryError::FormNotHandled.into()),
            },
            Part::Condition(condition) => match condition.kind() {
                ConditionKind::Truth(value) => Label::Truth(*value),
                ConditionKind::Equal(..) => Label::Equal,
                ConditionKind::AtMost(..) => Label::AtMost,
                ConditionKind::Not(_) => Label::Not,
                ConditionKind::And(_) => Label::And,
                ConditionKind::Or(_) => Label::Or,
                ConditionKind::Iff(..) => Label::Iff,
                ConditionKind::If(..) => Label::If,
                ConditionKind::Given(number, _) => Label::Given(*number),
                ConditionKind::Exists(..) => Label::Exists,
                _ => return Err(SymmetryError::FormNotHandled.into()),
            },
        })
    }
}

/// The new name of each variable that is renamed.
type Images = BTreeMap<Var, Var>;

#[derive(Default)]
pub struct Shapes {
    numbers: HashMap<Shape, ShapeNumber>,
}

impl Shapes {
    /// The shape of the condition, with its variables renamed.
    pub fn condition(&mut self, condition: &Condition, images: &Images) -> Result<ShapeNumber> {
        self.tree(condition.as_part(), images)
    }

    /// All the shapes so far, in no particular order.
    pub fn into_numbers(self) -> HashMap<Shape, ShapeNumber> {
        self.numbers
    }

    fn number(&mut self, label: Label, mut parts: Vec<ShapeNumber>) -> ShapeNumber {
        if label.is_commutative() {
            parts.sort_unstable();
        }
        let next = self.numbers.len();
        *self.numbers.entry(Shape { label, parts }).or_insert(next)
    }

    fn tree(&mut self, tree: Part, images: &Images) -> Result<ShapeNumber> {
        let label = Label::of(tree, images)?;
        if let (Label::Exists, Part::Condition(condition)) = (&label, tree) {
            return self.quantifiers(condition, images);
        }
        let mut parts = Vec::new();
        let mut pending = tree.parts();
        pending.reverse();
        while let Some(part) = pending.pop() {
            if label.is_associative() && Label::of(part, images)? == label {
                pending.extend(part.parts());
            } else {
                parts.push(self.tree(part, images)?);
            }
        }
        Ok(self.number(label, parts))
    }

    /// Quantifiers that follow one another may be exchanged as long as their ranges are independent.
    fn quantifiers(&mut self, mut body: &Condition, images: &Images) -> Result<ShapeNumber> {
        let mut ranges: Vec<&Range> = Vec::new();
        while let ConditionKind::Exists(range, inner) = body.kind()
            && ranges.iter().all(|outer| are_independent(outer, range))
        {
            ranges.push(range);
            body = inner;
        }
        let mut parts = Vec::new();
        for range in ranges {
            parts.push(self.range(range, images)?);
        }
        let ranges = self.number(Label::Ranges, parts);
        let body = self.condition(body, images)?;
        Ok(self.number(Label::Exists, vec![ranges, body]))
    }

    fn range(&mut self, range: &Range, images: &Images) -> Result<ShapeNumber> {
        let mut parts = vec![self.tree(Term::var(range.var).as_part(), images)?];
        for term in range.terms() {
            parts.push(self.tree(term.as_part(), images)?);
        }
        let label = match range.values {
            Values::Between(..) => Label::Between,
            Values::From(_) => Label::From,
            Values::Among(_) => Label::Among,
        };
        Ok(self.number(label, parts))
    }
}

fn are_independent(a: &Range, b: &Range) -> bool {
    let mentions = |range: &Range, var| range.terms().iter().any(|term| term.mentions(&[var]));
    a.var != b.var && !mentions(a, b.var) && !mentions(b, a.var)
}

//! Terms and conditions as trees. `let`s are expanded, and every other form is written with the few below.

use crate::prelude::*;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

const MAX_SIZE: u64 = 200_000;
const MAX_DEPTH: u32 = 300;

/// A variable. Each one that the text introduces has its own number, so substitution captures none.
pub type Var = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    Xor,
    BitAnd,
    BitOr,
    Min,
    Max,
    Gcd,
    Pow,
    Isqrt,
    Popcount,
    BitLength,
    OddPart,
    FloorPhi,
    Grundy,
    /// A term or a condition, as its branches are.
    If,
    // Those from here on are conditions. `And` and `Or` take any number of arguments.
    Eq,
    Le,
    Not,
    Iff,
    And,
    Or,
    P,
    /// A predicate that the evidence supplies.
    Given(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Num(Int),
    Bool(bool),
    Var(Var),
    Op(Op, Vec<Expr>),
    Exists(Range, Expr),
    Sum(Range, Expr),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Range {
    pub var: Var,
    pub domain: Domain,
    pub terms: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Domain {
    /// From the first of two terms to the second, both included.
    Between,
    /// The values of the terms.
    Among,
}

/// Equal expressions are equal trees, wherever their text stood.
#[derive(Clone, Debug)]
pub struct Expr(Arc<Node>);

#[derive(Debug)]
struct Node {
    kind: Kind,
    span: Option<Span>,
    size: u64,
    depth: u32,
}

impl Kind {
    pub fn children(&self) -> impl Iterator<Item = &Expr> {
        let (terms, body) = match self {
            Kind::Op(_, args) => (&args[..], None),
            Kind::Exists(range, body) | Kind::Sum(range, body) => (&range.terms[..], Some(body)),
            _ => (&[][..], None),
        };
        terms.iter().chain(body)
    }
}

impl Expr {
    pub fn new(kind: Kind, span: Option<Span>) -> Expr {
        let size = kind
            .children()
            .fold(1, |size: u64, child| size.saturating_add(child.0.size));
        let depth = kind
            .children()
            .map(|child| child.0.depth + 1)
            .max()
            .unwrap_or(0);
        Expr(Arc::new(Node {
            kind,
            span,
            size,
            depth,
        }))
    }

    pub fn num(value: Int) -> Expr {
        Expr::new(Kind::Num(value), None)
    }

    pub fn truth(value: bool) -> Expr {
        Expr::new(Kind::Bool(value), None)
    }

    pub fn var(var: Var) -> Expr {
        Expr::new(Kind::Var(var), None)
    }

    pub fn vars(vars: &[Var]) -> Vec<Expr> {
        vars.iter().copied().map(Expr::var).collect()
    }

    pub fn op(op: Op, args: impl IntoIterator<Item = Expr>) -> Expr {
        Expr::new(Kind::Op(op, args.into_iter().collect()), None)
    }

    pub fn exists(ranges: &[Range], body: Expr) -> Expr {
        ranges.iter().rfold(body, |body, range| {
            Expr::new(Kind::Exists(range.clone(), body), None)
        })
    }

    pub fn all(ranges: &[Range], body: Expr) -> Expr {
        !Expr::exists(ranges, !body)
    }

    pub fn at_most(&self, other: &Expr) -> Expr {
        Expr::op(Op::Le, [self.clone(), other.clone()])
    }

    pub fn equals(&self, other: &Expr) -> Expr {
        Expr::op(Op::Eq, [self.clone(), other.clone()])
    }

    pub fn implies(self, conclusion: Expr) -> Expr {
        Expr::op(Op::Or, [!self, conclusion])
    }

    pub fn kind(&self) -> &Kind {
        &self.0.kind
    }

    pub fn span(&self) -> Option<&Span> {
        self.0.span.as_ref()
    }

    pub fn size(&self) -> u64 {
        self.0.size
    }

    pub fn is_condition(&self) -> bool {
        match self.kind() {
            Kind::Op(Op::If, args) => args[1].is_condition(),
            Kind::Op(op, _) => *op > Op::If,
            kind => matches!(kind, Kind::Bool(_) | Kind::Exists(..)),
        }
    }

    /// Refuses a tree that recursion could not walk, or not soon.
    pub fn limited(self) -> Result<Expr> {
        let fits = self.0.size <= MAX_SIZE && self.0.depth <= MAX_DEPTH;
        ensure!(
            fits,
            "size-limit",
            "written out, a formula has over {MAX_SIZE} operations or {MAX_DEPTH} levels"
        );
        Ok(self)
    }

    /// Whether any part, the whole included, passes the test.
    pub fn has(&self, test: &impl Fn(&Kind) -> bool) -> bool {
        test(self.kind()) || self.kind().children().any(|child| child.has(test))
    }

    /// Rebuilds the tree from the leaves up, passing each part through `step`.
    pub fn rewrite(&self, step: &impl Fn(Expr) -> Expr) -> Expr {
        let each = |exprs: &[Expr]| exprs.iter().map(|expr| expr.rewrite(step)).collect();
        let ends = |range: &Range| Range {
            terms: each(&range.terms),
            ..*range
        };
        let kind = match self.kind() {
            Kind::Op(op, args) => Kind::Op(*op, each(args)),
            Kind::Exists(range, body) => Kind::Exists(ends(range), body.rewrite(step)),
            Kind::Sum(range, body) => Kind::Sum(ends(range), body.rewrite(step)),
            _ => return step(self.clone()),
        };
        step(if kind == *self.kind() {
            self.clone()
        } else {
            Expr::new(kind, self.0.span.clone())
        })
    }

    /// Replaces the variables by the terms, all at once.
    pub fn substitute(&self, vars: &[Var], terms: &[Expr]) -> Expr {
        self.rewrite(
            &|expr| match vars.iter().position(|var| *expr.kind() == Kind::Var(*var)) {
                Some(index) => terms[index].clone(),
                None => expr,
            },
        )
    }
}

impl std::ops::Not for Expr {
    type Output = Expr;

    fn not(self) -> Expr {
        Expr::op(Op::Not, [self])
    }
}

/// A condition that is left out is true.
impl Default for Expr {
    fn default() -> Expr {
        Expr::truth(true)
    }
}

impl PartialEq for Expr {
    fn eq(&self, other: &Expr) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.size() == other.size() && self.kind() == other.kind()
    }
}

impl Eq for Expr {}

impl Hash for Expr {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.kind().hash(hasher);
    }
}

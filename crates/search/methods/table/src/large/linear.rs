//! Terms as sums of multiples of other terms, which is the form in which equations and bounds can be solved.

use mexcert_problem::expr::mentions;
use mexcheck_language::arithmetic::Int;
use mexcheck::language::{Expr, Kind, Op, Var};
use mexcheck::obligation::fold;

/// Numbers beyond this are left as they stand, so that sums and products of the others cannot overflow.
const SMALL: Int = 1 << 50;

#[derive(Default)]
pub struct Linear {
    /// Terms that are no sums, each with its factor.
    pub terms: Vec<(Expr, Int)>,
    pub constant: Int,
}

pub fn number(expr: &Expr) -> Option<Int> {
    if let Kind::Num(value) = expr.kind() {
        Some(*value)
    } else {
        None
    }
}

/// The operation on two arguments, simplified.
pub fn apply(op: Op, a: &Expr, b: &Expr) -> Expr {
    simplify(&Expr::op(op, [a.clone(), b.clone()]))
}

/// `a - b + constant`
pub fn difference(a: &Expr, b: &Expr, constant: Int) -> Expr {
    apply(
        Op::Sub,
        &Expr::op(Op::Add, [a.clone(), Expr::num(constant)]),
        b,
    )
}

/// An expression with the same value wherever this one has a value.
pub fn simplify(expr: &Expr) -> Expr {
    expr.rewrite(&|expr| match expr.kind() {
        Kind::Op(Op::Add | Op::Sub | Op::Mul, _) => Linear::new(&fold(expr)).expr(),
        Kind::Op(Op::Div, args) if number(&args[1]) == Some(1) => args[0].clone(),
        _ => fold(expr),
    })
}

impl Linear {
    pub fn new(expr: &Expr) -> Linear {
        let mut linear = Linear::default();
        linear.add(expr, 1);
        linear.terms.retain(|(_, factor)| *factor != 0);
        linear
    }

    fn add(&mut self, expr: &Expr, factor: Int) {
        let scaled = |expr: &Expr| {
            number(expr)?
                .checked_mul(factor)
                .filter(|value| (-SMALL..SMALL).contains(value))
        };
        if let Some(value) = scaled(expr) {
            self.constant += value;
            return;
        }
        match expr.kind() {
            Kind::Op(op @ (Op::Add | Op::Sub), args) => {
                self.add(&args[0], factor);
                return self.add(&args[1], if *op == Op::Add { factor } else { -factor });
            }
            Kind::Op(Op::Mul, args) => {
                if let Some((other, factor)) =
                    (0..2).find_map(|i| Some((&args[1 - i], scaled(&args[i])?)))
                {
                    return self.add(other, factor);
                }
            }
            _ => {}
        }
        match self.terms.iter_mut().find(|(term, _)| term == expr) {
            Some((_, sum)) => *sum += factor,
            None => self.terms.push((expr.clone(), factor)),
        }
    }

    /// Takes out the term that mentions the variable, with its factor, if just one does.
    pub fn take(&mut self, var: Var) -> Option<(Expr, Int)> {
        let places: Vec<_> = (0..self.terms.len())
            .filter(|index| mentions(&self.terms[*index].0, var))
            .collect();
        if let [index] = places[..] {
            Some(self.terms.remove(index))
        } else {
            None
        }
    }

    /// The sum with one of its terms replaced, simplified.
    pub fn replacing(&self, old: &Expr, new: &Expr) -> Expr {
        let terms = self
            .terms
            .iter()
            .map(|(term, factor)| (if term == old { new } else { term }.clone(), *factor));
        simplify(
            &Linear {
                terms: terms.collect(),
                constant: self.constant,
            }
            .expr(),
        )
    }

    /// Written with what is added before what is taken away.
    pub fn expr(&self) -> Expr {
        let multiple = |(term, factor): &(Expr, Int)| match factor.abs() {
            1 => (*factor > 0, term.clone()),
            size => (
                *factor > 0,
                Expr::op(Op::Mul, [Expr::num(size), term.clone()]),
            ),
        };
        let mut parts: Vec<_> = self.terms.iter().map(multiple).collect();
        if parts.is_empty() {
            return Expr::num(self.constant);
        }
        parts.extend(
            (self.constant != 0).then(|| (self.constant > 0, Expr::num(self.constant.abs()))),
        );
        parts.sort_by_key(|(is_added, _)| !is_added);
        let first = if parts[0].0 {
            parts.remove(0).1
        } else {
            Expr::num(0)
        };
        parts.into_iter().fold(first, |sum, (is_added, part)| {
            Expr::op(if is_added { Op::Add } else { Op::Sub }, [sum, part])
        })
    }
}

//! Terms as sums of multiples of other terms, which is the form in which equations and bounds can be solved.

use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::fold::{fold_condition, fold_term};
use mexcheck_language::tree::{Term, TermKind, Var};
use mexcheck_language::walk::{Rewriting, Walk};

/// Numbers beyond this are left as they stand, so that sums and products of the others cannot overflow.
const SMALL: Int = 1 << 50;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Linear {
    /// No term comes twice.
    pub multiples: Vec<Multiple>,
    pub constant: Int,
}

/// A term that is no sum, with its factor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Multiple {
    pub factor: Int,
    pub term: Term,
}

/// A formula with the same value wherever this one has a value.
pub fn simplify<T: Walk>(formula: &T) -> T {
    formula.rewrite(Rewriting {
        term: &simplify_outermost,
        condition: &fold_condition,
    })
}

fn simplify_outermost(term: Term) -> Term {
    match term.kind() {
        TermKind::Binary(Binary::Add | Binary::Sub | Binary::Mul, ..) => {
            Linear::new(&fold_term(term)).term()
        }
        TermKind::Binary(Binary::Div, dividend, divisor) if divisor.as_number() == Some(1) => {
            dividend.clone()
        }
        _ => fold_term(term),
    }
}

/// The operation on two arguments, simplified.
pub fn apply(op: Binary, a: &Term, b: &Term) -> Term {
    simplify(&Term::binary(op, a.clone(), b.clone()))
}

/// `a - b + constant`, simplified.
pub fn difference(a: &Term, b: &Term, constant: Int) -> Term {
    apply(Binary::Sub, &(a.clone() + Term::number(constant)), b)
}

impl Linear {
    pub fn new(term: &Term) -> Linear {
        let mut linear = Linear::default();
        linear.add(term, 1);
        linear.multiples.retain(|multiple| multiple.factor != 0);
        linear
    }

    /// The sum of distinct terms, each times its factor, and a constant. The terms are taken as they stand.
    pub fn combination(terms: impl IntoIterator<Item = (Int, Term)>, constant: Int) -> Linear {
        let nonzero = terms.into_iter().filter(|(factor, _)| *factor != 0);
        Linear {
            multiples: nonzero
                .map(|(factor, term)| Multiple { factor, term })
                .collect(),
            constant,
        }
    }

    fn add(&mut self, term: &Term, factor: Int) {
        if let Some(value) = small_multiple(term, factor) {
            self.constant += value;
            return;
        }
        match term.kind() {
            TermKind::Binary(Binary::Add, a, b) => {
                self.add(a, factor);
                self.add(b, factor);
            }
            TermKind::Binary(Binary::Sub, a, b) => {
                self.add(a, factor);
                self.add(b, -factor);
            }
            TermKind::Binary(Binary::Mul, a, b) => {
                match (small_multiple(a, factor), small_multiple(b, factor)) {
                    (Some(scaled), _) => self.add(b, scaled),
                    (_, Some(scaled)) => self.add(a, scaled),
                    _ => self.add_whole(term, factor),
                }
            }
            _ => self.add_whole(term, factor),
        }
    }

    fn add_whole(&mut self, term: &Term, factor: Int) {
        match self
            .multiples
            .iter_mut()
            .find(|multiple| multiple.term == *term)
        {
            Some(multiple) => multiple.factor += factor,
            None => self.multiples.push(Multiple {
                factor,
                term: term.clone(),
            }),
        }
    }

    /// Takes out the multiple that mentions the variable, if just one does.
    pub fn take(&mut self, var: Var) -> Option<Multiple> {
        let mut places =
            (0..self.multiples.len()).filter(|index| self.multiples[*index].term.mentions(&[var]));
        let (Some(only), None) = (places.next(), places.next()) else {
            return None;
        };
        Some(self.multiples.remove(only))
    }

    /// The sum with one of its terms replaced, simplified.
    pub fn replacing(&self, old: &Term, new: &Term) -> Term {
        let mut replaced = self.clone();
        for multiple in replaced
            .multiples
            .iter_mut()
            .filter(|multiple| multiple.term == *old)
        {
            multiple.term = new.clone();
        }
        simplify(&replaced.term())
    }

    /// Written with what is added before what is taken away.
    pub fn term(&self) -> Term {
        if self.multiples.is_empty() {
            return Term::number(self.constant);
        }
        let mut added = self.summands(1).into_iter();
        let first = added.next().unwrap_or_else(|| Term::number(0));
        let sum = added.fold(first, |sum, summand| sum + summand);
        self.summands(-1)
            .into_iter()
            .fold(sum, |sum, summand| sum - summand)
    }

    /// The sum of the multiples and the constant that have this sign, without the sign. It is one side of `self = 0`.
    pub fn side(&self, sign: Int) -> Option<Term> {
        self.summands(sign)
            .into_iter()
            .reduce(|sum, summand| sum + summand)
    }

    fn summands(&self, sign: Int) -> Vec<Term> {
        let mut summands = Vec::new();
        for Multiple { factor, term } in &self.multiples {
            match factor * sign {
                1 => summands.push(term.clone()),
                size @ 2.. => summands.push(Term::number(size) * term.clone()),
                _ => {}
            }
        }
        if self.constant.signum() == sign {
            summands.push(Term::number(self.constant.abs()));
        }
        summands
    }
}

/// The product, if the term is a numeral and the product is small.
fn small_multiple(term: &Term, factor: Int) -> Option<Int> {
    let product = term.as_number()?.checked_mul(factor)?;
    (-SMALL..SMALL).contains(&product).then_some(product)
}

//! Sums of products of integer terms, as far as rounding has to multiply them out.

use super::{Tokens, Written, fill, join};
use crate::excerpt::spaced_out;
use crate::level::Level;
use crate::tree::Node;
use mexcheck_language::arithmetic::{Int, gcd};
use std::rc::Rc;

/// The most products in a sum, and the most factors in a product.
const MAX_ITEMS: usize = 32;

/// An integer term that is not looked into.
struct Factor {
    written: Written,
    text: String,
    /// Whether it can be seen never to be negative.
    is_natural: bool,
}

#[derive(Clone)]
struct Monomial {
    coefficient: Int,
    factors: Vec<Rc<Factor>>,
}

/// The operations give nothing if the result is too large.
#[derive(Clone, Default)]
pub(super) struct Polynomial(Vec<Monomial>);

impl Monomial {
    fn sorted_texts(&self) -> Vec<&str> {
        let mut texts: Vec<&str> = self.factors.iter().map(|factor| &*factor.text).collect();
        texts.sort_unstable();
        texts
    }

    fn write_without_sign(&self, node: &Node) -> Written {
        let mut factors = Vec::new();
        let size = self.coefficient.unsigned_abs();
        if size != 1 || self.factors.is_empty() {
            factors.push(Written::form(node, Level::Atom, &size.to_string(), []));
        }
        factors.extend(self.factors.iter().map(|factor| factor.written.clone()));
        let first = factors.remove(0);
        if factors.is_empty() {
            return first;
        }
        let mut operands = vec![first.at(Level::Product, node)];
        operands.extend(
            factors
                .into_iter()
                .map(|factor| factor.at(Level::Atom, node)),
        );
        Written {
            tokens: join(node, operands, "*"),
            level: Level::Product,
        }
    }
}

impl Polynomial {
    pub(super) fn constant(coefficient: Int) -> Polynomial {
        let factors = Vec::new();
        Polynomial(Vec::from_iter((coefficient != 0).then_some(Monomial {
            coefficient,
            factors,
        })))
    }

    pub(super) fn term(written: Written, is_natural: bool) -> Polynomial {
        let text = spaced_out(&written.tokens);
        let factor = Factor {
            written,
            text,
            is_natural,
        };
        Polynomial(vec![Monomial {
            coefficient: 1,
            factors: vec![Rc::new(factor)],
        }])
    }

    pub(super) fn as_constant(&self) -> Option<Int> {
        match &self.0[..] {
            [] => Some(0),
            [only] if only.factors.is_empty() => Some(only.coefficient),
            _ => None,
        }
    }

    pub(super) fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn is_one_product(&self) -> bool {
        self.0.len() == 1
    }

    pub(super) fn is_natural(&self) -> bool {
        self.0.iter().all(|monomial| {
            monomial.coefficient >= 0 && monomial.factors.iter().all(|factor| factor.is_natural)
        })
    }

    pub(super) fn has_only_minus_signs(&self) -> bool {
        !self.is_zero() && self.0.iter().all(|monomial| monomial.coefficient < 0)
    }

    pub(super) fn is_same_as(&self, other: &Polynomial) -> bool {
        self.minus(other)
            .is_some_and(|difference| difference.without_zeros().is_zero())
    }

    /// Arithmetic keeps a product whose coefficient has become 0, since a factor of it may be undefined.
    pub(super) fn without_zeros(mut self) -> Polynomial {
        self.0.retain(|monomial| monomial.coefficient != 0);
        self
    }

    /// The greatest common divisor of the coefficients.
    pub(super) fn content(&self) -> Int {
        let sizes = self.0.iter().map(|monomial| monomial.coefficient.abs());
        sizes.fold(0, gcd)
    }

    /// The divisor divides every coefficient.
    pub(super) fn divided_by(mut self, divisor: Int) -> Polynomial {
        for monomial in &mut self.0 {
            monomial.coefficient /= divisor;
        }
        self
    }

    pub(super) fn negated(&self) -> Polynomial {
        self.clone().divided_by(-1)
    }

    fn add(&mut self, added: Monomial) -> Option<()> {
        let texts = added.sorted_texts();
        match self.0.iter_mut().find(|old| old.sorted_texts() == texts) {
            Some(old) => old.coefficient = old.coefficient.checked_add(added.coefficient)?,
            None => self.0.push(added),
        }
        self.0
            .retain(|monomial| monomial.coefficient != 0 || !monomial.factors.is_empty());
        let fits = |monomial: &Monomial| {
            monomial.coefficient != Int::MIN && monomial.factors.len() <= MAX_ITEMS
        };
        (self.0.len() <= MAX_ITEMS && self.0.iter().all(fits)).then_some(())
    }

    pub(super) fn plus(&self, other: &Polynomial) -> Option<Polynomial> {
        let mut sum = self.clone();
        for monomial in &other.0 {
            sum.add(monomial.clone())?;
        }
        Some(sum)
    }

    pub(super) fn minus(&self, other: &Polynomial) -> Option<Polynomial> {
        self.plus(&other.negated())
    }

    pub(super) fn times(&self, other: &Polynomial) -> Option<Polynomial> {
        if self.0.len() * other.0.len() > MAX_ITEMS {
            return None;
        }
        let mut product = Polynomial::default();
        for left in &self.0 {
            for right in &other.0 {
                product.add(Monomial {
                    coefficient: left.coefficient.checked_mul(right.coefficient)?,
                    factors: [&left.factors[..], &right.factors].concat(),
                })?;
            }
        }
        Some(product)
    }

    /// About how many tokens it is written with.
    pub(super) fn size(&self) -> usize {
        let factors = self.0.iter().flat_map(|monomial| &monomial.factors);
        factors.map(|factor| factor.written.tokens.len()).sum()
    }

    pub(super) fn write(&self, node: &Node) -> Written {
        let Some((first, others)) = self.0.split_first() else {
            return Written::form(node, Level::Atom, "0", []);
        };
        let mut leading = first.write_without_sign(node);
        if first.coefficient < 0 {
            // `-a * b` is a product, but `-a div b` is not the negative of `a div b`.
            let operand = leading.at(Level::Product, node);
            leading = Written::form(node, Level::Product, "- _", [operand]);
        }
        if others.is_empty() {
            return leading;
        }
        let mut tokens: Tokens = leading.at(Level::Sum, node);
        for monomial in others {
            let form = if monomial.coefficient < 0 {
                "- _"
            } else {
                "+ _"
            };
            let operand = monomial.write_without_sign(node).at(Level::Div, node);
            tokens.extend(fill(node, form, [operand]));
        }
        Written {
            tokens,
            level: Level::Sum,
        }
    }
}

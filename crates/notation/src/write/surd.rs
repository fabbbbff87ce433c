//! Brings an expression with one square root into the form (a + b sqrt(d)) / c, with integer terms for all four.

use super::congruence::is_remainder;
use super::polynomial::Polynomial;
use super::recognise::numeral;
use super::{MAX_NODES, Writer};
use crate::fault::{Fault, Result};
use crate::level::Level;
use crate::tree::{Kind, Node};
use mexcheck_language::arithmetic::gcd;
use mexcheck_language::error::SyntaxError;

const MAX_EXPONENT: u128 = 64;

/// What arithmetic gives, before the fault has its place.
type Worked<T> = std::result::Result<T, Fault>;

#[derive(Clone)]
pub(super) struct Surd {
    /// a
    pub whole: Polynomial,
    /// b
    pub multiple: Polynomial,
    /// d, once a root has been met.
    pub radicand: Option<Polynomial>,
    /// c
    pub divisor: Polynomial,
}

fn product(a: &Polynomial, b: &Polynomial) -> Worked<Polynomial> {
    a.times(b).ok_or(Fault::TooLarge)
}

/// a b + c d
fn sum_of_products([a, b]: [&Polynomial; 2], [c, d]: [&Polynomial; 2]) -> Worked<Polynomial> {
    product(a, b)?.plus(&product(c, d)?).ok_or(Fault::TooLarge)
}

impl Surd {
    fn integer(whole: Polynomial) -> Surd {
        Surd {
            whole,
            multiple: Polynomial::constant(0),
            radicand: None,
            divisor: Polynomial::constant(1),
        }
    }

    fn root(radicand: Polynomial) -> Surd {
        Surd {
            multiple: Polynomial::constant(1),
            radicand: Some(radicand),
            ..Surd::integer(Polynomial::constant(0))
        }
    }

    fn golden_ratio() -> Surd {
        Surd {
            whole: Polynomial::constant(1),
            divisor: Polynomial::constant(2),
            ..Surd::root(Polynomial::constant(5))
        }
    }

    pub(super) fn negated(self) -> Surd {
        Surd {
            whole: self.whole.negated(),
            multiple: self.multiple.negated(),
            ..self
        }
    }

    /// With no common factor in the coefficients, and no minus sign before the whole divisor.
    fn reduced(self) -> Surd {
        let above = gcd(self.whole.content(), self.multiple.content());
        let mut common = gcd(above, self.divisor.content()).max(1);
        if self.divisor.has_only_minus_signs() {
            common = -common;
        }
        Surd {
            whole: self.whole.divided_by(common),
            multiple: self.multiple.divided_by(common),
            radicand: self.radicand,
            divisor: self.divisor.divided_by(common),
        }
    }

    fn shared_radicand(&self, other: &Surd) -> Worked<Option<Polynomial>> {
        match (&self.radicand, &other.radicand) {
            (Some(own), Some(its)) if !own.is_same_as(its) => Err(Fault::TwoRoots),
            (own, its) => Ok(own.clone().or(its.clone())),
        }
    }

    fn plus(&self, other: &Surd) -> Worked<Surd> {
        let one = Polynomial::constant(1);
        let [own_scale, its_scale] = if self.divisor.is_same_as(&other.divisor) {
            [&one, &one]
        } else {
            [&other.divisor, &self.divisor]
        };
        let sum = Surd {
            whole: sum_of_products([&self.whole, own_scale], [&other.whole, its_scale])?,
            multiple: sum_of_products([&self.multiple, own_scale], [&other.multiple, its_scale])?,
            radicand: self.shared_radicand(other)?,
            divisor: product(&self.divisor, own_scale)?,
        };
        Ok(sum.reduced())
    }

    fn times(&self, other: &Surd) -> Worked<Surd> {
        let radicand = self.shared_radicand(other)?;
        let square = radicand.clone().unwrap_or_default();
        let of_roots = product(&self.multiple, &other.multiple)?;
        let result = Surd {
            whole: sum_of_products([&self.whole, &other.whole], [&of_roots, &square])?,
            multiple: sum_of_products(
                [&self.whole, &other.multiple],
                [&self.multiple, &other.whole],
            )?,
            radicand,
            divisor: product(&self.divisor, &other.divisor)?,
        };
        Ok(result.reduced())
    }

    /// A root leaves the divisor when both are multiplied by the conjugate. That is refused where the new divisor
    /// could be 0 or negative although the old one is positive, and where a divisor that may be 0 would be lost.
    fn inverse(&self) -> Worked<Surd> {
        if self
            .divisor
            .as_constant()
            .is_none_or(|divisor| divisor == 0)
        {
            return Err(Fault::IrrationalDivisor);
        }
        let one = Polynomial::constant(1);
        let [whole, multiple] = if self.multiple.is_zero() {
            [one, Polynomial::default()]
        } else if self.whole.is_zero() {
            [Polynomial::default(), one]
        } else {
            [self.whole.clone(), self.multiple.negated()]
        };
        let conjugate = Surd {
            multiple,
            radicand: self.radicand.clone(),
            ..Surd::integer(whole)
        };
        let rational = self.times(&conjugate)?;
        let is_mixed = !self.multiple.is_zero() && !self.whole.is_zero();
        if is_mixed && !(rational.whole.is_one_product() && rational.whole.content() != 0) {
            return Err(Fault::IrrationalDivisor);
        }
        conjugate.times(&Surd {
            divisor: rational.whole,
            ..Surd::integer(rational.divisor)
        })
    }

    fn power(&self, exponent: i128) -> Worked<Surd> {
        if exponent == 0 || exponent.unsigned_abs() > MAX_EXPONENT {
            return Err(Fault::IrrationalPower);
        }
        let mut power = self.clone();
        for _ in 1..exponent.unsigned_abs() {
            power = power.times(self)?;
        }
        if exponent < 0 {
            power.inverse()
        } else {
            Ok(power)
        }
    }
}

impl<'t> Writer<'t> {
    pub(super) fn surd(&mut self, node: &'t Node) -> Result<Surd> {
        if !node.is_irrational() && !node.has_quotient() {
            return self.polynomial(node).map(Surd::integer);
        }
        let children = node.children();
        let worked = match node.kind {
            Kind::Golden => Ok(Surd::golden_ratio()),
            Kind::NamedIrrational => Ok(self.irrationals[node.word()].clone()),
            Kind::Root => Ok(Surd::root(self.polynomial(children[0])?)),
            Kind::Group => Ok(self.surd(children[0])?),
            Kind::Negation => Ok(self.surd(children[0])?.negated()),
            Kind::Power => match numeral(children[1].ungrouped()) {
                Some(exponent) => self.surd(children[0])?.power(exponent),
                None => Err(Fault::IrrationalPower),
            },
            _ => return self.chain_of_surds(node),
        };
        worked.map_err(|fault| fault.at(&node.place))
    }

    /// A sum, a product or a fraction, from the left.
    fn chain_of_surds(&mut self, node: &'t Node) -> Result<Surd> {
        let operands = node.children();
        let operators = node.tokens();
        let mut so_far = self.surd(operands[0])?;
        for (index, operand) in operands[1..].iter().enumerate() {
            let operator = match node.kind {
                Kind::Fraction => "/",
                Kind::Juxtaposition => "*",
                _ => &operators[index].text,
            };
            let may_be_factor = node.kind == Kind::Product && operand.kind == Kind::Juxtaposition;
            let next = self.surd(operand)?;
            let worked = match operator {
                "+" | "-" if is_remainder(operands[index]) || is_remainder(operand) => {
                    Err(Fault::Language(Box::new(SyntaxError::BesideMod.into())))
                }
                "+" => so_far.plus(&next),
                "-" => so_far.plus(&next.negated()),
                "*" => so_far.times(&next),
                "/" if may_be_factor => Err(Fault::EndOfDivisor),
                "/" => next.inverse().and_then(|inverse| so_far.times(&inverse)),
                _ => Err(Fault::Irrational),
            };
            so_far = worked.map_err(|fault| fault.at(&node.place))?;
            for part in [&so_far.whole, &so_far.multiple, &so_far.divisor] {
                self.count(node, part)?;
            }
        }
        Ok(so_far)
    }

    /// Multiplying out repeats text, which counts towards the limit on size.
    pub(super) fn count(&mut self, node: &Node, polynomial: &Polynomial) -> Result<()> {
        self.nodes += polynomial.size();
        if self.nodes > MAX_NODES {
            return Err(Fault::TooLarge.at(&node.place));
        }
        Ok(())
    }

    fn polynomial(&mut self, integer: &'t Node) -> Result<Polynomial> {
        let integer = integer.ungrouped();
        if let Some(value) = numeral(integer) {
            return Ok(Polynomial::constant(value));
        }
        let written = self.write(integer, Level::Loosest)?;
        Ok(Polynomial::term(written, integer.is_natural()))
    }
}

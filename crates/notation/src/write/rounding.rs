//! Floors and ceilings: of a quotient, and of (a + b sqrt(d)) / c.
//!
//! For integers a and c >= 1, rounding b sqrt(d) down first does not change the floor of the whole.

use super::polynomial::Polynomial;
use super::recognise::numeral;
use super::surd::Surd;
use super::{Tokens, Writer, Written, fill};
use crate::fault::{Fault, Result};
use crate::level::Level;
use crate::token::Role;
use crate::tree::{Kind, Node};

/// (a + b phi) / c
struct Golden {
    whole: Polynomial,
    multiple: Polynomial,
    divisor: Polynomial,
}

impl Golden {
    /// Automata can reason about `floor_phi`, so it is preferred wherever it serves. The root of 5 is 2 phi - 1.
    fn of(surd: &Surd) -> Option<Golden> {
        let rest = surd.whole.minus(&surd.multiple)?.without_zeros();
        let is_golden = surd.radicand.as_ref()?.as_constant() == Some(5)
            && surd.multiple.content() != 0
            && rest.content() % 2 == 0
            && surd.divisor.content() % 2 == 0;
        is_golden.then(|| Golden {
            whole: rest.divided_by(2),
            multiple: surd.multiple.clone(),
            divisor: surd.divisor.clone().divided_by(2),
        })
    }
}

impl<'t> Writer<'t> {
    /// `floor(a / b)` is `a div b`, and `ceil(a / b)` is `-(-a div b)`.
    pub(super) fn rounding(&mut self, node: &'t Node) -> Result<Written> {
        let inner = node.children()[0].ungrouped();
        if inner.is_irrational() {
            let surd = self.surd(inner)?;
            return match node.kind {
                Kind::Floor => self.floor(node, surd),
                _ => self.ceiling(node, surd),
            };
        }
        let Some(operands) = self.quotient(inner)? else {
            return Err(Fault::Rounding.at(&node.place));
        };
        Ok(match node.kind {
            Kind::Floor => Written::form(node, Level::Div, "_ div _", operands),
            _ => Written::form(node, Level::Atom, "- ( - _ div _ )", operands),
        })
    }

    /// The dividend and the divisor. Rounding `1 - a / b` is not the same as rounding `a / b`, so the quotient must be all
    /// that is rounded.
    fn quotient(&mut self, node: &'t Node) -> Result<Option<[Tokens; 2]>> {
        let children = node.children();
        let operators: Vec<&str> = node
            .tokens()
            .iter()
            .map(|operator| operator.text.as_str())
            .collect();
        let is_quotient = match (node.kind, operators.split_last()) {
            (Kind::Fraction, _) => true,
            (Kind::Product, Some((&"/", others))) => others.iter().all(|operator| *operator == "*"),
            (Kind::Negation, _) if children[0].kind == Kind::Fraction => {
                let operands = self.quotient(children[0])?;
                return Ok(operands
                    .map(|[dividend, divisor]| [fill(node, "- ( _ )", [dividend]), divisor]));
            }
            _ => false,
        };
        let Some((divisor, dividend)) = children.split_last().filter(|_| is_quotient) else {
            return Ok(None);
        };
        // `3/2n` is more likely one and a half times n than 3 divided by 2n.
        if node.kind == Kind::Product
            && divisor.kind == Kind::Juxtaposition
            && matches!(dividend, [only] if numeral(only).is_some_and(|value| value.abs() < 10))
        {
            return Err(Fault::EndOfDivisor.at(&node.place));
        }
        Ok(Some([
            self.factors(node, dividend)?.tokens,
            self.operand(divisor, Level::Atom)?,
        ]))
    }

    fn floor(&mut self, node: &Node, surd: Surd) -> Result<Written> {
        if let Some(golden) = Golden::of(&surd) {
            let rounded = self.floor_phi(node, &golden.multiple)?;
            return self.quotient_of_sum(node, [&rounded, &golden.whole], &golden.divisor);
        }
        let multiple = self.counted(node, &surd.multiple)?.tokens;
        let radicand = self
            .counted(node, &surd.radicand.unwrap_or_default())?
            .tokens;
        let root = if surd.multiple.as_constant() == Some(1) {
            Written::form(node, Level::Atom, "isqrt ( _ )", [radicand])
        } else {
            let mut call = Written::form(
                node,
                Level::Atom,
                "floor_sqrt ( _ , _ )",
                [multiple, radicand],
            );
            call.tokens[0].role = Role::Builtin;
            call
        };
        self.quotient_of_sum(
            node,
            [&surd.whole, &Polynomial::term(root, false)],
            &surd.divisor,
        )
    }

    fn ceiling(&mut self, node: &Node, surd: Surd) -> Result<Written> {
        // No multiple of phi but 0 is an integer.
        if let Some(golden) = Golden::of(&surd)
            && golden.multiple.is_natural()
            && golden.divisor.as_constant() == Some(1)
        {
            let multiple = self.counted(node, &golden.multiple)?.tokens;
            let operands = [multiple.clone(), multiple];
            let rounded = Written::form(
                node,
                Level::Sum,
                "floor_phi ( _ ) + min ( _ , 1 )",
                operands,
            );
            let rounded = Polynomial::term(rounded, true);
            return self.quotient_of_sum(node, [&rounded, &golden.whole], &golden.divisor);
        }
        let floor = self.floor(node, surd.negated())?.at(Level::Atom, node);
        Ok(Written::form(node, Level::Atom, "- _", [floor]))
    }

    /// `floor_phi` is undefined below 0, where the floor that the user wrote has a value.
    fn floor_phi(&mut self, node: &Node, multiple: &Polynomial) -> Result<Polynomial> {
        let tokens = self.counted(node, multiple)?;
        let written = if multiple.is_natural() {
            Written::form(node, Level::Atom, "floor_phi ( _ )", [tokens.tokens])
        } else {
            let operands = [
                self.counted(node, multiple)?.at(Level::Bitwise, node),
                tokens.tokens,
                self.counted(node, &multiple.negated())?.tokens,
            ];
            let form = "if _ >= 0 then floor_phi ( _ ) else - floor_phi ( _ ) - 1";
            Written::form(node, Level::Loosest, form, operands)
        };
        Ok(Polynomial::term(written, false))
    }

    fn quotient_of_sum(
        &mut self,
        node: &Node,
        [left, right]: [&Polynomial; 2],
        divisor: &Polynomial,
    ) -> Result<Written> {
        let sum = left
            .plus(right)
            .ok_or_else(|| Fault::TooLarge.at(&node.place))?;
        let sum = self.counted(node, &sum)?;
        if divisor.as_constant() == Some(1) {
            return Ok(sum);
        }
        let operands = [
            sum.at(Level::Product, node),
            self.counted(node, divisor)?.at(Level::Atom, node),
        ];
        Ok(Written::form(node, Level::Div, "_ div _", operands))
    }

    fn counted(&mut self, node: &Node, polynomial: &Polynomial) -> Result<Written> {
        self.count(node, polynomial)?;
        Ok(polynomial.write(node))
    }
}

//! Floors and ceilings: of a quotient, and of a multiple of the golden ratio.

use super::comparison::numeral;
use super::{Tokens, Writer, Written, fill};
use crate::fault::{Fault, Result};
use crate::level::Level;
use crate::tree::{Kind, Node};

/// The factors of a product, with or without signs between them.
fn factors_of(node: &Node) -> Vec<&Node> {
    let is_product =
        node.kind == Kind::Product && node.tokens().iter().all(|operator| operator.text == "*");
    if is_product || node.kind == Kind::Juxtaposition {
        node.children().into_iter().flat_map(factors_of).collect()
    } else {
        vec![node]
    }
}

/// The exponent, if the node is `φ` or `φ²`.
fn golden_exponent(node: &Node) -> Option<i128> {
    match (node.kind, &node.children()[..]) {
        (Kind::Golden, _) => Some(1),
        (Kind::Power, [base, exponent]) if base.kind == Kind::Golden => {
            numeral(exponent).filter(|value| *value == 2)
        }
        _ => None,
    }
}

impl<'t> Writer<'t> {
    /// `floor(a / b)` is `a div b`, and `ceil(a / b)` is `-(-a div b)`.
    pub(super) fn rounding(&mut self, node: &'t Node) -> Result<Written> {
        let inner = node.children()[0].ungrouped();
        if let Some(written) = self.golden_floor(node, inner)? {
            return Ok(written);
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
        Ok(Some([
            self.factors(node, dividend)?.tokens,
            self.operand(divisor, Level::Atom)?,
        ]))
    }

    /// `floor(φ * t)` is `floor_phi(t)`. Since φ² = φ + 1, `floor(φ² * t)` is t more.
    fn golden_floor(&mut self, node: &'t Node, inner: &'t Node) -> Result<Option<Written>> {
        let (golden, others): (Vec<&Node>, Vec<&Node>) = factors_of(inner)
            .into_iter()
            .partition(|factor| golden_exponent(factor).is_some());
        if node.kind != Kind::Floor || golden.len() != 1 || others.is_empty() {
            return Ok(None);
        }
        let multiplier = match others[..] {
            [only] => self.expression(only.ungrouped())?,
            _ => self.factors(node, &others)?.tokens,
        };
        if golden_exponent(golden[0]) == Some(1) {
            return Ok(Some(Written::form(
                node,
                Level::Atom,
                "floor_phi ( _ )",
                [multiplier],
            )));
        }
        let operands = [multiplier, self.factors(node, &others)?.tokens];
        Ok(Some(Written::form(
            node,
            Level::Sum,
            "floor_phi ( _ ) + _",
            operands,
        )))
    }
}

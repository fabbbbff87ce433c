//! Congruences and divisibility.
//!
//! `k = 1 mod 4` is a congruence, since nobody writes the remainder of a numeral. `grundy = n mod 4` and
//! `x mod 4 = y mod 4` are about remainders. `x = y mod 2` may be either: it is read as a remainder, with a warning.

use super::recognise::{is_equation, is_negated, numeral};
use super::{Tokens, Writer, Written, fill};
use crate::excerpt::spaced_out;
use crate::fault::{Fault, Result};
use crate::level::Level;
use crate::token::Token;
use crate::tree::{Kind, Node};
use crate::warning::Doubt;

/// What becomes of the right side of a relation.
pub(super) enum Reading {
    AsTyped,
    /// A remainder that gets parentheses, so that no reader takes it for a congruence.
    SetOff,
    Congruence,
}

pub(super) fn is_remainder(node: &Node) -> bool {
    node.kind == Kind::Product
        && node
            .tokens()
            .last()
            .is_some_and(|operator| operator.text == "mod")
}

impl<'t> Writer<'t> {
    pub(super) fn reading(
        &mut self,
        left: &'t Node,
        relation: &Token,
        right: &'t Node,
    ) -> Result<Reading> {
        let subject = left.ungrouped();
        if !is_equation(relation) || is_remainder(subject) || subject.kind == Kind::Value {
            return Ok(Reading::AsTyped);
        }
        if right.kind == Kind::Sum && right.children().into_iter().any(is_remainder) {
            return Err(Fault::RemainderInSum.at(&right.place));
        }
        if !is_remainder(right) {
            return Ok(Reading::AsTyped);
        }
        let is_of_numeral =
            matches!(right.children()[..], [dividend, _] if numeral(dividend).is_some());
        if numeral(subject).is_some() && !is_of_numeral {
            return Ok(Reading::AsTyped);
        }
        // Programs have no congruences, so `%` has one reading.
        if right
            .tokens()
            .iter()
            .any(|operator| &self.text[operator.place.clone()] == "%")
        {
            return Ok(Reading::SetOff);
        }
        if is_of_numeral {
            return Ok(Reading::Congruence);
        }
        self.warn_of_remainder(left, relation, right)?;
        Ok(Reading::SetOff)
    }

    /// `k = 1 mod 4`
    pub(super) fn bare_congruence(&mut self, node: &'t Node) -> Result<Written> {
        let sides = node.children();
        let remainder = sides[1].children();
        let tokens = self.congruence(
            node,
            [sides[0], remainder[0]],
            remainder[1],
            node.tokens()[0],
        )?;
        self.warnings
            .push(Doubt::Congruence(spaced_out(&tokens)).at(&node.place));
        Ok(Written {
            tokens,
            level: Level::Comparison,
        })
    }

    fn warn_of_remainder(
        &mut self,
        left: &'t Node,
        relation: &Token,
        right: &'t Node,
    ) -> Result<()> {
        let mut factors = right.children();
        let modulus = self.shown(
            factors.pop().expect("a remainder has a modulus"),
            Level::Atom,
        )?;
        let dividend = spaced_out(&self.factors(right, &factors)?.tokens);
        let relation = &relation.text;
        let doubt = Doubt::Remainder {
            remainder: format!(
                "{} {relation} {}",
                self.shown(left, Level::Bitwise)?,
                self.shown(right, Level::Atom)?
            ),
            congruence: format!(
                "({} - {dividend}) mod {modulus} {relation} 0",
                self.shown(left, Level::Sum)?
            ),
        };
        self.warnings
            .push(doubt.at(&(left.place.start..right.place.end)));
        Ok(())
    }

    /// `(a - b) mod m = 0`, or the `a mod m = b` that a person would write if b is known to be a remainder.
    pub(super) fn congruence(
        &mut self,
        node: &Node,
        [left, right]: [&'t Node; 2],
        modulus: &'t Node,
        relation: &Token,
    ) -> Result<Tokens> {
        let relation = if is_negated(relation) { "!=" } else { "=" };
        let divisor = self.operand(modulus, Level::Atom)?;
        let residue = numeral(right);
        let bound = numeral(modulus).unwrap_or(1);
        if residue.is_some_and(|residue| (0..bound).contains(&residue)) {
            let operands = [
                self.operand(left, Level::Product)?,
                divisor,
                self.expression(right)?,
            ];
            return Ok(fill(node, &format!("_ mod _ {relation} _"), operands));
        }
        let (sign, right) = match right.kind {
            Kind::Negation => ("+", right.children()[0]),
            _ => ("-", right),
        };
        let operands = [
            self.operand(left, Level::Sum)?,
            self.operand(right, Level::Div)?,
            divisor,
        ];
        Ok(fill(
            node,
            &format!("( _ {sign} _ ) mod _ {relation} 0"),
            operands,
        ))
    }

    pub(super) fn divides(&mut self, node: &'t Node) -> Result<Written> {
        let sides = node.children();
        let relation = if node.word() == "∤" { "!=" } else { "=" };
        let operands = [
            self.operand(sides[1], Level::Product)?,
            self.operand(sides[0], Level::Atom)?,
        ];
        Ok(Written::form(
            node,
            Level::Comparison,
            &format!("_ mod _ {relation} 0"),
            operands,
        ))
    }

    /// `4 | n` is a number, and where a condition is wanted it can only have been meant as "4 divides n".
    pub(super) fn refuse_bar(&mut self, condition: &'t Node) -> Result<()> {
        let node = condition.ungrouped();
        if node.kind != Kind::Bitwise || node.word() != "|" {
            return Ok(());
        }
        let [divisor, multiple] = node.children()[..] else {
            return Ok(());
        };
        let fault = Fault::BarAsDivides {
            divisor: self.shown(divisor, Level::Loosest)?,
            multiple: self.shown(multiple, Level::Loosest)?,
            test: spaced_out(&self.divides(node)?.tokens),
        };
        Err(fault.at(&node.place))
    }
}

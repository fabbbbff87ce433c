//! Comparisons, congruences and divisibility.
//!
//! `k = 1 mod 4` is a congruence, since nobody writes the remainder of a numeral. `grundy = n mod 4` and
//! `x mod 4 = y mod 4` are about remainders. `x = y mod 2` may be either: it is read as a remainder, with a warning.

use super::{Tokens, Writer, Written, fill, join};
use crate::excerpt::spaced_out;
use crate::fault::{Fault, Result};
use crate::print::Level;
use crate::token::Token;
use crate::tree::{Kind, Node};
use crate::warning::Doubt;

/// The value of a numeral, with or without a minus sign, if it is not too large.
pub(super) fn numeral(node: &Node) -> Option<i128> {
    match node.kind {
        Kind::Numeral => node.word().parse().ok(),
        Kind::Negation => numeral(node.children()[0]).map(|value| -value),
        _ => None,
    }
}

fn is_remainder(node: &Node) -> bool {
    node.kind == Kind::Product
        && node
            .tokens()
            .last()
            .is_some_and(|operator| operator.text == "mod")
}

fn is_negated(relation: &Token) -> bool {
    ["!=", "≢"].contains(&relation.text.as_str())
}

fn is_equation(relation: &Token) -> bool {
    ["=", "≡"].contains(&relation.text.as_str()) || is_negated(relation)
}

/// The members of a tuple, or else the node alone.
pub(super) fn components(node: &Node) -> Vec<&Node> {
    if node.kind == Kind::Tuple {
        node.children()
    } else {
        vec![node]
    }
}

/// The components of a node that must have so many.
pub(super) fn components_of_length(node: &Node, wanted: usize) -> Result<Vec<&Node>> {
    let components = components(node);
    if components.len() != wanted {
        return Err(Fault::TupleLength {
            wanted,
            found: components.len(),
        }
        .at(&node.place));
    }
    Ok(components)
}

/// Conditions that are each one comparison, joined by `and` or `or`.
pub(super) fn junction(node: &Node, conditions: Vec<Tokens>, level: Level) -> Written {
    let word = if level == Level::And { "and" } else { "or" };
    let level = if conditions.len() == 1 {
        Level::Comparison
    } else {
        level
    };
    Written {
        tokens: join(node, conditions, word),
        level,
    }
}

impl<'t> Writer<'t> {
    pub(super) fn comparison(&mut self, node: &'t Node) -> Result<Written> {
        let relations = node.tokens();
        let mut sides = node.children();
        let modulus = sides.pop_if(|last| last.kind == Kind::Modulus);
        if modulus.is_some() || sides[0].kind == Kind::Tuple {
            return self.equations(node, &sides, modulus);
        }
        let mut tokens = self.in_place(sides[0], Level::Bitwise)?;
        for (pair, relation) in sides.windows(2).zip(&relations) {
            let (left, right) = (pair[0], pair[1]);
            tokens.push((*relation).clone());
            let bare_left = left.ungrouped();
            let is_plain = !is_equation(relation)
                || !is_remainder(right)
                || is_remainder(bare_left)
                || bare_left.kind == Kind::Value;
            if is_plain {
                tokens.extend(self.in_place(right, Level::Bitwise)?);
                continue;
            }
            // Programs have no congruences, so `%` has one reading.
            let is_percent = right
                .tokens()
                .iter()
                .any(|operator| &self.text[operator.place.clone()] == "%");
            if let [residue, modulus] = right.children()[..]
                && numeral(residue).is_some()
                && !is_percent
            {
                if relations.len() > 1 {
                    return Err(Fault::ChainedCongruence.at(&node.place));
                }
                let tokens = self.congruence(node, [left, residue], modulus, relation)?;
                self.warnings
                    .push(Doubt::Congruence(spaced_out(&tokens)).at(&node.place));
                return Ok(Written {
                    tokens,
                    level: Level::Comparison,
                });
            }
            if numeral(bare_left).is_some() && numeral(right.children()[0]).is_none() {
                tokens.extend(self.in_place(right, Level::Bitwise)?);
                continue;
            }
            if !is_percent {
                self.warn_of_remainder(left, relation, right)?;
            }
            tokens.extend(self.operand(right, Level::Atom)?);
        }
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

    /// A comparison of tuples, or one with a modulus, component by component.
    fn equations(
        &mut self,
        node: &'t Node,
        sides: &[&'t Node],
        modulus: Option<&'t Node>,
    ) -> Result<Written> {
        let relations = node.tokens();
        let is_fit = |relation: &&Token| {
            is_equation(relation) && (relations.len() == 1 || !is_negated(relation))
        };
        if !relations.iter().all(is_fit) {
            let fault = if modulus.is_some() {
                Fault::ModulusOfOrder
            } else {
                Fault::Tuple
            };
            return Err(fault.at(&node.place));
        }
        let mut conditions = Vec::new();
        for pair in sides.windows(2) {
            let lefts = components(pair[0]);
            let rights = components_of_length(pair[1], lefts.len())?;
            for (left, right) in lefts.into_iter().zip(rights) {
                conditions.push(match modulus {
                    Some(modulus) => {
                        self.congruence(node, [left, right], modulus.children()[0], relations[0])?
                    }
                    None => self.equation(node, [left, right], &relations[0].text)?,
                });
            }
        }
        Ok(junction(
            node,
            conditions,
            if is_negated(relations[0]) {
                Level::Or
            } else {
                Level::And
            },
        ))
    }

    pub(super) fn equation(
        &mut self,
        node: &Node,
        [left, right]: [&'t Node; 2],
        relation: &str,
    ) -> Result<Tokens> {
        let level = if is_remainder(right) {
            Level::Atom
        } else {
            Level::Bitwise
        };
        let sides = [
            self.operand(left, Level::Bitwise)?,
            self.operand(right, level)?,
        ];
        Ok(fill(node, &format!("_ {relation} _"), sides))
    }

    /// `(a - b) mod m = 0`, or the `a mod m = b` that a person would write if b is known to be a remainder.
    fn congruence(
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

    /// `n = 1 or 2 or 3`
    pub(super) fn refuse_alternatives(&mut self, node: &'t Node) -> Result<()> {
        let operands = node.children();
        let first = operands[0];
        let is_equation =
            first.kind == Kind::Comparison && first.word() == "=" && first.parts.len() == 3;
        if node.kind != Kind::Or
            || !is_equation
            || operands[1..].iter().any(|other| numeral(other).is_none())
        {
            return Ok(());
        }
        let sides = first.children();
        let members = self.list(node, &[&sides[1..], &operands[1..]].concat())?;
        let membership = fill(node, "_ in { _ }", [self.expression(sides[0])?, members]);
        Err(Fault::Alternatives(spaced_out(&membership)).at(&node.place))
    }
}

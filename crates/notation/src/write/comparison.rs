//! Comparisons of numbers and of tuples.

use super::congruence::{Reading, is_remainder};
use super::recognise::{is_equation, is_negated, numeral};
use super::{Tokens, Writer, Written, fill, join};
use crate::excerpt::spaced_out;
use crate::fault::{Fault, Result};
use crate::level::Level;
use crate::token::Token;
use crate::tree::{Kind, Node};
use crate::warning::Doubt;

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
        for middle in &sides[1..sides.len() - 1] {
            self.warn_of_joined_conditions(
                middle,
                relations.iter().any(|relation| is_equation(relation)),
            );
        }
        let mut tokens = self.in_place(sides[0], Level::Bitwise)?;
        for (pair, relation) in sides.windows(2).zip(&relations) {
            let (left, right) = (pair[0], pair[1]);
            tokens.push((*relation).clone());
            match self.reading(left, relation, right)? {
                Reading::AsTyped => tokens.extend(self.in_place(right, Level::Bitwise)?),
                Reading::SetOff => tokens.extend(self.operand(right, Level::Atom)?),
                Reading::Congruence if relations.len() > 1 => {
                    return Err(Fault::ChainedCongruence.at(&node.place));
                }
                Reading::Congruence => return self.bare_congruence(node),
            }
        }
        Ok(Written {
            tokens,
            level: Level::Comparison,
        })
    }

    /// `x = 0 & y = 0` and `x = y // x > 0` are each one chain, with an operator in its middle term.
    fn warn_of_joined_conditions(&mut self, middle: &Node, has_equation: bool) {
        for operator in middle.tokens() {
            let doubt = match &self.text[operator.place.clone()] {
                sign @ ("&" | "|") if middle.kind == Kind::Bitwise => {
                    Doubt::BitwiseInChain(sign.into())
                }
                "//" if has_equation => Doubt::Slashes,
                "%" if has_equation => Doubt::Percent,
                _ => continue,
            };
            self.warnings.push(doubt.at(&operator.place));
        }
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
        if relations
            .iter()
            .any(|other| other.text != relations[0].text)
        {
            return Err(Fault::EqualAndCongruent.at(&node.place));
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

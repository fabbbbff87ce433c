//! Lists and their entries.

use super::{Writer, Written, fill, join};
use crate::fault::{Fault, Result};
use crate::level::Level;
use crate::token::{SUBSCRIPT, SubscriptedName, Token};
use crate::tree::{Node, Part};

impl<'t> Writer<'t> {
    /// `[T for R]`
    pub(super) fn list_over(&mut self, node: &'t Node) -> Result<Written> {
        let children = node.children();
        let ranges = self.ranges(children[1])?;
        if ranges.count > 1 {
            return Err(Fault::RangesInList.at(&children[1].place));
        }
        let operands = [self.expression(children[0])?, ranges.tokens];
        Ok(Written::form(node, Level::Atom, "[ _ for _ ]", operands))
    }

    /// `x_{i + 1}` is `x[i + 1]`.
    pub(super) fn subscripted(&mut self, node: &'t Node) -> Result<Written> {
        let mut tokens = Vec::new();
        for part in &node.parts {
            match part {
                Part::Node(list) if tokens.is_empty() => {
                    tokens = self.operand(list, Level::Atom)?
                }
                Part::Node(term) => tokens.extend(self.expression(term)?),
                Part::Token(token) => match token.text.as_str() {
                    SUBSCRIPT => {}
                    "{" => tokens.push(Token::made("[", &token.place)),
                    "}" => tokens.push(Token::made("]", &token.place)),
                    _ => tokens.push(token.clone()),
                },
            }
        }
        Ok(Written {
            tokens,
            level: Level::Atom,
        })
    }
}

/// `x_i` is `x[i]`.
pub(super) fn entry(node: &Node) -> Written {
    let name = SubscriptedName::of(node.word()).expect("an entry has a subscript");
    let word = |text: &str| vec![Token::made(text, &node.place)];
    let index = join(node, name.factors.into_iter().map(word).collect(), "*");
    Written {
        tokens: fill(node, "_ [ _ ]", [word(&name.list), index]),
        level: Level::Atom,
    }
}

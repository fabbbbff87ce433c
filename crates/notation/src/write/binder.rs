//! The forms over ranges.

use super::{Tokens, Writer, Written, fill};
use crate::fault::Result;
use crate::level::Level;
use crate::token::{Role, Token};
use crate::tree::{Kind, Node};

/// The node's first word, which is no name even if it is spelt like one.
fn binder(node: &Node) -> Tokens {
    vec![node.tokens()[0].clone().with_role(Role::Binder)]
}

impl<'t> Writer<'t> {
    /// `sum R: T` and its kin, however they are typed.
    pub(super) fn quantifier(&mut self, node: &'t Node) -> Result<Written> {
        let (ranges, body) = match node.children()[..] {
            [ranges, body] | [body, ranges] if ranges.kind == Kind::Ranges => (ranges, body),
            _ => unreachable!("a form over ranges has ranges and a body"),
        };
        let word = node.word();
        let outer = self.tuple_indices;
        let mut ranges = match word {
            "min" | "max" => self.ranges_without_filter(ranges)?,
            "sum" | "count" | "xor" => self.ranges_without_repeats(ranges)?,
            _ => self.ranges(ranges)?,
        };
        if word == "least" {
            set_off_low_end(node, &mut ranges.tokens);
        }
        if ["exists", "all", "count", "least"].contains(&word) {
            self.refuse_bar(body)?;
        }
        let body = match (ranges.filter, word) {
            (None, _) => self.expression(body)?,
            (Some(filter), "sum" | "xor") => {
                fill(node, "if _ then _ else 0", [filter, self.expression(body)?])
            }
            (Some(filter), "all") => fill(
                node,
                "_ implies _",
                [filter, self.operand(body, Level::Implies)?],
            ),
            (Some(filter), _) => fill(node, "_ and _", [filter, self.operand(body, Level::And)?]),
        };
        self.tuple_indices = outer;
        let operands = [binder(node), ranges.tokens, body];
        Ok(Written::form(node, Level::Loosest, "_ _ : _", operands))
    }

    pub(super) fn mex(&mut self, node: &'t Node) -> Result<Written> {
        let mut members = node.children();
        members.retain(|child| ![Kind::Ranges, Kind::Where].contains(&child.kind));
        let outer = self.tuple_indices;
        let choices = self.choices(node)?;
        let set = [self.list(node, &members)?, choices].concat();
        self.tuple_indices = outer;
        Ok(Written::form(
            node,
            Level::Atom,
            "_ { _ }",
            [binder(node), set],
        ))
    }

    /// The `for` and the `where` of a move or a set. They are written before what stands inside their ranges.
    pub(super) fn choices(&mut self, node: &'t Node) -> Result<Tokens> {
        let mut tokens = Vec::new();
        let mut filter = None;
        if let Some(ranges) = node.child(Kind::Ranges) {
            let written = self.ranges(ranges)?;
            tokens.extend(fill(ranges, "for _", [written.tokens]));
            filter = written.filter;
        }
        match (filter, node.child(Kind::Where)) {
            (None, None) => {}
            (None, Some(clause)) => tokens.extend(self.clause(clause)?),
            (Some(filter), None) => tokens.extend(fill(node, "where _", [filter])),
            (Some(filter), Some(clause)) => {
                let condition = self.operand(clause.children()[0], Level::And)?;
                tokens.extend(fill(clause, "where _ and _", [filter, condition]));
            }
        }
        Ok(tokens)
    }
}

/// To the checker, `least - 1` and `least xor(x)` start with a name and an operator.
fn set_off_low_end(node: &Node, range: &mut Tokens) {
    if !["-", "xor"].contains(&range[0].text.as_str()) {
        return;
    }
    let mut depth = 0;
    for (index, token) in range.iter().enumerate() {
        match token.text.as_str() {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            "<" | "<=" if depth == 0 => {
                range.insert(index, Token::made(")", &node.place));
                range.insert(0, Token::made("(", &node.place));
                return;
            }
            _ => {}
        }
    }
}

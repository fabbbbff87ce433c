//! Declarations and their clauses.

use super::{Tokens, Writer, fill, join};
use crate::fault::{Fault, Result};
use crate::level::Level;
use crate::token::Token;
use crate::tree::{Kind, Node, Part};

impl<'t> Writer<'t> {
    /// A named set gives no declaration.
    pub(crate) fn declaration(&mut self, node: &'t Node) -> Result<Option<Tokens>> {
        match node.kind {
            Kind::NamedSet => self.name_set(node).map(|()| None),
            Kind::Octal => Ok(Some(octal(node))),
            Kind::Move => self.rule(node).map(Some),
            _ => self.clauses(node).map(Some),
        }
    }

    fn clauses(&mut self, node: &'t Node) -> Result<Tokens> {
        let mut tokens = Vec::new();
        for part in &node.parts {
            match part {
                Part::Token(token) => tokens.push(token.clone()),
                Part::Node(child) => tokens.extend(self.clause(child)?),
            }
        }
        Ok(tokens)
    }

    fn clause(&mut self, node: &'t Node) -> Result<Tokens> {
        match node.kind {
            Kind::FullStop => Ok(Vec::new()),
            Kind::Defines => Ok(fill(node, "=", [])),
            Kind::NewNames => Ok(fill(node, "( _ )", [self.list(node, &node.children())?])),
            Kind::Follower => self.follower(node),
            Kind::For | Kind::Where | Kind::Body => {
                self.refuse_bar(node.children()[0])?;
                self.copy(node, Level::Loosest)
            }
            _ => self.expression(node),
        }
    }

    fn rule(&mut self, node: &'t Node) -> Result<Tokens> {
        let mut tokens = vec![node.tokens()[0].clone()];
        tokens.extend(self.follower(node.children()[0])?);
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

    /// Groups in parentheses joined by `+` are a sum of positions. Anything else is one position, and gets parentheses if
    /// it has none.
    fn follower(&mut self, node: &'t Node) -> Result<Tokens> {
        let terms = node.children();
        let parts = match terms[..] {
            [sum] if sum.kind == Kind::Sum && sum.tokens().iter().all(|sign| sign.text == "+") => {
                sum.children()
            }
            [product]
                if product.kind == Kind::Juxtaposition
                    && product.children()[0].kind == Kind::Group =>
            {
                return Err(Fault::AdjacentGroups.at(&node.place));
            }
            _ => vec![terms[0]],
        };
        if terms.len() > 1
            || !parts
                .iter()
                .all(|part| matches!(part.kind, Kind::Group | Kind::Tuple))
        {
            return Ok(fill(node, "( _ )", [self.list(node, &terms)?]));
        }
        let written = parts
            .into_iter()
            .map(|part| self.copy(part, Level::Loosest))
            .collect::<Result<_>>()?;
        Ok(join(node, written, "+"))
    }
}

/// The code is one token, with a digit before its point.
fn octal(node: &Node) -> Tokens {
    let tokens = node.tokens();
    let (keyword, pieces) = (tokens[0], &tokens[1..]);
    let mut code = String::from(if pieces[0].is_numeral() { "" } else { "0" });
    for piece in pieces {
        code += if piece.is_numeral() { &piece.text } else { "." };
    }
    let place = pieces[0].place.start..pieces[pieces.len() - 1].place.end;
    vec![keyword.clone(), Token::made(&code, &place)]
}

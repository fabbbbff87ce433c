//! Declarations and their clauses.

use super::{Tokens, Writer, fill, join};
use crate::fault::{Fault, Result};
use crate::level::Level;
use crate::token::Token;
use crate::tree::{Kind, Node, Part};

impl<'t> Writer<'t> {
    /// A named set or irrational number gives no declaration.
    pub(crate) fn declaration(&mut self, node: &'t Node) -> Result<Option<Tokens>> {
        match node.kind {
            Kind::NamedSet => self.name_set(node).map(|()| None),
            Kind::IrrationalLet => {
                let children = node.children();
                let surd = self.surd(children[2])?;
                self.irrationals.insert(children[0].word(), surd);
                Ok(None)
            }
            Kind::Octal => Ok(Some(octal(node))),
            Kind::Move => self.game_move(node).map(Some),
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

    pub(crate) fn clause(&mut self, node: &'t Node) -> Result<Tokens> {
        match node.kind {
            Kind::FullStop | Kind::Decreasing => Ok(Vec::new()),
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

    fn game_move(&mut self, node: &'t Node) -> Result<Tokens> {
        let keyword = vec![node.tokens()[0].clone()];
        let outer = self.tuple_indices;
        let choices = self.choices(node)?;
        let follower = self.follower(node.children()[0])?;
        self.tuple_indices = outer;
        Ok([keyword, follower, choices].concat())
    }

    /// A `let rec` of this name whose body holds the terms after `decreasing`, so that the checker can tell whether
    /// they are numbers.
    pub(crate) fn decreasing(
        &mut self,
        function: &'t Node,
        hint: &'t Node,
        name: &str,
    ) -> Result<Tokens> {
        let operands = [
            self.clause(function.children()[1])?,
            self.list(hint, &hint.children())?,
        ];
        Ok(fill(
            hint,
            &format!("let rec {name} _ = max ( 0 , _ )"),
            operands,
        ))
    }

    fn follower(&mut self, node: &'t Node) -> Result<Tokens> {
        Ok(join(node, self.positions(node)?, "+"))
    }

    /// Groups in parentheses joined by `+` are a sum of positions. Anything else is one position, and gets parentheses if
    /// it has none.
    pub(crate) fn positions(&mut self, node: &'t Node) -> Result<Vec<Tokens>> {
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
            return Ok(vec![fill(node, "( _ )", [self.list(node, &terms)?])]);
        }
        parts
            .into_iter()
            .map(|part| self.copy(part, Level::Loosest))
            .collect()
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

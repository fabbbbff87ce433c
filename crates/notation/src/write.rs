//! Writes trees out as tokens of the checker's grammar, each with the place in the user's file that it comes from.
//!
//! A form that the checker has is copied, with the parentheses that the user typed and no others. Any other form is
//! replaced by one that the checker has, and gets parentheses only where they matter. So a file gives the same statement
//! however it is typed, and the checker's parser still refuses what two readers would read differently.

mod binder;
mod comparison;
mod congruence;
mod declaration;
mod dots;
mod ends;
mod list;
mod polynomial;
mod range;
mod recognise;
mod rounding;
mod set;
mod surd;

use crate::ascii::AsciiNames;
use crate::excerpt::spaced_out;
use crate::fault::{Fault, Result};
use crate::level::Level;
use crate::token::{Role, Token};
use crate::tree::{Kind, Node, Part};
use crate::warning::Warning;
use std::collections::HashMap;
use surd::Surd;

/// Named sets, squares and tuples repeat text, so a short file could otherwise grow without bound.
const MAX_NODES: usize = 1 << 20;
const MAX_DEPTH: usize = 400;

type Tokens = Vec<Token>;

/// An expression in the checker's grammar.
#[derive(Clone)]
struct Written {
    tokens: Tokens,
    /// How tightly it binds.
    level: Level,
}

impl Written {
    /// The form with each `_` replaced by the next of the operands. Its own tokens are blamed on the node.
    fn form(
        node: &Node,
        level: Level,
        form: &str,
        operands: impl IntoIterator<Item = Tokens>,
    ) -> Written {
        Written {
            tokens: fill(node, form, operands),
            level,
        }
    }

    /// Fit to stand where this level is wanted.
    fn at(self, level: Level, node: &Node) -> Tokens {
        if self.level < level {
            fill(node, "( _ )", [self.tokens])
        } else {
            self.tokens
        }
    }
}

fn fill(node: &Node, form: &str, operands: impl IntoIterator<Item = Tokens>) -> Tokens {
    let mut operands = operands.into_iter();
    let mut tokens = Vec::new();
    for word in form.split(' ') {
        match word {
            "_" => tokens.extend(
                operands
                    .next()
                    .expect("the form has an operand for each `_`"),
            ),
            _ => tokens.push(Token::made(word, &node.place)),
        }
    }
    tokens
}

fn join(node: &Node, items: Vec<Tokens>, separator: &str) -> Tokens {
    let mut items = items.into_iter();
    let mut tokens = items.next().unwrap_or_default();
    for item in items {
        tokens.push(Token::made(separator, &node.place));
        tokens.extend(item);
    }
    tokens
}

pub(crate) struct Writer<'t> {
    text: &'t str,
    /// What each named set stands for.
    sets: HashMap<&'t str, &'t Node>,
    irrationals: HashMap<&'t str, Surd>,
    names: &'t AsciiNames,
    /// How many of the ranges around the current node count through a set of tuples.
    tuple_indices: usize,
    pub warnings: Vec<Warning>,
    nodes: usize,
    depth: usize,
}

impl<'t> Writer<'t> {
    pub(crate) fn new(text: &'t str, names: &'t AsciiNames) -> Writer<'t> {
        Writer {
            text,
            sets: HashMap::new(),
            irrationals: HashMap::new(),
            names,
            tuple_indices: 0,
            warnings: Vec::new(),
            nodes: 0,
            depth: 0,
        }
    }

    /// An expression that stands alone, or between brackets or commas.
    pub(crate) fn expression(&mut self, node: &'t Node) -> Result<Tokens> {
        self.operand(node, Level::Loosest)
    }

    /// An expression that must be a condition.
    pub(crate) fn condition(&mut self, node: &'t Node) -> Result<Tokens> {
        self.refuse_bar(node)?;
        self.expression(node)
    }

    /// An expression as the operand of a form that the user did not type.
    fn operand(&mut self, node: &'t Node, level: Level) -> Result<Tokens> {
        Ok(self.write(node, level)?.at(level, node))
    }

    /// An expression where the user typed it.
    fn in_place(&mut self, node: &'t Node, level: Level) -> Result<Tokens> {
        match node.kind {
            Kind::If | Kind::Quantifier | Kind::Sum | Kind::Product => self.expression(node),
            _ => self.operand(node, level),
        }
    }

    /// The node's own tokens, and its children in their places.
    fn copy(&mut self, node: &'t Node, level: Level) -> Result<Tokens> {
        let mut tokens = Vec::new();
        for part in &node.parts {
            match part {
                Part::Token(token) => tokens.push(token.clone()),
                Part::Node(child) => tokens.extend(self.in_place(child, level)?),
            }
        }
        Ok(tokens)
    }

    fn copied(&mut self, node: &'t Node, own: Level, operands: Level) -> Result<Written> {
        Ok(Written {
            tokens: self.copy(node, operands)?,
            level: own,
        })
    }

    /// For a message.
    fn shown(&mut self, node: &'t Node, level: Level) -> Result<String> {
        Ok(spaced_out(&self.operand(node, level)?))
    }

    fn write(&mut self, node: &'t Node, wanted: Level) -> Result<Written> {
        self.nodes += 1;
        if self.nodes > MAX_NODES || self.depth == MAX_DEPTH {
            return Err(Fault::TooLarge.at(&node.place));
        }
        self.depth += 1;
        let written = self.write_by_kind(node, wanted);
        self.depth -= 1;
        written
    }

    fn write_by_kind(&mut self, node: &'t Node, wanted: Level) -> Result<Written> {
        match node.kind {
            Kind::If => {
                self.refuse_bar(node.children()[0])?;
                self.copied(node, Level::Loosest, Level::Loosest)
            }
            Kind::Quantifier | Kind::BigOperator => self.quantifier(node),
            Kind::Mex => self.mex(node),
            Kind::ListOver => self.list_over(node),
            Kind::Subscripted => self.subscripted(node),
            Kind::Entry => Ok(list::entry(node)),
            Kind::Iff => self.connective(node, Level::Iff, Level::Implies),
            Kind::Implies => self.connective(node, Level::Implies, Level::Implies),
            Kind::Or => self.connective(node, Level::Or, Level::And),
            Kind::And => self.connective(node, Level::And, Level::Not),
            Kind::Not => self.connective(node, Level::Not, Level::Not),
            Kind::Comparison => self.comparison(node),
            Kind::Membership => self.membership(node),
            Kind::Divides => self.divides(node),
            Kind::Bitwise => self.copied(node, Level::Bitwise, Level::Atom),
            Kind::Sum => self.copied(node, Level::Sum, Level::Div),
            Kind::Product => self.product(node),
            // `-2x` may be written `-2 * x`, unless it must stay one operand.
            Kind::Negation if wanted == Level::Atom => self.copied(node, Level::Atom, Level::Atom),
            Kind::Negation => self.copied(node, Level::Product, Level::Product),
            Kind::Juxtaposition => self.factors(node, &node.children()),
            Kind::Power => self.power(node),
            Kind::Call | Kind::Builtin | Kind::Fold | Kind::Value => self.call(node),
            // It may yet become `0 = 0`.
            Kind::Truth => {
                let word = Token::made(&node.word().to_lowercase(), &node.place);
                Ok(Written {
                    tokens: vec![word.with_role(Role::Truth)],
                    level: Level::Comparison,
                })
            }
            Kind::NewList => {
                let children = node.children();
                let operands = [self.expression(children[0])?, self.expression(children[1])?];
                Ok(Written::form(node, Level::Atom, "_ [ 1 .. _ ]", operands))
            }
            Kind::Absolute => {
                let inner = self.expression(node.children()[0])?;
                Ok(Written::form(node, Level::Atom, "abs ( _ )", [inner]))
            }
            Kind::Floor | Kind::Ceiling => self.rounding(node),
            Kind::Fraction => Err(Fault::Slash.at(&node.place)),
            Kind::Golden | Kind::Root | Kind::NamedIrrational => {
                Err(Fault::Irrational.at(&node.place))
            }
            Kind::Tuple => Err(Fault::Tuple.at(&node.place)),
            _ => self.copied(node, Level::Atom, Level::Loosest),
        }
    }

    fn connective(&mut self, node: &'t Node, own: Level, operands: Level) -> Result<Written> {
        for child in node.children() {
            self.refuse_bar(child)?;
        }
        self.refuse_alternatives(node)?;
        let mut tokens = Vec::new();
        for part in &node.parts {
            match part {
                Part::Token(arrow) if arrow.text == "->" => {
                    tokens.push(Token::made("implies", &arrow.place))
                }
                Part::Token(token) => tokens.push(token.clone()),
                Part::Node(child) => tokens.extend(self.in_place(child, operands)?),
            }
        }
        Ok(Written { tokens, level: own })
    }

    fn product(&mut self, node: &'t Node) -> Result<Written> {
        let mut tokens = Vec::new();
        let mut level = Level::Product;
        for part in &node.parts {
            match part {
                Part::Node(first) if tokens.is_empty() => {
                    tokens = self.operand(first, Level::Product)?
                }
                Part::Node(factor) => tokens.extend(self.operand(factor, Level::Atom)?),
                Part::Token(operator) => {
                    level = match operator.text.as_str() {
                        "/" => return Err(Fault::Slash.at(&operator.place)),
                        "div" => Level::Div,
                        "mod" => Level::Mod,
                        _ => level,
                    };
                    tokens.push(operator.clone());
                }
            }
        }
        Ok(Written { tokens, level })
    }

    /// The product of one or more factors.
    fn factors(&mut self, node: &Node, factors: &[&'t Node]) -> Result<Written> {
        let mut written = vec![self.operand(factors[0], Level::Product)?];
        for factor in &factors[1..] {
            written.push(self.operand(factor, Level::Atom)?);
        }
        Ok(Written {
            tokens: join(node, written, "*"),
            level: Level::Product,
        })
    }

    /// A square is a product, of which the methods know more than of `pow`.
    fn power(&mut self, node: &'t Node) -> Result<Written> {
        let children = node.children();
        let (base, exponent) = (children[0], children[1]);
        if exponent.kind == Kind::Numeral && exponent.word() == "2" {
            return self.factors(node, &[base, base]);
        }
        let operands = [
            self.expression(base.ungrouped())?,
            self.expression(exponent.ungrouped())?,
        ];
        Ok(Written::form(node, Level::Atom, "pow ( _ , _ )", operands))
    }

    fn call(&mut self, node: &'t Node) -> Result<Written> {
        let mut tokens = Vec::new();
        for part in &node.parts {
            match part {
                Part::Token(token) => {
                    let text = match token.text.as_str() {
                        "{" => "(",
                        "}" => ")",
                        "P" | "N" => &token.text,
                        _ if node.kind == Kind::Value && token.is_word() => "grundy",
                        text => text,
                    };
                    tokens.push(Token::made(text, &token.place));
                }
                // `G((x, y))` has the position as its one argument.
                Part::Node(tuple)
                    if node.kind == Kind::Value
                        && tuple.kind == Kind::Tuple
                        && node.parts.len() == 4 =>
                {
                    tokens.extend(self.list(tuple, &tuple.children())?);
                }
                Part::Node(argument) => tokens.extend(self.expression(argument)?),
            }
        }
        match node.kind {
            Kind::Builtin => tokens[0].role = Role::Builtin,
            Kind::Fold => tokens[0].role = Role::Fold,
            _ => {}
        }
        Ok(Written {
            tokens,
            level: Level::Atom,
        })
    }

    /// Expressions with commas between them.
    fn list(&mut self, node: &Node, items: &[&'t Node]) -> Result<Tokens> {
        let written = items
            .iter()
            .map(|item| self.expression(item))
            .collect::<Result<_>>()?;
        Ok(join(node, written, ","))
    }
}

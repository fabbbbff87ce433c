//! A recursive-descent parser for declarations and hints.
//!
//! The only way past a token is `take`, which puts it among the parts of the node being built, and a declaration must be
//! read to its end. So no token can be dropped.
//!
//! The parser resolves names, because a name that the file declares hides a word such as `true` or `G`. Whether numbers
//! and conditions stand in their right places is left to the checker's parser.

mod advice;
mod binder;
mod declaration;
mod expression;
mod hint;
mod irrational;
mod lemma;
mod list;
mod operand;
mod range;
mod scope;
mod split;
#[cfg(test)]
mod tests;

use crate::fault::Diagnostic;
use crate::fault::{Fault, Result};
use crate::token::{Gap, SUBSCRIPT, Token};
use crate::tree::{Kind, Node, Part};
use scope::{Meaning, Scope};
use split::BRACKETS;
use std::collections::BTreeSet;
use std::ops::Range;

/// Above what the checker's limit on nesting can need, and far below what the stack holds.
const MAX_DEPTH: usize = 140;

pub(crate) struct Trees {
    /// The declarations that are no hints, in order.
    pub declarations: Vec<Node>,
    pub measures: Vec<Node>,
    pub proofs: Vec<ProofTrees>,
    /// The names that an obligation may bind.
    pub inner_names: BTreeSet<String>,
}

pub(crate) struct ProofTrees {
    pub heading: Node,
    /// Its `let`s, lemmas and other hints.
    pub items: Vec<Node>,
}

/// Hints are read last, since they may use a `let` that is declared after them.
pub(crate) fn file(text: &str, tokens: Vec<Token>) -> Result<Trees> {
    let sections = split::sections(tokens);
    let mut scope = Scope::default();
    scope.inner_names.insert(hint::SMALLER_VALUE.into());
    let declarations = read_all(text, &sections.declarations, &mut scope)?;
    let measures = read_all(text, &sections.measures, &mut scope)?;
    let mut proofs = Vec::new();
    for proof in &sections.proofs {
        let outer = scope.depth();
        let mut items = read_all(text, proof, &mut scope)?;
        scope.leave(outer);
        let heading = items.remove(0);
        proofs.push(ProofTrees { heading, items });
    }
    Ok(Trees {
        declarations,
        measures,
        proofs,
        inner_names: scope.inner_names,
    })
}

/// `let`s and lemmas that stand in no file, so that any name may have been declared.
pub(crate) fn proof(text: &str, tokens: Vec<Token>) -> Result<Vec<Node>> {
    read_all(text, &split::proof_items(tokens), &mut Scope::open())
}

fn read_all(text: &str, declarations: &[Vec<Token>], scope: &mut Scope) -> Result<Vec<Node>> {
    let mut nodes = Vec::new();
    let is_recursive = |tokens: &[Token]| split::recursive_name(tokens).is_some();
    for group in declarations.chunk_by(|a, b| is_recursive(a) && is_recursive(b)) {
        for name in group
            .iter()
            .filter_map(|tokens| split::recursive_name(tokens))
        {
            scope.declare(name, Meaning::Function)?;
        }
        for tokens in group {
            split::check_brackets(tokens)?;
            let parser = Parser {
                text,
                tokens,
                next: 0,
                parts: Vec::new(),
                scope,
                depth: 0,
                closers: Closers::default(),
                later_part: None,
            };
            nodes.push(parser.declaration()?);
        }
    }
    Ok(nodes)
}

/// The operators that end the expression being read, where elsewhere they would continue it.
#[derive(Clone, Copy, Default)]
struct Closers {
    /// `|`, inside `|x - y|`.
    bar: bool,
    /// `mod`, on the right of `≡`.
    modulus: bool,
    /// `->`, in `by move`.
    arrow: bool,
}

struct Parser<'a> {
    text: &'a str,
    /// Those of one declaration.
    tokens: &'a [Token],
    next: usize,
    /// The parts of all the nodes that are not finished yet.
    parts: Vec<Part>,
    scope: &'a mut Scope,
    depth: usize,
    closers: Closers,
    /// Where the part starts that `later_part_first` has read already.
    later_part: Option<usize>,
}

/// Where the parts of a node begin.
#[derive(Clone, Copy)]
struct Start(usize);

impl<'a> Parser<'a> {
    fn token(&self, ahead: usize) -> Option<&'a Token> {
        self.tokens.get(self.next + ahead)
    }

    /// It is empty past the end of the declaration.
    fn peek(&self, ahead: usize) -> &'a str {
        self.token(ahead).map_or("", |token| &token.text)
    }

    fn at(&self, texts: &[&str]) -> bool {
        texts.contains(&self.peek(0))
    }

    fn touches(&self, ahead: usize) -> bool {
        self.token(ahead)
            .is_some_and(|token| token.gap == Gap::None)
    }

    /// How far ahead each token stands that is outside the brackets opened from here on, an opening one included. It
    /// ends at the bracket that closes an earlier one.
    fn outside_brackets(&self, from: usize) -> impl Iterator<Item = usize> {
        let mut depth: usize = 0;
        let with_depths = (from..).map_while(move |ahead| {
            let text = self.token(ahead)?.text.as_str();
            let is_outside = depth == 0;
            if BRACKETS.iter().any(|(open, _)| *open == text) {
                depth += 1;
            } else if BRACKETS.iter().any(|(_, close)| *close == text) {
                depth = depth.checked_sub(1)?;
            }
            Some(is_outside.then_some(ahead))
        });
        with_depths.flatten()
    }

    /// Reads two stretches of tokens, of which the second starts so far ahead and declares names for the first.
    fn later_part_first(
        &mut self,
        ahead: usize,
        read_earlier: impl FnOnce(&mut Self) -> Result<()>,
        read_later: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let outer = self.scope.depth();
        let earlier = self.next;
        let later = earlier + ahead;
        let start = self.start();

        self.next = later;
        read_later(self)?;
        let end = self.next;
        let later_parts = self.parts.split_off(start.0);

        self.next = earlier;
        let enclosing = self.later_part.replace(later);
        read_earlier(self)?;
        self.later_part = enclosing;
        if self.next != later {
            return Err(self.expected(&format!("`{}`", self.tokens[later].text)));
        }
        self.parts.extend(later_parts);
        self.next = end;
        self.scope.leave(outer);
        Ok(())
    }

    /// The place of the next token, or of the last if there is none.
    fn place(&self) -> &'a Range<usize> {
        &self.tokens[self.next.min(self.tokens.len() - 1)].place
    }

    fn typed(&self, place: &Range<usize>) -> &'a str {
        &self.text[place.clone()]
    }

    fn take(&mut self) -> &'a Token {
        let token = &self.tokens[self.next];
        self.next += 1;
        self.parts.push(Part::Token(token.clone()));
        token
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.peek(0) == text;
        if found {
            self.take();
        }
        found
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{text}`")))
        }
    }

    fn expected(&self, wanted: &str) -> Diagnostic {
        let wanted = wanted.to_string();
        let fault = match (self.token(0), self.advice_on_stray()) {
            // The word `position` has started a new declaration.
            (None, _) if self.behind(1) == "-" && ["P", "N"].contains(&self.behind(2)) => {
                Fault::OutcomeInWords(self.behind(2).into())
            }
            (Some(token), _) if token.text == SUBSCRIPT => Fault::Subscript,
            (None, _) => Fault::ExpectedAfter(wanted),
            (Some(token), Some(advice)) => Fault::Prose {
                found: self.shown(token),
                advice,
            },
            (Some(token), None) => Fault::Expected {
                wanted,
                found: self.shown(token),
            },
        };
        fault.at(self.place())
    }

    fn shown(&self, token: &Token) -> String {
        if token.place.is_empty() {
            "^".into()
        } else {
            self.typed(&token.place).into()
        }
    }

    fn start(&self) -> Start {
        Start(self.parts.len())
    }

    /// Makes one node of all that has been read since the start.
    fn finish(&mut self, start: Start, kind: Kind) {
        let parts = self.parts.split_off(start.0);
        self.parts.push(Part::Node(Node::new(kind, parts)));
    }

    /// Makes one node of all that `read` reads.
    fn node<T>(&mut self, kind: Kind, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let start = self.start();
        let result = read(self)?;
        self.finish(start, kind);
        Ok(result)
    }

    /// Makes a node of the next token alone.
    fn leaf(&mut self, kind: Kind) -> &'a Token {
        let start = self.start();
        let token = self.take();
        self.finish(start, kind);
        token
    }

    fn word(&mut self, kind: Kind) -> Result<&'a Token> {
        if self.token(0).is_some_and(Token::is_word) {
            Ok(self.leaf(kind))
        } else {
            Err(self.expected("a name"))
        }
    }

    /// The node that was finished last, if no token has been taken since.
    fn last_node(&self) -> Option<&Node> {
        match self.parts.last()? {
            Part::Node(node) => Some(node),
            Part::Token(_) => None,
        }
    }

    /// What the user typed for the part that was read last.
    fn last_typed(&self) -> &'a str {
        self.parts
            .last()
            .map_or("", |part| self.typed(part.place()))
    }

    /// One or more items with commas between them.
    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Every recursion of the parser passes through here.
    fn nested(
        &mut self,
        closers: Closers,
        read: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if self.depth == MAX_DEPTH {
            return Err(Fault::Nesting.at(self.place()));
        }
        let outer = std::mem::replace(&mut self.closers, closers);
        self.depth += 1;
        read(self)?;
        self.depth -= 1;
        self.closers = outer;
        Ok(())
    }
}

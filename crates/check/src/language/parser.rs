//! The parser's cursor, and the names in scope.

use super::{DECLARATIONS, FUNCTIONS, KEYWORDS, tokens};
use crate::prelude::*;

/// The most levels of parentheses, and the most coordinates, arguments, ranges or parameters in one list.
pub(super) const MAX_NESTING: usize = 64;

#[derive(Clone, Debug)]
pub(super) enum Meaning {
    Var(Var),
    Let(Vec<Var>, Expr),
    /// A predicate, and the number of its arguments.
    Given(Op, usize),
}

#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// The name of every variable, by its number.
    pub names: Vec<String>,
    /// The parameters and `let`s that no later declaration mentions.
    pub unused: BTreeSet<String>,
    pub(super) meanings: HashMap<String, Meaning>,
    /// The operations in all the text so far, written out.
    pub expanded: u64,
}

impl Scope {
    /// Gives a name to a new variable.
    pub fn bind(&mut self, name: &str) -> Result<Var> {
        self.define(name, Meaning::Var(self.names.len()))?;
        Ok(self.fresh(name))
    }

    /// A new variable that no text can mention.
    pub fn fresh(&mut self, name: &str) -> Var {
        self.names.push(name.into());
        self.names.len() - 1
    }

    /// Declares a `let`, given without its keyword.
    pub fn abbreviate(&mut self, text: &str) -> Result<()> {
        Parser::whole(text, self, |parser| parser.abbreviation())
    }

    /// Gives a name to the predicate `Op::Given(index)`.
    pub fn bind_given(&mut self, name: &str, index: usize, arity: usize) -> Result<()> {
        self.define(name, Meaning::Given(Op::Given(index), arity))
    }

    /// Takes the variables' names out of scope.
    pub fn hide(&mut self, vars: &[Var]) {
        for var in vars {
            self.meanings.remove(&self.names[*var]);
        }
    }

    /// Brings hidden variables back into scope.
    pub fn show(&mut self, vars: &[Var]) -> Result<()> {
        vars.iter()
            .try_for_each(|var| self.define(&self.names[*var].clone(), Meaning::Var(*var)))
    }

    pub(super) fn define(&mut self, name: &str, meaning: Meaning) -> Result<()> {
        let is_name =
            matches!(&tokens(name)?[..], [word, _] if word.is_word() && word.as_str() == name);
        let reserved =
            DECLARATIONS.contains(&name) || KEYWORDS.contains(&name) || FUNCTIONS.contains(&name);
        ensure!(
            is_name && !reserved,
            "syntax",
            "`{}` cannot be used as a name",
            name.escape_default()
        );
        let taken = self.meanings.contains_key(name);
        ensure!(
            !taken,
            "syntax",
            "`{name}` already has a meaning here; use another name, or drop this one"
        );
        self.meanings.insert(name.into(), meaning);
        Ok(())
    }

    pub fn term(&mut self, text: &str) -> Result<Expr> {
        Parser::whole(text, self, |parser| parser.term())
    }

    pub fn condition(&mut self, text: &str) -> Result<Expr> {
        Parser::whole(text, self, |parser| parser.condition())
    }

    /// A tuple of so many terms, such as `(k - 1, 2)`.
    pub fn tuple(&mut self, text: &str, length: usize) -> Result<Vec<Expr>> {
        Parser::whole(text, self, |parser| parser.tuple(length))
    }
}

pub(super) struct Parser<'a> {
    pub tokens: Vec<Span>,
    pub next: usize,
    pub scope: &'a mut Scope,
    pub nesting: usize,
    /// The coordinates, while the body of a claim is read. Only there may P, N and `grundy` appear.
    pub current: Option<Vec<Expr>>,
}

impl Parser<'_> {
    /// Reads all of the text with `read`.
    pub fn whole<T>(
        text: &str,
        scope: &mut Scope,
        read: impl FnOnce(&mut Parser) -> Result<T>,
    ) -> Result<T> {
        let mut parser = Parser {
            tokens: tokens(text)?,
            next: 0,
            scope,
            nesting: 0,
            current: None,
        };
        let result = read(&mut parser).map_err(|error| error.pointing(Some(parser.token())))?;
        parser
            .require(parser.peek().is_empty(), "the end")
            .map(|()| result)
    }

    pub fn token(&self) -> &Span {
        &self.tokens[self.next]
    }

    pub fn peek(&self) -> &str {
        self.token().as_str()
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek() == text;
        self.next += usize::from(found);
        found
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{text}`")))
        }
    }

    /// Unless the test passes, `what` was expected here.
    pub fn require(&self, test: bool, what: &str) -> Result<()> {
        if test {
            Ok(())
        } else {
            Err(self.expected(what))
        }
    }

    pub fn expected(&self, what: &str) -> Error {
        let found = if self.peek().is_empty() {
            "the end".into()
        } else {
            format!("`{}`", self.peek())
        };
        self.token()
            .error(format!("expected {what}, found {found}"))
    }

    pub fn word(&mut self) -> Result<Span> {
        self.require(self.token().is_word(), "a name")?;
        self.next += 1;
        Ok(self.tokens[self.next - 1].clone())
    }

    pub fn new_var(&mut self) -> Result<Var> {
        let name = self.word()?;
        self.scope
            .bind(name.as_str())
            .map_err(|error| error.pointing(Some(&name)))
    }

    /// One or more items with commas between them.
    pub fn list<T>(
        &mut self,
        most: usize,
        item: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            self.within(items.len() < most, "items in a list")?;
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn within(&self, fits: bool, what: &str) -> Result<()> {
        if fits {
            Ok(())
        } else {
            reject!("size-limit", "more than {MAX_NESTING} {what}")
        }
    }

    /// The text from the token numbered `first` to the last one read.
    pub fn since(&self, first: usize) -> Span {
        Span {
            end: self.tokens[self.next - 1].end,
            ..self.tokens[first].clone()
        }
    }

    pub fn node(&self, first: usize, kind: Kind) -> Result<Expr> {
        Expr::new(kind, Some(self.since(first))).limited()
    }
}

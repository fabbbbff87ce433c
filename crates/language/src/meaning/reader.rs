//! The state of reading the expressions of one declaration, or of one text in the evidence.

use super::lists::Lists;
use super::scope::{Coding, Scope};
use super::value::{List, Value};
use super::write_out::Writer;
use crate::error::{Error, Result, SizeError, SyntaxError};
use crate::game::Game;
use crate::span::Span;
use crate::syntax::{Expression, Grammar, MAX_ITEMS, Tuple};
use crate::tree::{Condition, ConditionKind, Kind, Term, TermKind, Tree};

/// One text is never so deep. Only `let`s that are read again, one within another, can get here.
const MAX_DEPTH: usize = 10 * MAX_ITEMS + 20;

/// Where an expression stands, which settles what it may hold.
#[derive(Clone, Copy)]
pub(super) enum Place<'a> {
    /// The body of a claim. Only here may `P`, `N` and `grundy` appear. It may have quantifiers with no bound.
    Body(&'a Game),
    /// A `let` that the body of a claim uses. It has no current position.
    LetInBody(&'a Game),
    Recursion,
    /// A text in the evidence. It may have quantifiers with no bound.
    Evidence,
    Elsewhere,
}

pub(super) struct Reader<'a> {
    pub scope: &'a mut Scope,
    pub place: Place<'a>,
    /// How many expressions are being read, one inside another.
    pub depth: usize,
}

/// A node that is within the limits, and that errors will quote as this text.
pub(super) fn node<K: Kind>(kind: K, span: &Span) -> Result<Tree<K>> {
    Tree::with_span(kind, Some(span.clone()))
        .limited()
        .map_err(|error| error.pointing(Some(span)))
}

pub(super) fn term(kind: TermKind, span: &Span) -> Result<Value> {
    node(kind, span).map(Value::Term)
}

pub(super) fn condition(kind: ConditionKind, span: &Span) -> Result<Value> {
    node(kind, span).map(Value::Condition)
}

impl<'a> Reader<'a> {
    pub fn new(scope: &'a mut Scope) -> Reader<'a> {
        Reader::at(scope, Place::Elsewhere)
    }

    pub fn at(scope: &'a mut Scope, place: Place<'a>) -> Reader<'a> {
        Reader {
            scope,
            place,
            depth: 0,
        }
    }

    pub fn lists<'b>(&'b mut self, span: &'b Span) -> Lists<'b> {
        Lists {
            scope: self.scope,
            span,
        }
    }

    /// Whether `[T for R]` is a code here.
    pub fn has_codes_for_lists(&self) -> bool {
        self.scope.coding == Coding::InEvidence
    }

    /// Whether a number may be taken for a code here, and a list for a number.
    pub fn knows_of_codes(&self) -> bool {
        self.has_codes_for_lists()
            || (self.scope.coding == Coding::InTrees && matches!(self.place, Place::Evidence))
    }

    pub fn value(&mut self, expression: &Expression) -> Result<Value> {
        self.checked_value(expression)
            .map_err(|error| error.pointing(Some(&expression.span)))
    }

    fn checked_value(&mut self, expression: &Expression) -> Result<Value> {
        if self.depth >= MAX_DEPTH {
            return Err(SizeError::Nesting(MAX_ITEMS).into());
        }
        self.depth += 1;
        let value = self.form(&expression.form, &expression.span)?;
        self.depth -= 1;
        if self.depth > 0 {
            return Ok(value);
        }
        self.scope.count_expansion(value.size())?;
        self.written_out(value, &expression.span)
    }

    /// The first grammar has no lists, and its trees stay exactly as they are written.
    fn written_out(&mut self, value: Value, span: &Span) -> Result<Value> {
        if self.scope.grammar() == Grammar::First {
            return Ok(value);
        }
        let mut writer = Writer::new(self.scope);
        match value {
            Value::Term(whole) => Ok(Value::Term(writer.term(&whole)?.or_at(span))),
            Value::Condition(whole) => Ok(Value::Condition(writer.condition(&whole)?.or_at(span))),
            Value::List(_) => Ok(value),
        }
    }

    pub fn term(&mut self, expression: &Expression) -> Result<Term> {
        self.value(expression)?.into_term()
    }

    /// A number. In evidence for a statement with codes, a list may stand for its code.
    pub fn term_or_code(&mut self, expression: &Expression) -> Result<Term> {
        match self.value(expression)? {
            Value::List(list) if self.knows_of_codes() => {
                self.lists(&expression.span).coded(&list, &list.length)
            }
            value => value.into_term(),
        }
    }

    pub fn condition(&mut self, expression: &Expression) -> Result<Condition> {
        self.value(expression)?.into_condition()
    }

    pub fn list(&mut self, expression: &Expression) -> Result<List> {
        self.value(expression)?.into_list()
    }

    pub fn terms(&mut self, expressions: &[Expression]) -> Result<Vec<Term>> {
        expressions.iter().map(|item| self.term(item)).collect()
    }

    pub fn conditions(&mut self, expressions: &[Expression]) -> Result<Vec<Condition>> {
        expressions
            .iter()
            .map(|item| self.condition(item))
            .collect()
    }

    /// A `where` or `for` that is left out is true.
    pub fn clause(&mut self, clause: Option<&Expression>) -> Result<Condition> {
        match clause {
            Some(expression) => self.condition(expression),
            None => Ok(Condition::truth(true)),
        }
    }

    /// So many numbers.
    pub fn tuple(&mut self, tuple: &Tuple, wanted: usize) -> Result<Vec<Term>> {
        let mut terms = Vec::new();
        for item in &tuple.items {
            terms.push(self.term_or_code(item)?);
        }
        has_length(tuple, wanted)?;
        Ok(terms)
    }
}

pub(super) fn has_length(tuple: &Tuple, wanted: usize) -> Result<()> {
    let found = tuple.items.len();
    if found != wanted {
        return Err(Error::new(
            SyntaxError::TupleLength { wanted, found },
            &tuple.span,
        ));
    }
    Ok(())
}

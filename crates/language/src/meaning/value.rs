//! What an expression stands for: a number, a condition or a list.

use crate::error::{Error, Need, Result, SyntaxError};
use crate::span::Span;
use crate::tree::{Condition, Term, TermKind, Var};
use crate::walk::Walk;

#[derive(Clone, Debug)]
pub(super) enum Value {
    Term(Term),
    Condition(Condition),
    List(List),
}

/// A list is a function of its index. It never becomes a tree: each use of it is written with its length and entries.
#[derive(Clone, Debug)]
pub(super) struct List {
    /// The list is defined just if these are met. Then its length is a natural number, and its entries are defined.
    pub needs: Needs,
    pub length: Term,
    pub index: Var,
    /// The entry at `index`, for an index from 1 to the length.
    pub entry: Term,
    pub span: Span,
}

/// Conditions that have to be true, in this order, for something to be defined.
#[derive(Clone, Debug, Default)]
pub(super) struct Needs(pub Vec<Needed>);

#[derive(Clone, Debug)]
pub(super) struct Needed {
    pub need: Need,
    pub condition: Condition,
    /// The text that is undefined if the condition is false.
    pub span: Span,
}

impl Needs {
    /// The term, made undefined where a need is not met.
    pub fn guard(&self, mut term: Term) -> Term {
        for Needed {
            need,
            condition,
            span,
        } in self.0.iter().rev()
        {
            term = Term::with_span(
                TermKind::Provided(*need, condition.clone(), term),
                Some(span.clone()),
            );
        }
        term
    }

    /// A condition that is true where the needs are met, and undefined elsewhere.
    pub fn are_met(&self) -> Condition {
        self.guard(Term::number(0)).equals(&Term::number(0))
    }

    pub fn extend(&mut self, later: &Needs) {
        self.0.extend(later.0.iter().cloned());
    }
}

impl List {
    /// A list is as large as one use of it.
    pub fn as_one_term(&self) -> Term {
        self.needs.guard(self.length.clone() + self.entry.clone())
    }
}

impl Value {
    pub fn size(&self) -> u64 {
        match self {
            Value::Term(term) => term.size(),
            Value::Condition(condition) => condition.size(),
            Value::List(list) => list.as_one_term().size(),
        }
    }

    pub fn substitute(&self, vars: &[Var], terms: &[Term]) -> Value {
        match self {
            Value::Term(term) => Value::Term(term.substitute(vars, terms)),
            Value::Condition(condition) => Value::Condition(condition.substitute(vars, terms)),
            Value::List(list) => {
                let mut list = list.clone();
                list.length = list.length.substitute(vars, terms);
                list.entry = list.entry.substitute(vars, terms);
                for needed in &mut list.needs.0 {
                    needed.condition = needed.condition.substitute(vars, terms);
                }
                Value::List(list)
            }
        }
    }

    /// The same value, if it is within the limits. Errors will quote it as this text.
    pub fn quoted_as(self, span: &Span) -> Result<Value> {
        let place = Some(span.clone());
        match self {
            Value::Term(term) => Term::with_span(term.kind().clone(), place)
                .limited()
                .map(Value::Term),
            Value::Condition(condition) => Condition::with_span(condition.kind().clone(), place)
                .limited()
                .map(Value::Condition),
            Value::List(list) => {
                list.as_one_term().limited()?;
                Ok(Value::List(List {
                    span: span.clone(),
                    ..list
                }))
            }
        }
    }

    pub fn into_term(self) -> Result<Term> {
        match self {
            Value::Term(term) => Ok(term),
            Value::Condition(_) => Err(self.misplaced(SyntaxError::ConditionForNumber)),
            Value::List(_) => Err(self.misplaced(SyntaxError::ListForNumber)),
        }
    }

    pub fn into_condition(self) -> Result<Condition> {
        match self {
            Value::Condition(condition) => Ok(condition),
            Value::Term(_) => Err(self.misplaced(SyntaxError::NumberForCondition)),
            Value::List(_) => Err(self.misplaced(SyntaxError::ListForCondition)),
        }
    }

    pub fn into_list(self) -> Result<List> {
        match self {
            Value::List(list) => Ok(list),
            Value::Term(_) => Err(self.misplaced(SyntaxError::NumberForList)),
            Value::Condition(_) => Err(self.misplaced(SyntaxError::ConditionForList)),
        }
    }

    fn misplaced(&self, fault: SyntaxError) -> Error {
        let span = match self {
            Value::Term(term) => term.span(),
            Value::Condition(condition) => condition.span(),
            Value::List(list) => Some(&list.span),
        };
        Error::from(fault).pointing(span)
    }
}

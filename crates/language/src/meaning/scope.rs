//! The names in scope, and what each stands for.

use crate::error::{Error, Result, SizeError, SyntaxError};
use crate::span::Span;
use crate::syntax::is_name;
use crate::tree::{Condition, Term, Var};
use std::collections::{BTreeSet, HashMap};

const MAX_EXPANDED: u64 = 2_000_000;

/// What an expression stands for.
#[derive(Clone, Debug)]
pub(super) enum Value {
    Term(Term),
    Condition(Condition),
}

#[derive(Clone, Debug)]
pub(super) enum Meaning {
    Var(Var),
    Let {
        arguments: Vec<Var>,
        body: Value,
    },
    /// A predicate that the evidence supplies.
    Given {
        number: usize,
        arity: usize,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// The name of every variable, by its number.
    names: Vec<String>,
    meanings: HashMap<String, Meaning>,
    /// The parameters and `let`s that no later declaration mentions.
    unmentioned: BTreeSet<String>,
    expanded: u64,
}

impl Scope {
    pub fn name(&self, var: Var) -> &str {
        &self.names[var]
    }

    /// The name of every variable, by its number, whether or not it is in scope.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Whether a new variable could be given this name.
    pub fn is_free_name(&self, name: &str) -> bool {
        is_name(name) && !self.meanings.contains_key(name)
    }

    /// The parameters and `let`s that no later declaration mentions.
    pub fn unmentioned(&self) -> impl Iterator<Item = &str> {
        self.unmentioned.iter().map(String::as_str)
    }

    /// The operations in all the text so far, written out.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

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

    /// Gives a name to the predicate with this number, which the evidence supplies.
    pub fn bind_given(&mut self, name: &str, number: usize, arity: usize) -> Result<()> {
        self.define(name, Meaning::Given { number, arity })
    }

    /// Takes the variables' names out of scope.
    pub fn hide(&mut self, vars: &[Var]) {
        for var in vars {
            self.meanings.remove(&self.names[*var]);
        }
    }

    /// Brings hidden variables back into scope.
    pub fn show(&mut self, vars: &[Var]) -> Result<()> {
        for var in vars {
            let name = self.names[*var].clone();
            self.define(&name, Meaning::Var(*var))?;
        }
        Ok(())
    }

    /// No name hides another, so a name means the same wherever a reader meets it.
    pub(super) fn define(&mut self, name: &str, meaning: Meaning) -> Result<()> {
        if !is_name(name) {
            return Err(SyntaxError::NotAName(name.into()).into());
        }
        if self.meanings.contains_key(name) {
            return Err(SyntaxError::NameTaken(name.into()).into());
        }
        self.meanings.insert(name.into(), meaning);
        Ok(())
    }

    /// Binds a name that stands in the text.
    pub(super) fn declare(&mut self, name: &Span) -> Result<Var> {
        self.bind(name.as_str())
            .map_err(|error| error.pointing(Some(name)))
    }

    pub(super) fn declare_all(&mut self, names: &[Span]) -> Result<Vec<Var>> {
        names.iter().map(|name| self.declare(name)).collect()
    }

    /// Notes a parameter or a `let`, which a statement has to mention later.
    pub(super) fn await_mention(&mut self, name: &str) {
        self.unmentioned.insert(name.into());
    }

    /// What a name in the text stands for.
    pub(super) fn mention(&mut self, name: &Span) -> Result<Meaning> {
        self.unmentioned.remove(name.as_str());
        match self.meanings.get(name.as_str()) {
            Some(meaning) => Ok(meaning.clone()),
            None => Err(Error::new(
                SyntaxError::UnknownName(name.as_str().into()),
                name,
            )),
        }
    }

    /// Reads text that is not the user's: none of their names is in scope, and none counts as mentioned.
    pub(super) fn without_names<T>(&mut self, read: impl FnOnce(&mut Scope) -> T) -> T {
        let meanings = std::mem::take(&mut self.meanings);
        let unmentioned = std::mem::take(&mut self.unmentioned);
        let result = read(self);
        self.meanings = meanings;
        self.unmentioned = unmentioned;
        result
    }

    /// Counts operations as they are written out, since `let`, `abs` and `in` can make a short text a large tree.
    pub(super) fn count_expansion(&mut self, size: u64, span: &Span) -> Result<()> {
        self.expanded += size;
        if self.expanded > MAX_EXPANDED {
            return Err(Error::new(SizeError::Expansion(MAX_EXPANDED), span));
        }
        Ok(())
    }
}

impl Value {
    pub(super) fn size(&self) -> u64 {
        match self {
            Value::Term(term) => term.size(),
            Value::Condition(condition) => condition.size(),
        }
    }

    pub(super) fn into_term(self) -> Result<Term> {
        match self {
            Value::Term(term) => Ok(term),
            Value::Condition(found) => {
                Err(Error::from(SyntaxError::ConditionForNumber).pointing(found.span()))
            }
        }
    }

    pub(super) fn into_condition(self) -> Result<Condition> {
        match self {
            Value::Condition(condition) => Ok(condition),
            Value::Term(found) => {
                Err(Error::from(SyntaxError::NumberForCondition).pointing(found.span()))
            }
        }
    }
}

//! The statement that each case of a certificate is checked against.
//!
//! Mostly there is one. But the number of coordinates may depend on a parameter that the narrowing does not set. A case
//! at given parameter values is then checked against the statement narrowed to those lengths. That says just the same
//! at those values. A general case is checked against the statement in which each such list is one coordinate, which
//! holds a code.

use crate::certificate::StatementText;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::error::{Fault, Result, StatementError};
use mexcheck_language::statement::{Narrowing, Parameters, Statement};
use mexcheck_language::syntax::Grammar;
use std::borrow::Cow;

#[derive(Clone, Debug)]
pub struct Stated {
    source: String,
    grammar: Grammar,
    narrowing: Narrowing,
    parameters: Parameters,
    /// The statement, if no length is open.
    only: Option<Statement>,
}

impl Stated {
    pub fn read(text: &StatementText, grammar: Grammar) -> Result<Stated> {
        let source = text.joined();
        let narrowing = text.narrowing();
        let only = match in_lowest_grammar(&source, grammar, &narrowing) {
            Ok(statement) => Some(statement),
            Err(error)
                if matches!(
                    error.fault(),
                    Fault::Statement(StatementError::LengthNotFixed(_))
                ) =>
            {
                None
            }
            Err(error) => return Err(error),
        };
        let parameters = match &only {
            Some(statement) => statement.parameters(),
            None => Parameters::new(&source, grammar, &narrowing)?,
        };
        Ok(Stated {
            source,
            grammar,
            narrowing,
            parameters,
            only,
        })
    }

    /// The grammar in which the statement is read.
    pub fn grammar(&self) -> Grammar {
        self.only
            .as_ref()
            .map_or(self.grammar, |statement| statement.scope.grammar())
    }

    pub fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    /// The statement at admitted values of all the parameters, or for a general case.
    pub fn at(&self, values: Option<&[Int]>) -> Result<Cow<'_, Statement>> {
        if let Some(statement) = &self.only {
            return Ok(Cow::Borrowed(statement));
        }
        let Some(values) = values else {
            return Statement::with_codes(&self.source, self.grammar, &self.narrowing)
                .map(Cow::Owned);
        };
        let narrowing = self.parameters.with_lengths_set(&self.narrowing, values);
        Statement::new(&self.source, self.grammar, &narrowing).map(Cow::Owned)
    }
}

/// A statement that the first grammar can read has the same trees in both versions. So a proof that suits version 1 can
/// stand beside one that needs version 2.
fn in_lowest_grammar(source: &str, grammar: Grammar, narrowing: &Narrowing) -> Result<Statement> {
    if grammar != Grammar::First
        && let Ok(mut statement) = Statement::new(source, Grammar::First, narrowing)
    {
        statement.scope.allow_new_forms();
        return Ok(statement);
    }
    Statement::new(source, grammar, narrowing)
}

//! One claim to settle, with its narrowing and its hints.

use crate::expr::has_op;
use mexcert_notation::{GameFile, Hints};
use mexcheck::Error;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck::certificate::{Number, Text};
use mexcheck::context::{Context, Params};
use mexcheck::language::Op;
use mexcheck::statement::Statement;

/// One `--set` instance and `--up-to`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Narrowing {
    pub set: Vec<(String, Int)>,
    pub up_to: Option<Int>,
}

#[derive(Clone, Debug)]
pub struct Problem {
    /// The statement as the certificate holds it.
    pub text: Text,
    pub statement: Statement,
    pub hints: Hints,
    /// For a `fails` claim, the largest coordinate of a counterexample to look for.
    pub search_bound: Option<Int>,
}

impl Problem {
    /// A claim of the file. Values for parameters that the claim does not range over are dropped.
    pub fn new(file: &GameFile, claim: &str, narrowing: &Narrowing) -> Result<Problem, Error> {
        let source = file
            .statement(Some(claim))
            .text()
            .lines()
            .map(String::from)
            .collect();
        Ok(Problem {
            hints: file.hints(Some(claim)),
            ..Problem::from_source(source, narrowing)?
        })
    }

    /// The file's rules, for work that needs no claim.
    pub fn rules(file: &GameFile, narrowing: &Narrowing) -> Result<Problem, Error> {
        let source = file
            .statement(None)
            .text()
            .lines()
            .chain(["claim rules: P or N"])
            .map(String::from)
            .collect();
        Ok(Problem {
            hints: file.hints(None),
            ..Problem::from_source(source, narrowing)?
        })
    }

    /// A statement in the checker's grammar, with no hints.
    pub(crate) fn from_source(
        source: Vec<String>,
        narrowing: &Narrowing,
    ) -> Result<Problem, Error> {
        let mut text = Text {
            source,
            ..Text::default()
        };
        let whole = Statement::new(&text)?;
        let value = |name: &String| {
            narrowing
                .set
                .iter()
                .find(|(other, _)| other == name)
                .map(|(_, value)| Number(*value))
        };
        let names = whole.game.params.iter().map(|var| &whole.scope.names[*var]);
        text.set = names
            .filter_map(|name| Some((name.clone(), value(name)?)))
            .collect();
        text.up_to = narrowing.up_to.filter(|_| !whole.claim.fails).map(Number);
        let search_bound = narrowing.up_to.filter(|_| whole.claim.fails);
        let statement = if text.set.is_empty() && text.up_to.is_none() {
            whole
        } else {
            Statement::new(&text)?
        };
        Ok(Problem {
            statement,
            text,
            hints: Hints::default(),
            search_bound,
        })
    }

    /// The checker's view of a case, from which it derives obligations.
    pub fn context<'a>(&'a self, budget: &'a Budget, params: Params) -> Context<'a> {
        Context::new(&self.statement, budget, params)
    }

    /// Whether outcomes are not enough, because the claim asks for a Grundy value or a move leads to a sum.
    pub fn needs_grundy(&self) -> bool {
        let Statement { game, claim, .. } = &self.statement;
        has_op(&claim.body, &[Op::Grundy]) || game.moves.iter().any(|rule| rule.parts.len() > 1)
    }

    pub fn coordinate_names(&self) -> Vec<&str> {
        self.statement
            .game
            .coordinates
            .iter()
            .map(|var| self.statement.scope.names[*var].as_str())
            .collect()
    }

    pub fn param_names(&self) -> Vec<&str> {
        self.statement
            .game
            .params
            .iter()
            .map(|var| self.statement.scope.names[*var].as_str())
            .collect()
    }
}

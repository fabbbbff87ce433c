//! What the account of one case needs: the statement that the case was checked against, and its names.

use super::source::Source;
use crate::math::Math;
use crate::typeset::Typesetter;
use mexcheck::certificate::Case;
use mexcheck::json::ints;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::meaning::Scope;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::Var;
use std::borrow::Cow;

pub(super) struct CaseContext<'a> {
    pub source: &'a Source<'a>,
    /// Its lists have the lengths of this case.
    pub statement: Cow<'a, Statement>,
    /// A general case has none.
    pub params: Vec<Int>,
    pub typesetter: Typesetter,
}

impl<'a> CaseContext<'a> {
    pub fn new(source: &'a Source<'a>, case: &Case) -> CaseContext<'a> {
        let statement = source.verified.statement_of(case);
        CaseContext {
            source,
            statement: statement.expect("the checker has read this statement"),
            params: ints(case.params.as_deref().unwrap_or_default()),
            typesetter: source.typesetter.clone(),
        }
    }

    /// The name of an entry of a list, such as `x[1]`, is itself a formula.
    pub fn variable(&mut self, var: Var) -> Math {
        let name = self.statement.scope.name(var);
        self.typesetter.read_expression(name)
    }

    pub fn coordinates(&mut self) -> Vec<Math> {
        let coordinates = self.statement.game.coordinates.clone();
        let names = coordinates.into_iter().map(|var| self.variable(var));
        names.collect()
    }

    /// The scope in which the text of an invariant is read.
    pub fn evidence_scope(&self) -> Option<Scope> {
        let mut scope = self.statement.scope.clone();
        scope.show(&self.statement.game.coordinates).ok()?;
        Some(scope)
    }

    /// Such as `k = 5, n = 3`, if the case gives any values.
    pub fn parameter_values(&self) -> Option<Math> {
        self.equations(&self.params)
    }

    /// The same for these values of the parameters.
    pub fn equations(&self, params: &[Int]) -> Option<Math> {
        let mut equations = Vec::new();
        for (var, value) in self.statement.game.params.iter().zip(params) {
            let name = self.typesetter.name(self.statement.scope.name(*var));
            equations.push(name.equals(Math::number(*value)));
        }
        (!equations.is_empty()).then(|| Math::with_commas(equations))
    }
}

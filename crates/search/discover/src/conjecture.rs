//! A guess about a game, and the parameter values that it is for.

use mexcert_guessing::{Subject, Table};
use mexcert_problem::{Fuel, Problem, Stop};
use mexcheck::language::{Expr, Op};

#[derive(Clone, PartialEq)]
pub(crate) struct Conjecture {
    pub body: Expr,
    /// The `where`.
    pub domain: Expr,
}

/// The `for` of a claim: the parameter values that it ranges over.
#[derive(Clone, Default)]
pub(crate) struct ForClause {
    pub condition: Expr,
    /// Goes into the claim's name, so that no certificate replaces that of other values.
    pub suffix: String,
}

/// `P` or `grundy` at a position.
pub(crate) fn consult(subject: Subject, at: impl IntoIterator<Item = Expr>) -> Expr {
    Expr::op(
        if subject == Subject::Outcome {
            Op::P
        } else {
            Op::Grundy
        },
        at,
    )
}

/// That two conditions, or two terms, are the same.
pub(crate) fn same(left: Expr, right: Expr) -> Expr {
    Expr::op(
        if left.is_condition() { Op::Iff } else { Op::Eq },
        [left, right],
    )
}

impl Conjecture {
    /// That the formula gives the table's values in the domain.
    pub(crate) fn describing(table: &Table, formula: Expr, domain: Expr) -> Conjecture {
        let own = consult(table.subject, table.instance.coordinates());
        let body = match formula {
            _ if formula == Expr::truth(true) => own,
            _ if formula == Expr::truth(false) => !own,
            _ => same(own, formula),
        };
        Conjecture { body, domain }
    }

    pub(crate) fn fits(&self, table: &mut Table, fuel: &mut Fuel) -> Result<bool, Stop> {
        Ok(table
            .violations(&self.domain.clone().implies(self.body.clone()), 1, fuel)?
            .is_empty())
    }
}

impl ForClause {
    pub(crate) fn fixed(problem: &Problem) -> ForClause {
        let (statement, set) = (&problem.statement, &problem.text.set);
        let var = |name: &String| {
            statement
                .game
                .params
                .iter()
                .find(|var| statement.scope.names[**var] == *name)
        };
        let equations = set
            .iter()
            .filter_map(|(name, value)| Some(same(Expr::var(*var(name)?), Expr::num(value.0))));
        let suffix = set
            .iter()
            .map(|(name, value)| format!("_{name}{}", value.0))
            .collect();
        ForClause {
            condition: mexcheck::obligation::and(equations),
            suffix,
        }
    }
}

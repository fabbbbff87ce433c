//! A guess about a game, and the parameter values that it is for.

use mexcert_guessing::{Subject, Table};
use mexcert_problem::formulas::conjuncts;
use mexcert_problem::{Fuel, Problem, Stop};
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::fold::and;
use mexcheck_language::tree::{Condition, Term};

#[derive(Clone, PartialEq)]
pub struct Conjecture {
    pub body: Condition,
    /// The `where`.
    pub domain: Condition,
}

/// The least period of a sequence, and its least preperiod.
#[derive(Clone, Copy)]
pub struct LeastPeriod {
    pub period: Int,
    pub preperiod: Int,
}

/// The `for` of a claim: the parameter values that it ranges over.
#[derive(Clone)]
pub(crate) struct ForClause {
    pub condition: Condition,
    /// Goes into the claim's name, so that no certificate replaces that of other values.
    pub suffix: String,
}

/// The term with a numeral added, as a person would write it.
pub(crate) fn plus(term: Term, offset: Int) -> Term {
    match offset {
        0 => term,
        1.. => term + Term::number(offset),
        _ => term - Term::number(-offset),
    }
}

/// That the heap is at least so large. Every heap is at least 0.
pub(crate) fn at_least(heap: &Term, least: Int) -> Condition {
    if least == 0 {
        return Condition::truth(true);
    }
    Term::number(least).at_most(heap)
}

impl Conjecture {
    pub(crate) fn everywhere(body: Condition) -> Conjecture {
        Conjecture {
            body,
            domain: Condition::truth(true),
        }
    }

    /// That the formula gives the table's values in the domain.
    pub fn describing(table: &Table, formula: ValueFormula, domain: Condition) -> Conjecture {
        Conjecture {
            domain,
            ..Conjecture::giving(table.instance.coordinates(), formula)
        }
    }

    /// That the formula gives the value of the current position, which has these coordinates.
    pub(crate) fn giving(current: Vec<Term>, formula: ValueFormula) -> Conjecture {
        let body = match formula {
            ValueFormula::Grundy(value) => Term::grundy(current).equals(&value),
            ValueFormula::P(is_p) => match is_p.as_truth() {
                Some(true) => Condition::p(current),
                Some(false) => !Condition::p(current),
                None => Condition::p(current).iff(is_p),
            },
        };
        Conjecture::everywhere(body)
    }

    /// That the values of one heap repeat. In each period, Grundy values grow by the gain.
    pub fn period(subject: Subject, heap: &Term, least: LeastPeriod, gain: Int) -> Conjecture {
        let now = vec![heap.clone()];
        let later = vec![plus(heap.clone(), least.period)];
        let body = match subject {
            Subject::Outcome => Condition::p(later).iff(Condition::p(now)),
            Subject::Grundy => Term::grundy(later).equals(&plus(Term::grundy(now), gain)),
        };
        Conjecture {
            body,
            domain: at_least(heap, least.preperiod),
        }
    }

    /// Whether it holds at every row of the table.
    pub(crate) fn fits(&self, table: &mut Table, fuel: &mut Fuel) -> Result<bool, Stop> {
        let whole = self.domain.clone().implies(self.body.clone());
        Ok(table.violations(&whole, 1, fuel)?.is_empty())
    }
}

impl ForClause {
    pub fn all_values() -> ForClause {
        ForClause {
            condition: Condition::truth(true),
            suffix: String::new(),
        }
    }

    /// The values that the problem sets.
    pub fn fixed(problem: &Problem) -> ForClause {
        let mut clause = ForClause::all_values();
        for (var, name) in problem
            .statement
            .game
            .params
            .iter()
            .zip(problem.param_names())
        {
            if let Some((_, value)) = problem.text.set.iter().find(|(set, _)| set == name) {
                let equation = Term::var(*var).equals(&Term::number(value.0));
                clause = clause.and(equation, &format!("_{name}{}", value.0));
            }
        }
        clause
    }

    /// With a further condition, and its part of the claim's name.
    pub fn and(&self, condition: Condition, suffix: &str) -> ForClause {
        let mut conditions = conjuncts(&self.condition);
        conditions.push(condition);
        ForClause {
            condition: and(conditions),
            suffix: format!("{}{suffix}", self.suffix),
        }
    }
}

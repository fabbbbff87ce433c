//! The condition under which evaluating a term or a condition meets no undefined term.
//!
//! It follows the evaluator: what `and`, `or` and `if` skip need not be defined. It may ask more, which only makes a
//! proof harder: the body of an `exists` must be defined on the whole range, and a recursive call counts as undefined
//! outside the domains that lemmas have shown.

use super::domains::{self, Consulted, Domain, Subject};
use crate::error::Result;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck_language::builtin::Builtin;
use mexcheck_language::fold::{and, fold_condition, not, or};
use mexcheck_language::tree::{
    Collection, Collector, Condition, ConditionKind, Function, Range, Term, TermKind,
};
use mexcheck_language::walk::Walk;
use std::slice;

/// The memory that one node of a formula may come to take.
pub(super) const NODE_BYTES: u64 = 256;

/// The condition under which a value may be consulted at a tuple.
pub type Known<'a> = dyn Fn(Consulted, &[Term]) -> Result<Condition> + 'a;

#[derive(Clone, Copy)]
pub struct Definedness<'a> {
    budget: &'a Budget,
    domains: &'a [Domain],
    /// If there is none, the domains say where positions may be consulted.
    known: Option<&'a Known<'a>>,
}

impl<'a> Definedness<'a> {
    pub fn new(budget: &'a Budget, domains: &'a [Domain]) -> Definedness<'a> {
        Definedness {
            budget,
            domains,
            known: None,
        }
    }

    pub fn consulting(budget: &'a Budget, known: &'a Known<'a>) -> Definedness<'a> {
        Definedness {
            budget,
            domains: &[],
            known: Some(known),
        }
    }

    pub fn of_term(self, term: &Term) -> Result<Condition> {
        self.budget.reserve(NODE_BYTES)?;
        let defined = match term.kind() {
            TermKind::Number(_) | TermKind::Var(_) => Condition::truth(true),
            TermKind::Unary(op, a) => and([self.of_term(a)?, at_least(op.least_argument(), a)]),
            TermKind::Binary(op, a, b) => {
                let mut parts = vec![self.of_term(a)?, self.of_term(b)?];
                parts.extend(op.least_right_argument().map(|least| at_least(least, b)));
                and(parts)
            }
            TermKind::If(test, yes, no) => {
                self.of_choice(test, self.of_term(yes)?, self.of_term(no)?)?
            }
            TermKind::Sum(range, body) => self.over_range(range, self.of_term(body)?)?,
            TermKind::Provided(_, condition, inner) => and([
                self.of_condition(condition)?,
                condition.clone(),
                self.of_term(inner)?,
            ]),
            TermKind::Call(Function::Builtin(function), arguments) => {
                self.of_builtin(*function, arguments)?
            }
            TermKind::Call(Function::Recursive(function), arguments) => {
                let written = &arguments[function.definition().passed_params..];
                let subject = Subject::Function(function.clone());
                and([self.of_terms(written)?, self.in_domain(&subject, written)?])
            }
            // Which function this is depends on the group, so a lemma has to say.
            TermKind::Call(Function::Sibling(_), _) => Condition::truth(false),
            TermKind::Least(range, body) => self.of_least(term, range, body)?,
            TermKind::Collect(set) => self.of_collection(set)?,
            TermKind::Grundy(at) => self.of_consulting(Consulted::Grundy, at)?,
        };
        Ok(defined.limited()?)
    }

    pub fn of_terms<'t>(self, terms: impl IntoIterator<Item = &'t Term>) -> Result<Condition> {
        let mut parts = Vec::new();
        for term in terms {
            parts.push(self.of_term(term)?);
        }
        Ok(and(parts))
    }

    pub fn of_condition(self, condition: &Condition) -> Result<Condition> {
        self.budget.reserve(NODE_BYTES)?;
        let defined = match condition.kind() {
            ConditionKind::Truth(_) => Condition::truth(true),
            ConditionKind::Equal(a, b) | ConditionKind::AtMost(a, b) => self.of_terms([a, b])?,
            ConditionKind::Not(inner) => self.of_condition(inner)?,
            ConditionKind::And(parts) => self.of_junction(parts, not)?,
            ConditionKind::Or(parts) => self.of_junction(parts, |part| part)?,
            ConditionKind::Iff(a, b) => and([self.of_condition(a)?, self.of_condition(b)?]),
            ConditionKind::If(test, yes, no) => {
                self.of_choice(test, self.of_condition(yes)?, self.of_condition(no)?)?
            }
            ConditionKind::Exists(range, body) => {
                self.over_range(range, self.of_condition(body)?)?
            }
            ConditionKind::P(at) => self.of_consulting(Consulted::Outcome, at)?,
            ConditionKind::Given(_, at) => self.of_terms(at)?,
        };
        Ok(defined.limited()?)
    }

    fn of_consulting(self, consulted: Consulted, at: &[Term]) -> Result<Condition> {
        let is_known = match self.known {
            Some(known) => known(consulted, at)?,
            None => self.in_domain(&Subject::Position(consulted), at)?,
        };
        Ok(and([self.of_terms(at)?, is_known]))
    }

    fn in_domain(self, subject: &Subject, arguments: &[Term]) -> Result<Condition> {
        self.budget
            .reserve(NODE_BYTES.saturating_mul(domains::size(self.domains)))?;
        Ok(domains::contain(self.domains, subject, arguments))
    }

    /// There is a witness, and the body is defined on the range. A recursive call may well be undefined past the least
    /// witness, so a body that has one need be defined only up to there.
    fn of_least(self, least: &Term, range: &Range, body: &Condition) -> Result<Condition> {
        let has_witness = Condition::exists(slice::from_ref(range), body.clone());
        let mut body_defined = self.of_condition(body)?;
        if body.has_term(|kind| matches!(kind, TermKind::Call(Function::Recursive(_), _))) {
            body_defined = or([!Term::var(range.var).at_most(least), body_defined]);
        }
        Ok(and([self.over_range(range, body_defined)?, has_witness]))
    }

    /// Its ranges have two ends, so its members are finitely many. A minimum or a maximum needs one.
    fn of_collection(self, set: &Collection) -> Result<Condition> {
        let members_defined = or([!set.condition.clone(), self.of_terms(&set.members)?]);
        let mut defined = and([self.of_condition(&set.condition)?, members_defined]);
        for range in set.ranges.iter().rev() {
            defined = self.over_range(range, defined)?;
        }
        if matches!(set.collector, Collector::Min | Collector::Max) {
            defined = and([
                defined,
                Condition::exists(&set.ranges, set.condition.clone()),
            ]);
        }
        Ok(defined)
    }

    fn of_builtin(self, function: Builtin, arguments: &[Term]) -> Result<Condition> {
        let mut parts = vec![self.of_terms(arguments)?];
        for (argument, least) in arguments.iter().zip(function.least_arguments()) {
            parts.extend(least.map(|least| at_least(least, argument)));
        }
        Ok(and(parts))
    }

    /// The first part is defined, and either evaluation `stops` there or the later parts are defined in the same way.
    fn of_junction(
        self,
        parts: &[Condition],
        stops: fn(Condition) -> Condition,
    ) -> Result<Condition> {
        let mut later = Condition::truth(true);
        for part in parts.iter().rev() {
            later = and([self.of_condition(part)?, or([stops(part.clone()), later])]).limited()?;
        }
        Ok(later)
    }

    /// The test is defined, and so is the branch that it picks.
    fn of_choice(
        self,
        test: &Condition,
        yes_defined: Condition,
        no_defined: Condition,
    ) -> Result<Condition> {
        let if_true = or([!test.clone(), yes_defined]);
        let if_false = or([test.clone(), no_defined]);
        Ok(and([self.of_condition(test)?, if_true, if_false]))
    }

    /// The range is defined, and it has no value at which the body is not.
    fn over_range(self, range: &Range, body_defined: Condition) -> Result<Condition> {
        let somewhere_undefined = Condition::exists(slice::from_ref(range), not(body_defined));
        Ok(and([
            self.of_terms(range.terms())?,
            not(fold_condition(somewhere_undefined)),
        ]))
    }
}

fn at_least(least: Int, argument: &Term) -> Condition {
    fold_condition(Term::number(least).at_most(argument))
}

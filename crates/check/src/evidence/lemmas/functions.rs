//! The lemma `functions`: a formula for each recursive function of a group, on a domain.
//!
//! Each formula has to satisfy its function's equation, where every call within the group stays in a domain and lowers
//! the measure. By induction on the measure, each call in a domain then ends, and gives the formula. Without the measure,
//! `f(m) = f(m)` would have every formula.

use super::exchange::{Exchange, Rewritten, provided};
use super::group::{self, Heading};
use super::written::FunctionText;
use crate::context::Context;
use crate::error::Result;
use crate::obligation::{Blocks, Obligation, ObligationKind, Owed, is_lower};
use mexcheck_language::fold::{and, naturals};
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, Definition, Function, Term, TermKind, Var};
use mexcheck_language::walk::Walk;

/// A [`FunctionText`] as trees.
struct Claimed {
    arguments: Vec<Var>,
    domain: Condition,
    /// For a function that gives a condition, 1 for true and 0 for false.
    value: Term,
    measure: Vec<Term>,
}

pub(super) fn assume(
    context: &mut Context,
    so_far: &Rewritten,
    texts: &[FunctionText],
) -> Result<(Vec<Obligation>, Rewritten)> {
    let headings: Vec<Heading> = texts.iter().map(heading).collect();
    let first = group::first_function(so_far, &headings)?;
    let (definitions, _) = first.group();
    let mut group = Vec::new();
    for (text, definition) in texts.iter().zip(definitions) {
        group.push(Claimed::read(&mut context.scope, text, definition)?);
    }

    let blocks = Blocks::new(context);
    let mut owed = Owed::new(context)?;
    for (number, (claimed, definition)) in (1..).zip(group.iter().zip(definitions)) {
        let body = body_with_formulas(blocks, &group, claimed, definition, so_far)?;
        owed.range_over(&claimed.arguments);
        owed.add(
            ObligationKind::CallsDescend,
            Some(number),
            claimed.all_is_defined(blocks, &body)?,
        )?;
        owed.add(
            ObligationKind::Equation,
            Some(number),
            claimed.satisfies_equation(&body),
        )?;
    }

    let call = |term: &Term| {
        let TermKind::Call(Function::Recursive(function), arguments) = term.kind() else {
            return None;
        };
        let written = &arguments[function.definition().passed_params..];
        let (_, index) = function.group();
        (function.sibling(0) == first).then(|| group[index].call(written, Condition::truth(true)))
    };
    let exchange = Exchange {
        blocks,
        term: &call,
        condition: &|_| None,
        size: size(&group),
    };
    Ok((owed.into_list(), exchange.in_rewritten(so_far)?))
}

fn heading(text: &FunctionText) -> Heading<'_> {
    Heading {
        name: &text.name,
        arguments: &text.arguments,
        measure: &text.measure,
    }
}

fn size(group: &[Claimed]) -> u64 {
    let of_one = |one: &Claimed| {
        one.domain.size() + one.value.size() + one.measure.iter().map(Term::size).sum::<u64>()
    };
    group.iter().map(of_one).sum()
}

/// The body at the lemma's arguments. Each call within the group becomes its formula, and is undefined unless it stays
/// in the domain and lowers the measure.
fn body_with_formulas(
    blocks: Blocks,
    group: &[Claimed],
    caller: &Claimed,
    definition: &Definition,
    so_far: &Rewritten,
) -> Result<Term> {
    let call = |term: &Term| {
        let TermKind::Call(Function::Sibling(index), arguments) = term.kind() else {
            return None;
        };
        let callee = &group[*index];
        let written = &arguments[definition.passed_params..];
        let measure: Vec<Term> = callee
            .measure
            .iter()
            .map(|term| term.substitute(&callee.arguments, written))
            .collect();
        Some(callee.call(written, is_lower(&measure, &caller.measure)))
    };
    let own_arguments = &definition.arguments[definition.passed_params..];
    let mut body = so_far
        .body_of(definition)
        .substitute(own_arguments, &Term::vars(&caller.arguments));
    let size = size(group).saturating_mul(1 + caller.measure.len() as u64);
    Exchange {
        blocks,
        term: &call,
        condition: &|_| None,
        size,
    }
    .apply(&mut body)?;
    Ok(body)
}

impl Claimed {
    fn read(scope: &mut Scope, text: &FunctionText, definition: &Definition) -> Result<Claimed> {
        let mut arguments = Vec::new();
        for name in &text.arguments {
            arguments.push(scope.bind(name)?);
        }
        let domain = scope.clause(text.domain.as_deref())?;
        let value = if definition.gives_condition {
            Term::if_else(
                scope.condition(&text.formula)?,
                Term::number(1),
                Term::number(0),
            )
        } else {
            scope.term(&text.formula)?
        };
        let mut measure = Vec::new();
        for term in &text.measure {
            measure.push(scope.term(term)?);
        }
        scope.hide(&arguments);
        Ok(Claimed {
            arguments,
            domain,
            value,
            measure,
        })
    }

    /// The formula at these arguments. It is undefined outside the domain, and where the further condition is false.
    fn call(&self, arguments: &[Term], further: Condition) -> Term {
        let in_domain = and([
            naturals(arguments),
            self.domain.substitute(&self.arguments, arguments),
            further,
        ]);
        provided(in_domain, self.value.substitute(&self.arguments, arguments))
    }

    /// Obligation `calls-descend`: the domain is defined, and in it so are the formula, the measure and the body. That the
    /// body is defined says that each call which it makes is one that the induction knows.
    fn all_is_defined(&self, blocks: Blocks, body: &Term) -> Result<Condition> {
        let defined = blocks.defined();
        let within = and([
            defined.of_term(&self.value)?,
            defined.of_terms(&self.measure)?,
            defined.of_term(body)?,
        ]);
        let formula = and([
            defined.of_condition(&self.domain)?,
            self.domain.clone().implies(within),
        ]);
        Ok(naturals(&Term::vars(&self.arguments)).implies(formula))
    }

    /// Obligation `equation`: this is the step of the induction.
    fn satisfies_equation(&self, body: &Term) -> Condition {
        and([naturals(&Term::vars(&self.arguments)), self.domain.clone()])
            .implies(self.value.equals(body))
    }
}

//! The lemma `recursion`: the functions of a group end on their domains.
//!
//! Every call within the group has to stay in a domain and lower the measure. By induction on the measure, each call in a
//! domain then ends, so there a function equals its body, and that becomes a fact. Elsewhere it need not:
//! `f(m) = f(m) + 1` would be a contradiction.
//!
//! Whether a call is lower may depend on the value of another, as in `f(m - f(m - 1))`. So each function may promise
//! something of its value, which the same induction proves.
//!
//! A promise owes no definedness, so automata, which read undefined terms in their own way, may not prove this lemma if it
//! has one.

use super::assumed::Assumed;
use super::exchange::Rewritten;
use super::group::{self, Heading};
use super::written::RecursionText;
use crate::context::Context;
use crate::error::Result;
use crate::obligation::{Blocks, Definedness, Domain, ObligationKind, Owed, Subject, is_lower};
use mexcheck_language::fold::{and, folded, naturals};
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, Function, Range, Recursive, Term, TermKind, Values, Var};
use mexcheck_language::walk::Walk;

/// A [`RecursionText`] as trees.
struct Entry {
    function: Recursive,
    arguments: Vec<Var>,
    /// As many other variables, for the arguments of a call of it.
    called_with: Vec<Var>,
    domain: Condition,
    measure: Vec<Term>,
    ensures: Condition,
}

pub(super) fn assume(
    context: &mut Context,
    so_far: &Rewritten,
    texts: &[RecursionText],
) -> Result<Assumed> {
    let headings: Vec<Heading> = texts.iter().map(heading).collect();
    let first = group::first_function(so_far, &headings)?;
    let mut group = Vec::new();
    for (index, text) in texts.iter().enumerate() {
        group.push(Entry::read(&mut context.scope, text, first.sibling(index))?);
    }

    let blocks = Blocks::new(context);
    let mut owed = Owed::new(context)?;
    let mut assumed = Assumed::default();
    for (number, entry) in (1..).zip(&group) {
        let body = entry.body(blocks, so_far)?;
        let equation = entry.call().equals(&body);
        let lower = LowerCalls::new(context, &group, entry)?;

        owed.range_over(&entry.arguments);
        let body_defined = Definedness::new(context.budget, &lower.domains).of_term(&body)?;
        let descends = entry.all_is_defined(blocks, lower.imply(body_defined))?;
        owed.add(ObligationKind::CallsDescend, Some(number), descends)?;
        let step = lower.imply(equation.clone().implies(entry.ensures.clone()));
        owed.add(
            ObligationKind::Ensures,
            Some(number),
            entry.in_domain().implies(step),
        )?;

        let name = format!("{}-equation", entry.function.definition().name);
        let fact = entry
            .in_domain()
            .implies(and([equation, entry.ensures.clone()]));
        assumed.add_fact(&owed, name, &entry.arguments, fact)?;
        assumed.domains.push(Domain {
            subject: Subject::Function(entry.function.clone()),
            arguments: entry.arguments.clone(),
            condition: entry.in_domain(),
        });
    }
    Ok(assumed.owing(owed))
}

fn heading(text: &RecursionText) -> Heading<'_> {
    Heading {
        name: &text.name,
        arguments: &text.arguments,
        measure: &text.measure,
    }
}

/// The hypothesis of the induction, at the arguments of one function.
struct LowerCalls {
    /// The calls that are known to end: those of earlier lemmas, and the lower ones of the group.
    domains: Vec<Domain>,
    /// Each lower call keeps its promise.
    promises: Condition,
}

impl LowerCalls {
    fn new(context: &Context, group: &[Entry], caller: &Entry) -> Result<LowerCalls> {
        let blocks = Blocks::new(context);
        let mut domains = context.domains.to_vec();
        let mut promises = Vec::new();
        for callee in group {
            let texts = callee.measure.iter().map(Term::size).sum::<u64>();
            blocks.charge_copying(texts + callee.domain.size() + callee.ensures.size())?;
            let measure: Vec<Term> = callee
                .measure
                .iter()
                .map(|term| callee.at_call(term))
                .collect();
            let is_known = blocks.charged(and([
                callee.at_call(&callee.in_domain()),
                is_lower(&measure, &caller.measure),
            ]))?;
            let promise = is_known.clone().implies(callee.at_call(&callee.ensures));
            let ranges: Vec<Range> = callee.called_with.iter().map(every_natural).collect();
            promises.push(folded(&blocks.charged(Condition::all(&ranges, promise))?));
            domains.push(Domain {
                subject: Subject::Function(callee.function.clone()),
                arguments: callee.called_with.clone(),
                condition: is_known,
            });
        }
        let promises = and(promises);
        Ok(LowerCalls { domains, promises })
    }

    fn imply(&self, conclusion: Condition) -> Condition {
        self.promises.clone().implies(conclusion)
    }
}

fn every_natural(var: &Var) -> Range {
    Range {
        var: *var,
        values: Values::From(Term::number(0)),
    }
}

impl Entry {
    fn read(scope: &mut Scope, text: &RecursionText, function: Recursive) -> Result<Entry> {
        let mut arguments = Vec::new();
        let mut called_with = Vec::new();
        for name in &text.arguments {
            arguments.push(scope.bind(name)?);
            called_with.push(scope.fresh(name));
        }
        let domain = scope.clause(text.domain.as_deref())?;
        let mut measure = Vec::new();
        for term in &text.measure {
            measure.push(scope.term(term)?);
        }
        let ensures = scope.clause(text.ensures.as_deref())?;
        scope.hide(&arguments);
        Ok(Entry {
            function,
            arguments,
            called_with,
            domain,
            measure,
            ensures,
        })
    }

    fn in_domain(&self) -> Condition {
        and([naturals(&Term::vars(&self.arguments)), self.domain.clone()])
    }

    /// A formula about the arguments, moved to those of a call.
    fn at_call<T: Walk>(&self, formula: &T) -> T {
        formula.substitute(&self.arguments, &Term::vars(&self.called_with))
    }

    /// The function at the lemma's arguments.
    fn call(&self) -> Term {
        let definition = self.function.definition();
        let passed = &definition.arguments[..definition.passed_params];
        let arguments = Term::vars(&[passed, &self.arguments].concat());
        Term::new(TermKind::Call(
            Function::Recursive(self.function.clone()),
            arguments,
        ))
    }

    /// Its body there, with each call within the group written as a call from outside would be.
    fn body(&self, blocks: Blocks, so_far: &Rewritten) -> Result<Term> {
        let definition = self.function.definition();
        let written = &definition.arguments[definition.passed_params..];
        let body = blocks.charged(so_far.body_of(definition).clone())?;
        let body = body.substitute(written, &Term::vars(&self.arguments));
        blocks.charged(body.rewrite_terms(|term| match term.kind() {
            TermKind::Call(Function::Sibling(index), arguments) => {
                let callee = Function::Recursive(self.function.sibling(*index));
                Term::new(TermKind::Call(callee, arguments.clone()))
            }
            _ => term,
        }))
    }

    /// Obligation `calls-descend`: the domain is defined, and in it so are the measure and the body. The first two may
    /// not lean on the induction that they set up.
    fn all_is_defined(&self, blocks: Blocks, body_defined: Condition) -> Result<Condition> {
        let within = and([blocks.defined().of_terms(&self.measure)?, body_defined]);
        let formula = and([
            blocks.defined().of_condition(&self.domain)?,
            self.domain.clone().implies(within),
        ]);
        Ok(naturals(&Term::vars(&self.arguments)).implies(formula))
    }
}

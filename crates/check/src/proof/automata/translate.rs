//! From obligations to formulas over tracks.
//!
//! A condition becomes a formula that is true at the same natural values of its variables, wherever each term's track
//! meets its definition. The work is done in layers:
//!
//! | module | job |
//! |---|---|
//! | this one, with `choice` | Connectives and quantifiers. `if`, `min` and `max` in a term become cases. |
//! | `least` | Then `least` and `mex` become quantifiers. |
//! | `exponents`, `places` | A quantifier over exponents gets a witness that is a power. |
//! | `terms`, `digit_terms` | A term with no choice left in it becomes a form: linear in tracks, and in counts of digits. |
//! | `digits` | Where a count is used in a regular way, it gives way to tracks. |
//! | `atoms` | Linear forms are compared, and what is not linear gets a track with a definition. |
//!
//! Steps cite formulas by number, so the order in which they are made is part of the format.

mod atoms;
mod choice;
mod digit_terms;
mod digits;
mod exponents;
mod form;
mod least;
mod linear;
mod places;
mod terms;

use super::error::AutomataError;
use super::formula::{Formula, Node};
use super::formulas::Formulas;
use super::track::Track;
use crate::error::Result;
use atoms::Atoms;
use choice::{Choice, Replacement};
use exponents::Exponents;
use form::Form;
use least::LeastValue;
use linear::Linear;
use mexcheck_language::syntax::Grammar;
use mexcheck_language::tree::{Condition, ConditionKind, Range, Term, Values, Var};
use places::Quantifier;
use terms::{Binding, forms, linear, outside_fragment};

const MAX_NESTED_CASES: usize = 200;

const STEPS_PER_CONDITION: u64 = 20;
/// A split into cases copies the terms of a condition. This is the charge for each of its operations.
const STEPS_PER_COPY: u64 = 100;

/// The formulas that a proof has to show are never true.
pub struct Failures {
    /// For each obligation, a formula that can be true if the obligation can be false and none of `bounds` can be true.
    pub obligations: Vec<Formula>,
    /// For each range of exponents that ends at a plain number, a formula that is true where that end may matter.
    pub bounds: Vec<Formula>,
}

/// The grammar is that of the certificate's text.
pub fn failures<'c>(
    formulas: &mut Formulas,
    obligations: impl IntoIterator<Item = &'c Condition>,
    grammar: Grammar,
) -> Result<Failures> {
    let mut translation = Translation {
        atoms: Atoms::new(formulas, grammar),
        nested_cases: 0,
        next_new_var: Var::MAX,
        has_exponents: false,
        bounds: Vec::new(),
        premises: Vec::new(),
    };
    let mut failures = Vec::new();
    for obligation in obligations {
        translation.has_exponents =
            translation.atoms.reads_digits() && exponents::occur_in(obligation);
        let holds = translation.condition(obligation, &[])?;
        failures.push(opened(translation.formulas(), !holds)?);
    }
    Ok(Failures {
        obligations: failures,
        bounds: translation.bounds,
    })
}

/// Frees the witnesses of the `exists` that end a conjunction, which saves a projection for each. The other parts do
/// not mention those tracks, so the result can be true if the formula can.
fn opened(formulas: &mut Formulas, formula: Formula) -> Result<Formula> {
    if formula.is_negated() {
        return Ok(formula);
    }
    match *formulas.node(formula) {
        Node::Exists { body, .. } => opened(formulas, body),
        Node::And(left, right) => {
            let right = opened(formulas, right)?;
            formulas.and(left, right)
        }
        _ => Ok(formula),
    }
}

struct Translation<'f, 'a> {
    atoms: Atoms<'f, 'a>,
    /// How many cases of `if`, `min` and `max` the translation is within.
    nested_cases: usize,
    /// New variables are numbered downwards, far from any that a text has.
    next_new_var: Var,
    /// Whether the obligation in hand may have a quantifier over exponents.
    has_exponents: bool,
    /// The condition in hand makes no difference to the obligation unless all these are true.
    premises: Vec<Formula>,
    /// See [`Failures::bounds`].
    bounds: Vec<Formula>,
}

/// What a condition says of its leading terms, which are translated first.
#[derive(Clone, Copy)]
enum Predicate<'c> {
    AtMost,
    Equal,
    Given(usize),
    /// The body is true for one of the terms.
    ExistsAmong {
        var: Var,
        body: &'c Condition,
    },
    /// The body is true somewhere from the one term up to `high`, or with no end.
    ExistsFrom {
        var: Var,
        high: Option<&'c Term>,
        body: &'c Condition,
    },
    /// The position is P, which no formula here can say.
    P,
}

impl Predicate<'_> {
    /// The condition that says this of the terms.
    fn of(self, terms: Vec<Term>) -> Condition {
        let exists = |var, values, body: &Condition| {
            Condition::exists(&[Range { var, values }], body.clone())
        };
        match self {
            Predicate::AtMost => terms[0].at_most(&terms[1]),
            Predicate::Equal => terms[0].equals(&terms[1]),
            Predicate::Given(number) => Condition::new(ConditionKind::Given(number, terms)),
            Predicate::ExistsAmong { var, body } => exists(var, Values::Among(terms), body),
            Predicate::ExistsFrom {
                var,
                high: None,
                body,
            } => exists(var, Values::From(terms[0].clone()), body),
            Predicate::ExistsFrom {
                var,
                high: Some(high),
                body,
            } => exists(var, Values::Between(terms[0].clone(), high.clone()), body),
            Predicate::P => Condition::p(terms),
        }
    }
}

impl<'a> Translation<'_, 'a> {
    fn formulas(&mut self) -> &mut Formulas<'a> {
        self.atoms.formulas()
    }

    fn condition(&mut self, condition: &Condition, bound: &[Binding]) -> Result<Formula> {
        self.charge_condition(condition, bound)?;
        match condition.kind() {
            ConditionKind::Truth(true) => Ok(Formula::TRUE),
            ConditionKind::Truth(false) => Ok(Formula::FALSE),
            ConditionKind::Not(inner) => Ok(!self.condition(inner, bound)?),
            ConditionKind::And(parts) => {
                let parts = self.conditions(parts, |part| part, bound)?;
                self.formulas().all(&parts)
            }
            ConditionKind::Or(parts) => {
                let parts = self.conditions(parts, |part| !part, bound)?;
                self.formulas().any(&parts)
            }
            ConditionKind::Iff(left, right) => {
                let left = self.condition(left, bound)?;
                let right = self.condition(right, bound)?;
                self.formulas().make(Node::Iff(left, right))
            }
            ConditionKind::If(test, yes, no) => {
                let test = self.condition(test, bound)?;
                let yes = self.condition(yes, bound)?;
                let no = self.condition(no, bound)?;
                self.formulas().if_else(test, yes, no)
            }
            ConditionKind::AtMost(a, b) => {
                self.cases(condition, Predicate::AtMost, &[a.clone(), b.clone()], bound)
            }
            ConditionKind::Equal(a, b) => {
                self.cases(condition, Predicate::Equal, &[a.clone(), b.clone()], bound)
            }
            ConditionKind::Given(number, arguments) => {
                self.cases(condition, Predicate::Given(*number), arguments, bound)
            }
            ConditionKind::P(at) => self.cases(condition, Predicate::P, at, bound),
            ConditionKind::Exists(Range { var, values }, body) => match values {
                Values::Among(members) => {
                    let predicate = Predicate::ExistsAmong { var: *var, body };
                    self.cases(condition, predicate, members, bound)
                }
                Values::Between(low, high) => {
                    let predicate = Predicate::ExistsFrom {
                        var: *var,
                        high: Some(high),
                        body,
                    };
                    self.cases(condition, predicate, std::slice::from_ref(low), bound)
                }
                Values::From(low) => {
                    let predicate = Predicate::ExistsFrom {
                        var: *var,
                        high: None,
                        body,
                    };
                    self.cases(condition, predicate, std::slice::from_ref(low), bound)
                }
            },
        }
    }

    /// The parts of an `and` or an `or`. Each matters only where the earlier ones leave the whole undecided.
    fn conditions(
        &mut self,
        conditions: &[Condition],
        leaves_undecided: fn(Formula) -> Formula,
        bound: &[Binding],
    ) -> Result<Vec<Formula>> {
        let outer_premises = self.premises.len();
        let mut formulas = Vec::new();
        for condition in conditions {
            let formula = self.condition(condition, bound)?;
            self.premises.push(leaves_undecided(formula));
            formulas.push(formula);
        }
        self.premises.truncate(outer_premises);
        Ok(formulas)
    }

    /// Splits a condition into cases until its leading terms hold no choice.
    fn cases(
        &mut self,
        whole: &Condition,
        predicate: Predicate,
        terms: &[Term],
        bound: &[Binding],
    ) -> Result<Formula> {
        if let Some(choice) = Choice::first_in(terms) {
            self.enter_case(whole)?;
            let test = self.condition(choice.test(), bound)?;
            let yes = self.cases(whole, predicate, &choice.where_true(terms), bound)?;
            let no = self.cases(whole, predicate, &choice.where_false(terms), bound)?;
            self.nested_cases -= 1;
            return self.formulas().if_else(test, yes, no);
        }
        // This comes after the choices, so that a branch which is not taken cannot make the condition false.
        if let Some(term) = least::first_in(terms)
            && let Some(least) = LeastValue::of(term, self.new_var())
        {
            self.enter_case(whole)?;
            let value = self.new_var();
            let terms = Replacement {
                from: term,
                to: &Term::var(value),
            }
            .in_terms(terms);
            let formula = self.condition(&least.satisfies(value, predicate.of(terms)), bound)?;
            self.nested_cases -= 1;
            return Ok(formula);
        }
        let values = forms(&mut self.atoms, terms, bound)?;
        self.predicate(whole, predicate, values, bound)
    }

    fn enter_case(&mut self, whole: &Condition) -> Result<()> {
        self.charge_split(whole)?;
        if self.nested_cases == MAX_NESTED_CASES {
            return Err(AutomataError::CasesTooDeep {
                limit: MAX_NESTED_CASES,
            }
            .into());
        }
        self.nested_cases += 1;
        Ok(())
    }

    fn new_var(&mut self) -> Var {
        self.next_new_var -= 1;
        self.next_new_var
    }

    fn predicate(
        &mut self,
        whole: &Condition,
        predicate: Predicate,
        values: Vec<Form>,
        bound: &[Binding],
    ) -> Result<Formula> {
        match predicate {
            Predicate::AtMost => self.at_most(whole, &values[0], &values[1]),
            Predicate::Equal => {
                let at_most = self.at_most(whole, &values[0], &values[1])?;
                let at_least = self.at_most(whole, &values[1], &values[0])?;
                self.formulas().and(at_most, at_least)
            }
            Predicate::Given(number) => {
                let arguments = values.iter().map(|value| linear(value, whole.span()));
                self.atoms.given(number, arguments.collect::<Result<_>>()?)
            }
            Predicate::ExistsAmong { var, body } => self.exists_among(var, &values, body, bound),
            Predicate::ExistsFrom { var, high, body } => {
                let low = &values[0];
                let quantifier = Quantifier {
                    var,
                    low,
                    high,
                    body,
                };
                self.exists_between(whole, quantifier, bound)
            }
            Predicate::P => Err(outside_fragment(whole.span())),
        }
    }

    fn at_most(&mut self, whole: &Condition, a: &Form, b: &Form) -> Result<Formula> {
        let formula = self.atoms.form_at_most(a, b)?;
        formula.ok_or_else(|| outside_fragment(whole.span()))
    }

    fn exists_among(
        &mut self,
        var: Var,
        members: &[Form],
        body: &Condition,
        bound: &[Binding],
    ) -> Result<Formula> {
        let mut parts = Vec::new();
        for value in members {
            parts.push(self.condition_with(Binding { var, value }, body, bound)?);
        }
        self.formulas().any(&parts)
    }

    /// The witness is the variable's distance from the lower end, so it ranges over the natural numbers. Each
    /// enclosing `exists` has a binding, so none of them has the same track.
    fn exists_between(
        &mut self,
        whole: &Condition,
        quantifier: Quantifier,
        bound: &[Binding],
    ) -> Result<Formula> {
        let Quantifier { var, low, .. } = quantifier;
        if self.has_exponents {
            self.charge_split(whole)?;
            let exponents = Exponents::of(whole, bound);
            if exponents.has(var) {
                return self.exists_exponent(whole, quantifier, &exponents, bound);
            }
        }
        let witness = Track::Bound(bound.len());
        let value = low.plus_multiple(1, &Linear::track(witness).into())?;
        let body = quantifier.bounded_body();
        let body = self.condition_with(Binding { var, value: &value }, &body, bound)?;
        self.formulas().make(Node::Exists { witness, body })
    }

    fn condition_with(
        &mut self,
        binding: Binding,
        condition: &Condition,
        bound: &[Binding],
    ) -> Result<Formula> {
        let bound = [bound, &[binding]].concat();
        self.condition(condition, &bound)
    }

    fn charge_condition(&mut self, condition: &Condition, bound: &[Binding]) -> Result<()> {
        let steps = STEPS_PER_CONDITION + condition.size() + bound.len() as u64;
        Ok(self.formulas().budget().spend(steps)?)
    }

    fn charge_split(&mut self, condition: &Condition) -> Result<()> {
        let steps = STEPS_PER_COPY * condition.size();
        Ok(self.formulas().budget().spend(steps)?)
    }
}

//! Facts in the shape of `Mexcert/Derivation/Fact.lean`, and how a condition becomes one.

use super::with_witnesses;
use crate::data::Layout;
use crate::error::{Form, Result};
use crate::syntax::{Formula, Style, within};
use mexcheck::proof::induction::{
    AtomNumber, Bindings, Inequality, Normalizer, Polarity, Polynomial,
};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tree::{Condition, ConditionKind, Term, Var};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// Twice the number of an inequality, plus 1 for its negation.
pub type Literal = usize;

#[derive(Clone)]
pub enum Fact {
    Truth(bool),
    Literal(Literal),
    And(Rc<Fact>, Rc<Fact>),
    Or(Rc<Fact>, Rc<Fact>),
    /// An instance of an `all`.
    At(Rc<Polynomial>, Rc<Fact>),
    /// The instance of an `exists` at its witness.
    Named(AtomNumber, Rc<Fact>),
    /// No step has opened it, so it says nothing yet.
    Quantified(Rc<Quantified>),
}

/// Some integers, put for the variables, satisfy the body; or the negation of that.
pub struct Quantified {
    /// At least one, with the outermost first.
    vars: Vec<Var>,
    body: Condition,
    pub polarity: Polarity,
    env: Env,
}

/// The values of the variables, from the front of the library's environment.
#[derive(Clone, Default)]
pub struct Env(pub Vec<(Var, Rc<Polynomial>)>);

/// The definition of an atom that stands for some integer which satisfies the body.
pub struct Witness {
    pub body: Formula,
    pub layout: Layout,
    pub env: Env,
}

impl Env {
    pub fn values(&self) -> Vec<&Polynomial> {
        self.0.iter().map(|(_, value)| &**value).collect()
    }

    /// A variable that occurs twice has its first value.
    fn bindings(&self) -> Bindings {
        self.0.iter().rev().cloned().collect()
    }

    fn with(&self, var: Var, value: Rc<Polynomial>) -> Env {
        Env([&[(var, value)], &self.0[..]].concat())
    }
}

impl Fact {
    pub fn and(a: Fact, b: Fact) -> Fact {
        Fact::And(Rc::new(a), Rc::new(b))
    }

    pub fn or(a: Fact, b: Fact) -> Fact {
        Fact::Or(Rc::new(a), Rc::new(b))
    }

    pub fn clause(literals: &[Literal]) -> Fact {
        literals
            .iter()
            .rev()
            .fold(Fact::Truth(false), |rest, literal| {
                Fact::or(Fact::Literal(*literal), rest)
            })
    }

    /// With a negative polarity, the parts have been negated, and so is the whole.
    fn conjunction(parts: Vec<Fact>, polarity: Polarity) -> Fact {
        let is_positive = polarity == Polarity::Positive;
        let join = if is_positive { Fact::and } else { Fact::or };
        let joined = parts
            .into_iter()
            .rev()
            .reduce(|later, part| join(part, later));
        joined.unwrap_or(Fact::Truth(is_positive))
    }

    /// A weaker fact, in which all but these literals have become true.
    pub fn pruned(&self, kept: &BTreeSet<Literal>) -> Fact {
        let is_true = |fact: &Fact| matches!(fact, Fact::Truth(true));
        let around = |inner: &Fact, wrap: &dyn Fn(Rc<Fact>) -> Fact| match inner.pruned(kept) {
            Fact::Truth(true) => Fact::Truth(true),
            inner => wrap(Rc::new(inner)),
        };
        match self {
            Fact::Truth(_) => self.clone(),
            Fact::Literal(literal) if kept.contains(literal) => self.clone(),
            Fact::Literal(_) | Fact::Quantified(_) => Fact::Truth(true),
            Fact::And(a, b) => match [a.pruned(kept), b.pruned(kept)] {
                [a, b] if is_true(&a) && is_true(&b) => a,
                [a, b] => Fact::and(a, b),
            },
            Fact::Or(a, b) => match [a.pruned(kept), b.pruned(kept)] {
                [a, b] if is_true(&a) || is_true(&b) => Fact::Truth(true),
                [a, b] => Fact::or(a, b),
            },
            Fact::At(value, inner) => around(inner, &|inner| Fact::At(value.clone(), inner)),
            Fact::Named(atom, inner) => around(inner, &|inner| Fact::Named(*atom, inner)),
        }
    }

    pub fn literals(&self) -> u64 {
        match self {
            Fact::Truth(_) | Fact::Quantified(_) => 0,
            Fact::Literal(_) => 1,
            Fact::And(a, b) | Fact::Or(a, b) => a.literals() + b.literals(),
            Fact::At(_, inner) | Fact::Named(_, inner) => inner.literals(),
        }
    }
}

/// `form >= bound`. The negative of form `2 n` is form `2 n + 1`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bound {
    pub form: usize,
    pub bound: Int,
}

/// The inequalities that a derivation has met.
#[derive(Default)]
pub struct Literals {
    forms: BTreeMap<Polynomial, usize>,
    numbers: BTreeMap<Bound, Literal>,
    /// By literal.
    pub bounds: Vec<Bound>,
    /// By inequality, the polynomial that it says is at least 0.
    pub polynomials: Vec<Polynomial>,
}

impl Literals {
    /// The fact that the polynomial is at least 0.
    pub fn at_least_zero(&mut self, polynomial: Polynomial) -> Result<Fact> {
        let Inequality { form, bound } = polynomial.inequality();
        if form.coefficients().is_empty() {
            return Ok(Fact::Truth(bound <= 0));
        }
        let own = Bound {
            form: self.form_number(&form)?,
            bound,
        };
        if !self.numbers.contains_key(&own) {
            let opposite = Bound {
                form: own.form ^ 1,
                bound: 1 - bound,
            };
            for new in [own, opposite] {
                self.numbers.insert(new, self.bounds.len());
                self.bounds.push(new);
            }
            self.polynomials
                .push(form.minus(&Polynomial::constant(bound)?)?);
        }
        Ok(Fact::Literal(self.numbers[&own]))
    }

    fn form_number(&mut self, form: &Polynomial) -> Result<usize> {
        if !self.forms.contains_key(form) {
            for new in [form.clone(), Polynomial::default().minus(form)?] {
                self.forms.insert(new, self.forms.len());
            }
        }
        Ok(self.forms[form])
    }
}

/// Makes the facts of one derivation.
pub struct Reader<'a> {
    pub normalizer: Normalizer<'a>,
    pub literals: Literals,
}

impl Reader<'_> {
    pub fn term(&mut self, term: &Term, env: &Env) -> Result<Polynomial> {
        Ok(self.normalizer.term(term, &env.bindings())?)
    }

    pub fn at_most(&mut self, a: &Polynomial, b: &Polynomial, polarity: Polarity) -> Result<Fact> {
        let excess = b.clone().minus(a)?;
        self.literals.at_least_zero(match polarity {
            Polarity::Positive => excess,
            Polarity::Negative => excess.opposite()?,
        })
    }

    /// Some integers, put for the variables, satisfy the body.
    pub fn exists(
        &mut self,
        vars: &[Var],
        body: &Condition,
        polarity: Polarity,
        env: &Env,
    ) -> Result<Fact> {
        if vars.is_empty() {
            return self.condition(body, polarity, env);
        }
        Ok(Fact::Quantified(Rc::new(Quantified {
            vars: vars.to_vec(),
            body: body.clone(),
            polarity,
            env: env.clone(),
        })))
    }

    pub fn instance(&mut self, quantified: &Quantified, value: Rc<Polynomial>) -> Result<Fact> {
        let Quantified {
            vars,
            body,
            polarity,
            env,
        } = quantified;
        self.exists(&vars[1..], body, *polarity, &env.with(vars[0], value))
    }

    /// This follows the table of conditions in the format reference, with lists grouped to the right.
    pub fn condition(
        &mut self,
        condition: &Condition,
        polarity: Polarity,
        env: &Env,
    ) -> Result<Fact> {
        let opposite = polarity.opposite();
        match condition.kind() {
            ConditionKind::Truth(value) => {
                Ok(Fact::Truth(*value == (polarity == Polarity::Positive)))
            }
            ConditionKind::AtMost(a, b) => {
                let (a, b) = (self.term(a, env)?, self.term(b, env)?);
                self.at_most(&a, &b, polarity)
            }
            ConditionKind::Equal(a, b) => {
                let (a, b) = (self.term(a, env)?, self.term(b, env)?);
                let parts = vec![
                    self.at_most(&a, &b, polarity)?,
                    self.at_most(&b, &a, polarity)?,
                ];
                Ok(Fact::conjunction(parts, polarity))
            }
            ConditionKind::Not(inner) => self.condition(inner, opposite, env),
            ConditionKind::And(parts) => Ok(Fact::conjunction(
                self.conditions(parts, polarity, env)?,
                polarity,
            )),
            ConditionKind::Or(parts) => Ok(Fact::conjunction(
                self.conditions(parts, polarity, env)?,
                opposite,
            )),
            ConditionKind::Iff(a, b) => {
                let branches = [
                    self.condition(b, polarity, env)?,
                    self.condition(b, opposite, env)?,
                ];
                self.by_test(a, branches, env)
            }
            ConditionKind::If(test, yes, no) => {
                let branches = [
                    self.condition(yes, polarity, env)?,
                    self.condition(no, polarity, env)?,
                ];
                self.by_test(test, branches, env)
            }
            ConditionKind::Exists(range, body) => {
                self.exists(&[range.var], &within(range, body), polarity, env)
            }
            ConditionKind::P(_) | ConditionKind::Given(..) => Err(Form::Symbols.into()),
        }
    }

    fn conditions(
        &mut self,
        parts: &[Condition],
        polarity: Polarity,
        env: &Env,
    ) -> Result<Vec<Fact>> {
        parts
            .iter()
            .map(|part| self.condition(part, polarity, env))
            .collect()
    }

    fn by_test(&mut self, test: &Condition, [yes, no]: [Fact; 2], env: &Env) -> Result<Fact> {
        let fails = self.condition(test, Polarity::Negative, env)?;
        let holds = self.condition(test, Polarity::Positive, env)?;
        Ok(Fact::and(Fact::or(fails, yes), Fact::or(holds, no)))
    }
}

impl Quantified {
    /// `fixed` has the parameters that are numerals.
    pub fn witness(&self, fixed: &[(Var, Int)]) -> Result<Witness> {
        let outer = self.env.0.iter().map(|(var, _)| *var);
        Ok(Witness {
            body: with_witnesses(&self.vars[1..], Style::Derivation.formula(&self.body)?),
            layout: Layout {
                vars: [self.vars[0]].into_iter().chain(outer).collect(),
                fixed: fixed.to_vec(),
            },
            env: self.env.clone(),
        })
    }
}

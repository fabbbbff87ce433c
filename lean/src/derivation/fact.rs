//! Facts in the shape of `Mexcert/Derivation/Fact.lean`, and how a condition becomes one.

use super::with_witnesses;
use crate::data::Layout;
use crate::error::Result;
use crate::syntax::{Formula, Style, is_predicate, within};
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
    /// The checker has one disjunction here, which the step `cases` counts. With its source, it can be split.
    Counted(Option<Rc<Alternatives>>, Rc<Fact>),
    /// The true part of a disjunction is elsewhere, or the part at this place is true.
    Split(Place, Rc<Fact>, Rc<Fact>),
}

/// The parts of a disjunction, at least two.
pub struct Alternatives {
    pub parts: Vec<(Condition, Polarity)>,
    pub env: Env,
}

#[derive(Clone, Copy)]
pub struct Place {
    /// It has the place of a true part.
    pub atom: AtomNumber,
    pub parts: usize,
    /// Counted from 1.
    pub place: usize,
}

/// Some integers, put for the variables, satisfy the body; or the negation of that.
pub struct Quantified {
    /// At least one, with the outermost first.
    vars: Vec<Var>,
    body: Condition,
    pub polarity: Polarity,
    env: Env,
    /// The body says which range the variable is in. Otherwise the variables are the witnesses of a lemma.
    has_range: bool,
}

/// The values of the variables, from the front of the library's environment.
#[derive(Clone, Default)]
pub struct Env(pub Vec<(Var, Rc<Polynomial>)>);

/// The definition of an atom that a step has named.
pub struct Witness {
    pub of: Choice,
    pub layout: Layout,
    pub env: Env,
}

pub enum Choice {
    /// Some integer that satisfies the body.
    Value(Formula),
    /// The place of a true part.
    Place(Vec<Formula>),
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

    /// The parts, grouped to the right.
    pub fn joined(parts: Vec<Fact>, join: fn(Fact, Fact) -> Fact) -> Option<Fact> {
        let from_the_right = parts.into_iter().rev();
        from_the_right.reduce(|later, part| join(part, later))
    }

    /// The fact, as a disjunction of the checker that cannot be split.
    pub fn counted(self) -> Fact {
        Fact::Counted(None, Rc::new(self))
    }

    /// The same node over other parts, which are made from the left.
    pub fn map(&self, mut part: impl FnMut(&Fact) -> Result<Fact>) -> Result<Fact> {
        let mut inner = |fact: &Fact| part(fact).map(Rc::new);
        Ok(match self {
            Fact::And(a, b) => Fact::And(inner(a)?, inner(b)?),
            Fact::Or(a, b) => Fact::Or(inner(a)?, inner(b)?),
            Fact::Split(place, a, b) => Fact::Split(*place, inner(a)?, inner(b)?),
            Fact::At(value, fact) => Fact::At(value.clone(), inner(fact)?),
            Fact::Named(atom, fact) => Fact::Named(*atom, inner(fact)?),
            Fact::Counted(source, fact) => Fact::Counted(source.clone(), inner(fact)?),
            Fact::Truth(_) | Fact::Literal(_) | Fact::Quantified(_) => self.clone(),
        })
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
            Fact::Split(place, a, b) => match [a.pruned(kept), b.pruned(kept)] {
                [a, b] if is_true(&a) || is_true(&b) => Fact::Truth(true),
                [a, b] => Fact::Split(*place, Rc::new(a), Rc::new(b)),
            },
            Fact::Counted(_, inner) => inner.pruned(kept),
            Fact::At(value, inner) => around(inner, &|inner| Fact::At(value.clone(), inner)),
            Fact::Named(atom, inner) => around(inner, &|inner| Fact::Named(*atom, inner)),
        }
    }

    pub fn literals(&self) -> u64 {
        match self {
            Fact::Truth(_) | Fact::Quantified(_) => 0,
            Fact::Literal(_) => 1,
            Fact::And(a, b) | Fact::Or(a, b) | Fact::Split(_, a, b) => a.literals() + b.literals(),
            Fact::At(_, inner) | Fact::Named(_, inner) | Fact::Counted(_, inner) => {
                inner.literals()
            }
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
        let fact = self.literals.at_least_zero(match polarity {
            Polarity::Positive => excess,
            Polarity::Negative => excess.opposite()?,
        })?;
        Ok(match fact {
            Fact::Truth(false) => fact.counted(),
            _ => fact,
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
            has_range: false,
        })))
    }

    pub fn instance(&mut self, quantified: &Quantified, value: Rc<Polynomial>) -> Result<Fact> {
        let Quantified {
            vars,
            body,
            polarity,
            env,
            has_range,
        } = quantified;
        let fact = self.exists(&vars[1..], body, *polarity, &env.with(vars[0], value))?;
        Ok(match (has_range, polarity) {
            // The checker has the false disjunction beside it, for the range of all integers.
            (false, Polarity::Negative) => fact.counted().counted(),
            _ => fact,
        })
    }

    /// This follows the table of conditions in the format reference, with lists grouped to the right.
    pub fn condition(
        &mut self,
        condition: &Condition,
        polarity: Polarity,
        env: &Env,
    ) -> Result<Fact> {
        let opposite = polarity.opposite();
        let each = |parts: &[Condition]| -> Vec<_> {
            parts.iter().map(|part| (part.clone(), polarity)).collect()
        };
        let is_positive = polarity == Polarity::Positive;
        match condition.kind() {
            ConditionKind::Truth(value) => self.junction(Vec::new(), *value == is_positive, env),
            ConditionKind::AtMost(a, b) => {
                let (a, b) = (self.term(a, env)?, self.term(b, env)?);
                self.at_most(&a, &b, polarity)
            }
            ConditionKind::Equal(a, b) if !is_predicate(condition) => {
                self.junction(each(&[a.at_most(b), b.at_most(a)]), is_positive, env)
            }
            ConditionKind::Not(inner) => self.condition(inner, opposite, env),
            ConditionKind::And(parts) => self.junction(each(parts), is_positive, env),
            ConditionKind::Or(parts) => self.junction(each(parts), !is_positive, env),
            ConditionKind::Iff(a, b) => self.by_test(a, [(b, polarity), (b, opposite)], env),
            ConditionKind::If(test, yes, no) => {
                self.by_test(test, [(yes, polarity), (no, polarity)], env)
            }
            ConditionKind::Exists(range, body) => Ok(Fact::Quantified(Rc::new(Quantified {
                vars: vec![range.var],
                body: within(range, body),
                polarity,
                env: env.clone(),
                has_range: true,
            }))),
            ConditionKind::Equal(..) | ConditionKind::P(_) | ConditionKind::Given(..) => {
                let indicator = Term::if_else(condition.clone(), Term::number(1), Term::number(0));
                self.condition(&Term::number(1).at_most(&indicator), polarity, env)
            }
        }
    }

    fn junction(
        &mut self,
        parts: Vec<(Condition, Polarity)>,
        is_conjunction: bool,
        env: &Env,
    ) -> Result<Fact> {
        let facts = parts
            .iter()
            .map(|(part, polarity)| self.condition(part, *polarity, env))
            .collect::<Result<_>>()?;
        if is_conjunction {
            return Ok(Fact::joined(facts, Fact::and).unwrap_or(Fact::Truth(true)));
        }
        let fact = Fact::joined(facts, Fact::or).unwrap_or(Fact::Truth(false));
        let env = env.clone();
        let source = (parts.len() > 1).then(|| Rc::new(Alternatives { parts, env }));
        Ok(Fact::Counted(source, Rc::new(fact)))
    }

    fn by_test(
        &mut self,
        test: &Condition,
        [yes, no]: [(&Condition, Polarity); 2],
        env: &Env,
    ) -> Result<Fact> {
        let mut clause = |unless, (branch, polarity): (&Condition, Polarity)| {
            let parts = vec![(test.clone(), unless), (branch.clone(), polarity)];
            self.junction(parts, false, env)
        };
        Ok(Fact::and(
            clause(Polarity::Negative, yes)?,
            clause(Polarity::Positive, no)?,
        ))
    }
}

impl Quantified {
    /// `fixed` has the parameters that are numerals.
    pub fn witness(&self, fixed: &[(Var, Int)]) -> Result<Witness> {
        let outer = self.env.0.iter().map(|(var, _)| *var);
        Ok(Witness {
            of: Choice::Value(with_witnesses(
                &self.vars[1..],
                Style::Derivation.formula(&self.body)?,
            )),
            layout: Layout {
                vars: [self.vars[0]].into_iter().chain(outer).collect(),
                fixed: fixed.to_vec(),
            },
            env: self.env.clone(),
        })
    }
}

//! Normal forms: a term becomes a polynomial over atoms, and a condition a formula without negation.
//!
//! Both keep their value, if `a mod b` is read as `a - b * (a div b)` where it is undefined. Obligations allow that.

use super::*;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Atom {
    Name(Var),
    /// The first argument of `If` is a polynomial too, and the test is that it is at least 0.
    Apply(Op, Vec<Polynomial>),
}

#[derive(Clone, Debug)]
pub enum Formula {
    /// `form >= bound`, as `Polynomial::inequality` gives it.
    AtLeast(Rc<Polynomial>, Int),
    And(Vec<Formula>),
    Or(Vec<Formula>),
    Quantified(Rc<Quantified>),
}

/// `exists range: body` or, if it is not `positive`, the negation of that.
#[derive(Debug)]
pub struct Quantified {
    pub positive: bool,
    pub range: Range,
    body: Expr,
    bindings: Bindings,
}

/// Values of bound variables. They come before those of `Normalizer::values`.
pub type Bindings = BTreeMap<Var, Rc<Polynomial>>;

pub struct Normalizer<'a> {
    pub budget: &'a Budget,
    /// Fixed parameters and defined names. Any other variable is an atom.
    pub values: Bindings,
    pub atoms: Vec<Atom>,
    numbers: BTreeMap<Atom, usize>,
}

impl Formula {
    /// `And` if `all`, and otherwise `Or`. With no parts it is the truth value `all`.
    pub fn join(all: bool, parts: Vec<Formula>) -> Formula {
        if all {
            Formula::And(parts)
        } else {
            Formula::Or(parts)
        }
    }
}

impl<'a> Normalizer<'a> {
    pub fn new(context: &Context<'a>) -> Result<Normalizer<'a>> {
        let mut values = Bindings::new();
        if let Params::Fixed(fixed) = &context.params {
            for (&var, &value) in context.statement.game.params.iter().zip(fixed) {
                values.insert(var, Polynomial::of(vec![], value)?.into());
            }
        }
        Ok(Normalizer {
            budget: context.budget,
            values,
            atoms: Vec::new(),
            numbers: BTreeMap::new(),
        })
    }

    /// Pays for a polynomial that is kept.
    pub fn kept(&self, polynomial: Polynomial) -> Result<Polynomial> {
        self.budget
            .reserve(512 + 160 * polynomial.terms().len() as u64)
            .map(|()| polynomial)
    }

    pub fn atom(&mut self, atom: Atom) -> Result<Polynomial> {
        let number = *self.numbers.entry(atom).or_insert_with_key(|atom| {
            self.atoms.push(atom.clone());
            self.atoms.len() - 1
        });
        Polynomial::of(vec![number], 1)
    }

    pub fn term(&mut self, expr: &Expr, bindings: &Bindings) -> Result<Polynomial> {
        let term = match expr.kind() {
            Kind::Num(value) => Polynomial::of(vec![], *value)?,
            Kind::Var(var) => match bindings.get(var).or(self.values.get(var)) {
                Some(value) => Polynomial::clone(value),
                None => self.atom(Atom::Name(*var))?,
            },
            Kind::Op(Op::If, args) => {
                let test = self.formula(&args[0], true, bindings)?;
                let (yes, no) = (
                    self.term(&args[1], bindings)?,
                    self.term(&args[2], bindings)?,
                );
                self.choose(&test, yes, no)?
            }
            Kind::Op(op, args) if *op < Op::Grundy => {
                let args = args
                    .iter()
                    .map(|arg| self.term(arg, bindings))
                    .collect::<Result<_>>()?;
                self.apply(*op, args)?
            }
            _ => reject!("normal-form", "induction does not handle `sum` or `count`"),
        };
        self.budget
            .spend(100 * (1 + term.terms().len() as u64))
            .map(|()| term)
    }

    /// `if test then yes else no`, one inequality at a time.
    fn choose(&mut self, test: &Formula, yes: Polynomial, no: Polynomial) -> Result<Polynomial> {
        self.budget
            .spend(100 * (1 + yes.terms().len() + no.terms().len()) as u64)?;
        match test {
            Formula::AtLeast(form, bound) => self.apply(
                Op::If,
                vec![Polynomial::of(vec![], -bound)?.plus(1, form)?, yes, no],
            ),
            Formula::And(parts) => parts
                .iter()
                .try_rfold(yes, |yes, part| self.choose(part, yes, no.clone())),
            Formula::Or(parts) => parts
                .iter()
                .try_rfold(no, |no, part| self.choose(part, yes.clone(), no)),
            Formula::Quantified(_) => reject!(
                "normal-form",
                "induction does not handle a quantifier inside a term"
            ),
        }
    }

    pub fn apply(&mut self, op: Op, args: Vec<Polynomial>) -> Result<Polynomial> {
        let (a, b) = (&args[0], &args[args.len() - 1]);
        self.budget
            .spend(100 * (a.terms().len() * b.terms().len()) as u64)?;
        if let Some(value) = a
            .constant()
            .zip(b.constant())
            .and_then(|(a, b)| op.apply(a, b))
        {
            return Polynomial::of(vec![], value);
        }
        match (op, a.constant()) {
            (Op::If, Some(test)) => Ok(args[if test >= 0 { 1 } else { 2 }].clone()),
            (Op::Add, _) => a.clone().plus(1, b),
            (Op::Sub, _) => a.clone().plus(-1, b),
            (Op::Mul, _) => a.times(b),
            (Op::Mod, _) => a
                .clone()
                .plus(-1, &self.apply(Op::Div, args.clone())?.times(b)?),
            (Op::Min | Op::Max, _) => {
                let (yes, no) = if op == Op::Min { (a, b) } else { (b, a) };
                self.choose(
                    &self.at_least_zero(b.clone().plus(-1, a)?, true)?,
                    yes.clone(),
                    no.clone(),
                )
            }
            _ => self.atom(Atom::Apply(
                op,
                args.into_iter()
                    .map(|arg| self.kept(arg))
                    .collect::<Result<_>>()?,
            )),
        }
    }

    /// `term >= 0`. Here and below, `positive: false` asks for the negation.
    pub fn at_least_zero(&self, term: Polynomial, positive: bool) -> Result<Formula> {
        let (form, bound) = self
            .kept(if positive { term } else { term.opposite()? })?
            .inequality();
        let is_constant = form.terms().is_empty();
        Ok(if is_constant {
            Formula::join(bound <= 0, vec![])
        } else {
            Formula::AtLeast(form.into(), bound)
        })
    }

    pub fn equal(&self, a: &Polynomial, b: &Polynomial, positive: bool) -> Result<Formula> {
        let at_most = |a, b: &Polynomial| self.at_least_zero(b.clone().plus(-1, a)?, positive);
        Ok(Formula::join(
            positive,
            vec![at_most(a, b)?, at_most(b, a)?],
        ))
    }

    pub fn formula(&mut self, expr: &Expr, positive: bool, bindings: &Bindings) -> Result<Formula> {
        self.budget.reserve(64)?;
        let mut part = |expr, positive| self.formula(expr, positive, bindings);
        Ok(match expr.kind() {
            Kind::Bool(value) => Formula::join(*value == positive, vec![]),
            Kind::Op(Op::Not, args) => part(&args[0], !positive)?,
            Kind::Op(op @ (Op::And | Op::Or), args) => {
                let parts = args
                    .iter()
                    .map(|arg| part(arg, positive))
                    .collect::<Result<_>>()?;
                Formula::join((*op == Op::And) == positive, parts)
            }
            Kind::Op(op @ (Op::If | Op::Iff), args) => {
                let then = Formula::Or(vec![part(&args[0], false)?, part(&args[1], positive)?]);
                let otherwise = if *op == Op::If {
                    part(&args[2], positive)?
                } else {
                    part(&args[1], !positive)?
                };
                Formula::And(vec![
                    then,
                    Formula::Or(vec![part(&args[0], true)?, otherwise]),
                ])
            }
            Kind::Op(op @ (Op::Eq | Op::Le), args) => {
                let (a, b) = (
                    self.term(&args[0], bindings)?,
                    self.term(&args[1], bindings)?,
                );
                let is_equation = *op == Op::Eq;
                if is_equation {
                    self.equal(&a, &b, positive)
                } else {
                    self.at_least_zero(b.plus(-1, &a)?, positive)
                }?
            }
            Kind::Exists(range, body) => {
                self.budget
                    .reserve(512 + 64 * (bindings.len() + range.terms.len()) as u64)?;
                let (range, body, bindings) = (range.clone(), body.clone(), bindings.clone());
                Formula::Quantified(Rc::new(Quantified {
                    positive,
                    range,
                    body,
                    bindings,
                }))
            }
            _ => reject!("normal-form", "induction does not handle a predicate"),
        })
    }

    /// What a quantified formula says of one value.
    pub fn instance(&mut self, quantified: &Quantified, value: Polynomial) -> Result<Formula> {
        let Quantified {
            positive,
            range,
            body,
            bindings,
        } = quantified;
        self.budget.spend(50 * bindings.len() as u64)?;
        let mut bindings = bindings.clone();
        bindings.insert(range.var, self.kept(value)?.into());
        let inside = if range.terms.is_empty() {
            Expr::truth(true)
        } else {
            range.contains(&Expr::var(range.var))
        };
        self.formula(
            &Expr::op(Op::And, [inside, body.clone()]),
            *positive,
            &bindings,
        )
    }
}

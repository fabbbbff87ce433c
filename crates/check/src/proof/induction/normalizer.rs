//! Puts a term in normal form as a polynomial over atoms, and a condition as a formula.
//!
//! Each function here keeps the value of what it is given. Where `a mod b` is undefined it is read as
//! `a - b * (a div b)`, which is allowed, since an obligation lets an undefined term stand for any integer.

use super::atom::{Application, Atom, Atoms};
use super::charge;
use super::error::InductionError;
use super::formula::{Bindings, Exists, Formula, Polarity, Quantified};
use super::polynomial::{Inequality, Polynomial};
use super::schema::Schema;
use super::symbol::{self, Shaped, Symbol, SymbolNumber, Symbols};
use crate::context::{Context, Params};
use crate::error::Result;
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::budget::Budget;
use mexcheck_language::builtin::Builtin;
use mexcheck_language::syntax::Grammar;
use mexcheck_language::tree::{Condition, ConditionKind, Function, Term, TermKind, Var};
use std::rc::Rc;
use std::sync::Arc;

/// The atoms and the named values of one derivation.
pub struct Normalizer<'a> {
    budget: &'a Budget,
    values: Bindings,
    atoms: Atoms,
    symbols: Symbols,
    /// Version 1 of the format has no symbols, and refuses what would need one.
    has_symbols: bool,
}

impl<'a> Normalizer<'a> {
    /// The parameters are constants if the case fixes them, and otherwise atoms.
    pub fn new(context: &Context<'a>) -> Result<Normalizer<'a>> {
        let mut normalizer = Normalizer {
            budget: context.budget,
            values: Bindings::new(),
            atoms: Atoms::default(),
            symbols: Symbols::default(),
            has_symbols: context.scope.text_grammar() != Grammar::First,
        };
        if let Params::Fixed(values) = &context.params {
            for (param, value) in context.statement.game.params.iter().zip(values) {
                normalizer.define(*param, Polynomial::constant(*value)?);
            }
        }
        Ok(normalizer)
    }

    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// The atoms met so far, by number.
    pub fn atoms(&self) -> &[Atom] {
        self.atoms.by_number()
    }

    pub fn symbol(&self, number: SymbolNumber) -> &Rc<Symbol> {
        &self.symbols.by_number()[number]
    }

    /// The fixed parameters and the defined names.
    pub fn values(&self) -> &Bindings {
        &self.values
    }

    /// Lets a variable that has not occurred yet stand for the value.
    pub(super) fn define(&mut self, var: Var, value: Polynomial) {
        self.values.insert(var, Rc::new(value));
    }

    /// The variable as an atom.
    pub fn var(&mut self, var: Var) -> Polynomial {
        Polynomial::atom(self.atoms.number(Atom::Var(var)))
    }

    /// The operation and its arguments, if the polynomial is one atom that has them.
    pub fn as_application(&self, polynomial: &Polynomial) -> Option<&Application> {
        match &self.atoms()[polynomial.as_atom()?] {
            Atom::Application(application) => Some(application),
            Atom::Var(_) => None,
        }
    }
}

/// Terms.
impl Normalizer<'_> {
    /// The polynomial of a term, with the bindings put for its variables.
    pub fn term(&mut self, term: &Term, bindings: &Bindings) -> Result<Polynomial> {
        let polynomial = match term.kind() {
            TermKind::Number(value) => Polynomial::constant(*value)?,
            TermKind::Var(var) => self.value_of(*var, bindings),
            TermKind::Unary(op, a) => {
                let a = self.term(a, bindings)?;
                self.apply(Application::Unary(*op, a))?
            }
            TermKind::Binary(op, a, b) => {
                let a = self.term(a, bindings)?;
                let b = self.term(b, bindings)?;
                self.apply(Application::Binary(*op, [a, b]))?
            }
            TermKind::If(test, yes, no) => self.if_else(test, [yes, no], bindings)?,
            TermKind::Provided(_, _, inner) => self.term(inner, bindings)?,
            TermKind::Sum(..)
            | TermKind::Grundy(_)
            | TermKind::Collect(_)
            | TermKind::Least(..)
            | TermKind::Call(..) => {
                self.needs_version_two(InductionError::TermNotHandled)?;
                self.shaped(symbol::of_term(self.budget, term)?, bindings)?
            }
        };
        charge::term(self.budget, &polynomial)?;
        Ok(polynomial)
    }

    /// A term can hold no quantifier, so a test that has one becomes a symbol, as a predicate does. Such a symbol is
    /// itself `if test then 1 else 0`, which gives it a text.
    fn if_else(
        &mut self,
        test: &Condition,
        [yes, no]: [&Term; 2],
        bindings: &Bindings,
    ) -> Result<Polynomial> {
        let mut formula = self.condition(test, Polarity::Positive, bindings)?;
        if self.has_symbols && (symbol::is_predicate(test) || formula.has_quantifier()) {
            let indicator = self.indicator(test, bindings)?;
            if (yes.as_number(), no.as_number()) == (Some(1), Some(0)) {
                return Ok(indicator);
            }
            formula = self.at_most(&Polynomial::constant(1)?, &indicator, Polarity::Positive)?;
        }
        let yes = self.term(yes, bindings)?;
        let no = self.term(no, bindings)?;
        self.choose(&formula, yes, no)
    }

    /// The atom that is 1 where the condition is true, and 0 where it is false.
    fn indicator(&mut self, condition: &Condition, bindings: &Bindings) -> Result<Polynomial> {
        match symbol::called_condition(condition) {
            Some(call) => self.term(call, bindings),
            None => self.shaped(symbol::of_condition(self.budget, condition)?, bindings),
        }
    }

    pub(super) fn needs_version_two(&self, refusal: InductionError) -> Result<()> {
        if !self.has_symbols {
            return Err(refusal.into());
        }
        Ok(())
    }

    fn shaped(&mut self, shaped: Shaped, bindings: &Bindings) -> Result<Polynomial> {
        let mut arguments = Vec::new();
        for term in &shaped.terms {
            arguments.push(self.term(term, bindings)?);
        }
        let number = self.symbols.number(shaped.symbol);
        self.apply(Application::Symbol(number, arguments))
    }

    /// The bindings come first, since a variable of an axiom may have the number of a parameter.
    fn value_of(&mut self, var: Var, bindings: &Bindings) -> Polynomial {
        match bindings.get(&var).or_else(|| self.values.get(&var)) {
            Some(value) => Polynomial::clone(value),
            None => self.var(var),
        }
    }

    /// The polynomial of an operation. It is an atom unless arithmetic can express it.
    pub fn apply(&mut self, application: Application) -> Result<Polynomial> {
        charge::application(self.budget, &application)?;
        if let Some(value) = self.evaluate(&application)? {
            return Polynomial::constant(value);
        }
        match application {
            Application::Binary(op, arguments) => self.binary(op, arguments),
            Application::Unary(..) | Application::Symbol(..) => self.atom(application),
            Application::If([test, yes, no]) => match test.as_constant() {
                Some(0..) => Ok(yes),
                Some(_) => Ok(no),
                None => self.atom(Application::If([test, yes, no])),
            },
        }
    }

    /// The value of an operation or a built-in function, if its arguments are constants at which it has one.
    fn evaluate(&self, application: &Application) -> Result<Option<Int>> {
        match application {
            Application::Unary(op, a) => {
                let Some(a) = a.as_constant() else {
                    return Ok(None);
                };
                self.budget.spend(op.extra_work(a))?;
                Ok(op.apply(a).ok())
            }
            Application::Binary(op, [a, b]) => {
                let (Some(a), Some(b)) = (a.as_constant(), b.as_constant()) else {
                    return Ok(None);
                };
                self.budget.spend(op.extra_work(a, b))?;
                Ok(op.apply(a, b).ok())
            }
            Application::Symbol(number, arguments) => {
                let TermKind::Call(Function::Builtin(function), _) =
                    self.symbol(*number).body.kind()
                else {
                    return Ok(None);
                };
                self.budget.spend(Builtin::WORK)?;
                let values: Option<Vec<Int>> =
                    arguments.iter().map(Polynomial::as_constant).collect();
                Ok(values.and_then(|values| function.apply(&values).ok()))
            }
            Application::If(_) => Ok(None),
        }
    }

    fn binary(&mut self, op: Binary, [a, b]: [Polynomial; 2]) -> Result<Polynomial> {
        match op {
            Binary::Add => a.plus(1, &b),
            Binary::Sub => a.minus(&b),
            Binary::Mul => a.times(&b),
            Binary::Mod => {
                let division = Application::Binary(Binary::Div, [a.clone(), b.clone()]);
                let quotient = self.apply(division)?;
                a.minus(&quotient.times(&b)?)
            }
            Binary::Min => {
                let a_is_least = self.at_most(&a, &b, Polarity::Positive)?;
                self.choose(&a_is_least, a, b)
            }
            Binary::Max => {
                let a_is_least = self.at_most(&a, &b, Polarity::Positive)?;
                self.choose(&a_is_least, b, a)
            }
            Binary::Div
            | Binary::Xor
            | Binary::BitAnd
            | Binary::BitOr
            | Binary::Gcd
            | Binary::Pow => self.atom(Application::Binary(op, [a, b])),
        }
    }

    fn atom(&mut self, application: Application) -> Result<Polynomial> {
        for argument in application.arguments() {
            charge::kept(self.budget, argument)?;
        }
        let number = self.atoms.number(Atom::Application(application));
        Ok(Polynomial::atom(number))
    }

    /// `if test then yes else no`, as one `if` for each inequality of the test.
    fn choose(&mut self, test: &Formula, yes: Polynomial, no: Polynomial) -> Result<Polynomial> {
        charge::branches(self.budget, &yes, &no)?;
        match test {
            Formula::AtLeast { form, bound } => {
                let excess = Polynomial::constant(-bound)?.plus(1, form)?;
                self.apply(Application::If([excess, yes, no]))
            }
            // `if p and q then yes else no` is `if p then (if q then yes else no) else no`.
            Formula::And(parts) => {
                let mut inner = yes;
                for part in parts.iter().rev() {
                    inner = self.choose(part, inner, no.clone())?;
                }
                Ok(inner)
            }
            // `if p or q then yes else no` is `if p then yes else (if q then yes else no)`.
            Formula::Or(parts) => {
                let mut inner = no;
                for part in parts.iter().rev() {
                    inner = self.choose(part, yes.clone(), inner)?;
                }
                Ok(inner)
            }
            Formula::Quantified(_) => Err(InductionError::QuantifierInTerm.into()),
        }
    }
}

/// Conditions. With a negative polarity, each function gives the formula of the negation.
impl Normalizer<'_> {
    /// `polynomial >= 0`.
    pub(super) fn at_least_zero(
        &self,
        polynomial: Polynomial,
        polarity: Polarity,
    ) -> Result<Formula> {
        let polynomial = match polarity {
            Polarity::Positive => polynomial,
            Polarity::Negative => polynomial.opposite()?,
        };
        charge::kept(self.budget, &polynomial)?;
        let Inequality { form, bound } = polynomial.inequality();
        if form.coefficients().is_empty() {
            return Ok(Formula::truth(0 >= bound));
        }
        let form = Rc::new(form);
        Ok(Formula::AtLeast { form, bound })
    }

    /// `a <= b`.
    pub(super) fn at_most(
        &self,
        a: &Polynomial,
        b: &Polynomial,
        polarity: Polarity,
    ) -> Result<Formula> {
        self.at_least_zero(b.clone().minus(a)?, polarity)
    }

    /// `a = b`.
    pub fn equal(&self, a: &Polynomial, b: &Polynomial, polarity: Polarity) -> Result<Formula> {
        let parts = vec![self.at_most(a, b, polarity)?, self.at_most(b, a, polarity)?];
        Ok(Formula::conjunction(parts, polarity))
    }

    /// The formula of a condition, with the bindings put for its variables.
    pub fn condition(
        &mut self,
        condition: &Condition,
        polarity: Polarity,
        bindings: &Bindings,
    ) -> Result<Formula> {
        charge::node(self.budget)?;
        match condition.kind() {
            ConditionKind::Truth(true) => Ok(Formula::conjunction(Vec::new(), polarity)),
            ConditionKind::Truth(false) => Ok(Formula::disjunction(Vec::new(), polarity)),
            ConditionKind::Equal(..) if symbol::is_predicate(condition) => {
                self.predicate(condition, polarity, bindings)
            }
            ConditionKind::Equal(a, b) => {
                let a = self.term(a, bindings)?;
                let b = self.term(b, bindings)?;
                self.equal(&a, &b, polarity)
            }
            ConditionKind::AtMost(a, b) => {
                let a = self.term(a, bindings)?;
                let b = self.term(b, bindings)?;
                self.at_least_zero(b.minus(&a)?, polarity)
            }
            ConditionKind::Not(inner) => self.condition(inner, polarity.opposite(), bindings),
            ConditionKind::And(parts) => {
                let parts = self.conditions(parts, polarity, bindings)?;
                Ok(Formula::conjunction(parts, polarity))
            }
            ConditionKind::Or(parts) => {
                let parts = self.conditions(parts, polarity, bindings)?;
                Ok(Formula::disjunction(parts, polarity))
            }
            // `a iff b` is `if a then b else not b`.
            ConditionKind::Iff(a, b) => {
                let fails = self.condition(a, Polarity::Negative, bindings)?;
                let yes = self.condition(b, polarity, bindings)?;
                let no = self.condition(b, polarity.opposite(), bindings)?;
                let holds = self.condition(a, Polarity::Positive, bindings)?;
                Ok(both_clauses([fails, yes], [holds, no]))
            }
            // To negate an `if` is to negate its branches.
            ConditionKind::If(test, yes, no) => {
                let fails = self.condition(test, Polarity::Negative, bindings)?;
                let yes = self.condition(yes, polarity, bindings)?;
                let no = self.condition(no, polarity, bindings)?;
                let holds = self.condition(test, Polarity::Positive, bindings)?;
                Ok(both_clauses([fails, yes], [holds, no]))
            }
            ConditionKind::Exists(range, body) => {
                let exists = Exists::InRange {
                    range: range.clone(),
                    body: body.clone(),
                };
                self.quantified(exists, polarity, bindings)
            }
            ConditionKind::P(_) | ConditionKind::Given(..) => {
                self.predicate(condition, polarity, bindings)
            }
        }
    }

    /// A predicate holds where its atom is at least 1.
    fn predicate(
        &mut self,
        condition: &Condition,
        polarity: Polarity,
        bindings: &Bindings,
    ) -> Result<Formula> {
        self.needs_version_two(InductionError::PredicateNotHandled)?;
        let indicator = self.indicator(condition, bindings)?;
        self.at_most(&Polynomial::constant(1)?, &indicator, polarity)
    }

    fn conditions(
        &mut self,
        conditions: &[Condition],
        polarity: Polarity,
        bindings: &Bindings,
    ) -> Result<Vec<Formula>> {
        let mut formulas = Vec::with_capacity(conditions.len());
        for condition in conditions {
            formulas.push(self.condition(condition, polarity, bindings)?);
        }
        Ok(formulas)
    }

    /// What a schema says, with the bindings put for its variables.
    pub(super) fn schema(
        &mut self,
        schema: &Schema,
        polarity: Polarity,
        bindings: &Bindings,
    ) -> Result<Formula> {
        self.witnesses_exist(
            schema.witnesses(),
            0,
            schema.statement(),
            polarity,
            bindings,
        )
    }

    /// Some integers, put for the witnesses from the one at `index` on, satisfy the statement.
    fn witnesses_exist(
        &mut self,
        witnesses: &Arc<[Var]>,
        index: usize,
        statement: &Condition,
        polarity: Polarity,
        bindings: &Bindings,
    ) -> Result<Formula> {
        if index == witnesses.len() {
            return self.condition(statement, polarity, bindings);
        }
        charge::node(self.budget)?;
        let exists = Exists::Integer {
            witnesses: witnesses.clone(),
            index,
            statement: statement.clone(),
        };
        self.quantified(exists, polarity, bindings)
    }

    fn quantified(
        &self,
        exists: Exists,
        polarity: Polarity,
        bindings: &Bindings,
    ) -> Result<Formula> {
        charge::quantifier(self.budget, &exists, bindings)?;
        let quantified = Quantified {
            polarity,
            exists,
            bindings: bindings.clone(),
        };
        Ok(Formula::Quantified(Rc::new(quantified)))
    }

    /// What a quantified formula says of one value: that it is in the range and satisfies the body, or the negation.
    pub fn instance(&mut self, quantified: &Quantified, value: Polynomial) -> Result<Formula> {
        charge::instance(self.budget, &quantified.bindings)?;
        charge::kept(self.budget, &value)?;
        charge::node(self.budget)?;
        let polarity = quantified.polarity;
        let mut bindings = quantified.bindings.clone();
        bindings.insert(quantified.var(), Rc::new(value));
        let parts = match &quantified.exists {
            Exists::InRange { range, body } => {
                let in_range = range.contains(&Term::var(range.var));
                vec![
                    self.condition(&in_range, polarity, &bindings)?,
                    self.condition(body, polarity, &bindings)?,
                ]
            }
            Exists::Integer {
                witnesses,
                index,
                statement,
            } => {
                let in_range = Condition::truth(true);
                vec![
                    self.condition(&in_range, polarity, &bindings)?,
                    self.witnesses_exist(witnesses, index + 1, statement, polarity, &bindings)?,
                ]
            }
        };
        Ok(Formula::conjunction(parts, polarity))
    }
}

/// The conjunction of two disjunctions.
fn both_clauses(first: [Formula; 2], second: [Formula; 2]) -> Formula {
    Formula::And(vec![Formula::Or(first.into()), Formula::Or(second.into())])
}

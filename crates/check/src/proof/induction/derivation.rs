//! A derivation: steps that lead from the negation of a goal to a contradiction.
//!
//! Suppose that some integers falsify the goal. If its measure is a natural number at any of them, take those at which
//! it is the least. Then fact 0 is true, and the names that the steps bring in can be given values that make each later
//! fact true as well. The last fact is false, so there are no such integers.

use super::bounds::Bounds;
use super::charge;
use super::error::InductionError;
use super::facts;
use super::formula::{Bindings, Formula, Polarity};
use super::normalizer::Normalizer;
use super::polynomial::Polynomial;
use super::schema::{Schema, Schemas};
use super::step::{Literal, Step, Summand};
use crate::context::Context;
use crate::error::Result;
use mexcheck_language::budget::Budget;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Term, Var};
use std::collections::BTreeMap;
use std::rc::Rc;

/// Checks that the steps derive the goal from the known schemas.
pub fn check(context: &mut Context, known: &Schemas, goal: &Schema, steps: &[Step]) -> Result<()> {
    let mut normalizer = Normalizer::new(context)?;
    let negated_goal = facts::negated_goal(&mut normalizer, goal)?;
    context.scope.show(goal.vars())?;
    let mut derivation = Derivation {
        known,
        goal,
        budget: context.budget,
        normalizer,
        scope: &mut context.scope,
        names: goal.vars().to_vec(),
        facts: vec![Rc::new(negated_goal)],
        literals: BTreeMap::new(),
    };
    for step in steps {
        let number = derivation.facts.len();
        let fact = derivation
            .step(step)
            .map_err(|error| error.within(format!("step {number}")))?;
        derivation.facts.push(Rc::new(fact));
    }
    derivation.conclude()
}

/// What the steps so far have established.
struct Derivation<'a> {
    known: &'a Schemas,
    goal: &'a Schema,
    budget: &'a Budget,
    normalizer: Normalizer<'a>,
    scope: &'a mut Scope,
    /// The variables that are in scope for this derivation alone.
    names: Vec<Var>,
    facts: Vec<Rc<Formula>>,
    /// With each literal, this holds its negation.
    literals: BTreeMap<Literal, LiteralMeaning>,
}

/// A literal says that its polynomial is at least 0, and its formula says the same.
struct LiteralMeaning {
    polynomial: Polynomial,
    formula: Formula,
}

/// The rules. Each returns the fact that its step gives.
impl Derivation<'_> {
    fn step(&mut self, step: &Step) -> Result<Formula> {
        match step {
            Step::Define { name, term } => self.define(name, term),
            Step::Use { name, tuple } => self.use_known(name, tuple),
            Step::Induct { tuple } => self.induct(tuple),
            Step::Congruence { term, tuple } => self.congruence(term, tuple),
            Step::Unfold { term } => self.unfold(term),
            Step::Obtain { fact, names } => self.obtain(*fact, names),
            Step::Cases { fact, number, name } => self.cases(*fact, *number, name),
            Step::Witness { fact, terms } => self.witness(*fact, terms),
            Step::Linear { summands } => self.linear(summands),
            Step::Resolve { literals, facts } => self.resolve(literals, facts),
        }
    }

    /// Rule `define`: a new name and two literals abbreviate a term. This claims nothing.
    fn define(&mut self, name: &str, term: &str) -> Result<Formula> {
        // The term is read first, so it cannot mention the name.
        let value = self.read_term(term)?;
        let var = self.new_var(name)?;
        let opposite = value.opposite()?;
        // A certificate is too small to hold 2^31 steps.
        let literal = self.facts.len() as Literal;
        self.add_literal(literal, value.clone())?;
        self.add_literal(-literal, opposite)?;
        self.normalizer.define(var, value);
        Ok(Formula::truth(true))
    }

    /// Rule `use`: only what is already known may be stated without a condition.
    fn use_known(&mut self, name: &str, tuple: &str) -> Result<Formula> {
        let Some(schema) = self.known.get(name) else {
            return Err(InductionError::UnknownSchema { name: name.into() }.into());
        };
        let values = self.read_tuple(tuple, schema.vars().len())?;
        facts::instantiate(&mut self.normalizer, schema, values)
    }

    /// Rule `induct`: the goal itself may be stated where its measure is lower.
    fn induct(&mut self, tuple: &str) -> Result<Formula> {
        let values = self.read_tuple(tuple, self.goal.vars().len())?;
        facts::hypothesis(&mut self.normalizer, self.goal, values)
    }

    /// Rule `congruence`: only an atom with arguments has an operation to apply to others.
    fn congruence(&mut self, term: &str, tuple: &str) -> Result<Formula> {
        let atom = self.read_term(term)?;
        let Some(application) = self.normalizer.as_application(&atom).cloned() else {
            return Err(InductionError::NotAnApplication.into());
        };
        let others = self.read_tuple(tuple, application.arguments().len())?;
        facts::congruence(&mut self.normalizer, application, &others)
    }

    /// Rule `unfold`: a sum, a `least` and their like have the values that their definitions give.
    fn unfold(&mut self, term: &str) -> Result<Formula> {
        let atom = self.read_term(term)?;
        let Some(application) = self.normalizer.as_application(&atom).cloned() else {
            return Err(InductionError::NothingToUnfold.into());
        };
        facts::unfold(&mut self.normalizer, &application)
    }

    /// Rule `obtain`: the variables are new, so no earlier fact says anything of them.
    fn obtain(&mut self, fact: usize, names: &[String]) -> Result<Formula> {
        let mut new_vars = Vec::new();
        for name in names {
            new_vars.push(self.new_var(name)?);
        }
        let fact = self.earlier_fact(fact)?;
        facts::obtain(&mut self.normalizer, &fact, &new_vars)
    }

    /// Rule `cases`: the variable is new, so no earlier fact says anything of it.
    fn cases(&mut self, fact: usize, number: usize, name: &str) -> Result<Formula> {
        self.normalizer
            .needs_version_two(InductionError::CasesInVersionOne)?;
        let var = self.new_var(name)?;
        let fact = self.earlier_fact(fact)?;
        facts::cases(&mut self.normalizer, &fact, number, var)
    }

    /// Rule `witness`: any terms will do, since an instance has the range as its premise.
    fn witness(&mut self, fact: usize, terms: &[Vec<String>]) -> Result<Formula> {
        let mut values = Vec::new();
        for list in terms {
            values.push(self.read_terms(list)?);
        }
        let fact = self.earlier_fact(fact)?;
        facts::witness(&mut self.normalizer, &fact, values)
    }

    /// Rule `linear`: if every literal were true, no summand would be negative, and so neither would the sum.
    fn linear(&self, summands: &[Summand]) -> Result<Formula> {
        let mut sum = Polynomial::default();
        for summand in summands {
            let meaning = self.defined_literal(summand.literal)?;
            sum = sum.plus(summand.factor.into(), &meaning.polynomial)?;
        }
        let is_negative_constant = sum.as_constant().is_some_and(|value| value < 0);
        if !is_negative_constant {
            return Err(InductionError::SumNotNegative.into());
        }
        self.not_all(summands.iter().map(|summand| summand.literal))
    }

    /// Rule `resolve`: the facts are true, so if the literals contradict them, some literal is false.
    fn resolve(&self, literals: &[Literal], facts: &[usize]) -> Result<Formula> {
        let mut bounds = Bounds::new(self.budget);
        for literal in literals {
            bounds.assume(&self.defined_literal(*literal)?.formula)?;
        }
        for number in facts {
            let fact = self.earlier_fact(*number)?;
            bounds.assume(&fact)?;
        }
        if !bounds.is_absurd() {
            return Err(InductionError::LiteralsNotContradicted.into());
        }
        self.not_all(literals.iter().copied())
    }

    /// Rule `derivation`: only a false fact shows that the goal cannot fail.
    fn conclude(self) -> Result<()> {
        self.scope.hide(&self.names);
        match self.facts.last() {
            Some(fact) if fact.is_false() => Ok(()),
            _ => Err(InductionError::NoContradiction.into()),
        }
    }
}

/// What steps cite, and the text that they hold.
impl Derivation<'_> {
    /// Rule `derivation`: a step cites only earlier facts, so no fact rests on itself.
    fn earlier_fact(&self, fact: usize) -> Result<Rc<Formula>> {
        match self.facts.get(fact) {
            Some(formula) => Ok(Rc::clone(formula)),
            None => Err(InductionError::FactNotEarlier { fact }.into()),
        }
    }

    /// Rule `derivation`: a literal has a meaning only once its `define` has given it one.
    fn defined_literal(&self, literal: Literal) -> Result<&LiteralMeaning> {
        let Some(meaning) = self.literals.get(&literal) else {
            return Err(InductionError::LiteralNotDefined { literal }.into());
        };
        charge::reading(self.budget, &meaning.polynomial)?;
        Ok(meaning)
    }

    fn add_literal(&mut self, literal: Literal, polynomial: Polynomial) -> Result<()> {
        let formula = self
            .normalizer
            .at_least_zero(polynomial.clone(), Polarity::Positive)?;
        charge::kept(self.budget, &polynomial)?;
        self.literals.insert(
            literal,
            LiteralMeaning {
                polynomial,
                formula,
            },
        );
        Ok(())
    }

    /// One of the literals is false. They are known to be defined, so negating one does not overflow.
    fn not_all(&self, literals: impl Iterator<Item = Literal>) -> Result<Formula> {
        let mut negations = Vec::new();
        for literal in literals {
            charge::node(self.budget)?;
            negations.push(self.defined_literal(-literal)?.formula.clone());
        }
        Ok(Formula::Or(negations))
    }

    /// The scope refuses a name that has a meaning, and gives the variable a number that no other has had.
    fn new_var(&mut self, name: &str) -> Result<Var> {
        charge::names(self.budget, 1)?;
        let var = self.scope.bind(name)?;
        self.names.push(var);
        Ok(var)
    }

    fn read_term(&mut self, text: &str) -> Result<Polynomial> {
        let term = self.scope.term(text)?;
        self.polynomial(&term)
    }

    fn read_terms(&mut self, texts: &[String]) -> Result<Vec<Polynomial>> {
        texts.iter().map(|text| self.read_term(text)).collect()
    }

    /// The scope refuses a tuple of another length, so no variable or argument is left without a value.
    fn read_tuple(&mut self, text: &str, length: usize) -> Result<Vec<Polynomial>> {
        let terms = self.scope.tuple(text, length)?;
        terms.iter().map(|term| self.polynomial(term)).collect()
    }

    fn polynomial(&mut self, term: &Term) -> Result<Polynomial> {
        let polynomial = self.normalizer.term(term, &Bindings::new())?;
        charge::kept(self.budget, &polynomial)?;
        Ok(polynomial)
    }
}

//! Gives each part of a formula an automaton, from the comparisons up. A part that occurs again is done once.

use super::automaton::{Automaton, Explored, Numeration, Product, Projection};
use super::primitive::{self, Label, Linear, last_bit};
use super::rewrite::{Rewrite, exists_from, naturals, shift_plus_one};
use crate::error::{Form, NotCovered, Result};
use crate::syntax::{Connective, Formula, Quantifier, Range, RangeKind, Relation, Term};
use mexcheck_language::arithmetic::Binary;
use std::collections::HashMap;
use std::rc::Rc;

/// Beyond these, Lean takes too long to load the steps.
const MOST_STEPS: usize = 20_000;
const MOST_TRANSITIONS: usize = 4_000_000;
/// Rewriting nests, and this keeps it within the stack.
const MOST_DEPTH: usize = 400;

/// The numbers are those of earlier steps.
pub enum Rule {
    Linear(Linear, Vec<Label>),
    Bitwise(Vec<Label>),
    Not(usize),
    Connect(usize, usize, Product),
    Settled(usize),
    Project(usize, Projection),
    Rewrite(Box<Rewrite>, usize),
    Copy(usize, Product),
}

pub struct Step {
    pub formula: Formula,
    pub automaton: Rc<Automaton>,
    pub rule: Rule,
}

pub struct Decider {
    numeration: Numeration,
    steps: Vec<Step>,
    numbers: HashMap<Formula, usize>,
    transitions: usize,
    depth: usize,
}

impl Decider {
    pub fn new(numeration: Numeration) -> Decider {
        Decider {
            numeration,
            steps: Vec::new(),
            numbers: HashMap::new(),
            transitions: 0,
            depth: 0,
        }
    }

    pub fn into_steps(self) -> Vec<Step> {
        self.steps
    }

    /// The step whose automaton shows that the formula is true.
    pub fn prove(&mut self, formula: &Formula) -> Result<usize> {
        let number = self.decide(formula)?;
        match self.automaton(number).constant() {
            Some(true) => Ok(number),
            _ => Err(Form::Irregular("the value of an undefined term").into()),
        }
    }

    fn automaton(&self, number: usize) -> Rc<Automaton> {
        self.steps[number].automaton.clone()
    }

    fn add(&mut self, formula: &Formula, automaton: Rc<Automaton>, rule: Rule) -> Result<usize> {
        if Rc::strong_count(&automaton) == 1 {
            self.transitions += automaton.rows.len() * automaton.alphabet.size();
        }
        if self.steps.len() >= MOST_STEPS || self.transitions > MOST_TRANSITIONS {
            return Err(NotCovered::LargeAutomata);
        }
        self.steps.push(Step {
            formula: formula.clone(),
            automaton,
            rule,
        });
        Ok(self.steps.len() - 1)
    }

    /// Adds the step, and then a smaller automaton for it if there is one.
    fn add_least(&mut self, formula: &Formula, automaton: Automaton, rule: Rule) -> Result<usize> {
        let (least, product) = automaton.product(&automaton, |answer, _| answer)?;
        let is_smaller = least.rows.len() < automaton.rows.len();
        let number = self.add(formula, Rc::new(automaton), rule)?;
        if !is_smaller {
            return Ok(number);
        }
        self.add(formula, Rc::new(least), Rule::Copy(number, product))
    }

    fn decide(&mut self, formula: &Formula) -> Result<usize> {
        if let Some(number) = self.numbers.get(formula) {
            return Ok(*number);
        }
        if self.depth == MOST_DEPTH {
            return Err(NotCovered::LargeAutomata);
        }
        self.depth += 1;
        let number = self.take_apart(formula)?;
        self.depth -= 1;
        self.numbers.insert(formula.clone(), number);
        Ok(number)
    }

    fn take_apart(&mut self, formula: &Formula) -> Result<usize> {
        match formula {
            Formula::Truth(true) => self.linear(formula, Linear::default(), Relation::Equal),
            Formula::Truth(false) => self.linear(formula, Linear::default(), Relation::Unequal),
            Formula::Compare(relation, a, b) => self.comparison(formula, *relation, a, b),
            Formula::Not(inner) => {
                let inner = self.decide(inner)?;
                self.add(
                    formula,
                    Rc::new(self.automaton(inner).complement()),
                    Rule::Not(inner),
                )
            }
            Formula::Connect(connective, a, b) => self.connect(formula, *connective, a, b),
            Formula::If(test, yes, no) => {
                let [test, yes, no] = [test, yes, no].map(|part| Formula::clone(part));
                self.rewrite(formula, Rewrite::If { test, yes, no })
            }
            Formula::Quantify(quantifier, range, body) => {
                self.quantify(formula, *quantifier, range, body)
            }
            Formula::Atom(..) => Err(Form::Irregular("outcomes").into()),
        }
    }

    fn linear(&mut self, formula: &Formula, linear: Linear, relation: Relation) -> Result<usize> {
        let Explored { automaton, keys } = linear.automaton(relation, self.numeration)?;
        self.add_least(formula, automaton, Rule::Linear(linear, keys))
    }

    fn comparison(
        &mut self,
        formula: &Formula,
        relation: Relation,
        a: &Term,
        b: &Term,
    ) -> Result<usize> {
        if let Some(difference) = Linear::of(&Term::binary(Binary::Sub, a.clone(), b.clone())) {
            return self.linear(formula, difference, relation);
        }
        if self.numeration == Numeration::Fibonacci
            && *b == shift_plus_one()
            && let Some(less_one) =
                Linear::of(&Term::binary(Binary::Sub, a.clone(), Term::Number(1)))
        {
            return self.linear(
                formula,
                Linear {
                    of_shift: -1,
                    ..less_one
                },
                relation,
            );
        }
        let is_bitwise = [a, b].iter().all(|side| last_bit(side, &[]).is_some());
        if self.numeration == Numeration::Base(2) && relation == Relation::Equal && is_bitwise {
            let Explored { automaton, keys } = primitive::bitwise(a, b)?;
            return self.add_least(formula, automaton, Rule::Bitwise(keys));
        }
        self.rewrite(
            formula,
            Rewrite::of_comparison(relation, a, b, self.numeration)?,
        )
    }

    fn connect(
        &mut self,
        formula: &Formula,
        connective: Connective,
        a: &Formula,
        b: &Formula,
    ) -> Result<usize> {
        let left = self.decide(a)?;
        let first = self.automaton(left);
        if let (Connective::And, Some(false)) | (Connective::Or, Some(true)) =
            (connective, first.constant())
        {
            return self.add(formula, first, Rule::Settled(left));
        }
        let right = self.decide(b)?;
        let (automaton, product) =
            first.product(&self.automaton(right), |a, b| match connective {
                Connective::And => a && b,
                Connective::Or => a || b,
                Connective::Implies => !a || b,
                Connective::Iff => a == b,
            })?;
        self.add(
            formula,
            Rc::new(automaton),
            Rule::Connect(left, right, product),
        )
    }

    fn quantify(
        &mut self,
        formula: &Formula,
        quantifier: Quantifier,
        range: &Range,
        body: &Formula,
    ) -> Result<usize> {
        let rewrite = match (quantifier, range.kind) {
            (Quantifier::Some, _) if *range == naturals() => {
                let body = self.decide(body)?;
                let (automaton, projection) = self.automaton(body).project(self.numeration)?;
                return self.add_least(formula, automaton, Rule::Project(body, projection));
            }
            (Quantifier::All, _) => Rewrite::All,
            (Quantifier::Some, RangeKind::Among) => Rewrite::Members,
            (Quantifier::Some, _) => Rewrite::Offset,
        };
        self.rewrite(formula, rewrite(range.clone(), body.clone()))
    }

    fn rewrite(&mut self, formula: &Formula, rewrite: Rewrite) -> Result<usize> {
        // Where nothing has the property, the step leaves `least` as it is.
        if let Rewrite::Least { low, body, .. } = &rewrite {
            self.prove(&exists_from(*low, None, body))?;
        }
        let after = self.decide(&rewrite.after())?;
        self.add(
            formula,
            self.automaton(after),
            Rule::Rewrite(Box::new(rewrite), after),
        )
    }
}

//! The derivation of one obligation: positions at which it might fail are ruled out until none is left.

use crate::atoms::Atoms;
use crate::clauses::{Clauses, Solution};
use crate::error::Obstacle;
use crate::facts::{FactId, Facts, NEGATED_GOAL, Rule};
use crate::form::Form;
use crate::formula::Formula;
use crate::point::Point;
use crate::universal::{FUEL_PER_INSTANTIATED, Instance, Universal};
use crate::{cases, support, write};
use mexcert_problem::{Fuel, Stop};
use mexcheck::context::Context;
use mexcheck::proof::induction::{AtomNumber, Quantifier, Schema, Step};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tree::{Condition, Var};

/// More facts would fit neither in memory nor in a certificate.
const MAX_FACTS: usize = 1_000_000;

pub enum Decision {
    Holds(Vec<Step>),
    /// With a value for each of the variables.
    FailsAt(Vec<Int>),
}

/// Whether the goal holds for all integer values of the variables.
pub fn decide(
    context: &Context,
    vars: &[Var],
    goal: &Condition,
    fuel: &mut Fuel,
) -> Result<Decision, Stop> {
    let mut derivation = Derivation {
        atoms: Atoms::new(context)?,
        facts: Facts::new(),
        clauses: Clauses::default(),
        own_parts: Vec::new(),
        universals: Vec::new(),
        instances: Vec::new(),
    };
    let coordinates = vars.iter();
    let coordinates: Vec<AtomNumber> = coordinates.map(|x| derivation.atoms.variable(*x)).collect();
    derivation.suppose_failure(&Schema::new(vars.to_vec(), goal.clone()), fuel)?;

    while derivation.facts.rules().len() < MAX_FACTS {
        match derivation.clauses.solve(fuel)? {
            Solution::Point(values) => {
                let mut point = Point::new(values.iter().copied());
                if !derivation.rule_out(&values, &mut point, fuel)? {
                    let position = coordinates.iter();
                    let position = position.map(|x| point.atom(&derivation.atoms, *x));
                    return Ok(Decision::FailsAt(position.collect()));
                }
            }
            Solution::Refuted(empty) => {
                let Derivation {
                    atoms,
                    mut facts,
                    clauses,
                    ..
                } = derivation;
                let last = clauses.refutation(empty, &mut facts, fuel)?;
                let steps = write::steps(&context.scope, vars, &atoms, &facts, last, fuel)?;
                return Ok(Decision::Holds(steps));
            }
        }
    }
    Err(Obstacle::TooLong.into())
}

struct Derivation<'a> {
    atoms: Atoms<'a>,
    facts: Facts,
    clauses: Clauses,
    /// The parts of the negated goal that have no `all`, and those that have.
    own_parts: Vec<Instance>,
    universals: Vec<Universal>,
    /// The instances of the latter so far.
    instances: Vec<Instance>,
}

impl Derivation<'_> {
    fn suppose_failure(&mut self, goal: &Schema, fuel: &mut Fuel) -> Result<(), Stop> {
        let mut formula = self.atoms.negated_goal(goal)?;
        let mut fact = self.obtain_witnesses(&mut formula)?;
        for split in cases::split(&mut formula, &mut self.atoms) {
            fact = self.facts.add(Rule::Cases(fact, split));
        }
        fuel.burn(FUEL_PER_INSTANTIATED * formula.size())?;
        let mut earlier = 0;
        for formula in formula.into_conjuncts() {
            let quantifiers = formula.count(Quantifier::All);
            if quantifiers == 0 {
                self.own_parts.push(Instance { fact, formula });
            } else {
                let universal = Universal::new(fact, earlier, formula, &mut self.atoms)?;
                self.universals.push(universal);
                earlier += quantifiers;
            }
        }
        Ok(())
    }

    /// Puts a new variable for each `exists` that is within no `all`. Returns the fact that the formula then is.
    fn obtain_witnesses(&mut self, formula: &mut Formula) -> Result<FactId, Stop> {
        let mut fact = NEGATED_GOAL;
        while formula.count(Quantifier::Exists) > 0 {
            let mut witnesses = Vec::new();
            formula.replace(Quantifier::Exists, &mut |quantified| {
                let witness = self.atoms.new_variable();
                witnesses.push(witness);
                self.atoms.instance(quantified, &Form::atom(witness))
            })?;
            fact = self.facts.add(Rule::Obtain(fact, witnesses));
        }
        Ok(fact)
    }

    /// Adds clauses that the point violates, from the cheapest source that has any. There are none if the obligation
    /// fails there.
    fn rule_out(
        &mut self,
        values: &[(AtomNumber, Int)],
        point: &mut Point,
        fuel: &mut Fuel,
    ) -> Result<bool, Stop> {
        let mut adder = Adder {
            atoms: &mut self.atoms,
            facts: &mut self.facts,
            clauses: &mut self.clauses,
            point,
        };
        let mut has_added = false;
        for part in &self.own_parts {
            has_added |= adder.add_violated(part, fuel)?;
        }
        if has_added {
            return Ok(true);
        }
        for instance in self.instances.iter().rev() {
            if adder.add_violated(instance, fuel)? {
                return Ok(true);
            }
        }
        for index in 0..self.universals.len() {
            let universal = &mut self.universals[index];
            if let Some(instance) =
                universal.false_instance(values, adder.atoms, adder.facts, fuel)?
            {
                // Only an overflow can have made the instance true.
                if !adder.add_violated(&instance, fuel)? {
                    return Err(Obstacle::TooLarge.into());
                }
                self.instances.push(instance);
                // The next point is often near, and won by the same move.
                self.universals[..=index].rotate_right(1);
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Gives the solver the clauses that one point violates.
struct Adder<'d, 'a> {
    atoms: &'d mut Atoms<'a>,
    facts: &'d mut Facts,
    clauses: &'d mut Clauses,
    point: &'d mut Point,
}

impl Adder<'_, '_> {
    fn add_violated(&mut self, instance: &Instance, fuel: &mut Fuel) -> Result<bool, Stop> {
        let violated = self.point.violated(self.atoms, &instance.formula);
        for clause in &violated {
            let mut support = support::against(clause, self.point, self.atoms, self.facts, fuel)?;
            support.facts.push(instance.fact);
            self.clauses
                .rule_out(self.atoms, &support.premises, support.facts)?;
        }
        fuel.burn(self.point.take_cost())?;
        Ok(!violated.is_empty())
    }
}

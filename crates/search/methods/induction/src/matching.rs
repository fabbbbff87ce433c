//! Instances of lemmas that a model violates.
//!
//! A lemma is evaluated with the model's tables for products and opaque operations, and for xor with all that the
//! model's relations imply. So `y xor z` is found in a goal that only has `x xor y xor z = 0`.

use crate::facts::{
    AtomId, Facts, Rule, as_atom, as_shifted_atom, inequalities, is_linear, leaves, of_atom,
    shifted,
};
use crate::failure::{Meter, Result};
use crate::ground::Ground;
use crate::nim_sum::{Bits, Relations};
use crate::products::factors;
use mexcheck_language::arithmetic::Int;
use mexcheck::induction::normal::{Atom, Formula};
use mexcheck::induction::polynomial::Polynomial;
use mexcheck::language::Op;
use std::collections::{BTreeMap, BTreeSet};

const MAX_PER_LEMMA: usize = 96;
const MAX_AT_ONCE: usize = 6;

/// A lemma, with an atom for each of its variables.
pub struct Pattern {
    pub name: String,
    /// A step towards other lemmas, which is tried late.
    pub is_minor: bool,
    variables: Vec<AtomId>,
    /// For each variable, an opaque operation that has it as an argument, and the constant added to it there.
    pub roles: Vec<Option<(Op, Int)>>,
    formula: Formula,
}

impl Pattern {
    pub fn new(facts: &mut Facts, name: &str, is_minor: bool) -> Result<Pattern> {
        let schema = &facts.schemas[name];
        let names = schema
            .vars
            .iter()
            .map(|&var| facts.name(var))
            .collect::<Result<Vec<_>>>()?;
        let variables: Vec<AtomId> = names.iter().filter_map(as_atom).collect();
        let formula = facts.normalizer.instantiate(schema, names)?;
        let mut atoms = facts.atoms_of(&formula);
        let mut inner = formula.clone();
        while let [Formula::Quantified(quantified)] = leaves(&inner)[..] {
            let name = facts.name(quantified.range.var)?;
            inner = facts.normalizer.instance(quantified, name)?;
            atoms.extend(facts.atoms_of(&inner));
        }
        let opaque = || atoms.iter().filter_map(|&atom| facts.opaque(atom));
        let arguments = || {
            opaque().flat_map(|(op, args)| {
                args.iter()
                    .filter_map(move |arg| Some((op, as_shifted_atom(arg)?)))
            })
        };
        let role = |&variable: &AtomId| {
            arguments()
                .find(|(_, (atom, _))| *atom == variable)
                .map(|(op, (_, shift))| (op, shift))
        };
        Ok(Pattern {
            name: name.into(),
            is_minor,
            roles: variables.iter().map(role).collect(),
            variables,
            formula,
        })
    }

    /// Whether the lemma says that something exists.
    pub fn is_existential(&self) -> bool {
        matches!(self.formula, Formula::Quantified(_))
    }
}

#[derive(Clone, Copy)]
enum Value {
    Known(Int),
    /// A nim-sum of the model's values that no term has.
    Sum(Bits),
    /// It depends on a term that the model lacks.
    Missing,
    /// It depends on a variable that has no term yet.
    Unbound,
}

pub struct Matcher<'m> {
    ground: &'m Ground,
    relations: &'m Relations,
    /// The model's values of operations, `Mul` among them.
    table: BTreeMap<(Op, Int, Int), Int>,
    /// The terms to try for a variable, by its role.
    candidates: BTreeMap<Option<Op>, Vec<(Polynomial, Int)>>,
}

impl<'m> Matcher<'m> {
    pub fn new(
        facts: &Facts,
        ground: &'m Ground,
        relations: &'m Relations,
        atoms: &BTreeSet<AtomId>,
        native: &BTreeSet<AtomId>,
    ) -> Result<Self> {
        let mut terms: BTreeMap<Option<Op>, BTreeSet<Polynomial>> = BTreeMap::new();
        let mut table = BTreeMap::new();
        for &atom in atoms {
            let Some((op, args)) = facts.opaque(atom) else {
                terms
                    .entry(None)
                    .or_default()
                    .extend(native.contains(&atom).then_some(of_atom(atom)?));
                continue;
            };
            let values = ground
                .value(&args[0])
                .zip(ground.value(&args[args.len() - 1]));
            table.extend(
                values
                    .zip(ground.monomial_value(&[atom]))
                    .map(|((a, b), value)| ((op, a, b), value)),
            );
            if native.contains(&atom) {
                let result = (op == Op::Xor).then_some(of_atom(atom)?);
                terms
                    .entry(Some(op))
                    .or_default()
                    .extend(args.iter().cloned().chain(result));
                terms
                    .entry(None)
                    .or_default()
                    .extend(args.iter().cloned().chain([of_atom(atom)?]));
            }
        }
        for (factor, rests) in factors(ground) {
            let factor = of_atom(factor)?;
            let rests = rests
                .into_iter()
                .map(|rest| Polynomial::of(rest, 1))
                .collect::<Result<Vec<_>, _>>()?;
            for rest in rests.iter().chain(terms.get(&None).into_iter().flatten()) {
                if let [Some(a), Some(b), Some(value)] =
                    [&factor, rest, &factor.times(rest)?].map(|t| ground.value(t))
                {
                    table.entry((Op::Mul, a.min(b), a.max(b))).or_insert(value);
                }
            }
        }
        let valued = |terms: BTreeSet<Polynomial>| {
            terms
                .into_iter()
                .filter_map(|t| ground.value(&t).map(|v| (t, v)))
                .collect()
        };
        let candidates = terms
            .into_iter()
            .map(|(role, terms)| (role, valued(terms)))
            .collect();
        Ok(Matcher {
            ground,
            relations,
            table,
            candidates,
        })
    }

    /// Instances that are false in the model or, unless `strict`, that are not known to be true.
    pub fn violated(
        &self,
        facts: &Facts,
        patterns: &[&Pattern],
        strict: bool,
        meter: &mut Meter,
    ) -> Result<Vec<Rule>> {
        let mut rules = Vec::new();
        for pattern in patterns.iter().filter(|pattern| !pattern.is_existential()) {
            let mut trial = Trial {
                matcher: self,
                facts,
                pattern,
                strict,
                chosen: vec![],
                found: vec![],
            };
            trial.extend(meter)?;
            for chosen in trial.found {
                let args = chosen
                    .iter()
                    .zip(&pattern.roles)
                    .map(|(term, role)| shifted(term, -role.map_or(0, |r| r.1)));
                rules.push(Rule::Use(
                    pattern.name.clone(),
                    args.collect::<Result<_>>()?,
                ));
            }
        }
        Ok(rules)
    }
}

/// The search for the terms of one lemma's variables.
struct Trial<'t> {
    matcher: &'t Matcher<'t>,
    facts: &'t Facts<'t>,
    pattern: &'t Pattern,
    strict: bool,
    chosen: Vec<(&'t Polynomial, Int)>,
    found: Vec<Vec<&'t Polynomial>>,
}

impl Trial<'_> {
    fn extend(&mut self, meter: &mut Meter) -> Result<()> {
        let Some(role) = self.pattern.roles.get(self.chosen.len()) else {
            self.found
                .push(self.chosen.iter().map(|&(term, _)| term).collect());
            return Ok(());
        };
        let candidates = self
            .matcher
            .candidates
            .get(&role.map(|(op, _)| op))
            .map_or(&[][..], Vec::as_slice);
        meter.spend(400 * candidates.len() as u64)?;
        for (term, value) in candidates {
            self.chosen
                .push((term, value - role.map_or(0, |(_, shift)| shift)));
            if self.found.len() < MAX_PER_LEMMA && self.may_fail(&self.pattern.formula) {
                self.extend(meter)?;
            }
            self.chosen.pop();
        }
        Ok(())
    }

    fn may_fail(&self, formula: &Formula) -> bool {
        match formula {
            Formula::AtLeast(form, bound) => match self.term(form) {
                Value::Known(value) => value < *bound,
                Value::Unbound => true,
                Value::Missing | Value::Sum(_) => !self.strict,
            },
            Formula::And(parts) => parts.iter().any(|part| self.may_fail(part)),
            Formula::Or(parts) => parts.iter().all(|part| self.may_fail(part)),
            Formula::Quantified(_) => false,
        }
    }

    fn term(&self, term: &Polynomial) -> Value {
        if let Some(atom) = as_atom(term) {
            return self.atom(atom);
        }
        term.terms()
            .iter()
            .fold(Value::Known(0), |sum, (monomial, &coefficient)| {
                let factors = monomial.iter().rev().map(|&atom| self.atom(atom));
                let product = factors
                    .reduce(|b, a| both(a, b, |a, b| self.look_up(Op::Mul, a.min(b), a.max(b))));
                both(sum, product.unwrap_or(Value::Known(1)), |sum, product| {
                    product.checked_mul(coefficient)?.checked_add(sum)
                })
            })
    }

    fn look_up(&self, op: Op, a: Int, b: Int) -> Option<Int> {
        self.matcher.table.get(&(op, a, b)).copied()
    }

    fn atom(&self, atom: AtomId) -> Value {
        let Atom::Apply(op, args) = self.facts.atom(atom) else {
            return match self
                .pattern
                .variables
                .iter()
                .position(|&variable| variable == atom)
            {
                Some(index) => self
                    .chosen
                    .get(index)
                    .map_or(Value::Unbound, |&(_, value)| Value::Known(value)),
                None => self
                    .matcher
                    .ground
                    .monomial_value(&[atom])
                    .map_or(Value::Missing, Value::Known),
            };
        };
        let a = self.term(&args[0]);
        let b = match (op, a) {
            (Op::If, Value::Known(test)) => return self.term(&args[if test >= 0 { 1 } else { 2 }]),
            _ => self.term(&args[args.len() - 1]),
        };
        let relations = self.matcher.relations;
        let sum = |value| match value {
            Value::Known(value) => relations.sum_of(value),
            Value::Sum(sum) => Some(sum),
            _ => None,
        };
        if let (Op::Xor, Some(a), Some(b)) = (op, sum(a), sum(b)) {
            return relations
                .value_of(a ^ b)
                .map_or(Value::Sum(a ^ b), Value::Known);
        }
        both(a, b, |a, b| {
            if is_linear(*op, args) {
                op.apply(a, b)
            } else {
                self.look_up(*op, a, b)
            }
        })
    }
}

fn both(a: Value, b: Value, combine: impl FnOnce(Int, Int) -> Option<Int>) -> Value {
    match (a, b) {
        (Value::Known(a), Value::Known(b)) => combine(a, b).map_or(Value::Missing, Value::Known),
        (Value::Unbound, Value::Known(_) | Value::Unbound) | (Value::Known(_), Value::Unbound) => {
            Value::Unbound
        }
        _ => Value::Missing,
    }
}

/// The new instances that bring in the fewest terms. The others mostly rest on values that are equal by accident.
pub fn cheapest(
    facts: &mut Facts,
    ground: &Ground,
    rules: Vec<Rule>,
    meter: &mut Meter,
) -> Result<Vec<Rule>> {
    meter.spend(10_000 * rules.len() as u64)?;
    let mut priced = Vec::new();
    for rule in rules {
        let id = facts.make(rule.clone())?;
        let formula = facts.formula(id);
        let opaque = |atom: &AtomId| facts.opaque(*atom).is_some();
        let mut terms: BTreeSet<_> = facts
            .atoms_of(&formula)
            .into_iter()
            .filter(opaque)
            .map(|atom| vec![atom])
            .collect();
        let monomials = inequalities(&formula)
            .into_iter()
            .flat_map(|(form, _)| form.terms().keys());
        terms.extend(monomials.filter(|monomial| monomial.len() > 1).cloned());
        if !ground.has(id) {
            priced.push((
                terms.iter().filter(|term| !ground.knows(term)).count(),
                rule,
            ));
        }
    }
    let least = priced.iter().map(|(price, _)| *price).min();
    let most = if least == Some(0) { MAX_AT_ONCE } else { 2 };
    Ok(priced
        .into_iter()
        .filter(|(price, _)| Some(*price) == least)
        .map(|(_, rule)| rule)
        .take(most)
        .collect())
}

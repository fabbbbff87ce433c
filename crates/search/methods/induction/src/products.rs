//! Instances of the axiom `product` that a model violates.
//!
//! A monomial is its first atom, the factor, times the rest. Parameters come first, so the factor is usually k. What is
//! known of the rests, alone or against each other, is multiplied by what is known of the factor.

use crate::facts::{AtomId, Facts, Rule, as_atom, of_atom, shifted};
use crate::failure::{Meter, Result};
use crate::focus::Focus;
use crate::ground::Ground;
use mexcheck_language::arithmetic::Int;
use mexcheck::induction::polynomial::{Monomial, Polynomial};
use mexcheck::language::Op;
use std::collections::{BTreeMap, BTreeSet};

const MAX_AT_ONCE: usize = 12;
const SIGNS: [(Int, Int); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

/// Gives an unknown to a product of known atoms, and to its rest.
pub fn introduce(ground: &mut Ground, monomial: &[AtomId]) {
    if !ground.knows(monomial) && monomial.len() > 1 {
        introduce(ground, &monomial[1..]);
        let values = ground
            .monomial_value(&monomial[..1])
            .zip(ground.monomial_value(&monomial[1..]));
        ground.introduce(monomial, values.map_or(0, |(factor, rest)| factor * rest));
    }
}

/// For each factor, the monomials that it multiplies.
pub fn factors(ground: &Ground) -> BTreeMap<AtomId, BTreeSet<Monomial>> {
    let mut factors: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for monomial in ground
        .monomials
        .iter()
        .filter(|monomial| monomial.len() > 1)
    {
        factors
            .entry(monomial[0])
            .or_default()
            .insert(monomial[1..].to_vec());
    }
    factors
}

/// Compares each rest with the constants up to `reach`.
pub fn violated(
    facts: &Facts,
    ground: &mut Ground,
    focus: &Focus,
    reach: Int,
    meter: &mut Meter,
) -> Result<Vec<Rule>> {
    let mut rules = Vec::new();
    for (factor, mut rests) in factors(ground) {
        rests.retain(|rest| rest.iter().all(|atom| focus.atoms.contains(atom)));
        link(facts, ground, focus, factor, &mut rests);
        let mut forms: Vec<(Polynomial, Vec<Int>)> = Vec::new();
        let rest_forms = rests
            .iter()
            .map(|rest| Polynomial::of(rest.clone(), 1))
            .collect::<Result<Vec<_>, _>>()?;
        let near: Vec<Int> = (0..=reach).flat_map(|c| [c, -c]).skip(1).collect();
        forms.extend(rest_forms.iter().map(|form| (form.clone(), near.clone())));
        for (form, bounds) in focus
            .bounds
            .iter()
            .filter(|(form, _)| form.terms().keys().all(|rest| rests.contains(rest)))
        {
            forms.push((
                form.clone(),
                bounds
                    .iter()
                    .flat_map(|&bound| [bound, bound - 1, bound + 1])
                    .collect(),
            ));
        }
        for (index, first) in rest_forms.iter().enumerate() {
            for second in &rest_forms[..index] {
                forms.push((first.clone().plus(-1, second)?, near.clone()));
            }
        }
        meter.spend(1500 * forms.len() as u64)?;
        for (form, constants) in &forms {
            if rules.len() < MAX_AT_ONCE {
                rules.extend(violation(ground, factor, form, constants)?);
            }
        }
    }
    Ok(rules)
}

/// Where a fact compares a quotient with one other atom, as in `y <= x div k`, the factor multiplies that atom too.
fn link(
    facts: &Facts,
    ground: &mut Ground,
    focus: &Focus,
    factor: AtomId,
    rests: &mut BTreeSet<Monomial>,
) {
    let is_quotient = |rest: &Monomial| {
        rests.contains(rest) && matches!(facts.application(rest[0]), Some((Op::Div, _)))
    };
    let pairs = focus
        .bounds
        .keys()
        .filter(|form| form.terms().len() == 2)
        .map(|form| form.terms().keys());
    let linked = pairs.filter(|pair| pair.clone().any(is_quotient)).flatten();
    let is_plain =
        |atom: AtomId| atom > factor && !matches!(facts.application(atom), Some((Op::If, _)));
    let new: Vec<Monomial> = linked
        .filter(|rest| rest.len() == 1 && is_plain(rest[0]))
        .cloned()
        .collect();
    new.iter()
        .for_each(|rest| introduce(ground, &[factor, rest[0]]));
    rests.extend(new);
}

/// Multiplies an equation such as `k = 2 * (k div 2)` by each rest, so that `k * q` is seen to be even.
pub fn residues(facts: &Facts, ground: &Ground, focus: &Focus) -> Result<Vec<Rule>> {
    let mut rules = Vec::new();
    for (factor, rests) in factors(ground) {
        for &atom in &focus.atoms {
            let Some((Op::Div, [dividend, divisor])) = facts.application(atom) else {
                continue;
            };
            let Some(divisor) = divisor
                .constant()
                .filter(|_| as_atom(dividend) == Some(factor))
            else {
                continue;
            };
            let remainder = dividend.clone().plus(-divisor, &of_atom(atom)?)?;
            let zero = shifted(&remainder, -ground.value(&remainder).unwrap_or(0))?;
            for (rest, (s, t)) in rests
                .iter()
                .flat_map(|rest| SIGNS.map(|signs| (rest, signs)))
            {
                rules.push(product((s, &zero), (t, &Polynomial::of(rest.clone(), 1)?))?);
            }
        }
    }
    Ok(rules)
}

fn product((s, a): (Int, &Polynomial), (t, b): (Int, &Polynomial)) -> Result<Rule> {
    Ok(Rule::Use(
        "product".into(),
        vec![
            Polynomial::default().plus(s, a)?,
            Polynomial::default().plus(t, b)?,
        ],
    ))
}

/// A product of `factor >= c` or `factor <= c` with `form >= d` or `form <= d` that the model makes negative.
fn violation(
    ground: &Ground,
    factor: AtomId,
    form: &Polynomial,
    constants: &[Int],
) -> Result<Option<Rule>> {
    let term = of_atom(factor)?;
    let (Some(f), Some(v), Some(product)) = (
        ground.value(&term),
        ground.value(form),
        ground.value(&term.times(form)?),
    ) else {
        return Ok(None);
    };
    if product == f * v {
        return Ok(None);
    }
    let c = ground.least(&[factor]).unwrap_or(0);
    for &d in constants {
        let value = product - c * v - d * f + c * d;
        for (s, t) in SIGNS {
            if s * (f - c) >= 0 && t * (v - d) >= 0 && s * t * value < 0 {
                return self::product((s, &shifted(&term, -c)?), (t, &shifted(form, -d)?))
                    .map(Some);
            }
        }
    }
    Ok(None)
}

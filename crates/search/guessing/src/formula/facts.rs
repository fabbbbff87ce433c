//! The short conditions that are true in all of some rows.

use super::column::{Column, fingerprint, spread};
use super::elimination::{Equation, equations};
use super::nim_sum;
use super::sample::Sample;
use super::short_terms::Residue;
use super::write::{among, number, plus, weight};
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::tree::Condition;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// The most equations between two terms that are weighed.
const MAX_EQUATIONS: usize = 40;
/// A term is compared with so many earlier ones that have its fingerprint.
const MAX_PARTNERS: usize = 8;

/// A condition, with a quick test of it in any row of the sample.
pub struct Fact<'a> {
    pub condition: Condition,
    pub weight: u64,
    test: Box<dyn Fn(usize) -> bool + 'a>,
}

impl<'a> Fact<'a> {
    fn new(condition: Condition, test: impl Fn(usize) -> bool + 'a) -> Fact<'a> {
        Fact {
            weight: weight(&condition),
            condition,
            test: Box::new(test),
        }
    }

    pub fn holds(&self, row: usize) -> bool {
        (self.test)(row)
    }

    /// In how many of these rows it holds.
    pub fn count(&self, rows: &[usize]) -> usize {
        rows.iter().filter(|row| self.holds(**row)).count()
    }
}

/// Facts that hold in all the rows `yes`, of which there is at least one. They are meant to fail in the rows `no`.
pub fn common_facts<'a>(
    sample: &'a Sample,
    yes: &[usize],
    no: &[usize],
    fuel: &mut Fuel,
) -> Result<Vec<Fact<'a>>, Stop> {
    fuel.burn((200 * sample.terms.len() + 10 * sample.plain.len() * yes.len()) as u64)?;
    let mut facts = equal_terms(sample, yes, no);
    for term in &sample.plain {
        facts.extend(bounds(sample, term, yes));
    }
    for residue in &sample.residues {
        facts.extend(remainders(residue, yes));
    }
    let columns: Vec<&[i64]> = sample.coordinates.iter().map(|x| &x.values[..]).collect();
    for equation in equations(&columns, yes) {
        facts.push(linear_equation(&sample.coordinates, equation));
    }
    let zeros = vec![0; sample.values.len()];
    if let Some(sum) = nim_sum::find(sample, yes, &zeros, fuel)? {
        let value = sum.value(yes[0]);
        let condition = among(&sum.term(), [value]);
        facts.push(Fact::new(condition, move |row| sum.value(row) == value));
    }
    Ok(facts)
}

/// Terms that are constant in the rows `yes`, and pairs that differ by a constant there but not in the rows `no`.
fn equal_terms<'a>(sample: &'a Sample, yes: &[usize], no: &[usize]) -> Vec<Fact<'a>> {
    let few_yes = spread(yes);
    let others = [&yes[..1], &spread(no)].concat();
    let mut seen = FxHashSet::default();
    let mut with_hash: FxHashMap<_, Vec<&Column>> = FxHashMap::default();
    let mut facts = Vec::new();
    for term in &sample.terms {
        if facts.len() >= MAX_EQUATIONS {
            break;
        }
        // A constant has the fingerprint 0, and needs no partner.
        let hash = fingerprint(&term.values, &few_yes);
        let mut partners = vec![None];
        if hash != 0 {
            if !seen.insert((hash, fingerprint(&term.values, &others))) {
                continue;
            }
            // Terms that agree in a few rows may differ in the rest, so the first with a hash need not be the partner.
            let earlier = with_hash.entry(hash).or_default();
            partners = earlier
                .iter()
                .take(MAX_PARTNERS)
                .copied()
                .map(Some)
                .collect();
            earlier.push(term);
        }
        for partner in partners {
            let gap = move |row: usize| {
                term.values[row] - partner.map_or(0, |other: &Column| other.values[row])
            };
            let offset = gap(yes[0]);
            let holds_in = |rows: &[usize]| rows.iter().all(|row| gap(*row) == offset);
            if !holds_in(yes) {
                continue;
            }
            if sample.is_small(offset) && !holds_in(&others) {
                let condition = exceeds_by(term, partner, offset);
                facts.push(Fact::new(condition, move |row| gap(row) == offset));
            }
            break;
        }
    }
    facts
}

/// That the term is the offset, or its partner plus the offset. Between two terms no negative number is written.
fn exceeds_by(term: &Column, partner: Option<&Column>, offset: i64) -> Condition {
    let term = &term.formula;
    match partner.map(|partner| &partner.formula) {
        None => term.equals(&number(offset)),
        Some(partner) if offset > 0 => term.equals(&plus(partner.clone(), offset)),
        Some(partner) => partner.equals(&plus(term.clone(), -offset)),
    }
}

/// The term's least and greatest values in these rows, where they are small.
fn bounds<'a>(sample: &Sample, term: &'a Column, rows: &[usize]) -> Vec<Fact<'a>> {
    let mut least = i64::MAX;
    let mut most = i64::MIN;
    for &row in rows {
        least = least.min(term.values[row]);
        most = most.max(term.values[row]);
    }
    let mut facts = Vec::new();
    if sample.is_small(least) {
        let condition = number(least).at_most(&term.formula);
        facts.push(Fact::new(condition, move |row| least <= term.values[row]));
    }
    if sample.is_small(most) {
        let condition = term.formula.at_most(&number(most));
        facts.push(Fact::new(condition, move |row| term.values[row] <= most));
    }
    facts
}

/// The remainders that occur in these rows, unless that is all of them or too many to be more than chance.
fn remainders<'a>(residue: &'a Residue, rows: &[usize]) -> Option<Fact<'a>> {
    let Residue { column, modulus } = residue;
    let mut seen = BTreeSet::new();
    for &row in rows {
        seen.insert(column.values[row]);
        if seen.len() as i64 == *modulus || 4 * seen.len() > rows.len() {
            return None;
        }
    }
    let is_all_but_one = *modulus > 2 && seen.len() as i64 == modulus - 1;
    let condition = if is_all_but_one {
        !among(
            &column.formula,
            (0..*modulus).filter(|value| !seen.contains(value)),
        )
    } else {
        among(&column.formula, seen.iter().copied())
    };
    Some(Fact::new(condition, move |row| {
        seen.contains(&column.values[row])
    }))
}

/// Written with no minus sign, and with the shorter side first unless it is a numeral.
fn linear_equation(coordinates: &[Column], equation: Equation) -> Fact<'_> {
    let form = equation.linear_form(coordinates);
    let mut sides = [1, -1].map(|sign| form.side(sign).unwrap_or(number(0)));
    sides.sort_by_key(|side| (side.as_number().is_some(), side.size()));
    let condition = sides[0].equals(&sides[1]);
    Fact::new(condition, move |row| equation.holds(coordinates, row))
}

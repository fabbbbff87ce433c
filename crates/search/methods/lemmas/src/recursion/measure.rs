//! Finds a lexicographic measure that some calls all lower.
//!
//! Each term is one that no remaining call raises and that some lower. Those calls are then set aside.

use super::arity;
use super::sampler::{Call, NotedCall};
use mexcert_problem::linear::Linear;
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tree::{Definition, Term};

/// Only so many of the first arguments take part in a term.
const MAX_PLACES: usize = 4;
const FUEL_PER_CALL: u64 = 20;

#[derive(Default, PartialEq, Eq)]
pub struct Measure(Vec<Form>);

/// One term of a measure, for all the functions of a group.
#[derive(PartialEq, Eq)]
struct Form {
    /// For each place of an argument. A function with fewer arguments leaves the rest out.
    factors: Vec<Int>,
    /// For each function.
    constants: Vec<Int>,
}

impl Measure {
    pub fn lowered_by(
        calls: &[NotedCall],
        group: &[Definition],
        fuel: &mut Fuel,
    ) -> Result<Option<Measure>, Stop> {
        let places = group.iter().map(arity).max().unwrap_or(0).min(MAX_PLACES);
        let mut remaining: Vec<&NotedCall> = calls.iter().collect();
        let mut forms = Vec::new();
        while !remaining.is_empty() {
            let mut candidates = vec![rank(&remaining, group.len())];
            for factors in small_factors(places) {
                let constants = vec![0; group.len()];
                candidates.push(Form { factors, constants });
            }
            fuel.burn(FUEL_PER_CALL * (candidates.len() * remaining.len()) as u64)?;
            let Some(form) = candidates.into_iter().find(|form| form.helps(&remaining)) else {
                return Ok(None);
            };
            let form = form.kept_natural(&remaining);
            remaining.retain(|call| form.drop(call) == 0);
            forms.push(form);
        }
        Ok(Some(Measure(forms)))
    }

    pub fn terms(&self, function: usize, arguments: &[Term]) -> Vec<Term> {
        let term = |form: &Form| {
            let multiples = form.factors.iter().copied().zip(arguments.iter().cloned());
            Linear::combination(multiples, form.constants[function]).term()
        };
        self.0.iter().map(term).collect()
    }
}

impl Form {
    fn at(&self, call: &Call) -> Int {
        let products = self.factors.iter().zip(&call.arguments).map(|(a, x)| a * x);
        products.fold(self.constants[call.function], Int::saturating_add)
    }

    fn drop(&self, call: &NotedCall) -> Int {
        self.at(&call.from).saturating_sub(self.at(&call.to))
    }

    fn helps(&self, calls: &[&NotedCall]) -> bool {
        calls.iter().all(|call| self.drop(call) >= 0)
            && calls.iter().any(|call| self.drop(call) > 0)
    }

    /// Raised so far that no call takes it below zero, for a recursion that counts up to a bound.
    fn kept_natural(mut self, calls: &[&NotedCall]) -> Form {
        let lowest = calls.iter().map(|call| self.at(&call.to)).min();
        for constant in &mut self.constants {
            *constant = constant.saturating_sub(lowest.unwrap_or(0).min(0));
        }
        self
    }
}

/// For each function, how many others it leads to through these calls. It drops along each call that is in no circle.
fn rank(calls: &[&NotedCall], functions: usize) -> Form {
    let mut leads_to = vec![vec![false; functions]; functions];
    for call in calls {
        leads_to[call.from.function][call.to.function] = true;
    }
    for through in 0..functions {
        leads_to[through][through] = true;
        let onward = leads_to[through].clone();
        for row in leads_to.iter_mut().filter(|row| row[through]) {
            for (entry, is_reached) in row.iter_mut().zip(&onward) {
                *entry |= is_reached;
            }
        }
    }
    let others = |row: &Vec<bool>| row.iter().filter(|entry| **entry).count() as Int - 1;
    Form {
        factors: Vec::new(),
        constants: leads_to.iter().map(others).collect(),
    }
}

/// All lists of 1, 0 and -1. Those with no -1 come first, since a sample cannot show that the others have a bound. Among
/// the rest, those with a 1 do.
fn small_factors(places: usize) -> Vec<Vec<Int>> {
    let mut lists: Vec<Vec<Int>> = vec![Vec::new()];
    for _ in 0..places {
        let longer = |list: &Vec<Int>| [1, 0, -1].map(|factor| [&list[..], &[factor]].concat());
        lists = lists.iter().flat_map(longer).collect();
    }
    lists.sort_by_key(|list| (list.contains(&-1), !list.contains(&1)));
    lists
}

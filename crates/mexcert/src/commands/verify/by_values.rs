//! Finds certificates by the parameter values that they are narrowed to, in a time that does not grow with their number.

use mexcheck_language::arithmetic::Int;
use mexcheck_language::statement::Narrowing;
use std::collections::{HashMap, HashSet};

/// Parameters with their values, in the order of the names.
type Values<'a> = Vec<(&'a str, Int)>;

/// A certificate is known by its index. They are inserted in order.
#[derive(Default)]
pub struct ByValues<'a> {
    /// Each choice of parameters that some certificate sets. A sweep has one.
    choices: HashSet<Vec<&'a str>>,
    exactly: HashMap<Values<'a>, Vec<usize>>,
    /// The first certificate whose values start with these.
    starting_with: HashMap<Values<'a>, usize>,
}

fn values(narrowing: &Narrowing) -> Values<'_> {
    let mut values: Values = narrowing
        .set
        .iter()
        .map(|(name, value)| (name.as_str(), *value))
        .collect();
    values.sort_unstable();
    values
}

impl<'a> ByValues<'a> {
    pub fn insert(&mut self, narrowing: &'a Narrowing, index: usize) {
        let values = values(narrowing);
        self.choices
            .insert(values.iter().map(|(name, _)| *name).collect());
        for length in 0..=values.len() {
            self.starting_with
                .entry(values[..length].to_vec())
                .or_insert(index);
        }
        self.exactly.entry(values).or_default().push(index);
    }

    /// Those that set no value but the wanted ones, in order.
    pub fn including(&self, wanted: &Narrowing) -> Vec<usize> {
        let mut found = Vec::new();
        for names in &self.choices {
            let mut shared = values(wanted);
            shared.retain(|(name, _)| names.contains(name));
            if shared.len() == names.len() {
                found.extend(self.exactly.get(&shared).into_iter().flatten());
            }
        }
        found.sort_unstable();
        found
    }

    /// The first of those whose values agree longest with the wanted ones.
    pub fn closest(&self, wanted: &Narrowing) -> Option<usize> {
        let values = values(wanted);
        let mut starts = (0..=values.len())
            .rev()
            .map(|length| values[..length].to_vec());
        starts.find_map(|start| self.starting_with.get(&start).copied())
    }
}

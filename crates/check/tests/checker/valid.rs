//! The valid certificates under `tests/accepted`, `tests/version-1` and `tests/version-2`.
//!
//! `allowances.txt` gives each the rules that it uses, and round limits of two to five times what it was first charged.
//! So no charge may rise by so much that old certificates of ordinary size would be refused. `ledger.rs` has exact figures.

use crate::files::{certificates, name};
use crate::limits::limits;
use mexcheck::{Limits, check};
use std::collections::BTreeMap;
use std::fs;

struct Allowance {
    limits: Limits,
    rules: Vec<&'static str>,
}

fn allowances() -> BTreeMap<String, Allowance> {
    let mut allowances = BTreeMap::new();
    for line in include_str!("allowances.txt").lines().skip(1) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [name, work, memory, rules] = words[..] else {
            panic!("`{line}` does not have four columns");
        };
        let allowance = Allowance {
            limits: limits(work.parse().unwrap(), memory.parse().unwrap()),
            rules: rules.split(',').collect(),
        };
        allowances.insert(format!("{name}.cert.json"), allowance);
    }
    allowances
}

pub fn is_built(rule: &str) -> bool {
    let features = [
        ("invariant", cfg!(feature = "invariant")),
        ("induction", cfg!(feature = "induction")),
        ("automata", cfg!(feature = "automata")),
        ("large-table", cfg!(feature = "large-table")),
        ("grundy-table", cfg!(feature = "large-table")),
        ("lemmas", cfg!(feature = "lemmas")),
        ("period", cfg!(feature = "period")),
    ];
    !features.contains(&(rule, false))
}

#[test]
fn each_is_accepted_within_its_allowance_if_the_build_has_its_rules() {
    let mut allowances = allowances();
    for path in [
        certificates("tests/accepted"),
        certificates("tests/version-1"),
        certificates("tests/version-2"),
    ]
    .concat()
    {
        let name = name(&path);
        let Some(allowance) = allowances.remove(name) else {
            panic!("allowances.txt has no line for {name}");
        };
        let answer = check(&fs::read(&path).unwrap(), allowance.limits);
        if allowance.rules.iter().all(|rule| is_built(rule)) {
            let verified = answer.unwrap_or_else(|error| panic!("{name}: {error}"));
            assert_eq!(verified.rules(), allowance.rules, "{name}");
        } else {
            assert_eq!(answer.expect_err(name).rule(), "format", "{name}");
        }
    }
    assert_eq!(allowances.keys().next(), None, "this certificate is gone");
}

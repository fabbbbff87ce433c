//! What the stored certificates do not show by themselves of invariants and their proofs by induction.

use crate::files::{certificates, name};
use mexcheck::{Limits, check};
use serde_json::Value;
use std::fs;

#[test]
fn a_proof_is_written_as_it_was_read() {
    let bytes = include_bytes!("../../../../tests/accepted/values-for-every-k.cert.json");
    let verified = check(bytes, Limits::default()).unwrap();
    assert_eq!(
        serde_json::to_value(verified.certificate()).unwrap(),
        serde_json::from_slice::<Value>(bytes).unwrap()
    );
}

/// A limit says nothing about the claim, so callers tell it from a broken rule.
#[test]
fn only_the_limits_count_as_limits() {
    for folder in ["induction", "invariant", "invariant-by-induction"] {
        for path in certificates(&format!("tests/forged/{folder}")) {
            let error = check(&fs::read(&path).unwrap(), Limits::default()).unwrap_err();
            let is_limit = error.rule().ends_with("-limit");
            assert_eq!(error.is_limit(), is_limit, "{}", name(&path));
        }
    }
}

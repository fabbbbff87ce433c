//! Any bytes as a certificate. The limits are small, so a slow or large run has escaped the budget.
#![no_main]

use mexcheck::{Limits, check};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut limits = Limits::default();
    (limits.work, limits.memory) = (2_000_000, 32 << 20);
    let report = check(bytes, limits)
        .map_or_else(|error| error.to_string(), |verified| verified.to_string());
    assert!(
        !report.contains(|c: char| c.is_control() && c != '\n'),
        "a control character reaches the terminal"
    );
});

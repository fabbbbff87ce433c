//! The limits on work, on memory and on the size of the file.

use crate::command::CERTIFICATE;
use mexcheck::{Limits, check};

pub fn limits(work: u64, memory: u64) -> Limits {
    let mut limits = Limits::default();
    limits.work = work;
    limits.memory = memory;
    limits
}

fn rejection(bytes: &[u8], limits: Limits) -> String {
    check(bytes, limits).unwrap_err().to_string()
}

#[test]
fn too_little_work_or_memory_is_a_refusal() {
    assert_eq!(
        rejection(CERTIFICATE.as_bytes(), limits(10, u64::MAX)),
        "work-limit: this takes more than 10 steps; --work raises the limit"
    );
    assert_eq!(
        rejection(CERTIFICATE.as_bytes(), limits(u64::MAX, 10)),
        "memory-limit: this takes more than 10 bytes of memory"
    );
}

#[test]
fn the_limit_on_the_file_is_exact() {
    let mut padded = CERTIFICATE.as_bytes().to_vec();
    padded.resize(64 << 20, b' ');
    assert!(check(&padded, Limits::default()).is_ok());
    padded.push(b' ');
    assert_eq!(
        rejection(&padded, Limits::default()),
        "size-limit: the file has more than 67108864 bytes"
    );
}

/// The arguments are neighbouring Fibonacci numbers, on which Euclid's algorithm divides 180 times.
#[test]
fn a_gcd_of_wide_integers_is_charged_for_its_divisions() {
    let endless = include_str!("gcd-of-wide-integers.cert.json");
    let wide = endless.replace("100000000000", "10000");
    let narrow = wide
        .replace("78569350599398894027251472817058687522", "13")
        .replace("48558529144435440119720805669229197641", "8");
    let million_steps = limits(1_000_000, u64::MAX);
    assert!(check(narrow.as_bytes(), million_steps).is_ok());
    assert!(check(wide.as_bytes(), Limits::default()).is_ok());
    for certificate in [&wide, endless] {
        assert_eq!(
            rejection(certificate.as_bytes(), million_steps),
            "work-limit: this takes more than 1000000 steps; --work raises the limit"
        );
    }
}

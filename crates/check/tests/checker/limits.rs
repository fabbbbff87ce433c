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

/// A certificate of version 2 whose claim consults no position.
fn about_numbers(declaration: &str, body: &str) -> Vec<u8> {
    let source = format!(r#"["game g", "{declaration}", "position (n)", "claim c: {body}"]"#);
    let text = format!(
        r#"{{"version": 2, "statement": {{"source": {source}}}, "verdict": "proved",
            "example": {{"params": [], "position": []}}, "cases": [{{"params": [], "evidence": {{"table": []}}}}]}}"#
    );
    text.into_bytes()
}

#[test]
fn what_does_not_end_meets_a_limit_and_not_the_end_of_the_stack() {
    let work = "work-limit: this takes more than 30000000 steps; --work raises the limit";
    let memory = "memory-limit: this takes more than 50000000 bytes of memory";
    for (declaration, body, expected) in [
        ("let rec f(m) = f(m + 1)", "f(0) = 0", memory),
        ("let rec f(m) = least i: i xor i = m", "f(1) = 0", work),
        ("", "all m: m xor m = 0", work),
        ("", "sum([i for 1 <= i <= 1000000000]) > 0", work),
        ("", "sorted([i for 1 <= i <= 1000000000])[1] = 1", work),
        ("", "mex {i for 0 <= i <= 10000000} > 0", memory),
    ] {
        let found = rejection(
            &about_numbers(declaration, body),
            limits(30_000_000, 50_000_000),
        );
        assert_eq!(found, expected, "{body}");
    }
}

#[test]
fn a_long_chain_of_lets_on_lists_or_of_groups_is_refused() {
    let lets: String = (1..2000)
        .map(|i| format!(" let f{i}(w) = f{}(w)", i - 1))
        .collect();
    let on_lists = about_numbers(&format!("let f0(w) = w[1]{lets}"), "f1999([1]) = 1");
    assert_eq!(
        rejection(&on_lists, Limits::default()),
        "size-limit: more than 64 levels of nesting"
    );

    let groups: String = (1..2000)
        .map(|i| format!(" let c{i} = 0 let rec f{i}(m) = f{}(c{i})", i - 1))
        .collect();
    let nested = about_numbers(&format!("let rec f0(m) = m{groups}"), "f1999(0) = 0");
    assert_eq!(
        rejection(&nested, Limits::default()),
        "size-limit: written out, a formula has over 200000 operations or 300 levels"
    );
}

#[test]
fn a_length_that_does_not_end_is_refused_whatever_the_work_limit() {
    let certificate = String::from_utf8(about_numbers("let rec f(m) = f(m + 1)", "0 = 0")).unwrap();
    let endless = certificate.replace("position (n)", "position (x[1..f(0)])");
    assert_eq!(
        rejection(endless.as_bytes(), limits(u64::MAX, u64::MAX)),
        "size-limit: the length of this list takes more than 100000 steps to work out"
    );
}

/// The formula has 16,000 operations and stands for 4,096 calls. All its copies would take 5 GB, and the shell allows 2.
#[cfg(all(feature = "lemmas", target_os = "linux"))]
#[test]
fn the_copies_of_a_formula_are_refused_before_they_are_all_made() {
    let certificate = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/checker/copies-of-a-formula.cert.json"
    );
    let output = std::process::Command::new("sh")
        .args(["-c", r#"ulimit -v 2000000 && exec "$0" "$1""#])
        .args([env!("CARGO_BIN_EXE_mexcheck"), certificate])
        .output()
        .unwrap();
    let refusal = "memory-limit: lemma 1: this takes more than 1073741824 bytes of memory";
    assert_eq!(
        String::from_utf8_lossy(&output.stderr),
        format!("{certificate}: rejected: {refusal}\n")
    );
}

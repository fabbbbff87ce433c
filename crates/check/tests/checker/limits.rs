//! The limits on work, on memory and on the size of the file.

use crate::command::CERTIFICATE;
use mexcheck::{Limits, check};
#[cfg(any(feature = "automata", feature = "induction", feature = "large-table"))]
use serde_json::{Value, json};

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

/// `accepted`, or why this evidence for a claim about taking one token is not.
#[cfg(any(feature = "automata", feature = "induction", feature = "large-table"))]
fn outcome(claim: &str, example: &[u64], evidence: Value) -> String {
    let certificate = json!({
        "version": 2,
        "statement": {"source": ["game heap", "position (n)", "move (n - 1)", claim]},
        "verdict": "proved",
        "example": {"params": [], "position": example},
        "cases": [{"params": [], "evidence": evidence}],
    });
    check(certificate.to_string().as_bytes(), Limits::default())
        .map_or_else(|error| error.to_string(), |_| "accepted".into())
}

/// Each list within a claim takes four levels, and the outermost evidence is at level 4.
#[cfg(feature = "lemmas")]
#[test]
fn json_has_at_most_127_levels() {
    let below_30_lists = |entry: Value| {
        let mut evidence = json!({"table": [entry]});
        for _ in 0..30 {
            let claim = json!({"claim": {"name": "l", "body": "0 = 0", "where": "0 = 1"}});
            let list = json!([{"lemma": claim, "evidence": evidence}]);
            evidence = json!({"lemmas": {"list": list, "by": "evaluation"}});
        }
        outcome("play misere claim c: 0 = 0", &[], evidence)
    };
    assert_eq!(below_30_lists(json!({"terminal": [0]})), "accepted");
    // The column depends on the order in which the keys are written.
    let error = below_30_lists(json!({"p": {"at": [0], "followers": []}}));
    assert_eq!(
        error.trim_end_matches(char::is_numeric),
        "format: recursion limit exceeded at line 1 column "
    );
}

#[cfg(feature = "induction")]
#[test]
fn each_limit_on_a_polynomial_is_exact() {
    let names = |count: usize| Vec::from_iter((0..count).map(|i| format!("a{i}")));
    let equals_itself = |term: String| {
        let statement = format!("{term} <= {term}");
        let lemma = json!({"name": "l", "all": names(257), "statement": statement, "steps": [{"resolve": [[], [0]]}]});
        let by = json!({"induction": {"lets": [], "lemmas": [lemma], "obligations": []}});
        let argument = json!({"from": "(1)", "to": "(0)", "move": 1, "choices": "()", "by": by});
        outcome("claim c: fails P", &[0], json!({"move": argument}))
    };
    for (inside, outside, error) in [
        (
            names(256).join(" + "),
            names(257).join(" + "),
            "size-limit: lemma `l`: a polynomial has over 256 monomials",
        ),
        (
            names(8).join(" * "),
            names(9).join(" * "),
            "size-limit: lemma `l`: a polynomial has a degree above 8",
        ),
        (
            format!("{} * a0", (1_i128 << 126) - 1),
            format!("{} * a0", 1_i128 << 126),
            "overflow: lemma `l`: a coefficient reaches 2^126",
        ),
    ] {
        assert_eq!(equals_itself(inside), "accepted", "{error}");
        assert_eq!(equals_itself(outside), error);
    }
}

#[cfg(feature = "large-table")]
#[test]
fn a_template_has_at_most_64_ranges() {
    let with_ranges = |count| {
        let ranges = Vec::from_iter((0..count).map(|i| json!([format!("s{i}"), "0", "0"])));
        let template =
            json!({"ranges": ranges, "stride": 1, "from": "(n + 1)", "move": 1, "choices": "()"});
        let table = json!({"sides": [2], "stride": 1, "templates": [template], "gaps": [0]});
        outcome("claim c: N(1)", &[], json!({"large_table": table}))
    };
    assert_eq!(with_ranges(64), "accepted");
    assert_eq!(
        with_ranges(65),
        "size-limit: a template has more than 64 ranges"
    );
}

/// The proof has no step, so within the limits it fails only if an obligation needs one.
#[cfg(feature = "automata")]
#[test]
fn each_limit_on_automata_is_exact() {
    let with_no_step = |claim: &str, numeration: Value| {
        let by = json!({"automata": {"numeration": numeration, "given": [], "steps": []}});
        let invariant =
            json!({"region": "0 = 1", "formula": {"grundy": "0"}, "measure": [], "by": by});
        outcome(claim, &[0], json!({"invariant": invariant}))
    };
    let binary = |claim: &str| with_no_step(claim, json!({"base": 2}));
    let nested_cases = |levels: usize| {
        let link = |i: usize| format!("let f{}(a) = if a = {i} then 1 else f{i}(a) ", i + 1);
        let lets: String = (0..levels).map(link).collect();
        binary(&format!("let f0(a) = a {lets} claim c: f{levels}(n) >= 0"))
    };
    assert_eq!(
        nested_cases(200),
        "follows: no step shows the obligation `follows`: the verdict follows from the formula"
    );
    assert_eq!(
        nested_cases(201),
        "size-limit: a formula has over 200 levels of `if`, `min` and `max`"
    );
    assert_eq!(
        binary("claim c: bit_length(n) <= 254"),
        "consults: no step shows the obligation `consults`: the claim is defined and consults only the region"
    );
    assert_eq!(
        binary("claim c: bit_length(n) <= 255"),
        "overflow: an automaton cannot count digits or places beyond 255"
    );

    let supplied = |states: usize, digit: u32| {
        let numeration =
            json!({"greatest": vec![digit; states], "accepts": vec![true; states], "back_to": 0});
        let outcome = with_no_step("claim c: n = n", json!({"supplied": numeration}));
        outcome.trim_end_matches(char::is_numeric).to_string()
    };
    let too_large =
        "format: a numeration has at most 8 states, and digits up to 63 at line 1 column ";
    assert_eq!(supplied(8, 63), "accepted");
    assert_eq!(supplied(9, 63), too_large);
    assert_eq!(supplied(8, 64), too_large);
}

#[test]
fn the_functions_of_version_2_reach_up_to_127_bits() {
    for (inside, outside) in [
        ("fib(184)", "fib(185)"),
        ("floor_sqrt(pow(2, 63) - 1, 2)", "floor_sqrt(pow(2, 63), 2)"),
    ] {
        let positive = |term| about_numbers("", &format!("{term} > 0"));
        assert!(
            check(&positive(inside), Limits::default()).is_ok(),
            "{inside}"
        );
        assert_eq!(
            rejection(&positive(outside), Limits::default()),
            format!("overflow: `{outside}` needs more than 127 bits")
        );
    }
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

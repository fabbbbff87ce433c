//! The verdict, the error and the least sufficient budget are the same for any number of threads.
//!
//! Each certificate is large enough to be cut into several parts, and most forged ones have a defect in two of them.

use crate::limits::limits;
use mexcheck::evidence::packed::DIGITS;
use mexcheck::{Limits, check};
use serde_json::{Value, json};

fn answer(certificate: &str, mut limits: Limits, threads: usize) -> String {
    limits.threads = threads;
    match check(certificate.as_bytes(), limits) {
        Ok(verified) => verified.verdict().to_string(),
        Err(error) => error.to_string(),
    }
}

#[track_caller]
fn agreed(certificate: &str, limits: Limits) -> String {
    let alone = answer(certificate, limits, 1);
    for threads in [2, 5] {
        assert_eq!(answer(certificate, limits, threads), alone, "{limits:?}");
    }
    alone
}

/// The least amount below 2^26 that is enough, by bisection.
#[track_caller]
fn least(is_enough: impl Fn(u64) -> bool) -> u64 {
    let mut too_little = 0;
    let mut enough = 1 << 26;
    while enough - too_little > 1 {
        let amount = u64::midpoint(too_little, enough);
        if is_enough(amount) {
            enough = amount;
        } else {
            too_little = amount;
        }
    }
    assert!(enough < 1 << 26);
    enough
}

/// The answer at the default limits is as expected, and at each limit that a bisection meets the threads agree.
#[track_caller]
fn assert_threads_agree(certificate: &Value, expected: &str) {
    let certificate = certificate.to_string();
    assert_eq!(agreed(&certificate, Limits::default()), expected);
    least(|work| agreed(&certificate, limits(work, 1 << 20)) == expected);
}

fn proof(source: &str, example: &[u32], evidence: Value) -> Value {
    json!({
        "version": 2,
        "statement": {"source": ["game g", source]},
        "verdict": "proved",
        "example": {"params": [], "position": example},
        "cases": [{"params": [], "evidence": evidence}],
    })
}

/// With six bits, each number is one digit.
fn packed(numbers: impl Iterator<Item = usize>) -> Value {
    let line: String = numbers.map(|number| char::from(DIGITS[number])).collect();
    json!({"bits": 6, "lines": [line]})
}

#[test]
fn in_a_period() {
    // A move takes one token, so a heap has the value of its parity.
    let period = |claim: &str, wrong: &[usize]| {
        let values = (0..5002).map(|heap| heap % 2 + 2 * usize::from(wrong.contains(&heap)));
        let rare = json!({"mask": 1, "alternating": true});
        let period = json!({"start": 5000, "period": 2, "stride": 10_000, "rare": rare, "packed": packed(values)});
        proof(
            &format!("octal 0.3 claim c: {claim}"),
            &[0],
            json!({"period": period}),
        )
    };
    assert_threads_agree(&period("grundy <= 1", &[]), "proved");
    assert_threads_agree(
        &period("grundy <= 1", &[4090, 4100]),
        "mex: (4090) has the Grundy value 0, not 2",
    );
    assert_threads_agree(
        &period("n != 8190 and n != 8193", &[]),
        "claim: the body is false at (8190)",
    );
}

#[test]
fn in_a_large_table() {
    let nim = |claim: &str, left_out: &[i64]| {
        let source = format!(
            "position (x, y) move (u, y) for 0 <= u < x move (x, v) for 0 <= v < y \
             claim c: {claim} where x < 400 and y < 400"
        );
        let templates = json!([
            {"ranges": [["s", "x + 1", "399"]], "stride": 1, "from": "(s, y)", "move": 1, "choices": "(x)"},
            {"ranges": [["s", "y + 1", "399"]], "stride": 1, "from": "(x, s)", "move": 2, "choices": "(y)"},
        ]);
        let mut gaps = vec![0];
        for heap in (1..400).filter(|heap| !left_out.contains(heap)) {
            gaps.push(401 * heap - gaps.iter().sum::<i64>());
        }
        let table = json!({"sides": [400, 400], "stride": 1, "templates": templates, "gaps": gaps});
        proof(&source, &[0, 0], json!({"large_table": table}))
    };
    assert_threads_agree(&nim("P iff x = y", &[]), "proved");
    assert_threads_agree(
        &nim("P iff x = y", &[100, 108]),
        "all-n: (101, 101) has the follower (100, 101), which is not marked N",
    );
    assert_threads_agree(
        &nim("P iff x = y and x != 327 and x != 328", &[]),
        "claim: the body is false at (327, 327)",
    );
}

#[test]
fn in_a_grundy_table() {
    let take_two = |wrong: &[usize]| {
        let numbers = (0..2000).map(|heap| 1 + heap % 3 + 3 * usize::from(wrong.contains(&heap)));
        let table =
            json!({"sides": [2000], "stride": 1, "weights": [1], "packed": packed(numbers)});
        let source =
            "position (n) move (n - s) for 1 <= s <= 2 claim c: grundy = n mod 3 where n < 2000";
        proof(source, &[0], json!({"grundy_table": table}))
    };
    assert_threads_agree(&take_two(&[]), "proved");
    assert_threads_agree(
        &take_two(&[510, 513]),
        "mex: (510) has the Grundy value 0, not 3",
    );
}

/// Another thread finishes the second part, which is the entries from 9 to 16, before the defect in it is seen.
#[test]
fn a_defect_comes_before_a_limit_that_its_part_meets_later() {
    let with_moves = |moves: &str| {
        let table = json!({"sides": [17], "stride": 1, "templates": [], "gaps": vec![1; 16]});
        let source = format!("position (n) {moves} claim c: P(1)");
        proof(&source, &[], json!({"large_table": table})).to_string()
    };
    let defect = "all-n: (15) has the follower (0), which is not marked N";

    let short_of_work = with_moves("move (0) where n = 15");
    let enough = least(|work| answer(&short_of_work, limits(work, 1 << 20), 1) == defect);
    for work in enough..enough + 200 {
        assert_eq!(answer(&short_of_work, limits(work, 1 << 20), 2), defect);
    }

    let short_of_memory =
        with_moves("move (0) where n = 15 or n = 16 and mex {0 for 0 <= u < 66000} = 0");
    assert_eq!(agreed(&short_of_memory, limits(1 << 26, 1000)), defect);
}

/// Four steps say that false is never true, but the wrong ones say that it always is. Their automata are padded with
/// states that no word reaches, so that they make three parts.
#[cfg(feature = "automata")]
fn steps_for_false(wrong: &[usize]) -> String {
    let step = |number| {
        let start = match number {
            _ if wrong.contains(&number) => 1,
            4 => 0,
            // An open state that accepts nothing, so that the walks have something to visit.
            _ => 2,
        };
        let automaton = json!({"start": start, "accepts": [], "layers": ["padding"]});
        json!({"formula": 0, "tracks": [{"free": 0}], "automaton": automaton})
    };
    let steps = Vec::from_iter((1..=4).map(step));
    let by = json!({"automata": {"numeration": "fibonacci", "given": [], "steps": steps}});
    let invariant = json!({"region": "0 = 1", "formula": {"grundy": "0"}, "measure": [], "by": by});
    let certificate = proof(
        "position (n) claim c: n = n",
        &[0],
        json!({"invariant": invariant}),
    );
    let padding = format!("[2{}]", ",0".repeat(25_000));
    certificate.to_string().replace("\"padding\"", &padding)
}

/// A wrong step agrees with the wrong one before it, and with the last. Only the automaton of its own time shows it up.
#[cfg(feature = "automata")]
#[test]
fn each_step_meets_the_automata_that_stood_before_it() {
    for first in 1..=4 {
        let certificate = steps_for_false(&Vec::from_iter(first..=4));
        assert_eq!(
            agreed(&certificate, Limits::default()),
            format!("equivalence: the automaton of step {first} differs from its formula")
        );
    }
}

#[cfg(feature = "automata")]
#[test]
fn the_steps_cost_the_same_work_and_memory() {
    let certificate = steps_for_false(&[]);
    let is_enough = |work, memory| answer(&certificate, limits(work, memory), 1) == "proved";
    let work = least(|work| is_enough(work, u64::MAX));
    let memory = least(|memory| is_enough(u64::MAX, memory));
    assert_eq!(agreed(&certificate, limits(work, memory)), "proved");
    assert!(agreed(&certificate, limits(work - 1, memory)).starts_with("work-limit: "));
    assert!(agreed(&certificate, limits(work, memory - 1)).starts_with("memory-limit: "));
}

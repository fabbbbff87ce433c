//! `mexcert prove` on claims whose terms outgrow 127 bits in a table.

use crate::common::{Folder, Run};

const TAKE: &str = "game g\nparam k where k >= 1\nposition (n)\nmove (n - s) for 1 <= s <= k\n";
const HEAPS: &str = "game g\nparam k where k >= 1\nposition (x[1..k], n)\nmove (x, n - 1)\n";

fn prove(rules: &str, rest: &str, flags: &str) -> Run {
    let folder = Folder::with(&[("g.game", &format!("{rules}{rest}\n"))]);
    folder.run(&format!("prove g.game --timeout 200 {flags}"))
}

#[test]
fn induction_has_its_turn_after_an_overflow() {
    for (rules, body, flags) in [
        (TAKE, "fib(n + 2) >= fib(n + 1)", ""),
        (TAKE, "pow(3, n) >= 1", "--set k=2"),
        (TAKE, "pow(3, n) >= 1", "--set k=2 --up-to 500"),
        (HEAPS, "pow(1000000007, n) >= 1", ""),
    ] {
        let run = prove(rules, &format!("claim c: {body}"), flags);
        assert!(run.out.starts_with("c: proved"), "{body} {flags}: {run:?}");
    }
}

#[test]
fn an_overflow_is_an_error_if_induction_does_not_prove_the_claim() {
    // It is false, but only beyond the overflow.
    let claim = "claim c: pow(3, n) >= 1 and n != 500";
    for flags in ["", "--set k=1", "--set k=1 --method table"] {
        assert_eq!(
            prove(TAKE, claim, flags).error(),
            "`pow(3, n)` needs more than 127 bits, at (81), with k = 1"
        );
    }
}

#[test]
fn an_overflow_does_not_hide_the_gap_in_a_proof() {
    let claim = "claim c: pow(3, n) >= 1 proof c lemma wrong(a): a = 0";
    let run = prove(TAKE, claim, "--set k=1");
    assert_eq!(run.code, 3, "{run:?}");
    for part in ["`wrong` is false", "needs more than 127 bits, at (81)"] {
        assert!(run.out.contains(part), "{run:?}");
    }
}

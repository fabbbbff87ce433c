//! What `mexcert prove` says when it has no verdict: it is true, it comes in time, and what it suggests works.

use crate::common::{Folder, project};

const TAKE_K: &str = "game g\nparam k where k >= 1\nposition (n)\nmove (n - s) for 1 <= s <= k\n";
const PERIODIC: &str = "claim c: P iff P(n + k + 1)\n";
const FORMULA: &str = "claim formula: P iff n mod (k + 1) = 0\n";
/// One evaluation of this would take days.
const SLOW: &str = "(exists 0 <= i <= 100000000000: gcd(78569350599398894027251472817058687522 + 0 * i, 48558529144435440119720805669229197641) = 2)";

fn folder(text: &str) -> Folder {
    Folder::with(&[("g.game", text)])
}

fn fault(name: &str) -> Folder {
    folder(&std::fs::read_to_string(project(&format!("tests/inputs/faults/{name}.game"))).unwrap())
}

/// Why the claim `c` is unknown.
fn reason(folder: &Folder, flags: &str) -> String {
    let run = folder.run(&format!("prove g.game --claim c {flags} --json"));
    assert_eq!(run.code, 3, "{run:?}");
    run.lines()[0]["reason"].as_str().unwrap().into()
}

#[test]
fn a_formula_is_borrowed_from_another_claim() {
    let text = format!("{TAKE_K}{PERIODIC}{FORMULA}");
    for flags in ["", "--set k=3 --method induction"] {
        let run = folder(&text).run(&format!("prove g.game --claim c {flags}"));
        assert_eq!(run.code, 0, "{run:?}");
    }
    let outcome = mexcert::prove(text.as_bytes(), "c", &Default::default());
    let Ok(mexcert::Outcome::Settled { verified, .. }) = outcome else {
        panic!("{outcome:?}")
    };
    assert_eq!(verified.verdict(), mexcert::Verdict::Proved);
}

#[test]
fn a_formula_is_borrowed_from_a_claim_with_fewer_parameters() {
    let text = "game g param j position (n) move (n - 1)
        claim c: P iff P(n + 2 * j) claim formula: P iff n mod 2 = 0";
    assert_eq!(folder(text).run("prove g.game --claim c").code, 0);
}

#[test]
fn a_claim_with_no_formula_is_told_the_shape() {
    let text = "game g position (n) move (n - t * t) for 1 <= t <= n claim c: P implies N(n + 1)";
    let reason = reason(&folder(text), "--method automata");
    let shape = "automata: the claim gives no formula for the values; this method needs `P iff CONDITION`, \
                 `N iff CONDITION` or `grundy = TERM`, true at every position that play can reach";
    assert!(reason.contains(shape), "{reason}");
}

#[test]
fn moves_that_leave_the_where_do_not_read_as_a_refutation() {
    let text = format!("{TAKE_K}claim c: P iff n mod (k + 1) = 0 and n > 5 where n > 1000");
    let reason = reason(&folder(&text), "--method induction");
    assert!(
        reason.contains("does not refute the claim") && !reason.contains("is false"),
        "{reason}"
    );
}

#[test]
fn a_period_says_why_it_does_not_apply() {
    for rules in ["position (n) move (n - 1)", "octal 0.33 play misere"] {
        assert_eq!(
            reason(
                &folder(&format!("game g {rules} claim c: P or N")),
                "--method period"
            ),
            "period: this method needs normal play, and one `octal` line that gives all the moves"
        );
    }
}

#[test]
fn the_value_that_did_not_finish_is_the_one_that_is_named() {
    let text = format!("{TAKE_K}claim c for k <= 3: N(1) and (k != 2 or not {SLOW})");
    let reason = reason(&folder(&text), "--method table --timeout 2");
    let unfinished: Vec<_> = reason
        .lines()
        .filter(|line| line.ends_with("did not finish"))
        .collect();
    assert_eq!(unfinished, ["at k = 2, table: did not finish"]);
}

#[test]
fn no_assurance_is_given_for_no_position() {
    let run = fault("assurance-for-no-position").run("prove g.game --method table --timeout 0.2");
    assert_eq!(
        run.out,
        "period: unknown\n  not settled in 0.2 s (--timeout)\n  \
         table: did not get past the least positions that the claim covers (positions covered: 0)\n"
    );
}

#[test]
fn an_assurance_counts_its_positions() {
    let text = "game g position (n) move (n - 1) claim c: fails P where n mod 2 = 0";
    assert_eq!(
        reason(&folder(text), "--method table --up-to 10")
            .lines()
            .next()
            .unwrap(),
        "there is no counterexample with coordinates up to 10 (positions covered: 6)"
    );
}

#[test]
fn suggested_flags_work() {
    let far = "claim far: P(0) where n > 100000000\n";
    for (claim, flags) in [
        (
            "claim c: P iff P(n + k + 1) where n >= 50",
            "--set k=2 --method table --timeout 1",
        ),
        ("claim c: N where 2 <= n <= k", "--method table"),
    ] {
        let folder = folder(&format!("{TAKE_K}{far}{claim}"));
        let reason = reason(&folder, flags);
        let suggested: Vec<_> = reason
            .split('`')
            .filter(|text| text.starts_with("--"))
            .collect();
        assert!(!suggested.is_empty(), "{reason}");
        for flags in suggested {
            assert_eq!(
                folder.run(&format!("prove g.game {flags}")).code,
                0,
                "{flags}"
            );
        }
    }
}

#[test]
fn the_claim_that_records_a_refutation_can_be_added_to_the_file() {
    let text = format!("{TAKE_K}claim c: P iff n mod 2 = 0\nclaim c_fails: P(0)\n");
    let out = folder(&text).run("prove g.game --claim c --set k=2").out;
    let mut lines = out.lines();
    let claim = lines
        .find_map(|line| line.strip_prefix("  to record it: "))
        .unwrap();
    assert_eq!(
        folder(&format!("{text}{claim}"))
            .run("prove g.game --claim c_fails_too")
            .code,
        0
    );
}

#[test]
fn the_timeout_ends_the_search_for_an_example() {
    assert_eq!(
        reason(&fault("timeout-ignored-in-example-search"), "--timeout 0"),
        "not settled in 0 s (--timeout)\nthe time went into looking for a position that the claim covers"
    );
}

#[test]
fn the_limit_on_steps_ends_a_slow_evaluation_before_the_search() {
    let no_position = "found no position that the claim covers, and a proof has to name one";
    for (claim, flags, expected) in [
        (format!("for not {SLOW}: P(0)"), "", no_position),
        (format!(": P where not {SLOW}"), "--set k=1", no_position),
        (
            format!(": fails P or {SLOW} by move (1) -> (0)"),
            "--set k=1",
            "at k = 1, by move: an evaluation takes more steps than the search allows",
        ),
    ] {
        let text = format!("{TAKE_K}claim c {claim}");
        let flags = format!("{flags} --timeout 600");
        assert_eq!(reason(&folder(&text), &flags), expected, "{text}");
    }
}

#[test]
fn the_timeout_ends_a_slow_evaluation_wherever_it_stands() {
    for (text, flags) in [
        (format!("{TAKE_K}claim c: P or not {SLOW}"), ""),
        (
            format!("game g position (n) move (n - 1) where not {SLOW} claim c: N(1)"),
            "",
        ),
        (
            format!("game g octal 0.77 claim c: P or not {SLOW}"),
            "--method period",
        ),
    ] {
        let reason = reason(&folder(&text), &format!("{flags} --timeout 0.1"));
        assert!(
            reason.starts_with("not settled in 0.1 s (--timeout)"),
            "{text}: {reason}"
        );
    }
}

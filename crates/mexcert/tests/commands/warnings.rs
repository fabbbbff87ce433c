//! `mexcert prove` on claims that say less than they seem to, and the line that says what a claim covers.

use crate::common::{Folder, project};
use serde_json::json;

const TAKE_3: &str = "game g\nposition (n)\nmove (n - s) for s in {1, 2, 3}\n";
const TAKE_K: &str = "game g\nparam k where k >= 1\nposition (n)\nmove (n - s) for 1 <= s <= k\n";

fn folder(rules: &str, rest: &str) -> Folder {
    Folder::with(&[("g.game", &format!("{rules}{rest}\n"))])
}

fn premise(text: &str) -> String {
    format!(
        "the premise `{text}` is false wherever it was sampled; if it never holds, what it implies is not tested at all"
    )
}

fn case(text: &str) -> String {
    format!("the case `{text}` is false wherever it was sampled")
}

fn vacuous_fails() -> Folder {
    let text = std::fs::read_to_string(project("tests/inputs/faults/vacuous-fails.game"));
    Folder::with(&[("g.game", &text.unwrap())])
}

#[test]
fn a_premise_or_a_case_that_is_never_true_is_named() {
    let never_else =
        "the test `n >= 0` is true wherever it was sampled, so its `else` was never taken";
    for (body, warning) in [
        ("4 | n = 0 implies N", premise("4 | n = 0")),
        ("n < 0 implies N", premise("n < 0")),
        ("n < 0 implies (n = 1 implies N)", premise("n < 0")),
        ("n > 5 implies (n < 3 implies N)", premise("n < 3")),
        ("P and n < 0 implies n = 1", premise("P and n < 0")),
        ("grundy = 5 implies N", premise("grundy = 5")),
        ("n > 100 implies (P or N)", premise("n > 100")),
        ("all 1 <= i <= 3: i > 3 implies P(n + i)", premise("i > 3")),
        ("P iff n mod 4 = 0 or n mod 4 = 4", case("n mod 4 = 4")),
        ("N where n = 1 or n + 1 = 0", case("n + 1 = 0")),
        ("grundy = (if n < 0 then 7 else n mod 4)", case("n < 0")),
        (
            "grundy = (if n >= 0 then n mod 4 else 7)",
            never_else.into(),
        ),
    ] {
        let run = folder(TAKE_3, &format!("claim c: {body}")).run("prove g.game --up-to 12 --json");
        assert_eq!(
            (run.code, &run.lines()[0]["warnings"]),
            (0, &json!([warning])),
            "{body}"
        );
        assert_eq!(run.err, format!("warning: c: {warning}\n"));
    }
}

#[test]
fn a_range_that_is_always_empty_is_named() {
    let heaps = "game g\nparam k\nposition (x[1..k], n)\nmove (x, n - 1)\n";
    for (rules, body, quantifier) in [
        (TAKE_K, "all 1 <= i <= 0: P", "all 1 <= i <= 0: P"),
        (TAKE_K, "all n < i < n: P(i)", "all n < i < n: P(i)"),
        (
            TAKE_K,
            "all 0 <= i <= 3, 3 < j <= i: P(j)",
            "all 0 <= i <= 3, 3 < j <= i: P(j)",
        ),
        (
            TAKE_K,
            "all 0 <= i <= 3: all 3 < j <= i: j < 0 implies P(j)",
            "all 3 < j <= i: j < 0 implies P(j)",
        ),
        (
            TAKE_K,
            "not (exists k < i <= 1: P(i))",
            "exists k < i <= 1: P(i)",
        ),
        (heaps, "all n < i < n: P", "all n < i < n: P"),
    ] {
        let run =
            folder(rules, &format!("claim c: {body}")).run("prove g.game --set k=2 --up-to 4");
        let warning = format!(
            "warning: c: the range of `{quantifier}` is empty wherever it was sampled; \
             if it always is, what follows the `:` is not tested at all\n"
        );
        assert_eq!((run.code, run.err), (0, warning));
    }
}

#[test]
fn what_holds_only_far_out_or_at_other_values_gets_no_warning() {
    for (claim, flags) in [
        ("claim c: n = 1000001 implies N", "--set k=3"),
        ("claim c: n = pow(2, 40) + 1 implies N", "--set k=3"),
        ("claim c: P implies n mod (k + 1) = 0", "--set k=3"),
        ("claim c: all 2 <= i <= k: N(i)", "--set k=1"),
        ("claim c: all 1000 <= i <= n: i > 0", "--set k=3"),
        (
            "claim c: (k = 1 implies N(1)) and (k = 2 implies N(2))",
            "--set k=1..3",
        ),
        (
            "claim c: P iff n mod (k + 1) = 0 or n = 500 * (k + 1)",
            "--set k=3 --up-to 9",
        ),
        ("move (n - 7) where k >= 7 claim c: P(0)", "--set k=1"),
    ] {
        let run = folder(TAKE_K, claim).run(&format!("prove g.game {flags} --json"));
        assert_eq!((run.code, run.err.as_str()), (0, ""), "{claim}");
        assert_eq!(run.lines()[0]["warnings"], json!([]));
    }
}

#[test]
fn the_games_of_the_project_get_no_warning() {
    let files = ["tests/games", "certificates"].map(|name| walkdir::WalkDir::new(project(name)));
    for path in files
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().into_path())
    {
        let text = std::fs::read_to_string(&path).unwrap_or_default();
        // A period would be a long search, and for other games that method ends at once.
        if path.extension().is_some_and(|ending| ending == "game") && !text.contains("\noctal") {
            let run = Folder::with(&[("g.game", &text)]).run("prove g.game --method period --json");
            assert!(!run.lines().is_empty(), "{}: {}", path.display(), run.err);
            for line in run.lines() {
                assert_eq!(line["warnings"], json!([]), "{}", path.display());
            }
        }
    }
}

#[test]
fn a_move_that_is_never_legal_is_named_once_and_in_each_line() {
    let run = folder(
        TAKE_K,
        "move (n - s) for n < s <= n + 3\nclaim a: P(0)\nclaim b: N(1)",
    )
    .run("prove g.game --set k=1,2 --json");
    let warning = "move 2, to `(n - s)`, is not legal at any position that was sampled";
    assert_eq!(run.err, format!("warning: {warning}\n"));
    let warnings: Vec<_> = run
        .lines()
        .iter()
        .map(|line| line["warnings"].clone())
        .collect();
    assert_eq!(warnings, vec![json!([warning]); 4]);
}

#[test]
fn a_bundle_and_the_library_warn_too() {
    let folder = folder(TAKE_3, "claim c: n < 0 implies N");
    let run = folder.run("bundle g.game --up-to 5 --out bundle");
    assert_eq!(
        (run.code, run.err),
        (0, format!("warning: c: {}\n", premise("n < 0")))
    );
    let outcome = mexcert::prove(folder.read("g.game").as_bytes(), "c", &Default::default());
    let Ok(mexcert::Outcome::Settled { warnings, .. }) = outcome else {
        panic!("{outcome:?}")
    };
    assert_eq!(warnings, [premise("n < 0")]);
}

#[test]
fn a_fails_claim_that_is_refuted_where_it_covers_nothing_says_so() {
    let run = vacuous_fails().run("prove g.game --json");
    let warning = "the claim is refuted only because it covers no position at k = 0, so nothing can fail there; \
                   its `for` can leave such values out";
    assert_eq!(run.code, 1);
    assert_eq!(
        run.err,
        format!("warning: c: {warning}\nwarning: d: {warning}\n")
    );
    assert_eq!(run.lines()[1]["warnings"], json!([warning]));
}

#[test]
fn a_sweep_that_skips_such_a_value_says_so() {
    let run = vacuous_fails().run("prove g.game --claim c --set k=0..2 --json");
    let warning = "skipping k = 0, k = 1: the claim covers no position there, so nothing can fail, \
                   and without --set the claim is false; its `for` can leave such values out";
    assert_eq!(
        (run.code, &run.err),
        (0, &format!("warning: c: {warning}\n"))
    );
    assert_eq!(run.lines()[0]["warnings"], json!([warning]));
}

#[test]
fn a_verdict_says_what_the_claim_covers() {
    for (claim, covered) in [
        (
            "for k mod 4 = 1: P iff n mod (k + 1) = 0",
            "k = 1, 5, 9, ...; at k = 1, positions (0), (1), (2), ...",
        ),
        (
            "for k = 1: N where n in {3, 7}",
            "k = 1 only; positions (3), (7) only",
        ),
        (
            "for k <= 2: N(1)",
            "k = 1, 2 only; only the positions that the claim names",
        ),
        (
            "for k = 1: all m >= 0: P(2 * m)",
            "k = 1 only; the positions that the claim's own variables run through",
        ),
        (
            "for k = 1: all m >= 0: m + k > m",
            "k = 1 only; a fact about numbers, and no position",
        ),
    ] {
        let run = folder(TAKE_K, &format!("claim c {claim}")).run("prove g.game");
        assert_eq!(
            run.out.lines().nth(1).unwrap(),
            format!("  covers: {covered}")
        );
    }
}

#[test]
fn with_many_coordinates_the_first_positions_are_still_the_least() {
    let run =
        folder("game g position (a, b, c, d, e, f) ", "claim c: P").run("prove g.game --up-to 1");
    let line = run.out.lines().nth(1).unwrap();
    assert_eq!(
        line,
        "  covers: positions (0, 0, 0, 0, 0, 0), (0, 0, 0, 0, 0, 1), (0, 0, 0, 0, 1, 0), ..."
    );
}

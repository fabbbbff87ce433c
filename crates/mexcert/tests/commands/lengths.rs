//! `prove` when the length of a list is left open, and the warnings about statements with lists.

use crate::common::{Folder, Run, project};
use serde_json::{Value, json};

const NIM: &str = "game nim
param n
position (x[1..n])
move (x[i := u]) for 1 <= i <= n, 0 <= u < x[i]
";

/// A row of coins. A move turns one head, or a head and a coin before it.
const COINS: &str = "game coins
param n
position (x[1..n]) where all h in x: h <= 1
move (x[i := 0]) for 1 <= i <= n where x[i] = 1
move (x[i := 0, j := 1 - x[j]]) for 1 <= i <= n, 1 <= j < i where x[i] = 1
";

fn with(rules: &str, lines: &str) -> Folder {
    Folder::with(&[("g.game", &format!("{rules}{lines}\n"))])
}

fn result(folder: &Folder, flags: &str) -> Value {
    let run = folder.run(&format!("prove g.game --json {flags}"));
    assert_ne!(run.code, 2, "{run:?}");
    run.lines().remove(0)
}

fn certificate(folder: &Folder) -> Value {
    serde_json::from_str(&folder.read("g.c.cert.json")).unwrap()
}

fn reason(line: &Value) -> Vec<&str> {
    assert_eq!(line["verdict"], "unknown");
    line["reason"].as_str().unwrap().lines().collect()
}

/// Runs `prove` with the last flags that the text suggests.
fn follow(folder: &Folder, text: &str) -> Run {
    let flags = text.rsplit('`').nth(1).unwrap();
    folder.run(&format!("prove g.game {flags}"))
}

fn warnings(rules: &str, lines: &str, flags: &str) -> Value {
    result(&with(rules, lines), &format!("--up-to 1 {flags}"))["warnings"].clone()
}

#[test]
fn a_short_list_with_a_large_counterexample_comes_before_a_long_one_with_a_small() {
    let folder = with(NIM, "claim c: n <= 2 and (P or sum(x) != 90 or n = 1)");
    let line = result(&folder, "");
    assert_eq!(line["counterexample"]["params"], json!({"n": 2}));
    let written = certificate(&folder);
    assert_eq!(written["version"], 2);
    assert_eq!(written["statement"].get("set"), None);
    assert_eq!(written["cases"].as_array().unwrap().len(), 1);
}

#[test]
fn the_order_is_that_of_the_lengths_and_not_of_the_parameter() {
    let rules = "game g param k where k <= 3 position (x[1..4 - k]) move (x[1 := x[1] - 1])\n";
    let line = result(&with(rules, "claim c: P"), "");
    assert_eq!(line["counterexample"]["params"], json!({"k": 3}));
}

#[test]
fn a_second_parameter_does_not_keep_the_search_from_long_lists() {
    let folder = with(COINS, "param k\nclaim c: P implies n + k != k + 12");
    let line = result(&folder, "");
    assert_eq!(line["counterexample"]["params"], json!({"n": 12, "k": 0}));
}

#[test]
fn the_empty_list_may_be_the_counterexample() {
    let run = with(NIM, "claim c: N").run("prove g.game");
    assert!(
        run.out.contains("\n  counterexample: () with n = 0\n"),
        "{run:?}"
    );
}

#[test]
fn finitely_many_lengths_get_a_case_each() {
    let folder = with(NIM, "claim c for n <= 3: P iff xor(x) = 0");
    let run = folder.run("prove g.game");
    let expected =
        "c: proved\n  covers: n = 0, 1, 2, ...; at n = 1, positions (0), (1), (2), ...\n";
    assert!(run.out.starts_with(expected), "{run:?}");
    let written = certificate(&folder);
    let cases = written["cases"].as_array().unwrap().iter();
    let params: Vec<&Value> = cases.map(|case| &case["params"][0]).collect();
    assert_eq!(params, [0, 1, 2, 3]);
}

#[test]
fn tables_leave_a_claim_about_every_length_unknown_and_its_flags_certify_what_was_found() {
    let folder = with(NIM, "claim c: P iff xor(x) = 0");
    let line = result(&folder, "--up-to 1 --method table");
    let reason = reason(&line);
    assert_eq!(reason[0], "only induction covers every length");
    let found = reason[reason.len() - 1];
    assert!(
        found.starts_with("evidence was found for n = 0; n = 1; n = 2; "),
        "{found}"
    );
    assert!(found.contains(", which `--set n=0.."), "{found}");
    assert_eq!(follow(&folder, found).code, 0);
}

#[test]
fn one_certificate_proves_a_claim_for_every_length() {
    let folder = with(NIM, "claim c: P iff xor(x) = 0");
    let run = folder.run("prove g.game");
    let expected =
        "c: proved\n  covers: n = 0, 1, 2, ...; at n = 1, positions (0), (1), (2), ...\n";
    assert!(run.out.starts_with(expected), "{run:?}");
    for flags in ["", "--set n=3", "--up-to 5"] {
        let against = folder.run(&format!("verify g.c.cert.json --against g.game {flags}"));
        assert_eq!(against.code, 0, "{against:?}");
    }
    let explained = folder.run("explain g.c.cert.json").out.replace('\n', " ");
    assert!(
        explained.contains("the same for every length"),
        "{explained}"
    );
}

#[test]
fn a_proof_for_every_length_is_none_of_another_game_or_claim() {
    let claim = "claim c: P iff xor(x) = 0";
    let folder = with(NIM, claim);
    assert_eq!(folder.run("prove g.game").code, 0);
    let others = [
        format!("{}{claim}", NIM.replace("x[1..n]", "x[1..n + 1]")),
        format!("{}{claim}", NIM.replace("i <= n", "i <= min(n, 1000)")),
        format!("{NIM}claim c: P iff sum(x) = 0"),
    ];
    for other in others {
        folder.write("other.game", &other);
        let against = folder.run("verify g.c.cert.json --against other.game");
        assert_eq!(against.code, 1, "{other}: {against:?}");
    }
}

#[test]
fn a_claim_that_fails_only_on_long_lists_is_unknown_with_the_lengths_that_were_proved() {
    let rules = NIM.replace("i <= n", "i <= min(n, 1000)");
    let line = result(&with(&rules, "claim c: P iff xor(x) = 0"), "--timeout 5");
    let reason = reason(&line);
    let is_about_induction = |text: &&str| text.starts_with("induction for every length");
    assert!(reason.iter().any(is_about_induction), "{reason:?}");
    assert!(
        reason[reason.len() - 1].contains("which `--set n=0.."),
        "{reason:?}"
    );
}

#[test]
fn heaps_that_are_kept_sorted_need_no_hints() {
    let rules = "game g param n position (x[1..n]) where x = sorted(x)
move (sorted(x[i := u])) for 1 <= i <= n, 0 <= u < x[i]\n";
    let folder = with(rules, "claim c: P iff xor(x) = 0");
    assert_eq!(result(&folder, "--method induction")["verdict"], "proved");
}

#[test]
fn the_stored_hints_give_their_proofs_again() {
    for name in ["end-nim-n", "max-welter-n", "moore-n", "sequential-nim-n"] {
        let path = project(&format!("certificates/any-number-of-heaps/{name}.game"));
        let folder = with(&std::fs::read_to_string(path).unwrap(), "");
        let line = result(&folder, "--timeout 600");
        assert_eq!(line["verdict"], "proved", "{name}: {}", line["reason"]);
    }
}

#[test]
fn the_users_measure_may_be_a_fold() {
    let path = project("certificates/any-number-of-heaps/end-nim-n.game");
    let folder = with(&std::fs::read_to_string(path).unwrap(), "  measure sum(x)");
    let line = result(&folder, "--method induction");
    assert_eq!(line["verdict"], "proved", "{}", line["reason"]);
}

#[test]
fn a_gap_in_a_proof_for_every_length_ends_the_search() {
    let lines = "claim c: P iff xor(x) = 0\nproof c\n  lemma small(w[1..n]): sum(w) <= 1";
    let line = result(&with(NIM, lines), "--method induction");
    let reason = reason(&line);
    assert!(
        reason[0].starts_with("the search ended early"),
        "{reason:?}"
    );
    assert!(
        reason[1].starts_with("induction for every length: lemma `small` is false at "),
        "{reason:?}"
    );
}

#[test]
fn an_open_case_shows_a_list_as_the_file_has_it() {
    // This holds on all the lists that are tried, and on no long ones.
    let rules = "game g param n where n >= 1 position (x[1..n])
move (x[n := u]) for 0 <= u < x[n]
claim c: P iff x[n] = 0 or n >= 1000
proof c
  invariant P iff x[n] = 0 or n >= 1000
";
    let line = result(&with(rules, ""), "--method induction");
    let reason = reason(&line).join("\n");
    assert!(reason.contains("x[n := u][n] = u"), "{reason}");
    assert!(!reason.contains("[if "), "{reason}");
}

/// Only the last heap is played in. The claim puts the first in its place.
const WRONG_END: &str = "game g
param n where n >= 2
param k where k >= 1
position (x[1..n])
move (x[n := u]) for 0 <= u < x[n]
claim c: fails (P iff x[1] = 0) where x[n] >= k
";

fn with_counterexample(entry: &str) -> Folder {
    let hints = format!(
        "proof c\n  invariant P iff x[n] = 0\n  counterexample ([{entry} for 1 <= i <= n])"
    );
    with(WRONG_END, &hints)
}

#[test]
fn a_counterexample_that_builds_a_list_serves_at_one_length_and_at_all() {
    for flags in ["--set n=3", ""] {
        let folder = with_counterexample("if i = n then k else 0");
        assert_eq!(result(&folder, flags)["verdict"], "proved", "{flags}");
    }
}

#[test]
fn a_list_that_is_no_counterexample_shows_nothing() {
    let line = result(&with_counterexample("k"), "--method induction");
    let is_about_follows =
        |text: &&str| text.starts_with("induction for every length") && text.contains("`follows`");
    assert!(reason(&line).iter().any(is_about_follows), "{line}");
}

#[test]
fn a_claim_that_fails_at_every_length_asks_for_a_counterexample() {
    let line = result(&with(WRONG_END, ""), "--method induction");
    assert_eq!(
        reason(&line)[0],
        "to show that a claim fails at every length, induction needs a `counterexample` in its `proof`"
    );
}

#[test]
fn one_length_with_another_parameter_free_is_proved() {
    let rules = "game g param n param k where k >= 1 position (x[1..n])
move (x[1 := x[1] - t]) for 1 <= t <= k\n";
    let folder = with(rules, "claim c for n = 1: P iff x[1] mod (k + 1) = 0");
    assert_eq!(result(&folder, "--method induction")["verdict"], "proved");
}

#[test]
fn lists_that_are_too_long_are_no_error() {
    for (values, least) in [("n in {1, 65}", 65), ("n >= 1000000000", 1_000_000_000)] {
        let folder = with(NIM, &format!("claim c for {values}: P iff xor(x) = 0"));
        let expected = format!("at n = {least}, the lists are too long for a certificate");
        assert_eq!(reason(&result(&folder, "--method automata"))[0], expected);
    }
}

#[test]
fn what_holds_at_some_index_or_some_length_gets_no_warning() {
    let late_move = "move (x[1 := 0]) where sum(x) >= 4 and x[1] = 1\nclaim c: P or N";
    for (lines, flags) in [
        ("claim c: P or N", "--set n=0"),
        ("claim c: P or N", "--set n=1"),
        (late_move, "--set n=2"),
        (
            "claim c: (all 1 <= i <= n: x[i] >= 0) and (P or N)",
            "--set n=2",
        ),
        (
            "claim c: all 1 <= i <= n: if i > 1 and x[i] <= 1 then true else (P or N)",
            "--set n=2",
        ),
        (
            "claim c: if sum(x) >= 4 then (P or N) else x[1 + x[1]] <= 1",
            "--set n=2",
        ),
        ("claim c for n <= 4: sum(x) = 4 implies (P or N)", ""),
    ] {
        assert_eq!(warnings(COINS, lines, flags), json!([]), "{lines}");
    }
}

#[test]
fn what_holds_at_no_length_gets_a_warning_in_the_words_of_the_file() {
    let never_legal = "move (x[i := 1]) for 1 <= i <= n where x[i] < 0\nclaim c for n <= 3: P or N";
    let premise = "claim c for n <= 3: sum(x) < 0 implies P";
    for flags in ["", "--set n=2"] {
        assert_eq!(
            warnings(NIM, never_legal, flags),
            json!(["move 2, to `(x[i := 1])`, is not legal at any position that was sampled"])
        );
        assert_eq!(
            warnings(NIM, premise, flags),
            json!([
                "the premise `sum(x) < 0` is false wherever it was sampled; \
                    if it never holds, what it implies is not tested at all"
            ])
        );
    }
}

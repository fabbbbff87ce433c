//! `mexcert prove`: verdicts, narrowing, JSON and exit codes.

use crate::common::{Folder, HEAP};
use serde_json::json;

fn heap_with(claim: &str) -> Folder {
    Folder::with(&[(
        "g.game",
        &HEAP.replace("claim multiples: P iff n mod (k + 1) = 0", claim),
    )])
}

#[test]
fn the_published_table_has_its_eight_rows() {
    let folder = Folder::with_game("chocolate-bar");
    assert_eq!(folder.run("prove g.game --claim smallest_p").code, 0);
    let text = folder.read("g.smallest_p.cert.json");
    assert!(text.len() < 8000 && text.lines().all(|line| line.len() <= 120));
    let certificate: serde_json::Value = serde_json::from_str(&text).unwrap();
    let entries = certificate["cases"][0]["evidence"]["table"]
        .as_array()
        .unwrap();
    let mut established: Vec<_> = entries
        .iter()
        .map(|entry| entry["p"]["at"].to_string())
        .collect();
    established.sort();
    assert_eq!(
        established,
        ["[0,0,0]", "[1,0,1]", "[2,0,2]", "[3,0,3]", "[4,1,3]"]
    );
    let rows = entries[4]["p"]["followers"].as_array().unwrap();
    let mut rows: Vec<_> = rows
        .iter()
        .map(|row| format!("{} {}", row["at"], row["reply"][0]))
        .collect();
    rows.sort();
    assert_eq!(
        rows,
        [
            "[0,0,3] 0",
            "[1,0,3] 1",
            "[2,1,3] 2",
            "[3,1,3] 3",
            "[4,0,0] 0",
            "[4,0,3] 3",
            "[4,1,1] 1",
            "[4,1,2] 2"
        ]
    );
}

#[test]
fn a_refutation_gives_a_fails_claim_that_is_proved_as_it_stands() {
    let folder = heap_with("claim odd for exists 1 <= j <= 3: k = 2 * j: P iff n mod 2 = 0");
    let run = folder.run("prove g.game --set k=2 --up-to 9 --json");
    let counterexample = json!({"params": {"k": 2}, "position": [2]});
    let path = "g.odd.k=2.up-to=9.cert.json";
    let line = json!({"claim": "odd", "params": {"k": 2}, "up_to": 9, "verdict": "refuted", "certificate": path, "counterexample": counterexample, "warnings": []});
    assert_eq!((run.code, run.lines()), (1, vec![line]));

    let text = folder.run("prove g.game --set k=2").out;
    let claim = text
        .lines()
        .find_map(|line| line.strip_prefix("  to record it: "))
        .unwrap();
    assert_eq!(claim, "claim odd_fails for k = 2: fails P iff n mod 2 = 0");
    assert_eq!(
        heap_with(claim).run("prove g.game --json").lines()[0]["counterexample"],
        counterexample
    );
}

#[test]
fn a_claim_for_every_k_is_refuted_at_the_k_that_breaks_it() {
    let run = heap_with("claim small: N(7)").run("prove g.game --json");
    assert_eq!(
        (run.code, &run.lines()[0]["counterexample"]),
        (1, &json!({"params": {"k": 6}, "position": [7]}))
    );
}

#[test]
fn finitely_many_parameter_values_each_get_a_case() {
    let folder = heap_with("claim c for k in {2, 5000}: N(1)");
    assert_eq!(folder.run("prove g.game --method table").code, 0);
    assert_eq!(folder.read("g.c.cert.json").matches("\"table\"").count(), 2);
}

#[test]
fn a_fails_claim_is_refuted_where_its_body_holds() {
    let run = heap_with("claim c: fails P iff n mod 3 = 0").run("prove g.game --json");
    assert_eq!(
        (run.code, &run.lines()[0]["verdict"]),
        (1, &json!("refuted"))
    );
}

#[test]
fn up_to_only_bounds_the_search_for_a_fails_claim() {
    let folder = Folder::with_game("chocolate-bar");
    assert_eq!(
        folder
            .run("prove g.game --claim false_at_5 --up-to 3 --method table")
            .code,
        3
    );
    assert_eq!(
        folder.run("prove g.game --claim false_at_5 --up-to 6").code,
        0
    );
    assert!(!folder.read("g.false_at_5.cert.json").contains("up_to"));
}

#[test]
fn a_move_argument_is_never_swapped_for_another() {
    let run = heap_with("claim c for k >= 2: fails P iff n mod 2 = 0 by move (4) -> (0)")
        .run("prove g.game");
    assert_eq!(run.code, 3);
    assert!(
        run.out
            .contains("at k = 2, by move: the move (4) -> (0) does not work: no rule allows it"),
        "{}",
        run.out
    );

    let run = Folder::with_game("chocolate-bar")
        .run("prove g.game --claim published_family --set k=1000000000001 --json");
    let ends = json!([
        [1_000_000_000_000_u64, 2, 1_000_000_000_002_u64],
        [1_000_000_000_000_u64, 1, 999_999_999_999_u64]
    ]);
    assert_eq!(
        (run.code, &run.lines()[0]["counterexample"]["move"]),
        (0, &ends)
    );
}

#[test]
fn unknown_names_a_bound_that_can_be_certified() {
    let folder = Folder::with(&[(
        "g.game",
        "game g position (n) move (n - 1) claim c: P implies isqrt(n * n) = n",
    )]);
    let run = folder.run("prove g.game --timeout 0.05 --method table --json");
    assert_eq!(run.code, 3);
    let line = &run.lines()[0];
    let flags = line["reason"].as_str().unwrap().split('`').nth(1).unwrap();
    assert!(flags.starts_with("--up-to "), "{line}");
    assert_eq!(folder.run(&format!("prove g.game {flags}")).code, 0);
}

#[test]
fn values_outside_the_claim_are_skipped_with_a_note() {
    let folder = heap_with("claim c for k mod 2 = 0: N where 1 <= n < k - 1");
    let run = folder.run("prove g.game --set k=1..4 --set k=6 --out sweep");
    assert_eq!(
        run.err,
        "note: c: skipping k = 1, k = 3: outside the claim\nnote: c: skipping k = 2: the claim covers no position there\n"
    );
    assert_eq!(
        (run.code, folder.names("sweep")),
        (
            0,
            vec!["g.c.k=4.cert.json".into(), "g.c.k=6.cert.json".into()]
        )
    );
    assert_eq!(
        folder.run("prove g.game --set k=1").error(),
        "--set leaves nothing to do: no claim covers a position at any of those values"
    );
}

#[test]
fn a_claim_that_covers_nothing_is_an_error() {
    for claim in [
        "claim c for k < 1: P",
        "claim c for k = 1: P where n < 0",
        "claim c for k = 1: P where n + 1 < n",
    ] {
        assert_eq!(
            heap_with(claim).run("prove g.game").error(),
            "`c` covers no position, so there is nothing to prove"
        );
    }
}

#[test]
fn trivial_games_and_claims_are_settled() {
    let claims = "claim a: P claim b: n >= 0 claim c: 1 + 1 = 2 claim d: P or N claim e: grundy = 0 claim f: fails N";
    let folder = Folder::with(&[("g.game", &format!("game g position (n) {claims}"))]);
    for flags in ["", "--up-to 0"] {
        let run = folder.run(&format!("prove g.game {flags}"));
        assert_eq!(
            (run.code, run.out.matches(": proved").count()),
            (0, 6),
            "{run:?}"
        );
    }
}

#[test]
fn bad_usage_names_its_cause() {
    let folder = Folder::with(&[("g.game", HEAP)]);
    let invalid = |value, why| format!("invalid value '{value}' for '--set <NAME=VALUES>': {why}");
    let cases = [
        (
            "--claim other",
            "g.game has no claim `other`; it has multiples".to_string(),
        ),
        ("--set j=1", "--set: g.game has no parameter `j`".into()),
        (
            "--set k=-1",
            invalid("k=-1", "`-1` is not a natural number below 2^127"),
        ),
        (
            "--set k=5..1",
            invalid("k=5..1", "the range `5..1` is empty"),
        ),
        (
            "--set k=0..100000",
            invalid("k=0..100000", "one run takes at most 100000 values"),
        ),
    ];
    for (flags, message) in cases {
        assert_eq!(
            folder.run(&format!("prove g.game {flags}")).error(),
            message
        );
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let folder = Folder::with_game("chocolate-bar-even");
    for threads in [1, 3] {
        assert_eq!(
            folder
                .run(&format!(
                    "prove g.game --set k=2,4,6 --up-to 40 --threads {threads} --out {threads}"
                ))
                .code,
            0
        );
    }
    assert_eq!(folder.names("1").len(), 3);
    for name in folder.names("1") {
        assert!(
            folder.read(&format!("1/{name}")) == folder.read(&format!("3/{name}")),
            "{name}"
        );
    }
}

#[test]
fn a_sweep_keeps_valid_certificates_and_replaces_the_rest() {
    let folder = Folder::with(&[("g.game", HEAP)]);
    folder.run("prove g.game --set k=1..3");
    folder.write("g.multiples.k=2.cert.json", "{");
    folder.write(
        "g.multiples.k=3.cert.json",
        folder.read("g.multiples.k=1.cert.json"),
    );
    let run = folder.run("prove g.game --set k=1..4");
    let kept: Vec<_> = run
        .out
        .lines()
        .filter(|line| line.ends_with("(already there)"))
        .collect();
    assert_eq!(
        (run.code, kept),
        (
            0,
            vec!["  certificate: g.multiples.k=1.cert.json (already there)"]
        )
    );
    assert_eq!(folder.run("verify . --against g.game --set k=1..4").code, 0);
}

#[test]
fn a_period_settles_claims_about_all_heaps() {
    let claims = "claim bound: grundy <= 8
        claim by_class: grundy = 8 where n mod 12 = 3 and n > 39
        claim halved: grundy(n div 2) = grundy(n div 2 + 12) where n >= 142
        claim far: grundy(1000000000000) = 1
        claim shorter: grundy(n + 6) = grundy(n) where n >= 1000000000000";
    let run = Folder::with(&[("g.game", &format!("game g octal 0.77 {claims}"))])
        .run("prove g.game --json");
    let verdicts: Vec<_> = run
        .lines()
        .iter()
        .map(|line| line["verdict"].to_string())
        .collect();
    assert_eq!(
        verdicts.join(" "),
        r#""proved" "proved" "proved" "proved" "refuted""#
    );
    assert_eq!(
        run.lines()[4]["counterexample"]["position"],
        json!([1_000_000_000_000_u64])
    );
}

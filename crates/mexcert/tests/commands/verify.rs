//! `mexcert verify`, and what `--against` takes for a proof of a claim.

use crate::common::{Folder, HEAP, project};
use serde_json::json;

/// With `c/` holding the certificates of `HEAP` for these flags.
fn proved(flags: &str) -> Folder {
    let folder = Folder::with(&[("g.game", HEAP)]);
    assert_eq!(folder.run(&format!("prove g.game --out c {flags}")).code, 0);
    folder
}

/// Why the one claim is not proved, if it is not.
fn objection(folder: &Folder, game: &str, flags: &str) -> Option<String> {
    folder.write("g.game", game);
    let run = folder.run(&format!("verify c --against g.game {flags} --json"));
    let reason = run.lines().last().unwrap()["reason"]
        .as_str()
        .map(String::from);
    assert_eq!(run.code, i32::from(reason.is_some()));
    reason
}

#[test]
fn layout_comments_hints_and_other_declarations_do_not_matter() {
    let game = "GAME other let idle(a) = sum 0 <= i < a: i param k where k ≥ 1 param j let next = k + 1
        position m # tokens
        move m - (t) for 1 <= t <= k measure m claim other: N(j) claim multiples: P iff (m mod next = 0)";
    assert_eq!(
        objection(&proved("--set k=2"), game, "--claim multiples --set k=2"),
        None
    );
}

#[test]
fn a_narrowed_result_proves_only_as_much() {
    let folder = proved("--set k=2 --up-to 9");
    let narrower = "c/g.multiples.k=2.up-to=9.cert.json proves a narrower claim, only for k = 2, coordinates up to 9";
    for flags in [
        "",
        "--set k=2",
        "--up-to 9",
        "--set k=3 --up-to 9",
        "--set k=2 --up-to 10",
        "--set k=2,3 --up-to 9",
    ] {
        assert_eq!(
            objection(&folder, HEAP, flags).as_deref(),
            Some(narrower),
            "{flags}"
        );
    }
    assert_eq!(objection(&folder, HEAP, "--set k=2 --up-to 8"), None);
    assert_eq!(objection(&proved(""), HEAP, "--set k=1..5 --up-to 3"), None);
}

#[test]
fn any_change_to_the_statement_loses_the_proof() {
    let folder = proved("--set k=2");
    let cases = [
        (
            "1 <= s",
            "2 <= s",
            "other rules: it has `move (n - s) for 1 <= s <= k` where the file has `move (n - s) for 2 <= s <= k`",
        ),
        (
            "(n)",
            "(n) play misere",
            "other rules: it has no such line where the file has `play misere`",
        ),
        (
            "(n)",
            "(n) where n != 5",
            "other rules: it has `position (n)` where the file has `position (n) where n != 5`",
        ),
        (
            "k >= 1",
            "k >= 0",
            "another claim: it has `param k where k >= 1` where the file has `param k where k >= 0`",
        ),
    ];
    for (old, new, difference) in cases {
        let expected = format!("c/g.multiples.k=2.cert.json is about {difference}");
        assert_eq!(
            objection(&folder, &HEAP.replace(old, new), "--set k=2"),
            Some(expected)
        );
    }
    for (old, new) in [
        ("P iff", "N iff"),
        ("P iff", "fails P iff"),
        ("= 0", "= 0 where n > 1"),
        ("multiples", "multiples for k > 1"),
    ] {
        let reason = objection(&folder, &HEAP.replace(old, new), "--set k=2").unwrap();
        assert!(
            reason.contains(
                "is about another claim: it has `claim multiples: P iff n mod (k + 1) = 0` where"
            ),
            "{reason}"
        );
    }
}

#[test]
fn a_refutation_is_valid_but_proves_nothing() {
    let game = HEAP.replace("(k + 1)", "2");
    let folder = Folder::with(&[("g.game", &game)]);
    assert_eq!(folder.run("prove g.game --set k=2 --out c").code, 1);
    assert_eq!(folder.run("verify c").code, 0);
    assert_eq!(
        objection(&folder, &game, "").unwrap(),
        "c/g.multiples.k=2.cert.json refutes it for k = 2"
    );
}

#[test]
fn it_goes_on_after_a_failure_and_says_which_claim_lost_its_evidence() {
    let folder = proved("--set k=1,2");
    folder.write("c/g.multiples.k=1.cert.json", "");
    let rejection = "format: EOF while parsing a value at line 1 column 0";
    let expected = format!(
        "REJECTED  c/g.multiples.k=1.cert.json: {rejection}
valid     c/g.multiples.k=2.cert.json: multiples proved [only k = 2]
UNPROVED  multiples [only k = 1]: c/g.multiples.k=1.cert.json is rejected: {rejection}
proved    multiples [only k = 2], by c/g.multiples.k=2.cert.json
1 of 2 certificates valid; 1 of 2 claims of g.game proved\n"
    );
    let run = folder.run("verify c --against g.game --set k=1,2");
    assert_eq!((run.code, run.out), (1, expected));
    let valid = json!({"certificate": "c/g.multiples.k=2.cert.json", "valid": true, "claim": "multiples", "params": {"k": 2}, "verdict": "proved"});
    assert_eq!(folder.run("verify c --json").lines()[1], valid);
}

#[test]
fn nothing_to_check_is_an_error() {
    let folder = Folder::with(&[("g.game", HEAP)]);
    assert_eq!(
        folder.run("verify . --json").error(),
        "no certificate (*.cert.json) in ."
    );
    assert!(
        folder
            .run("verify gone --json")
            .error()
            .starts_with("cannot read gone: ")
    );
    assert_eq!(
        folder.run("verify . --set k=1").error(),
        "the following required arguments were not provided:"
    );
}

#[test]
fn each_stored_game_has_all_its_claims_proved() {
    let entries = walkdir::WalkDir::new(project("certificates"))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let mut folders: Vec<_> = entries.filter(|path| path.is_dir()).skip(1).collect();
    assert!(!folders.is_empty());
    folders.extend(["tests/version-1", "tests/version-2/games"].map(project));
    for folder in folders {
        let files: Vec<_> = std::fs::read_dir(&folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect();
        for game in files.iter().filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == "game")
        }) {
            let prefix = format!("{}.", game.file_stem().unwrap().to_str().unwrap());
            let own = files.iter().filter(|path| {
                *path != game
                    && path
                        .file_name()
                        .unwrap()
                        .to_str()
                        .unwrap()
                        .starts_with(&prefix)
            });
            let run = crate::common::Run::of(
                Folder::with(&[])
                    .command("verify")
                    .args(own)
                    .arg("--against")
                    .arg(game),
            );
            assert_eq!(run.code, 0, "{}:\n{}{}", game.display(), run.out, run.err);
        }
    }
}

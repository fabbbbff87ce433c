//! What `verify --against` takes for a proof of a claim about lists or recursive functions.

use crate::common::Folder;
use serde_json::{Value, json};

const NIM: &str = "game nim
param n
position (x[1..n])
move (x[i := u]) for 1 <= i <= n, 0 <= u < x[i]
claim c: P iff xor(x) = 0
";

const SEQUENCES: &str = "game g
let rec a(m) = mex {a(i), b(i) for 0 <= i < m}
let rec b(m) = a(m) + m
position (n)
move (n - 1)
claim c: a(n) <= b(n) and (least w: w * w >= n) <= n
";

/// With `c/` holding the certificates for these flags.
fn settled(game: &str, flags: &str, code: i32) -> Folder {
    let folder = Folder::with(&[("g.game", game)]);
    let run = folder.run(&format!("prove g.game --out c {flags}"));
    assert_eq!(run.code, code, "{run:?}");
    folder
}

/// Why the one claim of the game is not proved, if it is not, after the name of the certificate.
fn objection(folder: &Folder, game: &str, flags: &str) -> Option<String> {
    folder.write("g.game", game);
    let run = folder.run(&format!("verify c --against g.game {flags} --json"));
    let line = run.lines().pop().unwrap_or_else(|| panic!("{run:?}"));
    assert_eq!(run.code, i32::from(line["satisfied"] == false), "{run:?}");
    let (_, objection) = line["reason"].as_str()?.split_once(".cert.json ").unwrap();
    Some(objection.into())
}

/// The same without the lines that differ.
fn kind_of_objection(folder: &Folder, game: &str, flags: &str) -> Option<String> {
    let objection = objection(folder, game, flags)?;
    Some(objection.split(':').next().unwrap().into())
}

#[test]
fn a_result_at_one_length_proves_nothing_at_others() {
    let folder = settled(NIM, "--set n=2", 0);
    assert_eq!(objection(&folder, NIM, "--set n=2"), None);
    for flags in ["", "--set n=3", "--set n=1", "--up-to 3"] {
        assert_eq!(
            objection(&folder, NIM, flags).unwrap(),
            "proves a narrower claim, only for n = 2"
        );
    }
    // These are the same trees as at n = 2, whatever n is.
    let two_heaps = NIM.replace("..n", "..2").replace("<= n", "<= 2");
    assert_eq!(
        kind_of_objection(&folder, &two_heaps, "").unwrap(),
        "is about another claim"
    );
}

#[test]
fn a_refutation_at_the_least_length_names_that_length() {
    let game = NIM.replace("xor(x)", "sum(x)");
    let folder = settled(&game, "", 1);
    for flags in ["", "--set n=2"] {
        assert_eq!(
            objection(&folder, &game, flags).unwrap(),
            "refutes it for n = 2"
        );
    }
    assert_eq!(
        kind_of_objection(&folder, NIM, "").unwrap(),
        "is about another claim"
    );
}

#[test]
fn a_proof_for_a_few_lengths_is_compared_at_each_of_them() {
    let game = NIM.replace("claim c", "claim c for n <= 2");
    let folder = settled(&game, "--up-to 2", 0);
    let renamed = "game other param n let nim_sum(l) = xor(l) position (heaps[1..n])
        move (heaps[j := v]) for 1 <= j <= n, 0 <= v < heaps[j]
        claim c for n <= 2: P iff nim_sum(heaps) = 0";
    assert_eq!(objection(&folder, renamed, "--up-to 2"), None);
    assert_eq!(objection(&folder, &game, "--set n=1 --up-to 2"), None);
    // Each is the same as the proved claim at n = 0 and n = 1.
    for (old, new, objection) in [
        ("n <= 2", "n <= 3", "is about another claim"),
        (" for n <= 2", "", "is about another claim"),
        ("xor(x)", "sum(x)", "is about another claim"),
        ("i <= n", "i <= min(n, 1)", "is about other rules"),
    ] {
        let found = kind_of_objection(&folder, &game.replace(old, new), "--up-to 2");
        assert_eq!(found.as_deref(), Some(objection), "{new}");
    }
}

#[test]
fn the_lists_of_a_position_have_to_agree() {
    let game = "game g position (x[1..2], y[1..1]) claim c: P";
    let folder = settled(game, "--up-to 1", 0);
    assert_eq!(
        objection(
            &folder,
            "game g position (x[1..1], y[1..2]) claim c: P",
            "--up-to 1"
        )
        .unwrap(),
        "is about other rules: it has `position (x[1..2], y[1..1])` where the file has `position (x[1..1], y[1..2])`"
    );
}

#[test]
fn a_term_that_may_be_undefined_is_not_its_value() {
    let game = "game g position (n) move (n - 1) claim c: (if n = 0 then 5 else 7) >= 5";
    let folder = settled(game, "--up-to 3", 0);
    let indexed = game.replace("(if n = 0 then 5 else 7)", "[5, 7][n + 1]");
    assert_eq!(
        kind_of_objection(&folder, &indexed, "--up-to 3").unwrap(),
        "is about another claim"
    );
}

#[test]
fn recursive_functions_are_compared_by_their_bodies() {
    let folder = settled(SEQUENCES, "--up-to 5", 0);
    let renamed = "game g
        let rec upper(k) = lower(k) + k
        let rec lower(k) = mex {lower(j), upper(j) for 0 <= j < k} decreasing k
        position (h) move (h - 1)
        claim c: lower(h) <= upper(h) and (least v: v * v >= h) <= h";
    assert_eq!(objection(&folder, renamed, "--up-to 5"), None);
    assert_eq!(
        objection(&folder, &SEQUENCES.replace("+ m", "- m"), "--up-to 5").unwrap(),
        "is about another claim: it has `let rec b(m) = a(m) + m` where the file has `let rec b(m) = a(m) - m`"
    );
    for (old, new) in [
        ("a(n) <= b(n)", "b(n) <= a(n)"),
        ("a(i), b(i)", "a(i), a(i)"),
        ("i < m}", "i < m where i != 9}"),
        ("least w:", "least w >= 1:"),
        ("least w:", "least 0 <= w <= n:"),
    ] {
        let found = kind_of_objection(&folder, &SEQUENCES.replace(old, new), "--up-to 5");
        assert_eq!(found.as_deref(), Some("is about another claim"), "{new}");
    }
}

#[test]
fn an_old_statement_may_be_proved_in_version_2() {
    let game = "game g position (n) move (n - 1) claim c: P iff n mod (1 + 1) = 0";
    let folder = settled(game, "--up-to 3", 0);
    let path = "c/g.c.up-to=3.cert.json";
    let mut certificate: Value = serde_json::from_str(&folder.read(path)).unwrap();
    certificate["version"] = json!(2);
    folder.write(path, certificate.to_string());
    assert_eq!(objection(&folder, game, "--up-to 3"), None);
}

//! A remainder in a certificate is never shown so that it reads as a congruence.

use crate::assert_says;
use crate::common::{Folder, project};
use serde_json::json;

/// With a certificate as version 1 wrote it, in which k is 1.
fn with_certificate(body: &str) -> Folder {
    let claim = format!("claim c: {body}");
    let source = [
        "game g",
        "param k where k = 1 mod 4",
        "let f(a) = a mod 9",
        "position (n)",
        "move (n - f(k))",
        &claim,
    ];
    let certificate = json!({
        "version": 1,
        "statement": {"source": source},
        "verdict": "proved",
        "example": {"params": [1], "position": []},
        "cases": [{"params": [1], "evidence": {"table": [{"grundy": [[0], 0]}]}}],
    });
    Folder::with(&[("c.json", &certificate.to_string())])
}

#[test]
fn the_exact_statement_sets_off_just_the_remainders_that_could_mislead() {
    let pairs = std::fs::read_to_string(project("tests/inputs/remainders.json")).unwrap();
    for [stated, shown] in serde_json::from_str::<Vec<[String; 2]>>(&pairs).unwrap() {
        let text = with_certificate(&stated).ok("explain c.json");
        assert!(text.contains(&format!("    claim c: {shown}\n")), "{text}");
        assert_says(
            &text,
            &[
                "parentheses added",
                "k = (1 mod 4) let f(a) = a mod 9 position",
            ],
        );
    }
}

#[test]
fn so_does_the_typeset_statement_in_every_format() {
    let folder = with_certificate("k = k mod 2");
    for format in ["text", "markdown"] {
        let text = folder.ok(&format!("explain c.json --format {format}"));
        assert_says(&text, &["with k = (1 mod 4).", "k = (k mod 2) "]);
        assert!(!text.contains("= k mod 2"), "{text}");
    }
    let latex = folder.ok("explain c.json --format latex");
    assert_says(&latex, &[r"\(k = (1\bmod 4)\)", r"\(k = (k\bmod 2)\)"]);
}

#[test]
fn so_does_a_formula_in_the_evidence() {
    let position = "(if k = 5 mod 4 then 0 else 1)";
    let certificate = json!({
        "version": 1,
        "statement": {"source": ["game g", "param k", "position (n)", "claim c: N where k = 1"]},
        "verdict": "refuted",
        "example": {"params": [1], "position": [0]},
        "cases": [{"params": [1], "counterexample": position, "evidence": {"table": [{"grundy": [[0], 0]}]}}],
    });
    let text = Folder::with(&[("c.json", &certificate.to_string())]).ok("explain c.json");
    assert_says(&text, &["false at (if k = (5 mod 4) then 0 else 1)"]);
}

#[test]
fn so_does_a_line_that_verify_quotes() {
    let folder = with_certificate("k = k mod 2");
    folder.write(
        "g.game",
        "game g param k where k mod 4 = 1 position (n) move (n - 1) claim c: k >= 1",
    );
    assert_says(
        &folder.run("verify c.json --against g.game").out,
        &["it has `param k where k = (1 mod 4)`"],
    );
}

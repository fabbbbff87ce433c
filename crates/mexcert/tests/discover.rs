//! `mexcert discover`, and the repair that `prove` offers after a refutation.

mod common;

use common::{Folder, HEAP, project};
use mexcert_discover::{Standing, repair};
use mexcert_notation::GameFile;
use mexcert_problem::{Narrowing, Problem};
use mexcert_schedule::{Options, Outcome, settle};
use serde_json::{Value, json};

/// The findings, from the rules alone.
fn findings(game: &str, flags: &str) -> (Folder, Vec<Value>) {
    let folder = Folder::with_game(game);
    folder.write(
        "g.game",
        folder.read("g.game").split("\nclaim ").next().unwrap(),
    );
    let run = folder.run(&format!("discover g.game --json {flags}"));
    assert_eq!(run.code, 0, "{}", run.err);
    (folder, run.lines())
}

fn proved(findings: &[Value]) -> Vec<&str> {
    findings
        .iter()
        .filter(|line| line["verdict"] == "proved")
        .filter_map(|line| line["text"].as_str())
        .collect()
}

#[test]
fn formulas_are_found_and_proved() {
    for (game, flags, claim) in [
        (
            "chocolate-bar",
            "--set k=5",
            "claim p_formula_k5 for k = 5: P iff (x - 1) xor y xor (z - 1) = 0",
        ),
        ("nim", "", "claim grundy_formula: grundy = a xor b xor c"),
        (
            "wythoff",
            "",
            "claim p_formula: P iff min(x, y) = floor_phi(abs(x - y))",
        ),
        ("chomp-two-rows", "", "claim p_formula: P iff a = b + 1"),
        (
            "subtraction",
            "",
            "claim p_formula: P iff n mod 22 in {0, 1, 4, 10, 13, 14}",
        ),
        (
            "yama-nim",
            "",
            "claim grundy_formula: grundy = (if abs(x - y) <= 1 then 0 else min(x, y) + 1)",
        ),
        (
            "kayles",
            "",
            "claim grundy_period: grundy(n + 12) = grundy where n >= 71",
        ),
    ] {
        let (_, found) = findings(game, flags);
        assert!(proved(&found).contains(&claim), "{game}: {found:?}");
    }
}

#[test]
fn the_output_can_be_pasted_and_its_certificates_prove_it() {
    let rules = "game g\nposition (n)\nmove (n - s) for s in {1, 3, 4}\n";
    let folder = Folder::with(&[("g.game", rules)]);
    let first = folder.run("discover g.game --out found").out;
    let period = "claim p_period: P(n + 7) iff P\n  # least period 7, least preperiod 0\n  # proved; certificate: found/";
    assert!(first.starts_with(period), "{first}");
    folder.write("g.game", format!("{rules}{first}"));
    assert_eq!(folder.run("verify found --against g.game").code, 0);
    assert!(
        folder
            .run("discover g.game")
            .out
            .starts_with("claim p_period_2: ")
    );
}

#[test]
fn a_parameter_that_is_not_set_stays_in_the_formula_or_splits_into_classes() {
    let texts = |game: &str| {
        let lines = Folder::with(&[("g.game", game)])
            .run("discover g.game --json --work 1")
            .lines();
        lines
            .iter()
            .filter_map(|line| Some(line["text"].as_str()?.to_string()))
            .collect::<Vec<_>>()
    };
    assert!(texts(HEAP).contains(&"claim grundy_formula: grundy = n mod (k + 1)".into()));
    let odd = texts("game g param k where k >= 1 position (n) move (n - s) for s in {1, k}");
    assert_eq!(
        odd[0],
        "claim p_formula_k_1_mod_2 for k mod 2 = 1: P iff n mod 2 = 0"
    );
}

#[test]
fn an_automaton_is_proved_drawn_and_exported() {
    let (folder, found) = findings("mark", "");
    let files = json!({"numeration": "base 3", "states": 3, "walnut": "g.p_automaton.txt", "drawing": "g.p_automaton.svg"});
    assert_eq!(
        (&found[0]["automaton"], &found[0]["verdict"]),
        (&files, &json!("proved"))
    );
    let states = [
        "0 1\n0 -> 0\n1 -> 1\n2 -> 1\n",
        "1 0\n0 -> 2\n1 -> 1\n2 -> 1\n",
        "2 1\n0 -> 1\n1 -> 1\n2 -> 1\n",
    ];
    assert_eq!(
        folder.read("g.p_automaton.txt"),
        format!("msd_3\n\n{}", states.join("\n"))
    );
    assert!(folder.read("g.p_automaton.svg").contains(">2: P<"));
    assert_eq!(folder.run("verify g.p_automaton.cert.json").code, 0);
    let recurrence =
        "claim p_recurrence: (P(3 * n) iff N) and N(3 * n + 1) and N(3 * n + 2) where n >= 1";
    assert_eq!(proved(&found)[0], recurrence);
}

#[test]
fn what_has_no_proof_is_only_seen() {
    // No certificate can be checked in one step.
    let (folder, found) = findings("nim", "--work 1");
    assert_eq!(found[0]["text"], "claim p_formula: P iff a xor b xor c = 0");
    assert_eq!(
        (&found[0]["verdict"], found[0].get("certificate")),
        (&json!("seen"), None)
    );
    assert_eq!(folder.names("."), ["g.game"]);
}

#[test]
fn without_a_pattern_it_says_what_it_tried() {
    let (_, found) = findings("subtract-a-square", "");
    assert!(
        found.iter().all(|line| line["verdict"] == "none"),
        "{found:?}"
    );
    let reason = found[0]["reason"].as_str().unwrap();
    assert!(
        reason.starts_with("no pattern found for the P-positions: tried on coordinates up to "),
        "{reason}"
    );
    assert!(
        reason.ends_with("; automata in base 2, Fibonacci numeration, base 3"),
        "{reason}"
    );
}

#[test]
fn bad_input_is_an_error() {
    let folder = Folder::with(&[("g.game", HEAP)]);
    assert_eq!(
        folder.run("discover g.game --set j=1").error(),
        "--set: g.game has no parameter `j`"
    );
    let excluded = "the game allows no parameter values that agree with --set";
    assert_eq!(folder.run("discover g.game --set k=0").error(), excluded);
    let cycle = "(1, 1) has no outcome: it hangs on the cycle of moves (1, 1) -> (1, 1)";
    assert_eq!(
        Folder::with_game("endless").run("discover g.game").error(),
        format!("g.game: {cycle}")
    );
}

/// The repair's line, and whether it is proved.
fn repaired(game: &str, claim: &str, set: &[(&str, i128)]) -> Option<(String, bool)> {
    let file = GameFile::parse(
        &std::fs::read_to_string(project(&format!("tests/games/{game}.game"))).unwrap(),
    )
    .unwrap();
    let set = set
        .iter()
        .map(|(name, value)| (name.to_string(), *value))
        .collect();
    let problem = Problem::new(&file, claim, &Narrowing { set, up_to: None }).unwrap();
    let Ok(Outcome::Settled(settled)) = settle(&problem, &Options::default()) else {
        panic!("{claim} is not settled")
    };
    let claim = repair(
        &file,
        &problem,
        &settled.counterexample.unwrap(),
        &Options::default(),
    )?;
    Some((claim.text, matches!(claim.standing, Standing::Proved(_))))
}

#[test]
fn two_signs_repair_the_conjecture() {
    let formula = "P iff (x - 1) xor y xor (z - 1) = 0";
    let at_five = repaired("chocolate-bar-guesses", "conjecture_2", &[("k", 5)]);
    assert_eq!(
        at_five,
        Some((
            format!("claim conjecture_2_repaired_k5 for k = 5: {formula}"),
            true
        ))
    );
    let (text, _) = repaired("chocolate-bar-guesses", "conjecture_2", &[]).unwrap();
    assert_eq!(
        text,
        format!("claim conjecture_2_repaired for k mod 4 = 1: {formula}")
    );
}

#[test]
fn a_repair_changes_a_constant_or_the_formula_or_says_less() {
    for (game, claim, body) in [
        ("subtraction", "half_period", "grundy(n + 22) = grundy"),
        (
            "wythoff",
            "eight_fifths",
            "P iff min(x, y) = floor_phi(abs(x - y))",
        ),
        ("kayles", "earlier", "grundy(n + 12) = grundy where n >= 71"),
        (
            "amalgamation-nim",
            "as_in_nim",
            "P implies x xor y xor z <= 1",
        ),
    ] {
        assert_eq!(
            repaired(game, claim, &[]).unwrap().0,
            format!("claim {claim}_repaired: {body}")
        );
    }
}

#[test]
fn a_tautology_is_no_repair() {
    assert_eq!(repaired("octal-4", "constant", &[]), None);
}

//! `mexcert discover`, and the repair that `prove` offers after a refutation.

mod common;

use common::{Folder, HEAP};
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

/// The repair that `prove` offers for a false claim, with the comment on its standing.
fn nearby(folder: &Folder, flags: &str) -> Option<String> {
    let run = folder.run(&format!("prove g.game {flags}"));
    assert_eq!(run.code, 1, "{run:?}");
    let mut lines = run.out.lines();
    lines.find_map(|line| line.strip_prefix("  nearby: ").map(String::from))
}

/// The same for a claim of one of `tests/games`, without the comment.
fn repaired(game: &str, claim: &str) -> Option<String> {
    let line = nearby(&Folder::with_game(game), &format!("--claim {claim}"))?;
    Some(line.split_once("  # ").unwrap().0.into())
}

#[test]
fn two_signs_repair_the_conjecture() {
    let formula = "P iff (x - 1) xor y xor (z - 1) = 0";
    let folder = Folder::with_game("chocolate-bar-guesses");
    assert_eq!(
        nearby(&folder, "--claim conjecture_2 --set k=5").unwrap(),
        format!("claim conjecture_2_repaired_k5 for k = 5: {formula}  # proved")
    );
    assert_eq!(
        repaired("chocolate-bar-guesses", "conjecture_2").unwrap(),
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
            repaired(game, claim).unwrap(),
            format!("claim {claim}_repaired: {body}")
        );
    }
}

#[test]
fn a_tautology_is_no_repair() {
    assert_eq!(repaired("octal-4", "constant"), None);
}

const HEAPS: &str = "game heaps
param n
position (x[1..n])
move (x[i := x[i] - t]) for 1 <= i <= n, 1 <= t <= 2
";

fn heaps_with(lines: &str) -> Folder {
    Folder::with(&[("g.game", &format!("{HEAPS}{lines}\n"))])
}

#[test]
fn an_open_length_gets_one_formula_and_the_claims_can_be_pasted() {
    let rules = "game nim param n position (x[1..n])
move (x[i := u]) for 1 <= i <= n, 0 <= u < x[i]\n";
    let folder = Folder::with(&[("g.game", rules)]);
    let run = folder.run("discover g.game --out found");
    let claims: Vec<&str> = run
        .out
        .lines()
        .filter(|l| l.starts_with("claim p_"))
        .collect();
    let expected = ["claim p_formula: P iff (xor 1 <= j <= n: x[j]) = 0"];
    assert_eq!(claims, expected, "{run:?}");
    folder.write("g.game", format!("{rules}{}", run.out));
    let against = folder.run("verify found --against g.game");
    assert_eq!(against.code, 0, "{against:?}");
}

#[test]
fn a_game_with_no_coordinate_is_described() {
    let found = heaps_with("")
        .run("discover g.game --set n=0 --json")
        .lines();
    let expected = [
        "claim p_formula_n0 for n = 0: P",
        "claim grundy_formula_n0 for n = 0: grundy = 0",
    ];
    assert_eq!(proved(&found), expected);
}

#[test]
fn a_repair_on_lists_is_for_the_length_of_the_counterexample() {
    let folder = heaps_with("claim c for n >= 2: grundy(x[1 := x[1] + 2]) = grundy");
    let line = nearby(&folder, "").unwrap();
    assert_eq!(
        line,
        "claim c_repaired_n2 for n = 2: grundy([x[1] + 3, x[2]]) = grundy  # proved"
    );
    assert_eq!(heaps_with(&line).run("prove g.game").code, 0);
}

#[test]
fn what_writing_out_a_list_leaves_is_taken_out_of_a_repair() {
    let body = "P(x[1 := (sum 1 <= i <= n: (2 - i) * x[i]) + 2]) iff P where all h in x: h >= 1";
    let line = nearby(&heaps_with(&format!("claim c for n = 2: {body}")), "").unwrap();
    let expected = "P([x[1] + 2, x[2] - 1]) iff P where x[1] >= 1 and x[2] >= 1  # proved";
    assert_eq!(line, format!("claim c_repaired_n2 for n = 2: {expected}"));
}

#[test]
fn an_entry_at_an_unknown_index_is_not_printed_in_a_repair() {
    let folder = heaps_with("claim c for n = 1: grundy = x[1 + x[1] div (x[1] + 1)] mod 4");
    assert_eq!(
        nearby(&folder, "").unwrap(),
        "claim c_repaired_n1 for n = 1: grundy = x[1] mod 3  # proved"
    );
}

#[test]
fn a_repair_changes_only_the_written_arguments_of_a_recursive_function() {
    let recursion = "let rec f(m) = if m <= k then m else f(m - k - 1)\nclaim c: grundy = f(n + 1)";
    let folder = Folder::with(&[("g.game", &format!("{HEAP}{recursion}\n"))]);
    let line = nearby(&folder, "--claim c --set k=2").unwrap();
    let expected = "claim c_repaired_k2 for k = 2: grundy = f(n)  # ";
    assert!(line.starts_with(expected), "{line}");
}

#[test]
fn at_a_set_length_another_parameter_stays_in_the_formula() {
    let rules = "game g param n param k where k >= 1 position (x[1..n])
move (x[i := x[i] - t]) for 1 <= i <= n, 1 <= t <= k\n";
    let run = Folder::with(&[("g.game", rules)]).run("discover g.game --set n=1 --json");
    let expected = [
        "claim p_necessary_n1 for n = 1: P implies x[1] mod (k + 1) = 0",
        "claim grundy_formula_n1 for n = 1: grundy = x[1] mod (k + 1)",
    ];
    assert_eq!(proved(&run.lines()), expected);
}

#[test]
fn an_exported_automaton_serves_as_a_hint() {
    let (folder, _) = findings("mark", "");
    let rules = folder.read("g.game");
    folder.write(
        "g.game",
        format!("{rules}\nclaim a: N(3 * n + 1) where n >= 1\n"),
    );
    let certificate = |flags: &str| {
        let run = folder.run(&format!("prove g.game --method automata {flags}"));
        assert_eq!(run.code, 0, "{}{}", run.out, run.err);
        folder.read("g.a.cert.json")
    };
    assert!(certificate("--automaton g.p_automaton.txt").contains(r#"{"base": 3}"#));
}

#[test]
fn a_hint_picks_the_numeration_and_may_give_grundy_values() {
    let game = "game g\nposition (n)\nmove (n - 1)\nclaim a: P or P(n + 1)\n";
    // In base 5 the parity of a number is that of its digits' sum. No search would try that base here.
    let values = "lsd_5\r\n0 0\r\n0 -> 0\r\n1 -> 1\r\n2 -> 0\r\n3 -> 1\r\n4 -> 0\r\n\
                  1 1\r\n0 -> 1\r\n1 -> 0\r\n2 -> 1\r\n3 -> 0\r\n4 -> 1\r\n";
    let folder = Folder::with(&[("g.game", game), ("G.txt", values)]);
    let run = folder.run("prove g.game --method automata --automaton G.txt");
    assert_eq!(run.code, 0, "{}{}", run.out, run.err);
    assert!(folder.read("g.a.cert.json").contains(r#"{"base": 5}"#));
}

#[test]
fn a_wrong_hint_proves_nothing_and_a_broken_one_names_its_line() {
    let game = "game g\nposition (n)\nmove (n - 1)\nclaim a: P iff n = 0\n";
    let only_zero = "msd_pell\n0 1\n0 -> 0\n";
    let broken = "msd_pell\n0 1\n\n3 -> 0\n";
    let folder = Folder::with(&[("g.game", game), ("a.txt", only_zero), ("b.txt", broken)]);
    let run = folder.run("prove g.game --method automata --automaton a.txt");
    assert_eq!(run.code, 1, "{}{}", run.out, run.err);
    let run = folder.run("prove g.game --automaton b.txt");
    assert_eq!(run.code, 2);
    assert!(
        run.err
            .contains("b.txt: line 4: a digit must be `*` or from 0 to 2"),
        "{}",
        run.err
    );
}

#[test]
fn multiples_of_square_roots_are_proved_in_their_numerations() {
    for (game, claim) in [("pell-wythoff", "complementary"), ("connell", "pairs")] {
        let folder = Folder::with_game(game);
        let run = folder.run(&format!("prove g.game --method automata --claim {claim}"));
        assert_eq!(run.code, 0, "{}{}", run.out, run.err);
        assert!(
            folder
                .read(&format!("g.{claim}.cert.json"))
                .contains(r#""greatest": [2, 0]"#)
        );
    }
}

#[test]
fn a_close_fraction_is_not_taken_for_a_root() {
    let game = "game g\nposition (n)\nmove (n - 1)\n\
                claim near: floor(n * sqrt(5)) = (38 * n) div 17\n\
                claim steps: floor((n + 1) * sqrt(5)) - floor(n * sqrt(5)) in {2, 3}\n";
    let folder = Folder::with(&[("g.game", game)]);
    let lines = folder.run("prove g.game --method automata --json").lines();
    let verdicts: Vec<&Value> = lines.iter().map(|line| &line["verdict"]).collect();
    assert_eq!(verdicts, ["refuted", "proved"]);
}

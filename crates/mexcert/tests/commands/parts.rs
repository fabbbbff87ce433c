//! Claims whose formula is for some of the positions only.

use crate::common::Folder;
use serde_json::Value;

/// Nim in which no heap counts for more than 1000. No table shows that, so only the claim can give the formula.
const CAPPED: &str = "game g
position (a, b)
move (u, b) for 0 <= u < min(a, 1000)
move (a, u) for 0 <= u < min(b, 1000)
let value(x, y) = if y > 1000 then min(x, 1000) xor 1000 else x xor max(y, 2)
";

/// The verdict on the claim by automata, and the case in its certificate.
fn settled(folder: &Folder, claim: &str, flags: &str) -> (Value, Value) {
    let run = folder.run(&format!(
        "prove g.game --claim {claim} --method automata --json {flags}"
    ));
    let line = run.lines().remove(0);
    let path = line["certificate"].as_str().expect(&run.out);
    let certificate: Value = serde_json::from_str(&folder.read(path)).unwrap();
    (line["verdict"].clone(), certificate["cases"][0].clone())
}

fn formula(case: &Value, kind: &str) -> String {
    let formula = &case["evidence"]["invariant"]["formula"][kind];
    formula.as_str().unwrap().into()
}

fn with_claim(rules: &str, claim: &str) -> Folder {
    Folder::with(&[("g.game", &format!("{rules}claim c: {claim}"))])
}

#[test]
fn a_formula_for_sorted_heaps_serves_in_every_order() {
    let folder = Folder::with_game("bounded-greedy-4");
    assert_eq!(settled(&folder, "main", "--set k=2").0, "proved");
}

#[test]
fn a_formula_for_a_slice_is_extended_by_the_moves_into_it() {
    let (verdict, case) = settled(&Folder::with_game("imitation-nim"), "starts", "");
    assert_eq!(verdict, "proved");
    assert!(formula(&case, "p").contains("exists"), "{case}");
}

#[test]
fn grundy_values_are_completed_by_a_symmetry_and_a_few_exceptions() {
    let folder = with_claim(CAPPED, "grundy = value(a, b) where a < b and b >= 2");
    assert_eq!(settled(&folder, "c", "").0, "proved");
}

#[test]
fn a_formula_that_goes_wrong_far_out_is_refuted_there() {
    let claim = "P iff a = b or a >= 1000 or b = 5000 where a <= b";
    let (verdict, case) = settled(&with_claim(CAPPED, claim), "c", "");
    assert_eq!(verdict, "refuted");
    assert_eq!(case["counterexample"], "(0, 5000)");
}

#[test]
fn an_automaton_is_learned_for_positions_that_have_no_short_formula() {
    let rules = "game g
position (a, n)
move (u, 0) for 0 <= u < min(a, 1000) where n = 0
move (0, 1) where n = 0 and a >= 3
move (0, m) for m in {n - 1, n div 2} where n >= 1
";
    let folder = with_claim(rules, "grundy = min(a, 1000) where n = 0");
    let (verdict, case) = settled(&folder, "c", "");
    assert_eq!(verdict, "proved");
    assert!(formula(&case, "grundy").contains("value_1(a, n)"), "{case}");
}

#[test]
fn a_circle_of_heaps_is_turned_and_flipped() {
    let folder = Folder::with_game("circular-nim-5-3");
    assert_eq!(settled(&folder, "turned", "").0, "proved");
}

#[test]
fn a_nim_sum_of_remainders_is_proved_bit_by_bit() {
    let folder = Folder::with_game("bounded-nim-n");
    let (verdict, case) = settled(&folder, "values", "--set n=3 --set k=2");
    assert_eq!(verdict, "proved");
    assert!(formula(&case, "grundy").starts_with("least"), "{case}");
}

#[test]
fn a_value_is_patched_in_after_a_lemma_where_the_recursion_would_not_end() {
    let rules = "game mock_turtles
let rec parity(m) = if m = 0 then 0 else (parity(m div 2) + m) mod 2
position (n)
move (a) + (b) for 0 <= a < n, 0 <= b <= a where b < a or a = 0
";
    let folder = with_claim(rules, "grundy = 2 * n - 1 - parity(n - 1) where n >= 1");
    assert_eq!(settled(&folder, "c", "").0, "proved");
}

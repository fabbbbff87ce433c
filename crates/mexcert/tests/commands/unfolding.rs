//! Claims with no formula for all positions, which are proved from the definitions of P, `grundy` and recursive functions.

use crate::common::{Folder, Run};

const WYTHOFF: &str = "position (x, y)
move (u, y) for 0 <= u < x
move (x, v) for 0 <= v < y
move (x - t, y - t) for 1 <= t <= min(x, y)
";

fn prove(text: &str) -> (Folder, Run) {
    let folder = Folder::with(&[("g.game", &format!("game g\n{text}\n"))]);
    let run = folder.run("prove g.game --method induction --timeout 100");
    (folder, run)
}

/// Returns the kinds of the lemmas in its list.
fn proved(text: &str) -> Vec<String> {
    let (folder, run) = prove(text);
    assert_eq!(run.code, 0, "{run:?}");
    for command in [
        "verify g.c.cert.json --against g.game",
        "explain g.c.cert.json",
    ] {
        let run = folder.run(command);
        assert_eq!(run.code, 0, "{run:?}");
    }
    let certificate: serde_json::Value =
        serde_json::from_str(&folder.read("g.c.cert.json")).unwrap();
    let list = certificate["cases"][0]["evidence"]["lemmas"]["list"]
        .as_array()
        .unwrap();
    let kind = |entry: &serde_json::Value| {
        entry["lemma"]
            .as_object()
            .unwrap()
            .keys()
            .next()
            .unwrap()
            .clone()
    };
    list.iter().map(kind).collect()
}

fn reason(text: &str) -> String {
    let (_, run) = prove(text);
    assert_eq!(run.code, 3, "{run:?}");
    run.out.lines().nth(1).unwrap().trim().into()
}

#[test]
fn a_named_position_is_settled_for_every_parameter_value() {
    let text =
        "param k where k >= 1 position (n) move (n - s) for 1 <= s <= k claim c: N(k) and P(0)";
    assert_eq!(proved(text), ["ends"]);
}

#[test]
fn a_bound_and_a_symmetry_need_no_formula() {
    for claim in ["grundy <= x + y", "P iff P(y, x)", "grundy(0, y) = y"] {
        assert_eq!(proved(&format!("{WYTHOFF}claim c: {claim}")), ["ends"]);
    }
}

#[test]
fn a_grundy_value_is_at_most_the_number_of_followers() {
    let rules = "param k where k >= 1 position (n) move (n - s * s) for 1 <= s <= k move (n div 2) where n > 0";
    assert_eq!(
        proved(&format!("{rules} claim c: grundy <= k + 1")),
        ["ends"]
    );
}

#[test]
fn a_row_is_split_in_the_middle() {
    let text = "position (n)
move (a) + (n - 1 - a) for 0 <= a <= n - 1
move (a) + (n - 2 - a) for 0 <= a <= n - 2
claim c: N where n >= 1";
    assert_eq!(proved(text), ["ends"]);
}

#[test]
fn with_a_length_set_the_other_parameters_may_stay_symbols() {
    let rules = "game g param n where n >= 1 param k where k >= 1 position (x[1..n])
move (x[i := u]) for 1 <= i <= n, x[i] - k <= u < x[i]";
    let text = format!("{rules} claim c: P where x[1] = 1 and x[2] = 1");
    let folder = Folder::with(&[("g.game", &text)]);
    let prove = || folder.run("prove g.game --set n=2 --method induction --timeout 100");
    let run = prove();
    assert_eq!(run.code, 0, "{run:?}");
    assert!(folder.read("g.c.n=2.cert.json").contains("\"ends\""));

    folder.write(
        "g.game",
        format!("{text} proof c lemma end(a) for a = 0: P(a, 0)"),
    );
    let run = prove();
    let why = "lemma `end` has a proof that no certificate can hold while a length is set and another parameter is not";
    assert!(run.code == 3 && run.out.contains(why), "{run:?}");
}

#[test]
fn a_strategy_is_stolen() {
    let text = "position (a, b, c) where a >= 1 and c <= b <= a
move (u, min(b, u), min(c, u)) for 1 <= u < a
move (a, u, min(c, u)) for 0 <= u < b
move (a, b, u) for 0 <= u < c
claim c: N(a, a, a)";
    assert_eq!(proved(text), ["ends"]);
}

#[test]
fn two_games_in_one_file_are_related() {
    let text = "position (n, g) where g <= 1
move (n - s, g) for s in {1, 2} where g = 0
move (n - s, g) for s in {1, 2, 4, 5} where g = 1
claim c: P(n, 0) iff P(n, 1)";
    assert_eq!(proved(text), ["ends"]);
}

#[test]
fn a_period_rests_on_a_table_of_the_first_heaps() {
    let text = "position (n) move (n - s) for s in {2, 5, 7} claim c: grundy(n + 22) = grundy";
    assert_eq!(proved(text), ["ends", "claim"]);
}

#[test]
fn a_recursive_function_is_unfolded_in_a_claim_and_in_an_invariant() {
    let sum = "let rec t(m) = if m = 0 then 0 else t(m - 1) + m
position (n) move (n - 1) claim c: 2 * t(n) = n * (n + 1)";
    assert_eq!(proved(sum), ["recursion"]);
    let even = "let rec even(m) = m = 0 or not even(m - 1)
position (n) move (n - 1) claim c: P iff even(n)";
    assert_eq!(proved(even), ["recursion", "values"]);
}

#[test]
fn a_lemma_about_floor_phi_goes_to_automata() {
    let text = "param k position (n) move (n - 1)
claim c: k * floor_phi(n) <= 2 * k * n
proof c
  lemma below(m): floor_phi(m) <= 2 * m by automata";
    assert_eq!(proved(text), ["fact"]);
}

#[test]
fn a_game_with_a_cycle_is_not_unfolded() {
    assert_eq!(
        reason("position (n) move (n) claim c: P iff P(n + 1)"),
        "induction: found no measure that every move lowers, so P and `grundy` cannot be unfolded; give one with `measure`"
    );
}

#[test]
fn a_recursion_with_no_end_is_not_unfolded() {
    assert_eq!(
        reason("let rec f(m) = f(m + 1) + 1 position (n) move (n - 1) claim c: f(n) > f(n + 1)"),
        "induction: found no domain and measure with which the calls of `f` end; give them with `function` in the claim's `proof`"
    );
}

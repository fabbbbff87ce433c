//! Claims whose own formula is no invariant, settled by one that is guessed from a table.

use mexcert_guessing::formula::{self, Pieces};
use mexcert_guessing::{Search, Subject, Table};
use mexcert_problem::Fuel;
use mexcert_schedule::Outcome;
use mexcert_tests::by_automata::{outcome, settled};
use mexcert_tests::{game, problem, seeded};
use mexcheck::Verdict;
use mexcheck::evidence::Evidence;
use mexcheck::evidence::invariant::{FormulaText, Invariant, ValueFormula};
use mexcheck_language::tree::Condition;
use proptest::prelude::*;

fn proving_invariant(text: &str, claim: &str) -> Invariant {
    let settled = settled(text, claim);
    assert_eq!(settled.verified.verdict(), Verdict::Proved);
    match &settled.verified.certificate().cases[0].evidence {
        Evidence::Invariant(invariant) => invariant.clone(),
        other => panic!("{other:?}"),
    }
}

fn invariant_is_in(invariant: &Invariant, numeration: serde_json::Value) -> bool {
    serde_json::to_value(&invariant.by).unwrap()["automata"]["numeration"] == numeration
}

#[test]
fn a_far_position_follows_from_a_guessed_formula() {
    assert_eq!(
        proving_invariant(&game("chomp-two-rows"), "far_away").formula,
        FormulaText::P("a = b + 1".into())
    );
}

#[test]
fn unbounded_values_get_a_formula() {
    let text = game("nim") + "claim bounded: grundy <= a + b + c";
    assert_eq!(
        proving_invariant(&text, "bounded").formula,
        FormulaText::Grundy("a xor b xor c".into())
    );
}

#[test]
fn the_search_picks_the_numeration() {
    for claim in ["multiples", "tripling"] {
        assert!(invariant_is_in(
            &proving_invariant(&game("mark"), claim),
            serde_json::json!({"base": 3})
        ));
    }
    assert!(invariant_is_in(
        &proving_invariant(&game("fibonacci-nim"), "just_one"),
        "fibonacci".into()
    ));
}

#[test]
fn the_region_is_the_part_of_the_claim_that_moves_keep() {
    assert_eq!(
        proving_invariant(&game("gale-nim"), "three")
            .region
            .as_deref(),
        Some("d <= 0")
    );
}

/// The first automaton lacks a state that only (50, 84, 102), outside its table, reveals.
#[test]
fn an_automaton_is_refined_from_a_counterexample() {
    let invariant = proving_invariant(&game("amalgamation-nim"), "nearly_as_in_nim");
    assert_eq!(invariant.formula, FormulaText::P("losing(x, y, z)".into()));
}

#[test]
fn a_false_claim_gets_its_least_counterexample_however_far() {
    let settled = settled(
        &(game("mark") + "claim late: P implies n < 10000000000"),
        "late",
    );
    fn is_p(n: i128) -> bool {
        n == 0 || n % 3 == 0 && !is_p(n / 3)
    }
    let least = (10_000_000_000..).find(|n| is_p(*n)).unwrap();
    assert_eq!(settled.verified.verdict(), Verdict::Refuted);
    assert_eq!(settled.counterexample.unwrap().positions, [[least]]);
}

#[test]
fn a_pattern_that_ends_far_out_refutes_the_claim_there() {
    // The multiples of 3 are P, until a heap that has no move.
    let text = "game g position (n) move (n - s) for s in {1, 2} where n != 1000000000000 claim c: P implies n mod 3 != 1";
    let refuted = settled(text, "c");
    assert_eq!(refuted.verified.verdict(), Verdict::Refuted);
    assert_eq!(
        refuted.counterexample.unwrap().positions,
        [[1_000_000_000_000]]
    );
}

#[test]
fn rules_outside_the_fragment_are_given_up() {
    let Outcome::Unknown(reason) = outcome(&game("subtract-a-square"), "lonely") else {
        panic!("it is settled")
    };
    let reason = reason.to_string();
    let line = reason
        .lines()
        .find(|line| line.starts_with("a learned invariant: "))
        .unwrap();
    assert!(line.contains("`isqrt(n)`"), "{line}");
}

#[test]
fn a_formula_is_guessed_for_the_entries_of_a_list() {
    let text = "game g position (x[1..3]) move (x[i := u]) for 1 <= i <= 3, 0 <= u < x[i]
        claim c: grundy(sorted(x)) <= sum(x)";
    assert_eq!(
        proving_invariant(text, "c").formula,
        FormulaText::Grundy("x[1] xor x[2] xor x[3]".into())
    );
}

#[test]
fn an_automaton_is_guessed_for_the_entries_of_a_list() {
    let text = "game g position (x[1..1]) move (x[1 := x[1] - s]) for s in {1, 2} move ([h div 3 for h in x]) where x[1] > 0
        claim c: P implies sum(x) mod 3 = 0";
    assert_eq!(
        proving_invariant(text, "c").formula,
        FormulaText::P("losing(x[1])".into())
    );
}

#[test]
fn a_guess_may_settle_a_quantifier_with_no_bound() {
    for body in ["exists m >= n: P(m)", "(exists m: n = 6 * m) implies P"] {
        let text = format!("game g position (n) move (n - 1) move (n - 2) claim c: {body}");
        let formula = proving_invariant(&text, "c").formula;
        assert_eq!(formula, FormulaText::P("n mod 3 = 0".into()), "{body}");
    }
}

#[test]
fn a_table_with_no_coordinate_has_one_row_and_a_constant_for_its_formula() {
    let text = "game g position (x[1..0]) move (x) where 0 = 1 claim c: P";
    let problem = problem(text, "c", &[], None);
    let fuel = &mut Fuel::unlimited();
    let mut table = Table::new(&problem, &[], Subject::Outcome, &Condition::truth(true));
    table.fill(100, fuel).unwrap();
    assert_eq!(table.values(), [1]);
    let found = formula::describe(&table, Pieces::Several, fuel).unwrap();
    assert_eq!(found.whole, Some(ValueFormula::P(Condition::truth(true))));
    assert_eq!(
        Search::new(&problem, &[])
            .advance(fuel)
            .unwrap_err()
            .to_string(),
        "a position has no coordinate, so there is no pattern to look for"
    );
}

#[test]
fn the_certificate_is_the_same_on_every_run() {
    assert_eq!(
        settled(&game("subtraction"), "period").bytes,
        settled(&game("subtraction"), "period").bytes
    );
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn verdicts_on_subtraction_games_agree_with_a_plain_table(
        moves in prop::collection::btree_set(1..8_usize, 1..4),
        gap in 1..12_usize,
        misere: bool,
    ) {
        let mut is_p: Vec<bool> = Vec::new();
        for n in 0..2000 {
            let followers: Vec<bool> = moves.iter().filter(|s| **s <= n).map(|s| is_p[n - s]).collect();
            is_p.push(!(followers.contains(&true) || misere && followers.is_empty()));
        }
        let least = (20..1900).find(|n| is_p[*n] && is_p[n + gap]).map(|n| vec![vec![n as i128]]);
        let play = if misere { "misere" } else { "normal" };
        let text = format!(
            "game g play {play} position (n) move (n - s) for s in {moves:?} claim c: P implies N(n + {gap}) where n >= 20"
        );
        let settled = settled(&text, "c");
        prop_assert_eq!(settled.verified.verdict() == Verdict::Proved, least.is_none());
        prop_assert_eq!(settled.counterexample.map(|found| found.positions), least);
    }
}

/// The cut-off of the one lemma by which the claim is proved.
fn cut_off(text: &str, claim: &str) -> serde_json::Value {
    let settled = settled(text, claim);
    assert_eq!(settled.verified.verdict(), Verdict::Proved);
    let Evidence::Lemmas(lemmas) = &settled.verified.certificate().cases[0].evidence else {
        panic!("{claim} is proved without lemmas");
    };
    serde_json::to_value(&lemmas.list[0].lemma).unwrap()["values"]["below"].clone()
}

fn refuting_positions(text: &str, claim: &str) -> Vec<Vec<i128>> {
    let settled = settled(text, claim);
    assert_eq!(settled.verified.verdict(), Verdict::Refuted);
    settled.counterexample.unwrap().positions
}

#[test]
fn quantifiers_over_positions_are_decided_either_way() {
    let text = game("wythoff")
        + "claim in_each_row: exists w: P(x, w)
           claim last: exists start: all a >= start, b: N(a, b)";
    proving_invariant(&text, "in_each_row");
    assert_eq!(settled(&text, "last").verified.verdict(), Verdict::Refuted);
}

#[test]
fn the_first_rows_of_a_game_have_periods_with_a_gain() {
    let row_two = proving_invariant(&game("wythoff-every-value"), "row_two");
    assert_eq!(row_two.region.as_deref(), Some("x <= 2"));
    proving_invariant(&game("maharaja-nim"), "row_three");
}

#[test]
fn the_range_of_a_bound_variable_bounds_the_region() {
    let text =
        game("wythoff") + "claim columns: all 0 <= c <= 2: grundy(x + 3, c) = grundy(x, c) + 3";
    let columns = proving_invariant(&text, "columns");
    assert_eq!(columns.region.as_deref(), Some("y <= 2"));
}

#[test]
fn a_row_may_start_late() {
    let text = game("chomp-three-rows")
        + "claim gains: exists p >= 1, s >= 4: all m >= s: grundy(m + p, 4, 2) = grundy(m, 4, 2) + p";
    proving_invariant(&text, "gains");
}

#[test]
fn a_row_refutes_a_wrong_period_and_a_far_bound() {
    let text = game("wythoff")
        + "claim wrong: exists s: all m >= s: grundy(2, m + 2) = grundy(2, m) + 2
           claim far: grundy <= 1000000000000 where x = 2";
    assert_eq!(settled(&text, "wrong").verified.verdict(), Verdict::Refuted);
    assert_eq!(refuting_positions(&text, "far"), [[2, 999_999_999_999]]);
}

#[test]
fn values_that_stay_near_a_trend_need_no_period() {
    let text = "game uneven
        let sparse(k) = k & (k div 2) = 0
        position (n)
        move (m) for 0 <= m < n where m < n - 1 or n mod 4 != (if sparse(n div 4) then 1 else 3)
        claim gain: grundy(4 * n + 4) = grundy(4 * n) + 3";
    proving_invariant(text, "gain");
}

#[test]
fn the_cut_off_is_read_from_the_comparisons() {
    let text = game("wythoff")
        + "claim zero: grundy = 0 iff min(x, y) = floor_phi(abs(x - y))
           claim positive: grundy >= 1 where x = y and x >= 1";
    assert_eq!(cut_off(&text, "zero"), 1);
    assert_eq!(cut_off(&text, "positive"), 1);
    assert_eq!(cut_off(&game("e-wythoff"), "value_one"), 2);
}

/// Ho's restriction of Wythoff's game, whose positions of value 1 have a formula with a few exceptions.
const RESTRICTED_WYTHOFF: &str = "game restricted
    position (x, y)
    move (u, y) for 0 <= u < x where x >= y
    move (x, v) for 0 <= v < y where y >= x
    move (x - t, y - t) for 1 <= t <= min(x, y)
    let listed(a, d) = (a = 2 and d = 0) or (a = 4 and d = 2) or (d >= 1 and d != 2 and a = floor_phi(d) - 1)
    claim in_each_row: exists w: grundy(x, w) = 1
    claim one_missing: grundy = 1 iff listed(min(x, y), abs(x - y)) and abs(x - y) != 100000";

#[test]
fn small_values_that_the_claim_does_not_give_are_learned() {
    assert_eq!(cut_off(RESTRICTED_WYTHOFF, "in_each_row"), 2);
}

#[test]
fn a_formula_for_one_value_that_fails_far_out_is_refuted() {
    assert_eq!(
        refuting_positions(RESTRICTED_WYTHOFF, "one_missing"),
        [[161_802, 261_802]]
    );
}

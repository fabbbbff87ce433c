//! Claims whose own formula is no invariant, settled by one that is guessed from a table.

use mexcert_guessing::formula::{self, Pieces};
use mexcert_guessing::{Search, Subject, Table};
use mexcert_problem::{Fuel, Host};
use mexcert_schedule::{Method, Options, Outcome, Settled, settle};
use mexcert_tests::{game, problem, question, seeded};
use mexcheck::Verdict;
use mexcheck::evidence::Evidence;
use mexcheck::evidence::invariant::{FormulaText, Invariant, ValueFormula};
use mexcheck_language::tree::Condition;
use proptest::prelude::*;

fn outcome(text: &str, claim: &str) -> Outcome {
    let options = Options {
        methods: &[Method::Automata],
        rounds: 8,
        ..Options::new(&Host::plain(), Options::DEFAULT_TIMEOUT)
    };
    settle(&question(text, claim, &[], None), &options).unwrap()
}

fn settled(text: &str, claim: &str) -> Settled {
    match outcome(text, claim) {
        Outcome::Settled(settled) => *settled,
        Outcome::Unknown(reason) => panic!("{claim}: {reason}"),
    }
}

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

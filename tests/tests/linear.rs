//! Wide games with linear rules, which are settled by a derivation.

use mexcert_linear::Search;
use mexcert_problem::{Fuel, Host, Stop};
use mexcert_schedule::{Options, Outcome, settle};
use mexcert_tests::{checked, game, problem, question, seeded};
use mexcheck::Verdict;
use mexcheck::evidence::Evidence;
use mexcheck::evidence::invariant::Invariant;
use mexcheck::proof::Proof;
use proptest::prelude::*;

/// The invariant with which `prove` proves the claim `main`.
fn proving_invariant(text: &str) -> Invariant {
    let options = Options {
        rounds: 6,
        ..Options::new(&Host::plain(), std::time::Duration::MAX)
    };
    let settled = match settle(&question(text, "main", &[], None), &options).unwrap() {
        Outcome::Settled(settled) => settled,
        Outcome::Unknown(reason) => panic!("{reason}"),
    };
    assert_eq!(settled.verified.verdict(), Verdict::Proved);
    match &settled.verified.certificate().cases[0].evidence {
        Evidence::Invariant(invariant) => invariant.clone(),
        other => panic!("{other:?}"),
    }
}

fn derived(invariant: &Invariant) -> Vec<&str> {
    let Proof::Induction(proof) = &invariant.by else {
        panic!("the proof is no derivation");
    };
    let names = proof.obligations.iter().map(|each| each.name.as_str());
    names.collect()
}

fn symmetries_of_reply(invariant: &Invariant) -> usize {
    let renamings = invariant.renamings.iter().flatten();
    renamings.filter(|each| each.from == "reply").count()
}

/// What this method alone makes of the claim `main`. A proof has been through the checker.
fn by_this_method(text: &str) -> Result<Verdict, Stop> {
    let problem = problem(text, "main", &[], None);
    let mut search = Search::new(&problem, &[]).expect("the statement is linear");
    let case = search.advance(&mut Fuel::unlimited())?;
    Ok(checked(&problem, &case).unwrap_or_else(|error| panic!("{text}\n{error}")))
}

#[test]
fn circular_nim_on_seven_heaps_needs_one_move_and_one_image() {
    let invariant = proving_invariant(&game("circular-7-4"));
    assert_eq!(derived(&invariant), ["stable 1", "reply", "consults"]);
    assert_eq!(symmetries_of_reply(&invariant), 13);
}

#[test]
fn a_formula_for_sorted_heaps_is_completed() {
    let invariant = proving_invariant(&game("slow-moore-6-3"));
    assert_eq!(symmetries_of_reply(&invariant), 15);
}

#[test]
fn a_formula_for_one_rotation_is_completed() {
    let text = game("circular-nim-5-3").replace("claim turned", "claim main");
    assert_eq!(symmetries_of_reply(&proving_invariant(&text)), 9);
}

#[test]
fn a_claim_with_no_formula_gets_a_fitted_one() {
    let invariant = proving_invariant(&game("slow-exact-m-rule"));
    assert!(derived(&invariant).contains(&"follows"));
}

#[test]
fn automata_hide_the_witnesses_of_one_move_for_all_its_images() {
    let invariant = proving_invariant(&game("circular-6-4"));
    let images = invariant
        .abbreviation
        .expect("the moves are symmetric")
        .images;
    assert_eq!(images.iter().flatten().count(), 5);
}

#[test]
fn only_the_symmetries_that_the_rules_have_are_used() {
    let invariant = proving_invariant(
        "game mixed position (a, b, c, d, e)
         move (u, b, c, d, e) for 0 <= u < a
         move (a, v, c, d, e) for 0 <= v < b
         move (a, b, c - 2, d, e)
         claim main: P iff (c mod 4 < 2 and a = b)
           or (c mod 4 >= 2 and a != b and a div 2 = b div 2)",
    );
    assert_eq!(derived(&invariant)[..3], ["stable 1", "stable 3", "reply"]);
    assert_eq!(symmetries_of_reply(&invariant), 3);
}

#[test]
fn a_winning_move_may_need_a_quotient() {
    let text = "game halves position (a, b)
        move (u, b) for 0 <= u < a move (a, v) for 0 <= v < b where v div 3 < b div 3
        claim main: P iff a = b div 3";
    assert_eq!(by_this_method(text).unwrap(), Verdict::Proved);
}

#[test]
fn grundy_values_and_misere_play_are_derived() {
    let values = "game g position (a) move (a - s) for 1 <= s <= 4 claim main: grundy = a mod 5";
    assert_eq!(by_this_method(values).unwrap(), Verdict::Proved);
    let misere = "game g play misere position (a, b)
        move (u, b) for 0 <= u < a move (a, v) for 0 <= v < b
        claim main: P iff (if max(a, b) <= 1 then a + b = 1 else a = b)";
    assert_eq!(by_this_method(misere).unwrap(), Verdict::Proved);
}

#[test]
fn a_formula_that_is_wrong_only_far_out_is_given_up() {
    let text = "game g position (a, b) move (u, b) for 0 <= u < a move (a, v) for 0 <= v < b
        claim main: P iff a = b and a != 1000";
    assert_eq!(
        by_this_method(text).unwrap_err().to_string(),
        "the formula is no invariant: obligation `reply` fails at (1000, 1000)"
    );
}

#[test]
fn a_test_of_very_many_parts_is_refused_before_it_fills_the_stack() {
    let parts = Vec::from_iter((1..500).map(|number| format!("a != {number}")));
    let text = format!(
        "game g position (a) move (a - 1) claim main: grundy = (if {} then a mod 2 else a mod 2)",
        parts.join(" and ")
    );
    assert_eq!(
        by_this_method(&text).unwrap_err().to_string(),
        "the cases of an `if`, a `min` or a `max` are nested too deep"
    );
}

#[test]
fn the_names_that_a_derivation_brings_in_avoid_the_users() {
    let text = "game g let w2(x) = x let t3(x) = x position (w1, t2)
        move (u, t2) for 0 <= u < w1 move (w1, v) for 0 <= v < t2
        claim main: P iff w2(w1) = t3(t2)";
    assert_eq!(by_this_method(text).unwrap(), Verdict::Proved);
}

/// Linear terms in a and b, with choices and quotients.
fn term() -> impl Strategy<Value = String> {
    let leaf = prop_oneof![
        Just("a".to_string()),
        Just("b".to_string()),
        (0..5).prop_map(|number: i32| number.to_string()),
    ];
    leaf.prop_recursive(3, 12, 3, |inner| {
        (inner.clone(), inner.clone(), inner, 0..8, 1..6).prop_map(
            |(x, y, z, form, k)| match form {
                0 => format!("({x} + {y})"),
                1 => format!("({x} - {y})"),
                2 => format!("({k} * {x})"),
                3 => format!("({x} div {k})"),
                4 => format!("({x} mod {k})"),
                5 => format!("min({x}, {y})"),
                6 => format!("max({x}, {y})"),
                _ => format!("(if {x} < {y} then {z} else {x})"),
            },
        )
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    /// The heap c can only be lowered to the term, so the P-positions are known whatever the term is.
    #[test]
    fn any_linear_term_can_be_a_winning_move(target in term(), factor in 1..4) {
        let text = format!(
            "game g position (a, b, c)
             move (a, b, u) for 0 <= u < c where {factor} * u = {target}
             claim main: N iff ({target}) mod {factor} = 0 and 0 <= {target} and {target} < {factor} * c"
        );
        prop_assert_eq!(by_this_method(&text).unwrap(), Verdict::Proved);
    }
}

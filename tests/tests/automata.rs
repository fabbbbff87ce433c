//! The automata engine on games, with every result passed through the checker.

use mexcert_automata::{Attempt, Given, Guess, Numeration, ValueAutomaton, attempt, prove};
use mexcert_problem::{Candidate, Fuel, Problem, Stop};
use mexcert_tests::{checked_at, game, problem};
use mexcheck::Verdict;
use mexcheck::evidence::invariant::{InvariantTrees, ValueFormula};
use mexcheck_language::tree::Condition;
use std::cmp::Ordering;

const FAR_SUBTRACTION: &str = "game far position (n)
    move (n - s) for s in {2, 5, 7}
    move (0) where n = 1000000000001
    claim losing: P iff n mod 22 in {0, 1, 4, 10, 13, 14}
    claim below: P iff n mod 22 in {0, 1, 4, 10, 13, 14} where n < 1000000000001
    claim recorded: fails P iff n mod 22 in {0, 1, 4, 10, 13, 14}";

const TWO_HEAPS: &str =
    "game two position (x, y) move (u, y) for 0 <= u < x move (x, v) for 0 <= v < y";

/// The verdict and the counterexample. `example` is a position that the claim covers.
fn settled(
    text: &str,
    claim: &str,
    params: &[i128],
    example: &[i128],
) -> (Verdict, Option<String>) {
    let problem = at_k(text, claim, params);
    let case = prove(&problem, params, &mut Fuel::unlimited())
        .unwrap_or_else(|stop| panic!("{claim}: {stop:?}"));
    (
        checked_at(&problem, &case, example).unwrap(),
        case.counterexample,
    )
}

fn at_k(text: &str, claim: &str, params: &[i128]) -> Problem {
    problem(
        text,
        claim,
        &params.iter().map(|k| ("k", *k)).collect::<Vec<_>>(),
        None,
    )
}

fn reason(text: &str, claim: &str) -> String {
    match prove(&at_k(text, claim, &[]), &[], &mut Fuel::unlimited()) {
        Err(Stop::Unsuitable(reason)) => reason.to_string(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn claims_with_a_formula_are_proved_for_all_positions() {
    let rows: [(&str, &str, &[i128], &[i128]); 16] = [
        ("chocolate-bar", "diagonal", &[4], &[0; 3]),
        ("chocolate-bar-solved", "nim_sum", &[31], &[0; 3]),
        ("chocolate-bar-solved", "repaired", &[9], &[0; 3]),
        ("nim", "values", &[], &[0; 3]),
        ("nim-8", "bouton", &[], &[0; 8]),
        ("misere-nim", "bouton", &[], &[0; 3]),
        ("moore-nim", "all_equal", &[], &[0; 3]),
        ("silver-dollar", "values", &[], &[0, 1, 2, 3]),
        ("ryuo-nim", "values", &[], &[0; 2]),
        ("step-bar", "even", &[30], &[0; 2]),
        ("amalgamation-nim", "two_heaps", &[], &[0; 3]),
        ("yama-nim", "values", &[], &[0; 2]),
        ("chomp-two-rows", "staircase", &[], &[1, 0]),
        ("take-up-to-k", "values", &[12], &[0]),
        ("lasker-nim", "values", &[], &[0]),
        ("wythoff", "golden", &[], &[0; 2]),
    ];
    for (name, claim, params, example) in rows {
        assert_eq!(
            settled(&game(name), claim, params, example),
            (Verdict::Proved, None),
            "{name}"
        );
    }
}

#[test]
fn moves_may_have_three_choices_in_six_coordinates() {
    let text = "game six position (a, b, c, d, e, f)
        move (u, v, w, d, e, f) for 0 <= u <= a, 0 <= v <= b, 0 <= w <= c where u + v + w < a + b + c
        move (a, b, c, u, v, w) for 0 <= u <= d, 0 <= v <= e, 0 <= w <= f where u + v + w < d + e + f
        claim balance: P iff a + b + c = d + e + f";
    assert_eq!(
        settled(text, "balance", &[], &[0; 6]),
        (Verdict::Proved, None)
    );
}

#[test]
fn a_claim_that_first_fails_far_out_is_refuted_there_and_proved_below() {
    let least = Some("(1000000000001)".to_string());
    assert_eq!(
        settled(FAR_SUBTRACTION, "losing", &[], &[0]),
        (Verdict::Refuted, least.clone())
    );
    assert_eq!(
        settled(FAR_SUBTRACTION, "below", &[], &[0]),
        (Verdict::Proved, None)
    );
    assert_eq!(
        settled(FAR_SUBTRACTION, "recorded", &[], &[0]),
        (Verdict::Proved, least)
    );
}

#[test]
fn a_move_may_subtract_a_huge_number() {
    let text = FAR_SUBTRACTION.replace(
        "move (0) where n = 1000000000001",
        "move (n - 1000000000000)",
    );
    assert_eq!(
        settled(&text, "losing", &[], &[0]),
        (Verdict::Refuted, Some("(1000000000001)".into()))
    );
}

#[test]
fn three_large_constants_do_not_multiply_their_states() {
    let extra =
        "move (0, 0, 0) where a = 1000000000000 and b = 999999999999 and c = 8191\nclaim bouton";
    let (verdict, least) = settled(
        &game("nim").replace("claim bouton", extra),
        "bouton",
        &[],
        &[0; 3],
    );
    assert_eq!(
        (verdict, least.as_deref()),
        (
            Verdict::Refuted,
            Some("(1000000000000, 999999999999, 8191)")
        )
    );
}

#[test]
fn a_grundy_value_that_is_first_wrong_far_out_is_found() {
    let text = format!(
        "{TWO_HEAPS} move (5, 0) where x = 1048576 and y = x + 5 claim c: grundy = x xor y"
    );
    assert_eq!(
        settled(&text, "c", &[], &[0; 2]),
        (Verdict::Refuted, Some("(1048576, 1048581)".into()))
    );
}

#[test]
fn the_counterexample_is_least_over_all_obligations() {
    let text = format!(
        "{TWO_HEAPS} move (0, 0) where x = 9000 and y = x move (0, 0) where x = 700 and y = x claim c: P iff x = y"
    );
    assert_eq!(
        settled(&text, "c", &[], &[0; 2]),
        (Verdict::Refuted, Some("(700, 700)".into()))
    );
}

#[test]
fn a_body_that_is_false_under_a_true_invariant_is_refuted() {
    let text = format!(
        "{TWO_HEAPS} claim c: (P iff x = y) and (x < 123456789 or N(x, max(0, 2 * y - 123456799)))"
    );
    assert_eq!(
        settled(&text, "c", &[], &[0; 2]),
        (Verdict::Refuted, Some("(123456789, 123456794)".into()))
    );
}

#[test]
fn an_empty_range_leaves_no_track_behind_in_a_constant_operand() {
    let text = "game g position (n) move (n - 1)
        claim c: (exists 0 <= a <= n: a = n and not (exists 1 <= b <= 0: a = b)) and (exists 0 <= a <= n: 0 = 0 iff a = n)";
    assert_eq!(settled(text, "c", &[], &[0]), (Verdict::Proved, None));
}

#[test]
fn ranges_may_be_empty_at_any_depth_and_may_mention_no_coordinate() {
    let text = format!(
        "{TWO_HEAPS} claim c: ((exists 0 <= u <= x: u = y or (exists 0 <= v < 0: v = u)) iff y <= x)
        and ((exists 0 <= w < 0: w = x) iff (exists 0 <= t <= 3: t = 4))"
    );
    assert_eq!(settled(&text, "c", &[], &[0; 2]), (Verdict::Proved, None));
}

#[test]
fn a_claim_outside_the_fragment_names_the_term() {
    assert_eq!(
        reason(&game("euclid"), "golden"),
        "automata in this numeration cannot express `a div b`"
    );
    assert_eq!(
        reason(&game("halving-bar"), "one_padded"),
        "automata in this numeration cannot express `odd_part(x + 1) = odd_part(y + 1)`"
    );
}

#[test]
fn a_blow_up_stops_at_the_fuel_or_at_the_memory_limit() {
    let text = "game wide position (x, y, z) move (x - 1, y, z)
        claim c: (x mod 1009) + (y mod 1013) + (z mod 1019) != 1500";
    let problem = at_k(text, "c", &[]);
    let result = Fuel::unlimited().share(50_000_000, |fuel| prove(&problem, &[], fuel));
    assert!(matches!(result, Err(Stop::OutOfFuel)));
    assert_eq!(reason(text, "c"), "an automaton outgrew 320 MiB of memory");
}

#[test]
fn ten_times_k_takes_at_most_twenty_times_the_work() {
    let work = |claim, k| {
        let mut fuel = Fuel::unlimited();
        prove(
            &at_k(&game("chocolate-bar-solved"), claim, &[k]),
            &[k],
            &mut fuel,
        )
        .unwrap();
        u64::MAX - fuel.left()
    };
    assert!(work("nim_sum", 311) <= 20 * work("nim_sum", 31));
    assert!(work("repaired", 329) <= 20 * work("repaired", 33));
}

/// In base 3, the first number is at most the second.
fn at_most() -> ValueAutomaton {
    const EQUAL: usize = 0;
    const LESS: usize = 1;
    const GREATER: usize = 2;
    let after_equal = |letter: usize| match (letter / 3).cmp(&(letter % 3)) {
        Ordering::Equal => EQUAL,
        Ordering::Less => LESS,
        Ordering::Greater => GREATER,
    };
    ValueAutomaton {
        numeration: Numeration::Base(3),
        tracks: 2,
        next: vec![
            (0..9).map(after_equal).collect(),
            vec![LESS; 9],
            vec![GREATER; 9],
        ],
        values: vec![1, 1, 0],
    }
}

fn with_given(formula: &str) -> (Problem, Attempt) {
    let problem = problem(
        &format!("{TWO_HEAPS} claim c: P(1000000, 1000000)"),
        "c",
        &[],
        None,
    );
    let mut scope = problem.statement.scope.clone();
    scope.show(&problem.statement.game.coordinates).unwrap();
    scope.bind_given("within", 0, 2).unwrap();
    let invariant = Candidate(InvariantTrees {
        region: Condition::truth(true),
        formula: ValueFormula::P(scope.condition(formula).unwrap()),
        measure: vec![scope.term("x + y").unwrap()],
    });
    let guess = Guess {
        numeration: Numeration::Base(3),
        given: vec![Given {
            name: "within".into(),
            automaton: at_most(),
            value: 1,
        }],
        invariant,
    };
    let outcome = attempt(&problem, &[], &guess, &mut Fuel::unlimited()).unwrap();
    (problem, outcome)
}

#[test]
fn a_given_predicate_takes_any_terms_and_is_false_on_negative_ones() {
    for formula in [
        "within(x, y) and within(y, x)",
        "within(x, x) and not within(0, x - y - 1) and within(0, x - y)",
    ] {
        let (problem, Attempt::Proved(case)) = with_given(formula) else {
            panic!("{formula}")
        };
        assert_eq!(checked_at(&problem, &case, &[]).unwrap(), Verdict::Proved);
    }
}

#[test]
fn a_wrong_guess_gets_its_least_failing_position() {
    let (_, Attempt::Fails(failure)) = with_given("within(x - 1, y - 1) and within(y, x)") else {
        panic!("the origin is P");
    };
    assert_eq!(
        (failure.name.as_str(), failure.position),
        ("reply", vec![0, 0])
    );
}

// In the games on lists, `k` is the length.

const NIM_MOVES: &str =
    "param k position (x[1..k]) move (x[i := u]) for 1 <= i <= k, 0 <= u < x[i]";

#[test]
fn games_on_lists_are_proved_at_a_fixed_length() {
    let nim = format!("game g {NIM_MOVES} claim c: grundy = xor(x)");
    let misere = format!(
        "game g play misere {NIM_MOVES} claim c: P iff xor(x) = (if (all h in x: h <= 1) then 1 else 0)"
    );
    let moore = "game g param k position (x[1..k])
        move (y) for 0 <= y <= x where 1 <= (count 1 <= i <= k: y[i] < x[i]) < k
        claim c: P iff min(x) = max(x)";
    let sorted = "game g param k position (x[1..k]) where x = sorted(x)
        move (sorted(x[i := u])) for 1 <= i <= k, 0 <= u < x[i]
        claim c: P iff xor(x) = 0";
    let silver_dollar = "game g param k
        let gap(w, i) = if i = 1 then w[1] else w[i] - w[i - 1] - 1
        position (x[1..k]) where all 1 <= i < k: x[i] < x[i + 1]
        move (x[i := x[i] - t]) for 1 <= i <= k, 1 <= t <= gap(x, i)
        claim c: grundy = (xor 1 <= i <= k: if (k - i) mod 2 = 0 then gap(x, i) else 0)";
    let rows: [(&str, &[i128]); 7] = [
        (&nim, &[0]),
        (&nim, &[0; 4]),
        (&misere, &[]),
        (&misere, &[0; 4]),
        (moore, &[0; 3]),
        (sorted, &[0; 3]),
        (silver_dollar, &[0, 1, 2, 3]),
    ];
    for (text, example) in rows {
        let length = example.len() as i128;
        let found = settled(text, "c", &[length], example);
        assert_eq!(found, (Verdict::Proved, None), "{text} at {length}");
    }
}

#[test]
fn a_list_takes_the_work_of_its_coordinates_written_out() {
    let work = |text: &str, params: &[i128]| {
        let mut fuel = Fuel::unlimited();
        prove(&at_k(text, "bouton", params), params, &mut fuel).unwrap();
        u64::MAX - fuel.left()
    };
    let list = format!("game g {NIM_MOVES} claim bouton: P iff xor(x) = 0");
    assert!(work(&list, &[8]) <= 2 * work(&game("nim-8"), &[]));
}

#[test]
fn a_claim_about_a_list_is_refuted_far_out() {
    let text = format!(
        "game g {NIM_MOVES} move ([0 for h in x]) where min(x) = 1000000 claim c: P iff xor(x) = 0"
    );
    assert_eq!(
        settled(&text, "c", &[2], &[0; 2]),
        (Verdict::Refuted, Some("(1000000, 1000000)".into()))
    );
}

#[test]
fn a_quantifier_with_no_bound_may_stand_in_the_formula_or_beside_it() {
    let text = "game g position (n) move (n - 1) move (n - 2)
        claim multiples: P iff exists m: n = 3 * m
        claim never_again: (P iff n mod 3 = 0) and (n < 1000 or (all m >= n: N(m)))";
    assert_eq!(
        settled(text, "multiples", &[], &[0]),
        (Verdict::Proved, None)
    );
    assert_eq!(
        settled(text, "never_again", &[], &[0]),
        (Verdict::Refuted, Some("(1000)".into()))
    );
}

#[test]
fn a_term_that_only_evaluation_knows_is_named_with_its_place() {
    let rows = [
        (
            "move (n - fib(i)) for 2 <= i <= n claim c: P iff n = 0",
            "the rules use `fib(i)`",
        ),
        (
            "move (n - 1) claim c: P iff fib(n) = 0",
            "the claim's formula uses `fib(n)`",
        ),
        (
            "move (n - 1) claim c: grundy = f(n)",
            "the claim's formula uses `f(n)`",
        ),
        (
            "move (n - 1) claim c: grundy = (max 0 <= m <= n: m)",
            "the claim's formula uses `max 0 <= m <= n: m`",
        ),
        (
            "move (n - 1) claim c: P where f(n) = 0",
            "the claim's `where` uses `f(n)`",
        ),
    ];
    for (rest, place) in rows {
        let text =
            format!("game g let rec f(m) = if m = 0 then 0 else 1 - f(m - 1) position (n) {rest}");
        assert_eq!(
            reason(&text, "c"),
            format!("{place}, which automata cannot express")
        );
    }
}

#[test]
fn a_call_that_the_parameters_settle_is_no_obstacle() {
    let text = "game g param k position (n) move (n - s) for 1 <= s < fib(k) claim c: grundy = n mod fib(k)";
    assert_eq!(settled(text, "c", &[5], &[0]), (Verdict::Proved, None));
}

const MARK: &str = "game mark param k where k >= 2 position (n)
    move (n - s) for 1 <= s < k
    move (n div k) where n >= 1";

#[test]
fn a_fact_about_digits_is_proved_however_it_is_spelt() {
    let spellings = [
        "valuation(n, k) mod 2 = 1",
        "(least i: digit(n, k, i) != 0) mod 2 = 1",
        "(exists i: i mod 2 = 1 and n mod pow(k, i) = 0 and n mod pow(k, i + 1) != 0)",
        "(exists 0 <= i < bit_length(n): i mod 2 = 1 and digit(n, k, i) != 0 and n mod pow(k, i) = 0)",
        "(exists 1 <= i <= n: i mod 2 = 1 and (n div pow(k, i)) mod k > 0 and (all 0 <= j < i: digit(n, k, j) = 0))",
    ];
    for spelling in spellings {
        let text = format!("{MARK} claim c: P iff n = 0 or {spelling}");
        for base in [2, 3] {
            let verdict = settled(&text, "c", &[base], &[0]);
            assert_eq!(verdict, (Verdict::Proved, None), "{spelling} at {base}");
        }
    }
}

#[test]
fn a_fact_about_digits_that_fails_far_out_is_refuted() {
    let text = format!("{MARK} claim c: P iff n = 0 or valuation(n, k) in {{1, 3, 5, 7}}");
    assert_eq!(
        settled(&text, "c", &[3], &[0]),
        (Verdict::Refuted, Some("(19683)".into()))
    );
}

#[test]
fn a_grundy_value_may_be_an_exponent() {
    let verdict = settled(&game("delete-nim"), "values", &[], &[0; 2]);
    assert_eq!(verdict, (Verdict::Proved, None));
}

#[test]
fn a_plain_bound_that_matters_to_an_exponent_is_the_reason() {
    let text = format!("{TWO_HEAPS} claim c: exists 0 <= e <= x: pow(2, e) > y where x >= y");
    assert_eq!(
        reason(&text, "c"),
        "a range of exponents ends at a number that is no exponent, and automata cannot do without that end; \
         bound the power in its place"
    );
}

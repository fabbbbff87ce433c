//! Claims with recursive functions, settled through lemmas that give those a formula.

use mexcert_schedule::Outcome;
use mexcert_tests::by_automata::{outcome, settled};
use mexcert_tests::game;
use mexcheck::Verdict;
use mexcheck::evidence::Evidence;
use mexcheck::evidence::lemmas::{FunctionText, Lemma};

const THUE_MORSE: &str =
    "let rec t(m) = if m = 0 then 0 else if m mod 2 = 0 then t(m div 2) else 1 - t(m div 2)";
const JOSEPHUS: &str = "let rec j(m) = if m = 1 then 1 else 2 * j(m div 2) + 2 * (m mod 2) - 1";

fn heap(lets: &str, claim: &str) -> String {
    format!("game heap\n{lets}\nposition (n)\nmove (n - 1)\nclaim c: {claim}")
}

fn proving_lemmas(text: &str, claim: &str) -> Vec<Lemma> {
    let settled = settled(text, claim);
    assert_eq!(settled.verified.verdict(), Verdict::Proved, "{text}");
    match &settled.verified.certificate().cases[0].evidence {
        Evidence::Lemmas(lemmas) => lemmas.list.iter().map(|one| one.lemma.clone()).collect(),
        other => panic!("{other:?}"),
    }
}

fn functions(lemma: &Lemma) -> &[FunctionText] {
    match lemma {
        Lemma::Functions(texts) => texts,
        other => panic!("{other:?}"),
    }
}

/// The line of the reason that is about lemmas.
fn reason(text: &str) -> String {
    let Outcome::Unknown(unknown) = outcome(text, "c") else {
        panic!("this is settled: {text}");
    };
    let lines = unknown.to_string();
    let about_lemmas = |line: &str| Some(line.strip_prefix("lemmas by automata: ")?.to_string());
    lines.lines().find_map(about_lemmas).unwrap()
}

#[test]
fn a_mex_recursion_gets_its_closed_form_and_then_the_game_its_values() {
    let lemmas = proving_lemmas(&game("wythoff-mex"), "pairs");
    let [group, Lemma::Values(_)] = &lemmas[..] else {
        panic!("{lemmas:?}");
    };
    let formulas: Vec<&str> = functions(group).iter().map(|f| &f.formula[..]).collect();
    assert_eq!(formulas, ["floor_phi(m)", "floor_phi(m) + m"]);
}

#[test]
fn pairs_for_half_of_the_positions_are_proved_in_the_numeration_of_their_slope() {
    let at_three =
        "claim c for s = 1 and t = 3: P iff (exists m: x = a(m) and y = b(m)) where x <= y";
    let lemmas = proving_lemmas(&format!("{}{at_three}", game("st-wythoff")), "c");
    assert!(matches!(
        lemmas[..],
        [Lemma::Functions(_), Lemma::Values(_)]
    ));
}

#[test]
fn a_claim_that_consults_no_position_has_no_lemma_about_values() {
    assert_eq!(proving_lemmas(&game("raleigh"), "closed_form").len(), 1);
}

#[test]
fn each_kind_of_regular_recursion_is_proved() {
    let rows = [
        (
            THUE_MORSE,
            "all i >= 0, p >= 1: exists 0 <= k <= p: t(i + k) != t(i + p + k)",
        ),
        (
            "let rec r(m) = if m = 0 then 1 else if m mod 4 = 3 then 0 - r(m div 2) else r(m div 2)",
            "all i: exists 0 <= k <= 4: r(i + k) < 0",
        ),
        (
            "let rec g(m) = if m = 0 then 0 else m - g(g(m - 1))",
            "all m: g(m) = floor_phi(m + 1) - m - 1",
        ),
        (
            "let rec even(m) = m = 0 or odd(m - 1)\nlet rec odd(m) = m > 0 and even(m - 1)",
            "P iff even(n)",
        ),
        (
            "let rec cantor(m) = m = 0 or (m mod 3 != 1 and cantor(m div 3))",
            "all z: exists a, b: cantor(a) and cantor(b) and 2 * z = a + b",
        ),
        (
            "let rec f(m) = if m > 100 then m - 10 else f(f(m + 11))",
            "all m: f(m) >= 91",
        ),
        (
            "let rec add(a, b) = if b = 0 then a else add(a + 1, b - 1)",
            "all a, b: add(a, b) = add(b, a)",
        ),
        (
            "let rec s(h) = mex {s(h - k) for k in {1, 3, 4} where k <= h}",
            "s(n + 7) = s(n)",
        ),
    ];
    for (lets, claim) in rows {
        let lemmas = proving_lemmas(&heap(lets, claim), "c");
        assert!(!functions(&lemmas[0]).is_empty(), "{lets}");
    }
}

#[test]
fn a_group_comes_after_the_one_that_it_calls() {
    let lets = format!(
        "{THUE_MORSE}\nlet two = 2\nlet rec evil(m) = if m = 0 then 0 else evil(m - 1) + two + t(m) - t(m - 1)"
    );
    let lemmas = proving_lemmas(&heap(&lets, "t(evil(n)) = 0"), "c");
    let names: Vec<&str> = lemmas.iter().map(|l| &functions(l)[0].name[..]).collect();
    assert_eq!(names, ["t", "evil"]);
}

#[test]
fn recursion_in_the_rules_leaves_the_table_to_the_original_game() {
    let text = "game g
        let rec most(m) = if m <= 1 then m + 1 else most(m - 2)
        position (n)
        move (n - k) for 1 <= k <= most(n)
        claim c: N or N(n + 1)";
    let lemmas = proving_lemmas(text, "c");
    assert!(matches!(
        lemmas[..],
        [Lemma::Functions(_), Lemma::Values(_)]
    ));
}

#[test]
fn a_function_is_used_only_where_it_has_a_value() {
    let lemmas = proving_lemmas(&heap(JOSEPHUS, "all m >= 1: j(m) <= m"), "c");
    assert!(functions(&lemmas[0])[0].domain.is_some());
    assert_eq!(
        reason(&heap(
            JOSEPHUS,
            "j(n + 1) >= 1 and (n != 5 or j(n - 5) >= 0)"
        )),
        "the claim needs a value that no lemma gives, at (5)"
    );
}

#[test]
fn a_near_miss_is_refuted_at_its_least_counterexample() {
    let settled = settled(&heap(THUE_MORSE, "n < 1000000 or t(n) != t(n + 1)"), "c");
    assert_eq!(settled.verified.verdict(), Verdict::Refuted);
    assert_eq!(settled.counterexample.unwrap().positions, [[1_000_001]]);
}

#[test]
fn a_formula_that_fits_only_the_first_values_gives_way_to_another() {
    let late = "let rec f(m) = if m = 0 then 0 else if m = 200 then 1 else f(m - 1)";
    let settled = settled(&heap(late, "f(n) = 0"), "c");
    assert_eq!(settled.counterexample.unwrap().positions, [[200]]);
}

#[test]
fn a_recursion_with_no_value_at_natural_numbers_alone_gets_no_lemma() {
    for body in ["f(m) + 1", "f(m)", "if m < 0 then 0 else f(m - 1)"] {
        assert_eq!(
            reason(&heap(&format!("let rec f(m) = {body}"), "f(n) = 0")),
            "at small arguments `f` has no value, or needs one at a negative number, which no lemma gives"
        );
    }
}

#[test]
fn the_recursion_of_kayles_has_its_period_from_71_on() {
    let kayles = game("kayles-recursion");
    assert_eq!(proving_lemmas(&kayles, "period").len(), 1);
}

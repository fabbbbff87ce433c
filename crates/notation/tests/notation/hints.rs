//! The hints of a `proof`, as the search gets them.

use mexcert_notation::{
    Counterexample, Excerpt, GameFile, Given, Hints, Lemma, Method, ProofItem, print_condition,
    print_term, print_tuple,
};
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck::obligation::ObligationKind;
use mexcheck_language::statement::{Narrowing, Statement};

const RULES: &str = "game g param k where k >= 1
    let rec f(m) = if m = 0 then 0 else f(m - 1) decreasing size(m)
    position (x, y)
    move (u, y) for 0 <= u < x
    move (x, y - t) for 1 <= t <= min(k, y)
    claim c: P iff f(x) = y
    claim d: fails P iff x = y
";

fn file(hints: &str) -> String {
    RULES.replace("let rec", "let size(m) = 2 * m let rec") + hints
}

fn hints(text: &str, claim: &str) -> Hints {
    GameFile::parse(text).unwrap().hints(Some(claim))
}

fn given(text: &str, claim: &str) -> (Given, Statement) {
    let file = GameFile::parse(text).unwrap();
    let claim = Some(claim);
    let source = file.statement(claim);
    let statement = Statement::new(source.text(), file.grammar(claim), &Narrowing::default());
    let statement = statement.unwrap();
    (file.hints(claim).given(&statement).unwrap(), statement)
}

fn texts(excerpts: &[Excerpt]) -> Vec<&str> {
    excerpts.iter().map(Excerpt::text).collect()
}

fn lemmas(hints: &Hints) -> Vec<&Lemma> {
    let mut lemmas = Vec::new();
    for item in hints.proof.iter().flatten() {
        if let ProofItem::Lemma(lemma) = item {
            lemmas.push(&**lemma);
        }
    }
    lemmas
}

#[test]
fn an_invariant_comes_with_its_region_and_its_measure() {
    for proof in [
        "proof c let d(a, b) = a - b invariant N iff d(x, y) > 0 region x <= k measure x, d(y, x)",
        "proof c\nlet d(a, b) = a - b\nmeasure x, d(y, x).\ninvariant N ⟺ d(x, y) > 0 where x ≤ k",
    ] {
        let (given, Statement { scope, .. }) = given(&file(proof), "c");
        let Some(ValueFormula::P(is_p)) = &given.formula else {
            panic!("no formula for P");
        };
        assert_eq!(print_condition(is_p, &scope), "not x - y > 0");
        assert_eq!(print_condition(&given.region.unwrap(), &scope), "x <= k");
        assert_eq!(print_tuple(&given.measure.unwrap(), &scope), "(x, y - x)");
    }
}

#[test]
fn a_measure_after_the_lemmas_is_the_files() {
    let text = file("proof c lemma l(a): a = a measure y, x");
    let (own, _) = given(&text, "c");
    assert!(own.measure.is_none());
    let (_, other) = given(&text, "d");
    assert_eq!(hints(&text, "d").measures(&other).len(), 1);
}

#[test]
fn a_counterexample_is_a_position_or_a_move() {
    let (found, Statement { scope, .. }) = given(&file("proof d counterexample (0, k + 1)"), "d");
    let Some(Counterexample::Position(position)) = found.counterexample else {
        panic!("no position");
    };
    assert_eq!(print_tuple(&position, &scope), "(0, k + 1)");
    let (found, _) = given(&file("proof d counterexample move (k, k) -> (0, k)"), "d");
    let Some(Counterexample::Move(ends)) = found.counterexample else {
        panic!("no move");
    };
    assert_eq!(print_tuple(&ends.to, &scope), "(0, k)");
}

#[test]
fn a_function_has_the_measure_of_its_definition_unless_the_proof_gives_one() {
    for (proof, measure) in [
        ("", "2 * m"),
        ("proof c function f(j) for j >= 0 ensures f(j) = 0", "2 * j"),
        ("proof c function f(j) decreasing j + 1", "j + 1"),
    ] {
        let (given, _) = given(&file(proof), "c");
        let [function] = &given.functions[..] else {
            panic!("not one function");
        };
        assert_eq!(print_term(&function.measure[0], &function.scope), measure);
        assert_eq!(function.ensures.is_some(), proof.contains("ensures"));
    }
    assert!(given(&file(""), "d").0.functions.is_empty());
}

#[test]
fn a_proof_may_have_recursive_functions_that_the_statement_lacks() {
    let text = file(
        "proof d let rec g(m) = if m = 0 then f(0) else h(m - 1) decreasing m let rec h(m) = g(m)
         invariant P iff g(x) = y",
    );
    let groups = hints(&text, "d").recursive;
    assert_eq!(groups.iter().map(Vec::len).collect::<Vec<_>>(), [1, 2]);
    assert_eq!(groups[1][1].text(), "h(m) = g(m)");
    let (given, _) = given(&text, "d");
    let names: Vec<&str> = given.functions.iter().map(|each| &*each.name).collect();
    assert_eq!(names, ["g", "f"]);
}

#[test]
fn the_hints_for_an_obligation_may_name_the_choices_of_a_move() {
    let hints = hints(
        &file(
            "proof c lemma half(a): exists h: a <= 2 * h
             obligation stable 2 using product(t, k) cases t = 1, exists 0 <= u < x: u = y
             winning move (h, y), (x, 0) + (0, y) using half(x) as h
             obligation move-defined try smaller",
        ),
        "c",
    );
    let [stable, winning, defined] = &hints.obligations[..] else {
        panic!("not three hints");
    };
    assert_eq!(stable.kinds, [ObligationKind::Stable]);
    assert_eq!(stable.move_number, Some(2));
    assert_eq!(stable.inner_names, ["t"]);
    assert_eq!(stable.advice.cases.len(), 2);
    let targets: Vec<_> = winning.targets.iter().map(|parts| texts(parts)).collect();
    assert_eq!(targets, [vec!["(h, y)"], vec!["(x, 0)", "(0, y)"]]);
    assert_eq!(texts(&winning.advice.using[0].witnesses), ["h"]);
    assert_eq!(defined.kinds, [ObligationKind::MoveDefined]);
}

#[test]
fn a_lemma_takes_lists_methods_and_terms() {
    let hints = hints(
        &file(
            "proof c lemma a(n, w[1..n + 1]): sum(w) >= w[1] by induction on n, w[1] div 2
             lemma b(n): P(n, 0) by table lemma e(n): exists m > n: f(m) = 0 by automata",
        ),
        "c",
    );
    let [a, b, e] = lemmas(&hints)[..] else {
        panic!("not three lemmas");
    };
    assert_eq!(a.variables[1].length.as_ref().unwrap().text(), "n + 1");
    let Some(Method::Induction(terms)) = &a.method else {
        panic!("no induction");
    };
    assert_eq!(texts(terms), ["n", "w[1] div 2"]);
    assert!(matches!(b.method, Some(Method::Table)));
    assert!(matches!(e.method, Some(Method::Automata)));
}

#[test]
fn the_words_of_hints_are_still_names() {
    let hints = hints(
        &file(
            "proof c let winning = 2 let invariant(a) = a
             lemma region(function, cases, as) for function > winning:
                 invariant(cases) <= 2 * function +
                 function by induction on function try
                 function
             lemma obligation(counterexample): counterexample >= 0 using region",
        ),
        "c",
    );
    assert_eq!(lemmas(&hints).len(), 2);
    assert!(hints.obligations.is_empty());
}

#[test]
fn a_wrong_hint_is_an_error_at_its_place() {
    #[rustfmt::skip]
    let cases = [
        ("invariant P", "P", "expected `P iff CONDITION`, `N iff CONDITION` or `grundy = TERM`, found `P`"),
        ("region x > 0 region y > 0", "region y > 0", "a proof takes only one `region`"),
        ("obligation stabel try 0", "stabel", "there is no obligation `stabel`; the usual ones are `stable`, `reply`, `changes`, `reaches`, `follows`"),
        ("obligation stable 3 try 0", "obligation stable 3 try 0", "there is no move 3; the moves are numbered from 1, in the order of the file"),
        ("obligation reply", "reply", "expected `using`, `cases` or `try` after this"),
        ("obligation reply using l(x)", "l", "`l` is no earlier lemma"),
        ("winning move (h, y)", "h", "unknown name `h`; if it is a parameter, declare it first with `param h`"),
        ("winning move (h, y) using product(x, y) as h", "product", "`product` says that 0 numbers exist, and `as` names 1"),
        ("obligation using product as h", "product", "`as` needs the arguments of the lemma, as in `using product(x) as t`"),
        ("counterexample (0, 0)", "(0, 0)", "`counterexample` is a hint for a claim with `fails`"),
        ("counterexample (0, 0) + (1, 1)", "(0, 0) + (1, 1)", "`counterexample` takes single positions, and this is a sum"),
        ("function size(m) decreasing m", "size", "`size` is no recursive function that this claim, its proof or the rules use"),
        ("lemma l(a): a = a by magic", "magic", "expected `induction on`, `automata` or `table`, found `magic`"),
    ];
    for (hint, place, message) in cases {
        let text = file(&format!("proof c {hint}"));
        let Err(error) = GameFile::parse(&text) else {
            panic!("no error in {hint}");
        };
        let found = &text[error.place.clone().unwrap()];
        assert_eq!((found, error.message().as_str()), (place, message));
    }
}

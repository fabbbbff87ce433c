//! The exact trees that text is written out as. Derivations, and the numbers of moves and choices, depend on them.

use crate::outcome::{assert_each, scope_after, unwritten};
use crate::printer::Printer;
use mexcheck_language::fold::folded;
use mexcheck_language::meaning::File;
use mexcheck_language::syntax::Grammar;
use mexcheck_language::walk::Walk;
use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// A game on a list x of this length. The length n makes it a code, and k is a parameter that no length depends on.
fn file(length: &str, declarations: &str) -> File {
    let text = format!("game g param n param k position (x[1..{length}]) {declarations}");
    File::read_with_codes(&text, Grammar::Second, &[]).unwrap()
}

fn body(length: &str, text: &str) -> String {
    let file = file(length, &format!("claim c: {text}"));
    Printer(&file.scope).condition(&file.claims[0].body)
}

fn moves(length: &str, declarations: &str) -> String {
    let File { game, scope, .. } = file(length, declarations);
    let printed = game
        .moves
        .iter()
        .map(|each| Printer(&scope).game_move(each));
    printed.collect::<Vec<_>>().join("; ")
}

#[test]
fn a_range_is_unrolled_just_if_its_variable_is_an_index() {
    #[rustfmt::skip]
    let cases = [
        ("sum(x) = k", "(x[1] + x[2]) = k"),
        ("xor(x) = k", "(x[1] xor x[2]) = k"),
        ("min(x) = k", "(x[1] min x[2]) = k"),
        ("max(x) = k", "(x[1] max x[2]) = k"),
        ("exists h in x: h = k", "or(x[1] = k, x[2] = k)"),
        ("exists 2 <= i <= 2: x[i] = k", "x[2] = k"),
        ("(sum 1 <= i <= 2: i) = k", "sum(1 <= i <= 2: i) = k"),
        ("(xor h in x: 1) = k", "Xor(1 <= i <= 2: 1) = k"),
        ("xor([]) = k", "0 = k"),
        ("mex {h for h in [5]} = k", "Mex(1 <= i <= 1: provided(and(1 <= i, i <= 1), 5)) = k"),
    ];
    assert_each(&cases, |text| body("2", text));
}

#[test]
fn an_index_in_the_end_of_a_range_does_not_unroll_that_range() {
    let mut scope = scope_after(
        "let top(m, a) = max 1 <= i <= m: (if a = 0 then i else [2, 2][i])
         let plain(m) = top(m, 0)",
    );
    let term = scope.term("plain(top(1, 1))").unwrap();
    assert_eq!(Printer(&scope).term(&term), "Max(1 <= i <= 2: i)");
}

#[test]
fn a_move_becomes_one_for_each_value_of_its_indices() {
    #[rustfmt::skip]
    let cases = [
        (
            "move ([0, 0]) move (x[i := 0]) for 1 <= i <= 2",
            "1: (0, 0) for []; 2: (0, x[2]) for []; 2: (x[1], 0) for []",
        ),
        ("move ([h, 0]) for h in x", "1: (x[1], 0) for []; 1: (x[2], 0) for []"),
        (
            "move ([u, 0]) for 1 <= i <= 2, 0 <= u <= x[i]",
            "1: (u, 0) for [0 <= u <= x[1]]; 1: (u, 0) for [0 <= u <= x[2]]",
        ),
        (
            "move (x[i := u]) for 0 <= u <= k, 1 <= i <= 2",
            "1: (u, x[2]) for [0 <= u <= k]; 1: (x[1], u) for [0 <= u <= k]",
        ),
        ("move ([i, 0]) for 1 <= i <= 2", "1: (i, 0) for [1 <= i <= 2]"),
        ("move (x[i := 0]) for 1 <= i <= 0, 0 <= u <= k", ""),
    ];
    assert_each(&cases, |text| moves("2", text));
}

#[test]
fn a_move_is_unrolled_for_an_index_in_its_result_alone() {
    let text = "game g position (p) move ([5, 6][i]) for 1 <= i <= 2";
    let File { game, scope, .. } = File::read(text, Grammar::Second, &[]).unwrap();
    let printed: Vec<_> = game
        .moves
        .iter()
        .map(|each| Printer(&scope).game_move(each))
        .collect();
    assert_eq!(printed, ["1: (5) for []", "1: (6) for []"]);
}

#[test]
fn equal_trees_are_compared_away_only_if_they_are_total() {
    #[rustfmt::skip]
    let cases = [
        ("k + 1 = k + 1", "true"),
        ("k div 1 = k div 1", "true"),
        ("pow(k, 0) = pow(k, 0)", "true"),
        ("k div 0 = k div 0", "(k div 0) = (k div 0)"),
        ("1 div k = 1 div k", "(1 div k) = (1 div k)"),
        ("isqrt(k) = isqrt(k)", "isqrt(k) = isqrt(k)"),
        ("k = 1 and true", "k = 1"),
        ("k = 1 and false and k = 2", "and(k = 1, false)"),
    ];
    assert_each(&cases, |text| body("2", text));
}

#[test]
fn a_list_has_its_length_its_entries_and_what_it_needs() {
    #[rustfmt::skip]
    let cases = [
        (
            "[u for 1 <= u <= k][n] = 0",
            "provided(and(1 <= n, n <= ((k - 0) max 0)), (0 + n)) = 0",
        ),
        (
            "[0 for 1 <= u <= isqrt(k)][1] = 0",
            "provided(((isqrt(k) - 0) max 0) = ((isqrt(k) - 0) max 0), provided(1 <= ((isqrt(k) - 0) max 0), 0)) = 0",
        ),
        ("sorted(x)[2] = 0", "(x[1] max x[2]) = 0"),
    ];
    assert_each(&cases, |text| body("2", text));
}

#[test]
fn a_coded_statement_has_trees_of_its_own() {
    #[rustfmt::skip]
    let cases = [
        ("P(x)", "P(x)"),
        ("[u for 1 <= u <= k][n] = 0", "provided(and(1 <= n, n <= (k max 0)), n) = 0"),
        ("[u for 2 <= u <= k][n] = 0", "provided(and(1 <= n, n <= ((k - 1) max 0)), (1 + n)) = 0"),
        (
            "sorted(x)[1] = 0",
            "provided(1 <= n, least(v >= Min(1 <= i <= n: provided(and(1 <= i, i <= n), entry(x, i))): \
             1 <= sum(1 <= i <= n: if(provided(and(1 <= i, i <= n), entry(x, i)) <= v, 1, 0)))) = 0",
        ),
        (
            "exists 0 <= y <= x: P(y)",
            "exists(y >= 0: and(not(exists(1 <= i <= n: not(entry(y, i) <= entry(x, i)))), P(y)))",
        ),
        (
            "all 0 <= y <= x: P(y)",
            "not(exists(y >= 0: not(or(not(not(exists(1 <= i <= n: not(entry(y, i) <= entry(x, i))))), P(y)))))",
        ),
    ];
    assert_each(&cases, |text| body("n", text));
}

#[test]
fn folding_works_out_what_constants_settle() {
    #[rustfmt::skip]
    let cases = [
        ("(if 1 < 2 then k else 0) = 5", "k = 5"),
        ("(if 2 < 1 then 0 else k) = 5", "k = 5"),
        ("k = fib(10)", "k = 55"),
        ("k = fib(-1)", "k = fib(-1)"),
        ("k = 1 and 2 = 2", "k = 1"),
        ("k = 1 or 2 = 3", "k = 1"),
        ("k = 1 and 2 = 3", "false"),
    ];
    assert_each(&cases, |text| {
        let mut scope = unwritten();
        scope.bind("k").unwrap();
        let condition = folded(&scope.condition(text).unwrap());
        Printer(&scope).condition(&condition)
    });
}

#[test]
fn a_formula_consults_a_position_if_it_has_p_n_or_grundy() {
    let cases = [
        ("P", true),
        ("k = 0 or N", true),
        ("grundy = 0", true),
        ("k = 0", false),
    ];
    assert_each(&cases, |text| {
        file("2", &format!("claim c: {text}")).claims[0]
            .body
            .consults()
    });
}

/// Tables of terms and of calls are charged as if a look-up met few other keys.
#[test]
fn terms_that_differ_hash_apart() {
    let mut scope = scope_after("param k let rec f(m) = m let rec h(m) = m");
    let texts = ["1", "2", "k + 1", "k + 2", "f(1)", "h(1)"];
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let hashes = texts.map(|text| hasher.hash_one(scope.term(text).unwrap()));
    assert_eq!(BTreeSet::from(hashes).len(), texts.len());
}

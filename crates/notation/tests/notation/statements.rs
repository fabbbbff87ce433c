//! A claim's statement holds just what it needs, in the lowest grammar, and every word keeps its meaning there.

use mexcert_notation::{GameFile, print_term};
use mexcheck_language::statement::{Narrowing, Statement};
use mexcheck_language::syntax::Grammar;

fn parse(text: &str) -> GameFile {
    GameFile::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// The statement of the claim `c`, as the checker reads it.
fn read(file: &GameFile, set: &[(&str, i128)]) -> Statement {
    let narrowing = Narrowing {
        set: set
            .iter()
            .map(|(name, value)| (name.to_string(), *value))
            .collect(),
        up_to: None,
    };
    let text = file.statement(Some("c"));
    Statement::new(text.text(), file.grammar(Some("c")), &narrowing).unwrap()
}

fn assert_statement(text: &str, lines: &[&str]) {
    let file = parse(text);
    assert_eq!(file.statement(Some("c")).text(), lines.join("\n"));
    read(&file, &[]);
}

#[test]
fn each_claim_has_its_own_grammar() {
    let file = parse(
        "game g let rec f(a) = a let wins(a) = N(a) position (n) move (n - 1)
        claim old: P iff (sum(n) <= i <= 3: i) = 0 or true
        claim recursive: f(n) = n claim outcome: wins(1) claim endless: fails exists m: m > n by move (1) -> (0)",
    );
    let grammars: Vec<Grammar> = file
        .claims()
        .map(|claim| file.grammar(Some(claim)))
        .collect();
    assert_eq!(
        grammars,
        [
            Grammar::First,
            Grammar::Second,
            Grammar::Second,
            Grammar::Second
        ]
    );
    assert_eq!(file.grammar(None), Grammar::First);
    assert_eq!(
        file.statement(Some("old")).text(),
        "game g\nposition (n)\nmove (n - 1)\nclaim old: P iff (sum (n) <= i <= 3: i) = 0 or 0 = 0"
    );
    let refuting = file
        .claims()
        .filter(|claim| file.fails(claim) || file.has_move(claim));
    assert_eq!(Vec::from_iter(refuting), ["endless"]);
}

#[test]
fn a_group_of_recursive_functions_stays_whole_and_loses_its_hints() {
    assert_statement(
        "game g param k param j let rec a(m) = m decreasing m + j let rec b(m) = k let t = 1 let rec d(m) = t
        position (n) claim c: a(n) = n",
        &["game g", "param k", "let rec a(m) = m", "let rec b(m) = k", "position (n)", "claim c: a(n) = n"],
    );
}

#[test]
fn groups_that_become_adjacent_do_not_see_each_other() {
    assert_statement(
        "game g let rec a(b) = if true then fib(b) else 0 let unused = 1
        let rec b(m) = a(m) let rec fib(m) = b(m) let rec true(m) = m position (n) claim c: fib(n) = n",
        &[
            "game g",
            "let fib_(a) = fib(a)",
            "let rec a(b_) = if 0 = 0 then fib_(b_) else 0",
            "let rec b(m) = a(m)",
            "let rec fib(m) = b(m)",
            "let rec true(m) = m",
            "position (n)",
            "claim c: fib(n) = n",
        ],
    );
}

#[test]
fn no_name_captures_a_word_that_is_written_out() {
    assert_statement(
        "game g let S = {fib(3)} position (floor_sqrt, true, fib)
        claim c: floor(floor_sqrt * sqrt(2)) = true and fib in S or True",
        &[
            "game g",
            "let fib_(a) = fib(a)",
            "let floor_sqrt_(a, b) = floor_sqrt(a, b)",
            "position (floor_sqrt, true, fib)",
            "claim c: floor_sqrt_(floor_sqrt, 2) = true and fib in {fib_(3)} or 0 = 0",
        ],
    );
}

#[test]
fn a_declared_name_hides_each_new_word() {
    let lines = [
        "game g",
        "let rec(sqrt) = sqrt",
        "let least(mex, decreasing) = mex - decreasing",
        "let sorted(digit) = digit",
        "position (fib, x_1)",
        "claim c: least(fib, x_1) = sorted(rec(fib))",
    ];
    assert_statement(&lines.join(" "), &lines);
    assert_eq!(parse(&lines.join(" ")).grammar(Some("c")), Grammar::First);
}

#[test]
fn measures_are_trees_in_the_variables_of_the_statement() {
    let file = parse(
        "game g param j param n let total(w) = sum(w) let rec f(a) = a position (x[1..n], p)
        measure total(x), if p = (n mod 2) then 1 else 0 measure p + j measure f(p) claim c: P",
    );
    let statement = read(&file, &[("n", 3)]);
    let measures = file.hints(Some("c")).measures(&statement);
    let [only] = &measures[..] else {
        panic!("{measures:?}");
    };
    let printed = only.iter().map(|term| print_term(term, &statement.scope));
    assert_eq!(
        Vec::from_iter(printed),
        ["x[1] + x[2] + x[3]", "if p = 1 then 1 else 0"]
    );
}

#[test]
fn an_error_in_a_statement_is_placed_in_the_file() {
    let text = "game g let unused = 1 position n claim c: 𝒢(n) = 3 // (n−1) or false";
    let file = parse(text);
    let body = read(&file, &[]).claim.body;
    let place = |span| &text[file.locate(Some("c"), "wrong", span).place.unwrap()];
    assert_eq!(place(body.span()), "𝒢(n) = 3 // (n−1) or false");
    assert_eq!(place(None), "c");
}

#[test]
fn hints_do_not_count_towards_the_size_of_a_group() {
    let functions = (0..64).map(|index| format!("let rec f{index}(a) = a decreasing a\n"));
    let file = parse(&format!(
        "game g {} position (n) claim c: f0(n) = n",
        String::from_iter(functions)
    ));
    assert_eq!(file.statement(Some("c")).text().lines().count(), 67);
}

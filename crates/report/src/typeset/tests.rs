use super::Typesetter;
use crate::math::Math;
use crate::remainder::Remainders;
use mexcheck_language::syntax::Grammar;

fn typeset(text: &str) -> Math {
    Typesetter::for_statement(text, Grammar::Second, Remainders::default()).read_expression(text)
}

#[track_caller]
fn assert_plain(pairs: &[(&str, &str)]) {
    for (text, plain) in pairs {
        assert_eq!(typeset(text).plain, *plain, "{text}");
    }
}

#[test]
fn a_floor_holds_just_the_operands_of_its_div() {
    assert_plain(&[
        ("(x + z) div k", "⌊(x + z)/k⌋"),
        ("x + z div k", "x + ⌊z/k⌋"),
        ("x - z div k", "x − ⌊z/k⌋"),
        ("-x div 2", "⌊−x/2⌋"),
        ("y - -x div 2", "y − ⌊−x/2⌋"),
        ("a * f(b) div (2 * k) + 1", "⌊a·f(b)/(2k)⌋ + 1"),
        ("2 * (z div 2)", "2(⌊z/2⌋)"),
        (
            "if a = 0 then -b div 2 else c",
            "if a = 0 then ⌊−b/2⌋ else c",
        ),
    ]);
}

#[test]
fn functions_and_outcomes_have_their_usual_signs() {
    assert_plain(&[
        ("P(4, 1, 3) iff not N(n)", "(4, 1, 3) ∈ 𝒫 ⇔ not n ∈ 𝒩"),
        ("grundy(n + 12) != x xor y", "𝒢(n + 12) ≠ x ⊕ y"),
        ("2 * pow(3, n) + pow(-a, n + 1)", "2·3^n + (−a)^(n + 1)"),
        ("2 * 3 * x", "2·3·x"),
        (
            "floor_phi(n + 1) <= isqrt(n) + abs(a - b)",
            "⌊φ·(n + 1)⌋ ≤ ⌊√n⌋ + |a − b|",
        ),
        (
            "exists u in {1, 2}: u mod 2 = 0",
            "∃ u ∈ {1, 2}: u mod 2 = 0",
        ),
        ("floor_sqrt(m, 2)", "⌊m√2⌋"),
        ("floor_sqrt(m + 1, d + 4)", "⌊(m + 1)√(d + 4)⌋"),
        (
            "digit(h, 2, j) + valuation(n, b)",
            "digit₂(h, j) + ν_{b}(n)",
        ),
        ("fib(2 * i + 1)", "F₂ᵢ₊₁"),
        ("fib(i) = F(i)", "fib(i) = F(i)"),
    ]);
}

#[test]
fn the_body_of_a_big_operator_has_a_visible_end() {
    assert_plain(&[
        ("sum 1 <= i <= n: i * x[i]", "∑_{1 ≤ i ≤ n} i·xᵢ"),
        ("sum h in x: h + 1", "∑_{h ∈ x} (h + 1)"),
        ("(sum h in x: h) + 1", "(∑_{h ∈ x} h) + 1"),
        ("xor h in x: h mod 3", "⨁_{h ∈ x} (h mod 3)"),
        ("max 0 <= i < n: -i", "max_{0 ≤ i < n} (−i)"),
        (
            "min h in x: if h > 0 then h else 9",
            "min_{h ∈ x} (if h > 0 then h else 9)",
        ),
        ("(count h in x: h > 0) + 1", "#{h ∈ x : h > 0} + 1"),
        ("least m > n: P(m)", "min{m > n : m ∈ 𝒫}"),
        ("all j: exists m >= j: true", "∀ j ≥ 0: ∃ m ≥ j: true"),
        (
            "mex {a(i), b(i) for 0 <= i < m where i != 2}",
            "mex{a(i), b(i) : 0 ≤ i < m with i ≠ 2}",
        ),
    ]);
}

#[test]
fn lists_have_subscripts_and_parentheses() {
    assert_plain(&[
        ("2 * x[n - 1] + x[q]", "2xₙ₋₁ + x_{q}"),
        ("P(x[i := u, j := 0])", "x[i ↦ u, j ↦ 0] ∈ 𝒫"),
        ("P([1, 2], 0) and N([])", "((1, 2), 0) ∈ 𝒫 and () ∈ 𝒩"),
        ("grundy([1, 2]) = sorted(x)[1]", "𝒢(1, 2) = sorted(x)₁"),
        ("xor([h + 1 for h in x])", "⨁(h + 1 : h ∈ x)"),
        ("sum(w) * min(w)", "∑(w)·min(w)"),
    ]);
}

#[test]
fn a_declared_function_hides_a_built_in_one() {
    let mut typesetter = Typesetter::for_prose();
    let own = typesetter.read_definition("fib(i) = fib(i + 1)");
    assert_eq!(own.body.plain, "Fᵢ₊₁");
    let call = typesetter.read_expression("fib(3)");
    assert_eq!(call.plain, "fib(3)");
    assert!(call.signs.is_empty());
}

#[test]
fn names_and_signs_are_safe_in_latex() {
    assert_eq!(
        typeset("a_b & _ & x1").tex,
        r"\mathit{a\_b}\mathbin{\&}\_\mathbin{\&}x_{1}"
    );
    assert_eq!(typeset("pow(pow(x1, 2), n)").tex, r"(x_{1}^{2})^{n}");
}

#[test]
fn a_numbered_name_does_not_look_like_an_entry() {
    assert_eq!(
        typeset("x1 + x[1] + y2[3]").tex,
        r"\mathit{x1}+x_{1}+\mathit{y2}_{3}"
    );
}

//! Lists, recursion and the forms over ranges reach the checker as it wants them, however they are typed.

use mexcert_notation::GameFile;

const RULES: &str = "game g\nparam n\nposition (x[1..n], p)\n";

fn assert_written(cases: &[(&str, &str)]) {
    for (typed, clean) in cases {
        let text = format!("{RULES}claim c: {typed}");
        let file = GameFile::parse(&text).unwrap_or_else(|error| panic!("{typed}: {error}"));
        let statement = file.statement(Some("c"));
        assert_eq!(statement.text(), format!("{RULES}claim c: {clean}"));
    }
}

#[test]
#[rustfmt::skip]
fn lists_and_their_entries() {
    assert_written(&[
        ("P(x [ 1 := p,n:=0 ], 0) iff sorted( x )[1] - 1 = [1,2,3][2]", "P(x[1 := p, n := 0], 0) iff sorted(x)[1] - 1 = [1, 2, 3][2]"),
        ("[2h for h ∈ x] != []", "[2 * h for h in x] != []"),
        ("exists y <= x: all h in [1, 2, 4]: sum(y) != h", "exists 0 <= y <= x: all h in [1, 2, 4]: sum(y) != h"),
        (r"all 1 <= i < n: x_i \le x_{i+1} + xᵢ₊₁ + x₁ + x_{2i} + x_n²", "all 1 <= i < n: x[i] <= x[i + 1] + x[i + 1] + x[1] + x[2 * i] + x[n] * x[n]"),
    ]);
}

#[test]
#[rustfmt::skip]
fn white_space_does_not_decide_between_a_call_and_ranges() {
    assert_written(&[
        ("sum (x) = xor (x) xor xor(x) and min (x) <= max (x)", "sum(x) = xor(x) xor xor(x) and min(x) <= max(x)"),
        ("p = (sum(p + 1) <= i <= n: i)", "p = (sum (p + 1) <= i <= n: i)"),
        ("p = (min(p) * 2 <= i <= n: i)", "p = (min (p) * 2 <= i <= n: i)"),
        ("exists min (x) <= i <= n: sum (x) <= i <= p", "exists min(x) <= i <= n: sum(x) <= i <= p"),
        ("p = (least(p) <= i <= n: i > 2)", "p = (least (p) <= i <= n: i > 2)"),
        ("p = (least -p <= i <= n: i > 2)", "p = (least (-p) <= i <= n: i > 2)"),
        ("p = (least xor(x) < i <= n: i > 2)", "p = (least (xor(x)) < i <= n: i > 2)"),
        ("p = (max -1 <= i <= n: i)", "p = (max -1 <= i <= n: i)"),
    ]);
}

#[test]
#[rustfmt::skip]
fn forms_over_ranges_as_papers_write_them() {
    assert_written(&[
        (r"\bigoplus_{i=1}^{n} x_i = 0", "(xor 1 <= i <= n: x[i]) = 0"),
        (r"\sum\limits_{i=1}^n (x_i + 1) - 1 = 2\sum_{i=0}^{n-1} i \cdot x_{i+1} + \sum_{h \in x} h",
            "(sum 1 <= i <= n: (x[i] + 1)) - 1 = 2 * (sum 0 <= i <= n - 1: i * x[i + 1]) + (sum h in x: h)"),
        ("∑ᵢ₌₁ⁿ xᵢ ≡ 1 mod 2", "(sum 1 <= i <= n: x[i]) mod 2 = 1"),
        (r"p = \max_{1 \le i \le n} \{x_i - i\}", "p = (max 1 <= i <= n: x[i] - i)"),
        (r"p = \min\{x_i : 1 \le i \le n\}", "p = (min 1 <= i <= n: x[i])"),
        (r"p = \operatorname{mex}\{h, h + 1 \mid h \in x\} - 1", "p = mex {h, h + 1 for h in x} - 1"),
        ("p = mex({min(i, p) : i < n where i != 2})", "p = mex {min(i, p) for 0 <= i < n where i != 2}"),
        ("p = mex{if 2 ∣ p then 1 else 0, count h in x: 2 ∣ h}", "p = mex {if p mod 2 = 0 then 1 else 0, count h in x: h mod 2 = 0}"),
        ("p = mex{sum h in x: h, 0}", "p = mex {sum h in x: h, 0}"),
        ("p = (min (a, b) in {(1, 2), (3, 1)}: a + b)", "p = (min 1 <= tuple <= 2, a in {[1, 3][tuple]}, b in {[2, 1][tuple]}: a + b)"),
        ("∃ q ≥ 1, s: ∀ s < m: G(x, m + q) = G(x, m) or True", "exists q >= 1, s: all m > s: grundy(x, m + q) = grundy(x, m) or true"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_range_that_may_be_meant_otherwise_gets_a_warning() {
    let shared = |bound: &str| Some(format!(
        "`a` ranges over all natural numbers here; write `a >= 0, b {bound}` to say so, or `a {bound}, b {bound}` to bound both"
    ));
    let pair = "this is read as a list of two entries; write `{1, n}` for these two values, or `1..n` for all from one to the other";
    let cases = [
        ("a, b >= 1", "a >= 0, b >= 1", shared(">= 1")),
        ("a, b < n", "a >= 0, 0 <= b < n", shared("< n")),
        ("a, b in x", "a >= 0, b in x", shared("in x")),
        ("a, b ∈ {1, 2}", "a >= 0, b in {1, 2}", shared("∈ {1, 2}")),
        ("a, b = 1..n", "a >= 0, 1 <= b <= n", shared("= 1..n")),
        ("a, b < a", "a, 0 <= b < a", None),
        ("a, b", "a, b", None),
        ("a, 0 <= b < n", "a, 0 <= b < n", None),
        ("a >= 0, b in [1, n]", "a >= 0, b in [1, n]", Some(pair.into())),
        ("a >= 0, b in [1, n][1 := 2]", "a >= 0, b in [1, n][1 := 2]", None),
        ("a >= 0, b in [1..n]", "a >= 0, 1 <= b <= n", None),
    ];
    for (typed, clean, message) in cases {
        let file = GameFile::parse(&format!("{RULES}claim c: all {typed}: p = a + b")).expect(typed);
        assert_eq!(file.statement(Some("c")).text(), format!("{RULES}claim c: all {clean}: p = a + b"));
        let messages: Vec<_> = file.warnings().iter().map(|warning| warning.message.clone()).collect();
        assert_eq!(messages, Vec::from_iter(message), "{typed}");
    }
}

#[test]
#[rustfmt::skip]
fn a_later_range_meets_only_the_tuples_of_the_set() {
    assert_written(&[
        ("all (a, b) in {(1, 0), (0, n)}, t <= p div (a + b): t <= p",
            "all 1 <= tuple <= 2, a in {[1, 0][tuple]}, b in {[0, n][tuple]}, 0 <= t <= p div (a + b): t <= p"),
        ("p = mex {(min (c, d) in {(a, t)}: c + d) for (a, b) in {(1, 0)}, t < a}",
            "p = mex {(min 1 <= tuple_2 <= 1, c in {[a][tuple_2]}, d in {[t][tuple_2]}: c + d) for 1 <= tuple <= 1, a in {[1][tuple]}, b in {[0][tuple]}, 0 <= t < a}"),
        ("p = (sum (a, b) in {(1, 0), (0, 1)}, t < a: t)",
            "p = (sum 1 <= tuple <= 2, a in {[1, 0][tuple]}, b in {[0, 1][tuple]}, 0 <= t < a: t)"),
        // At n = 1 the two members are one, and must count once.
        ("p = (sum (a, b) in {(1, 0), (n, 0)}, t < a: t)",
            "p = (sum a in {1, n}, b in {0}, 0 <= t < a: if ((a = 1 and b = 0) or (a = n and b = 0)) then t else 0)"),
    ]);
}

#[test]
#[rustfmt::skip]
fn errors_have_their_place_although_the_length_is_open() {
    let list_for_number = "expected a number, found a list; take an entry, as in `x[1]`, or a fold, as in `sum(x)`";
    let number_for_list = "expected a list, found a number";
    let cases = [
        ("claim c: x + 1 = 1", "x", list_for_number),
        ("claim c: P(3, 0)", "3", number_for_list),
        ("measure p, x", "x", list_for_number),
        ("let f(w) = w[1] + w", "w", list_for_number),
        ("let f(w, i) = P(w, i) and w[i] + 1", "w[i] + 1", "expected a condition, found a number; compare it with something, as in `... = 0`"),
        ("let f(w) = P(w)", "(w)", "expected 2 in parentheses, found 1"),
        ("let f(a) = P iff a = 0", "P", "a `let` has no current position, so `P` needs its arguments there"),
        ("let f(w) = w[j]", "j", "unknown name `j`; if it is a parameter, declare it first with `param j`"),
        ("let f(a) = f(a - 1)", "f", "unknown name `f`; a function that calls itself is declared with `let rec`"),
        ("let rec f(a) = f(a - 1) decreasing a = 0", "a = 0", "expected a number, found a condition"),
        ("let rec f(a) = f(a - 1) decreasing aa", "aa", "unknown name `aa`; for a product write `a * a`"),
        ("let rec f(a) = grundy([a], a)", "grundy", "a recursive function may not mention `grundy`"),
        ("let one = 1 let rec f(a) = one claim c: P proof c lemma l(a): f(a) = 1", "one", "a recursive function that only a proof needs can use just those `let`s that the claim or the rules use; write `one` out, or declare it with `let rec`"),
        ("claim c: p = (sum m: m)", "m", "`m` needs a bound at both ends, as in `1 <= m <= n`"),
        ("claim c: p = (count a, b < n: a = b)", "a", "this has two readings; give each name a range of its own: `a < n, b < n`"),
        ("claim c: all x_i >= 1: x_i = 1", "x_i", "`x_i` is an entry of a list here; use another name"),
        ("claim c: p_{n+1} = 0", "_", "only a list takes a subscript that is more than letters and digits; for a sequence write `let a(n) = ...`"),
        ("claim c: p in x", "x", "`in` tests a set; for a list write `exists h in L: h = ...`"),
        ("claim c: x = [i for i < n, j < n]", "i < n, j < n", "a list is made by one range, with one name"),
        ("claim c: x = [1, ..., n]", "[", "a list has no dots; write `[i for 1 <= i <= n]`"),
        ("claim c: p = [n / 2]", "[", "square brackets make a list; write `floor(a / b)` to round, and parentheses to group"),
        ("claim c: x_1 + ... + x_n = 0", "...", "unexpected `...`; write `sum(x)` or `xor(x)` for a whole list, or `sum 1 <= i <= n: x[i]`"),
        ("claim c: p = max h in x: h", "max", "put this `max ...` in parentheses, to show where it ends"),
        (r"claim c: \sum_{h \in x}{h}^{2} = p", r"\sum_{h \in x}{h}^", "what follows `^` may be inside or outside; put the body in parentheses, or all that comes before `^`"),
        (r"claim c: \sum_{h \in x} h + 1 = p", r"\sum_{h \in x} h +", "what follows `+` may be inside or outside; put the body in parentheses, or all that comes before `+`"),
    ];
    for (typed, place, message) in cases {
        let text = format!("{RULES}{typed}");
        let error = GameFile::parse(&text).err().expect(typed);
        assert_eq!((&*error.message(), &text[error.place.clone().unwrap()]), (message, place));
    }
}

#[test]
fn an_unused_let_may_need_any_mix_of_lists_and_numbers() {
    let lets =
        "let f(a, v, w) = v = w and w[a] > 0 let g(w) = exists m: P(w, m) let h(w) = w[1 := 0]";
    let file = GameFile::parse(&format!("{RULES}{lets} claim c: P")).unwrap();
    assert_eq!(
        file.statement(Some("c")).text(),
        format!("{RULES}claim c: P")
    );
}

#[test]
#[rustfmt::skip]
fn a_length_is_a_natural_number_wherever_the_parameters_are_admitted() {
    let advice = "a `where` after `param` can rule that out";
    let cases = [
        ("param n", "n - 2", Some(format!("the length of this list is negative: -2, at n = 0; {advice}"))),
        ("param k param n where n >= k", "5 - n", Some(format!("the length of this list is negative: -1, at k = 0, n = 6; {advice}"))),
        ("param n", "6 div n", Some(format!("`6 div n` needs at least 1 but gets 0, at n = 0; {advice}"))),
        ("", "1000000000", Some("more than 64 coordinates, with each entry of a list counted".into())),
        ("param n where n >= 2", "n - 2", None),
        ("param n param k where k < n", "n - 1", None),
        ("param n where n >= 5000", "n - 5000", None),
    ];
    for (params, length, message) in cases {
        let error = GameFile::parse(&format!("game g {params} position (x[1..{length}])")).err();
        assert_eq!(error.map(|error| error.message()), message, "{length}");
    }
}

//! `mexcert prove` on text that a reader of papers could take otherwise than the grammar does.

use crate::common::{Folder, Run};

const TAKE: &str = "game g\nparam k where k = 3\nposition (n)\nmove (n - s) for 1 <= s <= k\n";
const NIM: &str = "game g\nparam n where n = 2\nposition (x[1..n])\n\
                   move (x[i := u]) for 1 <= i <= n, 0 <= u < x[i]\n";

fn prove(rules: &str, text: &str) -> Run {
    Folder::with(&[("g.game", &format!("{rules}{text}\n"))]).run("prove g.game --up-to 4 --json")
}

/// Each case has the text after the rules, and the line and column of its error.
fn assert_refused(rules: &str, message: &str, cases: &[(&str, &str)]) {
    for (text, place) in cases {
        let run = prove(rules, text);
        let place = format!("g.game:{place}");
        assert_eq!((run.error(), run.place()), (message, &*place), "{text}");
    }
}

fn assert_proved_in_silence(rules: &str, texts: &[&str]) {
    for text in texts {
        let run = prove(rules, text);
        assert_eq!((run.code, run.err.as_str()), (0, ""), "{text}");
        assert_eq!(run.lines()[0]["verdict"], "proved", "{text}");
    }
}

fn assert_warned(rules: &str, text: &str, message: &str, place: &str) {
    let run = prove(rules, text);
    let first = run.err.lines().next().unwrap_or_default();
    assert_eq!(first, format!("warning: {message}"), "{text}");
    assert_eq!(run.place(), format!("g.game:{place}"), "{text}");
}

#[test]
fn dots_between_two_terms_of_one_form_are_no_interval() {
    let message = "these dots may stand for all numbers between the ends, or only for terms of that form: \
                   write `a..b` for all, or use a term such as `j * j` with `1 <= j <= k`";
    let cases = [
        ("claim c: n in {1², ..., k²}", "5:15"),
        ("claim c: n in {2⁰, …, 2ᵏ}", "5:15"),
        ("claim c: n in {fib(1), ..., fib(k)}", "5:15"),
        ("claim c: n in {2·1 + 1, ..., 2k + 1}", "5:15"),
        ("claim c: n in {⌊φ⌋, ..., ⌊kφ⌋}", "5:15"),
        (
            "let s_1 = 1 let s_2 = 4 let s_3 = 7\nlet S = {s_1, ..., s_3}",
            "6:9",
        ),
    ];
    assert_refused(TAKE, message, &cases);
    let cases = [("claim c: exists h in {x_1, ..., x_{n - 1}}: P", "5:22")];
    assert_refused(NIM, message, &cases);
    assert_proved_in_silence(
        TAKE,
        &[
            "claim c: 5 in 1²..k²",
            "claim c: 5 in {1, ..., k²}",
            "claim c: 4 in {fib(3), fib(3) + 1, ..., fib(5)}",
            "claim c: 4 in {fib(3) + 1, ..., fib(5) - 1}",
            "let s_min = 1 let s_max = 7 claim c: 4 in {s_min, ..., s_max}",
        ],
    );
}

#[test]
fn dots_after_the_first_two_squares_are_no_progression() {
    let message = "dots stand for steps of 1 up to a last member, as in `{1, ..., k}`; \
                   for other steps list the members, or use a term such as `2 * j` with `1 <= j <= k`";
    assert_refused(TAKE, message, &[("claim c: 7 in {1, 4, ..., 25}", "5:15")]);
    let texts = [
        "claim c: 7 in {1, 4, ..., 22}",
        "claim c: 10 in {1, 4, 7, ..., 25}",
    ];
    assert_proved_in_silence(TAKE, &texts);
}

#[test]
fn dots_that_count_down_are_no_empty_set() {
    let message = "dots count upwards, so write the lower end first, as in `{n - k, ..., n - 1}`";
    let cases = [
        ("move (u) for u in {n - 1, ..., n - k}", "5:19"),
        ("move (u) for u = n + k, ..., n + 1", "5:18"),
        ("claim c: n in {2k, ..., k}", "5:15"),
        ("claim c: n in {k, ..., -k}", "5:15"),
    ];
    assert_refused(TAKE, message, &cases);
    assert_proved_in_silence(
        TAKE,
        &[
            "claim c: n - 2 in {n - k, ..., n - 1}",
            "claim c: -1 in {-k, ..., 0}",
            "claim c: 5 in {k, ..., 9} and 5 in {1, ..., 9 - k}",
        ],
    );
}

#[test]
fn one_term_in_brackets_may_be_all_numbers_up_to_it() {
    let message = "`[k]` may be one number or all from 1 up to it: write `{k}` or `1..k`";
    let cases = [
        (r"move (n - s) for s \in [k]", "5:24"),
        ("claim c: n in [k]", "5:15"),
    ];
    assert_refused(TAKE, message, &cases);
}

#[test]
fn a_dash_between_numerals_in_a_set_is_no_difference() {
    let message = "`-` subtracts; for the numbers from 1 to 3 write `{1, ..., 3}`";
    let cases = [
        ("claim c: N iff n mod 4 in {1–3}", "5:28"),
        ("move (n - s) for s in {1-3, 7}", "5:24"),
    ];
    assert_refused(TAKE, message, &cases);
    assert_proved_in_silence(TAKE, &["claim c: -2 in {1 - 3} and 2 in {3-1}"]);
}

#[test]
fn a_comma_before_thousands_parts_no_arguments() {
    let message = "a comma parts two terms; write `1000` for one number, or `1, 0` for two";
    let cases = [("claim c: min(n, 1,000) = 0", "5:17")];
    assert_refused(TAKE, message, &cases);
}

#[test]
fn an_equation_beside_a_congruence_is_no_congruence() {
    let message = "beside `≡`, an `=` may be an equation or a congruence: \
                   write `a = b and b ≡ c (mod m)` or `a ≡ b ≡ c (mod m)`";
    let cases = [
        ("claim c: k = 5 ≡ 1 (mod 2)", "5:10"),
        (r"claim c: k \equiv 5 = 1 \pmod{2}", "5:10"),
    ];
    assert_refused(TAKE, message, &cases);
    assert_proved_in_silence(TAKE, &["claim c: k = 5 = 1 (mod 2)"]);
}

#[test]
fn a_let_without_rec_does_not_call_the_built_in_of_its_name() {
    let message = |name: &str| {
        format!(
            "this may be the built-in `{name}` or the one being declared; \
             write `let rec` for a function that calls itself, or give it another name"
        )
    };
    let text = "let G(m) = mex {G(m - s) for 1 <= s <= min(k, m)}\nclaim c: grundy = G(n)";
    assert_refused(TAKE, &message("G"), &[(text, "5:17")]);
    let text = "let fib(m) = if m < 3 then m else fib(m - 1) + fib(m - 2)";
    assert_refused(TAKE, &message("fib"), &[(text, "5:35")]);
    let text = "let digit(a, i) = digit(a, 2, i) claim c: digit(6, 1) = 1";
    assert_proved_in_silence(TAKE, &[text]);
}

#[test]
fn a_built_in_whose_name_the_file_declares_elsewhere_gets_a_warning() {
    let message = "this is the built-in `G`, since the file declares its own `G` only further down or in a proof";
    let text = "claim c: G(n) = n mod 4\nlet G(m) = 17";
    assert_warned(TAKE, text, message, "5:10");
    let text = "claim c: P(0) proof c let G(m) = 17 lemma l(a): G(a) = 17\nclaim d: G(4) = 0";
    assert_warned(TAKE, text, message, "6:10");
}

#[test]
fn a_prime_belongs_to_the_list_and_not_to_its_index() {
    assert_proved_in_silence(
        NIM,
        &[
            "claim c: all [7, 8] <= x' <= [7, 8], 1 <= i <= n, 1 <= i' <= 1: x'_i = 6 + i and x_i' = x'_{i}",
            "claim c: all 1 <= i' <= 1: x_{i'} = x[1]",
            "claim c: all 0 <= x_1' < x_1: x_1' != x[1]",
        ],
    );
}

#[test]
fn an_entry_of_a_chosen_list_is_no_new_name() {
    let cases = [("claim c: all 0 <= y <= x, y_1 < x_1: y != x", "5:27")];
    let message = "`y_1` is an entry of a list here; use another name";
    assert_refused(NIM, message, &cases);
    let text = "claim c: all 0 <= u <= n, u_1 < u: u_1 < n";
    assert_proved_in_silence(TAKE, &[text]);
}

#[test]
fn parentheses_do_not_end_the_body_of_a_big_operator_before_mod() {
    let message = "what follows `\\bmod` may be inside or outside; put the body in parentheses, or all that comes before `\\bmod`";
    let text = r"claim c: P iff \bigoplus_{i=1}^{n} (x_i + 1) \bmod 3 = 0";
    assert_refused(NIM, message, &[(text, "5:16")]);
    let text = r"claim c: (\sum_{i=1}^{n} (i + 1)) \bmod 4 = \sum_{i=1}^{n} ((i + 1) \bmod 2)";
    assert_proved_in_silence(NIM, &[text]);
}

#[test]
fn a_fraction_of_numerals_does_not_take_the_next_factor_into_its_divisor() {
    let message = "show where the divisor ends: write `a * n / 2` or `a / (2 * n)`";
    let cases = [
        ("claim c: ⌊1/2(n + 2)⌋ = 0", "5:11"),
        ("claim c: floor(3/2k) = 0", "5:16"),
    ];
    assert_refused(TAKE, message, &cases);
    let text = "claim c: floor((k + 9) / 2k) = 2 and floor(60 / 2k) = 10";
    assert_proved_in_silence(TAKE, &[text]);
}

#[test]
fn a_power_of_grundy_before_a_position_is_no_product() {
    let message = "expected an operator or the next declaration, found `(`";
    assert_refused(TAKE, message, &[("claim c: G²(n) >= 0", "5:12")]);
}

#[test]
fn a_quantifier_that_takes_in_an_unrelated_side_gets_a_warning() {
    for (quantifier, connective, place) in [
        ("exists", "iff", "5:35"),
        ("exists", "implies", "5:35"),
        ("all", "iff", "5:32"),
    ] {
        let message = format!(
            "`{quantifier}` reaches over this `{connective}`, although one side has none of its names; \
             put the `{quantifier} ...` in parentheses to leave that side out, or its body to keep it in"
        );
        let text = format!("claim c: {quantifier} m < n + 2: n = 3m {connective} P");
        assert_warned(TAKE, &text, &message, place);
    }
    assert_proved_in_silence(
        TAKE,
        &[
            "claim c: (exists m <= n: n = 4m) iff P",
            "claim c: all m <= n: n = 4m implies P",
            "claim c: all m <= 2: P iff P(n + 4m)",
        ],
    );
    let text = "claim c: all 1 <= i <= n: i > 0 iff x_i >= 0";
    assert_proved_in_silence(NIM, &[text]);
}

#[test]
fn the_condition_of_a_parameter_that_nothing_mentions_gets_a_warning() {
    let message = "no claim or rule mentions `m`, so this condition does not restrict `k`; \
                   put it after `param k` or a claim's `for`, without `m`";
    let text = "param m where k = 4m + 3\nclaim c: N(3)";
    assert_warned(TAKE, text, message, "5:9");
    let text = "param m where m <= k and m < 2\nclaim c: N(3)\nclaim d: N(m + 1)";
    assert_proved_in_silence(TAKE, &[text]);
}

#[test]
fn an_xor_that_looks_like_a_sum_of_positions_gets_a_warning() {
    let message = "this is read as one heap, whose size is an xor; \
                   write `(a) + (b)` for a sum of positions, or put all of it in parentheses";
    let text = "move (a) ⊕ (n - 1 - a) for 0 <= a < n\nclaim c: P(0)";
    assert_warned(TAKE, text, message, "5:6");
}

//! The notation of papers gives the statement that plain text gives, and what cannot be read shows what to type.

use mexcert_notation::GameFile;

const RULES: &str = "game g\nparam k where k >= 1\nposition (x, y) where y <= k\n";

fn statement(text: &str) -> String {
    let file = GameFile::parse(text).unwrap_or_else(|error| panic!("{text}: {error:?}"));
    file.statement(Some("c")).text().into()
}

fn assert_written(declaration: &str, cases: &[(&str, &str)]) {
    for (typed, clean) in cases {
        let typed = statement(&format!("{RULES}{declaration} {typed}"));
        assert_eq!(typed, format!("{RULES}{declaration} {clean}"));
    }
}

#[test]
#[rustfmt::skip]
fn latex_and_unicode() {
    assert_written("claim c:", &[
        (r"$x \oplus y \ne 0 \Leftrightarrow \neg \mathcal{P}$.", "x xor y != 0 iff not P"),
        (r"\(x \leq 2\left\lfloor \frac{y + 1}{2k} \right\rfloor\)", "x <= 2 * ((y + 1) div (2 * k))"),
        (r"x \in \{1, 2\} \text{ and } \operatorname{gcd}(x, y) = 1;", "x in {1, 2} and gcd(x, y) = 1"),
        (r"\forall u < x \colon (u, y) \notin \mathcal P", "all 0 <= u < x: not P(u, y)"),
        (r"\mathcal{G}((x, y)) = \lvert x - y \rvert \bmod 3", "grundy(x, y) = abs(x - y) mod 3"),
        (r"x = \lceil \frac{y}{2} \rceil + 2^{k - 1} + $2^k$", "x = -(-y div 2) + pow(2, k - 1) + pow(2, k)"),
        ("𝒫 iﬀ 𝑥 ≤ 𝟐𝑦", "P iff x <= 2 * y"),
        ("x div y² = -k² + 2ᵏ⁺¹ + (x + 1)³ + 2x²", "x div (y * y) = -k * k + pow(2, k + 1) + pow(x + 1, 3) + 2 * (x * x)"),
        ("∣x − y∣ = 2|y - 1| + (x|y)", "abs(x - y) = 2 * abs(y - 1) + (x | y)"),
        ("2|x|y = 3", "2 | x | y = 3"),
        ("k + 1 ∣ x + y or 2 ∤ x", "(x + y) mod (k + 1) = 0 or x mod 2 != 0"),
        ("(x + 1)(y + 1) = (k + 1)x", "(x + 1) * (y + 1) = (k + 1) * x"),
        ("x = ⌊yφ⌋ or x = 2⌊φ²(y + 1)⌋", "x = floor_phi(y) or x = 2 * (floor_phi(y + 1) + (y + 1))"),
        (r"x = \lfloor \varphi y \rfloor", "x = floor_phi(y)"),
        (r"x = \lfloor{y/2}\rfloor + \lfloor \frac{y}3 \rfloor + ceiling(y / 2)", "x = y div 2 + y div 3 + -(-y div 2)"),
        ("true and not False", "0 = 0 and not 0 = 1"),
    ]);
}

#[test]
#[rustfmt::skip]
fn tuples_and_sets() {
    assert_written("claim c:", &[
        ("P and (x, y) != (0, 1)", "P and (x != 0 or y != 1)"),
        ("not (x, y) = (0, k mod 2)", "not (x = 0 and y = (k mod 2))"),
        ("(x, y) not in {(0, 1), (2, 2)}", "not ((x = 0 and y = 1) or (x = 2 and y = 2))"),
        ("x in {1, 3, ..., 7} or y in {0, 5, 10, ..., 20}", "x in {1, 3, 5, 7} or y in {0, 5, 10, 15, 20}"),
        ("x ∉ {k, k + 1, …, 2k}", "not (k <= x <= 2 * k)"),
        ("all (a, b) in {(1, 2), (1, 3)}: P(a, b) iff N",
            "all a in {1}, b in {2, 3}: ((a = 1 and b = 2) or (a = 1 and b = 3)) implies (P(a, b) iff N)"),
        ("x = (sum (a, b) in {(1, 2)}: a)", "x = (sum a in {1}, b in {2}: if (a = 1 and b = 2) then a else 0)"),
    ]);
    let named = format!("{RULES}let S = {{1, k}} claim c: exists s in S: x - s in S");
    assert_eq!(statement(&named), format!("{RULES}claim c: exists s in {{1, k}}: x - s in {{1, k}}"));
}

#[test]
#[rustfmt::skip]
fn ranges() {
    assert_written("move (0, 0) for", &[
        ("u <= x", "0 <= u <= x"),
        ("x > u >= 1", "1 <= u < x"),
        ("0 <= a < b <= x", "0 <= a <= x, a < b <= x"),
        ("s in 1..k, t in [0..s]", "1 <= s <= k, 0 <= t <= s"),
        (r"s = 1, 2, \ldots, k, t \in \{0, \dots, k - 1, k\}", "1 <= s <= k, 0 <= t <= k"),
        ("(a, b) in {(1, 2), (2, 1)} where a < x or b < y",
            "a in {1, 2}, b in {2, 1} where ((a = 1 and b = 2) or (a = 2 and b = 1)) and (a < x or b < y)"),
    ]);
}

#[test]
fn octal_codes() {
    for code in ["0.137", ".137", "·137", "0·137", "0.137.", "𝟎.𝟏𝟑𝟕"] {
        assert_eq!(
            statement(&format!("game g octal {code}")),
            "game g\noctal 0.137"
        );
    }
}

#[test]
fn different_names_stay_different() {
    let typed = r"game g let alpha_2 = 0 position (α, alpha, x₁, x1, x', x_prime, mód) claim c: \alpha + x_{1} + x′ = alpha_2 + 1";
    let clean = "game g\nlet alpha_2 = 0\nposition (alpha_3, alpha, x_1, x1, x_prime_2, x_prime, mod_2)\n\
        claim c: alpha_3 + x_1 + x_prime_2 = alpha_2 + 1";
    assert_eq!(statement(typed), clean);
}

#[test]
fn a_new_word_returns_where_the_name_is_out_of_scope() {
    let typed = "game g let f(G) = G + 1 position n claim c: (exists 0 <= true < n: true = f(n)) iff G(n) = 0 or true";
    let clean = "game g\nlet f(G) = G + 1\nposition (n)\n\
        claim c: (exists 0 <= true < n: true = f(n)) iff grundy(n) = 0 or 0 = 0";
    assert_eq!(statement(typed), clean);
}

#[test]
#[rustfmt::skip]
fn errors_show_what_to_type() {
    let dots = "dots stand for steps of 1 up to a last member, as in `{1, ..., k}`; for other steps list the members, or use a term such as `2 * j` with `1 <= j <= k`";
    let cases = [
        ("claim c: P iff x + y is odd", "unexpected `is`; write `(x + y) mod 2 = 1`"),
        ("claim c: P iff even(x)", "unknown name `even`; write `x mod 2 = 0`"),
        ("claim c for k = 4m - 1: P", "unknown name `m`; write `k mod 4 = 3`"),
        ("claim c: P if and only if x = y", "unexpected `if`; write `iff`"),
        ("claim c: if x = y then P", "`if` needs an `else`; for an implication write `x = y implies P`"),
        ("claim c: P for x > 0", "unexpected `for`; a condition on the position or the choices follows `where`, and comes last"),
        ("claim c: x mod 4 = 1 or 2", "each side of `or` is a whole condition; write `x mod 4 in {1, 2}`"),
        ("claim c: x = ky", "unknown name `ky`; for a product write `k * y`"),
        ("claim c: x = k(y + 1)", "`k` takes no arguments; for a product write `k * (...)`"),
        ("claim c: x ≡ 1, 3 (mod 4)", "a congruence needs its modulus, as in `n ≡ 1 (mod 4)`; for several residues write `n mod 4 in {1, 3}`"),
        ("claim c: x ≡ 1 mod k + 1", "put the whole modulus in parentheses, as in `(mod k + 1)`"),
        ("claim c: x = y = 1 mod 2", "in a chain this has two readings: write `a = b = 1 (mod m)` for congruences, or `(1 mod m)` for the remainder"),
        ("claim c: x in N", "`N` may be the natural numbers or the N-positions: write `N(x)` for the outcome, and nothing for a natural number"),
        ("claim c: x in [1, 3]", "`[a, b]` may be two numbers or all between them: write `{a, b}` or `a..b`"),
        ("claim c: x in {2, 4, ..., 16}", dots),
        ("claim c: x in {k, ..., 1}", "dots count upwards, so write the lower end first, as in `{n - k, ..., n - 1}`"),
        ("claim c: x in {1, 3, ..., 8}", dots),
        ("claim c: x in {1, 3, 6, ..., 15}", dots),
        ("claim c: x = y + 1 mod 3", "this has two readings: for a congruence write `a = b + c (mod m)` or `a = b (mod m + c)`, and put a remainder in parentheses"),
        ("claim c: x = 2 y", "unexpected `y`; for a product write `2 * y`"),
        ("claim c: G⌊x / 2⌋ = 0", "expected an operator or the next declaration, found `⌊`"),
        ("claim c: P where x, y >= 1", "unexpected `,`; write each comparison in full, and join them with `and`"),
        ("claim c: P-position iff x = y", "for \"a P-position\" write `P` alone, or `P(x, y)`"),
        ("claim c: ∀u < x, P", "expected a range such as `0 <= u < x`; commas part ranges, and a `:` comes before a quantifier's body"),
        ("claim c: x in {2j : j < k}", "a set lists its members; for a set given by a rule, write the rule as a condition, such as `exists 1 <= j <= k: n = 2 * j`"),
        ("claim theorem-1: P", "unexpected `-`; a name has letters, digits and `_`, and starts with a letter, as in `theorem_3_2`"),
        ("move (u, y) for u < x and u > 0", "unexpected `and`; commas part ranges, and a further condition follows `where`"),
        ("claim c: x in {1, 2, ...}", dots),
        ("claim c: (x, y) = (1, 2, 3)", "expected 2 in parentheses, found 3"),
        ("claim c: x = 1.5", "a numeral is a whole number below 2^127"),
        (r"claim c: x \prec y", r"the LaTeX command `\prec` has no meaning here"),
        ("claim c: $x = y", "this `$` is never closed"),
        ("move (x - t, y) for t >= 1", "`t` needs a bound at both ends, as in `1 <= t <= n`"),
        ("move (a, b) for 0 <= a, b <= 1", "this has two readings; give each name a range of its own: `0 <= a <= 1, 0 <= b <= 1`"),
        ("let S = {1} param S", "`S` already has a meaning here; use another name, or drop this one"),
    ];
    for (typed, message) in cases {
        let error = GameFile::parse(&format!("{RULES}{typed}")).err().expect(typed);
        assert_eq!(error.message(), message, "{typed}");
    }
}

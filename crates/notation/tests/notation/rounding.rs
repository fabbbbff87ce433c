//! Floors and ceilings with a square root are written readably, and have the right value.

use mexcert_notation::GameFile;
use mexcheck_language::budget::{Budget, Limits};
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::meaning::File;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

const RULES: &str = "game g\nparam a\nparam b\nparam c\nparam d\nposition (n, m)\n";

#[test]
#[rustfmt::skip]
fn each_way_to_type_a_root() {
    let cases = [
        ("floor(n * sqrt(2))", "floor_sqrt(n, 2)"),
        ("⌊n√2⌋ + ⌊√2 n⌋ + ⌊√2|n - m|⌋", "floor_sqrt(n, 2) + floor_sqrt(n, 2) + floor_sqrt(abs(n - m), 2)"),
        ("floor((2 + sqrt(2)) * n)", "2 * n + floor_sqrt(n, 2)"),
        (r"\lfloor n(2 - \sqrt2) \rfloor", "2 * n + floor_sqrt(-n, 2)"),
        (r"\lfloor \frac{a + b\sqrt{d}}{c} n \rfloor", "(a * n + floor_sqrt(b * n, d)) div c"),
        ("floor(n / sqrt(2))", "floor_sqrt(n, 2) div 2"),
        ("floor(n / (1 + sqrt(2)))", "-n + floor_sqrt(n, 2)"),
        ("ceil(n * sqrt(3))", "-floor_sqrt(-n, 3)"),
        ("floor(sqrt(n + 1))", "isqrt(n + 1)"),
        ("floor(r * n)", "n + floor_sqrt(n, 2)"),
        ("floor(n * (1 + sqrt(5)) / 2)", "floor_phi(n)"),
        ("floor(n / phi)", "floor_phi(n) - n"),
        ("floor(phi * n / 2)", "floor_phi(n) div 2"),
        ("⌈φ²n⌉", "floor_phi(n) + min(n, 1) + n"),
        ("floor(phi * (n - m))", "(if n - m >= 0 then floor_phi(n - m) else -floor_phi(-(n - m)) - 1)"),
    ];
    for (typed, clean) in cases {
        let text = format!("{RULES}let r = 1 + √2 claim t: grundy = {typed}");
        let file = GameFile::parse(&text).unwrap_or_else(|error| panic!("{typed}: {error}"));
        let statement = file.statement(Some("t"));
        assert_eq!(statement.text().split_once("grundy = ").unwrap().1, clean);
    }
}

#[test]
#[rustfmt::skip]
fn what_cannot_be_rounded_exactly_is_refused() {
    let outside = "a square root or the golden ratio can only be added, multiplied and divided inside what is rounded, \
        as in `floor(n * sqrt(2))`; the square root, rounded down, is `isqrt(n)`";
    let end_of_root = "show where this root ends: write `sqrt(2) * n` or `sqrt(2 * n)`";
    let cases = [
        ("n * sqrt(2)", outside),
        ("floor(n * sqrt(2) mod 3)", outside),
        ("floor(sqrt(sqrt(2)))", outside),
        ("floor(sqrt(2) + phi)", "what is rounded may hold the square root of only one number, and the golden ratio holds that of 5"),
        ("floor(n / (1 + sqrt(d)))", "bring the root out of the divisor, as in `floor(n * (a + b * sqrt(d)) / c)`"),
        ("floor(φⁿ)", "the exponent of a root or of the golden ratio is a numeral from 1 to 64, perhaps with a minus sign"),
        ("⌊√2n⌋", end_of_root),
        (r"⌊n\sqrt13⌋", end_of_root),
        ("⌊(1 + √5)/2n⌋", "show where the divisor ends: write `a * n / 2` or `a / (2 * n)`"),
        ("⌊(n + m√d + a√d)⁶⁴⌋", "written out, this is too large"),
    ];
    for (typed, message) in cases {
        let error = GameFile::parse(&format!("{RULES}claim t: m = {typed}")).err().expect(typed);
        assert_eq!(error.message(), message, "{typed}");
    }
}

/// An expression with its value, where n is 3, m is 7 and d is the radicand.
struct Real {
    text: String,
    value: f64,
}

fn real(random: &mut Pcg64, radicand: i32, depth: u32) -> Real {
    let root = f64::from(radicand).sqrt();
    if depth == 0 {
        let (text, value) = match random.random_range(0..7) {
            0 => ("n".into(), 3.0),
            1 => ("(n - m)".into(), -4.0),
            2 => ("(m div 2)".into(), 3.0),
            3 => ("2".into(), 2.0),
            4 if radicand == 5 => ("phi".into(), (1.0 + root) / 2.0),
            _ if radicand == 3 => ("sqrt(d)".into(), root),
            _ => (format!("sqrt({radicand})"), root),
        };
        return Real { text, value };
    }
    let left = real(random, radicand, depth - 1);
    let right_depth = random.random_range(0..depth);
    let right = real(random, radicand, right_depth);
    let (sign, value) = match random.random_range(0..5) {
        0 => ("+", left.value + right.value),
        1 => ("-", left.value - right.value),
        2 if right.value > 1e-6 => ("/", left.value / right.value),
        3 => ("* -", -left.value * right.value),
        _ => ("*", left.value * right.value),
    };
    let text = format!("({} {sign} {})", left.text, right.text);
    Real { text, value }
}

#[test]
fn rounding_agrees_with_floating_point() {
    let mut random = Pcg64::seed_from_u64(1);
    let budget = Budget::new(Limits::default());
    let mut compared = 0;
    for round in 0..1500 {
        let Real { text, value } = real(&mut random, [2, 3, 4, 5][round % 4], 1 + round as u32 % 3);
        let nearest = value.round();
        let value = if (value - nearest).abs() < 1e-9 {
            nearest
        } else {
            value
        };
        let (floor, ceiling) = (value.floor() as i64, value.ceil() as i64);
        let claim = format!("claim t: floor{text} = {floor} and ceil{text} = {ceiling}");
        let Ok(file) = GameFile::parse(&format!(
            "game g param d position (n, m) where d > 0 {claim}"
        )) else {
            continue;
        };
        let read = File::read(
            file.statement(Some("t")).text(),
            file.grammar(Some("t")),
            &[],
        )
        .unwrap();
        let mut evaluator = Evaluator::new(&budget);
        evaluator.set_all(&read.game.params, &[3]);
        evaluator.set_all(&read.game.coordinates, &[3, 7]);
        // A divisor in which the coordinates occur may be negative, and the floor is then undefined.
        if let Ok(holds) = evaluator.holds(&read.claims[0].body) {
            assert!(holds, "{claim}");
            compared += 1;
        }
    }
    assert!(compared > 1000, "only {compared} were compared");
}

//! Evaluation on a run of points against evaluation one point at a time.

use mexcheck::Limits;
use mexcheck::budget::Budget;
use mexcheck::evaluate::Machine;
use mexcheck::language::{Expr, Scope};
use mexcheck::run::{Points, Run};

const ENDLESS: i128 = i128::MAX;

/// A term in `n`, which is variable 0.
fn term(text: &str) -> Expr {
    let mut scope = Scope::default();
    scope.bind("n").unwrap();
    scope.term(text).unwrap()
}

/// The result on the points from `start`, with the length that it holds for.
fn on_run(expr: &Expr, start: i128, step: i128) -> (Run, i128) {
    let budget = Budget::new(Limits::default());
    let machine = &mut Machine {
        values: vec![start],
        budget: &budget,
    };
    let consult =
        &mut |_, _: &[Run], _: &mut i128| unreachable!("no term here consults a position");
    let mut points = Points {
        machine,
        var: Some(0),
        step,
        length: ENDLESS,
        consult,
    };
    (points.value(expr).unwrap(), points.length)
}

fn at_point(expr: &Expr, value: i128) -> i128 {
    Machine {
        values: vec![value],
        budget: &Budget::new(Limits::default()),
    }
    .value(expr)
    .unwrap()
}

#[test]
fn a_run_has_the_values_of_its_points() {
    #[rustfmt::skip]
    let terms = [
        "n + n - 3", "3 * n * 2", "n * n", "(n - 2) * (1 - n)", "n div 4", "(1 - 3 * n) div 2", "n mod 4", "(2 - n) mod 3",
        "7 div max(1, n)", "7 mod max(1, n)", "min(n, 4 - n)", "max(2 * n, n + 3)", "n xor 1", "n xor n", "sum 0 <= u <= n: u",
        "if n <= 2 then n else 9", "if 2 * n = n + 3 then 1 else n", "if n > 0 and n != 4 or n = -3 then n else 7",
        "if n = 1 iff n > 0 then 0 else 1",
    ];
    for (text, expr) in terms.map(|text| (text, term(text))) {
        for (start, step) in (-6..7).flat_map(|start| [-3, -1, 1, 2, 5].map(|step| (start, step))) {
            let (Run(at, by), length) = on_run(&expr, start, step);
            assert!(length >= 1);
            for t in (0..length.min(12)).chain([length.min(1 << 40) - 1]) {
                assert_eq!(
                    at + by * t,
                    at_point(&expr, start + step * t),
                    "{text} from {start} by {step}, at {t}"
                );
            }
        }
    }
}

#[test]
fn a_run_is_cut_only_where_its_form_changes() {
    let cases = [
        ("n div 4", 1, 1, 3),
        ("n div 4", 1, 4, ENDLESS),
        ("2 * n * 3 + (5 xor 6)", 1, 4, ENDLESS),
        ("min(10, n div 4)", 1, 4, 10),
        ("if 0 <= n then 1 else 0", 0, 1, ENDLESS),
        ("if n = 9 then 1 else 0", 0, 1, 9),
        ("if n <= 9 then 1 else 0", 0, 1, 10),
        ("if n <= pow(2, 100) then 1 else 0", 1, 1, 1 << 100),
        ("n * n", 0, 1, 1),
    ];
    for (text, start, step, length) in cases {
        assert_eq!(on_run(&term(text), start, step).1, length, "{text}");
    }
}

//! Evaluation on a run of points against evaluation one point at a time.

#![cfg(any(feature = "large-table", feature = "period"))]

#[cfg(feature = "period")]
mod classes;
#[cfg(feature = "large-table")]
mod marks;

use mexcheck::Limits;
use mexcheck::evidence::progression::{
    Length, Progression, RunEvaluator, RunOracle, constants, divisions_needing_a_stride,
};
use mexcheck_language::budget::Budget;
use mexcheck_language::evaluate::{Evaluator, NothingKnown};
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Part, Term, Var};

const N: Var = 0;

struct OnRun {
    values: Progression,
    length: i128,
}

/// A term in `n`.
fn term(text: &str) -> Term {
    let mut scope = Scope::default();
    assert_eq!(scope.bind("n").unwrap(), N);
    scope.term(text).unwrap()
}

/// The result on the points from `start`, with the length that it holds for.
fn on_run(term: &Term, start: i128, step: i128) -> OnRun {
    let budget = Budget::new(Limits::default());
    let mut evaluator = Evaluator::new(&budget);
    evaluator.set(N, start);
    let mut run = RunEvaluator {
        evaluator: &mut evaluator,
        oracle: &mut NothingKnown,
        var: Some(N),
        step,
        length: Length::ENDLESS,
    };
    let values = run.value(term).unwrap();
    OnRun {
        values,
        length: run.length.points(),
    }
}

fn at_point(term: &Term, value: i128) -> i128 {
    let budget = Budget::new(Limits::default());
    let mut evaluator = Evaluator::new(&budget);
    evaluator.set(N, value);
    evaluator.value(term).unwrap()
}

#[test]
fn a_run_has_the_values_of_its_points() {
    #[rustfmt::skip]
    let terms = [
        "n + n - 3", "3 * n * 2", "n * n", "(n - 2) * (1 - n)", "n div 4", "(1 - 3 * n) div 2", "n mod 4", "(2 - n) mod 3",
        "7 div max(1, n)", "7 mod max(1, n)", "min(n, 4 - n)", "max(2 * n, n + 3)", "n xor 1", "n xor n", "sum 0 <= u <= n: u",
        "if n <= 2 then n else 9", "if 2 * n = n + 3 then 1 else n", "if n > 0 and n != 4 or n = -3 then n else 7",
        "if n = 1 iff n > 0 then 0 else 1", "popcount(n + 100)", "n + isqrt(17)",
    ];
    for (text, tree) in terms.map(|text| (text, term(text))) {
        for (start, step) in (-6..7).flat_map(|start| [-3, -1, 1, 2, 5].map(|step| (start, step))) {
            let OnRun { values, length } = on_run(&tree, start, step);
            assert!(length >= 1);
            for t in (0..length.min(12)).chain([length.min(1 << 40) - 1]) {
                assert_eq!(
                    values.first + values.step * t,
                    at_point(&tree, start + step * t),
                    "{text} from {start} by {step}, at {t}"
                );
            }
        }
    }
}

#[test]
fn a_run_is_cut_only_where_its_form_changes() {
    let endless = Length::ENDLESS.points();
    let cases = [
        ("n div 4", 1, 1, 3),
        ("n div 4", 1, 4, endless),
        ("2 * n * 3 + (5 xor 6)", 1, 4, endless),
        ("min(10, n div 4)", 1, 4, 10),
        ("if 0 <= n then 1 else 0", 0, 1, endless),
        ("if n = 9 then 1 else 0", 0, 1, 9),
        ("if n <= 9 then 1 else 0", 0, 1, 10),
        ("if n <= pow(2, 100) then 1 else 0", 1, 1, 1 << 100),
        ("if n <= pow(2, 125) then 1 else 0", 0, 1, (1 << 120) + 1),
        ("if 3 <= n div 4 then 1 else 0", 0, 1, 12),
        ("n * n", 0, 1, 1),
    ];
    for (text, start, step, length) in cases {
        assert_eq!(on_run(&term(text), start, step).length, length, "{text}");
    }
}

#[test]
fn each_division_needs_a_stride_but_a_quotient_that_is_an_upper_bound() {
    let formula = term("if n mod 2 <= (n div 3) div 4 then n div 5 else n");
    let found = divisions_needing_a_stride(Part::Term(&formula));
    assert_eq!(
        found,
        ["n mod 2", "n div 3", "n div 5"].map(term).each_ref()
    );
}

#[test]
fn with_nothing_known_a_run_has_no_outcome_and_no_value() {
    let (at, mut length) = (constants(&[3]), Length::ENDLESS);
    let outcome = RunOracle::is_p(&mut NothingKnown, &at, &mut length);
    let value = RunOracle::grundy(&mut NothingKnown, &at, &mut length);
    let refusals = [outcome.unwrap_err(), value.unwrap_err()];
    assert_eq!(
        refusals.map(|error| error.to_string()),
        ["nothing is known here about (3)"; 2]
    );
}

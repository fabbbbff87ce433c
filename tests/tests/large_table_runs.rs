//! Random terms on a run of points, against evaluation one point at a time.

use mexcert_problem::full_budget;
use mexcheck::evidence::progression::{AtOnePoint, Length, Progression, RunEvaluator, RunOracle};
use mexcheck_language::arithmetic::{Binary, Int, Unary};
use mexcheck_language::builtin::Builtin;
use mexcheck_language::error::{Fault, Need, Result};
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::tree::{Condition, Function, Range, Term, TermKind, Values, Var};
use proptest::prelude::{Just, Strategy};
use proptest::sample::select;
use proptest::{prop_assert, prop_assert_eq, prop_oneof, proptest};

const RUNNING: Var = 0;
const FIXED: Var = 1;
const BOUND: Var = 2;

fn condition(
    term: impl Strategy<Value = Term> + Clone + 'static,
) -> impl Strategy<Value = Condition> + Clone {
    let sides = (term.clone(), term);
    let comparison = prop_oneof![
        sides.clone().prop_map(|(a, b)| a.at_most(&b)),
        sides.prop_map(|(a, b)| a.equals(&b)),
    ];
    let pair = (comparison.clone(), comparison.clone());
    prop_oneof![
        3 => comparison,
        1 => pair.clone().prop_map(|(a, b)| Condition::and([!a, b])),
        1 => pair.clone().prop_map(|(a, b)| a.implies(b)),
        1 => pair.prop_map(|(a, b)| a.iff(!b)),
    ]
}

fn term() -> impl Strategy<Value = Term> {
    use Binary::{Add, BitAnd, Div, Gcd, Max, Min, Mod, Mul, Pow, Sub, Xor};
    let numbers = prop_oneof![8 => -7..8_i128, 1 => select(vec![Int::MAX, Int::MIN, 1 << 64])];
    let leaf = prop_oneof![
        4 => Just(Term::var(RUNNING)),
        1 => Just(Term::var(FIXED)),
        4 => numbers.prop_map(Term::number),
    ];
    leaf.prop_recursive(4, 24, 3, |term| {
        let binary = |ops: &'static [Binary], right| {
            (select(ops), term.clone(), right).prop_map(|(op, a, b)| Term::binary(op, a, b))
        };
        let unary = select(vec![Unary::Isqrt, Unary::Popcount, Unary::OddPart]);
        let range = Range { var: BOUND, values: Values::Between(Term::number(0), Term::number(2)) };
        let fib = |a| Term::new(TermKind::Call(Function::Builtin(Builtin::Fib), vec![a]));
        let provided = |(test, a)| Term::new(TermKind::Provided(Need::Index, test, a));
        prop_oneof![
            16 => binary(&[Add, Sub, Mul, Div, Mod, Min, Max], term.clone()),
            6 => binary(&[Div, Mod], (1..9_i128).prop_map(Term::number).boxed()),
            2 => binary(&[Xor, BitAnd, Gcd, Pow], term.clone()),
            2 => (unary, term.clone()).prop_map(|(op, a)| Term::unary(op, a)),
            1 => term.clone().prop_map(|a| Term::grundy(vec![a])),
            6 => (condition(term.clone()), term.clone(), term.clone()).prop_map(|(test, a, b)| Term::if_else(test, a, b)),
            2 => term.clone().prop_map(move |body| Term::new(TermKind::Sum(range.clone(), body))),
            1 => term.clone().prop_map(fib),
            2 => (condition(term.clone()), term.clone()).prop_map(provided),
        ]
    })
}

/// The heaps up to 5 have the value 1, and the others 0.
struct SmallHeaps;

impl RunOracle for SmallHeaps {
    fn is_p(&mut self, at: &[Progression], length: &mut Length) -> Result<bool> {
        Ok(self.grundy(at, length)? == 0)
    }

    fn grundy(&mut self, at: &[Progression], length: &mut Length) -> Result<Int> {
        // The checker's own evaluation of `n <= 5` shortens the run.
        let budget = full_budget();
        let mut evaluator = Evaluator::new(&budget);
        evaluator.set(RUNNING, at[0].first);
        let mut run = RunEvaluator {
            evaluator: &mut evaluator,
            oracle: self,
            var: Some(RUNNING),
            step: at[0].step,
            length: *length,
        };
        let is_small = run.holds(&Term::var(RUNNING).at_most(&Term::number(5)))?;
        *length = run.length;
        Ok(is_small.into())
    }
}

/// The values on points from `start`, with the length that they hold for.
fn on_run(term: &Term, start: Int, step: Int) -> Result<(Progression, Int)> {
    let budget = full_budget();
    let mut evaluator = Evaluator::new(&budget);
    evaluator.set_all(&[RUNNING, FIXED], &[start, 3]);
    let mut run = RunEvaluator {
        evaluator: &mut evaluator,
        oracle: &mut SmallHeaps,
        var: Some(RUNNING),
        step,
        length: Length::ENDLESS,
    };
    Ok((run.value(term)?, run.length.points()))
}

fn at_point(term: &Term, value: Int) -> Result<Int> {
    let budget = full_budget();
    let mut evaluator = Evaluator::new(&budget);
    evaluator.set_all(&[RUNNING, FIXED], &[value, 3]);
    evaluator.value_with(term, &mut AtOnePoint(&mut SmallHeaps))
}

proptest! {
    #![proptest_config(mexcert_tests::seeded(20_000))]

    #[test]
    fn a_run_has_the_values_of_its_points(term in term(), start in -20..20_i128, step in -5..9_i128) {
        let (values, length) = match on_run(&term, start, step) {
            Ok(found) => found,
            Err(error) => {
                prop_assert_eq!(at_point(&term, start).unwrap_err().to_string(), error.to_string());
                return Ok(());
            }
        };
        prop_assert!(length >= 1);
        for t in (0..length.min(40)).chain([length.min(1 << 40) - 1]) {
            let on_the_run = values.first.wrapping_add(values.step.wrapping_mul(t));
            match at_point(&term, start + step * t) {
                Ok(value) => prop_assert_eq!(value, on_the_run, "at t = {}", t),
                // A run is exact where a single point would overflow.
                Err(error) => {
                    let overflows = matches!(error.fault(), Fault::Overflow { .. });
                    prop_assert!(t > 0 && overflows, "{} at t = {}", error, t);
                }
            }
        }
    }
}

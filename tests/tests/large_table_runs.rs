//! Random terms on a run of points, against evaluation one point at a time.

use mexcheck::Limits;
use mexcheck_language::budget::Budget;
use mexcheck::evaluate::Machine;
use mexcheck::language::{Domain, Expr, Kind, Op, Range};
use mexcheck::run::{Points, Run};
use proptest::prelude::*;
use proptest::sample::select;

const RUNNING: usize = 0;
const FIXED: usize = 1;
const BOUND: usize = 2;

fn term() -> impl Strategy<Value = Expr> {
    let numbers = prop_oneof![8 => -7..8_i128, 1 => select(vec![i128::MAX, i128::MIN, 1 << 64])];
    let leaf = prop_oneof![4 => Just(Expr::var(RUNNING)), 1 => Just(Expr::var(FIXED)), 4 => numbers.prop_map(Expr::num)];
    leaf.prop_recursive(4, 24, 3, |term| {
        let linear = select(vec![Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Mod, Op::Min, Op::Max]);
        let other = select(vec![Op::Xor, Op::BitAnd, Op::Gcd, Op::Pow]);
        let unary = select(vec![Op::Isqrt, Op::Popcount, Op::OddPart, Op::Grundy]);
        let test = (select(vec![Op::Le, Op::Eq]), term.clone(), term.clone()).prop_map(|(op, a, b)| Expr::op(op, [a, b]));
        let joined = (select(vec![Op::And, Op::Or, Op::Iff]), test.clone(), test.clone());
        let condition = prop_oneof![test, joined.prop_map(|(op, a, b)| Expr::op(op, [!a, b]))];
        let range = Range { var: BOUND, domain: Domain::Between, terms: vec![Expr::num(0), Expr::num(2)] };
        prop_oneof![
            8 => (linear, term.clone(), term.clone()).prop_map(|(op, a, b)| Expr::op(op, [a, b])),
            3 => (select(vec![Op::Div, Op::Mod]), term.clone(), 1..9_i128).prop_map(|(op, a, b)| Expr::op(op, [a, Expr::num(b)])),
            1 => (other, term.clone(), term.clone()).prop_map(|(op, a, b)| Expr::op(op, [a, b])),
            1 => (unary, term.clone()).prop_map(|(op, a)| Expr::op(op, [a])),
            3 => (condition, term.clone(), term.clone()).prop_map(|(test, a, b)| Expr::op(Op::If, [test, a, b])),
            1 => term.prop_map(move |body| Expr::new(Kind::Sum(range.clone(), body), None)),
        ]
    })
}

/// The result on points from `start`, with the length that it holds for. `grundy(n)` stands for whether n <= 5.
fn on_run(
    expr: &Expr,
    start: i128,
    step: i128,
    length: i128,
) -> Result<(Run, i128), mexcheck::Error> {
    let budget = Budget::new(Limits::default());
    let machine = &mut Machine {
        values: vec![start, 3],
        budget: &budget,
    };
    let consult =
        &mut |_, at: &[Run], length: &mut i128| Ok(at[0].at_most(Run(5, 0), length).into());
    let mut points = Points {
        machine,
        var: Some(RUNNING),
        step,
        length,
        consult,
    };
    Ok((points.value(expr)?, points.length))
}

fn at_point(expr: &Expr, value: i128) -> Result<i128, mexcheck::Error> {
    let budget = Budget::new(Limits::default());
    Machine {
        values: vec![value, 3],
        budget: &budget,
    }
    .consulting(expr, &mut |_, at| Ok((at[0] <= 5).into()))
}

proptest! {
    #![proptest_config(mexcert_tests::seeded(20_000))]

    #[test]
    fn a_run_has_the_values_of_its_points(expr in term(), start in -20..20_i128, step in -5..9_i128) {
        match on_run(&expr, start, step, i128::MAX) {
            Err(error) => prop_assert_eq!(at_point(&expr, start).unwrap_err().to_string(), error.to_string()),
            Ok((Run(at, by), length)) => {
                prop_assert!(length >= 1);
                for t in (0..length.min(40)).chain([length.min(1 << 40) - 1]) {
                    match at_point(&expr, start + step * t) {
                        Ok(value) => prop_assert_eq!(value, at.wrapping_add(by.wrapping_mul(t)), "at t = {}", t),
                        // A run is exact where a single point would overflow.
                        Err(error) => prop_assert!(t > 0 && error.rule() == "overflow", "{} at t = {}", error, t),
                    }
                }
            }
        }
    }
}

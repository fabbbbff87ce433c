//! The solver on a problem that plain splits never finish, and against enumeration.

use super::*;
use num_integer::Integer;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

fn at_least(solver: &mut Solver, coefficients: &[i128], bound: i128) -> Literal {
    let divisor = coefficients.iter().fold(0, |divisor, c| c.gcd(&divisor));
    let form = coefficients
        .iter()
        .map(|c| c / divisor)
        .enumerate()
        .filter(|&(_, c)| c != 0)
        .collect();
    solver.literal(form, Integer::div_ceil(&bound, &divisor))
}

fn with_unknowns(count: usize) -> Solver {
    let mut solver = Solver::default();
    (0..count).for_each(|_| _ = solver.new_unknown(0));
    solver
}

#[test]
fn a_clash_of_parities_is_refuted_on_an_unbounded_range() {
    let mut solver = with_unknowns(3);
    for (form, bound) in [
        ([1, -2, 0], 0),
        ([-1, 2, 0], 0),
        ([1, 0, -2], 1),
        ([-1, 0, 2], -1),
    ] {
        let literal = at_least(&mut solver, &form, bound);
        solver.add_clause(vec![literal], 0);
    }
    assert!(matches!(solver.solve(1_000_000), Ok(Answer::Refuted(_))));
}

#[test]
fn random_clauses_in_a_box_agree_with_enumeration() {
    let mut random = Pcg32::seed_from_u64(1);
    let mut refuted = 0;
    for _ in 0..500 {
        let mut solver = with_unknowns(3);
        let mut clauses: Vec<Vec<Literal>> = Vec::new();
        for form in [
            [1, 0, 0],
            [-1, 0, 0],
            [0, 1, 0],
            [0, -1, 0],
            [0, 0, 1],
            [0, 0, -1],
        ] {
            clauses.push(vec![at_least(&mut solver, &form, -4)]);
        }
        for _ in 0..14 {
            let literal = |_| {
                let form = [
                    random.random_range(-5..=5),
                    random.random_range(-5..=5),
                    [-3, -1, 2][random.random_range(0..3)],
                ];
                let literal = at_least(&mut solver, &form, random.random_range(-6..=6));
                if random.random() { literal } else { !literal }
            };
            clauses.push((0..2).map(literal).collect());
        }
        clauses
            .iter()
            .for_each(|clause| solver.add_clause(clause.clone(), 0));
        let answer = solver.solve(100_000_000).unwrap();
        let holds = |point: &[i128]| {
            let inequalities = |clause: &Vec<Literal>| {
                clause
                    .iter()
                    .map(|&l| (solver.form(l), l.bound()))
                    .collect::<Vec<_>>()
            };
            let value = |form: &Form| {
                form.iter()
                    .map(|&(unknown, c)| c * point[unknown])
                    .sum::<i128>()
            };
            clauses.iter().all(|clause| {
                inequalities(clause)
                    .iter()
                    .any(|(form, bound)| value(form) >= *bound)
            })
        };
        match answer {
            Answer::Model(point) => assert!(holds(&point)),
            Answer::Refuted(_) => {
                refuted += 1;
                assert!(!(0..729).any(|i| holds(&[i % 9 - 4, i / 9 % 9 - 4, i / 81 - 4])));
            }
        }
    }
    assert!((50..450).contains(&refuted), "{refuted} refuted");
}

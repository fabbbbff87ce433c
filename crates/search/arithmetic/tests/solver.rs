//! The solver against enumeration, with each step of its refutations checked, and at its limits.

use mexcert_arithmetic::{Answer, ClauseId, GaveUp, Literal, Multiple, Origin, Solver};
use num_integer::Integer;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

type Point = [i128; 3];

/// The random problems have their solutions in the box of this radius.
const RADIUS: i128 = 4;

fn three_unknowns() -> Solver {
    let mut solver = Solver::default();
    for _ in 0..3 {
        solver.new_unknown(0);
    }
    solver
}

fn at_least(solver: &mut Solver, coefficients: [i128; 3], bound: i128) -> Literal {
    let divisor = coefficients.iter().fold(0, |divisor, c| c.gcd(&divisor));
    let form = coefficients.iter().map(|c| c / divisor).enumerate();
    let form = form.filter(|&(_, c)| c != 0).collect();
    solver.literal(form, Integer::div_ceil(&bound, &divisor))
}

fn require(solver: &mut Solver, coefficients: [i128; 3], bound: i128) {
    let literal = at_least(solver, coefficients, bound);
    solver.add_clause(vec![literal], 0);
}

fn holds(solver: &Solver, clause: &[Literal], point: &[i128]) -> bool {
    clause.iter().any(|&literal| {
        let form = solver.form(literal);
        let value: i128 = form.iter().map(|&(unknown, c)| c * point[unknown]).sum();
        value >= literal.bound()
    })
}

fn points_of_the_box() -> Vec<Point> {
    let mut points = Vec::new();
    for x in -RADIUS..=RADIUS {
        for y in -RADIUS..=RADIUS {
            points.extend((-RADIUS..=RADIUS).map(|z| [x, y, z]));
        }
    }
    points
}

fn is_absurd(solver: &Solver, sum: &[Multiple]) -> bool {
    let mut coefficients = [0; 3];
    let mut bound = 0;
    for multiple in sum {
        let factor = i128::from(multiple.factor);
        for (unknown, coefficient) in solver.form(multiple.literal) {
            coefficients[unknown] += factor * coefficient;
        }
        bound += factor * multiple.literal.bound();
    }
    coefficients == [0; 3] && bound > 0
}

/// Whether the premises, taken once each and in their order, contradict the negation of the clause.
fn propagates(solver: &Solver, clause: &[Literal], premises: &[ClauseId]) -> bool {
    let mut known: Vec<Literal> = clause.iter().map(|&literal| !literal).collect();
    for &premise in premises {
        let is_false = |literal: &Literal| {
            let negation = !*literal;
            known.iter().any(|&other| {
                solver.form(other) == solver.form(negation) && other.bound() >= negation.bound()
            })
        };
        let mut open = solver.clause(premise).literals.clone();
        open.retain(|literal| !is_false(literal));
        match open[..] {
            [] => return true,
            [only] => known.push(only),
            _ => {}
        }
    }
    false
}

fn assert_explained(solver: &Solver, empty: ClauseId) {
    assert_eq!(solver.clause(empty).literals, []);
    for id in 0..=empty {
        let clause = solver.clause(id);
        match &clause.origin {
            Origin::Given(_) => {}
            Origin::Linear(sum) => {
                assert!(is_absurd(solver, sum), "{clause:?}");
                assert!(
                    sum.iter()
                        .all(|each| clause.literals.contains(&!each.literal))
                );
            }
            Origin::Resolved(premises) => {
                assert!(premises.iter().all(|&premise| premise < id));
                assert!(propagates(solver, &clause.literals, premises), "{clause:?}");
            }
        }
    }
}

/// `x = 2 * y` and `x = 2 * z + 1`. Splits on single unknowns never refute it.
fn clash_of_parities() -> Solver {
    let mut solver = three_unknowns();
    require(&mut solver, [1, -2, 0], 0);
    require(&mut solver, [-1, 2, 0], 0);
    require(&mut solver, [1, 0, -2], 1);
    require(&mut solver, [-1, 0, 2], -1);
    solver
}

#[test]
fn a_clash_of_parities_is_refuted_after_a_pause() {
    let mut solver = clash_of_parities();
    assert_eq!(solver.solve(1), Err(GaveUp::OutOfWork));
    let Ok(Answer::Refuted(empty)) = solver.solve(1_000_000) else {
        panic!("expected a refutation")
    };
    assert_explained(&solver, empty);
}

#[test]
fn numbers_that_grow_too_large_end_the_search() {
    let mut solver = three_unknowns();
    require(&mut solver, [1, 0, 0], 1 << 40);
    require(&mut solver, [-(1 << 20), 1, 0], 0);
    require(&mut solver, [0, -(1 << 20), 1], 0);
    assert_eq!(solver.solve(1_000_000), Err(GaveUp::TooLarge));
}

fn random_literal(solver: &mut Solver, random: &mut Pcg32) -> Literal {
    let coefficients = [
        random.random_range(-5..=5),
        random.random_range(-5..=5),
        [-3, -1, 2][random.random_range(0..3)],
    ];
    let literal = at_least(solver, coefficients, random.random_range(-6..=6));
    if random.random() { literal } else { !literal }
}

fn random_clauses_in_the_box(solver: &mut Solver, random: &mut Pcg32) -> Vec<Vec<Literal>> {
    let mut clauses = Vec::new();
    for unknown in 0..3 {
        for sign in [1, -1] {
            clauses.push(vec![solver.literal(vec![(unknown, sign)], -RADIUS)]);
        }
    }
    for _ in 0..14 {
        clauses.push(vec![
            random_literal(solver, random),
            random_literal(solver, random),
        ]);
    }
    clauses
}

#[test]
fn random_clauses_agree_with_enumeration() {
    let mut random = Pcg32::seed_from_u64(1);
    let points = points_of_the_box();
    let mut refuted = 0;
    for _ in 0..500 {
        let mut solver = three_unknowns();
        let clauses = random_clauses_in_the_box(&mut solver, &mut random);
        for clause in &clauses {
            solver.add_clause(clause.clone(), 0);
        }
        let answer = solver.solve(100_000_000).unwrap();
        let is_model = |point: &[i128]| clauses.iter().all(|clause| holds(&solver, clause, point));
        match answer {
            Answer::Model(point) => assert!(is_model(&point)),
            Answer::Refuted(empty) => {
                assert!(!points.iter().any(|point| is_model(point)));
                assert_explained(&solver, empty);
                refuted += 1;
            }
        }
    }
    assert!((50..450).contains(&refuted), "{refuted} refuted");
}

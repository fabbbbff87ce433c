//! Whatever lemma the checker accepts is true: random ones are proved, then altered, and evaluated at random integers.

use mexcert_problem::{Deadline, Fuel, Host, Neighbours, Problem, full_budget};
use mexcert_tests::{checked, problem, seeded};
use mexcheck::certificate::Case;
use mexcheck::evidence::Evidence;
use mexcheck::proof::Proof;
use mexcheck::proof::induction::axioms_of;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::syntax::Grammar;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use std::cell::Cell;

/// A term in a and b, with its own evaluator. Each is defined at all integers.
#[derive(Clone, Debug)]
enum Term {
    Var(usize),
    Num(i64),
    Op(usize, Box<Term>, Box<Term>),
}

type Meaning = fn(i64, i64) -> i64;

const OPERATIONS: [(&str, Meaning); 13] = [
    ("A + B", |a, b| a + b),
    ("A - B", |a, b| a - b),
    ("A * B", |a, b| a * b),
    ("A xor B", |a, b| a ^ b),
    ("A & B", |a, b| a & b),
    ("A | B", |a, b| a | b),
    ("min(A, B)", i64::min),
    ("max(A, B)", i64::max),
    ("A div 2", |a, _| a >> 1),
    ("A mod 4", |a, _| a & 3),
    ("A div (abs(B) + 1)", |a, b| {
        (a as f64 / (b.abs() + 1) as f64).floor() as i64
    }),
    ("odd_part(max(A, 1))", |a, _| {
        a.max(1) >> a.max(1).trailing_zeros()
    }),
    ("if 2 * A < 3 * B or A = 1 then A else -B", |a, b| {
        if 2 * a < 3 * b || a == 1 { a } else { -b }
    }),
];

impl Term {
    fn text(&self) -> String {
        match self {
            Term::Var(index) => ["a", "b"][*index].into(),
            Term::Num(value) => format!("({value})"),
            Term::Op(op, a, b) => format!(
                "({})",
                OPERATIONS[*op]
                    .0
                    .replace('A', &a.text())
                    .replace('B', &b.text())
            ),
        }
    }

    fn value(&self, at: [i64; 2]) -> i64 {
        match self {
            Term::Var(index) => at[*index],
            Term::Num(value) => *value,
            Term::Op(op, a, b) => OPERATIONS[*op].1(a.value(at), b.value(at)),
        }
    }
}

fn term() -> impl Strategy<Value = Term> {
    let leaf =
        prop_oneof![3 => (0..2_usize).prop_map(Term::Var), 1 => (-3..4_i64).prop_map(Term::Num)];
    let op = |inner: BoxedStrategy<Term>| {
        (0..OPERATIONS.len(), inner.clone(), inner)
            .prop_map(|(op, a, b)| Term::Op(op, a.into(), b.into()))
    };
    op(leaf.prop_recursive(1, 3, 2, op).boxed())
}

/// `a >= least[0] and b >= least[1] implies left <= right + gap`, where a bound that is absent is left out.
#[derive(Clone, Debug)]
struct Lemma {
    least: [Option<i64>; 2],
    left: Term,
    right: Term,
    gap: i64,
}

impl Lemma {
    fn text(&self) -> String {
        let bounds = ["a", "b"]
            .iter()
            .zip(self.least)
            .filter_map(|(name, least)| Some(format!("{name} < {} or ", least?)));
        format!(
            "{}{} <= {} + {}",
            bounds.collect::<String>(),
            self.left.text(),
            self.right.text(),
            self.gap
        )
    }

    /// The least gap with which it holds at these points.
    fn needed(&self, points: &[[i64; 2]]) -> i64 {
        let covered = points.iter().filter(|at| {
            at.iter()
                .zip(self.least)
                .all(|(&value, least)| Some(value) >= least)
        });
        covered
            .map(|&at| self.left.value(at) - self.right.value(at))
            .max()
            .unwrap_or(0)
    }

    /// Each is a little stronger, and most are false.
    fn altered(&self) -> Vec<Lemma> {
        let [a, b] = self.least;
        let wider = [
            [None, b],
            [a, None],
            [a.map(|a| a - 1), b],
            [a, b.map(|b| b - 1)],
        ];
        let mut altered: Vec<Lemma> = wider
            .into_iter()
            .map(|least| Lemma {
                least,
                ..self.clone()
            })
            .collect();
        altered.push(Lemma {
            gap: self.gap - 1,
            ..self.clone()
        });
        if let Term::Op(_, a, b) = &self.left {
            altered.extend((0..OPERATIONS.len()).map(|op| Lemma {
                left: Term::Op(op, a.clone(), b.clone()),
                ..self.clone()
            }));
        }
        altered
    }
}

fn square(radius: i64) -> Vec<[i64; 2]> {
    (-radius..=radius)
        .flat_map(|a| (-radius..=radius).map(move |b| [a, b]))
        .collect()
}

/// Whether the checker accepts the case once its last lemma has this statement.
fn accepts(problem: &Problem, mut case: Case, lemma: &Lemma) -> bool {
    let Evidence::Invariant(invariant) = &mut case.evidence else {
        panic!("expected an invariant")
    };
    let Proof::Induction(proof) = &mut invariant.by else {
        panic!("expected induction")
    };
    proof.lemmas.last_mut().unwrap().statement = lemma.text();
    checked(problem, &case).is_ok()
}

#[test]
fn accepted_lemmas_hold_at_random_integers() {
    let (proved, refused) = (Cell::new(0), Cell::new(0));
    let least = || proptest::option::of(-2..3_i64);
    let points = proptest::collection::vec([-300..300_i64, -300..300_i64], 200);
    let config = seeded(100);
    let cases = config.cases;
    let test = |(least, left, right, mut points): ([Option<i64>; 2], Term, Term, Vec<[i64; 2]>)| {
        // The gap is as tight as small values allow, so the lemma is often true and never by much.
        let mut lemma = Lemma {
            least,
            left,
            right,
            gap: 0,
        };
        lemma.gap = lemma.needed(&square(5));
        let hint = format!(
            "lemma random(a, b) over integers: {} by induction on a, b",
            lemma.text()
        );
        let problem = problem(
            &format!("game g position (n) claim c: P proof c {hint}"),
            "c",
            &[],
            None,
        );
        let Ok(case) = mexcert_induction::prove(
            &problem,
            Neighbours::none(),
            &[],
            &mut Fuel::new(40_000_000, &Deadline::never(&Host::plain())),
        ) else {
            return Ok(());
        };
        prop_assert!(accepts(&problem, case.clone(), &lemma));
        proved.set(proved.get() + 1);
        points.extend(square(8));
        for lemma in lemma.altered().iter().chain([&lemma]) {
            let is_accepted = accepts(&problem, case.clone(), lemma);
            prop_assert!(
                !is_accepted || lemma.needed(&points) <= lemma.gap,
                "accepted: {}",
                lemma.text()
            );
            refused.set(refused.get() + u32::from(!is_accepted));
        }
        Ok(())
    };
    TestRunner::new(config)
        .run(&([least(), least()], term(), term(), points), test)
        .unwrap();
    assert!(
        proved.get() > cases / 12 && refused.get() > cases / 2,
        "{proved:?} proved, {refused:?} refused"
    );
}

#[test]
fn the_axioms_are_defined_and_true_at_small_integers() {
    let budget = full_budget();
    let mut evaluator = Evaluator::new(&budget);
    for (name, axiom) in axioms_of(Grammar::Second).unwrap() {
        for [a, b] in square(20) {
            evaluator.set_all(axiom.vars(), &[a, b, a * b - 7].map(i128::from));
            assert_eq!(
                evaluator.holds(axiom.statement()).ok(),
                Some(true),
                "{name} at {a}, {b}"
            );
        }
    }
}

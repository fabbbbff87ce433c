//! Random formulas, decided by automata and compared with direct evaluation at each position of a small square.

use mexcert_automata::{Attempt, Guess, Numeration, attempt};
use mexcert_problem::{Candidate, Fuel, Problem, Stop};
use mexcert_tests::{checked_at, problem, seeded};
use mexcheck::certificate::Case;
use mexcheck::evidence::invariant::{InvariantTrees, ValueFormula};
use mexcheck::{Limits, Verdict};
use mexcheck_language::budget::Budget;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::tree::{Condition, Term};
use proptest::prelude::*;
use proptest::sample::select;

const SIDE: i128 = 5;

type Text = BoxedStrategy<String>;

/// A term in the coordinates and in the choices `u0` to `u{bound - 1}`.
fn term(numeration: Numeration, bound: usize, depth: u32) -> Text {
    let names: Vec<String> = ["x".into(), "y".into()]
        .into_iter()
        .chain((0..bound).map(|i| format!("u{i}")))
        .collect();
    let number =
        select(vec![-130, -7, -2, -1, 0, 1, 2, 3, 5, 64, 99]).prop_map(|n| format!("({n})"));
    let leaf = prop_oneof![3 => select(names), 1 => number].boxed();
    if depth == 0 {
        return leaf;
    }
    let mut forms = vec![
        "(A + B)",
        "(A - B)",
        "(A - B)",
        "(K * A)",
        "(A * (-K))",
        "(A div K)",
        "(A mod K)",
    ];
    forms.extend([
        "min(A, B)",
        "max(A, B)",
        "abs(A - B)",
        "(if A <= K then A else B)",
    ]);
    match numeration {
        Numeration::Base(2) => forms.extend([
            "(A xor B)",
            "(A & B)",
            "(A | B)",
            "(A xor B xor A)",
            "(A & B & A)",
        ]),
        Numeration::Fibonacci => forms.extend(["floor_phi(abs(A))"; 3]),
        Numeration::Base(_) | Numeration::Supplied(_) => {}
    }
    let part = term(numeration, bound, depth - 1);
    let compound = (select(forms), part.clone(), part, 1..4_u32).prop_map(|(form, a, b, k)| {
        form.replace('K', &k.to_string())
            .replace('A', &a)
            .replace('B', &b)
    });
    prop_oneof![1 => leaf, 4 => compound].boxed()
}

fn condition(numeration: Numeration, bound: usize, depth: u32) -> Text {
    let side = |depth| term(numeration, bound, depth);
    let comparison = (side(2), select(vec!["=", "!=", "<", "<="]), side(1));
    let comparison = comparison
        .prop_map(|(a, relation, b)| format!("({a} {relation} {b})"))
        .boxed();
    if depth == 0 {
        return comparison;
    }
    let part = condition(numeration, bound, depth - 1);
    let forms = vec![
        "(A and B)",
        "(A or B)",
        "(A iff B)",
        "(not A)",
        "(if A then B else x < y)",
    ];
    let connective = (select(forms), part.clone(), part)
        .prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b));
    let forms = vec![
        "(exists A <= U <= B: C)",
        "(all A < U < B: C)",
        "(exists U in {A, B}: C)",
    ];
    let quantifier = (
        select(forms),
        side(1),
        side(1),
        condition(numeration, bound + 1, depth - 1),
    )
        .prop_map(move |(form, a, b, body)| {
            form.replace('U', &format!("u{bound}"))
                .replace('A', &a)
                .replace('B', &b)
                .replace('C', &body)
        });
    prop_oneof![1 => comparison, 2 => connective, 3 => quantifier].boxed()
}

fn stating(body: &str) -> Problem {
    problem(
        &format!("game g position (x, y) move (x - 1, y) claim c: {body}"),
        "c",
        &[],
        None,
    )
}

fn decided(problem: &Problem, numeration: Numeration) -> Result<Case, TestCaseError> {
    let invariant = Candidate(InvariantTrees {
        region: Condition::truth(false),
        formula: ValueFormula::Grundy(Term::number(0)),
        measure: vec![],
    });
    let guess = Guess {
        numeration,
        given: vec![],
        invariant,
    };
    match Fuel::unlimited().share(100_000_000, |fuel| attempt(problem, &[], &guess, fuel)) {
        Ok(Attempt::Proved(case)) => Ok(case),
        Err(Stop::OutOfFuel) => Err(TestCaseError::reject("too costly for a quick test")),
        other => Err(TestCaseError::fail(format!("{other:?}"))),
    }
}

fn verdict(problem: &Problem, case: &Case, covered: [i128; 2]) -> Result<Verdict, TestCaseError> {
    checked_at(problem, case, &covered).map_err(|error| match error.rule() {
        "memory-limit" => TestCaseError::reject("too costly for a quick test"),
        _ => TestCaseError::fail(error.to_string()),
    })
}

/// The formula's truth table is proved, and with one entry changed it is refuted at that entry.
fn agrees(
    numeration: Numeration,
    formula: &str,
    corner: i128,
    changed: usize,
) -> Result<(), TestCaseError> {
    let square: Vec<[i128; 2]> = (0..SIDE * SIDE)
        .map(|index| [corner + index / SIDE, index % SIDE])
        .collect();
    let (statement, budget) = (stating(formula).statement, Budget::new(Limits::default()));
    let holds = |at: &[i128; 2]| {
        Evaluator::new(&budget)
            .satisfies(&statement.game.coordinates, at, &statement.claim.body)
            .unwrap()
    };
    let mut table: Vec<bool> = square.iter().map(holds).collect();
    let claim = |table: &[bool]| {
        let entries = (0..)
            .zip(table)
            .filter(|(_, holds)| **holds)
            .map(|(index, _)| format!(", {index}"));
        let (index, entries) = (
            format!("{SIDE} * (x - {corner}) + y"),
            entries.collect::<String>(),
        );
        stating(&format!(
            "{formula} iff {index} in {{-1{entries}}} where 0 <= x - {corner} < {SIDE} and y < {SIDE}"
        ))
    };
    let right = claim(&table);
    let proof = decided(&right, numeration)?;
    prop_assert_eq!(verdict(&right, &proof, square[0])?, Verdict::Proved);

    table[changed] = !table[changed];
    let (wrong, [x, y]) = (claim(&table), square[changed]);
    let refutation = decided(&wrong, numeration)?;
    prop_assert_eq!(
        refutation.counterexample.clone(),
        Some(format!("({x}, {y})"))
    );
    prop_assert_eq!(verdict(&wrong, &refutation, square[0])?, Verdict::Refuted);
    prop_assert!(checked_at(&wrong, &proof, &square[0]).is_err());
    Ok(())
}

fn formulas() -> impl Strategy<Value = (Numeration, String)> {
    let bases = [2, 2, 2, 3].map(Numeration::Base);
    select([&bases[..], &[Numeration::Fibonacci]].concat())
        .prop_flat_map(|chosen| (Just(chosen), condition(chosen, 0, 2)))
}

/// A comparison about digits in the base, which is defined wherever the exponent `i` is a natural number.
fn about_digits(base: u32, exponents: Vec<&'static str>) -> Text {
    let mut forms = vec![
        "digit(abs(A), Q, E) R K",
        "(A div pow(Q, E + 1)) mod K R 1",
        "A div pow(Q, E) R K - 2",
        "A mod pow(Q, E) R B",
        "pow(Q, E) R A",
        "pow(Q, max(E - K, 0)) R B",
        "2 * E + K R 2 * F",
        "E - K R F",
        "K R 2 * E",
        "(E + 2 * F + x) mod K R 1",
        "digit(abs(A), 5, 1) R K",
    ];
    if base == 2 {
        forms.extend([
            "popcount(abs(A)) R K",
            "(popcount(abs(A)) - popcount(y)) mod K R 1",
            "odd_part(abs(A) + 1) R 2 * K - 1",
            "odd_part(abs(A) + 1) mod 4 R K",
            "(x + 1) div odd_part(x + 1) R B",
        ]);
    }
    let side = |depth| term(Numeration::Base(base), 0, depth);
    let terms = (
        side(1),
        side(0),
        select(exponents.clone()),
        select(exponents),
    );
    (select(forms), terms, select(vec!["=", "<", "<="]), 1..4_u32)
        .prop_map(move |(form, (a, b, e, f), relation, k)| {
            let text = form.replace('A', &a).replace('B', &b);
            let text = text.replace('E', e).replace('F', f).replace('R', relation);
            format!("({})", text.replace('K', &k.to_string()))
        })
        .boxed()
}

fn digit_formula(base: u32) -> Text {
    let mut exponents = vec![
        "valuation(x + 1, Q)",
        "valuation(y + 2, Q)",
        "(least j: digit(x, Q, j) = 0)",
    ];
    let mut forms = vec![
        "D",
        "D",
        "(exists 0 <= i <= valuation(x + 2, Q) + 1: C)",
        "(all valuation(y + 1, Q) <= i < 4: C)",
        "(exists -2 <= i <= 20: i >= 0 and pow(Q, i) <= x and C)",
        "(exists 0 <= i <= x: pow(Q, i) <= x and C)",
        "(all 0 <= i < bit_length(x): digit(x, Q, i) = 0 or C)",
        "(exists 1 <= i <= 2: pow(Q, i) > y and C)",
    ];
    if base == 2 {
        exponents.push("bit_length(x)");
        forms.push("(exists bit_length(y) < i <= bit_length(x): C)");
    }
    let outer = about_digits(base, exponents.clone());
    exponents.extend(["i"; 4]);
    (select(forms), outer, about_digits(base, exponents))
        .prop_map(move |(form, outer, inner)| {
            let text = form.replace('D', &outer).replace('C', &inner);
            text.replace('Q', &base.to_string())
        })
        .boxed()
}

fn digit_formulas() -> impl Strategy<Value = (u32, String)> {
    select(vec![2, 2, 3]).prop_flat_map(|base| (Just(base), digit_formula(base)))
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn automata_agree_with_direct_evaluation(
        (numeration, formula) in formulas(),
        corner in select(vec![0, 0, 14, 62]),
        changed in 0..(SIDE * SIDE) as usize,
    ) {
        agrees(numeration, &formula, corner, changed)?;
    }

    #[test]
    fn automata_for_digits_agree_with_direct_evaluation(
        (base, formula) in digit_formulas(),
        corner in select(vec![0, 0, 6, 14, 25, 62]),
        changed in 0..(SIDE * SIDE) as usize,
    ) {
        agrees(Numeration::Base(base), &formula, corner, changed)?;
    }
}

//! Compiled code against the checker's evaluator, on random formulas with every kind of term.
//!
//! Both must give the same truth or the same error, and consult the same positions. The formula is the argument of a
//! `P`, so its value shows among those.

use super::{fuel_of, statement};
use crate::{Limit, PlayError, PositionValues, Query};
use mexcert_problem::scatter::Scatter;
use mexcert_problem::{Stop, budget};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::error::{ConsultError, Error, Fault};
use mexcheck_language::evaluate::{Evaluator, Oracle};
use mexcheck_language::statement::Statement;
use std::collections::BTreeSet;

/// Heap n has the value n mod 3. The `where` only keeps every `let` in use.
const RULES: &str = "param k
    let rec steps(m) = if m <= 1 then 0 else 1 + steps(m div 2 - (k mod 2))
    let rec free(m) = mex {free(i), 2 * free(i) for 0 <= i < min(m, 9)}
    let rec even(m) = m = 0 or (m > 0 and m < 50 and odd(m - 1))
    let rec odd(m) = m > 0 and even(m - 1)
    let rec round(m) = if m mod 4 = 0 then 12 div m else round((m + 2) mod 4)
    let twice(a) = (sum j in {1, 2, a}: j + a)
    position (n)
    move (n - s) for s in {1, 2} where 0 = 0 or (even(n) and twice(n) = steps(n) + free(n) + round(n))";

const K: Int = 3;

/// In a form, `T` is a term, `C` a condition, `R` a range and `U` one with no bound.
/// The variable of a range is in scope in the rest of the form.
const TERMS: [&str; 32] = [
    "T + T",
    "T - T",
    "T * T",
    "T div T",
    "T mod T",
    "T xor T",
    "min(T, T)",
    "gcd(T, T)",
    "pow(T, T)",
    "isqrt(T)",
    "odd_part(T)",
    "if C then T else T",
    "grundy((T mod 40) - 1)",
    "digit(T, 3, T)",
    "valuation(T, 2)",
    "fib(T)",
    "floor_sqrt(T, 2)",
    "steps(T)",
    "free(T)",
    "round(T)",
    "twice(twice(T))",
    "[T, T, 5][T]",
    "sorted([T, 2, T])[2]",
    "sum R: T",
    "xor R: T",
    "min R: T",
    "max R, R: T",
    "count R: C",
    "mex {T, T}",
    "mex {n, 0 for R where C}",
    "least R: C",
    "least U: C",
];

const CONDITIONS: [&str; 14] = [
    "T = T",
    "T <= T",
    "T > T",
    "not C",
    "C and C",
    "C or C",
    "C iff C",
    "if C then C else C",
    "even(T)",
    "P(T mod 40)",
    "exists R: C",
    "all R: C",
    "exists U: C",
    "all U: C",
];

struct Generator {
    scatter: Scatter,
    /// The variables of ranges that are in scope.
    bound: Vec<String>,
    names_used: usize,
}

impl Generator {
    fn pick<'a>(&mut self, forms: &[&'a str]) -> &'a str {
        forms[self.scatter.below(forms.len())]
    }

    fn term(&mut self, depth: u32) -> String {
        if depth > 0 && self.scatter.below(4) > 0 {
            let form = self.pick(&TERMS);
            return self.fill(form, depth - 1);
        }
        if !self.bound.is_empty() && self.scatter.below(2) == 0 {
            return self.bound[self.scatter.below(self.bound.len())].clone();
        }
        self.pick(&["n", "n", "k", "0", "1", "2", "3", "7"]).into()
    }

    fn condition(&mut self, depth: u32) -> String {
        let comparisons = &CONDITIONS[..3];
        let form = self.pick(if depth > 0 { &CONDITIONS } else { comparisons });
        self.fill(form, depth.saturating_sub(1))
    }

    fn range(&mut self, forms: &[&str], depth: u32) -> String {
        self.names_used += 1;
        let name = format!("v{}", self.names_used);
        let form = self.pick(forms).replace('v', &name);
        let range = self.fill_bare(&form, depth);
        self.bound.push(name);
        range
    }

    fn fill(&mut self, form: &str, depth: u32) -> String {
        let outer = self.bound.len();
        let text = self.fill_bare(form, depth);
        self.bound.truncate(outer);
        format!("({text})")
    }

    fn fill_bare(&mut self, form: &str, depth: u32) -> String {
        let mut text = String::new();
        for letter in form.chars() {
            text += &match letter {
                'T' => self.term(depth),
                'C' => self.condition(depth),
                'R' => self.range(
                    &[
                        "T <= v <= T",
                        "0 <= v < T",
                        "v in {T, T, 1}",
                        "v in {4, 1, 4}",
                    ],
                    depth,
                ),
                'U' => self.range(&["v", "v >= T"], depth),
                other => other.to_string(),
            };
        }
        text
    }
}

#[derive(Debug, PartialEq)]
enum Ending {
    Truth(bool),
    Undefined(String),
    ConsultsNonPosition(Vec<Int>),
    Overflow,
}

#[derive(Debug, PartialEq)]
struct Evaluation {
    ending: Ending,
    consulted: BTreeSet<(Query, Int)>,
}

#[derive(Default)]
struct KnownValues {
    consulted: BTreeSet<(Query, Int)>,
}

impl KnownValues {
    fn value(&mut self, query: Query, at: &[Int]) -> Result<Int, Error> {
        if at[0] < 0 {
            return Err(ConsultError::NotAPosition(at.to_vec()).into());
        }
        self.consulted.insert((query, at[0]));
        Ok(at[0] % 3)
    }
}

impl Oracle for KnownValues {
    fn is_p(&mut self, at: &[Int]) -> Result<bool, Error> {
        Ok(self.value(Query::Outcome, at)? == 0)
    }

    fn grundy(&mut self, at: &[Int]) -> Result<Int, Error> {
        self.value(Query::Grundy, at)
    }
}

/// It gives nothing if the evaluation does not end soon.
fn by_the_checker(statement: &Statement, heap: Int) -> Option<Evaluation> {
    let budget = budget(20_000);
    let mut evaluator = Evaluator::new(&budget);
    evaluator.set_all(&statement.game.params, &[K]);
    evaluator.set_all(&statement.game.coordinates, &[heap]);
    let mut oracle = KnownValues::default();
    let ending = match evaluator.holds_with(&statement.claim.body, &mut oracle) {
        Ok(truth) => Ending::Truth(truth),
        Err(error) => match error.fault() {
            Fault::WorkLimit(_) => return None,
            Fault::Overflow { .. } => Ending::Overflow,
            Fault::Consult(ConsultError::NotAPosition(at)) => {
                Ending::ConsultsNonPosition(at.clone())
            }
            _ => Ending::Undefined(error.at(&[heap]).to_string()),
        },
    };
    Some(Evaluation {
        ending,
        consulted: oracle.consulted,
    })
}

fn by_compiled_code(values: &mut PositionValues, heap: Int) -> Evaluation {
    let mut consulted = BTreeSet::new();
    let result = values.holds_noting(&[heap], &mut fuel_of(100_000_000), &mut |query, at| {
        consulted.insert((query, at[0]));
    });
    let ending = match result {
        Ok(truth) => Ending::Truth(truth),
        Err(stop) => ending_of(stop),
    };
    Evaluation { ending, consulted }
}

fn ending_of(stop: Stop) -> Ending {
    match &stop {
        Stop::Game(error) => match (error.cause::<Error>().map(Error::fault), error.cause()) {
            (Some(Fault::Overflow { .. }), _) => Ending::Overflow,
            (_, Some(PlayError::ConsultsNonPosition { tuple, .. })) => {
                Ending::ConsultsNonPosition(tuple.clone())
            }
            _ => Ending::Undefined(error.to_string()),
        },
        Stop::Unsuitable(reason) => match reason.cause() {
            Some(Limit::RangeOverflows { .. } | Limit::RecursionOverflows { .. }) => {
                Ending::Overflow
            }
            _ => panic!("{stop}"),
        },
        _ => panic!("{stop}"),
    }
}

#[test]
fn compiled_code_agrees_with_the_checker() {
    let mut generator = Generator {
        scatter: Scatter::new(),
        bound: Vec::new(),
        names_used: 0,
    };
    let mut with_a_truth = 0;
    let mut with_an_error = 0;
    for _ in 0..2000 {
        let claim = format!("P({} mod 211)", generator.term(3));
        let statement = statement(RULES, &claim);
        let mut values = PositionValues::new(&statement, &[K]);
        for heap in [0, 1, 2, 5, 12] {
            let Some(expected) = by_the_checker(&statement, heap) else {
                continue;
            };
            assert_eq!(
                by_compiled_code(&mut values, heap),
                expected,
                "{claim} at {heap}"
            );
            match expected.ending {
                Ending::Truth(_) => with_a_truth += 1,
                _ => with_an_error += 1,
            }
        }
    }
    assert!(
        with_a_truth > 5000 && with_an_error > 1000,
        "{with_a_truth} truths and {with_an_error} errors"
    );
}

//! Has the checker judge one case that a method has found.

use mexcert_problem::{Deadline, Host, Problem, Question, numbers};
use mexcert_schedule::{Coverage, coverage};
use mexcheck::certificate::{Case, Certificate, Example, version_of};
use mexcheck::evidence::Evidence;
use mexcheck::{Error, Limits, Verdict};
use mexcheck_language::syntax::Grammar;

/// What the checker says of a certificate with this one case.
pub fn checked(problem: &Problem, case: &Case) -> Result<Verdict, Error> {
    let text = &problem.text;
    let grammar = problem.statement.scope.grammar();
    let question = Question::from_source(
        &text.joined(),
        grammar,
        problem.hints.clone(),
        &text.narrowing(),
    )
    .unwrap();
    let Ok(Coverage::Example(example)) = coverage(&question, &Deadline::never(&Host::plain()))
    else {
        panic!("the claim covers nothing")
    };
    judge(problem, case, example, Limits::default())
}

/// The same, for a position that the claim covers and a case that may be for another statement.
pub fn checked_at(problem: &Problem, case: &Case, position: &[i128]) -> Result<Verdict, Error> {
    // A proof for another statement can send the checker on a long walk.
    let mut limits = Limits::default();
    limits.memory = 64 << 20;
    judge(
        problem,
        case,
        Example {
            params: case.params.clone().unwrap(),
            position: numbers(position),
        },
        limits,
    )
}

fn judge(
    problem: &Problem,
    case: &Case,
    example: Example,
    limits: Limits,
) -> Result<Verdict, Error> {
    let refutes = case.counterexample.is_some() != problem.statement.claim.fails;
    let verdict = if refutes {
        Verdict::Refuted
    } else {
        Verdict::Proved
    };
    let (statement, cases) = (problem.text.clone(), vec![case.clone()]);
    let mut certificate = Certificate {
        version: version_of(problem.statement.scope.grammar()),
        statement,
        verdict,
        example,
        cases,
    };
    if matches!(case.evidence, Evidence::GrundyTable(_)) {
        certificate.version = version_of(Grammar::Second);
    }
    let check = |certificate: &Certificate| {
        mexcheck::check(&serde_json::to_vec(certificate).unwrap(), limits)
            .map(|verified| verified.verdict())
    };
    match check(&certificate) {
        // Version 2 has more rules, and its automata express more terms.
        Err(error) if !error.is_limit() && certificate.version == version_of(Grammar::First) => {
            certificate.version = version_of(Grammar::Second);
            check(&certificate)
        }
        answer => answer,
    }
}

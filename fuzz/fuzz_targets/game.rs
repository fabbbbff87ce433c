//! Any bytes as a game file: each claim gives a statement and its hints, or the file gives an error with a place in its text.
#![no_main]

use mexcert_notation::{Diagnostic, GameFile, decode, print_in_claim};
use mexcert_problem::{Narrowing, Problem, Question};

/// Reads the claim with 2 for each parameter that a length depends on, and then with such lengths left open.
fn errors_of_claim(file: &GameFile, claim: &str) -> Vec<Diagnostic> {
    file.caption(claim);
    let problems = match Question::new(file, claim, &Narrowing::default()) {
        Ok(question) => {
            let at_two = question.problem_at(&vec![2; question.parameters.vars.len()]);
            let open = question
                .has_open_lengths()
                .then(|| question.problem_with_codes());
            [at_two].into_iter().chain(open).collect()
        }
        Err(error) => vec![Err(error)],
    };
    let errors = problems.into_iter().filter_map(|problem| match problem {
        Ok(problem) => error_of_hints(file, claim, &problem),
        Err(error) => Some(file.locate(Some(claim), &error, error.span())),
    });
    errors.collect()
}

fn error_of_hints(file: &GameFile, claim: &str, problem: &Problem) -> Option<Diagnostic> {
    let statement = &problem.statement;
    print_in_claim(&statement.claim.body, statement);
    problem.hints.measures(statement);
    let error = problem.hints.given(statement).err()?;
    Some(file.locate(Some(claim), &error, error.span()))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = decode(bytes);
    let places: Vec<_> = match GameFile::parse(&text) {
        Ok(file) => {
            let errors = file
                .claims()
                .flat_map(|claim| errors_of_claim(&file, claim));
            let warnings = file.warnings().iter().map(|warning| warning.place.clone());
            errors
                .filter_map(|error| error.place)
                .chain(warnings)
                .collect()
        }
        Err(error) => error.place.into_iter().collect(),
    };
    for place in places {
        assert!(
            text.get(place.clone()).is_some(),
            "{place:?} is no part of the text"
        );
    }
});

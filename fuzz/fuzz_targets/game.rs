//! Any bytes as a game file: each claim gives a statement, or the file gives an error with a place in its text.
#![no_main]

use mexcert_notation::{Diagnostic, GameFile, decode};
use mexcert_problem::{Narrowing, Question};

/// Reads the claim's statement, with 2 for each parameter that a length depends on.
fn error_of_claim(file: &GameFile, claim: &str) -> Option<Diagnostic> {
    file.caption(claim);
    let problem = Question::new(file, claim, &Narrowing::default())
        .and_then(|question| question.problem_at(&vec![2; question.parameters.vars.len()]));
    match problem {
        Ok(problem) => {
            problem.hints.measures(&problem.statement);
            None
        }
        Err(error) => Some(file.locate(Some(claim), &error, error.span())),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = decode(bytes);
    let errors = match GameFile::parse(&text) {
        Ok(file) => file
            .claims()
            .filter_map(|claim| error_of_claim(&file, claim))
            .collect(),
        Err(error) => vec![error],
    };
    for place in errors.into_iter().filter_map(|error| error.place) {
        assert!(
            text.get(place.clone()).is_some(),
            "{place:?} is no part of the text"
        );
    }
});

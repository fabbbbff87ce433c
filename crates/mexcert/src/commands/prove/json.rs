//! An answer as a line of `--json`.

use super::Answer;
use crate::output::Object;
use mexcert_schedule::Counterexample;
use mexcert_problem::Problem;
use mexcheck_language::arithmetic::Int;
use serde::Serialize;

#[derive(Serialize)]
pub struct Line<'a> {
    claim: &'a str,
    params: Object<Int>,
    #[serde(skip_serializing_if = "Option::is_none")]
    up_to: Option<Int>,
    verdict: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counterexample: Option<Place<'a>>,
    warnings: &'a [String],
}

#[derive(Serialize)]
struct Place<'a> {
    params: Object<Int>,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<&'a [Int]>,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    ends: Option<&'a [Vec<Int>]>,
}

pub fn line<'a>(problem: &'a Problem, answer: &'a Answer, warnings: &'a [String]) -> Line<'a> {
    let line = Line {
        claim: &problem.statement.claim.name,
        params: Object::of(&problem.text.set),
        up_to: problem
            .text
            .up_to
            .map(|bound| bound.0)
            .or(problem.search_bound),
        verdict: "unknown".into(),
        reason: None,
        certificate: None,
        counterexample: None,
        warnings,
    };
    let place = |Counterexample { params, positions }: &'a Counterexample| Place {
        params: Object(params.clone()),
        position: (positions.len() == 1).then(|| &positions[0][..]),
        ends: (positions.len() == 2).then_some(positions),
    };
    match answer {
        Answer::Unknown(reason) => Line {
            reason: Some(reason),
            ..line
        },
        Answer::Settled(summary) => Line {
            verdict: summary.verdict.to_string(),
            certificate: Some(summary.path.display().to_string()),
            counterexample: summary.counterexample.as_ref().map(place),
            ..line
        },
    }
}

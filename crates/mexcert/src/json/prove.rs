//! An answer of `prove`.

use super::Params;
use crate::commands::prove::{Answer, Report};
use mexcert_problem::Question;
use mexcert_schedule::Counterexample;
use mexcheck_language::arithmetic::Int;
use serde::Serialize;

#[derive(Serialize)]
pub struct Line<'a> {
    claim: &'a str,
    params: Params,
    #[serde(skip_serializing_if = "Option::is_none")]
    up_to: Option<Int>,
    verdict: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counterexample: Option<Place<'a>>,
    warnings: &'a [String],
}

#[derive(Serialize)]
struct Place<'a> {
    params: Params,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<&'a [Int]>,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    ends: Option<&'a [Vec<Int>]>,
}

pub fn line<'a>(question: &'a Question, report: &'a Report) -> Line<'a> {
    let narrowing = question.text.narrowing();
    let mut line = Line {
        claim: &question.claim,
        params: Params(narrowing.set),
        up_to: narrowing.up_to.or(question.search_bound),
        verdict: "unknown".into(),
        reason: None,
        certificate: None,
        counterexample: None,
        warnings: &report.warnings,
    };
    match &report.answer {
        Answer::Unknown(unknown) => line.reason = Some(unknown.to_string()),
        Answer::Settled(summary) => {
            line.verdict = summary.verdict.to_string();
            line.certificate = Some(summary.path.display().to_string());
            line.counterexample = summary.counterexample.as_ref().map(place);
        }
    }
    line
}

fn place(Counterexample { params, positions }: &Counterexample) -> Place<'_> {
    Place {
        params: Params(params.clone()),
        position: (positions.len() == 1).then(|| &positions[0][..]),
        ends: (positions.len() == 2).then_some(positions),
    }
}

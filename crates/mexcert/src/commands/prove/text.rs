//! An answer as a person reads it.

use super::{Answer, Summary};
use crate::batch::{unknown_lines, verdict_line};
use crate::output;
use mexcert_schedule::Counterexample;
use mexcert_problem::Problem;
use mexcert_notation::{GameFile, show_values};
use mexcheck::Verdict;
use mexcheck_language::arithmetic::Int;
use mexcheck::statement::show;

pub fn lines(file: &GameFile, problem: &Problem, answer: &Answer) -> String {
    let Summary {
        verdict,
        path,
        counterexample,
        kept,
        nearby,
        overview,
    } = match answer {
        Answer::Unknown(reason) => return unknown_lines(problem, reason),
        Answer::Settled(summary) => &**summary,
    };
    let mut lines = vec![verdict_line(problem, *verdict)];
    lines.extend(overview.iter().map(|covered| format!("covers: {covered}")));
    if let Some(counterexample) = counterexample {
        lines.extend(where_false(counterexample));
        if *verdict == Verdict::Refuted {
            lines.push(format!(
                "to record it: {}",
                fails_claim(file, problem, &counterexample.params)
            ));
        }
    }
    lines.extend(nearby.iter().map(|claim| format!("nearby: {claim}")));
    lines.push(format!(
        "certificate: {}{}",
        output::path(path),
        if *kept { " (already there)" } else { "" }
    ));
    lines.join("\n  ")
}

fn where_false(Counterexample { params, positions }: &Counterexample) -> Option<String> {
    let with = if params.is_empty() {
        String::new()
    } else {
        format!(" with {}", show_values(params.iter().cloned(), ", "))
    };
    match &positions[..] {
        [] => (!params.is_empty()).then(|| format!("false{with}")),
        [position] => Some(format!("counterexample: {}{with}", show(position))),
        [from, to, ..] => Some(format!(
            "false at one end of the move {} -> {}{with}",
            show(from),
            show(to)
        )),
    }
}

/// The claim that the refuted one fails at these parameter values.
fn fails_claim(file: &GameFile, problem: &Problem, params: &[(String, Int)]) -> String {
    let mut name = format!("{}_fails", problem.statement.claim.name);
    while file.claims().any(|taken| taken == name) {
        name.push_str("_too");
    }
    let line = problem
        .text
        .source
        .iter()
        .find(|line| line.starts_with("claim "))
        .map_or("", String::as_str);
    // A quantifier in the `for` has a colon of its own, so the body is found by where the parser saw the `for` end.
    let condition = problem
        .statement
        .claim
        .params
        .span()
        .map_or("", |span| span.as_str());
    let after = line
        .find(condition)
        .map_or(line, |start| &line[start + condition.len()..]);
    let body = after.split_once(": ").map_or(after, |(_, body)| body);
    let values = if params.is_empty() {
        String::new()
    } else {
        format!(" for {}", show_values(params.iter().cloned(), " and "))
    };
    format!("claim {name}{values}: fails {body}")
}

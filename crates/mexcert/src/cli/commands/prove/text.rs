//! An answer as a person reads it.

use crate::batch::{unknown_lines, verdict_line};
use mexcert::commands::files::shown;
use mexcert::commands::prove::Answer;
use mexcert_notation::show_values;
use mexcert_problem::Question;
use mexcert_schedule::Counterexample;
use mexcheck_language::tuple::show;

pub fn lines(question: &Question, answer: &Answer) -> String {
    let summary = match answer {
        Answer::Unknown(unknown) => return unknown_lines(question, unknown),
        Answer::Settled(summary) => summary,
    };
    let mut lines = vec![verdict_line(question, summary.verdict)];
    if let Some(advice) = &summary.advice {
        lines.push(format!("covers: {}", advice.overview));
        lines.extend(summary.counterexample.as_ref().and_then(where_false));
        if let Some(claim) = &advice.record {
            lines.push(format!("to record it: {claim}"));
        }
        if let Some(claim) = &advice.nearby {
            lines.push(format!("nearby: {}  # {}", claim.text, claim.standing));
        }
    }
    let kept = if summary.kept { " (already there)" } else { "" };
    lines.push(format!("certificate: {}{kept}", shown(&summary.path)));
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

//! An answer as a person reads it.

use crate::cli::batch::{unknown_lines, verdict_line};
use crate::commands::files::shown;
use crate::commands::prove::{Answer, where_false};
use mexcert_problem::Question;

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

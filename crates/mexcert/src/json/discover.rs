//! A finding of `discover`: as an object, and as lines to paste into the game file.

use super::Params;
use crate::commands::discover::Saved;
use crate::commands::files::shown;
use mexcert_discover::{
    Automaton, Claim, Finding, LeastPeriod, Standing, Subject, numeration, states,
};
use mexcert_notation::show_values;
use mexcert_schedule::Values;
use mexcheck_language::arithmetic::Int;
use serde::Serialize;
use std::path::Path;

pub struct Entry {
    pub line: Line,
    /// They say in the text what the fields of the line say in JSON.
    comments: Vec<String>,
    /// The same, without the names of files.
    pub description: Vec<String>,
}

#[derive(Default, Serialize)]
pub struct Line {
    #[serde(skip_serializing_if = "Option::is_none")]
    claim: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    about: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    automaton: Option<Exported>,
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<Int>,
    #[serde(skip_serializing_if = "Option::is_none")]
    preperiod: Option<Int>,
    params: Params,
    verdict: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seen_up_to: Option<Int>,
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<String>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Proved,
    Seen,
    /// No pattern was found.
    #[default]
    None,
}

#[derive(Serialize)]
struct Exported {
    numeration: String,
    states: usize,
    walnut: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    custom_base: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawing: Option<String>,
}

impl Entry {
    fn new(set: &Values) -> Entry {
        Entry {
            line: Line {
                params: Params(set.clone()),
                ..Line::default()
            },
            comments: Vec::new(),
            description: Vec::new(),
        }
    }

    /// For the instance that was not finished, and so many after it.
    pub fn out_of_time(set: &Values, later: usize) -> Entry {
        let mut reason = format!("the time ran out{}", at(set));
        if later > 0 {
            reason += &format!(", with {later} more of the --set values to go");
        }
        reason += ", so a larger --timeout may find more";
        let mut entry = Entry::new(set);
        entry.describe(reason.clone());
        entry.line.reason = Some(reason);
        entry
    }

    pub fn of(finding: &Finding, saved: &Saved, set: &Values) -> Entry {
        let mut entry = Entry::new(set);
        match finding {
            Finding::Claim { claim, period } => {
                entry.add_claim(claim, period.as_ref());
                entry.add_standing(&claim.standing, saved);
            }
            Finding::Automaton {
                subject,
                automaton,
                coordinates,
                question,
                standing,
            } => {
                // It may be for fewer parameter values than were asked for.
                let narrowed = question.text.narrowing().set;
                let about = format!("{}{}", in_words(*subject), at(&narrowed));
                if !narrowed.is_empty() {
                    entry.line.params = Params(narrowed);
                }
                entry.add_automaton(*subject, automaton, &about, coordinates, saved);
                entry.add_standing(standing, saved);
            }
            Finding::Nothing {
                subject,
                params,
                reason,
            } => {
                let mut heading = format!("no pattern found for {}", in_words(*subject));
                if let Some(params) = params {
                    heading += &format!(" at {params}");
                }
                entry.describe(heading);
                entry.describe(reason.to_string());
                entry.line.about = Some(key(*subject));
                entry.line.reason = Some(entry.comments.join(": "));
            }
        }
        entry
    }

    fn describe(&mut self, text: String) {
        self.description.push(text.clone());
        self.comments.push(text);
    }

    fn add_claim(&mut self, claim: &Claim, period: Option<&LeastPeriod>) {
        self.line.claim = Some(claim.name.clone());
        self.line.text = Some(claim.text.clone());
        if let Some(LeastPeriod { period, preperiod }) = period {
            self.describe(format!(
                "least period {period}, least preperiod {preperiod}"
            ));
            self.line.period = Some(*period);
            self.line.preperiod = Some(*preperiod);
        }
    }

    fn add_automaton(
        &mut self,
        subject: Subject,
        automaton: &Automaton,
        about: &str,
        coordinates: &[String],
        saved: &Saved,
    ) {
        let numeration = numeration(automaton.numeration);
        let states = states(automaton, subject);
        let names = coordinates.join(", ");
        self.describe(format!(
            "{about} are given by an automaton with {states} states, which reads ({names}) in {numeration}"
        ));
        self.comments.push(match &saved.drawing {
            Some(path) => format!("drawing: {}", shown(path)),
            None => "it is too large to draw".into(),
        });
        if let Some(path) = &saved.walnut {
            self.comments.push(format!("for Walnut: {}", shown(path)));
        }
        for path in &saved.custom_base {
            self.comments
                .push(format!("for Walnut's Custom Bases: {}", shown(path)));
        }
        self.line.about = Some(key(subject));
        self.line.automaton = Some(Exported {
            numeration,
            states,
            walnut: saved.walnut.as_deref().map(in_json),
            custom_base: saved.custom_base.iter().map(|path| in_json(path)).collect(),
            drawing: saved.drawing.as_deref().map(in_json),
        });
    }

    fn add_standing(&mut self, standing: &Standing, saved: &Saved) {
        self.comments.push(match &saved.certificate {
            Some(path) => format!("{standing}; certificate: {}", shown(path)),
            None => standing.to_string(),
        });
        self.line.certificate = saved.certificate.as_deref().map(in_json);
        match standing {
            Standing::Proved(_) => self.line.verdict = Status::Proved,
            Standing::Sampled(_) => self.line.verdict = Status::Seen,
            Standing::Seen { up_to, .. } => {
                self.description.push(standing.to_string());
                self.line.verdict = Status::Seen;
                self.line.seen_up_to = Some(*up_to);
            }
        }
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        let mut indent = "";
        if let Some(claim) = &self.line.text {
            text = format!("{claim}\n");
            indent = "  ";
        }
        for comment in &self.comments {
            for line in comment.split(['\n', '\r']) {
                text += &format!("{indent}# {line}\n");
            }
        }
        text
    }
}

fn in_json(path: &Path) -> String {
    path.display().to_string()
}

/// The value of `about`.
fn key(subject: Subject) -> &'static str {
    match subject {
        Subject::Outcome => "P",
        Subject::Grundy => "grundy",
    }
}

/// Such as ` at k = 5`.
fn at(set: &[(String, Int)]) -> String {
    if set.is_empty() {
        return String::new();
    }
    format!(" at {}", show_values(set.iter().cloned(), ", "))
}

fn in_words(subject: Subject) -> &'static str {
    match subject {
        Subject::Outcome => "the P-positions",
        Subject::Grundy => "the Grundy values",
    }
}

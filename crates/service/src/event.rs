//! What the caller is told.

use crate::Listener;
use serde::Serialize;
use std::ops::Range;

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Event<A> {
    /// What the command is working on.
    Progress(String),
    /// A line that the command line would write to standard error.
    Note(String),
    /// `prove` gives one for each instance, `discover` one for each finding, and the other commands one in all.
    Answer(A),
    /// In `prove` it ends one instance, and otherwise the command.
    Error(ErrorReport),
}

#[derive(Serialize)]
pub struct ErrorReport {
    pub kind: ErrorKind,
    pub message: String,
    pub place: Option<Place>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ErrorKind {
    /// Something is wrong in the game file.
    Game,
    /// What was asked for does not fit the game.
    Request,
    /// The checker has found a fault in the certificate.
    Rejected,
    /// The checker has stopped at one of its limits, which says nothing against the certificate.
    Limit,
    /// The time or the memory ran out before there was an answer.
    Unsolved,
}

/// A stretch of the game file.
#[derive(Serialize)]
pub struct Place {
    start: Point,
    end: Point,
}

/// Both count from 1, and a column counts characters.
#[derive(Serialize)]
struct Point {
    line: usize,
    column: usize,
}

pub fn send(listener: &dyn Listener, event: &Event<impl Serialize>) {
    listener.event(&serde_json::to_string(event).expect("every key of an event is a string"));
}

impl Place {
    pub fn new(text: &str, bytes: &Range<usize>) -> Place {
        Place {
            start: Point::after(&text[..bytes.start]),
            end: Point::after(&text[..bytes.end]),
        }
    }

    pub fn line(&self) -> usize {
        self.start.line
    }
}

impl Point {
    fn after(text: &str) -> Point {
        let line_start = text.rfind('\n').map_or(0, |end| end + 1);
        Point {
            line: text.split('\n').count(),
            column: text[line_start..].chars().count() + 1,
        }
    }
}

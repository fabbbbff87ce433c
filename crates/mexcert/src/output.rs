//! Standard output and standard error. No character that would steer a terminal gets through them.

use crate::error::Error;
use crate::exit::Exit;
use mexcert_report::{is_hidden, visible};
use mexcheck_language::arithmetic::Int;
use mexcheck::certificate::Number;
use serde::Serialize;
use std::io::{self, Write};
use std::path::Path;

/// A path for a message. Once it is part of a text, a line feed in it could not be told from one of ours.
pub fn path(path: &Path) -> String {
    visible(&path.to_string_lossy())
}

/// The text with no hidden character but its line feeds.
pub fn visible_lines(text: &str) -> String {
    let lines: Vec<_> = text.split('\n').map(visible).collect();
    lines.join("\n")
}

/// Shows the error, and gives the exit code that it calls for.
pub fn report(error: &Error) -> Exit {
    drawn(&error.text);
    error.exit
}

/// Writes a line to standard error.
pub fn note(text: &str) {
    drawn(&visible_lines(text));
}

/// Writes what `annotate_snippets` has drawn to standard error.
///
/// That library replaces an escape character in a title or a snippet, so those that remain start its own colours.
/// The hidden characters that it leaves become one character each, which keeps its marks in place.
pub fn drawn(text: &str) {
    let text = text.replace(|c| is_hidden(c) && c != '\n' && c != '\x1b', "\u{fffd}");
    // If standard error is closed, the exit code is all that is left.
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// Writes to standard output. A reader that has gone away is no error: the files and the exit code still count.
pub fn write(bytes: &[u8]) -> Result<(), Error> {
    let text = visible_lines(&String::from_utf8_lossy(bytes));
    let mut stdout = io::stdout().lock();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes the text, which may have several lines, and ends the last.
pub fn line(text: &str) -> Result<(), Error> {
    write(format!("{text}\n").as_bytes())
}

/// For a text that quotes a certificate, which must not be able to start a line of its own.
pub fn one_line(text: &str) -> Result<(), Error> {
    line(&visible(text))
}

/// Hidden characters are written as JSON's escapes, so a program reads the same strings.
pub fn json(value: &impl Serialize) -> Result<(), Error> {
    let json = serde_json::to_string(value).map_err(|error| Error::new(error.to_string()))?;
    let mut escaped = String::new();
    for c in json.chars() {
        if is_hidden(c) {
            escaped += &format!("\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    line(&escaped)
}

/// Pairs that go into JSON as an object, in their own order.
#[derive(Default)]
pub struct Object<T>(pub Vec<(String, T)>);

impl Object<Int> {
    pub fn of(set: &[(String, Number)]) -> Object<Int> {
        Object(
            set.iter()
                .map(|(name, value)| (name.clone(), value.0))
                .collect(),
        )
    }
}

impl<T: Serialize> Serialize for Object<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

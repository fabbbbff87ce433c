//! Standard output and standard error. No character that would steer a terminal gets through them.

use crate::cli::error::{Error, Result};
use crate::cli::exit::Exit;
use crate::commands::error::{Error as CommandError, GameFileError};
use crate::commands::files::shown;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet, Title};
use mexcert_report::{is_hidden, visible};
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

/// Writes to standard output. A reader that has gone away is no error: the files and the exit code still count.
pub fn write(bytes: &[u8]) -> Result<()> {
    let text = visible_lines(&String::from_utf8_lossy(bytes));
    let mut stdout = io::stdout().lock();
    let written = stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush());
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Error::Output(error)),
        _ => Ok(()),
    }
}

/// Writes the text, which may have several lines, and ends the last.
pub fn line(text: &str) -> Result<()> {
    write(format!("{text}\n").as_bytes())
}

/// For a text that quotes a certificate, which must not be able to start a line of its own.
pub fn one_line(text: &str) -> Result<()> {
    line(&visible(text))
}

/// Writes a line to standard error.
pub fn note(text: &str) {
    write_to_stderr(&visible_lines(text));
}

/// Shows the error, and gives the exit code that it calls for.
pub fn report(error: &Error) -> Exit {
    match error {
        Error::Command(CommandError::Game(in_file)) => report_in_file(in_file),
        _ => report_message(&error.to_string()),
    }
    error.exit()
}

fn report_in_file(error: &GameFileError) {
    let message = error.diagnostic.message();
    match &error.diagnostic.place {
        _ if error.text.is_empty() => {
            report_message(&format!("{}:1:1: {message}", shown(&error.path)));
        }
        None => report_message(&error.to_string()),
        Some(place) => {
            let title = Level::ERROR.primary_title(&message);
            point_at(title, &error.path, &error.text, place.clone());
        }
    }
}

fn report_message(message: &str) {
    let title = Level::ERROR.primary_title(visible_lines(message));
    draw(Group::with_title(title));
}

/// Shows a message with the place in a file that it is about.
pub fn point_at(title: Title, path: &Path, text: &str, place: Range<usize>) {
    let snippet = Snippet::source(text)
        .path(shown(path))
        .annotation(AnnotationKind::Primary.span(place));
    draw(title.element(snippet));
}

fn draw(group: Group) {
    write_to_stderr(&Renderer::styled().render(&[group]));
}

/// `annotate_snippets` replaces an escape character in a title or a snippet, so those that remain start its own
/// colours. The hidden characters that it leaves become one character each, which keeps its marks in place.
fn write_to_stderr(text: &str) {
    let text = text.replace(|c| is_hidden(c) && c != '\n' && c != '\x1b', "\u{fffd}");
    // If standard error is closed, the exit code is all that is left.
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// The text with no hidden character but its line feeds.
fn visible_lines(text: &str) -> String {
    let lines: Vec<_> = text.split('\n').map(visible).collect();
    lines.join("\n")
}

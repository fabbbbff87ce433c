//! Where a reader and the parser could disagree on what is a comment.
//!
//! `//`, `%` and `--` start comments elsewhere, and are operators here. Text after them that can be read gets a warning,
//! and an error near them names them as a likely cause.

use crate::fault::{Fault, Result};
use crate::scan::Scanned;
use crate::token::{Gap, Token, ends_line};
use crate::warning::Doubt;
use crate::{Diagnostic, Warning};
use std::ops::Range;

/// What starts a comment elsewhere, if it comes first on its line.
const LEADING: [&str; 13] = [
    "//", "%", "--", "–", ";", "{-", "::", "!", "'", "\"", "REM ", "Rem ", "rem ",
];

/// What starts a comment elsewhere, after other text.
const TRAILING: [&str; 8] = ["//", "%", "--", ";", "{- ", " ! ", " REM ", " rem "];

/// A `;` may end a declaration, but not where it looks like a comment whose text would then be read.
pub(crate) fn check_semicolons(tokens: &[Token]) -> Result<()> {
    for (index, token) in tokens.iter().enumerate() {
        let has_sequel = tokens
            .get(index + 1)
            .is_some_and(|next| next.gap != Gap::Line);
        if token.text == ";" && token.gap != Gap::None && has_sequel {
            return Err(Fault::Comment(";".into()).at(&token.place));
        }
    }
    Ok(())
}

pub(crate) fn warnings(text: &str, scanned: &Scanned) -> Vec<Warning> {
    let operators =
        (1..scanned.tokens.len()).filter_map(|index| operator(text, &scanned.tokens, index));
    let comments = scanned
        .comments
        .iter()
        .filter_map(|place| comment(text, place));
    operators.chain(comments).collect()
}

/// The warning for the token with this index, if it looks like the start of a comment.
fn operator(text: &str, tokens: &[Token], index: usize) -> Option<Warning> {
    let [before, token, after] = tokens.get(index - 1..=index + 1)? else {
        return None;
    };
    let ends_the_line = tokens
        .get(index + 2)
        .is_none_or(|next| next.gap == Gap::Line);
    let is_lone_numeral = after.is_numeral() && ends_the_line;
    let is_year = is_lone_numeral && after.text.len() >= 4;
    let space = &text[before.place.end..token.place.start];
    // Nobody divides one numeral in a formula by another, or leaves a wide gap before an operator.
    let is_set_apart = token.gap == Gap::Line
        || after.gap == Gap::Line
        || token.gap == Gap::Space
            && (space.chars().count() > 1 || space == "\t" || before.is_numeral());
    let doubt = match &text[token.place.clone()] {
        "//" if is_set_apart || is_year || is_lone_numeral && token.gap == Gap::Space => {
            Doubt::Slashes
        }
        "%" if is_set_apart || is_year => Doubt::Percent,
        _ if token.text == "-"
            && after.text == "-"
            && after.gap == Gap::None
            && before.text != "-" =>
        {
            return Some(Doubt::Dashes.at(&(token.place.start..after.place.end)));
        }
        _ => return None,
    };
    Some(doubt.at(&token.place))
}

fn comment(text: &str, place: &Range<usize>) -> Option<Warning> {
    let is_misleading = |c: char| {
        matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
            || c.is_ascii_control() && c != '\t'
    };
    let comment = &text[place.clone()];
    if let Some((offset, control)) = comment.char_indices().find(|(_, c)| is_misleading(*c)) {
        let start = place.start + offset;
        return Some(Doubt::Control(control.into()).at(&(start..start + control.len_utf8())));
    }
    if comment.starts_with("#{") {
        return Some(Doubt::Cardinality.at(place));
    }
    let mut sequel = text[place.end..]
        .chars()
        .take_while(|c| !matches!(c, '\n' | '\r'));
    let line_end = sequel.next()?;
    let is_read = sequel.find(|c| !c.is_whitespace())? != '#';
    is_read.then(|| Doubt::HiddenLineEnd(line_end.into()).at(place))
}

/// A line without its comment and its indentation.
struct Line<'t> {
    start: usize,
    code: &'t str,
}

impl Line<'_> {
    fn leading_marker(&self) -> Option<&'static str> {
        let marker = LEADING
            .into_iter()
            .find(|marker| self.code.starts_with(marker));
        marker
            .filter(|_| !self.code.starts_with("!="))
            .map(str::trim)
    }

    fn trailing_marker(&self) -> Option<&'static str> {
        let code = self.code.trim_end_matches(';');
        TRAILING
            .into_iter()
            .find(|marker| code.contains(marker))
            .map(str::trim)
    }
}

/// The lines that hold more than a comment.
fn lines(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive(ends_line) {
        let indented = line.split('#').next().unwrap_or(line).trim_end();
        let code = indented.trim_start();
        if !code.is_empty() {
            lines.push(Line {
                start: start + indented.len() - code.len(),
                code,
            });
        }
        start += line.len();
    }
    lines
}

/// Says so if the error may come from a comment in the style of another language.
pub(crate) fn explain(text: &str, error: Diagnostic) -> Diagnostic {
    let lines = lines(text);
    let Some(place) = &error.place else {
        return error;
    };
    let Some(index) = lines.iter().rposition(|line| line.start <= place.start) else {
        return error;
    };
    let line = &lines[index];
    if let Some(marker) = line.leading_marker() {
        return Fault::Comment(marker.into()).at(&(line.start..line.start + marker.len()));
    }
    let points_at_comment = ["<!--", ";"].contains(&&text[place.clone()]);
    let neighbours = lines[index.saturating_sub(1)..].iter().take(3);
    let marker = line
        .trailing_marker()
        .or(neighbours.filter_map(Line::leading_marker).next());
    match marker {
        Some(marker) if !points_at_comment => Fault::PerhapsComment {
            fault: error.fault.into(),
            marker: marker.into(),
        }
        .at(place),
        _ => error,
    }
}

/// The comment lines directly above this offset, as one paragraph.
pub(crate) fn caption(text: &str, offset: usize) -> Option<String> {
    let (above, indent) = text[..offset].rsplit_once(ends_line)?;
    let comments = above
        .split(ends_line)
        .rev()
        .map_while(|line| line.trim_start().strip_prefix('#'));
    let mut lines: Vec<&str> = comments
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect();
    lines.reverse();
    (indent.trim().is_empty() && !lines.is_empty()).then(|| lines.join(" "))
}

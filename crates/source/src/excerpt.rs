//! Tidy text that remembers where each token stood in the user's file.

use crate::scan::Token;
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    text: String,
    /// The offset of each token in the text, and its place in the file.
    origins: Vec<(usize, Range<usize>)>,
}

impl Excerpt {
    /// One declaration to a line, always spaced the same way, so that layout never changes a certificate.
    pub(crate) fn new<'a>(lines: impl IntoIterator<Item = &'a [Token]>) -> Excerpt {
        let mut excerpt = Excerpt::default();
        for line in lines {
            for (index, token) in line.iter().enumerate() {
                if index == 0 && !excerpt.text.is_empty() {
                    excerpt.text.push('\n');
                } else if spaced(&line[..index], token) {
                    excerpt.text.push(' ');
                }
                excerpt
                    .origins
                    .push((excerpt.text.len(), token.place.clone()));
                excerpt.text += &token.text;
            }
        }
        excerpt
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The place in the file of a part of the text.
    pub(crate) fn origin(&self, part: Range<usize>) -> Range<usize> {
        let place = |offset| {
            let after = self.origins.partition_point(|(start, _)| *start <= offset);
            after
                .checked_sub(1)
                .map_or(0..0, |index| self.origins[index].1.clone())
        };
        let (first, last) = (place(part.start), place(part.end.saturating_sub(1)));
        if part.is_empty() {
            last.end..last.end
        } else {
            first.start..last.end.max(first.end)
        }
    }
}

fn spaced(before: &[Token], next: &Token) -> bool {
    let Some((last, earlier)) = before.split_last() else {
        return false;
    };
    let is_sign = last.text == "-" && !earlier.last().is_some_and(Token::ends_operand);
    let is_call = last.is_name() && next.text == "(";
    !(is_sign
        || is_call
        || ["(", "{"].contains(&last.text.as_str())
        || [")", "}", ",", ":"].contains(&next.text.as_str()))
}

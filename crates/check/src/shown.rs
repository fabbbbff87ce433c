//! The statement as it is shown to a reader, who must take it to mean what the checker does.

use mexcheck_language::syntax::{self, Grammar};

/// The lines of a statement that has been read without an error.
pub fn lines(source: &str, grammar: Grammar) -> Vec<String> {
    let text = with_remainders_set_off(source, grammar);
    let mut lines = Vec::new();
    for line in text.lines() {
        // With white space evened out, no part of the statement can be pushed off the screen.
        let words: Vec<&str> = line.split_whitespace().collect();
        if !words.is_empty() {
            lines.push(words.join(" "));
        }
    }
    lines
}

/// `k = 1 mod 4` says that k is 1, but would be taken for a congruence. It is shown as `k = (1 mod 4)`.
fn with_remainders_set_off(text: &str, grammar: Grammar) -> String {
    let mut marks = Vec::new();
    for remainder in syntax::remainders_like_congruences(text, grammar) {
        marks.push((remainder.start, '('));
        marks.push((remainder.end, ')'));
    }
    marks.sort_unstable();
    let mut shown = String::new();
    let mut copied = 0;
    for (offset, mark) in marks {
        shown += &text[copied..offset];
        shown.push(mark);
        copied = offset;
    }
    shown + &text[copied..]
}

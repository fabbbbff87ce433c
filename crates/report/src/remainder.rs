//! Sets off a remainder that a reader could take for a congruence.
//!
//! To the checker `k = 1 mod 4` says that k is 1. A paper would mean k ≡ 1 (mod 4), so it is shown as `k = (1 mod 4)`.

use mexcheck::language::{DECLARATIONS, KEYWORDS, Span, tokens};

const COMPARISONS: [&str; 6] = ["=", "!=", "<", "<=", ">", ">="];
const SEPARATORS: [&str; 4] = [",", ":", "->", ""];
/// The keywords that can stand in one side of a comparison.
const IN_TERMS: [&str; 4] = ["xor", "div", "mod", "grundy"];

/// The text, which is in the checker's grammar, with parentheses around each such remainder. Its meaning is the same.
pub fn set_off_remainders(text: &str) -> String {
    let Ok(spans) = tokens(text) else {
        return text.into();
    };
    let words: Vec<&str> = spans.iter().map(Span::as_str).collect();
    let mut insertions = Vec::new();
    for (sign, word) in words.iter().enumerate() {
        if !["=", "!="].contains(word) {
            continue;
        }
        let left = Side::read(words[..sign].iter().rev(), [")", "}"], ["(", "{"]);
        let right = Side::read(words[sign + 1..].iter(), ["(", "{"], [")", "}"]);
        let is_definition = words[..sign - left.length].last() == Some(&"let");
        if !is_definition && looks_like_congruence(&left, &right) {
            insertions.push((spans[sign + 1].start, '('));
            insertions.push((spans[sign + right.length].end, ')'));
        }
    }
    insertions.sort_unstable();
    let (mut shown, mut copied) = (String::new(), 0);
    for (place, parenthesis) in insertions {
        shown += &text[copied..place];
        shown.push(parenthesis);
        copied = place;
    }
    shown + &text[copied..]
}

/// One side of a comparison.
#[derive(Default)]
struct Side<'a> {
    /// The number of its tokens.
    length: usize,
    /// Its tokens outside all brackets, from the sign outwards.
    outer: Vec<&'a str>,
}

impl<'a> Side<'a> {
    /// Reads away from the sign. Which brackets lead in and which lead out depends on the direction.
    fn read(
        words: impl Iterator<Item = &'a &'a str>,
        inward: [&str; 2],
        outward: [&str; 2],
    ) -> Side<'a> {
        let mut side = Side::default();
        let mut depth = 0;
        for word in words {
            if depth == 0 && (outward.contains(word) || ends_side(word)) {
                break;
            } else if inward.contains(word) {
                depth += 1;
            } else if outward.contains(word) {
                depth -= 1;
            } else if depth == 0 {
                side.outer.push(word);
            }
            side.length += 1;
        }
        side
    }
}

fn ends_side(word: &str) -> bool {
    COMPARISONS.contains(&word)
        || SEPARATORS.contains(&word)
        || DECLARATIONS.contains(&word)
        || KEYWORDS.contains(&word) && !IN_TERMS.contains(&word)
}

/// Nobody reads a congruence into `grundy = n mod 4`, `x mod 4 = y mod 4` or `0 = x mod 2`.
fn looks_like_congruence(left: &Side, right: &Side) -> bool {
    if !right.outer.contains(&"mod") || left.outer.contains(&"mod") || left.outer == ["grundy"] {
        return false;
    }
    let is_numeral = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    let left_is_numeral = left.length == 1 && is_numeral(left.outer[0]);
    let divides_numeral =
        matches!(right.outer[..], [word, "mod", ..] | ["-", word, "mod", ..] if is_numeral(word));
    !left_is_numeral || divides_numeral
}

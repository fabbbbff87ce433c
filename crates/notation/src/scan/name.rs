//! Names with Greek letters, accents, subscripts and primes. Each gets one spelling: `x₁`, `x_{1}` and `x_1` are one name.

use super::spelling::starts_with;
use crate::ascii::{GREEK, is_greek};
use unicode_normalization::UnicodeNormalization;

#[rustfmt::skip]
const PRIMES: [(&str, usize); 9] = [
    ("'", 1), ("′", 1), ("’", 1), ("ʹ", 1), ("″", 2), ("‴", 3), (r"^\prime", 1), (r"^{\prime}", 1),
    (r"^{\prime\prime}", 2),
];

pub(super) struct Name {
    pub text: String,
    /// How much of the text it took.
    pub length: usize,
}

/// The name that the text starts with, if it starts with one. A subscript such as `i + 1` is no part of it.
pub(super) fn read(text: &str) -> Option<Name> {
    let mut name = String::new();
    let mut rest = text;
    // A Greek letter is a name by itself, so that `nφ` and `φn` are products.
    if let Some((letter, length)) = greek(rest) {
        name.push(letter);
        rest = &rest[length..];
        name += take(&mut rest, |c| c.is_ascii_digit() || is_accent(c));
    } else if rest.starts_with(|c| is_latin(c) || c == '_') {
        name += take(&mut rest, continues_word);
    } else {
        return None;
    }
    let mut primes = 0;
    loop {
        if let Some((prime, count)) = PRIMES.iter().find(|(prime, _)| starts_with(rest, prime)) {
            primes += count;
            rest = &rest[prime.len()..];
        } else if rest.starts_with(is_subscript)
            && !rest
                .trim_start_matches(is_subscript)
                .starts_with(is_lowered)
        {
            name.push('_');
            name.extend(take(&mut rest, is_subscript).nfkc());
        } else if let Some(mut inside) = rest.strip_prefix("_{") {
            let subscript = subscript(&mut inside);
            let Some(after) = inside.strip_prefix('}') else {
                break;
            };
            rest = after;
            name.push('_');
            name += &subscript;
        } else if let Some(after) = rest.strip_prefix('_').or(rest.strip_prefix(r"\_")) {
            rest = after;
            name.push('_');
            name += &subscript(&mut rest);
        } else {
            break;
        }
    }
    Some(Name {
        text: name.nfc().collect::<String>() + &"'".repeat(primes),
        length: text.len() - rest.len(),
    })
}

/// What follows a `_`: a Greek letter, or Latin letters and digits.
fn subscript(rest: &mut &str) -> String {
    let Some((letter, length)) = greek(rest) else {
        return take(rest, continues_word).into();
    };
    *rest = &rest[length..];
    letter.into()
}

fn take<'t>(rest: &mut &'t str, member: impl Fn(char) -> bool) -> &'t str {
    let (run, after) = rest.split_at(rest.find(|c| !member(c)).unwrap_or(rest.len()));
    *rest = after;
    run
}

/// A Greek letter or its LaTeX command, and its length.
fn greek(text: &str) -> Option<(char, usize)> {
    if let Some(letter) = text.chars().next().filter(|c| is_greek(*c)) {
        return Some((letter, letter.len_utf8()));
    }
    let command = take(&mut text.strip_prefix('\\')?, |c| c.is_ascii_alphabetic());
    let spelt = command.strip_prefix("var").unwrap_or(command);
    let (small, _) = GREEK
        .iter()
        .find(|(_, name)| name.eq_ignore_ascii_case(spelt))?;
    let is_capital = spelt.starts_with(|c: char| c.is_ascii_uppercase());
    let letter = if is_capital {
        small.to_uppercase().next()?
    } else {
        *small
    };
    Some((letter, 1 + command.len()))
}

fn continues_word(character: char) -> bool {
    is_latin(character) || character.is_ascii_digit() || is_accent(character)
}

/// With or without accents.
fn is_latin(character: char) -> bool {
    character
        .nfd()
        .next()
        .is_some_and(|base| base.is_ascii_alphabetic())
}

/// U+0338 is left out, since it strikes through the sign that follows in text copied from a PDF.
fn is_accent(character: char) -> bool {
    ('\u{300}'..='\u{333}').contains(&character)
}

fn is_subscript(character: char) -> bool {
    "₀₁₂₃₄₅₆₇₈₉ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ".contains(character)
}

/// A letter, a digit or a sign of a subscript.
pub(super) fn is_lowered(character: char) -> bool {
    is_subscript(character) || "₊₋₌₍₎".contains(character)
}

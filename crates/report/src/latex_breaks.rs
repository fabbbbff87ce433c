//! Gives a wide word or formula places to break, so that it fits the narrowest column of a journal.
//!
//! Widths are estimates, counted in the width of a digit.

/// What is no wider than this fits any column, even in a list.
pub(crate) const NARROW: usize = 18;

/// TeX may break a line after each of these.
const BREAKS: [&str; 21] = [
    "+",
    "-",
    "=",
    "<",
    ">",
    r"\allowbreak",
    r"\bmod",
    r"\cdot",
    r"\equiv",
    r"\geq",
    r"\in",
    r"\leq",
    r"\Longleftrightarrow",
    r"\Longrightarrow",
    r"\mapsto",
    r"\mathbin{\&}",
    r"\mathbin{|}",
    r"\neq",
    r"\notin",
    r"\oplus",
    r"\to",
];

/// The width of some LaTeX. A command counts as one sign, and braces as nothing.
pub(crate) fn width(tex: &str) -> usize {
    let mut width = 0;
    let mut rest = tex;
    while !rest.is_empty() {
        let (token, after) = rest.split_at(token_length(rest));
        width += match token {
            "{" | "}" | " " | "^" | "_" => 0,
            "m" | "w" => 2,
            _ if token.starts_with(|c: char| c.is_ascii_uppercase()) => 2,
            _ => 1,
        };
        rest = after;
    }
    width
}

/// A word, given as the LaTeX for each of its characters. Letters stay side by side, where people will search for them.
pub(crate) fn word(characters: &[String]) -> String {
    let whole = characters.concat();
    if width(&whole) <= NARROW {
        return whole;
    }
    let mut units = String::new();
    for (index, character) in characters.iter().enumerate() {
        // TeX limits the length of a line of its input.
        if index % 256 == 255 {
            units += "%\n";
        }
        if character.len() == 1 {
            units += character;
        } else {
            units += &format!("{{{character}}}");
        }
    }
    format!("\\mexcertbreakable {units}\\relax{{}}")
}

/// A formula in math mode. A wide stretch between operators may break at its commas and, failing that, anywhere.
pub(crate) fn formula(tex: &str) -> String {
    let mut broken = String::new();
    for stretch in atoms(tex).split_inclusive(|atom| BREAKS.contains(&atom.trim())) {
        if width(&stretch.concat()) <= NARROW {
            broken += &stretch.concat();
            continue;
        }
        for item in stretch.split_inclusive(|atom| atom.trim() == ",") {
            let is_wide = width(&item.concat()) > NARROW;
            broken += &item.join(if is_wide { r"\mexcertsplit " } else { "" });
            if item.last().is_some_and(|atom| atom.trim() == ",") {
                broken += r"\allowbreak ";
            }
        }
    }
    broken
}

/// The parts that nothing may come between: a sign or command, with its arguments, its scripts and any space after it.
fn atoms(tex: &str) -> Vec<&str> {
    let mut atoms = Vec::new();
    let mut start = 0;
    let mut at = 0;
    let mut depth = 0;
    let mut previous = "";
    while at < tex.len() {
        let token = &tex[at..at + token_length(&tex[at..])];
        let is_argument = ["^", "_", r"\mathopen", r"\mathclose"].contains(&previous)
            || token == "{" && previous.starts_with('\\');
        if at > 0 && depth == 0 && !is_argument && ![" ", "^", "_"].contains(&token) {
            atoms.push(&tex[start..at]);
            start = at;
        }
        depth += i32::from(token == "{") - i32::from(token == "}");
        previous = token;
        at += token.len();
    }
    atoms.push(&tex[start..]);
    atoms
}

/// The length of the command or character with which the text starts.
fn token_length(tex: &str) -> usize {
    let first = |text: &str| text.chars().next().map_or(0, char::len_utf8);
    let Some(name) = tex.strip_prefix('\\') else {
        return first(tex);
    };
    let letters = name.bytes().take_while(u8::is_ascii_alphabetic).count();
    1 + letters.max(first(name))
}

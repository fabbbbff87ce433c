//! The names that an author has chosen.

use super::Typesetter;
use crate::math::Math;

/// A name is set in pieces of so many letters, between which a line may break.
const NAME_PIECE: usize = 10;

const GREEK: [(&str, &str); 6] = [
    ("alpha", "α"),
    ("beta", "β"),
    ("gamma", "γ"),
    ("delta", "δ"),
    ("lambda", "λ"),
    ("mu", "μ"),
];

impl Typesetter {
    pub fn name(&self, name: &str) -> Math {
        if name.len() == 1 {
            return Math::new(name, &escaped(name));
        }
        if let Some((_, letter)) = GREEK.iter().find(|(word, _)| *word == name) {
            return Math::new(letter, &format!(r"\{name} "));
        }
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_numbered_letter = stem.len() == 1 && stem != "_" && name.len() <= NAME_PIECE;
        if is_numbered_letter && !self.has_lists {
            return Math::new(name, &format!("{stem}_{{{}}}", &name[1..]));
        }
        let mut tex = String::new();
        for piece in name.as_bytes().chunks(NAME_PIECE) {
            tex += &format!(r"\mathit{{{}}}", escaped(&String::from_utf8_lossy(piece)));
        }
        Math::new(name, &tex)
    }
}

fn escaped(name: &str) -> String {
    name.replace('_', r"\_")
}

//! The name of a certificate's file.
//!
//! It holds the claim and its narrowing, so that no result replaces another. That must also hold on macOS and Windows,
//! whose file systems take `a` and `A` for the same letter.

use super::game::Game;
use mexcert_problem::Question;
use std::path::PathBuf;

impl Game {
    pub(super) fn certificate_name(&self, question: &Question) -> PathBuf {
        let claims: Vec<&str> = self.file.claims().collect();
        let claim = distinct_from(&question.claim, &claims);
        let mut name = self.path.file_stem().unwrap_or_default().to_os_string();
        name.push(format!(".{claim}"));

        // Parameters come in a fixed order, so one can only be mistaken for another that the name leaves out.
        let set = &question.text.set;
        let params = question.parameters.names.iter().map(String::as_str);
        let left_out: Vec<&str> = params
            .filter(|param| set.iter().all(|(other, _)| other != param))
            .collect();
        for (param, value) in set {
            name.push(format!(".{}={}", distinct_from(param, &left_out), value.0));
        }
        if let Some(bound) = question.text.up_to {
            name.push(format!(".up-to={}", bound.0));
        }
        name.push(".cert.json");
        name.into()
    }
}

/// The name, with `+` before each capital if one of the others differs from it only by case.
fn distinct_from(name: &str, others: &[&str]) -> String {
    let folded = name.to_lowercase();
    let collides = |other: &&str| *other != name && other.to_lowercase() == folded;
    if !others.iter().any(collides) {
        return name.into();
    }
    let mut marked = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() {
            marked.push('+');
        }
        marked.push(letter);
    }
    marked
}

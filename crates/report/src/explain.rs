//! A checked certificate as an argument that a person can follow: the game, the claim, the proof, and what was checked.

mod automata;
mod case;
mod choices;
mod claim;
mod facts;
mod game;
mod glossary;
mod grid;
mod induction;
mod invariant;
mod large_table;
mod lemmas;
mod move_argument;
mod obligations;
mod period;
mod proof;
mod sample_moves;
mod source;
mod steps;
mod table;
mod winning_moves;

pub(crate) use claim::claim;
pub(crate) use game::{definitions, game};
pub(crate) use glossary::Glossary;
pub(crate) use proof::proof;
pub(crate) use source::{Declaration, Source, exact};

use crate::checksum::sha256;
use crate::document::{Block, Document, Line, paragraph, prose};
use crate::render::Format;
use mexcheck::Verified;

/// A valid certificate, and the bytes that it was read from.
#[derive(Clone, Copy)]
pub struct Checked<'a> {
    pub verified: &'a Verified,
    pub bytes: &'a [u8],
}

pub fn explain(checked: Checked, format: Format) -> String {
    let source = Source::read(checked.verified);
    let declarations: Vec<&Declaration> = source.declarations.iter().collect();
    let mut glossary = Glossary::default();

    let mut blocks = glossary.with_definitions(game(&source, &declarations));
    blocks.extend(glossary.with_definitions(claim(&source)));
    blocks.extend(glossary.with_definitions(proof(&source)));
    blocks.push(before_exact_statement(&declarations));
    blocks.push(exact(&declarations));
    blocks.push(receipt(checked, None));
    let title = title(checked.verified);
    Document { title, blocks }.render(format)
}

/// The claim's name, its verdict and any narrowing.
pub(crate) fn title(verified: &Verified) -> Line {
    let mut title = format!("`{}`: {}", verified.claim(), verified.verdict());
    if let Some(narrowing) = verified.narrowing() {
        title += &format!(", only for {narrowing}");
    }
    prose(&title)
}

fn before_exact_statement(declarations: &[&Declaration]) -> Block {
    let but = if declarations.iter().any(|each| each.has_parentheses_added) {
        ", with parentheses added where a remainder could be taken for a congruence"
    } else {
        ""
    };
    paragraph(&format!(
        "*Exact statement.* This is the text that the checker read{but}."
    ))
}

/// Which file was checked, and by which rules.
pub(crate) fn receipt(checked: Checked, name: Option<&str>) -> Block {
    let mut lines = Vec::new();
    if let Some(name) = name {
        lines.push(format!("file: {name}"));
    }
    lines.push(format!("SHA-256: {}", sha256(checked.bytes)));
    let rules = checked.verified.rules().join(", ");
    lines.push(format!("rules used: {rules}"));
    Block::Verbatim(lines)
}

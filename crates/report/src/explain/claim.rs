//! The claim as a paper would state it, with its narrowing.

use super::source::Source;
use crate::document::{Block, Line, filled, formula, listed, paragraph, prose};

pub(crate) fn claim(source: &Source) -> Vec<Block> {
    let claim = source.claim();
    let opening = filled(
        "*Claim.* @ following condition @:",
        [for_which_parameters(source), at_which_positions(source)],
    );
    let mut blocks = vec![
        Block::Paragraph(opening),
        Block::Display(formula(claim.body.clone())),
    ];
    if let Some(ends) = &claim.by_move {
        let sentence = filled("The move @ shows this.", [formula(ends.clone())]);
        blocks.push(Block::Paragraph(sentence));
    }
    if let Some(narrowing) = source.verified.narrowing() {
        blocks.push(paragraph(&format!(
            "*Narrowing.* The certificate is only about the part of this claim with {narrowing}."
        )));
    }
    blocks
}

fn for_which_parameters(source: &Source) -> Line {
    if let Some(condition) = &source.claim().params {
        return filled("Whenever @, the", [formula(condition.clone())]);
    }
    let mut names = Vec::new();
    for name in &source.verified.stated().parameters().names {
        names.push(formula(source.typesetter.name(name)));
    }
    if names.is_empty() {
        prose("The")
    } else {
        filled("For every @, the", [listed(&names)])
    }
}

fn at_which_positions(source: &Source) -> Line {
    let claim = &source.verified.statement().claim;
    let position = [formula(source.position.tuple())];
    let mut line = match (claim.fails, claim.is_about_all_positions) {
        (false, true) => filled("holds at every position @", position),
        (true, true) => filled("fails at some position @", position),
        (false, false) => prose("holds"),
        (true, false) => prose("fails"),
    };
    if let Some(domain) = &source.claim().domain {
        line.extend(filled(" with @", [formula(domain.clone())]));
    }
    line
}

//! Defines each sign once, after the part of a document in which it first stands.

use crate::document::{Block, prose, sentences};
use crate::sign::Sign;
use std::collections::BTreeSet;

#[derive(Default)]
pub(crate) struct Glossary {
    defined: BTreeSet<Sign>,
}

impl Glossary {
    /// The blocks, followed by a paragraph on the signs that are new in them.
    pub fn with_definitions(&mut self, mut blocks: Vec<Block>) -> Vec<Block> {
        let used: BTreeSet<Sign> = blocks.iter().flat_map(Block::signs).collect();
        let mut definitions = Vec::new();
        for sign in used {
            if self.defined.insert(sign) {
                definitions.push(prose(sign.definition()));
            }
        }
        if !definitions.is_empty() {
            definitions.insert(0, prose("*Notation.*"));
            blocks.push(Block::Paragraph(sentences(&definitions)));
        }
        blocks
    }
}

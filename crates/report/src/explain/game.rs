//! The rules of the game as a paper would state them.

use super::source::{Declaration, Source, Wording};
use crate::document::{Block, Line, filled, formula, prose, sentences};
use crate::math::Math;

/// The parameters, `let`s, positions and moves among the declarations.
pub(crate) fn game(source: &Source, declarations: &[&Declaration]) -> Vec<Block> {
    let mut passage = Passage::default();
    passage.say(prose(&format!(
        "*The game* `{}`.",
        source.file.name.as_str()
    )));
    let mut moves = Vec::new();
    for declaration in declarations {
        match &declaration.wording {
            Wording::Position(sentence) | Wording::Octal(sentence) => passage.say(sentence.clone()),
            Wording::Move(line) => moves.push(line.clone()),
            other => passage.define(other),
        }
    }
    if moves.is_empty() {
        passage.end_paragraph();
    } else {
        let template = if source.is_octal() {
            "The further followers of @ are:"
        } else {
            "The followers of @ are:"
        };
        passage.say(filled(template, [formula(source.position.tuple())]));
        passage.add(Block::Numbered(moves));
        passage.say(prose("A result that is not a position is no move."));
    }
    for convention in conventions(source) {
        passage.say(prose(convention));
    }
    passage.into_blocks()
}

/// The parameters and `let`s among the declarations.
pub(crate) fn definitions(declarations: &[&Declaration]) -> Vec<Block> {
    let mut passage = Passage::default();
    for declaration in declarations {
        passage.define(&declaration.wording);
    }
    passage.into_blocks()
}

fn conventions(source: &Source) -> Vec<&'static str> {
    let game = &source.verified.statement().game;
    let mut conventions = Vec::new();
    // A move over the indices of an empty list is in the text, but not in the game.
    if game.has_sums() || source.moves().any(|written| written.parts.len() > 1) {
        conventions.push("In a sum of positions, a move is made in one of the parts.");
    }
    conventions.push(if game.misere {
        "Whoever cannot move wins (misère play)."
    } else {
        "Whoever cannot move loses."
    });
    conventions.push(
        "The previous player wins from the positions in $P$, and the next player from those in $N$.",
    );
    if !game.misere {
        conventions.push("$grundy$ is the Grundy value.");
    }
    conventions
}

/// Sentences that run on in one paragraph until a display or a list ends it.
#[derive(Default)]
struct Passage {
    blocks: Vec<Block>,
    open_paragraph: Vec<Line>,
}

impl Passage {
    fn say(&mut self, sentence: Line) {
        self.open_paragraph.push(sentence);
    }

    fn add(&mut self, block: Block) {
        self.end_paragraph();
        self.blocks.push(block);
    }

    fn define(&mut self, wording: &Wording) {
        match wording {
            Wording::Definition(sentence) => self.say(sentence.clone()),
            Wording::Recursion(equation) => self.define_by_recursion(equation),
            _ => {}
        }
    }

    /// Equations that follow one another share their opening.
    fn define_by_recursion(&mut self, equation: &Math) {
        let follows_equation =
            self.open_paragraph.is_empty() && matches!(self.blocks.last(), Some(Block::Display(_)));
        if !follows_equation {
            self.say(prose("Define by recursion:"));
        }
        self.add(Block::Display(formula(equation.clone())));
    }

    fn end_paragraph(&mut self) {
        if !self.open_paragraph.is_empty() {
            let said = std::mem::take(&mut self.open_paragraph);
            self.blocks.push(Block::Paragraph(sentences(&said)));
        }
    }

    fn into_blocks(mut self) -> Vec<Block> {
        self.end_paragraph();
        self.blocks
    }
}

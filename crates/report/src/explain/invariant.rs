//! Evidence `invariant`: a formula for the P-positions or the Grundy values, and the facts that make it right.

use super::case::CaseContext;
use super::{obligations, sample_moves, winning_moves};
use crate::document::{Block, Line, filled, formula, paragraph, prose};
use crate::math::Math;
use mexcheck::evidence::invariant::{FormulaText, Invariant};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::game::Game;

/// The argument for one kind of formula, as templates.
struct Argument {
    /// It has a place for the position, and leads up to the formula.
    opening: String,
    facts: Vec<String>,
    conclusion: String,
}

/// The words that keep a sentence to the region, if there is one.
#[derive(Clone, Copy, Default)]
struct RegionWords {
    there: &'static str,
    stays: &'static str,
}

pub(super) fn account(context: &mut CaseContext, invariant: &Invariant) -> Vec<Block> {
    account_below(context, invariant, None)
}

/// With a cut-off, the formula gives only the Grundy values below it.
pub(super) fn account_below(
    context: &mut CaseContext,
    invariant: &Invariant,
    below: Option<Int>,
) -> Vec<Block> {
    obligations::declare_predicates(context, &invariant.by);
    let mut opening = Line::new();
    let mut words = RegionWords::default();
    if let Some(region) = &invariant.region {
        let region = formula(context.typesetter.read_expression(region));
        opening = filled("Take the region of positions with @. ", [region]);
        words = RegionWords {
            there: " of the region",
            stays: "stays in the region, ",
        };
    }
    let (text, argument) = match &invariant.formula {
        FormulaText::P(text) => (text, by_marks(&context.statement.game, words)),
        FormulaText::Grundy(text) => (text, by_labels(&context.statement.game, words, below)),
    };
    let position = formula(Math::tuple(context.coordinates()));
    opening.extend(filled(&argument.opening, [position]));

    let mut blocks = vec![
        Block::Paragraph(opening),
        Block::Display(formula(context.typesetter.read_expression(text))),
        Block::Paragraph(filled(
            "The measure is @. It never drops below zero, and the certificate shows:",
            [measure(context, &invariant.measure)],
        )),
        Block::Bullets(argument.facts.iter().map(|fact| prose(fact)).collect()),
    ];
    if invariant.renamings.is_some() || invariant.abbreviation.is_some() {
        blocks.push(paragraph(
            "The checker confirms that some permutations of the coordinates leave these facts as they are. \
             So it is enough to show them for one of several symmetric moves or positions.",
        ));
    }
    blocks.extend(obligations::account(context, &invariant.by));
    blocks.push(paragraph(&format!(
        "By induction on the measure, {}.",
        argument.conclusion
    )));
    let moves = winning_moves::account(context, invariant)
        .or_else(|| sample_moves::account(context, invariant));
    blocks.extend(moves.into_iter().flatten());
    blocks
}

pub(super) fn measure(context: &mut CaseContext, texts: &[String]) -> Line {
    let mut terms = Vec::new();
    for text in texts {
        terms.push(context.typesetter.read_expression(text));
    }
    if terms.len() == 1 {
        return formula(terms.remove(0));
    }
    filled("@, in lexicographic order", [formula(Math::tuple(terms))])
}

fn by_marks(game: &Game, RegionWords { there, stays }: RegionWords) -> Argument {
    let unless = if game.misere {
        ", or no move at all"
    } else {
        ""
    };
    let mut facts = vec![
        format!(
            "Every move from a marked position {stays}lowers the measure and leads to an unmarked one."
        ),
        format!(
            "Every unmarked position{there} has a move that {stays}lowers the measure and leads to a marked one{unless}."
        ),
    ];
    if game.misere {
        facts.push("Every marked position has a move.".into());
    }
    Argument {
        opening: format!("Mark each position @{there} at which"),
        facts,
        conclusion: format!(
            "the marked positions are in $P$ and the other positions{there} are in $N$"
        ),
    }
}

fn by_labels(
    game: &Game,
    RegionWords { there, stays }: RegionWords,
    below: Option<Int>,
) -> Argument {
    let if_small = below.map_or(String::new(), |below| format!(", if that is below {below}"));
    let mut facts = vec![
        "No label is negative.".into(),
        format!("Every move {stays}lowers the measure and changes the label{if_small}."),
        format!("From each position{there}, some move leads to each smaller label."),
    ];
    if game.has_sums() {
        facts.push(
            "Here a sum has the nim-sum of its parts' labels, and each part lowers the measure."
                .into(),
        );
    }
    Argument {
        opening: format!("Label each position @{there} with"),
        facts,
        conclusion: match below {
            None => format!("the label of each position{there} is its Grundy value"),
            Some(below) => format!(
                "a label below {below} is the Grundy value, and every other position{there} has a value of {below} or more"
            ),
        },
    }
}

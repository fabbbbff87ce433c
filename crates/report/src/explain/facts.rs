//! The lemmas of a list that give facts for later derivations.

use super::case::CaseContext;
use super::{invariant, obligations, proof};
use crate::document::{Block, Line, filled, formula, paragraph, prose};
use crate::math::Math;
use mexcheck::evidence::Evidence;
use mexcheck::evidence::lemmas::{ClaimText, EndsText, FactText, RecursionText};
use mexcheck::proof::Proof;

pub(super) fn ends(context: &mut CaseContext, text: &EndsText, by: &Proof) -> Vec<Block> {
    let position = formula(Math::tuple(context.coordinates()));
    let mut line = filled("Play ends from every position @", [position]);
    line.extend(clause(context, " with @", text.region.as_deref()));
    let stays = if text.region.is_some() {
        "leads to another such position and "
    } else {
        ""
    };
    line.extend(filled(
        &format!(", since every move {stays}lowers the measure @."),
        [invariant::measure(context, &text.measure)],
    ));
    let mut blocks = vec![Block::Paragraph(line)];
    blocks.extend(obligations::account(context, by));
    blocks.push(paragraph(
        "So the value of each of those positions follows from the values of its followers, as it is defined to.",
    ));
    blocks
}

pub(super) fn recursion(
    context: &mut CaseContext,
    texts: &[RecursionText],
    by: &Proof,
) -> Vec<Block> {
    let mut entries = Vec::new();
    for text in texts {
        let name = formula(context.typesetter.name(&text.name));
        let arguments = formula(Math::tuple(names(context, &text.arguments)));
        let mut line = filled("@ ends at all natural numbers @", [name, arguments]);
        line.extend(clause(context, " with @", text.domain.as_deref()));
        line.extend(clause(context, ", and there @", text.ensures.as_deref()));
        line.extend(filled(
            ". Its measure is @.",
            [invariant::measure(context, &text.measure)],
        ));
        entries.push(line);
    }
    let mut blocks = vec![
        paragraph(
            "Each recursive call has arguments at which this lemma applies, and a lower measure.",
        ),
        Block::Bullets(entries),
    ];
    blocks.extend(obligations::account(context, by));
    blocks.push(paragraph(
        "The lemma follows by induction on the measure, and so each function satisfies its equation there.",
    ));
    blocks
}

pub(super) fn fact(context: &mut CaseContext, text: &FactText, by: &Proof) -> Vec<Block> {
    let opening = if text.all.is_empty() {
        prose("This holds:")
    } else {
        let variables = formula(Math::with_commas(names(context, &text.all)));
        filled("For all natural numbers @,", [variables])
    };
    let statement = formula(context.typesetter.read_expression(&text.statement));
    let mut blocks = vec![Block::Paragraph(opening), Block::Display(statement)];
    blocks.extend(obligations::account(context, by));
    blocks
}

pub(super) fn claim(
    context: &mut CaseContext,
    text: &ClaimText,
    evidence: Option<&Evidence>,
) -> Vec<Block> {
    let position = formula(Math::tuple(context.coordinates()));
    let mut opening = filled("At every position @", [position]);
    opening.extend(clause(context, " with @", text.domain.as_deref()));
    opening.extend(prose(","));
    let body = formula(context.typesetter.read_expression(&text.body));
    let mut blocks = vec![Block::Paragraph(opening), Block::Display(body)];
    if let Some(evidence) = evidence {
        blocks.extend(proof::account(context, evidence));
    }
    blocks.push(paragraph(
        "With these values, the lemma is true at each of its positions.",
    ));
    blocks
}

fn names(context: &mut CaseContext, names: &[String]) -> Vec<Math> {
    names
        .iter()
        .map(|name| context.typesetter.name(name))
        .collect()
}

/// The template with the condition in it, if there is one.
fn clause(context: &mut CaseContext, template: &str, condition: Option<&str>) -> Line {
    match condition {
        Some(text) => filled(
            template,
            [formula(context.typesetter.read_expression(text))],
        ),
        None => Line::new(),
    }
}

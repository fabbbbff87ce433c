//! Evidence `lemmas`: each lemma in turn, with why it holds, and then the goal.

use super::case::CaseContext;
use super::source::abbreviation;
use super::{automata, facts, invariant, obligations};
use crate::document::{Block, Line, count, filled, formula, paragraph, prose};
use crate::math::Math;
use mexcheck::evidence::invariant::Invariant;
use mexcheck::evidence::lemmas::{FunctionText, Lemma, Lemmas, ProvedLemma, RootText, ValuesText};
use mexcheck::proof::Proof;

pub(super) fn account(context: &mut CaseContext, evidence: &Lemmas) -> Vec<Block> {
    let mut opening = prose(&format!(
        "The argument has {}.",
        count(evidence.list.len(), "lemma", "lemmas")
    ));
    for (name, _) in &evidence.given {
        context.typesetter.declare_function(name);
    }
    for text in evidence.recursive.iter().flatten() {
        opening.extend(prose(" "));
        opening.extend(abbreviation(context.typesetter.read_definition(text)));
    }
    let mut blocks = vec![Block::Paragraph(opening)];
    if let Some(numeration) = evidence.numeration {
        for (name, automaton) in &evidence.given {
            blocks.extend(automata::definition(name, automaton, numeration));
        }
    }
    for (number, proved) in (1..).zip(&evidence.list) {
        let mut own = lemma(context, proved);
        if let Some(Block::Paragraph(first)) = own.first_mut() {
            first.splice(..0, prose(&format!("*Lemma {number}.* ")));
        }
        blocks.extend(own);
    }
    let gives_formula = |proved: &ProvedLemma| {
        matches!(
            proved.lemma,
            Lemma::Values(_) | Lemma::Functions(_) | Lemma::Root(_)
        )
    };
    blocks.push(paragraph(if evidence.list.iter().all(gives_formula) {
        "With the formulas of the lemmas put in, the claim is a statement about integers alone."
    } else {
        "It remains to show that the claim is defined, and follows from these lemmas."
    }));
    blocks.extend(obligations::account(context, &evidence.by));
    blocks
}

/// It starts with a paragraph.
fn lemma(context: &mut CaseContext, proved: &ProvedLemma) -> Vec<Block> {
    let by = proved.by.as_ref().unwrap_or(&Proof::Evaluation);
    match &proved.lemma {
        Lemma::Values(text) => values(context, text, by),
        Lemma::Functions(texts) => functions(context, texts, by),
        Lemma::Root(text) => root(context, text, by),
        Lemma::Ends(text) => facts::ends(context, text, by),
        Lemma::Recursion(texts) => facts::recursion(context, texts, by),
        Lemma::Fact(text) => facts::fact(context, text, by),
        Lemma::Claim(text) => facts::claim(context, text, proved.evidence.as_deref()),
    }
}

fn values(context: &mut CaseContext, text: &ValuesText, by: &Proof) -> Vec<Block> {
    let ValuesText {
        region,
        formula,
        below,
        measure,
    } = text.clone();
    let as_invariant = Invariant {
        renamings: None,
        abbreviation: None,
        region,
        formula,
        measure,
        by: by.clone(),
    };
    invariant::account_below(context, &as_invariant, below.map(|below| below.0))
}

fn functions(context: &mut CaseContext, texts: &[FunctionText], by: &Proof) -> Vec<Block> {
    let equations = texts.iter().map(|text| equation(context, text)).collect();
    let mut blocks = vec![
        paragraph("For natural numbers, the recursion ends and gives these formulas."),
        Block::Bullets(equations),
        paragraph(
            "Each formula satisfies the equation that defines its function, and each call in that equation has arguments \
             at which the lemma applies, and a lower measure.",
        ),
    ];
    blocks.extend(obligations::account(context, by));
    blocks.push(paragraph("The lemma follows by induction on the measure."));
    blocks
}

fn equation(context: &mut CaseContext, text: &FunctionText) -> Line {
    let typesetter = &mut context.typesetter;
    let arguments = text
        .arguments
        .iter()
        .map(|name| typesetter.name(name))
        .collect();
    let call = [
        formula(typesetter.name(&text.name)),
        formula(Math::tuple(arguments)),
    ];
    let mut line = filled("@ at @ is ", call);
    line.extend(formula(typesetter.read_expression(&text.formula)));
    if let Some(domain) = &text.domain {
        line.extend(filled(
            ", where @",
            [formula(typesetter.read_expression(domain))],
        ));
    }
    line.extend(filled(
        ". Its measure is @.",
        [invariant::measure(context, &text.measure)],
    ));
    line
}

fn root(context: &mut CaseContext, text: &RootText, by: &Proof) -> Vec<Block> {
    let typesetter = &mut context.typesetter;
    let opening = format!(
        "For a natural number @, its product with the square root of {}, rounded down, is",
        text.of
    );
    let mut blocks = vec![
        Block::Paragraph(filled(&opening, [formula(typesetter.name(&text.argument))])),
        Block::Display(formula(typesetter.read_expression(&text.formula))),
        paragraph(&format!(
            "The formula at a sum is the sum of the formulas or one more, so it is the floor of a multiple of its argument. \
             Applied twice it stays within a constant of {} times its argument, so that multiple is the root.",
            text.of
        )),
    ];
    blocks.extend(obligations::account(context, by));
    blocks
}

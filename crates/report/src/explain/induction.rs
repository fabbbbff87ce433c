//! A proof by induction: its lemmas in order, each with what it rests on.

use super::source::abbreviation;
use super::steps::{Definitions, used, words};
use crate::document::{Block, Line, code, count, filled, formula, listed, prose, sentences};
use crate::math::Math;
use crate::typeset::Typesetter;
use mexcheck::proof::induction::{InductionProof, Lemma, Step};
use std::collections::BTreeSet;

/// The instances of an induction hypothesis are named if there are at most so many.
const HYPOTHESES: usize = 3;

pub(super) fn account(typesetter: &mut Typesetter, proof: &InductionProof) -> Vec<Block> {
    let in_lemmas: usize = proof.lemmas.iter().map(|each| each.steps.len()).sum();
    let in_obligations: usize = proof.obligations.iter().map(|each| each.steps.len()).sum();
    let steps = count(in_lemmas + in_obligations, "step", "steps");
    let mut said = vec![prose(&format!(
        "The certificate derives this in integer arithmetic, in {steps} that the checker replays."
    ))];
    for text in &proof.lets {
        said.push(abbreviation(typesetter.read_definition(text)));
    }
    if proof.lemmas.is_empty() {
        return vec![Block::Paragraph(sentences(&said))];
    }
    said.push(prose(match proof.lemmas.len() {
        1 => "On the way it proves a lemma about all integers, negative ones included.",
        _ => "On the way it proves these lemmas about all integers, negative ones included.",
    }));
    let lemmas = proof
        .lemmas
        .iter()
        .map(|each| lemma(typesetter, each, proof));
    vec![
        Block::Paragraph(sentences(&said)),
        Block::Numbered(lemmas.collect()),
    ]
}

fn lemma(typesetter: &mut Typesetter, lemma: &Lemma, proof: &InductionProof) -> Line {
    // The checker takes any text as a lemma's name.
    let mut line = code(&lemma.name);
    for (template, names) in [(", for all @", &lemma.all), (", for some @", &lemma.exists)] {
        if !names.is_empty() {
            let names = names.iter().map(|name| typesetter.read_expression(name));
            let names = formula(Math::with_commas(names.collect()));
            line.extend(filled(template, [names]));
        }
    }
    let statement = formula(typesetter.read_expression(&lemma.statement));
    line.extend(filled(": @.", [statement]));
    if let Some(measure) = &lemma.measure {
        let measure = formula(typesetter.read_expression(measure));
        line.extend(filled(" By induction on @", [measure]));
        if let Some(hypotheses) = hypotheses(typesetter, &lemma.steps) {
            line.extend(filled(", from the statement at @", [hypotheses]));
        }
        line.extend(prose("."));
    }
    if let Some(lemmas) = lemmas_used(&lemma.steps, proof) {
        line.extend(filled(" It uses @.", [lemmas]));
    }
    line
}

/// The tuples at which the steps use the induction hypothesis, if they are few and short.
fn hypotheses(typesetter: &mut Typesetter, steps: &[Step]) -> Option<Line> {
    // A tuple could mention a name that such a step brings in, and the reader would not know it.
    let mut unknown = BTreeSet::new();
    let definitions = Definitions::of(steps);
    let mut tuples = BTreeSet::new();
    for step in steps {
        match step {
            Step::Obtain { names, .. } => unknown.extend(names.iter().map(String::as_str)),
            Step::Cases { name, .. } => drop(unknown.insert(name)),
            Step::Induct { tuple } => drop(tuples.insert(definitions.write_out(tuple)?)),
            _ => {}
        }
    }
    let is_unclear = |tuple: &String| words(tuple).any(|word| unknown.contains(word));
    if tuples.is_empty() || tuples.len() > HYPOTHESES || tuples.iter().any(is_unclear) {
        return None;
    }
    let tuples: Vec<Line> = tuples
        .iter()
        .map(|tuple| formula(terms(typesetter, tuple)))
        .collect();
    Some(listed(&tuples))
}

/// A tuple, or its one term.
pub(super) fn terms(typesetter: &mut Typesetter, tuple: &str) -> Math {
    let mut terms = typesetter.read_terms(tuple);
    if terms.len() == 1 {
        return terms.remove(0);
    }
    Math::tuple(terms)
}

/// The lemmas of the proof that the steps use, in their order, if there are any.
fn lemmas_used(steps: &[Step], proof: &InductionProof) -> Option<Line> {
    let names = used(steps);
    let lemmas = proof
        .lemmas
        .iter()
        .filter(|lemma| names.contains(lemma.name.as_str()));
    let lemmas: Vec<Line> = lemmas.map(|lemma| code(&lemma.name)).collect();
    (!lemmas.is_empty()).then(|| listed(&lemmas))
}

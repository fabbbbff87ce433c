//! An account of how the facts that a move or an invariant needs were shown.

use super::case::CaseContext;
use super::source::abbreviation;
use crate::document::{Block, Line, code, count, filled, formula, paragraph, prose, sentences};
use crate::math::Math;
use crate::typeset::Typesetter;
use mexcheck::proof::Proof;
use mexcheck::proof::automata::AutomataProof;
use mexcheck::proof::automata::automaton::{Automaton, OPEN};
use mexcheck::proof::automata::numeration::Numeration;
use mexcheck::proof::induction::{InductionProof, Lemma};

/// A proof by automata may define predicates for the evidence, whose names hide built-in ones.
pub(super) fn declare_predicates(context: &mut CaseContext, proof: &Proof) {
    if let Proof::Automata(proof) = proof {
        for (name, _) in &proof.given {
            context.typesetter.declare_function(name);
        }
    }
}

pub(super) fn account(context: &mut CaseContext, proof: &Proof) -> Vec<Block> {
    match proof {
        Proof::Evaluation => vec![paragraph("The checker confirms this by evaluation.")],
        Proof::Automata(proof) => vec![by_automata(proof)],
        Proof::Induction(proof) => by_induction(&mut context.typesetter, proof),
    }
}

fn by_induction(typesetter: &mut Typesetter, proof: &InductionProof) -> Vec<Block> {
    let in_lemmas: usize = proof.lemmas.iter().map(|each| each.steps.len()).sum();
    let in_obligations: usize = proof.obligations.iter().map(|each| each.steps.len()).sum();
    let steps = count(in_lemmas + in_obligations, "step", "steps");
    let mut said = vec![prose(&format!(
        "The certificate derives this in integer arithmetic, in {steps} that the checker replays."
    ))];
    if proof.lemmas.is_empty() {
        return vec![Block::Paragraph(sentences(&said))];
    }
    for text in &proof.lets {
        said.push(abbreviation(typesetter.read_definition(text)));
    }
    said.push(prose(match proof.lemmas.len() {
        1 => "On the way it proves a lemma about all integers, negative ones included.",
        _ => "On the way it proves these lemmas about all integers, negative ones included.",
    }));
    let lemmas = proof.lemmas.iter().map(|each| lemma(typesetter, each));
    vec![
        Block::Paragraph(sentences(&said)),
        Block::Numbered(lemmas.collect()),
    ]
}

fn lemma(typesetter: &mut Typesetter, lemma: &Lemma) -> Line {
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
        line.extend(filled(" By induction on @.", [measure]));
    }
    line
}

fn by_automata(proof: &AutomataProof) -> Block {
    let numeration = match proof.numeration {
        Numeration::Base(base) => format!("in base {base}"),
        Numeration::Fibonacci => "as sums of Fibonacci numbers".into(),
        Numeration::Supplied(_) => {
            let places = proof.numeration.places().take(5);
            let places: Vec<String> = places.map(|place| place.to_string()).collect();
            format!("with places that are worth {} and so on", places.join(", "))
        }
    };
    let sizes = proof.steps.iter().map(|step| states(&step.automaton));
    let mut said = vec![prose(&format!(
        "These facts are shown by finite automata that read the numbers {numeration}. The certificate has {}, the \
         largest with {}. The checker confirms that each accepts just the solutions of one part of a fact, and that \
         no counterexample is accepted. This part of the proof is not meant to be read.",
        count(proof.steps.len(), "such automaton", "of them"),
        count(sizes.max().unwrap_or(0), "state", "states"),
    ))];
    // Where no formula calls it, the checker takes any text as such a name.
    for (name, automaton) in &proof.given {
        let template = format!(
            "The certificate defines @ by an automaton with {} states.",
            states(automaton)
        );
        said.push(filled(&template, [code(name)]));
    }
    Block::Paragraph(sentences(&said))
}

fn states(automaton: &Automaton) -> usize {
    OPEN as usize + automaton.accepts.len()
}

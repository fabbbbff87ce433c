//! The arguments that end in obligations, and an account of how those were shown.

use super::formula;
use super::statement::{abbreviation, current};
use crate::document::{Block, Inline, Line, count, paragraph, prose};
use mexcheck::Verified;
use mexcheck::automata::automaton::{Automaton, OPEN};
use mexcheck::automata::{self, primitive::Numeration};
use mexcheck::induction::{self, Lemma};
use mexcheck::invariant::{Formula, Invariant};
use mexcheck::move_argument::MoveArgument;
use mexcheck::obligation::Proof;

pub(crate) fn by_move(verified: &Verified, argument: &MoveArgument) -> Vec<Block> {
    let MoveArgument {
        from,
        to,
        rule,
        choices,
        by,
    } = argument;
    let statement = verified.statement();
    let names: Vec<_> = statement.game.moves[rule - 1]
        .ranges
        .iter()
        .map(|range| statement.scope.names[range.var].as_str())
        .collect();
    let with = match &names[..] {
        [] => String::new(),
        [name] => format!(
            " with ${name} = {}$",
            choices
                .trim()
                .strip_prefix('(')
                .and_then(|rest| rest.strip_suffix(')'))
                .unwrap_or(choices)
        ),
        _ => format!(" with $({}) = {choices}$", names.join(", ")),
    };
    // The moves of an octal code are not listed, so their numbers would mean nothing.
    let is_numbered = super::declarations(verified)
        .iter()
        .all(|declaration| !declaration.is_octal());
    let which = if is_numbered {
        format!("Move {rule}{with}")
    } else {
        "A move".into()
    };
    let mut blocks = vec![paragraph(&format!(
        "{which} leads from ${from}$ to ${to}$. The claim covers both positions, and at each its condition is false \
         unless the position is in $P$. No move joins two $P$-positions, so the condition fails at one of them."
    ))];
    blocks.extend(shown_by(by));
    blocks
}

pub(crate) fn invariant(verified: &Verified, invariant: &Invariant) -> Vec<Block> {
    let (game, current) = (&verified.statement().game, current(verified));
    let (among, there, stays) = match &invariant.region {
        Some(region) => (
            format!("Take the region of positions with ${region}$. "),
            " of the region",
            "stays in the region, ",
        ),
        None => (String::new(), "", ""),
    };
    let measure = match &invariant.measure[..] {
        [term] => format!("The measure is ${term}$."),
        terms => format!(
            "The measure is $({})$, in lexicographic order.",
            terms.join(", ")
        ),
    };
    let (opening, display, facts, conclusion) = match &invariant.formula {
        Formula::P(condition) => {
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
            facts.extend(
                game.misere
                    .then(|| "Every marked position has a move.".into()),
            );
            let conclusion = format!(
                "the marked positions are in $P$ and the other positions{there} are in $N$"
            );
            (
                format!("Mark each position ${current}${there} at which"),
                condition,
                facts,
                conclusion,
            )
        }
        Formula::Grundy(term) => {
            let mut facts = vec![
                "No label is negative.".into(),
                format!("Every move {stays}lowers the measure and changes the label."),
                format!("From each position{there}, some move leads to each smaller label."),
            ];
            let has_sums = game.moves.iter().any(|rule| rule.parts.len() > 1);
            facts.extend(
                has_sums.then(|| {
                    "Here a sum has the nim-sum of its parts' labels, and each part lowers the measure.".into()
                }),
            );
            let conclusion = format!("the label of each position{there} is its Grundy value");
            (
                format!("Label each position ${current}${there} with"),
                term,
                facts,
                conclusion,
            )
        }
    };
    let mut blocks = vec![
        paragraph(&format!("{among}{opening}")),
        Block::Display(formula(display)),
    ];
    blocks.push(paragraph(&format!(
        "{measure} It never drops below zero, and the certificate shows:"
    )));
    blocks.push(Block::Bullets(
        facts.iter().map(|fact| prose(fact)).collect(),
    ));
    blocks.extend(shown_by(&invariant.by));
    blocks.push(paragraph(&format!(
        "By induction on the measure, {conclusion}."
    )));
    blocks
}

fn shown_by(proof: &Proof) -> Vec<Block> {
    match proof {
        Proof::Evaluation => vec![paragraph("The checker confirms this by evaluation.")],
        Proof::Automata(proof) => vec![by_automata(proof)],
        Proof::Induction(proof) => by_induction(proof),
    }
}

fn by_induction(proof: &induction::Proof) -> Vec<Block> {
    let derivations = proof
        .lemmas
        .iter()
        .map(|lemma| &lemma.steps)
        .chain(proof.obligations.iter().map(|(_, steps)| steps));
    let steps = count(derivations.map(Vec::len).sum(), "step", "steps");
    let mut text = format!(
        "The certificate derives this in integer arithmetic, in {steps} that the checker replays."
    );
    if proof.lemmas.is_empty() {
        return vec![paragraph(&text)];
    }
    text.extend(
        proof
            .lets
            .iter()
            .map(|definition| format!(" {}", abbreviation(definition))),
    );
    text += match proof.lemmas.len() {
        1 => " On the way it proves a lemma about all integers, negative ones included.",
        _ => " On the way it proves these lemmas about all integers, negative ones included.",
    };
    vec![
        paragraph(&text),
        Block::Numbered(proof.lemmas.iter().map(lemma).collect()),
    ]
}

fn lemma(lemma: &Lemma) -> Line {
    let quantified = |words: &str, names: &[String]| {
        (!names.is_empty()).then(|| format!("{words} ${}$", names.join(", ")))
    };
    let prefix: Vec<_> = quantified("for all", &lemma.all)
        .into_iter()
        .chain(quantified("for some", &lemma.exists))
        .collect();
    let prefix = if prefix.is_empty() {
        String::new()
    } else {
        format!(", {}", prefix.join(", "))
    };
    let by = lemma.measure.as_ref().map_or(String::new(), |measure| {
        format!(" By induction on ${measure}$.")
    });
    // The checker takes any text as a lemma's name.
    [
        vec![Inline::Code(lemma.name.clone())],
        prose(&format!("{prefix}: ${}$.{by}", lemma.statement)),
    ]
    .concat()
}

fn by_automata(proof: &automata::Proof) -> Block {
    let numeration = match proof.numeration {
        Numeration::Base(base) => format!("in base {base}"),
        Numeration::Fibonacci => "as sums of Fibonacci numbers".into(),
    };
    let states = |automaton: &Automaton| OPEN as usize + automaton.accepts.len();
    let largest = proof
        .steps
        .iter()
        .map(|step| states(&step.automaton))
        .max()
        .unwrap_or(0);
    let text = format!(
        "These facts are shown by finite automata that read the numbers {numeration}. The certificate has {}, the \
         largest with {}. The checker confirms that each accepts just the solutions of one part of a fact, and that \
         no counterexample is accepted. This part of the proof is not meant to be read.",
        count(proof.steps.len(), "such automaton", "of them"),
        count(largest, "state", "states"),
    );
    let mut line = prose(&text);
    // Where no formula calls it, the checker takes any text as such a name.
    for (name, automaton) in &proof.given {
        let size = format!(" by an automaton with {} states.", states(automaton));
        line.extend(
            [
                prose(" The certificate defines "),
                vec![Inline::Code(name.clone())],
                prose(&size),
            ]
            .concat(),
        );
    }
    Block::Paragraph(line)
}

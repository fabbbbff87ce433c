//! The winning moves that a derivation names.
//!
//! The obligations `reply` and `reaches` say that some move exists. Their negations have an `all` for each move that has
//! choices, in the order of the moves, and a derivation learns nothing from an `all` but its instances at the terms of
//! `witness` steps. So it has shown that one of the moves with those choices will do, or else a move with no choices.

use super::case::CaseContext;
use super::induction::terms;
use super::steps::{Definitions, words};
use crate::document::{Block, Inline, Line, code, filled, formula, listed, prose};
use crate::math::Math;
use mexcheck::evidence::invariant::{FormulaText, Invariant};
use mexcheck::proof::Proof;
use mexcheck::proof::induction::{InductionProof, Step};
use mexcheck_language::game::Game;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::ConditionKind;
use mexcheck_language::walk::Walk;
use std::collections::{BTreeMap, BTreeSet};

/// A longer list would teach nothing.
const MOST_MOVES: usize = 16;

/// A move, with terms for all its choices or for the first few.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// Its place in `Game::moves`.
    index: usize,
    choices: Vec<String>,
}

/// Where the names of an `obtain` step come from.
struct Origin<'a> {
    names: Vec<String>,
    lemma: &'a str,
    tuple: String,
}

/// What the steps have shown so far.
#[derive(Default)]
struct Reading<'a> {
    /// For each fact that comes from the goal, what each of its `all`s stands for.
    open: BTreeMap<usize, Vec<Candidate>>,
    whole: BTreeSet<Candidate>,
    /// In `reaches`, the name of the label that is to be reached.
    label: Option<&'a str>,
    origins: Vec<Origin<'a>>,
    /// The other names that steps have brought in.
    unexplained: BTreeSet<&'a str>,
}

/// There are none unless the proof is by induction, and its steps can be read beyond doubt.
pub(super) fn account(context: &mut CaseContext, invariant: &Invariant) -> Option<Vec<Block>> {
    let Proof::Induction(proof) = &invariant.by else {
        return None;
    };
    // With symmetries, the derivation speaks only of one of several symmetric positions.
    if invariant.renamings.is_some() || invariant.abbreviation.is_some() {
        return None;
    }
    let obligation = match invariant.formula {
        FormulaText::P(_) => "reply",
        FormulaText::Grundy(_) => "reaches",
    };
    let steps = &proof
        .obligations
        .iter()
        .find(|each| each.name == obligation)?
        .steps;
    if !has_plain_obligation(context, invariant) {
        return None;
    }
    let is_for_labels = matches!(invariant.formula, FormulaText::Grundy(_));
    let mut reading = Reading::of(&context.statement.game, proof, steps, is_for_labels)?;
    reading.rename(&context.statement.scope)?;

    let there = if invariant.region.is_some() {
        " of the region"
    } else {
        ""
    };
    let mut opening = match reading.label {
        None => prose(&format!(
            "*The winning move.* From an unmarked position{there}, one of these moves is legal and leads to a marked one."
        )),
        Some(label) => filled(
            &format!(
                "*The winning move.* For each natural number @ below the label of a position{there}, one of these moves \
                 is legal and leads to the label @. A move to the label 0 wins."
            ),
            [0, 1].map(|_| formula(context.typesetter.read_expression(label))),
        ),
    };
    if context.statement.game.misere {
        opening.extend(prose(" A position with no move at all needs none."));
    }
    for origin in &reading.origins {
        if origin.names.iter().any(|name| reading.mentions(name)) {
            opening.extend(origin.sentence(context));
        }
    }
    let by_move: Vec<&Candidate> = reading.whole.iter().collect();
    let by_move = by_move.chunk_by(|a, b| a.index == b.index);
    let lines = by_move
        .map(|candidates| line(context, candidates))
        .collect();
    Some(vec![Block::Paragraph(opening), Block::Bullets(lines)])
}

/// Whether the only quantifiers of the obligation are the choices of the moves, and the moves are those of the text.
fn has_plain_obligation(context: &CaseContext, invariant: &Invariant) -> bool {
    let game = &context.statement.game;
    let is_quantifier = |kind: &ConditionKind| matches!(kind, ConditionKind::Exists(..));
    let Some(mut scope) = context.evidence_scope() else {
        return false;
    };
    let (FormulaText::P(text) | FormulaText::Grundy(text)) = &invariant.formula;
    let is_plain = |text: &String| match scope.condition(text) {
        Ok(condition) => !condition.has_condition(is_quantifier),
        Err(_) => scope
            .term(text)
            .is_ok_and(|term| !term.has_condition(is_quantifier)),
    };
    !context.source.is_octal()
        && context.source.moves().count() == game.moves.len()
        && (1..)
            .zip(&game.moves)
            .all(|(number, each)| each.declared == number)
        && !game.position.has_condition(is_quantifier)
        && !game
            .moves
            .iter()
            .any(|each| each.condition.has_condition(is_quantifier))
        && invariant.region.iter().chain([text]).all(is_plain)
}

impl<'a> Reading<'a> {
    fn of(
        game: &Game,
        proof: &InductionProof,
        steps: &'a [Step],
        is_for_labels: bool,
    ) -> Option<Reading<'a>> {
        let definitions = Definitions::of(steps);
        let mut reading = Reading::default();
        let moves = (0..game.moves.len()).map(|index| Candidate {
            index,
            choices: Vec::new(),
        });
        let in_goal = reading.sort(game, moves.collect());
        if !is_for_labels {
            reading.open.insert(0, in_goal.clone());
        }
        for (number, step) in (1..).zip(steps) {
            match step {
                Step::Obtain { fact: 0, names } if is_for_labels => {
                    if reading.label.replace(names.first()?).is_some() {
                        return None;
                    }
                    reading.open.insert(number, in_goal.clone());
                }
                Step::Obtain { fact, names } => {
                    reading.carry(*fact, number);
                    match fact.checked_sub(1).map(|index| &steps[index]) {
                        Some(Step::Use { name, tuple }) if gives(proof, name, names.len()) => {
                            let tuple = definitions.write_out(tuple)?;
                            reading.origins.push(Origin {
                                names: names.clone(),
                                lemma: name,
                                tuple,
                            });
                        }
                        _ => reading.unexplained.extend(names.iter().map(String::as_str)),
                    }
                }
                Step::Cases { fact, name, .. } => {
                    reading.carry(*fact, number);
                    reading.unexplained.insert(name);
                }
                Step::Witness { fact, terms } => {
                    if let Some(open) = reading.open.get(fact) {
                        let longer = with_next_choice(open, terms, &definitions)?;
                        let still_open = reading.sort(game, longer);
                        reading.open.insert(number, still_open);
                    }
                }
                _ => {}
            }
        }
        let is_clear = !reading
            .unexplained
            .iter()
            .any(|name| reading.mentions(name));
        let fits = (1..=MOST_MOVES).contains(&reading.whole.len());
        (is_clear && fits && reading.label.is_some() == is_for_labels).then_some(reading)
    }

    /// Keeps the candidates that have all their choices, and returns the others.
    fn sort(&mut self, game: &Game, candidates: Vec<Candidate>) -> Vec<Candidate> {
        let is_whole = |each: &Candidate| each.choices.len() == game.moves[each.index].ranges.len();
        let (whole, open): (Vec<_>, Vec<_>) = candidates.into_iter().partition(is_whole);
        self.whole.extend(whole);
        open
    }

    /// For a step whose fact has the same `all`s as the one that it cites.
    fn carry(&mut self, cited: usize, number: usize) {
        if let Some(open) = self.open.get(&cited).cloned() {
            self.open.insert(number, open);
        }
    }

    /// The names from lemmas become `t1`, `t2` and so on, since one may be the name of a choice too.
    fn rename(&mut self, scope: &Scope) -> Option<()> {
        let is_free = |name: &String| {
            scope.is_free_name(name) && !scope.names().contains(name) && self.label != Some(name)
        };
        let mut free = (1..).map(|number| format!("t{number}")).filter(is_free);
        let mut renaming = Vec::new();
        for name in self.origins.iter().flat_map(|origin| &origin.names) {
            if self.mentions(name) {
                renaming.push((name.clone(), free.next()?));
            }
        }
        let renaming = Definitions::renaming(&renaming);
        let rename = |text: &mut String| renaming.write_out(text).map(|renamed| *text = renamed);
        for origin in &mut self.origins {
            origin.names.iter_mut().try_for_each(rename)?;
            rename(&mut origin.tuple)?;
        }
        for mut candidate in std::mem::take(&mut self.whole) {
            candidate.choices.iter_mut().try_for_each(rename)?;
            self.whole.insert(candidate);
        }
        Some(())
    }

    fn mentions(&self, name: &str) -> bool {
        let choices = self.whole.iter().flat_map(|candidate| &candidate.choices);
        let tuples = self.origins.iter().map(|origin| &origin.tuple);
        choices
            .chain(tuples)
            .any(|text| words(text).any(|word| word == name))
    }
}

/// Whether the proof has a lemma of this name, which says that so many numbers exist.
fn gives(proof: &InductionProof, name: &str, count: usize) -> bool {
    let mut lemmas = proof.lemmas.iter();
    lemmas.any(|lemma| lemma.name == name && lemma.exists.len() == count)
}

/// A move that folding has shown to be impossible has no `all`. Then the counts differ, and nothing can be matched.
fn with_next_choice(
    open: &[Candidate],
    terms: &[Vec<String>],
    definitions: &Definitions,
) -> Option<Vec<Candidate>> {
    if open.len() != terms.len() {
        return None;
    }
    let mut longer = Vec::new();
    for (candidate, terms) in open.iter().zip(terms) {
        for term in terms {
            let mut candidate = candidate.clone();
            candidate.choices.push(definitions.write_out(term)?);
            longer.push(candidate);
        }
    }
    Some(longer)
}

impl Origin<'_> {
    fn sentence(&self, context: &mut CaseContext) -> Line {
        let names = self
            .names
            .iter()
            .map(|name| context.typesetter.read_expression(name));
        let names = formula(Math::with_commas(names.collect()));
        let tuple = formula(terms(&mut context.typesetter, &self.tuple));
        filled(
            " Take @ as the lemma @ gives it at @.",
            [names, code(self.lemma), tuple],
        )
    }
}

/// The candidates are all of one move.
fn line(context: &mut CaseContext, candidates: &[&Candidate]) -> Line {
    let index = candidates[0].index;
    let mut line = prose(&format!("Move {}", index + 1));
    let choices = context.statement.game.moves[index].choices();
    let mut equations = Vec::new();
    for candidate in candidates.iter().filter(|_| !choices.is_empty()) {
        let mut each = Vec::new();
        for (var, term) in choices.iter().zip(&candidate.choices) {
            let name = context.variable(*var);
            each.push(formula(
                name.equals(context.typesetter.read_expression(term)),
            ));
        }
        equations.push(filled(" with @", [listed(&each)]));
    }
    line.extend(equations.join(&Inline::Text(", or".into())));
    line.extend(prose("."));
    line
}

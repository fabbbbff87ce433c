//! Proofs by automata.
//!
//! The obligations are translated into numbered formulas. Each step gives an automaton for one of them, which later
//! steps use in its place. An obligation holds once a step has given the empty automaton for its failure.

pub mod automaton;
pub mod formula;
pub mod primitive;
pub mod product;
mod translate;

use crate::prelude::*;
use automaton::{ALWAYS, Automaton, NEVER, OPEN, State};
use formula::{FALSE, Formula, Formulas, Node, TRUE, Track};
use primitive::{Numeration, Primitive};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Proof {
    pub numeration: Numeration,
    /// Predicates that the text of the evidence may call by name, with an argument for each layer.
    pub given: Vec<(String, Automaton)>,
    pub steps: Vec<Step>,
}

/// Says that the automaton accepts exactly the numerals on these tracks that make the formula true.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Step {
    pub formula: Formula,
    pub tracks: Vec<Track>,
    pub automaton: Automaton,
    /// For an `exists`: a state of this automaton for each open state of the body's, layer by layer.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shadows: Vec<Vec<State>>,
}

objects!(Proof, Step, Automaton);

pub fn declare(context: &mut Context, proof: &Proof) -> Result<()> {
    let mut given = proof.given.iter().enumerate();
    given.try_for_each(|(index, (name, automaton))| {
        context
            .scope
            .bind_given(name, index, automaton.layers.len())
    })
}

pub fn check(context: &mut Context, obligations: &[Obligation], proof: &Proof) -> Result<()> {
    context.used.insert("automata");
    let mut formulas = Formulas::new(proof.numeration, &proof.given, context.budget)?;
    let failures = obligations
        .iter()
        .map(|owed| formulas.failure(&owed.formula))
        .collect::<Result<Vec<_>>>()?;
    let (count, radix) = (formulas.nodes.len() as Formula, proof.numeration.radix());
    let mut latest = HashMap::<Formula, &Step>::new();
    for (
        number,
        step @ Step {
            formula,
            tracks,
            automaton,
            shadows,
        },
    ) in (1..).zip(&proof.steps)
    {
        ensure!(
            (-count..count).contains(formula),
            "step",
            "step {number} is for a formula that does not exist"
        );
        let ordered =
            tracks.is_sorted_by(|a, b| a < b) && !matches!(tracks.last(), Some(Track::Term(_)));
        let fits = ordered && tracks.len() == automaton.layers.len();
        ensure!(
            fits,
            "step",
            "step {number} must list a variable for each layer, in order"
        );
        ensure!(
            automaton.loops(radix),
            "zero-loop",
            "the start state of step {number} does not loop on zeros"
        );
        if shadows.is_empty() || tracks.is_empty() {
            equivalence(&mut formulas, number, step)?;
        } else if let (&Node::Exists(witness, body), false) = formulas.node(*formula)
            && let Some(body) = latest
                .get(&body)
                .filter(|body| body.tracks.split_last() == Some((&witness, tracks)))
        {
            projection(number, step, &body.automaton, radix, context.budget)?;
        } else {
            reject!(
                "projection",
                "step {number} is not for an `exists` whose body has a step with one track more"
            );
        }
        latest.insert(*formula, step);
        formulas.record(*formula, step);
    }
    for (owed, failure) in obligations.iter().zip(failures) {
        let shown = latest
            .get(&failure)
            .is_some_and(|step| step.automaton.start == NEVER);
        ensure!(
            shown,
            owed.rule,
            "no step shows the obligation `{}`: {}",
            owed.name(),
            owed.meaning
        );
    }
    Ok(())
}

/// Rule `equivalence`: the automaton accepts numerals only, and on those it agrees with the formula.
fn equivalence(formulas: &mut Formulas, number: usize, step: &Step) -> Result<()> {
    let (said, numerals) = (
        formulas.intern(Node::Step(number))?,
        formulas.numerals(&step.tracks)?,
    );
    formulas.record(said, step);
    for wrong in [
        [said, !numerals],
        [numerals, !formulas.intern(Node::Iff(said, step.formula))?],
    ] {
        let wrong = formulas.all(&wrong)?;
        let never = product::Product::new(formulas, wrong)?.is_empty(formulas.budget)?;
        ensure!(
            never,
            "equivalence",
            "the automaton of step {number} differs from its formula"
        );
    }
    Ok(())
}

/// Rule `projection`: from each state of the body's automaton, some witness completes exactly the words that its shadow
/// accepts. That follows by induction on their length, since it holds for the empty word and is kept by every digit.
fn projection(
    number: usize,
    step: &Step,
    body: &Automaton,
    radix: u32,
    budget: &Budget,
) -> Result<()> {
    let (automaton, last) = (&step.automaton, step.tracks.len());
    let shadow = |layer: usize, state: State| {
        let found = state.checked_sub(OPEN).map_or(Some(&state), |row| {
            step.shadows.get(layer)?.get(row as usize)
        });
        found
            .copied()
            .ok_or_else(|| Error::new("projection", format!("step {number} leaves out a shadow")))
    };
    // A witness may be longer than the other numerals, so the start is where enough leading zeros lead.
    budget.spend(4 * (automaton.accepts.len() * last) as u64)?;
    let start = automaton
        .accepts
        .iter()
        .fold(shadow(0, body.start)?, |state, _| {
            automaton.after_zeros(radix, state)
        });
    ensure!(
        start == automaton.start,
        "projection",
        "step {number} does not start where leading zeros lead"
    );

    // In each tuple, the first state has to accept just what any of the others does.
    let (mut tuples, mut seen, tuple_bytes) =
        (Vec::new(), HashSet::new(), 64 + 4 * u64::from(radix));
    for (layer, shadows) in (0..=last).zip(&step.shadows) {
        for (state, &own) in (OPEN..).zip(shadows) {
            budget.reserve(if layer == last { tuple_bytes } else { 0 })?;
            let next = |digit| {
                shadow(
                    (layer + 1) % (last + 1),
                    body.next(radix, layer, state, digit),
                )
            };
            let next = (0..radix).map(next).collect::<Result<Vec<_>>>()?;
            let judged = layer > 0 || body.accepts(state) == automaton.accepts(own);
            ensure!(
                judged,
                "projection",
                "in step {number}, state {state} and its shadow differ on accepting"
            );
            let follows = layer == last
                || (0..radix).all(|d| automaton.next(radix, layer, own, d) == next[d as usize]);
            ensure!(
                follows,
                "projection",
                "in step {number}, a digit parts state {state} from its shadow"
            );
            tuples.extend((layer == last).then(|| (0, [vec![own], next].concat())));
        }
    }
    while let Some((layer, tuple)) = tuples.pop() {
        let any = tuple[1..].iter().any(|&state| automaton.accepts(state));
        ensure!(
            layer > 0 || automaton.accepts(tuple[0]) == any,
            "projection",
            "step {number} has a wrong union"
        );
        if seen.insert((layer, tuple.clone())) {
            budget.reserve(u64::from(radix) * tuple_bytes)?;
            let after = |digit| {
                tuple
                    .iter()
                    .map(|&state| automaton.next(radix, layer, state, digit))
                    .collect()
            };
            tuples.extend((0..radix).map(|digit| ((layer + 1) % last, after(digit))));
        }
    }
    Ok(())
}

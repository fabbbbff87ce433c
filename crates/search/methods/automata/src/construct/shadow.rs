//! Hides the witness of an `exists`, and gives each state of the body its *shadow*: the state of the result that
//! accepts the words that some witness completes from there.
//!
//! A subset may follow several guesses at the witness at once, and then the subsets can far outnumber their languages.
//! So states from which there is no way back are done first, and a subset holds their shadows in place of them.

use super::explore::{NO_CAP, explore, out_of_memory};
use super::layers::{accepting_nothing, open_states, size, states};
use super::minimise::minimise;
use super::subsets::Subsets;
use mexcert_problem::{Fuel, Stop};
use mexcheck::proof::automata::automaton::{ALWAYS, Automaton, NEVER, OPEN, State};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

/// All states are done at once unless that takes this many times as many subsets, and `EXTRA_SUBSETS` more.
const GROWTH: usize = 3;
const EXTRA_SUBSETS: usize = 2000;

pub struct Projection {
    /// The minimal automaton that has all the shadows.
    pub automaton: Automaton,
    /// The shadows of the body's open states, by layer.
    pub shadows: Vec<Vec<State>>,
}

/// The body is minimal, and reads the witness last.
pub fn hide_witness(body: &Automaton, radix: u32, fuel: &mut Fuel) -> Result<Projection, Stop> {
    let mut partial = PartialProjection::new(body, radix);
    let all: Vec<State> = open_states(body, radix, 0).collect();
    let cap = GROWTH * size(body, radix) + EXTRA_SUBSETS;
    if !partial.try_to_add(&all, cap, fuel)? {
        for level in levels(body, radix, fuel)? {
            if !partial.try_to_add(&level, NO_CAP, fuel)? {
                return Err(out_of_memory());
            }
        }
    }
    Ok(partial.finish())
}

struct PartialProjection<'a> {
    body: &'a Automaton,
    radix: u32,
    result: Automaton,
    /// The shadows of the body's first layer, as far as they are known.
    first_shadows: Vec<Option<State>>,
}

impl<'a> PartialProjection<'a> {
    /// A settled state is its own shadow.
    fn new(body: &'a Automaton, radix: u32) -> Self {
        let mut first_shadows = vec![Some(NEVER), Some(ALWAYS)];
        first_shadows.resize(states(body, radix, 0).len(), None);
        PartialProjection {
            body,
            radix,
            result: accepting_nothing(body.layers.len() - 1),
            first_shadows,
        }
    }

    /// Finds the shadows of these states of the first layer, unless that takes more than `cap` subsets.
    fn try_to_add(&mut self, batch: &[State], cap: usize, fuel: &mut Fuel) -> Result<bool, Stop> {
        let radix = self.radix;
        let known = states(&self.result, radix, 0).map(|state| self.in_union(0, state));
        let starts: Vec<Vec<State>> = known
            .chain(batch.iter().copied())
            .map(|state| if state == NEVER { vec![] } else { vec![state] })
            .collect();
        let subsets = Subsets {
            body: &self.union(),
            radix,
            kept: self.result.layers.len(),
        };
        let Some(explored) = explore(&subsets, radix, &starts, cap, fuel)? else {
            return Ok(false);
        };
        let minimal = minimise(&explored, radix, fuel)?;
        let (renumbered, added) = minimal.starts.split_at(starts.len() - batch.len());
        for shadow in self.first_shadows.iter_mut().flatten() {
            *shadow = renumbered[*shadow as usize];
        }
        for (&state, &shadow) in batch.iter().zip(added) {
            self.first_shadows[state as usize] = Some(shadow);
        }
        self.result = minimal.automaton;
        Ok(true)
    }

    /// The number that a state of the result has in the union.
    fn in_union(&self, layer: usize, state: State) -> State {
        if state < OPEN {
            return state;
        }
        state + states(self.body, self.radix, layer).end - OPEN
    }

    /// The body and the result so far as one automaton, in which a finished state's place is taken by its shadow.
    fn union(&self) -> Automaton {
        let witness_layer = self.result.layers.len();
        let mut union = self.body.clone();
        union.accepts.extend(&self.result.accepts);
        for (layer, rows) in self.result.layers.iter().enumerate() {
            union.layers[layer].extend(rows.iter().map(|&state| self.in_union(layer + 1, state)));
        }
        for state in &mut union.layers[witness_layer] {
            if let Some(shadow) = self.first_shadows[*state as usize] {
                *state = self.in_union(0, shadow);
            }
        }
        // The result ignores the witness.
        for state in open_states(&self.result, self.radix, 0) {
            let row = std::iter::repeat_n(self.in_union(0, state), self.radix as usize);
            union.layers[witness_layer].extend(row);
        }
        union
    }

    /// Once the first layer has its shadows, those of each later layer follow from the one before.
    fn finish(self) -> Projection {
        let PartialProjection { body, radix, .. } = self;
        let mut automaton = self.result;
        let mut first: Vec<State> = self.first_shadows.into_iter().flatten().collect();
        // The witness may be longer than the other numerals, which then have leading zeros.
        automaton.start = first[body.start as usize];
        while automaton.after_zeros(radix, automaton.start) != automaton.start {
            automaton.start = automaton.after_zeros(radix, automaton.start);
        }
        let mut shadows = vec![first.split_off(OPEN as usize)];
        for layer in 0..automaton.layers.len() {
            let mut after = vec![NEVER; states(body, radix, layer + 1).len()];
            for (state, &shadow) in (OPEN..).zip(&shadows[layer]) {
                for digit in 0..radix {
                    let next = body.next(radix, layer, state, digit);
                    after[next as usize] = automaton.next(radix, layer, shadow, digit);
                }
            }
            shadows.push(after.split_off(OPEN as usize));
        }
        Projection { automaton, shadows }
    }
}

#[derive(Clone, Copy)]
struct Vertex {
    layer: usize,
    state: State,
}

/// The open states of the first layer, by the number of cycles that they can pass through one after another.
fn levels(body: &Automaton, radix: u32, fuel: &mut Fuel) -> Result<Vec<Vec<State>>, Stop> {
    fuel.burn(200 * size(body, radix) as u64)?;
    let graph = transition_graph(body, radix);
    let mut heights = vec![0; graph.node_count()];
    let mut levels: Vec<Vec<State>> = Vec::new();
    // A component comes after all those that it leads to.
    for component in kosaraju_scc(&graph) {
        let successors = component.iter().flat_map(|&node| graph.neighbors(node));
        let below = successors.map(|node| heights[node.index()]).max();
        let is_cycle = component.len() > 1;
        let height = below.unwrap_or(0) + usize::from(is_cycle);
        levels.resize(levels.len().max(height + 1), Vec::new());
        for node in component {
            heights[node.index()] = height;
            let Vertex { layer, state } = graph[node];
            if layer == 0 && state >= OPEN {
                levels[height].push(state);
            }
        }
    }
    Ok(levels)
}

fn transition_graph(automaton: &Automaton, radix: u32) -> DiGraph<Vertex, ()> {
    let count = automaton.layers.len();
    let mut graph = DiGraph::default();
    let mut nodes = vec![Vec::new(); count];
    for (layer, nodes) in nodes.iter_mut().enumerate() {
        for state in states(automaton, radix, layer) {
            nodes.push(graph.add_node(Vertex { layer, state }));
        }
    }
    for layer in 0..count {
        for state in open_states(automaton, radix, layer) {
            for digit in 0..radix {
                let next = automaton.next(radix, layer, state, digit);
                let to = nodes[(layer + 1) % count][next as usize];
                graph.add_edge(nodes[layer][state as usize], to, ());
            }
        }
    }
    graph
}

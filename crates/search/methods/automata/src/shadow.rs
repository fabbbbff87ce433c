//! Hides the witness of an `exists`, and gives each state of the body its *shadow*: the state of the result that
//! accepts the words that some witness completes from there.
//!
//! A subset may follow several guesses at the witness at once, and then the subsets can far outnumber their languages.
//! So states from which there is no way back are done first, and a subset holds their shadows in place of them.

use crate::explore::{Graph, explore, nothing, size, states};
use crate::minimise::minimise;
use crate::project::Subsets;
use mexcert_problem::{Fuel, Stop};
use mexcheck::automata::automaton::{ALWAYS, Automaton, NEVER, OPEN, State};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

/// All states are done at once unless that takes this many times as many subsets, and `SLACK` more.
const GROWTH: usize = 3;
const SLACK: usize = 2000;

/// The minimal automaton for all the shadows, and those of the open states by layer. The body is minimal.
pub fn shadows(
    body: &Automaton,
    radix: u32,
    fuel: &mut Fuel,
) -> Result<(Automaton, Vec<Vec<State>>), Stop> {
    let kept = body.layers.len() - 1;
    let mut first: Vec<Option<State>> = states(body, radix, 0)
        .map(|state| (state < OPEN).then_some(state))
        .collect();
    let mut progress = Progress {
        body,
        radix,
        result: nothing(kept),
        first: &mut first,
    };
    let all: Vec<State> = (OPEN..states(body, radix, 0).end).collect();
    if !progress.cast(&all, GROWTH * size(body, radix) + SLACK, fuel)? {
        for level in levels(body, radix, fuel)? {
            progress.cast(&level, usize::MAX, fuel)?;
        }
    }
    let mut result = progress.result;
    result.start = first[body.start as usize].expect("every state has been done");
    while result.after_zeros(radix, result.start) != result.start {
        result.start = result.after_zeros(radix, result.start);
    }
    let mut shadows = vec![
        first[OPEN as usize..]
            .iter()
            .flatten()
            .copied()
            .collect::<Vec<_>>(),
    ];
    for layer in 0..kept {
        let mut after = vec![NEVER; states(body, radix, layer + 1).len()];
        for (state, &shadow) in (OPEN..).zip(&shadows[layer]) {
            for digit in 0..radix {
                after[body.next(radix, layer, state, digit) as usize] =
                    result.next(radix, layer, shadow, digit);
            }
        }
        shadows.push(after.split_off(OPEN as usize));
    }
    Ok((result, shadows))
}

struct Progress<'a> {
    body: &'a Automaton,
    radix: u32,
    result: Automaton,
    /// The shadows of the body's first layer, as far as they are known.
    first: &'a mut [Option<State>],
}

impl Progress<'_> {
    /// Finds the shadows of these states of the first layer, unless that takes more than `cap` subsets.
    fn cast(&mut self, batch: &[State], cap: usize, fuel: &mut Fuel) -> Result<bool, Stop> {
        let (both, radix) = (self.side_by_side(), self.radix);
        let known = states(&self.result, radix, 0).map(|state| self.beside(0, state));
        let starts: Vec<Vec<State>> = known
            .chain(batch.iter().copied())
            .map(|state| if state == NEVER { vec![] } else { vec![state] })
            .collect();
        let subsets = Subsets {
            body: &both,
            radix,
            kept: self.result.layers.len(),
        };
        let Some(graph) = explore(&subsets, radix, &starts, cap, fuel)? else {
            return Ok(false);
        };
        let Graph {
            automaton, starts, ..
        } = minimise(&graph, radix, fuel)?;
        self.first
            .iter_mut()
            .flatten()
            .for_each(|shadow| *shadow = starts[*shadow as usize]);
        for (&state, &shadow) in batch.iter().zip(&starts[starts.len() - batch.len()..]) {
            self.first[state as usize] = Some(shadow);
        }
        self.result = automaton;
        Ok(true)
    }

    /// The number that a state of the result has in `side_by_side`.
    fn beside(&self, layer: usize, state: State) -> State {
        if state <= ALWAYS {
            state
        } else {
            state + states(self.body, self.radix, layer).end - OPEN
        }
    }

    /// The body and the result so far as one automaton, in which a finished state's place is taken by its shadow.
    fn side_by_side(&self) -> Automaton {
        let (mut both, kept) = (self.body.clone(), self.result.layers.len());
        both.accepts.extend(&self.result.accepts);
        for (layer, rows) in self.result.layers.iter().enumerate() {
            both.layers[layer].extend(rows.iter().map(|&state| self.beside(layer + 1, state)));
        }
        for state in &mut both.layers[kept] {
            *state = self.first[*state as usize].map_or(*state, |shadow| self.beside(0, shadow));
        }
        // The result ignores the witness.
        for state in OPEN..states(&self.result, self.radix, 0).end {
            both.layers[kept].extend(std::iter::repeat_n(
                self.beside(0, state),
                self.radix as usize,
            ));
        }
        both
    }
}

/// The open states of the first layer, by the number of cycles that they can pass through one after another.
fn levels(body: &Automaton, radix: u32, fuel: &mut Fuel) -> Result<Vec<Vec<State>>, Stop> {
    fuel.burn(200 * size(body, radix) as u64)?;
    let mut graph = DiGraph::<(usize, State), ()>::default();
    let nodes: Vec<Vec<_>> = (0..body.layers.len())
        .map(|layer| {
            states(body, radix, layer)
                .map(|state| graph.add_node((layer, state)))
                .collect()
        })
        .collect();
    for from in graph.node_indices() {
        let (layer, state) = graph[from];
        for digit in (0..radix).filter(|_| state >= OPEN) {
            graph.add_edge(
                from,
                nodes[(layer + 1) % nodes.len()][body.next(radix, layer, state, digit) as usize],
                (),
            );
        }
    }
    let (mut heights, mut levels) = (vec![0; graph.node_count()], Vec::new());
    // A component comes after all those that it leads to.
    for component in kosaraju_scc(&graph) {
        let below = component
            .iter()
            .flat_map(|&node| graph.neighbors(node))
            .map(|node| heights[node.index()])
            .max();
        let height = below.unwrap_or(0) + usize::from(component.len() > 1);
        levels.resize(levels.len().max(height + 1), Vec::new());
        for node in component {
            heights[node.index()] = height;
            if let (0, state @ OPEN..) = graph[node] {
                levels[height].push(state);
            }
        }
    }
    Ok(levels)
}

//! Automata that read one digit at a time.
//!
//! Numerals are written one under another, on *tracks*, most significant digit first. A *round* reads one digit from
//! each track in turn, and an automaton has a *layer* of states for each. So a wide alphabet is never spelt out.

use super::*;

/// A state within its layer. Every layer has [`NEVER`] and [`ALWAYS`], which no digit leaves.
pub type State = u32;
/// The state that rejects whatever follows.
pub const NEVER: State = 0;
/// The state that accepts whatever follows.
pub const ALWAYS: State = 1;
/// The first of the *open* states, which a layer lists.
pub const OPEN: State = 2;

/// A deterministic automaton. It starts, and is judged, in the first layer. What its tables leave out rejects.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Automaton {
    pub start: State,
    /// Whether each open state of the first layer accepts.
    pub accepts: Vec<bool>,
    /// For each track, each open state and each digit, the state that follows in the next layer.
    pub layers: Vec<Vec<State>>,
}

impl Automaton {
    #[inline]
    pub fn next(&self, radix: u32, layer: usize, state: State, digit: u32) -> State {
        let entry = |row| {
            (row as usize)
                .saturating_mul(radix as usize)
                .saturating_add(digit as usize)
        };
        state.checked_sub(OPEN).map_or(state, |row| {
            self.layers[layer].get(entry(row)).copied().unwrap_or(NEVER)
        })
    }

    #[inline]
    pub fn accepts(&self, state: State) -> bool {
        state.checked_sub(OPEN).map_or(state == ALWAYS, |row| {
            self.accepts.get(row as usize) == Some(&true)
        })
    }

    pub fn after_zeros(&self, radix: u32, state: State) -> State {
        (0..self.layers.len()).fold(state, |state, layer| self.next(radix, layer, state, 0))
    }

    /// Rule `zero-loop`: leading zeros do not matter. With no layer there is nothing to read, and no open state.
    pub(super) fn loops(&self, radix: u32) -> bool {
        self.after_zeros(radix, self.start) == self.start
            && (self.start < OPEN || !self.layers.is_empty())
    }

    /// Lists a machine's states. `read` takes a layer, a state and a digit; its `Err` is a verdict that is final.
    pub(super) fn tabulate<S: Copy + Default + Eq + std::hash::Hash>(
        (radix, tracks, budget): (u32, usize, &Budget),
        read: impl Fn(usize, S, u32) -> std::result::Result<S, bool>,
        accepts: impl Fn(S) -> bool,
    ) -> Result<Automaton> {
        let mut automaton = Automaton {
            start: OPEN,
            accepts: Vec::new(),
            layers: vec![Vec::new(); tracks],
        };
        let (mut numbers, mut queue) = (
            vec![HashMap::new(); tracks],
            VecDeque::from([(0, S::default())]),
        );
        numbers[0].insert(S::default(), OPEN);
        while let Some((layer, state)) = queue.pop_front() {
            budget.reserve(64 * u64::from(radix))?;
            automaton
                .accepts
                .extend((layer == 0).then(|| accepts(state)));
            let after = (layer + 1) % tracks;
            for digit in 0..radix {
                let fresh = OPEN + numbers[after].len() as State;
                let next = read(layer, state, digit)
                    .map(|to| (to, *numbers[after].entry(to).or_insert(fresh)));
                queue.extend(
                    next.ok()
                        .filter(|(_, number)| *number == fresh)
                        .map(|(to, _)| (after, to)),
                );
                automaton.layers[layer].push(next.map_or_else(State::from, |(_, number)| number));
            }
        }
        Ok(automaton)
    }
}

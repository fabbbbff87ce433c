//! Runs the automata of a formula's parts side by side, together with the definitions of the terms that they read.

use super::*;

/// A state of the product has a slot for each part, after those of the parts within it. The slot of a part that is
/// settled holds `NEVER` or `ALWAYS`, and the slots within it are cleared, since they no longer matter.
pub struct Product<'a> {
    radix: u32,
    parts: Vec<Part<'a>>,
    pub readers: BTreeMap<Track, Vec<Reader<'a>>>,
}

/// A slot that reads a track, with its automaton and the layer.
pub type Reader<'a> = (usize, &'a Automaton, usize);

struct Part<'a> {
    automaton: Option<&'a Automaton>,
    negated: bool,
    is_iff: bool,
    /// The first slot within it.
    first: usize,
    /// The slots of the connective that it is an operand of, and of the other operand.
    above: Option<(usize, usize)>,
}

impl<'a> Product<'a> {
    pub fn new(formulas: &'a Formulas, formula: Formula) -> Result<Self> {
        let mut product = Product {
            radix: formulas.numeration.radix(),
            parts: Vec::new(),
            readers: BTreeMap::new(),
        };
        let (mut whole, mut defined) = (product.add(formulas, formula)?, HashSet::new());
        while let Some(&Track::Term(term)) = product
            .readers
            .keys()
            .rfind(|&&track| defined.insert(track))
        {
            formulas.budget.spend(10 * product.readers.len() as u64)?;
            let definition = product.add(formulas, formulas.definitions[term])?;
            whole = product.join(whole, definition, false, false);
        }
        Ok(product)
    }

    /// Appends the slots for a formula, and returns the last.
    fn add(&mut self, formulas: &'a Formulas, formula: Formula) -> Result<usize> {
        let (slot, (node, negated)) = (self.parts.len(), formulas.node(formula));
        let known = |formula| formulas.automata.get(&formula);
        let (tracks, automaton, negated) = match (known(formula), known(!formula), node) {
            (Some((tracks, automaton)), _, _) => (tracks, automaton, false),
            (_, Some((tracks, automaton)), _) => (tracks, automaton, true),
            (_, _, Node::Given(index, tracks)) => (tracks, &formulas.given[*index].1, negated),
            (_, _, &Node::And(left, right) | &Node::Iff(left, right)) => {
                let (left, right) = (self.add(formulas, left)?, self.add(formulas, right)?);
                return Ok(self.join(left, right, matches!(node, Node::Iff(..)), negated));
            }
            _ => reject!(
                "step",
                "formula {formula} is an `exists` that has no automaton yet"
            ),
        };
        formulas.budget.reserve(256 + 64 * tracks.len() as u64)?;
        for (layer, track) in tracks.iter().enumerate() {
            self.readers
                .entry(*track)
                .or_default()
                .push((slot, automaton, layer));
        }
        self.parts.push(Part {
            automaton: Some(automaton),
            negated,
            is_iff: false,
            first: slot,
            above: None,
        });
        Ok(slot)
    }

    fn join(&mut self, left: usize, right: usize, is_iff: bool, negated: bool) -> usize {
        let slot = self.parts.len();
        (self.parts[left].above, self.parts[right].above) =
            (Some((slot, right)), Some((slot, left)));
        self.parts.push(Part {
            automaton: None,
            negated,
            is_iff,
            first: self.parts[left].first,
            above: None,
        });
        slot
    }

    /// Puts a part into a state. If that settles it, it may settle the connectives above it too.
    #[inline]
    fn put(&self, state: &mut [State], mut slot: usize, mut value: State) {
        state[slot] = value;
        while value < OPEN {
            let part = &self.parts[slot];
            state[slot] = value ^ State::from(part.negated);
            (slot, value) = match part
                .above
                .map(|(above, other)| (above, state[slot], state[other]))
            {
                Some((above, this, ALWAYS)) => (above, this),
                Some((above, this, NEVER)) if self.parts[above].is_iff => {
                    (above, State::from(this == NEVER))
                }
                Some((above, NEVER, _)) if !self.parts[above].is_iff => (above, NEVER),
                _ => return state[part.first..slot].fill(NEVER),
            };
        }
    }

    /// Puts each automaton that still matters into the state that `pick` gives.
    fn each(&self, mut state: Vec<State>, pick: fn(&Automaton, State) -> State) -> Vec<State> {
        for (slot, part) in self.parts.iter().enumerate() {
            if let (Some(automaton), now @ OPEN..) = (part.automaton, state[slot]) {
                self.put(&mut state, slot, pick(automaton, now));
            }
        }
        state
    }

    /// The state before the round of signs.
    pub fn start(&self) -> Vec<State> {
        self.each(vec![OPEN; self.parts.len()], |automaton, _| automaton.start)
    }

    /// Whether the formula is true if the words end here.
    pub fn accepts(&self, state: &[State]) -> bool {
        self.each(state.to_vec(), |automaton, now| {
            automaton.accepts(now).into()
        })[self.parts.len() - 1]
            == ALWAYS
    }

    #[inline]
    pub fn read(&self, state: &mut [State], readers: &[Reader], digit: u32) {
        for &(slot, automaton, layer) in readers {
            if state[slot] >= OPEN {
                self.put(
                    state,
                    slot,
                    automaton.next(self.radix, layer, state[slot], digit),
                );
            }
        }
    }

    /// Walks every state that can be reached, and tells whether none accepts. After its slots, a state on the stack has
    /// its stage: the layer, plus the number of layers once the signs are read. Only a term can be negative.
    pub(super) fn is_empty(&self, budget: &Budget) -> Result<bool> {
        let (size, count) = (self.parts.len(), self.readers.len());
        let stages: Vec<_> = self.readers.iter().chain(&self.readers).collect();
        let mut stack = [self.start(), vec![0]].concat();
        let (mut state, mut seen, mut paid) = (stack.clone(), HashSet::new(), 0);
        while let Some(top) = stack.len().checked_sub(size + 1) {
            state.copy_from_slice(&stack[top..]);
            stack.truncate(top);
            // Remembering every fourth layer is enough to keep the walk from repeating much.
            let (stage, remembered) = (
                state[size] as usize,
                (state[size] as usize).abs_diff(count).is_multiple_of(4),
            );
            if state[size - 1] == NEVER || remembered && !seen.insert(state.clone()) {
                continue;
            }
            budget.spend(u64::from(self.radix) * (4 + size as u64 / 4))?;
            let grown = stack.capacity() - std::mem::replace(&mut paid, stack.capacity());
            budget.reserve((8 * grown + if remembered { 64 + 4 * size } else { 0 }) as u64)?;
            if stage == count && self.accepts(&state) {
                return Ok(false);
            }
            let (track, readers) = stages[stage];
            state[size] = if stage + 1 < 2 * count {
                stage + 1
            } else {
                count
            } as State;
            for digit in 0..if stage < count {
                1 + u32::from(matches!(track, Track::Term(_)))
            } else {
                self.radix
            } {
                let top = stack.len();
                stack.extend_from_slice(&state);
                self.read(&mut stack[top..], readers, digit);
            }
        }
        Ok(true)
    }
}

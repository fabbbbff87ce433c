//! Decides whether a product accepts any word, by visiting every state that it can reach.
//!
//! A word is a round of signs and then any number of rounds of digits. A state is passed over only if it can never
//! accept, or if it has been met before at the same stage of a word, so no accepted word is missed.

use super::automaton::State;
use super::product::{Product, Reader};
use super::seen::Seen;
use crate::error::Result;
use mexcheck_language::budget::Budget;

/// States are remembered at one layer in so many. That saves memory, and still keeps the walk from repeating much.
const REMEMBER_EVERY: usize = 4;

pub(super) fn accepts_some_word(product: &Product, budget: &Budget) -> Result<bool> {
    let mut state = product.start();
    let mut stages = stages(product, state.len());
    if stages.is_empty() {
        return Ok(product.accepts(&state));
    }
    let mut charges = Charges::new(budget, product.radix(), state.len());
    let mut pending = Pending::default();
    pending.push(0, &state);

    let mut at_end = state.clone();
    while let Some(mut number) = pending.pop_into(&mut state) {
        // The state goes on with the last digit, and leaves a copy on the stack for each other.
        while !product.never_accepts(&state) && stages[number].is_first_visit(&state) {
            let stage = &stages[number];
            charges.visit(stage, &pending)?;
            if stage.word_may_end {
                at_end.copy_from_slice(&state);
                if product.end_words(&mut at_end) {
                    return Ok(true);
                }
            }
            let last_digit = stage.digits - 1;
            for digit in 0..last_digit {
                let successor = pending.push(stage.next, &state);
                product.read(successor, stage.readers, digit);
            }
            product.read(&mut state, stage.readers, last_digit);
            number = stage.next;
        }
    }
    Ok(false)
}

/// A point in a word: before the sign of some track, or before a digit of it.
struct Stage<'a> {
    readers: &'a [Reader],
    /// The digits that can come here are those below this.
    digits: u32,
    /// The number of the stage after it.
    next: usize,
    word_may_end: bool,
    /// The states met here, if this stage remembers them.
    seen: Option<Seen>,
}

/// A stage for the sign of each track, and then one for a digit of each. The first of the latter remembers its states,
/// and every circle passes through it, so the walk ends.
fn stages<'a>(product: &'a Product, slots: usize) -> Vec<Stage<'a>> {
    let tracks = product.readers().len();
    let mut stages = Vec::new();
    for (layer, (track, readers)) in product.readers().iter().enumerate() {
        let remembers = (tracks - layer).is_multiple_of(REMEMBER_EVERY);
        stages.push(Stage {
            readers,
            digits: track.signs(),
            next: layer + 1,
            word_may_end: false,
            seen: remembers.then(|| Seen::new(slots)),
        });
    }
    for (layer, readers) in product.readers().values().enumerate() {
        let remembers = layer.is_multiple_of(REMEMBER_EVERY);
        stages.push(Stage {
            readers,
            digits: product.radix(),
            next: tracks + (layer + 1) % tracks,
            word_may_end: layer == 0,
            seen: remembers.then(|| Seen::new(slots)),
        });
    }
    stages
}

impl Stage<'_> {
    /// Notes the state. A stage that remembers nothing takes every visit for the first.
    #[inline]
    fn is_first_visit(&mut self, state: &[State]) -> bool {
        match &mut self.seen {
            Some(seen) => seen.insert(state),
            None => true,
        }
    }
}

/// A stack of the states that are still to be visited. They lie end to end, so that a push seldom allocates.
#[derive(Default)]
struct Pending {
    stages: Vec<usize>,
    slots: Vec<State>,
}

impl Pending {
    /// Pushes a copy of the state, and returns that copy.
    #[inline]
    fn push(&mut self, stage: usize, state: &[State]) -> &mut [State] {
        let top = self.slots.len();
        self.stages.push(stage);
        self.slots.extend_from_slice(state);
        &mut self.slots[top..]
    }

    /// Moves the top state into `state`, and returns the number of its stage.
    #[inline]
    fn pop_into(&mut self, state: &mut [State]) -> Option<usize> {
        let stage = self.stages.pop()?;
        let top = self.slots.len() - state.len();
        state.copy_from_slice(&self.slots[top..]);
        self.slots.truncate(top);
        Some(stage)
    }
}

/// What a walk costs. No verdict depends on this.
struct Charges<'a> {
    budget: &'a Budget,
    steps_per_visit: u64,
    bytes_per_seen: u64,
    bytes_per_pending: u64,
    /// The height of the stack that has been paid for.
    paid_height: usize,
}

impl<'a> Charges<'a> {
    fn new(budget: &'a Budget, radix: u32, slots: usize) -> Charges<'a> {
        let slots = slots as u64;
        Charges {
            budget,
            steps_per_visit: u64::from(radix) * (4 + slots / 4),
            bytes_per_seen: 64 + 4 * slots,
            bytes_per_pending: 8 + 8 * slots,
            paid_height: 0,
        }
    }

    #[inline]
    fn visit(&mut self, stage: &Stage, pending: &Pending) -> Result<()> {
        self.budget.spend(self.steps_per_visit)?;
        if stage.seen.is_some() {
            self.budget.reserve(self.bytes_per_seen)?;
        }
        let height = pending.stages.len() + 1;
        if height > self.paid_height {
            let growth = (height - self.paid_height) as u64;
            self.budget.reserve(growth * self.bytes_per_pending)?;
            self.paid_height = height;
        }
        Ok(())
    }
}

//! Rule `projection`: a step's automaton accepts just the words that some witness completes to a word of the body's.
//!
//! The step gives each state of the body's automaton a *shadow* among its own states. The conditions below show, by
//! induction on the length of a word, that a shadow accepts the word exactly if some witness of that length makes the
//! body's automaton accept from the state. The condition on the start then allows for witnesses of any length.

use super::automaton::{Automaton, NEVER, OPEN, State, row};
use super::error::AutomataError;
use super::seen::Seen;
use super::written::Step;
use crate::error::Result;
use mexcheck_language::budget::Budget;

/// The step has at least one track, and the body's automaton has one more, for the witness.
pub(super) fn check(
    number: usize,
    step: &Step,
    body: &Automaton,
    radix: u32,
    budget: &Budget,
) -> Result<()> {
    let projection = Projection {
        number,
        automaton: &step.automaton,
        shadows: &step.shadows,
        body,
        witness_layer: step.tracks.len(),
        radix,
        budget,
    };
    projection.check()
}

struct Projection<'a> {
    /// The number of the step.
    number: usize,
    automaton: &'a Automaton,
    shadows: &'a [Vec<State>],
    body: &'a Automaton,
    /// The body's last layer. The layers before it are those that the step's automaton has too.
    witness_layer: usize,
    radix: u32,
    budget: &'a Budget,
}

/// A union is a list of states in one layer of the step's automaton. It says that the first of them accepts a word
/// exactly if one of the others does.
type Union = [State];

impl Projection<'_> {
    fn check(&self) -> Result<()> {
        self.charge_leading_zeros()?;
        self.starts_where_leading_zeros_lead()?;

        let mut unions = Seen::new(1 + self.radix as usize);
        let mut successors = Vec::new();
        for (layer, shadows) in (0..=self.witness_layer).zip(self.shadows) {
            for (state, &shadow) in (OPEN..).zip(shadows) {
                self.shadows_of_successors(layer, state, &mut successors)?;
                if layer == 0 {
                    self.shadow_accepts_alike(state, shadow)?;
                }
                if layer < self.witness_layer {
                    self.shadow_follows_each_digit(layer, state, shadow, &successors)?;
                } else {
                    // The witness's digit is not read, and may be any.
                    self.charge_unions(1)?;
                    successors.insert(0, shadow);
                    unions.insert(&successors);
                }
            }
        }
        self.unions_hold(unions)
    }

    /// Only the states that have a shadow are checked, so every state that a word reaches must have one. A settled
    /// state is its own shadow.
    fn shadow(&self, layer: usize, state: State) -> Result<State> {
        let Some(row) = row(state) else {
            return Ok(state);
        };
        match self.shadows.get(layer).and_then(|shadows| shadows.get(row)) {
            Some(&shadow) => Ok(shadow),
            None => Err(AutomataError::ShadowLeftOut { step: self.number }.into()),
        }
    }

    /// Lists, for each digit, the shadow of the state that it leads to in the body's automaton.
    fn shadows_of_successors(
        &self,
        layer: usize,
        state: State,
        shadows: &mut Vec<State>,
    ) -> Result<()> {
        let next_layer = (layer + 1) % self.body.layers.len();
        shadows.clear();
        for digit in 0..self.radix {
            let successor = self.body.next(self.radix, layer, state, digit);
            shadows.push(self.shadow(next_layer, successor)?);
        }
        Ok(())
    }

    /// A witness may be longer than the other numerals, which then have leading zeros. The start loops on zeros, so
    /// if some number of them leads there, every larger number does, and no witness is too long.
    fn starts_where_leading_zeros_lead(&self) -> Result<()> {
        let mut state = self.shadow(0, self.body.start)?;
        for _ in 0..self.automaton.accepts.len() {
            state = self.automaton.after_zeros(self.radix, state);
        }
        if state != self.automaton.start {
            return Err(AutomataError::WrongStart { step: self.number }.into());
        }
        Ok(())
    }

    /// The base of the induction: on the empty word, a state of the first layer and its shadow give one answer.
    fn shadow_accepts_alike(&self, state: State, shadow: State) -> Result<()> {
        if self.body.accepts(state) != self.automaton.accepts(shadow) {
            return Err(AutomataError::ShadowAcceptsOtherwise {
                step: self.number,
                state,
            }
            .into());
        }
        Ok(())
    }

    /// The induction over a digit that both automata read: it leads from the shadow to the successor's shadow.
    fn shadow_follows_each_digit(
        &self,
        layer: usize,
        state: State,
        shadow: State,
        successors: &[State],
    ) -> Result<()> {
        for (digit, &successor) in (0..).zip(successors) {
            if self.automaton.next(self.radix, layer, shadow, digit) != successor {
                return Err(AutomataError::ShadowDoesNotFollow {
                    step: self.number,
                    state,
                }
                .into());
            }
        }
        Ok(())
    }

    /// The induction over a digit of the witness: the shadow accepts a word exactly if some successor's shadow does.
    /// A union holds of every word if all the unions that digits lead to hold of the empty word.
    fn unions_hold(&self, in_first_layer: Seen) -> Result<()> {
        let layers = self.automaton.layers.len();
        let mut unions = vec![in_first_layer];
        unions.resize(layers, Seen::new(1 + self.radix as usize));
        let mut followed = vec![0; layers];
        // New unions appear only in the layer after the one that is followed, so a layer with none ends the walk.
        let mut layer = 0;
        while unions[layer].get(followed[layer]).is_some() {
            followed[layer] = self.follow_unions(&mut unions, layer, followed[layer])?;
            layer = (layer + 1) % layers;
        }
        Ok(())
    }

    /// Follows each digit from the unions of a layer, from the one with this index on. Returns how many there are.
    fn follow_unions(&self, unions: &mut [Seen], layer: usize, mut index: usize) -> Result<usize> {
        let next_layer = (layer + 1) % unions.len();
        let mut union = Vec::new();
        let mut after = Vec::new();
        while let Some(listed) = unions[layer].get(index) {
            listed.clone_into(&mut union);
            if layer == 0 {
                self.union_holds_of_the_empty_word(&union)?;
            }
            self.charge_unions(self.radix)?;
            for digit in 0..self.radix {
                let next = |state: &State| self.automaton.next(self.radix, layer, *state, digit);
                after.clear();
                after.extend(union.iter().map(next));
                if !is_plainly_true(&after) {
                    unions[next_layer].insert(&after);
                }
            }
            index += 1;
        }
        Ok(index)
    }

    fn union_holds_of_the_empty_word(&self, union: &Union) -> Result<()> {
        let some_part_accepts = union[1..].iter().any(|&part| self.automaton.accepts(part));
        if self.automaton.accepts(union[0]) != some_part_accepts {
            return Err(AutomataError::WrongUnion { step: self.number }.into());
        }
        Ok(())
    }
}

/// Whether the whole is one of the parts, and each other part is the same or accepts nothing.
fn is_plainly_true(union: &Union) -> bool {
    let whole = union[0];
    let parts = &union[1..];
    parts.contains(&whole) && parts.iter().all(|&part| part == whole || part == NEVER)
}

// The charges. No verdict depends on them.
impl Projection<'_> {
    fn charge_leading_zeros(&self) -> Result<()> {
        let digits = self.automaton.accepts.len() as u64 * self.automaton.layers.len() as u64;
        Ok(self.budget.spend(4 * digits)?)
    }

    fn charge_unions(&self, count: u32) -> Result<()> {
        let bytes_per_union = 64 + 4 * u64::from(self.radix);
        Ok(self.budget.reserve(u64::from(count) * bytes_per_union)?)
    }
}

//! Hashes of 64 bits that stand in for states. Two such *signatures* could agree by chance, and the checker would then
//! reject the proof.

use super::layers::states;
use mexcert_problem::{Fuel, Stop};
use mexcheck::proof::automata::automaton::{ALWAYS, Automaton, NEVER, State};
use rustc_hash::FxHashMap;

const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
const SEED: u64 = 0x243f_6a88_85a3_08d3;

/// The signature of a state that is a list of numbers.
#[inline]
pub(super) fn of_list(list: &[State]) -> u64 {
    let (pairs, odd) = list.as_chunks::<2>();
    let last = odd.first().copied().unwrap_or(0);
    let add =
        |hash: u64, [high, low]: [State; 2]| mix(hash ^ (u64::from(high) << 32 | u64::from(low)));
    let ending = [list.len() as State, last];
    mix(add(pairs.iter().copied().fold(SEED, add), ending) ^ SEED)
}

/// The class of each state of the first layer after so many rounds of Moore's refinement, and the number of classes.
///
/// An automaton that keeps a remainder modulo k needs about log k rounds. Here a state's signature is a hash of those of
/// its successors, so that the classes are numbered only once, at the end.
pub(super) fn classes_after(
    rounds: u32,
    automaton: &Automaton,
    radix: u32,
    fuel: &mut Fuel,
) -> Result<(Vec<State>, usize), Stop> {
    let accepts: Vec<u64> = states(automaton, radix, 0)
        .map(|state| u64::from(automaton.accepts(state)))
        .collect();
    let mut signatures = accepts.clone();
    let mut before = Vec::new();
    for _ in 0..rounds {
        for rows in automaton.layers.iter().rev() {
            fuel.burn(rows.len() as u64)?;
            sign_layer(rows, radix as usize, &signatures, &mut before);
            std::mem::swap(&mut signatures, &mut before);
        }
        for (signature, accepts) in signatures.iter_mut().zip(&accepts) {
            *signature ^= accepts;
        }
    }
    let mut numbers = FxHashMap::with_capacity_and_hasher(signatures.len(), Default::default());
    let number = |signature: &u64| {
        let fresh = numbers.len() as State;
        *numbers.entry(*signature).or_insert(fresh)
    };
    let classes = signatures.iter().map(number).collect();
    Ok((classes, numbers.len()))
}

/// The settled states are signed like the others, since an open state may turn out to equal one of them.
fn sign_layer(rows: &[State], radix: usize, after: &[u64], signatures: &mut Vec<u64>) {
    let add = |sum: u64, state: &State| sum.rotate_left(23) ^ after[*state as usize];
    let sign = |row: &[State]| mix(row.iter().fold(SEED, add));
    signatures.clear();
    for state in [NEVER, ALWAYS] {
        signatures.push(mix(std::iter::repeat_n(&state, radix).fold(SEED, add)));
    }
    // With the length of a row known, the loop over it is unrolled.
    if radix == 2 {
        signatures.extend(rows.as_chunks::<2>().0.iter().map(|row| sign(row)));
    } else {
        signatures.extend(rows.chunks_exact(radix).map(sign));
    }
}

#[inline]
fn mix(word: u64) -> u64 {
    let product = u128::from(word) * u128::from(MULTIPLIER);
    (product >> 64) as u64 ^ product as u64
}

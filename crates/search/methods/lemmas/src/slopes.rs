//! The numerations that the first values of the recursive sequences suggest.

use crate::recursion::Group;
use mexcert_automata::Numeration;
use mexcert_guessing::numerations::for_sequences;
use mexcert_problem::{Fuel, Stop};
use std::rc::Rc;

/// Enough to tell a simple cubic slope from chance.
const TERMS: usize = 200;

/// The values are kept, so running out of fuel loses little.
pub fn suggested(groups: &[Rc<Group>], fuel: &mut Fuel) -> Result<Vec<Numeration>, Stop> {
    let mut sequences = Vec::new();
    for group in groups {
        match group.sequences(TERMS, fuel) {
            Ok(found) => sequences.extend(found),
            // The search for the group's lemma will meet the same obstacle, and report it.
            Err(Stop::Unsuitable(_) | Stop::Game(_)) => {}
            Err(stop) => return Err(stop),
        }
    }
    Ok(for_sequences(&sequences))
}

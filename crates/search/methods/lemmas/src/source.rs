//! What proposes a lemma.

use mexcert_automata::Chain;
use mexcert_problem::{Fuel, Stop};

/// The search for one lemma. It keeps what it has learnt from one allowance of fuel to the next.
pub trait Source {
    /// It succeeds once its lemma is in the chain.
    fn advance(&mut self, chain: &mut Chain, fuel: &mut Fuel) -> Result<(), Stop>;
}

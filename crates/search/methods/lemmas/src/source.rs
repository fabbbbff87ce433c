//! What proposes a lemma, and where in a statement a lemma may be needed.

use mexcert_automata::Chain;
use mexcert_problem::formulas::in_rules;
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::Part;
use mexcheck_language::walk::Walk;

/// The search for one lemma. It keeps what it has learnt from one allowance of fuel to the next.
pub trait Source {
    /// It succeeds once its lemma is in the chain.
    fn advance(&mut self, chain: &mut Chain, fuel: &mut Fuel) -> Result<(), Stop>;
}

/// The formulas that the claim depends on. One that consults no position does not depend on the moves.
pub fn formulas_in_use(statement: &Statement) -> Vec<Part<'_>> {
    let mut formulas = if statement.claim.body.consults() {
        in_rules(&statement.game)
    } else {
        Vec::new()
    };
    formulas.extend([statement.covers.as_part(), statement.claim.body.as_part()]);
    formulas
}

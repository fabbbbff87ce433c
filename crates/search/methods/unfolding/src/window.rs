//! A table for the first heaps of a claim about one heap, where an induction has too little below it to lean on.

use crate::list::List;
use crate::other_methods;
use mexcert_notation::print_condition;
use mexcert_positions::PositionValues;
use mexcert_problem::{Fuel, Stop};
use mexcheck::context::Params;
use mexcheck::evidence::lemmas::ClaimText;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::fold::{and, folded};
use mexcheck_language::tree::Term;
use mexcheck_language::walk::Walk;

/// The claim has to cover a heap below this.
const MAX_START: Int = 200_000;
/// The moves are measured at a heap that is so much larger.
const FAR: Int = 10_000;

/// Adds the claim, up to one longest move past its least heap, as a lemma. It adds nothing if the moves have no bound.
pub fn establish(list: &mut List, fuel: &mut Fuel) -> Result<(), Stop> {
    let statement = &list.stated.statement;
    let (Params::Fixed(params), &[heap]) = (list.prover.params(), &statement.free[..]) else {
        return Ok(());
    };
    if !statement.claim.body.consults() {
        return Ok(());
    }
    let mut values = PositionValues::new(statement, &params);
    let Some(start) = least_covered(&mut values, fuel)? else {
        return Ok(());
    };
    let longest = longest_move(&mut values, start + FAR, fuel)?;
    if longest_move(&mut values, start + 2 * FAR, fuel)? != longest {
        return Ok(());
    }
    let is_early = Term::var(heap).at_most(&Term::number(start + longest));
    let claim = ClaimText {
        name: list.free_name("first_heaps"),
        body: print_condition(&folded(&statement.claim.body), &statement.scope),
        domain: Some(print_condition(
            &and([is_early, folded(&statement.claim.domain)]),
            &statement.scope,
        )),
    };
    match other_methods::by_table(list, &claim, &params, fuel) {
        Ok(evidence) => list.add_claim(claim, evidence),
        // The induction may do without it, and a false claim is for the table's own search to refute.
        Err(Stop::Unsuitable(_)) => Ok(()),
        Err(stop) => Err(stop),
    }
}

fn least_covered(values: &mut PositionValues, fuel: &mut Fuel) -> Result<Option<Int>, Stop> {
    for heap in 0..MAX_START {
        if values.covers(&[heap], fuel)? {
            return Ok(Some(heap));
        }
    }
    Ok(None)
}

fn longest_move(values: &mut PositionValues, heap: Int, fuel: &mut Fuel) -> Result<Int, Stop> {
    let mut longest = 0;
    if values.is_position(&[heap], fuel)? {
        for follower in values.followers(&[heap], fuel)? {
            for part in follower.parts {
                longest = longest.max(heap - part[0]);
            }
        }
    }
    Ok(longest)
}

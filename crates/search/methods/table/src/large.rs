//! The search on a dense box, for claims about P and N with more positions than a plain table should list.

mod case;
mod descent;
pub mod extent;
mod linear;
mod scan;
mod sieve;
mod stride;
mod templates;

use extent::volume;
use mexcert_problem::{Fuel, Problem, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck::large_table::LargeTable;
pub use scan::Counterexample;
use scan::Scan;
use sieve::Sieve;

/// The most cells in a box. The checker has 1 GiB for them, at four to a byte.
pub const MAX_CELLS: Int = 3_600_000_000;

/// How often a box is widened to take in moves that leave it.
const MAX_WIDENINGS: u32 = 4;

/// Why the work on a box stops short.
pub enum Halt {
    Stop(Stop),
    /// A box does not suit this game. The search position by position can say why, or do without one.
    Unfit,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Halt {
        Halt::Stop(stop)
    }
}

/// A box holds positions that the claim does not need, so an undefined term in it is not yet an error in the game.
impl From<mexcheck::Error> for Halt {
    fn from(_: mexcheck::Error) -> Halt {
        Halt::Unfit
    }
}

/// The part of a claim that is settled in one box.
pub struct Plan {
    /// The largest coordinate of a covered position, or none for the whole claim.
    pub bound: Option<Int>,
    /// The sides of the box around those positions, and of the one around all that they consult.
    pub covered: Vec<Int>,
    pub sides: Vec<Int>,
}

/// The work on one plan: the sieve marks the box, and then the scan reads the claim off it.
pub struct Stage<'a> {
    problem: &'a Problem,
    params: Vec<Int>,
    pub plan: Plan,
    sieve: Sieve<'a>,
    scan: Scan<'a>,
    widenings: u32,
}

impl<'a> Stage<'a> {
    pub fn new(problem: &'a Problem, params: &[Int], plan: Plan) -> Result<Stage<'a>, Halt> {
        let sieve = Sieve::new(problem, params, plan.sides.clone())?;
        let scan = Scan::new(&problem.statement, params, &plan.covered, &sieve);
        Ok(Stage {
            problem,
            params: params.to_vec(),
            plan,
            sieve,
            scan,
            widenings: 0,
        })
    }

    /// Goes on to the least position of the plan at which the body is false, if there is one.
    pub fn advance(&mut self, fuel: &mut Fuel) -> Result<Option<Counterexample>, Halt> {
        loop {
            self.sieve.advance(fuel)?;
            let result = self.scan.advance(&self.sieve, fuel);
            let wanted = self.sieve.wanted.clone();
            let may_widen = self.widenings < MAX_WIDENINGS && wanted != self.sieve.board.sides;
            if !(matches!(result, Err(Halt::Unfit))
                && may_widen
                && volume(&wanted) <= MAX_CELLS / 4)
            {
                return result;
            }
            self.widenings += 1;
            self.sieve = Sieve::new(self.problem, &self.params, wanted)?;
        }
    }

    pub fn into_table(self) -> LargeTable {
        self.sieve.table
    }
}

//! The search on a dense box, for claims about P and N with more positions than a plain table should list.
//!
//! | module | job |
//! |---|---|
//! | `extent` | How large the box has to be. |
//! | `templates`, `equations`, `ranges` | The moves in reverse. |
//! | `descent`, `stride` | Work that can be saved. |
//! | `sieve`, `cells` | Marks the positions of the box as P and N. |
//! | `scan` | Reads the claim off the marks. |

mod cells;
mod descent;
mod equations;
pub mod extent;
mod halt;
mod ranges;
mod scan;
mod sieve;
mod stride;
mod templates;

pub use halt::Halt;
pub use scan::Counterexample;

use extent::volume;
use mexcert_problem::{Fuel, Problem};
use mexcheck::evidence::large_table::LargeTable;
use mexcheck_language::arithmetic::Int;
use scan::Scan;
use sieve::Sieve;

/// The most cells in a box. The checker has 1 GiB for them, at four to a byte.
pub const MAX_CELLS: Int = 3_600_000_000;

/// How often a box is widened to take in moves that leave it.
const MAX_WIDENINGS: u32 = 4;

/// The part of a claim that is settled in one box.
pub struct Plan {
    /// The largest coordinate of a covered position, or none for the whole claim.
    pub bound: Option<Int>,
    /// The sides of the box around those positions.
    pub covered: Vec<Int>,
    /// The sides of the box around all that they consult.
    pub sides: Vec<Int>,
}

impl Plan {
    pub fn cells(&self) -> Int {
        volume(&self.sides)
    }
}

/// The work on one plan: the sieve marks the box, and then the scan reads the claim off it.
pub struct BoxSearch<'a> {
    problem: &'a Problem,
    params: Vec<Int>,
    bound: Option<Int>,
    sieve: Sieve<'a>,
    scan: Scan<'a>,
    widenings: u32,
}

impl<'a> BoxSearch<'a> {
    pub fn new(problem: &'a Problem, params: &[Int], plan: Plan) -> Result<BoxSearch<'a>, Halt> {
        let sieve = Sieve::new(problem, params, &plan.sides)?;
        let scan = Scan::new(&problem.statement, params, &plan.covered, &sieve);
        Ok(BoxSearch {
            problem,
            params: params.to_vec(),
            bound: plan.bound,
            sieve,
            scan,
            widenings: 0,
        })
    }

    pub fn bound(&self) -> Option<Int> {
        self.bound
    }

    /// Goes on to the least position of the plan at which the body is false, if there is one.
    pub fn advance(&mut self, fuel: &mut Fuel) -> Result<Option<Counterexample>, Halt> {
        loop {
            self.sieve.advance(fuel)?;
            match self.scan.advance(&self.sieve.marks, fuel) {
                Err(Halt::Unfit) => self.widen()?,
                result => return result,
            }
        }
    }

    /// Starts again on a box that has the followers that the sieve found wanting.
    fn widen(&mut self) -> Result<(), Halt> {
        let wanted = self.sieve.wanted_sides.clone();
        let is_wider = wanted != self.sieve.marks.tuple_box().sides();
        if !is_wider || self.widenings == MAX_WIDENINGS || volume(&wanted) > MAX_CELLS / 4 {
            return Err(Halt::Unfit);
        }
        self.widenings += 1;
        self.sieve = Sieve::new(self.problem, &self.params, &wanted)?;
        Ok(())
    }

    pub fn into_table(self) -> LargeTable {
        self.sieve.table
    }
}

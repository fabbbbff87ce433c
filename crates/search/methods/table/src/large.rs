//! The search on a dense box, for claims with more positions or followers than a plain table should have.
//!
//! | module | job |
//! |---|---|
//! | `extent` | How large the box has to be. |
//! | `templates`, `equations`, `ranges` | The moves in reverse. |
//! | `descent`, `stride` | Work that can be saved. |
//! | `sieve`, `cells` | Marks the positions of the box as P and N. |
//! | `grundy`, `ranking` | Gives them their Grundy values instead, if the claim or the game needs those. |
//! | `scan` | Reads the claim off the box. |

mod cells;
mod descent;
mod equations;
pub mod extent;
mod grundy;
mod halt;
mod ranges;
mod ranking;
mod scan;
mod sieve;
mod stride;
mod templates;

pub use halt::Halt;
pub use scan::Counterexample;

use extent::volume;
use grundy::GrundyBox;
use mexcert_problem::{Fuel, Problem};
use mexcheck::evidence::Evidence;
use mexcheck::evidence::large_table::BoxValues;
use mexcheck_language::arithmetic::Int;
use scan::Scan;
use sieve::Sieve;

/// How often a box is widened to take in moves that leave it.
const MAX_WIDENINGS: u32 = 4;

/// What a kind of box can hold, and at what cost.
#[derive(Clone, Copy)]
pub struct Capacity {
    pub cells: Int,
    /// The most cells in a box that only serves to look for a counterexample.
    pub trial_cells: Int,
    /// The most cells in a box that has been widened.
    widened_cells: Int,
    /// A box is worth it if it has at most so many cells for each position that has been met.
    pub cells_per_position: Int,
    bits_per_cell: Int,
}

impl Capacity {
    /// The checker has 1 GiB for marks, at four to a byte.
    const OF_MARKS: Capacity = Capacity {
        cells: 3_600_000_000,
        trial_cells: 1 << 30,
        widened_cells: 900_000_000,
        cells_per_position: 400,
        bits_per_cell: 2,
    };

    /// Each cell is in the certificate, and the search also holds its place in the order of ranks.
    const OF_VALUES: Capacity = Capacity {
        cells: 1 << 25,
        trial_cells: 1 << 24,
        widened_cells: 1 << 25,
        cells_per_position: 40,
        bits_per_cell: 160,
    };

    pub fn of(problem: &Problem) -> Capacity {
        if problem.needs_grundy() {
            Capacity::OF_VALUES
        } else {
            Capacity::OF_MARKS
        }
    }

    /// The memory for the box of a plan.
    pub fn bytes(self, plan: &Plan) -> Int {
        plan.cells().saturating_mul(self.bits_per_cell) / 8
    }
}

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

/// The work on one plan: the box is filled, and then the scan reads the claim off it.
pub struct BoxSearch<'a> {
    problem: &'a Problem,
    params: Vec<Int>,
    plan: Plan,
    contents: Contents<'a>,
    scan: Scan<'a>,
    widenings: u32,
}

enum Contents<'a> {
    Marks(Box<Sieve<'a>>),
    Values(Box<GrundyBox<'a>>),
}

impl<'a> Contents<'a> {
    fn new(problem: &'a Problem, params: &[Int], sides: &[Int]) -> Result<Contents<'a>, Halt> {
        Ok(if problem.needs_grundy() {
            Contents::Values(Box::new(GrundyBox::new(problem, params, sides)?))
        } else {
            Contents::Marks(Box::new(Sieve::new(problem, params, sides)?))
        })
    }
}

impl<'a> BoxSearch<'a> {
    pub fn new(problem: &'a Problem, params: &[Int], plan: Plan) -> Result<BoxSearch<'a>, Halt> {
        let contents = Contents::new(problem, params, &plan.sides)?;
        let (tuple_box, stride) = match &contents {
            Contents::Marks(sieve) => (sieve.marks.tuple_box(), sieve.table.stride),
            Contents::Values(values) => (values.values.tuple_box(), values.stride),
        };
        Ok(BoxSearch {
            problem,
            params: params.to_vec(),
            scan: Scan::new(&problem.statement, params, &plan.covered, tuple_box, stride),
            plan,
            contents,
            widenings: 0,
        })
    }

    pub fn bound(&self) -> Option<Int> {
        self.plan.bound
    }

    /// Goes on to the least position of the plan at which the body is false, if there is one.
    pub fn advance(&mut self, fuel: &mut Fuel) -> Result<Option<Counterexample>, Halt> {
        loop {
            let scanned = match &mut self.contents {
                Contents::Marks(sieve) => {
                    sieve.advance(fuel)?;
                    self.scan.advance(&sieve.marks, fuel)
                }
                Contents::Values(values) => {
                    values.advance(fuel)?;
                    self.scan.advance(&values.values, fuel)
                }
            };
            match scanned {
                Err(Halt::Unfit) => self.widen()?,
                result => return result,
            }
        }
    }

    /// Starts again on a box that has the followers that were found wanting.
    fn widen(&mut self) -> Result<(), Halt> {
        let wanted = self.wanted_sides();
        let is_too_large = volume(&wanted) > Capacity::of(self.problem).widened_cells;
        if wanted == self.plan.sides || self.widenings == MAX_WIDENINGS || is_too_large {
            return Err(Halt::Unfit);
        }
        self.widenings += 1;
        self.contents = Contents::new(self.problem, &self.params, &wanted)?;
        self.plan.sides = wanted;
        Ok(())
    }

    fn wanted_sides(&self) -> Vec<Int> {
        let is_too_short = match &self.contents {
            Contents::Marks(sieve) => return sieve.wanted_sides.clone(),
            Contents::Values(values) => &values.is_too_short,
        };
        // Play that leaves a box goes either just past its edge, or as far as the sum of the coordinates allows.
        let widened = |side: Int| match self.widenings {
            0 => side + side / 16 + 2,
            _ => side + side * 4 / 5 + 1,
        };
        let sides = self.plan.sides.iter().zip(is_too_short);
        sides
            .map(|(side, is_too_short)| if *is_too_short { widened(*side) } else { *side })
            .collect()
    }

    pub fn into_evidence(self) -> Result<Evidence, Halt> {
        Ok(match self.contents {
            Contents::Marks(sieve) => Evidence::LargeTable(sieve.table),
            Contents::Values(values) => Evidence::GrundyTable(values.into_table()?),
        })
    }
}

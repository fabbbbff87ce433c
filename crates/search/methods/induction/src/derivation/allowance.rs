//! The work that one attempt at a goal may take.

use super::failure::{Failure, Result, Unproved};
use mexcert_problem::Fuel;

/// A share of the fuel. Unlike the fuel it does not grow between rounds, so a goal that is out of reach stays open.
pub struct Allowance<'f> {
    fuel: &'f mut Fuel,
    left: u64,
}

impl<'f> Allowance<'f> {
    pub fn new(fuel: &'f mut Fuel, units: u64) -> Allowance<'f> {
        Allowance { fuel, left: units }
    }

    #[inline]
    pub fn spend(&mut self, units: u64) -> Result<()> {
        self.fuel.burn(units).map_err(Failure::Stop)?;
        if units > self.left {
            return Err(Unproved::AllowanceSpent.into());
        }
        self.left -= units;
        Ok(())
    }

    /// Leaves at most so many units for a step that may fail. Returns the rest, which is to be given back afterwards.
    pub fn hold_back_all_but(&mut self, units: u64) -> u64 {
        let held_back = self.left.saturating_sub(units);
        self.left -= held_back;
        held_back
    }

    pub fn give_back(&mut self, units: u64) {
        self.left += units;
    }
}

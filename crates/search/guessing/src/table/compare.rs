//! The rows of a table at which a formula is wrong.

use super::{Table, row_of};
use mexcert_positions::PositionValues;
use mexcert_problem::{Fuel, Stop};
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::error::{ConsultError, Error};
use mexcheck_language::evaluate::Oracle;
use mexcheck_language::tree::Condition;

impl Table {
    /// Up to so many rows at which the formula does not give the value, among those that satisfy the guard.
    pub(crate) fn misfits(
        &self,
        guard: &Condition,
        formula: &ValueFormula,
        most: usize,
        fuel: &mut Fuel,
    ) -> Result<Vec<usize>, Stop> {
        self.instance.evaluate(fuel, |evaluator| {
            let mut found = Vec::new();
            for (row, (at, value)) in self.rows().enumerate() {
                if found.len() == most {
                    break;
                }
                if self.instance.holds(evaluator, guard, at) != Some(false)
                    && self.instance.value(evaluator, formula, at) != Some(value.into())
                {
                    found.push(row);
                }
            }
            Ok(found)
        })
    }

    /// Up to so many rows at which a condition is false or undefined. It may consult any position.
    pub fn violations(
        &mut self,
        condition: &Condition,
        most: usize,
        fuel: &mut Fuel,
    ) -> Result<Vec<usize>, Stop> {
        let fuel_before = fuel.left();
        let mut oracle = ComputingOracle {
            values: &mut self.position_values,
            fuel: fuel.clone(),
            stopped: None,
        };
        let coordinates = &self.instance.game.coordinates;
        let found = self.instance.evaluate(fuel, |evaluator| {
            let mut found = Vec::new();
            for row in 0..self.complete.rows {
                evaluator.set_all(coordinates, row_of(&self.cells, coordinates.len(), row));
                match evaluator.holds_with(condition, &mut oracle) {
                    Ok(true) => {}
                    Err(error) if error.fault().is_limit() => return Err(error),
                    Ok(false) | Err(_) => found.push(row),
                }
                if found.len() >= most || oracle.stopped.is_some() {
                    break;
                }
            }
            Ok(found)
        });
        fuel.burn(fuel_before - oracle.fuel.left())?;
        match oracle.stopped {
            Some(stop) => Err(stop),
            None => found,
        }
    }
}

/// Works out the values that a condition consults.
struct ComputingOracle<'a> {
    values: &'a mut PositionValues,
    fuel: Fuel,
    /// Why a value that may exist was not found.
    stopped: Option<Stop>,
}

impl ComputingOracle<'_> {
    fn unknown(&mut self, at: &[Int], stop: Stop) -> Error {
        if !matches!(stop, Stop::Game(_)) {
            self.stopped = Some(stop);
        }
        ConsultError::Unknown(at.to_vec()).into()
    }
}

impl Oracle for ComputingOracle<'_> {
    fn is_p(&mut self, at: &[Int]) -> Result<bool, Error> {
        let is_p = self.values.is_p(at, &mut self.fuel);
        is_p.map_err(|stop| self.unknown(at, stop))
    }

    fn grundy(&mut self, at: &[Int]) -> Result<Int, Error> {
        let value = self.values.grundy(at, &mut self.fuel);
        value.map(Int::from).map_err(|stop| self.unknown(at, stop))
    }
}

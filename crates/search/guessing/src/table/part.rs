//! Some of the rows of a table, as a table of their own.

use super::{Extent, Table};
use mexcert_problem::{Fuel, Problem, Stop};
use mexcheck_language::fold::and;
use mexcheck_language::tree::Condition;

impl Table {
    /// The rows at which the condition is true. The limit stays as it is.
    pub(crate) fn part(
        &self,
        problem: &Problem,
        condition: &Condition,
        fuel: &mut Fuel,
    ) -> Result<Table, Stop> {
        let region = and([self.inside.clone(), condition.clone()]);
        let mut part = Table::new(problem, &self.instance.params, self.subject, &region);
        self.instance.evaluate(fuel, |evaluator| {
            for (at, value) in self.rows() {
                if self.instance.holds(evaluator, condition, at) == Some(true) {
                    part.cells.extend(at);
                    part.values.push(value);
                }
            }
            Ok(())
        })?;
        part.listed = Extent {
            rows: part.values.len(),
            limit: self.limit(),
        };
        part.complete = part.listed;
        Ok(part)
    }
}

//! `table`: outcomes and Grundy values as CSV. They are played out, and no certificate stands behind them.

use super::error::{RequestError, Result};
use super::rules::Rules;
use super::window::{BETWEEN_REPORTS, MAX_TUPLES, Side, Window, listed_size, size, tuples};
use mexcert_positions::{PositionValues, need_memory};
use mexcert_problem::{Deadline, Fuel, Stop};
use mexcheck_language::arithmetic::Int;

/// What follows the coordinates in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Columns {
    Outcome,
    /// In misère play there is only the outcome all the same.
    OutcomeAndGrundy,
}

/// The whole table or nothing, so that one cut short cannot pass for a whole one. `progress` is told now and then
/// which tuple has been reached.
pub fn csv(
    rules: &Rules,
    window: &Window,
    columns: Columns,
    deadline: &Deadline,
    progress: &dyn Fn(&[Int]),
) -> Result<String> {
    let sides = window.sides(rules)?;
    if listed_size(&sides) > MAX_TUPLES {
        return Err(RequestError::LargeSlices(MAX_TUPLES).into());
    }
    if size(&sides) > MAX_TUPLES {
        return Err(RequestError::LargeTable(MAX_TUPLES).into());
    }
    let mut writer = Writer {
        values: rules.position_values(),
        fuel: Fuel::new(u64::MAX, deadline),
        columns: if rules.is_misere() {
            Columns::Outcome
        } else {
            columns
        },
        csv: String::new(),
    };
    writer.header(rules.coordinates());
    writer
        .rows(&sides, progress)
        .map_err(|stop| rules.stopped(stop))?;
    Ok(writer.csv)
}

struct Writer {
    values: PositionValues,
    fuel: Fuel,
    columns: Columns,
    csv: String,
}

impl Writer {
    /// No name holds a comma or a quote, so no field needs quotes. `grundy` is a keyword, but `outcome` is not.
    fn header(&mut self, mut names: Vec<String>) {
        let mut outcome = String::from("outcome");
        while names.contains(&outcome) {
            outcome.push('_');
        }
        names.push(outcome);
        if self.columns == Columns::OutcomeAndGrundy {
            names.push("grundy".into());
        }
        self.csv = names.join(",") + "\n";
    }

    fn rows(&mut self, sides: &[Side], progress: &dyn Fn(&[Int])) -> std::result::Result<(), Stop> {
        for (index, at) in tuples(sides).enumerate() {
            if index % BETWEEN_REPORTS == 0 {
                progress(&at);
            }
            if !self.values.is_position(&at, &mut self.fuel)? {
                continue;
            }
            let row = self.row(&at)?;
            if self.csv.len() + row.len() > self.csv.capacity() {
                need_memory(2 * self.csv.len())?;
            }
            self.csv.push_str(&row);
        }
        Ok(())
    }

    fn row(&mut self, at: &[Int]) -> std::result::Result<String, Stop> {
        let letter = |is_p: bool| String::from(if is_p { "P" } else { "N" });
        let mut fields: Vec<String> = at.iter().map(Int::to_string).collect();
        match self.columns {
            Columns::Outcome => fields.push(letter(self.values.is_p(at, &mut self.fuel)?)),
            Columns::OutcomeAndGrundy => {
                let value = self.values.grundy(at, &mut self.fuel)?;
                fields.extend([letter(value == 0), value.to_string()]);
            }
        }
        Ok(fields.join(",") + "\n")
    }
}

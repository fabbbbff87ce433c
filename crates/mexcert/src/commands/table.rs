//! `mexcert table`. The values come from the search's solver, and no certificate stands behind them.

use crate::error::Error;
use crate::exit::Exit;
use crate::game::Game;
use crate::output;
use crate::progress::{BETWEEN_REPORTS, Progress};
use crate::window::{MAX_TUPLES, Side, Window, size, tuples};
use clap::Args;
use mexcert_problem::{Fuel, Solver, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck::statement::show;

const EXAMPLES: &str = "Examples:
  mexcert table kayles.game --up-to 100
  mexcert table bar.game --set k=5 --up-to 20 > bar.csv
  mexcert table bar.game --set k=5 --up-to 200 --slice y=1 --outcomes

Exit codes: 0 done, 2 an error, 3 out of time or memory.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    window: Window,
    /// Leave the Grundy values out, which is faster
    #[arg(long)]
    outcomes: bool,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Error> {
    let window = &arguments.window;
    let game = Game::open(&window.file)?;
    let (rules, params) = window.set.rules(&game)?;
    let sides = window.sides(&game, &rules)?;
    if size(&sides) > MAX_TUPLES {
        let mut sliced = sides.clone();
        sliced.retain(|side| matches!(side, Side::Listed(_)));
        let advice = if size(&sliced) > MAX_TUPLES {
            "give --slice fewer values"
        } else {
            "lower --up-to, or fix a coordinate with --slice"
        };
        return Err(Error::new(format!(
            "a table goes through at most {MAX_TUPLES} tuples: {advice}"
        )));
    }
    let has_grundy = !arguments.outcomes && !rules.statement.game.misere;
    let (mut solver, mut fuel) = (
        Solver::new(&rules.statement, &params),
        window.timeout.fuel(),
    );
    let progress = Progress::new(1);
    // Nothing is printed until all is known, so that a table cut short cannot pass for a whole one.
    let mut csv = header(&rules.coordinate_names(), has_grundy);
    for (index, at) in tuples(&sides).enumerate() {
        if index % BETWEEN_REPORTS == 0 {
            progress.doing("the table", &format!("at {}", show(&at)));
        }
        let row =
            row(&mut solver, &at, has_grundy, &mut fuel).map_err(|stop| game.stopped(&stop))?;
        let row = row.unwrap_or_default();
        if csv.len() + row.len() > csv.capacity() {
            Solver::need_memory(2 * csv.len()).map_err(|stop| game.stopped(&stop))?;
        }
        csv.push_str(&row);
    }
    drop(progress);
    // Writing copies its text, which for a whole table would take much memory. A table is ASCII, so any cut will do.
    for piece in csv.as_bytes().chunks(1 << 16) {
        output::write(piece)?;
    }
    Ok(Exit::Success)
}

/// Names hold only letters, digits and `_`, so no field needs quotes. `grundy` is a keyword, but `outcome` is not.
fn header(coordinates: &[&str], has_grundy: bool) -> String {
    let mut outcome = String::from("outcome");
    while coordinates.contains(&outcome.as_str()) {
        outcome.push('_');
    }
    format!(
        "{},{outcome}{}\n",
        coordinates.join(","),
        if has_grundy { ",grundy" } else { "" }
    )
}

fn row(
    solver: &mut Solver,
    at: &[Int],
    has_grundy: bool,
    fuel: &mut Fuel,
) -> Result<Option<String>, Stop> {
    if !solver.is_position(at, fuel)? {
        return Ok(None);
    }
    let value = has_grundy.then(|| solver.grundy(at, fuel)).transpose()?;
    let is_p = value.map_or_else(|| solver.is_p(at, fuel), |value| Ok(value == 0))?;
    let mut fields: Vec<String> = at.iter().map(Int::to_string).collect();
    fields.push(if is_p { "P" } else { "N" }.into());
    fields.extend(value.map(|value| value.to_string()));
    Ok(Some(fields.join(",") + "\n"))
}

//! `mexcert plot`. The values come from the search's solver, and no certificate stands behind them.

use crate::error::Error;
use crate::exit::Exit;
use crate::files;
use crate::game::Game;
use crate::output;
use crate::progress::{BETWEEN_REPORTS, Progress};
use crate::selection::{Selection, set_values};
use crate::window::{MAX_TUPLES, Side, Window, size, tuples};
use clap::Args;
use mexcert_report::{Cell, Panel, Plot, Shown};
use mexcert_problem::{Fuel, Problem, Solver, Stop};
use mexcert_notation::{show_params, show_values};
use mexcheck_language::arithmetic::Int;
use mexcheck::statement::show;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// The most cells in one picture. Outcomes come in long runs, but nearly each Grundy value is a shape of its own.
const MAX_CELLS: u128 = 1001 * 1001;
const MAX_COLOURED_CELLS: u128 = 501 * 501;
/// The most slices that `--slice` may ask for, and the most that are shown unasked.
const MAX_PANELS: u128 = 36;
const USUAL_PANELS: u128 = 9;
/// So many tuples are tried in choosing the axes.
const SAMPLE: u128 = 100_000;

const EXAMPLES: &str = "Examples:
  mexcert plot wythoff.game --up-to 40 --out wythoff.svg
  mexcert plot kayles.game --up-to 200 --out kayles.svg      Grundy values, and the period seen
  mexcert plot bar.game --set k=5 --up-to 24 --slice y=0..3 --claim conjecture_2 --out bar.svg

Exit codes: 0 done, 2 an error, 3 out of time or memory.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    window: Window,
    /// Where to write the picture
    #[arg(long, value_name = "FILE.svg")]
    out: PathBuf,
    /// Show Grundy values [default for one coordinate in normal play]
    #[arg(long)]
    grundy: bool,
    /// Show P and N [default otherwise]
    #[arg(long, conflicts_with = "grundy")]
    outcomes: bool,
    /// Mark the positions at which the condition of this claim is false
    #[arg(long, value_name = "NAME")]
    claim: Option<String>,
}

/// Works out the cells.
struct Painter {
    solver: Solver,
    fuel: Fuel,
    shown: Shown,
    has_claim: bool,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Error> {
    let window = &arguments.window;
    let game = Game::open(&window.file)?;
    if !arguments
        .out
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
    {
        return Err(Error::new(format!(
            "--out: the picture is SVG, and {} does not end in .svg",
            output::path(&arguments.out)
        )));
    }
    let (problem, params) = arguments.problem(&game)?;
    let (sides, names) = (window.sides(&game, &problem)?, problem.coordinate_names());
    let free: Vec<usize> = (0..sides.len())
        .filter(|index| matches!(sides[*index], Side::UpTo(_)))
        .collect();
    let shown = arguments.shown(&problem, free.len())?;
    let room = arguments.room(&sides, free.len(), shown)?;
    files::can_save_in(arguments.out.parent().unwrap_or(Path::new("")))?;

    let (solver, fuel) = (
        Solver::new(&problem.statement, &params),
        window.timeout.fuel(),
    );
    let mut painter = Painter {
        solver,
        fuel,
        shown,
        has_claim: arguments.claim.is_some(),
    };
    let stopped = |stop: Stop| match &stop {
        Stop::Game(error) => game.error(arguments.claim.as_deref(), error),
        _ => game.stopped(&stop),
    };
    let axes = painter.axes(&sides, free, window.up_to).map_err(stopped)?;
    let (panels, is_whole) = painter
        .panels(&sides, &axes, &names, room)
        .map_err(stopped)?;
    // Drawing needs the memory that the solver has held.
    drop(painter);
    if panels.is_empty() {
        return Err(Error::new(
            "found no position to plot: raise --up-to, or choose others with --slice",
        ));
    } else if !is_whole {
        output::note(&format!(
            "note: showing the first {} of the slices; --slice chooses others",
            panels.len()
        ));
    }

    let statement = &problem.statement;
    let values = if params.is_empty() {
        String::new()
    } else {
        format!(", {}", show_params(statement, &params))
    };
    let meaning = if statement.claim.fails {
        "counterexamples for"
    } else {
        "counterexamples to"
    };
    let plot = Plot {
        title: format!(
            "{}{values}{}",
            statement.game.name,
            if statement.game.misere {
                ", misère play"
            } else {
                ""
            }
        ),
        shown,
        axes: axes.iter().map(|index| names[*index].into()).collect(),
        side: window.up_to as usize + 1,
        panels,
        marks: arguments
            .claim
            .as_ref()
            .map(|claim| format!("{meaning} {claim}")),
        caption: arguments
            .claim
            .as_ref()
            .and_then(|claim| game.file.caption(claim)),
    };
    files::save(&arguments.out, plot.svg().as_bytes()).map(|()| Exit::Success)
}

impl Arguments {
    /// The rules with the claim to mark, if any, and a value for each parameter of the two.
    fn problem(&self, game: &Game) -> Result<(Problem, Vec<Int>), Error> {
        let rules = self.window.set.rules(game)?;
        let Some(claim) = &self.claim else {
            return Ok(rules);
        };
        let selection = Selection {
            claim: vec![claim.clone()],
            set: self.window.set.clone(),
            up_to: None,
        };
        let mut problems = selection.problems(game)?;
        let problem = problems.remove(0).problem;
        if !problems.is_empty() || problem.text.set.len() < problem.param_names().len() {
            let names = problem.param_names().join(", ");
            return Err(Error::new(format!(
                "to mark `{claim}`, --set must give one value for each of {names}"
            )));
        } else if problem.statement.free.is_empty() {
            let message = format!(
                "`{claim}` is only about the positions that it names, so it marks none in a plot"
            );
            return Err(Error::new(message));
        }
        let params = set_values(&problem);
        Ok((problem, params))
    }

    fn shown(&self, problem: &Problem, free: usize) -> Result<Shown, Error> {
        match problem.statement.game.misere {
            true if self.grundy => Err(Error::new(
                "--grundy: Grundy values are defined for normal play only",
            )),
            false if self.grundy || free == 1 && !self.outcomes => Ok(Shown::Grundy),
            _ => Ok(Shown::Outcomes),
        }
    }

    /// How many panels there may be, if those that were asked for fit.
    fn room(&self, sides: &[Side], free: usize, shown: Shown) -> Result<usize, Error> {
        if free == 0 {
            return Err(Error::new(
                "--slice fixes every coordinate, and a plot needs one for its axis",
            ));
        }
        let listed: Vec<_> = sides
            .iter()
            .filter(|side| matches!(side, Side::Listed(_)))
            .cloned()
            .collect();
        let (asked, cells) = (
            size(&listed),
            size(&vec![Side::UpTo(self.window.up_to); free.min(2)]),
        );
        let most = if shown == Shown::Grundy && free > 1 {
            MAX_COLOURED_CELLS
        } else {
            MAX_CELLS
        };
        if asked > MAX_PANELS {
            return Err(Error::new(format!(
                "--slice: a plot has at most {MAX_PANELS} slices"
            )));
        } else if cells.saturating_mul(asked) > most {
            return Err(Error::new(format!(
                "this plot has at most {most} cells in all its slices: lower --up-to"
            )));
        }
        Ok(USUAL_PANELS.min(most / cells).max(asked) as usize)
    }
}

impl Painter {
    /// The two coordinates that take the most values among small positions, which leaves the fewest slices.
    fn axes(
        &mut self,
        sides: &[Side],
        mut free: Vec<usize>,
        up_to: Int,
    ) -> Result<Vec<usize>, Stop> {
        if free.len() <= 2 {
            return Ok(free);
        }
        let cut = |last: Int| -> Vec<Side> {
            sides
                .iter()
                .map(|side| {
                    if let Side::UpTo(_) = side {
                        Side::UpTo(last)
                    } else {
                        side.clone()
                    }
                })
                .collect()
        };
        let last = (0..=up_to)
            .take_while(|last| size(&cut(*last)) <= SAMPLE)
            .last()
            .unwrap_or(0);
        let mut seen = vec![HashSet::new(); sides.len()];
        for at in tuples(&cut(last)) {
            if self.solver.is_position(&at, &mut self.fuel)? {
                seen.iter_mut()
                    .zip(at)
                    .for_each(|(values, value)| values.extend([value]));
            }
        }
        free.sort_by_key(|index| std::cmp::Reverse(seen[*index].len()));
        Ok(vec![free[0].min(free[1]), free[0].max(free[1])])
    }

    /// The first slices that hold a position, and whether there are no others.
    fn panels(
        &mut self,
        sides: &[Side],
        axes: &[usize],
        names: &[&str],
        room: usize,
    ) -> Result<(Vec<Panel>, bool), Stop> {
        let others: Vec<usize> = (0..sides.len())
            .filter(|index| !axes.contains(index))
            .collect();
        let plane = vec![sides[axes[0]].clone(); axes.len()];
        let slices: Vec<_> = others.iter().map(|index| sides[*index].clone()).collect();
        let (mut panels, progress, tried) =
            (Vec::new(), Progress::new(1), MAX_TUPLES / size(&plane));
        for slice in tuples(&slices).take(tried as usize) {
            let (mut at, mut cells) = (vec![0; sides.len()], Vec::new());
            others
                .iter()
                .zip(&slice)
                .for_each(|(index, value)| at[*index] = *value);
            for point in tuples(&plane) {
                axes.iter()
                    .rev()
                    .zip(point)
                    .for_each(|(index, value)| at[*index] = value);
                if at[axes[0]] % BETWEEN_REPORTS as Int == 0 {
                    progress.doing("the plot", &format!("at {}", show(&at)));
                }
                let is_position = self.solver.is_position(&at, &mut self.fuel)?;
                if is_position && panels.len() == room {
                    return Ok((panels, false));
                }
                cells.push(is_position.then(|| self.cell(&at)).transpose()?);
            }
            let title = show_values(others.iter().map(|index| (names[*index], at[*index])), ", ");
            panels.extend(
                cells
                    .iter()
                    .any(Option::is_some)
                    .then_some(Panel { title, cells }),
            );
        }
        Ok((panels, size(&slices) <= tried))
    }

    fn cell(&mut self, at: &[Int]) -> Result<Cell, Stop> {
        let Painter {
            solver,
            fuel,
            shown,
            has_claim,
        } = self;
        let value = match shown {
            Shown::Grundy => solver.grundy(at, fuel)?,
            Shown::Outcomes => u32::from(!solver.is_p(at, fuel)?),
        };
        Ok(Cell {
            value,
            marked: *has_claim && solver.covers(at, fuel)? && !solver.holds(at, fuel)?,
        })
    }
}

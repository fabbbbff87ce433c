//! The commands that play positions out. No certificate stands behind their answers.

use crate::call::Call;
use crate::error::Result;
use mexcert::commands::play::{self, Parts};
use mexcert::commands::plot::{self, Plan};
use mexcert::commands::rules::Rules;
use mexcert::commands::solve;
use mexcert::commands::table::{Columns, csv};
use mexcert::json::Params;
use mexcert::json::solve::{Line, letter};
use mexcert_report::Shown;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tuple::show;
use serde::Serialize;
use std::cell::Cell;
use std::time::Duration;

const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

#[derive(Serialize)]
struct Turn {
    at: Parts,
    outcome: char,
    moves: Vec<Move>,
    chosen: Option<usize>,
}

#[derive(Serialize)]
struct Move {
    to: Parts,
    outcome: Option<char>,
}

pub fn solve(call: &Call) -> Result<()> {
    let game = call.game_with_warnings()?;
    let deadline = call.deadline()?;
    let rules = Rules::new(&game, &call.request.set()?, &deadline)?;
    let at = call.request.position()?;
    let answer = solve::solve(&rules, &at, &deadline)?;
    call.answer(Line::of(&answer, &at, Params(rules.values())));
    Ok(())
}

pub fn play(call: &Call) -> Result<()> {
    let game = call.game()?;
    let deadline = call.deadline()?;
    let rules = Rules::new(&game, &call.request.set()?, &deadline)?;
    let at = call.request.parts()?;
    let turn = play::turn(&rules, &at, &deadline)?;
    let mut moves = Vec::new();
    for play::Move { to, is_p } in turn.moves {
        let outcome = is_p.map(letter);
        moves.push(Move { to, outcome });
    }
    call.answer(Turn {
        at,
        outcome: letter(turn.is_p),
        moves,
        chosen: turn.chosen,
    });
    Ok(())
}

/// Its answer is the CSV.
pub fn table(call: &Call) -> Result<()> {
    let game = call.game_with_warnings()?;
    let deadline = call.deadline()?;
    let rules = Rules::new(&game, &call.request.set()?, &deadline)?;
    let columns = match call.request.shown()? {
        Some(Shown::Outcomes) => Columns::Outcome,
        Some(Shown::Grundy) | None => Columns::OutcomeAndGrundy,
    };
    let window = call.request.window()?;
    call.answer(csv(&rules, &window, columns, &deadline, &progress(call))?);
    Ok(())
}

/// Its answer is the SVG.
pub fn plot(call: &Call) -> Result<()> {
    let game = call.game_with_warnings()?;
    let request = plot::Request {
        set: &call.request.set()?,
        window: call.request.window()?,
        shown: call.request.shown()?,
        claim: call.request.claims.first().map(String::as_str),
    };
    let deadline = call.deadline()?;
    let plan = Plan::new(&game, &request, &deadline, &mut |claim, skipped| {
        call.note(skipped.line(claim));
    })?;
    let picture = plan.sample(&deadline, &progress(call))?;
    if let Some(note) = picture.note() {
        call.note(note);
    }
    call.answer(picture.plot.svg());
    Ok(())
}

/// Tells the caller now and then which tuple has been reached.
fn progress(call: &Call) -> impl Fn(&[Int]) {
    let last_report = Cell::new(call.host.clock.now());
    move |at| {
        let now = call.host.clock.now();
        if now.saturating_sub(last_report.get()) >= BETWEEN_REPORTS {
            last_report.set(now);
            call.progress(format!("at {}", show(at)));
        }
    }
}

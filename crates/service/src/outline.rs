//! What an editor needs to know about a game file. None of it takes a search.

use crate::call::{Call, MAX_WARNINGS};
use crate::error::Result;
use crate::event::Place;
use mexcert::commands::play::small_position;
use mexcert::commands::rules::Rules;
use mexcert::json::Params;
use mexcert_notation::Severity;
use mexcheck_language::arithmetic::Int;
use serde::Serialize;

#[derive(Serialize)]
struct Outline<'a> {
    name: &'a str,
    claims: Vec<Claim<'a>>,
    warnings: Vec<Warning<'a>>,
}

#[derive(Serialize)]
struct Claim<'a> {
    name: &'a str,
    caption: Option<String>,
}

#[derive(Serialize)]
struct Warning<'a> {
    /// A note only says how some text was read.
    is_note: bool,
    message: &'a str,
    place: Place,
}

#[derive(Serialize)]
struct FixedRules {
    params: Params,
    coordinates: Vec<String>,
    start: Option<Vec<Int>>,
}

/// The text of a file, in whichever encoding it was saved.
pub fn decode(call: &Call) -> Result<()> {
    call.answer(mexcert_notation::decode(call.input));
    Ok(())
}

pub fn outline(call: &Call) -> Result<()> {
    let file = call.game()?.file;
    let mut claims = Vec::new();
    for name in file.claims() {
        let caption = file.caption(name);
        claims.push(Claim { name, caption });
    }
    // Notes come last, so that many of them cannot crowd out a warning.
    let mut found: Vec<_> = file.warnings().iter().collect();
    found.sort_by_key(|warning| warning.severity == Severity::Note);
    let mut warnings = Vec::new();
    for warning in found.into_iter().take(MAX_WARNINGS) {
        warnings.push(Warning {
            is_note: warning.severity == Severity::Note,
            message: &warning.message,
            place: Place::new(file.text(), &warning.place),
        });
    }
    call.answer(Outline {
        name: file.name(),
        claims,
        warnings,
    });
    Ok(())
}

/// The parameters and coordinates of the rules. A parameter that is not set gets a small value that the game allows.
pub fn rules(call: &Call) -> Result<()> {
    let game = call.game()?;
    let deadline = call.deadline()?;
    let rules = Rules::with_small_values(&game, &call.request.set()?, &deadline)?;
    call.answer(FixedRules {
        params: Params(rules.values()),
        coordinates: rules.coordinates(),
        start: small_position(&rules, &deadline),
    });
    Ok(())
}

//! Opens a game file, and shows the warnings about its text.

use crate::cli::disk::Disk;
use crate::cli::error::Result;
use crate::cli::output;
use crate::commands::game::Game;
use annotate_snippets::Level;
use mexcert_notation::{Severity, Warning};
use std::path::Path;

/// More warnings than this on one file are only counted.
const MAX_WARNINGS: usize = 50;

pub fn open(path: &Path) -> Result<Game> {
    let game = Game::open(path, &Disk)?;
    // Notes come last, so that many of them cannot crowd out a warning.
    let mut warnings: Vec<&Warning> = game.file.warnings().iter().collect();
    warnings.sort_by_key(|warning| warning.severity == Severity::Note);
    for warning in warnings.iter().take(MAX_WARNINGS) {
        let level = match warning.severity {
            Severity::Note => Level::NOTE,
            Severity::Warning => Level::WARNING,
        };
        let title = level.primary_title(&warning.message);
        output::point_at(title, path, game.file.text(), warning.place.clone());
    }
    if warnings.len() > MAX_WARNINGS {
        let more = warnings.len() - MAX_WARNINGS;
        output::note(&format!(
            "note: {more} more warnings or notes are not shown"
        ));
    }
    Ok(game)
}

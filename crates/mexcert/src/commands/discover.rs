//! `discover`: looks for descriptions of the values at each combination of parameter values, and saves what it finds.

use super::error::{Error, RequestError, Result};
use super::files::Files;
use super::game::Game;
use super::sweep::{NamedValues, combinations};
use mexcert_discover::{Finding, Standing, custom_base, drawing, walnut};
use mexcert_problem::{Narrowing, Question};
use mexcert_schedule::{Failure, Options, Values, coverage};
use std::path::{Path, PathBuf};

/// The files that a finding has been saved in.
#[derive(Default)]
pub struct Saved {
    /// Only a finding that is proved has one.
    pub certificate: Option<PathBuf>,
    /// An automaton, in the form that Walnut reads.
    pub walnut: Option<PathBuf>,
    /// The files that define its numeration, if Walnut does not have that.
    pub custom_base: Vec<PathBuf>,
    /// An automaton that is small enough to draw.
    pub drawing: Option<PathBuf>,
}

/// The combinations of values that a run goes through. With nothing set there is one, which is empty.
pub fn instances(game: &Game, set: &[NamedValues]) -> Result<Vec<Values>> {
    let rules = game.question(None, &Narrowing::default())?;
    combinations(game, &rules.parameters.names, set)
}

/// Reports each finding at one of the [`instances`] as soon as it is made.
pub fn discover(
    game: &Game,
    set: &Values,
    options: &Options,
    report: &mut dyn FnMut(Finding),
) -> Result<()> {
    let narrowing = Narrowing {
        set: set.clone(),
        up_to: None,
    };
    let rules = game.question(None, &narrowing)?;
    if !rules.has_open_lengths() && rules.problem().is_err() {
        // Either the game does not allow these lengths, or it is an error at them. The coverage tells which.
        let failure = coverage(&rules, &options.deadline).err();
        return Err(error(game, set, &failure.unwrap_or(Failure::CoversNothing)));
    }
    mexcert_discover::discover(&game.file, &rules, options, report)
        .map_err(|failure| error(game, set, &failure))
}

fn error(game: &Game, set: &Values, failure: &Failure) -> Error {
    match failure {
        Failure::Game(error) => game.error(None, error),
        Failure::CoversNothing if set.is_empty() => RequestError::NoneAllowed.into(),
        Failure::CoversNothing => RequestError::NoneAgrees.into(),
        Failure::Internal(_) => game.failure("a discovered claim", failure),
    }
}

/// Writes the files of a finding into the folder. Each is named like its certificate, unless Walnut needs another name.
pub fn save(game: &Game, finding: &Finding, files: &dyn Files, folder: &Path) -> Result<Saved> {
    let save = |question: &Question, extension: &str, bytes: &[u8]| -> Result<PathBuf> {
        let certificate = folder.join(game.certificate_name(question));
        let path = certificate.with_extension("").with_extension(extension);
        files.save(&path, bytes)?;
        Ok(path)
    };
    let mut saved = Saved::default();
    let (question, standing) = match finding {
        Finding::Nothing { .. } => return Ok(saved),
        Finding::Claim { claim, .. } => (&claim.question, &claim.standing),
        Finding::Automaton {
            subject,
            automaton,
            question,
            standing,
            ..
        } => {
            let text = walnut(automaton, *subject);
            saved.walnut = Some(save(question, "txt", text.as_bytes())?);
            let base_files = custom_base(automaton.numeration)
                .map_err(|cause| game.failure("a numeration", &Failure::Internal(cause)))?;
            for file in base_files {
                let path = folder.join(file.name);
                files.save(&path, file.text.as_bytes())?;
                saved.custom_base.push(path);
            }
            if let Some(svg) = drawing(automaton, *subject) {
                saved.drawing = Some(save(question, "svg", svg.as_bytes())?);
            }
            (question, standing)
        }
    };
    if let Standing::Proved(settled) = standing {
        saved.certificate = Some(save(question, "cert.json", &settled.bytes)?);
    }
    Ok(saved)
}

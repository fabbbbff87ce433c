//! One request as it is served.

use crate::Listener;
use crate::error::{Error, Result};
use crate::event::{Event, Place, send};
use crate::outbox::Outbox;
use crate::request::Request;
use mexcert::commands::game::Game;
use mexcert_notation::Severity;
use mexcert_problem::{Deadline, Host};
use mexcert_schedule::Options;
use mexcheck::Limits;
use serde::Serialize;
use std::path::Path;

/// Finding the place of a warning takes a pass over the text, and a large file could have very many.
pub const MAX_WARNINGS: usize = 50;

pub struct Call<'a> {
    pub request: Request,
    /// A game file or a certificate, as the command requires.
    pub input: &'a [u8],
    pub host: &'a Host,
    pub listener: &'a dyn Listener,
}

impl Call<'_> {
    pub fn game(&self) -> Result<Game> {
        let path = self.request.path.as_deref();
        let mut game = Game::parse(Path::new(path.unwrap_or("the game")), self.input.to_vec())?;
        if path.is_none() {
            game.path = format!("{}.game", game.file.name()).into();
        }
        Ok(game)
    }

    /// For a command whose answers have no place for the warnings about the text.
    pub fn game_with_warnings(&self) -> Result<Game> {
        let game = self.game()?;
        let warnings = game.file.warnings().iter();
        let doubts = warnings.filter(|warning| warning.severity == Severity::Warning);
        for warning in doubts.take(MAX_WARNINGS) {
            let line = Place::new(game.file.text(), &warning.place).line();
            self.note(format!("warning: line {line}: {}", warning.message));
        }
        Ok(game)
    }

    /// The time starts now.
    pub fn deadline(&self) -> Result<Deadline> {
        Ok(Deadline::after(self.host, self.request.timeout()?))
    }

    /// The time starts now.
    pub fn options(&self) -> Result<Options<'static>> {
        Ok(Options {
            limits: self.limits()?,
            ..Options::new(self.host, self.request.timeout()?)
        })
    }

    pub fn limits(&self) -> Result<Limits> {
        let mut limits = Limits::default();
        limits.work = self.request.work()?.unwrap_or(limits.work);
        limits.threads = self.host.threads.count();
        Ok(limits)
    }

    pub fn files(&self) -> Outbox<'_> {
        Outbox(self.listener)
    }

    pub fn progress(&self, text: String) {
        send(self.listener, &Event::<()>::Progress(text));
    }

    pub fn note(&self, text: String) {
        send(self.listener, &Event::<()>::Note(text));
    }

    pub fn answer(&self, answer: impl Serialize) {
        send(self.listener, &Event::Answer(answer));
    }

    /// For an error after which the command goes on.
    pub fn error(&self, error: Error) {
        send(self.listener, &Event::<()>::Error(error.report()));
    }
}

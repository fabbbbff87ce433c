//! Shows on standard error that long work goes on: a spinner on a terminal, and now and then a line in a log.

use crate::cli::error::Result;
use crate::cli::exit::Exit;
use crate::cli::output;
use indicatif::{ProgressBar, ProgressStyle};
use mexcert_report::visible;
use std::fmt::Display;
use std::io::IsTerminal;
use std::sync::Mutex;
use std::time::{Duration, Instant};

const BEFORE_SPINNER: Duration = Duration::from_millis(150);
const BETWEEN_LINES: Duration = Duration::from_secs(10);

pub struct Progress {
    bar: Option<ProgressBar>,
    last_line: Mutex<Instant>,
}

impl Progress {
    pub fn new(jobs: usize) -> Progress {
        let template = if jobs > 1 {
            "{spinner} {elapsed} {pos}/{len} {wide_msg}"
        } else {
            "{spinner} {elapsed} {wide_msg}"
        };
        let style = ProgressStyle::with_template(template).expect("the template is well formed");
        let bar = std::io::stderr()
            .is_terminal()
            .then(|| ProgressBar::new(jobs as u64).with_style(style));
        if let Some(bar) = &bar {
            bar.enable_steady_tick(BEFORE_SPINNER);
        }
        Progress {
            bar,
            last_line: Mutex::new(Instant::now()),
        }
    }

    pub fn doing(&self, job: &str, step: impl Display) {
        let message = || visible(&format!("{job}: {step}"));
        if let Some(bar) = &self.bar {
            bar.set_message(message());
        } else if let Ok(mut last) = self.last_line.lock()
            && last.elapsed() >= BETWEEN_LINES
        {
            *last = Instant::now();
            output::note(&format!("working on {}", message()));
        }
    }

    pub fn advance(&self) {
        if let Some(bar) = &self.bar {
            bar.inc(1);
        }
    }

    /// Prints the result of a job, or the error that it ends in, with the spinner out of the way.
    pub fn finished(&self, print: impl FnOnce() -> Result<Exit>) -> Exit {
        let print = || print().unwrap_or_else(|error| output::report(&error));
        let Some(bar) = &self.bar else { return print() };
        self.advance();
        bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

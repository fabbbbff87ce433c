//! Runs the discovery on a thread of its own, so that the command can end on time whatever step that is in.
//!
//! The discovery watches the clock itself, but not inside every step, such as the check of a certificate. The thread
//! writes no file, so nothing is left half done if the process ends without it.

use crate::cli::error::{Error, Result};
use crate::commands::discover::discover;
use crate::commands::error::Error as CommandError;
use crate::commands::game::Game;
use mexcert_discover::Finding;
use mexcert_problem::Deadline;
use mexcert_schedule::{Activity, Options, Values};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

/// How long after the timeout the thread is still waited for.
const LAST_WAIT: Duration = Duration::from_millis(1300);
/// As much as a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

pub enum Event {
    Doing(Activity),
    Found(Box<Finding>),
    /// What follows is about the next instance.
    InstanceDone,
    Failed(CommandError),
    OutOfTime,
}

pub struct Worker {
    events: Receiver<Event>,
    waited_until: Deadline,
}

impl Worker {
    /// The deadline of the options is for all the instances together.
    pub fn start(
        game: Arc<Game>,
        instances: Vec<Values>,
        options: Options<'static>,
    ) -> Result<Worker> {
        let (sender, events) = mpsc::channel();
        let wait = options.deadline.left().saturating_add(LAST_WAIT);
        let waited_until = Deadline::after(options.deadline.host(), wait);
        std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || work(&game, &instances, options, &sender))
            .map_err(Error::Thread)?;
        Ok(Worker {
            events,
            waited_until,
        })
    }

    /// Waits for the next event. There is none after `Failed`, `OutOfTime` or the last instance.
    pub fn next_event(&self) -> Event {
        match self.events.recv_timeout(self.waited_until.left()) {
            Ok(event) => event,
            Err(RecvTimeoutError::Timeout) => Event::OutOfTime,
            Err(RecvTimeoutError::Disconnected) => panic!("the discovery has panicked"),
        }
    }
}

fn work(game: &Game, instances: &[Values], options: Options, sender: &Sender<Event>) {
    // Once the command has stopped listening, the process is about to end.
    let send = |event| drop(sender.send(event));
    let progress = |activity: &Activity| send(Event::Doing(activity.clone()));
    let options = Options {
        progress: &progress,
        ..options
    };
    for (index, set) in instances.iter().enumerate() {
        if index > 0 && options.deadline.has_passed() {
            return send(Event::OutOfTime);
        }
        let mut report = |finding| send(Event::Found(Box::new(finding)));
        match discover(game, set, &options, &mut report) {
            Ok(()) => send(Event::InstanceDone),
            Err(error) => return send(Event::Failed(error)),
        }
    }
}

//! Runs the discovery on a thread of its own, so that the command can end on time whatever step that is in.
//!
//! The discovery watches the clock itself, but not inside every step, such as the check of a certificate. The thread
//! writes no file, so nothing is left half done if the process ends without it.

use crate::error::Error;
use crate::game::Game;
use mexcert_discover::{Finding, discover};
use mexcert_schedule::{Failure, Options};
use mexcert_problem::{Narrowing, Problem};
use mexcheck_language::arithmetic::Int;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// How long after the timeout the thread is still waited for.
const LAST_WAIT: Duration = Duration::from_millis(1300);
/// As much as a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// The values of one `--set` instance.
type Instance = Vec<(String, Int)>;

pub enum Event {
    Step(String),
    Found(Box<Finding>),
    /// What follows is about the next instance.
    InstanceDone,
    Failed(Failure),
    OutOfTime,
}

pub struct Worker {
    events: Receiver<Event>,
    started: Instant,
    timeout: Duration,
}

impl Worker {
    pub fn start(
        game: Arc<Game>,
        instances: Vec<Instance>,
        options: Options<'static>,
    ) -> Result<Worker, Error> {
        let (sender, events) = mpsc::channel();
        let worker = Worker {
            events,
            started: Instant::now(),
            timeout: options.timeout,
        };
        std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || work(&game, instances, &options, &sender))
            .map_err(|error| Error::new(format!("cannot start a thread: {error}")))?;
        Ok(worker)
    }

    /// Waits for the next event. There is none after `Failed`, `OutOfTime` or the last instance.
    pub fn next_event(&self) -> Event {
        let limit = self.timeout.saturating_add(LAST_WAIT);
        match self
            .events
            .recv_timeout(limit.saturating_sub(self.started.elapsed()))
        {
            Ok(event) => event,
            Err(RecvTimeoutError::Timeout) => Event::OutOfTime,
            Err(RecvTimeoutError::Disconnected) => panic!("the discovery has panicked"),
        }
    }
}

fn work(game: &Game, instances: Vec<Instance>, options: &Options, sender: &Sender<Event>) {
    let started = Instant::now();
    // Once the command has stopped listening, the process is about to end.
    let send = |event| drop(sender.send(event));
    let progress = |step: &str| send(Event::Step(step.into()));
    for (index, set) in instances.into_iter().enumerate() {
        let timeout = options.timeout.saturating_sub(started.elapsed());
        if timeout.is_zero() && index > 0 {
            return send(Event::OutOfTime);
        }
        let options = Options {
            timeout,
            progress: &progress,
            ..*options
        };
        let mut report = |finding| send(Event::Found(Box::new(finding)));
        let result = Problem::rules(&game.file, &Narrowing { set, up_to: None })
            .map_err(Failure::Game)
            .and_then(|rules| discover(&game.file, &rules, &options, &mut report));
        match result {
            Ok(()) => send(Event::InstanceDone),
            Err(failure) => return send(Event::Failed(failure)),
        }
    }
}

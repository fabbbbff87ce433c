//! A request that is served on other threads, so that Python's own can go on and take a Ctrl-C.

use mexcert_service::{Clock, Host, Listener};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// How often Python gets to run its signal handlers.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
/// As much as a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// Dropping it stops the search.
pub struct Job {
    messages: Receiver<Message>,
    clock: Arc<StoppableClock>,
}

#[derive(Default, IntoPyObject)]
pub struct Output {
    events: Vec<String>,
    files: HashMap<String, Vec<u8>>,
}

enum Message {
    Event(String),
    File { name: String, bytes: Vec<u8> },
    Done,
}

struct Messenger(Sender<Message>);

struct StoppableClock {
    start: Instant,
    is_stopped: AtomicBool,
}

impl Job {
    /// Each job has a pool of its own. A lasting one would hang in a forked process, and `multiprocessing` and Sage's
    /// `@parallel` both fork.
    pub fn start(request: String, input: Vec<u8>, threads: usize) -> PyResult<Job> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .stack_size(STACK_BYTES)
            // Without a handler a panic would end the process. It shows as a channel that closes before `Done`.
            .panic_handler(drop)
            .build()
            .map_err(|cause| PyRuntimeError::new_err(format!("cannot start threads: {cause}")))?;
        let clock = Arc::new(StoppableClock {
            start: Instant::now(),
            is_stopped: AtomicBool::new(false),
        });
        let host = Host {
            clock: clock.clone(),
            ..mexcert::system::host()
        };
        let (sender, messages) = mpsc::channel();
        pool.spawn(move || {
            let messenger = Messenger(sender);
            mexcert_service::serve(&request, &input, &host, &messenger);
            messenger.send(Message::Done);
        });
        Ok(Job { messages, clock })
    }

    pub fn wait(self, py: Python) -> PyResult<Output> {
        py.detach(move || {
            let mut output = Output::default();
            let mut last_look = Instant::now();
            loop {
                match self.messages.recv_timeout(BETWEEN_LOOKS) {
                    Ok(Message::Event(json)) => output.events.push(json),
                    Ok(Message::File { name, bytes }) => drop(output.files.insert(name, bytes)),
                    Ok(Message::Done) => return Ok(output),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(PyRuntimeError::new_err(
                            "internal error: mexcert has panicked",
                        ));
                    }
                }
                if last_look.elapsed() >= BETWEEN_LOOKS {
                    last_look = Instant::now();
                    Python::attach(|py| py.check_signals())?;
                }
            }
        })
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.clock.is_stopped.store(true, Ordering::Relaxed);
    }
}

impl Messenger {
    fn send(&self, message: Message) {
        // After a Ctrl-C nobody listens.
        let _ = self.0.send(message);
    }
}

impl Listener for Messenger {
    fn event(&self, json: &str) {
        self.send(Message::Event(json.into()));
    }

    fn file(&self, name: &str, bytes: &[u8]) {
        self.send(Message::File {
            name: name.into(),
            bytes: bytes.into(),
        });
    }
}

impl Clock for StoppableClock {
    fn now(&self) -> Duration {
        if self.is_stopped.load(Ordering::Relaxed) {
            return Duration::MAX;
        }
        self.start.elapsed()
    }
}

//! What a caller can choose about a search.

use crate::activity::Activity;
use mexcert_automata::ValueAutomaton;
use mexcert_problem::{Deadline, Host, Neighbours};
use mexcheck::Limits;
use std::time::Duration;

/// The kinds of evidence that a user can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Table,
    Period,
    Automata,
    Induction,
}

#[derive(Clone)]
pub struct Options<'a> {
    pub deadline: Deadline,
    /// The time that the user gave. It is only named in messages, since some of it may be gone before the search starts.
    pub timeout: Duration,
    /// The limits under which the checker must accept the certificate.
    pub limits: Limits,
    pub methods: &'a [Method],
    /// The most rounds to run. Unlike the deadline, it gives the same result on every machine.
    pub rounds: u32,
    /// The other claims of the file. The claim may borrow the move or the formula of one.
    pub neighbours: &'a Neighbours<'a>,
    /// An automaton that may give P or the Grundy value, for the method `automata` to try first.
    pub automaton: Option<&'a ValueAutomaton>,
    /// Whether a thread may be used for work that is likely to be in vain. In a sweep it has better things to do.
    pub has_spare_thread: bool,
    /// Is told what the search is doing.
    pub progress: &'a (dyn Fn(&Activity) + Sync),
}

impl Method {
    pub const ALL: [Method; 4] = [
        Method::Table,
        Method::Period,
        Method::Automata,
        Method::Induction,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Method::Table => "table",
            Method::Period => "period",
            Method::Automata => "automata",
            Method::Induction => "induction",
        }
    }
}

impl Options<'static> {
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

    /// Every method, for so long from now.
    pub fn new(host: &Host, timeout: Duration) -> Options<'static> {
        Options {
            deadline: Deadline::after(host, timeout),
            timeout,
            limits: Limits::default(),
            methods: &Method::ALL,
            rounds: u32::MAX,
            neighbours: Neighbours::none(),
            automaton: None,
            has_spare_thread: true,
            progress: &|_| {},
        }
    }
}

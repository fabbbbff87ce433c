//! Shares the fuel among positions at which a claim's body may never get a value.
//!
//! A range with no bound or a recursion need not end, and one such position must not hide a counterexample at another.
//! So each position has an allowance, and is set aside if that runs out. Once enough are set aside, a new round tries
//! them again with twice the allowance, and has room for twice as many.

use mexcert_problem::Reason;
use mexcheck_language::arithmetic::Int;
use std::collections::VecDeque;

/// The allowance of a position in the first round, and how many may be set aside in it.
const FIRST_ALLOWANCE: u64 = 200_000;
const FIRST_ROOM: usize = 32;

/// Once there is a result, the other positions get as much fuel again as has been spent, and this much more.
const LAST_EFFORT: u64 = 200_000_000;

pub struct Undecided {
    allowance: u64,
    room: usize,
    /// The positions that this round has set aside, and those that it has yet to try again. Both are least first.
    set_aside: Vec<Vec<Int>>,
    to_retry: VecDeque<Vec<Int>>,
    /// Why some position cannot be decided with any allowance.
    given_up: Option<Reason>,
    spent: u64,
    /// No position is tried once so much fuel is spent.
    end: u64,
}

impl Undecided {
    pub fn new() -> Undecided {
        Undecided {
            allowance: FIRST_ALLOWANCE,
            room: FIRST_ROOM,
            set_aside: Vec::new(),
            to_retry: VecDeque::new(),
            given_up: None,
            spent: 0,
            end: u64::MAX,
        }
    }

    /// Whether every position so far has been decided.
    pub fn is_empty(&self) -> bool {
        self.set_aside.is_empty() && self.to_retry.is_empty() && self.given_up.is_none()
    }

    pub fn allowance(&self) -> u64 {
        self.allowance
    }

    pub fn given_up(&self) -> Option<&Reason> {
        self.given_up.as_ref()
    }

    /// Whether the last effort has been made.
    pub fn is_spent(&self) -> bool {
        self.spent >= self.end
    }

    /// Whether this round may take on a position that has not been tried.
    pub fn has_room(&self) -> bool {
        self.set_aside.len() < self.room
    }

    pub fn note_spent(&mut self, fuel: u64) {
        self.spent = self.spent.saturating_add(fuel);
    }

    /// The least position that this round has yet to try again.
    pub fn peek(&self) -> Option<&[Int]> {
        self.to_retry.front().map(Vec::as_slice)
    }

    /// Leaves the position that `peek` gave.
    pub fn pass(&mut self) {
        self.to_retry.pop_front();
    }

    pub fn set_aside(&mut self, at: Vec<Int>) {
        self.set_aside.push(at);
    }

    pub fn give_up(&mut self, reason: Reason) {
        self.given_up.get_or_insert(reason);
        self.begin_last_effort();
    }

    /// The body is false at the latest position, so only those before it are still of interest.
    pub fn note_counterexample(&mut self) {
        self.to_retry.clear();
        self.begin_last_effort();
    }

    /// Says whether there is a position for another round.
    pub fn next_round(&mut self) -> bool {
        self.allowance = self.allowance.saturating_mul(2);
        self.room = self.room.saturating_mul(2);
        self.to_retry.extend(self.set_aside.drain(..));
        !self.to_retry.is_empty()
    }

    fn begin_last_effort(&mut self) {
        let end = self.spent.saturating_mul(2).saturating_add(LAST_EFFORT);
        self.end = self.end.min(end);
    }
}

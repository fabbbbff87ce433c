//! P and N by their inductive definition, which gives some positions an outcome even where play need not end.
//!
//! The walk is depth first, on a stack of its own. A position that meets an open follower goes on to its other
//! followers, and if none is P it waits: outcomes that are found later are passed back to it. A follower far above the
//! start of the walk waits its turn in a queue, so that one endless line of play cannot hide a P-follower on another.

use crate::error::{Cycle, Limit, PlayError};
use crate::grundy::grundy;
use crate::memo::{Key, Memo, Outcome};
use crate::memory::frame_bytes;
use crate::rules::{Cursor, Rules};
use crate::stack::{FRAME_FUEL, Stack};
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// Play that rises to so many times the first walk's horizon counts as endless, before it can overflow.
const ENDLESS: Int = 1 << 40;

/// The bytes that it takes for a position to wait for one follower.
const WAITING_BYTES: usize = 128;

struct Frame {
    key: Key,
    cursor: Cursor,
    /// The current move's line and its length, while no follower on it has been open.
    line: Option<(Key, Int)>,
    /// The follower that the frame above is about.
    child: Option<Key>,
    /// The followers that had no outcome when they were met.
    open: Vec<Key>,
    /// Whether a follower is a sum that has no value.
    is_stuck: bool,
}

struct Walk<'a> {
    rules: &'a mut Rules,
    memo: &'a mut Memo,
    /// For each waiting position, how many of its followers have no outcome.
    missing: FxHashMap<Key, usize>,
    /// For each follower with no outcome, the positions that wait for it.
    waiters: FxHashMap<Key, Vec<Key>>,
    queue: VecDeque<Vec<Int>>,
    /// The bytes in the three above.
    held: usize,
    /// Why some sum had no value.
    stuck: Option<Stop>,
}

enum Step {
    Descend(Vec<Int>),
    HasReply,
    HasNone,
}

pub fn is_p(rules: &mut Rules, memo: &mut Memo, at: &[Int], fuel: &mut Fuel) -> Result<bool, Stop> {
    let key = memo.key(at);
    if let Some(is_p) = memo.get(key).outcome.is_p() {
        return Ok(is_p);
    }
    let mut walk = Walk {
        rules,
        memo,
        missing: FxHashMap::default(),
        waiters: FxHashMap::default(),
        queue: VecDeque::new(),
        held: 0,
        stuck: None,
    };
    let mut stack = Stack::new();
    let result = walk.answer(at, key, &mut stack, fuel);
    for key in stack.keys().iter().chain(walk.missing.keys()) {
        let node = walk.memo.node(*key);
        if node.outcome == Outcome::Open {
            node.outcome = Outcome::Unknown;
        }
    }
    result
}

fn height(at: &[Int]) -> Int {
    at.iter()
        .fold(0, |sum, coordinate| sum.saturating_add(*coordinate))
}

/// A walk from this position goes on at once to followers up to this height.
fn horizon(at: &[Int]) -> Int {
    height(at).saturating_mul(2).saturating_add(16)
}

impl Frame {
    fn new(key: Key, at: &[Int]) -> Frame {
        Frame {
            key,
            cursor: Cursor::new(at),
            line: None,
            child: None,
            open: Vec::new(),
            is_stuck: false,
        }
    }
}

impl Walk<'_> {
    fn answer(
        &mut self,
        root: &[Int],
        key: Key,
        stack: &mut Stack<Frame>,
        fuel: &mut Fuel,
    ) -> Result<bool, Stop> {
        self.run(root, stack, fuel)?;
        let mut is_endless = false;
        loop {
            if let Some(is_p) = self.memo.get(key).outcome.is_p() {
                return Ok(is_p);
            }
            let Some(next) = self.queue.pop_front() else {
                break;
            };
            let next_key = self.memo.key(&next);
            match self.memo.get(next_key).outcome {
                Outcome::Unknown if height(&next) > horizon(root).saturating_mul(ENDLESS) => {
                    is_endless = true
                }
                Outcome::Unknown => self.run(&next, stack, fuel)?,
                Outcome::Open => {}
                // It may have come with a Grundy value, which tells no one who waits.
                known => self.settle(next_key, known == Outcome::P),
            }
        }
        if let Some(positions) = self.find_cycle(root, fuel)?
            && !is_endless
        {
            let at = root.to_vec();
            let cycle = Cycle::new(positions.into_iter());
            return Err(PlayError::NoOutcome { at, cycle }.into());
        }
        let endless = || Limit::EndlessPlay(root.to_vec()).into();
        Err(self.stuck.take().unwrap_or_else(endless))
    }

    /// Settles the position, or leaves it waiting.
    fn run(
        &mut self,
        start: &[Int],
        stack: &mut Stack<Frame>,
        fuel: &mut Fuel,
    ) -> Result<(), Stop> {
        let horizon = horizon(start);
        self.descend(start, stack);
        loop {
            let held = stack.bytes(start);
            let restart = |key| Frame::new(key, &self.memo.tuple(key, start.len()));
            let Some(frame) = stack.top(restart) else {
                return Ok(());
            };
            fuel.burn(FRAME_FUEL)?;
            match self.scan(frame, horizon, held, fuel)? {
                Step::Descend(follower) => {
                    self.descend(&follower, stack);
                    continue;
                }
                Step::HasReply => self.settle(frame.key, false),
                Step::HasNone => self.conclude(frame, fuel)?,
            }
            stack.pop();
        }
    }

    fn descend(&mut self, at: &[Int], stack: &mut Stack<Frame>) {
        let key = self.memo.key(at);
        self.memo.node(key).outcome = Outcome::Open;
        stack.make_room();
        stack.push(key, Frame::new(key, at));
    }

    /// Goes through the followers until one is P or one needs a walk.
    fn scan(
        &mut self,
        frame: &mut Frame,
        horizon: Int,
        held: usize,
        fuel: &mut Fuel,
    ) -> Result<Step, Stop> {
        while !self.rules.is_done(&frame.cursor) {
            self.memo.look_up(held + self.held, fuel)?;
            if !frame.cursor.is_begun() {
                self.begin_move(frame, fuel)?;
            }
            let is_p = if let Some(child) = frame.child.take() {
                self.outcome(frame, child)
            } else if !self.rules.next(&mut frame.cursor, fuel)? {
                self.note_line(frame);
                frame.cursor.next_move();
                continue;
            } else if self.rules.leads_to_sum(&frame.cursor) {
                self.sum_is_p(frame, fuel)?
            } else {
                let key = self.memo.key(&self.rules.follower);
                match self.memo.get(key).outcome {
                    Outcome::N => continue,
                    Outcome::Unknown if height(&self.rules.follower) <= horizon => {
                        frame.child = Some(key);
                        return Ok(Step::Descend(self.rules.follower.clone()));
                    }
                    Outcome::Unknown => {
                        self.held += frame_bytes(&self.rules.follower);
                        self.queue.push_back(self.rules.follower.clone());
                    }
                    Outcome::Open | Outcome::P => {}
                }
                self.outcome(frame, key)
            };
            if is_p {
                self.note_line(frame);
                return Ok(Step::HasReply);
            }
        }
        Ok(Step::HasNone)
    }

    /// Whether the follower is known to be P. If it has no outcome, the frame notes it.
    fn outcome(&mut self, frame: &mut Frame, follower: Key) -> bool {
        if let Some(is_p) = self.memo.get(follower).outcome.is_p() {
            return is_p;
        }
        self.note_line(frame);
        self.held += WAITING_BYTES;
        frame.open.push(follower);
        false
    }

    fn sum_is_p(&mut self, frame: &mut Frame, fuel: &mut Fuel) -> Result<bool, Stop> {
        let parts: Vec<Vec<Int>> = self
            .rules
            .parts(&frame.cursor)
            .map(<[Int]>::to_vec)
            .collect();
        let mut sum = 0;
        for part in &parts {
            match grundy(self.rules, self.memo, part, fuel) {
                Ok(value) => sum ^= value,
                Err(stop) if PlayError::is_cycle(&stop) => {
                    self.note_line(frame);
                    frame.is_stuck = true;
                    self.stuck = Some(stop);
                    return Ok(false);
                }
                Err(stop) => return Err(stop),
            }
        }
        Ok(sum == 0)
    }

    /// Skips the choices that are known to lead to no P-position.
    fn begin_move(&mut self, frame: &mut Frame, fuel: &mut Fuel) -> Result<(), Stop> {
        let Some(line) = self.rules.line(&frame.cursor, fuel)? else {
            return Ok(());
        };
        let key = self.memo.key(&line.base);
        frame.line = Some((key, line.length));
        match self.memo.all_n.get(&(frame.cursor.move_index, key)) {
            Some(count @ 1..) => {
                self.rules
                    .skip(&mut frame.cursor, line.length.min((*count).into()), fuel)
            }
            _ => Ok(()),
        }
    }

    /// Records that the choices before the cursor's lead to no P-position, and leaves the line.
    fn note_line(&mut self, frame: &mut Frame) {
        if let Some((key, length)) = frame.line.take() {
            let count = self
                .memo
                .all_n
                .entry((frame.cursor.move_index, key))
                .or_default();
            let place = u32::try_from(frame.cursor.place(length)).unwrap_or(0);
            *count = place.max(*count);
        }
    }

    /// No follower was P when it was met. Those that were open may have an outcome by now.
    fn conclude(&mut self, frame: &mut Frame, fuel: &mut Fuel) -> Result<(), Stop> {
        let outcome = |key: &Key| self.memo.get(*key).outcome;
        frame.open.retain(|key| outcome(key) != Outcome::N);
        if frame.open.iter().any(|key| outcome(key) == Outcome::P) {
            self.settle(frame.key, false);
        } else if frame.open.is_empty() && !frame.is_stuck {
            let is_p = !self.rules.misere || self.has_follower(&frame.cursor.at, fuel)?;
            self.settle(frame.key, is_p);
        } else {
            fuel.burn(FRAME_FUEL * frame.open.len() as u64)?;
            let missing = frame.open.len() + usize::from(frame.is_stuck);
            self.missing.insert(frame.key, missing);
            for follower in &frame.open {
                self.waiters.entry(*follower).or_default().push(frame.key);
            }
        }
        Ok(())
    }

    fn has_follower(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<bool, Stop> {
        self.rules.next_of_any(&mut Cursor::new(at), fuel)
    }

    /// Records an outcome, and all that follows from it for the waiting positions.
    fn settle(&mut self, key: Key, is_p: bool) {
        let mut next = Some((key, is_p));
        let mut later = Vec::new();
        while let Some((key, is_p)) = next {
            self.memo.settle(key, is_p);
            for waiter in self.waiters.remove(&key).unwrap_or_default() {
                let Some(missing) = self.missing.get_mut(&waiter) else {
                    continue;
                };
                *missing -= 1;
                if is_p || *missing == 0 {
                    self.missing.remove(&waiter);
                    later.push((waiter, !is_p));
                }
            }
            next = later.pop();
        }
    }

    /// Follows open positions from the root until one comes again.
    fn find_cycle(&mut self, root: &[Int], fuel: &mut Fuel) -> Result<Option<Vec<Vec<Int>>>, Stop> {
        let mut path = Vec::new();
        let mut seen = FxHashSet::default();
        let mut at = root.to_vec();
        while seen.insert(self.memo.key(&at)) {
            let in_progress = self.held + path.len() * frame_bytes(root) / 2;
            self.memo.look_up(in_progress, fuel)?;
            let Some(follower) = self.open_follower(&at, fuel)? else {
                return Ok(None);
            };
            path.push(std::mem::replace(&mut at, follower));
        }
        let before = path.iter().take_while(|earlier| **earlier != at).count();
        path.drain(..before);
        Ok(Some(path))
    }

    fn open_follower(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<Option<Vec<Int>>, Stop> {
        let mut cursor = Cursor::new(at);
        while self.rules.next_of_any(&mut cursor, fuel)? {
            if self.rules.leads_to_sum(&cursor) {
                continue;
            }
            let key = self.memo.key(&self.rules.follower);
            if self.memo.get(key).outcome == Outcome::Open {
                return Ok(Some(self.rules.follower.clone()));
            }
        }
        Ok(None)
    }
}

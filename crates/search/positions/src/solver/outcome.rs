//! P and N by their inductive definition, which gives some positions an outcome even where play need not end.
//!
//! The walk is depth first, on a stack of its own. A position that meets an open follower goes on to its other
//! followers, and if none is P it waits: outcomes that are found later are passed back to it. A follower far above the
//! start of the walk waits its turn in a queue, so that one endless line of play cannot hide a P-follower on another.

use super::grundy::grundy;
use super::memo::{Key, Memo, Outcome};
use super::rules::{Cursor, Rules};
use super::stack::Stack;
use super::{FRAME, cycle, frame_bytes};
use crate::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck::statement::show;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// Play that rises to so many times the first walk's horizon counts as endless, before it can overflow.
const ENDLESS: Int = 1 << 40;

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
    let (missing, waiters, queue) = Default::default();
    let (mut walk, mut stack) = (
        Walk {
            rules,
            memo,
            missing,
            waiters,
            queue,
            held: 0,
            stuck: None,
        },
        Stack::new(),
    );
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
        Err(match self.find_cycle(root, fuel)? {
            Some(path) if !is_endless => cycle("outcome", root, path.into_iter()),
            _ => self.stuck.take().unwrap_or(Stop::Unsuitable(format!(
                "play from {} does not seem to end",
                show(root)
            ))),
        })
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
            fuel.burn(FRAME)?;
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
            } else if self.rules.follower.len() > self.rules.dimension() {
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
        self.memo.get(follower).outcome.is_p().unwrap_or_else(|| {
            self.note_line(frame);
            self.held += 128;
            frame.open.push(follower);
            false
        })
    }

    fn sum_is_p(&mut self, frame: &mut Frame, fuel: &mut Fuel) -> Result<bool, Stop> {
        let mut sum = 0;
        for part in self.rules.follower.clone().chunks(self.rules.dimension()) {
            match grundy(self.rules, self.memo, part, fuel) {
                Ok(value) => sum ^= value,
                Err(Stop::Game(error)) if error.rule() == "cycle" => {
                    self.note_line(frame);
                    (frame.is_stuck, self.stuck) = (true, Some(Stop::Game(error)));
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
        match self.memo.all_n.get(&(frame.cursor.rule, key)) {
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
            let count = self.memo.all_n.entry((frame.cursor.rule, key)).or_default();
            *count = u32::try_from(self.rules.place(&frame.cursor, length))
                .unwrap_or(0)
                .max(*count);
        }
    }

    /// No follower was P when it was met. Those that were open may have an outcome by now.
    fn conclude(&mut self, frame: &mut Frame, fuel: &mut Fuel) -> Result<(), Stop> {
        frame
            .open
            .retain(|key| self.memo.get(*key).outcome != Outcome::N);
        if frame
            .open
            .iter()
            .any(|key| self.memo.get(*key).outcome == Outcome::P)
        {
            self.settle(frame.key, false);
        } else if frame.open.is_empty() && !frame.is_stuck {
            let is_p = !self.rules.misere
                || self
                    .rules
                    .next_of_any(&mut Cursor::new(&frame.cursor.at), fuel)?;
            self.settle(frame.key, is_p);
        } else {
            fuel.burn(FRAME * frame.open.len() as u64)?;
            self.missing
                .insert(frame.key, frame.open.len() + usize::from(frame.is_stuck));
            frame
                .open
                .iter()
                .for_each(|key| self.waiters.entry(*key).or_default().push(frame.key));
        }
        Ok(())
    }

    /// Records an outcome, and all that follows from it for the waiting positions.
    fn settle(&mut self, key: Key, is_p: bool) {
        let (mut next, mut later) = (Some((key, is_p)), Vec::new());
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
        let (mut path, mut seen, mut at) = (Vec::new(), FxHashSet::default(), root.to_vec());
        while seen.insert(self.memo.key(&at)) {
            self.memo
                .look_up(self.held + path.len() * frame_bytes(root) / 2, fuel)?;
            let mut cursor = Cursor::new(&at);
            path.push(at);
            at = loop {
                if !self.rules.next_of_any(&mut cursor, fuel)? {
                    return Ok(None);
                }
                if self.rules.follower.len() == root.len() {
                    let key = self.memo.key(&self.rules.follower);
                    if self.memo.get(key).outcome == Outcome::Open {
                        break self.rules.follower.clone();
                    }
                }
            };
        }
        Ok(Some(
            path.into_iter()
                .skip_while(|earlier| *earlier != at)
                .collect(),
        ))
    }
}

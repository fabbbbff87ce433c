//! Grundy values, depth first on a stack of our own. A value needs those of all followers, so any cycle is an error.

use crate::error::{Cycle, PlayError};
use crate::memo::{ILLEGAL, Key, Memo};
use crate::memory::need_memory;
use crate::rules::{Cursor, Rules};
use crate::stack::{FRAME_FUEL, Stack};
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;

struct Frame {
    key: Key,
    cursor: Cursor,
    /// Where the values of this position's followers start in `Walk::values`.
    start: usize,
    /// The line of the current move.
    line: Option<OpenLine>,
    /// The follower that waits for the value of one of its parts.
    waiting: Option<Vec<Int>>,
}

#[derive(Clone, Copy)]
struct OpenLine {
    base: Key,
    length: Int,
    /// Where its values start in `Walk::values`.
    start: usize,
}

struct Walk<'a> {
    rules: &'a mut Rules,
    memo: &'a mut Memo,
    /// The values of the followers so far, for one frame after another.
    values: Vec<u32>,
    /// Room for working out a mex.
    seen: Vec<bool>,
}

pub fn grundy(
    rules: &mut Rules,
    memo: &mut Memo,
    at: &[Int],
    fuel: &mut Fuel,
) -> Result<u32, Stop> {
    let key = memo.key(at);
    if memo.get(key).grundy_rank == 0 {
        let mut stack = Stack::new();
        let mut walk = Walk {
            rules,
            memo,
            values: Vec::new(),
            seen: Vec::new(),
        };
        let result = walk.run(at, &mut stack, fuel);
        for key in stack.keys() {
            memo.node(*key).awaits_grundy = false;
        }
        result?;
    }
    Ok(memo.get(key).grundy)
}

impl Walk<'_> {
    fn run(&mut self, root: &[Int], stack: &mut Stack<Frame>, fuel: &mut Fuel) -> Result<(), Stop> {
        self.descend(root, stack);
        loop {
            let held = stack.bytes(root);
            let restart = |key| self.frame(key, &self.memo.tuple(key, root.len()));
            let Some(frame) = stack.top(restart) else {
                return Ok(());
            };
            fuel.burn(FRAME_FUEL)?;
            if let Some(part) = self.scan(frame, held, fuel)? {
                let key = self.memo.key(&part);
                if self.memo.get(key).awaits_grundy {
                    return Err(self.cycle(root, key, stack.keys()).into());
                }
                self.descend(&part, stack);
            } else {
                let value = self.mex(frame.start, fuel)?;
                self.memo.settle_grundy(frame.key, value);
                stack.pop();
            }
        }
    }

    /// The error for a line of play that has come back to one of its positions.
    fn cycle(&self, root: &[Int], again: Key, line_of_play: &[Key]) -> PlayError {
        let before = line_of_play.iter().take_while(|key| **key != again).count();
        let keys = line_of_play[before..].iter();
        PlayError::NoGrundyValue {
            at: root.to_vec(),
            cycle: Cycle::new(keys.map(|key| self.memo.tuple(*key, root.len()))),
        }
    }

    fn descend(&mut self, at: &[Int], stack: &mut Stack<Frame>) {
        if stack.make_room() {
            self.values.clear();
        }
        let key = self.memo.key(at);
        self.memo.node(key).awaits_grundy = true;
        stack.push(key, self.frame(key, at));
    }

    fn frame(&self, key: Key, at: &[Int]) -> Frame {
        Frame {
            key,
            cursor: Cursor::new(at),
            start: self.values.len(),
            line: None,
            waiting: None,
        }
    }

    /// Gathers the values of followers until one has a part with no value yet, and returns that part.
    fn scan(
        &mut self,
        frame: &mut Frame,
        held: usize,
        fuel: &mut Fuel,
    ) -> Result<Option<Vec<Int>>, Stop> {
        let mut has_follower = false;
        if let Some(follower) = frame.waiting.take() {
            self.rules.follower = follower;
            has_follower = true;
        }
        while !self.rules.is_done(&frame.cursor) {
            self.memo.look_up(held + 8 * self.values.len(), fuel)?;
            if !frame.cursor.is_begun() {
                self.begin_move(frame, fuel)?;
            }
            if !std::mem::take(&mut has_follower) && !self.rules.next(&mut frame.cursor, fuel)? {
                self.end_move(frame);
                continue;
            }
            let mut sum = 0;
            for part in self.rules.parts(&frame.cursor) {
                let key = self.memo.key(part);
                let Some(value) = self.memo.get(key).known_grundy() else {
                    frame.waiting = Some(self.rules.follower.clone());
                    return Ok(Some(part.to_vec()));
                };
                sum ^= value;
            }
            if let Some(line) = frame.line {
                let place = frame.cursor.place(line.length) as usize;
                self.values.resize(line.start + place, ILLEGAL);
            }
            self.values.push(sum);
        }
        Ok(None)
    }

    /// Takes the values that are known on the move's line, and skips their choices.
    fn begin_move(&mut self, frame: &mut Frame, fuel: &mut Fuel) -> Result<(), Stop> {
        const LONG: Int = 1 << 20;
        const LONGEST: Int = 1 << 24;
        let Some(line) = self
            .rules
            .line(&frame.cursor, fuel)?
            .filter(|line| line.length <= LONGEST)
        else {
            return Ok(());
        };
        if line.length > LONG {
            // Its values may come all at once, and are then copied.
            need_memory(3 * size_of::<u32>() * (self.values.len() + line.length as usize))?;
        }
        let key = self.memo.key(&line.base);
        frame.line = Some(OpenLine {
            base: key,
            length: line.length,
            start: self.values.len(),
        });
        if let Some(known) = self.memo.values.get(&(frame.cursor.move_index, key)) {
            let count = known.len().min(line.length as usize);
            self.values.extend(&known[..count]);
            self.rules.skip(&mut frame.cursor, count as Int, fuel)?;
        }
        Ok(())
    }

    fn end_move(&mut self, frame: &mut Frame) {
        if let Some(OpenLine {
            base,
            length,
            start,
        }) = frame.line.take()
        {
            self.values.resize(start + length as usize, ILLEGAL);
            let known = self
                .memo
                .values
                .entry((frame.cursor.move_index, base))
                .or_default();
            let new = self.values.get(start + known.len()..).unwrap_or_default();
            self.memo.bytes += 2 * size_of_val(new);
            known.extend(new);
        }
        frame.cursor.next_move();
    }

    /// Takes the values from `start` on, and returns the least natural number that is not among them.
    fn mex(&mut self, start: usize, fuel: &mut Fuel) -> Result<u32, Stop> {
        let count = self.values.len() - start;
        fuel.burn(2 * count as u64)?;
        self.memo.followers_valued += count as u64;
        self.seen.clear();
        self.seen.resize(count + 1, false);
        for value in self.values.drain(start..) {
            self.seen[count.min(value as usize)] = true;
        }
        Ok(self.seen[..count].iter().take_while(|seen| **seen).count() as u32)
    }
}

//! The line of play that a walk is on, in little memory however long it is.
//!
//! Only the latest positions have a frame. Earlier ones are set aside as keys, and start again from their first
//! follower when the walk comes back to them. That loses little, since the values found meanwhile are remembered.

use crate::memo::Key;
use crate::memory::frame_bytes;
use mexcheck_language::arithmetic::Int;

/// The fuel for taking up a position, beyond that for its followers.
pub const FRAME_FUEL: u64 = 120;

const MAX_FRAMES: usize = 1 << 14;

pub struct Stack<Frame> {
    /// Every position on the line, in the order of play.
    keys: Vec<Key>,
    /// The frames of the last of them.
    frames: Vec<Frame>,
}

impl<Frame> Stack<Frame> {
    pub fn new() -> Stack<Frame> {
        Stack {
            keys: Vec::new(),
            frames: Vec::new(),
        }
    }

    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// The bytes that it holds, for positions like this one.
    pub fn bytes(&self, at: &[Int]) -> usize {
        size_of_val(self.keys()) + self.frames.len() * frame_bytes(at)
    }

    /// Drops all frames if there is no room for another, and says whether it did.
    pub fn make_room(&mut self) -> bool {
        let is_full = self.frames.len() == MAX_FRAMES;
        if is_full {
            self.frames.clear();
        }
        is_full
    }

    pub fn push(&mut self, key: Key, frame: Frame) {
        self.keys.push(key);
        self.frames.push(frame);
    }

    pub fn pop(&mut self) {
        self.keys.pop();
        self.frames.pop();
    }

    /// The frame of the last position. If that was set aside, `restart` makes a new one.
    pub fn top(&mut self, restart: impl FnOnce(Key) -> Frame) -> Option<&mut Frame> {
        if self.frames.is_empty() {
            self.frames.push(restart(*self.keys.last()?));
        }
        self.frames.last_mut()
    }
}

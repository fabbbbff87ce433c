//! Unit propagation. A clause watches its first two literals, and needs a look only when one of those turns false.

use super::Solver;
use crate::clause::{ClauseId, Side};

/// What has come of a look at a clause.
enum Watch {
    Kept,
    /// It now watches a literal on another side.
    Moved,
    ClauseIsFalse,
}

impl Solver {
    /// Starts to watch the clauses added since the last call. Returns one that is false already.
    pub(super) fn attach_new_clauses(&mut self) -> Option<ClauseId> {
        while let Some(&id) = self.given.get(self.attached) {
            let literals = &mut self.clauses[id].literals;
            literals.sort_by_key(|&literal| self.trail.is_false(literal));
            let not_false = literals.partition_point(|&literal| !self.trail.is_false(literal));
            match literals[..not_false] {
                [] => return Some(id),
                [only] => self.imply(only, id),
                _ => self.watch(id),
            }
            self.attached += 1;
        }
        None
    }

    pub(super) fn watch(&mut self, id: ClauseId) {
        for literal in &self.clauses[id].literals[..2] {
            self.watchers[literal.side.index()].push(id);
        }
    }

    /// Returns a clause that has become false.
    pub(super) fn propagate(&mut self) -> Option<ClauseId> {
        while let Some(entry) = self.trail.entries().get(self.propagated) {
            let side = entry.literal.side.opposite();
            self.propagated += 1;
            if let Some(conflict) = self.visit_watchers(side) {
                return Some(conflict);
            }
        }
        None
    }

    /// Looks at the clauses that watch a side, until one is false.
    fn visit_watchers(&mut self, side: Side) -> Option<ClauseId> {
        let mut watchers = std::mem::take(&mut self.watchers[side.index()]);
        self.work += 20 + 15 * watchers.len() as u64;
        let mut conflict = None;
        let mut kept = 0;
        for place in 0..watchers.len() {
            let id = watchers[place];
            if conflict.is_none() {
                match self.visit(id, side) {
                    Watch::Kept => {}
                    Watch::Moved => continue,
                    Watch::ClauseIsFalse => conflict = Some(id),
                }
            }
            watchers[kept] = id;
            kept += 1;
        }
        watchers.truncate(kept);
        self.watchers[side.index()] = watchers;
        conflict
    }

    fn visit(&mut self, id: ClauseId, side: Side) -> Watch {
        let literals = &mut self.clauses[id].literals;
        if literals[0].side == side {
            literals.swap(0, 1);
        }
        let other_watched = literals[0];
        if !self.trail.is_false(literals[1]) || self.trail.is_true(other_watched) {
            return Watch::Kept;
        }
        for place in 2..literals.len() {
            if !self.trail.is_false(literals[place]) {
                self.watchers[literals[place].side.index()].push(id);
                literals.swap(1, place);
                return Watch::Moved;
            }
        }
        if self.trail.is_false(other_watched) {
            return Watch::ClauseIsFalse;
        }
        self.imply(other_watched, id);
        Watch::Kept
    }
}

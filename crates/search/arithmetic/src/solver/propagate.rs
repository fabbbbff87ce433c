//! Unit propagation, with two watched literals in each clause.

use super::{ClauseId, Solver};

impl Solver {
    /// Starts to watch the clauses added since the last call. Returns one that is false already.
    pub(super) fn attach_new(&mut self) -> Option<ClauseId> {
        while let Some(&id) = self.given.get(self.attached) {
            let mut literals = std::mem::take(&mut self.clauses[id].literals);
            literals.sort_by_key(|&literal| self.is_false(literal));
            let open = literals
                .iter()
                .filter(|&&literal| !self.is_false(literal))
                .count();
            self.clauses[id].literals = literals;
            match open {
                0 => return Some(id),
                1 => self.assign(self.clauses[id].literals[0], Some(id)),
                _ => self.watch(id),
            }
            self.attached += 1;
        }
        None
    }

    pub(super) fn watch(&mut self, id: ClauseId) {
        for literal in &self.clauses[id].literals[..2] {
            self.watchers[literal.side].push(id);
        }
    }

    /// Returns a clause that has become false. No clause has two literals on one side.
    pub(super) fn propagate(&mut self) -> Option<ClauseId> {
        while let Some(entry) = self.trail.get(self.propagated) {
            let side = entry.literal.side ^ 1;
            self.propagated += 1;
            let mut watchers = std::mem::take(&mut self.watchers[side]);
            self.work += 20 + 15 * watchers.len() as u64;
            let mut conflict = None;
            watchers.retain(|&id| conflict.is_some() || self.visit(id, side, &mut conflict));
            self.watchers[side] = watchers;
            if conflict.is_some() {
                return conflict;
            }
        }
        None
    }

    /// Returns whether the clause still watches `side`.
    fn visit(&mut self, id: ClauseId, side: usize, conflict: &mut Option<ClauseId>) -> bool {
        if self.clauses[id].literals[0].side == side {
            self.clauses[id].literals.swap(0, 1);
        }
        let literals = &self.clauses[id].literals;
        let other = literals[0];
        if !self.is_false(literals[1]) || self.is_true(other) {
            return true;
        }
        if let Some(at) = (2..literals.len()).find(|&at| !self.is_false(literals[at])) {
            self.watchers[literals[at].side].push(id);
            self.clauses[id].literals.swap(1, at);
            return false;
        }
        if self.is_false(other) {
            *conflict = Some(id);
        } else {
            self.assign(other, Some(id));
        }
        true
    }
}

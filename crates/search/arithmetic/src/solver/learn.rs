//! Conflict analysis: the first unique implication point, with the clauses that lead to it.

use super::{ClauseId, Literal, Origin, Solver};
use std::collections::BTreeMap;

impl Solver {
    /// The first entry of the trail that implies a true literal.
    fn cause(&self, literal: Literal) -> usize {
        let entries =
            std::iter::successors(self.latest[literal.side], |&at| self.trail[at].previous);
        let implying = entries.take_while(|&at| self.trail[at].literal.bound >= literal.bound);
        implying.last().expect("only true literals have a cause")
    }

    /// At level 0, strips a clause of its false literals, which are all but `keep`.
    pub(super) fn settle(&mut self, clause: ClauseId, keep: Option<Literal>) -> ClauseId {
        let others = self.clauses[clause]
            .literals
            .iter()
            .filter(|&&literal| Some(literal) != keep);
        let mut by: Vec<ClauseId> = others
            .filter_map(|&literal| self.trail[self.cause(!literal)].reason)
            .collect();
        if by.is_empty() {
            return clause;
        }
        by.push(clause);
        self.record(keep.into_iter().collect(), Origin::Resolved(by))
    }

    /// Learns from a false clause and jumps back. Returns the empty clause, once that is learned.
    pub(super) fn learn(&mut self, conflict: ClauseId) -> Option<ClauseId> {
        // For each entry of the trail that the conflict rests on, the weakest literal that would do in its place.
        let mut needed = BTreeMap::new();
        self.need(conflict, None, &mut needed);
        let level = needed
            .last_key_value()
            .map_or(0, |(&at, _)| self.trail[at].level);
        if level == 0 {
            self.backtrack(0);
            return Some(self.settle(conflict, None));
        }
        let mut by = vec![conflict];
        let asserted = loop {
            let (at, literal) = needed
                .pop_last()
                .expect("the level's decision ends the loop");
            let alone = needed
                .last_key_value()
                .is_none_or(|(&next, _)| self.trail[next].level < level);
            match self.trail[at].reason {
                Some(reason) if !alone => {
                    by.push(reason);
                    self.need(reason, Some(self.trail[at].literal), &mut needed);
                }
                _ => break !literal,
            }
        };
        let mut literals = vec![asserted];
        let mut target = 0;
        for (&at, &literal) in needed.iter().rev() {
            let entry = &self.trail[at];
            if entry.level == 0 {
                by.extend(entry.reason);
            } else if literals.iter().all(|kept| kept.side != (!literal).side) {
                target = target.max(entry.level);
                literals.push(!literal);
            }
        }
        self.work += 400 * by.len() as u64;
        by.reverse();
        let watched = literals.len() > 1;
        let learned = self.record(literals, Origin::Resolved(by));
        if watched {
            self.watch(learned);
        }
        self.backtrack(target);
        self.assign(asserted, Some(learned));
        self.decay();
        None
    }

    fn need(
        &mut self,
        clause: ClauseId,
        implied: Option<Literal>,
        needed: &mut BTreeMap<usize, Literal>,
    ) {
        for &literal in self.clauses[clause]
            .literals
            .iter()
            .filter(|&&literal| Some(literal) != implied)
        {
            let weakest = needed.entry(self.cause(!literal)).or_insert(!literal);
            *weakest = (*weakest).max(!literal);
            self.activity[literal.side / 2] += 1.0 + self.bump;
        }
    }

    fn decay(&mut self) {
        self.bump = (1.0 + self.bump) * 1.05;
        if self.bump > 1e100 {
            self.bump *= 1e-100;
            self.activity
                .iter_mut()
                .for_each(|activity| *activity *= 1e-100);
        }
    }
}

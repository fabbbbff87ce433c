//! Conflict analysis. A false clause is resolved with the reasons of its literals until one literal of the last level is
//! left, and the clauses on the way are kept as the origin of the learned one.

use super::Solver;
use crate::clause::{ClauseId, Literal, Origin};
use std::collections::BTreeMap;

/// The entries of the trail that a conflict rests on, by place. Each has the weakest literal that would do instead.
type Needed = BTreeMap<usize, Literal>;

/// Activities are scaled down before they pass this.
const LARGEST_ACTIVITY: f64 = 1e100;

impl Solver {
    /// At level 0, derives from a clause the one that has only the `kept` literal. All its others are false.
    pub(super) fn without_false_literals(
        &mut self,
        clause: ClauseId,
        kept: Option<Literal>,
    ) -> ClauseId {
        let mut premises = Vec::new();
        for &literal in &self.clauses[clause].literals {
            if Some(literal) != kept {
                let place = self.trail.first_implying(!literal);
                premises.extend(self.trail.entries()[place].reason());
            }
        }
        if premises.is_empty() {
            return clause;
        }
        premises.push(clause);
        self.record(Vec::from_iter(kept), Origin::Resolved(premises))
    }

    /// Learns from a false clause and jumps back. Returns the empty clause, once that is learned.
    pub(super) fn learn(&mut self, conflict: ClauseId) -> Option<ClauseId> {
        let mut needed = Needed::new();
        self.need_negations(conflict, None, &mut needed);
        if self.highest_level(&needed) == 0 {
            self.backtrack(0);
            return Some(self.without_false_literals(conflict, None));
        }
        let mut premises = vec![conflict];
        let asserted = !self.resolve_highest_level(&mut needed, &mut premises);

        let mut literals = vec![asserted];
        let mut jump_level = 0;
        for (&place, &literal) in needed.iter().rev() {
            let entry = &self.trail.entries()[place];
            let negation = !literal;
            if entry.level == 0 {
                premises.extend(entry.reason());
            } else if literals.iter().all(|kept| kept.side != negation.side) {
                jump_level = jump_level.max(entry.level);
                literals.push(negation);
            }
        }
        self.work += 400 * premises.len() as u64;
        premises.reverse();

        let is_unit = literals.len() == 1;
        let learned = self.record(literals, Origin::Resolved(premises));
        if !is_unit {
            self.watch(learned);
        }
        self.backtrack(jump_level);
        self.imply(asserted, learned);
        self.raise_activity_bonus();
        None
    }

    fn highest_level(&self, needed: &Needed) -> usize {
        match needed.last_key_value() {
            Some((&place, _)) => self.trail.entries()[place].level,
            None => 0,
        }
    }

    /// Replaces entries of the highest level by what implies them, until one is left. Takes that out, and returns it.
    fn resolve_highest_level(
        &mut self,
        needed: &mut Needed,
        premises: &mut Vec<ClauseId>,
    ) -> Literal {
        let level = self.highest_level(needed);
        loop {
            let (place, literal) = needed
                .pop_last()
                .expect("the level's decision ends the loop");
            let entry = &self.trail.entries()[place];
            let Some(reason) = entry.reason() else {
                return literal;
            };
            if self.highest_level(needed) < level {
                return literal;
            }
            premises.push(reason);
            self.need_negations(reason, Some(entry.literal), needed);
        }
    }

    /// Adds the entries that make the literals of a clause false, but for the one that it has implied.
    fn need_negations(&mut self, clause: ClauseId, implied: Option<Literal>, needed: &mut Needed) {
        for &literal in &self.clauses[clause].literals {
            if Some(literal) == implied {
                continue;
            }
            let negation = !literal;
            let place = self.trail.first_implying(negation);
            let weakest = needed.entry(place).or_insert(negation);
            weakest.bound = weakest.bound.max(negation.bound);
            self.activity[literal.side.form()] += 1.0 + self.activity_bonus;
        }
    }

    fn raise_activity_bonus(&mut self) {
        self.activity_bonus = (1.0 + self.activity_bonus) * 1.05;
        if self.activity_bonus > LARGEST_ACTIVITY {
            self.activity_bonus /= LARGEST_ACTIVITY;
            for activity in &mut self.activity {
                *activity /= LARGEST_ACTIVITY;
            }
        }
    }
}

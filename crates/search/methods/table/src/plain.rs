//! Writes the table for the values that a claim consults: those, what they follow from, and nothing else.

mod entries;

use crate::error::NoTable;
use entries::{Ground, Justified, Position};
use mexcert_positions::{Follower, PositionValues, Query};
use mexcert_problem::{Fuel, Problem, Stop, numbers};
use mexcheck::evidence::table::Entry;
use mexcheck_language::arithmetic::Int;
use rustc_hash::FxHashSet;
use std::collections::BinaryHeap;

/// More entries than this would not fit in a certificate.
pub const MAX_ENTRIES: usize = 600_000;

/// The most followers, over all P-positions, that are held while the table is put together.
const MAX_FOLLOWERS: usize = 4_000_000;

/// About the memory that an entry takes, in the search and in the checker.
pub const ENTRY_BYTES: Int = 500;

/// Bounds on a table.
#[derive(Clone, Copy)]
pub struct Size {
    entries: usize,
    /// The followers of the positions that have Grundy values. The checker takes about a second for two million.
    valued_followers: usize,
}

impl Size {
    /// Up to this size a table keeps the form that papers use.
    const SMALL: Size = Size {
        entries: 5000,
        valued_followers: usize::MAX,
    };

    /// The larger form for Grundy values needs version 2, so it is kept for what would be long or slow to check.
    const SMALL_WITH_VALUES: Size = Size {
        entries: 50_000,
        valued_followers: 2_000_000,
    };

    pub const LARGEST: Size = Size {
        entries: MAX_ENTRIES,
        valued_followers: usize::MAX,
    };

    /// The size up to which no box is used.
    pub fn small(problem: &Problem) -> Size {
        if problem.needs_grundy() {
            Size::SMALL_WITH_VALUES
        } else {
            Size::SMALL
        }
    }

    /// Whether it has room for all that has been found.
    pub fn holds(self, values: &PositionValues) -> bool {
        values.visited() <= self.entries
            && values.followers_valued() <= self.valued_followers as u64
    }
}

/// A position that the table needs. P-positions and late finds are the greatest and are justified first, since they
/// force replies that the others can share.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Needed {
    is_p: bool,
    rank: u32,
    at: Position,
}

/// Gathers the positions that a table has to hold.
pub struct TableBuilder<'a> {
    values: &'a mut PositionValues,
    /// Is asked only for the Grundy values that the table needs, so it knows just those and what they follow from.
    needed_values: PositionValues,
    needed_outcomes: FxHashSet<Position>,
    unjustified: BinaryHeap<Needed>,
    size: Size,
    followers_held: usize,
}

impl<'a> TableBuilder<'a> {
    /// `values` has all that the claim consults. `fresh` is for the same game, and has nothing yet.
    pub fn new(
        values: &'a mut PositionValues,
        fresh: PositionValues,
        size: Size,
    ) -> TableBuilder<'a> {
        TableBuilder {
            values,
            needed_values: fresh,
            needed_outcomes: FxHashSet::default(),
            unjustified: BinaryHeap::new(),
            size,
            followers_held: 0,
        }
    }

    pub fn values(&mut self) -> &mut PositionValues {
        self.values
    }

    /// Adds what the body consults at these values of the claim's variables.
    pub fn add_claim(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<(), Stop> {
        let mut consulted = FxHashSet::default();
        self.values.holds_noting(at, fuel, &mut |query, at| {
            consulted.insert((query, at.to_vec()));
        })?;
        let mut consulted: Vec<_> = consulted.into_iter().collect();
        consulted.sort_unstable();
        for (query, at) in consulted {
            match query {
                Query::Outcome => self.need_outcome(&at),
                Query::Grundy => self.need_value(&at, fuel)?,
            }
        }
        self.check_size()
    }

    /// The entries for all that has been added.
    pub fn finish(mut self, fuel: &mut Fuel) -> Result<Vec<Entry>, Stop> {
        let mut outcomes = Vec::new();
        while let Some(needed) = self.unjustified.pop() {
            self.check_size()?;
            if self.needed_values.known_grundy(&needed.at).is_some() {
                continue;
            }
            let Needed { is_p, rank, at } = needed;
            let followers = self.values.followers(&at, fuel)?;
            let ground = if is_p {
                Some(self.all_n(followers, fuel)?)
            } else {
                self.reply(followers, rank)
            };
            match ground {
                Some(ground) => outcomes.push(Justified { rank, at, ground }),
                // The only winning moves lead to sums, and a row cannot name one.
                None => self.need_value(&at, fuel)?,
            }
        }
        self.check_size()?;
        outcomes.retain(|outcome| self.needed_values.known_grundy(&outcome.at).is_none());
        outcomes.sort_unstable_by_key(|outcome| outcome.rank);

        let mut entries = Vec::new();
        for (at, value) in self.needed_values.grundy_values() {
            entries.push(Entry::Grundy(numbers(&at), value));
        }
        entries.extend(entries::of_outcomes(&outcomes));
        Ok(entries)
    }

    fn need_outcome(&mut self, at: &[Int]) {
        if self.needed_outcomes.contains(at) {
            return;
        }
        let outcome = self
            .values
            .known_outcome(at)
            .expect("an outcome is found after those that it follows from");
        self.needed_outcomes.insert(at.to_vec());
        self.unjustified.push(Needed {
            is_p: outcome.is_p,
            rank: outcome.rank,
            at: at.to_vec(),
        });
    }

    fn need_value(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<(), Stop> {
        self.needed_values.grundy(at, fuel)?;
        Ok(())
    }

    fn check_size(&self) -> Result<(), Stop> {
        if self.needed_outcomes.len().max(self.needed_values.visited()) > self.size.entries {
            return Err(NoTable::Entries(self.size.entries).into());
        }
        if self.needed_values.followers_valued() > self.size.valued_followers as u64 {
            return Err(NoTable::Followers(self.size.valued_followers).into());
        }
        Ok(())
    }

    /// A P-position needs the outcome of each follower, and the value of each part of a sum.
    fn all_n(&mut self, followers: Vec<Follower>, fuel: &mut Fuel) -> Result<Ground, Stop> {
        let mut positions = Vec::new();
        for mut follower in followers {
            if let [position] = &mut follower.parts[..] {
                self.need_outcome(position);
                positions.push(std::mem::take(position));
                continue;
            }
            for part in &follower.parts {
                self.need_value(part, fuel)?;
            }
        }
        self.followers_held += positions.len();
        if self.followers_held > MAX_FOLLOWERS {
            return Err(NoTable::Followers(MAX_FOLLOWERS).into());
        }
        Ok(Ground::AllN(positions))
    }

    /// Picks a P-follower that was found earlier: one that the table has anyway, or else the least.
    fn reply(&mut self, mut followers: Vec<Follower>, rank: u32) -> Option<Ground> {
        if followers.is_empty() {
            return Some(Ground::Terminal);
        }
        followers.retain(|follower| self.is_earlier_p(follower, rank));
        let reply = followers.into_iter().min_by_key(|follower| {
            let to = &follower.parts[0];
            let is_new = !self.needed_outcomes.contains(to);
            (is_new, to.iter().copied().fold(0, Int::saturating_add))
        })?;
        self.need_outcome(&reply.parts[0]);
        Some(Ground::Reply(reply))
    }

    fn is_earlier_p(&mut self, follower: &Follower, rank: u32) -> bool {
        let [to] = &follower.parts[..] else {
            return false;
        };
        let outcome = self.values.known_outcome(to);
        outcome.is_some_and(|outcome| outcome.is_p && outcome.rank < rank)
    }
}

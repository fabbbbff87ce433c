//! Writes the table for the values that a claim consults: those, what they follow from, and nothing else.

use mexcert_problem::{Follower, Fuel, Solver, Stop, numbers};
use mexcheck_language::arithmetic::Int;
use mexcheck::language::Op;
use mexcheck::table::{Entry, Losing, Row};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BinaryHeap;

/// Up to so many rows, each follower table is written in full, as in a paper.
const FULL_ROWS: usize = 200;

/// More entries than this would not fit in a certificate.
pub const MAX_ENTRIES: usize = 600_000;

/// The most followers, over all P-positions, that are held while the table is put together.
const MAX_FOLLOWERS: usize = 4_000_000;

/// About the memory that an entry takes, in the search and in the checker.
pub const ENTRY_BYTES: Int = 500;

type Position = Vec<Int>;

/// Why a position has its outcome.
enum Reason {
    /// It is P. These are its followers that are not sums.
    AllN(Vec<Position>),
    Reply(Follower),
    Terminal,
}

/// The positions that a table has to hold.
pub struct Needs<'a> {
    solver: &'a mut Solver,
    /// Is asked only for the Grundy values that the table needs, so it knows just those and what they follow from.
    values: Solver,
    needed: FxHashSet<Position>,
    /// The needed positions that have no reason yet. P-positions and late finds come first, since they force replies
    /// that the others can share.
    agenda: BinaryHeap<(bool, u32, Position)>,
    /// The most entries.
    most: usize,
    followers: usize,
}

impl<'a> Needs<'a> {
    /// `solver` has found the values. `fresh` is a new one for the same game.
    pub fn new(solver: &'a mut Solver, fresh: Solver, most: usize) -> Needs<'a> {
        Needs {
            solver,
            values: fresh,
            needed: FxHashSet::default(),
            agenda: BinaryHeap::new(),
            most,
            followers: 0,
        }
    }

    /// Adds what the body consults at these values of the claim's variables.
    pub fn add_claim(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<(), Stop> {
        let mut consulted = FxHashSet::default();
        self.solver.holds_noting(at, fuel, &mut |op, at| {
            _ = consulted.insert((op, at.to_vec()))
        })?;
        let mut consulted: Vec<_> = consulted.into_iter().collect();
        consulted.sort_unstable();
        for (op, at) in consulted {
            if op == Op::Grundy {
                self.values.grundy(&at, fuel)?;
            } else {
                self.need(&at);
            }
        }
        self.fits()
    }

    pub fn solver(&mut self) -> &mut Solver {
        self.solver
    }

    fn need(&mut self, at: &[Int]) {
        if !self.needed.contains(at) {
            let outcome = self
                .solver
                .known_outcome(at)
                .expect("an outcome is found after those that it follows from");
            self.needed.insert(at.to_vec());
            self.agenda.push((outcome.is_p, outcome.rank, at.to_vec()));
        }
    }

    fn fits(&self) -> Result<(), Stop> {
        if self.needed.len().max(self.values.visited()) <= self.most {
            return Ok(());
        }
        Err(Stop::Unsuitable(format!(
            "the table would have more than {} entries",
            self.most
        )))
    }

    pub fn table(mut self, fuel: &mut Fuel) -> Result<Vec<Entry>, Stop> {
        let mut reasons = Vec::new();
        while let Some((is_p, rank, at)) = self.agenda.pop() {
            self.fits()?;
            if self.values.known_grundy(&at).is_none() {
                let followers = self.solver.followers(&at, fuel)?;
                let reason = if is_p {
                    Some(self.all_n(followers, fuel)?)
                } else {
                    self.reply(followers, rank)
                };
                match reason {
                    Some(reason) => reasons.push((rank, at, reason)),
                    // The only winning moves lead to sums, and a row cannot name one.
                    None => _ = self.values.grundy(&at, fuel)?,
                }
            }
        }
        self.fits()?;
        reasons.retain(|(_, at, _)| self.values.known_grundy(at).is_none());
        reasons.sort_unstable_by_key(|(rank, ..)| *rank);
        let values = self
            .values
            .grundy_values()
            .into_iter()
            .map(|(at, value)| Entry::Grundy(numbers(&at), value));
        Ok(values.chain(outcomes(&reasons)).collect())
    }

    fn all_n(&mut self, followers: Vec<Follower>, fuel: &mut Fuel) -> Result<Reason, Stop> {
        let mut positions = Vec::new();
        for mut follower in followers {
            if let [position] = &mut follower.parts[..] {
                self.need(position);
                positions.push(std::mem::take(position));
            } else {
                follower
                    .parts
                    .iter()
                    .try_for_each(|part| self.values.grundy(part, fuel).map(drop))?;
            }
        }
        self.followers += positions.len();
        if self.followers > MAX_FOLLOWERS {
            return Err(Stop::Unsuitable(format!(
                "the table would have to list more than {MAX_FOLLOWERS} followers"
            )));
        }
        Ok(Reason::AllN(positions))
    }

    /// Picks a P-follower that was found earlier: one that the table has anyway, or else the least.
    fn reply(&mut self, mut followers: Vec<Follower>, rank: u32) -> Option<Reason> {
        if followers.is_empty() {
            return Some(Reason::Terminal);
        }
        followers.retain(|follower| {
            let outcome = if let [to] = &follower.parts[..] {
                self.solver.known_outcome(to)
            } else {
                None
            };
            outcome.is_some_and(|outcome| outcome.is_p && outcome.rank < rank)
        });
        let cost = |to: &Position| {
            (
                !self.needed.contains(to),
                to.iter().fold(0, |sum: Int, x| sum.saturating_add(*x)),
            )
        };
        let reply = followers
            .into_iter()
            .min_by_key(|follower| cost(&follower.parts[0]))?;
        self.need(&reply.parts[0]);
        Some(Reason::Reply(reply))
    }
}

/// The entries for positions in the order in which they were found. A row goes into a follower table if it has one.
fn outcomes(reasons: &[(u32, Position, Reason)]) -> Vec<Entry> {
    let (mut replies, mut rows) = (FxHashMap::default(), 0);
    for (_, at, reason) in reasons {
        match reason {
            Reason::Reply(reply) => _ = replies.insert(at, reply),
            Reason::AllN(followers) => rows += followers.len(),
            Reason::Terminal => {}
        }
    }
    let row = |at: &Position| {
        let Follower {
            rule,
            choices,
            parts,
        } = replies.get(at)?;
        Some(Row {
            at: numbers(at),
            reply: numbers(&parts[0]),
            rule: *rule,
            choices: numbers(choices),
        })
    };
    let (mut entries, mut written) = (Vec::new(), FxHashSet::default());
    for (_, at, reason) in reasons {
        match reason {
            Reason::AllN(followers) => {
                let mut here = FxHashSet::default();
                let wanted = followers
                    .iter()
                    .filter(|at| written.insert(*at) | (rows <= FULL_ROWS && here.insert(*at)));
                entries.push(Entry::P(Losing {
                    at: numbers(at),
                    followers: wanted.filter_map(row).collect(),
                }));
            }
            Reason::Terminal => entries.push(Entry::Terminal(numbers(at))),
            Reason::Reply(_) => {}
        }
    }
    let alone = reasons
        .iter()
        .map(|(_, at, _)| at)
        .filter(|at| !written.contains(at));
    entries.extend(alone.filter_map(row).map(Entry::N));
    entries
}

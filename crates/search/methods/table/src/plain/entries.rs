//! Lays outcomes out as the entries of a table. The row of an N-position goes under a P-position that it follows.

use mexcert_positions::Follower;
use mexcert_problem::numbers;
use mexcheck::evidence::table::{Entry, PPosition, Row};
use mexcheck_language::arithmetic::Int;
use rustc_hash::{FxHashMap, FxHashSet};

/// Up to so many rows, each follower table is written in full, as in a paper.
const FULL_ROWS: usize = 200;

pub type Position = Vec<Int>;

/// A position, with why it has its outcome.
pub struct Justified {
    pub rank: u32,
    pub at: Position,
    pub ground: Ground,
}

pub enum Ground {
    /// It is P. These are its followers that are not sums.
    AllN(Vec<Position>),
    Reply(Follower),
    Terminal,
}

/// The entries for positions in the order in which they were found.
pub fn of_outcomes(outcomes: &[Justified]) -> Vec<Entry> {
    let mut replies = FxHashMap::default();
    let mut row_count = 0;
    for outcome in outcomes {
        match &outcome.ground {
            Ground::Reply(reply) => {
                replies.insert(&outcome.at, reply);
            }
            Ground::AllN(followers) => row_count += followers.len(),
            Ground::Terminal => {}
        }
    }
    let row_of = |at: &Position| replies.get(at).map(|reply| row(at, reply));
    let repeats_rows = row_count <= FULL_ROWS;

    let mut entries = Vec::new();
    let mut written = FxHashSet::default();
    for outcome in outcomes {
        match &outcome.ground {
            Ground::AllN(followers) => {
                let mut rows = Vec::new();
                let mut written_here = FxHashSet::default();
                for follower in followers {
                    let is_new = written.insert(follower);
                    let is_new_here = repeats_rows && written_here.insert(follower);
                    if is_new || is_new_here {
                        rows.extend(row_of(follower));
                    }
                }
                entries.push(Entry::P(PPosition {
                    at: numbers(&outcome.at),
                    followers: rows,
                }));
            }
            Ground::Terminal => entries.push(Entry::Terminal(numbers(&outcome.at))),
            Ground::Reply(_) => {}
        }
    }
    for outcome in outcomes {
        if !written.contains(&outcome.at) {
            entries.extend(row_of(&outcome.at).map(Entry::N));
        }
    }
    entries
}

fn row(at: &[Int], reply: &Follower) -> Row {
    Row {
        at: numbers(at),
        reply: numbers(&reply.parts[0]),
        move_number: reply.move_number,
        choices: numbers(&reply.choices),
    }
}

//! Evidence `table`, as the rows of `Mexcert/Table.lean`.

use crate::data::{Data, Node};
use crate::error::{NotCovered, Result};
use crate::evaluation::{self, Oracle};
use crate::period;
use crate::setting::{Conclusion, Setting};
use mexcheck::context::Goal;
use mexcheck::evidence::table::{Entry, Row};
use mexcheck::json::ints;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::play::Followers;
use num_bigint::BigUint;
use std::collections::BTreeMap;

/// Beyond this, Lean takes too long to load the rows.
pub const MOST_ROWS: usize = 50_000;
const WORK_OF_A_FOLLOWER: u64 = 12;

pub enum Reason {
    P,
    /// The move is counted from 1.
    Reply {
        move_number: usize,
        choices: Vec<Int>,
    },
    Terminal,
    Mex(u32),
}

struct Ranked {
    rank: usize,
    reason: Reason,
}

/// Positions, each with a reason that needs only those that were added before it.
#[derive(Default)]
pub struct Rows(BTreeMap<Vec<Int>, Ranked>);

impl Rows {
    /// A position has one row, with its first reason.
    pub fn add(&mut self, at: Vec<Int>, reason: Reason) -> Result<()> {
        let rank = self.0.len();
        if rank >= MOST_ROWS {
            return Err(NotCovered::Positions(MOST_ROWS));
        }
        self.0.entry(at).or_insert(Ranked { rank, reason });
        Ok(())
    }

    fn add_reply(&mut self, row: &Row) -> Result<()> {
        let reason = Reason::Reply {
            move_number: row.move_number,
            choices: ints(&row.choices),
        };
        self.add(ints(&row.at), reason)
    }
}

pub fn conclude(setting: &mut Setting, goal: &Goal, entries: &[Entry]) -> Result<Conclusion> {
    let mut rows = Rows::default();
    // A Grundy value needs only other Grundy values, and says more than an outcome. So those come first.
    for entry in entries {
        if let Entry::Grundy(at, value) = entry {
            rows.add(ints(at), Reason::Mex(*value))?;
        }
    }
    for entry in entries {
        match entry {
            Entry::P(position) => {
                for row in &position.followers {
                    rows.add_reply(row)?;
                }
                rows.add(ints(&position.at), Reason::P)?;
            }
            Entry::N(row) => rows.add_reply(row)?,
            Entry::Terminal(at) => rows.add(ints(at), Reason::Terminal)?,
            Entry::Grundy(..) => {}
        }
    }
    conclude_from_rows(setting, goal, &rows)
}

pub fn conclude_from_rows(setting: &mut Setting, goal: &Goal, rows: &Rows) -> Result<Conclusion> {
    let greatest = rows.0.keys().flatten().copied().max().unwrap_or(0);
    let oracle = match period::of_first_heaps(setting, greatest) {
        Some(oracle) => oracle,
        None => prove(setting, rows, greatest.unsigned_abs() + 1)?,
    };
    evaluation::conclude(setting, goal, &oracle)
}

fn prove(setting: &mut Setting, rows: &Rows, base: u128) -> Result<Oracle> {
    let mut evaluator = setting.context.evaluator()?;
    let mut work = Vec::new();
    for (at, row) in &rows.0 {
        let mut count = 1;
        if !matches!(row.reason, Reason::Reply { .. }) {
            let mut followers = Followers::new(&setting.context.statement.game, at);
            while let Some(parts) = followers.next(&mut evaluator)? {
                count += parts.len() as u64;
            }
        }
        work.push(count * WORK_OF_A_FOLLOWER);
    }
    let table = setting.script.define("table", "Table", |data| {
        let entries: Vec<_> = rows
            .0
            .iter()
            .map(|(at, row)| (key(at, base), row_data(data, at, row)))
            .collect();
        let of = data.make("Row", &[]);
        let fields = [data.natural(base), data.tree(of, &entries)];
        data.make("Table.mk", &fields)
    });
    let test = format!(
        "{table}.checkRow {}.rules {}",
        setting.name,
        setting.params()
    );
    let checked = setting
        .script
        .check_tree(&format!("{table}.rows"), &test, &work);
    Ok(Oracle {
        oracle: format!("{table}.known.oracle"),
        sound: format!("(Table.sound {checked})"),
    })
}

/// The number with these digits, so that keys rise as positions do.
fn key(at: &[Int], base: u128) -> BigUint {
    at.iter().fold(BigUint::ZERO, |key, digit| {
        key * base + digit.unsigned_abs()
    })
}

fn row_data(data: &mut Data, at: &[Int], row: &Ranked) -> Node {
    let reason = match &row.reason {
        Reason::P => data.make("Reason.p", &[]),
        Reason::Reply {
            move_number,
            choices,
        } => {
            let fields = [data.natural(move_number - 1), data.integers(choices)];
            data.make("Reason.reply", &fields)
        }
        Reason::Terminal => data.make("Reason.terminal", &[]),
        Reason::Mex(value) => {
            let value = data.natural(value);
            data.make("Reason.mex", &[value])
        }
    };
    let fields = [data.integers(at), data.natural(row.rank), reason];
    data.make("Row.mk", &fields)
}

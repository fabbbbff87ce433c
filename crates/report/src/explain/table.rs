//! Tables, set as follower and reply.

use super::formula;
use crate::document::{Block, Line, count, listed, paragraph, prose};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck::certificate::{Case, ints};
use mexcheck::evaluate::{Follower, Machine};
use mexcheck::statement::{show, show_follower};
use mexcheck::table::Entry;
use mexcheck::{Limits, Verified};
use std::collections::{HashMap, HashSet};

/// The most rows of one kind that are written out.
const ROWS: usize = 48;
/// The most rows and columns in a grid of Grundy values.
const GRID_ROWS: usize = 16;
const GRID_COLUMNS: usize = 20;

/// The entries by their kind, each kind in order.
#[derive(Default)]
struct Entries {
    p_positions: Vec<Vec<Int>>,
    /// The N-positions that are entries of their own.
    n_positions: Vec<Vec<Int>>,
    values: Vec<(Vec<Int>, u32)>,
    /// Why each N-position is one. The first reason given is the one that rests on earlier entries.
    reasons: HashMap<Vec<Int>, Reason>,
}

/// A P-position and all its followers.
type WithFollowers<'a> = (&'a [Int], Vec<Follower>);

enum Reason {
    Reply(Vec<Int>),
    Terminal,
}

impl Entries {
    fn new(entries: &[Entry]) -> Entries {
        let mut this = Entries::default();
        for entry in entries {
            let rows = match entry {
                Entry::P(entry) => {
                    this.p_positions.push(ints(&entry.at));
                    &entry.followers[..]
                }
                Entry::N(row) => {
                    this.n_positions.push(ints(&row.at));
                    std::slice::from_ref(row)
                }
                Entry::Terminal(at) => {
                    this.n_positions.push(ints(at));
                    this.reasons.insert(ints(at), Reason::Terminal);
                    &[]
                }
                Entry::Grundy(at, value) => {
                    this.values.push((ints(at), *value));
                    &[]
                }
            };
            for row in rows {
                this.reasons
                    .entry(ints(&row.at))
                    .or_insert_with(|| Reason::Reply(ints(&row.reply)));
            }
        }
        this
    }

    fn row(&self, follower: &[Vec<Int>]) -> [Line; 2] {
        let reason = match self
            .reasons
            .get(&follower[0])
            .filter(|_| follower.len() == 1)
        {
            Some(Reason::Reply(reply)) => formula(&show(reply)),
            Some(Reason::Terminal) => prose("no move"),
            None => formula("grundy > 0"),
        };
        [formula(&show_follower(follower)), reason]
    }
}

pub(crate) fn table(verified: &Verified, case: &Case, entries: &[Entry]) -> Vec<Block> {
    let entries = Entries::new(entries);
    let mut blocks = values(&entries.values);
    if entries.p_positions.is_empty() && entries.n_positions.is_empty() {
        return if blocks.is_empty() {
            vec![paragraph("No outcome or value is needed.")]
        } else {
            blocks
        };
    }
    let written = last_p_positions(verified, case, &entries);
    blocks.extend(p_positions(verified, &entries, &written));
    blocks.extend(other_n_positions(&entries, &written));
    blocks
}

/// As many as fit, last first. The last entries are the ones that the claim asks about.
fn last_p_positions<'a>(
    verified: &Verified,
    case: &Case,
    entries: &'a Entries,
) -> Vec<WithFollowers<'a>> {
    let (mut written, mut rows) = (Vec::new(), 0);
    for at in entries.p_positions.iter().rev() {
        let followers = followers(verified, case, at);
        rows += followers.len().max(1);
        if rows > ROWS && !written.is_empty() {
            break;
        }
        written.push((&at[..], followers));
    }
    written
}

/// These in full, after a summary of any earlier ones.
fn p_positions(verified: &Verified, entries: &Entries, written: &[WithFollowers]) -> Vec<Block> {
    let earlier = &entries.p_positions[..entries.p_positions.len() - written.len()];
    let misere = if verified.statement().game.misere {
        " A position with no move is in $N$."
    } else {
        ""
    };
    let mut blocks = vec![paragraph(&format!(
        "A position is in $P$ if each of its followers is in $N$, which a reply to an earlier $P$-position shows.{misere}"
    ))];
    if !earlier.is_empty() {
        blocks.push(paragraph(&format!(
            "The table is long, with {} and {}, so this is a summary. It first shows in this way that $P$ contains {}.",
            count(entries.p_positions.len(), "$P$-position", "$P$-positions"),
            count(entries.reasons.len(), "$N$-position", "$N$-positions"),
            first_positions(earlier.iter().map(|at| show(at)), earlier.len()),
        )));
    }
    for (at, followers) in written.iter().rev() {
        let said = match followers.len() {
            0 => "it has no follower.".into(),
            1 => "its one follower has a reply.".into(),
            all if all <= ROWS => format!("each of its {all} followers has a reply."),
            all => {
                format!(
                    "each of its {} has a reply. These are the first {ROWS}.",
                    count(all, "follower", "followers")
                )
            }
        };
        blocks.push(paragraph(&format!("$P{}$: {said}", show(at))));
        let rows: Vec<_> = followers
            .iter()
            .take(ROWS)
            .map(|follower| entries.row(follower))
            .collect();
        blocks.extend(
            (!rows.is_empty()).then(|| Block::Pairs([prose("follower"), prose("reply")], rows)),
        );
    }
    blocks
}

/// The last N-positions that have entries of their own, and are not shown as followers.
fn other_n_positions(entries: &Entries, written: &[WithFollowers]) -> Vec<Block> {
    let shown: HashSet<_> = written
        .iter()
        .flat_map(|(_, followers)| followers.iter().take(ROWS))
        .collect();
    let n_positions: Vec<_> = entries
        .n_positions
        .iter()
        .map(|at| vec![at.clone()])
        .filter(|at| !shown.contains(at))
        .collect();
    let last = &n_positions[n_positions.len().saturating_sub(ROWS / 2)..];
    if last.is_empty() {
        return vec![];
    }
    let which = match n_positions.len() {
        1 => "This position is in $N$.".into(),
        all if all == last.len() => "These positions are in $N$.".into(),
        all => {
            format!(
                "Of {} in $N$, these are the last {}.",
                count(all, "position", "more positions"),
                last.len()
            )
        }
    };
    let rows = last.iter().map(|at| entries.row(at)).collect();
    vec![
        paragraph(&which),
        Block::Pairs([prose("position"), prose("reply")], rows),
    ]
}

/// All of them, in the order of the rules. The certificate leaves out those that an earlier entry has settled.
fn followers(verified: &Verified, case: &Case, at: &[Int]) -> Vec<Follower> {
    let (game, mut limits) = (&verified.statement().game, Limits::default());
    limits.work = u64::MAX;
    let budget = Budget::new(limits);
    let mut machine = Machine::new(&budget);
    machine.set_all(
        &game.params,
        &ints(case.params.as_deref().unwrap_or_default()),
    );
    let (mut seen, mut followers) = (HashSet::new(), Vec::new());
    let listed = machine.followers(game, at, &mut |follower| {
        followers.extend(seen.insert(follower.clone()).then_some(follower));
        Ok(())
    });
    listed.expect("the checker has listed the same followers");
    followers
}

/// The first of so many positions, in a sentence.
pub(crate) fn first_positions(positions: impl Iterator<Item = String>, all: usize) -> String {
    let mut items: Vec<_> = positions
        .take(ROWS / 2)
        .map(|at| format!("${at}$"))
        .collect();
    items.extend((all > items.len()).then(|| count(all - items.len(), "more", "more")));
    listed(&items)
}

fn values(values: &[(Vec<Int>, u32)]) -> Vec<Block> {
    if values.is_empty() {
        return vec![];
    }
    let opening = format!(
        "The table has {}. Each is the least natural number that no follower has, and the followers come earlier.",
        count(values.len(), "Grundy value", "Grundy values")
    );
    let mut sorted: Vec<_> = values.iter().collect();
    sorted.sort();
    if (0..).zip(&sorted).all(|(heap, (at, _))| *at == [heap]) {
        return heaps(
            &opening,
            &sorted.iter().map(|(_, value)| *value).collect::<Vec<_>>(),
            GRID_COLUMNS,
        );
    }
    let last = &values[values.len().saturating_sub(ROWS)..];
    let which = if last.len() < values.len() {
        format!(" These are the last {ROWS}.")
    } else {
        String::new()
    };
    let rows = last
        .iter()
        .map(|(at, value)| [formula(&show(at)), formula(&value.to_string())])
        .collect();
    vec![
        paragraph(&(opening + &which)),
        Block::Pairs([prose("position"), formula("grundy")], rows),
    ]
}

/// The values at 0, 1, 2 and so on, in rows whose length is a multiple of the given one if that fits a page.
pub(crate) fn heaps(opening: &str, values: &[u32], length: usize) -> Vec<Block> {
    // With whole periods to a row, the columns repeat.
    let columns = if length > GRID_COLUMNS {
        GRID_COLUMNS
    } else {
        GRID_COLUMNS - GRID_COLUMNS % length
    }
    .min(values.len());
    let shown = &values[..values.len().min(GRID_ROWS * columns)];
    let which = if shown.len() < values.len() {
        format!("the first {}", shown.len())
    } else {
        "them".into()
    };
    let number = |number: usize| formula(&number.to_string());
    let mut rows = vec![
        [prose("+")]
            .into_iter()
            .chain((0..columns).map(number))
            .collect(),
    ];
    for (row, values) in shown.chunks(columns).enumerate() {
        rows.push(
            [row * columns]
                .into_iter()
                .chain(values.iter().map(|value| *value as usize))
                .map(number)
                .collect(),
        );
    }
    let reading = format!(
        "{opening} The grid shows {which}, each at the sum of the heads of its row and its column."
    );
    vec![paragraph(&reading), Block::Grid(rows)]
}

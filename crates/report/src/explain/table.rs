//! Evidence `table`, set as follower and reply. A position is flat, with the entries in place of each list.

use super::case::CaseContext;
use super::grid::heaps;
use crate::document::{Block, Line, count, filled, formula, listed, paragraph, prose};
use crate::math::Math;
use mexcheck::evidence::table::{Entry, Row};
use mexcheck::json::ints;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::{Budget, Limits};
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::play::{Follower, Followers};
use std::collections::{HashMap, HashSet};

/// The most rows of one kind that are written out.
const ROWS: usize = 48;

/// The entries by their kind, each kind in order.
#[derive(Default)]
struct Entries {
    p_positions: Vec<Vec<Int>>,
    /// The N-positions that are entries of their own.
    n_positions: Vec<Vec<Int>>,
    values: Vec<GrundyValue>,
    /// Why each N-position is one.
    reasons: HashMap<Vec<Int>, Reason>,
}

struct GrundyValue {
    at: Vec<Int>,
    value: u32,
}

enum Reason {
    Reply(Vec<Int>),
    Terminal,
}

/// A P-position and all its followers.
struct WithFollowers<'a> {
    at: &'a [Int],
    followers: Vec<Follower>,
}

pub(super) fn account(context: &CaseContext, entries: &[Entry]) -> Vec<Block> {
    let entries = Entries::new(entries);
    let mut blocks = grundy_values(&entries.values);
    if !entries.p_positions.is_empty() || !entries.n_positions.is_empty() {
        let in_full = last_p_positions(context, &entries);
        blocks.push(principle(context));
        blocks.extend(summary(&entries, in_full.len()));
        for p_position in &in_full {
            blocks.extend(p_position.account(&entries));
        }
        blocks.extend(other_n_positions(&entries, &in_full));
    }
    if blocks.is_empty() {
        blocks.push(paragraph("No outcome or value is needed."));
    }
    blocks
}

impl Entries {
    fn new(written: &[Entry]) -> Entries {
        let mut entries = Entries::default();
        for entry in written {
            match entry {
                Entry::P(entry) => {
                    entries.p_positions.push(ints(&entry.at));
                    for row in &entry.followers {
                        entries.add_reply(row);
                    }
                }
                Entry::N(row) => {
                    entries.n_positions.push(ints(&row.at));
                    entries.add_reply(row);
                }
                Entry::Terminal(at) => {
                    entries.n_positions.push(ints(at));
                    entries.reasons.insert(ints(at), Reason::Terminal);
                }
                Entry::Grundy(at, value) => entries.values.push(GrundyValue {
                    at: ints(at),
                    value: *value,
                }),
            }
        }
        entries
    }

    /// The first reason given is the one that rests on earlier entries.
    fn add_reply(&mut self, row: &Row) {
        self.reasons
            .entry(ints(&row.at))
            .or_insert_with(|| Reason::Reply(ints(&row.reply)));
    }

    /// The follower, and why it is N.
    fn row(&self, follower: &[Vec<Int>]) -> [Line; 2] {
        let reason = match follower {
            [position] => self.reasons.get(position),
            _ => None,
        };
        let reason = match reason {
            Some(Reason::Reply(reply)) => formula(Math::position(reply)),
            Some(Reason::Terminal) => prose("no move"),
            None => prose("$grundy > 0$"),
        };
        let parts = follower.iter().map(|part| Math::position(part)).collect();
        [formula(Math::sum_of_positions(parts)), reason]
    }
}

/// As many as fit. The last entries are the ones that the claim asks about.
fn last_p_positions<'a>(context: &CaseContext, entries: &'a Entries) -> Vec<WithFollowers<'a>> {
    let mut limits = Limits::default();
    limits.work = u64::MAX;
    limits.memory = u64::MAX;
    let budget = Budget::new(limits);
    let mut evaluator = Evaluator::new(&budget);
    evaluator.set_all(&context.statement.game.params, &context.params);

    let mut in_full = Vec::new();
    let mut rows = 0;
    for at in entries.p_positions.iter().rev() {
        let followers = distinct(Followers::new(&context.statement.game, at), &mut evaluator);
        rows += followers.len().max(1);
        if rows > ROWS && !in_full.is_empty() {
            break;
        }
        in_full.push(WithFollowers { at, followers });
    }
    in_full.reverse();
    in_full
}

/// All of them, in the order of the moves. The certificate leaves out those that an earlier entry has settled.
fn distinct(mut followers: Followers, evaluator: &mut Evaluator) -> Vec<Follower> {
    let mut seen = HashSet::new();
    let mut in_order = Vec::new();
    while let Some(follower) = followers
        .next(evaluator)
        .expect("the checker has listed the same followers")
    {
        if seen.insert(follower.clone()) {
            in_order.push(follower);
        }
    }
    in_order
}

fn principle(context: &CaseContext) -> Block {
    let mut principle =
        "A position is in $P$ if each of its followers is in $N$, which a reply to an earlier $P$-position shows."
            .to_string();
    if context.statement.game.misere {
        principle += " A position with no move is in $N$.";
    }
    paragraph(&principle)
}

/// Of the P-positions before the last so many.
fn summary(entries: &Entries, in_full: usize) -> Option<Block> {
    let earlier = &entries.p_positions[..entries.p_positions.len() - in_full];
    if earlier.is_empty() {
        return None;
    }
    let template = format!(
        "The table is long, with {} and {}, so this is a summary. It first shows in this way that $P$ contains @.",
        count(entries.p_positions.len(), "$P$-position", "$P$-positions"),
        count(entries.reasons.len(), "$N$-position", "$N$-positions"),
    );
    let first = first_positions(earlier.iter().cloned());
    Some(Block::Paragraph(filled(&template, [first])))
}

impl WithFollowers<'_> {
    fn account(&self, entries: &Entries) -> Vec<Block> {
        let template = match self.followers.len() {
            0 => "@: it has no follower.".into(),
            1 => "@: its one follower has a reply.".into(),
            all if all <= ROWS => format!("@: each of its {all} followers has a reply."),
            all => format!(
                "@: each of its {} has a reply. These are the first {ROWS}.",
                count(all, "follower", "followers")
            ),
        };
        let is_p = formula(Math::is_p_position(self.at));
        let mut blocks = vec![Block::Paragraph(filled(&template, [is_p]))];
        if !self.followers.is_empty() {
            let rows = self.shown().iter().map(|each| entries.row(each)).collect();
            blocks.push(Block::Pairs([prose("follower"), prose("reply")], rows));
        }
        blocks
    }

    fn shown(&self) -> &[Follower] {
        &self.followers[..self.followers.len().min(ROWS)]
    }
}

/// The last N-positions that have entries of their own, and are not shown as followers.
fn other_n_positions(entries: &Entries, in_full: &[WithFollowers]) -> Vec<Block> {
    let shown: HashSet<&Follower> = in_full.iter().flat_map(WithFollowers::shown).collect();
    let mut others: Vec<Follower> = Vec::new();
    for at in &entries.n_positions {
        let follower = vec![at.clone()];
        if !shown.contains(&follower) {
            others.push(follower);
        }
    }
    let last = &others[others.len().saturating_sub(ROWS / 2)..];
    let which = match others.len() {
        0 => return Vec::new(),
        1 => "This position is in $N$.".into(),
        all if all == last.len() => "These positions are in $N$.".into(),
        all => format!(
            "Of {} in $N$, these are the last {}.",
            count(all, "position", "more positions"),
            last.len()
        ),
    };
    let rows = last.iter().map(|at| entries.row(at)).collect();
    vec![
        paragraph(&which),
        Block::Pairs([prose("position"), prose("reply")], rows),
    ]
}

/// The first of some positions, and how many more there are.
pub(super) fn first_positions(mut positions: impl ExactSizeIterator<Item = Vec<Int>>) -> Line {
    let mut items = Vec::new();
    for at in positions.by_ref().take(ROWS / 2) {
        items.push(formula(Math::position(&at)));
    }
    if positions.len() > 0 {
        items.push(prose(&count(positions.len(), "more", "more")));
    }
    listed(&items)
}

fn grundy_values(values: &[GrundyValue]) -> Vec<Block> {
    if values.is_empty() {
        return Vec::new();
    }
    let mut opening = format!(
        "The table has {}. Each is the least natural number that no follower has, and the followers come earlier.",
        count(values.len(), "Grundy value", "Grundy values")
    );
    if let Some(sequence) = as_sequence(values) {
        return heaps(&opening, &sequence, None);
    }
    let last = &values[values.len().saturating_sub(ROWS)..];
    if last.len() < values.len() {
        opening += &format!(" These are the last {ROWS}.");
    }
    let mut rows = Vec::new();
    for GrundyValue { at, value } in last {
        rows.push([formula(Math::position(at)), formula(Math::number(*value))]);
    }
    vec![
        paragraph(&opening),
        Block::Pairs([prose("position"), prose("$grundy$")], rows),
    ]
}

/// The values in the order of their positions, if those are the heaps from 0 on.
fn as_sequence(values: &[GrundyValue]) -> Option<Vec<u32>> {
    let mut sorted: Vec<&GrundyValue> = values.iter().collect();
    sorted.sort_by_key(|each| &each.at);
    let has_no_gap = (0..).zip(&sorted).all(|(heap, each)| each.at == [heap]);
    has_no_gap.then(|| sorted.iter().map(|each| each.value).collect())
}

//! The literals that are true at the moment, in the order in which they became so.
//!
//! Each decision begins a new level. What stands at level 0 follows from the clauses alone.

use crate::clause::{ClauseId, FormId, Literal, Side};

/// The lower bound of a side that has none. Sums of two do not overflow.
const UNBOUNDED: i128 = i128::MIN / 4;

/// Why a literal is on the trail.
#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    /// It was decided, to make a clause true.
    Choice,
    /// It was decided, to cut off a point that is not integral.
    Split,
    /// All other literals of this clause are false.
    Clause(ClauseId),
}

pub struct Entry {
    pub literal: Literal,
    pub level: usize,
    pub cause: Cause,
    /// The place of the entry that bounded this side before.
    previous: Option<usize>,
}

impl Entry {
    /// The clause that implies it, unless it was decided.
    pub fn reason(&self) -> Option<ClauseId> {
        match self.cause {
            Cause::Clause(id) => Some(id),
            Cause::Choice | Cause::Split => None,
        }
    }
}

#[derive(Default)]
pub struct Trail {
    entries: Vec<Entry>,
    level: usize,
    /// For each side, its lower bound.
    lower: Vec<i128>,
    /// For each side, the place of the entry that set that bound.
    latest: Vec<Option<usize>>,
}

impl Trail {
    /// Makes room for the two sides of one more form.
    pub fn add_form(&mut self) {
        self.lower.extend([UNBOUNDED; 2]);
        self.latest.extend([None; 2]);
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn level(&self) -> usize {
        self.level
    }

    pub fn lower_bound(&self, side: Side) -> i128 {
        self.lower[side.index()]
    }

    /// The entry that set the lower bound of a side.
    pub fn latest(&self, side: Side) -> Option<&Entry> {
        Some(&self.entries[self.latest[side.index()]?])
    }

    /// The distance between the two bounds of a form. It is huge if either is missing.
    pub fn width(&self, form: FormId) -> i128 {
        -self.lower_bound(Side::positive(form)) - self.lower_bound(Side::negative(form))
    }

    pub fn is_true(&self, literal: Literal) -> bool {
        self.lower_bound(literal.side) >= literal.bound
    }

    pub fn is_false(&self, literal: Literal) -> bool {
        self.is_true(!literal)
    }

    /// The place of the first entry that implies a true literal.
    pub fn first_implying(&self, literal: Literal) -> usize {
        let mut place = self.latest[literal.side.index()].expect("the literal is true");
        while let Some(previous) = self.entries[place].previous
            && self.entries[previous].literal.bound >= literal.bound
        {
            place = previous;
        }
        place
    }

    /// Adds a literal that is not yet true.
    pub fn push(&mut self, literal: Literal, cause: Cause) {
        if !matches!(cause, Cause::Clause(_)) {
            self.level += 1;
        }
        let previous = self.latest[literal.side.index()].replace(self.entries.len());
        self.lower[literal.side.index()] = literal.bound;
        self.entries.push(Entry {
            literal,
            level: self.level,
            cause,
            previous,
        });
    }

    /// Takes back all that stands above this level.
    pub fn backtrack(&mut self, level: usize) {
        while let Some(entry) = self.entries.pop_if(|entry| entry.level > level) {
            let side = entry.literal.side.index();
            self.latest[side] = entry.previous;
            self.lower[side] = match entry.previous {
                Some(place) => self.entries[place].literal.bound,
                None => UNBOUNDED,
            };
        }
        self.level = level;
    }
}

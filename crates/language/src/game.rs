//! The rules of a game, and claims about it.

use crate::error::{Fault, Result};
use crate::span::Span;
use crate::tree::{Condition, Range, Term, Var};

#[derive(Clone, Debug)]
pub struct Game {
    pub name: String,
    pub params: Vec<Var>,
    /// The `where` of each parameter.
    pub param_conditions: Vec<Condition>,
    /// The numbers and lists that a position is written as.
    pub shape: Vec<Component>,
    /// A list has one coordinate for each entry, unless its length is open.
    pub coordinates: Vec<Var>,
    /// The `where` of `position`. The positions are the tuples of natural numbers that satisfy it.
    pub position: Condition,
    pub moves: Vec<Move>,
    pub misere: bool,
    /// The digits from place 0 on, if one `octal` line gives all the moves.
    pub octal: Option<Vec<u8>>,
}

#[derive(Clone, Debug)]
pub struct Component {
    pub name: Span,
    /// How many coordinates it is written out as. A number has none, and nor has a list whose length is open.
    pub length: Option<usize>,
    /// The length of such a list. Its one coordinate holds a [code](crate::code).
    pub open_length: Option<Term>,
}

/// Gives one follower for each choice in its ranges that satisfies its condition, if the result is a position.
#[derive(Clone, Debug)]
pub struct Move {
    /// The result: one tuple, or the parts of a sum.
    pub parts: Vec<Vec<Term>>,
    pub ranges: Vec<Range>,
    pub condition: Condition,
    /// Which move of the text it comes from, counted from 1. A move over the indices of a list gives one for each.
    pub declared: usize,
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub name: String,
    /// The `for`.
    pub params: Condition,
    pub fails: bool,
    /// Bare `P`, `N` and `grundy` have been given the coordinates as their arguments.
    pub body: Condition,
    /// The `where`.
    pub domain: Condition,
    pub by_move: Option<StatedMove>,
    /// It speaks of a current position. Otherwise it is only about the positions that it names.
    pub is_about_all_positions: bool,
}

/// The two ends of `by move`, as terms in the parameters.
#[derive(Clone, Debug)]
pub struct StatedMove {
    pub from: Vec<Term>,
    pub to: Vec<Term>,
}

impl Game {
    /// The move with this number, counted from 1.
    pub fn numbered_move(&self, number: usize) -> Result<&Move> {
        let found = number
            .checked_sub(1)
            .and_then(|index| self.moves.get(index));
        found.ok_or_else(|| Fault::NoSuchMove(number).into())
    }

    /// Each list whose length is open, as its coordinate and its length.
    pub fn coded_lists(&self) -> Vec<(Var, &Term)> {
        let mut lists = Vec::new();
        let mut place = 0;
        for component in &self.shape {
            if let Some(length) = &component.open_length {
                lists.push((self.coordinates[place], length));
            }
            place += component.length.unwrap_or(1);
        }
        lists
    }

    /// Whether some move leads to a sum.
    pub fn has_sums(&self) -> bool {
        self.moves.iter().any(Move::leads_to_sum)
    }
}

impl Move {
    pub fn leads_to_sum(&self) -> bool {
        self.parts.len() > 1
    }

    /// The variables of its ranges.
    pub fn choices(&self) -> Vec<Var> {
        self.ranges.iter().map(|range| range.var).collect()
    }
}

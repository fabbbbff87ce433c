//! Turns the entries into marks. Nothing else in the checker writes a mark.
//!
//! Which marks an entry reads and writes follows from the rules alone, so that is worked out for many entries at once,
//! as a list of actions. The actions are then carried out in the order of the entries, by one thread.

use super::claim::BoxValues;
use super::error::LargeTableError;
use super::marks::{Mark, Marks};
use super::tuple_box::{Indices, TupleBox};
use super::tuple_set::TupleSet;
use crate::context::FixedCase;
use crate::error::Result;
use crate::evidence::progression::{Length, Progression, constants, first_tuple};
use crate::parallel::{self, Sink};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck_language::evaluate::{Evaluator, NothingKnown};

const WORK_PER_COORDINATE: u64 = 100;

/// The entries are cut into about so many parts.
const PARTS: usize = 512;
const FEWEST_ENTRIES_PER_PART: usize = 8;
const MOST_ENTRIES_PER_PART: usize = 1024;

pub(super) struct Entries<'a> {
    pub case: FixedCase<'a>,
    pub tuple_box: &'a TupleBox,
    /// One set for each move of the game.
    pub followers: &'a [TupleSet],
    /// One set for each template.
    pub starts: &'a [TupleSet],
}

/// Some entries that follow one another.
struct Part<'a> {
    cell_before: Int,
    gaps: &'a [i64],
}

/// Something to do with a run of tuples in the box.
enum Action {
    /// They are followers of the entry in this cell.
    RequireN {
        indices: Indices,
        points: usize,
        cell: u64,
    },
    Write {
        indices: Indices,
        points: usize,
        mark: Mark,
    },
}

/// The followers of an entry, once rule `all-n` is met.
enum Followers {
    None,
    AllN,
}

impl Entries<'_> {
    pub(super) fn marks(&self, gaps: &[i64], budget: &Budget) -> Result<Marks> {
        let mut marks = Marks::new(self.tuple_box.clone(), budget)?;
        parallel::for_each(
            &self.parts(gaps),
            budget,
            |part, budget, act| self.list_actions(part, budget, act),
            |action| carry_out(action, &mut marks),
        )?;
        Ok(marks)
    }

    fn parts<'g>(&self, gaps: &'g [i64]) -> Vec<Part<'g>> {
        let mut size = (gaps.len() / PARTS).clamp(FEWEST_ENTRIES_PER_PART, MOST_ENTRIES_PER_PART);
        if self
            .followers
            .iter()
            .chain(self.starts)
            .any(TupleSet::has_recursion)
        {
            size = usize::MAX;
        }
        let mut parts = Vec::new();
        let mut cell_before = 0;
        for gaps in gaps.chunks(size) {
            parts.push(Part { cell_before, gaps });
            cell_before += gaps.iter().copied().map(Int::from).sum::<Int>();
        }
        parts
    }

    fn list_actions(&self, part: &Part, budget: &Budget, act: Sink<Action>) -> Result<()> {
        let mut evaluator = self.case.evaluator(budget);
        let mut cell = part.cell_before;
        for gap in part.gaps {
            cell += Int::from(*gap);
            let entry = self.tuple_box.tuple(cell);
            budget.spend(WORK_PER_COORDINATE * entry.len() as u64)?;
            self.make_current_position(&entry, &mut evaluator)?;
            let followers = self.require_followers_n(&entry, cell as u64, &mut evaluator, act)?;
            let outcome = self.outcome(followers);
            let mut length = Length::ONE;
            self.write(&constants(&entry), &mut length, outcome, budget, act)?;
            if outcome == Mark::P {
                self.mark_starts_n(&mut evaluator, act)?;
            }
        }
        Ok(())
    }

    /// Rule `entry`: a move to a tuple that is no position is not legal, so such a tuple must not be marked P.
    fn make_current_position(&self, entry: &[Int], evaluator: &mut Evaluator) -> Result<()> {
        let game = &self.case.statement.game;
        let is_in_box = self.tuple_box.contains(entry);
        if !is_in_box || !evaluator.satisfies(&game.coordinates, entry, &game.position)? {
            return Err(LargeTableError::NotAPositionInBox(entry.to_vec()).into());
        }
        Ok(())
    }

    /// Rule `all-n`: one follower that is not known to be N might be P, and then the entry would be N.
    fn require_followers_n(
        &self,
        entry: &[Int],
        cell: u64,
        evaluator: &mut Evaluator,
        act: Sink<Action>,
    ) -> Result<Followers> {
        let mut found = Followers::None;
        for followers in self.followers {
            let mut runs = followers.runs();
            while let Some(run) = runs
                .next(evaluator, &mut NothingKnown)
                .map_err(|error| error.at(entry))?
            {
                let Some(indices) = self.tuple_box.indices(&run.tuple, &mut run.length) else {
                    let entry = entry.to_vec();
                    let follower = first_tuple(&run.tuple);
                    return Err(LargeTableError::FollowerNotN { entry, follower }.into());
                };
                let points = run.length.points() as usize;
                evaluator.budget().spend(points as u64)?;
                act(Action::RequireN {
                    indices,
                    points,
                    cell,
                })?;
                found = Followers::AllN;
            }
        }
        Ok(found)
    }

    /// A position with no follower but N-positions is P, except that in misere play the player who cannot move wins.
    fn outcome(&self, followers: Followers) -> Mark {
        match followers {
            Followers::None if self.case.statement.game.misere => Mark::N,
            Followers::None | Followers::AllN => Mark::P,
        }
    }

    /// Rule `template`: the current position is P, so each position with a move to it is N.
    fn mark_starts_n(&self, evaluator: &mut Evaluator, act: Sink<Action>) -> Result<()> {
        let budget = evaluator.budget();
        for starts in self.starts {
            let mut runs = starts.runs();
            while let Some(run) = runs.next(evaluator, &mut NothingKnown)? {
                self.write(&run.tuple, &mut run.length, Mark::N, budget, act)?;
            }
        }
        Ok(())
    }

    /// Shortens the run to where all the tuples are in the box or none is, and has those that are marked.
    fn write(
        &self,
        tuple: &[Progression],
        length: &mut Length,
        mark: Mark,
        budget: &Budget,
        act: Sink<Action>,
    ) -> Result<()> {
        let Some(indices) = self.tuple_box.indices(tuple, length) else {
            return Ok(());
        };
        let points = length.points() as usize;
        budget.spend(points as u64)?;
        act(Action::Write {
            indices,
            points,
            mark,
        })
    }
}

fn carry_out(action: Action, marks: &mut Marks) -> Result<()> {
    match action {
        Action::Write {
            indices,
            points,
            mark,
        } => marks.write_at(indices, points, mark),
        Action::RequireN {
            indices,
            points,
            cell,
        } => {
            if let Some(point) = marks.first_without(Mark::N as u8, indices, points) {
                let entry = marks.tuple_box().tuple(cell.into());
                let follower = marks.tuple_box().tuple_at(indices.at(point));
                return Err(LargeTableError::FollowerNotN { entry, follower }.into());
            }
        }
    }
    Ok(())
}

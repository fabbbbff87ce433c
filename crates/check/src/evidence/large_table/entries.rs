//! Turns the entries into marks. Nothing else in the checker writes a mark.

use super::error::LargeTableError;
use super::marks::{Mark, Marks};
use super::tuple_set::TupleSet;
use crate::error::Result;
use crate::evidence::progression::first_tuple;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::evaluate::{Evaluator, NothingKnown};
use mexcheck_language::game::Game;

const WORK_PER_COORDINATE: u64 = 100;

/// The followers of an entry, once rule `all-n` is met.
enum Followers {
    None,
    AllN,
}

pub(super) struct Entries<'a, 'b> {
    pub game: &'a Game,
    pub evaluator: &'a mut Evaluator<'b>,
    /// One set for each move of the game.
    pub followers: &'a [TupleSet],
    /// One set for each template.
    pub starts: &'a [TupleSet],
    pub marks: &'a mut Marks,
}

impl Entries<'_, '_> {
    pub(super) fn mark_all(&mut self, gaps: &[i64]) -> Result<()> {
        let mut cell: Int = 0;
        for gap in gaps {
            cell += Int::from(*gap);
            let entry = self.marks.tuple_box().tuple(cell);
            self.mark_entry(&entry)?;
        }
        Ok(())
    }

    fn mark_entry(&mut self, entry: &[Int]) -> Result<()> {
        self.charge_for_entry(entry)?;
        self.make_current_position(entry)?;
        let followers = self.all_followers_are_n(entry)?;
        let outcome = self.outcome(followers);
        self.marks
            .write_one(entry, outcome, self.evaluator.budget())?;
        if outcome == Mark::P {
            self.mark_starts_n()?;
        }
        Ok(())
    }

    /// Rule `entry`: a move to a tuple that is no position is not legal, so such a tuple must not be marked P.
    fn make_current_position(&mut self, entry: &[Int]) -> Result<()> {
        let game = self.game;
        let is_in_box = self.marks.tuple_box().contains(entry);
        if !is_in_box
            || !self
                .evaluator
                .satisfies(&game.coordinates, entry, &game.position)?
        {
            return Err(LargeTableError::NotAPositionInBox(entry.to_vec()).into());
        }
        Ok(())
    }

    /// Rule `all-n`: one follower that is not known to be N might be P, and then the entry would be N.
    fn all_followers_are_n(&mut self, entry: &[Int]) -> Result<Followers> {
        let budget = self.evaluator.budget();
        let mut found = Followers::None;
        for followers in self.followers {
            let mut runs = followers.runs();
            while let Some(run) = runs
                .next(self.evaluator, &mut NothingKnown)
                .map_err(|error| error.at(entry))?
            {
                if self.marks.read(&run.tuple, &mut run.length, budget)? != Some(Mark::N) {
                    let entry = entry.to_vec();
                    let follower = first_tuple(&run.tuple);
                    return Err(LargeTableError::FollowerNotN { entry, follower }.into());
                }
                found = Followers::AllN;
            }
        }
        Ok(found)
    }

    /// A position with no follower but N-positions is P, except that in misere play the player who cannot move wins.
    fn outcome(&self, followers: Followers) -> Mark {
        match followers {
            Followers::None if self.game.misere => Mark::N,
            Followers::None | Followers::AllN => Mark::P,
        }
    }

    /// Rule `template`: the current position is P, so each position with a move to it is N.
    fn mark_starts_n(&mut self) -> Result<()> {
        let budget = self.evaluator.budget();
        for starts in self.starts {
            let mut runs = starts.runs();
            while let Some(run) = runs.next(self.evaluator, &mut NothingKnown)? {
                self.marks
                    .write(&run.tuple, &mut run.length, Mark::N, budget)?;
            }
        }
        Ok(())
    }

    fn charge_for_entry(&self, entry: &[Int]) -> Result<()> {
        let work = WORK_PER_COORDINATE * entry.len() as u64;
        Ok(self.evaluator.budget().spend(work)?)
    }
}

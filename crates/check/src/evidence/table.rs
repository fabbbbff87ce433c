//! Evidence `table`: outcomes and Grundy values of single positions.
//!
//! Each entry follows by the definition of P, N or `grundy` from earlier entries alone. So every value in the table is
//! defined and right, whether or not play ends elsewhere.

mod error;
mod known;
mod written;

pub use written::{Entry, PPosition, Row};

use crate::context::{Context, Goal};
use crate::error::Result;
use crate::json::{Number, ints};
use error::TableError;
use known::{Known, Outcome};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::game::Game;
use mexcheck_language::play::{Follower, Followers, play};
use std::collections::HashSet;

struct Table<'a> {
    game: &'a Game,
    evaluator: Evaluator<'a>,
    known: Known,
}

pub fn check(context: &mut Context, goal: &Goal, entries: &[Entry]) -> Result<()> {
    context.uses("table");
    let mut table = Table {
        game: &context.statement.game,
        evaluator: context.evaluator()?,
        known: Known::default(),
    };
    for entry in entries {
        match entry {
            Entry::P(entry) => table.followers(entry)?,
            Entry::N(row) => table.reply(row)?,
            Entry::Terminal(at) => table.terminal(at)?,
            Entry::Grundy(at, value) => table.mex(at, *value)?,
        }
    }
    context.reach_by_evaluation(goal, &mut table.known)
}

impl Table<'_> {
    /// Rule `position`: entries are about positions, so no value is ever established at a tuple that is none.
    fn position(&mut self, at: &[Number]) -> Result<Vec<Int>> {
        self.charge_for_entry(at)?;
        let at = ints(at);
        if !self
            .evaluator
            .satisfies(&self.game.coordinates, &at, &self.game.position)?
        {
            return Err(TableError::NotAPosition(at).into());
        }
        Ok(at)
    }

    /// Rule `reply`: a position is N if a legal move leads to a position already known to be P.
    fn reply(&mut self, row: &Row) -> Result<()> {
        let from = self.position(&row.at)?;
        let to = ints(&row.reply);
        let game_move = self.game.numbered_move(row.move_number)?;
        let played = play(
            &mut self.evaluator,
            self.game,
            game_move,
            &from,
            &ints(&row.choices),
        );
        let follower = played.map_err(|error| error.at(&from))?.unwrap_or_default();
        if follower != [to.as_slice()] {
            return Err(TableError::ReplyNotLegal { from, to }.into());
        }
        if self.known.outcome(&follower) != Some(Outcome::P) {
            return Err(TableError::ReplyNotP { from, to }.into());
        }
        self.known.insert_outcome(from, Outcome::N);
        Ok(())
    }

    /// Rule `followers`: a position is P if all its followers are N, and in misere play it has one.
    fn followers(&mut self, entry: &PPosition) -> Result<()> {
        let from = self.position(&entry.at)?;
        // A row for anything but a follower would be sound, but would mislead whoever reads the table.
        let mut unmet_rows: HashSet<Follower> = HashSet::new();
        for row in &entry.followers {
            self.reply(row)?;
            unmet_rows.insert(vec![ints(&row.at)]);
        }

        let mut has_follower = false;
        let mut followers = Followers::new(self.game, &from);
        while let Some(follower) = followers.next(&mut self.evaluator)? {
            if self.known.outcome(&follower) != Some(Outcome::N) {
                return Err(TableError::FollowerNotN { from, follower }.into());
            }
            unmet_rows.remove(&follower);
            has_follower = true;
        }

        if let Some(row) = unmet_rows.into_iter().min() {
            return Err(TableError::RowNotAFollower { from, row }.into());
        }
        if self.game.misere && !has_follower {
            return Err(TableError::TerminalIsN(from).into());
        }
        self.known.insert_outcome(from, Outcome::P);
        Ok(())
    }

    /// Rule `terminal`: in misere play a position with no follower is N.
    fn terminal(&mut self, at: &[Number]) -> Result<()> {
        let from = self.position(at)?;
        if !self.game.misere {
            return Err(TableError::TerminalIsP.into());
        }
        if let Some(follower) = Followers::new(self.game, &from).next(&mut self.evaluator)? {
            return Err(TableError::NotTerminal { from, follower }.into());
        }
        self.known.insert_outcome(from, Outcome::N);
        Ok(())
    }

    /// Rule `mex`: the Grundy value is the least natural number that no follower has.
    fn mex(&mut self, at: &[Number], stated: u32) -> Result<()> {
        let from = self.position(at)?;
        if self.game.misere {
            return Err(TableError::ValuesInMiserePlay.into());
        }
        let mut reached = HashSet::new();
        let mut followers = Followers::new(self.game, &from);
        while let Some(follower) = followers.next(&mut self.evaluator)? {
            let Some(value) = self.known.value(&follower) else {
                return Err(TableError::FollowerHasNoValue { from, follower }.into());
            };
            reached.insert(value);
        }
        let mut mex = 0;
        while reached.contains(&mex) {
            mex += 1;
        }
        if mex != stated {
            return Err(TableError::WrongValue {
                at: from,
                mex,
                stated,
            }
            .into());
        }
        self.known.insert_value(from, mex);
        Ok(())
    }

    /// The memory that it takes to know the value of one more position.
    fn charge_for_entry(&self, at: &[Number]) -> Result<()> {
        Ok(self
            .evaluator
            .budget()
            .reserve(128 + 32 * at.len() as u64)?)
    }
}

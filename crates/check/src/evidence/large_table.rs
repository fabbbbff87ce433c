//! Evidence `large_table`: P and N in a box, from a list of the P-positions alone.
//!
//! An entry is marked P once all its followers are marked N. Templates then name positions that may have a move to it,
//! and each is marked N once that move has been replayed. So every mark follows from earlier ones by the definition of
//! P and N, whatever the templates say, and whether or not play ends elsewhere. A wrong template marks nothing, and a
//! missing one leaves positions with no mark, of which nothing is concluded.
//!
//! | module | job |
//! |---|---|
//! | `entries` | The rules that give marks. Start here. |
//! | `moves` | The followers of an entry, and the positions that are shown to have a move to it. |
//! | `claim` | The rules that read the claim off the marks. |
//! | `tuple_set`, `cursor` | Going through a set of tuples, a run at a time. |
//! | `marks`, `tuple_box` | Where the marks are kept. |

mod claim;
mod cursor;
mod entries;
mod error;
mod marks;
mod moves;
mod tuple_box;
mod tuple_set;
mod written;

pub(super) use claim::body_holds_everywhere;
pub use claim::{BoxValues, counterexamples};
pub use marks::{Mark, Marks};
pub use moves::{followers, starts};
pub use tuple_box::{Indices, TupleBox};
pub use tuple_set::{Run, Runs, TupleSet};
pub use written::{LargeTable, Template};

use crate::context::{Context, Goal};
use crate::error::Result;
use crate::evidence::progression::AtOnePoint;
use entries::Entries;
use error::LargeTableError;
use mexcheck_language::game::Game;
use std::num::NonZeroU32;

pub fn check(context: &mut Context, goal: &Goal, table: &LargeTable) -> Result<()> {
    context.uses("large-table");
    context.fixed()?;
    let marks = establish_marks(context, table)?;
    match goal {
        Goal::Holds => body_holds_everywhere(context, &marks, table.stride),
        Goal::FailsAt(_) => {
            let mut oracle = marks.oracle(context.budget);
            context.reach_by_evaluation(goal, &mut AtOnePoint(&mut oracle))
        }
    }
}

fn establish_marks(context: &mut Context, table: &LargeTable) -> Result<Marks> {
    let game = &context.statement.game;
    let mut follower_sets = Vec::new();
    for game_move in &game.moves {
        follower_sets.push(followers(context, game_move, table.stride)?);
    }
    let mut start_sets = Vec::new();
    for template in &table.templates {
        start_sets.push(starts(context, template)?);
    }
    has_a_side_for_each_coordinate(game, &table.sides)?;
    let entries = Entries {
        case: context.fixed()?,
        tuple_box: &TupleBox::new(&table.sides),
        followers: &follower_sets,
        starts: &start_sets,
    };
    entries.marks(&table.gaps, context.budget)
}

/// Rule `box`: with a side too few, positions that differ in the last coordinate would share a mark.
pub(super) fn has_a_side_for_each_coordinate(game: &Game, sides: &[NonZeroU32]) -> Result<()> {
    if sides.len() != game.coordinates.len() {
        return Err(LargeTableError::SideCount.into());
    }
    Ok(())
}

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

pub use claim::counterexamples;
pub use marks::{Mark, Marks, MarksOracle};
pub use moves::{followers, starts};
pub use tuple_box::TupleBox;
pub use tuple_set::{Run, Runs, TupleSet};
pub use written::{LargeTable, Template};

use crate::context::{Context, Goal};
use crate::error::Result;
use crate::evidence::progression::AtOnePoint;
use entries::Entries;
use error::LargeTableError;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::game::Game;

pub fn check(context: &mut Context, goal: &Goal, table: &LargeTable) -> Result<()> {
    context.uses("large-table");
    let statement = context.statement;
    let mut evaluator = context.evaluator()?;
    let marks = establish_marks(context, table, &mut evaluator)?;
    match goal {
        Goal::Holds => {
            claim::covers_only_the_box(statement, marks.tuple_box(), &mut evaluator)?;
            claim::body_holds_in_the_box(statement, &marks, table.stride, &mut evaluator)
        }
        Goal::FailsAt(_) => {
            let mut oracle = marks.oracle(context.budget);
            context.reach_by_evaluation(goal, &mut AtOnePoint(&mut oracle))
        }
    }
}

fn establish_marks(
    context: &mut Context,
    table: &LargeTable,
    evaluator: &mut Evaluator,
) -> Result<Marks> {
    let game = &context.statement.game;
    let mut follower_sets = Vec::new();
    for game_move in &game.moves {
        follower_sets.push(followers(context, game_move, table.stride)?);
    }
    let mut start_sets = Vec::new();
    for template in &table.templates {
        start_sets.push(starts(context, template)?);
    }
    let mut marks = Marks::new(box_of_positions(game, table)?, context.budget)?;
    let mut entries = Entries {
        game,
        evaluator,
        followers: &follower_sets,
        starts: &start_sets,
        marks: &mut marks,
    };
    entries.mark_all(&table.gaps)?;
    Ok(marks)
}

/// Rule `box`: with a side too few, positions that differ in the last coordinate would share a mark.
fn box_of_positions(game: &Game, table: &LargeTable) -> Result<TupleBox> {
    if table.sides.len() != game.coordinates.len() {
        return Err(LargeTableError::SideCount.into());
    }
    Ok(TupleBox::new(&table.sides))
}

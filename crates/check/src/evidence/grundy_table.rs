//! Evidence `grundy_table`: the Grundy values of positions in a box, listed cell by cell.
//!
//! Each tuple has a rank, which is a weighted sum of its coordinates. For each listed position the checker confirms that
//! every part of every follower is listed and has a lower rank, and that the value is the mex of theirs. The box is
//! finite, so by induction on the rank, play from a listed position ends and its listed value is its Grundy value. That
//! holds in whatever order the positions are checked.
//!
//! The box, the walk through followers and the reading of the claim are those of `large_table`.

mod error;
mod mex;
mod values;
mod written;

pub use mex::{Followers, Mex, MexFinder};
pub use values::Values;
pub use written::GrundyTable;

use crate::context::{Context, Goal};
use crate::error::Result;
use crate::evidence::large_table::{
    BoxValues, TupleBox, body_holds_everywhere, has_a_side_for_each_coordinate,
};
use crate::evidence::progression::AtOnePoint;
use crate::parallel;
use error::GrundyTableError;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::game::Game;
use mexcheck_language::syntax::Grammar;

/// The cells are cut into about so many parts.
const PARTS: usize = 512;
const FEWEST_CELLS_PER_PART: usize = 256;

const WORK_PER_COORDINATE: u64 = 20;

pub fn check(context: &mut Context, goal: &Goal, table: &GrundyTable) -> Result<()> {
    context.uses("grundy-table");
    is_in_the_version(context)?;
    context.fixed()?;
    let game = &context.statement.game;
    play_is_normal(game)?;
    has_a_side_for_each_coordinate(game, &table.sides)?;
    has_a_weight_for_each_coordinate(game, &table.weights)?;

    let tuple_box = TupleBox::in_order_of_cells(&table.sides);
    let numbers = table.packed.unpack(tuple_box.volume(), context.budget)?;
    let values = Values { tuple_box, numbers };
    each_value_is_the_mex(context, table, &values)?;
    match goal {
        Goal::Holds => body_holds_everywhere(context, &values, table.stride),
        Goal::FailsAt(_) => {
            let mut oracle = values.oracle(context.budget);
            context.reach_by_evaluation(goal, &mut AtOnePoint(&mut oracle))
        }
    }
}

/// Rule `format`: version 1 stays what it was, so that any checker of it can read any certificate of it.
fn is_in_the_version(context: &Context) -> Result<()> {
    if context.scope.text_grammar() == Grammar::First {
        return Err(GrundyTableError::InVersionOne.into());
    }
    Ok(())
}

/// Rule `mex`: in misere play the Grundy values do not say who wins.
fn play_is_normal(game: &Game) -> Result<()> {
    if game.misere {
        return Err(GrundyTableError::MiserePlay.into());
    }
    Ok(())
}

fn has_a_weight_for_each_coordinate(game: &Game, weights: &[i64]) -> Result<()> {
    if weights.len() != game.coordinates.len() {
        return Err(GrundyTableError::WeightCount.into());
    }
    Ok(())
}

fn each_value_is_the_mex(context: &Context, table: &GrundyTable, values: &Values) -> Result<()> {
    let case = context.fixed()?;
    let followers = Followers::new(context, table.stride)?;
    let cells = values.numbers.len();
    let mut size = (cells / PARTS).max(FEWEST_CELLS_PER_PART);
    if followers.has_recursion() {
        size = cells;
    }
    parallel::check_each(
        &parallel::ranges(cells, size),
        context.budget,
        |part, budget| {
            let mut evaluator = case.evaluator(budget);
            let mut finder = MexFinder::new(&table.weights);
            for cell in part.clone() {
                let Some(stated) = values.at(cell) else {
                    continue;
                };
                let at = values.tuple_box.tuple_at(cell);
                make_current_position(&case.statement.game, &at, &mut evaluator)?;
                let mex = finder.mex(&at, &followers, values, &mut evaluator);
                is_as_stated(mex.map_err(|error| error.at(&at))?, stated, at)?;
            }
            Ok(())
        },
    )
}

/// Rule `entry`: the claim must get no value for a tuple that is no position.
fn make_current_position(game: &Game, at: &[Int], evaluator: &mut Evaluator) -> Result<()> {
    evaluator
        .budget()
        .spend(WORK_PER_COORDINATE * at.len() as u64)?;
    if !evaluator.satisfies(&game.coordinates, at, &game.position)? {
        return Err(GrundyTableError::NotAPosition(at.to_vec()).into());
    }
    Ok(())
}

/// Rules `mex` and `rank`.
fn is_as_stated(mex: Mex, stated: u16, at: Vec<Int>) -> Result<()> {
    let error = match mex {
        Mex::Value(mex) if mex == usize::from(stated) => return Ok(()),
        Mex::Value(mex) => GrundyTableError::WrongValue { at, mex, stated },
        Mex::NoValue(part) => GrundyTableError::PartHasNoValue { at, part },
        Mex::NotLower(part) => GrundyTableError::PartNotLower { at, part },
    };
    Err(error.into())
}

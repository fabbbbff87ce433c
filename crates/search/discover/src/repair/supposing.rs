//! Evaluates a claim's body with made-up values in place of the true ones, to see what it says about them.

use mexcert_guessing::Table;
use mexcert_problem::formulas::terms;
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::error::Result as Evaluated;
use mexcheck_language::evaluate::Oracle;
use mexcheck_language::tree::{Condition, Part};

/// Every Grundy value below this is supposed.
const SMALL_VALUES: Int = 64;
/// A body says something if arbitrary values make it false at so many rows.
const MIN_FALSE_ROWS: usize = 4;

/// Gives each position a value that has nothing to do with the game.
struct Arbitrary;

/// Gives every position this Grundy value.
struct Constant(Int);

fn hash(position: &[Int]) -> u64 {
    let mut hash: u64 = 1;
    for coordinate in position {
        hash = (hash ^ *coordinate as u64)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(23);
    }
    hash
}

impl Oracle for Arbitrary {
    fn is_p(&mut self, at: &[Int]) -> Evaluated<bool> {
        Ok(hash(at) % 2 == 1)
    }

    fn grundy(&mut self, at: &[Int]) -> Evaluated<Int> {
        Ok(Int::from(hash(at)) % SMALL_VALUES)
    }
}

impl Oracle for Constant {
    fn is_p(&mut self, _: &[Int]) -> Evaluated<bool> {
        Ok(self.0 == 0)
    }

    fn grundy(&mut self, _: &[Int]) -> Evaluated<Int> {
        Ok(self.0)
    }
}

/// Whether arbitrary values make the body false at several rows of the table's second half. That rules out
/// `grundy(n + 0) = grundy(n)` and the like.
pub(super) fn says_something(
    body: &Condition,
    table: &Table,
    fuel: &mut Fuel,
) -> Result<bool, Stop> {
    table.instance.evaluate(fuel, |evaluator| {
        let mut false_rows = 0;
        for (at, _) in table.rows().skip(table.values().len() / 2) {
            evaluator.set_all(&table.instance.game.coordinates, at);
            if let Ok(false) = evaluator.holds_with(body, &mut Arbitrary) {
                false_rows += 1;
            }
            if false_rows == MIN_FALSE_ROWS {
                return Ok(true);
            }
        }
        Ok(false)
    })
}

/// Whether the body would be true at the position if that had another value. If not, the values are not what is wrong.
pub(super) fn holds_for_some_value(
    body: &Condition,
    at: &[Int],
    table: &Table,
    fuel: &mut Fuel,
) -> Result<bool, Stop> {
    table.instance.evaluate(fuel, |evaluator| {
        evaluator.set_all(&table.instance.game.coordinates, at);
        let mut values: Vec<Int> = (0..SMALL_VALUES).collect();
        for term in terms([Part::Condition(body)]) {
            if let Ok(value) = evaluator.value(term) {
                values.extend([value.saturating_sub(1), value, value.saturating_add(1)]);
            }
        }
        let holds = |value| matches!(evaluator.holds_with(body, &mut Constant(value)), Ok(true));
        Ok(values.into_iter().any(holds))
    })
}

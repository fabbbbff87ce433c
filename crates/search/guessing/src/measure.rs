//! Picks the measure of an invariant, by trying each on small moves.

use crate::table::{SampleMove, Table};
use mexcert_problem::{Fuel, Problem, Stop, measures};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tree::Term;

/// The first of the measures that most moves lower, from some rows and from these other positions. An invariant for P
/// does not need them all to.
pub fn likeliest_measure(
    problem: &Problem,
    table: &mut Table,
    also: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Vec<Term>, Stop> {
    let moves = table.sample_moves(also, fuel)?;
    let mut best = Vec::new();
    let mut fewest = usize::MAX;
    for measure in measures(problem) {
        let count = count_not_lowering(table, &measure, &moves, fuel)?;
        if count < fewest {
            best = measure;
            fewest = count;
        }
        if count == 0 {
            break;
        }
    }
    Ok(best)
}

fn count_not_lowering(
    table: &Table,
    measure: &[Term],
    moves: &[SampleMove],
    fuel: &mut Fuel,
) -> Result<usize, Stop> {
    let instance = &table.instance;
    instance.evaluate(fuel, |evaluator| {
        let mut measure_at = |at: &[Int]| -> Vec<Option<Int>> {
            let values = measure
                .iter()
                .map(|term| instance.term_value(evaluator, term, at));
            values.collect()
        };
        let not_lowering = moves
            .iter()
            .filter(|m| measure_at(&m.to) >= measure_at(&m.from));
        Ok(not_lowering.count())
    })
}

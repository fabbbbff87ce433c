//! Grundy tables on random games, against the values that are found one position at a time by the definition.

use mexcert_problem::packing::pack;
use mexcert_problem::{Fuel, Problem, evaluator, full_budget};
use mexcert_table::Search;
use mexcert_tests::{checked, problem, seeded};
use mexcheck::certificate::Case;
use mexcheck::evidence::Evidence;
use mexcheck::evidence::grundy_table::GrundyTable;
use mexcheck::evidence::large_table::TupleBox;
use mexcheck_language::play::Followers;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use std::collections::{HashMap, HashSet};
use std::num::NonZeroU32;

/// Each part of a follower has a lower x, or the same x and a lower y. Some have a higher y.
const MOVES: [&str; 11] = [
    "(u, y) for max(x - 9, 0) <= u < x",
    "(x, v) for y - 7 <= v < y where 3 * v >= y",
    "(x - t, y - t) for 1 <= t <= 5",
    "(u, min(y, (u + 3) div 2)) for x - 6 <= u < x",
    "(x - s, y) for s in {1, 4, y + 2}",
    "(x - t, y) for 1 <= t <= 8 where t <= (x + y) div 3",
    "(a, y) + (x - 1 - a, y - 1) for 0 <= a <= min(x - 1, 4)",
    "(x div 2, y) + (x - 1, y div 2) + (x - 2, y) where x > 0",
    "(x - t, y + 1) for 2 <= t <= 3 where y < x",
    "(x - 1, y + 2) where y mod 7 = 0",
    "(x - 1, v) for y - 2 <= v <= y + 3 where v <= 20",
];

fn rules() -> impl Strategy<Value = String> {
    let positions = select(vec!["", "where y <= 2 * x + 9", "where (x + y) mod 5 != 3"]);
    (positions, subsequence(MOVES.to_vec(), 1..4)).prop_map(|(test, moves)| {
        format!(
            "game g position (x, y) {test} move {}",
            moves.join(" move ")
        )
    })
}

/// The values of a game by the definition, as far as they have been asked for.
struct Definition<'a> {
    problem: &'a Problem,
    known: HashMap<Vec<i128>, u16>,
}

impl Definition<'_> {
    /// One more than the value, or 0 for a tuple that is no position.
    fn number(&mut self, at: &[i128]) -> u16 {
        let game = &self.problem.statement.game;
        let budget = full_budget();
        let is_position =
            evaluator(game, &[], &budget).satisfies(&game.coordinates, at, &game.position);
        if is_position.unwrap() {
            self.value(at) + 1
        } else {
            0
        }
    }

    fn value(&mut self, at: &[i128]) -> u16 {
        if let Some(value) = self.known.get(at) {
            return *value;
        }
        let game = &self.problem.statement.game;
        let budget = full_budget();
        let mut evaluator = evaluator(game, &[], &budget);
        let mut followers = Followers::new(game, at);
        let mut reached = HashSet::new();
        while let Some(parts) = followers.next(&mut evaluator).unwrap() {
            reached.insert(parts.iter().fold(0, |sum, part| sum ^ self.value(part)));
        }
        let mex = (0..).find(|value| !reached.contains(value)).unwrap();
        self.known.insert(at.to_vec(), mex);
        mex
    }
}

fn count(value: u32) -> NonZeroU32 {
    NonZeroU32::new(value).unwrap()
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn the_search_lists_the_values_of_the_definition(rules in rules()) {
        let problem = problem(&format!("{rules} claim c: grundy >= 0"), "c", &[], Some(279));
        let case = Search::new(&problem, &[]).advance(&mut Fuel::unlimited()).unwrap();
        checked(&problem, &case).unwrap();
        let Evidence::GrundyTable(table) = case.evidence else {
            panic!("the evidence is not a Grundy table")
        };
        let tuple_box = TupleBox::in_order_of_cells(&table.sides);
        let numbers = table.packed.unpack(tuple_box.volume(), &full_budget()).unwrap();
        let mut definition = Definition { problem: &problem, known: HashMap::new() };
        for (cell, number) in numbers.into_iter().enumerate() {
            let at = tuple_box.tuple_at(cell);
            if number > 0 || at.iter().all(|x| *x <= 279) {
                prop_assert_eq!(number, definition.number(&at), "{:?}", at);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// The right values are accepted with any stride, and none of them can be changed.
    #[test]
    fn only_the_true_values_are_accepted(rules in rules(), stride in 1..5_u32, cell: Index, change in 1..4_u16) {
        let problem = problem(&format!("{rules} claim c: P(0, 0)"), "c", &[], None);
        let mut definition = Definition { problem: &problem, known: HashMap::new() };
        let sides = vec![count(7), count(40)];
        let tuple_box = TupleBox::in_order_of_cells(&sides);
        // A move raises y by at most 3 as it lowers x, so play stays among these.
        let is_listed = |at: &[i128]| 3 * at[0] + at[1] < 40;
        let tuples = (0..7 * 40).map(|cell| tuple_box.tuple_at(cell));
        let mut numbers: Vec<u16> = tuples.map(|at| if is_listed(&at) { definition.number(&at) } else { 0 }).collect();
        let answer = |numbers: &[u16]| {
            let table = GrundyTable { sides: sides.clone(), stride: count(stride), weights: vec![4, 1], packed: pack(numbers) };
            let case = Case { params: Some(vec![]), counterexample: None, evidence: Evidence::GrundyTable(table) };
            checked(&problem, &case).map(drop).map_err(|error| error.rule())
        };
        prop_assert_eq!(answer(&numbers), Ok(()));
        let listed: Vec<usize> = (0..numbers.len()).filter(|cell| numbers[*cell] > 0).collect();
        let cell = *cell.get(&listed);
        numbers[cell] = ((numbers[cell] - 1) ^ change) + 1;
        prop_assert_eq!(answer(&numbers), Err("mex"));
    }
}

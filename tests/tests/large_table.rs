//! Large tables on random games, against the definition of P and N applied one follower at a time.

use mexcert_problem::{Deadline, Fuel, Host, Problem, Stop, Threads};
use mexcert_table::Search;
use mexcert_tests::{checked, game, problem, seeded};
use mexcheck::Limits;
use mexcheck::certificate::Case;
use mexcheck::evidence::Evidence;
use mexcheck::evidence::large_table::{LargeTable, Template};
use mexcheck_language::budget::Budget;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::game::Move;
use mexcheck_language::play::Followers;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::Arc;

/// Moves that lower x, or keep x and lower y. The last two can raise y.
const MOVES: [&str; 14] = [
    "(u, y) for 0 <= u < x",
    "(x, v) for 0 <= v < y where 3 * v >= y",
    "(x - t, y - t) for 1 <= t <= min(x, y)",
    "(x - 2 * t, y - t) for 1 <= t <= x",
    "(u, min(y, (u + 3) div 2)) for 0 <= u < x",
    "(x - s, y) for s in {1, 4, y + 2}",
    "(x, y - s * s) for 1 <= s <= isqrt(y)",
    "(x - t * y, y) for 1 <= t <= x where y > 0",
    "(x, y div 3 + r) for 0 <= r <= 1 where y > 2",
    "(u, max(y - 2, 0)) for x - 3 <= u < x where (u + y) mod 3 != 1",
    "(x - t, if y mod 2 = 0 then y div 2 else y - 1) for 1 <= t <= 2",
    "(u, v) for u in {x - 1}, v in {y & x}",
    "(x - t, y + 1) for 2 <= t <= x where y < x",
    "(y, x - t) for 1 <= t <= 2 where y < x",
];

fn rules() -> impl Strategy<Value = String> {
    let positions = select(vec![
        "",
        "",
        "where y <= 2 * x + 9",
        "where (x + y) mod 5 != 3",
        "where x >= 2",
    ]);
    let play = select(vec!["normal", "normal", "misere"]);
    (positions, play, subsequence(MOVES.to_vec(), 1..4)).prop_map(|(test, play, moves)| {
        format!(
            "game g play {play} position (x, y) {test} move {}",
            moves.join(" move ")
        )
    })
}

struct Outcome {
    is_p: bool,
    has_follower: bool,
}

impl Outcome {
    /// Whether a large table lists the position.
    fn is_entry(&self) -> bool {
        self.is_p || !self.has_follower
    }
}

/// The outcome of each position with coordinates up to the bound. No move in `MOVES` raises the larger coordinate, and
/// each lowers the position in lexicographic order.
fn outcomes(problem: &Problem, bound: i128) -> BTreeMap<Vec<i128>, Outcome> {
    let game = &problem.statement.game;
    let budget = Budget::new(Limits::default());
    let mut evaluator = Evaluator::new(&budget);
    let mut known: BTreeMap<Vec<i128>, Outcome> = BTreeMap::new();
    for at in (0..=bound).flat_map(|x| (0..=bound).map(move |y| vec![x, y])) {
        if !evaluator
            .satisfies(&game.coordinates, &at, &game.position)
            .unwrap()
        {
            continue;
        }
        let mut has_follower = false;
        let mut has_reply = false;
        let mut followers = Followers::new(game, &at);
        while let Some(follower) = followers.next(&mut evaluator).unwrap() {
            has_follower = true;
            has_reply |= known[&follower[0]].is_p;
        }
        let is_p = !has_reply && (has_follower || !game.misere);
        known.insert(at, Outcome { is_p, has_follower });
    }
    known
}

/// The checked large table that the search finds, and its counterexample.
fn search(problem: &Problem, params: &[i128]) -> (LargeTable, Option<Vec<i128>>) {
    search_on(&Host::plain(), problem, params)
}

fn search_on(host: &Host, problem: &Problem, params: &[i128]) -> (LargeTable, Option<Vec<i128>>) {
    let mut search = Search::new(problem, params);
    let deadline = Deadline::never(host);
    let mut rounds =
        (0..10).map(|round| search.advance(&mut Fuel::new(500_000 << (2 * round), &deadline)));
    let case = rounds
        .find(|result| !matches!(result, Err(Stop::OutOfFuel)))
        .unwrap()
        .unwrap();
    checked(problem, &case).unwrap();
    let Evidence::LargeTable(table) = case.evidence else {
        panic!("the table is not a large one")
    };
    (table, search.counterexample().map(<[i128]>::to_vec))
}

fn count(value: u32) -> NonZeroU32 {
    NonZeroU32::new(value).unwrap()
}

/// Templates that try every start and every choice.
fn every_start(problem: &Problem, side: u32, stride: u32) -> Vec<Template> {
    let range = |name: &str, low: i32| [name.into(), low.to_string(), (side + 4).to_string()];
    let moves = problem.statement.game.moves.iter().enumerate();
    let template = |(index, game_move): (usize, &Move)| {
        let choices = if game_move.ranges.len() == 1 {
            "(c)"
        } else {
            "(x, y)"
        };
        let ranges = vec![range("c", -1), range("a", -1), range("b", -1)];
        Template {
            ranges,
            stride: count(stride),
            from: "(a, b)".into(),
            move_number: index + 1,
            choices: choices.into(),
        }
    };
    moves.map(template).collect()
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_search_lists_just_the_p_positions(rules in rules()) {
        let problem = problem(&format!("{rules} claim c: P or N"), "c", &[], Some(89));
        let (table, _) = search(&problem, &[]);
        let (height, mut cell) = (i128::from(table.sides[1].get()), 0);
        let mut listed = Vec::new();
        for gap in table.gaps {
            cell += i128::from(gap);
            listed.push(vec![cell / height, cell % height]);
        }
        listed.retain(|at| at.iter().all(|x| *x <= 89));
        listed.sort();
        let mut known = outcomes(&problem, 89);
        known.retain(|_, outcome| outcome.is_entry());
        prop_assert_eq!(listed, known.into_keys().collect::<Vec<_>>());
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// A right list proves the outcome of any position, and no edit of it proves the other outcome.
    #[test]
    fn only_true_outcomes_are_accepted(
        rules in rules(),
        strides in (1..5_u32, 1..5_u32),
        target: Index,
        edits in prop::collection::vec((any::<Index>(), 0..3), 0..3),
    ) {
        let named = |claim: &str| problem(&format!("{rules} claim c: {claim}"), "c", &[], None);
        let known = outcomes(&named("P(5, 5)"), 6);
        let (at, Outcome { is_p, .. }) = known.iter().nth(target.index(known.len())).unwrap();
        let cell = |at: &[i128]| (at[0] * 7 + at[1]) as i64;
        let proves = |is_p: bool, cells: &[i64]| {
            let problem = named(&format!("{}({}, {})", if is_p { "P" } else { "N" }, at[0], at[1]));
            let gaps = cells.iter().zip([0].iter().chain(cells)).map(|(cell, last)| cell - last).collect();
            let templates = every_start(&problem, 7, strides.1);
            let table = LargeTable { sides: vec![count(7); 2], stride: count(strides.0), templates, gaps };
            let case = Case { params: Some(vec![]), counterexample: None, evidence: Evidence::LargeTable(table) };
            checked(&problem, &case).map(drop).map_err(|error| error.to_string())
        };
        let entries = known.iter().filter(|(_, outcome)| outcome.is_entry());
        let mut cells: Vec<_> = entries.map(|(at, _)| cell(at)).collect();
        prop_assert_eq!(proves(*is_p, &cells), Ok(()));
        for (place, edit) in edits {
            let place = place.index(cells.len() + 1);
            match edit {
                0 => cells.insert(place, cell(at)),
                1 => cells.truncate(place),
                _ => cells.retain(|other| *other != cell(at)),
            }
        }
        prop_assert!(proves(!is_p, &cells).is_err());
    }
}

#[test]
fn a_counterexample_in_a_box_is_the_least() {
    let (_, counterexample) = search(
        &problem(&game("chocolate-bar-guesses"), "even", &[], None),
        &[16],
    );
    assert_eq!(counterexample.unwrap(), [113, 15, 128]);
    let named = format!(
        "{} claim named: P(30, 40, 54) and N(35, 35, 0) and P(1, 1, 0)",
        game("nim")
    );
    assert_eq!(
        search(&problem(&named, "named", &[], None), &[]).1.unwrap(),
        [35, 35, 0]
    );
}

#[test]
fn a_box_is_widened_for_moves_that_leave_it() {
    let (table, _) = search(
        &problem(&game("yama-nim"), "near_the_diagonal", &[], Some(200)),
        &[],
    );
    assert_eq!(table.sides, [count(202); 2]);
}

/// Runs each job on a thread of its own, and starts the last one first.
struct ThreadForEachJob;

impl Threads for ThreadForEachJob {
    fn count(&self) -> usize {
        usize::MAX
    }

    fn run(&self, jobs: usize, job: &(dyn Fn(usize) + Sync)) {
        std::thread::scope(|scope| {
            for index in (0..jobs).rev() {
                scope.spawn(move || job(index));
            }
        });
    }
}

#[test]
fn the_table_is_the_same_for_any_number_of_threads() {
    let problem = problem(&game("chocolate-bar-even"), "mirror", &[("k", 4)], Some(70));
    let table_on = |host: &Host| serde_json::to_string(&search_on(host, &problem, &[4]).0).unwrap();
    let many = Host {
        threads: Arc::new(ThreadForEachJob),
        ..Host::plain()
    };
    assert_eq!(table_on(&Host::plain()), table_on(&many));
}

#[test]
fn a_game_on_lists_gets_the_table_of_the_game_written_out() {
    let text = "game nim param n position (x[1..n]) move (x[i := u]) for 1 <= i <= n, 0 <= u < x[i] \
        claim c: P iff xor(x) = 0";
    let (on_lists, _) = search(&problem(text, "c", &[("n", 3)], Some(40)), &[3]);
    let (written_out, _) = search(&problem(&game("nim"), "bouton", &[], Some(40)), &[]);
    assert_eq!(on_lists.gaps, written_out.gaps);
}

#[test]
fn a_claim_in_a_box_may_use_recursion_and_consult_within_a_fold() {
    let text = "game wythoff position (x, y) \
        move (u, y) for 0 <= u < x move (x, v) for 0 <= v < y move (x - t, y - t) for 1 <= t <= min(x, y) \
        let rec a(m) = mex {a(i), a(i) + i for 0 <= i < m} \
        claim c: (max 0 <= i <= 3: (if P(x + i, y) then 3 - i else 0)) = 3 iff min(x, y) = a(abs(x - y))";
    let (table, counterexample) = search(&problem(text, "c", &[], Some(120)), &[]);
    assert_eq!(
        (table.sides, counterexample),
        (vec![count(124), count(121)], None)
    );
}

#[test]
fn a_job_too_large_for_memory_is_refused_with_its_size() {
    let problem = problem(&game("nim"), "bouton", &[], Some(9999));
    let Err(Stop::Unsuitable(reason)) = Search::new(&problem, &[]).advance(&mut Fuel::new(
        400_000_000,
        &Deadline::never(&Host::plain()),
    )) else {
        panic!("the job was not refused")
    };
    assert_eq!(
        reason.to_string(),
        "a table for its 1.0e12 or so positions would take about 232.8 GiB of memory"
    );
}

//! The search for tables at given parameter values, with the checker on what it finds.

use mexcert_problem::{Deadline, Fuel, Host, Problem, Stop};
use mexcert_schedule::{Options, Outcome};
use mexcert_table::Search;
use mexcert_tests::{checked, game, problem};
use mexcheck::evidence::Evidence;
use mexcheck::evidence::table::Entry;
use mexcheck::json::ints;
use std::time::Duration;

/// The checked evidence and the counterexample, found in rounds of growing fuel.
fn settle(problem: &Problem, params: &[i128]) -> Result<(Evidence, Option<Vec<i128>>), Stop> {
    let mut search = Search::new(problem, params);
    let deadline = Deadline::never(&Host::plain());
    let mut rounds =
        (0..9).map(|round| search.advance(&mut Fuel::new(100_000 << (2 * round), &deadline)));
    let case = rounds
        .find(|result| !matches!(result, Err(Stop::OutOfFuel)))
        .unwrap_or(Err(Stop::OutOfFuel))?;
    checked(problem, &case).unwrap();
    Ok((case.evidence, search.counterexample().map(<[i128]>::to_vec)))
}

fn entries(problem: &Problem, params: &[i128]) -> Vec<Entry> {
    let Ok((Evidence::Table(entries), _)) = settle(problem, params) else {
        panic!("no plain table")
    };
    entries
}

#[test]
fn the_published_table_has_its_eight_rows_and_only_what_they_need() {
    let entries = entries(
        &problem(&game("chocolate-bar"), "smallest_p", &[], None),
        &[5],
    );
    let tables: Vec<_> = entries
        .iter()
        .map(|entry| {
            if let Entry::P(table) = entry {
                table
            } else {
                panic!()
            }
        })
        .collect();
    let at: Vec<_> = tables.iter().map(|table| ints(&table.at)).collect();
    assert_eq!(at, [[0, 0, 0], [1, 0, 1], [2, 0, 2], [3, 0, 3], [4, 1, 3]]);
    let rows: Vec<_> = tables[4]
        .followers
        .iter()
        .map(|row| (ints(&row.at), row.reply[0].0))
        .collect();
    let followers = [
        [0, 0, 3],
        [1, 0, 3],
        [2, 1, 3],
        [3, 1, 3],
        [4, 0, 3],
        [4, 0, 0],
        [4, 1, 1],
        [4, 1, 2],
    ];
    assert_eq!(
        rows,
        followers
            .map(Vec::from)
            .into_iter()
            .zip([0, 1, 2, 3, 3, 0, 1, 2])
            .collect::<Vec<_>>()
    );
}

#[test]
fn counterexamples_are_least() {
    let cases: [(&str, &str, &[i128], &[i128]); 7] = [
        ("chocolate-bar-guesses", "conjecture_2", &[5], &[4, 2, 6]),
        (
            "chocolate-bar-guesses",
            "grundy_is_nim_sum",
            &[3],
            &[1, 1, 2],
        ),
        ("misere-nim", "normal_rule", &[], &[0, 0, 0]),
        ("amalgamation-nim", "as_in_nim", &[], &[2, 4, 6]),
        ("wythoff", "eight_fifths", &[], &[20, 33]),
        ("chomp-three-rows", "in_row_two", &[], &[2, 2, 2]),
        ("gale-nim", "examples", &[], &[3, 4, 5, 6]),
    ];
    for (name, claim, params, least) in cases {
        let (_, counterexample) = settle(&problem(&game(name), claim, &[], None), params).unwrap();
        assert_eq!(counterexample.as_deref(), Some(least), "{name}");
    }
}

#[test]
fn finite_claims_get_a_table() {
    let cases = [
        ("misere-nim", "bouton", Some(5)),
        ("misere-copies", "repeats", None),
        ("yama-nim", "values", Some(12)),
        ("lasker-nim", "values", Some(30)),
        ("kayles", "first_player_wins", Some(30)),
        ("stone-game", "examples", None),
    ];
    for (name, claim, up_to) in cases {
        assert_eq!(
            settle(&problem(&game(name), claim, &[], up_to), &[])
                .unwrap()
                .1,
            None,
            "{name}"
        );
    }
}

#[test]
fn a_far_out_claim_is_reached_at_once() {
    let text = "game g position (n) move (n div 2) where n > 0 claim c: N where n >= 1000000000000000000000";
    let (_, counterexample) = settle(&problem(text, "c", &[], None), &[]).unwrap();
    assert_eq!(counterexample, Some(vec![10_i128.pow(21)]));
}

#[test]
fn a_bound_only_limits_the_search_for_a_fails_claim() {
    let problem = problem(&game("chocolate-bar"), "false_at_5", &[], Some(3));
    let mut search = Search::new(&problem, &[5]);
    let Err(Stop::Unsuitable(reason)) = search.advance(&mut Fuel::unlimited()) else {
        panic!()
    };
    assert_eq!(
        (
            reason.to_string().as_str(),
            search.seen().map(|seen| seen.bound)
        ),
        (
            "no counterexample has all its coordinates at most 3",
            Some(3)
        )
    );
}

const NIM_ON_LISTS: &str =
    "game nim param n position (x[1..n]) move (x[i := u]) for 1 <= i <= n, 0 <= u < x[i]";

#[test]
fn a_game_on_lists_gets_a_table_at_any_length() {
    let text = format!(
        "{NIM_ON_LISTS} claim c: grundy(sorted(x)) = xor(x) and (P iff all j: digit(xor(x), 2, j) = 0)"
    );
    for (length, positions) in [(0, 1), (1, 4), (3, 64)] {
        let problem = problem(&text, "c", &[("n", length)], Some(3));
        assert_eq!(entries(&problem, &[length]).len(), positions);
    }
}

fn on_one_heap(claim: &str, up_to: Option<i128>) -> Result<Option<Vec<i128>>, Stop> {
    let text = format!("game g position (n) move (n - 1) {claim}");
    Ok(settle(&problem(&text, "c", &[], up_to), &[])?.1)
}

#[test]
fn a_position_at_which_the_body_does_not_end_hides_no_counterexample() {
    let endless = [
        "claim c: n != 70 and (all m >= n: P(m) or P(m + 1))",
        "claim c: n != 70 and (all i: fib(i + 2) = fib(i + 1) + fib(i))",
        "let rec up(m) = up(m + 1) claim c: n != 70 and (n != 3 or up(n) = 0)",
    ];
    for claim in endless {
        assert_eq!(on_one_heap(claim, None).unwrap(), Some(vec![70]), "{claim}");
    }
}

#[test]
fn a_position_that_is_only_slow_is_decided_in_the_end() {
    let slow_at_two = "exists m: m mod 100000 = (if n = 2 then 99999 else 0)";
    let least = on_one_heap(
        &format!("claim c: ({slow_at_two}) and n != 2 and n != 5"),
        None,
    );
    assert_eq!(least.unwrap(), Some(vec![2]));
    assert_eq!(
        on_one_heap(&format!("claim c: {slow_at_two}"), Some(9)).unwrap(),
        None
    );
}

#[test]
fn one_undecided_position_leaves_a_finite_claim_unsettled() {
    let claim = "let rec double(m) = double(2 * m) claim c: n != 3 or double(n) = 0";
    let Err(Stop::Unsuitable(reason)) = on_one_heap(claim, Some(9)) else {
        panic!("the search did not give up")
    };
    assert_eq!(
        reason.to_string(),
        "in the recursion for `double(n)`, `2 * m` needs more than 127 bits"
    );
}

#[test]
fn a_small_counterexample_does_not_wait_for_a_full_turn_of_automata() {
    let path = mexcert_tests::path("tests/inputs/faults/slow-refutation.game");
    let question =
        mexcert_tests::question(&std::fs::read_to_string(path).unwrap(), "main", &[], None);
    let options = Options {
        rounds: 2,
        ..Options::new(&Host::plain(), Duration::MAX)
    };
    let Ok(Outcome::Settled(settled)) = mexcert_schedule::settle(&question, &options) else {
        panic!("two rounds do not settle the claim")
    };
    assert_eq!(settled.counterexample.unwrap().positions, [[5, 13, 8]]);
}

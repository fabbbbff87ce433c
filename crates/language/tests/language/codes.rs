//! A statement with codes means the same as the statement at each length.

use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::{Budget, Limits};
use mexcheck_language::code::{NO_CODE, code, entry};
use mexcheck_language::error::{ConsultError, Result};
use mexcheck_language::evaluate::{Evaluator, Oracle};
use mexcheck_language::play::Followers;
use mexcheck_language::statement::{Narrowing, Statement};
use mexcheck_language::syntax::Grammar;
use mexcheck_language::tree::{Term, Values};
use std::collections::BTreeSet;

const LONGEST: usize = 3;
const GREATEST: Int = 2;
/// The codes up to this hold every list that a range of these tests has.
const LAST_CODE: Int = 1 << 12;

const BODIES: [&str; 16] = [
    "xor(x) = p",
    "x[p] = 1",
    "x[n] >= x[1]",
    "max(x) = p",
    "sum(x[p := 2, 1 := 0]) = 3",
    "sorted(x)[p] = 1",
    "sorted([h - p for h in x])[1] < 0",
    "x = sorted(x)",
    "x = [x[n + 1 - i] for 1 <= i <= n]",
    "x != [1, 2]",
    "(least h in x: h >= p) = 2",
    "grundy(x[1 := x[1] - p], 0) = 2",
    "grundy([h for h in x], p) < grundy(sorted(x), p)",
    "P([1 for 1 <= i <= p], 0)",
    "P([1, 6 div p], 1)",
    "N(if p = 1 then x else [2], p)",
];

const MOVES: [&str; 12] = [
    "(x[i := u], p) for 1 <= i <= n, 0 <= u < x[i]",
    "(x[i := x[i] - 2], p) for 1 <= i <= n",
    "(x[i := 0], p) for 1 <= i <= p",
    "(x[1 := -1], 1 div p)",
    "([0 for 1 <= i <= p], 0)",
    "(sorted(x[i := 0]), h) for 1 <= i <= n, h in x",
    "(y, p) for 0 <= y <= x where y != x",
    "(y, 0) for [h - 1 for h in x] <= y <= p",
    "(y, y[1]) for x <= y <= [2 for 1 <= i <= p]",
    "(y, p) for 0 <= y <= x[p := 1]",
    "(y, p) for 1 div p <= y <= x",
    "(x[1 := 0], 0) + (x, p - 1) where n >= 1",
];

fn lists(length: usize) -> Vec<Vec<Int>> {
    let mut lists = vec![Vec::new()];
    for _ in 0..length {
        let longer = |list: &Vec<Int>| {
            (0..=GREATEST)
                .map(|last| [list, &[last][..]].concat())
                .collect::<Vec<_>>()
        };
        lists = lists.iter().flat_map(longer).collect();
    }
    lists
}

/// One position in both readings. The code goes on past the end of the list.
struct Pair {
    length: usize,
    flat: Vec<Int>,
    coded: Vec<Int>,
}

fn for_each_position(
    source: &str,
    up_to: Option<Int>,
    mut compare: impl FnMut(&Statement, &Statement, &Pair),
) {
    let open = Narrowing {
        set: Vec::new(),
        up_to,
    };
    let coded = Statement::with_codes(source, Grammar::Second, &open).unwrap();
    for length in 0..=LONGEST {
        let set = Narrowing {
            set: vec![("n".into(), length as Int)],
            up_to,
        };
        let flat = Statement::new(source, Grammar::Second, &set).unwrap();
        for list in lists(length) {
            for p in 0..=GREATEST {
                let pair = Pair {
                    length,
                    flat: [&list, &[p][..]].concat(),
                    coded: vec![code(&[&list, &[5, 1][..]].concat()).unwrap(), p],
                };
                compare(&flat, &coded, &pair);
            }
        }
    }
}

fn decoded(at: &[Int], length: usize) -> Vec<Int> {
    let entries = (1..=length).map(|index| entry(at[0], index as Int));
    entries.chain([at[1]]).collect()
}

/// Gives each position a value that depends on all its entries. It decodes them first, if it has a length.
struct Weights(Option<usize>);

impl Oracle for Weights {
    fn is_p(&mut self, at: &[Int]) -> Result<bool> {
        Ok(self.grundy(at)? % 2 == 0)
    }

    fn grundy(&mut self, at: &[Int]) -> Result<Int> {
        if at.iter().any(|coordinate| *coordinate < 0) {
            return Err(ConsultError::Unknown(at.to_vec()).into());
        }
        let flat = self.0.map_or(at.to_vec(), |length| decoded(at, length));
        Ok((1..).zip(flat).map(|(weight, entry)| weight * entry).sum())
    }
}

fn evaluator<'a>(
    statement: &Statement,
    length: usize,
    at: &[Int],
    budget: &'a Budget,
) -> Evaluator<'a> {
    let mut evaluator = Evaluator::new(budget);
    evaluator.set_all(&statement.game.params, &[length as Int]);
    evaluator.set_all(&statement.game.coordinates, at);
    evaluator
}

#[test]
fn a_code_has_its_entries_and_then_zeros() {
    assert_eq!(code(&[1, 2]), Some(13));
    for list in lists(LONGEST) {
        let held = code(&list).unwrap();
        let entries: Vec<Int> = (0..=LONGEST as Int + 1)
            .map(|index| entry(held, index))
            .collect();
        assert_eq!(entries, [&[0], &list[..], &[0]].concat());
    }
    assert_eq!(code(&[3, -1]), Some(NO_CODE));
    assert_eq!(entry(NO_CODE, 1), 0);
    assert_eq!(code(&[100, 100]), None);
    assert_eq!((entry(Int::MAX, 1), entry(Int::MAX, Int::MAX)), (127, 0));
}

#[test]
fn a_claim_has_the_same_value_and_is_undefined_in_the_same_places() {
    let budget = Budget::new(Limits::default());
    for body in BODIES {
        let source = format!("game g param n position (x[1..n], p) claim c: {body}");
        let mut values = BTreeSet::new();
        for_each_position(&source, Some(1), |flat, coded, pair| {
            let value = |statement: &Statement, at, mut oracle| {
                let mut evaluator = evaluator(statement, pair.length, at, &budget);
                let is_covered = evaluator.holds(&statement.covers).unwrap();
                (
                    is_covered,
                    evaluator
                        .holds_with(&statement.claim.body, &mut oracle)
                        .ok(),
                )
            };
            let expected = value(flat, &pair.flat, Weights(None));
            let found = value(coded, &pair.coded, Weights(Some(pair.length)));
            assert_eq!(found, expected, "{body} at {:?}", pair.flat);
            values.insert(expected.1);
        });
        assert!(values.len() > 1, "{body} has one value everywhere");
    }
}

fn followers(statement: &Statement, length: usize, at: &[Int]) -> Option<BTreeSet<Vec<Vec<Int>>>> {
    let mut game = statement.game.clone();
    for range in game.moves.iter_mut().flat_map(|each| &mut each.ranges) {
        if let Values::From(low) = &range.values {
            range.values = Values::Between(low.clone(), Term::number(LAST_CODE));
        }
    }
    let budget = Budget::new(Limits::default());
    let mut evaluator = evaluator(statement, length, at, &budget);
    let mut followers = Followers::new(&game, at);
    let mut found = BTreeSet::new();
    while let Some(parts) = followers.next(&mut evaluator).ok()? {
        found.insert(parts);
    }
    Some(found)
}

#[test]
fn a_move_has_the_same_followers_and_is_undefined_in_the_same_places() {
    for played in MOVES {
        let source = format!("game g param n position (x[1..n], p) move {played} claim c: P");
        for_each_position(&source, None, |flat, coded, pair| {
            let as_lists = |parts: Vec<Vec<Int>>| {
                parts
                    .iter()
                    .map(|part| decoded(part, pair.length))
                    .collect()
            };
            let found = followers(coded, pair.length, &pair.coded);
            let found = found.map(|all| all.into_iter().map(as_lists).collect());
            assert_eq!(
                found,
                followers(flat, pair.length, &pair.flat),
                "{played} at {:?}",
                pair.flat
            );
        });
    }
}

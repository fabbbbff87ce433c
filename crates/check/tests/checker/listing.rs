//! The listing of the tuples that satisfy a condition.

use mexcheck::budget::Budget;
use mexcheck::certificate::Text;
use mexcheck::evaluate::Machine;
use mexcheck::statement::{Statement, show};
use mexcheck::{Limits, cover};

fn statement(condition: &str) -> Statement {
    let source = vec![format!(
        "game g position (x, y) claim c: P where {condition}"
    )];
    Statement::new(&Text {
        source,
        ..Text::default()
    })
    .unwrap()
}

/// The pairs that satisfy a condition, by the checker's listing.
fn listed(condition: &str) -> Result<Vec<String>, String> {
    let statement = statement(condition);
    let (budget, mut found) = (Budget::new(Limits::default()), Vec::new());
    let mut note = |_: &mut Machine, at: &[i128]| {
        found.push(at.to_vec());
        Ok(())
    };
    cover::each(
        &mut Machine::new(&budget),
        &statement.free,
        &statement.covers,
        &mut note,
    )
    .map_err(|error| error.rule().to_string())?;
    found.sort();
    Ok(found.iter().map(|at| show(at)).collect())
}

#[test]
fn listing_misses_no_tuple() {
    #[rustfmt::skip]
    let terms = [
        "x - y", "y - x", "x * y", "(x - 5) * y", "x * (y - 5)", "x div (y + 1)", "(x - 9) div (y + 1)", "x mod (y + 1)",
        "min(x, y - 3)", "max(x - 3, y)", "pow(x + 1, y)", "pow(x, y)", "pow(x - 2, y)", "isqrt(x + y)", "bit_length(x)",
        "floor_phi(y)", "popcount(x)", "odd_part(x + 1)", "gcd(x, y)", "x xor y", "(if x < y then x else 9 - y)",
        "(sum x <= u <= y: u - 4)", "(count u in {x, y}: u = 3)", "(if (exists x <= u <= y: u = 6) then 2 else 0)",
        "(if x = 3 iff y < 5 then 2 else 0)", "(if x = 3 or not y < 5 then 2 else 0)",
    ];
    for term in terms {
        for test in ["= 0", "= 2", "<= -1", "<= 3", ">= 4", "!= 1"] {
            let condition = format!("{term} {test}");
            let pairs = (0..10).flat_map(|x| (0..10).map(move |y| [x, y]));
            let (Statement { free, covers, .. }, budget) =
                (statement(&condition), Budget::new(Limits::default()));
            let is_true =
                |at: &[i128; 2]| Machine::new(&budget).satisfies(&free, at, &covers).unwrap();
            let expected = pairs.filter(is_true).map(|at| show(&at)).collect();
            assert_eq!(
                listed(&format!("x < 10 and y < 10 and {condition}")),
                Ok(expected),
                "{condition}"
            );
        }
    }
}

#[test]
fn listing_sees_bounds_in_any_form() {
    #[rustfmt::skip]
    let cases = [
        ("x + y <= 2", 6), ("max(x, y) < 3", 9), ("x <= y and y <= 2", 6), ("x = y and not y > 4", 5),
        ("x in {3, 1000000000000} and y = 7", 2), ("(x + 1) * (y + 1) <= 4", 8), ("x div 2 + isqrt(y) = 0", 2),
        ("pow(2, x) + bit_length(y) <= 2", 3), ("min(x, 5) + (x mod 2) + floor_phi(y) < 2", 2),
        ("(all 2 <= d < x: x mod d != 0) and x < 6 and y = 0", 5), ("if y = 0 then x < 2 else y < 0", 2),
        ("if x > 1 then x < 0 else y = 0", 2), ("x - y <= 0 and 2 - y >= 0", 6), ("x + (5 xor 6) <= 4 and y = 0", 2),
        ("(not (x > 1 or y > 0)) iff 1 = 1", 2),
    ];
    for (condition, count) in cases {
        assert_eq!(
            listed(condition).map(|found| found.len()),
            Ok(count),
            "{condition}"
        );
    }
    for condition in [
        "x < 3",
        "x = y",
        "x * y <= 4",
        "min(x, y) < 1",
        "x mod 2 = 0 and y = 0",
        "x div (y + 1) = 0 and x = 3",
    ] {
        assert_eq!(listed(condition), Err("finite".into()), "{condition}");
    }
}

#[test]
fn a_condition_that_may_go_either_way_is_from_false_to_true() {
    for condition in ["x = y", "not x <= y", "x = 0 iff y = 0"] {
        let known = &mut vec![(Some(0), Some(5)); 2];
        assert_eq!(
            cover::interval(&statement(condition).claim.domain, known),
            Some((Some(0), Some(1))),
            "{condition}"
        );
    }
}

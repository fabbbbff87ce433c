//! Lemmas guessed about a slack s, whose bound is `y <= A div K`.
//!
//! A move that lowers the coordinate that was solved for clips y, and lands on the formula just where `0 <= s < K`. The
//! guesses say that exactly one y is like that, and which values s skips. Small values weed out the false ones, and
//! only those that are proved are kept.

use crate::book::Book;
use crate::failure::Failure;
use crate::slack::{Slack, slacks};
use crate::text::free_name;
use mexcert_problem::{Fuel, Stop, full_budget};
use mexcheck_language::arithmetic::Int;
use mexcheck::invariant::Formula;

/// Guesses lemmas that go with the formula of an invariant, unless the book has some of its own.
pub fn propose(book: &mut Book, formula: &Formula, fuel: &mut Fuel) -> Result<(), Stop> {
    if book.has_own_lemmas() {
        return Ok(());
    }
    let (game, budget) = (&book.problem.statement.game, full_budget());
    let mut scope = book.scope.clone();
    scope.show(&game.coordinates)?;
    let formula = match formula {
        Formula::P(text) => scope.condition(text)?,
        Formula::Grundy(text) => scope.term(text)?,
    };
    let slacks = book
        .normalizer(&budget)
        .and_then(|mut normalizer| slacks(&mut normalizer, &mut scope, game, &formula));
    slacks
        .unwrap_or_default()
        .iter()
        .try_for_each(|slack| guess_about(slack, book, fuel))
}

/// Adds to the book those guesses that can be proved.
fn guess_about(slack: &Slack, book: &mut Book, fuel: &mut Fuel) -> Result<(), Stop> {
    let mut scope = book.scope.clone();
    slack.vars.iter().for_each(|name| drop(scope.bind(name)));
    let (s, v) = (book.free_abbreviation("s"), free_name(&mut scope, "v"));
    let (y, k, vars) = (&slack.vars[0], &slack.divisor, slack.vars.join(", "));
    let others = slack.vars[1..].join(", ");
    book.abbreviate(&format!("let {s}({vars}) = {}", slack.term))?;
    let (here, there) = (format!("{s}({vars})"), format!("{s}({v}, {others})"));

    let mut guess = |name: &str, vars: &str, premises: &[String], statement: String| {
        let premise = if premises.is_empty() {
            String::new()
        } else {
            format!(" for {}", premises.join(" and "))
        };
        book.minor.extend(
            statement
                .starts_with(&here)
                .then(|| format!("{s}_{name}"))
                .filter(|_| premises.is_empty()),
        );
        match book.guess(
            &format!("lemma {s}_{name}({vars}){premise}: {statement} by induction on {vars}"),
            fuel,
        ) {
            Err(Failure::Stop(stop)) => Err(stop),
            result => Ok(result),
        }
    };
    let mut parity = None;
    for (name, remainder) in [("is_even", 0), ("is_odd", 1)] {
        parity = parity.or(
            guess(name, &vars, &[], format!("{here} mod 2 = {remainder}"))?
                .ok()
                .map(|()| remainder),
        );
    }
    let near_zero = (-2..=2)
        .filter(|c: &Int| parity.is_none_or(|parity| c.rem_euclid(2) == parity))
        .map(|c| c.to_string());
    let near_divisor =
        ["- 2", "- 1", "+ 0", "+ 1"].map(|shift| format!("{k} {shift}").replace(" + 0", ""));
    for (number, value) in (1..).zip(near_zero.chain(near_divisor)) {
        drop(guess(
            &format!("skips_{number}"),
            &vars,
            &[],
            format!("{here} != {value}"),
        )?);
    }
    // Small divisors are often exceptions, and so are values that no position has.
    let floors = if slack.floors.is_empty() {
        &[&[][..]][..]
    } else {
        &[&[][..], &slack.floors]
    };
    let mut narrowed = |name: &str, vars: &str, premises: &[String], statement: String| {
        for (floors, least) in floors
            .iter()
            .flat_map(|floors| (1..=8).map(move |least| (floors, least)))
        {
            let large = Vec::from_iter((least > 1).then(|| format!("{k} >= {least}")));
            match guess(
                name,
                vars,
                &[&large, *floors, premises].concat(),
                statement.clone(),
            )? {
                Err(Failure::False(_) | Failure::NoWitness(_)) => {}
                result => return Ok::<_, Stop>(result.is_ok()),
            }
        }
        Ok(false)
    };
    // An induction may need the lemma a little further down than the game does.
    for lowest in [0, -1, -2] {
        let premises = [format!("{y} < {v}"), format!("{there} >= {lowest}")];
        if narrowed(
            "falls",
            &format!("{v}, {vars}"),
            &premises,
            format!("{here} >= {k}"),
        )? {
            break;
        }
    }
    narrowed(
        "is_tight",
        &others,
        &[],
        format!("exists {v}: 0 <= {there} < {k}"),
    )
    .map(drop)
}

//! The product's parser, evaluator, intervals and printer against the tests' own terms.

use crate::dice::{Dice, Vocabulary};
use crate::judge::Finding;
use crate::puzzle::Puzzle;
use crate::term::{Int, Term};
use crate::trial::Trial;
use crate::value::{Gap, Value, named, plain};
use mexcert_notation::{print_condition, print_term};
use mexcert_problem::budget;
use mexcheck::Limits;
use mexcheck_language::error::Error;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::interval::{Bounds, Interval, Truth};
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree;

const NAMES: [char; 2] = ['x', 'y'];
/// Sizes at which machine integers end.
const EDGES: [u32; 7] = [31, 32, 53, 63, 64, 100, 126];
/// The product reads `a < b` as `not b <= a`, so it may enter a long range in b where the naive side has
/// already found a undefined.
const WORK_IF_UNDEFINED: u64 = 10_000_000;

#[test]
fn formulas_have_the_naive_values_which_intervals_hold_and_printing_keeps() {
    let trial = Trial::run(1000, |dice, trial| {
        let words = Vocabulary {
            risky: dice.percent(50),
            ..Vocabulary::default()
        };
        let lets = Puzzle {
            lets: dice.lets(&words),
            ..Puzzle::default()
        };
        let (words, depth) = (
            Vocabulary {
                lets: true,
                ..words.with(&NAMES)
            },
            dice.pick(&[1, 1, 2, 3]),
        );
        let is_condition = dice.percent(50);
        let mut term = if is_condition {
            dice.condition(&words, depth)
        } else {
            dice.term(&words, depth)
        };
        if dice.percent(30) {
            // The generator keeps exponents small, for the sake of the games.
            term = term.map(&mut |term| match term.parts() {
                [base, _] if term.head() == "pow" => term!("(pow {base} y)"),
                _ => term,
            });
        }
        trial.attempt(
            || format!("{}\n{}", lets.lines().join("\n"), term.text()),
            |trial| compare(dice, &lets, &term, is_condition, trial),
        );
    });
    ["values", "undefined values", "values in an interval"]
        .iter()
        .for_each(|what| trial.assert_met(what));
}

fn compare(
    dice: &mut Dice,
    lets: &Puzzle,
    term: &Term,
    is_condition: bool,
    trial: &mut Trial,
) -> Finding {
    let mut scope = Scope::default();
    let vars = NAMES.map(|name| scope.bind(&name.to_string()).unwrap());
    let bare = scope.clone();
    lets.lets.iter().for_each(|(call, body)| {
        scope
            .abbreviate(&format!("{} = {}", call.text(), body.text()))
            .unwrap()
    });
    let read = |mut scope: Scope, text: &str| {
        Formula::read(&mut scope, text, is_condition)
            .map(|formula| (formula.print(&scope), formula))
            .map_err(|error| format!("{error}, in {text}"))
    };
    let (printed, parsed) = read(scope, &term.text())?;
    let (_, reread) = read(bare, &printed)?;
    require!(
        reread.size() <= 2 * parsed.size(),
        "it grows when printed as {printed}"
    );

    let term = lets.written_out(term);
    for _ in 0..8 {
        let at = NAMES.map(|_| number(dice));
        let naive = plain(&term, &mut named(NAMES, &at));
        if naive == Err(Gap::Beyond) {
            continue;
        }
        let work = if naive.is_ok() {
            Limits::default().work
        } else {
            WORK_IF_UNDEFINED
        };
        for (formula, text) in [(&parsed, "as typed"), (&reread, &printed)] {
            let found = evaluate(formula, &vars, &at, work);
            require!(
                found == naive || found == Err(Gap::Beyond),
                "at {at:?} it is {naive:?}, not {found:?}: {text}"
            );
        }
        trial.count(if naive.is_ok() {
            "values"
        } else {
            "undefined values"
        });

        let mut end = |at: Int, sign: Int| {
            dice.percent(80)
                .then(|| at + sign * dice.pick(&[0, 0, 1, 3]))
        };
        let sides = at.map(|at| Interval {
            low: end(at, -1),
            high: end(at, 1),
        });
        let mut bounds = Bounds::default();
        for (var, side) in vars.into_iter().zip(sides) {
            bounds.set(var, side);
        }
        if let Some(Interval { low, high }) = parsed.interval(&mut bounds) {
            let is_inside =
                |value| low.is_none_or(|low| low <= value) && high.is_none_or(|high| value <= high);
            require!(
                naive.is_ok_and(is_inside),
                "at {at:?} in {sides:?} it is {naive:?}, outside {:?}",
                (low, high)
            );
            trial.count("values in an interval");
        }
    }
    Ok(())
}

fn number(dice: &mut Dice) -> Int {
    let near = if dice.percent(20) {
        dice.pick(&[1, 1, -1]) * (1 << dice.pick(&EDGES))
    } else {
        0
    };
    near + dice.between(-3, 6)
}

fn evaluate(formula: &Formula, vars: &[usize], at: &[Int], work: u64) -> Value {
    let budget = budget(work);
    let mut evaluator = Evaluator::new(&budget);
    evaluator.set_all(vars, at);
    let value = match formula {
        Formula::Term(term) => evaluator.value(term),
        Formula::Condition(condition) => evaluator.holds(condition).map(Int::from),
    };
    value.map_err(|error| {
        if error.fault().rule() == "undefined" {
            Gap::Undefined
        } else {
            Gap::Beyond
        }
    })
}

/// The product's tree. As on the naive side, a condition has the value 1 or 0.
enum Formula {
    Term(tree::Term),
    Condition(tree::Condition),
}

impl Formula {
    fn read(scope: &mut Scope, text: &str, is_condition: bool) -> Result<Formula, Error> {
        if is_condition {
            scope.condition(text).map(Formula::Condition)
        } else {
            scope.term(text).map(Formula::Term)
        }
    }

    fn print(&self, scope: &Scope) -> String {
        match self {
            Formula::Term(term) => print_term(term, scope),
            Formula::Condition(condition) => print_condition(condition, scope),
        }
    }

    fn size(&self) -> u64 {
        match self {
            Formula::Term(term) => term.size(),
            Formula::Condition(condition) => condition.size(),
        }
    }

    fn interval(&self, bounds: &mut Bounds) -> Option<Interval> {
        match self {
            Formula::Term(term) => bounds.interval(term),
            Formula::Condition(condition) => Some(match bounds.truth(condition)? {
                Truth::Always => Interval::point(1),
                Truth::Never => Interval::point(0),
                Truth::Either => Interval::between(0, 1),
            }),
        }
    }
}

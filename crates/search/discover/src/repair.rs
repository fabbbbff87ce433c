//! After a refutation: the nearest claim that small positions do not refute.

use crate::classes;
use crate::clock::Clock;
use crate::conjecture::{Conjecture, ForClause};
use crate::desk::{Claim, Desk, Effort};
use crate::edits::Edits;
use mexcert_guessing::{Subject, Table, formula};
use mexcert_schedule::{Counterexample, Options};
use mexcert_problem::expr::{has_op, subexpressions};
use mexcert_problem::{Fuel, Problem, Stop};
use mexcert_notation::GameFile;
use mexcheck_language::arithmetic::Int;
use mexcheck::language::{Expr, Kind, Op};
use mexcheck::obligation::and;
use std::time::Duration;

/// Parameter values at which a repair is tested, and the rows of each table.
const SAMPLES: usize = 4;
const ROWS: usize = 2500;
/// Fuel for each table, and for each kind of repair.
const FUEL: u64 = 80_000_000;
/// The most of the search that the proof of a repair may take.
const EFFORT: Effort = Effort {
    rounds: 5,
    patience: Duration::from_secs(10),
};
/// So many repairs that the search refutes may be passed over.
const MAX_REFUTED: usize = 2;

/// The kinds of repair, in order of preference.
enum Remedy {
    /// The claim with a constant or two changed.
    Constants,
    /// A formula read off the table.
    Formula,
    /// The claim without its smallest positions.
    Eventually,
    Weaker,
}

/// A claim near the refuted one that holds well beyond its counterexample. It ranges over the same parameter values.
pub fn repair(
    file: &GameFile,
    problem: &Problem,
    counterexample: &Counterexample,
    options: &Options,
) -> Option<Claim> {
    let statement = &problem.statement;
    let claim = &statement.claim;
    if claim.fails || statement.free.is_empty() {
        return None;
    }
    let clock = Clock::start(options.timeout);
    let mut tables = tables(problem, counterexample, clock).ok()?;
    let edits = Edits::new(&claim.body, &tables[0].instance.coordinates());
    let mut for_clause = ForClause::fixed(problem);
    if problem.text.set.len() < statement.game.params.len() {
        for_clause.condition = and([claim.params.clone(), for_clause.condition]);
    }
    let (desk, name, mut refuted) = (
        Desk {
            file,
            problem,
            options,
            clock,
        },
        format!("{}_repaired", claim.name),
        0,
    );
    let within = |body| Conjecture {
        body,
        domain: claim.domain.clone(),
    };
    for remedy in [
        Remedy::Constants,
        Remedy::Formula,
        Remedy::Eventually,
        Remedy::Weaker,
    ] {
        let fuel = &mut clock.fuel(FUEL);
        let nearby: Box<dyn Iterator<Item = Conjecture>> = match remedy {
            Remedy::Constants => Box::new(edits.exact().map(within)),
            Remedy::Formula => {
                Box::new(described(problem, counterexample, &tables[0], fuel).into_iter())
            }
            Remedy::Eventually => Box::new(eventually(problem, &mut tables, fuel).into_iter()),
            Remedy::Weaker => Box::new(edits.weaker().map(within)),
        };
        for conjecture in nearby {
            match survives(&conjecture, &mut tables, fuel) {
                Ok(true) => {}
                Ok(false) => continue,
                Err(_) => break,
            }
            let stated = desk.state(&name, &for_clause, &conjecture)?;
            match desk.submit(stated, desk.seen(tables.iter()), EFFORT).ok()? {
                None if refuted < MAX_REFUTED => refuted += 1,
                found => return found,
            }
        }
    }
    None
}

/// Tables of the positions that the claim covers. The first reaches past the counterexample.
fn tables(
    problem: &Problem,
    counterexample: &Counterexample,
    clock: Clock,
) -> Result<Vec<Table>, Stop> {
    let claim = &problem.statement.claim;
    let has_grundy = has_op(&claim.body, &[Op::Grundy]);
    let subject = if has_grundy {
        Subject::Grundy
    } else {
        Subject::Outcome
    };
    let refuting: Vec<Int> = counterexample
        .params
        .iter()
        .map(|(_, value)| *value)
        .collect();
    let largest = counterexample
        .positions
        .iter()
        .flatten()
        .copied()
        .max()
        .unwrap_or(0);
    let mut samples = classes::samples(problem, SAMPLES)?;
    samples.retain(|params| *params != refuting);
    let mut tables = Vec::new();
    for params in [refuting].into_iter().chain(samples) {
        let (mut table, mut fuel) = (
            Table::new(problem, &params, subject, &claim.domain),
            clock.fuel(FUEL),
        );
        while tables.is_empty() && table.limit() <= largest.saturating_add(largest / 4) {
            table.grow(&mut fuel)?;
        }
        table.fill(ROWS, &mut fuel)?;
        tables.push(table);
    }
    Ok(tables)
}

fn survives(conjecture: &Conjecture, tables: &mut [Table], fuel: &mut Fuel) -> Result<bool, Stop> {
    fuel.burn(300 * conjecture.body.size())?;
    for table in tables.iter_mut() {
        if !conjecture.fits(table, fuel)? {
            return Ok(false);
        }
    }
    says_something(&conjecture.body, &tables[0], fuel)
}

/// Whether arbitrary values in place of the true ones make the body false at several rows, up to the last ones. That
/// rules out `grundy(n + 0) = grundy(n)` and the like.
fn says_something(body: &Expr, table: &Table, fuel: &mut Fuel) -> Result<bool, Stop> {
    let mut arbitrary = |op, at: &[Int]| {
        let hash = at.iter().fold(1_u64, |hash, x| {
            (hash ^ *x as u64)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                .rotate_left(23)
        });
        Ok(Int::from(if op == Op::P { hash % 2 } else { hash % 64 }))
    };
    table.instance.evaluate(fuel, |machine| {
        let mut is_false = |at: &[Int]| {
            machine.set_all(&table.instance.game.coordinates, at);
            machine
                .consulting(body, &mut arbitrary)
                .is_ok_and(|value| value == 0)
        };
        Ok(table
            .rows()
            .skip(table.values().len() / 2)
            .filter(|(at, _)| is_false(at))
            .nth(3)
            .is_some())
    })
}

/// A formula for the values, if the claim is about the value of the current position alone, and is wrong about it.
fn described(
    problem: &Problem,
    counterexample: &Counterexample,
    table: &Table,
    fuel: &mut Fuel,
) -> Option<Conjecture> {
    let (claim, current) = (&problem.statement.claim, table.instance.coordinates());
    if claim
        .body
        .has(&|kind| matches!(kind, Kind::Op(Op::P | Op::Grundy, at) if *at != current))
    {
        return None;
    }
    let at = counterexample.positions.first()?;
    if !holds_for_some_value(&claim.body, at, table, fuel).ok()? {
        return None;
    }
    let formula = formula::describe(table, false, fuel).ok()?.whole?;
    Some(Conjecture::describing(table, formula, claim.domain.clone()))
}

/// Whether the body would be true at the position if that had another value. If not, the values are not what is wrong.
fn holds_for_some_value(
    body: &Expr,
    at: &[Int],
    table: &Table,
    fuel: &mut Fuel,
) -> Result<bool, Stop> {
    const SMALL: Int = 64;
    let instance = &table.instance;
    instance.evaluate(fuel, |machine| {
        let mut values: Vec<Int> = (0..SMALL).collect();
        for part in subexpressions([body]) {
            if let Some(value) = instance.value(machine, part, at) {
                values.extend([value.saturating_sub(1), value, value.saturating_add(1)]);
            }
        }
        Ok(values.into_iter().any(|value| {
            let mut supposed = |op, _: &[Int]| {
                Ok(if op == Op::P {
                    Int::from(value == 0)
                } else {
                    value
                })
            };
            machine
                .consulting(body, &mut supposed)
                .is_ok_and(|truth| truth == 1)
        }))
    })
}

/// The claim without the positions near the origin, if it fails nowhere else.
fn eventually(problem: &Problem, tables: &mut [Table], fuel: &mut Fuel) -> Option<Conjecture> {
    let (claim, mut last) = (&problem.statement.claim, 0);
    for table in tables.iter_mut() {
        let wrong = table.violations(&claim.body, usize::MAX, fuel).ok()?;
        last = wrong
            .iter()
            .flat_map(|row| table.position(*row))
            .fold(last, |last, x| last.max(*x));
    }
    let largest = tables[0]
        .instance
        .coordinates()
        .into_iter()
        .reduce(|a, b| Expr::op(Op::Max, [a, b]))?;
    // The new bound makes an older one needless.
    let kept = if is_lower_bound(&claim.domain, &largest) {
        Expr::truth(true)
    } else {
        claim.domain.clone()
    };
    let domain = and([kept, Expr::num(last + 1).at_most(&largest)]);
    tables
        .iter()
        .all(|table| 4 * last < table.limit())
        .then(|| Conjecture {
            body: claim.body.clone(),
            domain,
        })
}

/// Whether the condition says just that the term is at least some numeral.
fn is_lower_bound(condition: &Expr, term: &Expr) -> bool {
    let Kind::Op(Op::Le, sides) = condition.kind() else {
        return false;
    };
    matches!(sides[0].kind(), Kind::Num(_)) && sides[1] == *term
}

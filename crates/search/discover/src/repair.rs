//! After a refutation: the nearest claim that small positions do not refute.

mod supposing;
mod tidy;

use crate::claim::Claim;
use crate::classes;
use crate::conjecture::{Conjecture, ForClause};
use crate::edits::Edits;
use crate::proposer::{Effort, Proposer, with_grace};
use mexcert_guessing::formula::{self, Pieces};
use mexcert_guessing::{Subject, Table};
use mexcert_notation::GameFile;
use mexcert_problem::{Deadline, Fuel, Problem, Question, Stop};
use mexcert_schedule::{Counterexample, Options};
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::fold::{and, folded};
use mexcheck_language::tree::{Condition, ConditionKind, Term, TermKind};
use mexcheck_language::walk::Walk;
use std::time::Duration;
use supposing::{holds_for_some_value, says_something};
use tidy::tidied;

/// Parameter values at which a repair is tested, and the rows of each table.
const SAMPLES: usize = 4;
const ROWS: usize = 2500;
/// Fuel for each table, and for each kind of repair.
const FUEL: u64 = 80_000_000;
/// Fuel for building one operation of an edited formula.
const FUEL_PER_OPERATION: u64 = 300;
/// The most of the search that the proof of a repair may take.
const EFFORT: Effort = Effort {
    rounds: 5,
    time: Duration::from_secs(10),
};
/// So many repairs that the search refutes may be passed over.
const MAX_REFUTED: usize = 2;
/// A formula about lists that has more operations, once they are written out, is no longer one that its author knows.
const MAX_WRITTEN_OUT: u64 = 60;

/// The kinds of repair.
#[derive(Clone, Copy)]
enum Remedy {
    /// The claim with a constant or two changed.
    Constants,
    /// A formula read off the table.
    Formula,
    /// The claim without its smallest positions.
    Eventually,
    Weaker,
}

/// A claim near the refuted one that holds well beyond its counterexample. It ranges over the same parameter values,
/// but for the lengths of lists, which are those of the counterexample.
pub fn repair(
    file: &GameFile,
    question: &Question,
    counterexample: &Counterexample,
    options: &Options,
) -> Option<Claim> {
    let params: Vec<Int> = counterexample
        .params
        .iter()
        .map(|(_, value)| *value)
        .collect();
    let problem = &question.problem_at(&params).ok()?;
    let claim = &problem.statement.claim;
    if claim.fails || problem.statement.free.is_empty() || !is_readable(&claim.domain, problem) {
        return None;
    }
    let deadline = with_grace(&options.deadline);
    let mut tables = tables(problem, params, counterexample, &deadline).ok()?;
    let edits = Edits::new(&claim.body, &tables[0].instance.coordinates());
    let in_domain = |body| Conjecture {
        body,
        domain: claim.domain.clone(),
    };
    let proposer = Proposer {
        file,
        problem,
        options,
    };
    let name = format!("{}_repaired", claim.name);
    let mut refuted = 0;
    for &remedy in remedies(problem) {
        let fuel = &mut Fuel::new(FUEL, &deadline);
        let nearby: Box<dyn Iterator<Item = Conjecture>> = match remedy {
            Remedy::Constants => Box::new(edits.exact().map(in_domain)),
            Remedy::Formula => {
                Box::new(described(problem, counterexample, &tables[0], fuel).into_iter())
            }
            Remedy::Eventually => Box::new(eventually(problem, &mut tables, fuel).into_iter()),
            Remedy::Weaker => Box::new(edits.weaker().map(in_domain)),
        };
        for mut conjecture in nearby {
            if problem.has_lists() {
                conjecture.body = tidied(&conjecture.body);
                conjecture.domain = tidied(&conjecture.domain);
            }
            match survives(&conjecture, &mut tables, fuel) {
                Ok(true) => {}
                Ok(false) => continue,
                Err(_) => break,
            }
            let proposal = proposer.propose(&name, &for_clause(problem), &conjecture)?;
            let seen = proposer.seen(&tables.iter().collect::<Vec<_>>());
            match proposer.submit(proposal, seen, EFFORT).ok()? {
                None if refuted < MAX_REFUTED => refuted += 1,
                found => return found,
            }
        }
    }
    None
}

/// In order of preference. A claim whose lists are written out is no nearer to the user's text than a new formula is.
fn remedies(problem: &Problem) -> &'static [Remedy] {
    use Remedy::{Constants, Eventually, Formula, Weaker};
    if !is_readable(&problem.statement.claim.body, problem) {
        &[Formula]
    } else if problem.has_lists() {
        &[Formula, Constants, Eventually, Weaker]
    } else {
        &[Constants, Formula, Eventually, Weaker]
    }
}

/// Whether a reader would know the printed formula for the one that was written. An entry whose index is not known, for
/// one, is held as a choice among all the entries.
fn is_readable(formula: &Condition, problem: &Problem) -> bool {
    !formula.has_term(|kind| matches!(kind, TermKind::Provided(..)))
        && (!problem.has_lists() || formula.size() <= MAX_WRITTEN_OUT)
}

/// The claim's own `for`, where that still says something, with the values that are set.
fn for_clause(problem: &Problem) -> ForClause {
    let mut clause = ForClause::fixed(problem);
    let statement = &problem.statement;
    if problem.text.set.len() < statement.game.params.len() {
        let mut own = statement.claim.params.clone();
        // A length stands in it as a numeral.
        if problem.has_lists() {
            own = folded(&own);
        }
        clause.condition = and([own, clause.condition]);
    }
    clause
}

/// Tables of the positions that the claim covers. The first is at the refuting values, and reaches past the
/// counterexample.
fn tables(
    problem: &Problem,
    refuting: Vec<Int>,
    counterexample: &Counterexample,
    deadline: &Deadline,
) -> Result<Vec<Table>, Stop> {
    let claim = &problem.statement.claim;
    let subject = if claim.body.mentions_grundy() {
        Subject::Grundy
    } else {
        Subject::Outcome
    };
    let largest = counterexample
        .positions
        .iter()
        .flatten()
        .copied()
        .max()
        .unwrap_or(0);
    let mut samples = classes::samples(problem, SAMPLES)?;
    samples.retain(|params| *params != refuting);
    samples.insert(0, refuting);

    let mut tables = Vec::new();
    for params in samples {
        let mut table = Table::new(problem, &params, subject, &claim.domain);
        let mut fuel = Fuel::new(FUEL, deadline);
        while tables.is_empty() && table.limit() <= largest.saturating_add(largest / 4) {
            table.grow(&mut fuel)?;
        }
        table.fill(ROWS, &mut fuel)?;
        tables.push(table);
    }
    Ok(tables)
}

fn survives(conjecture: &Conjecture, tables: &mut [Table], fuel: &mut Fuel) -> Result<bool, Stop> {
    fuel.burn(FUEL_PER_OPERATION * conjecture.body.size())?;
    for table in tables.iter_mut() {
        if !conjecture.fits(table, fuel)? {
            return Ok(false);
        }
    }
    says_something(&conjecture.body, &tables[0], fuel)
}

/// A formula for the values, if the claim is about the value of the current position alone, and is wrong about it.
fn described(
    problem: &Problem,
    counterexample: &Counterexample,
    table: &Table,
    fuel: &mut Fuel,
) -> Option<Conjecture> {
    let claim = &problem.statement.claim;
    let current = table.instance.coordinates();
    let consults_others = claim
        .body
        .has_term(|kind| matches!(kind, TermKind::Grundy(at) if *at != current))
        || claim
            .body
            .has_condition(|kind| matches!(kind, ConditionKind::P(at) if *at != current));
    let at = counterexample.positions.first()?;
    if consults_others || !holds_for_some_value(&claim.body, at, table, fuel).ok()? {
        return None;
    }
    let formula = formula::describe(table, Pieces::One, fuel).ok()?.whole?;
    Some(Conjecture::describing(table, formula, claim.domain.clone()))
}

/// The claim without the positions near the origin, if it fails nowhere else.
fn eventually(problem: &Problem, tables: &mut [Table], fuel: &mut Fuel) -> Option<Conjecture> {
    let claim = &problem.statement.claim;
    let mut last_wrong = 0;
    for table in tables.iter_mut() {
        for row in table.violations(&claim.body, usize::MAX, fuel).ok()? {
            last_wrong = table
                .position(row)
                .iter()
                .copied()
                .fold(last_wrong, Int::max);
        }
    }
    if tables.iter().any(|table| table.limit() <= 4 * last_wrong) {
        return None;
    }
    let coordinates = tables[0].instance.coordinates().into_iter();
    let largest = coordinates.reduce(|a, b| Term::binary(Binary::Max, a, b))?;
    let mut domain = Term::number(last_wrong + 1).at_most(&largest);
    // The new bound makes an older one needless.
    if !is_lower_bound(&claim.domain, &largest) {
        domain = and([claim.domain.clone(), domain]);
    }
    Some(Conjecture {
        body: claim.body.clone(),
        domain,
    })
}

/// Whether the condition says just that the term is at least some numeral.
fn is_lower_bound(condition: &Condition, term: &Term) -> bool {
    matches!(condition.kind(), ConditionKind::AtMost(least, bounded) if least.as_number().is_some() && bounded == term)
}

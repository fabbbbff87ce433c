//! A proved formula or period, which gives the values of positions that are too large to play out.

use crate::clock::Clock;
use crate::conjecture::{Conjecture, ForClause};
use crate::desk::{Desk, Effort, Standing};
use crate::patterns;
use crate::survey::OCTAL_FUEL;
use mexcert_guessing::{Instance, Subject, Table, formula};
use mexcert_period::Periodicity;
use mexcert_schedule::{Method, Options};
use mexcert_problem::{Fuel, Problem, Solver};
use mexcert_notation::GameFile;
use mexcheck_language::arithmetic::Int;
use mexcheck::language::Expr;
use std::time::Duration;

/// The rows from which a formula is guessed, and the fuel for them and for the guess.
const ROWS: usize = 3000;
const FUEL: u64 = 500_000_000;
const EFFORT: Effort = Effort {
    rounds: 6,
    patience: Duration::MAX,
};
/// Automata can grow to hundreds of megabytes, so they are tried only if the system grants this much.
const MEMORY_FOR_AUTOMATA: usize = 700 << 20;

pub(crate) struct Shortcut {
    /// The line of the claim whose certificate the checker has accepted.
    pub claim: String,
    pub subject: Subject,
    rule: Rule,
}

enum Rule {
    Formula(Box<Instance>, Expr),
    /// With the values of the heaps up to the end of the first period, or further.
    Period(Periodicity, Vec<u16>),
}

impl Shortcut {
    /// `rules` are the file's, with these values for all their parameters. The subjects are tried in order.
    pub(crate) fn find(
        file: &GameFile,
        rules: &Problem,
        params: &[Int],
        subjects: &[Subject],
        clock: Clock,
    ) -> Option<Shortcut> {
        let mut methods = Method::ALL.to_vec();
        if Solver::need_memory(MEMORY_FOR_AUTOMATA).is_err() {
            methods.retain(|method| *method != Method::Automata);
        }
        let options = Options {
            methods: &methods,
            ..Options::default()
        };
        let desk = Desk {
            file,
            problem: rules,
            options: &options,
            clock,
        };
        let formula = |subject: &Subject| by_formula(&desk, params, *subject);
        by_octal_period(&desk).or_else(|| subjects.iter().find_map(formula))
    }

    /// The Grundy value of a position, or 1 for P and 0 for N, as the subject is. There is none if a term overflows.
    pub(crate) fn value(&self, at: &[Int], fuel: &mut Fuel) -> Option<Int> {
        match &self.rule {
            Rule::Formula(instance, formula) => instance
                .evaluate(fuel, |machine| Ok(instance.value(machine, formula, at)))
                .ok()?,
            Rule::Period(found, values) => {
                let start = found.preperiod as Int;
                let heap = at[0].min(start + (at[0] - start).rem_euclid(found.period as Int));
                Some(values[heap as usize].into())
            }
        }
    }
}

fn by_octal_period(desk: &Desk) -> Option<Shortcut> {
    let game = &desk.problem.statement.game;
    let mut search = mexcert_period::Search::new(game)?;
    let found = search.periodicity(&mut desk.clock.fuel(OCTAL_FUEL)).ok()?;
    let heap = Expr::var(game.coordinates[0]);
    let conjecture = patterns::period(
        Subject::Grundy,
        &heap,
        found.preperiod as Int,
        found.period as Int,
        0,
    );
    Some(Shortcut {
        claim: proved(desk, "period", &conjecture)?,
        subject: Subject::Grundy,
        rule: Rule::Period(found, search.values().to_vec()),
    })
}

fn by_formula(desk: &Desk, params: &[Int], subject: Subject) -> Option<Shortcut> {
    let everywhere = Expr::truth(true);
    let mut table = Table::new(desk.problem, params, subject, &everywhere);
    table.fill(ROWS, &mut desk.clock.fuel(FUEL)).ok()?;
    let formula = formula::describe(&table, true, &mut desk.clock.fuel(FUEL))
        .ok()?
        .whole?;
    let conjecture = Conjecture::describing(&table, formula.clone(), everywhere);
    Some(Shortcut {
        claim: proved(desk, "formula", &conjecture)?,
        subject,
        rule: Rule::Formula(Box::new(table.instance), formula),
    })
}

/// The line of the claim, if it is proved.
fn proved(desk: &Desk, name: &str, conjecture: &Conjecture) -> Option<String> {
    let stated = desk.state(name, &ForClause::fixed(desk.problem), conjecture)?;
    let claim = desk.submit(stated, desk.seen([].iter()), EFFORT).ok()??;
    matches!(claim.standing, Standing::Proved(_)).then_some(claim.text)
}

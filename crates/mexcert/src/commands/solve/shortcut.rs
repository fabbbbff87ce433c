//! A proved formula or period, which gives the values of positions that are too large to play out.

use crate::commands::rules::Rules;
use mexcert_discover::{Conjecture, LeastPeriod, OCTAL_FUEL, prove_conjecture};
use mexcert_guessing::formula::{self, Pieces};
use mexcert_guessing::{Instance, Subject, Table};
use mexcert_positions::need_memory;
use mexcert_problem::periodicity::Periodicity;
use mexcert_problem::{Deadline, Fuel};
use mexcert_schedule::{Method, Options};
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tree::{Condition, Term};

/// The rows from which a formula is guessed, and the fuel for them and for the guess.
const ROWS: usize = 3000;
const FUEL: u64 = 500_000_000;
/// The rounds of search for a proof.
const ROUNDS: u32 = 6;
/// Automata can grow to hundreds of megabytes, so they are tried only if the system grants this much.
const MEMORY_FOR_AUTOMATA: usize = 700 << 20;

pub struct Shortcut {
    /// The line of the claim whose certificate the checker has accepted.
    pub claim: String,
    pub subject: Subject,
    pattern: Pattern,
}

enum Pattern {
    Formula(Box<Instance>, ValueFormula),
    /// With the values of the heaps up to the end of the first period, or further.
    Period(Periodicity, Vec<u16>),
}

impl Shortcut {
    /// The subjects are tried in order.
    pub fn find(rules: &Rules, subjects: &[Subject], deadline: &Deadline) -> Option<Shortcut> {
        let mut methods = Method::ALL.to_vec();
        if need_memory(MEMORY_FOR_AUTOMATA).is_err() {
            methods.retain(|method| *method != Method::Automata);
        }
        let options = Options {
            deadline: deadline.clone(),
            methods: &methods,
            rounds: ROUNDS,
            ..Options::new(deadline.host(), deadline.left())
        };
        let formula = |subject: &Subject| by_formula(rules, *subject, &options);
        by_octal_period(rules, &options).or_else(|| subjects.iter().find_map(formula))
    }

    /// The Grundy value of a position, or 1 for P and 0 for N, as the subject is. There is none if a term overflows.
    pub fn value(&self, at: &[Int], fuel: &mut Fuel) -> Option<Int> {
        match &self.pattern {
            Pattern::Formula(instance, formula) => instance
                .evaluate(fuel, |evaluator| Ok(instance.value(evaluator, formula, at)))
                .ok()?,
            Pattern::Period(found, values) => {
                let start = found.preperiod as Int;
                let heap = at[0].min(start + (at[0] - start).rem_euclid(found.period as Int));
                Some(values[heap as usize].into())
            }
        }
    }
}

fn by_octal_period(rules: &Rules, options: &Options) -> Option<Shortcut> {
    let game = &rules.problem.statement.game;
    let mut search = mexcert_period::Search::new(game)?;
    let mut fuel = Fuel::new(OCTAL_FUEL, &options.deadline);
    let found = search.periodicity(&mut fuel).ok()?;
    let period = LeastPeriod {
        period: found.period as Int,
        preperiod: found.preperiod as Int,
    };
    let heap = Term::var(game.coordinates[0]);
    let conjecture = Conjecture::period(Subject::Grundy, &heap, period, 0);
    Some(Shortcut {
        claim: proved(rules, "period", &conjecture, options)?,
        subject: Subject::Grundy,
        pattern: Pattern::Period(found, search.values().to_vec()),
    })
}

fn by_formula(rules: &Rules, subject: Subject, options: &Options) -> Option<Shortcut> {
    let fuel = || Fuel::new(FUEL, &options.deadline);
    let everywhere = Condition::truth(true);
    let mut table = Table::new(&rules.problem, &rules.params, subject, &everywhere);
    table.fill(ROWS, &mut fuel()).ok()?;
    let found = formula::describe(&table, Pieces::Several, &mut fuel()).ok()?;
    let formula = found.whole?;
    let conjecture = Conjecture::describing(&table, formula.clone(), everywhere);
    Some(Shortcut {
        claim: proved(rules, "formula", &conjecture, options)?,
        subject,
        pattern: Pattern::Formula(Box::new(table.instance), formula),
    })
}

/// The line of the claim, if it is proved.
fn proved(rules: &Rules, name: &str, conjecture: &Conjecture, options: &Options) -> Option<String> {
    let claim = prove_conjecture(&rules.game.file, &rules.problem, name, conjecture, options)?;
    Some(claim.text)
}

//! Describes the P-positions, and then the Grundy values: by a formula, else by an automaton, and else in part.

mod automata;
mod claims;
mod every_length;
mod formulas;
mod octal;

pub use octal::OCTAL_FUEL;

use crate::classes::{self, Class};
use crate::conjecture::Conjecture;
use crate::finding::{Finding, NoPattern};
use crate::proposer::{Effort, Proposer, common_bound, with_grace};
use every_length::EveryLength;
use mexcert_guessing::{Subject, Table};
use mexcert_notation::GameFile;
use mexcert_problem::{Deadline, Fuel, Question, Stop};
use mexcert_schedule::{Activity, Failure, Options, first_lengths};
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::game::Game;
use mexcheck_language::tree::Condition;
use std::time::Duration;

/// If the lengths of the lists are open, so many are gone through.
const LENGTHS: usize = 4;
/// Other parameters that are not set are tried at so many values.
const SAMPLES: usize = 16;
const QUICK: Pass = Pass {
    rows: 3000,
    table_fuel: 100_000_000,
    automaton_fuel: 60_000_000,
};
const THOROUGH: Pass = Pass {
    rows: 100_000,
    table_fuel: 400_000_000,
    automaton_fuel: 1_500_000_000,
};
/// Fuel for one search or check in a table.
const STEP_FUEL: u64 = 1_500_000_000;
/// For the proof of a whole description.
const FULL_EFFORT: Effort = Effort {
    rounds: 8,
    time: Duration::MAX,
};

/// The effort of one pass. Most patterns show in the first.
#[derive(Clone, Copy)]
struct Pass {
    rows: usize,
    table_fuel: u64,
    automaton_fuel: u64,
}

/// The kinds of pattern. Each gives its name to a claim.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pattern {
    Formula,
    Period,
    Automaton,
    Recurrence,
    /// What every P-position has in common.
    Necessary,
    /// A formula for some of the positions.
    InPart,
}

impl Pattern {
    /// The name of a claim that states such a pattern.
    fn claim_name(self, subject: Subject) -> String {
        let subject = match subject {
            Subject::Outcome => "p",
            Subject::Grundy => "grundy",
        };
        let pattern = match self {
            Pattern::Formula => "formula",
            Pattern::Period => "period",
            Pattern::Automaton => "automaton",
            Pattern::Recurrence => "recurrence",
            Pattern::Necessary => "necessary",
            Pattern::InPart => "in_part",
        };
        format!("{subject}_{pattern}")
    }
}

/// The game at one value of the parameters.
struct Sample {
    table: Table,
    is_described: bool,
    /// The descriptions that have been put to the test.
    tried: Vec<Conjecture>,
}

/// The work on one subject, at known lengths.
struct Discovery<'a> {
    proposer: Proposer<'a>,
    /// For guessing. It is a little later than that for proofs.
    deadline: &'a Deadline,
    subject: Subject,
    samples: Vec<Sample>,
    classes: Vec<Class>,
    /// The partial patterns that have been reported. One of each kind is enough.
    reported: Vec<Pattern>,
    /// Those that fit the table of some sample.
    formulas: &'a mut Vec<ValueFormula>,
    report: &'a mut dyn FnMut(Finding),
}

/// `rules` are the file's, with a value for any number of their parameters. Each finding is reported as it is made.
pub fn discover(
    file: &GameFile,
    rules: &Question,
    options: &Options,
    report: &mut dyn FnMut(Finding),
) -> Result<(), Failure> {
    let deadline = with_grace(&options.deadline);
    let mut lengths = vec![Vec::new()];
    if rules.has_open_lengths() {
        lengths = first_lengths(rules, LENGTHS, &deadline)?;
    }
    if lengths.is_empty() {
        return Err(Failure::CoversNothing);
    }
    let mut every_length = EveryLength::new(file, rules, options, &deadline);
    if let Some(every_length) = &mut every_length
        && every_length.describe(report)?
    {
        return Ok(());
    }
    for set in lengths {
        let proposer = Proposer {
            file,
            problem: &rules.with_set(&set)?.problem()?,
            options,
        };
        let formulas = at_known_lengths(proposer, &deadline, report)?;
        if let Some(every_length) = &mut every_length {
            every_length.note(&formulas, proposer.problem);
        }
    }
    if let Some(every_length) = &mut every_length {
        every_length.describe(report)?;
    }
    Ok(())
}

fn subjects(game: &Game) -> Vec<Subject> {
    if game.misere {
        return vec![Subject::Outcome];
    }
    vec![Subject::Outcome, Subject::Grundy]
}

/// Returns the formulas that fit a whole table.
fn at_known_lengths(
    proposer: Proposer,
    deadline: &Deadline,
    report: &mut dyn FnMut(Finding),
) -> Result<Vec<ValueFormula>, Failure> {
    let rules = proposer.problem;
    let params = attempted(classes::samples(rules, SAMPLES))?.unwrap_or_default();
    if params.is_empty() {
        return Err(Failure::CoversNothing);
    }
    let mut formulas = Vec::new();
    for subject in subjects(&rules.statement.game) {
        let sample = |params: &Vec<_>| Sample {
            table: Table::new(rules, params, subject, &Condition::truth(true)),
            is_described: false,
            tried: Vec::new(),
        };
        let mut discovery = Discovery {
            proposer,
            deadline,
            subject,
            samples: params.iter().map(sample).collect(),
            classes: classes::classes(rules, &params),
            reported: Vec::new(),
            formulas: &mut formulas,
            report,
        };
        match discovery.run() {
            Err(Failure::Game(error)) if subject == Subject::Grundy => {
                discovery.give_up(NoPattern::NoGrundyValue(error))
            }
            result => result?,
        }
    }
    Ok(formulas)
}

/// The result of a step that may give up, which is no error.
fn attempted<T>(result: Result<T, Stop>) -> Result<Option<T>, Failure> {
    match result {
        Err(Stop::Game(error)) => Err(Failure::Game(error)),
        other => Ok(other.ok()),
    }
}

impl Discovery<'_> {
    fn run(&mut self) -> Result<(), Failure> {
        if self.subject == Subject::Grundy && self.try_octal_period()? {
            return Ok(());
        }
        let mut partial = Vec::new();
        for pass in [QUICK, THOROUGH] {
            for sample in 0..self.samples.len() {
                if let Err(stop) = self.fill(sample, pass) {
                    return self.give_up_unsolved(stop);
                }
            }
            partial = self.try_formulas()?;
            self.try_automaton(pass)?;
            if self.undescribed().is_empty() || self.is_out_of_time() {
                break;
            }
        }
        if !self.undescribed().is_empty() {
            self.give_up(self.what_was_tried());
        }
        for found in partial {
            self.try_partial_patterns(found)?;
        }
        Ok(())
    }

    fn fill(&mut self, sample: usize, pass: Pass) -> Result<(), Stop> {
        self.announce(Activity::ListingPositions);
        let count = self.samples.len();
        let mut fuel = self.fuel(pass.table_fuel / count.isqrt() as u64);
        let rows = QUICK.rows.max(pass.rows / count);
        self.samples[sample].table.fill(rows, &mut fuel)
    }

    fn announce(&self, activity: Activity) {
        (self.proposer.options.progress)(&activity);
    }

    fn fuel(&self, units: u64) -> Fuel {
        Fuel::new(units, self.deadline)
    }

    fn is_out_of_time(&self) -> bool {
        self.proposer.options.deadline.has_passed()
    }

    fn undescribed(&self) -> Vec<&Table> {
        let open = self.samples.iter().filter(|sample| !sample.is_described);
        open.map(|sample| &sample.table).collect()
    }

    fn what_was_tried(&self) -> NoPattern {
        if self.is_out_of_time() {
            return NoPattern::OutOfTime;
        }
        NoPattern::NoneFits {
            up_to: common_bound(&self.undescribed()),
            automata: self.automata_tried(),
        }
    }

    fn give_up_unsolved(&mut self, stop: Stop) -> Result<(), Failure> {
        self.give_up(match stop {
            Stop::Game(error) => return Err(Failure::Game(error)),
            Stop::Unsuitable(reason) => NoPattern::Unsolvable(reason),
            Stop::OutOfFuel => NoPattern::TooMuchWork,
            Stop::Timeout => NoPattern::OutOfTime,
        });
        Ok(())
    }

    fn give_up(&mut self, reason: NoPattern) {
        let params = self.proposer.samples(&self.undescribed());
        (self.report)(Finding::Nothing {
            subject: self.subject,
            params,
            reason,
        });
    }
}

//! Describes the P-positions, and then the Grundy values: by a formula, else by an automaton, and else in part.

use crate::classes::Class;
use crate::clock::Clock;
use crate::conjecture::{Conjecture, ForClause, consult};
use crate::desk::{Claim, Desk, Effort, Standing};
use crate::{automatic, classes, patterns};
use mexcert_automata::Numeration;
use mexcert_guessing::formula::{self, Found, Period};
use mexcert_guessing::{Automaton, Study, Subject, Table};
use mexcert_schedule::{Failure, Options};
use mexcert_problem::{Fuel, Problem, Stop};
use mexcert_notation::GameFile;
use mexcheck_language::arithmetic::Int;
use mexcheck::language::Expr;
use std::time::Duration;

/// Parameters that are not set are tried at so many values, and at so many of those with formulas in pieces.
const SAMPLES: usize = 16;
const PIECEWISE_SAMPLES: usize = 2;
const OUT_OF_TIME: &str = "the time ran out, so a larger --timeout may find more";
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
/// Fuel for one search or check in a table, and for the period of an octal game.
const STEP_FUEL: u64 = 1_500_000_000;
pub(crate) const OCTAL_FUEL: u64 = 4_000_000_000;
/// For the proof of a whole description, and of a lesser claim.
const MAIN: Effort = Effort {
    rounds: 8,
    patience: Duration::MAX,
};
const SIDE: Effort = Effort {
    rounds: 6,
    patience: Duration::from_secs(20),
};
/// A formula as short as `n mod (k + 1) = 0` shows its period.
const MAX_PLAIN_SIZE: u64 = 7;
/// A longer formula for a periodic sequence says less than its period does.
const MAX_PERIODIC_SIZE: u64 = 120;

/// The effort of one pass. Most patterns show in the first.
#[derive(Clone, Copy)]
struct Pass {
    rows: usize,
    table_fuel: u64,
    automaton_fuel: u64,
}

pub enum Finding {
    /// With the period, if it states one.
    Claim {
        claim: Claim,
        period: Option<LeastPeriod>,
    },
    /// The problem names its certificate.
    Automaton {
        subject: Subject,
        automaton: Automaton,
        problem: Problem,
        standing: Standing,
    },
    /// No whole description at these parameter values.
    Nothing {
        subject: Subject,
        params: Option<String>,
        tried: String,
    },
}

/// The least period of a sequence, and its least preperiod.
#[derive(Clone, Copy)]
pub struct LeastPeriod {
    pub period: Int,
    pub preperiod: Int,
}

struct Survey<'a> {
    desk: Desk<'a>,
    subject: Subject,
    /// One for each sampled value of the parameters.
    tables: Vec<Table>,
    is_described: Vec<bool>,
    classes: Vec<Class>,
    /// The descriptions that have been put to the test, each with its sample.
    tried: Vec<(usize, Conjecture)>,
    /// The kinds of lesser claim that have been made. One of each is enough.
    offered: Vec<&'static str>,
    report: &'a mut dyn FnMut(Finding),
}

/// `rules` are the file's, with a value for any number of their parameters. Each finding is reported as it is made.
/// The timeout of the options is for all of the work together.
pub fn discover(
    file: &GameFile,
    rules: &Problem,
    options: &Options,
    report: &mut dyn FnMut(Finding),
) -> Result<(), Failure> {
    let clock = Clock::start(options.timeout);
    let samples =
        attempted(classes::samples(rules, SAMPLES))?.filter(|samples| !samples.is_empty());
    let samples = samples.ok_or(Failure::CoversNothing)?;
    let subjects = if rules.statement.game.misere {
        &[Subject::Outcome][..]
    } else {
        &[Subject::Outcome, Subject::Grundy]
    };
    for &subject in subjects {
        let mut survey = Survey {
            desk: Desk {
                file,
                problem: rules,
                options,
                clock,
            },
            subject,
            tables: samples
                .iter()
                .map(|params| Table::new(rules, params, subject, &Expr::truth(true)))
                .collect(),
            is_described: vec![false; samples.len()],
            classes: classes::classes(rules, &samples),
            tried: Vec::new(),
            offered: Vec::new(),
            report,
        };
        match survey.run() {
            // Play that need not end can leave every position an outcome, and some no Grundy value.
            Err(Failure::Game(error)) if subject == Subject::Grundy => {
                survey.give_up(error.message().into())
            }
            result => result?,
        }
    }
    Ok(())
}

/// The result of a step that may give up, which is no error.
fn attempted<T>(result: Result<T, Stop>) -> Result<Option<T>, Failure> {
    match result {
        Err(Stop::Game(error)) => Err(Failure::Game(error)),
        other => Ok(other.ok()),
    }
}

impl Survey<'_> {
    fn step_fuel(&self) -> Fuel {
        self.desk.clock.fuel(STEP_FUEL)
    }

    fn run(&mut self) -> Result<(), Failure> {
        if self.subject == Subject::Grundy && self.offer_octal_period()? {
            return Ok(());
        }
        let mut parts = Vec::new();
        for pass in [QUICK, THOROUGH] {
            for sample in 0..self.tables.len() {
                if let Err(stop) = self.fill(sample, pass) {
                    return self.give_up_unsolved(stop);
                }
            }
            parts = self.offer_formulas()?;
            if self.is_described == [false] {
                self.offer_automaton(pass)?;
            }
            if !self.is_described.contains(&false) || self.desk.clock.is_up() {
                break;
            }
        }
        if self.is_described.contains(&false) {
            self.give_up(if self.desk.clock.is_up() {
                OUT_OF_TIME.into()
            } else {
                self.what_was_tried()
            });
        }
        parts
            .into_iter()
            .try_for_each(|(sample, found)| self.offer_parts(sample, found.parts))
    }

    fn fill(&mut self, sample: usize, pass: Pass) -> Result<(), Stop> {
        (self.desk.options.progress)("listing small positions");
        let count = self.tables.len();
        let mut fuel = self.desk.clock.fuel(pass.table_fuel / count.isqrt() as u64);
        self.tables[sample].fill(QUICK.rows.max(pass.rows / count), &mut fuel)
    }

    /// Returns what was found for some of the samples that are still without a formula.
    fn offer_formulas(&mut self) -> Result<Vec<(usize, Found)>, Failure> {
        let mut open = Vec::new();
        for in_pieces in [false, true] {
            for sample in 0..self.tables.len() {
                if self.is_described[sample] || open.len() == PIECEWISE_SAMPLES {
                    continue;
                }
                (self.desk.options.progress)("looking for a formula");
                let found =
                    formula::describe(&self.tables[sample], in_pieces, &mut self.step_fuel());
                let found = attempted(found)?.unwrap_or_default();
                match &found.whole {
                    Some(formula) => self.offer_formula(sample, formula)?,
                    None => drop(self.offer_period(sample)?),
                }
                open.extend((in_pieces && !self.is_described[sample]).then_some((sample, found)));
            }
        }
        Ok(open)
    }

    fn name(&self, kind: &str) -> String {
        format!(
            "{}_{kind}",
            if self.subject == Subject::Outcome {
                "p"
            } else {
                "grundy"
            }
        )
    }

    /// Claims the conjecture for the largest class around this sample on whose tables it holds, and gives its members.
    fn claim(
        &mut self,
        kind: &str,
        conjecture: &Conjecture,
        sample: usize,
        effort: Effort,
    ) -> Result<Option<(Claim, Vec<usize>)>, Failure> {
        let mut fits = vec![None; self.tables.len()];
        let clock = self.desk.clock;
        let test = |table: &mut Table| {
            conjecture
                .fits(table, &mut clock.fuel(STEP_FUEL))
                .unwrap_or(false)
        };
        for Class {
            for_clause,
            members,
            needs_proof,
        } in self
            .classes
            .clone()
            .into_iter()
            .filter(|class| class.members.contains(&sample))
        {
            if !members
                .iter()
                .all(|member| *fits[*member].get_or_insert_with(|| test(&mut self.tables[*member])))
            {
                continue;
            }
            let Some(stated) = self.desk.state(&self.name(kind), &for_clause, conjecture) else {
                break;
            };
            let seen = |tables: &[Table], desk: &Desk| {
                desk.seen(members.iter().map(|member| &tables[*member]))
            };
            let Some(mut claim) =
                self.desk
                    .submit(stated, seen(&self.tables, &self.desk), effort)?
            else {
                continue;
            };
            // Without a proof, it has to pass on the large tables too.
            if let Standing::Seen { .. } = claim.standing {
                if needs_proof {
                    continue;
                }
                for &member in &members {
                    if clock.is_up() {
                        break;
                    }
                    attempted(self.fill(member, THOROUGH))?;
                    fits[member] = Some(test(&mut self.tables[member]));
                }
                claim.standing = seen(&self.tables, &self.desk);
            }
            if members.iter().all(|member| fits[*member] == Some(true)) {
                return Ok(Some((claim, members)));
            }
        }
        Ok(None)
    }

    /// Offers a description of all the values, unless it has been tried at this sample.
    fn describe(
        &mut self,
        kind: &str,
        conjecture: Conjecture,
        sample: usize,
        period: Option<LeastPeriod>,
    ) -> Result<(), Failure> {
        if self
            .tried
            .iter()
            .any(|(at, tried)| *at == sample && *tried == conjecture)
        {
            return Ok(());
        }
        if let Some((claim, members)) = self.claim(kind, &conjecture, sample, MAIN)? {
            members
                .into_iter()
                .for_each(|member| self.is_described[member] = true);
            (self.report)(Finding::Claim { claim, period });
        }
        self.tried.push((sample, conjecture));
        Ok(())
    }

    fn offer_formula(&mut self, sample: usize, formula: &Expr) -> Result<(), Failure> {
        let is_periodic = formula.size() > MAX_PLAIN_SIZE && self.offer_period(sample)?;
        if is_periodic && formula.size() > MAX_PERIODIC_SIZE {
            return Ok(());
        }
        let conjecture =
            Conjecture::describing(&self.tables[sample], formula.clone(), Expr::truth(true));
        self.describe("formula", conjecture, sample, None)
    }

    /// Whether the table has a period.
    fn offer_period(&mut self, sample: usize) -> Result<bool, Failure> {
        let table = &self.tables[sample];
        let Some(period) = attempted(Period::of(table, &mut self.step_fuel()))?.flatten() else {
            return Ok(false);
        };
        let [start, length, gain] = [period.start, period.length, period.gain].map(Int::from);
        let conjecture = patterns::period(
            self.subject,
            &table.instance.coordinates()[0],
            start,
            length,
            gain,
        );
        self.describe(
            "period",
            conjecture,
            sample,
            Some(LeastPeriod {
                period: length,
                preperiod: start,
            }),
        )
        .map(|()| true)
    }

    /// Octal games have a search of their own, which reaches far beyond a table. Returns whether it made a finding.
    fn offer_octal_period(&mut self) -> Result<bool, Failure> {
        let instance = &self.tables[0].instance;
        let Some(mut search) = mexcert_period::Search::new(&instance.game) else {
            return Ok(false);
        };
        (self.desk.options.progress)("looking for a period");
        let found = attempted(search.periodicity(&mut self.desk.clock.fuel(OCTAL_FUEL)))?;
        let up_to = search.values().len() as Int - 1;
        let Some(found) = found else {
            if self.desk.clock.is_up() {
                self.give_up(OUT_OF_TIME.into());
                return Ok(true);
            }
            self.give_up(format!(
                "tried on heaps up to {up_to}: every period that the values could confirm"
            ));
            return Ok(true);
        };
        let (start, length) = (found.preperiod as Int, found.period as Int);
        let conjecture =
            patterns::period(self.subject, &instance.coordinates()[0], start, length, 0);
        let Some(stated) =
            self.desk
                .state(&self.name("period"), &ForClause::default(), &conjecture)
        else {
            return Ok(false);
        };
        let Some(claim) = self.desk.submit(
            stated,
            Standing::Seen {
                up_to,
                params: None,
            },
            MAIN,
        )?
        else {
            return Ok(false);
        };
        (self.report)(Finding::Claim {
            claim,
            period: Some(LeastPeriod {
                period: length,
                preperiod: start,
            }),
        });
        Ok(true)
    }

    fn offer_automaton(&mut self, pass: Pass) -> Result<(), Failure> {
        if self.desk.clock.is_up() || !Automaton::can_hold(&self.tables[0]) {
            return Ok(());
        }
        (self.desk.options.progress)("learning an automaton");
        let (table, name, subject) = (self.tables.remove(0), self.name("automaton"), self.subject);
        let numerations = table.instance.numerations();
        let mut study = Study::new(table, &numerations).without_formulas();
        let found = automatic::find(&self.desk, &name, &mut study, pass.automaton_fuel);
        self.tables.push(study.table);
        let Some((automaton, problem, standing)) = found? else {
            return Ok(());
        };
        let recurrence = match automaton.numeration {
            Numeration::Base(base) => patterns::recurrence(&self.tables[0], base as usize),
            Numeration::Fibonacci => None,
        };
        (self.report)(Finding::Automaton {
            subject,
            automaton,
            problem,
            standing,
        });
        self.is_described[0] = true;
        recurrence
            .into_iter()
            .try_for_each(|recurrence| self.describe("recurrence", recurrence, 0, None))
    }

    /// What every P-position has in common, and a formula for some of the positions.
    fn offer_parts(&mut self, sample: usize, parts: Vec<(Expr, Expr)>) -> Result<(), Failure> {
        let table = &self.tables[sample];
        let mut lesser = Vec::new();
        if self.subject == Subject::Outcome {
            let own = consult(self.subject, table.instance.coordinates());
            let fact = attempted(formula::necessary(table, &mut self.step_fuel()))?.flatten();
            lesser.extend(fact.map(|fact| {
                (
                    "necessary",
                    Conjecture {
                        body: own.implies(fact),
                        domain: Expr::truth(true),
                    },
                )
            }));
        }
        lesser.extend(
            parts
                .into_iter()
                .map(|(guard, formula)| ("in_part", Conjecture::describing(table, formula, guard))),
        );
        // What follows from an automaton has a proof, which is worth the wait.
        let effort = if self.is_described[sample] {
            MAIN
        } else {
            SIDE
        };
        for (kind, conjecture) in lesser {
            if !self.offered.contains(&kind)
                && let Some((claim, _)) = self.claim(kind, &conjecture, sample, effort)?
            {
                (self.report)(Finding::Claim {
                    claim,
                    period: None,
                });
                self.offered.push(kind);
            }
        }
        Ok(())
    }

    fn undescribed(&self) -> impl Iterator<Item = &Table> {
        self.tables
            .iter()
            .zip(&self.is_described)
            .filter(|(_, done)| !**done)
            .map(|(table, _)| table)
    }

    fn what_was_tried(&self) -> String {
        let (table, bound) = (
            &self.tables[0],
            self.undescribed()
                .map(|table| table.limit() - 1)
                .min()
                .unwrap_or(0),
        );
        let numerations: Vec<String> = table
            .instance
            .numerations()
            .into_iter()
            .map(crate::export::numeration)
            .collect();
        let automata = match self.tables.len() {
            1 if !Automaton::can_hold(table) => "the values grow too large for an automaton".into(),
            1 if numerations.is_empty() => "there are too many coordinates for an automaton".into(),
            1 => format!("automata in {}", numerations.join(", ")),
            _ => "a pattern had to fit a whole class of values, so --set may find more".into(),
        };
        format!(
            "tried on coordinates up to {bound}: periods, linear conditions, nim-sums of shifted and scaled \
             coordinates and floor_phi, whole and in pieces; {automata}"
        )
    }

    fn give_up_unsolved(&mut self, stop: Stop) -> Result<(), Failure> {
        let reason = match stop {
            Stop::Game(error) => return Err(Failure::Game(error)),
            Stop::Unsuitable(reason) => reason,
            Stop::OutOfFuel => "they take too much work, or play does not end".into(),
            Stop::Timeout => {
                self.give_up(OUT_OF_TIME.into());
                return Ok(());
            }
        };
        self.give_up(format!(
            "not even the least positions could be solved: {reason}"
        ));
        Ok(())
    }

    fn give_up(&mut self, tried: String) {
        let params = self.desk.params(self.undescribed());
        (self.report)(Finding::Nothing {
            subject: self.subject,
            params,
            tried,
        });
    }
}

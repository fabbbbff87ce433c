//! Turns the formulas that were found at single lengths into one for every length.

use super::{FULL_EFFORT, Pattern, STEP_FUEL, attempted, subjects};
use crate::claim::{Claim, Samples, Standing};
use crate::conjecture::{Conjecture, ForClause};
use crate::finding::Finding;
use crate::proposer::Proposer;
use mexcert_guessing::Subject;
use mexcert_guessing::any_length::{self, HeapTerm};
use mexcert_notation::GameFile;
use mexcert_positions::ShortLists;
use mexcert_problem::formulas::terms;
use mexcert_problem::{Deadline, Fuel, Problem, Question};
use mexcert_schedule::{Activity, Failure, Options, short_samples};
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::tree::{Part, Term, TermKind, Var};
use mexcheck_language::walk::Walk;

/// The names that the index of a formula may have. The first that the file does not use is taken.
const INDEX_NAMES: [&str; 5] = ["i", "j", "l", "m", "r"];

/// The work on all lengths at once.
pub(super) struct EveryLength<'a> {
    file: &'a GameFile,
    rules: &'a Question,
    options: &'a Options<'a>,
    deadline: &'a Deadline,
    undescribed: Vec<Subject>,
    /// Its lists are codes.
    problem: Problem,
    index: Var,
    /// It stands for a heap in each of the `pieces`.
    heap: Var,
    pieces: Vec<HeapTerm>,
}

impl<'a> EveryLength<'a> {
    /// There is none if the lengths are set, or the lists cannot be held as codes.
    pub fn new(
        file: &'a GameFile,
        rules: &'a Question,
        options: &'a Options<'a>,
        deadline: &'a Deadline,
    ) -> Option<EveryLength<'a>> {
        let mut problem = rules
            .has_open_lengths()
            .then(|| rules.problem_with_codes())?
            .ok()?;
        let scope = &mut problem.statement.scope;
        let is_unused = |name: &&str| scope.names().iter().all(|other| other != name);
        let name = INDEX_NAMES.into_iter().find(is_unused).unwrap_or("i");
        Some(EveryLength {
            file,
            rules,
            options,
            deadline,
            index: scope.fresh(name),
            heap: scope.fresh("heap"),
            undescribed: subjects(&problem.statement.game),
            problem,
            pieces: Vec::new(),
        })
    }

    /// Notes each term that is about one coordinate, in formulas that were found for the problem at one length.
    pub fn note(&mut self, formulas: &[ValueFormula], at_one_length: &Problem) {
        let wholes = formulas.iter().map(|formula| match formula {
            ValueFormula::P(is_p) => Part::Condition(is_p),
            ValueFormula::Grundy(value) => Part::Term(value),
        });
        let game = &at_one_length.statement.game;
        let binds_a_variable = |kind: &TermKind| matches!(kind, TermKind::Var(var) if !game.coordinates.contains(var) && !game.params.contains(var));
        for term in terms(wholes).filter(|term| !term.has_term(binds_a_variable)) {
            let mut mentioned = game.coordinates.clone();
            mentioned.retain(|coordinate| term.mentions(&[*coordinate]));
            if mentioned.len() != 1 || term.as_var().is_some() {
                continue;
            }
            let vars = [mentioned, game.params.clone()].concat();
            let own_vars = [&[self.heap], &self.problem.statement.game.params[..]].concat();
            let piece = HeapTerm {
                heap: self.heap,
                term: term.substitute(&vars, &Term::vars(&own_vars)),
            };
            if !self.pieces.contains(&piece) {
                self.pieces.push(piece);
            }
        }
    }

    /// Reports a claim for each subject that one formula gives on short lists, unless it has one. Returns whether
    /// every subject now has a proved one.
    pub fn describe(&mut self, report: &mut dyn FnMut(Finding)) -> Result<bool, Failure> {
        (self.options.progress)(&Activity::SeekingFormula);
        let mut fuel = Fuel::new(STEP_FUEL, self.deadline);
        let samples = Samples {
            names: self.rules.parameters.names.clone(),
            values: short_samples(self.rules, self.deadline)?,
        };
        let table = ShortLists::new(self.rules, &self.problem, &samples.values, &mut fuel);
        let table = attempted(table)?.unwrap_or_default();
        let mut all_are_proved = true;
        for subject in self.undescribed.clone() {
            let found = any_length::formula(
                &self.problem,
                &table,
                subject,
                self.index,
                &self.pieces,
                &mut fuel,
            );
            let claim = match attempted(found)?.flatten() {
                Some(formula) => self.claim(subject, formula, &samples)?,
                None => None,
            };
            let Some(claim) = claim else {
                all_are_proved = false;
                continue;
            };
            all_are_proved &= matches!(claim.standing, Standing::Proved(_));
            self.undescribed.retain(|other| *other != subject);
            report(Finding::Claim {
                claim,
                period: None,
            });
        }
        Ok(all_are_proved)
    }

    /// There is none if the search refutes it.
    fn claim(
        &self,
        subject: Subject,
        formula: ValueFormula,
        samples: &Samples,
    ) -> Result<Option<Claim>, Failure> {
        let proposer = Proposer {
            file: self.file,
            problem: &self.problem,
            options: self.options,
        };
        let current = Term::vars(&self.problem.statement.game.coordinates);
        let conjecture = Conjecture::giving(current, formula);
        let name = Pattern::Formula.claim_name(subject);
        match proposer.propose(&name, &ForClause::fixed(&self.problem), &conjecture) {
            Some(proposal) => {
                proposer.submit(proposal, Standing::Sampled(samples.clone()), FULL_EFFORT)
            }
            None => Ok(None),
        }
    }
}

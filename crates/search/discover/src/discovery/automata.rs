//! An automaton for the values at all positions, where no formula gives them.
//!
//! No claim can spell out an automaton. The certificate states only that every position has a value; its invariant is
//! the automaton, so the checker confirms that the automaton gives that value.

use super::{Discovery, Pass, Pattern, Sample};
use crate::claim::Standing;
use crate::classes::is_only_value;
use crate::conjecture::{Conjecture, ForClause};
use crate::finding::{AutomataTried, Finding};
use crate::recurrence::recurrence;
use mexcert_guessing::{
    Attempt, Describer, Description, Numeration, Subject, ValueAutomaton, prove_description,
};
use mexcert_problem::{Fuel, Problem, Question, Stop};
use mexcert_schedule::{Activity, Coverage, Failure, Settled, coverage};
use mexcheck::certificate::{Case, Certificate, Verdict, version_of};
use mexcheck_language::tree::{Condition, Term};

/// A proof that has not had this much fuel is not given up for a mere check.
const MIN_PROOF_FUEL: u64 = 100_000_000;

struct Learned {
    automaton: ValueAutomaton,
    /// There is none if only a larger table confirms it.
    proof: Option<Case>,
}

impl Discovery<'_> {
    /// An automaton is evidence at one value of the parameters, so it is sought only if there is no other.
    pub(super) fn try_automaton(&mut self, pass: Pass) -> Result<(), Failure> {
        let [sample] = &self.samples[..] else {
            return Ok(());
        };
        if sample.is_described || self.is_out_of_time() || !sample.table.fits_an_automaton() {
            return Ok(());
        }
        self.announce(Activity::LearningAutomaton);
        let Some(question) = self.every_position_has_a_value() else {
            return Ok(());
        };
        let problem = question.problem_at(&sample.table.instance.params)?;
        let Some(Learned { automaton, proof }) = self.learn(&problem, pass) else {
            return Ok(());
        };
        let recurrence = match automaton.numeration {
            Numeration::Base(base) => recurrence(&self.samples[0].table, base as usize),
            Numeration::Fibonacci | Numeration::Supplied(_) => None,
        };
        let standing = match self.certify(&question, proof)? {
            Some(settled) => Standing::Proved(Box::new(settled)),
            None => self.seen(&[0]),
        };
        (self.report)(Finding::Automaton {
            subject: self.subject,
            automaton,
            coordinates: problem
                .coordinate_names()
                .into_iter()
                .map(String::from)
                .collect(),
            question,
            standing,
        });
        self.samples[0].is_described = true;
        match recurrence {
            Some(recurrence) => self.try_description(Pattern::Recurrence, recurrence, 0, None),
            None => Ok(()),
        }
    }

    pub(super) fn automata_tried(&self) -> AutomataTried {
        let [Sample { table, .. }] = &self.samples[..] else {
            return AutomataTried::ParamsNotSet;
        };
        let numerations = table.instance.numerations();
        if !table.fits_an_automaton() {
            AutomataTried::ValuesTooLarge
        } else if numerations.is_empty() {
            AutomataTried::TooManyCoordinates
        } else {
            AutomataTried::In(numerations)
        }
    }

    /// Unless the checker can see that the game allows no other parameter values, it is narrowed to those of the sample.
    fn every_position_has_a_value(&self) -> Option<Question> {
        let instance = &self.samples[0].table.instance;
        let current = instance.coordinates();
        let body = match self.subject {
            Subject::Outcome => {
                Condition::or([Condition::p(current.clone()), !Condition::p(current)])
            }
            Subject::Grundy => Term::number(0).at_most(&Term::grundy(current)),
        };
        let name = Pattern::Automaton.claim_name(self.subject);
        let for_clause = ForClause::fixed(self.proposer.problem);
        let proposal = self
            .proposer
            .propose(&name, &for_clause, &Conjecture::everywhere(body))?;
        let question = proposal.question;
        if is_only_value(&question, &instance.params) {
            return Some(question);
        }
        let names = question.parameters.names.iter().cloned();
        let values: Vec<_> = names.zip(instance.params.iter().copied()).collect();
        question.with_set(&values).ok()
    }

    /// The describer takes the table of the one sample, and gives it back larger.
    fn learn(&mut self, problem: &Problem, pass: Pass) -> Option<Learned> {
        let sample = self.samples.pop()?;
        let numerations = sample.table.instance.numerations();
        let mut describer = Describer::new(sample.table, &numerations)
            .without_formulas()
            .reading_slopes();
        let learned = first_good(problem, &mut describer, &mut self.fuel(pass.automaton_fuel));
        self.samples.push(Sample {
            table: describer.table,
            ..sample
        });
        learned.ok()
    }

    fn certify(
        &self,
        question: &Question,
        proof: Option<Case>,
    ) -> Result<Option<Settled>, Failure> {
        let (Some(case), Coverage::Example(example)) = (proof, coverage(question, self.deadline)?)
        else {
            return Ok(None);
        };
        let certificate = Certificate {
            version: version_of(question.grammar),
            statement: question.text.clone(),
            verdict: Verdict::Proved,
            example,
            cases: vec![case],
        };
        match Settled::write(certificate, self.proposer.options.limits) {
            Ok(settled) => Ok(Some(settled)),
            Err(error) if error.is_limit() => Ok(None),
            Err(error) => Err(Failure::Internal(error)),
        }
    }
}

/// The first automaton that is proved or, where the engine cannot decide, that a larger table confirms.
fn first_good(
    problem: &Problem,
    describer: &mut Describer,
    fuel: &mut Fuel,
) -> Result<Learned, Stop> {
    loop {
        let description = describer.next(fuel)?;
        let Description::Automaton(automaton) = &description else {
            continue;
        };
        let attempt = fuel.share(fuel.left() / 2, |fuel| {
            prove_description(problem, describer, &description, fuel)
        });
        let proof = match attempt {
            Ok(Attempt::Proved(case)) => Some(case),
            Err(Stop::Timeout) => return Err(Stop::Timeout),
            Err(Stop::OutOfFuel) if fuel.left() < MIN_PROOF_FUEL => return Err(Stop::OutOfFuel),
            Err(_) if describer.confirms(automaton, fuel)? => None,
            _ => continue,
        };
        let automaton = automaton.clone();
        return Ok(Learned { automaton, proof });
    }
}

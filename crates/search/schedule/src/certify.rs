//! Puts the cases that were found into a certificate, and has it checked.

use crate::activity::Activity;
use crate::instance::Instance;
use crate::options::Options;
use crate::outcome::{Failure, Outcome, Settled};
use crate::unknown::{Point, Unknown};
use mexcert_problem::Question;
use mexcheck::certificate::{Case, Certificate, Example, Verdict, version_of};

pub(crate) struct Certifier<'a> {
    pub question: &'a Question,
    pub example: &'a Example,
    pub options: &'a Options<'a>,
}

impl Certifier<'_> {
    pub fn refutation(&self, instance: &Instance) -> Result<Outcome, Failure> {
        self.certify(Verdict::Refuted, &[instance], None)
    }

    /// The general case is for the parameter values that no instance has.
    pub fn proof(
        &self,
        instances: &[&Instance],
        general: Option<&Case>,
    ) -> Result<Outcome, Failure> {
        self.certify(Verdict::Proved, instances, general)
    }

    fn certify(
        &self,
        verdict: Verdict,
        instances: &[&Instance],
        general: Option<&Case>,
    ) -> Result<Outcome, Failure> {
        (self.options.progress)(&Activity::Checking);
        let fixed = instances.iter().filter_map(|instance| instance.case());
        let certificate = Certificate {
            version: version_of(self.question.grammar),
            statement: self.question.text.clone(),
            verdict,
            example: self.example.clone(),
            cases: fixed.chain(general).cloned().collect(),
        };
        let mut settled = match Settled::write(certificate, self.options.limits) {
            Ok(settled) => settled,
            Err(error) if error.is_limit() => {
                let points = vec![Point::PastCheckerLimit(error)];
                return Ok(Outcome::Unknown(Unknown { points }));
            }
            Err(error) => return Err(Failure::Internal(error)),
        };
        // A certificate does not record which of the positions that a claim names is the false one.
        if let Some(counterexample) = &mut settled.counterexample
            && counterexample.positions.is_empty()
            && let Some(position) = instances[0].counterexample()
        {
            counterexample.positions.push(position.to_vec());
        }
        Ok(Outcome::Settled(Box::new(settled)))
    }
}

//! From bytes to a verdict.
//!
//! A claim is proved by a case for each parameter value, and refuted by one case. In a case the body either holds at
//! every position or fails at one; `fails` swaps the two.

use crate::certificate::{Case, Certificate, Example, Verdict};
use crate::context::{Context, Goal, GoalError, Params};
use crate::error::{Result, Violation};
use crate::evidence::{self, Evidence};
use crate::json::ints;
use crate::shown;
use crate::stated::Stated;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::{Budget, Limits};
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::listing::Listing;
use mexcheck_language::statement::{Parameters, Statement};
use mexcheck_language::tuple::show;
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;

/// A certificate that has passed every check. It displays as the statement, the verdict and the rules used.
#[derive(Debug)]
pub struct Verified {
    certificate: Certificate,
    stated: Stated,
    /// At the parameter values of the example.
    statement: Statement,
    used: BTreeSet<&'static str>,
}

/// The cases do not add up to the verdict.
#[derive(Debug, thiserror::Error)]
enum CaseError {
    #[error("the claim does not range over the parameter values {}", show(.0))]
    ExampleNotAdmitted(Vec<Int>),
    #[error("the claim does not cover {}", show(.0))]
    ExampleNotCovered(Vec<Int>),

    #[error("two cases are for the same parameter values")]
    Repeated,
    #[error("the claim does not range over the parameter values {}", show(.0))]
    NotAdmitted(Vec<Int>),
    #[error("a refutation has one case, with given parameter values")]
    RefutationNeedsOneCase,
    #[error("there is no case for the parameter values {}", show(.0))]
    Missing(Vec<Int>),

    #[error("the claim asks for a move argument")]
    MoveArgumentAskedFor,
    #[error("this case needs no counterexample")]
    NeedlessCounterexample,
    #[error("this case needs a counterexample")]
    MissingCounterexample,
}

impl Violation for CaseError {
    fn rule(&self) -> &'static str {
        match self {
            CaseError::ExampleNotAdmitted(_) | CaseError::ExampleNotCovered(_) => "example",
            CaseError::Repeated
            | CaseError::NotAdmitted(_)
            | CaseError::RefutationNeedsOneCase
            | CaseError::Missing(_) => "cases",
            CaseError::MoveArgumentAskedFor
            | CaseError::NeedlessCounterexample
            | CaseError::MissingCounterexample => "goal",
        }
    }
}

/// What each case has to show of the body.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ToShow {
    BodyHolds,
    BodyFails,
}

/// Checks a certificate.
pub fn check(bytes: &[u8], limits: Limits) -> Result<Verified> {
    let certificate = Certificate::read(bytes)?;
    let stated = Stated::read(&certificate.statement, certificate.grammar()?)?;
    let parameters = stated.parameters();
    let budget = Budget::new(limits);

    let statement = claim_covers_the_example(&certificate.example, &stated, &budget)?.into_owned();
    let fixed = fixed_values(&certificate.cases);
    cases_are_distinct(&certificate.cases, &fixed)?;
    cases_are_admitted(&fixed, parameters, &budget)?;
    cases_are_enough(&certificate, &fixed, parameters, &budget)?;

    let to_show = match (certificate.verdict, statement.claim.fails) {
        (Verdict::Proved, false) | (Verdict::Refuted, true) => ToShow::BodyHolds,
        (Verdict::Proved, true) | (Verdict::Refuted, false) => ToShow::BodyFails,
    };
    let mut used = BTreeSet::new();
    for case in &certificate.cases {
        let values = case.params.as_deref().map(ints);
        let own_statement = stated.at(values.as_deref())?;
        let params = values.map_or_else(|| Params::AllBut(fixed.clone()), Params::Fixed);
        let mut context = Context::new(&own_statement, &budget, params);
        check_case(&mut context, case, to_show)?;
        charge_for_reading(&context, &certificate)?;
        used.extend(context.rules_used());
    }
    Ok(Verified {
        certificate,
        stated,
        statement,
        used,
    })
}

/// Rule `example`: a claim that covers no position is true but says nothing, and must not be called proved. Returns the
/// statement at the example's parameter values.
fn claim_covers_the_example<'a>(
    example: &Example,
    stated: &'a Stated,
    budget: &Budget,
) -> Result<Cow<'a, Statement>> {
    let params = ints(&example.params);
    if !is_admitted(&params, stated.parameters(), budget)? {
        return Err(CaseError::ExampleNotAdmitted(params).into());
    }
    let statement = stated.at(Some(&params))?;
    let mut evaluator = Evaluator::new(budget);
    evaluator.set_all(&statement.game.params, &params);
    let position = ints(&example.position);
    if !evaluator.satisfies(&statement.free, &position, &statement.covers)? {
        return Err(CaseError::ExampleNotCovered(position).into());
    }
    Ok(statement)
}

fn is_admitted(values: &[Int], parameters: &Parameters, budget: &Budget) -> Result<bool> {
    Ok(Evaluator::new(budget).satisfies(&parameters.vars, values, &parameters.admits)?)
}

/// The parameter values of the cases that give them.
fn fixed_values(cases: &[Case]) -> Vec<Vec<Int>> {
    cases
        .iter()
        .filter_map(|case| case.params.as_deref())
        .map(ints)
        .collect()
}

/// Rule `cases`: no parameter values have two cases, so a reader can tell which evidence stands for them.
fn cases_are_distinct(cases: &[Case], fixed: &[Vec<Int>]) -> Result<()> {
    let general = cases.len() - fixed.len();
    let distinct: BTreeSet<&Vec<Int>> = fixed.iter().collect();
    if general > 1 || distinct.len() < fixed.len() {
        return Err(CaseError::Repeated.into());
    }
    Ok(())
}

/// Rule `cases`: a failure at parameter values that the claim leaves out would not refute it.
fn cases_are_admitted(fixed: &[Vec<Int>], parameters: &Parameters, budget: &Budget) -> Result<()> {
    for values in fixed {
        if !is_admitted(values, parameters, budget)? {
            return Err(CaseError::NotAdmitted(values.clone()).into());
        }
    }
    Ok(())
}

/// Rule `cases`: a proof reaches all parameter values. A refutation needs a fixed case, since a general one may be
/// about no values at all.
fn cases_are_enough(
    certificate: &Certificate,
    fixed: &[Vec<Int>],
    parameters: &Parameters,
    budget: &Budget,
) -> Result<()> {
    let has_general_case = fixed.len() < certificate.cases.len();
    match certificate.verdict {
        Verdict::Refuted if has_general_case || fixed.len() != 1 => {
            Err(CaseError::RefutationNeedsOneCase.into())
        }
        Verdict::Proved if !has_general_case => every_value_has_a_case(fixed, parameters, budget),
        _ => Ok(()),
    }
}

fn every_value_has_a_case(
    fixed: &[Vec<Int>],
    parameters: &Parameters,
    budget: &Budget,
) -> Result<()> {
    let fixed: BTreeSet<&Vec<Int>> = fixed.iter().collect();
    let mut evaluator = Evaluator::new(budget);
    let mut admitted = Listing::new(&evaluator, &parameters.vars, &parameters.admits);
    while let Some(values) = admitted.next(&mut evaluator)? {
        if !fixed.contains(&values) {
            return Err(CaseError::Missing(values).into());
        }
    }
    Ok(())
}

fn check_case(context: &mut Context, case: &Case, to_show: ToShow) -> Result<()> {
    if let Evidence::Move(argument) = &case.evidence {
        move_argument_fits(case, to_show)?;
        return evidence::move_argument::check(context, argument);
    }
    let goal = goal(context, case, to_show)?;
    case.evidence.reach(context, &goal)
}

/// Rule `goal`: a move argument shows only that the body fails, and does not say at which end.
fn move_argument_fits(case: &Case, to_show: ToShow) -> Result<()> {
    if to_show == ToShow::BodyHolds {
        return Err(GoalError::MoveArgumentOnlyRefutes.into());
    }
    if case.counterexample.is_some() {
        return Err(CaseError::NeedlessCounterexample.into());
    }
    Ok(())
}

/// Rule `goal`, for any other evidence: the verdict and the claim set the goal, and the case only names the position.
fn goal(context: &mut Context, case: &Case, to_show: ToShow) -> Result<Goal> {
    // `by move` is part of the statement: it says that this very argument works.
    if context.statement.claim.by_move.is_some() {
        return Err(CaseError::MoveArgumentAskedFor.into());
    }
    match (to_show, &case.counterexample) {
        (ToShow::BodyHolds, None) => Ok(Goal::Holds),
        (ToShow::BodyHolds, Some(_)) => Err(CaseError::NeedlessCounterexample.into()),
        (ToShow::BodyFails, None) => Err(CaseError::MissingCounterexample.into()),
        (ToShow::BodyFails, Some(text)) => {
            let position = context.scope.tuple(text, context.statement.free.len())?;
            Ok(Goal::FailsAt(position))
        }
    }
}

/// Each case reads its text in its own copy of the statement's scope, and may read the statement anew.
fn charge_for_reading(context: &Context, certificate: &Certificate) -> Result<()> {
    let source: usize = certificate.statement.source.iter().map(String::len).sum();
    Ok(context
        .budget
        .spend(100 * (context.scope.expanded() + source as u64))?)
}

impl Verified {
    pub fn verdict(&self) -> Verdict {
        self.certificate.verdict
    }

    /// The name of the claim.
    pub fn claim(&self) -> &str {
        &self.statement.claim.name
    }

    /// The rules and the claim, as they were checked.
    pub fn source(&self) -> &[String] {
        &self.certificate.statement.source
    }

    /// What the claim is narrowed to, such as `k = 5, coordinates up to 30`. `None` means the whole claim.
    pub fn narrowing(&self) -> Option<String> {
        self.certificate.statement.narrowing().words()
    }

    /// The names of the proof rules that the evidence used.
    pub fn rules(&self) -> Vec<&str> {
        self.used.iter().copied().collect()
    }

    #[doc(hidden)]
    pub fn certificate(&self) -> &Certificate {
        &self.certificate
    }

    #[doc(hidden)]
    pub fn stated(&self) -> &Stated {
        &self.stated
    }

    /// The statement that a case of the certificate was checked against.
    #[doc(hidden)]
    pub fn statement_of(&self, case: &Case) -> Result<Cow<'_, Statement>> {
        Ok(self
            .stated
            .at(case.params.as_deref().map(ints).as_deref())?)
    }

    /// Where the lengths of lists are open, this is the statement at those of the example.
    #[doc(hidden)]
    pub fn statement(&self) -> &Statement {
        &self.statement
    }
}

impl fmt::Display for Verified {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for line in shown::lines(&self.certificate.statement.joined(), self.stated.grammar()) {
            writeln!(f, "  {line}")?;
        }
        write!(f, "{}: {}", self.claim(), self.verdict())?;
        if let Some(narrowing) = self.narrowing() {
            write!(f, ", narrowed to {narrowing}")?;
        }
        write!(f, "\nrules used: {}", self.rules().join(", "))
    }
}

//! An automaton for the values at all positions, where no formula gives them.

use crate::classes;
use crate::conjecture::{Conjecture, ForClause, consult};
use crate::desk::{Desk, Standing};
use mexcert_automata::Attempt;
use mexcert_guessing::{Automaton, Description, Study, Subject, prove_with};
use mexcert_schedule::{Coverage, Failure, Settled, coverage};
use mexcert_problem::{Fuel, Narrowing, Problem, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck::certificate::{Case, Certificate, VERSION, Verdict};
use mexcheck::language::{Expr, Op};

/// A proof that has not had this much fuel is not given up for a mere check.
const PATIENCE: u64 = 100_000_000;

/// No claim can spell out an automaton. The certificate states only that every position has a value; its invariant is
/// the automaton, so the checker confirms that the automaton gives that value.
pub(crate) fn find(
    desk: &Desk,
    name: &str,
    study: &mut Study,
    units: u64,
) -> Result<Option<(Automaton, Problem, Standing)>, Failure> {
    let own = consult(study.table.subject, study.table.instance.coordinates());
    let body = match study.table.subject {
        Subject::Outcome => Expr::op(Op::Or, [own.clone(), !own]),
        Subject::Grundy => Expr::num(0).at_most(&own),
    };
    let conjecture = Conjecture {
        body,
        domain: Expr::truth(true),
    };
    let Some(problem) = state(desk, name, &conjecture, &study.table.instance.params) else {
        return Ok(None);
    };
    let mut fuel = desk.clock.fuel(units);
    let Ok((automaton, case)) = search(&problem, study, &mut fuel) else {
        return Ok(None);
    };
    let standing = match (case, coverage(&problem)?) {
        (Some(case), Coverage::Example(example)) => {
            let (statement, verdict) = (problem.text.clone(), Verdict::Proved);
            let certificate = Certificate {
                version: VERSION,
                statement,
                verdict,
                example,
                cases: vec![case],
            };
            match Settled::write(certificate, desk.options.limits) {
                Ok(settled) => Standing::Proved(Box::new(settled)),
                Err(error) if matches!(Stop::from(error.clone()), Stop::Game(_)) => {
                    return Err(Failure::Internal(error));
                }
                Err(_) => desk.seen([&study.table].into_iter()),
            }
        }
        _ => desk.seen([&study.table].into_iter()),
    };
    Ok(Some((automaton, problem, standing)))
}

/// An automaton is evidence at one value of the parameters. Unless the checker can see that the game allows no other,
/// the statement is narrowed to that value.
fn state(desk: &Desk, name: &str, conjecture: &Conjecture, params: &[Int]) -> Option<Problem> {
    let (line, problem) = desk.state(name, &ForClause::fixed(desk.problem), conjecture)?;
    if classes::is_only_value(&problem, params) {
        return Some(problem);
    }
    let names = problem.param_names().into_iter().map(String::from);
    let narrowing = Narrowing {
        set: names.zip(params.iter().copied()).collect(),
        up_to: None,
    };
    desk.read_back(&line, &problem.statement.claim.name, &narrowing)
}

/// The first automaton that is proved or, where the engine cannot decide, that a larger table confirms.
fn search(
    problem: &Problem,
    study: &mut Study,
    fuel: &mut Fuel,
) -> Result<(Automaton, Option<Case>), Stop> {
    loop {
        let description = study.next(fuel)?;
        let Description::Automaton(automaton) = &description else {
            continue;
        };
        match fuel.share(fuel.left() / 2, |fuel| {
            prove_with(problem, study, &description, fuel)
        }) {
            Ok(Attempt::Proved(case)) => return Ok((automaton.clone(), Some(case))),
            Err(Stop::Timeout) => return Err(Stop::Timeout),
            Err(Stop::OutOfFuel) if fuel.left() < PATIENCE => return Err(Stop::OutOfFuel),
            Err(_) if study.confirms(automaton, fuel)? => return Ok((automaton.clone(), None)),
            _ => {}
        }
    }
}

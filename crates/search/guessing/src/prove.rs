//! Puts a description to the automata engine as an invariant, and notes where it fails.

use crate::{Description, Study, Subject, region};
use mexcert_automata::{Attempt, Guess, Numeration, attempt, settle};
use mexcert_problem::expr::has_op;
use mexcert_problem::{Candidate, Fuel, Problem, Stop};
use mexcert_notation::print;
use mexcheck_language::arithmetic::Int;
use mexcheck::invariant::Formula;
use mexcheck::language::{Expr, Op};

/// A position is far out if it lies so many times beyond the table.
const FAR: Int = 16;

/// Tries a description that the study has offered as an invariant on all positions. If it fails, the study notes where.
pub fn prove_with(
    problem: &Problem,
    study: &mut Study,
    description: &Description,
    fuel: &mut Fuel,
) -> Result<Attempt, Stop> {
    prove(
        problem,
        study,
        description,
        &Expr::truth(true),
        Numeration::Base(2),
        fuel,
    )
}

/// The same on a region. A formula that leaves the choice is proved in this numeration.
pub fn prove(
    problem: &Problem,
    study: &mut Study,
    description: &Description,
    region: &Expr,
    numeration: Numeration,
    fuel: &mut Fuel,
) -> Result<Attempt, Stop> {
    let mut measure = region::measure(problem, &mut study.table, &study.counterexamples, fuel)?;
    loop {
        let mut guess = guess(
            problem,
            study.table.subject,
            description,
            numeration,
            measure.clone(),
        );
        guess.invariant.region =
            (*region != Expr::truth(true)).then(|| print(region, &problem.statement.scope));
        // Refining an automaton takes the least of all its failures, and only one that no table can reach is mended.
        let (params, is_formula) = (
            &study.table.instance.params,
            matches!(description, Description::Formula(_)),
        );
        let is_far = |position: &[Int]| position.iter().any(|x| *x > FAR * study.table.limit());
        let result = match (!is_formula)
            .then(|| attempt(problem, params, &guess, fuel))
            .transpose()?
        {
            Some(Attempt::Fails { position, .. }) if is_far(&position) => {
                settle(problem, params, &guess, fuel)?
            }
            Some(result) => result,
            None => settle(problem, params, &guess, fuel)?,
        };
        let Attempt::Fails { position, .. } = &result else {
            return Ok(result);
        };
        if study.counterexamples.contains(position) || !study.table.contains(position, fuel)? {
            return Ok(result);
        }
        study.counterexamples.push(position.clone());
        // The fault may be the measure's.
        let other = region::measure(problem, &mut study.table, &study.counterexamples, fuel)?;
        if std::mem::replace(&mut measure, other) == measure {
            return Ok(result);
        }
    }
}

/// The description in the engine's terms, with no region.
pub fn guess(
    problem: &Problem,
    subject: Subject,
    description: &Description,
    numeration: Numeration,
    measure: Vec<String>,
) -> Guess {
    let (scope, mut given) = (&problem.statement.scope, Vec::new());
    let (numeration, text) = match description {
        Description::Formula(formula) => {
            let is_golden = has_op(formula, &[Op::FloorPhi]);
            (
                if is_golden {
                    Numeration::Fibonacci
                } else {
                    numeration
                },
                print(formula, scope),
            )
        }
        Description::Automaton(automaton) => {
            let mut call = |mut name: String, value| {
                while scope.names.contains(&name) || scope.clone().bind(&name).is_err() {
                    name.push('_');
                }
                given.push((name.clone(), automaton.accepting(value)));
                format!("{name}({})", problem.coordinate_names().join(", "))
            };
            let values = 1..=automaton.values.iter().copied().max().unwrap_or(0);
            let branch = |value| {
                format!(
                    "if {} then {value} else ",
                    call(format!("value_{value}"), value)
                )
            };
            let text = match subject {
                Subject::Grundy => values.map(branch).collect::<String>() + "0",
                Subject::Outcome => call("losing".into(), 1),
            };
            (automaton.numeration, text)
        }
    };
    let formula = if subject == Subject::Outcome {
        Formula::P(text)
    } else {
        Formula::Grundy(text)
    };
    Guess {
        numeration,
        given,
        invariant: Candidate {
            region: None,
            formula,
            measure,
        },
    }
}

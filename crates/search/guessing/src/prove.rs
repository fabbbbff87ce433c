//! Puts a description to the prover as an invariant, and notes where it fails.

use crate::describer::Describer;
use crate::description::Description;
use crate::measure::likeliest_measure;
use crate::reduction::Reduction;
use crate::subject::Subject;
use crate::table::Table;
use mexcert_automata::{Attempt, Chain, Given, Guess, Numeration, ValueAutomaton, attempt, settle};
use mexcert_problem::{Candidate, Fuel, Problem, Stop};
use mexcheck::evidence::invariant::{InvariantTrees, ValueFormula};
use mexcheck_language::arithmetic::{Int, Unary};
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, ConditionKind, Term, TermKind};
use mexcheck_language::walk::Walk;

/// A position is far out if it lies so many times beyond the table.
const FAR: Int = 16;

/// Tries a description that the describer has offered as an invariant on all positions. If it fails, the describer
/// notes where.
pub fn prove_description(
    problem: &Problem,
    describer: &mut Describer,
    description: &Description,
    fuel: &mut Fuel,
) -> Result<Attempt, Stop> {
    let everywhere = Condition::truth(true);
    let numeration = Numeration::Base(2);
    prove_on(
        &everywhere,
        problem,
        describer,
        description,
        numeration,
        fuel,
    )
}

/// The same on a region. A formula that leaves the choice is proved in this numeration.
pub fn prove_on(
    region: &Condition,
    problem: &Problem,
    describer: &mut Describer,
    description: &Description,
    numeration: Numeration,
    fuel: &mut Fuel,
) -> Result<Attempt, Stop> {
    let table = &mut describer.table;
    let counterexamples = &mut describer.counterexamples;
    let mut guess = guess(problem, table.subject, description, numeration);
    guess.invariant.0.region = region.clone();
    guess.invariant.0.formula = table.reduction.value_formula(guess.invariant.0.formula);
    guess.invariant.0.measure = likeliest_measure(problem, table, counterexamples, fuel)?;
    loop {
        let result = match (&table.reduction, description) {
            (Reduction::SmallValues(small), _) => {
                attempt_below(small.cut_off(), problem, table, &guess, fuel)?
            }
            (_, Description::Formula(_)) => settle(problem, &table.instance.params, &guess, fuel)?,
            (_, Description::Automaton(_)) => attempt_automaton(problem, table, &guess, fuel)?,
        };
        let Attempt::Fails(failure) = &result else {
            return Ok(result);
        };
        if counterexamples.contains(&failure.position)
            || !table.contains(&failure.position, fuel)?
        {
            return Ok(result);
        }
        counterexamples.push(failure.position.clone());
        // The fault may be the measure's.
        let measure = likeliest_measure(problem, table, counterexamples, fuel)?;
        if measure == guess.invariant.0.measure {
            return Ok(result);
        }
        guess.invariant.0.measure = measure;
    }
}

/// The guess becomes a lemma on the values below the cut-off, and the claim has to follow from that.
fn attempt_below(
    cut_off: Int,
    problem: &Problem,
    table: &Table,
    guess: &Guess,
    fuel: &mut Fuel,
) -> Result<Attempt, Stop> {
    let mut chain = Chain::new(problem, &table.instance.params, guess.numeration);
    match chain.propose_values(&guess.given, &guess.invariant, Some(cut_off), fuel)? {
        Some(failure) => Ok(Attempt::Fails(failure)),
        None => chain.conclude(fuel),
    }
}

/// Refining an automaton takes the least of all its failures, and only one that no table can reach is mended.
fn attempt_automaton(
    problem: &Problem,
    table: &Table,
    guess: &Guess,
    fuel: &mut Fuel,
) -> Result<Attempt, Stop> {
    let params = &table.instance.params;
    let is_far = |position: &[Int]| position.iter().any(|x| *x > FAR * table.limit());
    match attempt(problem, params, guess, fuel)? {
        Attempt::Fails(failure) if is_far(&failure.position) => {
            settle(problem, params, guess, fuel)
        }
        result => Ok(result),
    }
}

/// The description as an invariant on all positions, with a constant for its measure.
pub fn guess(
    problem: &Problem,
    subject: Subject,
    description: &Description,
    numeration: Numeration,
) -> Guess {
    let with_formula = |formula| {
        Candidate(InvariantTrees {
            region: Condition::truth(true),
            formula,
            measure: vec![Term::number(0)],
        })
    };
    match description {
        Description::Formula(formula) => Guess {
            numeration: if has_floor_phi(formula) {
                Numeration::Fibonacci
            } else {
                numeration
            },
            given: Vec::new(),
            invariant: with_formula(formula.clone()),
        },
        Description::Automaton(automaton) => {
            let given = predicates(automaton, subject, &problem.rewritten().scope);
            let coordinates = Term::vars(&problem.statement.game.coordinates);
            Guess {
                numeration: automaton.numeration,
                invariant: with_formula(calling(&given, subject, &coordinates)),
                given,
            }
        }
    }
}

fn has_floor_phi(formula: &ValueFormula) -> bool {
    let is_floor_phi = |kind: &TermKind| matches!(kind, TermKind::Unary(Unary::FloorPhi, _));
    match formula {
        ValueFormula::P(is_p) => is_p.has_term(is_floor_phi),
        ValueFormula::Grundy(value) => value.has_term(is_floor_phi),
    }
}

/// One predicate for each value but 0, with a name that the statement does not use.
fn predicates(automaton: &ValueAutomaton, subject: Subject, scope: &Scope) -> Vec<Given> {
    let predicate = |mut name: String, value| {
        while scope.names().contains(&name) || !scope.is_free_name(&name) {
            name.push('_');
        }
        let automaton = automaton.clone();
        Given {
            name,
            automaton,
            value,
        }
    };
    if subject == Subject::Outcome {
        return vec![predicate("losing".into(), 1)];
    }
    let greatest = automaton.values.iter().copied().max().unwrap_or(0);
    (1..=greatest)
        .map(|value| predicate(format!("value_{value}"), value))
        .collect()
}

/// The formula that gives the value of the first predicate that holds, or else 0.
fn calling(predicates: &[Given], subject: Subject, coordinates: &[Term]) -> ValueFormula {
    let call = |number| Condition::new(ConditionKind::Given(number, coordinates.to_vec()));
    if subject == Subject::Outcome {
        return ValueFormula::P(call(0));
    }
    let mut value = Term::number(0);
    for (number, predicate) in predicates.iter().enumerate().rev() {
        value = Term::if_else(call(number), Term::number(predicate.value.into()), value);
    }
    ValueFormula::Grundy(value)
}

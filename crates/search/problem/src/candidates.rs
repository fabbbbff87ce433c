//! Invariants read off the claim's own formula, each with a measure that goes with it.
//!
//! Each is tried on a few small positions first, so that a prover spends its fuel on the likely ones.

use crate::evaluation::{budget, full_budget};
use crate::formulas::groups_called;
use crate::fuel::Fuel;
use crate::measures::{MAX_PERMUTED, by_outcome, measures};
use crate::problem::Problem;
use crate::scatter::{Scatter, small_tuple};
use crate::stop::Stop;
use crate::suggestions::{Suggestion, suggestions};
use mexcert_notation::{print_condition_with, print_term, print_term_with};
use mexcheck::context::{Context, Goal, Params};
use mexcheck::evidence::invariant::{self, FormulaText, Invariant, InvariantTrees, ValueFormula};
use mexcheck::obligation::{Obligation, ObligationKind};
use mexcheck::proof::Proof;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Term, Var};
use mexcheck_language::walk::Walk;

/// Tuples on which a candidate is tried, at each sample of parameter values.
const SAMPLES: usize = 48;
/// Steps of evaluation that one trial may take. A candidate that needs more is given the benefit of the doubt.
const TRIAL_WORK: u64 = 150_000;

const ABOUT_DEFINEDNESS: [ObligationKind; 4] = [
    ObligationKind::RegionDefined,
    ObligationKind::FormulaDefined,
    ObligationKind::MoveDefined,
    ObligationKind::Consults,
];

/// A guess at an invariant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate(pub InvariantTrees);

/// Why a claim has no candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoCandidate {
    #[error("the claim gives no formula for the values; {SHAPES}")]
    NoFormula,
    /// Small positions rule out each formula that it suggests.
    #[error(
        "what the claim says of small positions is no invariant, which does not refute it; {SHAPES}"
    )]
    NoInvariant,
}

const SHAPES: &str = "this method needs `P iff CONDITION`, `N iff CONDITION` or `grundy = TERM`, \
                      true at every position that play can reach";

impl NoCandidate {
    pub fn of(problem: &Problem) -> NoCandidate {
        if suggestions(problem, &problem.given().unwrap_or_default()).is_empty() {
            NoCandidate::NoFormula
        } else {
            NoCandidate::NoInvariant
        }
    }
}

/// What a trial on small positions shows of a candidate.
enum Trial {
    Passed,
    /// Another measure might do.
    MoveFails,
    Hopeless,
}

impl Candidate {
    fn new(suggestion: &Suggestion, measure: &[Term]) -> Candidate {
        Candidate(InvariantTrees {
            region: suggestion.region.clone(),
            formula: suggestion.formula.clone(),
            measure: measure.to_vec(),
        })
    }

    /// The evidence, with the names of this scope.
    pub fn invariant(&self, scope: &Scope, by: Proof) -> Invariant {
        self.invariant_calling(&[], scope, by)
    }

    /// The same for a formula that calls given predicates, which have these names.
    pub fn invariant_calling(&self, given: &[String], scope: &Scope, by: Proof) -> Invariant {
        let InvariantTrees {
            region,
            formula,
            measure,
        } = &self.0;
        Invariant {
            region: (region.as_truth() != Some(true))
                .then(|| print_condition_with(region, scope, given)),
            formula: match formula {
                ValueFormula::P(is_p) => FormulaText::P(print_condition_with(is_p, scope, given)),
                ValueFormula::Grundy(value) => {
                    FormulaText::Grundy(print_term_with(value, scope, given))
                }
            },
            measure: measure.iter().map(|term| print_term(term, scope)).collect(),
            renamings: None,
            abbreviation: None,
            by,
        }
    }

    /// What has to be shown for the invariant to reach the goal, in the very shape that the checker will derive from
    /// the evidence's text. A proof cites the parts of that shape.
    pub fn obligations(
        &self,
        context: &mut Context,
        goal: &Goal,
    ) -> Result<Vec<Obligation>, mexcheck::Error> {
        self.obligations_calling(&[], context, goal)
    }

    /// The same for a formula that calls given predicates. The context gets their names from the caller.
    pub fn obligations_calling(
        &self,
        given: &[String],
        context: &mut Context,
        goal: &Goal,
    ) -> Result<Vec<Obligation>, mexcheck::Error> {
        let as_read = self
            .invariant_calling(given, &context.scope, Proof::Evaluation)
            .read(context)?;
        invariant::obligations(context, goal, &as_read)
    }

    /// Whether small positions allow it, at each of these parameter values.
    pub fn is_plausible(
        &self,
        problem: &Problem,
        samples: &[Vec<Int>],
        fuel: &mut Fuel,
    ) -> Result<bool, Stop> {
        Ok(matches!(
            self.try_out(problem, samples, fuel)?,
            Trial::Passed
        ))
    }

    /// Evaluates the obligations at small positions, at each of these parameter values.
    fn try_out(
        &self,
        problem: &Problem,
        samples: &[Vec<Int>],
        fuel: &mut Fuel,
    ) -> Result<Trial, Stop> {
        let goal = problem.goal_of_invariant();
        for params in samples {
            let full = full_budget();
            let mut context =
                Context::new(problem.rewritten(), &full, Params::Fixed(params.clone()));
            let Ok(mut obligations) = invariant::obligations(&mut context, &goal, &self.0) else {
                return Ok(Trial::Hopeless);
            };
            // Only a lemma can show that a recursive call is defined.
            let calls = groups_called(
                obligations
                    .iter()
                    .map(|owed| owed.formula.as_part())
                    .collect(),
            );
            if !calls.is_empty() {
                obligations.retain(|owed| !ABOUT_DEFINEDNESS.contains(&owed.kind));
            }
            fuel.burn(
                obligations
                    .iter()
                    .map(|obligation| 500 * obligation.formula.size())
                    .sum(),
            )?;
            let budget = budget(TRIAL_WORK);
            let false_one = first_false(
                &obligations,
                &problem.statement.game.coordinates,
                Evaluator::new(&budget),
            );
            fuel.burn(4 * budget.spent().min(TRIAL_WORK))?;
            match false_one {
                None => {}
                Some(ObligationKind::Stable | ObligationKind::Changes | ObligationKind::Reply) => {
                    return Ok(Trial::MoveFails);
                }
                Some(_) => return Ok(Trial::Hopeless),
            }
        }
        Ok(Trial::Passed)
    }
}

fn first_false(
    obligations: &[Obligation],
    coordinates: &[Var],
    mut evaluator: Evaluator,
) -> Option<ObligationKind> {
    let mut scatter = Scatter::new();
    // With many coordinates a trial is slow, and there are few measures to tell apart.
    let step = if coordinates.len() > MAX_PERMUTED {
        3
    } else {
        1
    };
    for number in (0..SAMPLES).step_by(step) {
        evaluator.set_all(
            coordinates,
            &small_tuple(coordinates.len(), number, &mut scatter),
        );
        for obligation in obligations {
            if matches!(evaluator.holds(&obligation.formula), Ok(false)) {
                return Some(obligation.kind);
            }
        }
    }
    None
}

/// The invariants that the claim suggests and that small positions do not contradict, likeliest first. They may
/// mention parameters; `samples` are the parameter values at which they are tried.
///
/// If the user gives any part of an invariant, some candidate has it whatever small positions say, so that a method can
/// tell what is wrong with it.
pub fn candidates(
    problem: &Problem,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Vec<Candidate>, Stop> {
    let given = problem.given()?;
    let measures = match &given.measure {
        Some(measure) => vec![measure.clone()],
        None => measures(problem),
    };
    let suggestions = suggestions(problem, &given);
    let mut found = Vec::new();
    for suggestion in &suggestions {
        found.extend(with_measures(
            problem, suggestion, &measures, samples, fuel,
        )?);
    }
    let is_hinted = given.formula.is_some() || given.region.is_some() || given.measure.is_some();
    if is_hinted
        && found.is_empty()
        && let Some(first) = suggestions.first()
    {
        found.push(Candidate::new(first, &measures[0]));
    }
    Ok(found)
}

/// The suggestion with each measure that is worth a prover's time.
fn with_measures(
    problem: &Problem,
    suggestion: &Suggestion,
    measures: &[Vec<Term>],
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Vec<Candidate>, Stop> {
    // Beyond the first measure that fits, only the user's own are kept.
    let most_kept = 1 + problem.hints.measures(&problem.statement).len();
    let mut found = Vec::new();
    for measure in measures {
        let candidate = Candidate::new(suggestion, measure);
        match candidate.try_out(problem, samples, fuel)? {
            Trial::Passed => found.push(candidate),
            Trial::MoveFails => {}
            Trial::Hopeless => return Ok(found),
        }
        if found.len() == most_kept {
            break;
        }
    }
    if found.is_empty()
        && let Some(measure) = by_outcome::find(problem, suggestion, samples, fuel)?
    {
        let candidate = Candidate::new(suggestion, &measure);
        if let Trial::Passed = candidate.try_out(problem, samples, fuel)? {
            found.push(candidate);
        }
    }
    Ok(found)
}

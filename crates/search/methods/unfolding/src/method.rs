//! The method: a plain invariant where that may do, and otherwise a list of lemmas.

use crate::error::Obstacle;
use crate::list::List;
use crate::{claim, counts, ends, recursion, regular, values};
use mexcert_induction::{GeneralCase, GoalName, NoProof, OnLists, Prover, Tried};
use mexcert_problem::{
    FirstReason, Fuel, GameError, Neighbours, Problem, Reason, StatedFormula, Stop, numbers,
};
use mexcheck::certificate::Case;
use mexcheck::context::{Goal, Params};
use mexcheck::evidence::Evidence;
use mexcheck_language::arithmetic::Int;

/// Guesses are tried on small numbers at so many parameter values.
const SAMPLES: usize = 3;

/// Shows that the body holds at these parameter values.
pub fn prove(
    problem: &Problem,
    neighbours: &Neighbours,
    params: &[Int],
    fuel: &mut Fuel,
) -> Result<Case, Stop> {
    let samples = [params.to_vec()];
    let plain = |fuel: &mut Fuel| mexcert_induction::prove(problem, neighbours, params, fuel);
    let case = |evidence| Case {
        params: Some(numbers(params)),
        counterexample: None,
        evidence,
    };
    let task = Task {
        problem,
        params: Params::Fixed(params.to_vec()),
        samples: &samples,
        goal: Goal::Holds,
        on_lists: None,
    };
    task.settle(plain, case, fuel)
}

/// Proves the claim with its parameters as symbols. The `samples` are the least values that it ranges over.
pub fn prove_for_all(
    problem: &Problem,
    neighbours: &Neighbours,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<GeneralCase, Stop> {
    let plain =
        |fuel: &mut Fuel| mexcert_induction::prove_for_all(problem, neighbours, samples, fuel);
    let goal = problem.goal_of_invariant();
    if problem.statement.claim.fails && matches!(goal, Goal::Holds) {
        return plain(fuel);
    }
    let case = |evidence| GeneralCase {
        case: Case {
            params: None,
            counterexample: problem.given_counterexample_text(),
            evidence,
        },
        left_out: Vec::new(),
    };
    let task = Task {
        problem,
        params: Params::AllBut(Vec::new()),
        samples: &samples[..samples.len().min(SAMPLES)],
        goal,
        on_lists: None,
    };
    task.settle(plain, case, fuel)
}

/// Shows that the body holds, where the problem has its lists as codes. The `samples` are parameter values at which
/// those are short, from the shortest on.
pub fn prove_for_every_length(
    on_lists: &OnLists,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Case, Stop> {
    let case = |evidence| Case {
        params: None,
        counterexample: None,
        evidence,
    };
    let task = Task {
        problem: on_lists.problem,
        params: Params::AllBut(Vec::new()),
        samples: &samples[samples.len().saturating_sub(SAMPLES)..],
        goal: on_lists.goal.clone(),
        on_lists: Some(on_lists),
    };
    task.settle(|fuel| on_lists.prove(fuel).map(case), case, fuel)
}

struct Task<'a> {
    problem: &'a Problem,
    params: Params,
    samples: &'a [Vec<Int>],
    goal: Goal,
    on_lists: Option<&'a OnLists<'a>>,
}

impl Task<'_> {
    fn settle<T>(
        &self,
        plain: impl FnOnce(&mut Fuel) -> Result<T, Stop>,
        case: impl FnOnce(Evidence) -> T,
        fuel: &mut Fuel,
    ) -> Result<T, Stop> {
        if self.problem.statement.claim.by_move.is_some() {
            return plain(fuel);
        }
        let widened = widened(self.problem)?;
        let prover = Prover::new(&widened, self.params.clone())?;
        let mut list = List::new(prover, self.problem, self.samples);
        let result = if needs_a_list(&list) {
            self.by_list(&mut list, fuel).map(case)
        } else {
            match plain(fuel) {
                Err(Stop::Unsuitable(reason)) if self.a_list_may_help(&reason) => {
                    self.by_list(&mut list, fuel).map(case)
                }
                result => result,
            }
        };
        // All other work is on some goal, which it has noted.
        list.prover.in_hand(GoalName::Guesses, result, fuel)
    }

    fn has_formula(&self) -> bool {
        let is_given = self
            .problem
            .given()
            .is_ok_and(|given| given.formula.is_some());
        is_given || StatedFormula::of(&self.problem.statement).is_some()
    }

    /// The claim has no invariant, or another method may prove what a derivation could not.
    fn a_list_may_help(&self, reason: &Reason) -> bool {
        match reason.cause() {
            Some(
                NoProof::NoCandidate(_)
                | NoProof::NoInvariantOnLists
                | NoProof::NotHandled(_)
                | NoProof::Lemma { .. },
            ) => true,
            _ => !self.has_formula(),
        }
    }

    fn by_list(&self, list: &mut List, fuel: &mut Fuel) -> Result<Evidence, Stop> {
        recursion::establish(list, fuel)?;
        if list.prover.users_lemmas().any(|lemma| lemma.consults()) {
            ends::establish(list, fuel)?;
        }
        let mut reason = FirstReason::default();
        let counted = counts::establish(list, fuel);
        if reason.note(list.prover.in_hand(GoalName::Claim, counted, fuel))? == Some(true) {
            ends::establish(list, fuel)?;
            return list.conclude(&self.goal, &Tried::Definitions, fuel);
        }
        let by_invariant = values::argue(list, &self.goal, self.on_lists, fuel);
        // Where neither the claim nor a hint gives a formula, the reason that a guessed one fails would only mislead.
        let by_invariant = if self.has_formula() {
            reason.note(by_invariant)?
        } else {
            FirstReason::default().note(by_invariant)?
        };
        if let Some(Some(evidence)) = by_invariant {
            return Ok(evidence);
        }
        if let Some(evidence) = reason.note(claim::argue(list, &self.goal, fuel))? {
            return Ok(evidence);
        }
        Err(reason.or(Obstacle::Fails))
    }
}

/// The problem with the names that the text of a list sees.
fn widened(problem: &Problem) -> Result<Problem, Stop> {
    let mut widened = problem.clone();
    let scope = problem.hints.scope(&problem.statement);
    widened.statement.scope = scope.map_err(GameError::from)?;
    Ok(widened)
}

/// Whether it is plain from the start that no invariant can be derived alone.
fn needs_a_list(list: &List) -> bool {
    let mut lemmas = list.prover.users_lemmas();
    !recursion::functions_in_use(list).is_empty()
        || lemmas.any(|lemma| lemma.consults() || lemma.other_method.is_some())
        || regular::applies(list)
        || counts::applies(list)
}

//! Evidence `move` whose ends and choices are terms in the parameters: tried at samples, and then proved.

use crate::derivation::NamedValues;
use crate::lemma::Prover;
use crate::reason::{NoProof, Tried};
use crate::setting::Parameters;
use mexcert_notation::print_tuple;
use mexcert_problem::{Fuel, Problem, Stop, budget, evaluator, full_budget};
use mexcheck::context::Params;
use mexcheck::evidence::Evidence;
use mexcheck::evidence::move_argument::{self, MoveArgument, PlayedMove};
use mexcheck::obligation::{Obligation, ObligationKind};
use mexcheck::proof::Proof;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::evaluate::Evaluator;

/// A general case may leave out so many of the first parameter values.
pub const MAX_LEFT_OUT: usize = 3;
/// A move that fails is followed up to this value of its parameter, to name the first.
const LAST_VALUE_TRIED: Int = 100_000;
const STEPS_PER_EVALUATION: u64 = 1_000_000;

/// A move that works at all samples but those that it leaves out.
pub struct GeneralMove {
    played: PlayedMove,
    pub left_out: Vec<Vec<Int>>,
}

/// What evaluation shows of a move at some parameter values.
#[derive(PartialEq)]
enum Trial {
    Works,
    /// The first obligation that is false or undefined.
    Breaks(ObligationKind),
    TooMuchWork,
}

impl GeneralMove {
    /// Takes the move if it fails at no more than the first few samples.
    pub fn new(
        problem: &Problem,
        played: PlayedMove,
        samples: &[Vec<Int>],
        fuel: &mut Fuel,
    ) -> Result<Option<GeneralMove>, Stop> {
        fuel.burn(100_000)?;
        let obligations = obligations(problem, &played, &[])?;
        let mut left_out = Vec::new();
        for (index, params) in samples.iter().enumerate().rev() {
            if trial(problem, &obligations, params, fuel)? == Trial::Works {
                continue;
            }
            if index >= may_leave_out(samples) {
                return Ok(None);
            }
            left_out.insert(0, params.clone());
        }
        Ok(Some(GeneralMove { played, left_out }))
    }

    pub fn prove(&self, problem: &Problem, fuel: &mut Fuel) -> Result<Evidence, Stop> {
        let scope = &problem.statement.scope;
        let obligations = obligations(problem, &self.played, &self.left_out)?;
        let mut prover = Prover::new(problem, Params::AllBut(self.left_out.clone()))?;
        let proof = prover.prove(&obligations, scope, &Tried::Move, fuel)?;
        Ok(Evidence::Move(MoveArgument {
            from: print_tuple(&self.played.from, scope),
            to: print_tuple(&self.played.to, scope),
            move_number: self.played.move_number,
            choices: print_tuple(&self.played.choices, scope),
            by: Proof::Induction(proof),
        }))
    }

    /// The first sample at which the move fails, or else the first value of a lone parameter.
    pub fn first_failure(
        &self,
        problem: &Problem,
        fuel: &mut Fuel,
    ) -> Result<Option<NoProof>, Stop> {
        let obligations = obligations(problem, &self.played, &[])?;
        let parameters = Parameters::of(problem);
        let lone_values = (0..=LAST_VALUE_TRIED).take_while(|_| parameters.varying.len() == 1);
        let further = lone_values.map(|value| parameters.all_values(value));
        for params in self.left_out.iter().cloned().chain(further) {
            match trial(problem, &obligations, &params, fuel)? {
                Trial::Works => {}
                Trial::Breaks(kind) => return Ok(Some(self.failure(problem, params, kind))),
                Trial::TooMuchWork => break,
            }
        }
        Ok(None)
    }

    fn failure(&self, problem: &Problem, params: Vec<Int>, obligation: ObligationKind) -> NoProof {
        let names = problem.param_names().into_iter().map(String::from);
        NoProof::MoveFailsAt {
            params: NamedValues(names.zip(params).collect()),
            from: print_tuple(&self.played.from, &problem.statement.scope),
            to: print_tuple(&self.played.to, &problem.statement.scope),
            obligation,
        }
    }
}

/// How many of the first samples a move may leave out.
pub fn may_leave_out(samples: &[Vec<Int>]) -> usize {
    MAX_LEFT_OUT.min(samples.len() / 2)
}

/// What the move owes for all parameter values but those left out.
pub fn obligations(
    problem: &Problem,
    played: &PlayedMove,
    left_out: &[Vec<Int>],
) -> Result<Vec<Obligation>, Stop> {
    let budget = full_budget();
    let context = problem.context(&budget, Params::AllBut(left_out.to_vec()));
    Ok(move_argument::obligations(&context, played)?)
}

/// Evaluates something at these parameter values, and pays for the steps. What needs too many has no value.
pub fn evaluate<T>(
    problem: &Problem,
    params: &[Int],
    fuel: &mut Fuel,
    work: impl FnOnce(&mut Evaluator) -> T,
) -> Result<T, Stop> {
    let budget = budget(STEPS_PER_EVALUATION);
    let result = work(&mut evaluator(&problem.statement.game, params, &budget));
    fuel.burn(2 * budget.spent().min(STEPS_PER_EVALUATION))?;
    Ok(result)
}

fn trial(
    problem: &Problem,
    obligations: &[Obligation],
    params: &[Int],
    fuel: &mut Fuel,
) -> Result<Trial, Stop> {
    let budget = budget(STEPS_PER_EVALUATION);
    let mut evaluator = evaluator(&problem.statement.game, params, &budget);
    let mut trial = Trial::Works;
    for obligation in obligations {
        trial = match evaluator.holds(&obligation.formula) {
            Ok(true) => continue,
            Err(error) if error.fault().is_limit() => Trial::TooMuchWork,
            Ok(false) | Err(_) => Trial::Breaks(obligation.kind),
        };
        break;
    }
    fuel.burn(100 + 5 * budget.spent().min(STEPS_PER_EVALUATION))?;
    Ok(trial)
}

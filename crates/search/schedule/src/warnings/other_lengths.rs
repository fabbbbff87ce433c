//! A statement with lists is sampled at one length first. What is never true there may well be true at another.

use super::FUEL;
use super::parts::{self, Extent, Part, Role};
use super::sampler::Sampler;
use crate::lengths::Lengths;
use crate::values::Values;
use mexcert_problem::{Deadline, Fuel, Narrowing, Problem, Question};
use mexcheck_language::statement::{Parameters, Statement};

/// The place, among the lengths in rising order, of the one that is sampled first if the lengths are open.
const TYPICAL: usize = 2;
/// The places of those at which a warning has to stand as well.
const CONFIRMING: [usize; 7] = [0, 1, 2, 3, 7, 15, 31];

/// The problem to sample first.
pub fn typical_problem(question: &Question, deadline: &Deadline) -> Option<Problem> {
    if !question.has_open_lengths() {
        return question.problem().ok();
    }
    let lengths = Lengths::of(question).ok()?;
    let settings = lengths.settings(&question.parameters, deadline).ok()?;
    let setting = settings.get(TYPICAL).or(settings.last())?;
    question.with_set(setting).ok()?.problem().ok()
}

/// Drops the parts that are true at some other length in their extent, or that could not be sampled there.
pub fn keep_if_never_true_elsewhere(
    suspects: &mut Vec<Part>,
    question: &Question,
    deadline: &Deadline,
) {
    if suspects.is_empty() {
        return;
    }
    let Ok(lengths) = Lengths::of(question) else {
        return suspects.clear();
    };
    let mut fuel = Fuel::new(CONFIRMING.len() as u64 * FUEL, deadline);
    suspects.retain(|suspect| {
        let parameters = match suspect.extent {
            Extent::Narrowed => question.parameters.clone(),
            Extent::Claim => lengths.claim_parameters(),
            Extent::Game => lengths.game_parameters(),
        };
        is_never_true_elsewhere(suspect, question, &lengths, &parameters, &mut fuel)
    });
}

fn is_never_true_elsewhere(
    suspect: &Part,
    question: &Question,
    lengths: &Lengths,
    parameters: &Parameters,
    fuel: &mut Fuel,
) -> bool {
    if parameters.open_lengths.is_empty() {
        return true;
    }
    let Ok(settings) = lengths.settings(parameters, fuel.deadline()) else {
        return false;
    };
    let mut confirming = CONFIRMING.iter().filter_map(|place| settings.get(*place));
    confirming.all(|setting| is_never_true_at(suspect, question, setting, fuel))
}

fn is_never_true_at(
    suspect: &Part,
    question: &Question,
    lengths: &Values,
    fuel: &mut Fuel,
) -> bool {
    let mut narrowing = match suspect.extent {
        Extent::Narrowed => question.text.narrowing(),
        Extent::Claim | Extent::Game => Narrowing::default(),
    };
    narrowing.set.extend(lengths.iter().cloned());
    let statement = match Statement::new(&question.text.joined(), question.grammar, &narrowing) {
        Ok(statement) => statement,
        // No certificate can be about lists that are too long.
        Err(error) => return error.fault().is_limit(),
    };
    let parts = parts::of(&statement);
    let Some(part) = parts.iter().find(|part| part.role == suspect.role) else {
        // A move may have no index at this length. A case that is gone may have been worked out to be true.
        let mut moves = statement.game.moves.iter();
        return matches!(suspect.role, Role::Move(number) if moves.all(|other| other.declared != number));
    };
    let is_never_true = Sampler::new(&statement, &narrowing, fuel).is_never_true(part);
    is_never_true.unwrap_or(false)
}

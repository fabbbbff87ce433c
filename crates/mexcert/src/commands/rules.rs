//! A game with one value for each parameter, so that its positions can be played out.

use super::error::{Error, RequestError, Result, Unsolved};
use super::game::Game;
use super::sweep::{NamedValues, combinations, given_for};
use mexcert_notation::show_values;
use mexcert_positions::PositionValues;
use mexcert_problem::{Deadline, GameError, Narrowing, Problem, Question, Stop};
use mexcert_schedule::{Coverage, Failure, Values, coverage};
use mexcheck::json::ints;
use mexcheck_language::arithmetic::Int;

/// The value that a parameter is offered at first. With less, a game is often trivial.
const SMALL_VALUE: Int = 3;

pub struct Rules<'a> {
    pub(super) game: &'a Game,
    /// The claim that the problem is about, unless it is the bare rules.
    pub(super) claim: Option<&'a str>,
    pub(super) problem: Problem,
    /// In the order of the parameters.
    pub(super) params: Vec<Int>,
    /// Those of them that the length of a list depends on.
    lengths: Values,
}

/// An error that may show only where the lists have these lengths.
#[derive(Debug, thiserror::Error)]
#[error("{cause}, with {}", show_values(.lengths.iter().cloned(), ", "))]
struct AtLengths {
    cause: GameError,
    lengths: Values,
}

impl<'a> Rules<'a> {
    /// The bare rules. `set` has to give one value for each of their parameters.
    pub fn new(game: &'a Game, set: &[NamedValues], deadline: &Deadline) -> Result<Rules<'a>> {
        let whole = game.question(None, &Narrowing::default())?;
        let names = &whole.parameters.names;
        let set = match &combinations(game, names, set)?[..] {
            [only] if only.len() == names.len() => only.clone(),
            _ => return Err(RequestError::NeedsValues(names.clone()).into()),
        };
        let mut lengths = Values::new();
        for index in &whole.parameters.open_lengths {
            lengths.push(set[*index].clone());
        }
        let narrowing = Narrowing { set, up_to: None };
        let question = game.question(None, &narrowing)?;
        match coverage(&question, deadline) {
            Ok(Coverage::NoParams) => Err(RequestError::NotAllowed(narrowing.set).into()),
            Err(Failure::Game(error)) => Err(game.error(None, &error)),
            _ => Rules::of(game, None, &question, lengths),
        }
    }

    /// As [`Rules::new`], but a parameter that is not set gets a small value that the game allows.
    pub fn with_small_values(
        game: &'a Game,
        set: &[NamedValues],
        deadline: &Deadline,
    ) -> Result<Rules<'a>> {
        let names = game.question(None, &Narrowing::default())?.parameters.names;
        let completed = |values: Vec<Int>| {
            let mut whole = set.to_vec();
            for (name, value) in names.iter().cloned().zip(values) {
                if given_for(&name, set).is_empty() {
                    let values = vec![value];
                    whole.push(NamedValues { name, values });
                }
            }
            Rules::new(game, &whole, deadline)
        };
        if let Ok(rules) = completed(vec![SMALL_VALUE; names.len()]) {
            return Ok(rules);
        }
        let narrowing = Narrowing {
            set: combinations(game, &names, set)?.swap_remove(0),
            up_to: None,
        };
        match coverage(&game.question(None, &narrowing)?, deadline) {
            Ok(Coverage::Example(example)) => completed(ints(&example.params)),
            _ => Rules::new(game, set, deadline),
        }
    }

    /// The same rules with a claim. Its question has to set each of its parameters.
    pub(super) fn with_claim(self, claim: &'a str, question: &Question) -> Result<Rules<'a>> {
        Rules::of(self.game, Some(claim), question, self.lengths)
    }

    fn of(
        game: &'a Game,
        claim: Option<&'a str>,
        question: &Question,
        lengths: Values,
    ) -> Result<Rules<'a>> {
        let problem = question
            .problem()
            .map_err(|error| game.error(claim, &at_lengths(error.into(), &lengths)))?;
        Ok(Rules {
            game,
            claim,
            problem,
            params: question.text.set.iter().map(|(_, value)| value.0).collect(),
            lengths,
        })
    }

    /// The parameters, with their values.
    pub fn values(&self) -> Values {
        self.problem.text.narrowing().set
    }

    /// The entries of a list have names such as `x[1]`.
    pub fn coordinates(&self) -> Vec<String> {
        let names = self.problem.coordinate_names();
        names.into_iter().map(String::from).collect()
    }

    pub(super) fn is_misere(&self) -> bool {
        self.problem.statement.game.misere
    }

    pub(super) fn position_values(&self) -> PositionValues {
        PositionValues::new(&self.problem.statement, &self.params)
    }

    /// Why the values of some positions could not be worked out.
    pub(super) fn stopped(&self, stop: Stop) -> Error {
        match stop {
            Stop::Game(error) => {
                let error = at_lengths(error, &self.lengths);
                self.game.error(self.claim, &error)
            }
            Stop::Unsuitable(reason) => Unsolved::Limit(reason).into(),
            Stop::OutOfFuel | Stop::Timeout => Unsolved::OutOfTime.into(),
        }
    }
}

fn at_lengths(cause: GameError, lengths: &Values) -> GameError {
    if lengths.is_empty() {
        return cause;
    }
    let span = cause.span().cloned();
    let lengths = lengths.clone();
    GameError::new(AtLengths { cause, lengths }, span.as_ref())
}

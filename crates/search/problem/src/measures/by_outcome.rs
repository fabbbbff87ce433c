//! Measures that depend on the outcome, for games in which play can run in circles but the winner can end it.
//!
//! Every move from P has to lower the measure, but from N only one winning move does. So the measure may count one thing
//! at P and another at N, as where it counts the loser's reserve, and may break ties by whose turn it is. Its weights are
//! the least that fit small positions.

use crate::evaluation::{budget, evaluator};
use crate::fuel::Fuel;
use crate::linear::Linear;
use crate::problem::Problem;
use crate::scatter::Scatter;
use crate::stop::Stop;
use crate::suggestions::Suggestion;
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::error::Result as LanguageResult;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::game::Game;
use mexcheck_language::play::Followers;
use mexcheck_language::tree::{Condition, Term};

/// Tuples that are drawn at each sample of parameter values.
const DRAWS: usize = 300;
/// The steps of evaluation for all of them.
const WORK: u64 = 5_000_000;
/// The most choices of weights that are tried.
const MAX_CHOICES: usize = 1 << 20;

/// A position, with the followers that bear on its outcome.
struct Observation {
    position: Vec<Int>,
    is_p: bool,
    /// At P all of them, and at N those that are P.
    followers: Vec<Vec<Int>>,
}

/// Which of two positions with equal weighted sums is the lower.
#[derive(Clone, Copy, PartialEq)]
enum Tie {
    Neither,
    LowerAtN,
    LowerAtP,
}

struct Weights<'w> {
    at_p: &'w [Int],
    at_n: &'w [Int],
    tie: Tie,
}

/// There is none for a formula that small positions contradict.
pub(crate) fn find(
    problem: &Problem,
    suggestion: &Suggestion,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Option<Vec<Term>>, Stop> {
    let game = &problem.statement.game;
    let ValueFormula::P(is_p) = &suggestion.formula else {
        return Ok(None);
    };
    let mut observations = Vec::new();
    for params in samples {
        let budget = budget(WORK);
        let mut observer = Observer {
            evaluator: evaluator(game, params, &budget),
            game,
            region: &suggestion.region,
            is_p,
        };
        let seen = observer.observe_all();
        fuel.burn(4 * budget.spent().min(WORK))?;
        let Ok(Some(seen)) = seen else {
            return Ok(None);
        };
        observations.extend(seen);
    }

    let length = game.coordinates.len();
    for largest in 1..=2 {
        let Some(all) = all_weights(length, largest) else {
            break;
        };
        for at_p in &all {
            fuel.burn(200 * all.len() as u64)?;
            for at_n in &all {
                for tie in [Tie::Neither, Tie::LowerAtN, Tie::LowerAtP] {
                    let weights = Weights { at_p, at_n, tie };
                    if observations.iter().all(|seen| weights.fit(seen)) {
                        return Ok(Some(weights.measure(game, is_p)));
                    }
                }
            }
        }
    }
    Ok(None)
}

/// The tuples with entries up to the largest, lightest first, unless there are too many pairs of them.
fn all_weights(length: usize, largest: Int) -> Option<Vec<Vec<Int>>> {
    let mut all = vec![Vec::new()];
    for _ in 0..length {
        let mut longer = Vec::new();
        for start in &all {
            longer.extend((0..=largest).map(|weight| [&start[..], &[weight]].concat()));
        }
        if longer.len() * longer.len() > MAX_CHOICES {
            return None;
        }
        all = longer;
    }
    all.sort_by_key(|weights| weights.iter().sum::<Int>());
    Some(all)
}

struct Observer<'o> {
    evaluator: Evaluator<'o>,
    game: &'o Game,
    region: &'o Condition,
    is_p: &'o Condition,
}

impl Observer<'_> {
    /// Absent if the formula is wrong.
    fn observe_all(&mut self) -> LanguageResult<Option<Vec<Observation>>> {
        let mut scatter = Scatter::new();
        let mut observations = Vec::new();
        for number in 0..DRAWS {
            let entry = |_| scatter.below(2 + number / 40) as Int;
            let position: Vec<Int> = self.game.coordinates.iter().map(entry).collect();
            if !self.holds(&self.game.position, &position)?
                || !self.holds(self.region, &position)?
            {
                continue;
            }
            let Some(observation) = self.observe(position)? else {
                return Ok(None);
            };
            // With no follower it says nothing of a measure.
            if !observation.followers.is_empty() {
                observations.push(observation);
            }
        }
        Ok(Some(observations))
    }

    fn holds(&mut self, condition: &Condition, at: &[Int]) -> LanguageResult<bool> {
        let coordinates = &self.game.coordinates;
        self.evaluator.satisfies(coordinates, at, condition)
    }

    /// Absent if the formula is wrong there.
    fn observe(&mut self, position: Vec<Int>) -> LanguageResult<Option<Observation>> {
        let mut all = Vec::new();
        let mut moves = Followers::new(self.game, &position);
        while let Some(parts) = moves.next(&mut self.evaluator)? {
            all.extend(parts);
        }
        let is_terminal = all.is_empty();
        let mut winning = Vec::new();
        for follower in &all {
            if self.holds(self.region, follower)? && self.holds(self.is_p, follower)? {
                winning.push(follower.clone());
            }
        }
        let is_p = self.holds(self.is_p, &position)?;
        let should_be_p = winning.is_empty() && !(is_terminal && self.game.misere);
        Ok((is_p == should_be_p).then_some(Observation {
            position,
            is_p,
            followers: if is_p { all } else { winning },
        }))
    }
}

fn dot(weights: &[Int], position: &[Int]) -> Int {
    let products = weights.iter().zip(position);
    products.fold(0, |sum: Int, (weight, entry)| {
        sum.saturating_add(weight.saturating_mul(*entry))
    })
}

impl Weights<'_> {
    fn fit(&self, seen: &Observation) -> bool {
        let mut followers = seen.followers.iter();
        if seen.is_p {
            let bound = dot(self.at_p, &seen.position) + Int::from(self.tie == Tie::LowerAtN);
            followers.all(|follower| dot(self.at_n, follower) < bound)
        } else {
            let bound = dot(self.at_n, &seen.position) + Int::from(self.tie == Tie::LowerAtP);
            followers.any(|follower| dot(self.at_p, follower) < bound)
        }
    }

    fn measure(&self, game: &Game, is_p: &Condition) -> Vec<Term> {
        let sum = |weights: &[Int]| {
            let multiples = weights.iter().copied().zip(Term::vars(&game.coordinates));
            Linear::combination(multiples, 0).term()
        };
        let by_outcome = |at_p, at_n| Term::if_else(is_p.clone(), at_p, at_n);
        let mut measure = vec![if self.at_p == self.at_n {
            sum(self.at_p)
        } else {
            by_outcome(sum(self.at_p), sum(self.at_n))
        }];
        match self.tie {
            Tie::Neither => {}
            Tie::LowerAtN => measure.push(by_outcome(Term::number(1), Term::number(0))),
            Tie::LowerAtP => measure.push(by_outcome(Term::number(0), Term::number(1))),
        }
        measure
    }
}

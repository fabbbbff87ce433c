//! The true values of symbols at small arguments: `P` and `grundy` by playing the game, and all else by the language's
//! evaluator. Whatever takes long has no value.

use crate::setting::Setting;
use mexcert_positions::PositionValues;
use mexcert_problem::{Deadline, Fuel};
use mexcheck::context::Params;
use mexcheck::proof::induction::Symbol;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::error::{ConsultError, Result};
use mexcheck_language::evaluate::{Evaluator, KnownCalls, Oracle};
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Condition, Term, Var};
use mexcheck_language::walk::Walk;
use std::collections::{BTreeMap, HashMap};

/// The steps of the evaluator for one symbol, and for a whole goal at one sample.
const SYMBOL_STEPS: u64 = 100_000;
const GOAL_STEPS: u64 = 1_000_000;
/// The units of work in one step of the evaluator.
const STEP_WORK: u64 = 8;
const LOOK_UP_WORK: u64 = 200;
/// The work of playing the game for one value.
const PLAYING_WORK: u64 = 5_000_000;
/// Once all values together have taken so much work, no new one is worked out.
const TOTAL_WORK: u64 = 150_000_000;

/// A symbol's body, and the values of the parameters and of its arguments.
type Question = (Term, Vec<Int>, Vec<Int>);

pub struct SymbolValues {
    statement: Statement,
    /// For each parameter, its value unless samples give it one.
    fixed: Vec<Option<Int>>,
    deadline: Deadline,
    /// By the values of the parameters.
    games: BTreeMap<Vec<Int>, PositionValues>,
    calls: KnownCalls,
    answers: HashMap<Question, Option<Int>>,
    work: u64,
    unpaid: u64,
}

impl SymbolValues {
    pub fn new(setting: &Setting, deadline: &Deadline) -> SymbolValues {
        let statement = setting.problem.statement.clone();
        let params = statement.game.params.iter();
        let fixed = match &setting.params {
            Params::Fixed(values) => values.iter().copied().map(Some).collect(),
            Params::AllBut(_) => params.map(|param| setting.length(*param)).collect(),
        };
        SymbolValues {
            statement,
            fixed,
            deadline: deadline.clone(),
            games: BTreeMap::new(),
            calls: KnownCalls::default(),
            answers: HashMap::new(),
            work: 0,
            unpaid: 0,
        }
    }

    /// The work since this was last asked.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.unpaid)
    }

    /// The value of a symbol at these arguments, with the parameters as the sample has them.
    pub fn value(
        &mut self,
        symbol: &Symbol,
        arguments: Vec<Int>,
        sample: &[(Var, Int)],
    ) -> Option<Int> {
        self.unpaid += LOOK_UP_WORK;
        let params = self.params(sample)?;
        let question = (symbol.body.clone(), params, arguments);
        if let Some(answer) = self.answers.get(&question) {
            return *answer;
        }
        if self.work >= TOTAL_WORK {
            return None;
        }
        let (body, params, arguments) = &question;
        let answer = self.evaluate(params, SYMBOL_STEPS, |evaluator, game| {
            evaluator.set_all(&symbol.arguments, arguments);
            evaluator.value_with(body, game)
        });
        self.answers.insert(question, answer);
        answer
    }

    /// The truth of a condition at a sample, where every quantifier goes through the whole of its range.
    pub fn truth(&mut self, condition: &Condition, sample: &[(Var, Int)]) -> Option<bool> {
        if self.work >= 2 * TOTAL_WORK && condition.consults() {
            return None;
        }
        let params = self.params(sample)?;
        let param_vars = self.statement.game.params.clone();
        self.evaluate(&params, GOAL_STEPS, |evaluator, game| {
            evaluator.set_all(&param_vars, &params);
            for (var, value) in sample {
                evaluator.set(*var, *value);
            }
            evaluator.holds_with(condition, game)
        })
    }

    fn params(&self, sample: &[(Var, Int)]) -> Option<Vec<Int>> {
        let mut values = Vec::new();
        for (param, fixed) in self.statement.game.params.iter().zip(&self.fixed) {
            let in_sample = sample.iter().find(|(var, _)| var == param);
            values.push(fixed.or(in_sample.map(|(_, value)| *value))?);
        }
        Some(values)
    }

    fn evaluate<T>(
        &mut self,
        params: &[Int],
        steps: u64,
        work: impl FnOnce(&mut Evaluator, &mut dyn Oracle) -> Result<T>,
    ) -> Option<T> {
        let budget = self.deadline.budget(steps);
        let mut evaluator = Evaluator::new(&budget);
        std::mem::swap(evaluator.known_calls(), &mut self.calls);
        let mut game = PlayedGame {
            statement: &self.statement,
            params,
            games: &mut self.games,
            fuel: Fuel::new(PLAYING_WORK, &self.deadline),
        };
        let result = work(&mut evaluator, &mut game);
        let spent = PLAYING_WORK - game.fuel.left() + STEP_WORK * budget.spent();
        self.work += spent;
        self.unpaid += spent;
        std::mem::swap(evaluator.known_calls(), &mut self.calls);
        result.ok()
    }
}

/// The game at one value of the parameters.
struct PlayedGame<'g> {
    statement: &'g Statement,
    params: &'g [Int],
    games: &'g mut BTreeMap<Vec<Int>, PositionValues>,
    fuel: Fuel,
}

impl PlayedGame<'_> {
    fn ask<T, E>(
        &mut self,
        at: &[Int],
        question: impl FnOnce(&mut PositionValues, &mut Fuel) -> std::result::Result<T, E>,
    ) -> Result<T> {
        let values = self
            .games
            .entry(self.params.to_vec())
            .or_insert_with(|| PositionValues::new(self.statement, self.params));
        question(values, &mut self.fuel).map_err(|_| ConsultError::Unknown(at.to_vec()).into())
    }
}

impl Oracle for PlayedGame<'_> {
    fn is_p(&mut self, at: &[Int]) -> Result<bool> {
        self.ask(at, |values, fuel| values.is_p(at, fuel))
    }

    fn grundy(&mut self, at: &[Int]) -> Result<Int> {
        self.ask(at, |values, fuel| values.grundy(at, fuel).map(Int::from))
    }
}

//! A game at given parameter values.

use mexcert_automata::Numeration;
use mexcert_problem::expr::{in_rules, subexpressions};
use mexcert_problem::{Fuel, Problem, Stop, machine, once_in_time};
use mexcheck::Error;
use mexcheck_language::arithmetic::Int;
use mexcheck::evaluate::Machine;
use mexcheck::language::{Expr, Game, Kind, Op};
use mexcheck::obligation::fold;

/// Fuel for each step of the checker's evaluator.
const FUEL_PER_STEP: u64 = 4;
/// The most steps between two looks at the clock.
const MAX_STEPS: u64 = 1_000_000_000;
/// The most letters in the alphabet of an automaton.
const MAX_LETTERS: u32 = 1024;

#[derive(Clone)]
pub struct Instance {
    pub game: Game,
    pub params: Vec<Int>,
}

impl Instance {
    pub fn new(problem: &Problem, params: &[Int]) -> Instance {
        Instance {
            game: problem.statement.game.clone(),
            params: params.to_vec(),
        }
    }

    pub(crate) fn dimension(&self) -> usize {
        self.game.coordinates.len()
    }

    pub fn coordinates(&self) -> Vec<Expr> {
        Expr::vars(&self.game.coordinates)
    }

    /// Runs the checker's evaluator with the parameters set, and charges for its steps.
    pub fn evaluate<T>(
        &self,
        fuel: &mut Fuel,
        work: impl FnOnce(&mut Machine) -> Result<T, Error>,
    ) -> Result<T, Stop> {
        let steps = (fuel.left() / FUEL_PER_STEP + 1).min(MAX_STEPS);
        let (result, spent) = once_in_time(steps, fuel.deadline(), |budget| {
            let result = work(&mut machine(&self.game, &self.params, budget));
            (result, budget.spent())
        })?;
        fuel.burn(FUEL_PER_STEP.saturating_mul(spent))?;
        Ok(result?)
    }

    /// The value of a formula at a position, if it has one.
    pub fn value(&self, machine: &mut Machine, formula: &Expr, at: &[Int]) -> Option<Int> {
        machine.set_all(&self.game.coordinates, at);
        machine.value(formula).ok()
    }

    /// The value of a term in the parameters alone.
    pub(crate) fn constant(&self, term: &Expr) -> Option<Int> {
        let values: Vec<Expr> = self.params.iter().copied().map(Expr::num).collect();
        match term
            .substitute(&self.game.params, &values)
            .rewrite(&fold)
            .kind()
        {
            Kind::Num(value) => Some(*value),
            _ => None,
        }
    }

    /// The parameters, and the numerals by which the rules multiply or divide.
    pub(crate) fn factors(&self) -> Vec<Expr> {
        let mut factors = Expr::vars(&self.game.params);
        for expr in subexpressions(in_rules(&self.game)) {
            if let Kind::Op(Op::Mul | Op::Div | Op::Mod, args) = expr.kind() {
                factors.extend(
                    args.iter()
                        .filter(|arg| matches!(arg.kind(), Kind::Num(_)))
                        .cloned(),
                );
            }
        }
        factors
    }

    /// Bases 2 and 3, Fibonacci, and the bases that the rules suggest. A power of a base adds nothing to it.
    pub fn numerations(&self) -> Vec<Numeration> {
        let factors: Vec<Int> = self
            .factors()
            .iter()
            .filter_map(|factor| self.constant(factor))
            .collect();
        let is_suggested = |base: &u32| {
            factors.contains(&Int::from(*base)) || factors.contains(&Int::from(base - 1))
        };
        let others = [5, 6, 7, 10, 11, 12, 13, 14, 15]
            .into_iter()
            .filter(is_suggested)
            .map(Numeration::Base);
        let all = [
            Numeration::Base(2),
            Numeration::Fibonacci,
            Numeration::Base(3),
        ]
        .into_iter()
        .chain(others);
        let letters =
            |numeration: &Numeration| numeration.radix().saturating_pow(self.dimension() as u32);
        all.filter(|numeration| letters(numeration) <= MAX_LETTERS)
            .collect()
    }
}

//! A game at given parameter values.

use mexcert_automata::Numeration;
use mexcert_problem::formulas::{in_rules, terms};
use mexcert_problem::{Fuel, Problem, Stop, evaluator};
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::error::Error;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::fold::folded;
use mexcheck_language::game::Game;
use mexcheck_language::tree::{Condition, Term, TermKind};
use mexcheck_language::walk::Walk;

/// Fuel for each step of the checker's evaluator.
const FUEL_PER_STEP: u64 = 4;
/// The most steps in one piece of work.
const MAX_STEPS: u64 = 1_000_000_000;
/// The most letters in the alphabet of an automaton.
const MAX_LETTERS: u32 = 1024;
/// The bases that are tried only if the rules suggest them. A power of a base adds nothing to it.
const RARE_BASES: [u32; 9] = [5, 6, 7, 10, 11, 12, 13, 14, 15];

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

    pub fn coordinates(&self) -> Vec<Term> {
        Term::vars(&self.game.coordinates)
    }

    /// Runs the checker's evaluator with the parameters set, and charges for its steps.
    pub fn evaluate<T>(
        &self,
        fuel: &mut Fuel,
        work: impl FnOnce(&mut Evaluator) -> Result<T, Error>,
    ) -> Result<T, Stop> {
        let budget = fuel.budget((fuel.left() / FUEL_PER_STEP + 1).min(MAX_STEPS));
        let result = work(&mut evaluator(&self.game, &self.params, &budget));
        // The work may have taken an interrupted evaluation for an undefined term.
        fuel.check_clock()?;
        fuel.burn(FUEL_PER_STEP.saturating_mul(budget.spent()))?;
        Ok(result?)
    }

    /// The value of a formula at a position, if it has one. It is 1 for P and 0 for N.
    pub fn value(
        &self,
        evaluator: &mut Evaluator,
        formula: &ValueFormula,
        at: &[Int],
    ) -> Option<Int> {
        match formula {
            ValueFormula::P(is_p) => self.holds(evaluator, is_p, at).map(Int::from),
            ValueFormula::Grundy(value) => self.term_value(evaluator, value, at),
        }
    }

    /// The truth of a condition at a position, if it is defined there.
    pub fn holds(
        &self,
        evaluator: &mut Evaluator,
        condition: &Condition,
        at: &[Int],
    ) -> Option<bool> {
        evaluator.set_all(&self.game.coordinates, at);
        evaluator.holds(condition).ok()
    }

    pub(crate) fn term_value(
        &self,
        evaluator: &mut Evaluator,
        term: &Term,
        at: &[Int],
    ) -> Option<Int> {
        evaluator.set_all(&self.game.coordinates, at);
        evaluator.value(term).ok()
    }

    /// The value of a term in the parameters alone.
    pub(crate) fn constant(&self, term: &Term) -> Option<Int> {
        folded(&term.substitute(&self.game.params, &Term::numbers(&self.params))).as_number()
    }

    /// The parameters, and the numerals by which the rules multiply or divide.
    pub(crate) fn factors(&self) -> Vec<Term> {
        let mut factors = Term::vars(&self.game.params);
        if self
            .game
            .shape
            .iter()
            .any(|component| component.length.is_some())
        {
            // A length stands in the rules as a numeral. As a factor it would hide the parameter that is meant.
            factors.retain(|param| terms(in_rules(&self.game)).any(|term| term == param));
        }
        for term in terms(in_rules(&self.game)) {
            if let TermKind::Binary(Binary::Mul | Binary::Div | Binary::Mod, a, b) = term.kind() {
                let numerals = [a, b].into_iter().filter(|x| x.as_number().is_some());
                factors.extend(numerals.cloned());
            }
        }
        factors
    }

    /// Bases 2 and 3, Fibonacci, and the bases that the rules suggest, as far as their alphabets are small enough.
    pub fn numerations(&self) -> Vec<Numeration> {
        if self.dimension() == 0 {
            return Vec::new();
        }
        let factors = self.factors();
        let factors: Vec<Int> = factors.iter().filter_map(|x| self.constant(x)).collect();
        let mut numerations = vec![
            Numeration::Base(2),
            Numeration::Fibonacci,
            Numeration::Base(3),
        ];
        for base in RARE_BASES {
            if factors.contains(&Int::from(base)) || factors.contains(&Int::from(base - 1)) {
                numerations.push(Numeration::Base(base));
            }
        }
        numerations.retain(|numeration| self.has_few_letters(*numeration));
        numerations
    }

    /// Whether an automaton that reads the coordinates in this numeration has an alphabet that is small enough.
    pub(crate) fn has_few_letters(&self, numeration: Numeration) -> bool {
        numeration.radix().saturating_pow(self.dimension() as u32) <= MAX_LETTERS
    }
}

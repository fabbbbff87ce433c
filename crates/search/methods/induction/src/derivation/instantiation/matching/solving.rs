//! Solves the arguments of a trigger, or an inequality, for a variable: `n - s` is `t` where `s` is `n - t`.

use super::Matcher;
use super::choice::{Choice, Value};
use crate::derivation::failure::Result;
use crate::derivation::instantiation::universal::VariableSet;
use crate::derivation::normal_form::{exact_quotient, shifted};
use mexcheck::proof::induction::{Application, AtomNumber, Polynomial};
use mexcheck_language::arithmetic::Binary;

const SOLVING_WORK: u64 = 1500;
/// The branches of `if`s are followed to this depth.
const MAX_DEPTH: usize = 4;

/// `coefficient * atom + rest`, where only the atom has variables without a term.
struct Isolated {
    atom: AtomNumber,
    coefficient: Polynomial,
    rest: Polynomial,
}

/// Whether a quotient has to leave no remainder in the model.
#[derive(Clone, Copy, PartialEq)]
enum Division {
    Exact,
    /// The variable is to be the last at which the term is at most the target.
    Rounded,
}

impl Matcher<'_, '_> {
    pub(super) fn unchosen(&self, term: &Polynomial, choice: &Choice) -> VariableSet {
        self.universal.variables_of(term) & !choice.chosen
    }

    /// Adds the ways to go on with a choice so that each pattern is equal to its target in the model.
    pub(super) fn match_arguments(
        &mut self,
        pairs: &[[&Polynomial; 2]],
        choice: Choice,
        found: &mut Vec<Choice>,
    ) -> Result<()> {
        let mut open = Vec::new();
        for &[pattern, target] in pairs {
            if self.unchosen(pattern, &choice) != 0 {
                open.push([pattern, target]);
            } else if let Value::Known(value) = self.value(pattern, &choice)?
                && self.clauses.value(target) != Some(value)
            {
                return Ok(());
            }
        }
        // An argument that is linear in its variable has one solution, and makes the others a matter of checking.
        open.sort_by_key(|[pattern, _]| !self.is_plain(pattern));
        for &[pattern, target] in &open {
            let solutions = self.solve(pattern, target, &choice, MAX_DEPTH)?;
            if solutions.is_empty() {
                continue;
            }
            for solution in solutions {
                self.match_arguments(&open, solution, found)?;
            }
            return Ok(());
        }
        found.push(choice);
        Ok(())
    }

    fn is_plain(&self, pattern: &Polynomial) -> bool {
        pattern.coefficients().keys().all(|monomial| {
            let is_variable = |atom: &AtomNumber| self.facts.application(*atom).is_none();
            monomial.len() <= 1 && monomial.iter().all(is_variable)
        })
    }

    /// The choices of one more variable with which the pattern may be equal to the target.
    fn solve(
        &mut self,
        pattern: &Polynomial,
        target: &Polynomial,
        choice: &Choice,
        depth: usize,
    ) -> Result<Vec<Choice>> {
        let Some(isolated) = self.isolate(pattern, choice)? else {
            return Ok(Vec::new());
        };
        let Some(application) = self.facts.shared_application(isolated.atom) else {
            let solved = self.solve_for_variable(&isolated, target, choice, Division::Exact)?;
            return Ok(solved.into_iter().collect());
        };
        let difference = target.clone().minus(&isolated.rest)?;
        let inner_target = exact_quotient(&difference, &isolated.coefficient);
        let (Some(inner_target), 1..) = (inner_target, depth) else {
            return Ok(Vec::new());
        };
        let mut solutions = Vec::new();
        match &*application {
            Application::If([_, yes, no]) => {
                for branch in [yes, no] {
                    solutions.extend(self.solve(branch, &inner_target, choice, depth - 1)?);
                }
            }
            Application::Binary(Binary::Div, [dividend, divisor]) => {
                if let Some(divisor) = self.instance(divisor, choice)
                    && let Ok(least) = inner_target.times(&divisor)
                {
                    let greatest = shifted(&least, -1)?.plus(1, &divisor)?;
                    let charged = choice.charged(0, 1);
                    for end in [least, greatest] {
                        solutions.extend(self.solve(dividend, &end, &charged, depth - 1)?);
                    }
                }
            }
            _ => {}
        }
        Ok(solutions)
    }

    /// The choice of the one open variable of an edge at which its inequality just fails.
    pub(super) fn solve_edge(
        &mut self,
        edge: &Polynomial,
        choice: &Choice,
    ) -> Result<Option<Choice>> {
        match self.isolate(edge, choice)? {
            Some(isolated) => {
                let zero = Polynomial::default();
                self.solve_for_variable(&isolated, &zero, choice, Division::Rounded)
            }
            None => Ok(None),
        }
    }

    fn isolate(&mut self, pattern: &Polynomial, choice: &Choice) -> Result<Option<Isolated>> {
        let mut open_atom = None;
        let mut coefficient = Polynomial::default();
        let mut rest = Polynomial::default();
        self.work += SOLVING_WORK;
        for (monomial, &factor) in pattern.coefficients() {
            let is_open =
                |atom: &AtomNumber| self.universal.variables_of_atom(*atom) & !choice.chosen != 0;
            let (open, closed): (Vec<_>, Vec<_>) = monomial.iter().copied().partition(is_open);
            let closed = Polynomial::of(closed, factor)?;
            match open[..] {
                [] => rest = rest.plus(1, &closed)?,
                [atom] if *open_atom.get_or_insert(atom) == atom => {
                    coefficient = coefficient.plus(1, &closed)?;
                }
                _ => return Ok(None),
            }
        }
        let coefficient = self.instance(&coefficient, choice);
        let rest = self.instance(&rest, choice);
        Ok(match (open_atom, coefficient, rest) {
            (Some(atom), Some(coefficient), Some(rest)) => Some(Isolated {
                atom,
                coefficient,
                rest,
            }),
            _ => None,
        })
    }

    fn solve_for_variable(
        &mut self,
        isolated: &Isolated,
        target: &Polynomial,
        choice: &Choice,
        division: Division,
    ) -> Result<Option<Choice>> {
        let Some(variable) = self.universal.index_of(isolated.atom) else {
            return Ok(None);
        };
        let mut dividend = target.clone().minus(&isolated.rest)?;
        let mut divisor = isolated.coefficient.clone();
        // A product with an `if` does not multiply out.
        if self.universal.multiplies || divisor.as_constant().is_none() {
            dividend = self.case.without_ifs(self.facts, &dividend)?;
            divisor = self.case.without_ifs(self.facts, &divisor)?;
        }
        if let Some(quotient) = exact_quotient(&dividend, &divisor) {
            return self.choose(choice.clone(), variable, quotient).map(Some);
        }
        let (Value::Known(above), Value::Known(below @ (..=-1 | 1..))) =
            (self.ground_value(&dividend)?, self.ground_value(&divisor)?)
        else {
            return Ok(None);
        };
        if division == Division::Exact && above % below != 0 {
            return Ok(None);
        }
        let zero = Polynomial::default();
        let positive = zero.clone().plus(below.signum(), &divisor)?;
        let quotient = self.facts.apply(Binary::Div, &dividend, &positive)?;
        let term = zero.plus(below.signum(), &quotient)?;
        self.choose(choice.charged(0, 1), variable, term).map(Some)
    }

    pub(super) fn choose(
        &mut self,
        choice: Choice,
        variable: usize,
        term: Polynomial,
    ) -> Result<Choice> {
        let value = self.ground_value(&term)?;
        Ok(choice.with(variable, term, value))
    }
}

//! Offers descriptions of a table, one after another, and lets the table grow when there are no more.

use crate::draft::Draft;
use crate::{Automaton, Instance, Table, formula, probe};
use mexcert_automata::Numeration;
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck::evaluate::Machine;
use mexcheck::language::Expr;

/// Formulas are first looked for in a table of so many rows, and again whenever it has grown by the factor.
const FIRST_ROWS: usize = 400;
const GROWTH: usize = 12;
/// An automaton that cannot be proved has to fit a table so many times larger.
const CONFIRMATION: usize = 6;
/// So many times an automaton is changed to meet a counterexample, before the table has to grow.
const MAX_REFINEMENTS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Description {
    Formula(Expr),
    Automaton(Automaton),
}

impl Description {
    pub(crate) fn value(
        &self,
        instance: &Instance,
        machine: &mut Machine,
        at: &[Int],
    ) -> Option<Int> {
        match self {
            Description::Formula(formula) => instance.value(machine, formula, at),
            Description::Automaton(automaton) => machine
                .budget
                .spend(100 * at.len() as u64)
                .ok()
                .map(|()| automaton.value(at).into()),
        }
    }
}

pub struct Study {
    pub table: Table,
    readings: Vec<Reading>,
    /// The rows at which formulas are next looked for.
    formulas_at: usize,
    /// The last automaton offered, and how many more times it may be refined.
    draft: Option<(Draft, usize)>,
    offered: Vec<Description>,
    /// Positions at which earlier descriptions went wrong.
    pub(crate) counterexamples: Vec<Vec<Int>>,
}

/// How far the table has been read in one numeration.
#[derive(Clone, Copy)]
struct Reading {
    numeration: Numeration,
    digits: usize,
    /// Of the automaton that those digits gave, or 0.
    states: usize,
}

impl Study {
    pub fn new(table: Table, numerations: &[Numeration]) -> Study {
        let readings = numerations
            .iter()
            .map(|&numeration| Reading {
                numeration,
                digits: 0,
                states: 0,
            })
            .collect();
        Study {
            table,
            readings,
            formulas_at: FIRST_ROWS,
            draft: None,
            offered: vec![],
            counterexamples: vec![],
        }
    }

    /// Looks for automata only.
    pub fn without_formulas(self) -> Study {
        Study {
            formulas_at: usize::MAX,
            ..self
        }
    }

    /// A new description that fits the table and the counterexamples. Running out of fuel loses little.
    pub fn next(&mut self, fuel: &mut Fuel) -> Result<Description, Stop> {
        loop {
            let rows = self.table.values().len();
            let is_large = rows >= FIRST_ROWS || self.table.limit() > FIRST_ROWS as Int;
            let due = self
                .readings
                .iter()
                .position(|reading| self.digits(reading.numeration) > reading.digits);
            let found = match due {
                _ if self.draft.is_some() => self.refine(fuel)?,
                _ if rows >= FIRST_ROWS && self.formulas_at == FIRST_ROWS => {
                    self.formula(false, fuel)?
                }
                Some(index) if is_large => self.automaton(index, fuel)?,
                _ if rows >= self.formulas_at => self.formula(true, fuel)?,
                _ => self.table.grow(fuel).map(|()| None)?,
            };
            if let Some(description) = found {
                self.offered.push(description.clone());
                return Ok(description);
            }
        }
    }

    /// For an automaton that cannot be proved: whether it also fits a table some times larger, and beyond.
    pub fn confirms(&mut self, automaton: &Automaton, fuel: &mut Fuel) -> Result<bool, Stop> {
        let rows = CONFIRMATION * self.table.values().len();
        while self.table.values().len() < rows {
            self.table.grow(fuel)?;
        }
        fuel.burn(300 * self.table.values().len() as u64)?;
        let fits = self
            .table
            .rows()
            .all(|(at, value)| automaton.value(at) == value);
        Ok(fits && self.is_likely(&Description::Automaton(automaton.clone()), fuel)?)
    }

    /// The table holds all numerals of so many digits.
    fn digits(&self, numeration: Numeration) -> usize {
        numeration
            .places()
            .skip(1)
            .take_while(|end| *end <= self.table.limit())
            .count()
    }

    fn formula(&mut self, piecewise: bool, fuel: &mut Fuel) -> Result<Option<Description>, Stop> {
        let found = match formula::describe(&self.table, piecewise, fuel)?
            .whole
            .map(Description::Formula)
        {
            Some(formula)
                if self.is_possible(&formula, fuel)? && self.is_likely(&formula, fuel)? =>
            {
                Some(formula)
            }
            _ => None,
        };
        self.formulas_at = GROWTH * self.table.values().len();
        Ok(found)
    }

    fn automaton(&mut self, index: usize, fuel: &mut Fuel) -> Result<Option<Description>, Stop> {
        let Reading {
            numeration,
            states: before,
            ..
        } = self.readings[index];
        let digits = self.digits(numeration);
        let (mut states, mut found) = (0, None);
        if let Some(draft) = Draft::learn(&self.table, numeration, digits, fuel)? {
            let description = Description::Automaton(draft.automaton.clone());
            states = draft.automaton.values.len();
            // If one more digit has brought few new states, then what is wrong may be no more than a few choices.
            let is_settling = states <= before + before / 8 + 1;
            if is_settling || self.is_likely(&description, fuel)? {
                found = self.is_possible(&description, fuel)?.then_some(description);
                self.draft = Some((draft, MAX_REFINEMENTS));
            }
        }
        self.readings[index] = Reading {
            numeration,
            digits,
            states,
        };
        Ok(found)
    }

    /// Changes one choice of the draft, so that it is right where it last went wrong.
    fn refine(&mut self, fuel: &mut Fuel) -> Result<Option<Description>, Stop> {
        if let (Some((draft, left @ 1..)), Some(at)) =
            (self.draft.clone(), self.counterexamples.last().cloned())
        {
            for alternative in draft.alternatives(&at) {
                let differs =
                    |other: &Draft| other.automaton.value(&at) != draft.automaton.value(&at);
                let Some(other) = draft.choosing(alternative, fuel)?.filter(differs) else {
                    continue;
                };
                let description = Description::Automaton(other.automaton.clone());
                if self.is_possible(&description, fuel)? {
                    self.draft = Some((other, left - 1));
                    return Ok(Some(description));
                }
            }
        }
        self.draft = None;
        Ok(None)
    }

    /// Whether it is new, and right where earlier ones went wrong.
    fn is_possible(&mut self, description: &Description, fuel: &mut Fuel) -> Result<bool, Stop> {
        Ok(!self.offered.contains(description)
            && probe::survives(&mut self.table, description, &self.counterexamples, fuel)?)
    }

    /// Whether it meets the definition at some positions beyond the table.
    fn is_likely(&mut self, description: &Description, fuel: &mut Fuel) -> Result<bool, Stop> {
        let beyond = probe::beyond(&self.table, fuel)?;
        probe::survives(&mut self.table, description, &beyond, fuel)
    }
}

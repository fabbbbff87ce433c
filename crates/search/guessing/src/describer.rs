//! Offers descriptions of a table, one after another, and lets the table grow when there are no more.

use crate::description::Description;
use crate::formula::{self, Pieces};
use crate::inference::Inference;
use crate::numerations::for_table;
use crate::probe::{meets_definition, positions_beyond};
use crate::table::Table;
use mexcert_automata::{Numeration, ValueAutomaton};
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;

/// Formulas are first looked for in a table of so many rows, and again whenever it has grown by the factor.
const FIRST_ROWS: usize = 400;
const GROWTH: usize = 12;
/// An automaton that cannot be proved has to fit a table so many times larger.
const CONFIRMATION: usize = 6;
/// So many times an automaton is changed to meet a counterexample, before the table has to grow.
const MAX_REFINEMENTS: usize = 16;

pub struct Describer {
    pub table: Table,
    readings: Vec<Reading>,
    /// Whether the slopes of the P-positions may add numerations.
    reads_slopes: bool,
    next_formula: NextFormula,
    /// How the last automaton that was offered came about.
    refinable: Option<Refinable>,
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

impl Reading {
    fn new(numeration: Numeration) -> Reading {
        Reading {
            numeration,
            digits: 0,
            states: 0,
        }
    }
}

/// When to look for a formula next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NextFormula {
    /// In one piece, before any automaton.
    First,
    /// In several pieces, once the automata have had their turn.
    AtRows(usize),
    Never,
}

#[derive(Clone)]
struct Refinable {
    inference: Inference,
    refinements_left: usize,
}

impl Describer {
    pub fn new(table: Table, numerations: &[Numeration]) -> Describer {
        Describer {
            table,
            readings: numerations.iter().copied().map(Reading::new).collect(),
            reads_slopes: false,
            next_formula: NextFormula::First,
            refinable: None,
            offered: Vec::new(),
            counterexamples: Vec::new(),
        }
    }

    /// Looks for automata only.
    pub fn without_formulas(self) -> Describer {
        Describer {
            next_formula: NextFormula::Never,
            ..self
        }
    }

    /// Also tries the numerations that the slopes of the P-positions suggest.
    pub fn reading_slopes(self) -> Describer {
        Describer {
            reads_slopes: true,
            ..self
        }
    }

    pub(crate) fn numerations(&self) -> Vec<Numeration> {
        self.readings
            .iter()
            .map(|reading| reading.numeration)
            .collect()
    }

    /// A new description that fits the table and the counterexamples. Running out of fuel loses little.
    pub fn next(&mut self, fuel: &mut Fuel) -> Result<Description, Stop> {
        loop {
            if let Some(description) = self.step(fuel)? {
                self.offered.push(description.clone());
                return Ok(description);
            }
        }
    }

    /// For an automaton that cannot be proved: whether it also fits a table some times larger, and beyond.
    pub fn confirms(&mut self, automaton: &ValueAutomaton, fuel: &mut Fuel) -> Result<bool, Stop> {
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

    /// Does the first thing that is due.
    fn step(&mut self, fuel: &mut Fuel) -> Result<Option<Description>, Stop> {
        let rows = self.table.values().len();
        if self.refinable.is_some() {
            return self.refine(fuel);
        }
        if self.next_formula == NextFormula::First && rows >= FIRST_ROWS {
            return self.formula(Pieces::One, fuel);
        }
        let has_more_digits = |reading: &Reading| self.digits(reading.numeration) > reading.digits;
        let is_large = rows >= FIRST_ROWS || self.table.limit() > FIRST_ROWS as Int;
        if is_large && let Some(index) = self.readings.iter().position(has_more_digits) {
            return self.automaton(index, fuel);
        }
        if matches!(self.next_formula, NextFormula::AtRows(due) if rows >= due) {
            return self.formula(Pieces::Several, fuel);
        }
        self.table.grow(fuel)?;
        if self.reads_slopes {
            self.add_numerations();
        }
        Ok(None)
    }

    fn add_numerations(&mut self) {
        for numeration in for_table(&self.table) {
            let is_new = self.readings.iter().all(|old| old.numeration != numeration);
            if is_new && self.table.instance.has_few_letters(numeration) {
                self.readings.push(Reading::new(numeration));
            }
        }
    }

    /// The table holds all numerals of so many digits.
    fn digits(&self, numeration: Numeration) -> usize {
        let ends = numeration.places().skip(1);
        ends.take_while(|end| *end <= self.table.limit()).count()
    }

    fn formula(&mut self, pieces: Pieces, fuel: &mut Fuel) -> Result<Option<Description>, Stop> {
        let mut found = None;
        if let Some(formula) = formula::describe(&self.table, pieces, fuel)?.whole {
            let description = Description::Formula(formula);
            if self.is_possible(&description, fuel)? && self.is_likely(&description, fuel)? {
                found = Some(description);
            }
        }
        self.next_formula = NextFormula::AtRows(GROWTH * self.table.values().len());
        Ok(found)
    }

    fn automaton(&mut self, index: usize, fuel: &mut Fuel) -> Result<Option<Description>, Stop> {
        let before = self.readings[index];
        let mut now = Reading {
            digits: self.digits(before.numeration),
            states: 0,
            ..before
        };
        let mut found = None;
        if let Some(inference) = Inference::new(&self.table, now.numeration, now.digits, fuel)? {
            let description = Description::Automaton(inference.automaton.clone());
            now.states = inference.automaton.values.len();
            // If one more digit has brought few new states, then what is wrong may be no more than a few choices.
            let is_settling = now.states <= before.states + before.states / 8 + 1;
            if is_settling || self.is_likely(&description, fuel)? {
                found = self.is_possible(&description, fuel)?.then_some(description);
                self.refinable = Some(Refinable {
                    inference,
                    refinements_left: MAX_REFINEMENTS,
                });
            }
        }
        self.readings[index] = now;
        Ok(found)
    }

    /// Changes one choice behind the last automaton, so that it is right where it last went wrong.
    fn refine(&mut self, fuel: &mut Fuel) -> Result<Option<Description>, Stop> {
        if let Some(last) = self.refinable.clone()
            && last.refinements_left > 0
            && let Some(at) = self.counterexamples.last().cloned()
        {
            let wrong_value = last.inference.automaton.value(&at);
            for alternative in last.inference.alternatives(&at) {
                let Some(inference) = last.inference.with(alternative, fuel)? else {
                    continue;
                };
                if inference.automaton.value(&at) == wrong_value {
                    continue;
                }
                let description = Description::Automaton(inference.automaton.clone());
                if self.is_possible(&description, fuel)? {
                    self.refinable = Some(Refinable {
                        inference,
                        refinements_left: last.refinements_left - 1,
                    });
                    return Ok(Some(description));
                }
            }
        }
        self.refinable = None;
        Ok(None)
    }

    /// Whether it is new, and right where earlier ones went wrong.
    fn is_possible(&mut self, description: &Description, fuel: &mut Fuel) -> Result<bool, Stop> {
        if self.offered.contains(description) {
            return Ok(false);
        }
        meets_definition(&mut self.table, description, &self.counterexamples, fuel)
    }

    /// Whether it meets the definition at some positions beyond the table.
    fn is_likely(&mut self, description: &Description, fuel: &mut Fuel) -> Result<bool, Stop> {
        let beyond = positions_beyond(&self.table, fuel)?;
        meets_definition(&mut self.table, description, &beyond, fuel)
    }
}

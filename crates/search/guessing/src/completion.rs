//! Settles a claim whose formula is for some of the positions only, by completing it to an invariant.
//!
//! A `where` that only picks one of several symmetric positions is made up for by `symmetry`. The positions that its
//! other conditions leave out get their values from `patches`, or failing that from a learned automaton.

mod ends;
mod patches;
mod symmetry;

use crate::description::Description;
use crate::error::Obstacle;
use crate::inference::Inference;
use crate::instance::Instance;
use crate::measure::likeliest_measure;
use crate::prove::guess;
use crate::region::closed_region;
use crate::search::{as_unsuitable, usable_numerations};
use crate::subject::Subject;
use crate::table::Table;
use mexcert_automata::{Attempt, Guess, Numeration, check_statement, settle};
use mexcert_problem::{FirstReason, Fuel, Problem, StatedFormula, Stop};
use mexcheck::certificate::Case;
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::fold::{and, or};
use mexcheck_language::tree::{Condition, ConditionKind, Term};
use mexcheck_language::walk::Walk;
use patches::{Fitter, Patches, choice};
use std::borrow::Cow;
use std::collections::VecDeque;
use symmetry::{MAX_PERMUTED, Symmetry};

/// Completions are fitted to tables of these sizes, one after another.
const TABLE_SIZES: [Size; 3] = [
    Size {
        rows: 1000,
        limit: 32,
    },
    Size {
        rows: 12_000,
        limit: 256,
    },
    Size {
        rows: 150_000,
        limit: 8192,
    },
];
const MIN_ROWS: usize = 24;

/// A table is large enough once it reaches either. Far positions can have very many moves, however few the rows.
#[derive(Clone, Copy)]
struct Size {
    rows: usize,
    limit: Int,
}

/// The search at one value of the parameters. It keeps its table and its guesses from one allowance of fuel to the next.
pub struct Completion<'a> {
    problem: Cow<'a, Problem>,
    params: Vec<Int>,
    /// It can be evaluated, which the formula that lemmas have rewritten cannot.
    stated: StatedFormula,
    rewritten: StatedFormula,
    ground: Option<Ground>,
    tables_read: usize,
    pending: VecDeque<Guess>,
    /// The guesses that have failed.
    tried: Vec<Guess>,
    first_reason: FirstReason,
}

/// What all the guesses are based on.
struct Ground {
    region: Condition,
    table: Table,
    numerations: Vec<Numeration>,
}

impl<'a> Completion<'a> {
    /// There is none unless the claim gives a formula under some condition.
    pub fn new(problem: &'a Problem, params: &[Int]) -> Option<Completion<'a>> {
        Completion::of(Cow::Borrowed(problem), params)
    }

    /// For a problem that is made during the search, as one with lemmas is.
    pub fn owning(problem: Problem, params: &[Int]) -> Option<Completion<'a>> {
        Completion::of(Cow::Owned(problem), params)
    }

    fn of(problem: Cow<'a, Problem>, params: &[Int]) -> Option<Completion<'a>> {
        let mut stated = StatedFormula::of(&problem.statement)?;
        let coordinates = Term::vars(&problem.statement.game.coordinates);
        stated.formula = ends::with_ends(&stated.formula, &coordinates);
        let is_enough =
            matches!(stated.formula, ValueFormula::Grundy(_)) || !problem.needs_grundy();
        if stated.conditions.is_empty() || !is_enough {
            return None;
        }
        Some(Completion {
            rewritten: StatedFormula::of(problem.rewritten())?,
            problem,
            params: params.to_vec(),
            stated,
            ground: None,
            tables_read: 0,
            pending: VecDeque::new(),
            tried: Vec::new(),
            first_reason: FirstReason::default(),
        })
    }

    /// The case at these parameter values. If the body fails somewhere, the case has a least counterexample.
    pub fn advance(&mut self, fuel: &mut Fuel) -> Result<Case, Stop> {
        loop {
            while let Some(guess) = self.pending.pop_front() {
                match settle(&self.problem, &self.params, &guess, fuel) {
                    Ok(Attempt::Proved(case)) => return Ok(case),
                    Err(Stop::OutOfFuel) => {
                        self.pending.push_back(guess);
                        return Err(Stop::OutOfFuel);
                    }
                    Ok(Attempt::Fails(failure)) => {
                        let narrowed = self.ending_at(&guess, &failure.position);
                        self.tried.push(guess);
                        self.enqueue(narrowed.into_iter().collect());
                    }
                    failed => {
                        self.first_reason.note(failed.map_err(as_unsuitable))?;
                        self.tried.push(guess);
                    }
                }
            }
            let Some(&size) = TABLE_SIZES.get(self.tables_read) else {
                return Err(std::mem::take(&mut self.first_reason).or(Obstacle::NoCompletion));
            };
            let guesses = self.guesses(size, fuel).map_err(as_unsuitable)?;
            self.enqueue(guesses);
            self.tables_read += 1;
        }
    }

    fn enqueue(&mut self, mut guesses: Vec<Guess>) {
        guesses.retain(|guess| !self.tried.iter().any(|old| is_same(old, guess)));
        self.pending.extend(guesses);
    }

    /// A formula that goes wrong does so at every image of a position, and only one that the claim covers refutes it.
    /// This is the guess with no other image in its region, nor anything beyond, unless it has been so narrowed already.
    fn ending_at(&self, guess: &Guess, failure: &[Int]) -> Option<Guess> {
        let ground = self.ground.as_ref()?;
        let is_far = failure.iter().any(|x| *x >= ground.table.limit());
        if !is_far || guess.invariant.0.region != ground.region {
            return None;
        }
        let coordinates = ground.table.instance.coordinates();
        let total = coordinates.into_iter().reduce(|sum, x| sum + x)?;
        let end = Term::number(failure.iter().sum());
        let covered = self.rewritten.conditions.iter().cloned();
        let is_last = and([total.equals(&end)].into_iter().chain(covered));
        let mut narrowed = guess.clone();
        let up_to_there = or([!end.at_most(&total), is_last]);
        narrowed.invariant.0.region = and([ground.region.clone(), up_to_there]);
        Some(narrowed)
    }

    /// The completions that fit a table of this size.
    fn guesses(&mut self, size: Size, fuel: &mut Fuel) -> Result<Vec<Guess>, Stop> {
        let problem = &*self.problem;
        let ground = match &mut self.ground {
            Some(ground) => ground,
            unknown => unknown.insert(Ground::new(problem, &self.params, fuel)?),
        };
        ground.grow(size, fuel)?;
        let covered = and(self.stated.conditions.iter().cloned());
        let wrong = ground
            .table
            .misfits(&covered, &self.stated.formula, 1, fuel)?;
        if !wrong.is_empty() {
            return Err(Obstacle::WrongFormula.into());
        }

        let symmetry = Symmetry::of(&ground.table, &self.stated.conditions, fuel)?;
        let fitter = Fitter {
            problem,
            stated: &self.stated,
            symmetry: &symmetry,
        };
        let patches = fitter.fit(&ground.table, fuel)?;
        let patched = patches.apply(&problem.rewritten().game, &self.rewritten, &symmetry);
        let measure = likeliest_measure(problem, &mut ground.table, &[], fuel)?;

        let mut guesses = ground.filling_in(problem, patched, &patches, &symmetry, fuel)?;
        for Guess { invariant, .. } in &mut guesses {
            invariant.0.formula = symmetry.extend(&invariant.0.formula);
            invariant.0.region = ground.region.clone();
            invariant.0.measure = measure.clone();
        }
        // The claim's own formula is another method's to try.
        guesses.retain(|guess| guess.invariant.0.formula != self.rewritten.formula);
        Ok(guesses)
    }
}

impl Ground {
    fn new(problem: &Problem, params: &[Int], fuel: &mut Fuel) -> Result<Ground, Stop> {
        check_statement(problem, params)?;
        if Instance::new(problem, params).dimension() == 0 {
            return Err(Obstacle::NoCoordinate.into());
        }
        let subject = if problem.needs_grundy() {
            Subject::Grundy
        } else {
            Subject::Outcome
        };
        let numerations = usable_numerations(problem, params, subject, fuel)?;
        let region = closed_region(problem, params, subject, fuel)?;
        Ok(Ground {
            table: Table::new(problem, params, subject, &region),
            region,
            numerations,
        })
    }

    /// Every order of the coordinates shows only if they can all differ.
    fn grow(&mut self, size: Size, fuel: &mut Fuel) -> Result<(), Stop> {
        let table = &mut self.table;
        let dimension = table.instance.dimension();
        let least_limit = if dimension <= MAX_PERMUTED {
            dimension
        } else {
            3
        };
        let is_large = |table: &Table| {
            let rows = table.values().len();
            rows >= size.rows || (rows >= MIN_ROWS && table.limit() >= size.limit)
        };
        while !is_large(table) || table.limit() < least_limit as Int {
            table.grow(fuel)?;
        }
        Ok(())
    }

    /// The patched formula or, if positions are left over, one for each numeration in which an automaton fits them.
    fn filling_in(
        &self,
        problem: &Problem,
        patched: ValueFormula,
        patches: &Patches,
        symmetry: &Symmetry,
        fuel: &mut Fuel,
    ) -> Result<Vec<Guess>, Stop> {
        let subject = self.table.subject;
        if patches.left_over.as_truth() == Some(false) {
            let whole = Description::Formula(patched);
            return Ok(vec![guess(problem, subject, &whole, self.numerations[0])]);
        }
        let conditions = symmetry.conditions.iter().chain([&patches.left_over]);
        let rest = self.table.part(problem, &and(conditions.cloned()), fuel)?;
        let mut guesses = Vec::new();
        for &numeration in &self.numerations {
            let ends = numeration.places().skip(1);
            let digits = ends.take_while(|end| *end <= rest.limit()).count();
            let Some(inference) = Inference::new(&rest, numeration, digits, fuel)? else {
                continue;
            };
            let learned = Description::Automaton(inference.automaton);
            let mut guess = guess(problem, subject, &learned, numeration);
            let elsewhere = renumbered(&patched, guess.given.len());
            let formula = &mut guess.invariant.0.formula;
            *formula = choice(&patches.left_over, formula, elsewhere);
            guesses.push(guess);
        }
        Ok(guesses)
    }
}

/// A guess numbers its own predicates first, and then those of the lemmas.
fn renumbered(formula: &ValueFormula, own_predicates: usize) -> ValueFormula {
    let later = |condition: Condition| match condition.kind() {
        ConditionKind::Given(number, at) => {
            Condition::new(ConditionKind::Given(number + own_predicates, at.clone()))
        }
        _ => condition,
    };
    match formula {
        ValueFormula::P(is_p) => ValueFormula::P(is_p.rewrite_conditions(later)),
        ValueFormula::Grundy(value) => ValueFormula::Grundy(value.rewrite_conditions(later)),
    }
}

fn is_same(a: &Guess, b: &Guess) -> bool {
    let automata = |guess: &Guess| Vec::from_iter(guess.given.iter().map(|g| g.automaton.clone()));
    a.invariant == b.invariant && automata(a) == automata(b)
}

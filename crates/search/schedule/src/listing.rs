//! The least parameter values and positions that a claim ranges over.

use mexcert_problem::{Deadline, Problem, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck_language::error::{Error, Fault};
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::listing::{FAR, Listing};
use mexcheck_language::statement::Parameters;
use mexcheck_language::tree::{Condition, Term, Var};
use mexcheck_language::walk::Walk;

/// The steps that one listing may take.
pub(crate) const WORK: u64 = 30_000_000;
/// The steps for each wanted tuple, while it is open whether there are finitely many.
const WORK_PER_TUPLE: u64 = WORK / 300;

/// Some tuples that satisfy a condition, least first.
#[derive(Default)]
pub(crate) struct Tuples {
    pub tuples: Vec<Vec<Int>>,
    /// There are no others.
    pub complete: bool,
}

pub(crate) struct Lister<'a> {
    vars: &'a [Var],
    condition: &'a Condition,
    /// The other variables of the condition.
    fixed_vars: &'a [Var],
    fixed_values: &'a [Int],
    size: Size,
    deadline: &'a Deadline,
}

/// What makes one tuple less than another.
#[derive(Clone, Copy)]
enum Size {
    LargestEntry,
    Sum,
}

impl Size {
    /// The empty tuple has none.
    fn of(self, tuple: &[Int]) -> Option<Int> {
        match self {
            Size::LargestEntry => tuple.iter().max().copied(),
            Size::Sum => tuple.iter().copied().reduce(Int::saturating_add),
        }
    }

    /// The conditions under which the variables have at most this size.
    fn at_most(self, vars: &[Var], bound: Int) -> Vec<Condition> {
        let bound = Term::number(bound);
        let entries = Term::vars(vars).into_iter();
        match self {
            Size::LargestEntry => entries.map(|entry| entry.at_most(&bound)).collect(),
            Size::Sum => {
                Vec::from_iter(entries.reduce(|a, b| a + b).map(|sum| sum.at_most(&bound)))
            }
        }
    }
}

/// The result of a step that may fail without harm, unless it is the time that has run out.
fn if_it_works<T>(result: Result<T, Error>) -> Result<Option<T>, Stop> {
    match result {
        Err(error) if *error.fault() == Fault::Interrupted => Err(Stop::Timeout),
        result => Ok(result.ok()),
    }
}

impl<'a> Lister<'a> {
    pub fn new(vars: &'a [Var], condition: &'a Condition, deadline: &'a Deadline) -> Lister<'a> {
        Lister {
            vars,
            condition,
            fixed_vars: &[],
            fixed_values: &[],
            size: Size::LargestEntry,
            deadline,
        }
    }

    /// Lists the parameter values that the claim ranges over.
    pub fn of_params(parameters: &'a Parameters, deadline: &'a Deadline) -> Lister<'a> {
        Lister::new(&parameters.vars, &parameters.admits, deadline)
    }

    /// Lists the positions that the claim covers at these parameter values.
    pub fn of_positions(
        Problem { statement, .. }: &'a Problem,
        params: &'a [Int],
        deadline: &'a Deadline,
    ) -> Lister<'a> {
        Lister::new(&statement.free, &statement.covers, deadline).at(&statement.game.params, params)
    }

    /// Gives values to the other variables of the condition.
    pub fn at(self, fixed_vars: &'a [Var], fixed_values: &'a [Int]) -> Lister<'a> {
        Lister {
            fixed_vars,
            fixed_values,
            ..self
        }
    }

    /// With many variables, far fewer tuples share a sum than a largest entry, so the first few are the expected ones.
    pub fn by_sum(self) -> Lister<'a> {
        Lister {
            size: Size::Sum,
            ..self
        }
    }

    /// Whether the checker could list them all, given time. Unbounded boxes are split first, so an endless set nearly
    /// always shows itself before any tuple does.
    pub fn is_finite(&self) -> Result<bool, Stop> {
        if !self.vars.iter().all(|var| self.condition.mentions(&[*var])) {
            return Ok(false);
        }
        let budget = self.deadline.budget(WORK_PER_TUPLE);
        Ok(if_it_works(self.up_to(None, 0, &budget))?.is_some())
    }

    /// The least tuples. Fewer come back if there are no more, or if the work runs out.
    pub fn least(&self, wanted: usize, work: u64) -> Result<Tuples, Stop> {
        if wanted == 1 {
            let origin = vec![0; self.vars.len()];
            let budget = self.deadline.budget(work);
            let mut evaluator = self.evaluator(&budget);
            if if_it_works(evaluator.satisfies(self.vars, &origin, self.condition))? == Some(true) {
                return Ok(Tuples {
                    complete: origin.is_empty(),
                    tuples: vec![origin],
                });
            }
        }
        if let Size::Sum = self.size
            && let Some(tuples) = self.next_to_the_origin(wanted, work)?
        {
            return Ok(Tuples {
                tuples,
                complete: false,
            });
        }
        let steps = work.min(WORK_PER_TUPLE * wanted as u64);
        let all = if_it_works(self.up_to(None, wanted, &self.deadline.budget(steps)))?;
        match all {
            Some(all) if all.complete => Ok(all),
            _ => self.by_growing_bounds(wanted, &self.deadline.budget(work)),
        }
    }

    /// The least tuples, if more than are wanted have a sum of at most 1. Trying those is far cheaper than a listing.
    fn next_to_the_origin(&self, wanted: usize, work: u64) -> Result<Option<Vec<Vec<Int>>>, Stop> {
        let length = self.vars.len();
        let budget = self.deadline.budget(work);
        let mut evaluator = self.evaluator(&budget);
        let mut tuples = Vec::new();
        // The first place is past the end, which gives the origin.
        for place in (0..=length).rev() {
            let tuple = Vec::from_iter((0..length).map(|index| Int::from(index == place)));
            match if_it_works(evaluator.satisfies(self.vars, &tuple, self.condition))? {
                Some(true) if tuples.len() == wanted => return Ok(Some(tuples)),
                Some(true) => tuples.push(tuple),
                Some(false) => {}
                None => break,
            }
        }
        Ok(None)
    }

    fn evaluator<'b>(&self, budget: &'b Budget) -> Evaluator<'b> {
        let mut evaluator = Evaluator::new(budget);
        evaluator.set_all(self.fixed_vars, self.fixed_values);
        evaluator
    }

    /// The tuples of no size above the bound, or as many as show that there are more than `most`.
    fn up_to(&self, bound: Option<Int>, most: usize, budget: &Budget) -> Result<Tuples, Error> {
        let mut conditions = bound.map_or(Vec::new(), |bound| self.size.at_most(self.vars, bound));
        conditions.push(self.condition.clone());
        let condition = Condition::and(conditions);

        let mut evaluator = self.evaluator(budget);
        let mut listing = Listing::new(&evaluator, self.vars, &condition);
        let mut tuples = Vec::new();
        while tuples.len() <= most
            && let Some(tuple) = listing.next(&mut evaluator)?
        {
            tuples.push(tuple);
        }
        tuples.sort_by_key(|tuple| (self.size.of(tuple), Size::Sum.of(tuple), tuple.clone()));
        Ok(Tuples {
            complete: tuples.len() <= most,
            tuples,
        })
    }

    /// Doubles a bound on the size until there are too many tuples below it, and then bisects.
    fn by_growing_bounds(&self, wanted: usize, budget: &Budget) -> Result<Tuples, Stop> {
        let mut found = Vec::new();
        // All tuples up to this size are found, and they are fewer than wanted.
        let mut done: Int = -1;
        let mut too_many_at: Option<Int> = None;
        while done < FAR && found.len() < wanted {
            let bound = match too_many_at {
                Some(high) => (done + high + 1) / 2,
                None => 2 * done + 2,
            };
            let listed = match self
                .up_to(Some(bound), 2 * wanted, budget)
                .map_err(Stop::from)
            {
                Err(Stop::Unsuitable(_)) => break,
                listed => listed?,
            };
            if !listed.complete && bound > done + 1 {
                too_many_at = Some(bound);
                continue;
            }
            let is_new = |tuple: &Vec<Int>| self.size.of(tuple).is_none_or(|size| size > done);
            found.extend(listed.tuples.into_iter().filter(is_new));
            done = bound;
            too_many_at = too_many_at.filter(|high| *high > bound);
        }
        found.truncate(wanted);
        Ok(Tuples {
            tuples: found,
            complete: false,
        })
    }
}

//! The least parameter values and positions that a claim ranges over.

use mexcert_problem::expr::mentions;
use mexcert_problem::{Problem, Stop, in_time};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck::evaluate::Machine;
use mexcheck::language::{Expr, Op, Var};
use mexcheck::{Error, cover};
use std::time::Instant;

/// The steps that one listing may take.
pub(crate) const WORK: u64 = 30_000_000;
/// The steps for each wanted tuple, while it is open whether there are finitely many.
const GLANCE: u64 = WORK / 300;
/// The rule of the error with which a listing cuts itself short.
const ENOUGH: &str = "enough";

/// Some tuples that satisfy a condition, least first.
pub(crate) struct Listing {
    pub tuples: Vec<Vec<Int>>,
    /// There are no others.
    pub complete: bool,
}

pub(crate) struct Lister<'a> {
    /// Other variables of the condition, and their values.
    fixed: (&'a [Var], &'a [Int]),
    vars: &'a [Var],
    condition: &'a Expr,
    size: Size,
    deadline: Option<Instant>,
}

/// What makes one tuple less than another.
#[derive(Clone, Copy)]
enum Size {
    LargestEntry,
    Sum,
}

impl Size {
    fn of(self, tuple: &[Int]) -> Option<Int> {
        match self {
            Size::LargestEntry => tuple.iter().max().copied(),
            Size::Sum => tuple.iter().copied().reduce(Int::saturating_add),
        }
    }
}

impl<'a> Lister<'a> {
    pub(crate) fn new(
        vars: &'a [Var],
        condition: &'a Expr,
        deadline: Option<Instant>,
    ) -> Lister<'a> {
        Lister {
            fixed: (&[], &[]),
            vars,
            condition,
            size: Size::LargestEntry,
            deadline,
        }
    }

    /// Gives values to the other variables of the condition.
    pub(crate) fn at(self, vars: &'a [Var], values: &'a [Int]) -> Lister<'a> {
        Lister {
            fixed: (vars, values),
            ..self
        }
    }

    /// With many variables, far fewer tuples share a sum than a largest entry, so the first few are the expected ones.
    pub(crate) fn by_sum(self) -> Lister<'a> {
        Lister {
            size: Size::Sum,
            ..self
        }
    }

    /// Lists the parameter values that the claim ranges over.
    pub(crate) fn of_params(
        Problem { statement, .. }: &'a Problem,
        deadline: Option<Instant>,
    ) -> Lister<'a> {
        Lister::new(&statement.game.params, &statement.admits, deadline)
    }

    /// Lists the positions that the claim covers at these parameter values.
    pub(crate) fn of_positions(
        Problem { statement, .. }: &'a Problem,
        params: &'a [Int],
        deadline: Option<Instant>,
    ) -> Lister<'a> {
        Lister::new(&statement.free, &statement.covers, deadline).at(&statement.game.params, params)
    }

    /// Whether the checker could list them all, given time. Unbounded boxes are split first, so an endless set nearly
    /// always shows itself before any tuple does.
    pub(crate) fn is_finite(&self) -> Result<bool, Stop> {
        let is_mentioned = |var: &Var| mentions(self.condition, *var);
        Ok(self.vars.iter().all(is_mentioned)
            && in_time(GLANCE, self.deadline, |budget| {
                self.some(None, 0, budget).is_ok()
            })?)
    }

    fn machine<'b>(&self, budget: &'b Budget) -> Machine<'b> {
        let mut machine = Machine::new(budget);
        machine.set_all(self.fixed.0, self.fixed.1);
        machine
    }

    /// The tuples of no size above the bound, or as many as show that there are more than `most`.
    fn some(&self, bound: Option<Int>, most: usize, budget: &Budget) -> Result<Listing, Error> {
        let mut terms = Expr::vars(self.vars);
        if let Size::Sum = self.size {
            let sum = terms.into_iter().reduce(|a, b| Expr::op(Op::Add, [a, b]));
            terms = Vec::from_iter(sum);
        }
        let bounds = terms
            .iter()
            .filter_map(|term| Some(term.at_most(&Expr::num(bound?))));
        let condition = Expr::op(Op::And, bounds.chain([self.condition.clone()]));
        let mut tuples = Vec::new();
        let listed = cover::each(
            &mut self.machine(budget),
            self.vars,
            &condition,
            &mut |_, tuple| {
                tuples.push(tuple.to_vec());
                if tuples.len() > most {
                    Err(Error::new(ENOUGH, ""))
                } else {
                    Ok(())
                }
            },
        );
        tuples.sort_by_key(|tuple| {
            (
                self.size.of(tuple),
                tuple.iter().sum::<Int>(),
                tuple.clone(),
            )
        });
        match listed {
            Err(error) if error.rule() != ENOUGH => Err(error),
            _ => Ok(Listing {
                complete: listed.is_ok(),
                tuples,
            }),
        }
    }

    /// The least tuples. Fewer come back if there are no more, or if the work runs out.
    pub(crate) fn least(&self, wanted: usize, work: u64) -> Result<Listing, Stop> {
        let origin = vec![0; self.vars.len()];
        let has_origin = |budget: &Budget| {
            let satisfied = self
                .machine(budget)
                .satisfies(self.vars, &origin, self.condition);
            satisfied.unwrap_or(false)
        };
        if wanted == 1 && in_time(work, self.deadline, has_origin)? {
            return Ok(Listing {
                complete: origin.is_empty(),
                tuples: vec![origin],
            });
        }
        let glance = work.min(GLANCE * wanted as u64);
        let all = in_time(glance, self.deadline, |budget| {
            self.some(None, wanted, budget)
        })?;
        if let Ok(all @ Listing { complete: true, .. }) = all {
            return Ok(all);
        }
        Ok(in_time(work, self.deadline, |budget| {
            self.by_growing_bounds(wanted, budget)
        })??)
    }

    fn by_growing_bounds(&self, wanted: usize, budget: &Budget) -> Result<Listing, Error> {
        // Up to `few` there are fewer than wanted, and up to `many` there are more.
        let (mut few, mut many, mut found) = (-1, None, Vec::new());
        while few < 1 << 100 {
            let bound = many.map_or(2 * few + 2, |many: Int| (few + many + 1) / 2);
            let listing = match self.some(Some(bound), 2 * wanted, budget) {
                Ok(listing) => listing,
                Err(error) if matches!(Stop::from(error.clone()), Stop::Unsuitable(_)) => break,
                Err(error) => return Err(error),
            };
            if !listing.complete && bound > few + 1 {
                many = Some(bound);
                continue;
            }
            found.extend(
                listing
                    .tuples
                    .into_iter()
                    .filter(|tuple| self.size.of(tuple).is_none_or(|size| size > few)),
            );
            (few, many) = (bound, many.filter(|many| *many > bound));
            if found.len() >= wanted {
                break;
            }
        }
        found.truncate(wanted);
        Ok(Listing {
            tuples: found,
            complete: false,
        })
    }
}

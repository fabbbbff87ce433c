//! Searches for less than the whole Grundy values: for the small ones only, or for their distance from a trend.
//!
//! They start from what the tables of the whole values show, once those have had some time.

use super::{RegionSearch, advance_all, describer};
use crate::description::Description;
use crate::formula::{Lines, lines, trend};
use crate::reduction::Reduction;
use crate::small_values::small_values;
use crate::subject::Subject;
use crate::table::Table;
use mexcert_automata::Numeration;
use mexcert_problem::{Fuel, Problem, Stop};
use mexcheck::certificate::Case;
use mexcheck_language::tree::Condition;

/// With less than this, all the fuel goes to the whole values, which settle most claims.
const LEAST_FUEL: u64 = 100_000_000;

#[derive(Default)]
pub struct ReducedSearches {
    open: Vec<RegionSearch>,
    /// Those that have failed are among them.
    started: Vec<Plan>,
}

#[derive(PartialEq, Eq)]
struct Plan {
    region: Condition,
    reduction: Reduction,
    /// One that is known before the search has a table.
    description: Option<Description>,
}

impl ReducedSearches {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Takes a share of the fuel, and leaves the rest to the searches for the whole values.
    pub fn advance(
        &mut self,
        problem: &Problem,
        whole: &[RegionSearch],
        fuel: &mut Fuel,
    ) -> Result<Option<Case>, Stop> {
        let units = match whole.first() {
            None => fuel.left(),
            Some(_) if fuel.left() < LEAST_FUEL => return Ok(None),
            Some(first) if seems_bounded(&first.describer.table) => fuel.left() / 8,
            Some(_) => fuel.left() / 3 * 2,
        };
        let result = fuel.share(units, |fuel| {
            for search in whole {
                self.start_from(problem, search, fuel)?;
            }
            advance_all(&mut self.open, problem, fuel)
        });
        match result {
            Ok(case) => Ok(Some(case)),
            Err(Stop::Timeout) => Err(Stop::Timeout),
            Err(_) => Ok(None),
        }
    }

    fn start_from(
        &mut self,
        problem: &Problem,
        whole: &RegionSearch,
        fuel: &mut Fuel,
    ) -> Result<(), Stop> {
        for plan in plans(problem, whole, fuel)? {
            if self.started.contains(&plan) {
                continue;
            }
            let search = plan.start(problem, whole, fuel)?;
            let has_trend = |reduction: &Reduction| matches!(reduction, Reduction::Trend(_));
            if has_trend(&plan.reduction) {
                // This one has been fitted to a larger table.
                self.open.retain(|old| {
                    old.region != plan.region || !has_trend(&old.describer.table.reduction)
                });
            }
            if plan.description.is_some() {
                self.open.insert(0, search);
            } else {
                self.open.push(search);
            }
            self.started.push(plan);
        }
        Ok(())
    }
}

/// Whether the values are small and have stopped growing, so that an automaton may well give them whole.
fn seems_bounded(table: &Table) -> bool {
    let values = table.values();
    let early = &values[..values.len() / 4];
    table.fits_an_automaton() && early.iter().max() == values.iter().max()
}

fn plans(problem: &Problem, whole: &RegionSearch, fuel: &mut Fuel) -> Result<Vec<Plan>, Stop> {
    let table = &whole.describer.table;
    let plan = |reduction, description| Plan {
        region: whole.region.clone(),
        reduction,
        description,
    };
    let mut plans = Vec::new();
    if table.subject != Subject::Grundy {
        return Ok(plans);
    }
    for small in small_values(problem, table, fuel)? {
        plans.push(plan(Reduction::SmallValues(small), None));
    }
    if table.fits_an_automaton() {
        return Ok(plans);
    }
    if let Numeration::Base(base) = whole.numeration
        && let Some(Lines { trend, excess }) = lines(table, base, fuel)?
    {
        let description = Description::Automaton(excess);
        plans.push(plan(Reduction::Trend(trend), Some(description)));
    } else if let Some(trend) = trend(table, fuel)? {
        plans.push(plan(Reduction::Trend(trend), None));
    }
    Ok(plans)
}

impl Plan {
    fn start(
        &self,
        problem: &Problem,
        whole: &RegionSearch,
        fuel: &mut Fuel,
    ) -> Result<RegionSearch, Stop> {
        let params = &whole.describer.table.instance.params;
        let mut table = Table::reduced(problem, params, self.reduction.clone(), &self.region);
        // The measure is judged on the moves from these rows.
        table.fill(Table::SAMPLED_ROWS, fuel)?;
        Ok(RegionSearch {
            region: self.region.clone(),
            describer: describer(problem, table, &whole.describer.numerations()),
            numeration: whole.numeration,
            deferred: self.description.iter().cloned().collect(),
        })
    }
}

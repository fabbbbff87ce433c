//! The values of a quantity at samples. In each sample one argument runs through all small values, so that the rare
//! places where the quantity crosses a level are among them.

use super::literal::Point;
use super::quantity::Quantity;
use crate::setting::Setting;
use mexcert_problem::scatter::Scatter;
use mexcert_problem::{Fuel, Stop, budget};
use mexcheck::context::Params;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::tree::{Condition, Term};
use std::collections::{BTreeMap, BTreeSet};

const RUNS: usize = 64;
/// The varied argument runs up to here, and the others stay below half of it.
const RUN_LENGTH: usize = 64;
const DRAWS_FOR_PARAMS: usize = 200;
const WORK: u64 = 2_000_000;
/// No literal tells apart values that are further than this from 0 and from the scale.
pub const REACH: Int = 3;
/// Small scales are often exceptions. Those below this one may be left out.
const MAX_LEAST_SCALE: Int = 8;
/// Larger values are not worked with, so that nothing overflows.
const LARGEST: Int = 1 << 60;

/// The values at which a conjecture is stated.
#[derive(Clone, Copy)]
pub struct Domain {
    pub least_scale: Option<Int>,
    /// Whether the other arguments keep to values that they have at positions.
    pub only_positions: bool,
}

/// One sample, through which the varied argument runs.
pub struct Run {
    scale: Int,
    is_at_positions: bool,
    /// One for each way in which literals can come out.
    pub points: Vec<Point>,
}

pub struct Observed {
    runs: Vec<Run>,
    /// Widest first. Each has some run, and leaves out one that those before it have.
    domains: Vec<Domain>,
}

impl Domain {
    pub const EVERYWHERE: Domain = Domain {
        least_scale: None,
        only_positions: false,
    };

    fn has(&self, run: &Run) -> bool {
        self.least_scale.is_none_or(|least| run.scale >= least)
            && (run.is_at_positions || !self.only_positions)
    }
}

impl Observed {
    /// Absent if the quantity has no values at the samples.
    pub fn new(
        quantity: &Quantity,
        varied: usize,
        setting: &Setting,
        fuel: &mut Fuel,
    ) -> Result<Option<Observed>, Stop> {
        let budget = budget(WORK);
        let mut sampler = Sampler {
            quantity,
            varied,
            setting,
            admits: Condition::and(setting.conditions_on_symbols()),
            evaluator: Evaluator::new(&budget),
            scatter: Scatter::new(),
        };
        let runs: Vec<Run> = (0..RUNS).filter_map(|number| sampler.run(number)).collect();
        let points: usize = runs.iter().map(|run| run.points.len()).sum();
        fuel.burn(5 * budget.spent().min(WORK) + 100 * points as u64)?;
        let domains = domains(&runs);
        Ok((!runs.is_empty()).then_some(Observed { runs, domains }))
    }

    pub fn runs(&self, domain: Domain) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(move |run| domain.has(run))
    }

    pub fn domains(&self) -> &[Domain] {
        &self.domains
    }

    pub fn narrowest(&self) -> Domain {
        self.domains[self.domains.len() - 1]
    }

    pub fn largest_scale(&self) -> Int {
        self.runs.iter().map(|run| run.scale).max().unwrap_or(1)
    }
}

fn domains(runs: &[Run]) -> Vec<Domain> {
    let scales: BTreeSet<Int> = runs.iter().map(|run| run.scale).collect();
    let mut least_scales = vec![None];
    for pair in Vec::from_iter(scales).windows(2) {
        if pair[0] < MAX_LEAST_SCALE {
            least_scales.push(Some(pair[1].min(MAX_LEAST_SCALE)));
        }
    }
    let positions_matter = runs.iter().any(|run| !run.is_at_positions);
    let mut domains = Vec::new();
    for only_positions in [false, true] {
        for &least_scale in &least_scales {
            let domain = Domain {
                least_scale,
                only_positions,
            };
            if (positions_matter || !only_positions) && runs.iter().any(|run| domain.has(run)) {
                domains.push(domain);
            }
        }
    }
    domains
}

struct Sampler<'s> {
    quantity: &'s Quantity,
    varied: usize,
    setting: &'s Setting<'s>,
    admits: Condition,
    evaluator: Evaluator<'s>,
    scatter: Scatter,
}

impl Sampler<'_> {
    /// The early runs have the small values, at which lemmas tend to have their exceptions.
    fn run(&mut self, number: usize) -> Option<Run> {
        self.choose_params(number)?;
        let arguments = &self.quantity.arguments;
        let mut is_at_positions = true;
        for (index, argument) in arguments.iter().enumerate() {
            if index != self.varied {
                let bound = [2, 8, RUN_LENGTH / 2, RUN_LENGTH / 2][number % 4];
                let value = self.scatter.below(bound) as Int;
                self.evaluator.set(argument.var, value);
                is_at_positions &= value >= argument.least;
            }
        }
        let varied = &arguments[self.varied];
        let scale = match &varied.scale {
            Some(scale) => self.value(scale)?,
            None => 1,
        };
        let mut values = Vec::new();
        for argument in 0..RUN_LENGTH {
            self.evaluator.set(varied.var, argument as Int);
            values.extend(self.value(&self.quantity.term));
        }
        (!values.is_empty()).then(|| Run {
            scale,
            is_at_positions,
            points: points(&values, scale),
        })
    }

    fn value(&mut self, term: &Term) -> Option<Int> {
        let value = self.evaluator.value(term).ok();
        value.filter(|value| (-LARGEST..LARGEST).contains(value))
    }

    fn choose_params(&mut self, number: usize) -> Option<()> {
        if let Params::Fixed(values) = &self.setting.params {
            let params = &self.setting.problem.statement.game.params;
            self.evaluator.set_all(params, values);
            return Some(());
        }
        for draw in 0..DRAWS_FOR_PARAMS {
            for symbol in self.setting.symbols() {
                let value = self.scatter.below(2 + (number + draw) / 3);
                self.evaluator.set(*symbol, value as Int);
            }
            if matches!(self.evaluator.holds(&self.admits), Ok(true)) {
                return Some(());
            }
        }
        None
    }
}

/// Pairs of the values, among which are the first and the last of each kind that literals tell apart.
fn points(values: &[Int], scale: Int) -> Vec<Point> {
    let near = |value: Int| value.clamp(-REACH, REACH);
    let mut ends = BTreeMap::new();
    for (index, &value) in values.iter().enumerate() {
        let kind = [near(value), near(value - scale), value & 1];
        ends.entry(kind).or_insert([index, index])[1] = index;
    }
    let mut indices: BTreeSet<usize> = ends.into_values().flatten().collect();
    // Two neighbours show whether the quantity only rises or only falls.
    indices.extend(0..values.len().min(4));
    let mut points = Vec::new();
    for &here in &indices {
        for &there in &indices {
            points.push(Point {
                here: values[here],
                there: values[there],
                order: here.cmp(&there),
                scale,
            });
        }
    }
    points
}

//! How far a claim reaches: the box around the positions that it covers, and around those that it consults.

use crate::bounds;
use mexcert_positions::PositionValues;
use mexcert_problem::scatter::Scatter;
use mexcert_problem::{Deadline, Fuel, evaluator};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::interval::Bounds;
use mexcheck_language::listing::Listing;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Condition, ConditionKind, Part, Range, Term, TermKind, Var};
use mexcheck_language::walk::Walk;

/// No side is longer. A claim that reaches further counts as having no bound.
const LONGEST: Int = 1 << 62;

/// The steps for finding out whether a claim covers anything past some place.
const PROBE_STEPS: u64 = 300_000;

pub fn volume(sides: &[Int]) -> Int {
    sides.iter().copied().fold(1, Int::saturating_mul)
}

/// The sides of a box that holds what the claim covers with coordinates up to the bound, if the checker can see that.
pub fn covered(
    statement: &Statement,
    params: &[Int],
    bound: Option<Int>,
    deadline: &Deadline,
) -> Option<Vec<Int>> {
    let mut conditions = Vec::new();
    let mut longest = LONGEST;
    if let Some(bound) = bound {
        for var in &statement.free {
            conditions.push(Term::var(*var).at_most(&Term::number(bound)));
        }
        longest = bound.clamp(0, LONGEST) + 1;
    }
    conditions.push(statement.covers.clone());
    let probe = Probe {
        statement,
        params,
        covers: Condition::and(conditions),
        deadline,
    };
    let sides = statement
        .free
        .iter()
        .map(|var| probe.shortest_side(*var, longest));
    sides.collect()
}

/// Asks the checker's listing where the covered positions end.
struct Probe<'a> {
    statement: &'a Statement,
    params: &'a [Int],
    covers: Condition,
    deadline: &'a Deadline,
}

impl Probe<'_> {
    fn shortest_side(&self, var: Var, longest: Int) -> Option<Int> {
        if !self.is_long_enough(var, longest) {
            return None;
        }
        let mut too_short = 0;
        let mut enough = longest;
        while enough - too_short > 1 {
            // Most sides are short, so the search starts from below.
            let middle = too_short.midpoint(enough).min(16 * (too_short + 1));
            if self.is_long_enough(var, middle) {
                enough = middle;
            } else {
                too_short = middle;
            }
        }
        Some(enough)
    }

    /// Whether the variable is seen to be below the side at every covered position.
    fn is_long_enough(&self, var: Var, side: Int) -> bool {
        let past_the_side = Term::var(var) + Term::number(side);
        let covers_outside = self.covers.substitute(&[var], &[past_the_side]);
        let budget = self.deadline.budget(PROBE_STEPS);
        let mut evaluator = evaluator(&self.statement.game, self.params, &budget);
        let mut outside = Listing::new(&evaluator, &self.statement.free, &covers_outside);
        matches!(outside.next(&mut evaluator), Ok(None))
    }
}

/// The sides of a box that also holds every tuple that the body can consult from the covered one.
pub fn consulted(statement: &Statement, params: &[Int], covered: &[Int]) -> Option<Vec<Int>> {
    let mut bounds = bounds::at_params(statement, params);
    bounds::set_sides(&mut bounds, &statement.free, covered);
    let mut sides = covered.to_vec();
    sides.resize(statement.game.coordinates.len(), 1);
    widen(statement.claim.body.as_part(), &mut bounds, &mut sides)?;
    Some(sides)
}

/// Widens the sides to what this part of the body consults. It gives nothing if that has no bound.
fn widen(part: Part, bounds: &mut Bounds, sides: &mut [Int]) -> Option<()> {
    for (term, side) in consulted_tuple(part).iter().zip(sides.iter_mut()) {
        let highest = bounds.interval(term)?.high?;
        *side = (*side).max(highest.saturating_add(1));
    }
    for range in own_ranges(part) {
        bounds::enter_range(bounds, range);
    }
    for inner in part.parts() {
        widen(inner, bounds, sides)?;
    }
    Some(())
}

/// The tuple that the outermost form consults, if it is `P` or `grundy`.
fn consulted_tuple(part: Part<'_>) -> &[Term] {
    match part {
        Part::Term(term) => match term.kind() {
            TermKind::Grundy(at) => at,
            _ => &[],
        },
        Part::Condition(condition) => match condition.kind() {
            ConditionKind::P(at) => at,
            _ => &[],
        },
    }
}

/// The ranges that the outermost form goes through.
fn own_ranges(part: Part<'_>) -> &[Range] {
    match part {
        Part::Term(term) => match term.kind() {
            TermKind::Sum(range, _) | TermKind::Least(range, _) => std::slice::from_ref(range),
            TermKind::Collect(collection) => &collection.ranges,
            _ => &[],
        },
        Part::Condition(condition) => match condition.kind() {
            ConditionKind::Exists(range, _) => std::slice::from_ref(range),
            _ => &[],
        },
    }
}

/// About how many tuples of the box the claim covers, by a fixed sample.
pub fn estimate_count(values: &mut PositionValues, sides: &[Int], deadline: &Deadline) -> Int {
    const SAMPLES: Int = 1000;
    const SAMPLE_FUEL: u64 = 20_000_000;
    let mut fuel = Fuel::new(SAMPLE_FUEL, deadline);
    let mut scatter = Scatter::new();
    let mut hits = 0;
    for _ in 0..SAMPLES {
        if deadline.has_passed() {
            break;
        }
        let tuple: Vec<Int> = sides
            .iter()
            .map(|side| draw_below(&mut scatter, *side))
            .collect();
        if matches!(values.covers(&tuple, &mut fuel), Ok(true)) {
            hits += 1;
        }
    }
    volume(sides) / SAMPLES * hits
}

/// A side may have 62 bits, which takes two draws.
fn draw_below(scatter: &mut Scatter, side: Int) -> Int {
    const BITS: u32 = 31;
    let high = scatter.below(1 << BITS) as Int;
    let low = scatter.below(1 << BITS) as Int;
    (high << BITS | low) % side
}

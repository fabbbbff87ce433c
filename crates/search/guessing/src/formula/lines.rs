//! Grundy values on a region in which all coordinates but one are bounded, such as the first rows of a game.
//!
//! The positions that differ only in that coordinate form a *line*. If each line has a period, perhaps with a gain, then
//! the values are a trend plus what an automaton gives. That automaton is built from the periods, since a table would have
//! to be far longer to infer it.

use super::period::Period;
use super::trend::divided;
use super::write::{plus, times};
use crate::reduction::MAX_EXCESS;
use crate::table::Table;
use mexcert_automata::{Numeration, ValueAutomaton};
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::fold::{equal, or};
use mexcheck_language::tree::Term;
use std::collections::BTreeMap;

const MAX_LINES: usize = 256;
const MAX_TRANSITIONS: usize = 400_000;

/// The values are the trend plus the excess.
pub struct Lines {
    pub trend: Term,
    pub excess: ValueAutomaton,
}

/// A line is known by its position with 0 for the long coordinate.
type Origin = Vec<Int>;

struct Line {
    slope: Slope,
    /// Each value less the slope's share of it, at least until all lines have repeated together.
    rest: Vec<i64>,
}

/// A fraction in lowest terms.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Slope {
    gain: i64,
    length: i64,
}

/// All lines together, as an automaton reads them.
struct Region {
    /// The index of the coordinate that has no bound.
    long: usize,
    lines: BTreeMap<Origin, Line>,
    /// From here on, all lines repeat with the period.
    start: i64,
    period: i64,
    /// The least `rest` of any line.
    least: i64,
}

/// There are none unless the table shows a period in every line.
pub fn lines(table: &Table, base: u32, fuel: &mut Fuel) -> Result<Option<Lines>, Stop> {
    fuel.burn(100 * table.values().len() as u64)?;
    let Some(region) = Region::of(table) else {
        return Ok(None);
    };
    let Some(excess) = region.automaton(base, table.instance.dimension(), fuel)? else {
        return Ok(None);
    };
    let trend = region.trend(&table.instance.coordinates());
    Ok(Some(Lines { trend, excess }))
}

/// The one coordinate that reaches the outer half of the table.
fn long_coordinate(table: &Table) -> Option<usize> {
    let is_long = |index: &usize| table.rows().any(|(at, _)| 2 * at[*index] > table.limit());
    let mut long = (0..table.instance.dimension()).filter(is_long);
    long.next().filter(|_| long.next().is_none())
}

/// A tuple that is no position takes the value of the next position in its line, which keeps any period.
fn sequences(table: &Table, long: usize) -> BTreeMap<Origin, Vec<i64>> {
    let mut rows: Vec<(&[Int], u32)> = table.rows().collect();
    rows.sort_by_key(|(at, _)| at[long]);
    let mut sequences: BTreeMap<Origin, Vec<i64>> = BTreeMap::new();
    for (at, value) in rows {
        let mut origin = at.to_vec();
        origin[long] = 0;
        let sequence = sequences.entry(origin).or_default();
        sequence.resize(at[long] as usize + 1, value.into());
    }
    sequences
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

impl Line {
    fn new(values: &[i64], period: &Period, length: i64) -> Line {
        let common = gcd(period.gain, period.length);
        let slope = Slope {
            gain: period.gain / common,
            length: period.length / common,
        };
        let mut rest = Vec::new();
        for n in 0..length {
            let value = values.get(n as usize).copied();
            let share = (slope.gain * n).div_euclid(slope.length);
            rest.push(value.unwrap_or_else(|| period.value(n)) - share);
        }
        Line { slope, rest }
    }
}

impl Region {
    fn of(table: &Table) -> Option<Region> {
        let long = long_coordinate(table)?;
        let sequences = sequences(table, long);
        if sequences.len() > MAX_LINES {
            return None;
        }
        let mut periods = Vec::new();
        let mut start = 0;
        let mut common = 1;
        for values in sequences.values() {
            let period = Period::find((0..).zip(values.iter().copied()))?;
            start = period.start.max(start);
            common *= period.length / gcd(period.length, common);
            if (start + common) as usize * sequences.len() > MAX_TRANSITIONS {
                return None;
            }
            periods.push(period);
        }
        let mut lines = BTreeMap::new();
        for ((origin, values), period) in sequences.into_iter().zip(periods) {
            lines.insert(origin, Line::new(&values, &period, start + common));
        }
        let rests = || lines.values().flat_map(|line| line.rest.iter().copied());
        let least = rests().min()?;
        (Int::from(rests().max()? - least) <= MAX_EXCESS).then_some(Region {
            long,
            lines,
            start,
            period: common,
            least,
        })
    }

    fn trend(&self, coordinates: &[Term]) -> Term {
        let mut bounded = coordinates.to_vec();
        let long = bounded.remove(self.long);
        let mut tests_by_slope: BTreeMap<Slope, Vec<_>> = BTreeMap::new();
        for (origin, line) in &self.lines {
            let mut values = Term::numbers(origin);
            values.remove(self.long);
            let tests = tests_by_slope.entry(line.slope).or_default();
            tests.push(equal(&bounded, &values));
        }
        let mut trend = None;
        for (slope, tests) in tests_by_slope {
            let share = match slope.gain {
                0 => Term::number(0),
                gain => divided(times(gain, long.clone()), slope.length),
            };
            trend = Some(match trend {
                None => share,
                Some(otherwise) => Term::if_else(or(tests), share, otherwise),
            });
        }
        plus(trend.expect("a region has a line"), self.least)
    }

    /// A state is the tuple that has been read, with its long coordinate brought back into the first period.
    fn automaton(
        &self,
        base: u32,
        tracks: usize,
        fuel: &mut Fuel,
    ) -> Result<Option<ValueAutomaton>, Stop> {
        let mut automaton = ValueAutomaton {
            numeration: Numeration::Base(base),
            tracks,
            next: Vec::new(),
            values: Vec::new(),
        };
        let largest = self.lines.keys().flatten().copied().max().unwrap_or(0);
        // The start, and then the dead state.
        let mut states = vec![Some(vec![0; tracks]), None];
        let mut numbers: BTreeMap<_, _> = states.iter().cloned().zip(0..).collect();
        while let Some(state) = states.get(automaton.next.len()).cloned() {
            if states.len() * automaton.letters() as usize > MAX_TRANSITIONS {
                return Ok(None);
            }
            fuel.burn(300 * u64::from(automaton.letters()))?;
            let mut row = Vec::new();
            for letter in 0..automaton.letters() {
                let digits = automaton.digits(letter);
                let longer = |at: &Vec<Int>| self.appended(at, &digits, base, largest);
                let target = state.as_ref().and_then(longer);
                row.push(*numbers.entry(target.clone()).or_insert_with(|| {
                    states.push(target);
                    states.len() - 1
                }));
            }
            automaton.next.push(row);
            let excess = state.and_then(|at| self.excess(&at));
            automaton.values.push(excess.unwrap_or(0));
        }
        Ok(Some(automaton))
    }

    /// The state after one more digit of each coordinate, unless a bounded one then exceeds the largest.
    fn appended(&self, at: &[Int], digits: &[u32], base: u32, largest: Int) -> Option<Vec<Int>> {
        let start = Int::from(self.start);
        let mut longer = Vec::new();
        for (index, (coordinate, digit)) in at.iter().zip(digits).enumerate() {
            let mut value = coordinate * Int::from(base) + Int::from(*digit);
            if index != self.long && value > largest {
                return None;
            }
            if index == self.long && value > start {
                value = start + (value - start) % Int::from(self.period);
            }
            longer.push(value);
        }
        Some(longer)
    }

    fn excess(&self, at: &[Int]) -> Option<u32> {
        let mut origin = at.to_vec();
        let n = std::mem::take(&mut origin[self.long]);
        Some((self.lines.get(&origin)?.rest[n as usize] - self.least) as u32)
    }
}

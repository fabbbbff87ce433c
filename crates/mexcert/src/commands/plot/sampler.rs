//! Chooses the axes of a plot, and works out its cells slice by slice.

use crate::commands::rules::Rules;
use crate::commands::window::{BETWEEN_REPORTS, MAX_TUPLES, Side, size, tuples};
use mexcert_notation::show_values;
use mexcert_positions::PositionValues;
use mexcert_problem::{Deadline, Fuel, Stop};
use mexcert_report::{Cell, Panel, Shown};
use mexcheck_language::arithmetic::Int;
use std::cmp::Reverse;
use std::collections::HashSet;

/// So many tuples are tried in choosing the axes.
const SAMPLE: u128 = 100_000;

pub struct Sampler<'a> {
    rules: &'a Rules<'a>,
    sides: &'a [Side],
    shown: Shown,
    values: PositionValues,
    fuel: Fuel,
}

pub struct Slices {
    pub panels: Vec<Panel>,
    /// Whether there may be more.
    pub is_cut_short: bool,
}

impl<'a> Sampler<'a> {
    pub fn new(
        rules: &'a Rules,
        sides: &'a [Side],
        shown: Shown,
        deadline: &Deadline,
    ) -> Sampler<'a> {
        Sampler {
            rules,
            sides,
            shown,
            values: rules.position_values(),
            fuel: Fuel::new(u64::MAX, deadline),
        }
    }

    /// The two coordinates that take the most values among small positions, which leaves the fewest slices.
    pub fn axes(&mut self, up_to: Int) -> Result<Vec<usize>, Stop> {
        let mut free: Vec<usize> = (0..self.sides.len())
            .filter(|index| !self.sides[*index].is_listed())
            .collect();
        if free.len() <= 2 {
            return Ok(free);
        }
        let mut last = 0;
        while last < up_to && size(&self.sides_up_to(last + 1)) <= SAMPLE {
            last += 1;
        }
        let mut seen = vec![HashSet::new(); self.sides.len()];
        for at in tuples(&self.sides_up_to(last)) {
            if self.values.is_position(&at, &mut self.fuel)? {
                for (values, value) in seen.iter_mut().zip(at) {
                    values.insert(value);
                }
            }
        }
        free.sort_by_key(|index| Reverse(seen[*index].len()));
        free.truncate(2);
        free.sort_unstable();
        Ok(free)
    }

    fn sides_up_to(&self, last: Int) -> Vec<Side> {
        let mut sides = self.sides.to_vec();
        for side in sides.iter_mut().filter(|side| !side.is_listed()) {
            *side = Side::UpTo(last);
        }
        sides
    }

    /// A panel for each of the first slices that hold a position.
    pub fn slices(
        &mut self,
        axes: &[usize],
        most_panels: usize,
        progress: &dyn Fn(&[Int]),
    ) -> Result<Slices, Stop> {
        let names = self.rules.coordinates();
        let others: Vec<usize> = (0..names.len())
            .filter(|index| !axes.contains(index))
            .collect();
        let plane = self.sides_of(axes);
        let slices = self.sides_of(&others);
        let most_tried = MAX_TUPLES / size(&plane);
        let mut panels = Vec::new();
        let mut at = vec![0; names.len()];
        for slice in tuples(&slices).take(most_tried as usize) {
            place(&mut at, others.iter(), slice);
            let mut cells = Vec::new();
            for point in tuples(&plane) {
                // The first axis runs fastest.
                place(&mut at, axes.iter().rev(), point);
                if at[axes[0]] % BETWEEN_REPORTS as Int == 0 {
                    progress(&at);
                }
                if !self.values.is_position(&at, &mut self.fuel)? {
                    cells.push(None);
                } else if panels.len() < most_panels {
                    cells.push(Some(self.cell(&at)?));
                } else {
                    return Ok(Slices {
                        panels,
                        is_cut_short: true,
                    });
                }
            }
            if cells.iter().any(Option::is_some) {
                let fixed = others
                    .iter()
                    .map(|index| (names[*index].as_str(), at[*index]));
                let title = show_values(fixed, ", ");
                panels.push(Panel { title, cells });
            }
        }
        Ok(Slices {
            panels,
            is_cut_short: size(&slices) > most_tried,
        })
    }

    fn sides_of(&self, coordinates: &[usize]) -> Vec<Side> {
        let side = |index: &usize| self.sides[*index].clone();
        coordinates.iter().map(side).collect()
    }

    fn cell(&mut self, at: &[Int]) -> Result<Cell, Stop> {
        let fuel = &mut self.fuel;
        let value = match self.shown {
            Shown::Grundy => self.values.grundy(at, fuel)?,
            Shown::Outcomes => u32::from(!self.values.is_p(at, fuel)?),
        };
        let marked = self.rules.claim.is_some()
            && self.values.covers(at, fuel)?
            && !self.values.holds(at, fuel)?;
        Ok(Cell { value, marked })
    }
}

/// Gives these coordinates of the tuple these values.
fn place<'a>(at: &mut [Int], coordinates: impl Iterator<Item = &'a usize>, values: Vec<Int>) {
    for (index, value) in coordinates.zip(values) {
        at[*index] = value;
    }
}

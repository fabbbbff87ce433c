//! The permutations of the coordinates that leave the values of a table alone, and a formula's images under them.

use crate::table::Table;
use mexcert_problem::{Fuel, Stop};
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::fold::{and, or};
use mexcheck_language::tree::{Condition, ConditionKind, Term, Var};
use mexcheck_language::walk::Walk;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// With more coordinates, only rotations and reflections are tried.
pub const MAX_PERMUTED: usize = 6;
/// A permutation is tested on about so many rows of each value.
const TESTED_ROWS: usize = 100;
const FUEL_PER_LOOKUP: u64 = 60;

/// For each place, the coordinate that goes there.
type Permutation = Vec<usize>;

/// Conditions that every position meets once one of the permutations is applied to it.
pub struct Symmetry {
    pub conditions: Vec<Condition>,
    coordinates: Vec<Var>,
    /// The coordinates under each permutation that is needed.
    images: Vec<Vec<Term>>,
}

impl Symmetry {
    /// Takes as many of the conditions as the symmetries of the table make up for.
    pub fn of(table: &Table, conditions: &[Condition], fuel: &mut Fuel) -> Result<Symmetry, Stop> {
        let rows = Rows::new(table, fuel)?;
        let group = rows.symmetries(fuel)?;
        let orbits = rows.orbits(&group, fuel)?;

        let mut taken = Vec::new();
        let mut is_inside = vec![true; table.values().len()];
        for condition in conditions.iter().flat_map(with_weaker_form) {
            let Some(narrower) = rows.meeting(&condition, &is_inside, fuel)? else {
                continue;
            };
            let has_member = |orbit: &Vec<usize>| orbit.iter().any(|row| narrower[*row]);
            if narrower != is_inside && orbits.iter().all(has_member) {
                taken.push(condition);
                is_inside = narrower;
            }
        }

        let coordinates = table.instance.coordinates();
        let needed = rows.reaching(&group, &is_inside, fuel)?;
        Ok(Symmetry {
            conditions: taken,
            coordinates: table.instance.game.coordinates.clone(),
            images: needed
                .iter()
                .map(|order| permuted(&coordinates, order))
                .collect(),
        })
    }

    /// The formula for all positions, from one for those that meet the conditions.
    ///
    /// It goes by cases. Sorting with `min` and `max` would be shorter, but automata would split every comparison anew.
    pub fn extend(&self, formula: &ValueFormula) -> ValueFormula {
        match formula {
            ValueFormula::P(is_p) => ValueFormula::P(self.at_some_image(is_p)),
            ValueFormula::Grundy(value) => ValueFormula::Grundy(self.at_first_image(value)),
        }
    }

    /// That some image of the position meets the conditions, and this one too.
    pub fn at_some_image(&self, last: &Condition) -> Condition {
        let conjuncts = [&self.conditions[..], std::slice::from_ref(last)].concat();
        let images: Vec<&[Term]> = self.images.iter().map(Vec::as_slice).collect();
        self.factored(&conjuncts, &images)
    }

    /// The images that agree on the first conjunct share it.
    fn factored(&self, conjuncts: &[Condition], images: &[&[Term]]) -> Condition {
        let Some((first, rest)) = conjuncts.split_first() else {
            return Condition::truth(true);
        };
        let mut cases: Vec<(Condition, Vec<&[Term]>)> = Vec::new();
        for &image in images {
            let there = first.substitute(&self.coordinates, image);
            match cases.iter_mut().find(|(shared, _)| *shared == there) {
                Some((_, alike)) => alike.push(image),
                None => cases.push((there, vec![image])),
            }
        }
        let cases = cases.into_iter();
        or(cases.map(|(shared, alike)| and([shared, self.factored(rest, &alike)])))
    }

    /// The term at the first image that meets the conditions.
    fn at_first_image(&self, term: &Term) -> Term {
        let inside = and(self.conditions.iter().cloned());
        let mut chosen = None;
        for image in self.images.iter().rev() {
            let there = term.substitute(&self.coordinates, image);
            let is_inside = inside.substitute(&self.coordinates, image);
            chosen = Some(match chosen {
                Some(later) => Term::if_else(is_inside, there, later),
                None => there,
            });
        }
        chosen.unwrap_or_else(|| term.clone())
    }
}

/// No permutation brings equal coordinates to `a < b`, but one brings any to `a <= b`.
fn with_weaker_form(condition: &Condition) -> Vec<Condition> {
    let mut forms = vec![condition.clone()];
    if let ConditionKind::Not(inner) = condition.kind()
        && let ConditionKind::AtMost(b, a) = inner.kind()
    {
        forms.push(a.at_most(b));
    }
    forms
}

fn permuted<T: Clone>(tuple: &[T], order: &Permutation) -> Vec<T> {
    order.iter().map(|from| tuple[*from].clone()).collect()
}

fn inverse(order: &Permutation) -> Permutation {
    let mut places: Permutation = (0..order.len()).collect();
    places.sort_by_key(|place| order[*place]);
    places
}

/// The identity comes first.
fn permutations(length: usize) -> Vec<Permutation> {
    if length > MAX_PERMUTED {
        let rotation = |by| (0..length).map(move |place| (place + by) % length);
        let both_ways = |by| [rotation(by).collect(), rotation(by).rev().collect()];
        return (0..length).flat_map(both_ways).collect();
    }
    let mut orders = vec![Vec::new()];
    for _ in 0..length {
        let mut longer = Vec::new();
        for order in &orders {
            for unused in (0..length).filter(|place| !order.contains(place)) {
                longer.push([&order[..], &[unused]].concat());
            }
        }
        orders = longer;
    }
    orders
}

/// A table in which positions can be looked up.
struct Rows<'a> {
    table: &'a Table,
    by_position: FxHashMap<&'a [Int], usize>,
}

impl<'a> Rows<'a> {
    fn new(table: &'a Table, fuel: &mut Fuel) -> Result<Rows<'a>, Stop> {
        fuel.burn(FUEL_PER_LOOKUP * table.values().len() as u64)?;
        let positions = table.rows().map(|(at, _)| at);
        let by_position = positions.zip(0..).collect();
        Ok(Rows { table, by_position })
    }

    fn image(&self, row: usize, order: &Permutation) -> Option<usize> {
        let at = permuted(self.table.position(row), order);
        self.by_position.get(&at[..]).copied()
    }

    /// Rows are tested by value, since those of a rare value would hardly be met by chance.
    fn symmetries(&self, fuel: &mut Fuel) -> Result<Vec<Permutation>, Stop> {
        let values = self.table.values();
        let mut by_value: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
        for (row, value) in values.iter().enumerate() {
            by_value.entry(*value).or_default().push(row);
        }
        let mut tested = Vec::new();
        for alike in by_value.values() {
            tested.extend(alike.iter().step_by((alike.len() / TESTED_ROWS) | 1));
        }
        let mut group = permutations(self.table.instance.dimension());
        fuel.burn(FUEL_PER_LOOKUP * (group.len() * tested.len()) as u64)?;
        group.retain(|order| {
            let value_of_image = |row| self.image(row, order).map(|image| values[image]);
            let keeps_value = |row: &usize| value_of_image(*row) == Some(values[*row]);
            tested.iter().all(keeps_value)
        });
        Ok(group)
    }

    fn orbits(&self, group: &[Permutation], fuel: &mut Fuel) -> Result<Vec<Vec<usize>>, Stop> {
        let mut is_seen = vec![false; self.table.values().len()];
        let mut orbits = Vec::new();
        for row in 0..is_seen.len() {
            if is_seen[row] {
                continue;
            }
            fuel.burn(FUEL_PER_LOOKUP * group.len() as u64)?;
            let images = group.iter().filter_map(|order| self.image(row, order));
            let orbit: Vec<usize> = images.collect();
            for image in &orbit {
                is_seen[*image] = true;
            }
            orbits.push(orbit);
        }
        Ok(orbits)
    }

    /// Which of the marked rows meet the condition, if it is defined at all of them.
    fn meeting(
        &self,
        condition: &Condition,
        marked: &[bool],
        fuel: &mut Fuel,
    ) -> Result<Option<Vec<bool>>, Stop> {
        let instance = &self.table.instance;
        instance.evaluate(fuel, |evaluator| {
            let rows = self.table.rows().zip(marked);
            let meeting = rows.map(|((at, _), is_marked)| {
                Some(*is_marked && instance.holds(evaluator, condition, at)?)
            });
            Ok(meeting.collect())
        })
    }

    /// Those permutations that bring a row to a marked one, which no earlier one does.
    fn reaching<'g>(
        &self,
        group: &'g [Permutation],
        marked: &[bool],
        fuel: &mut Fuel,
    ) -> Result<Vec<&'g Permutation>, Stop> {
        let targets: Vec<usize> = (0..marked.len()).filter(|row| marked[*row]).collect();
        let mut is_reached = vec![false; marked.len()];
        let mut reached = 0;
        let mut needed = Vec::new();
        for order in group {
            if reached == marked.len() {
                break;
            }
            fuel.burn(FUEL_PER_LOOKUP * targets.len() as u64)?;
            let back = inverse(order);
            let reached_before = reached;
            for row in targets.iter().filter_map(|row| self.image(*row, &back)) {
                reached += usize::from(!is_reached[row]);
                is_reached[row] = true;
            }
            if reached > reached_before {
                needed.push(order);
            }
        }
        Ok(needed)
    }
}

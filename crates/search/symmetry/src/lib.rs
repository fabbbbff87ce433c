//! Finds the renamings of variables that turn an obligation into an earlier one, or into itself. It reads nothing but
//! the shapes of the obligations, so it finds just what the checker's rule `symmetry` accepts.
//!
//! | module | job |
//! |---|---|
//! | `graph` | The shape of an obligation, and colours that tell its variables apart. |
//! | `matching` | A renaming that turns one coloured shape into another. |
//! | `group` | The renamings of one obligation that are worth a premise. |
//!
//! Internal to `mexcert`; it may change in any release.

mod graph;
mod group;
mod matching;

use graph::Graph;
use group::Group;
use matching::{Images, matching};
use mexcert_problem::{Fuel, Stop};
use mexcheck::evidence::invariant::symmetry::shape::Shapes;
use mexcheck::evidence::invariant::symmetry::{Renaming, outermost_exists};
use mexcheck::obligation::Obligation;
use mexcheck_language::tree::{Condition, Var};
use rustc_hash::FxHashMap;

/// A renaming for each obligation that needs no proof, because it is an earlier one renamed.
pub fn repetitions(obligations: &[Obligation], fuel: &mut Fuel) -> Result<Vec<Renaming>, Stop> {
    let mut renamings = Vec::new();
    let mut distinct: Vec<(&Obligation, Graph)> = Vec::new();
    'next: for obligation in obligations {
        let is_alike = |other: &Obligation| {
            other.kind == obligation.kind && other.formula.size() == obligation.formula.size()
        };
        if obligations.iter().filter(|other| is_alike(other)).count() < 2 {
            continue;
        }
        let Some(graph) = Graph::of(obligation, fuel)? else {
            continue;
        };
        for (earlier, other) in distinct.iter().filter(|(earlier, _)| is_alike(earlier)) {
            if let Some(images) = matching(graph.plain(), other.plain(), fuel)? {
                renamings.push(renaming(obligation, earlier, images));
                continue 'next;
            }
        }
        distinct.push((obligation, graph));
    }
    Ok(renamings)
}

/// Renamings that turn the obligation into itself. Each narrows the positions at which it has to be shown.
pub fn symmetries(obligation: &Obligation, fuel: &mut Fuel) -> Result<Vec<Renaming>, Stop> {
    let Some(graph) = Graph::of(obligation, fuel)? else {
        return Ok(Vec::new());
    };
    let group = Group::of(&graph, fuel)?;
    let found = group.members().unwrap_or_else(|| group.generators());
    Ok(found
        .into_iter()
        .map(|images| renaming(obligation, obligation, images))
        .collect())
}

/// The coordinates under each symmetry of the obligation but the identity. There are none if they would be many.
pub fn whole_group(obligation: &Obligation, fuel: &mut Fuel) -> Result<Vec<Vec<Var>>, Stop> {
    let Some(graph) = Graph::of(obligation, fuel)? else {
        return Ok(Vec::new());
    };
    let members = Group::of(&graph, fuel)?.members().unwrap_or_default();
    let renamed = |images: &Images| obligation.vars.iter().map(|var| images[var]).collect();
    Ok(members.iter().map(renamed).collect())
}

/// Whether every permutation of the coordinates is a symmetry of the obligation.
pub fn takes_any_order(obligation: &Obligation, fuel: &mut Fuel) -> Result<bool, Stop> {
    match Graph::of(obligation, fuel)? {
        Some(graph) => Ok(Group::of(&graph, fuel)?.has_every_order()),
        None => Ok(false),
    }
}

/// For each outermost `exists` after the first, a symmetry that turns the first into it, if there is one. Of several,
/// it is the one that leaves the most coordinates in their order at the start, which is the cheapest for automata.
pub fn images_of_first_exists(
    obligation: &Obligation,
    fuel: &mut Fuel,
) -> Result<Vec<Option<Pairs>>, Stop> {
    let quantified = outermost_exists(&obligation.formula);
    let Some((first, later)) = quantified.split_first() else {
        return Ok(Vec::new());
    };
    let mut renamings = symmetries(obligation, fuel)?;
    renamings.sort_by_key(|renaming| rising_start(&obligation.vars, &renaming.variables));
    let mut shapes = Shapes::default();
    let mut images = FxHashMap::default();
    for Renaming { variables, .. } in renamings {
        let renamed = shapes.condition(first, &variables.iter().copied().collect())?;
        images.insert(renamed, variables);
    }
    let image = |other: &&Condition| {
        let shape = shapes.condition(other, &Images::new()).ok()?;
        images.get(&shape).cloned()
    };
    Ok(later.iter().map(image).collect())
}

/// Each variable that moves, with its image.
type Pairs = Vec<(Var, Var)>;

/// The number of coordinates, from the first on, whose images rise.
fn rising_start(coordinates: &[Var], pairs: &Pairs) -> usize {
    let images: Images = pairs.iter().copied().collect();
    let image = |var: Var| images.get(&var).copied().unwrap_or(var);
    let neighbours = coordinates.windows(2);
    neighbours
        .take_while(|pair| image(pair[0]) < image(pair[1]))
        .count()
}

/// The variables that only the second obligation has go to those that only the first has, which makes a permutation.
fn renaming(from: &Obligation, to: &Obligation, images: Images) -> Renaming {
    let without_image = images.values().filter(|var| !images.contains_key(var));
    let not_reached = images
        .keys()
        .filter(|var| !images.values().any(|image| image == *var));
    let pairs = images.iter().chain(without_image.zip(not_reached));
    Renaming {
        from: from.name(),
        to: to.name(),
        variables: pairs
            .filter(|(var, image)| var != image)
            .map(|(var, image)| (*var, *image))
            .collect(),
    }
}

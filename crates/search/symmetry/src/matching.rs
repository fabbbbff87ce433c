//! A renaming that turns one coloured shape into another, and keeps the colours.

use crate::graph::Coloured;
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::tree::Var;
use std::collections::BTreeMap;

/// The image of each variable of a shape.
pub type Images = BTreeMap<Var, Var>;

/// Where refinement leaves several variables alike, one of them is marked, and each of its possible images in turn.
pub fn matching(
    mut from: Coloured,
    mut to: Coloured,
    fuel: &mut Fuel,
) -> Result<Option<Images>, Stop> {
    if from.refine(fuel)? != to.refine(fuel)? {
        return Ok(None);
    }
    let mut images = Images::new();
    for (variable, colour) in from.colours.iter().enumerate() {
        let alike = Vec::from_iter((0..to.colours.len()).filter(|i| to.colours[*i] == *colour));
        if let [image] = alike[..] {
            images.insert(from.graph.variables[variable], to.graph.variables[image]);
            continue;
        }
        for image in alike {
            let found = matching(from.marking(variable), to.marking(image), fuel)?;
            if found.is_some() {
                return Ok(found);
            }
        }
        return Ok(None);
    }
    Ok(Some(images))
}

//! Rule `symmetry`: a permutation of the variables turns an obligation into an earlier one, or into itself.
//!
//! An obligation speaks of all natural values of its free variables, so renaming them does not change whether it holds.
//! One that turns into an earlier one therefore needs no proof. If one turns into itself, the renaming takes each tuple
//! at which it fails to another. So if it fails anywhere, it fails at a tuple that comes, in the order of a dictionary,
//! before all its images. That is the least tuple at which it fails, and only such tuples have to be looked at.

mod abbreviation;
mod error;
pub mod shape;

pub use abbreviation::{Abbreviation, outermost_exists};
pub use error::SymmetryError;

use crate::context::Context;
use crate::error::Result;
use crate::json::objects;
use crate::obligation::{Blocks, Obligation};
use mexcheck_language::fold::{and, or};
use mexcheck_language::syntax::Grammar;
use mexcheck_language::tree::{Condition, Term, Var};
use serde::{Deserialize, Serialize};
use shape::Shapes;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Renaming {
    /// The names of two obligations.
    pub from: String,
    pub to: String,
    /// Each variable that moves, free or bound, with its image.
    pub variables: Vec<(Var, Var)>,
}

objects!(Renaming);

type Images = BTreeMap<Var, Var>;

/// The obligations that are left to prove. If they hold, so do all that are owed.
pub fn reduce(
    context: &mut Context,
    owed: Vec<Obligation>,
    renamings: &[Renaming],
) -> Result<Vec<Obligation>> {
    note_use(context)?;
    let blocks = Blocks::new(context);
    let indices: BTreeMap<String, usize> = owed.iter().map(Obligation::name).zip(0..).collect();
    let mut is_dropped = vec![false; owed.len()];
    let mut premises = vec![Vec::new(); owed.len()];
    for (number, renaming) in (1..).zip(renamings) {
        let (Some(&from), Some(&to)) = (indices.get(&renaming.from), indices.get(&renaming.to))
        else {
            return Err(SymmetryError::NotOwed(number).into());
        };
        // Two obligations must not rest on each other.
        if to > from {
            return Err(SymmetryError::LeadsForward(number).into());
        }
        let images = permutation(context, number, &renaming.variables, &owed[from].vars)?;
        turns_into(
            blocks,
            number,
            &images,
            &owed[from].formula,
            &owed[to].formula,
        )?;
        if to < from {
            is_dropped[from] = true;
        } else {
            premises[from].push(blocks.charged(precedes_image(&owed[from].vars, &images))?);
        }
    }

    let mut left = Vec::new();
    for ((mut obligation, premises), is_dropped) in owed.into_iter().zip(premises).zip(is_dropped) {
        if is_dropped {
            continue;
        }
        if !premises.is_empty() {
            obligation.formula = and(premises).implies(obligation.formula).limited()?;
        }
        left.push(obligation);
    }
    Ok(left)
}

/// Version 1 stays what it was.
fn note_use(context: &mut Context) -> Result<()> {
    if context.scope.text_grammar() == Grammar::First {
        return Err(SymmetryError::InVersionOne.into());
    }
    context.uses("symmetry");
    Ok(())
}

/// The pairs as a map, if they permute the coordinates among themselves, and otherwise only bound variables.
fn permutation(
    context: &Context,
    number: usize,
    pairs: &[(Var, Var)],
    coordinates: &[Var],
) -> Result<Images> {
    // If two variables had one image, the renamed formula would speak only of the tuples at which they are equal.
    let images: Images = pairs.iter().copied().collect();
    let reached: BTreeSet<&Var> = images.values().collect();
    if images.len() != pairs.len() || !images.keys().eq(reached) {
        return Err(SymmetryError::NoPermutation(number).into());
    }
    // The image of a position has to be a position, at the same values of the parameters.
    let is_kept = |var| {
        images
            .get(var)
            .is_none_or(|image| coordinates.contains(image))
    };
    if !coordinates.iter().all(is_kept) {
        return Err(SymmetryError::MixesVariables(number).into());
    }
    let params = &context.statement.game.params;
    if params.iter().any(|param| images.contains_key(param)) {
        return Err(SymmetryError::RenamesParameter(number).into());
    }
    Ok(images)
}

fn turns_into(
    blocks: Blocks,
    number: usize,
    images: &Images,
    from: &Condition,
    to: &Condition,
) -> Result<()> {
    // The shapes are forgotten again, so they cost work and no memory.
    blocks.charge_copying(5 * (from.size() + to.size()))?;
    let mut shapes = Shapes::default();
    let renamed = shapes.condition(from, images)?;
    if renamed != shapes.condition(to, &Images::new())? {
        return Err(SymmetryError::Differs(number).into());
    }
    Ok(())
}

/// The tuple is at most its image in the order of a dictionary: no entry is greater, unless an earlier one is less.
fn precedes_image(vars: &[Var], images: &Images) -> Condition {
    let mut earlier_is_less = Vec::new();
    let mut conditions = Vec::new();
    for var in vars {
        let Some(image) = images.get(var) else {
            continue;
        };
        let entry = Term::var(*var);
        let image = Term::var(*image);
        let is_no_greater = entry.at_most(&image);
        conditions.push(or(earlier_is_less.iter().cloned().chain([is_no_greater])));
        earlier_is_less.push(!image.at_most(&entry));
    }
    and(conditions)
}

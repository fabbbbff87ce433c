//! Rule `symmetry`, for an abbreviation: a short condition stands for one `exists` of an obligation, and its images for
//! those that are the same `exists` renamed.
//!
//! The new obligation also says that the condition and the `exists` agree at all tuples of natural numbers. Then they
//! agree at each image of a tuple too, so no exchange changes whether the old obligation holds.

use super::{Images, SymmetryError, permutation};
use crate::context::Context;
use crate::error::Result;
use crate::json::objects;
use crate::obligation::{Blocks, Obligation};
use mexcheck_language::tree::{Condition, ConditionKind, Term, Var};
use mexcheck_language::walk::Walk;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Abbreviation {
    /// The name of the obligation.
    pub within: String,
    /// It stands for the first of the obligation's outermost `exists`.
    pub condition: String,
    /// For each later one in turn, the permutation that turns the first into it, unless it is to stay.
    pub images: Vec<Option<Vec<(Var, Var)>>>,
}

objects!(Abbreviation);

impl Abbreviation {
    pub fn apply(&self, context: &mut Context, owed: &mut [Obligation]) -> Result<()> {
        super::note_use(context)?;
        let Some(obligation) = owed.iter_mut().find(|each| each.name() == self.within) else {
            return Err(SymmetryError::NothingToAbbreviate.into());
        };
        let quantified = outermost_exists(&obligation.formula);
        let Some((first, later)) = quantified.split_first() else {
            return Err(SymmetryError::NothingToAbbreviate.into());
        };
        context.scope.show(&obligation.vars)?;
        let short = context.scope.condition(&self.condition)?;
        context.scope.hide(&obligation.vars);

        let blocks = Blocks::new(context);
        let mut replacements = vec![Some(short.clone())];
        for (number, (pairs, other)) in (1..).zip(self.images.iter().zip(later)) {
            let Some(pairs) = pairs else {
                replacements.push(None);
                continue;
            };
            let images = permutation(context, number, pairs, &obligation.vars)?;
            super::turns_into(blocks, number, &images, first, other)?;
            replacements.push(Some(blocks.charged(at_image(
                &short,
                &obligation.vars,
                &images,
            ))?));
        }
        let agrees = short.iff((*first).clone());
        let exchanged = replacing(&obligation.formula, &mut replacements.into_iter());
        obligation.formula = blocks.charged(Condition::and([agrees, exchanged]))?;
        Ok(())
    }
}

/// From the left, those that only `not`, `and` and `or` stand above. They have no variable that is bound further out.
pub fn outermost_exists(condition: &Condition) -> Vec<&Condition> {
    match condition.kind() {
        ConditionKind::Exists(..) => vec![condition],
        ConditionKind::Not(inner) => outermost_exists(inner),
        ConditionKind::And(parts) | ConditionKind::Or(parts) => {
            parts.iter().flat_map(outermost_exists).collect()
        }
        _ => Vec::new(),
    }
}

/// The condition with the next replacement, if there is one, in place of each of those.
fn replacing(
    condition: &Condition,
    replacements: &mut impl Iterator<Item = Option<Condition>>,
) -> Condition {
    let mut each = |parts: &[Condition]| {
        let replaced = parts.iter().map(|part| replacing(part, replacements));
        replaced.collect::<Vec<_>>()
    };
    match condition.kind() {
        ConditionKind::Exists(..) => replacements.next().flatten().unwrap_or(condition.clone()),
        ConditionKind::Not(inner) => !replacing(inner, replacements),
        ConditionKind::And(parts) => Condition::and(each(parts)),
        ConditionKind::Or(parts) => Condition::or(each(parts)),
        _ => condition.clone(),
    }
}

/// Only the coordinates are renamed. The parameters stay, and the condition has no other free variable.
fn at_image(condition: &Condition, coordinates: &[Var], images: &Images) -> Condition {
    let image = |var| Term::var(*images.get(var).unwrap_or(var));
    condition.substitute(coordinates, &Vec::from_iter(coordinates.iter().map(image)))
}

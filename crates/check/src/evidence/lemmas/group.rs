//! What the two lemmas about recursive functions ask of the entries that they give for a group.

use super::error::LemmaError;
use super::exchange::Rewritten;
use crate::error::Result;
use mexcheck_language::syntax::MAX_ITEMS;
use mexcheck_language::tree::{Definition, Recursive};

/// The parts that an entry of either lemma has.
pub(super) struct Heading<'a> {
    pub name: &'a str,
    pub arguments: &'a [String],
    pub measure: &'a [String],
}

/// The first function of the group that the entries are about.
pub(super) fn first_function(so_far: &Rewritten, entries: &[Heading]) -> Result<Recursive> {
    let first = whole_group(so_far, entries)?;
    measures_can_be_compared(entries)?;
    Ok(first)
}

/// Rule `lemmas`: the functions of a group call one another, so the induction is about all of them at once.
fn whole_group(so_far: &Rewritten, entries: &[Heading]) -> Result<Recursive> {
    let first = entries
        .first()
        .and_then(|entry| so_far.function(entry.name))
        .ok_or(LemmaError::NotAGroup)?;
    let (definitions, _) = first.group();
    let matches = |(entry, definition): (&Heading, &Definition)| {
        entry.name == definition.name
            && definition.passed_params + entry.arguments.len() == definition.arguments.len()
    };
    if entries.len() != definitions.len() || !entries.iter().zip(definitions).all(matches) {
        return Err(LemmaError::NotAGroup.into());
    }
    Ok(first.clone())
}

/// Rule `lemmas`: the lexicographic order is on tuples of one length.
fn measures_can_be_compared(entries: &[Heading]) -> Result<()> {
    let length = entries[0].measure.len();
    if length > MAX_ITEMS || entries.iter().any(|entry| entry.measure.len() != length) {
        return Err(LemmaError::UnevenMeasures(MAX_ITEMS).into());
    }
    Ok(())
}

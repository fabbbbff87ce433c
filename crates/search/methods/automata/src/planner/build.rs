//! The minimal automaton for one formula, from the product of the automata that its parts have so far.

use super::limits::{FUEL_PER_STEP, refusal};
use crate::construct::explore::{Explorable, explore};
use crate::construct::layers::{accepting_nothing, size};
use crate::construct::minimise::minimise;
use crate::construct::product::LayeredProduct;
use crate::construct::subsets::project;
use mexcert_problem::{Fuel, Stop};
use mexcheck::proof::automata::automaton::Automaton;
use mexcheck::proof::automata::formula::Formula;
use mexcheck::proof::automata::formulas::Formulas;
use mexcheck::proof::automata::product::Product;
use mexcheck::proof::automata::track::Track;
use std::collections::BTreeSet;

/// What it costs to set up a product, however small.
const FUEL_PER_PRODUCT: u64 = 20_000;

pub struct Built {
    pub tracks: Vec<Track>,
    pub automaton: Automaton,
    /// The number of states that the checker's walk will meet.
    pub walked: usize,
}

/// It reads the formula's variables and the tracks in `also`. There is none if the product outgrows the cap.
pub fn build(
    formulas: &mut Formulas,
    formula: Formula,
    also: &[Track],
    cap: usize,
    fuel: &mut Fuel,
) -> Result<Option<Built>, Stop> {
    let radix = formulas.numeration().radix();
    let spent_before = formulas.budget().spent();
    let tracks = variables(formulas, formula, also)?;
    let numerals = formulas.numerals(&tracks).map_err(refusal)?;
    let on_numerals = formulas.and(numerals, formula).map_err(refusal)?;
    let product = Product::new(formulas, on_numerals).map_err(refusal)?;
    let product = LayeredProduct::new(product, &tracks);
    let starts = product.starts(fuel)?;
    let spent = formulas.budget().spent() - spent_before;
    fuel.burn(FUEL_PER_PRODUCT + FUEL_PER_STEP * spent)?;

    let Some(explored) = explore(&product, radix, &starts, cap, fuel)? else {
        return Ok(None);
    };
    let mut walked = size(&explored.automaton, radix);
    if explored.accepts_nothing() {
        return Ok(Some(Built {
            automaton: accepting_nothing(tracks.len()),
            tracks,
            walked,
        }));
    }
    let mut minimal = minimise(&explored, radix, fuel)?;
    let reads_terms = tracks.len() < product.layers();
    if reads_terms {
        let subsets = project(
            &minimal.automaton,
            &minimal.starts,
            radix,
            tracks.len(),
            fuel,
        )?;
        // The checker meets each member of each subset on its own, and has not merged them.
        let merged = size(&minimal.automaton, radix).max(1);
        walked += walked.saturating_mul(subsets.total_length) / merged;
        minimal = minimise(&subsets, radix, fuel)?;
    }
    Ok(Some(Built {
        tracks,
        automaton: minimal.into_automaton(),
        walked,
    }))
}

/// The variables that the formula's product reads, and the others, in order.
fn variables(formulas: &Formulas, formula: Formula, also: &[Track]) -> Result<Vec<Track>, Stop> {
    let product = Product::new(formulas, formula).map_err(refusal)?;
    let mut tracks: BTreeSet<Track> = also.iter().copied().collect();
    tracks.extend(product.readers().keys().filter(|track| track.is_variable()));
    Ok(tracks.into_iter().collect())
}

//! Takes formulas and moves from the other claims of the file.
//!
//! Each claim has a statement of its own, with its own numbers for the variables and perhaps other parameters.

use crate::names::renumbered;
use crate::setting::Parameters;
use mexcert_problem::{Candidate, Fuel, Neighbours, Problem, Stop};
use mexcheck::evidence::invariant::{InvariantTrees, ValueFormula};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::game::StatedMove;
use mexcheck_language::tree::{Term, Var};
use mexcheck_language::walk::Walk;
use std::collections::BTreeMap;

/// The invariants that the other claims suggest at these parameter values.
pub fn candidates(
    problem: &Problem,
    neighbours: &Neighbours,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Vec<Candidate>, Stop> {
    let mut found = Vec::new();
    let on_lists = at_same_lengths(problem, neighbours);
    for lender in on_lists.as_ref().unwrap_or(neighbours).with_formulas() {
        let translation = Translation::new(lender, problem);
        let is_other = lender.statement.claim.name != problem.statement.claim.name;
        // The lender may do without some of the claim's parameters, but may have no others.
        if !is_other || !translation.missing_params.is_empty() {
            continue;
        }
        let lenders_samples: Vec<Vec<Int>> = samples
            .iter()
            .map(|sample| translation.lenders_values(sample))
            .collect();
        for candidate in mexcert_problem::candidates(lender, &lenders_samples, fuel)? {
            let candidate = translation.candidate(&candidate);
            if !found.contains(&candidate) {
                found.push(candidate);
            }
        }
    }
    Ok(found)
}

/// The ends of the moves that the claims of the file give, where they mention only parameters that this claim has.
pub fn moves(problem: &Problem, neighbours: &Neighbours) -> Vec<StatedMove> {
    let mut found = Vec::new();
    let on_lists = at_same_lengths(problem, neighbours);
    for lender in on_lists.as_ref().unwrap_or(neighbours).with_moves() {
        let Some(StatedMove { from, to }) = &lender.statement.claim.by_move else {
            continue;
        };
        let translation = Translation::new(lender, problem);
        let mut terms = from.iter().chain(to);
        if !terms.any(|term| term.mentions(&translation.missing_params)) {
            found.push(StatedMove {
                from: translation.terms(from),
                to: translation.terms(to),
            });
        }
    }
    found
}

/// Where a length depends on a parameter, the other claims have to be read anew, at the same lengths.
fn at_same_lengths<'a>(problem: &Problem, neighbours: &Neighbours<'a>) -> Option<Neighbours<'a>> {
    let lengths = Parameters::of(problem).named_lengths(problem);
    (!lengths.is_empty()).then(|| neighbours.at_lengths(lengths))
}

/// From the variables of a lender to those of the claim that borrows.
struct Translation {
    params_and_coordinates: BTreeMap<Var, Var>,
    /// The lender's parameters that the borrower lacks.
    missing_params: Vec<Var>,
    /// For each of the lender's other parameters, its place among the borrower's.
    places: Vec<usize>,
    /// The variables of ranges are numbered from here, beyond all that the borrower has.
    first_unused: Var,
}

impl Translation {
    fn new(lender: &Problem, borrower: &Problem) -> Translation {
        let from = &lender.statement.game;
        let to = &borrower.statement.game;
        let coordinates = from
            .coordinates
            .iter()
            .copied()
            .zip(to.coordinates.iter().copied());
        let mut translation = Translation {
            params_and_coordinates: coordinates.collect(),
            missing_params: Vec::new(),
            places: Vec::new(),
            first_unused: borrower.statement.scope.names().len(),
        };
        let names = borrower.param_names();
        for (param, name) in from.params.iter().zip(lender.param_names()) {
            match names.iter().position(|own| *own == name) {
                Some(place) => {
                    translation
                        .params_and_coordinates
                        .insert(*param, to.params[place]);
                    translation.places.push(place);
                }
                None => translation.missing_params.push(*param),
            }
        }
        translation
    }

    fn lenders_values(&self, borrowers_values: &[Int]) -> Vec<Int> {
        self.places
            .iter()
            .map(|place| borrowers_values[*place])
            .collect()
    }

    fn tree<T: Walk>(&self, tree: &T) -> T {
        renumbered(tree, &|var| match self.params_and_coordinates.get(&var) {
            Some(own) => *own,
            None => self.first_unused + var,
        })
    }

    fn terms(&self, terms: &[Term]) -> Vec<Term> {
        terms.iter().map(|term| self.tree(term)).collect()
    }

    fn candidate(&self, Candidate(trees): &Candidate) -> Candidate {
        Candidate(InvariantTrees {
            region: self.tree(&trees.region),
            formula: match &trees.formula {
                ValueFormula::P(is_p) => ValueFormula::P(self.tree(is_p)),
                ValueFormula::Grundy(value) => ValueFormula::Grundy(self.tree(value)),
            },
            measure: self.terms(&trees.measure),
        })
    }
}

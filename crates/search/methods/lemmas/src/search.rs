//! The method: in each numeration it proves one lemma after another, and then turns to the claim.

use crate::conclusion::Conclusion;
use crate::error::Obstacle;
use crate::numerations;
use crate::recursion::{Group, GroupSource, groups_in_use};
use crate::source::Source;
use mexcert_automata::{Chain, Numeration};
use mexcert_problem::{FirstReason, Fuel, Problem, Stop};
use mexcheck::certificate::Case;
use mexcheck_language::arithmetic::Int;
use std::collections::VecDeque;
use std::mem;
use std::rc::Rc;

/// The search at one value of the parameters. It keeps its lemmas from one allowance of fuel to the next.
pub struct Search<'a> {
    problem: &'a Problem,
    params: Vec<Int>,
    /// One for each numeration that may still succeed, once the search has begun.
    open: Option<Vec<ChainSearch>>,
    first_reason: FirstReason,
}

/// The search in one numeration.
struct ChainSearch {
    chain: Chain,
    /// For the lemmas that are still to be proved.
    sources: VecDeque<Box<dyn Source>>,
    conclusion: Option<Conclusion>,
}

impl<'a> Search<'a> {
    /// There is none if the claim uses nothing that a lemma could give a formula for.
    pub fn new(problem: &'a Problem, params: &[Int]) -> Option<Search<'a>> {
        let needs_lemmas = !groups_in_use(&problem.statement).is_empty();
        needs_lemmas.then(|| Search {
            problem,
            params: params.to_vec(),
            open: None,
            first_reason: FirstReason::default(),
        })
    }

    /// The case at these parameter values. If the body fails somewhere, the case has a least counterexample.
    pub fn advance(&mut self, fuel: &mut Fuel) -> Result<Case, Stop> {
        let (problem, params) = (self.problem, &self.params);
        let open = self
            .open
            .get_or_insert_with(|| chain_searches(problem, params));
        // A numeration in which the lemmas are proved is likely to be the right one.
        open.sort_by_key(|search| search.sources.len());
        let mut index = 0;
        while index < open.len() {
            let units = open[index].share(fuel.left(), open.len() - index);
            let result = fuel.share(units, |fuel| open[index].advance(params, fuel));
            match self.first_reason.note(result) {
                Ok(Some(case)) => return Ok(case),
                Ok(None) => drop(open.remove(index)),
                Err(Stop::OutOfFuel) => index += 1,
                Err(stop) => return Err(stop),
            }
        }
        if open.is_empty() {
            return Err(mem::take(&mut self.first_reason).or(Obstacle::NoNumeration));
        }
        Err(Stop::OutOfFuel)
    }
}

fn chain_searches(problem: &Problem, params: &[Int]) -> Vec<ChainSearch> {
    // The values of the functions are worked out once, for all numerations.
    let mut groups = Vec::new();
    for used in groups_in_use(&problem.statement) {
        groups.push(Rc::new(Group::new(used, &problem.statement, params)));
    }
    let mut searches = Vec::new();
    for numeration in numerations::to_try(problem, params) {
        searches.push(ChainSearch {
            sources: sources(&groups, numeration),
            chain: Chain::new(problem, params, numeration),
            conclusion: None,
        });
    }
    searches
}

/// A lemma comes after those for all that it uses.
fn sources(groups: &[Rc<Group>], numeration: Numeration) -> VecDeque<Box<dyn Source>> {
    let mut sources: VecDeque<Box<dyn Source>> = VecDeque::new();
    for group in groups {
        sources.push_back(Box::new(GroupSource::new(group.clone(), numeration)));
    }
    sources
}

impl ChainSearch {
    /// Its part of the fuel that is left for so many searches.
    fn share(&self, left: u64, searches: usize) -> u64 {
        let even = left / searches as u64;
        if self.sources.is_empty() {
            even.max(left / 4 * 3)
        } else {
            even
        }
    }

    fn advance(&mut self, params: &[Int], fuel: &mut Fuel) -> Result<Case, Stop> {
        while let Some(source) = self.sources.front_mut() {
            source.advance(&mut self.chain, fuel)?;
            self.sources.pop_front();
        }
        self.conclusion
            .get_or_insert_with(|| Conclusion::new(&self.chain, params))
            .advance(fuel)
    }
}

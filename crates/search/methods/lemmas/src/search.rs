//! The method: in each numeration it proves one lemma after another, and then turns to the claim.

use crate::conclusion::Conclusion;
use crate::error::Obstacle;
use crate::numerations;
use crate::recursion::{Group, GroupSource, groups_in_use};
use crate::root::{RootSource, numeration_for, radicands_in_use};
use crate::slopes;
use crate::source::Source;
use mexcert_automata::{Chain, Numeration};
use mexcert_problem::{FirstReason, Fuel, Problem, Stop};
use mexcheck::certificate::Case;
use mexcheck_language::arithmetic::Int;
use std::collections::{BTreeSet, VecDeque};
use std::mem;
use std::rc::Rc;

/// The search at one value of the parameters. It keeps its lemmas from one allowance of fuel to the next.
pub struct Search<'a> {
    problem: &'a Problem,
    params: Vec<Int>,
    radicands: BTreeSet<u32>,
    /// The values of the functions are worked out once, for all numerations.
    groups: Vec<Rc<Group>>,
    slopes_are_due: bool,
    /// One for each numeration that may still succeed, once the search has begun.
    open: Option<Vec<ChainSearch>>,
    first_reason: FirstReason,
}

/// The search in one numeration.
struct ChainSearch {
    numeration: Numeration,
    /// By the slopes of the sequences.
    is_suggested: bool,
    chain: Chain,
    /// For the lemmas that are still to be proved.
    sources: VecDeque<Box<dyn Source>>,
    conclusion: Option<Conclusion>,
}

impl<'a> Search<'a> {
    /// There is none if the claim uses nothing that a lemma could give a formula for.
    pub fn new(problem: &'a Problem, params: &[Int]) -> Option<Search<'a>> {
        let radicands = radicands_in_use(&problem.statement, params);
        let mut groups = Vec::new();
        for used in groups_in_use(&problem.statement) {
            groups.push(Rc::new(Group::new(used, &problem.statement, params)));
        }
        let needs_lemmas = !groups.is_empty() || !radicands.is_empty();
        needs_lemmas.then(|| Search {
            problem,
            params: params.to_vec(),
            radicands,
            groups,
            slopes_are_due: false,
            open: None,
            first_reason: FirstReason::default(),
        })
    }

    /// The case at these parameter values. If the body fails somewhere, the case has a least counterexample.
    pub fn advance(&mut self, fuel: &mut Fuel) -> Result<Case, Stop> {
        let mut open = match self.open.take() {
            Some(open) => open,
            None => self.begin()?,
        };
        let result = self.advance_each(&mut open, fuel);
        self.open = Some(open);
        result
    }

    fn advance_each(&mut self, open: &mut Vec<ChainSearch>, fuel: &mut Fuel) -> Result<Case, Stop> {
        if self.slopes_are_due {
            self.follow_slopes(open, fuel)?;
        }
        let params = &self.params;
        // A numeration in which the lemmas are proved is likely to be the right one.
        open.sort_by_key(|search| search.sources.len());
        let mut index = 0;
        while index < open.len() {
            let units = open[index].share(fuel.left(), open.len() - index);
            let result = fuel.share(units, |fuel| open[index].advance(params, fuel));
            if let Err(Stop::Unsuitable(reason)) = &result
                && reason.cause().is_some_and(Obstacle::is_in_every_numeration)
            {
                return result;
            }
            match self.first_reason.note(result) {
                Ok(Some(case)) => return Ok(case),
                Ok(None) => drop(open.remove(index)),
                Err(Stop::OutOfFuel) => index += 1,
                Err(stop) => return Err(stop),
            }
        }
        if open.is_empty() && !self.slopes_are_due {
            return Err(mem::take(&mut self.first_reason).or(Obstacle::NoNumeration));
        }
        Err(Stop::OutOfFuel)
    }

    /// The roots leave no choice of numeration. Otherwise the slopes are still to be read.
    fn begin(&mut self) -> Result<Vec<ChainSearch>, Stop> {
        if let Some(numeration) = numeration_for(&self.radicands)? {
            return Ok(vec![self.chain_search(numeration)]);
        }
        self.slopes_are_due = true;
        let numerations = numerations::to_try(self.problem, &self.params).into_iter();
        Ok(numerations.map(|one| self.chain_search(one)).collect())
    }

    /// Puts the numerations that the slopes suggest in front, once there has been fuel enough to read them.
    fn follow_slopes(&mut self, open: &mut Vec<ChainSearch>, fuel: &mut Fuel) -> Result<(), Stop> {
        let read = |fuel: &mut Fuel| slopes::suggested(&self.groups, fuel);
        let suggested = match fuel.share(fuel.left() / 2, read) {
            Err(Stop::OutOfFuel) => return Ok(()),
            result => result?,
        };
        self.slopes_are_due = false;
        for &numeration in suggested.iter().rev() {
            let begun = open.iter().position(|other| other.numeration == numeration);
            let mut search = match begun {
                Some(index) => open.remove(index),
                None => self.chain_search(numeration),
            };
            search.is_suggested = true;
            open.insert(0, search);
        }
        Ok(())
    }

    /// A lemma comes after those for all that it uses.
    fn chain_search(&self, numeration: Numeration) -> ChainSearch {
        let mut sources: VecDeque<Box<dyn Source>> = VecDeque::new();
        for &radicand in &self.radicands {
            sources.push_back(Box::new(RootSource::new(radicand, numeration)));
        }
        for group in &self.groups {
            sources.push_back(Box::new(GroupSource::new(group.clone(), numeration)));
        }
        ChainSearch {
            numeration,
            is_suggested: false,
            chain: Chain::new(self.problem, &self.params, numeration),
            sources,
            conclusion: None,
        }
    }
}

impl ChainSearch {
    /// Its part of the fuel that is left for so many searches.
    fn share(&self, left: u64, searches: usize) -> u64 {
        let even = left / searches as u64;
        if self.sources.is_empty() && self.is_suggested {
            left / 16 * 15
        } else if self.sources.is_empty() || self.is_suggested {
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

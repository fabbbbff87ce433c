//! The turns of automata at a case for all parameter values, beside those of induction.

use crate::activity::Activity;
use crate::methods::units;
use crate::options::{Method, Options};
use crate::outcome::{Failure, Halt};
use crate::unknown::Point;
use mexcert_guessing::{Finding, ForAll};
use mexcert_problem::{Fuel, Reason, Stop};

/// Induction and small counterexamples have the rounds before this one to themselves.
const FIRST_ROUND: u32 = 3;
/// After this round, automata alone do not keep the search going.
const LAST_ROUND: u32 = 6;
/// They have the fuel of so many rounds later.
const LEAD: u32 = 2;

pub(crate) struct Tracks<'a> {
    search: ForAll<'a>,
    options: &'a Options<'a>,
    /// Why they have given up.
    refusal: Option<Reason>,
}

impl<'a> Tracks<'a> {
    pub fn new(search: ForAll<'a>, options: &'a Options<'a>) -> Tracks<'a> {
        Tracks {
            search,
            options,
            refusal: None,
        }
    }

    pub fn advance(&mut self, round: u32) -> Result<Option<Finding>, Halt> {
        if self.refusal.is_some() || (round < FIRST_ROUND && self.has_rival()) {
            return Ok(None);
        }
        (self.options.progress)(&Activity::AutomataOverParams);
        let mut fuel = Fuel::new(units(round + LEAD), &self.options.deadline);
        match self.search.advance(&mut fuel) {
            Ok(finding) => return Ok(Some(finding)),
            Err(Stop::OutOfFuel) => {}
            Err(Stop::Unsuitable(reason)) => self.refusal = Some(reason),
            Err(Stop::Timeout) => return Err(Halt::Timeout),
            Err(Stop::Game(error)) => return Err(Failure::Game(error).into()),
        }
        Ok(None)
    }

    pub fn are_at_work(&self) -> bool {
        self.refusal.is_none()
    }

    pub fn needs_round_after(&self, round: u32) -> bool {
        self.are_at_work() && round < LAST_ROUND
    }

    /// Most parameters do not occur linearly, so only who has turned induction off hears what automata came to.
    pub fn point(&self) -> Option<Point> {
        let point = match &self.refusal {
            Some(reason) => Point::AutomataRefused(reason.clone()),
            None => Point::AutomataUnfinished,
        };
        (!self.has_rival()).then_some(point)
    }

    fn has_rival(&self) -> bool {
        self.options.methods.contains(&Method::Induction)
    }
}

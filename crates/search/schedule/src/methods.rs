//! The methods, in the order in which they are tried, and the fuel that each has in each round.

use crate::listing::Lister;
use crate::{Options, by_move};
use mexcert_problem::{Fuel, Problem, Stop};
use mexcert_table::Seen;
use mexcheck_language::arithmetic::Int;
use mexcheck::certificate::Case;
use std::time::Instant;

const NOT_OCTAL: &str =
    "this method needs normal play, and one `octal` line that gives all the moves";

/// The kinds of evidence that a user can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Table,
    Period,
    Automata,
    Induction,
}

impl Method {
    pub const ALL: [Method; 4] = [
        Method::Table,
        Method::Period,
        Method::Automata,
        Method::Induction,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Method::Table => "table",
            Method::Period => "period",
            Method::Automata => "automata",
            Method::Induction => "induction",
        }
    }
}

/// The fuel of a round: two milliseconds' worth in round 1, and four times more in each later one. Round 0 is
/// only a glance, so that it costs a quick proof next to nothing.
pub(crate) fn units(round: u32) -> u64 {
    if round == 0 {
        150_000
    } else {
        500_000_u64.saturating_mul(4_u64.saturating_pow(round))
    }
}

/// A method at work at one value of the parameters. It may start afresh in each round.
pub(crate) trait Search {
    fn advance(&mut self, fuel: &mut Fuel) -> Result<Case, Stop>;

    /// How far the body is known to hold.
    fn seen(&self) -> Option<Seen> {
        None
    }

    /// A bound for `--up-to` under which the method would succeed.
    fn certifiable(&self) -> Option<Int> {
        None
    }

    fn counterexample(&self) -> Option<Vec<Int>> {
        None
    }
}

impl<F: FnMut(&mut Fuel) -> Result<Case, Stop>> Search for F {
    fn advance(&mut self, fuel: &mut Fuel) -> Result<Case, Stop> {
        self(fuel)
    }
}

impl Search for mexcert_table::Search<'_> {
    fn advance(&mut self, fuel: &mut Fuel) -> Result<Case, Stop> {
        self.advance(fuel)
    }

    fn seen(&self) -> Option<Seen> {
        self.seen()
    }

    fn certifiable(&self) -> Option<Int> {
        self.certifiable()
    }

    fn counterexample(&self) -> Option<Vec<Int>> {
        self.counterexample().map(<[Int]>::to_vec)
    }
}

pub(crate) struct Attempt<'a> {
    pub name: &'static str,
    pub is_table: bool,
    pub search: Box<dyn Search + 'a>,
    /// Why it has given up.
    pub stopped: Option<String>,
    pub has_had_turn: bool,
    first_round: u32,
    /// At first it has the fuel of this round. A method that starts afresh does best with few, large allowances.
    first_fuel: u32,
}

impl<'a> Attempt<'a> {
    fn new(
        name: &'static str,
        first_round: u32,
        first_fuel: u32,
        search: impl Search + 'a,
    ) -> Attempt<'a> {
        Attempt {
            name,
            is_table: false,
            search: Box::new(search),
            stopped: None,
            has_had_turn: false,
            first_round,
            first_fuel,
        }
    }

    fn table(problem: &'a Problem, params: &[Int]) -> Attempt<'a> {
        Attempt {
            is_table: true,
            ..Attempt::new("table", 0, 0, mexcert_table::Search::new(problem, params))
        }
    }

    /// After its first turn a method waits for the rounds to catch up, so that it leaves the others their time.
    pub(crate) fn fuel(&self, round: u32) -> Option<u64> {
        let is_turn = round == self.first_round || round > self.first_round.max(self.first_fuel);
        is_turn.then(|| units(round.max(self.first_fuel)))
    }
}

pub(crate) fn at_fixed_params<'a>(
    problem: &'a Problem,
    params: &[Int],
    options: &'a Options,
    deadline: Option<Instant>,
) -> Result<Vec<Attempt<'a>>, Stop> {
    let params = params.to_vec();
    if let Some(ends) = &problem.statement.claim.by_move {
        let argue = move |fuel: &mut Fuel| by_move::argue(problem, &params, ends, fuel);
        return Ok(vec![Attempt::new("by move", 0, 0, argue)]);
    }
    // A table is the evidence that is easiest to read, so where one can settle the claim it gets a head start.
    let table_suffices = options.methods.contains(&Method::Table)
        && Lister::of_positions(problem, &params, deadline).is_finite()?;
    let wait = if table_suffices { 5 } else { 0 };
    let mut attempts = Vec::new();
    for method in options.methods {
        let params = params.clone();
        match method {
            Method::Table => attempts.push(Attempt::table(problem, &params)),
            Method::Automata => {
                let mut learner = mexcert_guessing::Learner::new(problem, &params);
                let own_formula =
                    move |fuel: &mut Fuel| mexcert_automata::prove(problem, &params, fuel);
                // With no other method to wait for its turn, there is no reason to stop early and start afresh.
                let first_fuel = if options.methods.len() == 1 { 9 } else { 6 };
                attempts.push(Attempt::new("automata", wait, first_fuel, own_formula));
                attempts.push(Attempt::new(
                    "a learned invariant",
                    wait.max(2),
                    3,
                    move |fuel: &mut Fuel| learner.advance(fuel),
                ));
            }
            Method::Induction => {
                let by_lemmas = move |fuel: &mut Fuel| {
                    mexcert_induction::prove(problem, options.neighbours, &params, fuel)
                };
                attempts.push(Attempt::new("induction", wait.max(2), 4, by_lemmas));
            }
            Method::Period => match mexcert_period::Search::new(&problem.statement.game) {
                Some(mut search) => {
                    let settle = move |fuel: &mut Fuel| search.settle(problem, &params, fuel);
                    attempts.push(Attempt::new("period", wait.min(2), 5, settle));
                }
                // Only who has asked for this method needs to hear why it does not apply.
                None if options.methods.len() < Method::ALL.len() => {
                    let refuse = |_: &mut Fuel| Err(Stop::Unsuitable(NOT_OCTAL.into()));
                    attempts.push(Attempt::new("period", 0, 0, refuse));
                }
                None => {}
            },
        }
    }
    // A move names no counterexample, so it is borrowed only once a table is seen to be hard.
    let may_borrow = problem.statement.claim.fails && problem.search_bound.is_none();
    let neighbours = if may_borrow {
        options.neighbours.with_moves()
    } else {
        &[]
    };
    for ends in neighbours
        .iter()
        .filter_map(|neighbour| by_move::borrowed(problem, neighbour))
    {
        let params = params.clone();
        attempts.push(Attempt::new(
            "another claim's move",
            4,
            0,
            move |fuel: &mut Fuel| by_move::argue(problem, &params, &ends, fuel),
        ));
    }
    Ok(attempts)
}

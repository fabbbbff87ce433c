//! The methods, in the order in which they are tried, and the fuel that each has in each round.

use crate::activity::Approach;
use crate::by_move::{self, Ends};
use crate::listing::Lister;
use crate::options::{Method, Options};
use mexcert_problem::{Fuel, Problem, Reason, Stop};
use mexcert_table::Seen;
use mexcheck::certificate::Case;
use mexcheck_language::arithmetic::Int;

/// A table is the evidence that is easiest to read. Where one can settle the claim, the others wait for this round.
const TABLE_HEAD_START: u32 = 5;
/// A table that is still at work after this round will be a long one, so a quick proof gets its chance first.
pub(crate) const QUICK_ROUND: u32 = TABLE_HEAD_START - 1;
/// The first round for the methods that guess from the values of small positions.
const GUESSING_ROUND: u32 = 2;
/// A learned invariant is often shorter than the claim's formula completed, which therefore waits for this round.
const COMPLETING_ROUND: u32 = 4;
/// A move names no counterexample, so it is borrowed only in this round, once a table is seen to be hard.
const BORROWING_ROUND: u32 = 4;
/// A period is the only way to prove most claims about an octal game, so it has the fuel of so many rounds later.
const PERIOD_LEAD: u32 = 2;
/// The round of the first full turn of automata, which is after the first turns of the others.
const AUTOMATA_ROUND: u32 = 3;
/// Their fuel in the rounds before that. The first is for quick proofs, and the second for large parameter values.
const AUTOMATA_SHORT_TURNS: &[u64] = &[16_000_000, 512_000_000];
/// On a wide game both are longer, since even its simplest automata have many layers.
const WIDE_AUTOMATA_SHORT_TURNS: &[u64] = &[48_000_000, 1_000_000_000];
/// From so many coordinates on, a linear game is settled sooner by a derivation than by automata.
const WIDE: usize = 5;
/// With so many the derivation waits for `NARROW_LINEAR_ROUND`, and with fewer it has no turn.
const NARROW: usize = 4;
const NARROW_LINEAR_ROUND: u32 = 4;
/// The first round for a formula that is fitted piece by piece.
const FITTING_ROUND: u32 = 5;

// A method that starts afresh in each turn has at least the fuel of one of these rounds, so that a turn can suffice.
const GUESSING_FUEL_ROUND: u32 = 3;
const LEMMAS_FUEL_ROUND: u32 = 4;
const INDUCTION_FUEL_ROUND: u32 = 4;
const PERIOD_FUEL_ROUND: u32 = 5;
const AUTOMATA_FUEL_ROUND: u32 = 6;
/// The user expects a `proof` to succeed, or to be told where it does not.
pub(crate) const PROOF_FUEL_ROUND: u32 = 8;
const HINT_FUEL_ROUND: u32 = 7;
const LINEAR_FUEL_ROUND: u32 = 6;
const AUTOMATA_ALONE_FUEL_ROUND: u32 = 9;

/// Why the schedule itself gives a method up.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("this method needs normal play, and one `octal` line that gives all the moves")]
    NotOctal,
    #[error("no quick result; it gets more time without --up-to")]
    NoQuickResult,
}

/// The fuel of a round: two milliseconds' worth in round 1, and four times more in each later one. Round 0 has very
/// little, so that it costs a quick proof next to nothing.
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

    /// The search itself, if it can go on in another thread.
    fn movable(&mut self) -> Option<&mut (dyn Search + Send)> {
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

    fn movable(&mut self) -> Option<&mut (dyn Search + Send)> {
        Some(self)
    }
}

/// A search, with the rounds in which it has a turn.
pub(crate) struct Attempt<'a> {
    pub approach: Approach,
    pub search: Box<dyn Search + 'a>,
    /// Why it has given up.
    pub refusal: Option<Reason>,
    pub has_had_turn: bool,
    /// What its work was at when a turn ended, if the method tells.
    pub stopped_at: Option<Reason>,
    first_round: u32,
    /// At first it has the fuel of this round. A method that cannot resume its work runs less often, and for longer.
    fuel_round: u32,
    /// It has the fuel of so many rounds later.
    lead: u32,
    /// The fuel of some turns before the first round, from round 0 on.
    short_turns: &'static [u64],
    /// The fuel of its turn in `QUICK_ROUND`, if it has one there while it waits for a table.
    pub quick_turn: Option<u64>,
}

impl<'a> Attempt<'a> {
    fn new(approach: Approach, search: impl Search + 'a) -> Attempt<'a> {
        Attempt {
            approach,
            search: Box::new(search),
            refusal: None,
            has_had_turn: false,
            stopped_at: None,
            first_round: 0,
            fuel_round: 0,
            lead: 0,
            short_turns: &[],
            quick_turn: None,
        }
    }

    fn starting_in(self, first_round: u32) -> Attempt<'a> {
        Attempt {
            first_round,
            ..self
        }
    }

    fn with_fuel_of(self, fuel_round: u32) -> Attempt<'a> {
        Attempt { fuel_round, ..self }
    }

    fn leading_by(self, lead: u32) -> Attempt<'a> {
        Attempt { lead, ..self }
    }

    fn after_short_turns(self, short_turns: &'static [u64]) -> Attempt<'a> {
        Attempt {
            short_turns,
            ..self
        }
    }

    fn with_quick_turn(self, units: u64) -> Attempt<'a> {
        Attempt {
            quick_turn: Some(units),
            ..self
        }
    }

    /// After its first turn a method waits for the rounds to catch up, so that it leaves the others their time.
    pub fn fuel(&self, round: u32) -> Option<u64> {
        if let Some(units) = self.short_turns.get(round as usize) {
            return Some(*units);
        }
        let own_round = round.saturating_add(self.lead);
        let has_caught_up = round > self.first_round && own_round > self.fuel_round;
        let is_turn = round == self.first_round || has_caught_up;
        is_turn.then(|| units(own_round.max(self.fuel_round)))
    }
}

/// Sets up the attempts at one value of the parameters.
struct Setup<'a, 'p> {
    problem: &'a Problem,
    params: &'p [Int],
    options: &'a Options<'a>,
    /// The round that a table's head start lasts until.
    wait: u32,
}

/// The attempts at one value of the parameters, in the order of their turns.
pub(crate) struct Attempts<'a> {
    pub list: Vec<Attempt<'a>>,
    /// A table is among them, and the claim is finite.
    pub table_can_prove: bool,
}

pub(crate) fn attempts<'a>(
    problem: &'a Problem,
    params: &[Int],
    options: &'a Options<'a>,
) -> Result<Attempts<'a>, Stop> {
    let mut setup = Setup {
        problem,
        params,
        options,
        wait: 0,
    };
    if let Some(ends) = Ends::stated(problem, params) {
        return Ok(Attempts {
            list: vec![setup.by_move(Approach::StatedMove, ends)],
            table_can_prove: false,
        });
    }
    if options.methods.contains(&Method::Table)
        && Lister::of_positions(problem, params, &options.deadline).is_finite()?
    {
        setup.wait = TABLE_HEAD_START;
    }
    let mut attempts = Vec::new();
    // On a wide game it comes before the automata, whose first turn is long.
    let mut linear = setup.linear();
    for method in options.methods {
        if *method != Method::Table && setup.is_wide() {
            attempts.extend(linear.take());
        }
        match method {
            Method::Table => attempts.push(setup.table()),
            Method::Period => attempts.extend(setup.period()),
            Method::Automata => {
                attempts.extend(setup.given_automaton());
                attempts.extend([setup.automata(), setup.learned_invariant()]);
                attempts.extend(setup.lemmas());
            }
            Method::Induction => attempts.push(setup.induction()),
        }
    }
    attempts.extend(setup.completed_formula());
    attempts.extend(linear);
    attempts.extend(setup.fitted_pieces());
    attempts.extend(setup.borrowed_moves());
    Ok(Attempts {
        list: attempts,
        table_can_prove: setup.wait > 0,
    })
}

impl<'a> Setup<'a, '_> {
    /// An attempt whose work is one function of the problem and the parameter values.
    fn attempt(
        &self,
        approach: Approach,
        mut work: impl FnMut(&'a Problem, &[Int], &mut Fuel) -> Result<Case, Stop> + 'a,
    ) -> Attempt<'a> {
        let problem = self.problem;
        let params = self.params.to_vec();
        Attempt::new(approach, move |fuel: &mut Fuel| {
            work(problem, &params, fuel)
        })
    }

    fn table(&self) -> Attempt<'a> {
        let search = mexcert_table::Search::new(self.problem, self.params);
        Attempt::new(Approach::Table, search)
    }

    fn period(&self) -> Option<Attempt<'a>> {
        let Some(mut search) = mexcert_period::Search::new(&self.problem.statement.game) else {
            // Only who has asked for this method needs to hear why it does not apply.
            let is_asked_for = self.options.methods.len() < Method::ALL.len();
            let refuse = |_: &mut Fuel| Err(Stop::unsuitable(Refusal::NotOctal));
            return is_asked_for.then(|| Attempt::new(Approach::Period, refuse));
        };
        let attempt = self.attempt(Approach::Period, move |problem, params, fuel| {
            search.settle(problem, params, fuel)
        });
        let first_round = self.wait.min(GUESSING_ROUND);
        Some(
            attempt
                .starting_in(first_round)
                .with_fuel_of(PERIOD_FUEL_ROUND)
                .leading_by(PERIOD_LEAD),
        )
    }

    fn automata(&self) -> Attempt<'a> {
        let attempt = self.attempt(Approach::Automata, mexcert_automata::prove);
        // With no other method to wait for its turn, there is no reason to stop early and start afresh.
        if self.options.methods.len() == 1 {
            return attempt.with_fuel_of(AUTOMATA_ALONE_FUEL_ROUND);
        }
        let attempt = attempt.with_fuel_of(AUTOMATA_FUEL_ROUND);
        if self.wait > 0 {
            return attempt
                .starting_in(self.wait)
                .with_quick_turn(AUTOMATA_SHORT_TURNS[0]);
        }
        attempt
            .starting_in(AUTOMATA_ROUND)
            .after_short_turns(if self.is_wide() {
                WIDE_AUTOMATA_SHORT_TURNS
            } else {
                AUTOMATA_SHORT_TURNS
            })
    }

    fn given_automaton(&self) -> Option<Attempt<'a>> {
        let hint = self.options.automaton?;
        let attempt = self.attempt(Approach::GivenAutomaton, move |problem, params, fuel| {
            mexcert_guessing::prove_with_hint(problem, params, hint, fuel)
        });
        // It cannot resume, and the user expects it to succeed.
        Some(attempt.starting_in(self.wait).with_fuel_of(HINT_FUEL_ROUND))
    }

    fn learned_invariant(&self) -> Attempt<'a> {
        let mut search = mexcert_guessing::Search::new(self.problem, self.params);
        let advance = move |fuel: &mut Fuel| search.advance(fuel);
        Attempt::new(Approach::LearnedInvariant, advance)
            .starting_in(self.wait.max(GUESSING_ROUND))
            .with_fuel_of(GUESSING_FUEL_ROUND)
    }

    fn lemmas(&self) -> Option<Attempt<'a>> {
        let mut search = mexcert_lemmas::Search::new(self.problem, self.params)?;
        let advance = move |fuel: &mut Fuel| search.advance(fuel);
        let attempt = Attempt::new(Approach::Lemmas, advance)
            .starting_in(self.wait.max(GUESSING_ROUND))
            .with_fuel_of(LEMMAS_FUEL_ROUND);
        Some(attempt)
    }

    fn completed_formula(&self) -> Option<Attempt<'a>> {
        if !self.options.methods.contains(&Method::Automata) {
            return None;
        }
        let mut search = mexcert_guessing::Completion::new(self.problem, self.params)?;
        let advance = move |fuel: &mut Fuel| search.advance(fuel);
        let attempt = Attempt::new(Approach::CompletedFormula, advance);
        Some(
            attempt
                .starting_in(self.wait.max(COMPLETING_ROUND))
                .with_fuel_of(AUTOMATA_FUEL_ROUND),
        )
    }

    fn induction(&self) -> Attempt<'a> {
        let neighbours = self.options.neighbours;
        let attempt = self.attempt(Approach::Induction, move |problem, params, fuel| {
            mexcert_unfolding::prove(problem, neighbours, params, fuel)
        });
        // Where parameters vary, a `proof` is meant for all their values at once.
        let is_whole_claim = self.problem.text.set.len() == self.params.len();
        let is_hinted = is_whole_claim && self.problem.hints.proof.is_some();
        attempt
            .starting_in(self.wait.max(GUESSING_ROUND))
            .with_fuel_of(if is_hinted {
                PROOF_FUEL_ROUND
            } else {
                INDUCTION_FUEL_ROUND
            })
            .with_quick_turn(units(INDUCTION_FUEL_ROUND))
    }

    fn is_wide(&self) -> bool {
        self.problem.statement.game.coordinates.len() >= WIDE
    }

    fn may_use_linear_arithmetic(&self) -> bool {
        let dimension = self.problem.statement.game.coordinates.len();
        dimension >= NARROW && self.options.methods.contains(&Method::Induction)
    }

    fn fitted_pieces(&self) -> Option<Attempt<'a>> {
        if !self.may_use_linear_arithmetic() {
            return None;
        }
        let mut search = mexcert_linear::Search::fitting(self.problem, self.params)?;
        let advance = move |fuel: &mut Fuel| search.advance(fuel);
        let attempt = Attempt::new(Approach::FittedPieces, advance)
            .starting_in(self.wait.max(FITTING_ROUND))
            .with_fuel_of(LINEAR_FUEL_ROUND);
        Some(attempt)
    }

    fn linear(&self) -> Option<Attempt<'a>> {
        if !self.may_use_linear_arithmetic() {
            return None;
        }
        let mut search = mexcert_linear::Search::new(self.problem, self.params)?;
        let advance = move |fuel: &mut Fuel| search.advance(fuel);
        let first_round = if self.is_wide() {
            0
        } else {
            NARROW_LINEAR_ROUND
        };
        let attempt = Attempt::new(Approach::Linear, advance)
            .starting_in(self.wait.max(first_round))
            .with_fuel_of(LINEAR_FUEL_ROUND);
        Some(attempt)
    }

    fn by_move(&self, approach: Approach, ends: Ends) -> Attempt<'a> {
        self.attempt(approach, move |problem, params, fuel| {
            by_move::argue(problem, params, &ends, fuel)
        })
    }

    fn borrowed_moves(&self) -> Vec<Attempt<'a>> {
        let mut attempts = Vec::new();
        if !self.problem.statement.claim.fails || self.problem.search_bound.is_some() {
            return attempts;
        }
        // Where a length depends on a parameter, the other claims have to be read anew, at the same lengths.
        let has_lists = self.problem.has_lists();
        let set = self.problem.text.narrowing().set;
        let at_lengths = has_lists.then(|| self.options.neighbours.at_lengths(set));
        for lender in at_lengths
            .as_ref()
            .unwrap_or(self.options.neighbours)
            .with_moves()
        {
            if let Some(ends) = Ends::borrowed(lender, self.problem, self.params) {
                let attempt = self.by_move(Approach::BorrowedMove, ends);
                attempts.push(attempt.starting_in(BORROWING_ROUND));
            }
        }
        attempts
    }
}

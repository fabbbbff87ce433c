//! The questions that can be asked about positions, and about a claim at one position.
//!
//! A question that runs out of fuel keeps all the values that it found, so asking again with more goes further.

use crate::code::{Compiler, ConditionCode, OPERATION, Query, Variables, set};
use crate::error::{Limit, PlayError};
use crate::memo::Memo;
use crate::memory::{frame_bytes, need_memory};
use crate::rules::{Cursor, Rules};
use crate::stack::FRAME_FUEL;
use crate::{grundy, outcome};
use mexcert_problem::{Fuel, GameError, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::span::Span;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::Var;

/// The most followers that are listed at once, if each has at most four coordinates.
const MAX_FOLLOWERS: usize = 2_000_000;

/// While followers are listed, the memory that is left is looked at once in so many.
const FOLLOWERS_PER_LOOK: usize = 1 << 12;

/// The values of the positions of one game, as far as they have been asked for.
pub struct PositionValues {
    game: PlayedGame,
    claim: ClaimCode,
}

/// The rules, with what has been found by them.
struct PlayedGame {
    rules: Rules,
    memo: Memo,
}

struct ClaimCode {
    free: Vec<Var>,
    covers: ConditionCode,
    covers_fuel: u64,
    body: ConditionCode,
    body_fuel: u64,
    variables: Variables,
}

/// A follower, with the witness that it is one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Follower {
    /// The place of the move in `Game::moves`, counted from 1.
    pub move_number: usize,
    pub choices: Vec<Int>,
    /// One position, or the parts of a sum.
    pub parts: Vec<Vec<Int>>,
}

/// An outcome that has been found. It follows from those of lower rank alone.
#[derive(Clone, Copy, Debug)]
pub struct RankedOutcome {
    pub is_p: bool,
    pub rank: u32,
}

impl PositionValues {
    /// `params` has a value for each parameter of the statement, in their order.
    pub fn new(statement: &Statement, params: &[Int]) -> PositionValues {
        let game = &statement.game;
        let compiler = Compiler {
            params: &game.params,
            values: params,
        };
        let variables = || Variables::new(statement.scope.names().len(), &game.params, params);
        PositionValues {
            game: PlayedGame {
                rules: Rules::new(game, &compiler, variables()),
                memo: Memo::default(),
            },
            claim: ClaimCode {
                free: statement.free.clone(),
                covers: compiler.condition(&statement.covers),
                covers_fuel: OPERATION * statement.covers.size(),
                body: compiler.condition(&statement.claim.body),
                body_fuel: OPERATION * statement.claim.body.size(),
                variables: variables(),
            },
        }
    }

    pub fn is_position(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<bool, Stop> {
        self.game.rules.is_position(at, fuel)
    }

    pub fn is_p(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<bool, Stop> {
        self.game.require_position(at, fuel)?;
        Ok(self.game.answer(Query::Outcome, at, fuel)? == 1)
    }

    pub fn grundy(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<u32, Stop> {
        self.game.require_position(at, fuel)?;
        Ok(self.game.answer(Query::Grundy, at, fuel)? as u32)
    }

    /// The follower that each legal choice of each move gives, in the order of the moves. One may come several times.
    pub fn followers(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<Vec<Follower>, Stop> {
        self.game.require_position(at, fuel)?;
        let rules = &mut self.game.rules;
        let mut cursor = Cursor::new(at);
        let mut followers = Vec::new();
        while rules.next_of_any(&mut cursor, fuel)? {
            fuel.burn(FRAME_FUEL)?;
            need_room_for_follower(at, followers.len(), &rules.follower)?;
            followers.push(Follower {
                move_number: cursor.move_index + 1,
                choices: cursor.choices(),
                parts: rules.parts(&cursor).map(<[Int]>::to_vec).collect(),
            });
        }
        Ok(followers)
    }

    /// Whether the claim ranges over these values of `Statement::free`.
    pub fn covers(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<bool, Stop> {
        let claim = &mut self.claim;
        fuel.burn(claim.covers_fuel)?;
        let mut env = claim.variables.env(fuel);
        env.satisfies(&claim.free, at, &claim.covers)
    }

    /// Whether the claim's body is true at these values of `Statement::free`.
    pub fn holds(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<bool, Stop> {
        self.holds_noting(at, fuel, &mut |_, _| {})
    }

    /// As `holds`, and tells `note` of each position that the body consults, in order.
    pub fn holds_noting(
        &mut self,
        at: &[Int],
        fuel: &mut Fuel,
        note: &mut dyn FnMut(Query, &[Int]),
    ) -> Result<bool, Stop> {
        let PositionValues { game, claim } = self;
        fuel.burn(claim.body_fuel)?;
        let mut consult = |query, tuple: &[Int], span: Option<&Span>, fuel: &mut Fuel| {
            if !game.rules.is_position(tuple, fuel)? {
                return Err(consults_non_position(span, tuple, at));
            }
            note(query, tuple);
            game.answer(query, tuple, fuel).map_err(|stop| match stop {
                Stop::Game(error) => Stop::Game(error.pointing(span)),
                other => other,
            })
        };
        let mut env = claim.variables.env(fuel);
        env.consult = Some(&mut consult);
        set(env.values, &claim.free, at);
        claim.body.holds(&mut env).map_err(|failure| failure.at(at))
    }

    /// Whether the position is P, if that has been found.
    pub fn known_outcome(&mut self, at: &[Int]) -> Option<RankedOutcome> {
        let key = self.game.memo.key(at);
        let node = self.game.memo.get(key);
        Some(RankedOutcome {
            is_p: node.outcome.is_p()?,
            rank: node.rank,
        })
    }

    /// The Grundy value, if it has been found.
    pub fn known_grundy(&mut self, at: &[Int]) -> Option<u32> {
        let key = self.game.memo.key(at);
        self.game.memo.get(key).known_grundy()
    }

    /// The positions whose Grundy values have been found, each after its followers.
    pub fn grundy_values(&self) -> Vec<(Vec<Int>, u32)> {
        let PlayedGame { rules, memo } = &self.game;
        let nodes = memo.nodes.iter();
        let mut found: Vec<_> = nodes.filter(|(_, node)| node.grundy_rank > 0).collect();
        found.sort_unstable_by_key(|(_, node)| node.grundy_rank);
        found
            .into_iter()
            .map(|(key, node)| (memo.tuple(*key, rules.dimension()), node.grundy))
            .collect()
    }

    /// How many followers the Grundy values so far rest on. The checker goes through each of them.
    pub fn followers_valued(&self) -> u64 {
        self.game.memo.followers_valued
    }

    /// How many positions have been looked at.
    pub fn visited(&self) -> usize {
        self.game.memo.nodes.len()
    }
}

impl PlayedGame {
    fn require_position(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<(), Stop> {
        if !self.rules.is_position(at, fuel)? {
            return Err(PlayError::NotAPosition(at.to_vec()).into());
        }
        Ok(())
    }

    /// An outcome is 1 for P and 0 for N.
    fn answer(&mut self, query: Query, at: &[Int], fuel: &mut Fuel) -> Result<Int, Stop> {
        fuel.burn(FRAME_FUEL / 2)?;
        let PlayedGame { rules, memo } = self;
        match query {
            Query::Outcome => outcome::is_p(rules, memo, at, fuel).map(Int::from),
            Query::Grundy if rules.misere => Err(PlayError::MisereGrundy.into()),
            Query::Grundy => grundy::grundy(rules, memo, at, fuel).map(Int::from),
        }
    }
}

/// Stops unless there is room for this follower after so many others.
fn need_room_for_follower(at: &[Int], count: usize, follower: &[Int]) -> Result<(), Stop> {
    if (count + 1) * follower.len().div_ceil(4).max(1) > MAX_FOLLOWERS {
        let at = at.to_vec();
        return Err(Limit::Followers { at, most: count }.into());
    }
    if count % FOLLOWERS_PER_LOOK == FOLLOWERS_PER_LOOK - 1 {
        need_memory(count * frame_bytes(follower))?;
    }
    Ok(())
}

fn consults_non_position(span: Option<&Span>, tuple: &[Int], at: &[Int]) -> Stop {
    let error = PlayError::ConsultsNonPosition {
        text: span.map(|span| span.as_str().into()),
        tuple: tuple.to_vec(),
        at: at.to_vec(),
    };
    Stop::Game(GameError::new(error, span))
}

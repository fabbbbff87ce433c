//! The outcomes and Grundy values of single positions at given parameter values, found on demand and remembered.
//!
//! A question that runs out of fuel keeps all the values that it found, so asking again with more goes further.

mod code;
mod grundy;
mod memo;
mod outcome;
mod rules;
mod stack;
#[cfg(test)]
mod tests;

use crate::{Fuel, Stop};
use code::{Code, Env, OPERATION, in_game};
use memo::Memo;
use mexcheck::Error;
use mexcheck_language::arithmetic::Int;
use mexcheck::language::{Expr, Op, Var};
use mexcheck::statement::{Statement, show};
use rules::{Cursor, Rules};

/// The fuel for taking up a position, beyond that for its followers.
const FRAME: u64 = 120;

/// The most followers that are listed at once.
const MAX_FOLLOWERS: usize = 2_000_000;

/// While followers are listed, the memory that is left is looked at once in so many.
const FOLLOWERS_PER_LOOK: usize = 1 << 12;

/// The bytes that are left free for the small allocations between two looks at the memory.
const SPARE_MEMORY: usize = 40 << 20;

pub struct Solver {
    positions: Positions,
    free: Vec<Var>,
    covers: Code,
    body: Code,
    /// The fuel for evaluating each of those two.
    covers_cost: u64,
    body_cost: u64,
    values: Vec<Int>,
}

struct Positions {
    rules: Rules,
    memo: Memo,
}

/// A follower, with the witness that it is one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Follower {
    /// The move, counted from 1.
    pub rule: usize,
    pub choices: Vec<Int>,
    /// One position, or the parts of a sum.
    pub parts: Vec<Vec<Int>>,
}

/// An outcome that has been found. It follows from those of lower rank alone.
#[derive(Clone, Copy, Debug)]
pub struct Ranked {
    pub is_p: bool,
    pub rank: u32,
}

impl Solver {
    /// `params` has a value for each parameter of the statement, in their order.
    pub fn new(statement: &Statement, params: &[Int]) -> Solver {
        let params: Vec<_> = statement
            .game
            .params
            .iter()
            .copied()
            .zip(params.iter().copied())
            .collect();
        let variables = statement.scope.names.len();
        Solver {
            positions: Positions {
                rules: Rules::new(&statement.game, &params, variables),
                memo: Memo::default(),
            },
            free: statement.free.clone(),
            covers: Code::new(&statement.covers, &params),
            body: Code::new(&statement.claim.body, &params),
            covers_cost: OPERATION * statement.covers.size(),
            body_cost: OPERATION * statement.claim.body.size(),
            values: vec![0; variables],
        }
    }

    /// Stops unless the system would grant so many more bytes. An allocation that it refuses would abort the process.
    pub fn need_memory(bytes: usize) -> Result<(), Stop> {
        let mut trial = Vec::<u8>::new();
        let granted = trial.try_reserve_exact(bytes.saturating_add(SPARE_MEMORY));
        // The compiler may leave out an allocation that nothing uses.
        std::hint::black_box(&trial);
        granted.map_err(|_| out_of_memory())
    }

    pub fn is_position(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<bool, Stop> {
        self.positions.rules.is_position(at, fuel)
    }

    pub fn is_p(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<bool, Stop> {
        self.positions.admit(at, fuel)?;
        Ok(self.positions.value(Op::P, at, fuel)? == 1)
    }

    pub fn grundy(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<u32, Stop> {
        self.positions.admit(at, fuel)?;
        Ok(self.positions.value(Op::Grundy, at, fuel)? as u32)
    }

    /// The follower that each legal choice of each move gives, in the order of the rules. One may come several times.
    pub fn followers(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<Vec<Follower>, Stop> {
        self.positions.admit(at, fuel)?;
        let (rules, mut cursor, mut followers) =
            (&mut self.positions.rules, Cursor::new(at), Vec::new());
        while rules.next_of_any(&mut cursor, fuel)? {
            fuel.burn(FRAME)?;
            if (followers.len() + 1) * rules.follower.len().div_ceil(4) > MAX_FOLLOWERS {
                return Err(Stop::Unsuitable(format!(
                    "{} has more than {} followers",
                    show(at),
                    followers.len()
                )));
            }
            if followers.len() % FOLLOWERS_PER_LOOK == FOLLOWERS_PER_LOOK - 1 {
                Solver::need_memory(followers.len() * frame_bytes(&rules.follower))?;
            }
            let parts = rules
                .follower
                .chunks(at.len())
                .map(<[Int]>::to_vec)
                .collect();
            followers.push(Follower {
                rule: cursor.rule + 1,
                choices: cursor.choices(),
                parts,
            });
        }
        Ok(followers)
    }

    /// Whether the claim ranges over these values of `Statement::free`.
    pub fn covers(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<bool, Stop> {
        fuel.burn(self.covers_cost)?;
        rules::satisfies(
            &self.free,
            at,
            &self.covers,
            &mut Env {
                values: &mut self.values,
                fuel,
                consult: None,
            },
        )
    }

    /// Whether the claim's body is true at these values of `Statement::free`.
    pub fn holds(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<bool, Stop> {
        self.holds_noting(at, fuel, &mut |_, _| {})
    }

    /// As `holds`, and tells `note` of each `Op::P` and `Op::Grundy` that the body consults, in order.
    pub fn holds_noting(
        &mut self,
        at: &[Int],
        fuel: &mut Fuel,
        note: &mut dyn FnMut(Op, &[Int]),
    ) -> Result<bool, Stop> {
        fuel.burn(self.body_cost)?;
        rules::set(&mut self.values, &self.free, at);
        // An error in the rules names its own position, so it is kept apart from those in the body.
        let mut is_in_rules = false;
        let mut consult = |op, tuple: &[Int], term: &Expr, fuel: &mut Fuel| {
            if !self
                .positions
                .rules
                .is_position(tuple, fuel)
                .inspect_err(|_| is_in_rules = true)?
            {
                let text = term
                    .span()
                    .map_or("the claim".into(), |span| format!("`{}`", span.as_str()));
                let message = format!("{text} consults {}, which is not a position", show(tuple));
                return Err(Stop::Game(
                    Error::new("undefined", message).pointing(term.span()),
                ));
            }
            note(op, tuple);
            let value = self
                .positions
                .value(op, tuple, fuel)
                .inspect_err(|_| is_in_rules = true);
            value.map_err(|stop| in_game(stop, |error| error.pointing(term.span())))
        };
        let value = self.body.value(&mut Env {
            values: &mut self.values,
            fuel,
            consult: Some(&mut consult),
        });
        Ok(value.map_err(|stop| {
            if is_in_rules {
                stop
            } else {
                in_game(stop, |error| error.at(at))
            }
        })? == 1)
    }

    /// Whether the position is P, if that has been found.
    pub fn known_outcome(&mut self, at: &[Int]) -> Option<Ranked> {
        let key = self.positions.memo.key(at);
        let node = self.positions.memo.get(key);
        node.outcome.is_p().map(|is_p| Ranked {
            is_p,
            rank: node.rank,
        })
    }

    /// The Grundy value, if it has been found.
    pub fn known_grundy(&mut self, at: &[Int]) -> Option<u32> {
        let key = self.positions.memo.key(at);
        let node = self.positions.memo.get(key);
        (node.grundy_rank > 0).then_some(node.grundy)
    }

    /// The positions whose Grundy values have been found, each after its followers.
    pub fn grundy_values(&self) -> Vec<(Vec<Int>, u32)> {
        let Positions { rules, memo } = &self.positions;
        let mut found: Vec<_> = memo
            .nodes
            .iter()
            .filter(|(_, node)| node.grundy_rank > 0)
            .collect();
        found.sort_unstable_by_key(|(_, node)| node.grundy_rank);
        found
            .into_iter()
            .map(|(key, node)| (memo.tuple(*key, rules.dimension()), node.grundy))
            .collect()
    }

    /// How many positions have been looked at.
    pub fn visited(&self) -> usize {
        self.positions.memo.nodes.len()
    }
}

impl Positions {
    fn admit(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<(), Stop> {
        if self.rules.is_position(at, fuel)? {
            return Ok(());
        }
        Err(Stop::Game(Error::new(
            "undefined",
            format!("{} is not a position", show(at)),
        )))
    }

    fn value(&mut self, op: Op, at: &[Int], fuel: &mut Fuel) -> Result<Int, Stop> {
        fuel.burn(FRAME / 2)?;
        match op {
            Op::P => outcome::is_p(&mut self.rules, &mut self.memo, at, fuel).map(Int::from),
            _ if self.rules.misere => Err(Stop::Game(Error::new(
                "undefined",
                "Grundy values are defined for normal play only",
            ))),
            _ => grundy::grundy(&mut self.rules, &mut self.memo, at, fuel).map(Int::from),
        }
    }
}

fn out_of_memory() -> Stop {
    Stop::Unsuitable("the search needs more memory than the system allows it".into())
}

/// The bytes that a position takes while it is on a stack or in a queue.
fn frame_bytes(at: &[Int]) -> usize {
    320 + 2 * size_of_val(at)
}

/// The error for a cycle of moves, given as its positions in the order of play.
fn cycle(what: &str, root: &[Int], path: impl ExactSizeIterator<Item = Vec<Int>>) -> Stop {
    const SHOWN: usize = 12;
    let length = path.len();
    let mut steps: Vec<_> = path.take(SHOWN).map(|at| show(&at)).collect();
    steps.extend((length > SHOWN).then(|| format!("{} more", length - SHOWN)));
    steps.push(steps[0].clone());
    let message = format!(
        "{} has no {what}: it hangs on the cycle of moves {}",
        show(root),
        steps.join(" -> ")
    );
    Stop::Game(Error::new("cycle", message))
}

//! A solver for clauses of linear inequalities over the integers, which explains every refutation.
//!
//! It learns clauses from conflicts. A simplex keeps a rational point within the assumed bounds, and only a clause that
//! this point violates leads to a decision. When none is left and the point is not integral, it splits on a linear
//! form.

mod decide;
mod lattice;
mod learn;
mod propagate;
mod simplex;
#[cfg(test)]
mod tests;

use simplex::Simplex;
use std::collections::HashMap;
use std::ops::Not;

/// Unknowns and their coefficients, in increasing order of the unknowns, with no common factor.
pub type Form = Vec<(usize, i128)>;
pub type ClauseId = usize;
pub type Unknown = usize;

/// The inequality `side >= bound`. Side `2f` is form `f`, and side `2f + 1` is its negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal {
    side: usize,
    bound: i128,
}

impl Not for Literal {
    type Output = Literal;
    fn not(self) -> Literal {
        Literal {
            side: self.side ^ 1,
            bound: 1 - self.bound,
        }
    }
}

/// Why a clause holds.
#[derive(Debug)]
pub enum Origin {
    /// The caller added it, with this tag.
    Given(usize),
    /// The negations of its literals, times these factors, add up to an absurdity.
    Linear(Vec<Multiple>),
    /// With its literals false, these clauses propagate in turn and the last is false.
    Resolved(Vec<ClauseId>),
}

#[derive(Debug)]
pub struct Clause {
    pub literals: Vec<Literal>,
    pub origin: Origin,
}

pub enum Answer {
    /// A value for each unknown.
    Model(Vec<i128>),
    /// The empty clause.
    Refuted(ClauseId),
}

/// The solver ran out of its allowance of work, or its numbers grew too large.
#[derive(Debug, PartialEq, Eq)]
pub enum GaveUp {
    OutOfWork,
    TooLarge,
}

struct TooLarge;

#[derive(Debug)]
pub struct Multiple {
    pub factor: u32,
    pub literal: Literal,
}

impl Literal {
    pub fn bound(self) -> i128 {
        self.bound
    }
}

/// Coefficients and bounds stay below this, so that no product of two overflows.
pub const LARGEST: i128 = 1 << 50;
/// After so many splits the solver looks for equations that are implied but not stated.
const PLAIN_SPLITS: usize = 8;
const UNBOUNDED: i128 = i128::MIN / 4;

struct Assignment {
    literal: Literal,
    level: usize,
    reason: Option<ClauseId>,
    /// The entry of the trail that bounded this side before.
    previous: Option<usize>,
    /// Whether `split` decided it.
    is_split: bool,
}

#[derive(Default)]
pub struct Solver {
    forms: Vec<Form>,
    form_ids: HashMap<Form, usize>,
    activity: Vec<f64>,
    bump: f64,
    /// For each side: its lower bound, the entry of the trail that set it, and the clauses that watch a literal on it.
    lower: Vec<i128>,
    latest: Vec<Option<usize>>,
    watchers: Vec<Vec<ClauseId>>,
    trail: Vec<Assignment>,
    propagated: usize,
    level: usize,
    clauses: Vec<Clause>,
    given: Vec<ClauseId>,
    attached: usize,
    simplex: Simplex,
    /// Work done so far, in about nanoseconds.
    work: u64,
}

impl Solver {
    /// A new unknown. Models keep it at `value` for as long as nothing speaks against that.
    pub fn new_unknown(&mut self, value: i128) -> usize {
        let unknown = self.simplex.size();
        let form = self.form_id(vec![(unknown, 1)]);
        self.simplex.grow(form, value);
        unknown
    }

    /// Looks for the next model near these values.
    pub fn start_at(&mut self, values: &[i128]) {
        self.work += 2 * (values.len() * values.len()) as u64;
        let forms = (0..values.len()).map(|unknown| self.form_ids[&vec![(unknown, 1)]]);
        self.simplex.restart(forms.zip(values.iter().copied()));
    }

    fn form_id(&mut self, form: Form) -> usize {
        *self.form_ids.entry(form).or_insert_with_key(|form| {
            self.forms.push(form.clone());
            self.activity.push(0.0);
            self.lower.extend([UNBOUNDED; 2]);
            self.latest.extend([None; 2]);
            self.watchers.extend([Vec::new(), Vec::new()]);
            self.forms.len() - 1
        })
    }

    /// The literal `form >= bound`, for a form that is not empty.
    pub fn literal(&mut self, mut form: Form, bound: i128) -> Literal {
        form.sort_unstable();
        let negative = form[0].1 < 0;
        if negative {
            form.iter_mut()
                .for_each(|(_, coefficient)| *coefficient = -*coefficient);
        }
        Literal {
            side: 2 * self.form_id(form) + usize::from(negative),
            bound,
        }
    }

    /// The form and the bound of a literal.
    pub fn form(&self, literal: Literal) -> Form {
        let sign = sign(literal.side);
        self.forms[literal.side / 2]
            .iter()
            .map(|&(unknown, c)| (unknown, sign * c))
            .collect()
    }

    /// The greatest lower bound on an unknown that is known to follow from the clauses.
    pub fn lower_bound(&self, unknown: usize) -> Option<i128> {
        let side = 2 * self.form_ids[&vec![(unknown, 1)]];
        let settled = self.trail.iter().take_while(|entry| entry.level == 0);
        settled
            .filter(|entry| entry.literal.side == side)
            .map(|entry| entry.literal.bound)
            .last()
    }

    pub fn clause(&self, id: ClauseId) -> &Clause {
        &self.clauses[id]
    }

    pub fn add_clause(&mut self, mut literals: Vec<Literal>, tag: usize) {
        literals.sort_unstable();
        literals.dedup_by_key(|literal| literal.side);
        let id = self.record(literals, Origin::Given(tag));
        self.given.push(id);
    }

    fn record(&mut self, literals: Vec<Literal>, origin: Origin) -> ClauseId {
        self.clauses.push(Clause { literals, origin });
        self.clauses.len() - 1
    }

    /// Decides the clauses added so far, unless `work` passes `limit` first.
    pub fn solve(&mut self, limit: u64) -> Result<Answer, GaveUp> {
        self.search(limit).map_err(|_| {
            if self.work >= limit {
                GaveUp::OutOfWork
            } else {
                GaveUp::TooLarge
            }
        })
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    fn search(&mut self, limit: u64) -> Result<Answer, TooLarge> {
        self.backtrack(0);
        let mut conflict = self.attach_new();
        let (mut conflicts, mut splits) = (0, 0);
        while self.work < limit {
            conflict = conflict.or_else(|| self.propagate());
            if conflict.is_none() {
                conflict = self
                    .simplex
                    .repair(&self.forms, &self.lower, &self.trail, &mut self.work)?
                    .map(|sum| {
                        let literals = sum.iter().map(|&(_, literal)| !literal).collect();
                        self.record(
                            literals,
                            Origin::Linear(
                                sum.into_iter()
                                    .map(|(factor, literal)| Multiple {
                                        factor: factor as u32,
                                        literal,
                                    })
                                    .collect(),
                            ),
                        )
                    });
            }
            if let Some(clause) = conflict.take() {
                if let Some(empty) = self.learn(clause) {
                    return Ok(Answer::Refuted(empty));
                }
                conflicts += 1;
                if conflicts % 100 == 0 {
                    self.backtrack(0);
                }
                continue;
            }
            let (decision, is_split) = match (self.choose(), self.simplex.integers()) {
                (Some(literal), _) => (literal, false),
                (None, Some(model)) => return Ok(Answer::Model(model)),
                (None, None) => (self.split(splits >= PLAIN_SPLITS)?, true),
            };
            splits += usize::from(is_split);
            self.level += 1;
            self.assign(decision, None);
            self.trail
                .last_mut()
                .into_iter()
                .for_each(|entry| entry.is_split = is_split);
        }
        Err(TooLarge)
    }

    fn is_true(&self, literal: Literal) -> bool {
        self.lower[literal.side] >= literal.bound
    }

    fn is_false(&self, literal: Literal) -> bool {
        self.is_true(!literal)
    }

    fn assign(&mut self, literal: Literal, mut reason: Option<ClauseId>) {
        if self.is_true(literal) {
            return;
        }
        if self.level == 0 {
            reason = reason.map(|clause| self.settle(clause, Some(literal)));
        }
        let previous = self.latest[literal.side].replace(self.trail.len());
        self.lower[literal.side] = literal.bound;
        self.trail.push(Assignment {
            literal,
            level: self.level,
            reason,
            previous,
            is_split: false,
        });
    }

    fn backtrack(&mut self, level: usize) {
        while let Some(entry) = self.trail.pop_if(|entry| entry.level > level) {
            self.latest[entry.literal.side] = entry.previous;
            self.lower[entry.literal.side] = entry
                .previous
                .map_or(UNBOUNDED, |at| self.trail[at].literal.bound);
        }
        self.propagated = self.propagated.min(self.trail.len());
        self.level = level;
    }
}

fn sign(side: usize) -> i128 {
    if side.is_multiple_of(2) { 1 } else { -1 }
}

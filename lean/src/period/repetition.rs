//! Finds from which heap on, and in which classes, `Mexcert/Period/Progression.lean` can settle a claim at once.
//!
//! This follows that file's evaluation on the progressions `first + step * i`, except that it gives up on quantifiers.

use super::Sequence;
use crate::error::{NotCovered, Result};
use crate::evaluation::MOST_POSITIONS;
use crate::setting::Setting;
use crate::syntax::{Connective, Formula, Operation, Predicate, Relation, Term};
use mexcheck::context::Params;
use mexcheck_language::arithmetic::{Binary, Int, gcd};
use mexcheck_language::tree::Var;
use std::collections::BTreeMap;

/// The heaps from `threshold` on, in the residue classes of `stride`.
pub struct Classes {
    /// The claim covers no heap below this.
    pub low: usize,
    pub threshold: usize,
    pub stride: usize,
}

pub fn find(setting: &Setting, sequence: &Sequence, stride: usize) -> Result<Classes> {
    let period = sequence.period();
    let stride = stride / gcd(stride as Int, period as Int) as usize * period;
    let mut evaluator = Evaluator {
        sequence,
        vars: BTreeMap::new(),
    };
    if let Params::Fixed(values) = &setting.context.params {
        let constants = values.iter().copied().map(Progression::constant);
        evaluator
            .vars
            .extend(setting.claim.params.iter().copied().zip(constants));
    }
    let covers = Formula::all(setting.claim.covers());
    let whole = Formula::all(
        [
            setting.claim.guards.clone(),
            vec![setting.claim.body.clone()],
        ]
        .concat(),
    );
    let mut threshold = sequence.start;
    let low = evaluator.uncovered_heaps(setting.claim.free[0], &covers, threshold);
    while threshold - low + stride <= MOST_POSITIONS {
        let is_settled = (threshold..threshold + stride).all(|first| {
            let heaps = Progression {
                first: first as Int,
                step: stride as Int,
            };
            evaluator.vars.insert(setting.claim.free[0], heaps);
            evaluator.truth(&covers) == Some(false) || evaluator.truth(&whole) == Some(true)
        });
        if is_settled {
            return Ok(Classes {
                low,
                threshold,
                stride,
            });
        }
        threshold += threshold.div_ceil(4);
    }
    Err(NotCovered::Repetition)
}

#[derive(Clone, Copy)]
struct Progression {
    first: Int,
    step: Int,
}

impl Progression {
    fn constant(first: Int) -> Progression {
        Progression { first, step: 0 }
    }

    /// Whether `self + gap <= other`, if that is the same throughout.
    fn at_most(self, gap: Int, other: Progression) -> Option<bool> {
        let at_first = self.first.checked_add(gap)? <= other.first;
        let stays = if at_first {
            self.step <= other.step
        } else {
            other.step <= self.step
        };
        stays.then_some(at_first)
    }

    fn apply(self, operation: Binary, other: Progression) -> Option<Progression> {
        let divides = other.step == 0 && self.step.checked_rem(other.first) == Some(0);
        let step = match operation {
            _ if self.step == 0 && other.step == 0 => 0,
            Binary::Add | Binary::Sub => operation.apply(self.step, other.step).ok()?,
            Binary::Mul if self.step == 0 => self.first.checked_mul(other.step)?,
            Binary::Mul if other.step == 0 => self.step.checked_mul(other.first)?,
            Binary::Div if divides => self.step / other.first,
            Binary::Mod if divides => 0,
            Binary::Min | Binary::Max => {
                let is_first = self.at_most(0, other)? == (operation == Binary::Min);
                return Some(if is_first { self } else { other });
            }
            _ => return None,
        };
        let first = operation.apply(self.first, other.first).ok()?;
        Some(Progression { first, step })
    }
}

struct Evaluator<'a> {
    sequence: &'a Sequence,
    vars: BTreeMap<Var, Progression>,
}

impl Evaluator<'_> {
    /// How many of the first heaps, up to `most`, one progression downward shows not to be covered.
    fn uncovered_heaps(&mut self, heap: Var, covers: &Formula, most: usize) -> usize {
        let mut count = 0;
        for more in (0..=most.ilog2()).rev().map(|bit| 1 << bit) {
            let first = (count + more - 1) as Int;
            self.vars.insert(heap, Progression { first, step: -1 });
            if count + more <= most && self.truth(covers) == Some(false) {
                count += more;
            }
        }
        count
    }

    fn value(&self, term: &Term) -> Option<Progression> {
        match term {
            Term::Number(value) => Some(Progression::constant(*value)),
            Term::Var(var) => self.vars.get(var).copied(),
            Term::Apply(Operation::Binary(operation), operands) => self
                .value(&operands[0])?
                .apply(*operation, self.value(&operands[1])?),
            Term::Apply(Operation::Unary(operation), operands) => {
                let operand = self
                    .value(&operands[0])
                    .filter(|operand| operand.step == 0)?;
                operation
                    .apply(operand.first)
                    .ok()
                    .map(Progression::constant)
            }
            Term::If(test, yes, no) => self.value(if self.truth(test)? { yes } else { no }),
            Term::Grundy(at) => self
                .grundy(at)
                .map(|value| Progression::constant(value as Int)),
            _ => None,
        }
    }

    fn grundy(&self, at: &[Term]) -> Option<usize> {
        let heaps = self.value(at.first()?)?;
        let first = u128::try_from(heaps.first).ok()?;
        let step = u128::try_from(heaps.step).ok()?;
        let repeats = first >= self.sequence.start as u128
            && step.is_multiple_of(self.sequence.period() as u128);
        (step == 0 || repeats).then(|| self.sequence.value(first))
    }

    fn truth(&self, formula: &Formula) -> Option<bool> {
        match formula {
            Formula::Truth(value) => Some(*value),
            Formula::Compare(relation, a, b) => {
                let (a, b) = (self.value(a)?, self.value(b)?);
                match relation {
                    Relation::AtMost => a.at_most(0, b),
                    Relation::Less => a.at_most(1, b),
                    Relation::Equal => connect(Connective::And, a.at_most(0, b), b.at_most(0, a)),
                    Relation::Unequal => connect(Connective::Or, a.at_most(1, b), b.at_most(1, a)),
                }
            }
            Formula::Not(inner) => Some(!self.truth(inner)?),
            Formula::Connect(connective, a, b) => {
                connect(*connective, self.truth(a), self.truth(b))
            }
            Formula::If(test, yes, no) => self.truth(if self.truth(test)? { yes } else { no }),
            Formula::Quantify(..) => None,
            Formula::Atom(predicate, at) => {
                let value = self.grundy(at)?;
                Some(match predicate {
                    Predicate::P => value == 0,
                    Predicate::N => value != 0,
                    Predicate::Decided | Predicate::HasGrundy => true,
                })
            }
        }
    }
}

fn connect(connective: Connective, a: Option<bool>, b: Option<bool>) -> Option<bool> {
    match (connective, a, b) {
        (Connective::And, Some(false), _) | (Connective::And, _, Some(false)) => Some(false),
        (Connective::Or, Some(true), _) | (Connective::Implies, Some(false), _) => Some(true),
        (Connective::Or | Connective::Implies, _, Some(true)) => Some(true),
        (Connective::Iff, _, _) => Some(a? == b?),
        _ => a.and(b),
    }
}

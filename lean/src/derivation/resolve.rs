//! Turns a step `resolve` into plain unit propagation.
//!
//! The checker's rule knows that `x >= 3` refutes `x <= 1`. The library's knows only literals and their negations, so each
//! such pair gets a clause of its own.

use super::fact::{Bound, Fact, Literal};
use std::collections::{BTreeMap, BTreeSet};

/// A literal that is false, because of one that is true.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clash {
    pub refuted: Literal,
    pub by: Literal,
}

/// One use of a fact: once some of its literals are false, it gives another.
pub struct Inference {
    /// The place of the fact among those that the step cites. There is none if two of the step's own literals clash.
    pub fact: Option<usize>,
    pub clashes: Vec<Clash>,
    /// There is none if the fact is absurd.
    pub gives: Option<Literal>,
}

/// The inferences that the absurdity needs, in order.
pub fn inferences(bounds: &[Bound], literals: &[Literal], facts: &[&Fact]) -> Vec<Inference> {
    let mut propagation = Propagation {
        bounds,
        known: BTreeSet::new(),
        strongest: BTreeMap::new(),
        inferences: Vec::new(),
    };
    for literal in literals {
        if let Some(by) = propagation.refuter(*literal) {
            let clashes = vec![Clash {
                refuted: *literal,
                by,
            }];
            return vec![Inference {
                fact: None,
                clashes,
                gives: None,
            }];
        }
        propagation.learn(*literal);
    }
    for (place, fact) in facts.iter().enumerate() {
        if propagation.assume(place, fact, &[]) == State::Absurd {
            break;
        }
    }
    needed(propagation.inferences)
}

fn needed(all: Vec<Inference>) -> Vec<Inference> {
    let mut wanted = BTreeSet::new();
    let mut kept = Vec::new();
    for inference in all.into_iter().rev() {
        if inference
            .gives
            .is_none_or(|literal| wanted.contains(&literal))
        {
            wanted.extend(inference.clashes.iter().map(|clash| clash.by));
            kept.push(inference);
        }
    }
    kept.reverse();
    kept
}

#[derive(PartialEq, Eq)]
enum State {
    Open,
    Absurd,
}

struct Propagation<'a> {
    bounds: &'a [Bound],
    known: BTreeSet<Literal>,
    /// For each form, the known literal with the highest bound.
    strongest: BTreeMap<usize, Literal>,
    inferences: Vec<Inference>,
}

impl Propagation<'_> {
    fn learn(&mut self, literal: Literal) {
        let Bound { form, bound } = self.bounds[literal];
        self.known.insert(literal);
        let strongest = self.strongest.entry(form).or_insert(literal);
        if self.bounds[*strongest].bound < bound {
            *strongest = literal;
        }
    }

    /// The negation itself is preferred, since it needs no clause.
    fn refuter(&self, literal: Literal) -> Option<Literal> {
        let negation = literal ^ 1;
        if self.known.contains(&negation) {
            return Some(negation);
        }
        let Bound { form, bound } = self.bounds[negation];
        self.strongest
            .get(&form)
            .copied()
            .filter(|other| self.bounds[*other].bound >= bound)
    }

    /// Why the fact is false, if it is.
    fn refutation(&self, fact: &Fact) -> Option<Vec<Clash>> {
        match fact {
            Fact::Truth(false) => Some(Vec::new()),
            Fact::Truth(true) | Fact::Quantified(_) => None,
            Fact::Literal(refuted) => Some(vec![Clash {
                refuted: *refuted,
                by: self.refuter(*refuted)?,
            }]),
            Fact::And(a, b) => self.refutation(a).or_else(|| self.refutation(b)),
            Fact::Or(a, b) | Fact::Split(_, a, b) => {
                Some([self.refutation(a)?, self.refutation(b)?].concat())
            }
            Fact::At(_, inner) | Fact::Named(_, inner) | Fact::Counted(_, inner) => {
                self.refutation(inner)
            }
        }
    }

    /// `around` has the clashes that rule out the alternatives to this part of the fact.
    fn assume(&mut self, place: usize, fact: &Fact, around: &[Clash]) -> State {
        if let Some(clashes) = self.refutation(fact) {
            self.infer(place, [around, &clashes].concat(), None);
            return State::Absurd;
        }
        match fact {
            Fact::Literal(literal) if !self.known.contains(literal) => {
                self.infer(place, around.to_vec(), Some(*literal));
                self.learn(*literal);
                State::Open
            }
            Fact::And(a, b) => match self.assume(place, a, around) {
                State::Absurd => State::Absurd,
                State::Open => self.assume(place, b, around),
            },
            Fact::Or(a, b) | Fact::Split(_, a, b) => match (self.refutation(a), self.refutation(b))
            {
                (Some(clashes), _) => self.assume(place, b, &[around, &clashes].concat()),
                (_, Some(clashes)) => self.assume(place, a, &[around, &clashes].concat()),
                (None, None) => State::Open,
            },
            Fact::At(_, inner) | Fact::Named(_, inner) | Fact::Counted(_, inner) => {
                self.assume(place, inner, around)
            }
            Fact::Truth(_) | Fact::Literal(_) | Fact::Quantified(_) => State::Open,
        }
    }

    fn infer(&mut self, place: usize, clashes: Vec<Clash>, gives: Option<Literal>) {
        let fact = Some(place);
        self.inferences.push(Inference {
            fact,
            clashes,
            gives,
        });
    }
}

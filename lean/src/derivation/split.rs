//! The step `cases`, which names the place of a true part of a disjunction.

use super::fact::{Alternatives, Choice, Fact, Place, Reader, Witness};
use crate::data::Layout;
use crate::error::{Form, Result};
use crate::syntax::{Formula, Style};
use mexcheck::proof::induction::{AtomNumber, Polarity, Polynomial};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tree::Var;
use std::rc::Rc;

pub struct Splitter<'a, 'b> {
    pub reader: &'a mut Reader<'b>,
    pub atom: AtomNumber,
    /// The number of the disjunction that is to be split, and how many have been met.
    pub number: usize,
    pub met: usize,
    pub found: Option<Rc<Alternatives>>,
}

impl Splitter<'_, '_> {
    pub fn fact(&mut self, fact: &Fact) -> Result<Fact> {
        if let Fact::Counted(source, inner) = fact {
            self.met += 1;
            if self.met == self.number + 1 {
                let source = source.as_ref().ok_or(Form::Step("cases"))?;
                self.found = Some(source.clone());
                return self.by_place(inner, source.parts.len());
            }
        }
        fact.map(|part| self.fact(part))
    }

    /// The library says that the atom is a place at all by saying that it is not the one after the last.
    fn by_place(&mut self, mut rest: &Fact, parts: usize) -> Result<Fact> {
        let atom = self.atom;
        let split = |place, elsewhere, here: &Fact| {
            let place = Place { atom, parts, place };
            Fact::Split(place, Rc::new(elsewhere), Rc::new(here.clone()))
        };
        let is_place = Fact::and(self.above(0)?, self.below(parts + 1)?);
        let is_place = Fact::and(is_place, Fact::Truth(true));
        let mut clauses = vec![split(parts + 1, is_place, &Fact::Truth(false))];
        for place in 1..=parts {
            let mut here = rest;
            if let Fact::Or(first, later) = rest
                && place < parts
            {
                (here, rest) = (first, later);
            }
            let is_other = Fact::or(self.below(place)?, self.above(place)?);
            clauses.push(split(place, Fact::and(Fact::Truth(true), is_other), here).counted());
        }
        Ok(Fact::joined(clauses, Fact::and).unwrap_or(Fact::Truth(true)))
    }

    fn below(&mut self, place: usize) -> Result<Fact> {
        let (place, atom) = (
            Polynomial::constant(place as Int)?,
            Polynomial::atom(self.atom),
        );
        self.reader.at_most(&place, &atom, Polarity::Negative)
    }

    fn above(&mut self, place: usize) -> Result<Fact> {
        let (place, atom) = (
            Polynomial::constant(place as Int)?,
            Polynomial::atom(self.atom),
        );
        self.reader.at_most(&atom, &place, Polarity::Negative)
    }
}

impl Alternatives {
    /// `fixed` has the parameters that are numerals.
    pub fn witness(&self, fixed: &[(Var, Int)]) -> Result<Witness> {
        let mut parts = Vec::new();
        for (part, polarity) in &self.parts {
            parts.push(bare(Style::Derivation.formula(part)?, *polarity));
        }
        Ok(Witness {
            of: Choice::Place(parts),
            layout: Layout {
                vars: self.env.0.iter().map(|(var, _)| *var).collect(),
                fixed: fixed.to_vec(),
            },
            env: self.env.clone(),
        })
    }
}

/// The library's `Formula.bare`.
fn bare(formula: Formula, polarity: Polarity) -> Formula {
    match (formula, polarity) {
        (Formula::Not(inner), _) => bare(*inner, polarity.opposite()),
        (formula, Polarity::Positive) => formula,
        (formula, Polarity::Negative) => formula.negated(),
    }
}

//! Guesses one formula for lists of every length: a nim-sum, a sum or a condition over a term for each heap.
//!
//! The term for a heap is one of a few usual ones, or a piece of a formula that was found at one length.

use mexcert_positions::ShortLists;
use mexcert_problem::{Fuel, Problem, Stop};
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::meaning::entry_of_code;
use mexcheck_language::tree::{
    Collection, Collector, Condition, Range, Term, TermKind, Values, Var,
};
use mexcheck_language::walk::Walk;

use crate::subject::Subject;

/// The moduli and divisors that are tried go up to this.
const GREATEST_MODULUS: Int = 8;
/// A formula counts only if so many rows bear it out.
const LEAST_ROWS: usize = 8;

/// A term for one heap, in which this variable stands for its size.
#[derive(Clone, PartialEq)]
pub struct HeapTerm {
    pub heap: Var,
    pub term: Term,
}

/// The one list of a position, with a variable that goes through its indices.
struct Heaps<'a> {
    code: Term,
    length: &'a Term,
    index: Var,
}

/// The first formula that gives the subject at every row. `index` is a variable that the statement does not use, and
/// `found` are further terms to try for a heap.
pub fn formula(
    problem: &Problem,
    table: &ShortLists,
    subject: Subject,
    index: Var,
    found: &[HeapTerm],
    fuel: &mut Fuel,
) -> Result<Option<ValueFormula>, Stop> {
    let game = &problem.statement.game;
    let [(code, length)] = game.coded_lists()[..] else {
        return Ok(None);
    };
    let heaps = Heaps {
        code: Term::var(code),
        length,
        index,
    };
    let mut moduli: Vec<Term> = (2..=GREATEST_MODULUS).map(Term::number).collect();
    for param in game
        .params
        .iter()
        .filter(|param| !length.mentions(&[**param]))
    {
        moduli.push(Term::var(*param) + Term::number(1));
        moduli.push(Term::var(*param));
    }
    for member in heaps.members(&moduli, found) {
        let formulas = match subject {
            Subject::Grundy => heaps.for_values(&member, &moduli),
            Subject::Outcome => heaps.for_outcomes(&member, &moduli),
        };
        for formula in formulas {
            if table.agreeing(game, &Condition::truth(true), &formula, fuel)? >= Some(LEAST_ROWS) {
                return Ok(Some(formula));
            }
        }
    }
    Ok(None)
}

fn remainder(term: &Term, modulus: &Term) -> Term {
    Term::binary(Binary::Mod, term.clone(), modulus.clone())
}

impl Heaps<'_> {
    fn entry(&self, index: Term) -> Term {
        entry_of_code(self.code.clone(), index)
    }

    /// What one index may contribute, simplest first.
    fn members(&self, moduli: &[Term], found: &[HeapTerm]) -> Vec<Term> {
        let index = Term::var(self.index);
        let zero = Term::number(0);
        let one = Term::number(1);
        let heap = self.entry(index.clone());
        let before = self.entry(index.clone() - one.clone());
        let is_first = index.equals(&one);
        let difference = heap.clone() - before;
        let sizes = [
            heap.clone(),
            Term::if_else(
                is_first.clone(),
                heap.clone(),
                difference.clone() - one.clone(),
            ),
            Term::if_else(is_first, heap, difference),
        ];

        let mut plain = Vec::new();
        for size in sizes {
            plain.push(size.clone());
            for HeapTerm { heap, term } in found {
                plain.push(term.substitute(&[*heap], std::slice::from_ref(&size)));
            }
            plain.push(Term::binary(Binary::Min, size.clone(), one.clone()));
            for modulus in moduli {
                plain.push(remainder(&size, modulus));
                plain.push(Term::binary(Binary::Div, size.clone(), modulus.clone()));
            }
        }

        let from_the_end = self.length.clone() - index.clone();
        let mut members = plain.clone();
        for term in plain {
            for place in [&index, &from_the_end] {
                for parity in [&zero, &one] {
                    let counts = remainder(place, &Term::number(2)).equals(parity);
                    members.push(Term::if_else(counts, term.clone(), zero.clone()));
                }
            }
            members.push(index.clone() * term.clone());
            members.push((index.clone() - one.clone()) * term.clone());
            members.push((from_the_end.clone() + one.clone()) * term);
        }
        members
    }

    fn range(&self) -> Range {
        Range {
            var: self.index,
            values: Values::Between(Term::number(1), self.length.clone()),
        }
    }

    fn nim_sum(&self, member: &Term) -> Term {
        Term::new(TermKind::Collect(Collection {
            collector: Collector::Xor,
            ranges: vec![self.range()],
            condition: Condition::truth(true),
            members: vec![member.clone()],
        }))
    }

    fn sum(&self, member: &Term) -> Term {
        Term::new(TermKind::Sum(self.range(), member.clone()))
    }

    fn values(&self, member: &Term, moduli: &[Term]) -> Vec<Term> {
        let sum = self.sum(member);
        let mut values = vec![self.nim_sum(member), sum.clone()];
        values.extend(moduli.iter().map(|modulus| remainder(&sum, modulus)));
        values
    }

    fn for_values(&self, member: &Term, moduli: &[Term]) -> Vec<ValueFormula> {
        let values = self.values(member, moduli).into_iter();
        values.map(ValueFormula::Grundy).collect()
    }

    fn for_outcomes(&self, member: &Term, moduli: &[Term]) -> Vec<ValueFormula> {
        let zero = Term::number(0);
        let one = Term::number(1);
        let mut conditions = Vec::new();
        for value in self.values(member, moduli) {
            conditions.push(value.equals(&zero));
            conditions.push(value.equals(&one));
        }
        // Misere play often differs from normal play only where every heap is small.
        let all_small = Condition::all(&[self.range()], member.at_most(&one));
        let wanted = Term::if_else(all_small, one, zero);
        conditions.push(self.nim_sum(member).equals(&wanted));
        conditions.into_iter().map(ValueFormula::P).collect()
    }
}

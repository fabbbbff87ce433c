//! Splits the disjunctions that have many clauses, as the checker's rule `cases` does. Each gets a *selector*: a
//! variable that gives the place of a true part.

use crate::atoms::Atoms;
use crate::form::Form;
use crate::formula::Formula;
use mexcheck::proof::induction::AtomNumber;
use mexcheck_language::arithmetic::Int;
use std::cmp::Reverse;

/// A disjunction is split if that saves it more clauses than this.
const EXTRA_CLAUSES: u64 = 4;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Split {
    /// Disjunctions are numbered from the left, an outer one before those within it.
    pub number: usize,
    pub selector: AtomNumber,
}

/// The splits, in an order in which none changes the number of a later one.
pub fn split(formula: &mut Formula, atoms: &mut Atoms) -> Vec<Split> {
    let mut splitter = Splitter {
        atoms,
        met: 0,
        splits: Vec::new(),
    };
    splitter.clauses_after_splitting(formula);
    splitter.splits.sort_by_key(|split| Reverse(split.number));
    splitter.splits
}

struct Splitter<'s, 'a> {
    atoms: &'s mut Atoms<'a>,
    met: usize,
    splits: Vec<Split>,
}

impl Splitter<'_, '_> {
    fn clauses_after_splitting(&mut self, formula: &mut Formula) -> u64 {
        match formula {
            Formula::Holds(_) | Formula::Quantified(_) => 1,
            Formula::And(parts) => self.clauses_of_each(parts).iter().sum(),
            Formula::Or(parts) => {
                let number = self.met;
                self.met += 1;
                let counts = self.clauses_of_each(parts);
                let if_split: u64 = counts.iter().sum();
                let if_not = counts.into_iter().fold(1, u64::saturating_mul);
                if if_not <= if_split + EXTRA_CLAUSES {
                    return if_not;
                }
                let selector = self.atoms.new_selector();
                self.splits.push(Split { number, selector });
                *formula = by_place(selector, std::mem::take(parts));
                if_split
            }
        }
    }

    fn clauses_of_each(&mut self, parts: &mut [Formula]) -> Vec<u64> {
        let each = parts.iter_mut();
        each.map(|part| self.clauses_after_splitting(part))
            .collect()
    }
}

/// The selector is from 1 to the number of parts, and each part is true or is not at that place.
fn by_place(selector: AtomNumber, parts: Vec<Formula>) -> Formula {
    let above = |place: Int| Form::atom(selector).raised(-1 - place);
    let mut conjuncts = vec![Formula::Holds(above(0))];
    let mut place = 0;
    for part in parts {
        let is_before = Formula::Holds(above(place).negation());
        place += 1;
        let is_after = Formula::Holds(above(place));
        conjuncts.push(Formula::Or(vec![is_before, is_after, part]));
    }
    conjuncts.push(Formula::Holds(above(place).negation()));
    Formula::And(conjuncts)
}

//! One case of a move that is being reversed: equations in its unknowns, solved as far as they can be.

use mexcert_problem::linear::{Linear, apply, simplify};
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::tree::{Condition, Term, TermKind, Var};
use mexcheck_language::walk::Walk;

#[derive(Clone)]
pub struct Equations {
    /// In the order of their ranges, which ends with the coordinate whose marks lie side by side.
    pub unknowns: Vec<Var>,
    /// The start's coordinates, then the choices.
    pub values: Vec<Term>,
    /// Terms that are 0.
    pub zeros: Vec<Term>,
    /// Conditions that hold.
    pub facts: Vec<Condition>,
}

struct Solution {
    unknown: Var,
    value: Term,
}

/// A term as a choice between two others.
struct Branching<'a> {
    test: Condition,
    yes: &'a Term,
    no: &'a Term,
}

impl Equations {
    /// The size of the largest formula.
    pub fn largest_size(&self) -> u64 {
        let terms = self.values.iter().chain(&self.zeros).map(Term::size);
        terms
            .chain(self.facts.iter().map(Condition::size))
            .max()
            .unwrap_or(0)
    }

    /// Puts one term for another throughout.
    fn replace(&mut self, old: &Term, new: &Term) {
        let put = |term: Term| if term == *old { new.clone() } else { term };
        for term in self.values.iter_mut().chain(&mut self.zeros) {
            *term = simplify(&term.rewrite_terms(put));
        }
        for fact in &mut self.facts {
            *fact = simplify(&fact.rewrite_terms(put));
        }
    }

    pub fn assign(&mut self, unknown: Var, value: &Term) {
        self.unknowns.retain(|other| *other != unknown);
        self.replace(&Term::var(unknown), value);
    }

    /// Solves an equation for an unknown that stands alone in it, and says whether there was one. Coordinates go first,
    /// so that choices keep their ranges.
    pub fn solve_one(&mut self) -> bool {
        let mut solutions = Vec::new();
        for zero in &self.zeros {
            let mut last_first = self.unknowns.iter().rev();
            solutions.extend(last_first.find_map(|unknown| solve(zero, *unknown)));
        }
        let Some(simplest) = solutions
            .into_iter()
            .min_by_key(|solution| solution.value.size())
        else {
            return false;
        };
        self.assign(simplest.unknown, &simplest.value);
        true
    }

    /// The two cases of a branching term that hides an unknown in an equation.
    pub fn split(&self) -> Option<[Equations; 2]> {
        for zero in &self.zeros {
            for multiple in Linear::new(zero).multiples {
                let term = &multiple.term;
                if term.mentions(&self.unknowns)
                    && let Some(Branching { test, yes, no }) = branching(term)
                {
                    return Some([
                        self.assuming(test.clone(), term, yes),
                        self.assuming(!test, term, no),
                    ]);
                }
            }
        }
        None
    }

    /// The case in which a fact holds, and makes one term equal to another.
    fn assuming(&self, fact: Condition, old: &Term, new: &Term) -> Equations {
        let mut case = self.clone();
        case.replace(old, new);
        case.facts.push(fact);
        case
    }
}

fn solve(zero: &Term, unknown: Var) -> Option<Solution> {
    let mut rest = Linear::new(zero);
    let taken = rest.take(unknown)?;
    if taken.term.as_var() != Some(unknown) || taken.factor.abs() != 1 {
        return None;
    }
    let value = apply(Binary::Mul, &Term::number(-taken.factor), &rest.term());
    Some(Solution { unknown, value })
}

fn branching(term: &Term) -> Option<Branching<'_>> {
    match term.kind() {
        TermKind::Binary(Binary::Min, yes, no) => Some(Branching {
            test: yes.at_most(no),
            yes,
            no,
        }),
        TermKind::Binary(Binary::Max, yes, no) => Some(Branching {
            test: no.at_most(yes),
            yes,
            no,
        }),
        TermKind::If(test, yes, no) => Some(Branching {
            test: test.clone(),
            yes,
            no,
        }),
        _ => None,
    }
}

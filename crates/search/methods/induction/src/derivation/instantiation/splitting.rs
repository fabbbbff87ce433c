//! Finds the `or`s of a fact that need the rule `cases`.
//!
//! An `or` has as many clauses as the product of those of its parts, and if two parts have an `all`, an instance of one
//! says nothing without an instance of the other. Once a selector numbers the parts, each stands alone.

use mexcheck::proof::induction::Formula;

/// An `or` with no more clauses than this stays as it is.
const FEW_CLAUSES: u64 = 24;

#[derive(Clone, Copy)]
struct Size {
    clauses: u64,
    has_all: bool,
}

/// The number, as `cases` counts them, of an `or` to split that has no other inside it.
pub fn next_or(formula: &Formula) -> Option<usize> {
    let mut search = Search::default();
    search.size(formula);
    search.found
}

#[derive(Default)]
struct Search {
    ors_seen: usize,
    found: Option<usize>,
}

impl Search {
    fn size(&mut self, formula: &Formula) -> Size {
        match formula {
            Formula::AtLeast { .. } => Size {
                clauses: 1,
                has_all: false,
            },
            Formula::Quantified(_) => Size {
                clauses: 1,
                has_all: true,
            },
            Formula::And(parts) => {
                let sizes: Vec<Size> = parts.iter().map(|part| self.size(part)).collect();
                Size {
                    clauses: sum(&sizes),
                    has_all: sizes.iter().any(|size| size.has_all),
                }
            }
            Formula::Or(parts) => self.size_of_or(parts),
        }
    }

    fn size_of_or(&mut self, parts: &[Formula]) -> Size {
        let number = self.ors_seen;
        self.ors_seen += 1;
        let sizes: Vec<Size> = parts.iter().map(|part| self.size(part)).collect();
        let counts = sizes.iter().map(|size| size.clauses);
        let clauses = counts.fold(1, u64::saturating_mul);
        let with_all = sizes.iter().filter(|size| size.has_all).count();
        let is_long = clauses > FEW_CLAUSES && clauses / 2 > sum(&sizes);
        if is_long || (with_all > 1 && clauses > 0) {
            self.found.get_or_insert(number);
        }
        Size {
            clauses,
            has_all: with_all > 0,
        }
    }
}

fn sum(sizes: &[Size]) -> u64 {
    let counts = sizes.iter().map(|size| size.clauses);
    counts.fold(0, u64::saturating_add)
}

//! A recurrence for the values of one heap, by the last digits of its size.

use crate::conjecture::{Conjecture, at_least, plus};
use mexcert_guessing::{Subject, Table};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::fold::and;
use mexcheck_language::tree::{Condition, Term};

/// The most classes that a recurrence tells apart.
const MAX_CLASSES: usize = 12;
/// A relation between two classes counts once it has held so many times.
const MIN_TERMS: usize = 40;

/// The heaps `scale * n + rest`.
#[derive(Clone, Copy)]
struct HeapClass {
    scale: usize,
    rest: usize,
}

/// The values of a game on one heap.
struct Sequence {
    subject: Subject,
    heap: Term,
    /// By the size of the heap. A size that is no position has none.
    values: Vec<Option<u32>>,
}

/// Splits the heaps by their last digits until the values on each class are constant, or follow from those on a wider
/// class. With the first few values, that gives them all.
pub(crate) fn recurrence(table: &Table, base: usize) -> Option<Conjecture> {
    let sequence = Sequence::of(table)?;
    let mut split = vec![HeapClass { scale: 1, rest: 0 }];
    let mut relations = Vec::new();
    let mut next = 0;
    while let Some(&HeapClass { scale, rest }) = split.get(next) {
        for digit in 0..base {
            let class = HeapClass {
                scale: base * scale,
                rest: digit * scale + rest,
            };
            match sequence.relation(class, &split) {
                Some(relation) => relations.push(relation),
                None => split.push(class),
            }
        }
        if split.len() + relations.len() > MAX_CLASSES + base {
            return None;
        }
        next += 1;
    }
    Some(Conjecture {
        body: and(relations),
        domain: at_least(&sequence.heap, 1),
    })
}

impl Sequence {
    /// There is none unless the game has one coordinate, and at least every other size is a position.
    fn of(table: &Table) -> Option<Sequence> {
        let [heap] = &table.instance.coordinates()[..] else {
            return None;
        };
        let length = usize::try_from(table.limit()).ok()?;
        if length > 2 * table.values().len() {
            return None;
        }
        let mut values = vec![None; length];
        for (at, value) in table.rows() {
            values[at[0] as usize] = Some(value);
        }
        Some(Sequence {
            subject: table.subject,
            heap: heap.clone(),
            values,
        })
    }

    /// The values on the class, from n = 1 on.
    fn terms(&self, class: HeapClass) -> impl Iterator<Item = Option<u32>> {
        let from_first = self.values.iter().skip(class.rest + class.scale);
        from_first.step_by(class.scale).copied()
    }

    /// The position `scale * n + rest`.
    fn at(&self, class: HeapClass) -> Vec<Term> {
        let scaled = match class.scale {
            1 => self.heap.clone(),
            scale => Term::number(scale as Int) * self.heap.clone(),
        };
        vec![plus(scaled, class.rest as Int)]
    }

    /// What gives the values on the class: a constant, or the values on one of the wider classes among the others.
    fn relation(&self, class: HeapClass, others: &[HeapClass]) -> Option<Condition> {
        let value = self.terms(class).nth(MIN_TERMS)??;
        if self.terms(class).all(|other| other == Some(value)) {
            return Some(match self.subject {
                Subject::Outcome if value == 1 => Condition::p(self.at(class)),
                Subject::Outcome => !Condition::p(self.at(class)),
                Subject::Grundy => Term::grundy(self.at(class)).equals(&Term::number(value.into())),
            });
        }
        let mut wider = others.iter().filter(|other| other.scale < class.scale);
        wider.find_map(|other| self.relation_to(class, *other))
    }

    fn relation_to(&self, class: HeapClass, wider: HeapClass) -> Option<Condition> {
        let pairs = || self.terms(class).zip(self.terms(wider));
        let are_equal = pairs().all(|(a, b)| a == b);
        let (own, other) = (self.at(class), self.at(wider));
        match self.subject {
            Subject::Grundy => are_equal.then(|| Term::grundy(own).equals(&Term::grundy(other))),
            Subject::Outcome if are_equal => Some(Condition::p(own).iff(Condition::p(other))),
            Subject::Outcome => {
                let are_opposite = pairs().all(|(a, b)| a != b);
                are_opposite.then(|| Condition::p(own).iff(!Condition::p(other)))
            }
        }
    }
}

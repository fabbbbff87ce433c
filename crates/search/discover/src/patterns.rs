//! Conjectures that relate the values at several positions in one coordinate: periods and recurrences.

use crate::conjecture::{Conjecture, consult, same};
use mexcert_guessing::{Subject, Table};
use mexcheck_language::arithmetic::Int;
use mexcheck::language::{Expr, Op};
use mexcheck::obligation::and;

/// The most classes that a recurrence tells apart.
const MAX_CLASSES: usize = 12;
/// A relation between two classes counts once it has held so many times.
const MIN_TERMS: usize = 40;

fn plus(term: Expr, offset: Int) -> Expr {
    if offset == 0 {
        term
    } else {
        Expr::op(Op::Add, [term, Expr::num(offset)])
    }
}

fn from(start: Int, n: &Expr) -> Expr {
    if start == 0 {
        Expr::truth(true)
    } else {
        Expr::num(start).at_most(n)
    }
}

pub(crate) fn period(subject: Subject, n: &Expr, start: Int, length: Int, gain: Int) -> Conjecture {
    let body = same(
        consult(subject, [plus(n.clone(), length)]),
        plus(consult(subject, [n.clone()]), gain),
    );
    Conjecture {
        body,
        domain: from(start, n),
    }
}

/// The heaps `scale * n + rest`.
#[derive(Clone, Copy)]
struct HeapClass {
    scale: usize,
    rest: usize,
}

/// Splits the heaps by their last digits until the values on each class are constant, or follow from those on a wider
/// class. With the first few values, that gives them all.
pub(crate) fn recurrence(table: &Table, base: usize) -> Option<Conjecture> {
    let ([n], subject) = (&table.instance.coordinates()[..], table.subject) else {
        return None;
    };
    let mut values = vec![
        None;
        usize::try_from(table.limit())
            .ok()
            .filter(|limit| *limit <= 2 * table.values().len())?
    ];
    table
        .rows()
        .for_each(|(at, value)| values[at[0] as usize] = Some(value));
    let terms = |class: HeapClass| {
        values
            .iter()
            .skip(class.rest + class.scale)
            .step_by(class.scale)
            .copied()
    };
    let at = |class: HeapClass| {
        let scale = Expr::num(class.scale as Int);
        let scaled = if class.scale == 1 {
            n.clone()
        } else {
            Expr::op(Op::Mul, [scale, n.clone()])
        };
        consult(subject, [plus(scaled, class.rest as Int)])
    };
    let relation = |class: HeapClass, wider: &[HeapClass]| {
        let first = terms(class).nth(MIN_TERMS)??;
        if terms(class).all(|value| value == Some(first)) {
            return Some(match subject {
                Subject::Outcome if first == 1 => at(class),
                Subject::Outcome => !at(class),
                Subject::Grundy => same(at(class), Expr::num(first.into())),
            });
        }
        wider
            .iter()
            .filter(|other| other.scale < class.scale)
            .find_map(|other| {
                let always = |is_equal| {
                    terms(class)
                        .zip(terms(*other))
                        .all(|(a, b)| (a == b) == is_equal)
                };
                let opposite =
                    || (subject == Subject::Outcome && always(false)).then(|| !at(*other));
                Some(same(
                    at(class),
                    always(true).then(|| at(*other)).or_else(opposite)?,
                ))
            })
    };
    let (mut open, mut relations, mut done) =
        (vec![HeapClass { scale: 1, rest: 0 }], Vec::new(), 0);
    while let Some(&HeapClass { scale, rest }) = open.get(done) {
        for class in (0..base).map(|digit| HeapClass {
            scale: base * scale,
            rest: digit * scale + rest,
        }) {
            match relation(class, &open) {
                Some(relation) => relations.push(relation),
                None => open.push(class),
            }
        }
        if open.len() + relations.len() > MAX_CLASSES + base {
            return None;
        }
        done += 1;
    }
    Some(Conjecture {
        body: and(relations),
        domain: from(1, n),
    })
}

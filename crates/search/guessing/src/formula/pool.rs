//! A sample of a table's rows, and the short terms that formulas are made of, each with its values on those rows.

use super::write::{number, weight};
use crate::scatter::scatter;
use crate::{Subject, Table};
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck::language::{Expr, Op};
use mexcheck::obligation::fold;
use rustc_hash::FxHashSet;

/// The sample has the table's first rows, and so many scattered ones with the value 0 and as many without.
const FIRST_ROWS: usize = 600;
const SCATTERED: usize = 200;
/// Terms are told apart by their values on so many rows.
const FINGERPRINT: usize = 32;
const MAX_MODULI: usize = 7;
/// With more coordinates, only neighbours are paired.
const MAX_PAIRED: usize = 4;

#[derive(Clone)]
pub struct Term {
    pub expr: Expr,
    pub values: Vec<i64>,
    /// The coordinates that it mentions, a bit for each.
    pub uses: u64,
}

pub struct Pool {
    pub subject: Subject,
    /// The table's value in each row of the sample.
    pub values: Vec<i64>,
    limit: i64,
    pub coordinates: Vec<Term>,
    pub moduli: Vec<Term>,
    /// Coordinates, and their sums, differences and extremes.
    pub plain: Vec<Term>,
    /// Those, their doubles and their `floor_phi`s.
    pub scaled: Vec<Term>,
    /// Remainders of the plain terms, each with its modulus.
    pub residues: Vec<(Term, i64)>,
    /// What a nim-sum may be taken of.
    pub operands: Vec<Term>,
    /// All of the above and more, shortest first.
    pub terms: Vec<Term>,
    /// Conditions that split the positions in two.
    pub guards: Vec<Term>,
}

impl Term {
    /// There is none if it is undefined in some row. A unary operation ignores the other term.
    fn apply(&self, op: Op, other: &Term) -> Option<Term> {
        let value = |(a, b): (&i64, &i64)| op.apply((*a).into(), (*b).into())?.try_into().ok();
        let values = self
            .values
            .iter()
            .zip(&other.values)
            .map(value)
            .collect::<Option<_>>()?;
        let arity = if matches!(op, Op::FloorPhi | Op::OddPart) {
            1
        } else {
            2
        };
        let expr = Expr::op(
            op,
            [self, other]
                .into_iter()
                .take(arity)
                .map(|term| term.expr.clone()),
        );
        Some(Term {
            expr,
            values,
            uses: self.uses | other.uses,
        })
    }

    fn constant(&self, expr: Expr, value: i64) -> Term {
        Term {
            expr,
            values: vec![value; self.values.len()],
            uses: 0,
        }
    }

    fn with(&self, op: Op, value: i64) -> Option<Term> {
        self.apply(op, &self.constant(number(value), value))
    }

    fn distance(&self, other: &Term) -> Option<Term> {
        let difference = self.apply(Op::Sub, other)?;
        difference.apply(
            Op::Max,
            &self.constant(Expr::num(0), 0).apply(Op::Sub, &difference)?,
        )
    }
}

/// Some of the rows, spread over all of them.
pub fn spread(rows: &[usize]) -> Vec<usize> {
    rows.iter()
        .copied()
        .rev()
        .step_by(rows.len().div_ceil(FINGERPRINT).max(1))
        .collect()
}

/// A hash of the values on these rows that ignores an added constant. That of a sum is the sum of the hashes.
pub fn shape(values: &[i64], rows: &[usize]) -> i64 {
    let step = |hash: i64, row: &usize| {
        hash.wrapping_mul(0x2545_f491_4f6c_dd1d)
            .wrapping_add(values[*row] - values[rows[0]])
    };
    rows.iter().fold(0, step)
}

/// Shortest first, and without those that are constant or repeat an earlier one.
fn distinct(terms: impl IntoIterator<Item = Option<Term>>) -> Vec<Term> {
    let mut terms: Vec<Term> = terms.into_iter().flatten().collect();
    terms.sort_by_key(|term| weight(&term.expr));
    let mut seen = FxHashSet::default();
    terms.retain(|term| {
        term.values.iter().any(|value| *value != term.values[0]) && seen.insert(term.values.clone())
    });
    terms
}

fn whole(terms: &[Term], op: Op) -> Option<Term> {
    terms[1..]
        .iter()
        .try_fold(terms[0].clone(), |all, term| all.apply(op, term))
}

fn sample(table: &Table, also: &[usize]) -> Vec<usize> {
    let values = table.values();
    let (zero, other): (Vec<usize>, Vec<usize>) =
        (0..values.len()).partition(|row| values[*row] == 0);
    let mut rows: Vec<usize> = (0..values.len().min(FIRST_ROWS))
        .chain(also.iter().copied())
        .collect();
    for kind in [zero, other].iter().filter(|kind| !kind.is_empty()) {
        rows.extend(
            scatter()
                .take(SCATTERED)
                .map(|number| kind[number % kind.len()]),
        );
    }
    rows.sort_unstable();
    rows.dedup();
    rows
}

impl Pool {
    /// `also` are rows that the sample must have.
    pub fn new(table: &Table, also: &[usize], fuel: &mut Fuel) -> Result<Pool, Stop> {
        let rows = sample(table, also);
        let column = |(index, expr): (usize, Expr)| {
            let values = rows
                .iter()
                .map(|row| table.position(*row)[index] as i64)
                .collect();
            Term {
                expr,
                values,
                uses: 1 << (index % 64),
            }
        };
        let coordinates: Vec<Term> = table
            .instance
            .coordinates()
            .into_iter()
            .enumerate()
            .map(column)
            .collect();
        let (moduli, pairs) = (moduli(table, &coordinates[0]), pairs(&coordinates));
        fuel.burn(
            (10 * table.values().len() + 2500 * (coordinates.len() + 4 * pairs.len()) * rows.len())
                as u64,
        )?;

        let of_all = [Op::Add, Op::Min, Op::Max, Op::Xor].map(|op| whole(&coordinates, op));
        let of_pair = |(a, b): &(&Term, &Term)| {
            let both = [Op::Add, Op::Min, Op::Max].map(|op| a.apply(op, b));
            both.into_iter()
                .chain([b.apply(Op::Sub, a), a.apply(Op::Sub, b), a.distance(b)])
        };
        let single = coordinates.iter().cloned().map(Some);
        let plain = distinct(
            single
                .chain(pairs.iter().flat_map(of_pair))
                .chain(of_all)
                .chain([median(&coordinates)]),
        );
        let scale = |term: &Term| {
            let double = term.constant(Expr::num(2), 2).apply(Op::Mul, term);
            [Some(term.clone()), double, term.apply(Op::FloorPhi, term)]
        };
        let scaled = distinct(plain.iter().flat_map(scale));
        let remainders = |modulus: &Term| {
            let terms = distinct(plain.iter().map(|term| term.apply(Op::Mod, modulus)));
            terms
                .into_iter()
                .map(|term| (term, modulus.values[0]))
                .collect::<Vec<_>>()
        };
        let residues: Vec<_> = moduli.iter().flat_map(remainders).collect();
        let operands = operands(&coordinates, &pairs, &moduli);

        let mut terms: Vec<_> = scaled
            .iter()
            .chain(&operands)
            .chain(residues.iter().map(|(term, _)| term))
            .cloned()
            .map(Some)
            .collect();
        for term in &plain {
            terms.extend(moduli.iter().map(|modulus| term.apply(Op::Div, modulus)));
            let positive = [Some(term.clone()), term.with(Op::Add, 1)]
                .into_iter()
                .flatten();
            terms.extend(positive.map(|term| term.apply(Op::OddPart, &term)));
        }
        terms.extend(
            pairs
                .iter()
                .flat_map(|(a, b)| [Op::BitAnd, Op::BitOr].map(|op| a.apply(op, b))),
        );
        let (terms, guards) = (distinct(terms), guards(&coordinates, &pairs));
        let values = rows.iter().map(|row| table.values()[*row].into()).collect();
        let (subject, limit) = (table.subject, table.limit() as i64);
        Ok(Pool {
            subject,
            values,
            limit,
            coordinates,
            moduli,
            plain,
            scaled,
            residues,
            operands,
            terms,
            guards,
        })
    }

    /// Whether the row lies so far out that what holds only near the origin has ended.
    pub fn is_far(&self, row: usize) -> bool {
        self.coordinates
            .iter()
            .any(|coordinate| !self.is_small(coordinate.values[row]))
    }

    /// Whether a constant is small enough not to come from where the table ends.
    pub fn is_small(&self, constant: i64) -> bool {
        constant.abs() <= (self.limit / 4).clamp(1, 100)
    }
}

/// Those in the parameters come first, so that a formula found at one value may serve at others.
fn moduli(table: &Table, model: &Term) -> Vec<Term> {
    let factors = table.instance.factors().into_iter();
    let candidates = factors.flat_map(|factor| {
        let next = Expr::op(Op::Add, [factor.clone(), Expr::num(1)]);
        [factor, fold(next)]
    });
    let mut moduli: Vec<Term> = Vec::new();
    let candidates: Vec<Expr> = candidates.collect();
    let (first, later) = candidates.split_at(candidates.len().min(MAX_MODULI - 3));
    for expr in first
        .iter()
        .cloned()
        .chain([2, 3, 4].map(Expr::num))
        .chain(later.iter().cloned())
    {
        let value = table
            .instance
            .constant(&expr)
            .filter(|value: &Int| (2..table.limit()).contains(value));
        let fresh = value
            .map(|value| value as i64)
            .filter(|value| moduli.iter().all(|old| old.values[0] != *value));
        moduli.extend(fresh.map(|value| model.constant(expr, value)));
    }
    moduli.truncate(MAX_MODULI);
    moduli
}

fn pairs(coordinates: &[Term]) -> Vec<(&Term, &Term)> {
    let reach = if coordinates.len() <= MAX_PAIRED {
        MAX_PAIRED
    } else {
        1
    };
    let later = |index: usize| {
        coordinates[index + 1..]
            .iter()
            .take(reach)
            .map(move |b| (&coordinates[index], b))
    };
    (0..coordinates.len()).flat_map(later).collect()
}

fn median(coordinates: &[Term]) -> Option<Term> {
    let [a, b, c] = coordinates else { return None };
    a.apply(Op::Min, b)?
        .apply(Op::Max, &a.apply(Op::Max, b)?.apply(Op::Min, c)?)
}

/// Coordinates shifted or scaled, and the gaps between them.
fn operands(coordinates: &[Term], pairs: &[(&Term, &Term)], moduli: &[Term]) -> Vec<Term> {
    let mut operands = Vec::new();
    for x in coordinates {
        operands.push(Some(x.clone()));
        operands.extend(
            [1, 2]
                .into_iter()
                .flat_map(|shift| [x.with(Op::Sub, shift), x.with(Op::Add, shift)]),
        );
        for m in moduli {
            operands.extend([
                x.apply(Op::Div, m),
                x.apply(Op::Mod, m),
                m.apply(Op::Mul, x),
            ]);
            operands.extend([x.apply(Op::Add, m), x.apply(Op::Sub, m)]);
            operands.extend([Op::Add, Op::Sub].map(|op| x.with(op, 1)?.apply(Op::Div, m)));
        }
    }
    for gap in pairs
        .iter()
        .flat_map(|(a, b)| [b.apply(Op::Sub, a), a.apply(Op::Sub, b)])
        .flatten()
    {
        if gap.values.iter().all(|value| *value >= 0) {
            operands.extend([gap.with(Op::Sub, 1), Some(gap)]);
        }
    }
    distinct(operands)
}

fn guards(coordinates: &[Term], pairs: &[(&Term, &Term)]) -> Vec<Term> {
    let low = |term: &Term, above| {
        let least = term.values.iter().copied().min()?;
        if above == 0 {
            term.with(Op::Eq, least)
        } else {
            term.with(Op::Le, least + above)
        }
    };
    let is_even = |term: &Term| term.with(Op::Mod, 2)?.with(Op::Eq, 0);
    let mut guards = Vec::new();
    // Beside a flag, such as whether a pass is left, the least coordinate is only an obscure name for the flag.
    let has_flag = coordinates
        .iter()
        .any(|x| x.values.iter().all(|value| *value <= 1));
    for term in coordinates
        .iter()
        .chain(&whole(coordinates, Op::Min).filter(|_| !has_flag))
    {
        guards.extend([low(term, 0), low(term, 1), is_even(term)]);
    }
    guards.extend(
        whole(coordinates, Op::Max)
            .iter()
            .flat_map(|most| [1, 2, 3, 7].map(|above| low(most, above))),
    );
    guards.extend(whole(coordinates, Op::Add).iter().map(is_even));
    for (a, b) in pairs {
        guards.extend([
            a.apply(Op::Le, b),
            a.apply(Op::Eq, b),
            a.distance(b).and_then(|gap| gap.with(Op::Le, 1)),
        ]);
    }
    distinct(guards)
}

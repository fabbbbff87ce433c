//! A condition for P-positions: of the short facts that are true at all of them, a few that no other position meets.

use super::pool::{Pool, Term, shape, spread};
use super::write::{among, negated, number, plus, weight};
use super::{linear, nim_sum};
use mexcert_problem::{Fuel, Stop};
use mexcheck::language::{Expr, Kind, Op};
use mexcheck::obligation::{and, or};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

const MAX_CONJUNCTS: usize = 3;
/// The most equations between two terms that are weighed.
const MAX_EQUATIONS: usize = 40;
/// So many small positions may be listed one by one.
const MAX_LISTED: usize = 4;

struct Fact<'a> {
    expr: Expr,
    holds: Box<dyn Fn(usize) -> bool + 'a>,
}

impl<'a> Fact<'a> {
    fn new(expr: Expr, holds: impl Fn(usize) -> bool + 'a) -> Fact<'a> {
        Fact {
            expr,
            holds: Box::new(holds),
        }
    }
}

pub fn fit(pool: &Pool, rows: &[usize], fuel: &mut Fuel) -> Result<Option<Expr>, Stop> {
    let (p, n): (Vec<usize>, Vec<usize>) = rows.iter().partition(|row| pool.values[**row] == 1);
    if p.is_empty() || n.is_empty() {
        return Ok(Some(Expr::truth(n.is_empty())));
    }
    let found = [
        separate(pool, &p, &n, fuel)?,
        separate(pool, &n, &p, fuel)?.as_ref().map(negated),
    ];
    Ok(found
        .into_iter()
        .flatten()
        .min_by_key(weight)
        .or_else(|| comparison(pool, &p, &n)))
}

/// The one fact that rules out the most of the other rows, if that is at least a third of them.
pub fn strongest(
    pool: &Pool,
    yes: &[usize],
    no: &[usize],
    fuel: &mut Fuel,
) -> Result<Option<Expr>, Stop> {
    if yes.is_empty() {
        return Ok(None);
    }
    let facts = facts(pool, yes, no, fuel)?;
    Ok(best(&facts, no)
        .filter(|(_, left)| 3 * left <= 2 * no.len())
        .map(|(fact, _)| fact.expr.clone()))
}

/// The fact that holds in the fewest of the rows, and in how many.
fn best<'a, 'b>(facts: &'a [Fact<'b>], rows: &[usize]) -> Option<(&'a Fact<'b>, usize)> {
    let counted = facts
        .iter()
        .map(|fact| (fact, rows.iter().filter(|row| (fact.holds)(**row)).count()));
    counted.min_by_key(|(fact, count)| (*count, weight(&fact.expr)))
}

/// A condition that is true in the rows `yes` and false in the rows `no`.
fn separate(
    pool: &Pool,
    yes: &[usize],
    no: &[usize],
    fuel: &mut Fuel,
) -> Result<Option<Expr>, Stop> {
    let facts = facts(pool, yes, no, fuel)?;
    let (mut left, mut chosen) = (no.to_vec(), Vec::new());
    // A few rows have much in common by chance.
    let most = MAX_CONJUNCTS.min(yes.len().div_ceil(8));
    while chosen.len() < most && !left.is_empty() {
        fuel.burn(4 * (facts.len() * left.len()) as u64)?;
        let Some((fact, _)) = best(&facts, &left) else {
            break;
        };
        left.retain(|row| (fact.holds)(*row));
        chosen.push(fact.expr.clone());
    }
    // The fact that rules out the most is not always one of the plainest pair.
    if left.is_empty() && most > 1 {
        let pairs = facts
            .iter()
            .enumerate()
            .flat_map(|(index, a)| facts[..index].iter().map(move |b| [b, a]));
        let pairs = pairs.filter(|[a, b]| !no.iter().any(|row| (a.holds)(*row) && (b.holds)(*row)));
        let pairs = pairs.map(|pair| pair.map(|fact| fact.expr.clone()).to_vec());
        let total_weight = |facts: &Vec<Expr>| facts.iter().map(weight).sum::<u64>();
        chosen = [chosen]
            .into_iter()
            .chain(pairs)
            .min_by_key(total_weight)
            .unwrap_or_default();
    }
    let is_at = |row: &usize| {
        and(pool
            .coordinates
            .iter()
            .map(|x| among(&x.expr, [x.values[*row]])))
    };
    let can_list = yes.len() <= MAX_LISTED && !yes.iter().any(|row| pool.is_far(*row));
    let listed = can_list.then(|| or(yes.iter().map(is_at)));
    Ok(listed
        .into_iter()
        .chain(left.is_empty().then(|| and(chosen)))
        .min_by_key(weight))
}

fn facts<'a>(
    pool: &'a Pool,
    yes: &[usize],
    no: &[usize],
    fuel: &mut Fuel,
) -> Result<Vec<Fact<'a>>, Stop> {
    fuel.burn((200 * pool.terms.len() + 10 * pool.plain.len() * yes.len()) as u64)?;
    let mut facts = equations(pool, yes, no);
    facts.extend(
        pool.plain
            .iter()
            .flat_map(|term| bounds(pool, term, yes))
            .flatten(),
    );
    facts.extend(
        pool.residues
            .iter()
            .filter_map(|(term, modulus)| remainders(term, *modulus, yes)),
    );
    let columns: Vec<&[i64]> = pool.coordinates.iter().map(|x| &x.values[..]).collect();
    facts.extend(
        linear::equations(&columns, yes)
            .into_iter()
            .map(|equation| linear_fact(pool, equation)),
    );
    if let Some(sum) = nim_sum::find(pool, yes, &vec![0; pool.values.len()], fuel)? {
        let value = sum.value(yes[0]);
        facts.push(Fact::new(among(&sum.expr(), [value]), move |row| {
            sum.value(row) == value
        }));
    }
    Ok(facts)
}

/// Terms that are constant in the rows `yes`, and pairs that differ by a constant there but not in the rows `no`.
fn equations<'a>(pool: &'a Pool, yes: &[usize], no: &[usize]) -> Vec<Fact<'a>> {
    let (some, others) = (spread(yes), [&yes[..1], &spread(no)].concat());
    let (mut seen, mut first, mut facts) = (FxHashSet::default(), FxHashMap::default(), Vec::new());
    for term in &pool.terms {
        let own = shape(&term.values, &some);
        if facts.len() >= MAX_EQUATIONS
            || own != 0 && !seen.insert((own, shape(&term.values, &others)))
        {
            continue;
        }
        let other: Option<&Term> = (own != 0).then(|| *first.entry(own).or_insert(term));
        let gap = move |row: usize| term.values[row] - other.map_or(0, |other| other.values[row]);
        let offset = gap(yes[0]);
        let holds = move |row: &usize| gap(*row) == offset;
        if pool.is_small(offset) && !others.iter().all(holds) && yes.iter().all(holds) {
            let sides = match other {
                None => [term.expr.clone(), number(offset)],
                Some(other) if offset > 0 => [term.expr.clone(), plus(other.expr.clone(), offset)],
                Some(other) => [other.expr.clone(), plus(term.expr.clone(), -offset)],
            };
            facts.push(Fact::new(Expr::op(Op::Eq, sides), move |row| holds(&row)));
        }
    }
    facts
}

fn bounds<'a>(pool: &Pool, term: &'a Term, yes: &[usize]) -> [Option<Fact<'a>>; 2] {
    let (values, ends) = (
        yes.iter().map(|row| term.values[*row]),
        (i64::MAX, i64::MIN),
    );
    let (least, most) = values.fold(ends, |(least, most), value| {
        (least.min(value), most.max(value))
    });
    let above = || {
        Fact::new(number(least).at_most(&term.expr), move |row| {
            least <= term.values[row]
        })
    };
    let below = || {
        Fact::new(term.expr.at_most(&number(most)), move |row| {
            term.values[row] <= most
        })
    };
    [
        pool.is_small(least).then(above),
        pool.is_small(most).then(below),
    ]
}

fn remainders<'a>(term: &'a Term, modulus: i64, yes: &[usize]) -> Option<Fact<'a>> {
    let mut seen = BTreeSet::new();
    for row in yes {
        seen.insert(term.values[*row]);
        if seen.len() as i64 == modulus || 4 * seen.len() > yes.len() {
            return None;
        }
    }
    let expr = if modulus > 2 && seen.len() as i64 == modulus - 1 {
        !among(
            &term.expr,
            (0..modulus).filter(|value| !seen.contains(value)),
        )
    } else {
        among(&term.expr, seen.iter().copied())
    };
    Some(Fact::new(expr, move |row| seen.contains(&term.values[row])))
}

fn linear_fact(pool: &Pool, equation: Vec<i64>) -> Fact<'_> {
    let constant = equation[equation.len() - 1];
    let side = |sign: i64| {
        let offset = (sign * constant).max(0);
        linear::side(pool, &equation, sign).map_or(number(offset), |sum| plus(sum, offset))
    };
    let mut sides = [side(1), side(-1)];
    sides.sort_by_key(|side| (matches!(side.kind(), Kind::Num(_)), side.size()));
    let total = move |row: usize| {
        pool.coordinates
            .iter()
            .zip(&equation)
            .map(|(x, a)| a * x.values[row])
            .sum::<i64>()
    };
    Fact::new(Expr::op(Op::Eq, sides), move |row| {
        total(row) + constant == 0
    })
}

/// An inequality between two terms that alone tells the rows apart.
fn comparison(pool: &Pool, yes: &[usize], no: &[usize]) -> Option<Expr> {
    let (some, others) = (spread(yes), spread(no));
    let compare = |a: &Term, b: &Term| {
        let gap = |row: &usize| a.values[*row] - b.values[*row];
        let splits = |offset, yes: &[usize], no: &[usize]| {
            yes.iter().all(|row| gap(row) <= offset) && no.iter().all(|row| gap(row) > offset)
        };
        let offset = [0, -1, 1]
            .into_iter()
            .find(|offset| splits(*offset, &some, &others) && splits(*offset, yes, no))?;
        Some(a.expr.at_most(&plus(b.expr.clone(), offset)))
    };
    pool.plain
        .iter()
        .find_map(|a| pool.scaled.iter().find_map(|b| compare(a, b)))
}

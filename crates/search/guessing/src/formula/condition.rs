//! A condition for P-positions: of the short facts that are true at all of them, a few that no other position meets.

use super::column::{Column, spread};
use super::facts::{Fact, common_facts};
use super::sample::Sample;
use super::write::{among, lightest, negated, plus};
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::fold::{and, or};
use mexcheck_language::tree::Condition;

const MAX_CONJUNCTS: usize = 3;
/// A few rows have much in common by chance, so each conjunct needs about so many.
const ROWS_PER_CONJUNCT: usize = 8;
/// So many small positions may be listed one by one.
const MAX_LISTED: usize = 4;

pub fn fit(sample: &Sample, rows: &[usize], fuel: &mut Fuel) -> Result<Option<Condition>, Stop> {
    let Outcomes { p, n } = Outcomes::new(sample, rows);
    if p.is_empty() || n.is_empty() {
        return Ok(Some(Condition::truth(n.is_empty())));
    }
    let is_p = separate(sample, &p, &n, fuel)?;
    let is_n = separate(sample, &n, &p, fuel)?;
    let found = lightest([is_p, is_n.as_ref().map(negated)]);
    Ok(found.or_else(|| comparison(sample, &p, &n)))
}

/// The one fact about P-positions that rules out the most of the others, if that is at least a third of them.
pub fn strongest_fact(sample: &Sample, fuel: &mut Fuel) -> Result<Option<Condition>, Stop> {
    let Outcomes { p, n } = Outcomes::new(sample, &sample.rows());
    if p.is_empty() {
        return Ok(None);
    }
    let facts = common_facts(sample, &p, &n, fuel)?;
    let fact = rarest(&facts, &n).filter(|fact| 3 * fact.count(&n) <= 2 * n.len());
    Ok(fact.map(|fact| fact.condition.clone()))
}

/// Rows, by their outcome.
struct Outcomes {
    p: Vec<usize>,
    n: Vec<usize>,
}

impl Outcomes {
    fn new(sample: &Sample, rows: &[usize]) -> Outcomes {
        let (p, n) = rows.iter().partition(|row| sample.values[**row] == 1);
        Outcomes { p, n }
    }
}

/// The fact that holds in the fewest of the rows.
fn rarest<'a, 'b>(facts: &'a [Fact<'b>], rows: &[usize]) -> Option<&'a Fact<'b>> {
    facts
        .iter()
        .min_by_key(|fact| (fact.count(rows), fact.weight))
}

/// A condition that is true in the rows `yes` and false in the rows `no`.
fn separate(
    sample: &Sample,
    yes: &[usize],
    no: &[usize],
    fuel: &mut Fuel,
) -> Result<Option<Condition>, Stop> {
    let facts = common_facts(sample, yes, no, fuel)?;
    let most = MAX_CONJUNCTS.min(yes.len().div_ceil(ROWS_PER_CONJUNCT));
    let mut chosen = choose_greedily(&facts, no, most, fuel)?;
    if most > 1 {
        chosen = chosen.map(|chosen| or_lighter_pair(chosen, &facts, no));
    }
    let conjunction = chosen.map(|facts| and(facts.iter().map(|fact| fact.condition.clone())));
    Ok(lightest([listed(sample, yes), conjunction]))
}

/// Up to so many facts that together rule out all these rows.
fn choose_greedily<'a, 'b>(
    facts: &'a [Fact<'b>],
    rows: &[usize],
    most: usize,
    fuel: &mut Fuel,
) -> Result<Option<Vec<&'a Fact<'b>>>, Stop> {
    let mut left = rows.to_vec();
    let mut chosen = Vec::new();
    while chosen.len() < most && !left.is_empty() {
        fuel.burn(4 * (facts.len() * left.len()) as u64)?;
        let Some(fact) = rarest(facts, &left) else {
            break;
        };
        left.retain(|row| fact.holds(*row));
        chosen.push(fact);
    }
    Ok(left.is_empty().then_some(chosen))
}

/// The fact that rules out the most is not always one of the plainest pair that rules out all the rows.
fn or_lighter_pair<'a, 'b>(
    mut chosen: Vec<&'a Fact<'b>>,
    facts: &'a [Fact<'b>],
    rows: &[usize],
) -> Vec<&'a Fact<'b>> {
    let mut least_weight: u64 = chosen.iter().map(|fact| fact.weight).sum();
    for (index, second) in facts.iter().enumerate() {
        for first in &facts[..index] {
            if first.weight + second.weight < least_weight
                && !rows
                    .iter()
                    .any(|row| first.holds(*row) && second.holds(*row))
            {
                chosen = vec![first, second];
                least_weight = first.weight + second.weight;
            }
        }
    }
    chosen
}

/// The positions one by one, if they are few and small.
fn listed(sample: &Sample, rows: &[usize]) -> Option<Condition> {
    if rows.len() > MAX_LISTED || rows.iter().any(|row| sample.is_far(*row)) {
        return None;
    }
    let is_at = |row: &usize| {
        let coordinates = sample.coordinates.iter();
        and(coordinates.map(|x| among(&x.formula, [x.values[*row]])))
    };
    Some(or(rows.iter().map(is_at)))
}

/// An inequality between two terms that alone tells the rows apart.
fn comparison(sample: &Sample, yes: &[usize], no: &[usize]) -> Option<Condition> {
    let few_yes = spread(yes);
    let few_no = spread(no);
    for a in &sample.plain {
        for b in &sample.scaled {
            for offset in [0, -1, 1] {
                if splits(a, b, offset, &few_yes, &few_no) && splits(a, b, offset, yes, no) {
                    return Some(a.formula.at_most(&plus(b.formula.clone(), offset)));
                }
            }
        }
    }
    None
}

/// Whether `a <= b + offset` is true in the rows `yes` and false in the rows `no`.
fn splits(a: &Column, b: &Column, offset: i64, yes: &[usize], no: &[usize]) -> bool {
    let holds = |row: &usize| a.values[*row] - b.values[*row] <= offset;
    yes.iter().all(holds) && !no.iter().any(holds)
}

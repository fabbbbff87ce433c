//! What a list means, straight from the language reference.

use crate::term::Term::Name;
use crate::term::{Int, Term};
use crate::value::{
    Datum, Gap, LONGEST_RANGE, Names, Oracle, Value, data, look_up, members, value,
};

/// The entries of a list whose `let`s are written out.
pub fn list(term: &Term, names: &mut Names, oracle: &mut Oracle) -> Value<Vec<Int>> {
    if let Name(name) = term
        && let Datum::List(entries) = look_up(*name, names)
    {
        return Ok(entries.clone());
    }
    match (term.head(), term.parts()) {
        ("list", parts) => parts
            .iter()
            .map(|part| value(part, names, oracle))
            .collect(),
        ("each", parts) => members(parts, names, oracle),
        ("put", [old, changes @ ..]) => {
            let mut entries = list(old, names, oracle)?;
            for change in data(changes, names, oracle)?.chunks(2) {
                *entry(&mut entries, change[0].number())? = change[1].number();
            }
            Ok(entries)
        }
        ("sorted", [inner]) => {
            let mut entries = list(inner, names, oracle)?;
            entries.sort();
            Ok(entries)
        }
        ("if", [test, yes, no]) => match value(test, names, oracle)? {
            1 => list(yes, names, oracle),
            _ => list(no, names, oracle),
        },
        _ => panic!("not a list: {term}"),
    }
}

/// Entries are counted from 1.
pub fn entry(entries: &mut [Int], index: Int) -> Value<&mut Int> {
    let mut numbered = (1..).zip(entries);
    let found = numbered.find(|(place, _)| *place == index);
    found.map(|(_, entry)| entry).ok_or(Gap::Undefined)
}

/// The lists of a range `A <= Y <= B`, in the order of a dictionary.
pub fn lists_between(range: &Term, names: &mut Names, oracle: &mut Oracle) -> Value<Vec<Datum>> {
    let ends = [range.parts()[0].clone(), range.parts()[2].clone()];
    let sides: Vec<(Int, Int)> = match &data(&ends, names, oracle)?[..] {
        [Datum::One(low), Datum::List(highs)] => highs.iter().map(|high| (*low, *high)).collect(),
        [Datum::List(lows), Datum::One(high)] => lows.iter().map(|low| (*low, *high)).collect(),
        [Datum::List(lows), Datum::List(highs)] if lows.len() == highs.len() => {
            lows.iter().copied().zip(highs.iter().copied()).collect()
        }
        _ => return Err(Gap::Undefined),
    };
    let mut lists = vec![vec![]];
    for (low, high) in sides {
        if high.saturating_sub(low).saturating_mul(lists.len() as Int) > LONGEST_RANGE {
            return Err(Gap::Beyond);
        }
        let mut longer = Vec::new();
        for start in &lists {
            longer.extend((low..=high).map(|last| [&start[..], &[last]].concat()));
        }
        lists = longer;
    }
    Ok(lists.into_iter().map(Datum::List).collect())
}

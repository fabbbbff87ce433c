//! The naive evaluator. What is undefined is `None`.

use super::formula::{Formula, Range, Values};
use std::collections::BTreeMap;

/// The generator makes every range with no bound end well before this.
const FAR: i128 = 1000;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(i128),
    Truth(bool),
    List(Vec<i128>),
}

pub type Names = BTreeMap<String, Value>;

fn numbers(formulas: &[Formula], names: &Names) -> Option<Vec<i128>> {
    formulas
        .iter()
        .map(|formula| formula.number(names))
        .collect()
}

fn place(list: &[i128], index: i128) -> Option<usize> {
    (1..=list.len() as i128)
        .contains(&index)
        .then(|| index as usize - 1)
}

fn mex(members: &[i128]) -> i128 {
    (0..).find(|value| !members.contains(value)).unwrap()
}

fn fold(word: &str, values: Vec<i128>) -> Option<i128> {
    match word {
        "sum" => Some(values.into_iter().sum()),
        "xor" => Some(values.into_iter().fold(0, |a, b| a ^ b)),
        "min" => values.into_iter().min(),
        "max" => values.into_iter().max(),
        _ => unreachable!("{word}"),
    }
}

impl Range {
    fn values(&self, names: &Names) -> Option<Vec<Value>> {
        let plain = match &self.values {
            Values::Between(low, high) => match (low.value(names)?, high.value(names)?) {
                (Value::Number(low), Value::Number(high)) => (low..=high).collect(),
                (low, high) => return lists_between(low, high),
            },
            Values::Among(members) => {
                let mut members = numbers(members, names)?;
                members.sort_unstable();
                members.dedup();
                members
            }
            Values::EntryOf(list) => list.list(names)?,
            Values::From(low) => (low.number(names)?..FAR).collect(),
        };
        Some(plain.into_iter().map(Value::Number).collect())
    }

    fn with(&self, value: Value, names: &Names) -> Names {
        let mut inner = names.clone();
        inner.insert(self.name.clone(), value);
        inner
    }
}

fn lists_between(low: Value, high: Value) -> Option<Vec<Value>> {
    let (low, high) = match (low, high) {
        (Value::List(low), Value::List(high)) => {
            (low.len() == high.len()).then_some((low, high))?
        }
        (Value::Number(low), Value::List(high)) => (vec![low; high.len()], high),
        (Value::List(low), Value::Number(high)) => (low.clone(), vec![high; low.len()]),
        ends => unreachable!("{ends:?}"),
    };
    let mut lists = vec![vec![]];
    for (low, high) in low.into_iter().zip(high) {
        lists = lists
            .iter()
            .flat_map(|start| (low..=high).map(move |entry| [&start[..], &[entry]].concat()))
            .collect();
    }
    Some(lists.into_iter().map(Value::List).collect())
}

/// The names for every choice in the ranges.
pub fn choices(ranges: &[Range], names: &Names) -> Option<Vec<Names>> {
    let Some((first, later)) = ranges.split_first() else {
        return Some(vec![names.clone()]);
    };
    let mut all = Vec::new();
    for value in first.values(names)? {
        all.extend(choices(later, &first.with(value, names))?);
    }
    Some(all)
}

/// Whether the body has this truth at some choice. It stops at the first.
fn somewhere(truth: bool, ranges: &[Range], body: &Formula, names: &Names) -> Option<bool> {
    let Some((first, later)) = ranges.split_first() else {
        return Some(body.truth(names)? == truth);
    };
    for value in first.values(names)? {
        if somewhere(truth, later, body, &first.with(value, names))? {
            return Some(true);
        }
    }
    Some(false)
}

fn least(range: &Range, body: &Formula, names: &Names) -> Option<i128> {
    let mut found = Vec::new();
    for value in range.values(names)? {
        let Value::Number(number) = value else {
            unreachable!()
        };
        if body.truth(&range.with(value, names))? {
            if !matches!(range.values, Values::EntryOf(_)) {
                return Some(number);
            }
            found.push(number);
        }
    }
    found.into_iter().min()
}

fn over(word: &str, ranges: &[Range], body: &Formula, names: &Names) -> Option<Value> {
    Some(match word {
        "exists" => Value::Truth(somewhere(true, ranges, body, names)?),
        "all" => Value::Truth(!somewhere(false, ranges, body, names)?),
        "least" => Value::Number(least(&ranges[0], body, names)?),
        "count" => {
            let truths: Option<Vec<_>> = choices(ranges, names)?
                .iter()
                .map(|names| body.truth(names))
                .collect();
            Value::Number(truths?.into_iter().map(i128::from).sum())
        }
        _ => {
            let values: Option<_> = choices(ranges, names)?
                .iter()
                .map(|names| body.number(names))
                .collect();
            Value::Number(fold(word, values?)?)
        }
    })
}

fn infix(a: &Formula, operator: &str, b: &Formula, names: &Names) -> Option<Value> {
    Some(match operator {
        "and" => Value::Truth(a.truth(names)? && b.truth(names)?),
        "or" => Value::Truth(a.truth(names)? || b.truth(names)?),
        "=" | "iff" => Value::Truth(a.value(names)? == b.value(names)?),
        "!=" => Value::Truth(a.value(names)? != b.value(names)?),
        "<" => Value::Truth(a.number(names)? < b.number(names)?),
        "+" => Value::Number(a.number(names)? + b.number(names)?),
        "-" => Value::Number(a.number(names)? - b.number(names)?),
        "mod" => Value::Number(
            a.number(names)?
                .rem_euclid(b.number(names).filter(|b| *b >= 1)?),
        ),
        _ => unreachable!("{operator}"),
    })
}

fn call(name: &str, arguments: &[Formula], names: &Names) -> Option<Value> {
    match (name, arguments) {
        ("sum" | "xor" | "min" | "max", [list]) => {
            return fold(name, list.list(names)?).map(Value::Number);
        }
        ("sorted", [list]) => {
            let mut entries = list.list(names)?;
            entries.sort_unstable();
            return Some(Value::List(entries));
        }
        ("pick", [list, index]) => {
            return Formula::Entry(list.clone().into(), index.clone().into()).value(names);
        }
        // A `let` stands for its body, so an argument that it drops need not be defined.
        ("second", [_, kept]) => return kept.value(names),
        _ => {}
    }
    Some(match (name, &numbers(arguments, names)?[..]) {
        ("pair", &[a]) => Value::List(vec![a, 7]),
        ("upto", &[a]) => Value::List((1..=a).map(|i| 2 * i).collect()),
        ("steps", &[m]) => {
            Value::Number(Formula::Name("n".into()).number(names)? + i128::from(m.max(1).ilog2()))
        }
        ("is_even", &[m]) => Value::Truth(m <= 0 || m % 2 == 0),
        ("gap", &[m]) => Value::Number(m.max(0) % 2),
        ("digit", &[a @ (0..), base @ (2..), place @ (0..)]) => {
            Value::Number((0..place).fold(a, |a, _| a / base) % base)
        }
        ("valuation", &[a @ (1..), base @ (2..)]) => {
            Value::Number((1..).take_while(|e| a % base.pow(*e) == 0).count() as i128)
        }
        ("fib", &[i @ (0..)]) => Value::Number((0..i).fold((0, 1), |(a, b), _| (b, a + b)).0),
        ("floor_sqrt", &[a, d @ (0..)]) => {
            Value::Number((a as f64 * (d as f64).sqrt()).floor() as i128)
        }
        _ => return None,
    })
}

impl Formula {
    fn value(&self, names: &Names) -> Option<Value> {
        Some(match self {
            Formula::Numeral(value) => Value::Number(*value),
            Formula::Name(name) if name == "true" || name == "false" => {
                Value::Truth(name == "true")
            }
            Formula::Name(name) => names[name].clone(),
            Formula::Infix(a, operator, b) => infix(a, operator, b, names)?,
            Formula::Not(inner) => Value::Truth(!inner.truth(names)?),
            Formula::If(parts) => parts[if parts[0].truth(names)? { 1 } else { 2 }].value(names)?,
            Formula::Call(name, arguments) => call(name, arguments, names)?,
            Formula::Over(word, ranges, body) => over(word, ranges, body, names)?,
            Formula::Mex(members, ranges, condition) => {
                let mut values = Vec::new();
                for names in choices(ranges, names)? {
                    if condition.truth(&names)? {
                        values.extend(numbers(members, &names)?);
                    }
                }
                Value::Number(mex(&values))
            }
            Formula::List(entries) => Value::List(numbers(entries, names)?),
            Formula::ListOver(entry, range) => {
                let choices = choices(std::slice::from_ref(range), names)?;
                Value::List(
                    choices
                        .iter()
                        .map(|names| entry.number(names))
                        .collect::<Option<_>>()?,
                )
            }
            Formula::Entry(list, index) => {
                let list = list.list(names)?;
                Value::Number(list[place(&list, index.number(names)?)?])
            }
            Formula::Replace(list, changes) => {
                let mut list = list.list(names)?;
                for (index, entry) in changes {
                    let place = place(&list, index.number(names)?)?;
                    list[place] = entry.number(names)?;
                }
                Value::List(list)
            }
        })
    }

    pub fn number(&self, names: &Names) -> Option<i128> {
        let Value::Number(number) = self.value(names)? else {
            unreachable!("{self}")
        };
        Some(number)
    }

    pub fn truth(&self, names: &Names) -> Option<bool> {
        let Value::Truth(truth) = self.value(names)? else {
            unreachable!("{self}")
        };
        Some(truth)
    }

    pub fn list(&self, names: &Names) -> Option<Vec<i128>> {
        let Value::List(list) = self.value(names)? else {
            unreachable!("{self}")
        };
        Some(list)
    }
}

//! What a term means, straight from the language reference. Conditions are 1 or 0.

use crate::list_value::{entry, list, lists_between};
use crate::term::Term::{Form, Name, Number};
use crate::term::{Int, QUANTIFIERS, RECURSIVE, Term};

/// Why there is no value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gap {
    Undefined,
    /// There may be one, but it is too large or too far away for the naive solver.
    Beyond,
}

pub type Value<T = Int> = Result<T, Gap>;

#[derive(Clone, PartialEq)]
pub enum Datum {
    One(Int),
    List(Vec<Int>),
}

impl Datum {
    pub fn number(&self) -> Int {
        match self {
            Datum::One(value) => *value,
            Datum::List(_) => panic!("a list stands for a number"),
        }
    }
}

/// The values of names, the innermost last.
pub type Names = Vec<(char, Datum)>;

pub fn named(names: impl IntoIterator<Item = char>, values: &[Int]) -> Names {
    let values = values.iter().copied().map(Datum::One);
    names.into_iter().zip(values).collect()
}

pub fn look_up(name: char, names: &Names) -> &Datum {
    &names.iter().rfind(|(other, _)| *other == name).unwrap().1
}

/// Gives a recursive function at its arguments, or `P` or `grundy` at a position.
pub type Oracle<'a> = dyn FnMut(&str, &[Datum]) -> Value + 'a;

pub const LONGEST_RANGE: Int = 500;
/// So many values of a range with no upper end are tried.
const TRIED: Int = 50;

/// The value of a term that consults no position.
pub fn plain(term: &Term, names: &mut Names) -> Value {
    value(term, names, &mut |word, _| {
        panic!("`{word}` outside a claim")
    })
}

/// The values of terms, each of which is a number or a list.
pub fn data(terms: &[Term], names: &mut Names, oracle: &mut Oracle) -> Value<Vec<Datum>> {
    let datum = |term: &Term| match term.is_list() {
        true => list(term, names, oracle).map(Datum::List),
        false => value(term, names, oracle).map(Datum::One),
    };
    terms.iter().map(datum).collect()
}

/// The value of a term whose `let`s are written out.
pub fn value(term: &Term, names: &mut Names, oracle: &mut Oracle) -> Value {
    let (head, parts) = match term {
        Number(value) => return Ok(*value),
        Name(name) => return Ok(look_up(*name, names).number()),
        Form(head, parts) => (head.as_str(), parts),
    };
    let mut part = |index: usize| value(&parts[index], names, oracle);
    Ok(match head {
        "and" | "or" => {
            for index in 0..parts.len() {
                if (part(index)? == 1) == (head == "or") {
                    return Ok(Int::from(head == "or"));
                }
            }
            Int::from(head == "and")
        }
        "true" => 1,
        "false" => 0,
        "implies" => Int::from(part(0)? == 0 || part(1)? == 1),
        "if" => return if part(0)? == 1 { part(1) } else { part(2) },
        "in" => {
            for index in 1..parts.len() {
                if part(0)? == part(index)? {
                    return Ok(1);
                }
            }
            0
        }
        "P" | "N" | "grundy" => {
            let at = data(parts, names, oracle)?;
            if head == "N" {
                1 - oracle("P", &at)?
            } else {
                oracle(head, &at)?
            }
        }
        _ if RECURSIVE.contains(&head) => {
            let at = data(parts, names, oracle)?;
            oracle(head, &at)?
        }
        "at" => {
            let index = part(1)?;
            *entry(&mut list(&parts[0], names, oracle)?, index)?
        }
        "=" | "!=" if parts[0].is_list() => {
            let sides = data(parts, names, oracle)?;
            Int::from((sides[0] == sides[1]) == (head == "="))
        }
        "sum_of" | "xor_of" | "min_of" | "max_of" => {
            combine(head, &list(&parts[0], names, oracle)?)?
        }
        "mex_of" => combine(
            head,
            &(0..parts.len()).map(part).collect::<Value<Vec<_>>>()?,
        )?,
        "mex_where" => combine(head, &members_where(parts, names, oracle)?)?,
        "least" if parts[0].head() == "of" => {
            // The condition is needed at every entry, since the least may come last.
            let parts = [parts[0].clone(), parts[1].clone(), Name(parts[0].choice())];
            combine("Min", &members_where(&parts, names, oracle)?)?
        }
        "digit" => digit(part(0)?, part(1)?, part(2)?)?,
        "mex" | "Xor" | "Min" | "Max" => combine(head, &members(parts, names, oracle)?)?,
        _ if QUANTIFIERS.contains(&head) => quantify(head, parts, names, oracle)?,
        _ if parts.len() == 1 => unary(head, part(0)?)?,
        _ if parts.len() == 2 => binary(head, part(0)?, part(1)?)?,
        _ => match term.links() {
            Some([first, second]) => Int::from(
                binary(first, part(0)?, part(1)?)? == 1 && binary(second, part(1)?, part(2)?)? == 1,
            ),
            None => (1..parts.len())
                .try_fold(part(0)?, |so_far, index| binary(head, so_far, part(index)?))?,
        },
    })
}

/// The values of a range: the entries of a list in its order, and any others least first.
pub fn choices(range: &Term, names: &mut Names, oracle: &mut Oracle) -> Value<Vec<Datum>> {
    if Name(range.choice()).is_list() {
        return lists_between(range, names, oracle);
    }
    let numbers = numbers_in(range, names, oracle)?;
    Ok(numbers.into_iter().map(Datum::One).collect())
}

fn numbers_in(range: &Term, names: &mut Names, oracle: &mut Oracle) -> Value<Vec<Int>> {
    let parts = range.parts();
    if range.head() == "of" {
        return list(&parts[1], names, oracle);
    }
    if range.head() == "from" {
        let low = value(&parts[1], names, oracle)?;
        return Ok((low..binary("+", low, TRIED)?).collect());
    }
    let Some([above, below]) = range.links() else {
        let mut members = parts[1..]
            .iter()
            .map(|part| value(part, names, oracle))
            .collect::<Value<Vec<_>>>()?;
        members.sort();
        members.dedup();
        return Ok(members);
    };
    let low = binary(
        "+",
        value(&parts[0], names, oracle)?,
        Int::from(above == "<"),
    )?;
    let high = binary(
        "-",
        value(&parts[2], names, oracle)?,
        Int::from(below == "<"),
    )?;
    if binary("-", high, low)? > LONGEST_RANGE {
        Err(Gap::Beyond)
    } else {
        Ok((low..=high).collect())
    }
}

/// The parts are ranges, and then the body.
fn quantify(word: &str, parts: &[Term], names: &mut Names, oracle: &mut Oracle) -> Value {
    if let [body] = parts {
        return value(body, names, oracle);
    }
    let mut total = 0;
    for choice in choices(&parts[0], names, oracle)? {
        names.push((parts[0].choice(), choice));
        let inner = quantify(word, &parts[1..], names, oracle);
        let (_, choice) = names.pop().unwrap();
        match (word, inner?) {
            ("exists", 1) | ("all", 0) => return inner,
            ("least", 1) => return Ok(choice.number()),
            (_, inner) => total = binary("+", total, inner)?,
        }
    }
    match word {
        _ if parts[0].head() == "from" => Err(Gap::Beyond),
        "least" => Err(Gap::Undefined),
        "all" => Ok(1),
        _ => Ok(total),
    }
}

/// The value of the body, which is the last part, at each choice in the ranges before it.
pub fn members(parts: &[Term], names: &mut Names, oracle: &mut Oracle) -> Value<Vec<Int>> {
    if let [body] = parts {
        return Ok(vec![value(body, names, oracle)?]);
    }
    let mut all = Vec::new();
    for choice in choices(&parts[0], names, oracle)? {
        names.push((parts[0].choice(), choice));
        let inner = members(&parts[1..], names, oracle);
        names.pop();
        all.extend(inner?);
    }
    Ok(all)
}

/// The parts are a range, a condition, and then the members for each choice that satisfies it.
fn members_where(parts: &[Term], names: &mut Names, oracle: &mut Oracle) -> Value<Vec<Int>> {
    let mut all = Vec::new();
    for choice in choices(&parts[0], names, oracle)? {
        let mut names = [&names[..], &[(parts[0].choice(), choice)]].concat();
        if value(&parts[1], &mut names, oracle)? == 1 {
            for member in &parts[2..] {
                all.push(value(member, &mut names, oracle)?);
            }
        }
    }
    Ok(all)
}

fn combine(word: &str, members: &[Int]) -> Value {
    let mut values = members.iter().copied();
    let combined = match word {
        "sum_of" => return values.try_fold(0, |sum, value| binary("+", sum, value)),
        "mex" | "mex_of" | "mex_where" => (0..).find(|value| !members.contains(value)),
        "Xor" | "xor_of" => Some(values.fold(0, |sum, value| sum ^ value)),
        "Min" | "min_of" => values.min(),
        _ => values.max(),
    };
    combined.ok_or(Gap::Undefined)
}

fn digit(a: Int, base: Int, place: Int) -> Value {
    if a < 0 || base < 2 || place < 0 {
        return Err(Gap::Undefined);
    }
    Ok((0..place.min(128)).fold(a, |rest, _| rest / base) % base)
}

/// The greatest natural number that passes a test which 0 passes, and which nothing passes once something has failed.
fn greatest(passes: impl Fn(Int) -> bool) -> Int {
    (0..62).rev().fold(0, |found, bit| {
        if passes(found + (1 << bit)) {
            found + (1 << bit)
        } else {
            found
        }
    })
}

fn unary(head: &str, a: Int) -> Value {
    let halvings =
        || std::iter::successors(Some(a), |rest| Some(rest / 2)).take_while(|rest| *rest > 0);
    Ok(match head {
        "not" => 1 - a,
        "neg" => binary("-", 0, a)?,
        "abs" => a.max(binary("-", 0, a)?),
        _ if a < 0 => return Err(Gap::Undefined),
        "popcount" => halvings().map(|rest| rest % 2).sum(),
        "bit_length" => halvings().map(|_| 1).sum(),
        "odd_part" => halvings()
            .find(|rest| rest % 2 == 1)
            .ok_or(Gap::Undefined)?,
        "fib" if a > 150 => return Err(Gap::Beyond),
        "fib" => (0..a).fold((0, 1), |(now, next), _| (next, now + next)).0,
        _ if a > 1 << 60 => return Err(Gap::Beyond),
        "isqrt" => greatest(|root| root * root <= a),
        // The golden ratio is the positive root of t * t = t + 1.
        "floor_phi" => greatest(|b| b * b <= a * b + a * a),
        _ => panic!("no operation `{head}`"),
    })
}

fn binary(head: &str, a: Int, b: Int) -> Value {
    let exact = |value: Option<Int>| value.ok_or(Gap::Beyond);
    Ok(match head {
        "+" => exact(a.checked_add(b))?,
        "-" => exact(a.checked_sub(b))?,
        "*" => exact(a.checked_mul(b))?,
        "div" | "mod" if b < 1 => return Err(Gap::Undefined),
        "div" => a / b - Int::from(a % b < 0),
        "mod" => a % b + if a % b < 0 { b } else { 0 },
        "xor" => a ^ b,
        "&" => a & b,
        "|" => a | b,
        "min" => a.min(b),
        "max" => a.max(b),
        "gcd" if b == 0 => unary("abs", a)?,
        "gcd" => binary("gcd", b, exact(a.checked_rem(b))?)?,
        "valuation" if a < 1 || b < 2 => return Err(Gap::Undefined),
        "valuation" if a % b != 0 => 0,
        "valuation" => 1 + binary("valuation", a / b, b)?,
        "floor_sqrt" if b < 0 => return Err(Gap::Undefined),
        "floor_sqrt" => {
            let square = binary("*", binary("*", a, a)?, b)?;
            let root = unary("isqrt", square)?;
            match a < 0 {
                true => -root - Int::from(root * root < square),
                false => root,
            }
        }
        "pow" if b < 0 => return Err(Gap::Undefined),
        "pow" if b == 0 => 1,
        "pow" => {
            let half = binary("pow", a, b / 2)?;
            binary(
                "*",
                binary("*", half, half)?,
                if b % 2 == 1 { a } else { 1 },
            )?
        }
        "=" | "iff" => Int::from(a == b),
        "!=" => Int::from(a != b),
        "<" => Int::from(a < b),
        "<=" => Int::from(a <= b),
        ">" => Int::from(a > b),
        ">=" => Int::from(a >= b),
        _ => panic!("no operation `{head}`"),
    })
}

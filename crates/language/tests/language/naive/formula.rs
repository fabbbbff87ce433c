//! Formulas and their text. Each compound one is in parentheses.

use std::fmt::{self, Display};

#[derive(Clone, Debug)]
pub enum Formula {
    Numeral(i128),
    Name(String),
    Infix(Box<Formula>, &'static str, Box<Formula>),
    Not(Box<Formula>),
    If(Box<[Formula; 3]>),
    Call(&'static str, Vec<Formula>),
    Over(&'static str, Vec<Range>, Box<Formula>),
    /// The members, the ranges and the `where`.
    Mex(Vec<Formula>, Vec<Range>, Box<Formula>),
    List(Vec<Formula>),
    ListOver(Box<Formula>, Box<Range>),
    Entry(Box<Formula>, Box<Formula>),
    Replace(Box<Formula>, Vec<(Formula, Formula)>),
}

#[derive(Clone, Debug)]
pub struct Range {
    pub name: String,
    pub values: Values,
}

#[derive(Clone, Debug)]
pub enum Values {
    Between(Formula, Formula),
    Among(Vec<Formula>),
    EntryOf(Formula),
    From(Formula),
}

pub fn commas(items: &[impl Display]) -> String {
    items
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(", ")
}

impl Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Formula::Numeral(value) if *value < 0 => write!(f, "({value})"),
            Formula::Numeral(value) => write!(f, "{value}"),
            Formula::Name(name) => write!(f, "{name}"),
            Formula::Infix(a, operator, b) => write!(f, "({a} {operator} {b})"),
            Formula::Not(inner) => write!(f, "(not {inner})"),
            Formula::If(parts) => {
                write!(f, "(if {} then {} else {})", parts[0], parts[1], parts[2])
            }
            Formula::Call(name, arguments) => write!(f, "{name}({})", commas(arguments)),
            Formula::Over(word, ranges, body) => write!(f, "({word} {}: {body})", commas(ranges)),
            Formula::Mex(members, ranges, _) if ranges.is_empty() => {
                write!(f, "mex {{{}}}", commas(members))
            }
            Formula::Mex(members, ranges, condition) => {
                write!(
                    f,
                    "mex {{{} for {} where {condition}}}",
                    commas(members),
                    commas(ranges)
                )
            }
            Formula::List(entries) => write!(f, "[{}]", commas(entries)),
            Formula::ListOver(entry, range) => write!(f, "[{entry} for {range}]"),
            Formula::Entry(list, index) => write!(f, "{list}[{index}]"),
            Formula::Replace(list, changes) => {
                let changes: Vec<_> = changes
                    .iter()
                    .map(|(index, entry)| format!("{index} := {entry}"))
                    .collect();
                write!(f, "{list}[{}]", commas(&changes))
            }
        }
    }
}

impl Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = &self.name;
        match &self.values {
            Values::Between(low, high) => write!(f, "{low} <= {name} <= {high}"),
            Values::Among(members) => write!(f, "{name} in {{{}}}", commas(members)),
            Values::EntryOf(list) => write!(f, "{name} in {list}"),
            Values::From(low) => write!(f, "{name} >= {low}"),
        }
    }
}

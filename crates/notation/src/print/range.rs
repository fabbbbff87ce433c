//! Prints ranges and the forms over them, and names their variables.

use super::term::operands;
use super::{Bound, Printed, Printer};
use crate::level::Level;
use crate::token::is_new_word;
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::syntax::Grammar;
use mexcheck_language::tree::{
    Collection, Collector, Condition, Range, Term, TermKind, Values, Var,
};

/// One end of a range.
struct End {
    text: String,
    /// `=` if the end belongs to the range, and otherwise nothing.
    or_equal: &'static str,
}

impl Printer<'_> {
    pub(super) fn name(&self, var: Var) -> String {
        match self.bound.iter().rfind(|bound| bound.var == var) {
            Some(bound) => bound.name.clone(),
            None => match self.scope.names().get(var) {
                Some(name) => name.clone(),
                None => format!("v{var}"),
            },
        }
    }

    /// The grammar allows no shadowing, and a variable from inside a `let` may have a name that is taken here.
    pub(super) fn bind(&mut self, var: Var) -> String {
        let wanted = self.scope.names().get(var).map_or("i", String::as_str);
        let mut name = wanted.replace('[', "_");
        name.retain(|character| character.is_ascii_alphanumeric() || character == '_');
        if !name.starts_with(|first: char| !first.is_ascii_digit()) || name.len() > 200 {
            name = "i".into();
        }
        let stem = name.trim_end_matches('_').to_owned();
        if self.is_taken(&name, var) {
            name.push('_');
        }
        let mut number = 0;
        while self.is_taken(&name, var) {
            number += 1;
            name = format!("{stem}_{number}");
        }
        self.bound.push(Bound {
            var,
            name: name.clone(),
        });
        name
    }

    fn is_taken(&self, name: &str, var: Var) -> bool {
        let names_it = |other: &str| other.split('[').next() == Some(name);
        let mut variables = self.scope.names().iter().enumerate();
        self.bound.iter().any(|bound| bound.name == name)
            || self.given.iter().any(|given| given == name)
            || (self.scope.grammar() != Grammar::First && is_new_word(name))
            || !self.scope.is_free_name(name)
            || variables.any(|(other, its_name)| other != var && names_it(its_name))
    }

    /// The term `t + 1` or `t - 1`, as asked, is the strict end `t`.
    fn end(&mut self, term: &Term, step: Binary) -> End {
        let strict = operands(term, step).filter(|[_, one]| one.as_number() == Some(1));
        End {
            text: self
                .term(strict.map_or(term, |[end, _]| end))
                .at(Level::Bitwise),
            or_equal: if strict.is_some() { "" } else { "=" },
        }
    }

    /// Its variable stays bound until the caller is done with the form.
    fn range(&mut self, word: &str, range: &Range) -> String {
        match &range.values {
            Values::Among(members) if members.is_empty() => {
                format!("1 <= {} <= 0", self.bind(range.var))
            }
            Values::Among(members) => {
                let members = self.terms(members);
                format!("{} in {{{members}}}", self.bind(range.var))
            }
            Values::From(low) if low.as_number() == Some(0) => self.bind(range.var),
            Values::From(low) => {
                let low = self.end(low, Binary::Add);
                format!("{} >{} {}", self.bind(range.var), low.or_equal, low.text)
            }
            Values::Between(low, high) => {
                let mut low = self.end(low, Binary::Add);
                let high = self.end(high, Binary::Sub);
                // `least - 1` would be a difference.
                if word == "least" && low.text.starts_with('-') {
                    low.text = format!("({})", low.text);
                }
                let name = self.bind(range.var);
                format!(
                    "{} <{} {name} <{} {}",
                    low.text, low.or_equal, high.or_equal, high.text
                )
            }
        }
    }

    fn ranges(&mut self, word: &str, ranges: &[Range]) -> String {
        let texts: Vec<String> = ranges.iter().map(|range| self.range(word, range)).collect();
        texts.join(", ")
    }

    pub(super) fn condition_over(
        &mut self,
        word: &str,
        range: &Range,
        body: &Condition,
    ) -> Printed {
        let range = self.range(word, range);
        let body = self.condition(body).text;
        self.bound.pop();
        Printed::new(format!("{word} {range}: {body}"), Level::Loosest)
    }

    pub(super) fn term_over(&mut self, word: &str, ranges: &[Range], body: &Term) -> Printed {
        if ranges.is_empty() {
            return self.term(body);
        }
        let outer = self.bound.len();
        let ranges = self.ranges(word, ranges);
        let body = self.term(body).text;
        self.bound.truncate(outer);
        Printed::new(format!("{word} {ranges}: {body}"), Level::Loosest)
    }

    pub(super) fn collection(&mut self, collection: &Collection) -> Printed {
        let op = match collection.collector {
            Collector::Mex => return self.mex(collection),
            Collector::Code => return self.code(collection),
            Collector::Xor => Binary::Xor,
            Collector::Min => Binary::Min,
            Collector::Max => Binary::Max,
        };
        self.term_over(op.name(), &collection.ranges, &one_member(collection, op))
    }

    /// A code has one range and one member.
    fn code(&mut self, collection: &Collection) -> Printed {
        let outer = self.bound.len();
        let ranges = self.ranges("code", &collection.ranges);
        let entry = self.terms(&collection.members);
        self.bound.truncate(outer);
        Printed::new(format!("[{entry} for {ranges}]"), Level::Atom)
    }

    fn mex(&mut self, collection: &Collection) -> Printed {
        let is_filtered = collection.condition.as_truth() != Some(true);
        if collection.ranges.is_empty() && is_filtered {
            let whole = Collection {
                condition: Condition::truth(true),
                ..collection.clone()
            };
            let branches = [self.mex(&whole), Printed::new("0", Level::Atom)];
            return self.if_else(&collection.condition, branches);
        }
        let outer = self.bound.len();
        let ranges = self.ranges("mex", &collection.ranges);
        let mut text = self.terms(&collection.members);
        if collection.members.is_empty() {
            // A set has a member, and this one is no natural number.
            text += "-1";
        }
        if !collection.ranges.is_empty() {
            text += &format!(" for {ranges}");
        }
        if is_filtered {
            text += &format!(" where {}", self.condition(&collection.condition).text);
        }
        self.bound.truncate(outer);
        Printed::new(format!("mex {{{text}}}"), Level::Atom)
    }
}

/// `xor`, `min` and `max` take one term and no condition, so this term stands for the members and the condition.
fn one_member(collection: &Collection, op: Binary) -> Term {
    let undefined = Term::binary(Binary::Div, Term::number(0), Term::number(0));
    let of_nothing = if op == Binary::Xor {
        Term::number(0)
    } else {
        undefined
    };
    let members = collection.members.iter().cloned();
    let combined = members
        .reduce(|so_far, member| Term::binary(op, so_far, member))
        .unwrap_or(of_nothing.clone());
    if collection.condition.as_truth() == Some(true) {
        return combined;
    }
    let harmless = if op == Binary::Xor || collection.ranges.is_empty() {
        of_nothing
    } else {
        at_first_choice(collection, &combined)
    };
    Term::if_else(collection.condition.clone(), combined, harmless)
}

/// The term at the first choice that satisfies the condition. It is undefined if there is none.
fn at_first_choice(collection: &Collection, term: &Term) -> Term {
    let mut ranges = Vec::new();
    for (index, range) in collection.ranges.iter().enumerate() {
        let later = &collection.ranges[index + 1..];
        let can_be_completed = Condition::exists(later, collection.condition.clone());
        let first = Term::new(TermKind::Least(range.clone(), can_be_completed));
        ranges.push(Range {
            var: range.var,
            values: Values::Among(vec![first]),
        });
    }
    Term::new(TermKind::Collect(Collection {
        collector: Collector::Min,
        ranges,
        condition: Condition::truth(true),
        members: vec![term.clone()],
    }))
}

//! Ranges.

use super::comparison::{components, components_of_length};
use super::recognise::numeral;
use super::{Tokens, Writer, fill, join};
use crate::excerpt::spaced_out;
use crate::fault::{Fault, Result};
use crate::level::Level;
use crate::token::Token;
use crate::tree::{Kind, Node};
use crate::warning::Doubt;
use std::collections::HashSet;

/// The checker has no range over tuples. So each component runs over all its values, and a filter keeps the tuples.
pub(super) struct Ranges {
    pub tokens: Tokens,
    /// It may stand beside an `and`.
    pub filter: Option<Tokens>,
    /// How many ranges the checker sees.
    pub count: usize,
}

/// How a range over tuples is written.
#[derive(Clone, Copy, PartialEq)]
enum Tuples {
    /// By a filter, unless a later range depends on the tuple: its ends need not be defined at what the filter rejects.
    Filtered,
    /// The same, but always by a filter if two members of the set may be equal.
    EachOnce,
    /// A further range counts through the set. A tuple that is listed twice is then met twice.
    Indexed,
}

impl Tuples {
    fn needs_index(self, names: &[&Node], set: &Node, later: &[&Node]) -> bool {
        let is_used_later = || later.iter().any(|range| mentions(range, names));
        match self {
            Tuples::Filtered => is_used_later(),
            Tuples::EachOnce => is_used_later() && has_distinct_numerals(set),
            Tuples::Indexed => true,
        }
    }
}

fn mentions(range: &Node, names: &[&Node]) -> bool {
    let is_name = |token: &&Token| names.iter().any(|name| name.word() == token.text);
    range.leaves().iter().any(is_name)
}

/// Whether the members of the set are tuples of numerals, of which no two are equal.
fn has_distinct_numerals(set: &Node) -> bool {
    let mut seen = HashSet::new();
    set.children().into_iter().all(|member| {
        let values: Option<Vec<i128>> = components(member).into_iter().map(numeral).collect();
        values.is_some_and(|values| seen.insert(values))
    })
}

impl<'t> Writer<'t> {
    pub(super) fn ranges(&mut self, node: &'t Node) -> Result<Ranges> {
        self.all_ranges(node, Tuples::Filtered)
    }

    /// For `sum`, `count` and `xor`, where it matters how often a choice is met.
    pub(super) fn ranges_without_repeats(&mut self, node: &'t Node) -> Result<Ranges> {
        self.all_ranges(node, Tuples::EachOnce)
    }

    /// For `min` and `max`, where no value could stand in for a choice that a filter rejects.
    pub(super) fn ranges_without_filter(&mut self, node: &'t Node) -> Result<Ranges> {
        self.all_ranges(node, Tuples::Indexed)
    }

    fn all_ranges(&mut self, node: &'t Node, tuples: Tuples) -> Result<Ranges> {
        let mut ranges = Vec::new();
        let mut filters = Vec::new();
        let typed = node.children();
        for (place, range) in typed.iter().copied().enumerate() {
            let children = range.children();
            match range.kind {
                Kind::Between => ranges.extend(self.between(range)?),
                Kind::Below => {
                    ranges.push(fill(range, "0 <= _", [self.copy(range, Level::Bitwise)?]))
                }
                Kind::Unbounded if range.parts.len() == 1 => {
                    ranges.push(self.bare(range, typed.get(place + 1).copied())?)
                }
                Kind::Unbounded => ranges.push(self.unbounded(range)?),
                Kind::Limits => {
                    let operands = [
                        self.operand(children[1], Level::Bitwise)?,
                        self.expression(children[0])?,
                        self.operand(children[2], Level::Bitwise)?,
                    ];
                    ranges.push(fill(range, "_ <= _ <= _", operands));
                }
                _ => {
                    let (names, set) = (children[0].children(), self.resolved(children[1]));
                    if let [name] = names[..] {
                        self.warn_of_interval(set);
                        let name = self.expression(name)?;
                        ranges.push(self.within(range, name, set)?.tokens);
                    } else if tuples.needs_index(&names, set, &typed[place + 1..]) {
                        ranges.extend(self.by_index(range, &names, set)?);
                    } else {
                        ranges.extend(self.each_component(range, &names, set)?);
                        filters.push(self.among_tuples(range, &names, set)?.at(Level::And, range));
                    }
                }
            }
        }
        Ok(Ranges {
            count: ranges.len(),
            tokens: join(node, ranges, ","),
            filter: (!filters.is_empty()).then(|| join(node, filters, "and")),
        })
    }

    /// A paper's `p, q >= 1`, `a, b < n` or `a, b in S` bounds both names, which no paper means by `m, i < m`. So such a
    /// first name gets a warning, and a bound of its own in the statement.
    fn bare(&mut self, bare: &'t Node, next: Option<&Node>) -> Result<Tokens> {
        let name = self.copy(bare, Level::Bitwise)?;
        let Some(next) = next.filter(|next| !mentions(next, &bare.children())) else {
            return Ok(name);
        };
        let starts_with_name = [Kind::NewName, Kind::NewNames].contains(&next.children()[0].kind);
        match next.leaves()[..] {
            [second, relation, ..] if starts_with_name && second.is_word() => {
                let doubt = Doubt::BareBeforeBound {
                    first: self.text[bare.place.clone()].into(),
                    second: self.text[second.place.clone()].into(),
                    bound: self.text[relation.place.start..next.place.end].into(),
                };
                self.warnings
                    .push(doubt.at(&(bare.place.start..next.place.end)));
                Ok(fill(bare, "_ >= 0", [name]))
            }
            _ => Ok(name),
        }
    }

    /// A paper's `s in [1, 3]` includes 2.
    fn warn_of_interval(&mut self, set: &Node) {
        if set.kind == Kind::Entries
            && let [list] = set.children()[..]
            && list.kind == Kind::List
            && let [low, high] = list.children()[..]
        {
            let [low, high] = [low, high].map(|end| self.text[end.place.clone()].into());
            self.warnings
                .push(Doubt::PairInBrackets { low, high }.at(&set.place));
        }
    }

    /// `1 <= m` is `m >= 1`.
    fn unbounded(&mut self, node: &'t Node) -> Result<Tokens> {
        if !node.word().starts_with('<') {
            return self.copy(node, Level::Bitwise);
        }
        let sides = node.children();
        let operands = [
            self.expression(sides[1])?,
            self.in_place(sides[0], Level::Bitwise)?,
        ];
        Ok(fill(
            node,
            &format!("_ {} _", node.word().replace('<', ">")),
            operands,
        ))
    }

    /// One range for each name. In `0 <= a < b <= n`, both names have the upper bound n.
    fn between(&mut self, node: &'t Node) -> Result<Vec<Tokens>> {
        let mut terms = node.children();
        let rising = |relation: &Token| {
            vec![Token::made(
                &relation.text.replace('>', "<"),
                &relation.place,
            )]
        };
        let mut relations: Vec<Tokens> = node.tokens().into_iter().map(rising).collect();
        if node.word().starts_with('>') {
            terms.reverse();
            relations.reverse();
        }
        let last = relations.len() - 1;
        let mut ranges = Vec::new();
        for index in 0..last {
            let low = self.in_place(terms[index], Level::Bitwise)?;
            let name = self.expression(terms[index + 1])?;
            let high = self.in_place(terms[last + 1], Level::Bitwise)?;
            ranges.push(
                [
                    low,
                    relations[index].clone(),
                    name,
                    relations[last].clone(),
                    high,
                ]
                .concat(),
            );
        }
        Ok(ranges)
    }

    fn each_component(
        &mut self,
        node: &Node,
        names: &[&'t Node],
        set: &'t Node,
    ) -> Result<Vec<Tokens>> {
        let members = tuples_in(node, set, names.len())?;
        let mut ranges = Vec::new();
        for (index, name) in names.iter().enumerate() {
            let mut seen = HashSet::new();
            let mut values = Vec::new();
            for member in &members {
                let value = self.expression(member[index])?;
                if seen.insert(spaced_out(&value)) {
                    values.push(value);
                }
            }
            ranges.push(fill(
                node,
                "_ in { _ }",
                [self.expression(name)?, join(node, values, ",")],
            ));
        }
        Ok(ranges)
    }

    /// `1 <= tuple <= 2, a in {[1, 2][tuple]}, b in {[2, 1][tuple]}`
    fn by_index(&mut self, node: &Node, names: &[&'t Node], set: &'t Node) -> Result<Vec<Tokens>> {
        let members = tuples_in(node, set, names.len())?;
        let index = self.names.unused("tuple").nth(self.tuple_indices);
        let index = index.expect("the unused names have no end");
        self.tuple_indices += 1;
        let mut ranges = vec![fill(
            node,
            &format!("1 <= {index} <= {}", members.len()),
            [],
        )];
        for (place, name) in names.iter().enumerate() {
            let values: Vec<&Node> = members.iter().map(|member| member[place]).collect();
            let operands = [self.expression(name)?, self.list(node, &values)?];
            ranges.push(fill(
                node,
                &format!("_ in {{ [ _ ] [ {index} ] }}"),
                operands,
            ));
        }
        Ok(ranges)
    }
}

/// The components of each member of the set that a range runs over.
fn tuples_in<'t>(range: &Node, set: &'t Node, length: usize) -> Result<Vec<Vec<&'t Node>>> {
    if set.kind != Kind::Listed {
        return Err(Fault::Tuple.at(&range.place));
    }
    let members = set.children().into_iter();
    members
        .map(|member| components_of_length(member, length))
        .collect()
}

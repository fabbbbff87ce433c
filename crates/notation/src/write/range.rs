//! Ranges.

use super::comparison::components_of_length;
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
    Filtered,
    /// A further range counts through the set. A tuple that is listed twice is then met twice.
    Indexed,
}

impl<'t> Writer<'t> {
    pub(super) fn ranges(&mut self, node: &'t Node) -> Result<Ranges> {
        self.all_ranges(node, Tuples::Filtered)
    }

    /// For `min` and `max`, where no value could stand in for a choice that a filter rejects.
    pub(super) fn ranges_without_filter(&mut self, node: &'t Node) -> Result<Ranges> {
        self.all_ranges(node, Tuples::Indexed)
    }

    fn all_ranges(&mut self, node: &'t Node, tuples: Tuples) -> Result<Ranges> {
        self.warn_of_shared_bound(node);
        let mut ranges = Vec::new();
        let mut filters = Vec::new();
        for range in node.children() {
            let children = range.children();
            match range.kind {
                Kind::Between => ranges.extend(self.between(range)?),
                Kind::Below => {
                    ranges.push(fill(range, "0 <= _", [self.copy(range, Level::Bitwise)?]))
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
                        let name = self.expression(name)?;
                        ranges.push(self.within(range, name, set)?.tokens);
                    } else if tuples == Tuples::Indexed {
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

    /// A paper's `p, q >= 1` bounds both names.
    fn warn_of_shared_bound(&mut self, ranges: &Node) {
        for pair in ranges.children().windows(2) {
            let [bare, next] = [pair[0], pair[1]];
            let is_bare = bare.kind == Kind::Unbounded && bare.parts.len() == 1;
            if is_bare && next.kind == Kind::Unbounded && next.word().starts_with('>') {
                let [first, second] = [bare, next].map(|range| range.children()[0].word().into());
                let doubt = Doubt::BareBeforeBound { first, second };
                self.warnings
                    .push(doubt.at(&(bare.place.start..next.place.end)));
            }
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

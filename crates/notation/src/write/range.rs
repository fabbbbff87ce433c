//! Ranges, and the quantifiers that run over them.

use super::comparison::components_of_length;
use super::{Tokens, Writer, Written, fill, join};
use crate::excerpt::spaced_out;
use crate::fault::{Fault, Result};
use crate::level::Level;
use crate::token::Token;
use crate::tree::{Kind, Node};
use std::collections::HashSet;

/// The checker has no range over tuples. So each component runs over all its values, and a filter keeps the tuples.
pub(super) struct Ranges {
    pub tokens: Tokens,
    /// It may stand beside an `and`.
    pub filter: Option<Tokens>,
}

impl<'t> Writer<'t> {
    pub(super) fn ranges(&mut self, node: &'t Node) -> Result<Ranges> {
        let mut ranges = Vec::new();
        let mut filters = Vec::new();
        for range in node.children() {
            let children = range.children();
            match range.kind {
                Kind::Between => ranges.extend(self.between(range)?),
                Kind::Below => {
                    ranges.push(fill(range, "0 <= _", [self.copy(range, Level::Bitwise)?]))
                }
                _ => {
                    let (names, set) = (children[0].children(), self.resolved(children[1]));
                    if let [name] = names[..] {
                        let name = self.expression(name)?;
                        ranges.push(self.within(range, name, set)?.tokens);
                    } else {
                        ranges.extend(self.each_component(range, &names, set)?);
                        filters.push(self.among_tuples(range, &names, set)?.at(Level::And, range));
                    }
                }
            }
        }
        let filter = (!filters.is_empty()).then(|| join(node, filters, "and"));
        Ok(Ranges {
            tokens: join(node, ranges, ","),
            filter,
        })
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
        if set.kind != Kind::Listed {
            return Err(Fault::Tuple.at(&node.place));
        }
        let members = set
            .children()
            .into_iter()
            .map(|member| components_of_length(member, names.len()));
        let members = members.collect::<Result<Vec<_>>>()?;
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

    pub(super) fn quantifier(&mut self, node: &'t Node) -> Result<Written> {
        let children = node.children();
        let (ranges, body) = (self.ranges(children[0])?, children[1]);
        let word = node.word();
        if word != "sum" {
            self.refuse_bar(body)?;
        }
        let body = match (ranges.filter, word) {
            (None, _) => self.expression(body)?,
            (Some(filter), "sum") => {
                fill(node, "if _ then _ else 0", [filter, self.expression(body)?])
            }
            (Some(filter), "all") => fill(
                node,
                "_ implies _",
                [filter, self.operand(body, Level::Implies)?],
            ),
            (Some(filter), _) => fill(node, "_ and _", [filter, self.operand(body, Level::And)?]),
        };
        Ok(Written::form(
            node,
            Level::Loosest,
            &format!("{word} _ : _"),
            [ranges.tokens, body],
        ))
    }
}

//! Sets, and the conditions `in` and `not in`.

use super::comparison::{components, components_of_length, junction};
use super::dots::{Dotted, dotted};
use super::{Tokens, Writer, Written, fill, join};
use crate::fault::{Fault, Result};
use crate::level::Level;
use crate::tree::{Kind, Node};

impl<'t> Writer<'t> {
    /// The set itself, if the node is its name.
    pub(super) fn resolved(&self, set: &'t Node) -> &'t Node {
        if set.kind == Kind::SetName {
            self.sets[set.word()]
        } else {
            set
        }
    }

    /// A set is written out wherever it is used. Doing so once here finds the errors of one that is never used.
    pub(super) fn name_set(&mut self, declaration: &'t Node) -> Result<()> {
        let children = declaration.children();
        let (name, set) = (children[0], children[2]);
        if set.kind == Kind::Entries {
            return Err(Fault::NoSet.at(&set.place));
        }
        if set.kind == Kind::Interval {
            dotted(set)?;
        }
        for member in set.children() {
            self.list(member, &components(member))?;
        }
        self.sets.insert(name.word(), set);
        Ok(())
    }

    pub(super) fn membership(&mut self, node: &'t Node) -> Result<Written> {
        let sides = node.children();
        let (element, set) = (sides[0], self.resolved(sides[1]));
        if set.kind == Kind::Entries {
            return Err(Fault::ListAsSet.at(&set.place));
        }
        let written = if set.kind == Kind::Outcomes {
            self.outcome(node, element, set)?
        } else if set.kind == Kind::Listed && element.kind == Kind::Tuple {
            self.among_tuples(node, &element.children(), set)?
        } else {
            let element = self.in_place(element, Level::Bitwise)?;
            self.within(node, element, set)?
        };
        if node.word() == "in" {
            return Ok(written);
        }
        Ok(Written::form(
            node,
            Level::Not,
            "not _",
            [written.at(Level::Atom, node)],
        ))
    }

    /// That a number is in a set. This has the same text as a condition and as a range.
    pub(super) fn within(
        &mut self,
        node: &Node,
        element: Tokens,
        set: &'t Node,
    ) -> Result<Written> {
        match set.kind {
            Kind::Listed => {
                let mut tokens = Written::form(node, Level::Comparison, "_ in", [element]).tokens;
                tokens.extend(self.copy(set, Level::Loosest)?);
                Ok(Written {
                    tokens,
                    level: Level::Comparison,
                })
            }
            Kind::Interval => match dotted(set)? {
                Dotted::Between { low, high } => {
                    let operands = [
                        self.operand(low, Level::Bitwise)?,
                        element,
                        self.operand(high, Level::Bitwise)?,
                    ];
                    Ok(Written::form(
                        node,
                        Level::Comparison,
                        "_ <= _ <= _",
                        operands,
                    ))
                }
                Dotted::Progression(values) => {
                    self.nodes += values.len();
                    let members = values
                        .iter()
                        .map(|value| fill(set, &value.to_string(), []))
                        .collect();
                    Ok(Written::form(
                        node,
                        Level::Comparison,
                        "_ in { _ }",
                        [element, join(set, members, ",")],
                    ))
                }
            },
            Kind::Entries => {
                let list = self.operand(set.children()[0], Level::Atom)?;
                Ok(Written::form(
                    node,
                    Level::Comparison,
                    "_ in _",
                    [element, list],
                ))
            }
            _ => Err(Fault::NoSet.at(&set.place)),
        }
    }

    /// `(x, y) ∈ 𝒫`
    fn outcome(&mut self, node: &Node, position: &'t Node, set: &Node) -> Result<Written> {
        let typed = &self.text[set.place.clone()];
        let is_script = typed.contains(['𝒩', '𝓝', '\\']);
        if set.word() == "N" && position.kind != Kind::Tuple && !is_script {
            return Err(
                Fault::NaturalsOrOutcome(self.shown(position, Level::Loosest)?).at(&set.place),
            );
        }
        let coordinates = self.list(node, &components(position.ungrouped()))?;
        Ok(Written::form(
            node,
            Level::Atom,
            &format!("{} ( _ )", set.word()),
            [coordinates],
        ))
    }

    /// That the terms are the components of one of the set's members.
    pub(super) fn among_tuples(
        &mut self,
        node: &Node,
        terms: &[&'t Node],
        set: &'t Node,
    ) -> Result<Written> {
        let mut cases = Vec::new();
        for member in set.children() {
            let mut equations = Vec::new();
            for (term, value) in terms.iter().zip(components_of_length(member, terms.len())?) {
                equations.push(self.equation(node, [term, value], "=")?);
            }
            cases.push(junction(node, equations, Level::And).at(Level::Comparison, node));
        }
        Ok(junction(node, cases, Level::Or))
    }
}

//! Sets, and the conditions `in` and `not in`.

use super::comparison::{components, components_of_length, junction, numeral};
use super::{Tokens, Writer, Written};
use crate::fault::{Fault, Result};
use crate::print::Level;
use crate::tree::{Kind, Node};

/// A term as some tokens plus a constant, so that `k + 2` can be seen to follow `k + 1`.
struct Shifted<'n> {
    base: Vec<&'n str>,
    shift: i128,
}

impl Shifted<'_> {
    fn of(term: &Node) -> Shifted<'_> {
        if let Some(shift) = numeral(term) {
            return Shifted {
                base: Vec::new(),
                shift,
            };
        }
        let mut base: Vec<&str> = term
            .leaves()
            .iter()
            .map(|token| token.text.as_str())
            .collect();
        let last = term
            .children()
            .last()
            .filter(|last| last.kind == Kind::Numeral)
            .and_then(|last| numeral(last));
        let Some(size) = last.filter(|_| term.kind == Kind::Sum) else {
            return Shifted { base, shift: 0 };
        };
        base.pop();
        let shift = if base.pop() == Some("-") { -size } else { size };
        Shifted { base, shift }
    }

    fn is_followed_by(&self, next: &Shifted) -> bool {
        self.base == next.base && self.shift.checked_add(1) == Some(next.shift)
    }
}

/// The first and the last member of a set with dots. The others must bear out that it rises in steps of 1.
fn ends(interval: &Node) -> Result<[&Node; 2]> {
    let members = interval.children();
    let tokens = interval.tokens();
    let dots = &tokens
        .iter()
        .find(|token| token.text == "…")
        .expect("an interval has dots")
        .place;
    let (before, after) =
        members.split_at(members.partition_point(|member| member.place.start < dots.start));
    let (Some(first), Some(last)) = (before.first(), after.last()) else {
        return Err(Fault::Dots.at(&interval.place));
    };
    let mut neighbours = before.windows(2).chain(after.windows(2));
    let has_steps_of_one =
        neighbours.all(|pair| Shifted::of(pair[0]).is_followed_by(&Shifted::of(pair[1])));
    let (low, high) = (Shifted::of(first), Shifted::of(last));
    let falls = if low.base == high.base {
        high.shift < low.shift
    } else {
        high.base.is_empty() && high.shift <= 1
    };
    // `{1, 2, ..., 2ᵏ}` may hold only the powers.
    let may_double = before.len() == 2
        && low.base.is_empty()
        && low.shift == 1
        && (last.kind == Kind::Power || last.word() == "pow");
    if !has_steps_of_one || falls || may_double {
        return Err(Fault::Dots.at(&interval.place));
    }
    Ok([first, last])
}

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
        if set.kind == Kind::Interval {
            ends(set)?;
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
            Kind::Interval => {
                let [low, high] = ends(set)?;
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

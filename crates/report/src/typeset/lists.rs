//! Lists: their entries, replacement, and the lists that a position is made of.

use super::Typesetter;
use super::position::{Component, Entries, Position};
use super::symbols::{big_operator, operator, such_that};
use crate::math::Math;
use crate::sign::Sign;
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::syntax::{self, Binder, Expression, Form, Range, Subscript};

/// A list of at most so many coordinates is written without dots.
const SHORT_LIST: Int = 4;

impl Typesetter {
    pub fn position(&mut self, written: &[syntax::Component]) -> Position {
        let mut components = Vec::new();
        for component in written {
            let name = self.name(component.name.as_str());
            components.push(Component {
                name: component.name.as_str().into(),
                is_list: component.length.is_some(),
                entries: match &component.length {
                    Some(length) => self.entries(name, length),
                    None => Entries::Each(vec![name]),
                },
            });
        }
        Position { components }
    }

    /// The position of an octal game, which the checker calls `n`.
    pub fn heap(&self) -> Position {
        let heap = Component {
            name: "n".into(),
            is_list: false,
            entries: Entries::Each(vec![self.name("n")]),
        };
        Position {
            components: vec![heap],
        }
    }

    fn entries(&mut self, list: Math, length: &Expression) -> Entries {
        let entry = |index: Int| list.clone().with_subscript(Math::number(index));
        match length.form {
            Form::Numeral(length) if length <= SHORT_LIST => {
                Entries::Each((1..=length).map(entry).collect())
            }
            _ => Entries::WithDots {
                first: entry(1),
                last: list.clone().with_subscript(self.expression(length)),
            },
        }
    }

    /// Brings the coordinates into scope.
    pub fn enter_position(&mut self, position: &Position) {
        self.position = Some(position.clone());
    }

    pub fn leave_position(&mut self) {
        self.position = None;
    }

    /// The argument of a `let` counts as a list, since only a call decides what it is.
    pub(super) fn may_be_list(&self, expression: &Expression) -> bool {
        match &expression.form {
            Form::List(_) | Form::ListOver(..) => true,
            Form::Subscripted(_, subscripts) => {
                matches!(subscripts.last(), Some(Subscript::Replace(_)))
            }
            Form::Parenthesized(inner) => self.may_be_list(inner),
            Form::If(_, yes, no) => self.may_be_list(yes) && self.may_be_list(no),
            Form::Name(name, _) => {
                let name = name.as_str();
                let mut coordinates = self.position.iter().flat_map(Position::lists);
                self.list_names.contains(name)
                    || coordinates.any(|(list, _)| list == name)
                    || (name == "sorted" && self.is_built_in(name))
            }
            _ => false,
        }
    }

    /// In parentheses. A list that is the only argument brings its own.
    pub fn arguments(&mut self, arguments: &[Expression]) -> Math {
        match arguments {
            [only] if matches!(only.form, Form::List(_) | Form::ListOver(..)) => {
                self.expression(only)
            }
            _ => Math::tuple(self.each(arguments)),
        }
    }

    /// A list that stands alone. Only an `if` has no visible end.
    pub fn as_list(&mut self, list: &Expression) -> Math {
        match list.form {
            Form::If(..) => self.as_unit(list),
            _ => self.expression(list),
        }
    }

    pub(super) fn list_over(&mut self, entry: &Expression, range: &Range) -> Math {
        self.expression(entry)
            .then(such_that())
            .then(self.range(range))
            .parenthesized()
            .using(Sign::ListOverRange)
    }

    pub(super) fn subscripted(&mut self, list: &Expression, subscripts: &[Subscript]) -> Math {
        let mut math = self.expression(list);
        for subscript in subscripts {
            math = match subscript {
                Subscript::Entry(index) => math
                    .with_subscript(self.expression(index))
                    .using(Sign::Entry),
                Subscript::Replace(changes) => math.then(self.replacement(changes)),
            };
        }
        math
    }

    fn replacement(&mut self, changes: &[(Expression, Expression)]) -> Math {
        let mut items = Vec::new();
        for (index, entry) in changes {
            let index = self.expression(index);
            let arrow = Math::new(" ↦ ", r" \mapsto ");
            items.push(index.then(arrow).then(self.expression(entry)));
        }
        Math::with_commas(items)
            .in_brackets()
            .using(Sign::Replacement)
    }

    /// `sum(L)`, `xor(L)`, `min(L)` or `max(L)`. A list of coordinates is written out, as in x₁ ⊕ ⋯ ⊕ xₙ.
    pub(super) fn over_entries(&mut self, function: &str, list: &Expression) -> Math {
        let argument = self.arguments(std::slice::from_ref(list));
        let chain = |entries: &Entries, op: Binary| {
            Math::joined(entries.items(Math::new("⋯", r"\cdots ")), &operator(op))
        };
        match (function, self.coordinates_named(list)) {
            ("sum", Some(entries)) => chain(entries, Binary::Add),
            ("xor", Some(entries)) => chain(entries, Binary::Xor).using(Sign::NimSum),
            (_, Some(entries)) => {
                Math::upright(function).then(Math::tuple(entries.items_of_tuple()))
            }
            ("sum", None) => big_operator(Binder::Sum)
                .then(argument)
                .using(Sign::SumOfList),
            ("xor", None) => big_operator(Binder::Xor).then(argument),
            (_, None) => Math::upright(function).then(argument),
        }
    }

    /// Whether this call is set as a chain of operators.
    pub(super) fn is_written_out(&self, expression: &Expression) -> bool {
        let Form::Name(function, Some(arguments)) = &expression.form else {
            return false;
        };
        ["sum", "xor"].contains(&function.as_str())
            && matches!(&arguments.items[..], [list] if self.coordinates_named(list).is_some())
    }

    fn coordinates_named(&self, list: &Expression) -> Option<&Entries> {
        match &list.form {
            Form::Name(name, None) => self.position.as_ref()?.entries_of(name.as_str()),
            _ => None,
        }
    }
}

//! Ranges, and the forms over them: quantifiers, big operators and sets.

use super::Typesetter;
use super::symbols::{big_operator, element_of, relation, such_that};
use crate::math::Math;
use crate::sign::Sign;
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::syntax::{Binder, Choice, Expression, Form, Range, RangeEnd, Relation, Set};

impl Typesetter {
    pub(super) fn over_ranges(
        &mut self,
        binder: Binder,
        ranges: &[Range],
        body: &Expression,
    ) -> Math {
        let ranges = match binder {
            Binder::Exists | Binder::All | Binder::Count => self.ranges_that_take_lists(ranges),
            _ => self.ranges(ranges),
        };
        match binder {
            Binder::Exists | Binder::All => big_operator(binder)
                .then(ranges)
                .then(Math::new(": ", r"\colon\allowbreak "))
                .then(self.expression(body)),
            Binder::Count | Binder::Least => {
                let choices = ranges.then(such_that()).then(self.expression(body));
                big_operator(binder).then(choices.in_braces())
            }
            Binder::Sum | Binder::Xor | Binder::Min | Binder::Max => big_operator(binder)
                .with_subscript(ranges)
                .then(Math::literal(" "))
                .then(self.after_big_operator(body)),
        }
    }

    /// In the grammar the body reaches as far as it can. In a paper it ends with the first product.
    fn after_big_operator(&mut self, body: &Expression) -> Math {
        let is_product = match &body.form {
            Form::Operations(..) => matches!(body.bare_operator(), Some(Binary::Mul | Binary::Div)),
            Form::Minus(_) | Form::If(..) => false,
            _ => true,
        };
        let math = self.operand(body);
        if is_product {
            math
        } else {
            math.parenthesized()
        }
    }

    pub(super) fn mex(&mut self, set: &Set) -> Math {
        let mut inside = Math::with_commas(self.each(&set.members));
        if !set.ranges.is_empty() {
            inside = inside.then(such_that()).then(self.ranges(&set.ranges));
        }
        if let Some(condition) = &set.condition {
            inside = inside
                .then(Math::word("with"))
                .then(self.expression(condition));
        }
        Math::upright("mex")
            .then(inside.in_braces())
            .using(Sign::Mex)
    }

    /// Those of a move, `exists`, `all` or `count`, whose ends may be lists.
    pub fn ranges_that_take_lists(&mut self, ranges: &[Range]) -> Math {
        let mut math = self.ranges(ranges);
        for range in ranges {
            if let Choice::Between(low, high) = &range.choice
                && !(low.strict || high.strict)
                && (self.may_be_list(&low.term) || self.may_be_list(&high.term))
            {
                math = math.using(Sign::RangeOfLists);
            }
        }
        math
    }

    fn ranges(&mut self, ranges: &[Range]) -> Math {
        let each = ranges.iter().map(|range| self.range(range)).collect();
        // A bare comma would bind more tightly than the relations beside it.
        Math::joined(each, &Math::new(", ", r",\;\allowbreak "))
    }

    pub(super) fn range(&mut self, range: &Range) -> Math {
        let name = self.name(range.name.as_str());
        match &range.choice {
            Choice::Between(low, high) => self
                .expression(&low.term)
                .then(rising(low))
                .then(name)
                .then(rising(high))
                .then(self.expression(&high.term)),
            Choice::Among(members) => name.then(element_of()).then(self.set(members)),
            Choice::EntryOf(list) => name
                .then(element_of())
                .then(self.expression(list))
                .using(Sign::EntriesOfList),
            Choice::From(None) => name
                .then(relation(Relation::AtLeast))
                .then(Math::number(0))
                .using(Sign::NoBound),
            Choice::From(Some(low)) => name
                .then(falling(low))
                .then(self.expression(&low.term))
                .using(Sign::NoBound),
        }
    }
}

fn rising(end: &RangeEnd) -> Math {
    relation(if end.strict {
        Relation::Less
    } else {
        Relation::AtMost
    })
}

fn falling(end: &RangeEnd) -> Math {
    relation(if end.strict {
        Relation::Greater
    } else {
        Relation::AtLeast
    })
}

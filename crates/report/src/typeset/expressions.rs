//! Operators, comparisons and connectives.

use super::Typesetter;
use super::symbols::{element_of, operator, relation};
use crate::math::Math;
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::syntax::{Binder, Expression, Form, Relation};

impl Typesetter {
    pub fn expression(&mut self, expression: &Expression) -> Math {
        match &expression.form {
            Form::Numeral(_) => Math::literal(expression.span.as_str()),
            Form::Name(name, None) => self.bare_name(name.as_str()),
            Form::Name(name, Some(arguments)) => self.call(name.as_str(), &arguments.items),
            Form::Parenthesized(inner) if is_set_in_braces(inner) => self.expression(inner),
            Form::Parenthesized(inner) => self.expression(inner).parenthesized(),
            Form::Minus(operand) => Math::minus_sign().then(self.operand(operand)),
            Form::Operations(first, rest) => self.operations(first, rest),
            Form::Comparisons(first, links) => self.comparisons(first, links),
            Form::In(element, members) => {
                let element = self.expression(element);
                element.then(element_of()).then(self.set(members))
            }
            Form::Not(operand) => Math::new("not ", r"\mbox{not }").then(self.expression(operand)),
            Form::And(operands) => Math::joined(self.each(operands), &Math::word("and")),
            Form::Or(operands) => Math::joined(self.each(operands), &Math::word("or")),
            Form::Implies(premise, conclusion) => self
                .expression(premise)
                .then(Math::new(" ⇒ ", r" \;\Longrightarrow\; "))
                .then(self.expression(conclusion)),
            Form::Iff(left, right) => self
                .expression(left)
                .then(Math::new(" ⇔ ", r" \;\Longleftrightarrow\; "))
                .then(self.expression(right)),
            Form::If(test, yes, no) => Math::new("if ", r"\mbox{if }")
                .then(self.expression(test))
                .then(Math::word("then"))
                .then(self.expression(yes))
                .then(Math::word("else"))
                .then(self.expression(no)),
            Form::Over(binder, ranges, body) => self.over_ranges(*binder, ranges, body),
            Form::Mex(set) => self.mex(set),
            Form::List(entries) => Math::tuple(self.each(entries)),
            Form::ListOver(entry, range) => self.list_over(entry, range),
            Form::Subscripted(list, subscripts) => self.subscripted(list, subscripts),
        }
    }

    pub(super) fn each(&mut self, expressions: &[Expression]) -> Vec<Math> {
        let each = expressions.iter().map(|each| self.expression(each));
        each.collect()
    }

    pub(super) fn set(&mut self, members: &[Expression]) -> Math {
        Math::with_commas(self.each(members)).in_braces()
    }

    /// The grammar has put parentheses wherever an operand needs them, but it takes `sum(x)` for one call.
    pub(super) fn operand(&mut self, operand: &Expression) -> Math {
        let math = self.expression(operand);
        if self.is_written_out(operand) {
            math.parenthesized()
        } else {
            math
        }
    }

    /// In parentheses, unless it is one sign or has them already.
    pub(super) fn as_unit(&mut self, expression: &Expression) -> Math {
        let math = self.expression(expression);
        if is_unit(expression) {
            math
        } else {
            math.parenthesized()
        }
    }

    /// `div` takes the whole product on its left, and the grammar lets no factor follow it.
    fn operations(&mut self, first: &Expression, rest: &[(Binary, Expression)]) -> Math {
        let mut math = self.operand(first);
        let mut is_numeral = matches!(first.form, Form::Numeral(_));
        for (op, written) in rest {
            let operand = self.operand(written);
            math = match op {
                Binary::Div => math.then(Math::literal("/")).then(operand).floor(),
                Binary::Mul if is_numeral && needs_no_dot(written, &operand) => math.then(operand),
                _ => math.then(operator(*op)).then(operand),
            };
            is_numeral = false;
        }
        math
    }

    fn comparisons(&mut self, first: &Expression, links: &[(Relation, Expression)]) -> Math {
        let mut math = self.expression(first);
        for (kind, written) in links {
            let mut right = self.expression(written);
            if self.remainders.contains(&written.span) {
                right = right.parenthesized();
            }
            math = math.then(relation(*kind)).then(right);
        }
        math
    }
}

pub(super) fn is_unit(expression: &Expression) -> bool {
    matches!(
        expression.form,
        Form::Numeral(_)
            | Form::Name(_, None)
            | Form::Parenthesized(_)
            | Form::List(_)
            | Form::ListOver(..)
            | Form::Subscripted(..)
    )
}

/// The grammar wants parentheses around these, to show where they end. Their braces show that as well.
fn is_set_in_braces(expression: &Expression) -> bool {
    matches!(
        expression.form,
        Form::Over(Binder::Count | Binder::Least, ..)
    )
}

/// Whether the factor can follow a numeral as in `2k` and `2(k + 1)`.
fn needs_no_dot(factor: &Expression, set: &Math) -> bool {
    match &factor.form {
        Form::Name(name, None) => name.as_str().len() == 1,
        Form::Subscripted(list, _) => needs_no_dot(list, set),
        _ => set.plain.starts_with('('),
    }
}

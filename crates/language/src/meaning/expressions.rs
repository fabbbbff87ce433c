//! The tree that each form of expression stands for. The format reference has the same table, under "Trees".

use super::codes::entry_of_code;
use super::reader::{Reader, condition, node, term};
use super::scope::Meaning;
use super::value::Value;
use crate::arithmetic::Binary;
use crate::error::Result;
use crate::span::Span;
use crate::syntax::{Expression, Form, Relation, Subscript};
use crate::tree::{Condition, ConditionKind, Term, TermKind};

impl Reader<'_> {
    pub fn form(&mut self, form: &Form, span: &Span) -> Result<Value> {
        match form {
            Form::Numeral(value) => term(TermKind::Number(*value), span),
            Form::Name(name, arguments) => self.name(name, arguments.as_ref(), span),
            Form::Parenthesized(inner) => self.value(inner),
            Form::Minus(operand) => self.minus(operand, span),
            Form::Operations(first, rest) => self.operations(first, rest),
            Form::Comparisons(first, links) => self.comparisons(first, links, span),
            Form::In(element, members) => self.membership(element, members, span),
            Form::Not(operand) => condition(ConditionKind::Not(self.condition(operand)?), span),
            Form::And(operands) => condition(ConditionKind::And(self.conditions(operands)?), span),
            Form::Or(operands) => condition(ConditionKind::Or(self.conditions(operands)?), span),
            Form::Implies(premise, conclusion) => self.implies(premise, conclusion, span),
            Form::Iff(a, b) => self.iff(a, b, span),
            Form::If(test, yes, no) => self.if_then_else(test, yes, no, span),
            Form::Over(binder, ranges, body) => self.over_ranges(*binder, ranges, body, span),
            Form::Mex(set) => self.mex(set, span),
            Form::List(entries) => self.written_list(entries, span),
            Form::ListOver(entry, range) => self.comprehension(entry, range, span),
            Form::Subscripted(list, subscripts) => self.subscripted(list, subscripts, span),
        }
    }

    fn minus(&mut self, operand: &Expression, span: &Span) -> Result<Value> {
        term(
            TermKind::Binary(Binary::Sub, Term::number(0), self.term(operand)?),
            span,
        )
    }

    fn operations(&mut self, first: &Expression, rest: &[(Binary, Expression)]) -> Result<Value> {
        let mut so_far = self.term(first)?;
        for (op, operand) in rest {
            let kind = TermKind::Binary(*op, so_far, self.term(operand)?);
            so_far = node(kind, &first.span.to(&operand.span))?;
        }
        Ok(Value::Term(so_far))
    }

    fn comparisons(
        &mut self,
        first: &Expression,
        links: &[(Relation, Expression)],
        span: &Span,
    ) -> Result<Value> {
        if let [(Relation::Equal, second)] = links
            && self.is_sorted_form_of(second, first)
        {
            let list = self.list(first)?;
            return condition(self.lists(span).is_rising(&list)?.kind().clone(), span);
        }
        let mut left = self.value(first)?;
        let mut conditions = Vec::new();
        for (relation, operand) in links {
            let right = self.value(operand)?;
            conditions.push(self.comparison(
                left,
                *relation,
                right.clone(),
                &first.span.to(&operand.span),
            )?);
            left = right;
        }
        if conditions.len() == 1 {
            return Ok(Value::Condition(conditions.remove(0)));
        }
        condition(ConditionKind::And(conditions), span)
    }

    /// Whether the one is the built-in `sorted` of the very text of the other.
    fn is_sorted_form_of(&self, sorted: &Expression, list: &Expression) -> bool {
        let Form::Name(name, Some(arguments)) = &sorted.form else {
            return false;
        };
        let is_same_text =
            matches!(&arguments.items[..], [only] if only.span.as_str() == list.span.as_str());
        name.as_str() == "sorted" && self.is_built_in(name) && is_same_text
    }

    /// Every comparison is written with `=`, `<=` and `not`.
    fn comparison(
        &mut self,
        left: Value,
        relation: Relation,
        right: Value,
        span: &Span,
    ) -> Result<Condition> {
        let plain = match (relation, left) {
            (Relation::Equal | Relation::Unequal, Value::List(left)) => {
                self.lists(span).equal(&left, &right.into_list()?)?
            }
            (Relation::Equal | Relation::Unequal, left) => {
                left.into_term()?.equals(&right.into_term()?)
            }
            (Relation::AtMost | Relation::Greater, left) => {
                left.into_term()?.at_most(&right.into_term()?)
            }
            (Relation::AtLeast | Relation::Less, left) => {
                let left = left.into_term()?;
                right.into_term()?.at_most(&left)
            }
        };
        let plain = node(plain.kind().clone(), span)?;
        match relation {
            Relation::Equal | Relation::AtMost | Relation::AtLeast => Ok(plain),
            Relation::Unequal | Relation::Greater | Relation::Less => {
                node(ConditionKind::Not(plain), span)
            }
        }
    }

    fn membership(
        &mut self,
        element: &Expression,
        members: &[Expression],
        span: &Span,
    ) -> Result<Value> {
        let element = self.term(element)?;
        let members = self.terms(members)?;
        let cases = members.iter().map(|member| element.equals(member));
        condition(ConditionKind::Or(cases.collect()), span)
    }

    fn implies(
        &mut self,
        premise: &Expression,
        conclusion: &Expression,
        span: &Span,
    ) -> Result<Value> {
        let cases = vec![!self.condition(premise)?, self.condition(conclusion)?];
        condition(ConditionKind::Or(cases), span)
    }

    fn iff(&mut self, a: &Expression, b: &Expression, span: &Span) -> Result<Value> {
        condition(
            ConditionKind::Iff(self.condition(a)?, self.condition(b)?),
            span,
        )
    }

    fn if_then_else(
        &mut self,
        test: &Expression,
        yes: &Expression,
        no: &Expression,
        span: &Span,
    ) -> Result<Value> {
        let test = self.condition(test)?;
        match self.value(yes)? {
            Value::Term(yes) => term(TermKind::If(test, yes, self.term(no)?), span),
            Value::Condition(yes) => {
                condition(ConditionKind::If(test, yes, self.condition(no)?), span)
            }
            Value::List(yes) => {
                let no = self.list(no)?;
                self.lists(span).chosen(&test, &yes, &no).map(Value::List)
            }
        }
    }

    fn written_list(&mut self, entries: &[Expression], span: &Span) -> Result<Value> {
        let entries = self.terms(entries)?;
        self.lists(span).written(&entries).map(Value::List)
    }

    fn subscripted(
        &mut self,
        list: &Expression,
        subscripts: &[Subscript],
        span: &Span,
    ) -> Result<Value> {
        if let Some(entry) = self.lone_entry(list, subscripts) {
            return term(entry, span);
        }
        let mut value = self.value(list)?;
        for subscript in subscripts {
            if let (Value::Term(code), Subscript::Entry(index)) = (&value, subscript)
                && self.knows_of_codes()
            {
                let entry = entry_of_code(code.clone(), self.term(index)?);
                value = Value::Term(entry).quoted_as(span)?;
                continue;
            }
            let mut list = value.into_list()?;
            value = match subscript {
                Subscript::Entry(index) => {
                    let index = self.term(index)?;
                    Value::Term(self.lists(span).at(&list, &index)?.or_at(span))
                }
                Subscript::Replace(changes) => {
                    for (index, entry) in changes {
                        let index = self.term(index)?;
                        let entry = self.term(entry)?;
                        list = self.lists(span).replaced(&list, &index, &entry)?;
                    }
                    Value::List(list)
                }
            };
        }
        Ok(value)
    }

    /// Text in evidence sees each entry of a list of coordinates as a variable of its own, named like `x[1]`.
    fn lone_entry(&self, list: &Expression, subscripts: &[Subscript]) -> Option<TermKind> {
        let (Form::Name(name, None), [Subscript::Entry(index)]) = (&list.form, subscripts) else {
            return None;
        };
        let Form::Numeral(index) = index.form else {
            return None;
        };
        match self.scope.look_up(&format!("{}[{index}]", name.as_str()))? {
            Meaning::Var(var) => Some(TermKind::Var(*var)),
            _ => None,
        }
    }
}

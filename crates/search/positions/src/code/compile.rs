//! Turns trees into code. Parameters become numbers, and operations on numbers are done at once.

use super::{
    CollectionCode, ConditionCode, OPERATION, RangeCode, SearchCode, TermCode, ValuesCode,
};
use mexcheck_language::arithmetic::{Binary, Int, Unary};
use mexcheck_language::span::Span;
use mexcheck_language::tree::{
    Collection, Condition, ConditionKind, Function, Range, Term, TermKind, Values, Var,
};

pub struct Compiler<'a> {
    pub params: &'a [Var],
    /// One for each parameter.
    pub values: &'a [Int],
}

impl Compiler<'_> {
    pub fn term(&self, term: &Term) -> TermCode {
        match term.kind() {
            TermKind::Number(value) => TermCode::Number(*value),
            TermKind::Var(var) => self.variable(*var),
            TermKind::Unary(op, a) => unary(term, *op, self.term(a)),
            TermKind::Binary(op, a, b) => binary(term, *op, self.term(a), self.term(b)),
            TermKind::If(test, yes, no) => {
                let branches = [self.term(yes), self.term(no)];
                TermCode::If(Box::new((self.condition(test), branches)))
            }
            TermKind::Sum(range, body) => {
                let parts = (self.range(range), self.term(body));
                TermCode::Sum(Box::new(parts), term.clone())
            }
            TermKind::Grundy(at) => TermCode::Grundy(self.terms(at), term.clone()),
            TermKind::Collect(collection) => {
                TermCode::Collect(Box::new(self.collection(collection)), term.clone())
            }
            TermKind::Least(range, body) => {
                let search = self.search(range, body, term.span(), term.size());
                TermCode::Least(Box::new(search), term.clone())
            }
            TermKind::Call(function, arguments) => call(term, function, self.terms(arguments)),
            TermKind::Provided(need, condition, inner) => {
                let parts = (self.condition(condition), self.term(inner));
                TermCode::Provided(*need, Box::new(parts), term.clone())
            }
        }
    }

    pub fn condition(&self, condition: &Condition) -> ConditionCode {
        self.condition_within(condition, None)
    }

    /// An `all` is written out with `not` and `exists`, and only the outermost of these has its text.
    fn condition_within(&self, condition: &Condition, outer: Option<&Span>) -> ConditionCode {
        let span = condition.span().or(outer);
        match condition.kind() {
            ConditionKind::Truth(value) => ConditionCode::Truth(*value),
            ConditionKind::Equal(a, b) => {
                ConditionCode::Equal(Box::new([self.term(a), self.term(b)]))
            }
            ConditionKind::AtMost(a, b) => {
                ConditionCode::AtMost(Box::new([self.term(a), self.term(b)]))
            }
            ConditionKind::Not(inner) => {
                ConditionCode::Not(Box::new(self.condition_within(inner, span)))
            }
            ConditionKind::And(parts) => ConditionCode::And(self.conditions(parts)),
            ConditionKind::Or(parts) => ConditionCode::Or(self.conditions(parts)),
            ConditionKind::Iff(a, b) => {
                ConditionCode::Iff(Box::new([self.condition(a), self.condition(b)]))
            }
            ConditionKind::If(test, yes, no) => {
                ConditionCode::If(Box::new([test, yes, no].map(|part| self.condition(part))))
            }
            ConditionKind::Exists(range, body) => {
                let search = self.search(range, body, span, condition.size());
                ConditionCode::Exists(Box::new(search))
            }
            ConditionKind::P(at) => ConditionCode::P(self.terms(at), condition.clone()),
            ConditionKind::Given(..) => unreachable!("only evidence supplies predicates"),
        }
    }

    pub fn range(&self, range: &Range) -> RangeCode {
        let values = match &range.values {
            Values::Between(low, high) => ValuesCode::Between(self.term(low), self.term(high)),
            Values::From(low) => ValuesCode::From(self.term(low)),
            Values::Among(members) => among(self.terms(members)),
        };
        RangeCode {
            var: range.var,
            values,
        }
    }

    pub fn ranges(&self, ranges: &[Range]) -> Vec<RangeCode> {
        ranges.iter().map(|range| self.range(range)).collect()
    }

    pub fn terms(&self, terms: &[Term]) -> Vec<TermCode> {
        terms.iter().map(|term| self.term(term)).collect()
    }

    fn conditions(&self, parts: &[Condition]) -> Vec<ConditionCode> {
        parts.iter().map(|part| self.condition(part)).collect()
    }

    fn variable(&self, var: Var) -> TermCode {
        let index = self.params.iter().position(|param| *param == var);
        match index.and_then(|index| self.values.get(index)) {
            Some(value) => TermCode::Number(*value),
            None => TermCode::Var(var),
        }
    }

    fn search(
        &self,
        range: &Range,
        body: &Condition,
        span: Option<&Span>,
        size: u64,
    ) -> SearchCode {
        SearchCode {
            range: self.range(range),
            body: self.condition_within(body, span),
            body_tree: body.clone(),
            span: span.cloned(),
            fuel_per_value: OPERATION * size,
        }
    }

    fn collection(&self, collection: &Collection) -> CollectionCode {
        CollectionCode {
            collector: collection.collector,
            ranges: self.ranges(&collection.ranges),
            condition: self.condition(&collection.condition),
            members: self.terms(&collection.members),
        }
    }
}

fn number(code: &TermCode) -> Option<Int> {
    match code {
        TermCode::Number(value) => Some(*value),
        _ => None,
    }
}

fn unary(term: &Term, op: Unary, a: TermCode) -> TermCode {
    if let Some(Ok(value)) = number(&a).map(|a| op.apply(a)) {
        return TermCode::Number(value);
    }
    TermCode::Unary(op, Box::new(a), term.clone())
}

fn binary(term: &Term, op: Binary, a: TermCode, b: TermCode) -> TermCode {
    if let (Some(a), Some(b)) = (number(&a), number(&b))
        && let Ok(value) = op.apply(a, b)
    {
        return TermCode::Number(value);
    }
    TermCode::Binary(op, Box::new([a, b]), term.clone())
}

fn call(term: &Term, function: &Function, arguments: Vec<TermCode>) -> TermCode {
    match function {
        Function::Builtin(function) => TermCode::Builtin(*function, arguments, term.clone()),
        Function::Recursive(function) => {
            TermCode::Recursive(Box::new((function.clone(), arguments)), term.clone())
        }
        Function::Sibling(_) => unreachable!("the body of a recursive function is not compiled"),
    }
}

fn among(members: Vec<TermCode>) -> ValuesCode {
    match members.iter().map(number).collect::<Option<Vec<Int>>>() {
        Some(mut numbers) => {
            numbers.sort_unstable();
            ValuesCode::Numbers(numbers)
        }
        None => ValuesCode::Among(members),
    }
}

//! The tree that each form of expression stands for. The format reference has the same table, under "Trees".

use super::scope::{Meaning, Scope, Value};
use crate::arithmetic::{Binary, Unary};
use crate::error::{Error, Result, SyntaxError};
use crate::span::Span;
use crate::syntax::{self, Choice, Expression, FUNCTIONS, Fold, Form, Relation, Tuple};
use crate::tree::{Condition, ConditionKind, Kind, Range, Term, TermKind, Tree, Values, Var};
use crate::walk::Walk;

/// Reads the expressions of one declaration, or of one text in the evidence.
pub(super) struct Reader<'a> {
    scope: &'a mut Scope,
    /// The coordinates, while the body of a claim is read. Only there may `P`, `N` and `grundy` appear.
    coordinates: Option<&'a [Var]>,
    /// How many expressions are being read, one inside another.
    depth: usize,
}

/// A node that is within the limits, and that errors will quote as this text.
fn node<K: Kind>(kind: K, span: &Span) -> Result<Tree<K>> {
    let tree = Tree::with_span(kind, Some(span.clone()));
    tree.limited().map_err(|error| error.pointing(Some(span)))
}

fn term(kind: TermKind, span: &Span) -> Result<Value> {
    node(kind, span).map(Value::Term)
}

fn condition(kind: ConditionKind, span: &Span) -> Result<Value> {
    node(kind, span).map(Value::Condition)
}

impl<'a> Reader<'a> {
    pub fn new(scope: &'a mut Scope) -> Reader<'a> {
        Reader {
            scope,
            coordinates: None,
            depth: 0,
        }
    }

    pub fn for_body(scope: &'a mut Scope, coordinates: &'a [Var]) -> Reader<'a> {
        Reader {
            scope,
            coordinates: Some(coordinates),
            depth: 0,
        }
    }

    pub fn term(&mut self, expression: &Expression) -> Result<Term> {
        self.value(expression)?.into_term()
    }

    pub fn condition(&mut self, expression: &Expression) -> Result<Condition> {
        self.value(expression)?.into_condition()
    }

    /// A `where` or `for` that is left out is true.
    pub fn clause(&mut self, clause: &Option<Expression>) -> Result<Condition> {
        match clause {
            Some(expression) => self.condition(expression),
            None => Ok(Condition::truth(true)),
        }
    }

    pub fn tuple(&mut self, tuple: &Tuple, wanted: usize) -> Result<Vec<Term>> {
        let terms = self.terms(&tuple.items)?;
        if terms.len() != wanted {
            return Err(Error::new(
                SyntaxError::TupleLength {
                    wanted,
                    found: terms.len(),
                },
                &tuple.span,
            ));
        }
        Ok(terms)
    }

    fn terms(&mut self, expressions: &[Expression]) -> Result<Vec<Term>> {
        expressions.iter().map(|item| self.term(item)).collect()
    }

    fn conditions(&mut self, expressions: &[Expression]) -> Result<Vec<Condition>> {
        expressions
            .iter()
            .map(|item| self.condition(item))
            .collect()
    }

    pub fn value(&mut self, expression: &Expression) -> Result<Value> {
        self.depth += 1;
        let value = self.form(&expression.form, &expression.span)?;
        self.depth -= 1;
        if self.depth == 0 {
            self.scope.count_expansion(value.size(), &expression.span)?;
        }
        Ok(value)
    }

    fn form(&mut self, form: &Form, span: &Span) -> Result<Value> {
        match form {
            Form::Numeral(value) => term(TermKind::Number(*value), span),
            Form::Name(name, arguments) => self.name(name, arguments.as_ref(), span),
            Form::Parenthesized(inner) => self.value(inner),
            Form::Minus(operand) => term(
                TermKind::Binary(Binary::Sub, Term::number(0), self.term(operand)?),
                span,
            ),
            Form::Operations(first, rest) => self.operations(first, rest).map(Value::Term),
            Form::Comparisons(first, links) => {
                self.comparisons(first, links, span).map(Value::Condition)
            }
            Form::In(element, members) => self.membership(element, members, span),
            Form::Not(operand) => condition(ConditionKind::Not(self.condition(operand)?), span),
            Form::And(operands) => condition(ConditionKind::And(self.conditions(operands)?), span),
            Form::Or(operands) => condition(ConditionKind::Or(self.conditions(operands)?), span),
            Form::Implies(premise, conclusion) => {
                let cases = vec![!self.condition(premise)?, self.condition(conclusion)?];
                condition(ConditionKind::Or(cases), span)
            }
            Form::Iff(a, b) => condition(
                ConditionKind::Iff(self.condition(a)?, self.condition(b)?),
                span,
            ),
            Form::If(test, yes, no) => self.if_then_else(test, yes, no, span),
            Form::Over(fold, ranges, body) => self.over_ranges(*fold, ranges, body, span),
        }
    }

    fn operations(&mut self, first: &Expression, rest: &[(Binary, Expression)]) -> Result<Term> {
        let mut so_far = self.term(first)?;
        for (op, operand) in rest {
            let kind = TermKind::Binary(*op, so_far, self.term(operand)?);
            so_far = node(kind, &first.span.to(&operand.span))?;
        }
        Ok(so_far)
    }

    fn comparisons(
        &mut self,
        first: &Expression,
        links: &[(Relation, Expression)],
        span: &Span,
    ) -> Result<Condition> {
        let mut left = self.term(first)?;
        let mut conditions = Vec::new();
        for (relation, operand) in links {
            let right = self.term(operand)?;
            conditions.push(comparison(
                left,
                *relation,
                right.clone(),
                &first.span.to(&operand.span),
            )?);
            left = right;
        }
        if conditions.len() == 1 {
            return Ok(conditions.remove(0));
        }
        node(ConditionKind::And(conditions), span)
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
        }
    }

    fn over_ranges(
        &mut self,
        fold: Fold,
        ranges: &[syntax::Range],
        body: &Expression,
        span: &Span,
    ) -> Result<Value> {
        let ranges = self.ranges(ranges)?;
        let body = self.value(body)?;
        for range in &ranges {
            self.scope.hide(&[range.var]);
        }
        match fold {
            Fold::Exists => condition(
                Condition::exists(&ranges, body.into_condition()?)
                    .kind()
                    .clone(),
                span,
            ),
            Fold::All => condition(
                Condition::all(&ranges, body.into_condition()?)
                    .kind()
                    .clone(),
                span,
            ),
            Fold::Sum => sum(ranges, body.into_term()?, span),
            Fold::Count => {
                let one_if_true =
                    Term::if_else(body.into_condition()?, Term::number(1), Term::number(0));
                sum(ranges, one_if_true, span)
            }
        }
    }

    /// The variables of the ranges stay in scope until the caller hides them.
    pub fn ranges(&mut self, ranges: &[syntax::Range]) -> Result<Vec<Range>> {
        ranges.iter().map(|range| self.range(range)).collect()
    }

    fn range(&mut self, range: &syntax::Range) -> Result<Range> {
        let values = match &range.choice {
            Choice::Among(members) => Values::Among(self.terms(members)?),
            Choice::Between(low, high) => {
                let mut least = self.term(&low.term)?;
                if low.strict {
                    least = least + Term::number(1);
                }
                let mut greatest = self.term(&high.term)?;
                if high.strict {
                    greatest = greatest - Term::number(1);
                }
                Values::Between(least, greatest)
            }
        };
        Ok(Range {
            var: self.scope.declare(&range.name)?,
            values,
        })
    }

    fn name(&mut self, name: &Span, arguments: Option<&Tuple>, span: &Span) -> Result<Value> {
        match (name.as_str(), arguments) {
            ("grundy", _) => term(TermKind::Grundy(self.position(name, arguments)?), span),
            ("P", _) => condition(ConditionKind::P(self.position(name, arguments)?), span),
            ("N", _) => {
                let is_p = node(ConditionKind::P(self.position(name, arguments)?), span)?;
                condition(ConditionKind::Not(is_p), span)
            }
            (function, Some(arguments)) if FUNCTIONS.contains(&function) => {
                let arguments = self.terms(&arguments.items)?;
                built_in(function, &arguments, span).map(Value::Term)
            }
            _ => self.declared_name(name, arguments, span),
        }
    }

    /// The position that `P`, `N` or `grundy` speaks of. With no arguments it is the current one.
    fn position(&mut self, word: &Span, arguments: Option<&Tuple>) -> Result<Vec<Term>> {
        let Some(coordinates) = self.coordinates else {
            return Err(Error::new(
                SyntaxError::OutcomeOutsideBody(word.as_str().into()),
                word,
            ));
        };
        match arguments {
            Some(tuple) => self.tuple(tuple, coordinates.len()),
            None => Ok(Term::vars(coordinates)),
        }
    }

    fn declared_name(
        &mut self,
        name: &Span,
        arguments: Option<&Tuple>,
        span: &Span,
    ) -> Result<Value> {
        match self.scope.mention(name)? {
            Meaning::Var(var) => {
                self.arguments(name, arguments, None)?;
                term(TermKind::Var(var), span)
            }
            Meaning::Given { number, arity } => {
                let terms = self.arguments(name, arguments, Some(arity))?;
                condition(ConditionKind::Given(number, terms), span)
            }
            Meaning::Let {
                arguments: vars,
                body,
            } => {
                let arity = (!vars.is_empty()).then_some(vars.len());
                let terms = self.arguments(name, arguments, arity)?;
                self.scope.count_expansion(body.size(), span)?;
                match body {
                    Value::Term(body) => term(body.substitute(&vars, &terms).kind().clone(), span),
                    Value::Condition(body) => {
                        condition(body.substitute(&vars, &terms).kind().clone(), span)
                    }
                }
            }
        }
    }

    /// The arguments of a name that takes so many, or that takes no parentheses at all.
    fn arguments(
        &mut self,
        name: &Span,
        written: Option<&Tuple>,
        arity: Option<usize>,
    ) -> Result<Vec<Term>> {
        let text = || name.as_str().to_string();
        match (written, arity) {
            (None, None) => Ok(Vec::new()),
            (Some(tuple), Some(arity)) => self.tuple(tuple, arity),
            (Some(tuple), None) => Err(Error::new(
                SyntaxError::TakesNoArguments(text()),
                &tuple.span,
            )),
            (None, Some(_)) => Err(Error::new(SyntaxError::NeedsArguments(text()), name)),
        }
    }
}

/// Every comparison is written with `=`, `<=` and `not`.
fn comparison(left: Term, relation: Relation, right: Term, span: &Span) -> Result<Condition> {
    let negation = |kind| node(ConditionKind::Not(node(kind, span)?), span);
    match relation {
        Relation::Equal => node(ConditionKind::Equal(left, right), span),
        Relation::AtMost => node(ConditionKind::AtMost(left, right), span),
        Relation::AtLeast => node(ConditionKind::AtMost(right, left), span),
        Relation::Unequal => negation(ConditionKind::Equal(left, right)),
        Relation::Greater => negation(ConditionKind::AtMost(left, right)),
        Relation::Less => negation(ConditionKind::AtMost(right, left)),
    }
}

/// One sum for each range, with the first range outermost.
fn sum(ranges: Vec<Range>, mut body: Term, span: &Span) -> Result<Value> {
    for range in ranges.into_iter().rev() {
        body = node(TermKind::Sum(range, body), span)?;
    }
    Ok(Value::Term(body))
}

fn built_in(function: &str, arguments: &[Term], span: &Span) -> Result<Term> {
    let unary = Unary::ALL.into_iter().find(|op| op.name() == function);
    if let (Some(op), [a]) = (unary, arguments) {
        return node(TermKind::Unary(op, a.clone()), span);
    }
    match (function, arguments) {
        ("abs", [a]) => from_the_left(Binary::Max, &[a.clone(), Term::number(0) - a.clone()], span),
        ("min", [_, _, ..]) => from_the_left(Binary::Min, arguments, span),
        ("max", [_, _, ..]) => from_the_left(Binary::Max, arguments, span),
        ("gcd", [_, _]) => from_the_left(Binary::Gcd, arguments, span),
        ("pow", [_, _]) => from_the_left(Binary::Pow, arguments, span),
        _ => Err(Error::new(SyntaxError::Arguments(function.into()), span)),
    }
}

/// `op(op(a, b), c)` for the arguments a, b and c.
fn from_the_left(op: Binary, arguments: &[Term], span: &Span) -> Result<Term> {
    let mut so_far = arguments[0].clone();
    for argument in &arguments[1..] {
        so_far = node(TermKind::Binary(op, so_far, argument.clone()), span)?;
    }
    Ok(so_far)
}

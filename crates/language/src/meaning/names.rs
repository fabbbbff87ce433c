//! The meaning of names and calls: variables, `let`s, built-in functions, and `P`, `N` and `grundy`.

use super::ranges::form_over;
use super::reader::{Place, Reader, condition, has_length, node, term};
use super::scope::{Abbreviation, Meaning, Signature};
use super::value::{Needs, Value};
use crate::arithmetic::{Binary, Int, Unary};
use crate::builtin::Builtin;
use crate::error::{Error, Need, Result, SyntaxError};
use crate::game::Game;
use crate::span::Span;
use crate::syntax::{Binder, Grammar, Tuple, is_name};
use crate::tree::{Condition, ConditionKind, Function, Term, TermKind};

/// A tuple that is meant to be a position, with each list written out as its entries or as a code.
pub(super) struct Flat {
    /// Its lists are defined.
    pub needs: Needs,
    /// Each list has the length that the position asks for.
    pub lengths_fit: Vec<Condition>,
    pub terms: Vec<Term>,
}

impl Reader<'_> {
    pub fn name(&mut self, name: &Span, arguments: Option<&Tuple>, span: &Span) -> Result<Value> {
        if matches!(name.as_str(), "P" | "N" | "grundy") {
            return self.consulted(name, arguments, span);
        }
        let Some(meaning) = self.scope.mention(name.as_str()) else {
            return self.built_in(name, arguments, span);
        };
        match meaning {
            Meaning::Var(var) => {
                takes_none(name, arguments)?;
                term(TermKind::Var(var), span)
            }
            Meaning::Value(value) => {
                takes_none(name, arguments)?;
                self.scope.count_expansion(value.size() / 16)?;
                value.quoted_as(span)
            }
            Meaning::Given { number, arity } => {
                let terms = self.tuple(takes_some(name, arguments)?, arity)?;
                condition(ConditionKind::Given(number, terms), span)
            }
            Meaning::Let(abbreviation) => self.abbreviated(&abbreviation, name, arguments, span),
            Meaning::Recursive(signature) => {
                self.recursive_call(&signature, takes_some(name, arguments)?, span)
            }
        }
    }

    /// The second grammar reserves no word: one of its own is built in only where no declared name hides it.
    pub fn is_built_in(&self, name: &Span) -> bool {
        self.scope.text_grammar() != Grammar::First && self.scope.look_up(name.as_str()).is_none()
    }

    /// `P`, `N` or `grundy`. With no arguments it speaks of the current position.
    fn consulted(&mut self, word: &Span, arguments: Option<&Tuple>, span: &Span) -> Result<Value> {
        let text = word.as_str().to_string();
        let (needs, at) = match (self.place, arguments, self.scope.consultable()) {
            (Place::Body(game), None, _) => (Needs::default(), Term::vars(&game.coordinates)),
            (Place::Body(game) | Place::LetInBody(game), Some(tuple), _) => {
                self.position(game, tuple)?
            }
            (Place::LetInBody(_), None, _) => {
                return Err(Error::new(SyntaxError::BareOutcomeInLet(text), word));
            }
            (Place::Recursion, ..) => {
                return Err(Error::new(SyntaxError::OutcomeInRecursion(text), word));
            }
            (Place::Evidence, Some(tuple), Some(coordinates)) => {
                (Needs::default(), self.tuple(tuple, coordinates)?)
            }
            (Place::Evidence | Place::Elsewhere, ..) => {
                return Err(Error::new(SyntaxError::OutcomeOutsideBody(text), word));
            }
        };
        if text == "grundy" {
            return Ok(Value::Term(
                needs.guard(node(TermKind::Grundy(at), span)?).limited()?,
            ));
        }
        let mut is_p = node(ConditionKind::P(at), span)?;
        if !needs.0.is_empty() {
            is_p = node(ConditionKind::And(vec![needs.are_met(), is_p]), span)?;
        }
        if text == "N" {
            condition(ConditionKind::Not(is_p), span)
        } else {
            Ok(Value::Condition(is_p))
        }
    }

    /// A tuple that is undefined unless its lists have the lengths of a position's.
    pub fn position(&mut self, game: &Game, tuple: &Tuple) -> Result<(Needs, Vec<Term>)> {
        let Flat {
            mut needs,
            lengths_fit,
            terms,
        } = self.flat(game, tuple)?;
        for fits in lengths_fit {
            self.lists(&tuple.span)
                .require(&mut needs, Need::PositionLength, fits)?;
        }
        Ok((needs, terms))
    }

    pub fn flat(&mut self, game: &Game, tuple: &Tuple) -> Result<Flat> {
        has_length(tuple, game.shape.len())?;
        let mut flat = Flat {
            needs: Needs::default(),
            lengths_fit: Vec::new(),
            terms: Vec::new(),
        };
        for (component, item) in game.shape.iter().zip(&tuple.items) {
            let length = match (component.length, &component.open_length) {
                (Some(length), _) => Term::number(length as Int),
                (None, Some(length)) => length.clone(),
                (None, None) => {
                    flat.terms.push(self.term(item)?);
                    continue;
                }
            };
            let list = self.list(item)?;
            flat.needs.extend(&list.needs);
            flat.needs.are_met().limited()?;
            flat.lengths_fit.push(list.length.equals(&length));
            let mut lists = self.lists(&item.span);
            match component.length {
                Some(length) => flat.terms.extend(lists.entries(&list, length)?),
                None => flat.terms.push(lists.coded(&list, &length)?),
            }
        }
        Ok(flat)
    }

    /// A call stands for the body with the arguments put in.
    fn abbreviated(
        &mut self,
        abbreviation: &Abbreviation,
        name: &Span,
        arguments: Option<&Tuple>,
        span: &Span,
    ) -> Result<Value> {
        let mut values = Vec::new();
        if abbreviation.arity == 0 {
            takes_none(name, arguments)?;
        } else {
            let tuple = takes_some(name, arguments)?;
            for item in &tuple.items {
                values.push(match self.value(item)? {
                    Value::List(list) => Value::List(list),
                    other => Value::Term(other.into_term()?),
                });
            }
            has_length(tuple, abbreviation.arity)?;
        }
        let has_list = values.iter().any(|value| matches!(value, Value::List(_)));
        let Some((vars, body)) = abbreviation.template.as_ref().filter(|_| !has_list) else {
            return self.read_again(abbreviation, values);
        };
        let terms = values
            .into_iter()
            .map(Value::into_term)
            .collect::<Result<Vec<_>>>()?;
        self.scope.count_expansion(body.size())?;
        body.substitute(vars, &terms).quoted_as(span)
    }

    /// Reads the body with the names that it saw when it was declared, and with these values for its arguments.
    fn read_again(&mut self, abbreviation: &Abbreviation, values: Vec<Value>) -> Result<Value> {
        let Some(written) = &abbreviation.written else {
            return Err(SyntaxError::ListForNumber.into());
        };
        self.scope
            .count_expansion(written.body.span.as_str().len() as u64)?;
        let place = match self.place {
            Place::Body(game) => Place::LetInBody(game),
            other => other,
        };
        let depth = self.depth + 2;
        self.scope.apart(abbreviation.horizon, |scope| {
            for (argument, value) in written.arguments.iter().zip(values) {
                scope.declare_as(argument, Meaning::value(value))?;
            }
            Reader {
                scope,
                place,
                depth,
            }
            .value(&written.body)
        })
    }

    /// A function that gives a condition has the value 1 for true.
    fn recursive_call(
        &mut self,
        signature: &Signature,
        arguments: &Tuple,
        span: &Span,
    ) -> Result<Value> {
        let mut terms = signature.passed.clone();
        terms.extend(self.tuple(arguments, signature.arity)?);
        let call = node(TermKind::Call(signature.function.clone(), terms), span)?;
        if signature.gives_condition {
            return condition(ConditionKind::Equal(call, Term::number(1)), span);
        }
        Ok(Value::Term(call))
    }

    fn built_in(&mut self, name: &Span, arguments: Option<&Tuple>, span: &Span) -> Result<Value> {
        let unknown = || Error::new(SyntaxError::UnknownName(name.as_str().into()), name);
        let has_new_words = self.is_built_in(name);
        let Some(tuple) = arguments else {
            let truth = name
                .as_str()
                .parse()
                .ok()
                .filter(|_| has_new_words)
                .ok_or_else(unknown)?;
            return condition(ConditionKind::Truth(truth), span);
        };
        if has_new_words && let [only] = &tuple.items[..] {
            if name.as_str() == "sorted" {
                let list = self.list(only)?;
                return self.lists(span).sorted(&list).map(Value::List);
            }
            if let Some(binder) = Binder::OF_LISTS
                .into_iter()
                .find(|binder| binder.keyword() == name.as_str())
            {
                let list = self.list(only)?;
                let (indices, entry) = self.lists(span).each_entry(&list)?;
                let folded =
                    form_over(binder, vec![indices], Value::Term(entry), span)?.into_term()?;
                return Ok(Value::Term(list.needs.guard(folded).limited()?));
            }
        }
        let function = Builtin::ALL
            .into_iter()
            .find(|function| has_new_words && function.name() == name.as_str());
        if let Some(function) = function {
            let terms = self.tuple(tuple, function.least_arguments().len())?;
            return term(TermKind::Call(Function::Builtin(function), terms), span);
        }
        if is_name(name.as_str()) && !(has_new_words && name.as_str() == "sorted") {
            return Err(unknown());
        }
        operation(name.as_str(), &self.terms(&tuple.items)?, span).map(Value::Term)
    }
}

fn takes_none(name: &Span, arguments: Option<&Tuple>) -> Result<()> {
    match arguments {
        Some(tuple) => Err(Error::new(
            SyntaxError::TakesNoArguments(name.as_str().into()),
            &tuple.span,
        )),
        None => Ok(()),
    }
}

fn takes_some<'a>(name: &Span, arguments: Option<&'a Tuple>) -> Result<&'a Tuple> {
    arguments.ok_or_else(|| Error::new(SyntaxError::NeedsArguments(name.as_str().into()), name))
}

/// A function that the tree has an operation for.
fn operation(function: &str, arguments: &[Term], span: &Span) -> Result<Term> {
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

//! When two statements count as the same.
//!
//! A statement is written as a text that holds all of its trees and nothing else. So layout, `let`s and the names of
//! anything but parameters make no difference, and whatever bears on the meaning does.

use mexcheck_language::game::{Claim, Game};
use mexcheck_language::statement::{Parameters, Statement};
use mexcheck_language::tree::{
    Condition, ConditionKind, Function, Kind, Part, Range, Recursive, Term, TermKind, Values, Var,
};
use std::collections::HashMap;
use std::fmt::{self, Write};

/// It has every `let` written out, so it can be thousands of times as long as the text.
#[derive(PartialEq, Eq)]
pub struct Shape {
    rules: String,
    /// Which parameter values the claim ranges over.
    params: String,
    claim: String,
}

impl Shape {
    pub fn of(statement: &Statement) -> Shape {
        Shape::cut_short(statement, usize::MAX)
    }

    /// For comparing with shapes that are no longer than `most`. A part that is longer differs from theirs whatever
    /// its end, so that is left out.
    pub fn cut_short(statement: &Statement, most: usize) -> Shape {
        let Statement { game, claim, .. } = statement;
        let parameters = statement.parameters();
        let writer = || Writer::new(&parameters, &game.coordinates, most);
        let conditions = game.param_conditions.iter().chain([&claim.params]);
        Shape {
            rules: writer().rules(game),
            params: writer().params(conditions),
            claim: writer().claim(claim),
        }
    }

    pub fn length(&self) -> usize {
        self.rules.len() + self.params.len() + self.claim.len()
    }

    pub fn has_rules_of(&self, other: &Shape) -> bool {
        self.rules == other.rules
    }
}

/// The same for the parameter values that a claim ranges over, which needs no length to be known.
pub fn parameter_shape(parameters: &Parameters) -> String {
    Writer::new(parameters, &[], usize::MAX).params([&parameters.admits])
}

/// Writes trees in prefix form, with each variable that is no parameter as its place among those in scope.
struct Writer<'a> {
    parameters: &'a Parameters,
    bound: Vec<Var>,
    /// The recursive functions that have been called, in the order of their first calls.
    functions: Vec<Recursive>,
    /// Their places in that list, by the addresses of their definitions.
    places: HashMap<usize, usize>,
    /// The function whose body is being written.
    within: Option<Recursive>,
    text: String,
    most: usize,
}

impl<'a> Writer<'a> {
    fn new(parameters: &'a Parameters, bound: &[Var], most: usize) -> Writer<'a> {
        Writer {
            parameters,
            bound: bound.to_vec(),
            functions: Vec::new(),
            places: HashMap::new(),
            within: None,
            text: String::new(),
            most,
        }
    }

    fn rules(mut self, game: &Game) -> String {
        self.put(format_args!("misere {}", game.misere));
        for component in &game.shape {
            self.put(format_args!(" {:?}", component.length));
            if let Some(length) = &component.open_length {
                self.list("code", [Part::Term(length)]);
            }
        }
        self.list("position", [Part::Condition(&game.position)]);
        for game_move in &game.moves {
            self.put(format_args!("(move"));
            self.bind(&game_move.ranges);
            for part in &game_move.parts {
                self.list("part", part.iter().map(Part::Term));
            }
            self.condition(&game_move.condition);
            self.unbind(&game_move.ranges);
            self.text.push(')');
        }
        self.finish()
    }

    fn params<'c>(mut self, conditions: impl IntoIterator<Item = &'c Condition>) -> String {
        let names = self.parameters.names.join(" ");
        self.put(format_args!("(params {names})"));
        self.list("for", conditions.into_iter().map(Part::Condition));
        self.finish()
    }

    fn claim(mut self, claim: &Claim) -> String {
        self.put(format_args!("everywhere {}", claim.is_about_all_positions));
        let head = if claim.fails { "fails" } else { "holds" };
        self.list(head, [&claim.body, &claim.domain].map(Part::Condition));
        if let Some(by_move) = &claim.by_move {
            self.list("from", by_move.from.iter().map(Part::Term));
            self.list("to", by_move.to.iter().map(Part::Term));
        }
        self.finish()
    }

    /// Adds the definition of each function that is called. A body may call further ones.
    fn finish(mut self) -> String {
        let mut next = 0;
        while let Some(function) = self.functions.get(next).cloned() {
            let definition = function.definition();
            self.bound = definition.arguments.clone();
            self.within = Some(function.clone());
            self.put(format_args!("(function {}", definition.arguments.len()));
            self.term(&definition.body);
            self.text.push(')');
            next += 1;
        }
        self.text
    }

    fn put(&mut self, piece: fmt::Arguments) {
        self.text.write_fmt(piece).expect("a string takes any text");
    }

    fn list<'t>(&mut self, head: impl fmt::Display, parts: impl IntoIterator<Item = Part<'t>>) {
        self.put(format_args!("({head}"));
        for part in parts {
            match part {
                Part::Term(term) => self.term(term),
                Part::Condition(condition) => self.condition(condition),
            }
        }
        self.text.push(')');
    }

    /// A form whose parts stand inside these ranges.
    fn over<'t>(
        &mut self,
        head: impl fmt::Display,
        ranges: &[Range],
        parts: impl IntoIterator<Item = Part<'t>>,
    ) {
        self.put(format_args!("({head}"));
        self.bind(ranges);
        self.list("of", parts);
        self.unbind(ranges);
        self.text.push(')');
    }

    fn bind(&mut self, ranges: &[Range]) {
        for range in ranges {
            let head = match range.values {
                Values::Between(..) => "between",
                Values::From(_) => "onward",
                Values::Among(_) => "among",
            };
            self.list(head, range.terms().into_iter().map(Part::Term));
            self.bound.push(range.var);
        }
    }

    fn unbind(&mut self, ranges: &[Range]) {
        self.bound.truncate(self.bound.len() - ranges.len());
    }

    fn term(&mut self, term: &Term) {
        if self.text.len() > self.most {
            return;
        }
        let kind = term.kind();
        match kind {
            TermKind::Number(value) => self.put(format_args!(" {value}")),
            TermKind::Var(var) => self.variable(*var),
            TermKind::Unary(op, _) => self.list(format_args!("unary {op:?}"), kind.parts()),
            TermKind::Binary(op, ..) => self.list(format_args!("binary {op:?}"), kind.parts()),
            TermKind::If(..) => self.list("if", kind.parts()),
            TermKind::Grundy(_) => self.list("grundy", kind.parts()),
            TermKind::Provided(..) => self.list("provided", kind.parts()),
            TermKind::Call(function, _) => {
                let name = self.name_of(function);
                self.list(format_args!("call {name}"), kind.parts());
            }
            TermKind::Sum(range, body) => {
                self.over("sum", std::slice::from_ref(range), [Part::Term(body)]);
            }
            TermKind::Least(range, body) => {
                let body = Part::Condition(body);
                self.over("least", std::slice::from_ref(range), [body]);
            }
            TermKind::Collect(collection) => {
                let mut parts = vec![Part::Condition(&collection.condition)];
                parts.extend(collection.members.iter().map(Part::Term));
                let head = format!("collect {:?}", collection.collector);
                self.over(head, &collection.ranges, parts);
            }
        }
    }

    fn condition(&mut self, condition: &Condition) {
        if self.text.len() > self.most {
            return;
        }
        let kind = condition.kind();
        match kind {
            ConditionKind::Truth(truth) => self.put(format_args!(" {truth}")),
            ConditionKind::Equal(..) => self.list("=", kind.parts()),
            ConditionKind::AtMost(..) => self.list("<=", kind.parts()),
            ConditionKind::Not(_) => self.list("not", kind.parts()),
            ConditionKind::And(_) => self.list("and", kind.parts()),
            ConditionKind::Or(_) => self.list("or", kind.parts()),
            ConditionKind::Iff(..) => self.list("iff", kind.parts()),
            ConditionKind::If(..) => self.list("if", kind.parts()),
            ConditionKind::P(_) => self.list("P", kind.parts()),
            ConditionKind::Given(number, _) => {
                self.list(format_args!("given {number}"), kind.parts());
            }
            ConditionKind::Exists(range, body) => {
                let body = Part::Condition(body);
                self.over("exists", std::slice::from_ref(range), [body]);
            }
        }
    }

    /// The marks keep a parameter that is called `true` apart from the truth value.
    fn variable(&mut self, var: Var) {
        if let Some(place) = self.bound.iter().rposition(|other| *other == var) {
            return self.put(format_args!(" #{place}"));
        }
        let Parameters { vars, names, .. } = self.parameters;
        let index = vars.iter().position(|param| *param == var);
        let name = &names[index.expect("a variable that nothing binds is a parameter")];
        self.put(format_args!(" ${name}"));
    }

    /// A recursive function is known by its place among the definitions that `finish` adds.
    fn name_of(&mut self, function: &Function) -> String {
        let function = match function {
            Function::Builtin(builtin) => return builtin.name().into(),
            Function::Recursive(function) => function.clone(),
            Function::Sibling(index) => {
                let within = self.within.as_ref();
                within.expect("only a body calls a sibling").sibling(*index)
            }
        };
        let address = std::ptr::from_ref(function.definition()).addr();
        let place = *self.places.entry(address).or_insert(self.functions.len());
        if place == self.functions.len() {
            self.functions.push(function);
        }
        format!("#{place}")
    }
}

//! When two statements count as the same.

use mexcheck::language::{Expr, Kind, Range, Var};
use mexcheck::statement::Statement;
use std::fmt::Write;

/// A statement as a tree, in which layout, `let`s and the names of anything but parameters make no difference. It has
/// every `let` written out, so it can be thousands of times as long as the text.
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
        let (game, claim) = (&statement.game, &statement.claim);
        let mut writer = Writer {
            statement,
            bound: game.coordinates.clone(),
            text: String::new(),
            most,
        };
        writer.list(
            &format!("{} {}", game.misere, game.coordinates.len()),
            [&game.position],
        );
        for rule in &game.moves {
            rule.ranges.iter().for_each(|range| writer.bind(range));
            rule.parts.iter().for_each(|part| writer.list("part", part));
            writer.list("where", [&rule.condition]);
            writer.bound.truncate(game.coordinates.len());
        }
        let rules = std::mem::take(&mut writer.text);
        writer.list("params", &Expr::vars(&game.params));
        writer.list("for", game.param_conditions.iter().chain([&claim.params]));
        let params = std::mem::take(&mut writer.text);
        writer.list(
            if claim.fails { "fails" } else { "holds" },
            [&claim.body, &claim.domain],
        );
        claim
            .by_move
            .iter()
            .flatten()
            .for_each(|end| writer.list("end", end));
        Shape {
            rules,
            params,
            claim: writer.text,
        }
    }

    pub fn length(&self) -> usize {
        self.rules.len() + self.params.len() + self.claim.len()
    }

    pub fn has_rules_of(&self, other: &Shape) -> bool {
        self.rules == other.rules
    }
}

/// Writes trees in prefix form, with each variable that is no parameter as its place among those in scope.
struct Writer<'a> {
    statement: &'a Statement,
    bound: Vec<Var>,
    text: String,
    most: usize,
}

impl Writer<'_> {
    fn list<'e>(&mut self, head: &str, exprs: impl IntoIterator<Item = &'e Expr>) {
        self.text.extend(["(", head]);
        exprs.into_iter().for_each(|expr| self.expr(expr));
        self.text.push(')');
    }

    fn bind(&mut self, range: &Range) {
        self.list(&format!("{:?}", range.domain), &range.terms);
        self.bound.push(range.var);
    }

    fn expr(&mut self, expr: &Expr) {
        if self.text.len() > self.most {
            return;
        }
        match expr.kind() {
            Kind::Op(op, args) => self.list(&format!("{op:?}"), args),
            Kind::Exists(range, body) | Kind::Sum(range, body) => {
                self.bind(range);
                self.list(if expr.is_condition() { "exists" } else { "sum" }, [body]);
                self.bound.pop();
            }
            Kind::Var(var) => match self.bound.iter().rposition(|other| other == var) {
                Some(place) => self.text.extend([" #", &place.to_string()]),
                None => self.text.extend([" ", &self.statement.scope.names[*var]]),
            },
            constant => write!(self.text, " {constant:?}").expect("a string takes any text"),
        }
    }
}

//! Prints conditions.

use super::term::operands;
use super::{Printed, Printer};
use crate::level::Level;
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::syntax::Grammar;
use mexcheck_language::tree::{Condition, ConditionKind, Function, Term, TermKind};

/// A term and the members of a set.
struct Membership<'t> {
    element: &'t Term,
    members: Vec<&'t Term>,
}

/// The cases as `t in {a, b}`, if each is an equation with the same left side.
fn membership(cases: &[Condition]) -> Option<Membership<'_>> {
    let mut element = None;
    let mut members = Vec::new();
    for case in cases {
        let ConditionKind::Equal(left, right) = case.kind() else {
            return None;
        };
        if *element.get_or_insert(left) != left {
            return None;
        }
        members.push(right);
    }
    element.map(|element| Membership { element, members })
}

impl Printer<'_> {
    pub(super) fn condition(&mut self, condition: &Condition) -> Printed {
        match condition.kind() {
            ConditionKind::Truth(value) => self.truth(*value),
            ConditionKind::Equal(left, right) => self
                .recursive_condition(left, right)
                .unwrap_or_else(|| self.comparison(left, "=", right)),
            ConditionKind::AtMost(least, term) if least.as_number().is_some() => {
                self.comparison(term, ">=", least)
            }
            ConditionKind::AtMost(left, right) => self.comparison(left, "<=", right),
            ConditionKind::Not(inner) => self.negation(inner),
            ConditionKind::And(parts) => match &parts[..] {
                [] => self.truth(true),
                [only] => self.condition(only),
                _ => Printed::new(self.joined(parts, " and ", Level::Not), Level::And),
            },
            ConditionKind::Or(cases) => self.disjunction(cases),
            ConditionKind::Iff(left, right) => {
                let sides = [left.clone(), right.clone()];
                Printed::new(self.joined(&sides, " iff ", Level::Or), Level::Iff)
            }
            ConditionKind::If(test, yes, no) => {
                let branches = [self.condition(yes), self.condition(no)];
                self.if_else(test, branches)
            }
            ConditionKind::Exists(range, body) => self.condition_over("exists", range, body),
            ConditionKind::P(at) => self.value_at("P", at),
            ConditionKind::Given(number, at) => match self.given.get(*number) {
                Some(name) => self.call(name, at),
                None => self.call(&format!("given{number}"), at),
            },
        }
    }

    fn truth(&self, value: bool) -> Printed {
        let word = value.to_string();
        if self.scope.grammar() != Grammar::First && self.scope.is_free_name(&word) {
            return Printed::new(word, Level::Atom);
        }
        Printed::new(if value { "0 = 0" } else { "0 = 1" }, Level::Comparison)
    }

    /// A recursive function that gives a condition is true where its tree has the value 1.
    fn recursive_condition(&mut self, left: &Term, right: &Term) -> Option<Printed> {
        let TermKind::Call(Function::Recursive(function), arguments) = left.kind() else {
            return None;
        };
        let called = function.definition();
        (called.gives_condition && right.as_number() == Some(1))
            .then(|| self.recursive_call(called, arguments))
    }

    fn joined(&mut self, parts: &[Condition], separator: &str, level: Level) -> String {
        let texts: Vec<String> = parts
            .iter()
            .map(|part| self.condition(part).at(level))
            .collect();
        texts.join(separator)
    }

    fn comparison(&mut self, left: &Term, relation: &str, right: &Term) -> Printed {
        // `x = y mod 2` could be taken for a congruence.
        let is_set_off = ["=", "!="].contains(&relation)
            && operands(right, Binary::Mod).is_some()
            && operands(left, Binary::Mod).is_none()
            && !matches!(left.kind(), TermKind::Grundy(_));
        let level = if is_set_off {
            Level::Atom
        } else {
            Level::Bitwise
        };
        let left = self.term(left).at(Level::Bitwise);
        let right = self.term(right).at(level);
        Printed::new(format!("{left} {relation} {right}"), Level::Comparison)
    }

    fn negation(&mut self, inner: &Condition) -> Printed {
        if let ConditionKind::Exists(range, body) = inner.kind()
            && let ConditionKind::Not(wanted) = body.kind()
        {
            return self.condition_over("all", range, wanted);
        }
        let operand = match inner.kind() {
            ConditionKind::Equal(left, right) => match self.recursive_condition(left, right) {
                Some(call) => call,
                None => return self.comparison(left, "!=", right),
            },
            ConditionKind::AtMost(left, right) if right.as_number().is_some() => {
                return self.comparison(left, ">", right);
            }
            ConditionKind::AtMost(left, right) => return self.comparison(right, "<", left),
            ConditionKind::P(at) => return self.value_at("N", at),
            _ => self.condition(inner),
        };
        Printed::new(format!("not {}", operand.at(Level::Not)), Level::Not)
    }

    fn disjunction(&mut self, cases: &[Condition]) -> Printed {
        match cases {
            [] => return self.truth(false),
            [only] => return self.condition(only),
            _ => {}
        }
        if let Some(Membership { element, members }) = membership(cases)
            && self.recursive_condition(element, members[0]).is_none()
        {
            let element = self.term(element).at(Level::Bitwise);
            let text = format!("{element} in {{{}}}", self.terms(members));
            return Printed::new(text, Level::Comparison);
        }
        if let [first, conclusion] = cases
            && let ConditionKind::Not(premise) = first.kind()
        {
            let premise = self.condition(premise).at(Level::Or);
            let conclusion = self.condition(conclusion).at(Level::Implies);
            return Printed::new(format!("{premise} implies {conclusion}"), Level::Implies);
        }
        Printed::new(self.joined(cases, " or ", Level::And), Level::Or)
    }
}

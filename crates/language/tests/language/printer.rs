//! Prints a tree node for node, so that two print alike only if they have the same shape.

use mexcheck_language::game::Move;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, ConditionKind, Function, Range, Term, TermKind, Values};

/// It takes the names of the variables from the scope.
pub struct Printer<'a>(pub &'a Scope);

fn listed<T>(items: &[T], print: impl Fn(&T) -> String) -> String {
    items.iter().map(print).collect::<Vec<_>>().join(", ")
}

impl Printer<'_> {
    pub fn term(&self, term: &Term) -> String {
        match term.kind() {
            TermKind::Number(value) => value.to_string(),
            TermKind::Var(var) => self.0.name(*var).into(),
            TermKind::Unary(op, a) => format!("{}({})", op.name(), self.term(a)),
            TermKind::Binary(op, a, b) => {
                format!("({} {} {})", self.term(a), op.name(), self.term(b))
            }
            TermKind::If(test, yes, no) => format!(
                "if({}, {}, {})",
                self.condition(test),
                self.term(yes),
                self.term(no)
            ),
            TermKind::Sum(range, body) => {
                format!("sum({}: {})", self.range(range), self.term(body))
            }
            TermKind::Grundy(at) => format!("grundy({})", self.terms(at)),
            TermKind::Collect(collection) => format!(
                "{:?}({}{}: {})",
                collection.collector,
                self.ranges(&collection.ranges),
                self.clause(&collection.condition),
                self.terms(&collection.members)
            ),
            TermKind::Least(range, body) => {
                format!("least({}: {})", self.range(range), self.condition(body))
            }
            TermKind::Call(function, arguments) => {
                let name = match function {
                    Function::Builtin(function) => function.name(),
                    Function::Recursive(function) => &function.definition().name,
                    Function::Sibling(_) => "sibling",
                };
                format!("{name}({})", self.terms(arguments))
            }
            TermKind::Provided(_, condition, inner) => format!(
                "provided({}, {})",
                self.condition(condition),
                self.term(inner)
            ),
        }
    }

    pub fn terms(&self, terms: &[Term]) -> String {
        listed(terms, |term| self.term(term))
    }

    pub fn condition(&self, condition: &Condition) -> String {
        let node = |name: &str, parts: &[Condition]| {
            format!("{name}({})", listed(parts, |part| self.condition(part)))
        };
        match condition.kind() {
            ConditionKind::Truth(value) => value.to_string(),
            ConditionKind::Equal(a, b) => format!("{} = {}", self.term(a), self.term(b)),
            ConditionKind::AtMost(a, b) => format!("{} <= {}", self.term(a), self.term(b)),
            ConditionKind::Not(inner) => format!("not({})", self.condition(inner)),
            ConditionKind::And(parts) => node("and", parts),
            ConditionKind::Or(parts) => node("or", parts),
            ConditionKind::Iff(a, b) => node("iff", &[a.clone(), b.clone()]),
            ConditionKind::If(test, yes, no) => {
                node("if", &[test.clone(), yes.clone(), no.clone()])
            }
            ConditionKind::Exists(range, body) => {
                format!("exists({}: {})", self.range(range), self.condition(body))
            }
            ConditionKind::P(at) => format!("P({})", self.terms(at)),
            ConditionKind::Given(number, at) => format!("given{number}({})", self.terms(at)),
        }
    }

    /// It begins with the number of the declaration that the move comes from.
    pub fn game_move(&self, played: &Move) -> String {
        format!(
            "{}: {} for [{}]{}",
            played.declared,
            listed(&played.parts, |part| format!("({})", self.terms(part))),
            self.ranges(&played.ranges),
            self.clause(&played.condition)
        )
    }

    fn clause(&self, condition: &Condition) -> String {
        match condition.as_truth() {
            Some(true) => String::new(),
            _ => format!(" where {}", self.condition(condition)),
        }
    }

    fn ranges(&self, ranges: &[Range]) -> String {
        listed(ranges, |range| self.range(range))
    }

    fn range(&self, range: &Range) -> String {
        let name = self.0.name(range.var);
        match &range.values {
            Values::Between(low, high) => {
                format!("{} <= {name} <= {}", self.term(low), self.term(high))
            }
            Values::From(low) => format!("{name} >= {}", self.term(low)),
            Values::Among(members) => format!("{name} in {{{}}}", self.terms(members)),
        }
    }
}

//! Prints terms.

use super::{Printed, Printer};
use crate::level::Level;
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::builtin::Builtin;
use mexcheck_language::tree::{Condition, Definition, Function, Term, TermKind};

/// The two operands, if the term is this operation.
pub(super) fn operands(term: &Term, wanted: Binary) -> Option<[&Term; 2]> {
    match term.kind() {
        TermKind::Binary(op, left, right) if *op == wanted => Some([left, right]),
        _ => None,
    }
}

/// The condition, if the term is 1 where that is true and 0 where it is false.
fn indicated(term: &Term) -> Option<&Condition> {
    match term.kind() {
        TermKind::If(test, yes, no) if yes.as_number() == Some(1) && no.as_number() == Some(0) => {
            Some(test)
        }
        _ => None,
    }
}

/// The `t` of `0 - t`.
fn negated(term: &Term) -> Option<&Term> {
    let [zero, operand] = operands(term, Binary::Sub)?;
    (zero.as_number() == Some(0)).then_some(operand)
}

/// The `t` of `max(t, -t)`.
fn inside_abs(term: &Term) -> Option<&Term> {
    let [left, right] = operands(term, Binary::Max)?;
    (negated(right) == Some(left)).then_some(left)
}

/// The arguments of `min(min(a, b), c)` as those of `min(a, b, c)`.
fn flattened(op: Binary, term: &Term) -> Vec<&Term> {
    match operands(term, op) {
        Some([left, right]) if inside_abs(term).is_none() => {
            let mut arguments = flattened(op, left);
            arguments.push(right);
            arguments
        }
        _ => vec![term],
    }
}

impl<'a> Printer<'a> {
    pub(super) fn term(&mut self, term: &Term) -> Printed {
        if let Some(operand) = negated(term) {
            let operand = self.term(operand).at(Level::Atom);
            return Printed::new(format!("-{operand}"), Level::Atom);
        }
        if let Some(operand) = inside_abs(term) {
            return self.call("abs", [operand]);
        }
        match term.kind() {
            TermKind::Number(Int::MIN) => Printed::new(format!("{} - 1", Int::MIN + 1), Level::Sum),
            TermKind::Number(value) => Printed::new(value.to_string(), Level::Atom),
            TermKind::Var(var) => Printed::new(self.name(*var), Level::Atom),
            TermKind::Unary(op, operand) => self.call(op.name(), [operand]),
            TermKind::Binary(op @ (Binary::Min | Binary::Max), ..) => {
                self.call(op.name(), flattened(*op, term))
            }
            TermKind::Binary(op, left, right) => self.operation(*op, left, right),
            TermKind::If(test, yes, no) => {
                let branches = [self.term(yes), self.term(no)];
                self.if_else(test, branches)
            }
            TermKind::Sum(range, body) => match indicated(body) {
                Some(test) => self.condition_over("count", range, test),
                None => self.term_over("sum", std::slice::from_ref(range), body),
            },
            TermKind::Grundy(at) => self.value_at("grundy", at),
            TermKind::Collect(collection) => self.collection(collection),
            TermKind::Least(range, body) => self.condition_over("least", range, body),
            TermKind::Call(function, arguments) => self.function(function, arguments),
            // The grammar has no such form, but a division by zero is undefined too.
            TermKind::Provided(_, condition, value) => {
                let branches = [self.term(value), Printed::new("0 div 0", Level::Div)];
                self.if_else(condition, branches)
            }
        }
    }

    pub(super) fn if_else(&mut self, test: &Condition, [yes, no]: [Printed; 2]) -> Printed {
        let test = self.condition(test).at(Level::Iff);
        let text = format!("if {test} then {} else {}", yes.at(Level::Iff), no.text);
        Printed::new(text, Level::Loosest)
    }

    fn operation(&mut self, op: Binary, left: &Term, right: &Term) -> Printed {
        let [own, on_the_left, on_the_right] = match op {
            Binary::Add | Binary::Sub => [Level::Sum, Level::Sum, Level::Div],
            Binary::Mul => [Level::Product, Level::Product, Level::Atom],
            Binary::Div => [Level::Div, Level::Product, Level::Atom],
            Binary::Mod => [Level::Mod, Level::Product, Level::Atom],
            Binary::Xor | Binary::BitAnd | Binary::BitOr => match operands(left, op) {
                Some(_) => [Level::Bitwise, Level::Bitwise, Level::Atom],
                None => [Level::Bitwise, Level::Atom, Level::Atom],
            },
            Binary::Min | Binary::Max | Binary::Gcd | Binary::Pow => {
                return self.call(op.name(), [left, right]);
            }
        };
        let left = self.term(left).at(on_the_left);
        let right = self.term(right).at(on_the_right);
        Printed::new(format!("{left} {} {right}", op.name()), own)
    }

    /// A call as the text has it, without the parameters that are passed along.
    pub(super) fn recursive_call(&mut self, called: &Definition, arguments: &[Term]) -> Printed {
        self.call(&called.name, &arguments[called.passed_params..])
    }

    fn function(&mut self, function: &Function, arguments: &[Term]) -> Printed {
        let called = match function {
            Function::Recursive(recursive) => recursive.definition(),
            Function::Builtin(Builtin::Entry) => return self.entry(&arguments[0], &arguments[1]),
            Function::Builtin(builtin) => return self.call(builtin.name(), arguments),
            // A part of a body, apart from its definition, does not say which function it calls.
            Function::Sibling(_) => return self.call("rec", arguments),
        };
        let call = self.recursive_call(called, arguments);
        if called.gives_condition {
            return Printed::new(format!("if {} then 1 else 0", call.text), Level::Loosest);
        }
        call
    }

    fn entry(&mut self, code: &Term, index: &Term) -> Printed {
        let mut code = self.term(code).at(Level::Atom);
        // A subscript binds tighter than a leading minus.
        if code.starts_with('-') {
            code = format!("({code})");
        }
        Printed::new(format!("{code}[{}]", self.term(index).text), Level::Atom)
    }
}

//! Writes a formula in the checker's grammar, with the short forms that a person would use.

use mexcheck_language::arithmetic::Int;
use mexcheck::language::{Domain, Expr, Kind, Op, Range, Scope, Var};
use mexcheck::statement::Statement;
use std::fmt::Display;

/// The text of an expression whose variables are those of the scope. It may not call a given automaton.
pub fn print(expr: &Expr, scope: &Scope) -> String {
    Printer { scope }.form(expr, &[]).0
}

/// Such as `(k - 1, 2)`.
pub fn print_tuple(terms: &[Expr], scope: &Scope) -> String {
    format!(
        "({})",
        terms
            .iter()
            .map(|term| print(term, scope))
            .collect::<Vec<_>>()
            .join(", ")
    )
}

/// Such as `k = 5, m = 2` or `k = 5 and m = 2`.
pub fn show_values(
    pairs: impl IntoIterator<Item = (impl Display, Int)>,
    separator: &str,
) -> String {
    pairs
        .into_iter()
        .map(|(name, value)| format!("{name} = {value}"))
        .collect::<Vec<_>>()
        .join(separator)
}

/// Parameter values as `k = 5, m = 2`.
pub fn show_params(statement: &Statement, values: &[Int]) -> String {
    let names = statement
        .game
        .params
        .iter()
        .map(|var| &statement.scope.names[*var]);
    show_values(names.zip(values.iter().copied()), ", ")
}

struct Printer<'a> {
    scope: &'a Scope,
}

/// How tightly a form binds, as in the language reference.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Level {
    Loosest,
    Iff,
    Implies,
    Or,
    And,
    Not,
    Comparison,
    Bitwise,
    Mod,
    Sum,
    Div,
    Product,
    Atom,
}

/// The quantified variables in scope, with the names that they were given.
type Bound = [(Var, String)];

fn operands(expr: &Expr, wanted: Op) -> Option<&[Expr]> {
    match expr.kind() {
        Kind::Op(op, args) if *op == wanted => Some(args),
        _ => None,
    }
}

/// The arguments of `min(min(a, b), c)` as those of `min(a, b, c)`.
fn flattened(op: Op, args: &[Expr]) -> Vec<Expr> {
    let inner = operands(&args[0], op).filter(|inner| !is_abs(op, inner));
    [
        inner.map_or(vec![args[0].clone()], |inner| flattened(op, inner)),
        args[1..].to_vec(),
    ]
    .concat()
}

fn is_abs(op: Op, args: &[Expr]) -> bool {
    op == Op::Max && args[1] == Expr::op(Op::Sub, [Expr::num(0), args[0].clone()])
}

/// The term `t`, if the expression is `t + 1` or `t - 1` as asked.
fn beside_one(expr: &Expr, op: Op) -> Option<&Expr> {
    operands(expr, op)
        .filter(|args| args[1] == Expr::num(1))
        .map(|args| &args[0])
}

impl Printer<'_> {
    fn at(&self, level: Level, expr: &Expr, bound: &Bound) -> String {
        let (text, own) = self.form(expr, bound);
        if own < level {
            format!("({text})")
        } else {
            text
        }
    }

    fn list(&self, level: Level, exprs: &[Expr], separator: &str, bound: &Bound) -> String {
        exprs
            .iter()
            .map(|expr| self.at(level, expr, bound))
            .collect::<Vec<_>>()
            .join(separator)
    }

    fn form(&self, expr: &Expr, bound: &Bound) -> (String, Level) {
        match expr.kind() {
            Kind::Num(Int::MIN) => (format!("{} - 1", Int::MIN + 1), Level::Sum),
            Kind::Num(value) => (value.to_string(), Level::Atom),
            Kind::Bool(value) => (
                if *value { "0 = 0" } else { "0 = 1" }.into(),
                Level::Comparison,
            ),
            Kind::Var(var) => (self.name(*var, bound).into(), Level::Atom),
            Kind::Op(op, args) => self.operation(*op, args, bound),
            Kind::Exists(range, body) => self.quantifier("exists", range, body, bound),
            Kind::Sum(range, body) => match operands(body, Op::If) {
                Some([test, yes, no]) if (yes, no) == (&Expr::num(1), &Expr::num(0)) => {
                    self.quantifier("count", range, test, bound)
                }
                _ => self.quantifier("sum", range, body, bound),
            },
        }
    }

    fn name<'b>(&'b self, var: Var, bound: &'b Bound) -> &'b str {
        bound
            .iter()
            .rfind(|(other, _)| *other == var)
            .map_or(&self.scope.names[var], |(_, name)| name)
    }

    fn operation(&self, op: Op, args: &[Expr], bound: &Bound) -> (String, Level) {
        let infix = |left, word, right, own| {
            (
                format!(
                    "{} {word} {}",
                    self.at(left, &args[0], bound),
                    self.at(right, &args[1], bound)
                ),
                own,
            )
        };
        let call = |name: &str, args: &[Expr]| {
            (
                format!("{name}({})", self.list(Level::Loosest, args, ", ", bound)),
                Level::Atom,
            )
        };
        let bitwise = |word| {
            let chained = operands(&args[0], op).is_some();
            infix(
                if chained { Level::Bitwise } else { Level::Atom },
                word,
                Level::Atom,
                Level::Bitwise,
            )
        };
        match (op, args) {
            (Op::Sub, [zero, term]) if *zero == Expr::num(0) => (
                format!("-{}", self.at(Level::Atom, term, bound)),
                Level::Atom,
            ),
            (Op::Add, _) => infix(Level::Sum, "+", Level::Div, Level::Sum),
            (Op::Sub, _) => infix(Level::Sum, "-", Level::Div, Level::Sum),
            (Op::Mul, _) => infix(Level::Product, "*", Level::Atom, Level::Product),
            (Op::Div, _) => infix(Level::Product, "div", Level::Atom, Level::Div),
            (Op::Mod, _) => infix(Level::Product, "mod", Level::Atom, Level::Mod),
            (Op::Xor, _) => bitwise("xor"),
            (Op::BitAnd, _) => bitwise("&"),
            (Op::BitOr, _) => bitwise("|"),
            (Op::Eq, _) => self.comparison(&args[0], "=", &args[1], bound),
            (Op::Le, [least, term]) if matches!(least.kind(), Kind::Num(_)) => {
                self.comparison(term, ">=", least, bound)
            }
            (Op::Le, _) => self.comparison(&args[0], "<=", &args[1], bound),
            (Op::Iff, _) => infix(Level::Or, "iff", Level::Or, Level::Iff),
            (Op::Not, _) => self.negation(&args[0], bound),
            (Op::And | Op::Or, []) => self.form(&Expr::truth(op == Op::And), bound),
            (Op::And | Op::Or, [only]) => self.form(only, bound),
            (Op::And, _) => (self.list(Level::Not, args, " and ", bound), Level::And),
            (Op::Or, _) => self.disjunction(args, bound),
            (Op::If, _) => {
                let [test, yes] = [0, 1].map(|index| self.at(Level::Iff, &args[index], bound));
                (
                    format!("if {test} then {yes} else {}", self.form(&args[2], bound).0),
                    Level::Loosest,
                )
            }
            _ if is_abs(op, args) => call("abs", &args[..1]),
            (Op::Max, _) => call("max", &flattened(op, args)),
            (Op::Min, _) => call("min", &flattened(op, args)),
            (Op::Gcd, _) => call("gcd", args),
            (Op::Pow, _) => call("pow", args),
            (Op::Isqrt, _) => call("isqrt", args),
            (Op::Popcount, _) => call("popcount", args),
            (Op::BitLength, _) => call("bit_length", args),
            (Op::OddPart, _) => call("odd_part", args),
            (Op::FloorPhi, _) => call("floor_phi", args),
            (Op::P, _) => call("P", args),
            (Op::Grundy, _) => call("grundy", args),
            (Op::Given(_), _) => {
                unreachable!("a call of a given automaton is written as text, with its name")
            }
        }
    }

    fn comparison(
        &self,
        left: &Expr,
        relation: &str,
        right: &Expr,
        bound: &Bound,
    ) -> (String, Level) {
        // `x = y mod 2` could be taken for a congruence.
        let is_set_off = ["=", "!="].contains(&relation)
            && operands(right, Op::Mod).is_some()
            && !matches!(left.kind(), Kind::Op(Op::Grundy | Op::Mod, _));
        let level = if is_set_off {
            Level::Atom
        } else {
            Level::Bitwise
        };
        let left = self.at(Level::Bitwise, left, bound);
        let right = self.at(level, right, bound);
        (format!("{left} {relation} {right}"), Level::Comparison)
    }

    fn negation(&self, inner: &Expr, bound: &Bound) -> (String, Level) {
        if let Kind::Exists(range, body) = inner.kind()
            && let Some([wanted]) = operands(body, Op::Not)
        {
            return self.quantifier("all", range, wanted, bound);
        }
        match inner.kind() {
            Kind::Op(Op::Eq, sides) => self.comparison(&sides[0], "!=", &sides[1], bound),
            Kind::Op(Op::Le, sides) if matches!(sides[1].kind(), Kind::Num(_)) => {
                self.comparison(&sides[0], ">", &sides[1], bound)
            }
            Kind::Op(Op::Le, sides) => self.comparison(&sides[1], "<", &sides[0], bound),
            Kind::Op(Op::P, at) => (
                format!("N({})", self.list(Level::Loosest, at, ", ", bound)),
                Level::Atom,
            ),
            _ => (
                format!("not {}", self.at(Level::Not, inner, bound)),
                Level::Not,
            ),
        }
    }

    fn disjunction(&self, args: &[Expr], bound: &Bound) -> (String, Level) {
        let equations: Option<Vec<&[Expr]>> =
            args.iter().map(|arg| operands(arg, Op::Eq)).collect();
        if let Some(equations) =
            equations.filter(|all| all.iter().all(|sides| sides[0] == all[0][0]))
        {
            let members: Vec<Expr> = equations.iter().map(|sides| sides[1].clone()).collect();
            let term = self.at(Level::Bitwise, &equations[0][0], bound);
            return (
                format!(
                    "{term} in {{{}}}",
                    self.list(Level::Loosest, &members, ", ", bound)
                ),
                Level::Comparison,
            );
        }
        match (operands(&args[0], Op::Not), args) {
            (Some([premise]), [_, conclusion]) => {
                let (premise, conclusion) = (
                    self.at(Level::Or, premise, bound),
                    self.at(Level::Implies, conclusion, bound),
                );
                (format!("{premise} implies {conclusion}"), Level::Implies)
            }
            _ => (self.list(Level::And, args, " or ", bound), Level::Or),
        }
    }

    fn quantifier(&self, word: &str, range: &Range, body: &Expr, bound: &Bound) -> (String, Level) {
        // The grammar allows no shadowing, and a variable from inside a `let` may have a name that is taken here.
        let mut name = self.scope.names[range.var].clone();
        while bound.iter().any(|(_, other)| *other == name) || self.is_taken(&name, range.var) {
            name.push('_');
        }
        let end = |term: &Expr, op| {
            let (term, relation) = beside_one(term, op).map_or((term, "<="), |term| (term, "<"));
            (self.at(Level::Bitwise, term, bound), relation)
        };
        let choice = match range.domain {
            Domain::Among => format!(
                "{name} in {{{}}}",
                self.list(Level::Loosest, &range.terms, ", ", bound)
            ),
            Domain::Between => {
                let ((low, above), (high, below)) =
                    (end(&range.terms[0], Op::Add), end(&range.terms[1], Op::Sub));
                format!("{low} {above} {name} {below} {high}")
            }
        };
        let inner = [bound, &[(range.var, name)]].concat();
        (
            format!("{word} {choice}: {}", self.form(body, &inner).0),
            Level::Loosest,
        )
    }

    fn is_taken(&self, name: &str, var: Var) -> bool {
        let mut others = self
            .scope
            .names
            .iter()
            .enumerate()
            .filter(|(other, _)| *other != var);
        others.any(|(_, other)| other == name) || self.scope.clone().bind(name).is_err()
    }
}

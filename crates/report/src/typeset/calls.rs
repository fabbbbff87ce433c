//! Outcomes, Grundy values and the built-in functions, each with the sign that papers have for it.

use super::Typesetter;
use super::expressions::is_unit;
use super::symbols::{element_of, operator};
use crate::math::Math;
use crate::sign::Sign;
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::syntax::{Expression, FUNCTIONS, Grammar};

impl Typesetter {
    /// Where there is a current position, a bare `P`, `N` or `grundy` speaks of it.
    pub(super) fn bare_name(&self, name: &str) -> Math {
        if let Some(letter) = script_letter(name) {
            let Some(position) = &self.position else {
                return letter;
            };
            return match name {
                "grundy" => letter.then(position.tuple()),
                _ => position.as_unit().then(element_of()).then(letter),
            };
        }
        if ["true", "false"].contains(&name) && self.is_built_in(name) {
            return Math::upright(name);
        }
        self.name(name)
    }

    pub(super) fn call(&mut self, name: &str, arguments: &[Expression]) -> Math {
        if let Some(letter) = script_letter(name) {
            return match (name, arguments) {
                ("grundy", _) => letter.then(self.arguments(arguments)),
                (_, [only]) if self.may_be_list(only) || is_unit(only) => {
                    self.as_list(only).then(element_of()).then(letter)
                }
                _ => self.arguments(arguments).then(element_of()).then(letter),
            };
        }
        if self.is_built_in(name)
            && let Some(math) = self.function_of_second_grammar(name, arguments)
        {
            return math;
        }
        if FUNCTIONS.contains(&name) {
            return self.function_of_first_grammar(name, arguments);
        }
        self.name(name).then(Math::tuple(self.each(arguments)))
    }

    /// Whether a word that the second grammar adds has its built-in meaning.
    pub(super) fn is_built_in(&self, name: &str) -> bool {
        self.grammar != Grammar::First && !self.functions.contains(name)
    }

    fn function_of_first_grammar(&mut self, name: &str, arguments: &[Expression]) -> Math {
        match (name, arguments) {
            // Without the dot, φ(n + 1) would be Euler's function.
            ("floor_phi", [factor]) => Math::new("φ", r"\varphi ")
                .then(operator(Binary::Mul))
                .then(self.as_unit(factor))
                .floor()
                .using(Sign::GoldenRatio),
            ("isqrt", [radicand]) => self.root(radicand).floor(),
            ("pow", [base, exponent]) => {
                let base = self.as_unit(base);
                let caret = Math::new("^", r"\mathbin{\mbox{\textasciicircum}}");
                base.then(self.under_command("^", caret, exponent))
            }
            // Bars beside a bitwise or could be paired in two ways.
            ("abs", [inner]) if !inner.span.as_str().contains('|') => {
                self.expression(inner).between(
                    Math::new("|", r"\mathopen|"),
                    Math::new("|", r"\mathclose|"),
                )
            }
            _ => {
                let mut call = Math::upright(name).then(Math::tuple(self.each(arguments)));
                call.signs.extend(Sign::of_function(name));
                call
            }
        }
    }

    fn function_of_second_grammar(&mut self, name: &str, arguments: &[Expression]) -> Option<Math> {
        Some(match (name, arguments) {
            ("digit", [number, base, place]) => {
                let function = Math::upright(name).with_subscript(self.expression(base));
                let arguments = vec![self.expression(number), self.expression(place)];
                function.then(Math::tuple(arguments)).using(Sign::Digit)
            }
            ("valuation", [number, base]) => Math::new("ν", r"\nu ")
                .with_subscript(self.expression(base))
                .then(self.expression(number).parenthesized())
                .using(Sign::Valuation),
            ("fib", [index]) if self.names_f => Math::upright(name)
                .then(self.expression(index).parenthesized())
                .using(Sign::Fib),
            ("fib", [index]) => Math::literal("F")
                .with_subscript(self.expression(index))
                .using(Sign::Fibonacci),
            ("floor_sqrt", [factor, radicand]) => {
                self.as_unit(factor).then(self.root(radicand)).floor()
            }
            ("sorted", [_]) => Math::upright(name)
                .then(self.arguments(arguments))
                .using(Sign::Sorted),
            ("sum" | "xor" | "min" | "max", [list]) => self.over_entries(name, list),
            _ => return None,
        })
    }

    fn root(&mut self, radicand: &Expression) -> Math {
        self.under_command(r"\sqrt", Math::new("√", r"\surd"), radicand)
    }

    /// A line cannot break under a root or in an exponent, so a wide one follows the sign, in parentheses.
    fn under_command(&mut self, command: &str, sign: Math, argument: &Expression) -> Math {
        let inner = self.expression(argument);
        let plain = if is_unit(argument) {
            format!("{}{}", sign.plain, inner.plain)
        } else {
            format!("{}({})", sign.plain, inner.plain)
        };
        let tex = if inner.is_wide() {
            format!("{}({})", sign.tex, inner.tex)
        } else {
            format!("{command}{{{}}}", inner.tex)
        };
        Math {
            plain,
            tex,
            signs: inner.signs,
        }
    }
}

fn script_letter(word: &str) -> Option<Math> {
    match word {
        "P" => Some(Math::new("𝒫", r"\mathcal{P}")),
        "N" => Some(Math::new("𝒩", r"\mathcal{N}")),
        "grundy" => Some(Math::new("𝒢", r"\mathcal{G}")),
        _ => None,
    }
}

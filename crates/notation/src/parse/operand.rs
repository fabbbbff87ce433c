//! The forms that bind tighter than a product: signs, factors side by side, powers, names, calls and brackets.

use super::expression::RELATIONS;
use super::scope::Meaning;
use super::split::PROOF_WORDS;
use super::{Closers, Parser};
use crate::fault::{Fault, Result};
use crate::token::{Gap, POWER, SUBSCRIPT, Token, VALUE_WORDS, is_new_function};
use crate::tree::Kind;
use mexcheck_language::syntax::FUNCTIONS;

/// How far ahead the bar that closes `2|x - y|` is sought.
const MAX_LOOK_AHEAD: usize = 64;

/// What a word means where the file has not declared it.
fn undeclared_meaning(word: &str) -> Option<Kind> {
    match word {
        "true" | "True" | "TRUE" | "false" | "False" | "FALSE" => Some(Kind::Truth),
        "G" | "𝒢" | "SG" | "sg" => Some(Kind::Value),
        "phi" | "φ" => Some(Kind::Golden),
        _ if is_new_function(word) => Some(Kind::Builtin),
        _ => None,
    }
}

impl Parser<'_> {
    pub(super) fn signed(&mut self) -> Result<()> {
        let start = self.start();
        if self.eat("-") {
            self.nested(self.closers, Self::signed)?;
            self.finish(start, Kind::Negation);
            return Ok(());
        }
        self.power()?;
        if self.at_adjacent_factor() {
            while self.at_adjacent_factor() {
                self.power()?;
            }
            self.finish(start, Kind::Juxtaposition);
        }
        Ok(())
    }

    /// Whether what comes next multiplies the factor just read, with no sign between them.
    fn at_adjacent_factor(&self) -> bool {
        let (Some(last), Some(next)) = (self.last_node(), self.token(0)) else {
            return false;
        };
        let is_declared = self.scope.has(&next.text);
        let is_operator =
            !is_declared && (self.at(&["divides", "decreasing"]) || self.at(&PROOF_WORDS));
        let is_factor = next.is_name() && !is_operator
            || self.at(&["(", "⌊", "⌈", "√", r"\frac"]) && !self.at_modulus()
            || self.at_big_operator()
            || self.at_opening_bar();
        // `G⌊n / 2⌋` and `G²(n)` are more likely calls than products.
        let is_bare_value =
            last.is_bare_value() || last.kind == Kind::Power && last.children()[0].is_bare_value();
        if !is_factor || is_bare_value || next.gap == Gap::Line {
            return false;
        }
        if self.at_irrational() || last.is_irrational() || self.at(&["⌊", "⌈"]) {
            return true;
        }
        let takes_factor = match last.kind {
            Kind::Numeral => true,
            Kind::Group => is_declared || self.at(&["("]),
            // In `2**2k` the exponent could be `2k`.
            Kind::Power => last.tokens().len() > 1,
            _ => false,
        };
        takes_factor && next.gap == Gap::None
    }

    /// Whether a bar after a numeral or an irrational factor opens `|x - y|`, and is not the operator of `2|x|y`.
    fn at_opening_bar(&self) -> bool {
        let follows_constant = self
            .last_node()
            .is_some_and(|last| last.kind == Kind::Numeral || last.is_irrational());
        if !self.at(&["|", "∣"]) || self.closers.bar || !follows_constant || !self.touches(1) {
            return false;
        }
        let mut depth = 0;
        for ahead in 1..MAX_LOOK_AHEAD {
            match self.peek(ahead) {
                "|" | "∣" if depth == 0 => {
                    let starts_operand = |token: &Token| {
                        token.is_name()
                            || token.is_numeral()
                            || ["(", "⌊", "⌈"].contains(&token.text.as_str())
                    };
                    return self.touches(ahead)
                        && !self.token(ahead + 1).is_some_and(starts_operand);
                }
                "(" => depth += 1,
                ")" if depth > 0 => depth -= 1,
                ")" | "" => break,
                "," | ":" | "and" | "or" | "iff" | "implies" if depth == 0 => break,
                text if depth == 0 && RELATIONS.contains(&text) => break,
                _ => {}
            }
        }
        false
    }

    fn power(&mut self) -> Result<()> {
        let start = self.start();
        self.primary()?;
        if self.eat(POWER) {
            if self.at(&["{"]) {
                self.braced()?
            } else {
                self.primary()?
            }
            self.finish(start, Kind::Power);
        }
        Ok(())
    }

    /// The argument of a LaTeX command.
    pub(super) fn braced(&mut self) -> Result<()> {
        self.enclosed("{", "}")
    }

    fn enclosed(&mut self, open: &str, close: &str) -> Result<()> {
        self.expect(open)?;
        self.expression()?;
        self.expect(close)
    }

    /// LaTeX may have braces round what is rounded.
    fn rounded(&mut self, close: &str) -> Result<()> {
        self.take();
        if self.at(&["{"]) {
            self.braced()?
        } else {
            self.expression()?
        }
        self.expect(close)
    }

    pub(super) fn primary(&mut self) -> Result<()> {
        let start = self.start();
        self.atom()?;
        if self.at_subscript() {
            while self.at(&["[", SUBSCRIPT]) {
                self.subscript()?;
            }
            self.finish(start, Kind::Subscripted);
        }
        Ok(())
    }

    fn atom(&mut self) -> Result<()> {
        let Some(token) = self.token(0) else {
            return Err(self.expected("a term"));
        };
        let start = self.start();
        let kind = match token.text.as_str() {
            "(" => self.parenthesised()?,
            "⌊" => self.rounded("⌋").map(|()| Kind::Floor)?,
            "⌈" => self.rounded("⌉").map(|()| Kind::Ceiling)?,
            "|" | "∣" => self.absolute()?,
            "{" => return Err(Fault::MisplacedSet.at(&token.place)),
            r"\frac" => self.fraction()?,
            "floor" | "ceil" if self.peek(1) == "(" => self.rounding()?,
            "ceiling" | "Ceiling" if self.peek(1) == "(" && self.is_undeclared(0) => {
                self.rounding()?
            }
            "[" => self.list_in_brackets()?,
            "√" => self.root()?,
            "sqrt" if self.peek(1) == "(" && self.is_undeclared(0) => self.root()?,
            "mex" if self.is_undeclared(0) => self.mex()?,
            _ if self.at_big_operator() => self.big_operator()?,
            "min" | "max" if self.peek(1) == "(" => self.named(token)?,
            "min" | "max" if self.peek(1) == "{" => match self.set_separator(1) {
                Some(separator) => self.extreme_of_set(separator)?,
                None => self.named(token)?,
            },
            "sum" | "xor" if self.peek(1) == "(" => {
                self.take();
                self.arguments(")").map(|()| Kind::Fold)?
            }
            word if word == "if" || self.is_binder(0) => {
                return Err(Fault::LooseForm(word.into()).at(&token.place));
            }
            _ if token.is_numeral() => self.numeral()?,
            _ if token.is_name() => self.named(token)?,
            _ => return Err(self.expected("a term")),
        };
        self.finish(start, kind);
        Ok(())
    }

    fn parenthesised(&mut self) -> Result<Kind> {
        self.take();
        let length = self.list(Self::expression)?.len();
        self.expect(")")?;
        Ok(if length == 1 {
            Kind::Group
        } else {
            Kind::Tuple
        })
    }

    fn absolute(&mut self) -> Result<Kind> {
        self.take();
        self.nested(
            Closers {
                bar: true,
                ..Closers::default()
            },
            Self::term,
        )?;
        if !self.at(&["|", "∣"]) {
            return Err(self.expected("the `|` that ends `abs(...)`"));
        }
        self.take();
        Ok(Kind::Absolute)
    }

    fn fraction(&mut self) -> Result<Kind> {
        self.take();
        for _ in ["numerator", "denominator"] {
            // With no braces, LaTeX takes one character.
            match self.token(0) {
                Some(token)
                    if token.text.chars().count() == 1
                        && (token.is_numeral() || token.is_name()) =>
                {
                    self.nested(self.closers, Self::primary)?
                }
                _ => self.braced()?,
            }
        }
        Ok(Kind::Fraction)
    }

    fn rounding(&mut self) -> Result<Kind> {
        let kind = if self.take().text == "floor" {
            Kind::Floor
        } else {
            Kind::Ceiling
        };
        self.enclosed("(", ")")?;
        Ok(kind)
    }

    fn numeral(&mut self) -> Result<Kind> {
        let whole = self.take();
        match self.token(1) {
            Some(decimals) if self.at(&["."]) && decimals.is_numeral() && self.touches(1) => {
                Err(Fault::Decimal.at(&(whole.place.start..decimals.place.end)))
            }
            _ => Ok(Kind::Numeral),
        }
    }

    /// A name, with its arguments if it has any.
    fn named(&mut self, name: &Token) -> Result<Kind> {
        let word = name.text.as_str();
        let kind = match self.scope.meaning(word) {
            _ if VALUE_WORDS.contains(&word) => Kind::Value,
            _ if FUNCTIONS.contains(&word) => Kind::Call,
            Some(Meaning::Function) => Kind::Call,
            Some(Meaning::Plain) => Kind::Name,
            Some(Meaning::Number | Meaning::List | Meaning::Natural) => Kind::Natural,
            Some(Meaning::Irrational) => Kind::NamedIrrational,
            Some(Meaning::Set) => return Err(Fault::MisplacedSet.at(&name.place)),
            None if self.is_entry(name) => Kind::Entry,
            None => undeclared_meaning(word).ok_or_else(|| self.unknown_name())?,
        };
        let is_number = self.scope.meaning(word) == Some(Meaning::Number);
        self.take();
        if self.at(&[SUBSCRIPT]) && (is_number || kind == Kind::Call) {
            return Err(Fault::Subscript.at(self.place()));
        }
        let is_call = self.at(&["("]) && !self.at_modulus();
        match kind {
            Kind::Call if self.at(&["{"]) && ["min", "max", "gcd"].contains(&word) => {
                self.arguments("}")?
            }
            Kind::Builtin if !is_call => {
                return Err(self.expected(&format!("the arguments of `{word}`")));
            }
            Kind::Call | Kind::Builtin | Kind::Value if is_call => self.arguments(")")?,
            Kind::Name | Kind::Natural if is_call && !self.at_irrational() => {
                return Err(Fault::NoFunction(word.into()).at(&name.place));
            }
            _ => {}
        }
        Ok(kind)
    }

    fn arguments(&mut self, close: &str) -> Result<()> {
        self.take();
        if !self.at(&[close]) {
            self.list(Self::expression)?;
        }
        self.expect(close)
    }

    /// Whether the token so far ahead is a name with no meaning yet.
    pub(super) fn is_undeclared(&self, ahead: usize) -> bool {
        let word = self.peek(ahead);
        self.token(ahead).is_some_and(Token::is_name)
            && !self.scope.has(word)
            && !VALUE_WORDS.contains(&word)
            && !FUNCTIONS.contains(&word)
    }
}

//! Splits as-typed text into tokens. Only white space, comments and LaTeX's layout give none.

mod fonts;
mod name;
mod spelling;

use crate::fault::{Fault, Result};
use crate::token::{Gap, POWER, Role, SUBSCRIPT, Token, ends_line};
use fonts::Plain;
use spelling::Spelt;
use std::ops::Range;
use unicode_normalization::UnicodeNormalization;

pub(crate) struct Scanned {
    pub tokens: Vec<Token>,
    pub comments: Vec<Range<usize>>,
}

pub(crate) fn scan(text: &str) -> Result<Scanned> {
    let plain = Plain::new(text);
    let mut scanner = Scanner {
        plain: &plain,
        next: 0,
        gap: Gap::Line,
        formula: None,
        braces: Vec::new(),
        scanned: Scanned {
            tokens: Vec::new(),
            comments: Vec::new(),
        },
    };
    while let Some(first) = scanner.rest().chars().next() {
        scanner.step(first)?;
    }
    let font = scanner.braces.into_iter().find_map(|brace| match brace {
        Brace::Font(place) => Some(place),
        Brace::Token | Brace::Subscript => None,
    });
    match scanner.formula.or(font) {
        Some(place) => Err(Fault::Unclosed(text[place.clone()].into()).at(&place)),
        None => Ok(scanner.scanned),
    }
}

/// What a `}` will close.
enum Brace {
    Token,
    /// The brace of `_{`.
    Subscript,
    /// Such as `\mathrm{`.
    Font(Range<usize>),
}

struct Scanner<'p> {
    plain: &'p Plain,
    next: usize,
    /// What has been skipped since the last token.
    gap: Gap,
    /// The `$` that opened the LaTeX formula which is being read.
    formula: Option<Range<usize>>,
    braces: Vec<Brace>,
    scanned: Scanned,
}

impl<'p> Scanner<'p> {
    fn rest(&self) -> &'p str {
        &self.plain.text[self.next..]
    }

    fn run(&self, member: impl Fn(char) -> bool) -> &'p str {
        let rest = self.rest();
        &rest[..rest.find(|c| !member(c)).unwrap_or(rest.len())]
    }

    fn advance(&mut self, length: usize) -> Range<usize> {
        self.next += length;
        self.plain.place(self.next - length..self.next)
    }

    fn skip(&mut self, length: usize, gap: Gap) {
        self.next += length;
        self.gap = self.gap.max(gap);
    }

    fn push(&mut self, text: &str, length: usize) {
        let place = self.advance(length);
        let gap = std::mem::replace(&mut self.gap, Gap::None);
        self.scanned.tokens.push(Token {
            text: text.into(),
            place,
            gap,
            role: Role::Plain,
        });
    }

    fn refuse(&mut self, fault: Fault, length: usize) -> Result<()> {
        Err(fault.at(&self.advance(length)))
    }

    fn step(&mut self, first: char) -> Result<()> {
        let delimiters = ["$$", "$", r"\(", r"\)", r"\[", r"\]"];
        if first.is_whitespace() || first == '~' && self.formula.is_some() {
            self.skip(
                first.len_utf8(),
                if ends_line(first) {
                    Gap::Line
                } else {
                    Gap::Space
                },
            );
        } else if first == '#' {
            let comment = self.advance(self.run(|c| !ends_line(c)).len());
            self.scanned.comments.push(comment);
        } else if first.is_ascii_digit() {
            let digits = self.run(|c| c.is_ascii_digit());
            self.push(digits, digits.len());
        } else if is_superscript(first) {
            self.small_type(POWER, is_superscript);
        } else if name::is_lowered(first) {
            self.small_type(SUBSCRIPT, name::is_lowered);
        } else if self.rest().starts_with("_{") {
            self.braces.push(Brace::Subscript);
            self.push(SUBSCRIPT, 1);
            self.push("{", 1);
        } else if let Some(delimiter) = delimiters
            .iter()
            .find(|text| self.rest().starts_with(**text))
        {
            let place = self.advance(delimiter.len());
            self.formula = self.formula.is_none().then_some(place);
            self.skip(0, Gap::Space);
        } else if let Some((spelt, length)) = spelling::look_up(self.rest()) {
            self.spelt(spelt, length)?;
        } else {
            match name::read(self.rest()) {
                Some(name) => self.push(&name.text, name.length),
                None => self.sign(first)?,
            }
        }
        Ok(())
    }

    fn spelt(&mut self, spelt: Spelt, length: usize) -> Result<()> {
        let typed = &self.rest()[..length];
        match spelt {
            Spelt::Token(text) => self.push(text, length),
            Spelt::Layout => self.skip(length, Gap::None),
            Spelt::Space => self.skip(length, Gap::Space),
            Spelt::Font => {
                let place = self.advance(length);
                self.braces.push(Brace::Font(place));
            }
            Spelt::Unsupported(advice) => self.refuse(
                Fault::Unsupported {
                    typed: typed.into(),
                    advice,
                },
                length,
            )?,
            Spelt::Comment => self.refuse(Fault::Comment(typed.into()), length)?,
        }
        Ok(())
    }

    /// `²` gives the tokens that `^{2}` gives, and `ᵢ₊₁` those of `_{i+1}`.
    fn small_type(&mut self, sign: &str, is_small: fn(char) -> bool) {
        self.push(sign, 0);
        self.push("{", 0);
        while let Some(first) = self.rest().chars().next().filter(|c| is_small(*c)) {
            let digits = self.run(|c| is_small(c) && c.is_numeric());
            let typed = &self.rest()[..digits.len().max(first.len_utf8())];
            let text: String = typed.nfkc().collect();
            self.push(&text.replace('−', "-"), typed.len());
        }
        self.push("}", 0);
    }

    fn sign(&mut self, sign: char) -> Result<()> {
        let length = sign.len_utf8();
        match sign {
            '{' => {
                self.braces.push(Brace::Token);
                self.push("{", length);
            }
            '}' => match self.braces.pop() {
                Some(Brace::Font(_)) => self.skip(length, Gap::None),
                Some(Brace::Subscript) => {
                    self.push("}", length);
                    // This is LaTeX, where a caret is never xor.
                    if self.rest().starts_with('^') {
                        self.push(POWER, 1);
                    }
                }
                _ => self.push("}", length),
            },
            '^' if self.formula.is_some() || self.rest().starts_with("^{") => {
                self.push(POWER, length)
            }
            '^' => self.refuse(Fault::Caret, length)?,
            '\\' => {
                let letters = self.rest()[1..]
                    .bytes()
                    .take_while(u8::is_ascii_alphabetic)
                    .count();
                self.refuse(Fault::Command(self.rest()[..=letters].into()), 1 + letters)?;
            }
            '\u{fffd}' => self.refuse(Fault::NotUtf8, length)?,
            '\0' => self.refuse(Fault::ZeroByte, length)?,
            _ if sign.is_ascii_graphic() => self.push(&self.rest()[..length], length),
            _ if sign.is_alphabetic() => self.refuse(Fault::Letter(sign), length)?,
            _ => self.refuse(Fault::Character(sign), length)?,
        }
        Ok(())
    }
}

fn is_superscript(character: char) -> bool {
    "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ".contains(character)
}

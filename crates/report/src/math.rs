//! A formula that has been set, in Unicode and in LaTeX at once, and the ways to put formulas together.

use crate::latex_breaks::{NARROW, width};
use crate::sign::Sign;
use mexcheck_language::arithmetic::Int;
use std::collections::BTreeSet;

/// A line may break at the commas of a list with more items than this.
const LONG_LIST: usize = 8;

/// The characters that Unicode has as subscripts, and those subscripts.
const ON_THE_LINE: &str = "0123456789+−aehijklmnoprstuvx";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ";

#[derive(Clone, Default)]
pub(crate) struct Math {
    pub plain: String,
    /// For LaTeX's math mode, with no package.
    pub tex: String,
    /// Those of its signs that a reader has to be told the meaning of.
    pub signs: BTreeSet<Sign>,
}

impl Math {
    pub fn new(plain: &str, tex: &str) -> Math {
        Math {
            plain: plain.into(),
            tex: tex.into(),
            signs: BTreeSet::new(),
        }
    }

    /// What is written alike in Unicode and in LaTeX.
    pub fn literal(text: &str) -> Math {
        Math::new(text, text)
    }

    /// A word between two formulas, such as `and`.
    pub fn word(word: &str) -> Math {
        Math::new(
            &format!(" {word} "),
            &format!(r"\mbox{{ {word} }}\allowbreak "),
        )
    }

    /// The name of a built-in function.
    pub fn upright(name: &str) -> Math {
        Math::new(name, &format!(r"\mathrm{{{}}}", name.replace('_', r"\_")))
    }

    pub fn minus_sign() -> Math {
        Math::new("−", "{-}")
    }

    pub fn number(number: impl Into<Int>) -> Math {
        let number: Int = number.into();
        let digits = Math::literal(&number.unsigned_abs().to_string());
        if number < 0 {
            Math::minus_sign().then(digits)
        } else {
            digits
        }
    }

    /// Such as `(4, 1, 3)`.
    pub fn position(coordinates: &[Int]) -> Math {
        Math::tuple(coordinates.iter().copied().map(Math::number).collect())
    }

    pub fn sum_of_positions(parts: Vec<Math>) -> Math {
        Math::joined(parts, &Math::new(" + ", "+"))
    }

    /// Such as `(4, 1, 3) ∈ 𝒫`, or `4 ∈ 𝒫`.
    pub fn is_p_position(coordinates: &[Int]) -> Math {
        let position = match coordinates {
            [heap] => Math::number(*heap),
            _ => Math::position(coordinates),
        };
        position.then(Math::new(" ∈ 𝒫", r" \in \mathcal{P}"))
    }

    pub fn tuple(items: Vec<Math>) -> Math {
        Math::with_commas(items).parenthesized()
    }

    pub fn with_commas(items: Vec<Math>) -> Math {
        let comma = if items.len() > LONG_LIST {
            Math::new(", ", r",\allowbreak ")
        } else {
            Math::literal(", ")
        };
        Math::joined(items, &comma)
    }

    pub fn joined(items: Vec<Math>, separator: &Math) -> Math {
        let mut whole = Math::default();
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                whole = whole.then(separator.clone());
            }
            whole = whole.then(item);
        }
        whole
    }

    pub fn then(mut self, next: Math) -> Math {
        self.plain += &next.plain;
        self.tex += &next.tex;
        self.signs.extend(next.signs);
        self
    }

    pub fn equals(self, other: Math) -> Math {
        self.then(Math::literal(" = ")).then(other)
    }

    pub fn at_most(self, other: Math) -> Math {
        self.then(Math::new(" ≤ ", r" \leq ")).then(other)
    }

    pub fn using(mut self, sign: Sign) -> Math {
        self.signs.insert(sign);
        self
    }

    pub fn between(self, open: Math, close: Math) -> Math {
        open.then(self).then(close)
    }

    pub fn parenthesized(self) -> Math {
        self.between(Math::literal("("), Math::literal(")"))
    }

    pub fn in_brackets(self) -> Math {
        self.between(Math::literal("["), Math::literal("]"))
    }

    pub fn in_braces(self) -> Math {
        self.between(Math::new("{", r"\{"), Math::new("}", r"\}"))
    }

    pub fn floor(self) -> Math {
        self.between(Math::new("⌊", r"\lfloor "), Math::new("⌋", r"\rfloor "))
    }

    /// A line cannot break in a subscript, so a wide one stands in brackets.
    pub fn with_subscript(self, subscript: Math) -> Math {
        if subscript.is_wide() {
            return self
                .then(subscript.in_brackets())
                .using(Sign::WideSubscript);
        }
        let plain = lowered(&subscript.plain);
        self.then(Math {
            plain: plain.unwrap_or_else(|| format!("_{{{}}}", subscript.plain)),
            tex: format!("_{{{}}}", subscript.tex),
            signs: subscript.signs,
        })
    }

    /// Whether it could be wider than a column if no line may break in it.
    pub fn is_wide(&self) -> bool {
        width(&self.tex) > NARROW
    }
}

/// The text in Unicode's subscripts, if there is one for each of its characters.
fn lowered(text: &str) -> Option<String> {
    let mut subscript = String::new();
    for character in text.chars().filter(|character| *character != ' ') {
        let place = ON_THE_LINE.chars().position(|other| other == character)?;
        subscript.extend(LOWERED.chars().nth(place));
    }
    Some(subscript)
}

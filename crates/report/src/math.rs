//! Sets a formula of the checker's grammar in the notation of a paper.
//!
//! It works on the tokens and not on the parsed tree, so the author's `let`s, parentheses and order all stay.

use crate::render::latex_breaks::{NARROW, width};
use crate::set_off_remainders;
use mexcert_notation::VALUE_WORDS;
use mexcheck::language::{FUNCTIONS, KEYWORDS, Span, tokens};

/// A formula in Unicode and in LaTeX's math mode.
#[derive(Clone, Default)]
pub(crate) struct Math {
    pub plain: String,
    pub tex: String,
}

/// A token, or a pair of brackets with what is between them.
enum Tree<'a> {
    Token(&'a str),
    Group(&'a str, Vec<Tree<'a>>),
}

/// What stands between operands.
const OPERATORS: [(&str, &str, &str); 25] = [
    ("+", " + ", "+"),
    ("-", " − ", "-"),
    ("*", "·", r"\cdot "),
    ("mod", " mod ", r"\bmod "),
    ("xor", " ⊕ ", r"\oplus "),
    ("&", " & ", r"\mathbin{\&}"),
    ("|", " | ", r"\mathbin{|}"),
    ("=", " = ", " = "),
    ("!=", " ≠ ", r" \neq "),
    ("<", " < ", " < "),
    ("<=", " ≤ ", r" \leq "),
    (">", " > ", " > "),
    (">=", " ≥ ", r" \geq "),
    ("in", " ∈ ", r" \in "),
    ("->", " → ", r" \to "),
    ("iff", " ⇔ ", r" \;\Longleftrightarrow\; "),
    ("implies", " ⇒ ", r" \;\Longrightarrow\; "),
    (",", ", ", ", "),
    (":", ": ", r"\colon\allowbreak "),
    ("exists", "∃ ", r"\exists\,"),
    ("all", "∀ ", r"\forall\,"),
    ("not", "not ", r"\mbox{not }"),
    ("if", "if ", r"\mbox{if }"),
    ("count", "count ", r"\mbox{count }"),
    ("sum", "sum ", r"\mbox{sum }"),
];

/// A line may break at the commas of a list with more tokens than this.
const LONG_LIST: usize = 16;

/// A name is set in pieces of so many letters, between which a line may break.
const NAME_PIECE: usize = 10;

const GREEK: [(&str, &str); 6] = [
    ("alpha", "α"),
    ("beta", "β"),
    ("gamma", "γ"),
    ("delta", "δ"),
    ("lambda", "λ"),
    ("mu", "μ"),
];

/// The checker must have parsed the text. Bare `P`, `N`, `grundy` and `floor_phi` come out as 𝒫, 𝒩, 𝒢 and φ.
pub(crate) fn typeset(source: &str) -> Math {
    let Ok(tokens) = tokens(&set_off_remainders(source)) else {
        return Math::new(source, r"\dots");
    };
    sequence(&trees(&mut tokens.iter().map(Span::as_str)))
}

/// Reads up to the closing bracket. The checker has limited the nesting.
fn trees<'a>(tokens: &mut impl Iterator<Item = &'a str>) -> Vec<Tree<'a>> {
    let mut items = Vec::new();
    loop {
        match tokens.next() {
            None | Some("" | ")" | "}") => return items,
            Some(open @ ("(" | "{")) => items.push(Tree::Group(open, trees(tokens))),
            Some(token) => items.push(Tree::Token(token)),
        }
    }
}

impl Math {
    fn new(plain: &str, tex: &str) -> Math {
        Math {
            plain: plain.into(),
            tex: tex.into(),
        }
    }

    fn then(mut self, next: Math) -> Math {
        self.plain += &next.plain;
        self.tex += &next.tex;
        self
    }

    fn between(self, open: (&str, &str), close: (&str, &str)) -> Math {
        Math::new(open.0, open.1)
            .then(self)
            .then(Math::new(close.0, close.1))
    }

    fn parenthesised(self) -> Math {
        self.between(("(", "("), (")", ")"))
    }

    fn floor(self) -> Math {
        self.between(("⌊", r"\lfloor "), ("⌋", r"\rfloor "))
    }
}

fn sequence(mut items: &[Tree]) -> Math {
    let mut math = Math::default();
    let (mut after_operand, is_long) = (false, items.len() > LONG_LIST);
    while let [first, rest @ ..] = items {
        let between = match first {
            Tree::Token("-") if !after_operand => None,
            Tree::Token(",") if is_long => Some(Math::new(", ", r",\allowbreak ")),
            Tree::Token(token) => operator(token),
            Tree::Group(..) => None,
        };
        after_operand = between.is_none();
        math = math.then(match between {
            Some(operator) => {
                items = rest;
                operator
            }
            None => product(&mut items),
        });
    }
    math
}

fn operator(token: &str) -> Option<Math> {
    let symbol = OPERATORS
        .iter()
        .find(|(source, ..)| *source == token)
        .map(|(_, plain, tex)| Math::new(plain, tex));
    let is_word = KEYWORDS.contains(&token) && !VALUE_WORDS.contains(&token);
    let word = || {
        Math::new(
            &format!(" {token} "),
            &format!(r"\mbox{{ {token} }}\allowbreak "),
        )
    };
    symbol.or_else(|| is_word.then(word))
}

/// `div` takes the whole product on its left, and the grammar lets no factor follow it.
fn product(items: &mut &[Tree]) -> Math {
    let mut after_numeral = matches!(items, [Tree::Token(token), ..] if is_numeral(token));
    let mut math = primary(items);
    while let [Tree::Token(sign @ ("*" | "div")), rest @ ..] = *items {
        *items = rest;
        let factor = primary(items);
        let is_plain =
            factor.plain.starts_with('(') || factor.plain.len() == 1 && !is_numeral(&factor.plain);
        math = match *sign {
            "div" => math.then(Math::new("/", "/")).then(factor).floor(),
            _ if after_numeral && is_plain => math.then(factor),
            _ => math.then(operator("*").unwrap_or_default()).then(factor),
        };
        after_numeral = false;
    }
    math
}

fn primary(items: &mut &[Tree]) -> Math {
    let (math, rest) = match *items {
        [Tree::Token("-"), rest @ ..] => {
            *items = rest;
            return Math::new("−", "{-}").then(primary(items));
        }
        [Tree::Token(token), Tree::Group("(", arguments), rest @ ..] => {
            (call(token, arguments), rest)
        }
        [Tree::Token(token), rest @ ..] => (name(token), rest),
        [Tree::Group("(", inner), rest @ ..] => (sequence(inner).parenthesised(), rest),
        [Tree::Group(_, inner), rest @ ..] => {
            (sequence(inner).between(("{", r"\{"), ("}", r"\}")), rest)
        }
        [] => (Math::default(), *items),
    };
    *items = rest;
    math
}

fn call(function: &str, arguments: &[Tree]) -> Math {
    let is_token =
        |tree: &Tree, wanted: &str| matches!(tree, Tree::Token(token) if *token == wanted);
    let parts: Vec<_> = arguments.split(|tree| is_token(tree, ",")).collect();
    match (function, &parts[..]) {
        ("P" | "N", _) => tight(arguments)
            .then(operator("in").unwrap_or_default())
            .then(name(function)),
        // Without the dot, φ(n + 1) would be Euler's function.
        ("floor_phi", _) => name(function)
            .then(operator("*").unwrap_or_default())
            .then(tight(arguments))
            .floor(),
        ("isqrt", _) => {
            let inner = sequence(arguments);
            let plain = if arguments.len() == 1 {
                inner.plain
            } else {
                format!("({})", inner.plain)
            };
            Math {
                plain: format!("√{plain}"),
                tex: unless_wide(r"\sqrt", r"\surd", &inner.tex),
            }
            .floor()
        }
        ("pow", [base, exponent]) => {
            let (base, power) = (tight(base), sequence(exponent));
            let plain = if exponent.len() == 1 {
                power.plain
            } else {
                format!("({})", power.plain)
            };
            base.then(Math {
                plain: format!("^{plain}"),
                tex: unless_wide("^", r"\mathbin{\mbox{\textasciicircum}}", &power.tex),
            })
        }
        // Bars beside a bitwise or could be paired in two ways.
        ("abs", _) if !arguments.iter().any(|tree| is_token(tree, "|")) => {
            sequence(arguments).between(("|", r"\mathopen|"), ("|", r"\mathclose|"))
        }
        _ => name(function).then(sequence(arguments).parenthesised()),
    }
}

/// A line cannot break under a root or in an exponent, so a wide one follows a sign, in parentheses.
fn unless_wide(command: &str, sign: &str, argument: &str) -> String {
    if width(argument) <= NARROW {
        format!("{command}{{{argument}}}")
    } else {
        format!("{sign}({argument})")
    }
}

fn italic(name: &str) -> String {
    let piece = |letters: &[u8]| {
        let escaped = String::from_utf8_lossy(letters).replace('_', r"\_");
        format!(r"\mathit{{{escaped}}}")
    };
    name.as_bytes().chunks(NAME_PIECE).map(piece).collect()
}

/// In parentheses, unless it is a single token or has them already.
fn tight(items: &[Tree]) -> Math {
    if items.len() == 1 {
        sequence(items)
    } else {
        sequence(items).parenthesised()
    }
}

fn is_numeral(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_digit())
}

fn name(token: &str) -> Math {
    let stem = token.trim_end_matches(|c: char| c.is_ascii_digit());
    let escaped = token.replace('_', r"\_");
    match token {
        "P" => Math::new("𝒫", r"\mathcal{P}"),
        "N" => Math::new("𝒩", r"\mathcal{N}"),
        "grundy" => Math::new("𝒢", r"\mathcal{G}"),
        "floor_phi" => Math::new("φ", r"\varphi "),
        _ if is_numeral(token) || token.len() == 1 => Math::new(token, &escaped),
        _ if FUNCTIONS.contains(&token) => Math::new(token, &format!(r"\mathrm{{{escaped}}}")),
        _ if stem.len() == 1 && stem != "_" && token.len() <= NAME_PIECE => {
            Math::new(token, &format!("{stem}_{{{}}}", &token[1..]))
        }
        _ => match GREEK.iter().find(|(word, _)| *word == token) {
            Some((word, letter)) => Math::new(letter, &format!(r"\{word} ")),
            None => Math::new(token, &italic(token)),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::typeset;

    #[test]
    fn a_floor_holds_just_the_operands_of_its_div() {
        for (source, plain) in [
            ("(x + z) div k", "⌊(x + z)/k⌋"),
            ("x + z div k", "x + ⌊z/k⌋"),
            ("x - z div k", "x − ⌊z/k⌋"),
            ("-x div 2", "⌊−x/2⌋"),
            ("y - -x div 2", "y − ⌊−x/2⌋"),
            ("a * f(b) div (2 * k) + 1", "⌊a·f(b)/(2k)⌋ + 1"),
            ("2 * (z div 2)", "2(⌊z/2⌋)"),
            (
                "if a = 0 then -b div 2 else c",
                "if a = 0 then ⌊−b/2⌋ else c",
            ),
        ] {
            assert_eq!(typeset(source).plain, plain);
        }
    }

    #[test]
    fn functions_and_outcomes_have_their_usual_signs() {
        for (source, plain) in [
            ("P(4, 1, 3) iff not N(n)", "(4, 1, 3) ∈ 𝒫 ⇔ not n ∈ 𝒩"),
            ("grundy(n + 12) != x xor y", "𝒢(n + 12) ≠ x ⊕ y"),
            ("2 * pow(3, n) + pow(-a, n + 1)", "2·3^n + (−a)^(n + 1)"),
            ("2 * 3 * x", "2·3·x"),
            (
                "floor_phi(n + 1) <= isqrt(n) + abs(a - b)",
                "⌊φ·(n + 1)⌋ ≤ ⌊√n⌋ + |a − b|",
            ),
            (
                "exists u in {1, 2}: u mod 2 = 0",
                "∃ u ∈ {1, 2}: u mod 2 = 0",
            ),
        ] {
            assert_eq!(typeset(source).plain, plain);
        }
    }

    #[test]
    fn names_and_signs_are_safe_in_latex() {
        assert_eq!(
            typeset("a_b & _ & x1").tex,
            r"\mathit{a\_b}\mathbin{\&}\_\mathbin{\&}x_{1}"
        );
        assert_eq!(typeset("pow(pow(x1, 2), n)").tex, r"(x_{1}^{2})^{n}");
    }
}

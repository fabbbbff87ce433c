//! The tests' own terms and conditions, written from the language reference and sharing no code with the product.
//!
//! The generators write them in prefix form, as in `(= (mod x 3) 0)`. Names are single letters. A range is written as
//! the condition that it looks like: `(<=< 0 u x)` or `(in u 1 2)`. One with no upper end is `(from u 0)`.
//!
//! | prefix form | text |
//! |---|---|
//! | `(list 1 2)`, `(each R T)` | `[1, 2]`, `[T for R]` |
//! | `(at X i)`, `(put X i u)` | `X[i]`, `X[i := u]` |
//! | `(sum_of X)`, `(mex_of 1 2)` | `sum(X)`, `mex {1, 2}` |
//! | `(mex_where R C T T)` | `mex {T, T for R where C}` |
//! | the range `(of h X)` | `h in X` |

use std::fmt;

pub type Int = i128;

#[derive(Clone, PartialEq)]
pub enum Term {
    Number(Int),
    Name(char),
    /// An operation, or a call of a `let`.
    Form(String, Vec<Term>),
}

use Term::{Form, Name, Number};

/// Their parts are ranges and then a body. A capital tells a form over a range from the function of that name.
pub const QUANTIFIERS: [&str; 9] = [
    "exists", "all", "count", "sum", "least", "mex", "Xor", "Min", "Max",
];

/// A `let` with one of these names is a `let rec`.
pub const RECURSIVE: [&str; 2] = ["r", "s"];

/// These names stand for lists, and the `let` named M gives one.
pub const LISTS: [char; 5] = ['X', 'Z', 'Y', 'V', 'W'];

/// Reads prefix form, with the arguments of `format!`.
macro_rules! term {
    ($($text:tt)+) => {
        $crate::term::Term::read(&format!($($text)+))
    };
}

/// A condition that is left out.
impl Default for Term {
    fn default() -> Term {
        Form("and".into(), vec![])
    }
}

impl Term {
    pub fn read(text: &str) -> Term {
        let mut open = vec![Term::default()];
        for word in text.replace(')', " ) ").split_whitespace() {
            let term = match (word, word.strip_prefix('('), word.parse()) {
                (_, Some(head), _) => {
                    open.push(Form(head.into(), vec![]));
                    continue;
                }
                (")", ..) => open.pop().unwrap(),
                (.., Ok(value)) => Number(value),
                ("P" | "N" | "grundy", ..) => Form(word.into(), vec![]),
                _ => Name(word.parse().unwrap()),
            };
            let Some(Form(_, parts)) = open.last_mut() else {
                panic!("unbalanced: {text}")
            };
            parts.push(term);
        }
        assert!(
            open.len() == 1 && open[0].parts().len() == 1,
            "not one term: {text}"
        );
        open[0].parts()[0].clone()
    }

    pub fn head(&self) -> &str {
        if let Form(head, _) = self { head } else { "" }
    }

    pub fn parts(&self) -> &[Term] {
        if let Form(_, parts) = self {
            parts
        } else {
            &[]
        }
    }

    pub fn has(&self, test: &impl Fn(&Term) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.has(test))
    }

    pub fn mentions(&self, name: char) -> bool {
        self.has(&|term| *term == Name(name) || term.head().chars().eq([name]))
    }

    /// Whether it is a `P`, `N` or `grundy` that speaks of the current position.
    pub fn is_bare(&self) -> bool {
        ["P", "N", "grundy"].contains(&self.head()) && self.parts().is_empty()
    }

    fn is_numeral(&self) -> bool {
        matches!(self, Number(_)) || (self.head() == "neg" && self.parts()[0].is_numeral())
    }

    pub fn is_list(&self) -> bool {
        match (self, self.head()) {
            (Name(name), _) => LISTS.contains(name),
            (_, "if") => self.parts()[1].is_list(),
            (_, head) => ["list", "each", "put", "sorted", "M"].contains(&head),
        }
    }

    /// Rebuilds the term from the leaves up.
    pub fn map(&self, step: &mut impl FnMut(Term) -> Term) -> Term {
        let rebuilt = match self {
            Form(head, parts) => Form(
                head.clone(),
                parts.iter().map(|part| part.map(step)).collect(),
            ),
            leaf => leaf.clone(),
        };
        step(rebuilt)
    }

    /// The variable of a range.
    pub fn choice(&self) -> char {
        self.parts()[usize::from(self.links().is_some())].name()
    }

    pub fn name(&self) -> char {
        let Name(name) = self else {
            panic!("not a name: {self}")
        };
        *name
    }

    /// The two relations of a chain.
    pub fn links(&self) -> Option<[&str; 2]> {
        let relations = ["<=", "<", ">=", ">", "="];
        if self.parts().len() != 3 {
            return None;
        }
        relations.iter().find_map(|first| {
            let second = self
                .head()
                .strip_prefix(first)
                .filter(|second| relations.contains(second))?;
            Some([*first, second])
        })
    }

    /// The text in the game language.
    pub fn text(&self) -> String {
        self.at(1)
    }

    /// With parentheses only if the reference asks for them, so that the product's precedence is put to the test.
    fn at(&self, least: u8) -> String {
        let (text, level) = self.written();
        if level < least {
            format!("({text})")
        } else {
            text
        }
    }

    fn written(&self) -> (String, u8) {
        let (head, parts) = match self {
            Number(value) => return (value.to_string(), 11),
            Name(name) => return (name.to_string(), 11),
            Form(head, parts) => (head.as_str(), &parts[..]),
        };
        let join = |parts: &[Term], level, separator: &str| {
            parts
                .iter()
                .map(|part| part.at(level))
                .collect::<Vec<_>>()
                .join(separator)
        };
        let infix = |left, right, level| {
            (
                format!("{} {head} {}", parts[0].at(left), parts[1].at(right)),
                level,
            )
        };
        let beside = |index: usize, unclear: &[&str], level| {
            if unclear.contains(&parts[index].head()) {
                11
            } else {
                level
            }
        };
        match (head, parts) {
            ("if", [test, yes, no]) => (
                format!("if {} then {} else {}", test.at(2), yes.at(2), no.at(1)),
                1,
            ),
            ("mex", [ranges @ .., body]) => (
                format!("mex {{{} for {}}}", body.at(2), join(ranges, 1, ", ")),
                11,
            ),
            ("mex_of", _) => (format!("mex {{{}}}", join(parts, 2, ", ")), 11),
            ("mex_where", [range, condition, members @ ..]) => {
                let (members, range) = (join(members, 2, ", "), range.text());
                let condition = condition.text();
                (
                    format!("mex {{{members} for {range} where {condition}}}"),
                    11,
                )
            }
            ("list", _) => (format!("[{}]", join(parts, 1, ", ")), 11),
            ("each", [range, body]) => (format!("[{} for {}]", body.at(2), range.text()), 11),
            ("at", [list, index]) => (format!("{}[{}]", list.at(11), index.text()), 11),
            ("put", [list, changes @ ..]) => {
                let changes = changes.chunks(2).map(|pair| join(pair, 2, " := "));
                let changes = changes.collect::<Vec<_>>().join(", ");
                (format!("{}[{changes}]", list.at(11)), 11)
            }
            ("sum_of" | "xor_of" | "min_of" | "max_of", _) => {
                (format!("{}{}", &head[..3], tuple(parts)), 11)
            }
            // `h in [3]` is refused, since it might mean 1 to 3.
            ("of", [name, list]) if list.head() == "list" && list.parts().len() == 1 => {
                (format!("{name} in sorted({})", list.text()), 7)
            }
            ("of", [name, list]) => (format!("{name} in {}", list.at(11)), 7),
            (_, [ranges @ .., body]) if QUANTIFIERS.contains(&head) => {
                let (word, ranges) = (head.to_lowercase(), join(ranges, 1, ", "));
                (format!("{word} {ranges}: {}", body.at(1)), 1)
            }
            ("from", [name, least]) => (format!("{name} >= {}", least.at(8)), 7),
            ("iff", _) => infix(3, 3, 2),
            ("implies", _) => infix(4, 3, 3),
            ("and", []) => ("0 = 0".into(), 7),
            ("or", _) => (join(parts, 5, " or "), 4),
            ("and", _) => (join(parts, 6, " and "), 5),
            ("not", [inner]) => (format!("not {}", inner.at(6)), 6),
            // `k = 1 mod 4` would be a congruence.
            ("=" | "!=", [_, right]) if right.head() == "mod" && right.parts()[0].is_numeral() => {
                infix(8, 11, 7)
            }
            ("=" | "!=" | "<" | "<=" | ">" | ">=", _) => infix(8, 8, 7),
            ("in", [term, members @ ..]) => (
                format!("{} in {{{}}}", term.at(8), join(members, 1, ", ")),
                7,
            ),
            ("xor" | "&" | "|", _) => infix(if parts[0].head() == head { 8 } else { 11 }, 11, 8),
            ("+" | "-", _) => infix(beside(0, &["mod"], 9), beside(1, &["mod"], 10), 9),
            ("*" | "div" | "mod", _) => infix(beside(0, &["div", "mod"], 10), 11, 10),
            ("neg", [inner]) => (format!("-{}", inner.at(11)), 11),
            (_, []) => (head.into(), 11),
            _ => match self.links() {
                Some([first, second]) => {
                    // Beside `=` in a chain, a bare `mod` could be a congruence.
                    let [a, b, c] =
                        [0, 1, 2].map(|index| parts[index].at(beside(index, &["mod"], 8)));
                    (format!("{a} {first} {b} {second} {c}"), 7)
                }
                None => (format!("{head}{}", tuple(parts)), 11),
            },
        }
    }
}

/// Such as `(x - 1, y)`.
pub fn tuple(terms: &[Term]) -> String {
    format!(
        "({})",
        terms.iter().map(Term::text).collect::<Vec<_>>().join(", ")
    )
}

/// Prefix form, so that one term can be written into another.
impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Number(value) => write!(f, "{value}"),
            Name(name) => write!(f, "{name}"),
            Form(head, parts) => write!(f, "({head} {})", spaced(parts)),
        }
    }
}

pub fn spaced<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

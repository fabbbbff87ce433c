//! What to type in place of prose, and of notation that the language does not have.

use super::Parser;
use super::expression::RELATIONS;
use crate::fault::Diagnostic;
use crate::fault::Fault;
use crate::token::{FOLDS, Gap, Token};
use crate::tree::{Kind, Node};
use mexcheck_language::syntax::DECLARATIONS;

/// Longer names are not searched for two factors.
const MAX_PRODUCT_LENGTH: usize = 32;

impl Parser<'_> {
    /// The text of the token so far behind the next one, or nothing.
    pub(super) fn behind(&self, distance: usize) -> &str {
        self.next
            .checked_sub(distance)
            .map_or("", |index| &self.tokens[index].text)
    }

    /// For a next token that the grammar has no use for.
    pub(super) fn advice_on_stray(&self) -> Option<String> {
        let declaration = self.tokens[0].text.as_str();
        let subject = self
            .last_node()
            .map_or("n", |node| self.typed(&last_operand(node).place));
        let advice = match (self.peek(0), self.peek(1), self.peek(2)) {
            _ if self.next == 0 => return None,
            _ if self.is_in_title() => {
                "a name has letters, digits and `_`, and starts with a letter, as in `theorem_3_2`"
            }
            ("…", ..) if declaration == "position" => {
                "write any number of heaps as a list, as in `position (x[1..n])`"
            }
            ("…", ..) if ["+", "xor"].contains(&self.behind(1)) => {
                "write `sum(x)` or `xor(x)` for a whole list, or `sum 1 <= i <= n: x[i]`"
            }
            ("[", ..) => "write `floor(a / b)` to round, and parentheses to group",
            ("and", ..)
                if self
                    .last_node()
                    .is_some_and(|node| node.kind == Kind::Ranges) =>
            {
                "commas part ranges, and a further condition follows `where`"
            }
            (",", "", _) => "no comma ends a declaration",
            ("is", "even", _) | ("even", ..) => return Some(remainder_test(subject, "2", "0")),
            ("is", "odd", _) | ("odd", ..) => return Some(remainder_test(subject, "2", "1")),
            ("is", "divisible", _) | ("is", "a", "multiple") => {
                return Some(remainder_test(subject, "m", "0"));
            }
            ("is" | "are", ..) => "write a formula, such as `P(x, y)` or `n mod 2 = 0`",
            ("if", "and", "only") | ("exactly" | "precisely", "when" | "if", _) => "write `iff`",
            ("only", "if", _) | ("then", ..) => "write `A implies B`",
            ("if" | "when" | "whenever" | "with" | "provided" | "unless" | "such" | "for", ..)
                if ["move", "claim", "position", "param"].contains(&declaration) =>
            {
                "a condition on the position or the choices follows `where`, and comes last"
            }
            ("otherwise" | "if", ..) => "write `if ... then ... else ...`",
            ("modulo", ..) => "write `mod`",
            ("mod", ..) | ("(", "mod", _) | (r"\pmod", ..) => {
                "write `n ≡ 1 (mod 4)`, or `n mod 4 in {1, 3}` for several residues"
            }
            ("->", ..) if declaration == "move" => "write only the position that the move leads to",
            (",", ..) if declaration == "param" && self.next == 2 => {
                "declare each parameter with its own `param`"
            }
            (",", ..)
                if self
                    .last_node()
                    .is_some_and(|node| last_operand(node).kind == Kind::Comparison) =>
            {
                "join conditions with `and`, and list values as in `n in {1, 2}`"
            }
            ("<" | "<=" | ">" | ">=" | "=", ..) if declaration == "param" && self.next == 2 => {
                return Some(format!(
                    "write `param {subject} where {subject} {} ...`",
                    self.peek(0)
                ));
            }
            (",", _, relation) if RELATIONS.contains(&relation) => {
                "write each comparison in full, and join them with `and`"
            }
            ("!", ..) => "negation is `not`, and there is no factorial",
            ("or", ..) if self.typed(self.place()) == "||" => {
                "`||` is `or`; for nested bars write `abs(...)`"
            }
            ("lemma", ..) => "a lemma follows `proof NAME`",
            _ => return self.advice_on_word(),
        };
        Some(advice.into())
    }

    /// Whether the next token is meant as part of the name of a game or a claim, as in `theorem-3.2`.
    fn is_in_title(&self) -> bool {
        let is_titled = ["game", "claim", "proof"].contains(&self.tokens[0].text.as_str());
        let starts = self.next == 1 && self.token(0).is_some_and(Token::is_numeral);
        let continues = self.next == 2 && self.at(&["-", "."]) && self.touches(0);
        is_titled && (starts || continues)
    }

    fn advice_on_word(&self) -> Option<String> {
        let token = self.token(0).filter(|token| token.is_name())?;
        let keyword = DECLARATIONS
            .into_iter()
            .find(|keyword| token.text.starts_with(keyword));
        if let Some(keyword) = keyword.filter(|_| token.gap == Gap::Line) {
            return Some(format!("the declaration is spelt `{keyword}`"));
        }
        let follows_factor = self.tokens[self.next - 1].ends_operand() && token.gap != Gap::Line;
        let is_product = follows_factor
            && (self.scope.has(&token.text) || self.scope.is_coordinate(&token.text))
            && self.next > 1
            && self.tokens[0].text != "lemma";
        is_product.then(|| format!("for a product write `{} * {}`", self.behind(1), token.text))
    }

    /// The error for a next token that names nothing.
    pub(super) fn unknown_name(&self) -> Diagnostic {
        let name = self.peek(0).to_string();
        let fault = match self.advice_on_name(&name) {
            Some(advice) => Fault::UnknownWithAdvice { name, advice },
            None => Fault::Unknown(name),
        };
        fault.at(self.place())
    }

    fn advice_on_name(&self, name: &str) -> Option<String> {
        let declaration = self.tokens[0].text.as_str();
        let is_call = self.peek(1) == "(";
        let argument = if is_call && self.peek(3) == ")" {
            self.peek(2)
        } else {
            "n"
        };
        let advice = match name {
            "even" => return Some(remainder_test(argument, "2", "0")),
            "odd" => return Some(remainder_test(argument, "2", "1")),
            "sqrt" => {
                "write `sqrt(2)` inside what is rounded; the square root, rounded down, is `isqrt(n)`"
            }
            _ if name.starts_with('_') && FOLDS.contains(&self.behind(1)) => {
                "give the limits, as in `\\sum_{i=1}^{n}`, or write `sum(x)` for a whole list"
            }
            "forall" => "write `all 0 <= u < x: ...`",
            "there" => "write `exists 0 <= u < x: ...`",
            "g" | "nim" | "Grundy" if is_call => "the Grundy value is `grundy(...)`",
            _ if self.scope.names_an_entry(name) => {
                "the subscript of a list is a numeral or a declared name, as in `all 1 <= i <= n: x_i > 0`"
            }
            _ if self.tokens.get(1).is_some_and(|own| own.text == name)
                && declaration == "let"
                && is_call =>
            {
                "a function that calls itself is declared with `let rec`"
            }
            _ if self.scope.is_coordinate(name) => match declaration {
                "claim" => {
                    "`for` and `by move` see only parameters, and a condition on the position follows `where`"
                }
                "let" => "a `let` sees no coordinate, so make it an argument",
                _ => return None,
            },
            _ => {
                let is_letter = name.chars().count() == 1 && !is_call;
                let parameter = match declaration {
                    "move" => format!(
                        "give it a range after `for`, or declare it first with `param {name}`"
                    ),
                    _ => format!("if it is a parameter, declare it first with `param {name}`"),
                };
                let may_be_parameter = is_letter && !["measure", "lemma"].contains(&declaration);
                return self
                    .progression()
                    .or(self.product_of_names(name))
                    .or(may_be_parameter.then_some(parameter));
            }
        };
        Some(advice.into())
    }

    /// For the `m` of `k = 4m + 1`.
    fn progression(&self) -> Option<String> {
        let distance = if self.behind(1) == "*" { 2 } else { 1 };
        let step = self.tokens[..self.next]
            .iter()
            .nth_back(distance - 1)
            .filter(|token| token.is_numeral())?;
        if self.behind(distance + 1) != "=" || self.tokens[0].text == "let" {
            return None;
        }
        let subject = self.behind(distance + 2);
        let offset = self
            .token(2)
            .filter(|token| token.is_numeral())
            .map(|token: &Token| token.text.as_str());
        let step: i128 = step.text.parse().ok()?;
        let remainder = match (self.peek(1), offset) {
            ("+", Some(offset)) => offset.parse::<i128>().ok()?,
            ("-", Some(offset)) => -offset.parse::<i128>().ok()?,
            ("+" | "-" | "*", _) => return None,
            _ => 0,
        };
        let remainder = remainder.checked_rem_euclid(step)?;
        Some(remainder_test(
            subject,
            &step.to_string(),
            &remainder.to_string(),
        ))
    }

    /// For `ky`, where `k` and `y` are declared.
    fn product_of_names(&self, name: &str) -> Option<String> {
        let splits = name
            .char_indices()
            .take(MAX_PRODUCT_LENGTH)
            .map(|(index, _)| name.split_at(index));
        let (left, right) = splits
            .into_iter()
            .find(|(left, right)| self.scope.has(left) && self.scope.has(right))?;
        Some(format!("for a product write `{left} * {right}`"))
    }
}

/// What a condition ends with, such as the `n` of `P iff n`.
fn last_operand(node: &Node) -> &Node {
    use Kind::{And, Body, For, Iff, Implies, Not, Or, Quantifier, Where};
    match (node.kind, node.children().last()) {
        (Body | For | Where | Quantifier | Iff | Implies | Or | And | Not, Some(last)) => {
            last_operand(last)
        }
        _ => node,
    }
}

fn remainder_test(subject: &str, modulus: &str, remainder: &str) -> String {
    let is_atom = subject.chars().all(|c| c.is_alphanumeric() || c == '_')
        || subject.starts_with('(') && subject.ends_with(')');
    let subject = if is_atom {
        subject.into()
    } else {
        format!("({subject})")
    };
    format!("write `{subject} mod {modulus} = {remainder}`")
}

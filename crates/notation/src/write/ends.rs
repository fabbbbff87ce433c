//! What the first and the last member of a set with dots show of the members between them.

use super::recognise::numeral;
use crate::token::SubscriptedName;
use crate::tree::{Kind, Node, Part};
use std::collections::HashMap;

/// A term as a constant plus multiples of terms that are known only by their text.
#[derive(Default)]
struct Linear<'n> {
    constant: i128,
    multiples: HashMap<Vec<&'n str>, i128>,
}

impl<'n> Linear<'n> {
    fn of(term: &'n Node) -> Linear<'n> {
        let mut linear = Linear::default();
        linear.add(term, 1);
        linear
    }

    fn add(&mut self, term: &'n Node, times: i128) {
        let term = term.ungrouped();
        if let Some(value) = numeral(term) {
            self.constant = self.constant.saturating_add(times.saturating_mul(value));
        } else if [Kind::Sum, Kind::Negation].contains(&term.kind) {
            let mut signed = times;
            for part in &term.parts {
                match part {
                    Part::Token(sign) if sign.text == "-" => signed = times.saturating_neg(),
                    Part::Token(_) => signed = times,
                    Part::Node(operand) => self.add(operand, signed),
                }
            }
        } else if let [first, second] = factors(term)[..]
            && let Some(value) = numeral(first)
        {
            self.add(second, times.saturating_mul(value));
        } else {
            let multiple = self.multiples.entry(term.texts()).or_default();
            *multiple = multiple.saturating_add(times);
        }
    }
}

/// There are none unless the term is a product with no division.
fn factors(term: &Node) -> Vec<&Node> {
    let multiplies = [Kind::Product, Kind::Juxtaposition].contains(&term.kind)
        && term.tokens().iter().all(|operator| operator.text == "*");
    if multiplies {
        term.children()
    } else {
        Vec::new()
    }
}

/// Whether the members seem to count down, as in `{k, ..., 1}` and `{n - 1, ..., n - k}`.
pub(super) fn fall(first: &Node, last: &Node) -> bool {
    let mut rise = Linear::of(last);
    rise.add(first, -1);
    if rise.multiples.values().all(|multiple| *multiple == 0) {
        return rise.constant < 0;
    }
    if rise.multiples.values().any(|multiple| *multiple > 0) {
        return false;
    }
    // `{x, ..., 9}` and `{1, ..., 9 - x}` count up to a bound that a numeral sets.
    let (from, to) = (Linear::of(first), Linear::of(last));
    let share_a_term = rise.multiples.len() < from.multiples.len() + to.multiples.len();
    share_a_term || to.constant <= 0 || numeral(last) == Some(1)
}

/// Whether the two may be one formula at two indices, as in `{1², ..., k²}` and `{x_1, ..., x_n}`.
pub(super) fn share_a_pattern(first: &Node, last: &Node) -> bool {
    let (first, last) = (first.ungrouped(), last.ungrouped());
    if first.texts() == last.texts() {
        return false;
    }
    if let Some(name) = sequence(first) {
        // `k_min` and `k_max` are no terms of a sequence, and `s_1` and `s_k` are.
        let is_name = [Kind::Name, Kind::Natural].contains(&first.kind);
        let has_index = !is_name || first.word().ends_with(|c: char| c.is_ascii_digit());
        return has_index && sequence(last) == Some(name);
    }
    let pairs = || first.children().into_iter().zip(last.children());
    match (first.kind, last.kind) {
        (Kind::Power, Kind::Power) => true,
        (Kind::Floor, Kind::Floor) | (Kind::Ceiling, Kind::Ceiling) => {
            pairs().any(|(one, other)| one.is_irrational() && other.is_irrational())
        }
        (Kind::Sum, Kind::Sum) | (Kind::Negation, Kind::Negation) => {
            signs(first) == signs(last) && pairs().any(|(one, other)| share_a_pattern(one, other))
        }
        _ => {
            let mut pairs = factors(first).into_iter().zip(factors(last));
            pairs.any(|(one, other)| one.texts() == other.texts())
        }
    }
}

fn signs(term: &Node) -> Vec<&str> {
    let tokens = term.tokens().into_iter();
    tokens.map(|sign| sign.text.as_str()).collect()
}

/// The name of the function, list or family of names that the term is a value of.
fn sequence(term: &Node) -> Option<String> {
    let word = term.word();
    match term.kind {
        Kind::Call if ["min", "max"].contains(&word) => None,
        Kind::Call | Kind::Builtin | Kind::Value => Some(word.into()),
        Kind::Subscripted => Some(term.children()[0].texts().concat()),
        Kind::Entry | Kind::Name | Kind::Natural => Some(match SubscriptedName::of(word) {
            Some(name) => name.list,
            None => word.trim_end_matches(|c: char| c.is_ascii_digit()).into(),
        }),
        _ => None,
    }
}

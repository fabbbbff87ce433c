//! What the dots in a set stand for. All the members that are shown must bear the reading out.

use super::ends::{fall, share_a_pattern};
use super::recognise::numeral;
use crate::fault::{Fault, Result};
use crate::tree::{Kind, Node};

/// The most members that are written out in place of dots.
const MAX_MEMBERS: usize = 256;

pub(super) enum Dotted<'n> {
    /// `{1, ..., k}`
    Between { low: &'n Node, high: &'n Node },
    /// `{1, 3, 5, ..., 11}`
    Progression(Vec<i128>),
}

/// A term as some tokens plus a constant, so that `k + 2` can be seen to follow `k + 1`.
struct Shifted<'n> {
    base: Vec<&'n str>,
    shift: i128,
}

impl Shifted<'_> {
    fn of(term: &Node) -> Shifted<'_> {
        if let Some(shift) = numeral(term) {
            return Shifted {
                base: Vec::new(),
                shift,
            };
        }
        let mut base = term.texts();
        let last = term
            .children()
            .last()
            .filter(|last| last.kind == Kind::Numeral)
            .and_then(|last| numeral(last));
        let Some(size) = last.filter(|_| term.kind == Kind::Sum) else {
            return Shifted { base, shift: 0 };
        };
        base.pop();
        let shift = if base.pop() == Some("-") { -size } else { size };
        Shifted { base, shift }
    }

    fn is_followed_by(&self, next: &Shifted) -> bool {
        self.base == next.base && self.shift.checked_add(1) == Some(next.shift)
    }
}

pub(super) fn dotted(interval: &Node) -> Result<Dotted<'_>> {
    let members = interval.children();
    let tokens = interval.tokens();
    let dots = &tokens
        .iter()
        .find(|token| token.text == "…")
        .expect("an interval has dots")
        .place;
    let (before, after) =
        members.split_at(members.partition_point(|member| member.place.start < dots.start));
    let (Some(first), Some(last)) = (before.first(), after.last()) else {
        return Err(Fault::Dots.at(&interval.place));
    };
    if let Some(values) = progression(before, after) {
        return Ok(Dotted::Progression(values));
    }
    let mut neighbours = before.windows(2).chain(after.windows(2));
    let has_steps_of_one =
        neighbours.all(|pair| Shifted::of(pair[0]).is_followed_by(&Shifted::of(pair[1])));
    // `{1, 2, ..., 2ᵏ}` may hold only the powers.
    let may_double = before.len() == 2
        && numeral(first) == Some(1)
        && (last.kind == Kind::Power || last.word() == "pow");
    if !has_steps_of_one || may_double {
        return Err(Fault::Dots.at(&interval.place));
    }
    if fall(first, last) {
        return Err(Fault::FallingDots.at(&interval.place));
    }
    // Two points with no comma, as in `a..b`, never stand for members that are left out.
    let is_ellipsis = dots.len() > "..".len() || tokens.iter().any(|token| token.text == ",");
    if is_ellipsis && members.len() == 2 && share_a_pattern(first, last) {
        return Err(Fault::PatternOfDots.at(&interval.place));
    }
    Ok(Dotted::Between {
        low: first,
        high: last,
    })
}

/// The members, if all that are shown are natural numerals in equal steps greater than 1.
fn progression(before: &[&Node], after: &[&Node]) -> Option<Vec<i128>> {
    let values = |members: &[&Node]| -> Option<Vec<i128>> {
        members
            .iter()
            .map(|member| numeral(member).filter(|value| *value >= 0))
            .collect()
    };
    let (before, after) = (values(before)?, values(after)?);
    let (first, second, last) = (*before.first()?, *before.get(1)?, *after.last()?);
    let step = usize::try_from(second - first)
        .ok()
        .filter(|step| *step > 1)?;
    // `{2, 4, ..., 16}` may hold only the powers.
    if before.len() == 2 && first > 0 && second % first == 0 {
        let powers = std::iter::successors(Some(first), |value| value.checked_mul(second / first));
        if powers.take_while(|value| *value <= last).last() == Some(last) {
            return None;
        }
    }
    // `{1, 4, ..., 25}` may hold only the squares.
    if before == [1, 4] && last.isqrt().pow(2) == last {
        return None;
    }
    let members: Vec<i128> = (first..=last).step_by(step).take(MAX_MEMBERS).collect();
    (members.starts_with(&before) && members.ends_with(&after)).then_some(members)
}

//! The formulas that lie a small change or two from a given one.

mod formula;

use crate::conjecture::plus;
use formula::{Formula, Replace, condition_with_operands, term_with_operands};
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::tree::{Condition, ConditionKind, Term, TermKind};

/// More changes than this are not combined in pairs.
const MAX_PAIRED: usize = 80;

/// A part of a formula, with what takes its place wherever it occurs.
#[derive(Clone)]
struct Replacement {
    old: Formula,
    new: Formula,
}

/// Replacements that make up one idea.
type Edit = Vec<Replacement>;

#[derive(Clone)]
pub(crate) struct Edits {
    body: Condition,
    coordinates: Vec<Term>,
    /// Those that change a constant or a shift.
    exact: Vec<Edit>,
    /// Those that keep one half of an equation or of an `iff`.
    weakening: Vec<Edit>,
}

/// A term and a constant that is added to it.
struct Shift<'a> {
    term: &'a Term,
    offset: Int,
}

/// Carries out an edit, from the top of a formula down.
struct Applying<'a> {
    edit: &'a [Replacement],
    coordinates: &'a [Term],
}

/// The value of a numeral that is small enough to be changed without overflow.
fn numeral(term: &Term) -> Option<Int> {
    i64::try_from(term.as_number()?).ok().map(Int::from)
}

/// Whether it is the bare `P` or `grundy`, whose arguments stay as they are.
fn is_bare(formula: &Formula, coordinates: &[Term]) -> bool {
    match formula {
        Formula::Term(term) => matches!(term.kind(), TermKind::Grundy(at) if at == coordinates),
        Formula::Condition(is_p) => {
            matches!(is_p.kind(), ConditionKind::P(at) if at == coordinates)
        }
    }
}

impl Shift<'_> {
    fn of(formula: &Formula) -> Option<Shift<'_>> {
        let whole = formula.as_term()?;
        let (term, offset) = match whole.kind() {
            TermKind::Var(_) => (whole, 0),
            TermKind::Binary(Binary::Add, term, added) => (term, numeral(added)?),
            TermKind::Binary(Binary::Sub, term, taken) => (term, -numeral(taken)?),
            _ => return None,
        };
        Some(Shift { term, offset })
    }

    fn with_offset(&self, offset: Int) -> Formula {
        Formula::Term(match numeral(self.term) {
            Some(value) => Term::number(value + offset),
            None => plus(self.term.clone(), offset),
        })
    }
}

impl Edits {
    pub fn new(body: &Condition, coordinates: &[Term]) -> Edits {
        let parts = parts(body, coordinates);
        let mut exact = Vec::new();
        let mut weakening = Vec::new();
        for part in &parts {
            let instead = |new: Formula| {
                let old = part.clone();
                vec![Replacement { old, new }]
            };
            exact.extend(with_other_constant(part).into_iter().map(instead));
            weakening.extend(
                halves(part)
                    .into_iter()
                    .map(Formula::Condition)
                    .map(instead),
            );
        }
        // The same shift of every coordinate is one idea, however many coordinates there are.
        for step in [-1, 1] {
            exact.push(all_coordinates_shifted(&parts, coordinates, step));
        }
        exact.truncate(MAX_PAIRED);
        Edits {
            body: body.clone(),
            coordinates: coordinates.to_vec(),
            exact,
            weakening,
        }
    }

    /// With one constant or shift changed, and then with two.
    pub fn exact(&self) -> impl Iterator<Item = Condition> {
        let pairs = self.exact.iter().enumerate().flat_map(|(index, later)| {
            let earlier = self.exact[..index].iter();
            earlier.map(move |earlier| [&later[..], earlier].concat())
        });
        let edits = self.exact.iter().cloned().chain(pairs);
        edits.map(|edit| self.apply(&edit))
    }

    /// With one or two halves dropped, and then with a constant or a shift changed as well.
    pub fn weaker(&self) -> impl Iterator<Item = Condition> {
        let once = self.weakening.iter().map(|edit| self.apply(edit));
        let once_or_twice = once.clone().flat_map(|body| self.weakened_again(&body));
        let unchanged = once_or_twice.clone().map(|edits| edits.body);
        let changed = once_or_twice.flat_map(|edits| edits.each_applied(&edits.exact));
        once.chain(unchanged).chain(changed)
    }

    /// The edits of the body with each further half dropped, and last those of the body itself.
    fn weakened_again(&self, body: &Condition) -> Vec<Edits> {
        let once = Edits::new(body, &self.coordinates);
        let mut all = Vec::new();
        for twice in once.each_applied(&once.weakening) {
            all.push(Edits::new(&twice, &self.coordinates));
        }
        all.push(once);
        all
    }

    fn each_applied(&self, edits: &[Edit]) -> Vec<Condition> {
        edits.iter().map(|edit| self.apply(edit)).collect()
    }

    fn apply(&self, edit: &[Replacement]) -> Condition {
        let coordinates = &self.coordinates;
        Applying { edit, coordinates }.condition(&self.body)
    }
}

/// The distinct parts of the body that may change, from right to left.
fn parts(body: &Condition, coordinates: &[Term]) -> Vec<Formula> {
    let mut parts = Vec::new();
    let mut pending = vec![Formula::Condition(body.clone())];
    while parts.len() < MAX_PAIRED
        && let Some(part) = pending.pop()
    {
        if is_bare(&part, coordinates) || parts.contains(&part) {
            continue;
        }
        let is_shifted_variable =
            Shift::of(&part).is_some_and(|shift| shift.term.as_var().is_some());
        if !is_shifted_variable {
            pending.extend(part.operands());
        }
        parts.push(part);
    }
    parts
}

/// The part with another shift, or with one of its numerals moved by one.
fn with_other_constant(part: &Formula) -> Vec<Formula> {
    if let Some(shift) = Shift::of(part) {
        let offset = shift.offset;
        let others = [-offset, 0, offset - 1, offset + 1, 2 * offset].into_iter();
        let others = others.filter(|other| *other != offset);
        return others.map(|other| shift.with_offset(other)).collect();
    }
    let mut changed = Vec::new();
    for (place, operand) in part.operands().iter().enumerate() {
        if let Some(value) = operand.as_term().and_then(numeral) {
            changed.push(part.with_operand(place, Term::number(value + 1)));
            changed.push(part.with_operand(place, Term::number(value - 1)));
        }
    }
    changed
}

fn halves(part: &Formula) -> Vec<Condition> {
    let Formula::Condition(condition) = part else {
        return vec![];
    };
    match condition.kind() {
        ConditionKind::Iff(a, b) => {
            vec![a.clone().implies(b.clone()), b.clone().implies(a.clone())]
        }
        ConditionKind::Equal(a, b) => vec![a.at_most(b), b.at_most(a)],
        _ => vec![],
    }
}

fn all_coordinates_shifted(parts: &[Formula], coordinates: &[Term], step: Int) -> Edit {
    let mut edit = Vec::new();
    for part in parts {
        if let Some(shift) = Shift::of(part).filter(|shift| coordinates.contains(shift.term)) {
            edit.push(Replacement {
                old: part.clone(),
                new: shift.with_offset(shift.offset + step),
            });
        }
    }
    edit
}

impl Applying<'_> {
    /// What the edit makes of the whole formula, unless that is left to its operands.
    fn whole(&self, formula: Formula) -> Option<Formula> {
        let Some(Replacement { new, .. }) = self.edit.iter().find(|step| step.old == formula)
        else {
            return is_bare(&formula, self.coordinates).then_some(formula);
        };
        // The new part may contain the old one, which must not be replaced again.
        let mut rest = self.edit.to_vec();
        rest.retain(|step| step.old != formula);
        let mut further = Applying {
            edit: &rest,
            coordinates: self.coordinates,
        };
        Some(match new {
            Formula::Term(term) => Formula::Term(further.term(term)),
            Formula::Condition(condition) => Formula::Condition(further.condition(condition)),
        })
    }
}

impl Replace for Applying<'_> {
    fn term(&mut self, term: &Term) -> Term {
        match self.whole(Formula::Term(term.clone())) {
            Some(Formula::Term(new)) => new,
            _ => term_with_operands(term, self),
        }
    }

    fn condition(&mut self, condition: &Condition) -> Condition {
        match self.whole(Formula::Condition(condition.clone())) {
            Some(Formula::Condition(new)) => new,
            _ => condition_with_operands(condition, self),
        }
    }
}

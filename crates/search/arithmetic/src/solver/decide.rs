//! The next literal to assume: one of a clause that the point violates, or else one that cuts off a fractional point.

use super::{PLAIN_SPLITS, Solver};
use crate::clause::{ClauseId, Form, FormId, Literal, Side};
use crate::lattice::fractional_form;
use crate::limits::{GaveUp, LARGEST, Result};
use crate::trail::Cause;

/// A form whose bounds are at most so far apart may be a remainder.
const NARROW: i128 = 8;

impl Solver {
    /// The most active open literal among the given clauses that the point violates.
    pub(super) fn choose(&mut self) -> Option<Literal> {
        self.work += 25 * self.given.len() as u64;
        let holds = |&literal: &Literal| {
            self.trail.is_true(literal)
                || !self.trail.is_false(literal) && self.simplex.satisfies(&self.forms, literal)
        };
        let activity = |literal: Literal| self.activity[literal.side.form()];
        let mut best = None;
        for &id in &self.given {
            let literals = &self.clauses[id].literals;
            if literals.iter().any(holds) {
                continue;
            }
            for &literal in literals {
                if !self.trail.is_false(literal)
                    && best.is_none_or(|(best, _)| activity(literal) > activity(best))
                {
                    best = Some((literal, id));
                }
            }
        }
        let (literal, id) = best?;
        Some(self.pinning_selector(id).unwrap_or(literal))
    }

    /// A literal that keeps a selector of the clause at its value, so that its case is taken up as a whole.
    fn pinning_selector(&self, id: ClauseId) -> Option<Literal> {
        let literals = self.clauses[id].literals.iter();
        let open = literals.filter(|literal| !self.trail.is_false(**literal));
        let selectors = open.filter_map(|literal| self.selector_of(*literal));
        let outermost = selectors.min_by_key(|selector| selector.0)?;
        Some(!outermost.at_least(self.selected(outermost) + 1))
    }

    /// A literal that cuts off the fractional point. So many splits have come before it.
    pub(super) fn split(&mut self, earlier_splits: usize) -> Result<Literal> {
        let order = self.forms_by_width();
        self.work += ((4 * self.simplex.size() + 300) * order.len()) as u64;
        let rows: Vec<&Form> = order.iter().map(|&form| &self.forms[form]).collect();
        let form = fractional_form(&rows, &self.simplex)?;
        if earlier_splits >= PLAIN_SPLITS
            && let Some(strict) = self.strict_version_of_a_tight_bound(&form)?
        {
            return Ok(strict);
        }
        let floor = self.simplex.floor(&form);
        if floor.abs() >= LARGEST {
            return Err(GaveUp::TooLarge);
        }
        let above = self.literal(form, floor + 1);
        // Towards zero, since a search that follows a ray away from it never ends.
        Ok(if floor < 0 { above } else { !above })
    }

    /// Forms that span the space. Narrow ones come first, so that a clash of remainders is refuted by one split.
    fn forms_by_width(&self) -> Vec<FormId> {
        let bounded = self
            .trail
            .entries()
            .iter()
            .map(|entry| entry.literal.side.form());
        let mut forms: Vec<FormId> = bounded
            .filter(|&form| self.trail.width(form) <= NARROW)
            .collect();
        forms.extend(self.simplex.columns().iter().map(|column| column.form));
        forms.sort_by_key(|&form| (self.trail.width(form), form));
        forms.dedup();
        forms
    }

    /// Two inequalities can hide an equation, and then splits never end. So a tight inequality that the fraction comes
    /// from is first made strict: either there is room, or the equation comes out.
    fn strict_version_of_a_tight_bound(&self, fractional: &Form) -> Result<Option<Literal>> {
        for column in self.simplex.fractional_columns(fractional)? {
            if self.trail.width(column.form) <= 0 {
                continue;
            }
            for side in [Side::positive(column.form), Side::negative(column.form)] {
                if let Some(entry) = self.trail.latest(side)
                    && entry.cause != Cause::Split
                    && entry.literal.bound == side.sign() * column.value
                {
                    let bound = entry.literal.bound + 1;
                    return Ok(Some(Literal { side, bound }));
                }
            }
        }
        Ok(None)
    }
}

//! The next literal to assume: one of a clause that the point violates, or else one that cuts off a fractional point.

use super::{Form, LARGEST, Literal, Solver, TooLarge, lattice, sign};

impl Solver {
    /// The most active open literal among the given clauses that the point violates.
    pub(super) fn choose(&mut self) -> Option<Literal> {
        self.work += 25 * self.given.len() as u64;
        let holds = |&literal: &Literal| {
            self.is_true(literal) || self.simplex.satisfies(&self.forms, literal)
        };
        let clauses = self.given.iter().map(|&id| &self.clauses[id].literals);
        let open = clauses
            .filter(|literals| !literals.iter().any(holds))
            .flatten()
            .filter(|&&l| !self.is_false(l));
        let activity = |literal: &Literal| self.activity[literal.side / 2];
        open.copied().reduce(|best, next| {
            if activity(&next) > activity(&best) {
                next
            } else {
                best
            }
        })
    }

    /// A literal that cuts off the fractional point, as its negation does. Narrow ranges are tried first, so that a
    /// clash of remainders is refuted by one split.
    ///
    /// Two inequalities can hide an equation, and then splits never end. So if `wary`, a tight inequality that the
    /// fraction comes from is first made strict: either there is room, or the equation comes out.
    pub(super) fn split(&mut self, wary: bool) -> Result<Literal, TooLarge> {
        let width = |form: usize| -self.lower[2 * form] - self.lower[2 * form + 1];
        let mut order: Vec<usize> = self
            .trail
            .iter()
            .map(|entry| entry.literal.side / 2)
            .collect();
        order.retain(|&form| width(form) <= 8);
        order.extend(self.simplex.columns());
        order.sort_by_key(|&form| (width(form), form));
        order.dedup();
        self.work += 4 * (order.len() * self.simplex.size()) as u64 + 300 * order.len() as u64;
        let rows: Vec<&Form> = order.iter().map(|&form| &self.forms[form]).collect();
        let form = lattice::fractional_form(&rows, &self.simplex)?;
        for (column, value) in if wary {
            self.simplex.fractional_columns(&form)?
        } else {
            vec![]
        } {
            let is_tight =
                |&side: &usize| self.lower[side] == sign(side) * value && width(column) > 0;
            let stated =
                |side: &usize| self.latest[*side].is_some_and(|at| !self.trail[at].is_split);
            if let Some(side) = [2 * column, 2 * column + 1]
                .into_iter()
                .filter(is_tight)
                .find(stated)
            {
                return Ok(Literal {
                    side,
                    bound: self.lower[side] + 1,
                });
            }
        }
        let floor = self.simplex.scaled(&form).div_euclid(self.simplex.scale());
        let above = self.literal(form, floor + 1);
        // Towards zero, since a search that follows a ray away from it never ends.
        (floor.abs() < LARGEST)
            .then_some(if floor < 0 { above } else { !above })
            .ok_or(TooLarge)
    }
}

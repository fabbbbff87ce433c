//! The solver's forms and clauses, and the loop of its search.

mod decide;
mod learn;
mod propagate;

use crate::clause::{Clause, ClauseId, Form, FormId, Literal, Origin, Selector, Side, Unknown};
use crate::limits::{GaveUp, Result};
use crate::simplex::Simplex;
use crate::trail::{Cause, Trail};
use std::collections::HashMap;

/// After so many splits the solver looks for equations that are implied but not stated.
const PLAIN_SPLITS: usize = 8;
const CONFLICTS_BETWEEN_RESTARTS: usize = 100;

#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    /// A value for each unknown.
    Model(Vec<i128>),
    /// The empty clause.
    Refuted(ClauseId),
}

#[derive(Default)]
pub struct Solver {
    /// Each has its unknowns in increasing order, and its first coefficient positive.
    forms: Vec<Form>,
    form_ids: HashMap<Form, FormId>,
    /// For each unknown, the form that is just that unknown.
    unit_forms: Vec<FormId>,
    /// For each form, how much it has had to do with recent conflicts.
    activity: Vec<f64>,
    /// It grows with each conflict, so that later ones count for more.
    activity_bonus: f64,

    clauses: Vec<Clause>,
    given: Vec<ClauseId>,
    /// So many of the given clauses are watched.
    attached: usize,
    /// For each side, the clauses that watch a literal on it.
    watchers: Vec<Vec<ClauseId>>,

    trail: Trail,
    /// So many entries of the trail have been propagated.
    propagated: usize,
    simplex: Simplex,
    work: u64,
}

/// Stating a problem, and reading its clauses.
impl Solver {
    /// Models keep it at `value` for as long as nothing speaks against that.
    pub fn new_unknown(&mut self, value: i128) -> Unknown {
        let unknown = self.unit_forms.len();
        let form = self.form_id(vec![(unknown, 1)]);
        self.unit_forms.push(form);
        self.simplex.add_unknown(form, value);
        unknown
    }

    /// Models keep it as small as the clauses allow.
    pub fn new_selector(&mut self) -> Selector {
        Selector(self.add_form(Form::new()))
    }

    /// Its value in the model that has just been found.
    pub fn selected(&self, Selector(form): Selector) -> i128 {
        self.trail.lower_bound(Side::positive(form)).max(0)
    }

    /// The selector that the literal bounds, if any.
    pub fn selector_of(&self, literal: Literal) -> Option<Selector> {
        let form = literal.side.form();
        self.forms[form].is_empty().then_some(Selector(form))
    }

    /// Looks for the next model near these values, one for each unknown.
    pub fn start_at(&mut self, values: &[i128]) {
        self.work += 2 * (values.len() * values.len()) as u64;
        self.simplex = Simplex::default();
        for (form, value) in self.unit_forms.iter().zip(values) {
            self.simplex.add_unknown(*form, *value);
        }
    }

    fn form_id(&mut self, form: Form) -> FormId {
        if let Some(id) = self.form_ids.get(&form) {
            return *id;
        }
        let id = self.add_form(form.clone());
        self.form_ids.insert(form, id);
        id
    }

    fn add_form(&mut self, form: Form) -> FormId {
        let id = self.forms.len();
        self.forms.push(form);
        self.activity.push(0.0);
        self.watchers.extend([Vec::new(), Vec::new()]);
        self.trail.add_form();
        id
    }

    /// The literal `form >= bound`, for a form that is not empty.
    pub fn literal(&mut self, mut form: Form, bound: i128) -> Literal {
        form.sort_unstable();
        let (_, first_coefficient) = form[0];
        if first_coefficient > 0 {
            let side = Side::positive(self.form_id(form));
            return Literal { side, bound };
        }
        for (_, coefficient) in &mut form {
            *coefficient = -*coefficient;
        }
        let side = Side::negative(self.form_id(form));
        Literal { side, bound }
    }

    /// The form that the literal says is at least its bound. That of a selector is empty.
    pub fn form(&self, literal: Literal) -> Form {
        let mut form = self.forms[literal.side.form()].clone();
        for (_, coefficient) in &mut form {
            *coefficient *= literal.side.sign();
        }
        form
    }

    /// Asks that one of the literals be true. The tag comes back in the clause's [`Origin`].
    pub fn add_clause(&mut self, mut literals: Vec<Literal>, tag: usize) {
        // Of several bounds on one side, the weakest is enough.
        literals.sort_unstable();
        literals.dedup_by_key(|literal| literal.side);
        let id = self.record(literals, Origin::Given(tag));
        self.given.push(id);
    }

    fn record(&mut self, literals: Vec<Literal>, origin: Origin) -> ClauseId {
        self.clauses.push(Clause { literals, origin });
        self.clauses.len() - 1
    }

    pub fn clause(&self, id: ClauseId) -> &Clause {
        &self.clauses[id]
    }

    /// The greatest lower bound on an unknown that is known to follow from the clauses.
    pub fn lower_bound(&self, unknown: Unknown) -> Option<i128> {
        let side = Side::positive(self.unit_forms[unknown]);
        let mut bound = None;
        for entry in self
            .trail
            .entries()
            .iter()
            .take_while(|entry| entry.level == 0)
        {
            if entry.literal.side == side {
                bound = Some(entry.literal.bound);
            }
        }
        bound
    }

    /// The work done so far. A unit takes about a nanosecond.
    pub fn work(&self) -> u64 {
        self.work
    }
}

/// The search.
impl Solver {
    /// Decides the clauses added so far, unless [`Solver::work`] reaches the limit first.
    pub fn solve(&mut self, work_limit: u64) -> std::result::Result<Answer, GaveUp> {
        match self.search(work_limit) {
            // A search that starts afresh may keep its numbers smaller.
            Err(_) if self.work >= work_limit => Err(GaveUp::OutOfWork),
            result => result,
        }
    }

    fn search(&mut self, work_limit: u64) -> Result<Answer> {
        self.backtrack(0);
        let mut false_at_the_start = self.attach_new_clauses();
        let mut conflicts = 0;
        let mut splits = 0;
        while self.work < work_limit {
            let conflict = match false_at_the_start.take() {
                Some(clause) => Some(clause),
                None => self.find_conflict()?,
            };
            if let Some(clause) = conflict {
                if let Some(empty) = self.learn(clause) {
                    return Ok(Answer::Refuted(empty));
                }
                conflicts += 1;
                if conflicts % CONFLICTS_BETWEEN_RESTARTS == 0 {
                    self.backtrack(0);
                }
            } else if let Some(literal) = self.choose() {
                self.trail.push(literal, Cause::Choice);
            } else if let Some(model) = self.simplex.integer_point() {
                return Ok(Answer::Model(model));
            } else {
                let literal = self.split(splits)?;
                self.trail.push(literal, Cause::Split);
                splits += 1;
            }
        }
        Err(GaveUp::OutOfWork)
    }

    /// A clause that the trail makes false. If there is none, the point of the simplex is within all bounds.
    fn find_conflict(&mut self) -> Result<Option<ClauseId>> {
        if let Some(clause) = self.propagate() {
            return Ok(Some(clause));
        }
        let Some(sum) = self
            .simplex
            .meet_bounds(&self.forms, &self.trail, &mut self.work)?
        else {
            return Ok(None);
        };
        let literals = sum.iter().map(|multiple| !multiple.literal).collect();
        Ok(Some(self.record(literals, Origin::Linear(sum))))
    }

    /// Makes true the one literal of a clause that is not false.
    fn imply(&mut self, literal: Literal, mut reason: ClauseId) {
        if self.trail.is_true(literal) {
            return;
        }
        // With a unit clause as its reason, a literal of level 0 needs one premise wherever it is used.
        if self.trail.level() == 0 {
            reason = self.without_false_literals(reason, Some(literal));
        }
        self.trail.push(literal, Cause::Clause(reason));
    }

    fn backtrack(&mut self, level: usize) {
        self.trail.backtrack(level);
        self.propagated = self.propagated.min(self.trail.entries().len());
    }
}

//! What linear forms are made of. The checker's normalizer numbers the atoms, so that both mean the same by a fact.
//!
//! The solver has an unknown for each *plain* atom only, which keeps their number near that of the coordinates.

use crate::error::Obstacle;
use crate::form::Form;
use crate::formula::Formula;
use mexcert_problem::Stop;
use mexcheck::context::Context;
use mexcheck::proof::induction::{
    self, Application, AtomNumber, Normalizer, Quantified, Schema, facts,
};
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::tree::Var;
use std::rc::Rc;

/// Up to this divisor a quotient is worked out from those of the single atoms, which many quotients then share.
pub const LARGEST_SHARED_DIVISOR: Int = 2;
const LARGEST_DIVISOR: Int = 1 << 20;
/// Atoms are worked out and replaced by recursion, which this keeps within the stack.
const MAX_DEPTH: usize = 400;

#[derive(Clone)]
pub enum Atom {
    Variable(Var),
    /// The variable of a split into cases.
    Selector,
    Choice(Rc<Choice>),
    Quotient(Rc<Quotient>),
}

/// `if test >= 0 then yes else no`, which is also how the checker reads `min` and `max`.
pub struct Choice {
    pub test: Form,
    pub yes: Form,
    pub no: Form,
}

pub struct Quotient {
    pub dividend: Form,
    pub divisor: Int,
    is_plain: bool,
}

impl Quotient {
    /// The two inequalities which say that the remainder is at least 0, and less than the divisor.
    pub fn bounds(&self, quotient: &Form) -> [Form; 2] {
        let remainder = self.dividend.plus(-self.divisor, quotient);
        let room = Form::number(self.divisor - 1).plus(-1, &remainder);
        [remainder, room]
    }
}

pub struct Atoms<'a> {
    normalizer: Normalizer<'a>,
    list: Vec<Atom>,
    /// For each atom, how deep others are nested within it.
    depths: Vec<usize>,
    /// New variables are numbered downwards, far from any that a text has.
    last_new_var: Var,
}

impl<'a> Atoms<'a> {
    pub fn new(context: &Context<'a>) -> Result<Atoms<'a>, Stop> {
        Ok(Atoms {
            normalizer: Normalizer::new(context).map_err(Stop::bad_guess)?,
            list: Vec::new(),
            depths: Vec::new(),
            last_new_var: Var::MAX,
        })
    }

    pub fn get(&self, atom: AtomNumber) -> &Atom {
        &self.list[atom]
    }

    pub fn is_plain(&self, atom: AtomNumber) -> bool {
        match &self.list[atom] {
            Atom::Variable(_) | Atom::Selector => true,
            Atom::Choice(_) => false,
            Atom::Quotient(quotient) => quotient.is_plain,
        }
    }

    /// The atom of a variable that has not occurred yet.
    pub fn variable(&mut self, var: Var) -> AtomNumber {
        self.add_variable(var, Atom::Variable(var))
    }

    pub fn new_variable(&mut self) -> AtomNumber {
        self.last_new_var -= 1;
        self.variable(self.last_new_var)
    }

    pub fn new_selector(&mut self) -> AtomNumber {
        self.last_new_var -= 1;
        self.add_variable(self.last_new_var, Atom::Selector)
    }

    fn add_variable(&mut self, var: Var, atom: Atom) -> AtomNumber {
        self.normalizer.var(var);
        self.list.push(atom);
        self.depths.push(0);
        self.list.len() - 1
    }

    pub fn quotient(&mut self, dividend: &Form, divisor: Int) -> Result<Form, Stop> {
        let arguments = [dividend.polynomial()?, Form::number(divisor).polynomial()?];
        let division = Application::Binary(Binary::Div, arguments);
        let quotient = self.normalizer.apply(division).map_err(Stop::bad_guess)?;
        self.catch_up()?;
        Ok(Form::of(&quotient)?)
    }

    /// Fact 0 of the goal's derivation.
    pub fn negated_goal(&mut self, goal: &Schema) -> Result<Formula, Stop> {
        let negated = facts::negated_goal(&mut self.normalizer, goal).map_err(Stop::bad_guess)?;
        self.catch_up()?;
        Ok(Formula::of(&negated)?)
    }

    pub fn instance(&mut self, quantified: &Quantified, value: &Form) -> Result<Formula, Stop> {
        let instance = self.normalizer.instance(quantified, value.polynomial()?);
        let instance = instance.map_err(Stop::bad_guess)?;
        self.catch_up()?;
        Ok(Formula::of(&instance)?)
    }

    /// Reads the atoms that the normalizer has met since the last call.
    fn catch_up(&mut self) -> Result<(), Obstacle> {
        while let Some(new) = self.normalizer.atoms().get(self.list.len()) {
            let atom = self.read(new)?;
            let depth = self.depth(&atom);
            if depth > MAX_DEPTH {
                return Err(Obstacle::TooDeep);
            }
            self.list.push(atom);
            self.depths.push(depth);
        }
        Ok(())
    }

    fn depth(&self, atom: &Atom) -> usize {
        let arguments = match atom {
            Atom::Variable(_) | Atom::Selector => vec![],
            Atom::Choice(choice) => vec![&choice.test, &choice.yes, &choice.no],
            Atom::Quotient(quotient) => vec![&quotient.dividend],
        };
        let within = arguments.into_iter().flat_map(Form::atoms);
        within.map(|part| self.depths[part] + 1).max().unwrap_or(0)
    }

    fn read(&self, atom: &induction::Atom) -> Result<Atom, Obstacle> {
        match atom {
            induction::Atom::Var(var) => Ok(Atom::Variable(*var)),
            induction::Atom::Application(Application::If([test, yes, no])) => {
                Ok(Atom::Choice(Rc::new(Choice {
                    test: Form::of(test)?,
                    yes: Form::of(yes)?,
                    no: Form::of(no)?,
                })))
            }
            induction::Atom::Application(Application::Binary(Binary::Div, [dividend, divisor])) => {
                self.read_quotient(Form::of(dividend)?, divisor.as_constant())
            }
            _ => Err(Obstacle::NotLinear),
        }
    }

    fn read_quotient(&self, dividend: Form, divisor: Option<Int>) -> Result<Atom, Obstacle> {
        let divisor = match divisor {
            Some(divisor @ 1..=LARGEST_DIVISOR) => divisor,
            Some(1..) => return Err(Obstacle::TooLarge),
            _ => return Err(Obstacle::NotLinear),
        };
        let is_plain = dividend.constant == 0
            && dividend.atoms().all(|atom| self.is_plain(atom))
            && (divisor > LARGEST_SHARED_DIVISOR || matches!(dividend.terms[..], [(_, 1)]));
        Ok(Atom::Quotient(Rc::new(Quotient {
            dividend,
            divisor,
            is_plain,
        })))
    }
}

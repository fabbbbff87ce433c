//! Replaces inequalities that are true at a point by plain ones, which are true there too and imply them.
//!
//! A choice gives way to the branch that the point takes, under its test. For `min` and `max` no test is needed: a bound
//! on them follows from that bound on one branch, or on both. A quotient gives way to plain quotients.

use crate::atoms::{Atom, Atoms, Choice, LARGEST_SHARED_DIVISOR, Quotient};
use crate::facts::{FactId, Facts, Rule};
use crate::form::Form;
use crate::point::Point;
use mexcert_problem::{Fuel, Stop};
use mexcheck::proof::induction::AtomNumber;
use mexcheck_language::arithmetic::Int;
use rustc_hash::{FxHashMap, FxHashSet};

const FUEL_PER_INEQUALITY: u64 = 800;

/// With the premises assumed, the facts give the wanted inequalities one after another, as rule `resolve` reads them.
#[derive(Default)]
pub struct Support {
    pub premises: Vec<Form>,
    pub facts: Vec<FactId>,
}

/// Why each inequality of the clause is false at the point.
pub fn against(
    clause: &[&Form],
    point: &mut Point,
    atoms: &mut Atoms,
    facts: &mut Facts,
    fuel: &mut Fuel,
) -> Result<Support, Stop> {
    let mut search = Search {
        point,
        atoms,
        facts,
        support: Support::default(),
        shown: FxHashSet::default(),
        plain_values: FxHashMap::default(),
    };
    for inequality in clause {
        search.show(inequality.negation())?;
    }
    fuel.burn(FUEL_PER_INEQUALITY * search.shown.len() as u64)?;
    Ok(search.support)
}

struct Search<'s, 'a> {
    point: &'s mut Point,
    atoms: &'s mut Atoms<'a>,
    facts: &'s mut Facts,
    support: Support,
    shown: FxHashSet<Form>,
    plain_values: FxHashMap<AtomNumber, Form>,
}

/// An inequality, and an atom in it that is to be replaced.
struct Wanted<'w> {
    inequality: &'w Form,
    atom: AtomNumber,
    coefficient: Int,
}

impl Wanted<'_> {
    fn with(&self, value: &Form) -> Form {
        self.inequality.replacing(self.atom, value)
    }

    /// That the first term serves the inequality at least as well as the second.
    fn prefers(&self, first: &Form, second: &Form) -> Form {
        first.plus(-1, second).times(self.coefficient.signum())
    }

    /// If the inequality holds with `worse` in place of the atom, it holds with `better`, if that is preferred.
    fn transfer(&self, worse: &Form, better: &Form) -> Rule {
        Rule::Linear(vec![
            (1, self.with(worse)),
            (self.coefficient.abs(), self.prefers(better, worse)),
            (1, self.with(better).negation()),
        ])
    }

    /// The same, where the atom itself is preferred.
    fn transfer_from(&self, worse: &Form) -> Rule {
        self.transfer(worse, &Form::atom(self.atom))
    }
}

impl Search<'_, '_> {
    fn show(&mut self, inequality: Form) -> Result<(), Stop> {
        if inequality.terms.is_empty() || !self.shown.insert(inequality.clone()) {
            return Ok(());
        }
        let mut compound = inequality.atoms().rev();
        let Some(atom) = compound.find(|atom| !self.atoms.is_plain(*atom)) else {
            drop(compound);
            self.support.premises.push(inequality);
            return Ok(());
        };
        let is_alone = compound.all(|atom| self.atoms.is_plain(atom));
        let wanted = Wanted {
            inequality: &inequality,
            atom,
            coefficient: inequality.coefficient(atom),
        };
        match self.atoms.get(atom).clone() {
            Atom::Choice(choice) if is_alone => self.through_branches(&wanted, &choice),
            _ => self.through_plain_value(&wanted),
        }
    }

    fn cite(&mut self, rule: Rule) {
        let fact = self.facts.add(rule);
        self.support.facts.push(fact);
    }

    /// Bounds the atom on its own. Going through the branches of several atoms at once would multiply them.
    fn through_plain_value(&mut self, wanted: &Wanted) -> Result<(), Stop> {
        let value = self.plain_value(wanted.atom)?;
        let bound = wanted.prefers(&Form::atom(wanted.atom), &value);
        match self.atoms.get(wanted.atom).clone() {
            Atom::Quotient(quotient) => self.bound_quotient(wanted, &quotient, &value, bound)?,
            _ => self.show(bound)?,
        }
        self.show(wanted.with(&value))?;
        self.cite(wanted.transfer_from(&value));
        Ok(())
    }

    /// A term is at most the quotient if its remainder is not negative, and at least the quotient if that is small.
    fn bound_quotient(
        &mut self,
        wanted: &Wanted,
        quotient: &Quotient,
        value: &Form,
        bound: Form,
    ) -> Result<(), Stop> {
        let [remainder, room] = quotient.bounds(&Form::atom(wanted.atom));
        let [remainder_of_value, room_of_value] = quotient.bounds(value);
        let [premise, by_axiom] = if wanted.coefficient > 0 {
            [remainder_of_value, room]
        } else {
            [room_of_value, remainder]
        };
        self.show(premise.clone())?;
        self.cite(Rule::Axiom(wanted.atom));
        self.cite(Rule::Linear(vec![
            (quotient.divisor, bound.negation()),
            (1, premise),
            (1, by_axiom),
        ]));
        Ok(())
    }

    fn through_branches(&mut self, wanted: &Wanted, choice: &Choice) -> Result<(), Stop> {
        let Choice { test, yes, no } = choice;
        let takes_yes = self.point.holds(self.atoms, test);
        let [taken, other] = if takes_yes { [yes, no] } else { [no, yes] };
        let always_takes = |yes_is_taken: Form, no_is_taken: Form| {
            test.implies(&yes_is_taken) && test.negation().implies(&no_is_taken)
        };
        let takes_better = always_takes(wanted.prefers(yes, no), wanted.prefers(no, yes));
        let takes_worse = always_takes(wanted.prefers(no, yes), wanted.prefers(yes, no));

        self.show(wanted.with(taken))?;
        let axiom = self.facts.add(Rule::Axiom(wanted.atom));
        let from_taken = self.facts.add(wanted.transfer_from(taken));
        if !takes_better && !takes_worse {
            self.show(if takes_yes {
                test.clone()
            } else {
                test.negation()
            })?;
            self.support.facts.extend([axiom, from_taken]);
            return Ok(());
        }

        // If the inequality failed, the atom could not be the branch that the point takes, so it would be the other.
        let mut assumed = vec![wanted.inequality.negation(), wanted.with(taken)];
        let mut cited = vec![from_taken, axiom, axiom];
        if takes_better {
            cited.push(self.facts.add(wanted.transfer(taken, other)));
        } else {
            self.show(wanted.with(other))?;
            assumed.push(wanted.with(other));
        }
        cited.push(self.facts.add(wanted.transfer_from(other)));
        self.cite(Rule::Resolve(assumed, cited));
        Ok(())
    }

    /// A plain form that has the atom's value at the point, and at the points like it.
    fn plain_value(&mut self, atom: AtomNumber) -> Result<Form, Stop> {
        if self.atoms.is_plain(atom) {
            return Ok(Form::atom(atom));
        }
        if let Some(known) = self.plain_values.get(&atom) {
            return Ok(known.clone());
        }
        let value = match self.atoms.get(atom).clone() {
            Atom::Choice(choice) if self.point.holds(self.atoms, &choice.test) => {
                self.plain_form(&choice.yes)?
            }
            Atom::Choice(choice) => self.plain_form(&choice.no)?,
            Atom::Quotient(quotient) => {
                let near = self.plain_quotient(&quotient)?;
                let gap = self.point.atom(self.atoms, atom) - self.point.value(self.atoms, &near);
                near.raised(gap)
            }
            Atom::Variable(_) | Atom::Selector => Form::atom(atom),
        };
        self.plain_values.insert(atom, value.clone());
        Ok(value)
    }

    fn plain_form(&mut self, form: &Form) -> Result<Form, Stop> {
        let mut sum = Form::number(form.constant);
        for &(atom, coefficient) in &form.terms {
            sum = sum.plus(coefficient, &self.plain_value(atom)?);
        }
        Ok(sum)
    }

    /// A plain form whose distance from the quotient is bounded.
    fn plain_quotient(&mut self, quotient: &Quotient) -> Result<Form, Stop> {
        let divisor = quotient.divisor;
        let mut whole = Form::default();
        let mut rest = Form::default();
        for (atom, coefficient) in self.plain_form(&quotient.dividend)?.terms {
            let atom = Form::atom(atom);
            if coefficient % divisor == 0 {
                whole = whole.plus(coefficient / divisor, &atom);
            } else if divisor <= LARGEST_SHARED_DIVISOR {
                whole = whole.plus(coefficient, &self.atoms.quotient(&atom, divisor)?);
            } else {
                rest = rest.plus(coefficient, &atom);
            }
        }
        Ok(whole.plus(1, &self.atoms.quotient(&rest, divisor)?))
    }
}

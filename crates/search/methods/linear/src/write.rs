//! Writes the facts that a refutation needs as steps. Each inequality and each compound atom gets a name, once.

use crate::atoms::{Atom, Atoms};
use crate::error::Obstacle;
use crate::facts::{FactId, Facts, NEGATED_GOAL, Rule};
use crate::form::Form;
use mexcert_notation::{print_term, print_tuple};
use mexcert_problem::{Fuel, Stop};
use mexcheck::proof::induction::{AtomNumber, Literal, Step, Summand};
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Term, Var};
use rustc_hash::FxHashMap;

/// What it costs to write a step, and to check it.
const FUEL_PER_STEP: u64 = 10_000;

/// The number that the checker gives a fact: 0 for the negated goal, and n for what step n gives.
type FactNumber = usize;

/// The steps that lead to the last fact.
pub fn steps(
    scope: &Scope,
    vars: &[Var],
    atoms: &Atoms,
    facts: &Facts,
    last: FactId,
    fuel: &mut Fuel,
) -> Result<Vec<Step>, Stop> {
    let mut writer = Writer {
        atoms,
        scope: scope.clone(),
        steps: Vec::new(),
        numbers: FxHashMap::from_iter([(NEGATED_GOAL, 0)]),
        literals: FxHashMap::default(),
        vars: FxHashMap::default(),
    };
    writer.scope.show(vars)?;
    let is_needed = needed(facts, last);
    for (id, rule) in facts.rules().iter().enumerate() {
        if is_needed[id]
            && let Some(step) = writer.step(rule)?
        {
            fuel.burn(FUEL_PER_STEP)?;
            writer.steps.push(step);
            writer.numbers.insert(id, writer.steps.len());
        }
    }
    Ok(writer.steps)
}

/// For each fact, whether the last one rests on it. The steps that bring in names are all kept.
fn needed(facts: &Facts, last: FactId) -> Vec<bool> {
    let mut is_needed = vec![false; facts.rules().len()];
    is_needed[last] = true;
    for (id, rule) in facts.rules()[..=last].iter().enumerate().rev() {
        match rule {
            Rule::Obtain(..) | Rule::Cases(..) => is_needed[id] = true,
            Rule::Witness(fact, _) if is_needed[id] => is_needed[*fact] = true,
            Rule::Resolve(_, cited) if is_needed[id] => {
                for fact in cited {
                    is_needed[*fact] = true;
                }
            }
            _ => {}
        }
    }
    is_needed
}

struct Writer<'w, 'a> {
    atoms: &'w Atoms<'a>,
    /// It has the names that the checker will have in scope.
    scope: Scope,
    steps: Vec<Step>,
    numbers: FxHashMap<FactId, FactNumber>,
    literals: FxHashMap<Form, Literal>,
    /// The variable under whose name each witness and each compound atom is written.
    vars: FxHashMap<AtomNumber, Var>,
}

impl Writer<'_, '_> {
    /// The negated goal takes no step.
    fn step(&mut self, rule: &Rule) -> Result<Option<Step>, Stop> {
        Ok(Some(match rule {
            Rule::NegatedGoal => return Ok(None),
            Rule::Axiom(atom) => self.axiom(*atom),
            Rule::Obtain(fact, witnesses) => {
                let names = witnesses.iter().map(|atom| self.name(*atom)).collect();
                let fact = self.numbers[fact];
                Step::Obtain { fact, names }
            }
            Rule::Cases(fact, split) => Step::Cases {
                fact: self.numbers[fact],
                number: split.number,
                name: self.name(split.selector),
            },
            Rule::Witness(fact, lists) => {
                let mut terms = Vec::new();
                for list in lists {
                    terms.push(list.iter().map(|term| self.text(term)).collect());
                }
                let fact = self.numbers[fact];
                Step::Witness { fact, terms }
            }
            Rule::Linear(multiples) => {
                let mut summands = Vec::new();
                for (factor, inequality) in multiples {
                    summands.push(Summand {
                        factor: u32::try_from(*factor).map_err(|_| Obstacle::TooLarge)?,
                        literal: self.literal(inequality),
                    });
                }
                Step::Linear { summands }
            }
            Rule::Resolve(assumed, cited) => Step::Resolve {
                literals: assumed.iter().map(|each| self.literal(each)).collect(),
                facts: cited.iter().map(|fact| self.numbers[fact]).collect(),
            },
        }))
    }

    fn axiom(&mut self, atom: AtomNumber) -> Step {
        let name = match self.atoms.get(atom) {
            Atom::Quotient(_) => "div",
            _ => "if",
        };
        let arguments = self.arguments(atom);
        Step::Use {
            name: name.into(),
            tuple: print_tuple(&arguments, &self.scope),
        }
    }

    fn arguments(&mut self, atom: AtomNumber) -> Vec<Term> {
        match self.atoms.get(atom) {
            Atom::Choice(choice) => {
                let forms = [&choice.test, &choice.yes, &choice.no];
                forms.map(|form| self.term(form)).into()
            }
            Atom::Quotient(quotient) => {
                vec![
                    self.term(&quotient.dividend),
                    Term::number(quotient.divisor),
                ]
            }
            Atom::Variable(_) | Atom::Selector => Vec::new(),
        }
    }

    /// A new name for a witness or a selector.
    fn name(&mut self, atom: AtomNumber) -> String {
        let var = self.new_var(format!("w{}", self.vars.len() + 1));
        self.vars.insert(atom, var);
        self.scope.name(var).into()
    }

    fn new_var(&mut self, mut name: String) -> Var {
        while !self.scope.is_free_name(&name) {
            name.push('_');
        }
        self.scope.bind(&name).expect("the name is free")
    }

    fn define(&mut self, term: &Term) -> Var {
        let var = self.new_var(format!("t{}", self.steps.len() + 1));
        self.steps.push(Step::Define {
            name: self.scope.name(var).into(),
            term: print_term(term, &self.scope),
        });
        var
    }

    fn literal(&mut self, inequality: &Form) -> Literal {
        if let Some(literal) = self.literals.get(inequality) {
            return *literal;
        }
        let term = self.term(inequality);
        self.define(&term);
        let literal = self.steps.len() as Literal;
        self.literals.insert(inequality.clone(), literal);
        self.literals.insert(inequality.negation(), -literal);
        literal
    }

    fn text(&mut self, form: &Form) -> String {
        let term = self.term(form);
        print_term(&term, &self.scope)
    }

    /// What is added comes before what is subtracted.
    fn term(&mut self, form: &Form) -> Term {
        let mut summands = Vec::new();
        for &(atom, coefficient) in &form.terms {
            let var = Term::var(self.var(atom));
            summands.push(match coefficient.abs() {
                1 => (coefficient < 0, var),
                size => (coefficient < 0, Term::number(size) * var),
            });
        }
        if form.constant != 0 {
            summands.push((form.constant < 0, Term::number(form.constant.abs())));
        }
        summands.sort_by_key(|(is_subtracted, _)| *is_subtracted);
        let mut sum = None;
        for (is_subtracted, summand) in summands {
            sum = Some(match sum {
                _ if is_subtracted => sum.unwrap_or(Term::number(0)) - summand,
                Some(sum) => sum + summand,
                None => summand,
            });
        }
        sum.unwrap_or(Term::number(0))
    }

    fn var(&mut self, atom: AtomNumber) -> Var {
        if let Some(var) = self.vars.get(&atom) {
            return *var;
        }
        let term = match self.atoms.get(atom) {
            Atom::Variable(var) => return *var,
            Atom::Selector => unreachable!("its step `cases` has named it"),
            Atom::Choice(choice) => {
                let test = Term::number(0).at_most(&self.term(&choice.test));
                Term::if_else(test, self.term(&choice.yes), self.term(&choice.no))
            }
            Atom::Quotient(quotient) => {
                let divisor = Term::number(quotient.divisor);
                Term::binary(Binary::Div, self.term(&quotient.dividend), divisor)
            }
        };
        let var = self.define(&term);
        self.vars.insert(atom, var);
        var
    }
}

//! The terms of a goal from which its witnesses are put together. None of them mentions a quantified variable.

use crate::derivation::facts::Facts;
use crate::derivation::failure::Result;
use crate::derivation::normal_form::{Operator, is_linear, linear_atoms, shifted};
use crate::derivation::sample::Opened;
use mexcheck::proof::induction::{Application, Atom, AtomNumber, Polynomial};
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::tree::Var;
use std::collections::{BTreeMap, BTreeSet};

/// Nim-sums are tried of so many operands.
const MAX_OPERANDS: usize = 7;

/// Putting `offset + sign * t` for a quantified variable turns some term of the goal into t.
#[derive(PartialEq)]
pub struct Substitution {
    pub offset: Polynomial,
    pub sign: Int,
}

#[derive(Default)]
pub struct GoalTerms {
    /// The free variables, the parameters aside.
    pub vars: Vec<Polynomial>,
    /// The arguments of each opaque operation. For xor: the operands of its chains, and the variables that they lack.
    pub operands: BTreeMap<Operator, Vec<Polynomial>>,
    /// One for each argument of an operation that has a quantified variable, and one that changes nothing.
    pub substitutions: Vec<Substitution>,
    /// The variables, the atoms, and the values at which an inequality is tight.
    simple: Vec<Polynomial>,
    /// What quantified variables are divided by.
    divisors: Vec<Polynomial>,
    /// The free variables, with the parameters.
    free: Vec<Var>,
    has_nim_sums: bool,
}

impl GoalTerms {
    pub fn new(
        facts: &mut Facts,
        goal: &Opened,
        params: &[Var],
        vars: &[Var],
    ) -> Result<GoalTerms> {
        let mut found = GoalTerms {
            vars: facts.vars(vars),
            free: [params, vars].concat(),
            ..GoalTerms::default()
        };
        for var in found.vars.clone() {
            found.add_simple(facts, var);
        }
        let mut atoms = BTreeSet::new();
        for inequality in goal.inequalities() {
            facts.gather_atoms(inequality.form, &mut atoms);
            let zero_where_tight = shifted(inequality.form, -inequality.bound)?;
            if let Some(tight) = found.substitution(facts, &zero_where_tight)? {
                found.add_simple(facts, tight.offset);
            }
        }
        let is_nim_sum = |atom: &AtomNumber| facts.operator(*atom) == Some(Operator::XOR);
        found.has_nim_sums = atoms.iter().any(is_nim_sum);
        for atom in atoms {
            found.add_atom(facts, atom)?;
        }
        found.complete_xor_operands(facts, vars);
        let unchanged = Substitution {
            offset: Polynomial::default(),
            sign: 1,
        };
        push_new(&mut found.substitutions, unchanged);
        for multiple in found.multiples(&found.vars)? {
            found.add_simple(facts, multiple);
        }
        Ok(found)
    }

    fn is_free(&self, facts: &Facts, term: &Polynomial) -> bool {
        facts
            .vars_in(term)
            .iter()
            .all(|var| self.free.contains(var))
    }

    fn add_simple(&mut self, facts: &Facts, term: Polynomial) {
        if self.is_free(facts, &term) {
            push_new(&mut self.simple, term);
        }
    }

    fn add_atom(&mut self, facts: &mut Facts, atom: AtomNumber) -> Result<()> {
        self.add_simple(facts, Polynomial::atom(atom));
        let Some(application) = facts.application(atom).cloned() else {
            return Ok(());
        };
        if let Application::Binary(Binary::Div, [dividend, divisor]) = &application {
            let remainder = facts.apply(Binary::Mod, dividend, divisor)?;
            // A congruence modulo a parameter is often met at a multiple, or by what a remainder lacks of one. Those
            // terms would crowd out the nim-sums that a goal with xor needs.
            if divisor.as_constant().is_none() && !self.has_nim_sums {
                self.add_simple(facts, dividend.clone().minus(&remainder)?);
                self.add_simple(facts, divisor.clone().minus(&remainder)?);
            }
            self.add_simple(facts, remainder);
            if !self.is_free(facts, dividend) && self.is_free(facts, divisor) {
                push_new(&mut self.divisors, divisor.clone());
            }
        }
        let operator = Operator::of(&application);
        if operator == Operator::If {
            return Ok(());
        }
        for argument in application.arguments() {
            if let Some(substitution) = self.substitution(facts, argument)?
                && self.is_free(facts, &substitution.offset)
            {
                push_new(&mut self.substitutions, substitution);
            }
            if !is_linear(&application) && facts.operator_of_term(argument) != Some(operator) {
                let is_free = self.is_free(facts, argument);
                let operands = self.operands.entry(operator).or_default();
                if is_free {
                    push_new(operands, argument.clone());
                }
            }
        }
        Ok(())
    }

    /// Solves the term for a quantified variable that has the coefficient 1 or -1 in it.
    fn substitution(&self, facts: &Facts, term: &Polynomial) -> Result<Option<Substitution>> {
        for (atom, sign) in linear_atoms(term) {
            let is_quantified =
                matches!(facts.atom(atom), Atom::Var(var) if !self.free.contains(var));
            if is_quantified && sign.abs() == 1 {
                let offset = Polynomial::atom(atom).plus(-sign, term)?;
                return Ok(Some(Substitution { offset, sign }));
            }
        }
        Ok(None)
    }

    /// A variable such as a Grundy value is compared with a nim-sum, and so belongs among its operands.
    fn complete_xor_operands(&mut self, facts: &Facts, vars: &[Var]) {
        let Some(operands) = self.operands.get_mut(&Operator::XOR) else {
            return;
        };
        let mentioned: Vec<Var> = operands
            .iter()
            .flat_map(|term| facts.vars_in(term))
            .collect();
        for (var, term) in vars.iter().zip(&self.vars) {
            if !mentioned.contains(var) {
                operands.push(term.clone());
            }
        }
    }

    /// The least terms with these quotients.
    fn multiples(&self, quotients: &[Polynomial]) -> Result<Vec<Polynomial>> {
        let mut multiples = Vec::new();
        for divisor in &self.divisors {
            for quotient in quotients {
                multiples.push(divisor.times(quotient)?);
            }
        }
        Ok(multiples)
    }

    /// The terms to try, simplest first: those of the goal, the `extra` ones, and nim-sums with at most one extra.
    pub fn to_try(&self, facts: &mut Facts, extra: &[Polynomial]) -> Result<Vec<Polynomial>> {
        let mut terms = [self.simple.as_slice(), extra].concat();
        let operands = match self.operands.get(&Operator::XOR) {
            Some(all) => &all[..all.len().min(MAX_OPERANDS)],
            None => &[],
        };
        let subsets = proper_subsets(operands);
        for subset in &subsets {
            push_new(&mut terms, nim_sum(facts, subset[0], &subset[1..])?);
        }
        for first in extra {
            for subset in &subsets {
                push_new(&mut terms, nim_sum(facts, first, subset)?);
            }
        }
        // Where quotients are the operands, a nim-sum is the quotient of the witness.
        let is_quotient = |operand| facts.operator_of_term(operand) == Some(Operator::DIV);
        if operands.iter().any(is_quotient) {
            for multiple in self.multiples(&terms)? {
                push_new(&mut terms, multiple);
            }
        }
        // Where samples cannot tell a constant from another term, the other is the likelier to work everywhere.
        terms.push(Polynomial::default());
        terms.sort_by_key(|term| term.as_constant().is_some());
        Ok(terms)
    }
}

/// For each quotient by a parameter among the terms, the value to which a variable has to drop to leave no remainder,
/// unless that is among them too.
pub fn at_multiples(terms: &[Polynomial], facts: &Facts) -> Result<Vec<Polynomial>> {
    let mut found = Vec::new();
    for quotient in terms {
        let application = quotient.as_atom().and_then(|atom| facts.opaque(atom));
        let Some(Application::Binary(Binary::Div, [dividend, divisor])) = application else {
            continue;
        };
        let remainder = dividend.clone().minus(&quotient.times(divisor)?)?;
        for (atom, factor) in linear_atoms(dividend) {
            if factor == 1 && facts.application(atom).is_none() {
                push_new(&mut found, Polynomial::atom(atom).minus(&remainder)?);
            }
        }
    }
    found.retain(|term| !terms.contains(term));
    Ok(found)
}

fn push_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

/// The subsets that are neither empty nor whole, smallest first.
fn proper_subsets(terms: &[Polynomial]) -> Vec<Vec<&Polynomial>> {
    let whole: usize = (1 << terms.len()) - 1;
    let mut subsets: Vec<Vec<&Polynomial>> = Vec::new();
    for bits in 1..whole {
        let indices = (0..terms.len()).filter(|index| (bits >> index) & 1 == 1);
        subsets.push(indices.map(|index| &terms[index]).collect());
    }
    subsets.sort_by_key(Vec::len);
    subsets
}

fn nim_sum(facts: &mut Facts, first: &Polynomial, rest: &[&Polynomial]) -> Result<Polynomial> {
    let mut sum = first.clone();
    for term in rest {
        sum = facts.apply(Binary::Xor, &sum, term)?;
    }
    Ok(sum)
}

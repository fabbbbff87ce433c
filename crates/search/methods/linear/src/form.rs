//! Linear forms over the checker's atoms. As an inequality, a form says that it is at least 0.

use crate::error::Obstacle;
use mexcheck::proof::induction::{AtomNumber, Polynomial};
use mexcheck_language::arithmetic::Int;
use num_integer::Integer;

/// Its arithmetic saturates. A form that gets near that is refused before it reaches the solver.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Form {
    /// In rising order of the atoms. No coefficient is 0.
    pub terms: Vec<(AtomNumber, Int)>,
    pub constant: Int,
}

impl Form {
    pub fn number(constant: Int) -> Form {
        Form {
            terms: Vec::new(),
            constant,
        }
    }

    pub fn atom(atom: AtomNumber) -> Form {
        Form {
            terms: vec![(atom, 1)],
            constant: 0,
        }
    }

    pub fn of(polynomial: &Polynomial) -> Result<Form, Obstacle> {
        let mut form = Form::default();
        for (monomial, &coefficient) in polynomial.coefficients() {
            match monomial[..] {
                [] => form.constant = coefficient,
                [atom] => form.terms.push((atom, coefficient)),
                _ => return Err(Obstacle::NotLinear),
            }
        }
        Ok(form)
    }

    pub fn polynomial(&self) -> Result<Polynomial, mexcheck::Error> {
        let mut sum = Polynomial::constant(self.constant)?;
        for &(atom, coefficient) in &self.terms {
            sum = sum.plus(coefficient, &Polynomial::atom(atom))?;
        }
        Ok(sum)
    }

    pub fn coefficient(&self, atom: AtomNumber) -> Int {
        let found = self.terms.iter().find(|(other, _)| *other == atom);
        found.map_or(0, |(_, coefficient)| *coefficient)
    }

    pub fn atoms(&self) -> impl DoubleEndedIterator<Item = AtomNumber> {
        self.terms.iter().map(|(atom, _)| *atom)
    }

    /// `self + factor * other`.
    pub fn plus(&self, factor: Int, other: &Form) -> Form {
        let add = |sum: Int, summand: Int| sum.saturating_add(factor.saturating_mul(summand));
        let mut terms = Vec::with_capacity(self.terms.len() + other.terms.len());
        terms.extend_from_slice(&self.terms);
        for &(atom, coefficient) in &other.terms {
            match terms.binary_search_by_key(&atom, |(known, _)| *known) {
                Ok(place) => terms[place].1 = add(terms[place].1, coefficient),
                Err(place) => terms.insert(place, (atom, add(0, coefficient))),
            }
        }
        terms.retain(|(_, coefficient)| *coefficient != 0);
        Form {
            terms,
            constant: add(self.constant, other.constant),
        }
    }

    pub fn times(&self, factor: Int) -> Form {
        Form::default().plus(factor, self)
    }

    pub fn raised(mut self, amount: Int) -> Form {
        self.constant = self.constant.saturating_add(amount);
        self
    }

    /// The inequality that holds just where this one does not.
    pub fn negation(&self) -> Form {
        Form::number(-1).plus(-1, self)
    }

    pub fn replacing(&self, atom: AtomNumber, value: &Form) -> Form {
        let coefficient = self.coefficient(atom);
        self.plus(-coefficient, &Form::atom(atom))
            .plus(coefficient, value)
    }

    /// The same inequality, with no common factor in its coefficients.
    pub fn reduced(mut self) -> Form {
        let mut divisor = 0;
        for (_, coefficient) in &self.terms {
            divisor = coefficient.gcd(&divisor);
            if divisor == 1 {
                return self;
            }
        }
        for (_, coefficient) in &mut self.terms {
            *coefficient /= divisor;
        }
        self.constant = self.constant.div_euclid(divisor.max(1));
        self
    }

    /// Whether the other inequality is this one with a bound that is no stronger.
    pub fn implies(&self, other: &Form) -> bool {
        let own = self.clone().reduced();
        let other = other.clone().reduced();
        own.terms == other.terms && own.constant <= other.constant
    }
}

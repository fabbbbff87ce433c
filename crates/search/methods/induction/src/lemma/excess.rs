//! Reads a function off a game in which a bound `y <= A div K` meets a nim-sum. Its lemmas are about that function.
//!
//! Call y the height. Solve the nim-sum for one coordinate of A. The excess is `A - K * y` at that solution, and the
//! solution is a position only if the excess is at least 0.

use crate::derivation::normal_form::{
    ShiftedAtom, inequalities, linear_atoms, outer_atoms, shifted,
};
use crate::derivation::{Result, application_term, polynomial_term};
use mexcheck::proof::induction::{
    Application, Atom, AtomNumber, Bindings, Normalizer, Polarity, Polynomial,
};
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::game::Game;
use mexcheck_language::tree::{Condition, Term, Var};
use mexcheck_language::walk::Walk;
use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;

/// The excess, as a function of the height and the other operands of the nim-sum.
pub struct Excess {
    /// The height comes first.
    pub arguments: Vec<Argument>,
    pub term: Term,
    pub divisor: Term,
}

pub struct Argument {
    pub var: Var,
    /// An operand such as `z + 1` is at least 1 at every position. For other arguments this is 0.
    pub least: Int,
}

impl Excess {
    pub fn at(&self, values: &[Term]) -> Term {
        let vars: Vec<Var> = self.arguments.iter().map(|argument| argument.var).collect();
        self.term.substitute(&vars, values)
    }
}

/// `excess >= 0` holds at every position, and one more of the height takes the divisor off it.
struct Bound {
    excess: Polynomial,
    height: AtomNumber,
    divisor: Polynomial,
}

/// Variables, each with the constant that is added to it, whose nim-sum is 0.
type Operands = BTreeMap<AtomNumber, Int>;

/// The excesses for an equation about a nim-sum, apart from those that differ only by the names of their arguments.
pub fn excesses(normalizer: Normalizer, game: &Game, equation: &Condition) -> Result<Vec<Excess>> {
    let mut reader = Reader {
        normalizer,
        coordinates: Vec::new(),
    };
    for var in &game.coordinates {
        let atom = reader.normalizer.var(*var).as_atom();
        reader.coordinates.extend(atom);
    }
    let operands = reader.operands(equation)?;
    let position =
        reader
            .normalizer
            .condition(&game.position, Polarity::Positive, &Bindings::new())?;

    let mut found = Vec::new();
    let mut seen = BTreeSet::new();
    for inequality in inequalities(&position) {
        let Some(bound) = reader.bound(&shifted(inequality.form, -inequality.bound)?)? else {
            continue;
        };
        if operands.len() <= 2 || !operands.contains_key(&bound.height) {
            continue;
        }
        for (solved, _) in linear_atoms(&bound.excess) {
            if solved != bound.height && operands.contains_key(&solved) {
                let excess = reader.excess(&bound, &operands, solved)?;
                if seen.insert(reader.without_names(&excess)?) {
                    found.push(excess);
                }
            }
        }
    }
    Ok(found)
}

struct Reader<'a> {
    normalizer: Normalizer<'a>,
    coordinates: Vec<AtomNumber>,
}

impl Reader<'_> {
    fn var_of(&self, atom: AtomNumber) -> Option<Var> {
        match self.normalizer.atoms()[atom] {
            Atom::Var(var) => Some(var),
            Atom::Application(_) => None,
        }
    }

    fn arguments_of(&self, atom: AtomNumber, wanted: Binary) -> Option<&[Polynomial; 2]> {
        match &self.normalizer.atoms()[atom] {
            Atom::Application(Application::Binary(op, arguments)) if *op == wanted => {
                Some(arguments)
            }
            _ => None,
        }
    }

    /// The operands of the first comparison that has a nim-sum of variables on one side.
    fn operands(&mut self, equation: &Condition) -> Result<Operands> {
        let formula = self
            .normalizer
            .condition(equation, Polarity::Positive, &Bindings::new())?;
        for inequality in inequalities(&formula) {
            let is_nim_sum = |&(atom, coefficient): &(AtomNumber, Int)| {
                coefficient == 1 && self.arguments_of(atom, Binary::Xor).is_some()
            };
            let Some((atom, _)) = linear_atoms(inequality.form).find(is_nim_sum) else {
                continue;
            };
            let nim_sum = Polynomial::atom(atom);
            let other_side = shifted(&nim_sum, inequality.bound)?.minus(inequality.form)?;
            let operands = self.flatten(vec![nim_sum, other_side]);
            if operands.keys().all(|atom| self.var_of(*atom).is_some()) {
                return Ok(operands);
            }
        }
        Ok(Operands::new())
    }

    fn flatten(&self, mut pending: Vec<Polynomial>) -> Operands {
        let mut operands = Operands::new();
        while let Some(term) = pending.pop() {
            let Some(ShiftedAtom { atom, shift }) = ShiftedAtom::of(&term) else {
                continue;
            };
            match self.arguments_of(atom, Binary::Xor) {
                Some(arguments) if shift == 0 => pending.extend_from_slice(arguments),
                _ => _ = operands.insert(atom, shift),
            }
        }
        operands
    }

    /// Reads `term >= 0` as `(A div K) - y + c >= 0` or as `A - K * y >= 0`.
    fn bound(&self, term: &Polynomial) -> Result<Option<Bound>> {
        let mut excess = term.clone();
        for (atom, coefficient) in linear_atoms(term) {
            if coefficient == 1
                && let Some([dividend, divisor]) = self.arguments_of(atom, Binary::Div)
            {
                let rest = term.clone().minus(&Polynomial::atom(atom))?;
                excess = rest.times(divisor)?.plus(1, dividend)?;
            }
        }
        let has_a_factor = |atom: &AtomNumber| {
            excess
                .coefficients()
                .iter()
                .any(|(monomial, &coefficient)| {
                    monomial.contains(atom) && (coefficient < -1 || monomial.len() > 1)
                })
        };
        let Some(height) = self.coordinates.iter().copied().find(has_a_factor) else {
            return Ok(None);
        };
        let one_higher = BTreeMap::from([(height, shifted(&Polynomial::atom(height), 1)?)]);
        let divisor = excess.clone().minus(&substitute(&excess, &one_higher)?)?;
        if outer_atoms(&divisor).any(|atom| self.coordinates.contains(&atom))
            || outer_atoms(&excess).any(|atom| self.var_of(atom).is_none())
        {
            return Ok(None);
        }
        Ok(Some(Bound {
            excess,
            height,
            divisor,
        }))
    }

    /// From here on each variable stands for its operand, with the constant added.
    fn excess(&mut self, bound: &Bound, operands: &Operands, solved: AtomNumber) -> Result<Excess> {
        let mut atoms = vec![bound.height];
        let mut nim_sum = Polynomial::atom(bound.height);
        let mut values = BTreeMap::new();
        for (&atom, &shift) in operands {
            values.insert(atom, shifted(&Polynomial::atom(atom), -shift)?);
            if atom != solved && atom != bound.height {
                atoms.push(atom);
                let longer = Application::Binary(Binary::Xor, [nim_sum, Polynomial::atom(atom)]);
                nim_sum = self.normalizer.apply(longer)?;
            }
        }
        values.insert(solved, shifted(&nim_sum, -operands[&solved])?);
        let excess = substitute(&bound.excess, &values)?;
        for &atom in &self.coordinates {
            if !operands.contains_key(&atom) && outer_atoms(&excess).any(|other| other == atom) {
                atoms.push(atom);
            }
        }

        let mut arguments = Vec::new();
        for atom in atoms {
            let least = match operands.get(&atom) {
                Some(&shift) if atom != bound.height => shift.max(0),
                _ => 0,
            };
            arguments.extend(self.var_of(atom).map(|var| Argument { var, least }));
        }
        let Ok(term) = self.tree(&excess);
        let Ok(divisor) = self.tree(&bound.divisor);
        Ok(Excess {
            arguments,
            term,
            divisor,
        })
    }

    /// The normal form of the excess at variables that depend only on the places of its arguments.
    fn without_names(&mut self, excess: &Excess) -> Result<Polynomial> {
        let places = 0..excess.arguments.len();
        let values: Vec<Term> = places.map(|place| Term::var(Var::MAX - place)).collect();
        Ok(self
            .normalizer
            .term(&excess.at(&values), &Bindings::new())?)
    }

    fn tree(&self, polynomial: &Polynomial) -> Result<Term, Infallible> {
        polynomial_term(
            polynomial,
            &mut |atom| match &self.normalizer.atoms()[atom] {
                Atom::Var(var) => Ok(Term::var(*var)),
                Atom::Application(application) => {
                    application_term(&self.normalizer, application, &mut |argument| {
                        self.tree(argument)
                    })
                }
            },
        )
    }
}

/// Replaces atoms that stand outside all operations.
fn substitute(term: &Polynomial, values: &BTreeMap<AtomNumber, Polynomial>) -> Result<Polynomial> {
    let mut sum = Polynomial::default();
    for (monomial, &coefficient) in term.coefficients() {
        let mut product = Polynomial::constant(1)?;
        for &atom in monomial {
            product = product.times(values.get(&atom).unwrap_or(&Polynomial::atom(atom)))?;
        }
        sum = sum.plus(coefficient, &product)?;
    }
    Ok(sum)
}

//! Reads slacks off a game in which a bound `y <= A div K` meets a nim-sum.
//!
//! Solve the nim-sum for one coordinate of A. The slack is `A - K * y` at that solution.

use crate::facts::{AtomId, as_shifted_atom, constant, inequalities, of_atom, shifted};
use crate::failure::Result;
use crate::text::{application_text, free_name, polynomial_text};
use mexcheck_language::arithmetic::Int;
use mexcheck::induction::normal::{Atom, Bindings, Normalizer};
use mexcheck::induction::polynomial::Polynomial;
use mexcheck::language::Game;
use mexcheck::language::{Expr, Op, Scope};
use std::collections::{BTreeMap, BTreeSet};

/// The slack, as a function of the height y and the other operands of the nim-sum.
pub struct Slack {
    /// The height first.
    pub vars: Vec<String>,
    pub term: String,
    pub divisor: String,
    /// The bounds, such as `z >= 1`, that operands with a positive shift keep at every position.
    pub floors: Vec<String>,
}

/// `slack >= 0` holds at every position, and one more of `height` takes `divisor` off it.
struct Bound {
    slack: Polynomial,
    height: AtomId,
    divisor: Polynomial,
}

struct Reader<'r, 'a> {
    normalizer: &'r mut Normalizer<'a>,
    scope: &'r mut Scope,
    coordinates: Vec<AtomId>,
}

/// The slacks of a formula for P or for the Grundy value, apart from those that differ only by their names.
pub fn slacks(
    normalizer: &mut Normalizer,
    scope: &mut Scope,
    game: &Game,
    formula: &Expr,
) -> Result<Vec<Slack>> {
    for &var in &game.coordinates {
        normalizer.atom(Atom::Name(var))?;
    }
    let coordinates =
        (normalizer.atoms.len() - game.coordinates.len()..normalizer.atoms.len()).collect();
    let mut reader = Reader {
        normalizer,
        scope,
        coordinates,
    };
    let operands = reader.operands(formula)?;
    let position = reader
        .normalizer
        .formula(&game.position, true, &Bindings::new())?;
    let (mut slacks, mut shapes) = (Vec::new(), BTreeSet::new());
    for (form, least) in inequalities(&position) {
        let Some(bound) = reader.bound(&shifted(form, -least)?)? else {
            continue;
        };
        for &solved in operands
            .keys()
            .filter(|&&atom| atom != bound.height && operands.contains_key(&bound.height))
        {
            if operands.len() > 2 && bound.slack.terms().contains_key(&vec![solved]) {
                let (slack, shape) = reader.slack(&bound, &operands, solved)?;
                slacks.extend(shapes.insert(shape).then_some(slack));
            }
        }
    }
    Ok(slacks)
}

impl Reader<'_, '_> {
    /// Variables, each with a shift, whose nim-sum is 0 where the formula holds. A Grundy value is one of them.
    fn operands(&mut self, formula: &Expr) -> Result<BTreeMap<AtomId, Int>> {
        let mut equation = formula.clone();
        if !formula.is_condition() {
            let name = free_name(self.scope, "g");
            equation = equation.equals(&self.scope.term(&name)?);
        }
        let equation = self.normalizer.formula(&equation, true, &Bindings::new())?;
        for (form, bound) in inequalities(&equation) {
            // The two sides of `form = bound`, one of them a nim-sum.
            let Some((sum, _)) = form
                .terms()
                .iter()
                .find(|(m, c)| m.len() == 1 && **c == 1 && self.xor(m[0]).is_some())
            else {
                continue;
            };
            let other = shifted(&of_atom(sum[0])?, bound)?.plus(-1, form)?;
            let (mut open, mut operands) = (vec![of_atom(sum[0])?, other], BTreeMap::new());
            while let Some(term) = open.pop() {
                match as_shifted_atom(&term).map(|(atom, shift)| (atom, shift, self.xor(atom))) {
                    Some((_, 0, Some(args))) => open.extend_from_slice(args),
                    Some((atom, shift, _)) => _ = operands.insert(atom, shift),
                    None => {}
                }
            }
            if operands
                .keys()
                .all(|&atom| matches!(self.normalizer.atoms[atom], Atom::Name(_)))
            {
                return Ok(operands);
            }
        }
        Ok(BTreeMap::new())
    }

    fn xor(&self, atom: AtomId) -> Option<&[Polynomial]> {
        if let Atom::Apply(Op::Xor, args) = &self.normalizer.atoms[atom] {
            Some(args)
        } else {
            None
        }
    }

    /// Reads `term >= 0` as `(A div K) - y + c >= 0` or as `A - K * y >= 0`.
    fn bound(&self, term: &Polynomial) -> Result<Option<Bound>> {
        let mut slack = term.clone();
        for (monomial, _) in term
            .terms()
            .iter()
            .filter(|(monomial, c)| monomial.len() == 1 && **c == 1)
        {
            if let Atom::Apply(Op::Div, args) = &self.normalizer.atoms[monomial[0]] {
                slack = term
                    .clone()
                    .plus(-1, &of_atom(monomial[0])?)?
                    .times(&args[1])?
                    .plus(1, &args[0])?;
            }
        }
        let lowers = |atom: &AtomId| {
            slack
                .terms()
                .iter()
                .any(|(monomial, &c)| monomial.contains(atom) && (c < -1 || monomial.len() > 1))
        };
        let Some(height) = self.coordinates.iter().copied().find(lowers) else {
            return Ok(None);
        };
        let raised = substitute(
            &slack,
            &BTreeMap::from([(height, shifted(&of_atom(height)?, 1)?)]),
        )?;
        let divisor = slack.clone().plus(-1, &raised)?;
        let is_plain = |term: &Polynomial| {
            term.terms()
                .keys()
                .flatten()
                .all(|atom| !self.coordinates.contains(atom))
        };
        let is_flat = slack
            .terms()
            .keys()
            .flatten()
            .all(|&atom| matches!(self.normalizer.atoms[atom], Atom::Name(_)));
        Ok((is_plain(&divisor) && is_flat).then_some(Bound {
            slack,
            height,
            divisor,
        }))
    }

    /// The slack in terms of the shifted operands, and its text with the variables numbered.
    fn slack(
        &mut self,
        bound: &Bound,
        operands: &BTreeMap<AtomId, Int>,
        solved: AtomId,
    ) -> Result<(Slack, String)> {
        let mut vars = vec![bound.height];
        vars.extend(
            operands
                .keys()
                .filter(|&&atom| atom != solved && atom != bound.height),
        );
        let mut values = BTreeMap::new();
        let mut sum = of_atom(bound.height)?;
        for &atom in &vars {
            values.insert(atom, shifted(&of_atom(atom)?, -operands[&atom])?);
            if atom != bound.height {
                sum = self.normalizer.apply(Op::Xor, vec![sum, of_atom(atom)?])?;
            }
        }
        values.insert(solved, sum.plus(-1, &constant(operands[&solved])?)?);
        let term = substitute(&bound.slack, &values)?;
        vars.extend(self.coordinates.iter().filter(|atom| {
            !operands.contains_key(atom) && term.terms().keys().any(|m| m.contains(atom))
        }));
        let names: Vec<String> = vars
            .iter()
            .map(|&atom| self.text(&of_atom(atom)?, &[]))
            .collect::<Result<_>>()?;
        let shifts = names
            .iter()
            .zip(&vars)
            .skip(1)
            .filter_map(|(name, atom)| Some((name, operands.get(atom)?)));
        let floors = shifts
            .filter(|(_, shift)| **shift > 0)
            .map(|(name, shift)| format!("{name} >= {shift}"))
            .collect();
        let mut shape: Vec<String> = self
            .text(&term, &vars)?
            .split(" + ")
            .map(String::from)
            .collect();
        shape.sort();
        Ok((
            Slack {
                vars: names,
                floors,
                term: self.text(&term, &[])?,
                divisor: self.text(&bound.divisor, &[])?,
            },
            shape.concat(),
        ))
    }

    fn text(&self, term: &Polynomial, numbered: &[AtomId]) -> Result<String> {
        polynomial_text(term, &mut |atom| match (
            &self.normalizer.atoms[atom],
            numbered.iter().position(|&other| other == atom),
        ) {
            (_, Some(number)) => Ok(format!("#{number}")),
            (Atom::Name(var), _) => Ok(self.scope.names[*var].clone()),
            (Atom::Apply(op, args), _) => {
                let texts = args
                    .iter()
                    .map(|arg| self.text(arg, numbered))
                    .collect::<Result<Vec<_>>>()?;
                Ok(format!("({})", application_text(*op, args, &texts)))
            }
        })
    }
}

/// Replaces atoms that stand outside all operations.
fn substitute(term: &Polynomial, values: &BTreeMap<AtomId, Polynomial>) -> Result<Polynomial> {
    term.terms()
        .iter()
        .try_fold(Polynomial::default(), |sum, (monomial, &coefficient)| {
            let mut product = constant(1)?;
            for atom in monomial {
                product = product.times(values.get(atom).unwrap_or(&of_atom(*atom)?))?;
            }
            Ok(sum.plus(coefficient, &product)?)
        })
}

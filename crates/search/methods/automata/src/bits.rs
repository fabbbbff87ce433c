//! Writes a nim-sum of small remainders bit by bit.
//!
//! As it stands, each remainder takes two tracks, and every comparison with the nim-sum reads them all at once. A
//! condition on one remainder gets a small automaton of its own. Then only the claim itself is left to read all those
//! tracks, and it does so once.

use mexcert_problem::formulas::terms;
use mexcert_problem::{Candidate, Problem};
use mexcheck::evidence::invariant::{InvariantTrees, ValueFormula};
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::fold::{folded, or};
use mexcheck_language::tree::{Condition, Range, Term, TermKind, Values, Var};
use mexcheck_language::walk::Walk;

const MAX_MODULUS: Int = 32;
/// With more states than this for its remainders, a nim-sum as it stands is hardly worth a try.
const MANY_STATES: Int = 30_000;

pub struct BitByBit {
    /// It has a name for the variable that the formula binds.
    pub problem: Problem,
    pub invariant: Candidate,
    /// Whether the formula as it stood is unlikely to be proved.
    pub is_needed: bool,
}

struct Remainder {
    term: Term,
    modulus: Int,
}

impl BitByBit {
    /// There is none unless the formula has a nim-sum of small remainders.
    pub fn of(problem: &Problem, params: &[Int], invariant: &Candidate) -> Option<BitByBit> {
        let (vars, values) = (&problem.statement.game.params, Term::numbers(params));
        let constant = |term: &Term| folded(&term.substitute(vars, &values)).as_number();
        let whole = match &invariant.0.formula {
            ValueFormula::P(is_p) => is_p.as_part(),
            ValueFormula::Grundy(value) => value.as_part(),
        };
        let (nim_sum, operands) = terms([whole])
            .filter(|term| matches!(term.kind(), TermKind::Binary(Binary::Xor, ..)))
            .find_map(|term| Some((term, remainders(term, &constant)?)))?;
        // After lemmas, the formula is printed with the names of their scope.
        if problem.lemmas.is_some() {
            return None;
        }

        let mut problem = problem.clone();
        let scope = &mut problem.statement.scope;
        let mut name = "total".to_string();
        while scope.names().contains(&name) || !scope.is_free_name(&name) {
            name.push('_');
        }
        let written = by_bits(&operands, scope.fresh(&name));
        let replace = |term: Term| {
            if term == *nim_sum {
                written.clone()
            } else {
                term
            }
        };
        let formula = match &invariant.0.formula {
            ValueFormula::P(is_p) => ValueFormula::P(is_p.rewrite_terms(replace)),
            ValueFormula::Grundy(value) => ValueFormula::Grundy(value.rewrite_terms(replace)),
        };
        let states = operands.iter().map(|x| x.modulus * (x.modulus + 2));
        Some(BitByBit {
            problem,
            invariant: Candidate(InvariantTrees {
                formula,
                ..invariant.0.clone()
            }),
            is_needed: states.fold(1, Int::saturating_mul) > MANY_STATES,
        })
    }
}

/// The operands of a chain of `xor`, if they are all small remainders.
fn remainders(term: &Term, constant: &impl Fn(&Term) -> Option<Int>) -> Option<Vec<Remainder>> {
    match term.kind() {
        TermKind::Binary(Binary::Xor, a, b) => {
            let mut operands = remainders(a, constant)?;
            operands.extend(remainders(b, constant)?);
            Some(operands)
        }
        TermKind::Binary(Binary::Mod, _, divisor) => {
            let modulus = constant(divisor).filter(|x| (2..=MAX_MODULUS).contains(x))?;
            let term = term.clone();
            Some(vec![Remainder { term, modulus }])
        }
        _ => (constant(term) == Some(0)).then(Vec::new),
    }
}

/// The `least` keeps the cases of the bits out of whatever the nim-sum is compared with.
fn by_bits(operands: &[Remainder], var: Var) -> Term {
    let mut total = Term::number(0);
    let mut place = 1;
    while operands.iter().any(|operand| place < operand.modulus) {
        let mut is_odd = Condition::truth(false);
        for Remainder { term, modulus } in operands {
            let with_bit = (0..*modulus).filter(|value| value & place != 0);
            is_odd = !is_odd.iff(or(with_bit.map(|value| term.equals(&Term::number(value)))));
        }
        total = total + Term::if_else(is_odd, Term::number(place), Term::number(0));
        place *= 2;
    }
    let values = Values::Between(Term::number(0), Term::number(place - 1));
    let is_total = Term::var(var).equals(&total);
    Term::new(TermKind::Least(Range { var, values }, is_total))
}

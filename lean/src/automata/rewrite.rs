//! The steps of `Mexcert/Automata/Rewrite.lean`, and which one takes a formula apart.

use super::automaton::Numeration;
use super::places::{lift, substitute};
use super::primitive::{Linear, last_bit};
use crate::error::{Form, Result};
use crate::syntax::{
    Connective, Formula, Operation, Pick, Quantifier, Range, RangeKind, Relation, Term,
};
use mexcheck_language::arithmetic::{Binary, Int, Unary};

/// A template is a formula whose first variable marks the places of a term.
pub enum Rewrite {
    Expand {
        template: Formula,
        term: Term,
    },
    Split {
        template: Formula,
        test: Formula,
        yes: Term,
        no: Term,
    },
    Name {
        template: Formula,
        term: Term,
    },
    Swap(Term, Term),
    Divide {
        quotient: Term,
        dividend: Term,
        divisor: Int,
    },
    FloorPhi {
        value: Term,
        argument: Term,
    },
    If {
        test: Formula,
        yes: Formula,
        no: Formula,
    },
    Unequal(Term, Term),
    All(Range, Formula),
    Offset(Range, Formula),
    Members(Range, Formula),
    /// The value is the least integer from `low` on that satisfies the body.
    Least {
        value: Term,
        low: Int,
        body: Formula,
    },
}

const FIRST: Term = Term::Var(0);
const FLOOR_PHI: Operation = Operation::Unary(Unary::FloorPhi);

pub fn naturals() -> Range {
    Range {
        var: 0,
        kind: RangeKind::Upward,
        ends: vec![Term::Number(0)],
    }
}

fn exists_natural(body: Formula) -> Formula {
    Formula::Quantify(Quantifier::Some, naturals(), Box::new(body))
}

/// Some integer from `low` on, and below the limit if there is one, satisfies the body.
pub fn exists_from(low: Int, limit: Option<&Term>, body: &Formula) -> Formula {
    let range = Range {
        var: 0,
        kind: limit.map_or(RangeKind::Upward, |_| RangeKind::HalfOpen),
        ends: [Term::Number(low)]
            .into_iter()
            .chain(limit.cloned())
            .collect(),
    };
    Formula::Quantify(Quantifier::Some, range, Box::new(body.clone()))
}

fn and(a: Formula, b: Formula) -> Formula {
    Formula::connect(Connective::And, a, b)
}

fn or(a: Formula, b: Formula) -> Formula {
    Formula::connect(Connective::Or, a, b)
}

fn equal(a: Term, b: Term) -> Formula {
    Formula::Compare(Relation::Equal, a, b)
}

fn at_most(a: Term, b: Term) -> Formula {
    Formula::Compare(Relation::AtMost, a, b)
}

fn first_plus_one() -> Term {
    Term::binary(Binary::Add, FIRST, Term::Number(1))
}

/// In Fibonacci numeration, this is the shift of the first variable plus 1.
pub fn shift_plus_one() -> Term {
    Term::Apply(FLOOR_PHI, vec![first_plus_one()])
}

/// The term with its outermost operation written by others, if it has such a form.
fn expanded(term: &Term) -> Option<Term> {
    let Term::Apply(Operation::Binary(operation), operands) = term else {
        return None;
    };
    let of_both = |operation| Term::binary(operation, operands[0].clone(), operands[1].clone());
    let (a, b) = (operands[0].clone(), operands[1].clone());
    let by_order = |yes: &Term, no: &Term| {
        Term::If(
            Box::new(at_most(a.clone(), b.clone())),
            Box::new(yes.clone()),
            Box::new(no.clone()),
        )
    };
    Some(match operation {
        Binary::Min => by_order(&a, &b),
        Binary::Max => by_order(&b, &a),
        Binary::Mod => Term::binary(
            Binary::Sub,
            a,
            Term::binary(Binary::Mul, b, of_both(Binary::Div)),
        ),
        Binary::BitAnd => {
            let carries = Term::binary(Binary::Sub, of_both(Binary::Add), of_both(Binary::Xor));
            Term::binary(Binary::Div, carries, Term::Number(2))
        }
        Binary::BitOr => Term::binary(Binary::Sub, of_both(Binary::Add), of_both(Binary::BitAnd)),
        _ => return None,
    })
}

impl Rewrite {
    pub fn after(&self) -> Formula {
        let plug = |template: &Formula, term: &Term| substitute(template, term, 0);
        match self {
            Rewrite::Expand { template, term } => {
                plug(template, expanded(term).as_ref().unwrap_or(term))
            }
            Rewrite::Split {
                template,
                test,
                yes,
                no,
            } => Formula::If(
                Box::new(test.clone()),
                Box::new(plug(template, yes)),
                Box::new(plug(template, no)),
            ),
            Rewrite::Name { template, term } => {
                let complement = Term::binary(Binary::Sub, Term::Number(-1), FIRST);
                let negative = and(
                    equal(complement.clone(), lift(term, 1)),
                    substitute(template, &complement, 1),
                );
                exists_natural(or(
                    and(equal(FIRST, lift(term, 1)), template.clone()),
                    negative,
                ))
            }
            Rewrite::Swap(a, b) => equal(b.clone(), a.clone()),
            Rewrite::Divide {
                quotient,
                dividend,
                divisor,
            } => {
                let multiple = Term::binary(Binary::Mul, Term::Number(*divisor), quotient.clone());
                let rest = Term::binary(Binary::Sub, dividend.clone(), multiple);
                and(
                    at_most(Term::Number(0), rest.clone()),
                    at_most(rest, Term::Number(divisor - 1)),
                )
            }
            Rewrite::FloorPhi { value, argument } => {
                let zero = and(
                    at_most(argument.clone(), Term::Number(0)),
                    equal(value.clone(), Term::Number(0)),
                );
                or(
                    zero,
                    exists_natural(and(
                        equal(first_plus_one(), lift(argument, 1)),
                        equal(lift(value, 1), shift_plus_one()),
                    )),
                )
            }
            Rewrite::If { test, yes, no } => or(
                and(test.clone(), yes.clone()),
                and(test.clone().negated(), no.clone()),
            ),
            Rewrite::Unequal(a, b) => equal(a.clone(), b.clone()).negated(),
            Rewrite::All(range, body) => Formula::Quantify(
                Quantifier::Some,
                range.clone(),
                Box::new(body.clone().negated()),
            )
            .negated(),
            Rewrite::Offset(range, body) => {
                let value = match lift(&range.ends[0], 1) {
                    Term::Number(0) => FIRST,
                    low => Term::binary(Binary::Add, FIRST, low),
                };
                let below =
                    |relation| Formula::Compare(relation, value.clone(), lift(&range.ends[1], 1));
                let in_range = match range.kind {
                    RangeKind::Closed => below(Relation::AtMost),
                    RangeKind::HalfOpen => below(Relation::Less),
                    _ => Formula::Truth(true),
                };
                exists_natural(and(in_range, substitute(body, &value, 1)))
            }
            Rewrite::Members(range, body) => range
                .ends
                .iter()
                .rev()
                .fold(Formula::Truth(false), |later, member| {
                    or(plug(body, member), later)
                }),
            Rewrite::Least { value, low, body } => {
                let is_first = exists_from(*low, Some(value), body).negated();
                let is_least = and(
                    at_most(Term::Number(*low), value.clone()),
                    and(plug(body, value), is_first),
                );
                let property = Box::new(and(at_most(Term::Number(*low), FIRST), body.clone()));
                let least = Term::Pick(Pick::Least, Range::integers(0), property);
                let has_none = exists_from(*low, None, body).negated();
                or(is_least, and(has_none, equal(value.clone(), least)))
            }
        }
    }

    /// The step for a comparison that is no primitive. Each one leaves fewer operations, or simpler ones.
    pub fn of_comparison(
        relation: Relation,
        a: &Term,
        b: &Term,
        numeration: Numeration,
    ) -> Result<Rewrite> {
        let template = |term: &Term| template(relation, a, b, term);
        let is_expanded = |term: &Term| matches!(term, Term::If(..)) || expanded(term).is_some();
        if let Some(term) = first_in(a, &is_expanded).or_else(|| first_in(b, &is_expanded)) {
            let template = template(term);
            return Ok(match term.clone() {
                Term::If(test, yes, no) => Rewrite::Split {
                    template,
                    test: *test,
                    yes: *yes,
                    no: *no,
                },
                term => Rewrite::Expand { template, term },
            });
        }
        let is_atom = |term: &Term| {
            !matches!(
                term,
                Term::Number(_)
                    | Term::Var(_)
                    | Term::Apply(
                        Operation::Binary(Binary::Add | Binary::Sub | Binary::Mul),
                        _
                    )
            )
        };
        let name = |term: &Term| Rewrite::Name {
            template: template(term),
            term: term.clone(),
        };
        let atom = first_in(a, &is_atom)
            .or_else(|| first_in(b, &is_atom))
            .ok_or(Form::Irregular("products of variables"))?;
        match relation {
            Relation::Unequal => Ok(Rewrite::Unequal(a.clone(), b.clone())),
            Relation::Equal if atom == a && Linear::of(b).is_some() => {
                Ok(Rewrite::Swap(a.clone(), b.clone()))
            }
            Relation::Equal if atom == b && Linear::of(a).is_some() => match b {
                Term::Apply(Operation::Binary(Binary::Xor), _)
                    if numeration == Numeration::Base(2) =>
                {
                    Ok(name(operand_to_name(b).unwrap_or(a)))
                }
                _ => Rewrite::of_definition(a, b, numeration),
            },
            _ => Ok(name(atom)),
        }
    }

    fn of_definition(value: &Term, atom: &Term, numeration: Numeration) -> Result<Rewrite> {
        if let Term::Pick(Pick::Least, _, property) = atom
            && let Formula::Connect(Connective::And, above, body) = &**property
            && let Formula::Compare(Relation::AtMost, Term::Number(low), FIRST) = **above
        {
            return Ok(Rewrite::Least {
                value: value.clone(),
                low,
                body: Formula::clone(body),
            });
        }
        let Term::Apply(operation, operands) = atom else {
            return Err(Form::Irregular("terms over a range, and recursive functions").into());
        };
        match (*operation, &operands[..]) {
            (Operation::Binary(Binary::Div), [dividend, Term::Number(divisor @ 1..)]) => {
                Ok(Rewrite::Divide {
                    quotient: value.clone(),
                    dividend: dividend.clone(),
                    divisor: *divisor,
                })
            }
            (FLOOR_PHI, [argument]) if numeration == Numeration::Fibonacci => {
                Ok(Rewrite::FloorPhi {
                    value: value.clone(),
                    argument: argument.clone(),
                })
            }
            _ => Err(Form::Operation(operation.name()).into()),
        }
    }
}

/// The outermost term that passes the test, from the left. The operands of an operation are searched, and nothing else.
fn first_in<'a>(term: &'a Term, test: &dyn Fn(&Term) -> bool) -> Option<&'a Term> {
    match term {
        _ if test(term) => Some(term),
        Term::Apply(_, operands) => operands.iter().find_map(|operand| first_in(operand, test)),
        _ => None,
    }
}

/// An operand of a chain of `xor` that the bitwise primitive cannot read.
fn operand_to_name(term: &Term) -> Option<&Term> {
    match term {
        Term::Apply(Operation::Binary(Binary::Xor), operands) => {
            operands.iter().find_map(operand_to_name)
        }
        _ => last_bit(term, &[]).is_none().then_some(term),
    }
}

/// The comparison with a new first variable in place of the term.
fn template(relation: Relation, a: &Term, b: &Term, term: &Term) -> Formula {
    fn marked(whole: &Term, term: &Term) -> Term {
        match whole {
            _ if whole == term => FIRST,
            Term::Apply(operation, operands) => Term::Apply(
                *operation,
                operands
                    .iter()
                    .map(|operand| marked(operand, term))
                    .collect(),
            ),
            _ => lift(whole, 1),
        }
    }
    Formula::Compare(relation, marked(a, term), marked(b, term))
}

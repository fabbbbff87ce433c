//! Evaluates compiled terms and conditions. The caller pays for one pass through the tree.

use super::{ConditionCode, Env, Failure, Query, TermCode};
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::builtin::Builtin;
use mexcheck_language::error::Error;
use mexcheck_language::span::Span;
use mexcheck_language::tree::Term;

impl TermCode {
    /// Most operands are leaves, which are not worth a call.
    #[inline(always)]
    pub fn value(&self, env: &mut Env) -> Result<Int, Failure> {
        match self {
            TermCode::Number(value) => Ok(*value),
            TermCode::Var(var) => Ok(env.values[*var]),
            _ => self.compound(env),
        }
    }

    fn compound(&self, env: &mut Env) -> Result<Int, Failure> {
        match self {
            TermCode::Binary(op, operands, term) => {
                let a = operands[0].value(env)?;
                let b = operands[1].value(env)?;
                binary(term, *op, a, b)
            }
            TermCode::If(parts) => {
                let (test, [yes, no]) = &**parts;
                let branch = if test.holds(env)? { yes } else { no };
                branch.value(env)
            }
            _ => self.uncommon(env),
        }
    }

    /// These are kept out of `compound`, so that it has little to set up.
    #[inline(never)]
    fn uncommon(&self, env: &mut Env) -> Result<Int, Failure> {
        match self {
            TermCode::Number(_) | TermCode::Var(_) | TermCode::Binary(..) | TermCode::If(_) => {
                self.value(env)
            }
            TermCode::Unary(op, a, term) => {
                let value = op.apply(a.value(env)?);
                Ok(value.map_err(|why| Error::no_value(why, term.span()))?)
            }
            TermCode::Sum(parts, term) => {
                let (range, body) = &**parts;
                range.sum(body, term, env)
            }
            TermCode::Grundy(at, term) => consult(Query::Grundy, at, term.span(), env),
            TermCode::Collect(collection, term) => collection.value(term, env),
            TermCode::Least(search, term) => search.least(term, env),
            TermCode::Builtin(function, arguments, term) => {
                env.fuel.burn(Builtin::WORK)?;
                let value = function.apply(&values(arguments, env)?);
                Ok(value.map_err(|why| Error::no_value_of_call(why, term.span()))?)
            }
            TermCode::Recursive(call, term) => {
                let (function, arguments) = &**call;
                let arguments = values(arguments, env)?;
                env.calls.value(function, arguments, term, env.fuel)
            }
            TermCode::Provided(need, parts, term) => {
                let (condition, inner) = &**parts;
                if !condition.holds(env)? {
                    return Err(Error::unmet(*need, term.span()).into());
                }
                inner.value(env)
            }
        }
    }
}

impl ConditionCode {
    /// Many moves and many games have no condition, which is not worth a call.
    #[inline(always)]
    pub fn holds(&self, env: &mut Env) -> Result<bool, Failure> {
        match self {
            ConditionCode::Truth(value) => Ok(*value),
            _ => self.compound(env),
        }
    }

    fn compound(&self, env: &mut Env) -> Result<bool, Failure> {
        match self {
            ConditionCode::Truth(value) => Ok(*value),
            ConditionCode::Equal(sides) => Ok(sides[0].value(env)? == sides[1].value(env)?),
            ConditionCode::AtMost(sides) => Ok(sides[0].value(env)? <= sides[1].value(env)?),
            ConditionCode::Not(inner) => Ok(!inner.holds(env)?),
            ConditionCode::And(parts) => Ok(!some_part_is(false, parts, env)?),
            ConditionCode::Or(parts) => some_part_is(true, parts, env),
            ConditionCode::Iff(sides) => Ok(sides[0].holds(env)? == sides[1].holds(env)?),
            ConditionCode::If(parts) => {
                let [test, yes, no] = &**parts;
                let branch = if test.holds(env)? { yes } else { no };
                branch.holds(env)
            }
            ConditionCode::Exists(search) => Ok(search.first_true(env)?.is_some()),
            ConditionCode::P(at, condition) => {
                Ok(consult(Query::Outcome, at, condition.span(), env)? == 1)
            }
        }
    }
}

#[inline(always)]
fn binary(term: &Term, op: Binary, a: Int, b: Int) -> Result<Int, Failure> {
    // Division of 128 bits is many times slower than that of 32.
    match (op, u32::try_from(a), u32::try_from(b)) {
        (Binary::Div, Ok(a), Ok(b @ 1..)) => Ok((a / b).into()),
        (Binary::Mod, Ok(a), Ok(b @ 1..)) => Ok((a % b).into()),
        _ => op
            .apply(a, b)
            .map_err(|why| Error::no_value(why, term.span()).into()),
    }
}

#[inline]
fn some_part_is(truth: bool, parts: &[ConditionCode], env: &mut Env) -> Result<bool, Failure> {
    for part in parts {
        if part.holds(env)? == truth {
            return Ok(true);
        }
    }
    Ok(false)
}

fn values(terms: &[TermCode], env: &mut Env) -> Result<Vec<Int>, Failure> {
    let mut values = Vec::with_capacity(terms.len());
    for term in terms {
        values.push(term.value(env)?);
    }
    Ok(values)
}

#[inline(never)]
fn consult(
    query: Query,
    at: &[TermCode],
    span: Option<&Span>,
    env: &mut Env,
) -> Result<Int, Failure> {
    let tuple = values(at, env)?;
    let consult = env
        .consult
        .as_mut()
        .expect("the grammar allows P and grundy only in a claim's body");
    Ok(consult(query, &tuple, span, env.fuel)?)
}

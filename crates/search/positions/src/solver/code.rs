//! Expressions compiled once for given parameter values, and evaluated on fuel.

use crate::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck::evaluate::no_value;
use mexcheck::language::{Domain, Expr, Kind, Op, Range, Var};

/// The fuel that one operation of a term takes.
pub const OPERATION: u64 = 3;

/// Gives the value of `Op::P` or `Op::Grundy` at a tuple, for the term that asks.
pub type Consult<'a> = dyn FnMut(Op, &[Int], &Expr, &mut Fuel) -> Result<Int, Stop> + 'a;

pub enum Code {
    Num(Int),
    Var(Var),
    Apply(Op, Box<[Code; 2]>, Expr),
    /// `and` or `or`, with the value that ends it.
    Until(Int, Vec<Code>),
    If(Box<[Code; 3]>),
    Consult(Op, Vec<Code>, Expr),
    Quantify(Box<(Choices, Code)>, Expr),
}

/// A compiled range.
pub struct Choices {
    pub var: Var,
    pub domain: Domain,
    /// In ascending order, if they are members of a set and all are numbers.
    terms: Vec<Code>,
    is_sorted: bool,
}

/// What an evaluation reads and draws on.
pub struct Env<'a> {
    pub values: &'a mut [Int],
    pub fuel: &'a mut Fuel,
    pub consult: Option<&'a mut Consult<'a>>,
}

impl Code {
    pub fn new(expr: &Expr, params: &[(Var, Int)]) -> Code {
        let compile = |expr| Code::new(expr, params);
        match expr.kind() {
            Kind::Num(value) => Code::Num(*value),
            Kind::Bool(value) => Code::Num((*value).into()),
            Kind::Var(var) => params
                .iter()
                .find(|param| param.0 == *var)
                .map_or(Code::Var(*var), |p| Code::Num(p.1)),
            Kind::Op(op @ (Op::And | Op::Or), args) => {
                Code::Until((*op == Op::Or).into(), args.iter().map(compile).collect())
            }
            Kind::Op(Op::If, args) => {
                Code::If(Box::new([0, 1, 2].map(|index| compile(&args[index]))))
            }
            Kind::Op(op @ (Op::P | Op::Grundy | Op::Given(_)), args) => {
                Code::Consult(*op, args.iter().map(compile).collect(), expr.clone())
            }
            Kind::Op(op, args) => {
                let args = [compile(&args[0]), args.get(1).map_or(Code::Num(0), compile)];
                let constant = args[0]
                    .number()
                    .zip(args[1].number())
                    .and_then(|(a, b)| op.apply(a, b));
                constant.map_or_else(|| Code::Apply(*op, Box::new(args), expr.clone()), Code::Num)
            }
            Kind::Exists(range, body) | Kind::Sum(range, body) => Code::Quantify(
                Box::new((Choices::new(range, params), compile(body))),
                expr.clone(),
            ),
        }
    }

    fn number(&self) -> Option<Int> {
        if let Code::Num(value) = self {
            Some(*value)
        } else {
            None
        }
    }

    /// Most operands are leaves, which are not worth a call.
    #[inline(always)]
    pub fn value(&self, env: &mut Env) -> Result<Int, Stop> {
        match self {
            Code::Num(value) => Ok(*value),
            Code::Var(var) => Ok(env.values[*var]),
            _ => self.compound(env),
        }
    }

    fn compound(&self, env: &mut Env) -> Result<Int, Stop> {
        match self {
            Code::Num(_) | Code::Var(_) => self.value(env),
            Code::Apply(op, args, expr) => {
                let (a, b) = (args[0].value(env)?, args[1].value(env)?);
                match (op, u32::try_from(a), u32::try_from(b)) {
                    (Op::Div, Ok(a), Ok(b @ 1..)) => Ok((a / b).into()),
                    (Op::Mod, Ok(a), Ok(b @ 1..)) => Ok((a % b).into()),
                    _ => op
                        .apply(a, b)
                        .ok_or_else(|| Stop::Game(no_value(expr, *op, [a, b]))),
                }
            }
            Code::Until(decisive, args) => {
                for arg in args {
                    if arg.value(env)? == *decisive {
                        return Ok(*decisive);
                    }
                }
                Ok(1 - decisive)
            }
            Code::If(args) => args[if args[0].value(env)? == 1 { 1 } else { 2 }].value(env),
            Code::Consult(op, args, expr) => {
                let tuple = args
                    .iter()
                    .map(|arg| arg.value(env))
                    .collect::<Result<Vec<_>, _>>()?;
                let consult = env
                    .consult
                    .as_mut()
                    .expect("the grammar allows P and grundy only in a claim's body");
                consult(*op, &tuple, expr, env.fuel)
            }
            Code::Quantify(parts, expr) => quantify(&parts.0, &parts.1, expr, env),
        }
    }
}

fn quantify(choices: &Choices, body: &Code, expr: &Expr, env: &mut Env) -> Result<Int, Stop> {
    let exists = matches!(expr.kind(), Kind::Exists(..));
    // A `let` that is applied to its own result meets its own variable again.
    let outer = env.values[choices.var];
    let (mut next, mut total) = (choices.first(env)?, 0);
    while let Some((choice, last)) = next {
        env.fuel.burn(OPERATION * expr.size())?;
        env.values[choices.var] = choice;
        let term = body.value(env)?;
        env.values[choices.var] = outer;
        total = Op::Add
            .apply(total, term)
            .ok_or_else(|| Stop::Game(no_value(expr, Op::Add, [total, term])))?;
        if exists && total == 1 {
            break;
        }
        next = choices
            .after(choice, last, env)?
            .map(|choice| (choice, last));
    }
    Ok(total)
}

impl Choices {
    pub fn new(range: &Range, params: &[(Var, Int)]) -> Choices {
        let mut terms: Vec<_> = range
            .terms
            .iter()
            .map(|term| Code::new(term, params))
            .collect();
        let is_sorted =
            range.domain == Domain::Among && terms.iter().all(|term| term.number().is_some());
        if is_sorted {
            terms.sort_by_key(Code::number);
        }
        Choices {
            var: range.var,
            domain: range.domain,
            terms,
            is_sorted,
        }
    }

    /// The least and the greatest choice, unless there is none.
    #[inline]
    pub fn first(&self, env: &mut Env) -> Result<Option<(Int, Int)>, Stop> {
        let (mut least, mut greatest) = (Int::MAX, Int::MIN);
        if self.domain == Domain::Between {
            (least, greatest) = (self.terms[0].value(env)?, self.terms[1].value(env)?);
        } else {
            for term in &self.terms {
                let member = term.value(env)?;
                (least, greatest) = (least.min(member), greatest.max(member));
            }
        }
        Ok((least <= greatest).then_some((least, greatest)))
    }

    /// The next choice, given the greatest.
    #[inline]
    pub fn after(&self, choice: Int, last: Int, env: &mut Env) -> Result<Option<Int>, Stop> {
        if choice >= last || self.domain == Domain::Between {
            return Ok((choice < last).then(|| choice + 1));
        }
        if self.is_sorted {
            return Ok(self.terms[self
                .terms
                .partition_point(|term| term.number() <= Some(choice))]
            .number());
        }
        env.fuel.burn(OPERATION * self.terms.len() as u64)?;
        let mut next = last;
        for term in &self.terms {
            next = Some(term.value(env)?)
                .filter(|member| *member > choice)
                .map_or(next, |member| member.min(next));
        }
        Ok(Some(next))
    }
}

/// Adds to an error in the game file, and leaves other reasons to stop as they are.
pub fn in_game(stop: Stop, add: impl FnOnce(mexcheck::Error) -> mexcheck::Error) -> Stop {
    match stop {
        Stop::Game(error) => Stop::Game(add(error)),
        other => other,
    }
}

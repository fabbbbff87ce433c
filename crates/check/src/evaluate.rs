//! Evaluates terms and plays moves. An undefined term or an overflow is an error, never a value.

use crate::prelude::*;

/// Gives the value of `Op::P` or `Op::Grundy` at a tuple.
pub type Consult<'a> = dyn FnMut(Op, &[Int]) -> Result<Int> + 'a;

/// One position, or the parts of a sum.
pub type Follower = Vec<Vec<Int>>;

pub type Visit<'a> = dyn FnMut(Follower) -> Result<()> + 'a;

/// The values of the variables, with the budget that evaluation draws on.
pub struct Machine<'a> {
    pub values: Vec<Int>,
    pub budget: &'a Budget,
}

impl<'a> Machine<'a> {
    pub fn new(budget: &'a Budget) -> Machine<'a> {
        Machine {
            values: Vec::new(),
            budget,
        }
    }

    /// Returns the value that the variable had.
    pub fn set(&mut self, var: Var, value: Int) -> Int {
        if self.values.len() <= var {
            self.values.resize(var + 1, 0);
        }
        std::mem::replace(&mut self.values[var], value)
    }

    pub fn set_all(&mut self, vars: &[Var], values: &[Int]) {
        for (var, value) in vars.iter().zip(values) {
            self.set(*var, *value);
        }
    }

    /// The value of an expression that consults no position.
    pub fn value(&mut self, expr: &Expr) -> Result<Int> {
        self.consulting(expr, &mut |_, at| {
            reject!("consult", "nothing is known here about {}", show(at))
        })
    }

    pub fn tuple(&mut self, terms: &[Expr]) -> Result<Vec<Int>> {
        terms.iter().map(|term| self.value(term)).collect()
    }

    /// Whether the values are natural numbers, one for each variable, that satisfy the condition.
    pub fn satisfies(&mut self, vars: &[Var], values: &[Int], condition: &Expr) -> Result<bool> {
        self.set_all(vars, values);
        let naturals = values.len() == vars.len() && values.iter().all(|value| *value >= 0);
        Ok(naturals && self.value(condition).map_err(|error| error.at(values))? == 1)
    }

    pub fn consulting(&mut self, expr: &Expr, consult: &mut Consult) -> Result<Int> {
        self.budget.spend(expr.size())?;
        self.eval(expr, consult)
    }

    fn eval(&mut self, expr: &Expr, consult: &mut Consult) -> Result<Int> {
        match expr.kind() {
            Kind::Num(value) => Ok(*value),
            Kind::Bool(value) => Ok((*value).into()),
            Kind::Var(var) => self
                .values
                .get(*var)
                .copied()
                .ok_or_else(|| failure(expr, "undefined", "has no value")),
            Kind::Op(op @ (Op::And | Op::Or), args) => {
                let decisive = Int::from(*op == Op::Or);
                for arg in args {
                    if self.eval(arg, consult)? == decisive {
                        return Ok(decisive);
                    }
                }
                Ok(1 - decisive)
            }
            Kind::Op(Op::If, args) if self.eval(&args[0], consult)? == 1 => {
                self.eval(&args[1], consult)
            }
            Kind::Op(Op::If, args) => self.eval(&args[2], consult),
            Kind::Op(op @ (Op::P | Op::Grundy | Op::Given(_)), args) => {
                let tuple = args
                    .iter()
                    .map(|arg| self.eval(arg, consult))
                    .collect::<Result<Vec<_>>>()?;
                consult(*op, &tuple).map_err(|error| error.pointing(expr.span()))
            }
            Kind::Op(op, args) => {
                let a = self.eval(&args[0], consult)?;
                let b = args.get(1).map_or(Ok(0), |arg| self.eval(arg, consult))?;
                op.apply(a, b).ok_or_else(|| no_value(expr, *op, [a, b]))
            }
            Kind::Exists(range, body) | Kind::Sum(range, body) => {
                self.quantify(expr, range, body, consult)
            }
        }
    }

    fn quantify(
        &mut self,
        expr: &Expr,
        range: &Range,
        body: &Expr,
        consult: &mut Consult,
    ) -> Result<Int> {
        let exists = matches!(expr.kind(), Kind::Exists(..));
        let choices = self.choices(range, !exists, consult)?;
        // A `let` that is applied to its own result meets its own variable again.
        let outer = self.set(range.var, 0);
        let mut total: Int = 0;
        for choice in choices {
            self.set(range.var, choice);
            let term = self.consulting(body, consult)?;
            total = total
                .checked_add(term)
                .ok_or_else(|| failure(expr, "overflow", "needs more than 127 bits"))?;
            if exists && total == 1 {
                break;
            }
        }
        self.set(range.var, outer);
        Ok(total)
    }

    /// The values of a range, least first. If `all` will be used, a range too long for the budget is refused at once.
    fn choices(
        &mut self,
        range: &Range,
        all: bool,
        consult: &mut Consult,
    ) -> Result<Box<dyn Iterator<Item = Int>>> {
        let mut values = range
            .terms
            .iter()
            .map(|term| self.consulting(term, consult))
            .collect::<Result<Vec<_>>>()?;
        if range.domain == Domain::Among {
            values.sort_unstable();
            values.dedup();
            return Ok(Box::new(values.into_iter()));
        }
        let length = values[1]
            .saturating_sub(values[0])
            .clamp(0, u64::MAX.into());
        self.budget.spend(if all { length as u64 } else { 0 })?;
        Ok(Box::new(values[0]..=values[1]))
    }

    /// Visits the follower that each legal choice of each move gives.
    pub fn followers(&mut self, game: &Game, from: &[Int], visit: &mut Visit) -> Result<()> {
        for rule in &game.moves {
            self.set_all(&game.coordinates, from);
            self.each_choice(&rule.ranges, &mut |this| {
                this.result(game, rule, from)?.map_or(Ok(()), &mut *visit)
            })
            .map_err(|error| error.at(from))?;
        }
        Ok(())
    }

    /// Calls `visit` with the variables of the ranges set in every way.
    pub fn each_choice(
        &mut self,
        ranges: &[Range],
        visit: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let Some((range, later)) = ranges.split_first() else {
            return visit(self);
        };
        for choice in self.choices(range, true, &mut |_, _| {
            reject!("consult", "a range consults a position")
        })? {
            self.set(range.var, choice);
            self.each_choice(later, visit)?;
        }
        Ok(())
    }

    /// The follower that a move gives with these choices, if they are legal.
    pub fn play(
        &mut self,
        game: &Game,
        from: &[Int],
        rule: &Move,
        choices: &[Int],
    ) -> Result<Option<Follower>> {
        self.set_all(&game.coordinates, from);
        for (range, choice) in rule.ranges.iter().zip(choices) {
            if self.value(&range.contains(&Expr::num(*choice)))? == 0 {
                return Ok(None);
            }
            self.set(range.var, *choice);
        }
        if choices.len() == rule.ranges.len() {
            self.result(game, rule, from)
        } else {
            Ok(None)
        }
    }

    /// The follower, once the choices are set. There is none if the condition is false or a part is no position.
    pub fn result(&mut self, game: &Game, rule: &Move, from: &[Int]) -> Result<Option<Follower>> {
        if self.value(&rule.condition)? == 0 {
            return Ok(None);
        }
        let parts = rule
            .parts
            .iter()
            .map(|part| self.tuple(part))
            .collect::<Result<Follower>>()?;
        let mut legal = true;
        for part in &parts {
            legal &= self.satisfies(&game.coordinates, part, &game.position)?;
        }
        self.set_all(&game.coordinates, from);
        Ok(legal.then_some(parts))
    }
}

impl Range {
    /// The condition that the term lies in this range.
    pub fn contains(&self, term: &Expr) -> Expr {
        match (self.domain, &self.terms[..]) {
            (Domain::Between, [low, high]) => {
                Expr::op(Op::And, [low.at_most(term), term.at_most(high)])
            }
            (_, members) => Expr::op(Op::Or, members.iter().map(|member| term.equals(member))),
        }
    }
}

/// Why the operation has no value on these arguments.
pub fn no_value(expr: &Expr, op: Op, args: [Int; 2]) -> Error {
    match op.domain().filter(|(index, least)| args[*index] < *least) {
        Some((index, least)) => failure(
            expr,
            "undefined",
            &format!("needs at least {least} but gets {}", args[index]),
        ),
        None => failure(expr, "overflow", "needs more than 127 bits"),
    }
}

fn failure(expr: &Expr, rule: &'static str, what: &str) -> Error {
    let term = expr
        .span()
        .map_or("a term".into(), |span| format!("`{}`", span.as_str()));
    Error::new(rule, format!("{term} {what}")).pointing(expr.span())
}

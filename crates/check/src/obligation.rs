//! Formulas that must hold, kept apart from why they hold.
//!
//! An obligation must be true for all integer values of its free variables, whichever integers its undefined terms
//! stand for. That the terms which matter are defined is an obligation of its own.

use crate::prelude::*;

pub type Words = &'static str;

#[derive(Clone, Debug)]
pub struct Obligation {
    /// Its name in the format reference.
    pub rule: Words,
    /// The move that it is about, counted from 1.
    pub rule_number: Option<usize>,
    /// What it says, in words.
    pub meaning: Words,
    pub formula: Expr,
}

/// Why a list of obligations holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proof {
    /// For obligations with no free variable.
    Evaluation,
    #[cfg(feature = "induction")]
    Induction(crate::induction::Proof),
    #[cfg(feature = "automata")]
    Automata(crate::automata::Proof),
}

impl Proof {
    pub fn check(&self, context: &mut Context, obligations: &[Obligation]) -> Result<()> {
        match self {
            Proof::Evaluation => obligations
                .iter()
                .try_for_each(|obligation| obligation.evaluate(context)),
            #[cfg(feature = "induction")]
            Proof::Induction(proof) => crate::induction::check(context, obligations, proof),
            #[cfg(feature = "automata")]
            Proof::Automata(proof) => crate::automata::check(context, obligations, proof),
        }
    }
}

impl Obligation {
    /// Such as `stable 2`.
    pub fn name(&self) -> String {
        self.rule_number
            .map_or(self.rule.into(), |number| format!("{} {number}", self.rule))
    }

    fn evaluate(&self, context: &Context) -> Result<()> {
        let coordinates = &context.statement.game.coordinates;
        let open = self
            .formula
            .has(&|kind| matches!(kind, Kind::Var(var) if coordinates.contains(var)));
        ensure!(
            !open,
            "evaluation",
            "the obligation `{}` is about all positions",
            self.name()
        );
        ensure!(
            context.machine()?.value(&self.formula)? == 1,
            self.rule,
            "this is false: {}",
            self.meaning
        );
        Ok(())
    }
}

/// Collects the obligations of one case.
pub struct Obligations<'a, 'b> {
    pub context: &'a Context<'b>,
    pub list: Vec<Obligation>,
}

impl<'a, 'b> Obligations<'a, 'b> {
    /// Starts with what every case owes: it is defined which parameter values the claim ranges over.
    pub fn new(context: &'a Context<'b>) -> Result<Self> {
        let (mut this, admits) = (
            Obligations {
                context,
                list: Vec::new(),
            },
            &context.statement.admits,
        );
        if let Params::AllBut(_) = context.params {
            let formula = naturals(&Expr::vars(&context.statement.game.params))
                .implies(this.defined(admits)?);
            this.push(
                "params-defined",
                None,
                "the conditions on the parameters are defined",
                formula,
            )?;
        }
        Ok(this)
    }

    /// Asks for the formula at all parameter values of the case.
    pub fn add(
        &mut self,
        rule: Words,
        number: Option<usize>,
        meaning: Words,
        formula: Expr,
    ) -> Result<()> {
        let (statement, params) = (
            self.context.statement,
            Expr::vars(&self.context.statement.game.params),
        );
        let numerals = |values: &[Int]| values.iter().copied().map(Expr::num).collect::<Vec<_>>();
        let formula = match &self.context.params {
            Params::Fixed(values) => formula
                .limited()?
                .substitute(&statement.game.params, &numerals(values)),
            Params::AllBut(given) => {
                let others = given
                    .iter()
                    .map(|values| !equal(&params, &numerals(values)));
                and([naturals(&params), statement.admits.clone(), and(others)]).implies(formula)
            }
        };
        self.push(rule, number, meaning, formula)
    }

    /// An obligation that folds to true needs no proof.
    fn push(
        &mut self,
        rule: Words,
        rule_number: Option<usize>,
        meaning: Words,
        formula: Expr,
    ) -> Result<()> {
        let formula = self.charged(formula)?.rewrite(&fold);
        if formula != Expr::truth(true) {
            self.list.push(Obligation {
                rule,
                rule_number,
                meaning,
                formula,
            });
        }
        Ok(())
    }

    /// Refuses a formula that is too large to walk, and pays for one copy of it.
    pub fn charged(&self, formula: Expr) -> Result<Expr> {
        self.context
            .budget
            .reserve(formula.size().saturating_mul(256))?;
        formula.limited()
    }

    /// A formula about the current position, moved to another.
    pub fn at(&self, formula: &Expr, position: &[Expr]) -> Result<Expr> {
        self.charged(formula.substitute(&self.context.statement.game.coordinates, position))
    }

    pub fn is_position(&self, tuple: &[Expr]) -> Result<Expr> {
        Ok(and([
            naturals(tuple),
            self.at(&self.context.statement.game.position, tuple)?,
        ]))
    }

    /// The tuple is defined, and the claim covers it.
    pub fn is_covered(&self, tuple: &[Expr]) -> Result<Expr> {
        let Statement { free, covers, .. } = self.context.statement;
        let covered = and([self.defined(covers)?, covers.clone()]).substitute(free, tuple);
        self.charged(and([self.all_defined(tuple)?, naturals(tuple), covered]))
    }

    /// With its choices in their ranges, the move is legal.
    pub fn is_legal(&self, rule: &Move) -> Result<Expr> {
        let parts = rule
            .parts
            .iter()
            .map(|part| self.is_position(part))
            .collect::<Result<Vec<_>>>()?;
        Ok(and([rule.condition.clone(), and(parts)]))
    }

    /// With its choices in their ranges, it is defined whether the move is legal and where it leads.
    pub fn move_defined(&self, rule: &Move) -> Result<Expr> {
        let position = self.defined(&self.context.statement.game.position)?;
        let mut parts = Vec::new();
        for part in &rule.parts {
            parts.extend([
                self.all_defined(part)?,
                naturals(part).implies(self.at(&position, part)?),
            ]);
        }
        Ok(and([
            self.defined(&rule.condition)?,
            rule.condition.clone().implies(and(parts)),
        ]))
    }

    pub fn all_defined(&self, terms: &[Expr]) -> Result<Expr> {
        Ok(and(terms
            .iter()
            .map(|term| self.defined(term))
            .collect::<Result<Vec<_>>>()?))
    }

    /// A condition under which the expression, which consults no position, is defined.
    pub fn defined(&self, expr: &Expr) -> Result<Expr> {
        self.defined_with(expr, &|_, _| Ok(Expr::truth(false)))
    }

    /// The same, where `known` says when P or `grundy` may be consulted at a tuple.
    pub fn defined_with(
        &self,
        expr: &Expr,
        known: &dyn Fn(Op, &[Expr]) -> Result<Expr>,
    ) -> Result<Expr> {
        self.context.budget.reserve(256)?;
        let each = |exprs: &[Expr]| {
            exprs
                .iter()
                .map(|expr| self.defined_with(expr, known))
                .collect::<Result<Vec<_>>>()
        };
        let condition = match expr.kind() {
            Kind::Op(op @ (Op::And | Op::Or), args) => {
                let mut later = Expr::truth(true);
                for (arg, defined) in args.iter().zip(each(args)?).rev() {
                    let stops = if *op == Op::And {
                        fold(!arg.clone())
                    } else {
                        arg.clone()
                    };
                    later = and([defined, or([stops, later])]).limited()?;
                }
                later
            }
            Kind::Op(Op::If, args) => {
                let (test, defined) = (args[0].clone(), each(args)?);
                and([
                    defined[0].clone(),
                    or([!test.clone(), defined[1].clone()]),
                    or([test, defined[2].clone()]),
                ])
            }
            Kind::Op(op @ (Op::P | Op::Grundy), args) => and([and(each(args)?), known(*op, args)?]),
            Kind::Op(op, args) => {
                let domain = op
                    .domain()
                    .map(|(index, least)| fold(Expr::num(least).at_most(&args[index])));
                and(each(args)?.into_iter().chain(domain))
            }
            Kind::Exists(range, body) | Kind::Sum(range, body) => {
                let undefined = fold(!self.defined_with(body, known)?);
                and([
                    and(each(&range.terms)?),
                    fold(!fold(Expr::exists(std::slice::from_ref(range), undefined))),
                ])
            }
            _ => Expr::truth(true),
        };
        condition.limited()
    }
}

pub fn and(conditions: impl IntoIterator<Item = Expr>) -> Expr {
    fold(Expr::op(Op::And, conditions))
}

pub fn or(conditions: impl IntoIterator<Item = Expr>) -> Expr {
    fold(Expr::op(Op::Or, conditions))
}

pub fn naturals(terms: &[Expr]) -> Expr {
    and(terms.iter().map(|term| Expr::num(0).at_most(term)))
}

pub fn equal(a: &[Expr], b: &[Expr]) -> Expr {
    and(a.iter().zip(b).map(|(a, b)| a.equals(b)))
}

/// Simplifies the outermost operation, where constants or equal operands settle it.
pub fn fold(expr: Expr) -> Expr {
    let constant = |expr: &Expr| match expr.kind() {
        Kind::Num(value) => Some(*value),
        Kind::Bool(value) => Some(Int::from(*value)),
        _ => None,
    };
    let folded = match expr.kind() {
        Kind::Op(op @ (Op::And | Op::Or), args) => {
            let decisive = Expr::truth(*op == Op::Or);
            let rest: Vec<Expr> = args
                .iter()
                .filter(|arg| constant(arg).is_none())
                .cloned()
                .collect();
            Some(match &rest[..] {
                _ if args.contains(&decisive) => decisive,
                [] => Expr::truth(*op == Op::And),
                [only] => only.clone(),
                _ => Expr::op(*op, rest),
            })
        }
        Kind::Op(Op::If, args) => {
            constant(&args[0]).map(|test| args[if test == 1 { 1 } else { 2 }].clone())
        }
        Kind::Op(Op::Eq | Op::Le | Op::Iff, args) if args[0] == args[1] => Some(Expr::truth(true)),
        Kind::Op(op, args) => {
            let values = args
                .first()
                .and_then(constant)
                .zip(args.last().and_then(constant));
            let value = values.and_then(|(a, b)| op.apply(a, b));
            value.map(|value| {
                if expr.is_condition() {
                    Expr::truth(value == 1)
                } else {
                    Expr::num(value)
                }
            })
        }
        Kind::Exists(_, body) => (constant(body) == Some(0)).then(|| body.clone()),
        _ => None,
    };
    folded.unwrap_or(expr)
}

//! One case of a move that is being turned round: equations in its unknowns, solved as far as they can be.

use super::linear::{Linear, apply, simplify};
use mexcert_problem::expr::mentions;
use mexcheck::language::{Expr, Kind, Op, Var};

#[derive(Clone)]
pub struct Case {
    /// In the order of their ranges, which ends with the coordinate whose marks lie side by side.
    pub unknowns: Vec<Var>,
    /// The start's coordinates, then the choices.
    pub values: Vec<Expr>,
    /// Terms that are 0.
    pub equations: Vec<Expr>,
    /// Conditions that hold.
    pub facts: Vec<Expr>,
}

impl Case {
    pub fn formulas(&self) -> impl Iterator<Item = &Expr> {
        self.values.iter().chain(&self.equations).chain(&self.facts)
    }

    /// Puts one term for another throughout.
    fn replace(&mut self, old: &Expr, new: &Expr) {
        for formula in self
            .values
            .iter_mut()
            .chain(&mut self.equations)
            .chain(&mut self.facts)
        {
            *formula =
                simplify(&formula.rewrite(&|expr| if expr == *old { new.clone() } else { expr }));
        }
    }

    pub fn settle(&mut self, var: Var, value: &Expr) {
        self.unknowns.retain(|other| *other != var);
        self.replace(&Expr::var(var), value);
    }

    /// Solves an equation for an unknown that stands alone in it. Coordinates go first, so that choices keep their
    /// ranges.
    pub fn solve_one(&mut self) -> bool {
        let solve = |equation: &Expr, var: Var| {
            let mut rest = Linear::new(equation);
            let (_, factor) = rest
                .take(var)
                .filter(|(term, factor)| *term == Expr::var(var) && factor.abs() == 1)?;
            Some((var, apply(Op::Mul, &Expr::num(-factor), &rest.expr())))
        };
        let solutions = self
            .equations
            .iter()
            .filter_map(|e| self.unknowns.iter().rev().find_map(|var| solve(e, *var)));
        solutions
            .min_by_key(|(_, value)| value.size())
            .map(|(var, value)| self.settle(var, &value))
            .is_some()
    }

    /// The two cases of a branching term that hides an unknown in an equation.
    pub fn split(&self) -> Option<[Case; 2]> {
        let terms = self
            .equations
            .iter()
            .flat_map(|equation| Linear::new(equation).terms);
        terms
            .filter(|(term, _)| self.unknowns.iter().any(|var| mentions(term, *var)))
            .find_map(|(term, _)| {
                let (test, branches) = match term.kind() {
                    Kind::Op(Op::Min, args) => (args[0].at_most(&args[1]), &args[..]),
                    Kind::Op(Op::Max, args) => (args[1].at_most(&args[0]), &args[..]),
                    Kind::Op(Op::If, args) => (args[0].clone(), &args[1..]),
                    _ => return None,
                };
                Some(
                    [(test.clone(), &branches[0]), (!test, &branches[1])].map(|(test, branch)| {
                        let mut case = self.clone();
                        case.replace(&term, branch);
                        case.facts.push(test);
                        case
                    }),
                )
            })
    }
}

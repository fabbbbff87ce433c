//! Turns a move round: given where it leads, from where can it come?
//!
//! The unknowns are the coordinates of the start and the choices. Equations that say where the move leads are solved
//! for as many as they can be, with a case for each branch of a `min`, `max` or `if`. The rest get ranges, as narrow as
//! the inequalities show. A range that is too wide costs only time, since the checker replays every move.

use super::case::Case;
use super::linear::{Linear, apply, difference, number, simplify};
use super::stride::stride;
use crate::bounds::choice;
use mexcert_problem::expr::mentions;
use mexcert_notation::{print, print_tuple};
use mexcheck_language::arithmetic::Int;
use mexcheck::cover::{Interval, interval};
use mexcheck::language::{Domain, Expr, Game, Kind, Move, Op, Scope, Var};
use mexcheck::large_table::Template;
use mexcheck::large_table::board::Board;

/// The most cases for one move, and the largest formula in one.
const MAX_CASES: usize = 1024;
const MAX_SIZE: u64 = 4000;

struct Reversal {
    scope: Scope,
    known: Vec<Interval>,
    /// The longest side of the box.
    length: Int,
}

/// Templates that give every move within the box. `known` has an interval for each variable of the scope.
pub fn templates(
    game: &Game,
    scope: &Scope,
    known: &[Interval],
    board: &Board,
) -> Option<Vec<Template>> {
    let mut found = Vec::new();
    for (index, rule) in game.moves.iter().enumerate() {
        let length = board.sides.iter().copied().max()?;
        let mut reversal = Reversal {
            scope: scope.clone(),
            known: known.to_vec(),
            length,
        };
        reversal.scope.show(&game.coordinates).ok()?;
        let (mut open, mut count) = (reversal.start(game, rule, board)?, 0);
        while let Some(mut case) = open.pop() {
            count += 1;
            if count > 4 * MAX_CASES || case.formulas().any(|formula| formula.size() > MAX_SIZE) {
                return None;
            }
            let is_void = case
                .facts
                .iter()
                .any(|fact| reversal.interval(fact).1 == Some(0));
            if is_void {
                continue;
            } else if case.solve_one() {
                open.push(case);
            } else if let Some([first, second]) = case.split() {
                open.extend([second, first]);
            } else {
                found.push(reversal.template(game, rule, index + 1, case)?);
            }
        }
    }
    Some(found)
}

/// Adds terms that are at least 0 if the condition has this truth.
fn inequalities(condition: &Expr, truth: bool, found: &mut Vec<Expr>) {
    match (condition.kind(), truth) {
        (Kind::Op(Op::Not, args), _) => inequalities(&args[0], !truth, found),
        (Kind::Op(Op::And, args), true) | (Kind::Op(Op::Or, args), false) => {
            args.iter().for_each(|arg| inequalities(arg, truth, found));
        }
        (Kind::Op(Op::Le, args), true) => found.push(difference(&args[1], &args[0], 0)),
        (Kind::Op(Op::Le, args), false) => found.push(difference(&args[0], &args[1], -1)),
        (Kind::Op(Op::Eq, args), true) => {
            found.extend([0, 1].map(|i| difference(&args[i], &args[1 - i], 0)))
        }
        _ => {}
    }
}

impl Reversal {
    /// Bounds on a term in the box. There are none unless it is sure to be defined.
    fn interval(&mut self, expr: &Expr) -> Interval {
        interval(expr, &mut self.known).unwrap_or((None, None))
    }

    /// A new variable, named after another.
    fn unknown(&mut self, like: Var, bounds: Interval) -> Option<Var> {
        let name = self.scope.names[like].clone();
        let var = (0..1000).find_map(|number| self.scope.bind(&format!("{name}{number}")).ok())?;
        self.known.resize(var + 1, bounds);
        Some(var)
    }

    /// The cases to start from: one for each way to choose from the move's sets.
    fn start(&mut self, game: &Game, rule: &Move, board: &Board) -> Option<Vec<Case>> {
        let (mut old, mut new, mut facts) = (Vec::new(), Vec::new(), Vec::new());
        for var in &game.params {
            old.push(*var);
            new.push(Expr::num(self.known[*var].0?));
        }
        let (mut starts, mut choices) = (Vec::new(), Vec::new());
        for (var, side) in game.coordinates.iter().zip(&board.sides) {
            starts.push(self.unknown(*var, self.known[*var])?);
            old.push(*var);
            new.push(Expr::var(*starts.last()?));
            facts.extend([
                Expr::num(0).at_most(&Expr::var(*var)),
                Expr::var(*var).at_most(&Expr::num(side - 1)),
            ]);
        }
        for range in &rule.ranges {
            self.known[range.var] = choice(range, &mut self.known);
            choices.push(self.unknown(range.var, self.known[range.var])?);
            old.push(range.var);
            new.push(Expr::var(*choices.last()?));
            facts.extend(
                (range.domain == Domain::Between).then(|| range.contains(&Expr::var(range.var))),
            );
        }
        facts.extend([game.position.clone(), rule.condition.clone()]);
        let renamed = |expr: &Expr| simplify(&expr.substitute(&old, &new));
        let arrives = |(term, var): (&Expr, &Var)| difference(&renamed(term), &Expr::var(*var), 0);
        let mut cases = vec![Case {
            unknowns: choices
                .iter()
                .copied()
                .chain(board.axes.iter().map(|axis| starts[*axis]))
                .collect(),
            values: new[game.params.len()..].to_vec(),
            equations: rule.parts[0]
                .iter()
                .zip(&game.coordinates)
                .map(arrives)
                .collect(),
            facts: facts.iter().map(renamed).collect(),
        }];
        // A member may mention an earlier choice, so the later sets go first.
        for (range, var) in rule
            .ranges
            .iter()
            .zip(choices)
            .rev()
            .filter(|(range, _)| range.domain == Domain::Among)
        {
            if cases.len() * range.terms.len() > MAX_CASES {
                return None;
            }
            let choose = |case: &Case, member: &Expr| {
                let mut case = case.clone();
                case.settle(var, &renamed(member));
                case
            };
            let with_member = |member| cases.iter().map(move |case| choose(case, member));
            cases = range.terms.iter().flat_map(with_member).collect();
        }
        Some(cases)
    }

    fn template(
        &mut self,
        game: &Game,
        rule: &Move,
        number: usize,
        case: Case,
    ) -> Option<Template> {
        let Case {
            unknowns,
            values,
            equations,
            facts,
        } = case;
        let zeros: Vec<_> = equations
            .iter()
            .map(|term| term.equals(&Expr::num(0)))
            .collect();
        let mut naturals = Vec::new();
        facts
            .iter()
            .chain(&zeros)
            .for_each(|fact| inequalities(fact, true, &mut naturals));
        let is_known =
            |expr: &Expr, from: usize| !unknowns[from..].iter().any(|var| mentions(expr, *var));
        let mut ranges = Vec::new();
        for (index, var) in unknowns.iter().enumerate() {
            let mut bounds = [self.known[*var].0, self.known[*var].1]
                .map(|end| Vec::from_iter(end.map(Expr::num)));
            naturals
                .iter()
                .filter(|term| is_known(term, index + 1))
                .for_each(|term| self.bound(term, *var, &mut bounds));
            let [lows, highs] = bounds;
            let (low, mut high) = (
                self.tightest(lows, Op::Max)?,
                self.tightest(highs, Op::Min)?,
            );
            // What is left of an equation tells from the entry alone whether this case can arise.
            for zero in zeros.iter().filter(|zero| index == 0 && is_known(zero, 0)) {
                if self.interval(zero) == (Some(0), Some(1)) {
                    high = Expr::op(
                        Op::If,
                        [zero.clone(), high, Expr::num(self.interval(&low).0? - 1)],
                    );
                }
            }
            ranges.push([
                self.scope.names[*var].clone(),
                print(&low, &self.scope),
                print(&high, &self.scope),
            ]);
        }
        let vars = [
            game.coordinates.clone(),
            rule.ranges.iter().map(|range| range.var).collect(),
        ]
        .concat();
        let ends = rule.ranges.iter().flat_map(|range| &range.terms);
        let terms = rule.parts[0]
            .iter()
            .chain(ends)
            .chain([&game.position, &rule.condition]);
        let replayed: Vec<_> = terms.map(|term| term.substitute(&vars, &values)).collect();
        let (from, choices) = values.split_at(game.coordinates.len());
        Some(Template {
            ranges,
            stride: stride(
                replayed.iter().map(|term| (term, unknowns.last().copied())),
                &mut self.known,
                self.length,
            ),
            from: print_tuple(from, &self.scope),
            rule: number,
            choices: print_tuple(choices, &self.scope),
        })
    }

    /// Adds the lower and upper bounds on the variable that follow if the term is at least 0.
    fn bound(&mut self, term: &Expr, var: Var, bounds: &mut [Vec<Expr>; 2]) {
        let mut rest = Linear::new(term);
        let Some((inner, factor)) = rest.take(var) else {
            return;
        };
        let (is_upper, limit) = (
            factor < 0,
            apply(Op::Div, &rest.expr(), &Expr::num(factor.abs())),
        );
        let limit = if is_upper {
            limit
        } else {
            difference(&Expr::num(0), &limit, 0)
        };
        let mut further = |this: &mut Self, part: &Expr, limit: &Expr| {
            this.bound(
                &if is_upper {
                    difference(limit, part, 0)
                } else {
                    difference(part, limit, 0)
                },
                var,
                bounds,
            );
        };
        match inner.kind() {
            Kind::Op(Op::Min, args) if !is_upper => {
                args.iter().for_each(|arg| further(self, arg, &limit))
            }
            Kind::Op(Op::Max, args) if is_upper => {
                args.iter().for_each(|arg| further(self, arg, &limit))
            }
            Kind::Op(Op::Div, args) if number(&args[1]).is_some_and(|divisor| divisor > 0) => {
                let (least, slack) = (
                    apply(Op::Mul, &args[1], &limit),
                    difference(&args[1], &Expr::num(1), 0),
                );
                further(
                    self,
                    &args[0],
                    &if is_upper {
                        apply(Op::Add, &least, &slack)
                    } else {
                        least
                    },
                );
            }
            Kind::Op(Op::Mul, args) if is_upper && args[0] == args[1] => {
                further(
                    self,
                    &args[0],
                    &Expr::op(Op::Isqrt, [apply(Op::Max, &limit, &Expr::num(0))]),
                );
            }
            Kind::Op(Op::Mul, args) if is_upper => {
                let Some(index) = (0..2).find(|index| !mentions(&args[1 - index], var)) else {
                    return;
                };
                let (scale, one) = (&args[1 - index], Expr::num(1));
                if self.interval(scale).0 >= Some(1) {
                    further(self, &args[index], &apply(Op::Div, &limit, scale));
                } else if let Some(most) = self.interval(&args[index]).1 {
                    let quotient = apply(Op::Div, &limit, &apply(Op::Max, scale, &one));
                    further(
                        self,
                        &args[index],
                        &Expr::op(Op::If, [one.at_most(scale), quotient, Expr::num(most)]),
                    );
                }
            }
            Kind::Var(_) if interval(&limit, &mut self.known).is_some() => {
                bounds[usize::from(is_upper)].push(limit)
            }
            _ => {}
        }
    }

    /// The greatest or the least of the bounds, leaving out those that never decide.
    fn tightest(&mut self, bounds: Vec<Expr>, op: Op) -> Option<Expr> {
        let mut kept: Vec<Expr> = Vec::new();
        let mut beats = |a: &Expr, b: &Expr| {
            let margin = if op == Op::Max {
                difference(a, b, 0)
            } else {
                difference(b, a, 0)
            };
            self.interval(&margin).0.is_some_and(|least| least >= 0)
        };
        for bound in bounds {
            if !kept.iter().any(|other| beats(other, &bound)) {
                kept.retain(|other| !beats(&bound, other));
                kept.push(bound);
            }
        }
        kept.into_iter().reduce(|a, b| Expr::op(op, [a, b]))
    }
}

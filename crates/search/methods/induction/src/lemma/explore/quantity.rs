//! The terms that are worth exploring.
//!
//! Each comparison in the game or the invariant gives its slack: a term that is at least 0 just where it holds, with a
//! quotient multiplied out. Where the formula has an equation, a variable of the slack is replaced by the solution. What
//! then mixes arithmetic with an operation on digits is beyond the solver, and needs lemmas.

use crate::lemma::solve;
use mexcert_problem::formulas::{parts, terms};
use mexcert_problem::linear::{Linear, Multiple, difference, simplify};
use mexcert_problem::scatter::Scatter;
use mexcert_problem::{Problem, budget};
use mexcheck::evidence::invariant::{InvariantTrees, ValueFormula};
use mexcheck_language::arithmetic::{Binary, Int, Unary};
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, ConditionKind, Part, Term, TermKind, Var};
use mexcheck_language::walk::Walk;

const MAX_QUANTITIES: usize = 24;
const MAX_ARGUMENTS: usize = 4;
const MAX_SIZE: u64 = 60;
/// Two quantities count as the same if they agree at so many points.
const POINTS: usize = 24;

/// A function of some of the goal's variables, and of the parameters.
pub struct Quantity {
    /// Those with a scale come first.
    pub arguments: Vec<Argument>,
    pub term: Term,
}

pub struct Argument {
    pub var: Var,
    /// It stands for an operand such as `z + 1`, which is at least 1 at every position. For others this is 0.
    pub least: Int,
    /// The factor with which it stands in the slack, without its sign, unless that is 1 or 0.
    pub scale: Option<Term>,
}

impl Quantity {
    pub fn vars(&self) -> Vec<Var> {
        self.arguments.iter().map(|argument| argument.var).collect()
    }

    /// Whether they differ only by the names of their arguments, as far as some values show.
    pub fn agrees_with(&self, other: &Quantity, problem: &Problem) -> bool {
        let values = |quantity: &Quantity| {
            let budget = budget(100_000);
            let mut evaluator = Evaluator::new(&budget);
            let mut scatter = Scatter::new();
            let vars = [problem.statement.game.params.clone(), quantity.vars()].concat();
            let mut values = Vec::new();
            for _ in 0..POINTS {
                for var in &vars {
                    evaluator.set(*var, 1 + scatter.below(60) as Int);
                }
                values.push(evaluator.value(&quantity.term).ok());
            }
            values
        };
        self.arguments.len() == other.arguments.len() && values(self) == values(other)
    }
}

/// An operation whose definition is a recursion on the digits of its operands.
fn is_on_digits(kind: &TermKind) -> bool {
    match kind {
        TermKind::Binary(op, ..) => matches!(op, Binary::Xor | Binary::BitAnd | Binary::BitOr),
        TermKind::Unary(op, _) => matches!(op, Unary::OddPart | Unary::Popcount | Unary::BitLength),
        _ => false,
    }
}

/// The scope gets a variable for the Grundy value, if the formula gives that.
pub fn of_invariant(
    problem: &Problem,
    invariant: &InvariantTrees,
    scope: &mut Scope,
) -> Vec<Quantity> {
    let game = &problem.statement.game;
    let mut vars = game.coordinates.clone();
    let formula = match &invariant.formula {
        ValueFormula::P(is_p) => is_p.clone(),
        ValueFormula::Grundy(value) => {
            vars.push(scope.fresh("g"));
            value.equals(&Term::var(vars[vars.len() - 1]))
        }
    };
    let mut conditions = vec![&game.position, &invariant.region];
    for game_move in &game.moves {
        conditions.push(&game_move.condition);
        vars.extend(game_move.choices());
    }
    conditions.push(&formula);
    if !conditions.iter().any(|each| each.has_term(is_on_digits)) {
        return Vec::new();
    }

    let reader = Reader::new(vars, &formula);
    let formula = reader.with_plain_operands(&formula);
    let mut found = Vec::new();
    for condition in conditions {
        for slack in reader.slacks(&reader.with_plain_operands(condition)) {
            for term in reader.on_equations(&slack, &formula) {
                found.extend(reader.quantity(&slack, term, &game.params));
            }
        }
    }
    found.truncate(MAX_QUANTITIES);
    found
}

/// A variable that an operation on digits takes with a constant added.
struct Shift {
    var: Var,
    constant: Int,
}

struct Reader {
    /// All variables but the parameters.
    vars: Vec<Var>,
    shifts: Vec<Shift>,
}

impl Reader {
    fn new(vars: Vec<Var>, formula: &Condition) -> Reader {
        let mut shifts: Vec<Shift> = Vec::new();
        for operation in terms([formula.as_part()]).filter(|term| is_on_digits(term.kind())) {
            for operand in operation.as_part().parts() {
                let Part::Term(operand) = operand else {
                    continue;
                };
                let Linear {
                    multiples,
                    constant,
                } = Linear::new(operand);
                if let [Multiple { factor: 1, term }] = &multiples[..]
                    && let Some(var) = term.as_var().filter(|var| vars.contains(var))
                    && shifts.iter().all(|shift| shift.var != var)
                {
                    shifts.push(Shift { var, constant });
                }
            }
        }
        Reader { vars, shifts }
    }

    /// From here on each variable stands for its operand, with the constant added, so that an induction can halve it.
    fn with_plain_operands(&self, condition: &Condition) -> Condition {
        let mut vars = Vec::new();
        let mut values = Vec::new();
        for shift in &self.shifts {
            vars.push(shift.var);
            values.push(Term::var(shift.var) - Term::number(shift.constant));
        }
        simplify(&condition.substitute(&vars, &values))
    }

    fn slacks(&self, condition: &Condition) -> Vec<Term> {
        let mut whole = Vec::new();
        collect_slacks(condition, true, &mut whole);
        let mut found = Vec::new();
        for slack in whole {
            for branch in branches(&slack) {
                found.extend(branches(&self.without_quotient(&branch)));
            }
        }
        found.iter().map(|slack| self.distributed(slack)).collect()
    }

    /// `A div K + R >= 0` says the same as `A + K * R >= 0`.
    fn without_quotient(&self, slack: &Term) -> Term {
        let linear = Linear::new(slack);
        for (index, Multiple { factor, term }) in linear.multiples.iter().enumerate() {
            if let TermKind::Binary(Binary::Div, dividend, divisor) = term.kind()
                && factor.abs() == 1
                && !divisor.mentions(&self.vars)
            {
                let mut rest = linear.clone();
                rest.multiples.remove(index);
                if *factor == 1 {
                    return dividend.clone() + divisor.clone() * rest.term();
                }
                rest.constant += 1;
                return divisor.clone() * rest.term() - dividend.clone() - Term::number(1);
            }
        }
        slack.clone()
    }

    /// With each factor in the parameters multiplied into the sum beside it.
    fn distributed(&self, term: &Term) -> Term {
        let distribute = |term: Term| {
            let TermKind::Binary(Binary::Mul, a, b) = term.kind() else {
                return term;
            };
            let (factor, sum) = match (a.mentions(&self.vars), b.mentions(&self.vars)) {
                (false, true) => (a, Linear::new(b)),
                (true, false) => (b, Linear::new(a)),
                _ => return term,
            };
            let mut total = Term::number(sum.constant) * factor.clone();
            for multiple in sum.multiples {
                total = total + Term::number(multiple.factor) * (factor.clone() * multiple.term);
            }
            total
        };
        simplify(&term.rewrite_terms(distribute))
    }

    /// The slack at each solution of an equation of the formula, and then as it stands.
    fn on_equations(&self, slack: &Term, formula: &Condition) -> Vec<Term> {
        let mut found = Vec::new();
        for part in parts([formula.as_part()]) {
            let Part::Condition(condition) = part else {
                continue;
            };
            let ConditionKind::Equal(left, right) = condition.kind() else {
                continue;
            };
            for &var in &self.vars {
                if !slack.mentions(&[var]) || self.scale(slack, var).is_some() {
                    continue;
                }
                let solution = match (left.mentions(&[var]), right.mentions(&[var])) {
                    (true, false) => solve::exactly(left, var, right),
                    (false, true) => solve::exactly(right, var, left),
                    _ => None,
                };
                if let Some(solution) = solution {
                    let solution = generalized(&solution, slack, &self.vars);
                    found.push(simplify(&slack.substitute(&[var], &[solution])));
                }
            }
        }
        found.push(slack.clone());
        found
    }

    fn scale(&self, slack: &Term, var: Var) -> Option<Term> {
        let mut sign = 0;
        let mut sum = Term::number(0);
        for Multiple { factor, term } in Linear::new(slack).multiples {
            let cofactor = match term.kind() {
                TermKind::Var(own) if *own == var => Term::number(1),
                TermKind::Binary(Binary::Mul, a, b)
                    if b.as_var() == Some(var) && !a.mentions(&self.vars) =>
                {
                    a.clone()
                }
                _ => continue,
            };
            if sign == 0 || cofactor.as_number().is_none() {
                sign = factor.signum();
            }
            sum = sum + Term::number(factor) * cofactor;
        }
        let scale = simplify(&(Term::number(sign) * sum));
        (!matches!(scale.as_number(), Some(0 | 1))).then_some(scale)
    }

    /// Absent unless the term is small, and some variable stands both in an operation on digits and in another summand.
    fn quantity(&self, slack: &Term, term: Term, params: &[Var]) -> Option<Quantity> {
        let is_foreign = |kind: &TermKind| match kind {
            TermKind::Var(var) => !self.vars.contains(var) && !params.contains(var),
            TermKind::Number(_) | TermKind::Unary(..) | TermKind::Binary(..) => false,
            _ => true,
        };
        let summands = Linear::new(&term).multiples;
        let is_mixed = self.vars.iter().any(|var| {
            let mut with_var = summands.iter().filter(|each| each.term.mentions(&[*var]));
            with_var.clone().count() > 1 && with_var.any(|each| each.term.has_term(is_on_digits))
        });
        if !is_mixed || term.size() > MAX_SIZE || term.has_term(is_foreign) {
            return None;
        }
        let mut arguments = Vec::new();
        for &var in self.vars.iter().filter(|var| term.mentions(&[**var])) {
            let shift = self.shifts.iter().find(|shift| shift.var == var);
            arguments.push(Argument {
                var,
                least: shift.map_or(0, |shift| shift.constant.max(0)),
                scale: self.scale(slack, var),
            });
        }
        arguments.sort_by_key(|argument| argument.scale.is_none());
        (arguments.len() <= MAX_ARGUMENTS).then_some(Quantity { arguments, term })
    }
}

/// Adds the slack of each comparison, as the condition needs it to hold or to fail.
fn collect_slacks(condition: &Condition, is_positive: bool, found: &mut Vec<Term>) {
    match condition.kind() {
        ConditionKind::AtMost(a, b) if !is_positive => found.push(difference(a, b, -1)),
        ConditionKind::AtMost(a, b) | ConditionKind::Equal(a, b) => found.push(difference(b, a, 0)),
        ConditionKind::Not(inner) => collect_slacks(inner, !is_positive, found),
        _ => {
            for part in condition.as_part().parts() {
                if let Part::Condition(inner) = part {
                    collect_slacks(inner, is_positive, found);
                }
            }
        }
    }
}

/// The sum, with each `min`, `max` or `if` among its summands replaced by one of its branches.
fn branches(sum: &Term) -> Vec<Term> {
    let linear = Linear::new(sum);
    for Multiple { term, .. } in &linear.multiples {
        if let TermKind::Binary(Binary::Min | Binary::Max, a, b) | TermKind::If(_, a, b) =
            term.kind()
            && sum.size() <= MAX_SIZE
        {
            let with = |branch| branches(&linear.replacing(term, branch));
            return [with(a), with(b)].concat();
        }
    }
    vec![linear.term()]
}

/// A nim-sum in which the variables that the slack lacks are merged into one, since that takes all their values.
fn generalized(solution: &Term, slack: &Term, vars: &[Var]) -> Term {
    let mut operands = Vec::new();
    let mut pending = vec![solution];
    while let Some(term) = pending.pop() {
        match term.kind() {
            TermKind::Binary(Binary::Xor, a, b) => pending.extend([b, a]),
            _ => operands.push(term.clone()),
        }
    }
    let is_free = |operand: &Term| {
        let var = operand.as_var();
        var.is_some_and(|var| vars.contains(&var) && !slack.mentions(&[var]))
    };
    let (free, mut kept): (Vec<Term>, Vec<Term>) = operands.into_iter().partition(is_free);
    kept.extend(free.last().cloned());
    let nim_sum = kept
        .into_iter()
        .reduce(|a, b| Term::binary(Binary::Xor, a, b));
    nim_sum.expect("a term has an operand")
}

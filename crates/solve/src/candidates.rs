//! Invariants read off the claim's own formula, and measures that go with them.
//!
//! Each is tried on a few small positions first, so that a prover spends its fuel on the likely ones.

use crate::expr::{conjuncts, consults};
use crate::{Fuel, Problem, Stop, budget, full_budget};
use mexcert_source::print;
use mexcheck::Error;
use mexcheck::arithmetic::Int;
use mexcheck::context::{Context, Goal, Params};
use mexcheck::evaluate::Machine;
use mexcheck::invariant::{self, Formula, Invariant};
use mexcheck::language::{Expr, Kind, Op};
use mexcheck::obligation::{Obligation, Proof, and, fold};

/// Tuples on which a candidate is tried, at each sample of parameter values.
const SAMPLES: usize = 48;
/// Steps of evaluation that one trial may take. A candidate that needs more is given the benefit of the doubt.
const TRIAL_WORK: u64 = 150_000;
/// Lexicographic orders are tried in every order of up to so many coordinates.
const MAX_PERMUTED: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub region: Option<String>,
    pub formula: Formula,
    pub measure: Vec<String>,
}

impl Candidate {
    pub fn invariant(&self, by: Proof) -> Invariant {
        Invariant { region: self.region.clone(), formula: self.formula.clone(), measure: self.measure.clone(), by }
    }

    /// What has to be shown for the invariant to reach the goal.
    pub fn obligations(&self, context: &mut Context, goal: &Goal) -> Result<Vec<Obligation>, Error> {
        invariant::obligations(context, goal, &self.invariant(Proof::Evaluation))
    }

    /// The rule of the first obligation that is false at a small position, at one of these parameter values.
    fn flaw(&self, problem: &Problem, samples: &[Vec<Int>], fuel: &mut Fuel) -> Result<Option<&'static str>, Stop> {
        let coordinates = &problem.statement.game.coordinates;
        for params in samples {
            let full = full_budget();
            let mut context = problem.context(&full, Params::Fixed(params.clone()));
            let Ok(obligations) = self.obligations(&mut context, &Goal::Holds) else {
                return Ok(Some("invariant"));
            };
            fuel.burn(obligations.iter().map(|obligation| 500 * obligation.formula.size()).sum())?;
            let budget = budget(TRIAL_WORK);
            let mut machine = Machine::new(&budget);
            let flaw = small_tuples(coordinates.len()).find_map(|tuple| {
                machine.set_all(coordinates, &tuple);
                let is_false =
                    |obligation: &&Obligation| machine.value(&obligation.formula).is_ok_and(|value| value == 0);
                obligations.iter().find(is_false).map(|obligation| obligation.rule)
            });
            fuel.burn(4 * budget.spent().min(TRIAL_WORK))?;
            if flaw.is_some() {
                return Ok(flaw);
            }
        }
        Ok(None)
    }
}

/// A fixed scatter of tuples, from the origin outwards. Every other one is sorted, since many games ask for that.
fn small_tuples(length: usize) -> impl Iterator<Item = Vec<Int>> {
    let mut state: u64 = 1;
    // With many coordinates a trial is slow, and there are few measures to tell apart.
    (0..SAMPLES).step_by(if length > MAX_PERMUTED { 3 } else { 1 }).map(move |index| {
        let mut next = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            Int::from((state >> 33) % (1 + index.div_ceil(5) as u64))
        };
        let mut tuple: Vec<Int> = (0..length).map(|_| next()).collect();
        if index % 2 == 1 {
            tuple.sort_unstable();
        }
        if length == 1 { vec![index as Int] } else { tuple }
    })
}

/// The invariants that the claim suggests and that small positions do not contradict, likeliest first. They may
/// mention parameters; `samples` are the parameter values at which they are tried.
pub fn candidates(problem: &Problem, samples: &[Vec<Int>], fuel: &mut Fuel) -> Result<Vec<Candidate>, Stop> {
    let (measures, scope) = (measures(problem), &problem.statement.scope);
    let mut found = Vec::new();
    for (region, formula) in guesses(problem) {
        let region = (region != Expr::truth(true)).then(|| print(&region, scope));
        let text = print(&formula, scope);
        let formula = if formula.is_condition() { Formula::P(text) } else { Formula::Grundy(text) };
        let mut kept = 0;
        for measure in &measures {
            let candidate = Candidate { region: region.clone(), formula: formula.clone(), measure: measure.clone() };
            match candidate.flaw(problem, samples, fuel)? {
                None => {
                    found.push(candidate);
                    kept += 1;
                }
                Some("stable" | "changes" | "reply") => {}
                Some(_) => break,
            }
            // Beyond the first that fits, only the user's own measures are worth a prover's time.
            if kept > problem.hints.measures.len() {
                break;
            }
        }
    }
    Ok(found)
}

/// The measures to try: the user's, the sum of the coordinates, then the coordinates in lexicographic orders.
pub fn measures(problem: &Problem) -> Vec<Vec<String>> {
    let names: Vec<String> = problem.coordinate_names().into_iter().map(String::from).collect();
    let mut orders = vec![names.clone(), names.iter().rev().cloned().collect()];
    if names.len() <= MAX_PERMUTED {
        orders = (0..names.len()).fold(vec![vec![]], |orders: Vec<Vec<String>>, _| {
            let longer = |order: &Vec<String>| {
                let unused = names.iter().filter(|name| !order.contains(name));
                unused.map(|name| [&order[..], std::slice::from_ref(name)].concat()).collect::<Vec<_>>()
            };
            orders.iter().flat_map(longer).collect()
        });
    }
    let sum = names.join(" + ");
    // Merging two heaps keeps the sum, but leaves fewer of them.
    let heaps = names.iter().map(|name| format!("min({name}, 1)")).collect::<Vec<_>>().join(" + ");
    let mut measures = problem.hints.measures.clone();
    measures.push(vec![sum.clone()]);
    if names.len() > 1 {
        measures.extend(orders);
        measures.push(vec![sum, heaps]);
    }
    measures
}

/// Pairs of a region and a formula.
fn guesses(problem: &Problem) -> Vec<(Expr, Expr)> {
    let claim = &problem.statement.claim;
    if !consults(&claim.body) {
        return vec![(Expr::truth(false), Expr::num(0))];
    }
    let current = Expr::vars(&problem.statement.game.coordinates);
    let (mut conditions, mut body) = (conjuncts(&claim.domain), claim.body.clone());
    while let Kind::Op(Op::Or, args) = body.kind()
        && let [premise, conclusion] = &args[..]
        && let Kind::Op(Op::Not, premise) = premise.kind()
        && !consults(&premise[0])
    {
        conditions.extend(conjuncts(&premise[0]));
        body = conclusion.clone();
    }

    let mut guesses = Vec::new();
    let (if_p, if_n) = (assuming(&body, &current, true), assuming(&body, &current, false));
    let formula = stated(&body, &current).or(match (&if_p, &if_n) {
        (Some(if_p), _) if !matches!(if_p.kind(), Kind::Bool(_)) => Some(if_p.clone()),
        (_, Some(if_n)) if !matches!(if_n.kind(), Kind::Bool(_)) => Some(!if_n.clone()),
        _ => None,
    });
    let mut regions = vec![vec![], conditions.clone()];
    if conditions.len() > 1 {
        regions.extend(conditions.iter().map(|condition| vec![condition.clone()]));
        regions.extend((0..conditions.len()).map(|i| [&conditions[..i], &conditions[i + 1..]].concat()));
    }
    let bound =
        problem.text.up_to.map(|bound| and(current.iter().map(|x| Expr::op(Op::Le, [x.clone(), Expr::num(bound.0)]))));
    for region in regions.iter().take(12) {
        // A body that is just P or N leaves it to the `where` to say which positions those are.
        let rest = and(conditions.iter().filter(|condition| !region.contains(condition)).cloned());
        let by_where = if_p.as_ref().map(|if_p| if *if_p == Expr::truth(true) { rest.clone() } else { !rest.clone() });
        guesses.extend(formula.clone().or(by_where).map(|formula| (and(region.iter().cloned()), formula)));
    }
    let boxed = |(region, formula): &(Expr, Expr)| Some((and([region.clone(), bound.clone()?]), formula.clone()));
    let boxed: Vec<_> = guesses.iter().take(2).filter_map(boxed).collect();
    guesses.extend(boxed);
    guesses.into_iter().fold(Vec::new(), |mut distinct, guess| {
        if !distinct.contains(&guess) {
            distinct.push(guess);
        }
        distinct
    })
}

/// The formula in `P iff F`, `N iff F` or `grundy = F`, either way round, alone or in a conjunction.
fn stated(body: &Expr, current: &[Expr]) -> Option<Expr> {
    let value = |op| Expr::op(op, current.to_vec());
    let is_zero = Expr::op(Op::Eq, [value(Op::Grundy), Expr::num(0)]);
    match body.kind() {
        Kind::Op(Op::And, args) => args.iter().find_map(|arg| stated(arg, current)),
        Kind::Op(Op::Iff | Op::Eq, sides) if *body != is_zero => {
            [(0, 1), (1, 0)].into_iter().find_map(|(left, right)| {
                let (left, right) = (&sides[left], sides[right].clone());
                match left {
                    _ if consults(&right) => None,
                    _ if [value(Op::P), value(Op::Grundy)].contains(left) => Some(right),
                    _ => (*left == !value(Op::P)).then(|| !right),
                }
            })
        }
        _ => None,
    }
}

/// The body if the current position is P, or is N, provided that it consults nothing else.
fn assuming(body: &Expr, current: &[Expr], is_p: bool) -> Option<Expr> {
    let is_zero = Expr::op(Op::Eq, [Expr::op(Op::Grundy, current.to_vec()), Expr::num(0)]);
    let rest = body.rewrite(&|expr| match expr.kind() {
        Kind::Op(Op::P, at) if at == current => Expr::truth(is_p),
        _ if expr == is_zero => Expr::truth(is_p),
        Kind::Op(Op::Iff, sides) if sides[0] == Expr::truth(true) => sides[1].clone(),
        Kind::Op(Op::Iff, sides) if sides[1] == Expr::truth(true) => sides[0].clone(),
        _ => fold(expr),
    });
    (!consults(&rest)).then_some(rest)
}

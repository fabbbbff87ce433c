//! The method: takes the invariants that the claim suggests, finds their symmetries, and derives what is left to show.

use crate::derive::{Decision, decide};
use crate::error::Obstacle;
use crate::fitted::{self, Fitter};
use crate::{images, sorted};
use mexcert_problem::formulas::{in_rules, parts};
use mexcert_problem::{
    Candidate, FirstReason, Fuel, NoCandidate, Problem, Stop, candidates, measures, numbers,
};
use mexcert_symmetry::{repetitions, symmetries};
use mexcheck::Limits;
use mexcheck::certificate::Case;
use mexcheck::context::{Goal, Params};
use mexcheck::evidence::Evidence;
use mexcheck::evidence::invariant::symmetry::{Renaming, reduce};
use mexcheck::evidence::invariant::{InvariantTrees, ValueFormula};
use mexcheck::obligation::{Obligation, ObligationKind};
use mexcheck::proof::Proof;
use mexcheck::proof::induction::{InductionProof, ObligationSteps};
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Condition, Part, Term, TermKind};
use mexcheck_language::walk::Walk;
use std::collections::VecDeque;

/// What it costs to derive and reduce one node of an obligation.
const FUEL_PER_NODE: u64 = 1000;
/// What the normalizer may be charged for one invariant. The checker's share of that is within its own limit.
const MAX_BYTES: u64 = 2 << 30;

/// The search at one value of the parameters. It keeps its derivations from one allowance of fuel to the next.
pub struct Search<'a> {
    problem: &'a Problem,
    params: Vec<Int>,
    source: Source<'a>,
    /// The invariants that are left to try.
    pending: VecDeque<Candidate>,
    /// For the first of them.
    derived: Vec<ObligationSteps>,
    first_reason: FirstReason,
}

/// Where more invariants come from.
enum Source<'a> {
    Claim,
    Fitter(Box<Fitter<'a>>),
    Exhausted,
}

impl<'a> Search<'a> {
    /// There is none unless the statement is linear, and the claim is about the current position.
    pub fn new(problem: &'a Problem, params: &[Int]) -> Option<Search<'a>> {
        let statement = &problem.statement;
        let is_suitable =
            !statement.free.is_empty() && !statement.game.has_sums() && is_linear(statement);
        is_suitable.then(|| Search {
            problem,
            params: params.to_vec(),
            source: Source::Claim,
            pending: VecDeque::new(),
            derived: Vec::new(),
            first_reason: FirstReason::default(),
        })
    }

    /// The same with formulas for P that are fitted to small positions, in place of the claim's own.
    pub fn fitting(problem: &'a Problem, params: &[Int]) -> Option<Search<'a>> {
        let dimension = problem.statement.game.coordinates.len();
        if dimension > fitted::MAX_COORDINATES || problem.needs_grundy() {
            return None;
        }
        let mut search = Search::new(problem, params)?;
        search.source = Source::Fitter(Box::new(Fitter::new(problem, params)));
        Some(search)
    }

    /// The case which shows that the body holds at these parameter values.
    pub fn advance(&mut self, fuel: &mut Fuel) -> Result<Case, Stop> {
        loop {
            while let Some(invariant) = self.pending.front().cloned() {
                let result = self.prove(&invariant, fuel);
                if let Some(case) = self.first_reason.note(result)? {
                    return Ok(case);
                }
                self.pending.pop_front();
                self.derived.clear();
            }
            match &mut self.source {
                Source::Claim => {
                    self.pending = self.invariants(fuel)?;
                    self.source = Source::Exhausted;
                }
                Source::Fitter(fitter) => {
                    let is_p = ValueFormula::P(fitter.next_formula(fuel)?);
                    self.pending.push_back(self.everywhere(is_p));
                }
                Source::Exhausted => {
                    let first_reason = std::mem::take(&mut self.first_reason);
                    return Err(first_reason.or(NoCandidate::of(self.problem)));
                }
            }
        }
    }

    /// The formula at all positions, with the likeliest measure.
    fn everywhere(&self, formula: ValueFormula) -> Candidate {
        Candidate(InvariantTrees {
            region: Condition::truth(true),
            formula,
            measure: measures(self.problem).swap_remove(0),
        })
    }

    /// Those that the claim suggests.
    fn invariants(&self, fuel: &mut Fuel) -> Result<VecDeque<Candidate>, Stop> {
        let mut found = candidates(self.problem, std::slice::from_ref(&self.params), fuel)?;
        let by_images = images::completed(self.problem, &self.params, fuel)?;
        let by_sorting = sorted::completed(&self.problem.statement);
        let completed = by_images.into_iter().chain(by_sorting);
        found.extend(completed.map(|formula| self.everywhere(formula)));
        Ok(found.into())
    }

    fn prove(&mut self, invariant: &Candidate, fuel: &mut Fuel) -> Result<Case, Stop> {
        let mut limits = Limits::default();
        limits.memory = MAX_BYTES;
        let budget = fuel.deadline().budget_within(limits);
        let params = Params::Fixed(self.params.clone());
        let mut context = self.problem.context(&budget, params);
        context.scope.allow_new_forms();

        let owed = invariant
            .obligations(&mut context, &Goal::Holds)
            .map_err(Stop::bad_guess)?;
        fuel.burn(FUEL_PER_NODE * owed.iter().map(|each| each.formula.size()).sum::<u64>())?;
        let renamings = renamings(&owed, fuel)?;
        let left = reduce(&mut context, owed, &renamings).map_err(Stop::bad_guess)?;
        for obligation in &left[self.derived.len()..] {
            let name = obligation.name();
            match decide(&context, &obligation.vars, &obligation.formula, fuel)? {
                Decision::Holds(steps) => self.derived.push(ObligationSteps { name, steps }),
                Decision::FailsAt(position) => {
                    let obligation = name;
                    return Err(Stop::from(Obstacle::NoInvariant {
                        obligation,
                        position,
                    }));
                }
            }
        }

        let proof = Proof::Induction(InductionProof {
            obligations: std::mem::take(&mut self.derived),
            ..InductionProof::default()
        });
        let mut evidence = invariant.invariant(&self.problem.statement.scope, proof);
        evidence.renamings = (!renamings.is_empty()).then_some(renamings);
        Ok(Case {
            params: Some(numbers(&self.params)),
            counterexample: None,
            evidence: Evidence::Invariant(evidence),
        })
    }
}

/// The renamings that spare a derivation some of these obligations, or some of their positions.
pub fn renamings(owed: &[Obligation], fuel: &mut Fuel) -> Result<Vec<Renaming>, Stop> {
    let mut renamings = repetitions(owed, fuel)?;
    for obligation in owed {
        let is_dropped = renamings.iter().any(|each| each.from == obligation.name());
        if !is_dropped && is_about_values(obligation.kind) {
            renamings.extend(symmetries(obligation, fuel)?);
        }
    }
    Ok(renamings)
}

/// The other obligations are easy as they stand.
fn is_about_values(kind: ObligationKind) -> bool {
    use ObligationKind::{Changes, Follows, Natural, NotTerminal, Reaches, Reply, Stable};
    matches!(
        kind,
        Stable | NotTerminal | Reply | Natural | Changes | Reaches | Follows
    )
}

/// Whether each product and each quotient has a factor or a divisor that the parameters settle, and all else is linear.
fn is_linear(statement: &Statement) -> bool {
    let params = &statement.game.params;
    let is_constant = |term: &Term| {
        !term.has_term(|kind| matches!(kind, TermKind::Var(var) if !params.contains(var)))
    };
    let is_linear_node = |term: &Term| match term.kind() {
        TermKind::Number(_)
        | TermKind::Var(_)
        | TermKind::If(..)
        | TermKind::Grundy(_)
        | TermKind::Provided(..)
        | TermKind::Binary(Binary::Add | Binary::Sub | Binary::Min | Binary::Max, ..) => true,
        TermKind::Binary(Binary::Mul, a, b) => is_constant(a) || is_constant(b),
        TermKind::Binary(Binary::Div | Binary::Mod, _, divisor) => is_constant(divisor),
        TermKind::Binary(..) | TermKind::Unary(..) => is_constant(term),
        _ => false,
    };
    let mut formulas = in_rules(&statement.game);
    formulas.extend([statement.claim.body.as_part(), statement.covers.as_part()]);
    parts(formulas).all(|part| match part {
        Part::Term(term) => is_linear_node(term),
        Part::Condition(_) => true,
    })
}

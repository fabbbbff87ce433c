//! The lemma for `floor_sqrt(n, d)`: an automaton for its graph, in the numeration that belongs to the root.

use crate::error::Obstacle;
use crate::learner::{Fit, Learner};
use crate::recursion::bodies_in_use;
use crate::source::Source;
use mexcert_automata::{Chain, Failure, Numeration};
use mexcert_guessing::numerations::for_root;
use mexcert_notation::print_term_with;
use mexcert_problem::formulas::formulas_in_use;
use mexcert_problem::formulas::terms;
use mexcert_problem::{Fuel, Stop};
use mexcheck::evidence::lemmas::{Lemma, RootText};
use mexcheck_language::arithmetic::{Int, Unary};
use mexcheck_language::builtin::Builtin;
use mexcheck_language::fold::folded;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Condition, Function, Term, TermKind};
use mexcheck_language::walk::Walk;
use std::collections::BTreeSet;

/// A fit is tested at so many cubes.
const FAR_SAMPLES: Int = 1000;

/// The numbers, other than squares, whose roots the claim multiplies by something that varies.
pub fn radicands_in_use(statement: &Statement, params: &[Int]) -> BTreeSet<u32> {
    let bodies = bodies_in_use(statement);
    let mut formulas = formulas_in_use(statement);
    formulas.extend(bodies.iter().map(Walk::as_part));

    let values = Term::numbers(params);
    let constant =
        |term: &Term| folded(&term.substitute(&statement.game.params, &values)).as_number();
    let mut radicands = BTreeSet::new();
    for term in terms(formulas) {
        if let TermKind::Call(Function::Builtin(Builtin::FloorSqrt), arguments) = term.kind()
            && constant(&arguments[0]).is_none()
            && let Some(Ok(radicand)) = constant(&arguments[1]).map(u32::try_from)
            && radicand.isqrt().pow(2) != radicand
        {
            radicands.insert(radicand);
        }
    }
    radicands
}

/// The one numeration for all these roots. There is none if there is no root.
pub fn numeration_for(radicands: &BTreeSet<u32>) -> Result<Option<Numeration>, Obstacle> {
    let Some(&first) = radicands.first() else {
        return Ok(None);
    };
    let numeration = for_root(first).ok_or(Obstacle::RootNeedsLargeDigits { radicand: first })?;
    for &other in radicands {
        if for_root(other) != Some(numeration) {
            return Err(Obstacle::UnrelatedRoots { first, other });
        }
    }
    Ok(Some(numeration))
}

pub struct RootSource {
    radicand: u32,
    learner: Learner,
    /// The fit to prove next.
    pending: Option<Fit>,
}

impl Source for RootSource {
    fn advance(&mut self, chain: &mut Chain, fuel: &mut Fuel) -> Result<(), Stop> {
        let radicand = self.radicand;
        loop {
            if let Some(fit) = &self.pending
                && self.propose(fit, chain, fuel)?.is_none()
            {
                return Ok(());
            }
            self.pending = None;
            if !self.learner.can_grow() {
                return Err(Obstacle::NoFitForRoot { radicand }.into());
            }
            self.learner
                .grow(&mut |at, _| Ok(Some(times_root(at[0], radicand))), fuel)?;
            let fit = self.learner.fit();
            self.pending = fit.filter(|fit| is_right_far_out(fit, radicand)).cloned();
        }
    }
}

fn times_root(factor: Int, radicand: u32) -> Int {
    (factor * factor * Int::from(radicand)).isqrt()
}

/// The values are cheap, and the attempt to prove a wrong fit is not. A fit with a period is always wrong.
fn is_right_far_out(fit: &Fit, radicand: u32) -> bool {
    let Fit::Graph { automaton, .. } = fit else {
        return false;
    };
    let mut factors = (0..FAR_SAMPLES).map(|index| index.pow(3));
    factors.all(|factor| automaton.value(&[factor, times_root(factor, radicand)]) == 1)
}

/// As √5 is 2φ - 1, multiples of it need no automaton of their own.
fn by_golden_ratio(radicand: u32) -> Fit {
    let times = Int::from((radicand / 5).isqrt());
    let multiple = |factor: Int| Term::number(factor) * Term::var(0);
    let golden = Term::new(TermKind::Unary(Unary::FloorPhi, multiple(2 * times)));
    Fit::Formula {
        value: golden - multiple(times),
        domain: Condition::truth(true),
    }
}

impl RootSource {
    /// The numeration is the root's own.
    pub fn new(radicand: u32, numeration: Numeration) -> RootSource {
        RootSource {
            radicand,
            learner: Learner::new(1, numeration),
            pending: (numeration == Numeration::Fibonacci).then(|| by_golden_ratio(radicand)),
        }
    }

    fn propose(
        &self,
        fit: &Fit,
        chain: &mut Chain,
        fuel: &mut Fuel,
    ) -> Result<Option<Failure>, Stop> {
        let mut scope = chain.scope();
        // The checker takes the name with one more underscore too.
        let mut argument = chain.free_name("m");
        while !scope.is_free_name(&format!("{argument}_")) {
            argument = chain.free_name(&format!("{argument}_"));
        }
        let factor = Term::var(scope.bind(&argument).map_err(Stop::bad_guess)?);
        let name = chain.unused_name(&format!("times_root_{}", self.radicand));
        let written = fit.written(&[factor], name, chain.given_count(), &mut scope);
        let given = written.given.as_slice();
        let text = RootText {
            of: self.radicand,
            argument,
            formula: print_term_with(&written.value, &scope, &chain.given_names(given)),
        };
        chain.propose(given, Lemma::Root(text), fuel)
    }
}

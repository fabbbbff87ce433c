//! Settles the claim once the lemmas are in, with the methods that would settle it if it needed none.

use crate::error::Obstacle;
use mexcert_automata::{Attempt, Chain, check_statement};
use mexcert_problem::{Fuel, Problem, Stop};
use mexcheck::certificate::Case;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::walk::Walk;

pub struct Conclusion {
    chain: Chain,
    /// With the chain's lemmas.
    problem: Problem,
    params: Vec<Int>,
    own_formula_may_do: bool,
    completion: Option<mexcert_guessing::Completion<'static>>,
    guessing: mexcert_guessing::Search<'static>,
}

impl Conclusion {
    pub fn new(chain: &Chain, params: &[Int]) -> Conclusion {
        Conclusion {
            chain: chain.clone(),
            problem: chain.problem(),
            params: params.to_vec(),
            own_formula_may_do: true,
            completion: mexcert_guessing::Completion::owning(chain.problem(), params),
            guessing: mexcert_guessing::Search::owning(chain.problem(), params),
        }
    }

    pub fn advance(&mut self, fuel: &mut Fuel) -> Result<Case, Stop> {
        check_statement(&self.problem, &self.params)?;
        if !self.problem.statement.claim.body.consults() {
            return self.without_values(fuel);
        }
        if self.own_formula_may_do {
            let prove =
                |fuel: &mut Fuel| mexcert_automata::prove(&self.problem, &self.params, fuel);
            match fuel.share(fuel.left() / 3 * 2, prove) {
                Err(Stop::Unsuitable(_)) => self.own_formula_may_do = false,
                Err(Stop::OutOfFuel) => {}
                result => return result,
            }
        }
        if let Some(completion) = &mut self.completion {
            match fuel.share(fuel.left() / 2, |fuel| completion.advance(fuel)) {
                Err(Stop::Unsuitable(_)) => self.completion = None,
                Err(Stop::OutOfFuel) => {}
                result => return result,
            }
        }
        let another_may_do = self.own_formula_may_do || self.completion.is_some();
        match self.guessing.advance(fuel) {
            Err(Stop::Unsuitable(_)) if another_may_do => Err(Stop::OutOfFuel),
            result => result,
        }
    }

    fn without_values(&self, fuel: &mut Fuel) -> Result<Case, Stop> {
        match self.chain.conclude(fuel)? {
            Attempt::Proved(case) => Ok(case),
            Attempt::Fails(failure) => {
                let mut position = failure.position;
                position.truncate(self.problem.statement.free.len());
                Err(Obstacle::NotReached { position }.into())
            }
        }
    }
}

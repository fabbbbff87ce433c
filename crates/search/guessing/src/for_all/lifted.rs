//! A problem with its parameters as coordinates that no move changes. An invariant for it serves at all their values.

use mexcert_problem::{Candidate, Problem, full_budget};
use mexcheck::context::Params;
use mexcheck::evidence::invariant::{Invariant, InvariantTrees, ValueFormula};
use mexcheck::proof::Proof;
use mexcheck::proof::automata::declare;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::fold::and;
use mexcheck_language::tree::{Condition, ConditionKind, Term, TermKind, Var};
use mexcheck_language::walk::{Rewriting, Walk};

pub struct Lifted {
    /// No certificate states it, so it is only good for guessing.
    pub(super) problem: Problem,
    params: Vec<Var>,
    /// The first coordinates, which stand for the parameters. They have names of their own.
    stand_ins: Vec<Var>,
}

impl Lifted {
    pub fn new(problem: &Problem) -> Lifted {
        let mut problem = problem.clone();
        let statement = &mut problem.statement;
        let game = &mut statement.game;
        let scope = &mut statement.scope;
        let params = std::mem::take(&mut game.params);
        let mut stand_ins = Vec::new();
        for param in &params {
            let mut name = scope.name(*param).to_string();
            while scope.names().contains(&name) || !scope.is_free_name(&name) {
                name.push('_');
            }
            stand_ins.push(scope.fresh(&name));
        }

        let first = Term::vars(&stand_ins);
        let longer = |tuple: &[Term]| [&first[..], tuple].concat();
        let lift = Rewriting {
            term: &|term| match term.kind() {
                TermKind::Var(_) => term.substitute(&params, &first),
                TermKind::Grundy(at) => Term::grundy(longer(at)),
                _ => term,
            },
            condition: &|condition| match condition.kind() {
                ConditionKind::P(at) => Condition::p(longer(at)),
                _ => condition,
            },
        };
        let admits = std::mem::replace(&mut statement.admits, Condition::truth(true));
        game.param_conditions.clear();
        game.octal = None;
        game.coordinates = [&stand_ins[..], &game.coordinates].concat();
        game.position = and([admits.clone(), game.position.clone()]).rewrite(lift);
        for game_move in &mut game.moves {
            for part in &mut game_move.parts {
                *part = longer(&Vec::from_iter(part.iter().map(|x| x.rewrite(lift))));
            }
            for range in &mut game_move.ranges {
                *range = range.rewrite(lift);
            }
            game_move.condition = game_move.condition.rewrite(lift);
        }
        statement.free = game.coordinates.clone();
        statement.covers = and([admits, statement.covers.clone()]).rewrite(lift);
        let claim = &mut statement.claim;
        claim.is_about_all_positions = true;
        claim.body = claim.body.rewrite(lift);
        claim.domain = claim.domain.rewrite(lift);
        Lifted {
            problem,
            params,
            stand_ins,
        }
    }

    /// The parameter values in the text of a position.
    pub(super) fn params_at(&self, position: &str) -> Result<Vec<Int>, mexcheck::Error> {
        let statement = &self.problem.statement;
        let mut scope = statement.scope.clone();
        let tuple = scope.tuple(position, statement.free.len())?;
        Ok(Evaluator::new(&full_budget()).tuple(&tuple[..self.params.len()])?)
    }

    /// The invariant with the parameters put back. Its proof is still the one for the lifted problem.
    pub(super) fn lower(&self, invariant: Invariant) -> Result<Invariant, mexcheck::Error> {
        let budget = full_budget();
        let mut context = self.problem.context(&budget, Params::Fixed(Vec::new()));
        let mut given = Vec::new();
        if let Proof::Automata(proof) = &invariant.by {
            declare(&mut context, proof)?;
            given.extend(proof.given.iter().map(|(name, _)| name.clone()));
        }
        let trees = invariant.read(&mut context)?;
        let lowered = Candidate(InvariantTrees {
            region: self.with_params(&trees.region),
            formula: match &trees.formula {
                ValueFormula::P(is_p) => ValueFormula::P(self.with_params(is_p)),
                ValueFormula::Grundy(value) => ValueFormula::Grundy(self.with_params(value)),
            },
            measure: trees.measure.iter().map(|x| self.with_params(x)).collect(),
        });
        Ok(lowered.invariant_calling(&given, &context.scope, invariant.by))
    }

    fn with_params<T: Walk>(&self, formula: &T) -> T {
        formula.substitute(&self.stand_ins, &Term::vars(&self.params))
    }
}

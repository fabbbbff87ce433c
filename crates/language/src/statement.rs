//! What a certificate states: one claim about one game, with its narrowing. Everything to be shown comes from here.

use crate::arithmetic::Int;
use crate::error::{Result, StatementError};
use crate::game::{Claim, Game};
use crate::meaning::{File, Scope};
use crate::tree::{Condition, Term, Var};
use crate::walk::Walk;

/// Restricts a claim to some parameter values, or to small positions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Narrowing {
    /// Parameters, by name, with their values.
    pub set: Vec<(String, Int)>,
    /// A bound on every coordinate.
    pub up_to: Option<Int>,
}

impl Narrowing {
    /// Such as `k = 5, coordinates up to 30`. There are no words for the whole claim.
    pub fn words(&self) -> Option<String> {
        let mut parts = Vec::new();
        for (name, value) in &self.set {
            parts.push(format!("{name} = {value}"));
        }
        if let Some(bound) = self.up_to {
            parts.push(format!("coordinates up to {bound}"));
        }
        (!parts.is_empty()).then(|| parts.join(", "))
    }
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub game: Game,
    pub claim: Claim,
    pub scope: Scope,
    /// Which parameter values the claim ranges over: the narrowing, their own conditions and the claim's `for`.
    pub admits: Condition,
    /// The coordinates, or none if the claim is only about the positions that it names.
    pub free: Vec<Var>,
    /// Which values of `free` the claim ranges over: the narrowing, being a position, and the claim's `where`.
    pub covers: Condition,
}

impl Statement {
    pub fn new(source: &str, narrowing: &Narrowing) -> Result<Statement> {
        let File {
            game,
            claims,
            scope,
        } = File::read(source)?;
        let claim = only_claim(claims)?;
        nothing_is_idle(&scope)?;
        let admits = admits(&game, &claim, &scope, narrowing)?;
        let free = free_variables(&game, &claim);
        let covers = covers(&game, &claim, &free, narrowing)?;
        Ok(Statement {
            game,
            claim,
            scope,
            admits,
            free,
            covers,
        })
    }
}

/// With two claims, a reader could not tell which one the verdict is about.
fn only_claim(mut claims: Vec<Claim>) -> Result<Claim> {
    if claims.len() != 1 {
        return Err(StatementError::ClaimCount(claims.len()).into());
    }
    Ok(claims.remove(0))
}

/// The condition of a parameter that nothing mentions would narrow the claim unseen.
fn nothing_is_idle(scope: &Scope) -> Result<()> {
    match scope.unmentioned().next() {
        Some(name) => Err(StatementError::Unmentioned(name.into()).into()),
        None => Ok(()),
    }
}

fn admits(game: &Game, claim: &Claim, scope: &Scope, narrowing: &Narrowing) -> Result<Condition> {
    let mut conditions = Vec::new();
    let mut unset = game.params.clone();
    for (name, value) in &narrowing.set {
        let Some(index) = unset.iter().position(|var| scope.name(*var) == name) else {
            return Err(StatementError::CannotSet(name.clone()).into());
        };
        let param = Term::var(unset.remove(index));
        conditions.push(param.equals(&Term::number(*value)));
    }
    conditions.extend(game.param_conditions.iter().cloned());
    conditions.push(claim.params.clone());
    Condition::and(conditions).limited()
}

fn free_variables(game: &Game, claim: &Claim) -> Vec<Var> {
    let is_about_all_positions = claim.body.mentions(&game.coordinates)
        || claim.domain.mentions(&game.coordinates)
        || claim.by_move.is_some();
    if is_about_all_positions {
        game.coordinates.clone()
    } else {
        Vec::new()
    }
}

fn covers(game: &Game, claim: &Claim, free: &[Var], narrowing: &Narrowing) -> Result<Condition> {
    let mut conditions = Vec::new();
    if let Some(bound) = narrowing.up_to {
        // To fail on fewer positions is a stronger claim, so a bound would not narrow it.
        if claim.fails {
            return Err(StatementError::BoundOnFails.into());
        }
        for var in free {
            conditions.push(Term::var(*var).at_most(&Term::number(bound)));
        }
    }
    if !free.is_empty() {
        conditions.push(game.position.clone());
    }
    conditions.push(claim.domain.clone());
    Ok(Condition::and(conditions))
}

//! What a certificate states: one claim about one game, with its narrowing. Everything to be shown comes from here.

use crate::arithmetic::Int;
use crate::error::{Result, StatementError};
use crate::game::{Claim, Game};
use crate::meaning::{File, Outline, Scope, entry_of_code};
use crate::syntax::Grammar;
use crate::tree::{Condition, Range, Term, Values, Var};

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

/// Which parameter values a claim ranges over. Unlike the rest of a statement, this needs no length to be known.
#[derive(Clone, Debug)]
pub struct Parameters {
    pub vars: Vec<Var>,
    pub names: Vec<String>,
    pub admits: Condition,
    /// The places among them of those that the length of a list depends on, and that the narrowing does not set.
    pub open_lengths: Vec<usize>,
}

impl Parameters {
    pub fn new(source: &str, grammar: Grammar, narrowing: &Narrowing) -> Result<Parameters> {
        Parameters::of(&Outline::read(source, grammar)?, narrowing)
    }

    pub fn of(outline: &Outline, narrowing: &Narrowing) -> Result<Parameters> {
        let claim_condition = only_claim(outline.claim_conditions.clone())?;
        let conditions = [&outline.param_conditions[..], &[claim_condition]].concat();
        let admits = admits(&outline.params, conditions, &outline.scope, narrowing)?;
        let names: Vec<String> = outline
            .params
            .iter()
            .map(|var| outline.scope.name(*var).into())
            .collect();
        let length_params = outline.length_params();
        let is_set = |name: &str| narrowing.set.iter().any(|(other, _)| other == name);
        let is_open = |index: &usize| {
            length_params.contains(&names[*index].as_str()) && !is_set(&names[*index])
        };
        let open_lengths = (0..names.len()).filter(is_open).collect();
        Ok(Parameters {
            vars: outline.params.clone(),
            names,
            admits,
            open_lengths,
        })
    }

    /// The narrowing, with the open lengths set as they are in these values of all the parameters.
    pub fn with_lengths_set(&self, narrowing: &Narrowing, values: &[Int]) -> Narrowing {
        let mut narrower = narrowing.clone();
        for index in &self.open_lengths {
            narrower
                .set
                .push((self.names[*index].clone(), values[*index]));
        }
        narrower
    }
}

impl Statement {
    /// The narrowing has to set each parameter that the length of a list depends on.
    pub fn new(source: &str, grammar: Grammar, narrowing: &Narrowing) -> Result<Statement> {
        Statement::of(File::read(source, grammar, &narrowing.set)?, narrowing)
    }

    /// The statement for all the lengths that the narrowing leaves open. Such a list is one coordinate, which holds a
    /// [code](crate::code). That means nothing unless the length is a natural number, which a proof has to show.
    pub fn with_codes(source: &str, grammar: Grammar, narrowing: &Narrowing) -> Result<Statement> {
        let file = File::read_with_codes(source, grammar, &narrowing.set)?;
        Statement::of(file, narrowing)
    }

    fn of(file: File, narrowing: &Narrowing) -> Result<Statement> {
        let File {
            game,
            claims,
            mut scope,
        } = file;
        let claim = only_claim(claims)?;
        nothing_is_idle(&scope)?;
        let conditions = [
            &game.param_conditions[..],
            std::slice::from_ref(&claim.params),
        ]
        .concat();
        let admits = admits(&game.params, conditions, &scope, narrowing)?;
        let free = if claim.is_about_all_positions {
            game.coordinates.clone()
        } else {
            Vec::new()
        };
        let covers = covers(&game, &claim, &free, narrowing, &mut scope)?;
        Ok(Statement {
            game,
            claim,
            scope,
            admits,
            free,
            covers,
        })
    }

    pub fn parameters(&self) -> Parameters {
        Parameters {
            vars: self.game.params.clone(),
            names: self
                .game
                .params
                .iter()
                .map(|var| self.scope.name(*var).into())
                .collect(),
            admits: self.admits.clone(),
            open_lengths: Vec::new(),
        }
    }
}

/// With two claims, a reader could not tell which one the verdict is about.
fn only_claim<T>(mut claims: Vec<T>) -> Result<T> {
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

fn admits(
    params: &[Var],
    own_conditions: Vec<Condition>,
    scope: &Scope,
    narrowing: &Narrowing,
) -> Result<Condition> {
    let mut conditions = Vec::new();
    let mut unset = params.to_vec();
    for (name, value) in &narrowing.set {
        let Some(index) = unset.iter().position(|var| scope.name(*var) == name) else {
            return Err(StatementError::CannotSet(name.clone()).into());
        };
        let param = Term::var(unset.remove(index));
        conditions.push(param.equals(&Term::number(*value)));
    }
    conditions.extend(own_conditions);
    Condition::and(conditions).limited()
}

fn covers(
    game: &Game,
    claim: &Claim,
    free: &[Var],
    narrowing: &Narrowing,
    scope: &mut Scope,
) -> Result<Condition> {
    let mut conditions = Vec::new();
    if let Some(bound) = narrowing.up_to {
        // To fail on fewer positions is a stronger claim, so a bound would not narrow it.
        if claim.fails {
            return Err(StatementError::BoundOnFails.into());
        }
        for var in free {
            conditions.push(is_at_most(*var, bound, game, scope));
        }
    }
    if claim.is_about_all_positions {
        conditions.push(game.position.clone());
    }
    conditions.push(claim.domain.clone());
    Ok(Condition::and(conditions))
}

/// A bound on a coordinate that holds a code is a bound on each entry of its list.
fn is_at_most(coordinate: Var, bound: Int, game: &Game, scope: &mut Scope) -> Condition {
    let bound = Term::number(bound);
    let lists = game.coded_lists();
    let Some((_, length)) = lists.into_iter().find(|(code, _)| *code == coordinate) else {
        return Term::var(coordinate).at_most(&bound);
    };
    let indices = Range {
        var: scope.fresh("i"),
        values: Values::Between(Term::number(1), length.clone()),
    };
    let entry = entry_of_code(Term::var(coordinate), Term::var(indices.var));
    Condition::all(&[indices], entry.at_most(&bound))
}

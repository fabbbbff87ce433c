//! What a certificate states: one claim about one game, with its narrowing. Everything to be shown comes from here.

use crate::certificate::Text;
use crate::language::{self, Claim};
use crate::prelude::*;

#[derive(Clone, Debug)]
pub struct Statement {
    pub game: Game,
    pub claim: Claim,
    pub scope: Scope,
    /// Which parameter values the claim ranges over: their own conditions, the claim's `for` and the narrowing.
    pub admits: Expr,
    /// The coordinates, or none if the claim is only about the positions that it names.
    pub free: Vec<Var>,
    /// Which values of `free` the claim ranges over: the narrowing, being a position, and the claim's `where`.
    pub covers: Expr,
}

impl Statement {
    pub fn new(text: &Text) -> Result<Statement> {
        let language::File {
            game,
            mut claims,
            scope,
        } = language::parse(&text.source.join("\n"))?;
        ensure!(
            claims.len() == 1,
            "statement",
            "a statement has one claim, not {}",
            claims.len()
        );
        let claim = claims.remove(0);
        // The condition of a parameter that nothing mentions would narrow the claim unseen.
        if let Some(name) = scope.unused.first() {
            reject!("statement", "nothing in the statement mentions `{name}`");
        }

        let mut admits = Vec::new();
        let mut unset: HashMap<&String, Var> = game
            .params
            .iter()
            .map(|var| (&scope.names[*var], *var))
            .collect();
        for (name, value) in &text.set {
            let Some(var) = unset.remove(name) else {
                reject!(
                    "statement",
                    "the narrowing sets {name:?}, which is no parameter or is set already"
                );
            };
            admits.push(Expr::var(var).equals(&Expr::num(value.0)));
        }
        admits.extend(game.param_conditions.iter().chain([&claim.params]).cloned());

        let is_coordinate =
            |kind: &Kind| matches!(kind, Kind::Var(var) if game.coordinates.contains(var));
        let positional = claim.body.has(&is_coordinate)
            || claim.domain.has(&is_coordinate)
            || claim.by_move.is_some();
        let free = if positional {
            game.coordinates.clone()
        } else {
            vec![]
        };
        let mut covers = Vec::new();
        if let Some(bound) = text.up_to {
            ensure!(!claim.fails, "statement", "a `fails` claim takes no bound");
            covers.extend(
                free.iter()
                    .map(|var| Expr::var(*var).at_most(&Expr::num(bound.0))),
            );
        }
        covers.extend(positional.then(|| game.position.clone()));
        covers.push(claim.domain.clone());

        let (admits, covers) = (
            Expr::op(Op::And, admits).limited()?,
            Expr::op(Op::And, covers),
        );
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

/// A tuple as `(4, 1, 3)`. One that is longer than any position is cut short.
pub fn show(tuple: &[Int]) -> String {
    format!(
        "({})",
        tuple
            .iter()
            .take(65)
            .map(Int::to_string)
            .collect::<Vec<_>>()
            .join(", ")
    )
}

/// A position or a sum, as `(1) + (4)`.
pub fn show_follower(parts: &[Vec<Int>]) -> String {
    parts
        .iter()
        .map(|part| show(part))
        .collect::<Vec<_>>()
        .join(" + ")
}

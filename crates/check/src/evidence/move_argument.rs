//! Evidence `move`: a legal move between two positions at which the body needs P.
//!
//! No move joins two P-positions, so the body does not hold at one of the ends.

use crate::obligation::{Obligations, Proof, and, equal};
use crate::prelude::*;

/// The ends and the choices are tuples of terms in the parameters. Moves are counted from 1.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct MoveArgument {
    pub from: String,
    pub to: String,
    #[serde(rename = "move")]
    pub rule: usize,
    pub choices: String,
    pub by: Proof,
}

objects!(MoveArgument);

pub fn check(context: &mut Context, argument: &MoveArgument) -> Result<()> {
    context.used.insert("move");
    let obligations = obligations(context, argument)?;
    argument.by.check(context, &obligations)
}

/// What the argument owes. Its `by` plays no part.
pub fn obligations(context: &mut Context, argument: &MoveArgument) -> Result<Vec<Obligation>> {
    let (game, claim) = (&context.statement.game, &context.statement.claim);
    let rule = game.rule(argument.rule)?;
    ensure!(
        rule.parts.len() == 1,
        "move",
        "move {} leads to a sum",
        argument.rule
    );
    ensure!(
        !context.statement.free.is_empty(),
        "move",
        "the claim is only about the positions that it names"
    );
    let from = context
        .scope
        .tuple(&argument.from, game.coordinates.len())?;
    let to = context.scope.tuple(&argument.to, game.coordinates.len())?;
    let choices = context.scope.tuple(&argument.choices, rule.ranges.len())?;

    let mut owed = Obligations::new(context)?;
    if let Some([start, end]) = &claim.by_move {
        let same = and([
            owed.all_defined(start)?,
            owed.all_defined(end)?,
            equal(start, &from),
            equal(end, &to),
        ]);
        owed.add(
            "move-stated",
            None,
            "the move is the one that the claim gives",
            same,
        )?;
    }
    owed.add(
        "start-covered",
        None,
        "the claim covers the start of the move",
        owed.is_covered(&from)?,
    )?;
    owed.add(
        "end-covered",
        None,
        "the claim covers the end of the move",
        owed.is_covered(&to)?,
    )?;

    let mut legal = vec![owed.all_defined(&choices)?];
    for range in &rule.ranges {
        legal.extend([
            owed.all_defined(&range.terms)?,
            range.contains(&Expr::var(range.var)),
        ]);
    }
    legal.extend([
        owed.move_defined(rule)?,
        owed.is_legal(rule)?,
        equal(&rule.parts[0], &to),
    ]);
    let vars: Vec<_> = rule.ranges.iter().map(|range| range.var).collect();
    let legal = owed.at(
        &owed.charged(owed.charged(and(legal))?.substitute(&vars, &choices))?,
        &from,
    )?;
    owed.add("move-legal", None, "the move is legal", legal)?;

    let needs_p = needs_p(&owed, &claim.body, &Expr::vars(&game.coordinates))?;
    owed.add(
        "start-needs-p",
        None,
        "the body needs the start of the move to be P",
        owed.at(&needs_p, &from)?,
    )?;
    owed.add(
        "end-needs-p",
        None,
        "the body needs the end of the move to be P",
        owed.at(&needs_p, &to)?,
    )?;
    Ok(owed.list)
}

/// If the current position is N, the body consults no other, is defined, and is false.
fn needs_p(owed: &Obligations, body: &Expr, current: &[Expr]) -> Result<Expr> {
    // Where `grundy = g` has g = 0 it says P. Elsewhere it stays, and counts as undefined.
    let body = owed.charged(body.rewrite(&|expr| {
        let Kind::Op(Op::Eq, sides) = expr.kind() else {
            return expr;
        };
        let Kind::Op(Op::Grundy, at) = sides[0].kind() else {
            return expr;
        };
        Expr::op(
            Op::If,
            [
                sides[1].equals(&Expr::num(0)),
                Expr::op(Op::P, at.clone()),
                expr.clone(),
            ],
        )
    }))?;
    let defined = owed.defined_with(&body, &|op, at| {
        Ok(and([Expr::truth(op == Op::P), equal(at, current)]))
    })?;
    Ok(and([defined, !body]).rewrite(&|expr| match expr.kind() {
        Kind::Op(Op::P, _) => Expr::truth(false),
        Kind::Op(Op::Grundy, _) => Expr::num(0),
        _ => expr,
    }))
}

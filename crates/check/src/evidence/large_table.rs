//! Evidence `large_table`: P and N in a box, from a list of the P-positions alone.
//!
//! An entry is marked P once all its followers are marked N. Templates then name positions that may have a move to it,
//! and each is marked N once that move has been replayed. So every mark follows from earlier ones by the definition of
//! P and N, whatever the templates say.

pub mod board;
pub mod sweep;

use self::{board::*, sweep::Sweep};
use crate::obligation::{Obligations, and, fold};
use crate::{cover, prelude::*, run::Run, run::fixed};
use std::num::NonZeroU32;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct LargeTable {
    pub sides: Vec<NonZeroU32>,
    /// For followers and the claim. A stride only speeds the check: see [`Sweep::stride`].
    pub stride: NonZeroU32,
    pub templates: Vec<Template>,
    /// For each entry, its cell less that of the entry before.
    pub gaps: Vec<i64>,
}

/// A move in reverse. In its terms the names of the coordinates mean the entry.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Template {
    /// Each is a name, its least value and its greatest.
    pub ranges: Vec<[String; 3]>,
    pub stride: NonZeroU32,
    pub from: String,
    #[serde(rename = "move")]
    pub rule: usize,
    pub choices: String,
}

objects!(LargeTable, Template);

pub fn check(context: &mut Context, goal: &Goal, table: &LargeTable) -> Result<()> {
    context.used.insert("large-table");
    let (
        Statement {
            game, free, covers, ..
        },
        budget,
    ) = (context.statement, context.budget);
    let (stride, machine, mut cell) = (table.stride.get().into(), &mut context.machine()?, 0);
    let followers = game
        .moves
        .iter()
        .map(|rule| followers(context, rule, stride))
        .collect::<Result<Vec<_>>>()?;
    let starts = table
        .templates
        .iter()
        .map(|template| starts(context, template))
        .collect::<Result<Vec<_>>>()?;
    ensure!(
        table.sides.len() == game.coordinates.len(),
        "box",
        "it needs one side for each coordinate"
    );
    let mut board = Board::new(
        table.sides.iter().map(|side| side.get().into()).collect(),
        budget,
    )?;
    for gap in &table.gaps {
        cell += Int::from(*gap);
        let (at, mut mark) = (board.tuple(cell), if game.misere { N } else { P });
        budget.spend(100 * at.len() as u64)?;
        let is_position =
            at[0] < board.sides[0] && machine.satisfies(&game.coordinates, &at, &game.position)?;
        ensure!(
            is_position,
            "entry",
            "{} is not a position in the box",
            show(&at)
        );
        let mut is_n = |to: &[Run], length: &mut Int| {
            let is_n = board.read(to, length, budget)? == N;
            ensure!(
                is_n,
                "all-n",
                "{} has the follower {}, which is not marked N",
                show(&at),
                first(to)
            );
            mark = P;
            Ok(())
        };
        followers
            .iter()
            .try_for_each(|to| to.each(machine, &mut |_, _, _| Ok(0), &mut is_n))
            .map_err(|e| e.at(&at))?;
        board.write(&fixed(&at), &mut 1, mark, budget)?;
        for from in starts.iter().filter(|_| mark == P) {
            from.each(machine, &mut |_, _, _| Ok(0), &mut |from, length| {
                board.write(from, length, N, budget)
            })?;
        }
    }
    if let Goal::FailsAt(_) = goal {
        return context.conclude(goal, &mut |op, at| {
            consult(&board, op, &fixed(at), &mut 1, budget)
        });
    }
    for (var, side) in free.iter().zip(&board.sides) {
        let beyond = covers.substitute(
            &[*var],
            &[Expr::op(Op::Add, [Expr::var(*var), Expr::num(*side)])],
        );
        cover::each(machine, free, &beyond, &mut |_, _| {
            reject!("box", "the claim covers a position outside it")
        })?;
    }
    let consult = &mut |op, at: &[Run], length: &mut Int| consult(&board, op, at, length, budget);
    let fails =
        &mut |at: &[Run], _: &mut Int| reject!("claim", "the body is false at {}", first(at));
    let result = counterexamples(context.statement, &board, stride).each(machine, consult, fails);
    result.map_err(|error| {
        error.at(&free
            .iter()
            .map(|var| machine.values[*var])
            .collect::<Vec<_>>())
    })
}

/// Rule `consult`: the claim may ask only whether a marked position is P.
pub fn consult(
    board: &Board,
    op: Op,
    at: &[Run],
    length: &mut Int,
    budget: &Budget,
) -> Result<Int> {
    let mark = board.read(at, length, budget)?;
    ensure!(
        op == Op::P && mark != 0,
        "consult",
        "the table lacks the value asked of {}",
        first(at)
    );
    Ok((mark == P).into())
}

fn first(tuple: &[Run]) -> String {
    show(&tuple.iter().map(|run| run.0).collect::<Vec<_>>())
}

/// The followers of the current position that a move gives.
pub fn followers(context: &Context, rule: &Move, stride: Int) -> Result<Sweep> {
    let [tuple] = &rule.parts[..] else {
        reject!("large-table", "the game has a move to a sum")
    };
    let after = Obligations::new(context)?.at(&context.statement.game.position, tuple)?;
    Ok(Sweep {
        ranges: rule.ranges.clone(),
        stride,
        before: rule.condition.clone(),
        tuple: tuple.clone(),
        after,
    })
}

/// Rule `template`: the positions from which its move, with its choices, is legal and leads to the current position.
pub fn starts(context: &mut Context, template: &Template) -> Result<Sweep> {
    let (game, scope, mut ranges) = (&context.statement.game, &mut context.scope, Vec::new());
    let rule = game.rule(template.rule)?;
    ensure!(
        template.ranges.len() <= 64,
        "size-limit",
        "a template has more than 64 ranges"
    );
    scope.show(&game.coordinates)?;
    for [name, low, high] in &template.ranges {
        let terms = vec![scope.term(low)?, scope.term(high)?];
        ranges.push(Range {
            var: scope.bind(name)?,
            domain: Domain::Between,
            terms,
        });
    }
    let tuple = scope.tuple(&template.from, game.coordinates.len())?;
    let values = [
        tuple.clone(),
        scope.tuple(&template.choices, rule.ranges.len())?,
    ]
    .concat();
    let vars = |ranges: &[Range]| {
        [
            game.coordinates.clone(),
            ranges.iter().map(|range| range.var).collect(),
        ]
        .concat()
    };
    scope.hide(&vars(&ranges));
    let played = |expr: &Expr| expr.substitute(&vars(&rule.ranges), &values);
    let chosen = rule
        .ranges
        .iter()
        .map(|range| range.contains(&Expr::var(range.var)));
    let legal = [game.position.clone()]
        .into_iter()
        .chain(chosen)
        .chain([rule.condition.clone()]);
    let arrives = |(term, var): (&Expr, &Var)| fold(played(term).equals(&Expr::var(*var)));
    let after = and(legal
        .map(|test| played(&test))
        .chain(rule.parts[0].iter().zip(&game.coordinates).map(arrives)));
    let after = Obligations::new(context)?.charged(after)?;
    Ok(Sweep {
        ranges,
        stride: template.stride.get().into(),
        before: Expr::truth(true),
        tuple,
        after,
    })
}

/// The positions in the box that the claim covers and at which its body is false.
pub fn counterexamples(
    Statement {
        claim,
        free,
        covers,
        ..
    }: &Statement,
    board: &Board,
    stride: Int,
) -> Sweep {
    let ends = |axis: usize| vec![Expr::num(0), Expr::num(board.sides[axis] - 1)];
    let range = |axis: &usize| {
        Some(Range {
            var: *free.get(*axis)?,
            domain: Domain::Between,
            terms: ends(*axis),
        })
    };
    let (ranges, tuple) = (
        board.axes.iter().filter_map(range).collect(),
        Expr::vars(free),
    );
    Sweep {
        ranges,
        stride,
        before: covers.clone(),
        tuple,
        after: !claim.body.clone(),
    }
}

//! Small values of the parameters, and the residue classes among them on which something holds.

use crate::conjecture::{ForClause, same};
use mexcert_guessing::Instance;
use mexcert_problem::{Fuel, Problem, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck::cover;
use mexcheck::language::{Expr, Op};
use mexcheck::obligation::and;

const MAX_MODULUS: Int = 4;
/// A class needs so many of the sampled values, unless it has them all.
const MIN_MEMBERS: usize = 3;
/// Fuel for listing the samples.
const LISTING: u64 = 50_000_000;

/// Some values of the parameters.
#[derive(Clone)]
pub(crate) struct Class {
    pub for_clause: ForClause,
    /// The indices of the samples in it.
    pub members: Vec<usize>,
    /// Its samples have only one value of the parameter that defines it, so they say nothing of the class.
    pub needs_proof: bool,
}

/// Up to so many of the least parameter values that the claim ranges over.
pub(crate) fn samples(problem: &Problem, wanted: usize) -> Result<Vec<Vec<Int>>, Stop> {
    let (statement, mut fuel, mut found) =
        (&problem.statement, Fuel::new(LISTING, None), Vec::new());
    let is_free = |var: &&usize| {
        problem
            .text
            .set
            .iter()
            .all(|(name, _)| *name != statement.scope.names[**var])
    };
    for bound in (0..64).map(|bits| 1 << bits) {
        let free = statement.game.params.iter().filter(is_free);
        let small = and(free.map(|var| Expr::var(*var).at_most(&Expr::num(bound))));
        let listed = Instance::new(problem, &[]).evaluate(&mut fuel, |machine| {
            let (mut tuples, condition) = (Vec::new(), and([small, statement.admits.clone()]));
            cover::each(
                machine,
                &statement.game.params,
                &condition,
                &mut |_, tuple| {
                    tuples.push(tuple.to_vec());
                    Ok(())
                },
            )?;
            Ok(tuples)
        });
        match listed {
            Err(Stop::OutOfFuel) => break,
            // Where there are few values, the look for more goes out to numbers that the conditions were not meant for.
            Err(Stop::Game(error)) if error.rule() == "overflow" && !found.is_empty() => break,
            listed => found = listed?,
        }
        if found.len() >= wanted || problem.text.set.len() == statement.game.params.len() {
            break;
        }
    }
    found.sort_by_key(|tuple| (tuple.iter().max().copied(), tuple.clone()));
    found.truncate(wanted);
    Ok(found)
}

/// Whether the checker can list the parameter values that the claim ranges over, and finds just these.
pub(crate) fn is_only_value(problem: &Problem, params: &[Int]) -> bool {
    let statement = &problem.statement;
    let mut is_only = true;
    let listed = Instance::new(problem, &[]).evaluate(&mut Fuel::new(LISTING, None), |machine| {
        cover::each(
            machine,
            &statement.game.params,
            &statement.admits,
            &mut |_, tuple| {
                is_only &= tuple == params;
                Ok(())
            },
        )
    });
    listed.is_ok() && is_only
}

/// The classes, largest first: all values, the residue classes of each parameter that varies, and these without their
/// least value, which is often an exception.
pub(crate) fn classes(problem: &Problem, samples: &[Vec<Int>]) -> Vec<Class> {
    let fixed = ForClause::fixed(problem);
    let mut classes = vec![Class {
        for_clause: fixed.clone(),
        members: (0..samples.len()).collect(),
        needs_proof: false,
    }];
    for (index, (var, name)) in problem
        .statement
        .game
        .params
        .iter()
        .zip(problem.param_names())
        .enumerate()
    {
        for (modulus, residue) in
            (1..=MAX_MODULUS).flat_map(|modulus| (0..modulus).map(move |rest| (modulus, rest)))
        {
            let (mut for_clause, value) = (fixed.clone(), |sample: &usize| samples[*sample][index]);
            let mut members: Vec<usize> = (0..samples.len())
                .filter(|i| value(i) % modulus == residue)
                .collect();
            let is_one_value = |members: &[usize]| {
                members
                    .iter()
                    .all(|member| value(member) == value(&members[0]))
            };
            if modulus > 1 {
                let rest = Expr::op(Op::Mod, [Expr::var(*var), Expr::num(modulus)]);
                for_clause.condition = and([for_clause.condition, same(rest, Expr::num(residue))]);
                for_clause.suffix += &format!("_{name}_{residue}_mod_{modulus}");
            }
            classes.push(Class {
                for_clause: for_clause.clone(),
                members: members.clone(),
                needs_proof: is_one_value(&members),
            });
            let least = members.iter().map(value).min();
            members.retain(|sample| Some(value(sample)) > least);
            if let Some(next) = members.iter().map(value).min() {
                for_clause.condition = and([
                    for_clause.condition,
                    Expr::num(next).at_most(&Expr::var(*var)),
                ]);
                for_clause.suffix += &format!("_{name}_from_{next}");
                classes.push(Class {
                    for_clause,
                    needs_proof: is_one_value(&members),
                    members,
                });
            }
        }
    }
    classes.retain(|class| class.members.len() >= MIN_MEMBERS.min(samples.len()));
    classes.sort_by_key(|class| std::cmp::Reverse(class.members.len()));
    classes
}

//! Small values of the parameters, and the residue classes among them on which something holds.

use crate::conjecture::ForClause;
use mexcert_guessing::Instance;
use mexcert_problem::{Fuel, Problem, Question, Stop, budget};
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::error::{Error, Fault};
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::fold::and;
use mexcheck_language::listing::Listing;
use mexcheck_language::tree::{Condition, Term, Var};
use std::cmp::Reverse;

const MAX_MODULUS: Int = 4;
/// A class needs so many of the sampled values, unless it has them all.
const MIN_MEMBERS: usize = 3;
/// Fuel for listing the samples, and steps for seeing that there is only one.
const LISTING_FUEL: u64 = 50_000_000;
const LISTING_WORK: u64 = 12_500_000;

/// Some values of the parameters.
#[derive(Clone)]
pub(crate) struct Class {
    pub for_clause: ForClause,
    /// The indices of the samples in it.
    pub members: Vec<usize>,
    /// Its samples have only one value of the parameter that defines it, so they say nothing of the class.
    pub needs_proof: bool,
}

/// One parameter, with its value in each sample.
struct Param<'a> {
    term: Term,
    name: &'a str,
    values: Vec<Int>,
}

/// Up to so many of the least parameter values that the claim ranges over.
pub(crate) fn samples(problem: &Problem, wanted: usize) -> Result<Vec<Vec<Int>>, Stop> {
    let statement = &problem.statement;
    let is_set = |var: &Var| {
        let mut set = problem.text.set.iter();
        set.any(|(name, _)| name == statement.scope.name(*var))
    };
    let mut unset = statement.game.params.clone();
    unset.retain(|var| !is_set(var));

    let instance = Instance::new(problem, &[]);
    let mut fuel = Fuel::unlimited();
    let mut found = fuel.share(LISTING_FUEL, |fuel| {
        let mut found = Vec::new();
        for bits in 0..64 {
            let bound = Term::number(1 << bits);
            let small = and(unset.iter().map(|var| Term::var(*var).at_most(&bound)));
            let condition = and([small, statement.admits.clone()]);
            let list =
                |evaluator: &mut Evaluator| all(evaluator, &statement.game.params, &condition);
            match instance.evaluate(fuel, list) {
                Err(Stop::OutOfFuel) => break,
                // Where there are few values, the look for more goes out to numbers that the conditions were not meant for.
                Err(stop) if is_overflow(&stop) && !found.is_empty() => break,
                listed => found = listed?,
            }
            if found.len() >= wanted || unset.is_empty() {
                break;
            }
        }
        Ok::<_, Stop>(found)
    })?;
    found.sort_by_key(|tuple| (tuple.iter().max().copied(), tuple.clone()));
    found.truncate(wanted);
    Ok(found)
}

fn all(
    evaluator: &mut Evaluator,
    vars: &[Var],
    condition: &Condition,
) -> Result<Vec<Vec<Int>>, Error> {
    let mut listing = Listing::new(evaluator, vars, condition);
    let mut tuples = Vec::new();
    while let Some(tuple) = listing.next(evaluator)? {
        tuples.push(tuple);
    }
    Ok(tuples)
}

fn is_overflow(stop: &Stop) -> bool {
    let Stop::Game(error) = stop else {
        return false;
    };
    matches!(
        error.cause().map(Error::fault),
        Some(Fault::Overflow { .. })
    )
}

/// Whether the checker can list the parameter values that the claim ranges over, and finds just these.
pub(crate) fn is_only_value(Question { parameters, .. }: &Question, params: &[Int]) -> bool {
    let budget = budget(LISTING_WORK);
    let listed = all(
        &mut Evaluator::new(&budget),
        &parameters.vars,
        &parameters.admits,
    );
    listed.is_ok_and(|tuples| tuples.iter().all(|tuple| tuple == params))
}

/// The classes, largest first: all values, the residue classes of each parameter that varies, and these without their
/// least value, which is often an exception.
pub(crate) fn classes(problem: &Problem, samples: &[Vec<Int>]) -> Vec<Class> {
    let everything = Class {
        for_clause: ForClause::fixed(problem),
        members: (0..samples.len()).collect(),
        needs_proof: false,
    };
    let mut classes = vec![everything.clone()];
    for (place, name) in problem.param_names().into_iter().enumerate() {
        let param = Param {
            term: Term::var(problem.statement.game.params[place]),
            name,
            values: samples.iter().map(|sample| sample[place]).collect(),
        };
        for modulus in 1..=MAX_MODULUS {
            for residue in 0..modulus {
                let class = param.residue_class(&everything, modulus, residue);
                let rest = param.without_least(&class);
                classes.push(class);
                classes.extend(rest);
            }
        }
    }
    classes.retain(|class| class.members.len() >= MIN_MEMBERS.min(samples.len()));
    classes.sort_by_key(|class| Reverse(class.members.len()));
    classes
}

impl Param<'_> {
    fn residue_class(&self, within: &Class, modulus: Int, residue: Int) -> Class {
        let mut for_clause = within.for_clause.clone();
        if modulus > 1 {
            let remainder = Term::binary(Binary::Mod, self.term.clone(), Term::number(modulus));
            let suffix = format!("_{}_{residue}_mod_{modulus}", self.name);
            for_clause = for_clause.and(remainder.equals(&Term::number(residue)), &suffix);
        }
        self.class(for_clause, within, |value| value % modulus == residue)
    }

    fn without_least(&self, within: &Class) -> Option<Class> {
        let values = within.members.iter().map(|member| self.values[*member]);
        let least = values.clone().min()?;
        let next = values.filter(|value| *value > least).min()?;
        let suffix = format!("_{}_from_{next}", self.name);
        let for_clause = within
            .for_clause
            .and(Term::number(next).at_most(&self.term), &suffix);
        Some(self.class(for_clause, within, |value| value >= next))
    }

    fn class(&self, for_clause: ForClause, within: &Class, has: impl Fn(Int) -> bool) -> Class {
        let mut members = within.members.clone();
        members.retain(|member| has(self.values[*member]));
        let is_like_first = |member: &usize| self.values[*member] == self.values[members[0]];
        Class {
            for_clause,
            needs_proof: members.iter().all(is_like_first),
            members,
        }
    }
}

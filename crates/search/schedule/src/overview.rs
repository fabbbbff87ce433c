//! The first few parameter values and positions that a claim covers, so that a reader can see what it is about.

use crate::listing::{Lister, Tuples};
use mexcert_notation::show_values;
use mexcert_problem::formulas::parts;
use mexcert_problem::{Deadline, Host, Question};
use mexcheck::certificate::Example;
use mexcheck::json::ints;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{ConditionKind, Part, Term, TermKind};
use mexcheck_language::tuple::show;
use mexcheck_language::walk::Walk;
use std::fmt;

/// So many parameter values are named, and so many positions.
const NAMED: usize = 3;
/// The steps for finding each of the two lists.
const WORK: u64 = 150_000;

/// It displays as `k = 1, 2, 3, ...; at k = 1, positions (0), (1), (2), ...`.
#[derive(Clone, Debug)]
pub struct Overview {
    names: Vec<String>,
    params: Few,
    /// The parameter values at which the positions are listed.
    listed_at: Vec<Int>,
    positions: Positions,
}

#[derive(Clone, Debug)]
enum Positions {
    /// The claim speaks of a current position, which runs through these.
    Current(Few),
    Named,
    /// Some position that it consults has the variable of a quantifier or a fold in it.
    Quantified,
    /// It mentions neither P nor `grundy`.
    None,
}

#[derive(Clone, Debug)]
struct Few {
    tuples: Vec<Vec<Int>>,
    others: Others,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Others {
    None,
    Some,
    NotFound,
}

impl Overview {
    /// The `example` is that of the claim's certificate.
    pub fn new(question: &Question, example: &Example) -> Overview {
        // The steps are few, so the clock plays no part.
        let deadline = Deadline::never(&Host::plain());
        let listed_at = ints(&example.params);
        let params = if question.text.set.len() == listed_at.len() {
            Few {
                tuples: vec![listed_at.clone()],
                others: Others::None,
            }
        } else {
            Few::new(
                Lister::of_params(&question.parameters, &deadline),
                &listed_at,
            )
        };
        Overview {
            names: question.parameters.names.clone(),
            params,
            positions: positions(question, example, &deadline),
            listed_at,
        }
    }
}

fn positions(question: &Question, example: &Example, deadline: &Deadline) -> Positions {
    let params = ints(&example.params);
    let Ok(problem) = question.problem_at(&params) else {
        return Positions::Named;
    };
    let Statement { game, claim, .. } = &problem.statement;
    if claim.is_about_all_positions {
        let lister = Lister::of_positions(&problem, &params, deadline);
        return Positions::Current(Few::new(lister, &ints(&example.position)));
    }
    let is_bound =
        |kind: &TermKind| matches!(kind, TermKind::Var(var) if !game.params.contains(var));
    let mut consulted = parts([claim.body.as_part()]).filter_map(consulted_position);
    if !claim.body.consults() {
        Positions::None
    } else if consulted.any(|position| position.iter().any(|term| term.has_term(is_bound))) {
        Positions::Quantified
    } else {
        Positions::Named
    }
}

fn consulted_position(part: Part<'_>) -> Option<&[Term]> {
    match part {
        Part::Term(term) => match term.kind() {
            TermKind::Grundy(position) => Some(position),
            _ => None,
        },
        Part::Condition(condition) => match condition.kind() {
            ConditionKind::P(position) => Some(position),
            _ => None,
        },
    }
}

impl Few {
    fn new(lister: Lister, example: &[Int]) -> Few {
        match lister.by_sum().least(NAMED + 1, WORK) {
            Ok(Tuples {
                mut tuples,
                complete,
            }) if !tuples.is_empty() => {
                let others = if tuples.len() > NAMED {
                    Others::Some
                } else if complete {
                    Others::None
                } else {
                    Others::NotFound
                };
                tuples.truncate(NAMED);
                Few { tuples, others }
            }
            _ => Few {
                tuples: vec![example.to_vec()],
                others: Others::NotFound,
            },
        }
    }

    fn text(&self, show: impl Fn(&[Int]) -> String) -> String {
        let shown: Vec<_> = self.tuples.iter().map(|tuple| show(tuple)).collect();
        let ending = match self.others {
            Others::None => " only",
            Others::Some => ", ...",
            Others::NotFound => " and perhaps more",
        };
        shown.join(", ") + ending
    }

    fn is_single(&self) -> bool {
        self.tuples.len() == 1 && self.others == Others::None
    }
}

impl fmt::Display for Overview {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.names[..] {
            [] => {}
            [name] => write!(f, "{name} = {}; ", self.params.text(|k| k[0].to_string()))?,
            names => write!(f, "({}) = {}; ", names.join(", "), self.params.text(show))?,
        }
        let positions = match &self.positions {
            Positions::Current(positions) => positions,
            Positions::Named => return f.write_str("only the positions that the claim names"),
            Positions::Quantified => {
                return f.write_str("the positions that the claim's own variables run through");
            }
            Positions::None => return f.write_str("a fact about numbers, and no position"),
        };
        if !self.params.is_single() {
            let values = self.names.iter().zip(self.listed_at.iter().copied());
            write!(f, "at {}, ", show_values(values, " and "))?;
        }
        let plural = if positions.tuples.len() > 1 { "s" } else { "" };
        write!(f, "position{plural} {}", positions.text(show))
    }
}

//! The first few parameter values and positions that a claim covers, so that a reader can see what it is about.

use crate::listing::{Lister, Tuples};
use mexcert_notation::show_values;
use mexcert_problem::{Deadline, Host, Question};
use mexcheck::certificate::Example;
use mexcheck::json::ints;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tuple::show;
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
    /// There are none if the claim is only about the positions that it names.
    positions: Option<Few>,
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

fn positions(question: &Question, example: &Example, deadline: &Deadline) -> Option<Few> {
    let params = ints(&example.params);
    let problem = question.problem_at(&params).ok()?;
    let lister = Lister::of_positions(&problem, &params, deadline);
    problem
        .statement
        .claim
        .is_about_all_positions
        .then(|| Few::new(lister, &ints(&example.position)))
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
        let Some(positions) = &self.positions else {
            return f.write_str("only the positions that the claim names");
        };
        if !self.params.is_single() {
            let values = self.names.iter().zip(self.listed_at.iter().copied());
            write!(f, "at {}, ", show_values(values, " and "))?;
        }
        let plural = if positions.tuples.len() > 1 { "s" } else { "" };
        write!(f, "position{plural} {}", positions.text(show))
    }
}

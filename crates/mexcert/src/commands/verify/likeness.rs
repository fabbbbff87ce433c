//! Whether a certificate is about a claim of the game file, narrowing aside.
//!
//! Statements are compared as trees. A game on lists has trees only at given lengths, so the claim is read at each of
//! the lengths that the certificate speaks of:
//!
//! - If its narrowing sets them, it speaks of those alone. It then proves nothing at other lengths, because a
//!   narrowing has to be matched too.
//! - If it leaves some open, the checker has seen to it that a proof has a case for all values that the claim ranges
//!   over. So the two say the same if they range over the same values, and have the same trees in each case. A general
//!   case has the trees in which those lists are codes.

use super::shape::{Shape, parameter_shape};
use crate::commands::selection::Instance;
use mexcert_problem::Question;
use mexcert_schedule::Values;
use mexcheck::Verified;
use mexcheck::json::ints;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::statement::{Narrowing, Parameters, Statement};
use mexcheck_language::syntax::Grammar;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

/// The claims that need a proof.
pub struct Wanted<'a>(Vec<WantedClaim<'a>>);

/// In rising order of likeness.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    OtherRules,
    OtherClaim,
    Same,
}

/// The instances of a sweep share it.
struct WantedClaim<'a> {
    name: &'a str,
    source: String,
    /// The lowest grammar that it is in.
    grammar: Grammar,
    /// The parameters that the lengths of its lists depend on.
    length_params: Vec<String>,
    /// Which parameter values it ranges over, at any lengths.
    parameter_shape: Option<String>,
    /// Its shape in each reading so far. There is none where it is an error.
    shapes: Mutex<BTreeMap<Reading, Option<Arc<Shape>>>>,
}

/// What the trees of a text depend on.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Reading {
    grammar: Grammar,
    lengths: Values,
}

impl<'a> Wanted<'a> {
    /// The instances of one claim have to come one after another.
    pub fn new(instances: &'a [Instance]) -> Wanted<'a> {
        let by_claim = instances.chunk_by(|a, b| a.question.claim == b.question.claim);
        let claims = by_claim.map(|sweep| WantedClaim::new(&sweep[0].question));
        Wanted(claims.collect())
    }

    /// How like each claim the certificate's statement is, with the name of the claim.
    pub(super) fn compare(&self, verified: &Verified) -> Vec<(&'a str, Likeness)> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let likenesses = if verified.stated().parameters().open_lengths.is_empty() {
            let set = verified.certificate().statement.narrowing().set;
            self.compare_at(verified.statement(), &set)
        } else {
            self.compare_each_case(verified)
        };
        let names = self.0.iter().map(|claim| claim.name);
        names.zip(likenesses).collect()
    }

    fn compare_each_case(&self, verified: &Verified) -> Vec<Likeness> {
        let text = &verified.certificate().statement;
        let ranges_over = unnarrowed(&text.joined(), verified.stated().grammar())
            .map(|parameters| parameter_shape(&parameters));
        let mut likenesses = Vec::new();
        for claim in &self.0 {
            let is_same = ranges_over.is_some() && ranges_over == claim.parameter_shape;
            likenesses.push(if is_same {
                Likeness::Same
            } else {
                Likeness::OtherClaim
            });
        }
        let names = &verified.stated().parameters().names;
        for case in &verified.certificate().cases {
            let Ok(statement) = verified.statement_of(case) else {
                return vec![Likeness::OtherRules; self.0.len()];
            };
            let values: Values = match &case.params {
                Some(params) => names.iter().cloned().zip(ints(params)).collect(),
                None => text.narrowing().set,
            };
            let in_this_case = self.compare_at(&statement, &values);
            for (so_far, likeness) in likenesses.iter_mut().zip(in_this_case) {
                *so_far = likeness.min(*so_far);
            }
        }
        likenesses
    }

    /// Compares a statement with each claim as it reads at these parameter values.
    fn compare_at(&self, statement: &Statement, values: &[(String, Int)]) -> Vec<Likeness> {
        let grammar = statement.scope.grammar();
        let shapes: Vec<Option<Arc<Shape>>> = self
            .0
            .iter()
            .map(|claim| claim.shape_at(grammar, values))
            .collect();
        let longest = shapes.iter().flatten().map(|shape| shape.length()).max();
        let own = Shape::cut_short(statement, longest.unwrap_or(0));
        let likeness = |shape: &Option<Arc<Shape>>| match shape.as_deref() {
            Some(shape) if own == *shape => Likeness::Same,
            Some(shape) if own.has_rules_of(shape) => Likeness::OtherClaim,
            _ => Likeness::OtherRules,
        };
        shapes.iter().map(likeness).collect()
    }
}

impl<'a> WantedClaim<'a> {
    fn new(question: &'a Question) -> WantedClaim<'a> {
        let source = question.text.joined();
        let parameters = unnarrowed(&source, question.grammar);
        let mut length_params = Vec::new();
        if let Some(parameters) = &parameters {
            for index in &parameters.open_lengths {
                length_params.push(parameters.names[*index].clone());
            }
        }
        WantedClaim {
            name: &question.claim,
            source,
            grammar: question.grammar,
            length_params,
            parameter_shape: parameters.as_ref().map(parameter_shape),
            shapes: Mutex::default(),
        }
    }

    /// There is none if the claim is an error at the values. A list whose length they leave open is a code.
    ///
    /// A later grammar gives a game file the same meaning in other trees, so that of the certificate is used if it can
    /// read the claim.
    fn shape_at(&self, grammar: Grammar, values: &[(String, Int)]) -> Option<Arc<Shape>> {
        let mut lengths = values.to_vec();
        lengths.retain(|(name, _)| self.length_params.contains(name));
        let reading = Reading {
            grammar: grammar.max(self.grammar),
            lengths,
        };
        let mut shapes = self
            .shapes
            .lock()
            .expect("no thread panics while it holds the shapes");
        let shape = shapes.entry(reading).or_insert_with_key(|reading| {
            let narrowing = Narrowing {
                set: reading.lengths.clone(),
                up_to: None,
            };
            let statement =
                Statement::with_codes(&self.source, reading.grammar, &narrowing).ok()?;
            Some(Arc::new(Shape::of(&statement)))
        });
        shape.clone()
    }
}

fn unnarrowed(source: &str, grammar: Grammar) -> Option<Parameters> {
    Parameters::new(source, grammar, &Narrowing::default()).ok()
}

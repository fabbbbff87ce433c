//! A tree of questions that tells the P-positions of a sample from the others, and the condition that it stands for.

use super::Sample;
use super::features::{ANSWERS, Count, Feature, Question};
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::fold::{and, not, or};
use mexcheck_language::tree::{Condition, Term};

/// A larger tree has learned its sample by heart.
const MAX_QUESTIONS: usize = 150;
const MAX_DEPTH: usize = 12;
const FUEL_PER_ANSWER: u64 = 3;

#[derive(PartialEq)]
pub enum Tree {
    IsP(bool),
    /// An answer that no position has given goes with the last branch.
    Ask {
        feature: usize,
        branches: Vec<Branch>,
    },
}

#[derive(PartialEq)]
pub struct Branch {
    answers: Vec<u8>,
    tree: Tree,
}

pub fn fit(sample: &Sample, features: &[Feature], fuel: &mut Fuel) -> Result<Option<Tree>, Stop> {
    let mut fitting = Fitting {
        is_p: &sample.is_p,
        features,
        questions: 0,
    };
    fitting.tree(&Vec::from_iter(0..sample.is_p.len()), 0, fuel)
}

struct Fitting<'f> {
    is_p: &'f [bool],
    features: &'f [Feature],
    questions: usize,
}

impl Fitting<'_> {
    fn tree(
        &mut self,
        rows: &[usize],
        depth: usize,
        fuel: &mut Fuel,
    ) -> Result<Option<Tree>, Stop> {
        let is_p = rows.first().is_some_and(|row| self.is_p[*row]);
        if rows.iter().all(|row| self.is_p[*row] == is_p) {
            return Ok(Some(Tree::IsP(is_p)));
        }
        self.questions += 1;
        if self.questions > MAX_QUESTIONS || depth == MAX_DEPTH {
            return Ok(None);
        }
        fuel.burn(FUEL_PER_ANSWER * (rows.len() * self.features.len()) as u64)?;
        let Some(feature) = self.most_telling(rows) else {
            return Ok(None);
        };
        let mut branches: Vec<Branch> = Vec::new();
        for answer in 0..ANSWERS as u8 {
            let mut part = rows.to_vec();
            part.retain(|row| self.features[feature].answers[*row] == answer);
            if part.is_empty() {
                continue;
            }
            let Some(tree) = self.tree(&part, depth + 1, fuel)? else {
                return Ok(None);
            };
            let answers = vec![answer];
            match branches.iter_mut().find(|branch| branch.tree == tree) {
                Some(same) => same.answers.push(answer),
                None => branches.push(Branch { answers, tree }),
            }
        }
        branches.sort_by_key(|branch| branch.answers.len());
        Ok(Some(Tree::Ask { feature, branches }))
    }

    /// The first of those that tell the most about the outcome, for the number of branches that they make.
    fn most_telling(&self, rows: &[usize]) -> Option<usize> {
        let mut best: Option<(f64, usize)> = None;
        for (index, feature) in self.features.iter().enumerate() {
            let mut counts = [[0; 2]; ANSWERS];
            let mut total = [0; 2];
            for &row in rows {
                counts[usize::from(feature.answers[row])][usize::from(self.is_p[row])] += 1;
                total[usize::from(self.is_p[row])] += 1;
            }
            let branches = counts.iter().filter(|count| **count != [0, 0]).count();
            let gain = entropy(total) - counts.map(entropy).iter().sum::<f64>();
            let score = gain / (branches as f64).ln();
            if branches > 1 && best.is_none_or(|(highest, _)| score > highest + 1e-6) {
                best = Some((score, index));
            }
        }
        best.map(|(_, index)| index)
    }
}

fn entropy([n, p]: Count) -> f64 {
    let weighted = |count: u32| f64::from(count) * f64::from(count.max(1)).ln();
    weighted(n + p) - weighted(n) - weighted(p)
}

impl Tree {
    /// `form` gives the term for the factors of a feature.
    pub fn condition(&self, features: &[Feature], form: &dyn Fn(&[Int]) -> Term) -> Condition {
        let (feature, branches) = match self {
            Tree::IsP(is_p) => return Condition::truth(*is_p),
            Tree::Ask { feature, branches } => (&features[*feature], branches),
        };
        let term = form(&feature.factors);
        let mut otherwise = None;
        for Branch { answers, tree } in branches.iter().rev() {
            let test = or(answers.iter().map(|answer| gives(feature, &term, *answer)));
            let then = tree.condition(features, form);
            otherwise = Some(match otherwise {
                Some(otherwise) => choice(test, then, otherwise),
                None => then,
            });
        }
        otherwise.unwrap_or(Condition::truth(false))
    }
}

/// That the feature, whose form is the term, gives this answer.
fn gives(feature: &Feature, term: &Term, answer: u8) -> Condition {
    match feature.question {
        Question::Residue(modulus) => {
            let residue = Term::binary(Binary::Mod, term.clone(), Term::number(modulus));
            residue.equals(&Term::number(answer.into()))
        }
        Question::AtLeast(bound) if answer == 1 => Term::number(bound).at_most(term),
        Question::AtLeast(bound) => term.at_most(&Term::number(bound - 1)),
        Question::Nearness => unreachable!("a tree asks for comparisons instead"),
    }
}

fn choice(test: Condition, yes: Condition, no: Condition) -> Condition {
    match (yes.as_truth(), no.as_truth()) {
        (Some(true), _) => or([test, no]),
        (Some(false), _) => and([not(test), no]),
        (_, Some(true)) => or([not(test), yes]),
        (_, Some(false)) => and([test, yes]),
        _ => Condition::if_else(test, yes, no),
    }
}

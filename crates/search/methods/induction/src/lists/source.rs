//! A **source** gives the heap to play in. It is a lemma which says that some index has a property, such as a member that
//! can be lowered to give a nim-sum any smaller value.

use crate::derivation::Instance;
use crate::lemma::Maker;
use crate::list_terms::fold::{Fold, Operation, as_entry, folds_in, free_vars};
use mexcheck::evidence::invariant::{InvariantTrees, ValueFormula};
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::code::{code, entry};
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::tree::{Condition, ConditionKind, Term, Var};
use mexcheck_language::walk::Walk;

pub struct Source {
    pub fold: Fold,
    pub kind: SourceKind,
    /// The index, or the list, that it gives.
    pub found: Var,
}

pub enum SourceKind {
    /// The member can be lowered to `lowered`, and then the nim-sum is the target.
    Lowers { target: Term, lowered: Var },
    /// The member is not 0.
    Nonzero,
    /// The member is the least or the greatest.
    Attained,
    /// It gives a list with no greater entries, whose sum is the target.
    Part { target: Term },
}

pub fn xor(a: Term, b: Term) -> Term {
    Term::binary(Binary::Xor, a, b)
}

/// One or more for each fold of the current position, in the formula and then in the measure.
pub fn sources(maker: &mut Maker, invariant: &InvariantTrees, smaller: Var) -> Vec<Source> {
    let game = &maker.statement.game;
    let formula = match &invariant.formula {
        ValueFormula::P(is_p) => is_p.as_part(),
        ValueFormula::Grundy(value) => value.as_part(),
    };
    let measure = invariant.measure.iter().map(Walk::as_part);
    let mut sources = Vec::new();
    for fold in folds_in(measure.chain([formula]), maker.scope) {
        let mut free = free_vars(fold.term().as_part());
        free.retain(|var| !game.params.contains(var) && !game.coordinates.contains(var));
        if !free.is_empty() {
            continue;
        }
        let mut kinds = Vec::new();
        for target in targets(&fold, &invariant.formula, smaller) {
            let is_plain_sum = fold.reads_one_heap() && as_entry(&fold.member).is_some();
            match fold.operation {
                Operation::Xor => {
                    let lowered = maker.scope.fresh("v");
                    kinds.push(SourceKind::Lowers { target, lowered });
                }
                Operation::Sum if is_plain_sum && fold.low.as_number() == Some(1) => {
                    kinds.push(SourceKind::Part { target });
                }
                _ => {}
            }
        }
        kinds.push(match fold.operation {
            Operation::Min | Operation::Max => SourceKind::Attained,
            _ => SourceKind::Nonzero,
        });
        for kind in kinds {
            let found = maker.scope.fresh("j");
            sources.push(Source {
                fold: fold.clone(),
                kind,
                found,
            });
        }
    }
    sources
}

/// The values that a move may have to give the fold.
fn targets(fold: &Fold, formula: &ValueFormula, smaller: Var) -> Vec<Term> {
    let smaller = Term::var(smaller);
    let is_fold = |term: &Term| *term == fold.term();
    match formula {
        ValueFormula::Grundy(value) if is_fold(value) => vec![smaller],
        ValueFormula::Grundy(value) if fold.operation == Operation::Xor => {
            vec![xor(xor(fold.term(), value.clone()), smaller)]
        }
        ValueFormula::Grundy(value) => vec![fold.term() - value.clone() + smaller],
        ValueFormula::P(is_p) => {
            let mut targets = vec![Term::number(0), Term::number(1)];
            if let Some([a, b]) = as_equation(is_p).filter(|_| fold.operation == Operation::Xor) {
                targets.push(if is_fold(a) {
                    b.clone()
                } else {
                    xor(xor(fold.term(), a.clone()), b.clone())
                });
            }
            targets.dedup();
            targets
        }
    }
}

impl Source {
    pub fn vars(&self) -> Vec<Var> {
        match self.kind {
            SourceKind::Lowers { lowered, .. } => vec![self.found, lowered],
            _ => vec![self.found],
        }
    }

    pub fn instance(&self, maker: &mut Maker) -> Instance {
        let (template, target) = match &self.kind {
            SourceKind::Lowers { target, .. } => ("lowers", Some(target)),
            SourceKind::Part { target } => ("part", Some(target)),
            SourceKind::Attained => ("attained", None),
            SourceKind::Nonzero if self.fold.operation == Operation::Exists => ("picked", None),
            SourceKind::Nonzero => ("nonzero", None),
        };
        let filling = maker.filling(&self.fold);
        if template == "nonzero" && self.fold.operation == Operation::Sum {
            // That is how a proof comes to know that the sum is not 0.
            maker.offer(&["at_least_each"], &filling);
        }
        let made = maker.make(template, &filling);
        let mut arguments = Term::vars(&made.context);
        arguments.extend([Term::var(self.fold.list), self.fold.high.clone()]);
        arguments.extend(target.cloned());
        Instance::OfLemma {
            name: made.name,
            arguments,
            witnesses: self.vars(),
        }
    }

    /// All that the lemma might give at the evaluator's position.
    pub fn answers(&self, evaluator: &mut Evaluator) -> Option<Vec<Vec<Int>>> {
        let Fold {
            low, high, list, ..
        } = &self.fold;
        let whole = evaluator.value(&self.fold.term()).ok()?;
        let indices = evaluator.value(low).ok()?..=evaluator.value(high).ok()?;
        let mut answers = Vec::new();
        if let SourceKind::Part { target } = &self.kind {
            let target = evaluator
                .value(target)
                .ok()
                .filter(|target| (0..=whole).contains(target))?;
            let list = evaluator.value(&Term::var(*list)).ok()?;
            let entries: Vec<Int> = indices.map(|index| entry(list, index)).collect();
            for start in 0..entries.len().max(1) {
                answers.push(vec![code(&part_with_sum(&entries, target, start))?]);
            }
            return Some(answers);
        }
        for index in indices {
            let member = self.fold.member_of(&Term::var(*list), &Term::number(index));
            let member = evaluator.value(&member).ok()?;
            match &self.kind {
                SourceKind::Lowers { target, .. } => {
                    let target = evaluator
                        .value(target)
                        .ok()
                        .filter(|target| *target < whole)?;
                    let lowered = member ^ whole ^ target;
                    answers.extend((0..member).contains(&lowered).then(|| vec![index, lowered]));
                }
                SourceKind::Attained => answers.extend((member == whole).then(|| vec![index])),
                _ => answers.extend((member != 0 && whole != 0).then(|| vec![index])),
            }
        }
        Some(answers)
    }
}

/// Keeps as much as the sum allows of each entry in turn, from this one round.
fn part_with_sum(entries: &[Int], mut sum: Int, start: usize) -> Vec<Int> {
    let mut part = entries.to_vec();
    for place in (start..entries.len()).chain(0..start.min(entries.len())) {
        part[place] = part[place].min(sum);
        sum -= part[place];
    }
    part
}

pub fn as_equation(condition: &Condition) -> Option<[&Term; 2]> {
    match condition.kind() {
        ConditionKind::Equal(a, b) => Some([a, b]),
        _ => None,
    }
}

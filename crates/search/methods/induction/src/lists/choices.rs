//! The terms that the choices of a winning move may be. They are short, and built on what the sources give.

use super::source::{Source, SourceKind, as_equation, xor};
use crate::lemma::Maker;
use crate::list_terms::replacement::{Change, Replacement, code_over};
use mexcert_problem::formulas::terms;
use mexcheck::evidence::invariant::{InvariantTrees, ValueFormula};
use mexcheck_language::game::Game;
use mexcheck_language::meaning::entry_of_code;
use mexcheck_language::tree::{Term, Var};
use mexcheck_language::walk::Walk;

/// The terms that a choice of a number may be, simplest first.
pub fn numbers(
    game: &Game,
    invariant: &InvariantTrees,
    sources: &[Source],
    smaller: Var,
) -> Vec<Term> {
    let one = || Term::number(1);
    let mut first = Vec::new();
    let mut later = Term::numbers(&[0, 1, 2]);
    for source in sources {
        let index = Term::var(source.found);
        let heap = entry_of_code(Term::var(source.fold.list), index.clone());
        let member = source.fold.member_of(&Term::var(source.fold.list), &index);
        match &source.kind {
            SourceKind::Part { .. } => continue,
            SourceKind::Lowers { lowered, .. } => {
                let lowered = Term::var(*lowered);
                let taken = member - lowered.clone();
                first.extend([lowered.clone(), taken.clone()]);
                later.extend([
                    heap.clone() - taken,
                    one() - lowered.clone(),
                    lowered.clone() + one(),
                ]);
                later.extend([
                    heap.clone() - lowered.clone(),
                    index.clone() - lowered.clone(),
                ]);
                later.push(source.fold.high.clone() + one() - lowered);
            }
            _ => later.extend([member.clone(), heap.clone() - member]),
        }
        first.push(index.clone());
        later.extend([
            heap.clone(),
            heap - one(),
            index.clone() - one(),
            index + one(),
        ]);
    }
    let wanted = match &invariant.formula {
        ValueFormula::Grundy(value) => {
            later.extend([Term::var(smaller), value.clone() - Term::var(smaller)]);
            Some([value.clone(), Term::var(smaller)])
        }
        ValueFormula::P(is_p) => as_equation(is_p).map(|sides| sides.map(Term::clone)),
    };
    if let Some([now, then]) = wanted {
        later.extend([now.clone(), now.clone() - then.clone()]);
        let lists = game.coded_lists();
        for coordinate in &game.coordinates {
            if lists.iter().all(|(list, _)| list != coordinate) {
                let lowered = xor(xor(Term::var(*coordinate), now.clone()), then.clone());
                later.extend([lowered.clone(), Term::var(*coordinate) - lowered]);
            }
        }
    }
    later.extend(Term::vars(&game.params));
    let mut numbers = Vec::new();
    for term in [first, later].concat() {
        if !numbers.contains(&term) {
            numbers.push(term);
        }
    }
    numbers
}

/// The terms that a choice of a list may be.
pub fn lists(maker: &mut Maker, sources: &[Source], numbers: &[Term]) -> Vec<Term> {
    let mut lists = Vec::new();
    for Source { fold, kind, found } in sources {
        if let SourceKind::Part { .. } = kind {
            lists.push(Term::var(*found));
            continue;
        }
        let game = &maker.statement.game;
        let Some((_, length)) = game
            .coded_lists()
            .into_iter()
            .find(|(list, _)| *list == fold.list)
        else {
            continue;
        };
        let index = maker.scope.fresh("i");
        // Each heap may also lose what the member makes of it.
        let heap = entry_of_code(Term::var(fold.list), Term::var(index));
        let member = fold.member_of(&Term::var(fold.list), &Term::var(index));
        for part in terms([member.as_part()])
            .filter(|part| part.mentions(&[fold.list]) && part.mentions(&[index]))
        {
            lists.push(code_over(index, length, heap.clone() - part.clone()));
        }
        for entry in numbers {
            let change = Change {
                place: Term::var(*found),
                entry: entry.clone(),
            };
            let replacement = Replacement {
                length: length.clone(),
                index,
                value: index,
                changes: vec![change],
            };
            lists.push(replacement.applied_to(&Term::var(fold.list)));
        }
    }
    lists
}

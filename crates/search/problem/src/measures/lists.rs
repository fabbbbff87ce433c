//! The measures for a game whose lists are held as codes.

use mexcheck_language::arithmetic::Binary;
use mexcheck_language::meaning::entry_of_code;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Range, Term, TermKind, Values};

/// The sum of all entries, and that sum with weights that rise or fall along each list. The variable of their
/// ranges has a number that the scope does not know.
pub fn over_lists(statement: &Statement) -> Vec<Vec<Term>> {
    let game = &statement.game;
    let index = statement.scope.names().len();
    let lists = game.coded_lists();
    let total = |weighted: &dyn Fn(Term, &Term) -> Term| {
        let mut parts = Vec::new();
        for coordinate in &game.coordinates {
            let own = Term::var(*coordinate);
            parts.push(match lists.iter().find(|(list, _)| list == coordinate) {
                None => own,
                Some((_, length)) => {
                    let values = Values::Between(Term::number(1), (*length).clone());
                    let member = weighted(entry_of_code(own, Term::var(index)), length);
                    Term::new(TermKind::Sum(Range { var: index, values }, member))
                }
            });
        }
        parts
            .into_iter()
            .reduce(|sum, part| sum + part)
            .unwrap_or(Term::number(0))
    };
    let plain = total(&|entry, _| entry);
    let rising = total(&|entry, _| Term::var(index) * entry);
    let falling =
        total(&|entry, length| (length.clone() + Term::number(1) - Term::var(index)) * entry);
    let heaps = total(&|entry, _| Term::binary(Binary::Min, entry, Term::number(1)));
    let mut measures = vec![
        vec![plain.clone()],
        vec![rising.clone()],
        vec![falling.clone()],
    ];
    measures.extend([heaps, rising, falling].map(|second| vec![plain.clone(), second]));
    measures
}

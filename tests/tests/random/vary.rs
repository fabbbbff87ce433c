//! Small changes to a puzzle, which leave it well formed and often change its verdict.

use crate::dice::Dice;
use crate::puzzle::{Move, Puzzle};
use crate::term::Term;
use crate::term::Term::{Form, Name, Number};

/// Operations that can stand in for each other.
const ALIKE: [&[&str]; 13] = [
    &["+", "-", "xor", "&", "|"],
    &["div", "mod", "*"],
    &["min", "max"],
    &["sum_of", "xor_of", "min_of", "max_of"],
    &["true", "false"],
    &["mex", "sum", "Xor", "Min", "Max"],
    &["valuation", "floor_sqrt", "gcd"],
    &["=", "!=", "<", "<=", ">", ">="],
    &["<=<", "<=<=", "<<", "<<="],
    &["iff", "implies"],
    &["exists", "all"],
    &["P", "N"],
    &[
        "isqrt",
        "popcount",
        "bit_length",
        "odd_part",
        "floor_phi",
        "fib",
        "abs",
        "neg",
    ],
];

pub fn slightly(dice: &mut Dice, original: &Puzzle) -> Puzzle {
    let mut puzzle = original.clone();
    while puzzle.stated().to_string() == original.stated().to_string() {
        puzzle = original.clone();
        change(dice, &mut puzzle);
    }
    puzzle
}

fn change(dice: &mut Dice, puzzle: &mut Puzzle) {
    let mut coordinates = puzzle.coordinates.clone();
    coordinates.retain(|name| !Name(*name).is_list());
    let needs_normal = puzzle.has_sums() || puzzle.body.has(&|term| term.head() == "grundy");
    let (rule, param) = (
        dice.below(puzzle.moves.len().max(1)),
        dice.below(puzzle.params.len().max(1)),
    );
    match dice.below(24) {
        0 if !needs_normal => puzzle.misere ^= true,
        1 if puzzle.by_move.is_empty() && puzzle.proof.is_empty() => puzzle.fails ^= true,
        2 => {
            puzzle.up_to = puzzle
                .up_to
                .filter(|_| dice.percent(70))
                .map(|bound| bound + dice.between(-1, 2))
        }
        3 => puzzle
            .set
            .retain_mut(|(_, value)| (*value += dice.between(-1, 1), dice.percent(70)).1),
        4 => puzzle.admits = Term::default(),
        5 => puzzle.domain = Term::default(),
        6 if !puzzle.params.is_empty() => puzzle.params[param].1 = Term::default(),
        7 if !puzzle.moves.is_empty() => drop(puzzle.moves.remove(rule)),
        8 | 9 => {
            let rule = one_more_move(dice, puzzle);
            puzzle.moves.push(rule);
        }
        10 if puzzle.octal.is_empty() => {
            let size = size(&dice.pick(&puzzle.current()));
            let hole = term!("(!= {size} {})", dice.between(0, 6));
            puzzle.position = term!("(and {} {hole})", puzzle.position);
        }
        11 if !puzzle.lets.is_empty() => {
            let index = dice.below(puzzle.lets.len());
            nudge(dice, &mut puzzle.lets[index].1, &coordinates);
        }
        12..15 if !puzzle.octal.is_empty() => {
            puzzle.octal.extend(dice.percent(30).then_some(0));
            let place = 1 + dice.below(puzzle.octal.len() - 1);
            puzzle.octal[place] ^= 1 << dice.below(if puzzle.misere { 2 } else { 3 });
        }
        12 if !puzzle.lengths.is_empty() => {
            let length = &mut puzzle.lengths[0].1;
            *length = term!("(+ {length} 1)");
        }
        15..18 => nudge(dice, &mut puzzle.body, &coordinates),
        _ => {
            let mut terms = puzzle.terms();
            let index = dice.below(terms.len());
            nudge(dice, terms[index], &coordinates);
        }
    }
}

/// A coordinate, or the sum of a list.
pub fn size(term: &Term) -> Term {
    match term.is_list() {
        true => term!("(sum_of {term})"),
        false => term.clone(),
    }
}

/// It may be from a single position. In a list it may be at a single place, which short lists lack.
fn one_more_move(dice: &mut Dice, puzzle: &Puzzle) -> Move {
    let (mut to, index) = (puzzle.current(), dice.below(puzzle.coordinates.len()));
    let (x, relation) = (to[index].clone(), dice.pick(&["=", "=", ">="]));
    let taken = dice.between(0, 3);
    let Some(length) = puzzle.length(x.name()) else {
        to[index] = term!("(- {x} {taken})");
        return Move::new(to, vec![], term!("({relation} {x} {})", dice.between(0, 9)));
    };
    to[index] = term!("(put {x} j (- (at {x} j) {taken}))");
    let condition = term!("({relation} j {})", dice.between(1, 4));
    Move::new(to, vec![term!("(<=<= 1 j {length})")], condition)
}

/// Changes one part of the term.
fn nudge(dice: &mut Dice, term: &mut Term, coordinates: &[char]) {
    let mut parts = 0;
    term.map(&mut |part| (parts += 1, part).1);
    let mut before = dice.below(parts);
    *term = term.map(&mut |part| {
        before = before.wrapping_sub(1);
        match part {
            _ if before != usize::MAX => part,
            Number(value) => Number(value + dice.pick(&[-1, 1, 1, 2])),
            Name(name) if coordinates.contains(&name) => match dice.below(4) {
                0 => Name(dice.pick(coordinates)),
                // The same value wherever it is defined.
                1 => term!(
                    "(+ {name} (* 0 (div 1 (abs (- {name} {})))))",
                    dice.between(0, 5)
                ),
                _ => term!("({} {name} 1)", dice.pick(&["+", "-"])),
            },
            Form(head, mut parts) if head == "sorted" => parts.remove(0),
            Name('X') if dice.percent(30) => term!("(sorted X)"),
            Form(head, parts) if head == "=" && parts[0].is_list() => Form("!=".into(), parts),
            // Lists take no other comparison, and no other range.
            Form(ref head, ref parts)
                if head.starts_with(['!', '<']) && parts.iter().any(Term::is_list) =>
            {
                part
            }
            Form(head, parts) => match ALIKE.iter().find(|alike| alike.contains(&head.as_str())) {
                Some(alike) => Form(dice.pick(alike).into(), parts),
                None if head == "and" && parts.len() > 1 => Form("or".into(), parts),
                None => Form(head, parts),
            },
            Name(_) => part,
        }
    });
}

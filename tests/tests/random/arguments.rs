//! Random games with true claims whose proofs need version 2: lemmas, digits, other numerations or symmetry.

use crate::dice::Dice;
use crate::puzzle::{Move, Puzzle};
use crate::term::Term::{Name, Number};
use crate::term::{Term, spaced};
use crate::theorems::{heap, on_heap, with_a_size};

pub fn any(dice: &mut Dice) -> Puzzle {
    let (mut puzzle, size) = with_a_size(dice);
    match dice.below(20) {
        0..4 => bound(dice, &mut puzzle, &size),
        4..7 => recurrence(dice, &mut puzzle, &size),
        7..9 => named_position(dice, &mut puzzle, &size),
        9..13 => recursion(dice, &mut puzzle, &size),
        13..15 => digits(dice, &mut puzzle),
        15..17 => root(dice, &mut puzzle),
        _ => wide(dice, &mut puzzle),
    }
    puzzle
}

/// No value exceeds the length of the longest play.
fn bound(dice: &mut Dice, puzzle: &mut Puzzle, size: &Term) {
    heap(puzzle, dice.below(9), 'x', size);
    let mut total = Name('x');
    if dice.percent(40) {
        *puzzle = Puzzle {
            coordinates: vec!['x', 'y'],
            moves: vec![],
            ..puzzle.clone()
        };
        for name in ['x', 'y'] {
            heap(puzzle, dice.below(9), name, size);
        }
        total = term!("(+ x y)");
    }
    if dice.percent(50) {
        // Squares leave no pattern for another method to find.
        let square = term!("(- x (* u u))");
        let range = term!("(<=<= 1 u x)");
        on_heap(puzzle, 'x', square, Some(range), Term::default());
    }
    puzzle.body = term!("(<= grundy (+ {total} {}))", dice.pick(&[0, 0, 1]));
}

/// With the moves a and b, the outcomes repeat after a + b.
fn recurrence(dice: &mut Dice, puzzle: &mut Puzzle, size: &Term) {
    let other = dice.between(1, 4);
    let range = term!("(in u {size} {other})");
    on_heap(puzzle, 'x', term!("(- x u)"), Some(range), Term::default());
    puzzle.body = match dice.below(3) {
        0 => term!("(iff P (P (+ x (+ {size} {other}))))"),
        1 => term!("(implies P (N (+ x {size})))"),
        _ => term!("(exists (from m (+ x 1)) (N m))"),
    };
}

fn named_position(dice: &mut Dice, puzzle: &mut Puzzle, size: &Term) {
    let kind = dice.below(9);
    heap(puzzle, kind, 'x', size);
    let at = term!("(* {} {size})", dice.between(1, 2));
    on_heap(puzzle, 'x', Number(0), None, term!("(= x {at})"));
    puzzle.body = dice.pick(&[term!("(N {at})"), term!("(>= (grundy {at}) 1)")]);
}

/// The claim's formula calls a recursive function.
fn recursion(dice: &mut Dice, puzzle: &mut Puzzle, size: &Term) {
    let kind = dice.below(6);
    let value = heap(puzzle, if kind < 2 { 2 } else { kind + 2 }, 'x', size);
    let (body, formula) = match kind {
        0 => (
            term!("(mex (<=<= 1 j (min p {size})) (r (- p j)))"),
            term!("(r x)"),
        ),
        1 => (
            term!("(if (<= p {size}) p (r (- (- p {size}) 1)))"),
            term!("(r x)"),
        ),
        _ => {
            let identity = dice.pick(&[
                "(if (<= p 0) 0 (+ (r (- p 1)) 1))",
                "(if (<= p 0) 0 (+ (* 2 (r (div p 2))) (mod p 2)))",
                "(mex (<=< 0 j p) (r j))",
                "(if (<= p 0) 0 (least (from j 0) (> j (r (- p 1)))))",
            ]);
            let call = &mut |term| match term {
                Name('x') => term!("(r x)"),
                other => other,
            };
            (Term::read(identity), value.map(call))
        }
    };
    puzzle.lets.push((term!("(r p)"), body));
    puzzle.more_rounds = 1;
    puzzle.body = match dice.percent(50) {
        true => term!("(= grundy {formula})"),
        false => term!("(iff P (= {formula} 0))"),
    };
}

fn digits(dice: &mut Dice, puzzle: &mut Puzzle) {
    let base = dice.between(2, 5);
    let always = Term::default();
    let value = match dice.below(3) {
        0 => {
            let range = term!("(<=<= 0 u x)");
            let to = term!("(- x (pow {base} u))");
            on_heap(puzzle, 'x', to, Some(range), always);
            match base {
                2 => term!("(mod x 3)"),
                4 => term!("(if (= (mod x 5) 4) 2 (mod (mod x 5) 2))"),
                _ => term!("(mod x 2)"),
            }
        }
        1 => {
            let divides = term!("(and (> x 0) (= (mod x {base}) 0))");
            on_heap(puzzle, 'x', term!("(div x {base})"), None, divides);
            term!("(if (= x 0) 0 (mod (valuation x {base}) 2))")
        }
        _ => {
            let has_last_digit = term!("(> (digit x {base} 0) 0)");
            on_heap(puzzle, 'x', term!("(- x 1)"), None, has_last_digit);
            term!("(mod (digit x {base} 0) 2)")
        }
    };
    puzzle.body = match dice.percent(50) {
        true => term!("(= grundy {value})"),
        false => term!("(iff P (= {value} 0))"),
    };
}

/// A fact about the multiples of a square root, said of the values of a Nim heap.
fn root(dice: &mut Dice, puzzle: &mut Puzzle) {
    heap(puzzle, 0, 'x', &Number(0));
    puzzle.more_rounds = 2;
    let square = dice.pick(&[2, 2, 2, 3]);
    let rounded = term!("(floor_sqrt x {square})");
    puzzle.body = match dice.below(3) {
        0 => term!("(iff P (= {rounded} 0))"),
        1 => term!("(iff N (< {rounded} (* 2 x)))"),
        _ => term!("(iff P (< {rounded} {}))", dice.between(1, 2)),
    };
}

/// Five heaps in a circle, of which a move lowers an odd number of neighbours by one each.
fn wide(dice: &mut Dice, puzzle: &mut Puzzle) {
    puzzle.coordinates = vec!['x', 'y', 'z', 'w', 't'];
    let (from, width) = (puzzle.current(), dice.pick(&[1, 1, 3]));
    for first in 0..from.len() {
        for width in 1..=width {
            let lowered = |(place, x): (usize, &Term)| match (place + 5 - first) % 5 < width {
                true => term!("(- {x} 1)"),
                false => x.clone(),
            };
            let to = from.iter().enumerate().map(lowered).collect();
            let rule = Move::new(to, vec![], Term::default());
            puzzle.moves.extend((width % 2 == 1).then_some(rule));
        }
    }
    let total = from.iter().fold(Number(0), |sum, x| term!("(+ {sum} {x})"));
    puzzle.misere = width == 1 && dice.percent(30);
    let remainder = u8::from(puzzle.misere);
    puzzle.body = term!("(iff P (= (mod {total} 2) {remainder}))");
    if dice.percent(20) {
        puzzle.domain = term!("(>= (max {}) 1)", spaced(&from));
    }
}

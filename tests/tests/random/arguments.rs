//! Random games with true claims whose proofs need version 2: lemmas, digits, other numerations or symmetry.

use crate::dice::Dice;
use crate::puzzle::{Move, Puzzle};
use crate::term::Term::{Name, Number};
use crate::term::{Term, spaced};
use crate::theorems::{heap, on_heap};

/// No value exceeds the length of the longest play.
pub fn bound(dice: &mut Dice, puzzle: &mut Puzzle, size: &Term) {
    heap(puzzle, dice.below(9), 'x', size);
    puzzle.more_rounds = 1;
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
pub fn recurrence(dice: &mut Dice, puzzle: &mut Puzzle, size: &Term) {
    let other = dice.between(1, 4);
    puzzle.more_rounds = 1;
    let range = term!("(in u {size} {other})");
    on_heap(puzzle, 'x', term!("(- x u)"), Some(range), Term::default());
    puzzle.body = match dice.below(3) {
        0 => term!("(iff P (P (+ x (+ {size} {other}))))"),
        1 => {
            puzzle
                .lets
                .push((term!("(g p)"), term!("(N (+ p {size}))")));
            term!("(implies P (g x))")
        }
        _ => term!("(exists (from m (+ x 1)) (N m))"),
    };
}

pub fn named_position(dice: &mut Dice, puzzle: &mut Puzzle, size: &Term) {
    let kind = dice.below(9);
    heap(puzzle, kind, 'x', size);
    let at = term!("(* {} {size})", dice.between(1, 2));
    on_heap(puzzle, 'x', Number(0), None, term!("(= x {at})"));
    puzzle.body = dice.pick(&[term!("(N {at})"), term!("(>= (grundy {at}) 1)")]);
}

/// The claim's formula calls a recursive function.
pub fn recursion(dice: &mut Dice, puzzle: &mut Puzzle, size: &Term) {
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
    puzzle.method = (*size != Name('k') && dice.percent(70)).then_some("automata");
    puzzle.more_rounds = 1;
    puzzle.body = match dice.percent(50) {
        true => term!("(= grundy {formula})"),
        false => term!("(iff P (= {formula} 0))"),
    };
}

pub fn digits(dice: &mut Dice, puzzle: &mut Puzzle) {
    let base = dice.between(2, 5);
    puzzle.method = dice.percent(70).then_some("automata");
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
pub fn root(dice: &mut Dice, puzzle: &mut Puzzle) {
    heap(puzzle, 0, 'x', &Number(0));
    puzzle.more_rounds = 2;
    let square = dice.pick(&[2, 2, 2, 2, 2, 3]);
    let rounded = term!("(floor_sqrt x {square})");
    puzzle.body = match dice.below(3) {
        0 => term!("(iff P (= {rounded} 0))"),
        1 => term!("(iff N (< {rounded} (* 2 x)))"),
        _ => term!("(iff P (< {rounded} {}))", dice.between(1, 2)),
    };
}

/// Five heaps in a circle, of which a move lowers an odd number of neighbours by one each.
pub fn wide(dice: &mut Dice, puzzle: &mut Puzzle) {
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

/// Two heaps of a wide game have the same move, with choices that it hardly needs.
pub fn images(dice: &mut Dice, puzzle: &mut Puzzle) {
    puzzle.coordinates = vec!['x', 'y', 'z', 'w', 't'];
    puzzle.method = Some("automata");
    let (most, slack) = (dice.between(0, 3), dice.between(0, 1));
    for (heap, beside) in [(0, 1), (2, 3)] {
        let mut to = puzzle.current();
        let (x, y) = (to[heap].clone(), to[beside].clone());
        let reach = if most == 0 { x.clone() } else { Number(most) };
        let ranges = vec![
            term!("(<=<= 1 u {reach})"),
            term!("(<=<= (- {y} {slack}) v {y})"),
            term!("(<=<= 0 j 1)"),
        ];
        (to[heap], to[beside]) = (term!("(- {x} u)"), Name('v'));
        puzzle.moves.push(Move::new(to, ranges, term!("(<= j u)")));
    }
    puzzle.body = match most {
        0 => term!("(iff P (= x z))"),
        _ => term!("(iff P (= (mod x {0}) (mod z {0})))", most + 1),
    };
}

/// A move takes at most half of the heap. The values have no bound and no formula, but the claim needs only the least.
pub fn small_values(dice: &mut Dice, puzzle: &mut Puzzle) {
    let (range, condition) = (term!("(<=< 0 u x)"), term!("(>= (* 2 u) x)"));
    on_heap(puzzle, 'x', Name('u'), Some(range), condition);
    (puzzle.method, puzzle.more_rounds) = (Some("automata"), 3);
    let least = dice.between(1, 2);
    puzzle.body = match dice.below(3) {
        0 => term!("(implies (>= grundy {least}) (>= x {}))", 2 * least),
        1 => term!("(implies (= grundy 1) (N (+ (* 2 x) 1)))"),
        _ => term!("(iff (= grundy 0) (exists (from a 0) (= (+ x 1) (pow 2 a))))"),
    };
}

/// A period of the values, or a lemma by a table. Either way a table settles the first heaps.
pub fn first_heaps(dice: &mut Dice, puzzle: &mut Puzzle) {
    let (a, b) = (dice.between(1, 2), dice.between(3, 5));
    let range = term!("(in u {a} {b})");
    on_heap(puzzle, 'x', term!("(- x u)"), Some(range), Term::default());
    (puzzle.method, puzzle.more_rounds) = (Some("induction"), 1);
    if dice.percent(40) {
        puzzle.body = term!("(= (grundy (+ x {})) grundy)", a + b);
        return;
    }
    let at = (a + b) * dice.between(2, 3);
    puzzle.body = term!("(implies (= x {at}) P)");
    puzzle.proof = vec![format!("lemma far(a) for a = {at}: P(a) by table")];
}

/// Wythoff's game, or a bound that needs a lemma about the golden ratio.
pub fn golden(dice: &mut Dice, puzzle: &mut Puzzle) {
    if dice.percent(80) {
        heap(puzzle, 2 + dice.below(4), 'x', &Number(2));
        (puzzle.method, puzzle.more_rounds) = (Some("induction"), 1);
        let times = dice.between(1, 2);
        puzzle.body = term!("(<= grundy (floor_phi (* {times} x)))");
        let lemma = format!("lemma above(a): floor_phi({times} * a) >= a by automata");
        puzzle.proof = vec![lemma];
        return;
    }
    puzzle.coordinates.push('y');
    for name in ['x', 'y'] {
        heap(puzzle, dice.below(2), name, &Number(0));
    }
    let (both, range) = (
        vec![term!("(- x u)"), term!("(- y u)")],
        term!("(<=<= 1 u x)"),
    );
    puzzle
        .moves
        .push(Move::new(both, vec![range], Term::default()));
    puzzle.body = term!("(iff P (= (min x y) (floor_phi (abs (- x y)))))");
}

/// The proof says what a recursive function gives. It is that of the claim, or one of the proof's own.
pub fn hinted_function(dice: &mut Dice, puzzle: &mut Puzzle) {
    let step = dice.between(1, 2);
    let value = heap(puzzle, 5, 'x', &Number(step));
    (puzzle.method, puzzle.more_rounds) = (Some("induction"), 1);
    if dice.percent(50) {
        let nested = term!("(if (<= p 0) 0 (* {} (r (r (- p 1)))))", dice.between(1, 3));
        puzzle.lets.push((term!("(r p)"), nested));
        puzzle.body = term!("(iff P (= {value} (r x)))");
        puzzle.proof = vec!["function r(p) decreasing p ensures r(p) = 0".into()];
        return;
    }
    puzzle.body = term!("(iff P (= {value} 0))");
    puzzle.proof = vec![
        format!("let rec own(p) = if p < {step} then 0 else 1 - own(p - {step})"),
        format!("lemma parity(a): own(a) = (a div {step}) mod 2 by induction on a"),
        "invariant P iff own(x) = 0".into(),
    ];
}

/// The claim fails for every k. The proof names the position, and gives the outcomes only up to there.
pub fn hinted_counterexample(dice: &mut Dice, puzzle: &mut Puzzle) {
    let value = heap(puzzle, dice.pick(&[0, 2, 5]), 'x', &Name('k'));
    (puzzle.method, puzzle.more_rounds) = (Some("induction"), 1);
    (puzzle.fails, puzzle.body) = (true, term!("(or P (< x k))"));
    puzzle.proof = vec![
        format!("invariant P iff {} = 0", value.text()),
        format!("region x <= k + {}", dice.between(0, 2)),
        "counterexample (k)".into(),
    ];
}

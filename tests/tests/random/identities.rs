//! A claim about a small game, with identities beside it that need the axioms and the meanings of symbols.

use crate::dice::Dice;
use crate::puzzle::Puzzle;
use crate::term::Term::Name;
use crate::term::{Term, spaced};
use crate::theorems::{heap, with_a_size};

/// Each is true for all natural numbers x, and all b from 2 on.
const IDENTITIES: [&str; 21] = [
    "(= (popcount (+ (* 2 x) 1)) (+ (popcount x) 1))",
    "(= (bit_length (+ (* 2 x) 1)) (+ (bit_length x) 1))",
    "(= (odd_part (+ (* 2 x) 2)) (odd_part (+ x 1)))",
    "(<= (* (isqrt x) (isqrt x)) x)",
    "(= (pow b (+ x 1)) (* b (pow b x)))",
    "(= (+ (& x b) (| x b)) (+ x b))",
    "(= (fib (+ x 2)) (+ (fib (+ x 1)) (fib x)))",
    "(= (xor (* 2 x) (* 2 b)) (* 2 (xor x b)))",
    "(= (gcd x 0) x)",
    "(= (digit x b 0) (mod x b))",
    "(= (valuation (+ (* b x) 1) b) 0)",
    "(= (floor_sqrt x b) (isqrt (* (* x x) b)))",
    "(= (floor_phi x) (div (+ x (isqrt (* (* 5 x) x))) 2))",
    "(= (sum (<=<= 1 a (+ x 1)) (* b a)) (+ (sum (<=<= 1 a x) (* b a)) (* b (+ x 1))))",
    "(= (Xor (<=<= 1 a (+ x 1)) a) (xor (Xor (<=<= 1 a x) a) (+ x 1)))",
    "(= (Min (<=<= x a (+ x b)) a) x)",
    "(= (Max (<=<= 0 a x) a) x)",
    "(= (mex (<=< 0 a x) a) x)",
    "(= (mex_of 0 (+ x b)) 1)",
    "(= (mex_where (<=<= 0 a x) (!= a x) a (+ x b)) x)",
    "(= (least (from a 0) (> a x)) (+ x 1))",
];

pub fn any(dice: &mut Dice) -> Puzzle {
    let (mut puzzle, size) = with_a_size(dice);
    let value = heap(&mut puzzle, dice.pick(&[0, 2, 5]), 'x', &size);
    let mut left = IDENTITIES.to_vec();
    let identities = dice.several(4, 7, |dice| {
        let identity = Term::read(left.swap_remove(dice.below(left.len())));
        let base = Term::Number(dice.between(2, 5));
        identity.map(&mut |term| {
            if term == Name('b') {
                base.clone()
            } else {
                term
            }
        })
    });
    puzzle.body = term!("(and (iff P (= {value} 0)) {})", spaced(identities));
    (puzzle.method, puzzle.more_rounds) = (Some("induction"), 1);
    puzzle
}

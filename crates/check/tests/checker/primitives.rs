//! The automata that the checker builds for itself, run on small integers of both signs and with every padding.

use mexcheck::Limits;
use mexcheck::proof::automata::automaton::Automaton;
use mexcheck::proof::automata::numeration::Numeration;
use mexcheck::proof::automata::primitive::{BitOperator, Primitive};
use mexcheck_language::arithmetic::{Binary, Unary};
use mexcheck_language::budget::Budget;

const NUMERATIONS: [Numeration; 4] = [
    Numeration::Base(2),
    Numeration::Base(3),
    Numeration::Base(10),
    Numeration::Fibonacci,
];

fn automaton(numeration: Numeration, primitive: Primitive) -> Automaton {
    let budget = Budget::new(Limits::default());
    primitive.automaton(numeration, &budget).unwrap()
}

/// A sign and so many digits, if the value fits.
fn word(numeration: Numeration, value: i128, length: usize) -> Option<Vec<u32>> {
    let sign_place = numeration.places().nth(length).unwrap();
    let rest = if value < 0 { value + sign_place } else { value };
    let digits = (0..sign_place)
        .contains(&rest)
        .then(|| numeration.digits(rest))?;
    Some(
        [
            vec![u32::from(value < 0)],
            vec![0; length - digits.len()],
            digits,
        ]
        .concat(),
    )
}

/// The automaton gives this answer at every length at which the values fit.
fn answers(numeration: Numeration, automaton: &Automaton, values: &[i128], expected: bool) {
    for length in 0..14 {
        let words: Option<Vec<_>> = values
            .iter()
            .map(|&value| word(numeration, value, length))
            .collect();
        let Some(words) = words else { continue };
        let digits =
            (0..=length).flat_map(|place| words.iter().map(move |word| word[place]).enumerate());
        let read = |state, (layer, digit)| automaton.next(numeration.radix(), layer, state, digit);
        let accepted = automaton.accepts(digits.fold(automaton.start, read));
        assert_eq!(
            accepted, expected,
            "{numeration:?} {values:?} with {length} digits"
        );
    }
}

fn pairs(reach: i128) -> impl Iterator<Item = (i128, i128)> {
    (-reach..=reach).flat_map(move |a| (-reach..=reach).map(move |b| (a, b)))
}

#[test]
fn numerals_are_greedy() {
    assert_eq!(Numeration::Base(3).digits(47), [1, 2, 0, 2]);
    assert_eq!(Numeration::Fibonacci.digits(33), [1, 0, 1, 0, 1, 0, 1]);
    assert_eq!(
        Numeration::Fibonacci.places().take(6).collect::<Vec<_>>(),
        [1, 2, 3, 5, 8, 13]
    );
}

#[test]
fn at_most_compares_a_linear_form_with_zero() {
    let forms = [
        (0, 1, -1),
        (1, -1, 1),
        (-7, 1, 1),
        (9, -2, -1),
        (-13, 3, -5),
        (20, -4, 7),
        (-1, 1, -8),
    ];
    for numeration in NUMERATIONS {
        for (constant, p, q) in forms {
            let coefficients = vec![p, q];
            let at_most = automaton(
                numeration,
                Primitive::AtMost {
                    constant,
                    coefficients,
                },
            );
            pairs(14).for_each(|(a, b)| {
                answers(numeration, &at_most, &[a, b], constant + p * a + q * b <= 0)
            });
        }
    }
}

#[test]
fn bitwise_operators_use_twos_complement() {
    let binary = Numeration::Base(2);
    for op in [Binary::Xor, Binary::BitAnd, Binary::BitOr] {
        let operator = BitOperator::of(op).unwrap();
        let bitwise = |times| automaton(binary, Primitive::Bitwise { operator, times });
        let twice = bitwise(vec![1, 2]);
        let once = bitwise(vec![1, 1]);
        for ((a, b), result) in pairs(4).flat_map(|pair| (-8..8).map(move |result| (pair, result)))
        {
            let value = op.apply(a, b).unwrap();
            answers(binary, &once, &[a, b, result], result == value);
            answers(
                binary,
                &twice,
                &[a, b, result],
                Ok(result) == op.apply(value, b),
            );
        }
    }
}

#[test]
fn a_constant_is_one_number() {
    for numeration in NUMERATIONS {
        for constant in [1, 9, 20, 32] {
            let spelt = automaton(numeration, Primitive::Constant(constant));
            (-70..=70).for_each(|value| answers(numeration, &spelt, &[value], value == constant));
        }
    }
}

#[test]
fn the_shift_of_the_predecessor_is_one_less_than_floor_phi() {
    let shift = automaton(Numeration::Fibonacci, Primitive::Shift);
    for (a, b) in pairs(40) {
        answers(
            Numeration::Fibonacci,
            &shift,
            &[a, b],
            a >= 0 && Unary::FloorPhi.apply(a + 1) == Ok(b + 1),
        );
    }
}

#[test]
fn sparse_words_have_no_adjacent_ones_after_the_sign() {
    let sparse = automaton(Numeration::Fibonacci, Primitive::Sparse);
    for bits in 0..128_u32 {
        let end = (0..7).rev().fold(sparse.start, |state, place| {
            sparse.next(2, 0, state, bits >> place & 1)
        });
        let numeral = bits % 64;
        assert_eq!(
            sparse.accepts(end),
            numeral & (numeral >> 1) == 0,
            "{bits:07b}"
        );
    }
}

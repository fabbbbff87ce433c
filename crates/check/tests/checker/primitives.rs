//! The automata that the checker builds for itself, run on small integers of both signs and with every padding.

mod formulas;

use mexcheck::Limits;
use mexcheck::proof::automata::automaton::Automaton;
use mexcheck::proof::automata::numeration::{Numeration, Supplied};
use mexcheck::proof::automata::primitive::{BitOperator, Count, Kept, Primitive};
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
fn the_least_digits_of_a_number_and_a_mask_are_a_remainder() {
    for base in [2, 3, 10] {
        let numeration = Numeration::Base(base);
        let least_digits = Primitive::Bitwise {
            operator: BitOperator::And,
            times: vec![1, 1],
        };
        let least_digits = automaton(numeration, least_digits);
        for power in numeration.places().take(3) {
            for (number, result) in pairs(20) {
                let expected = result == number.rem_euclid(power);
                answers(
                    numeration,
                    &least_digits,
                    &[number, power - 1, result],
                    expected,
                );
            }
        }
    }
}

/// The automaton accepts these sources with what is kept of this value, and with nothing near it.
fn counts(base: u32, count: Count, cases: &[(Vec<i128>, i128)]) {
    let numeration = Numeration::Base(base);
    for size in [1, 2, 3, 5] {
        let remainder = automaton(numeration, Primitive::Count(count, Kept::Modulo(size)));
        let limited = automaton(numeration, Primitive::Count(count, Kept::UpTo(size)));
        let size = i128::from(size);
        for (sources, value) in cases {
            for result in -6..=6 {
                let tracks = [&sources[..], &[result]].concat();
                answers(
                    numeration,
                    &remainder,
                    &tracks,
                    result == value.rem_euclid(size),
                );
                answers(
                    numeration,
                    &limited,
                    &tracks,
                    result == *value.clamp(&-size, &size),
                );
            }
        }
    }
}

#[test]
fn digit_sums_and_logarithms_are_zero_below_one() {
    for base in [2, 3, 10] {
        let mut sums = Vec::new();
        let mut logarithms = Vec::new();
        for number in -9..=70_i128 {
            let digits = Numeration::Base(base).digits(number.max(0));
            sums.push((vec![number], digits.iter().sum::<u32>().into()));
            logarithms.push((vec![number], number.max(1).ilog(base.into()).into()));
        }
        counts(base, Count::DigitSum, &sums);
        counts(base, Count::Logarithm, &logarithms);
    }
}

#[test]
fn a_quotient_by_a_power_is_rounded_down() {
    for base in [2, 3, 10] {
        let mut quotients = Vec::new();
        for power in Numeration::Base(base).places().take(3) {
            for number in -30..=30_i128 {
                quotients.push((vec![number, power], number.div_euclid(power)));
            }
        }
        counts(base, Count::Quotient, &quotients);
    }
}

#[test]
fn the_lowest_place_is_the_greatest_power_that_divides() {
    for numeration in [2, 3, 10].map(Numeration::Base) {
        let lowest_place = automaton(numeration, Primitive::LowestPlace);
        for (number, power) in pairs(32) {
            let divisors = numeration.places().take_while(|place| number % place == 0);
            let lowest = divisors.last().filter(|_| number != 0).unwrap_or(1);
            answers(numeration, &lowest_place, &[number, power], power == lowest);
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

/// Pell, Tribonacci, Narayana, those for the roots of 3 and 13, and that of a Wythoff game whose growth is no unit. In
/// the last two a state accepts more words than state 0, and two places are worth the same.
fn supplied() -> Vec<Supplied> {
    [
        Supplied::new(&[2, 0], &[true, false], 0),
        Supplied::new(&[1, 1, 0], &[true; 3], 0),
        Supplied::new(&[1, 0, 0], &[true; 3], 0),
        Supplied::new(&[3, 2], &[true; 2], 1),
        Supplied::new(&[3, 0], &[true, false], 0),
        Supplied::new(&[3, 1], &[true; 2], 0),
        Supplied::new(&[1, 2], &[true; 2], 1),
        Supplied::new(&[1, 0], &[true, false], 0),
    ]
    .map(Result::unwrap)
    .into()
}

#[test]
fn supplied_numerals_count_up_in_the_order_of_a_dictionary() {
    const LENGTH: u32 = 6;
    for supplied in supplied() {
        let numeration = Numeration::Supplied(supplied);
        let radix = numeration.radix();
        let numeral = automaton(numeration, Primitive::Numeral(supplied));
        let mut count = 0;
        for number in 0..radix.pow(LENGTH) {
            let places = (0..=LENGTH).rev();
            let digits: Vec<u32> = places.map(|i| number / radix.pow(i) % radix).collect();
            let read = |state, digit: &u32| numeral.next(radix, 0, state, *digit);
            if numeral.accepts(digits.iter().fold(numeral.start, read)) {
                assert_eq!(word(numeration, count, LENGTH as usize), Some(digits));
                count += 1;
            }
        }
        assert_eq!(numeration.places().nth(LENGTH as usize), Some(count));
    }
}

#[test]
fn the_largest_integers_have_their_supplied_numerals() {
    for numeration in supplied().into_iter().map(Numeration::Supplied) {
        for number in [i128::MAX, i128::MAX / 3] {
            let digits = numeration.digits(number);
            let shares = digits.iter().rev().zip(numeration.places());
            let sum: i128 = shares.map(|(&d, place)| i128::from(d) * place).sum();
            assert_eq!(sum, number, "{numeration:?}");
        }
    }
}

#[test]
fn at_most_agrees_with_evaluation_in_supplied_numerations() {
    let mut seed: u64 = 7;
    let mut within = |reach: i128| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
        i128::from(seed >> 33) % (2 * reach + 1) - reach
    };
    for numeration in supplied().into_iter().map(Numeration::Supplied) {
        for tracks in [1, 1, 2, 2, 2, 3, 3] {
            let constant = within(12);
            let mut coefficients: Vec<i128> = (1..tracks).map(|_| within(2)).collect();
            let last = 2 * within(1).signum().max(0) - 1;
            coefficients.push(last);
            let primitive = Primitive::AtMost {
                constant,
                coefficients: coefficients.clone(),
            };
            let at_most = automaton(numeration, primitive);
            for reach in [3, 30, 1000].repeat(60) {
                let mut values: Vec<i128> = (1..tracks).map(|_| within(reach)).collect();
                let shares = values.iter().zip(&coefficients).map(|(x, c)| x * c);
                let others = constant + shares.sum::<i128>();
                // The last value puts the sum near zero, where a state that is settled too soon would show.
                let sum = within(2);
                values.push((sum - others) * last);
                answers(numeration, &at_most, &values, sum <= 0);
            }
        }
    }
}

/// The format reference says when a state is settled. One that stayed open would make every walk dearer.
#[test]
fn a_comparison_has_the_open_states_that_its_bounds_leave() {
    let pell = Numeration::Supplied(supplied()[0]);
    let sizes = [Numeration::Base(2), Numeration::Fibonacci, pell].map(|numeration| {
        [(0, 1, -1), (-7, 1, 1), (9, -2, -1), (-13, 3, -5)].map(|(constant, p, q)| {
            let at_most = Primitive::AtMost {
                constant,
                coefficients: vec![p, q],
            };
            automaton(numeration, at_most).accepts.len()
        })
    });
    assert_eq!(sizes, [[2, 10, 12, 17], [2, 20, 36, 135], [2, 25, 45, 181]]);
}

/// The growth is the root of x² = x + 3, whose other root is below -1.
#[test]
fn a_comparison_with_endlessly_many_states_meets_the_budget() {
    let supplied = Supplied::new(&[1, 2], &[true; 2], 0).unwrap();
    let mut limits = Limits::default();
    limits.memory = 1 << 20;
    let budget = Budget::new(limits);
    let at_most = Primitive::AtMost {
        constant: 0,
        coefficients: vec![1, 1, -1],
    };
    let refusal = at_most.automaton(Numeration::Supplied(supplied), &budget);
    assert_eq!(
        refusal.unwrap_err().to_string(),
        "memory-limit: this takes more than 1048576 bytes of memory"
    );
}

/// The bounds on the sum grow by a factor of 64 a place, and would leave 128 bits before they pass this constant.
#[test]
fn a_comparison_with_a_huge_constant_meets_the_budget_and_does_not_overflow() {
    let supplied = Supplied::new(&[63], &[true], 0).unwrap();
    let mut limits = Limits::default();
    limits.memory = 10_000;
    let at_most = Primitive::AtMost {
        constant: i128::MAX - 9,
        coefficients: vec![-1],
    };
    let refusal = at_most.automaton(Numeration::Supplied(supplied), &Budget::new(limits));
    assert_eq!(
        refusal.unwrap_err().to_string(),
        "memory-limit: this takes more than 10000 bytes of memory"
    );
}

//! Which Grundy values of a period are common.

use mexcheck::evidence::period::{Classes, Rare};

/// For each of the first three heaps, the common values below 8.
fn common(alternating: bool, digits: &[u8]) -> [Vec<u16>; 3] {
    let mask = 0b101;
    let classes = Classes::new(Rare { mask, alternating }, digits).unwrap();
    [0, 1, 2].map(|heap| Vec::from_iter((0..8).filter(|&value| classes.is_common(heap, value))))
}

#[test]
fn a_common_value_has_an_odd_count_of_bits_under_the_mask_and_of_tokens_if_they_alternate() {
    let (odd, even) = ([1, 3, 4, 6], [0, 2, 5, 7]);
    assert_eq!(common(false, &[0, 7, 7]), [odd, odd, odd]);
    assert_eq!(common(true, &[0, 3, 7]), [odd, even, odd]);
    assert_eq!(common(true, &[0, 7, 3]), [even, odd, even]);
}

//! The marks of a large table, which are read and written a run at a time and kept four to a byte.

use mexcheck::evidence::large_table::{Mark, Marks, TupleBox};
use mexcheck::evidence::progression::{Length, Progression};
use mexcheck::{Limits, check};
use mexcheck_language::budget::Budget;
use std::num::NonZeroU32;

const KINDS: [Option<Mark>; 3] = [None, Some(Mark::N), Some(Mark::P)];

fn sides<const N: usize>(sides: [u32; N]) -> [NonZeroU32; N] {
    sides.map(|side| NonZeroU32::new(side).unwrap())
}

fn line(cells: &[Option<Mark>], budget: &Budget) -> Marks {
    let tuple_box = TupleBox::new(&sides([cells.len() as u32]));
    let mut marks = Marks::new(tuple_box, budget).unwrap();
    for (heap, mark) in (0..).zip(cells) {
        if let Some(mark) = mark {
            marks.write_one(&[heap], *mark, budget).unwrap();
        }
    }
    marks
}

/// The second of three bytes takes every pattern, among marks that are all alike.
#[test]
fn a_run_that_is_read_ends_at_the_first_other_mark() {
    let budget = Budget::new(Limits::default());
    for around in KINDS {
        for pattern in 0..81 {
            let mut cells = [around; 12];
            cells[4..8].copy_from_slice(&[1, 3, 9, 27].map(|place| KINDS[pattern / place % 3]));
            let marks = line(&cells, &budget);
            for (first, &mark) in cells.iter().enumerate() {
                let alike = cells[first..].iter().take_while(|&&next| next == mark);
                let run = Progression {
                    first: first as i128,
                    step: 1,
                };
                let mut length = Length::ENDLESS;
                assert_eq!(marks.read(&[run], &mut length, &budget).unwrap(), mark);
                assert_eq!(
                    length.points(),
                    alike.count() as i128,
                    "{cells:?} from {first}"
                );
            }
        }
    }
}

#[test]
fn a_run_is_written_as_far_as_the_box_goes_for_a_step_a_mark() {
    let budget = Budget::new(Limits::default());
    let mut marks = line(&[None; 11], &budget);
    let mut write = |first, step, mark| {
        let mut length = Length::ENDLESS;
        let run = Progression { first, step };
        marks.write(&[run], &mut length, mark, &budget).unwrap();
        length.points()
    };
    assert_eq!(write(3, 1, Mark::N), 8);
    assert_eq!(write(2, -2, Mark::P), 2);
    assert_eq!(write(-4, 1, Mark::P), 4);
    assert_eq!(marks.bytes(), [0b01_10_00_10, 0b01_01_01_01, 0b00_01_01_01]);
    assert_eq!(budget.spent(), 10);
}

#[test]
fn the_longest_side_changes_fastest_unless_indices_are_cells() {
    let sides = sides([5, 2, 3]);
    assert_eq!(TupleBox::new(&sides).axes(), [1, 2, 0]);
    assert_eq!(TupleBox::in_order_of_cells(&sides).axes(), [0, 1, 2]);
}

#[test]
fn too_many_ranges_are_past_a_limit_and_a_missing_side_is_not() {
    let is_limit = |bytes: &[u8]| check(bytes, Limits::default()).unwrap_err().is_limit();
    assert!(is_limit(include_bytes!(
        "../../../../../tests/forged/large-table/template-with-too-many-ranges.cert.json"
    )));
    assert!(!is_limit(include_bytes!(
        "../../../../../tests/forged/large-table/side-left-out.cert.json"
    )));
}

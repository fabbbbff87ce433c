//! The files of the theorem prover Walnut: the names of numerations in them, and how to read an automaton.

mod convert;
mod names;
mod parse;

pub use names::{is_built_in, name};
pub use parse::{Fault, ReadError};

use mexcert_automata::ValueAutomaton;

/// The automaton in the text, as one that reads the most significant digits first. Where the text has no transition,
/// the value is 0.
pub fn read(text: &str) -> Result<ValueAutomaton, ReadError> {
    let file = parse::parse(text)?;
    convert::convert(&file).ok_or(ReadError {
        line: file.header_line,
        fault: Fault::TooLarge,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerations::{cubic, quadratic};

    fn values(text: &str) -> Vec<u32> {
        let automaton = read(text).unwrap();
        (0..9).map(|n| automaton.value(&[n])).collect()
    }

    #[test]
    fn digits_are_read_from_either_end() {
        // The value is the first digit that is read and is not 0.
        let states = "\n# a comment\n7 0\n0 -> 7\n1->1\n2 -> 2\n\n1 1\n* -> 1\n2 2\n* -> 2\n";
        assert_eq!(
            values(&format!("msd_3{states}")),
            [0, 1, 2, 1, 1, 1, 2, 2, 2]
        );
        assert_eq!(
            values(&format!("lsd_3{states}")),
            [0, 1, 2, 1, 1, 2, 2, 1, 2]
        );
    }

    #[test]
    fn an_automaton_may_have_a_choice() {
        let ends_in_one_zero = "msd_2\n0 0\n0 -> 0\n1 -> 0 1\n1 0\n0 -> 2\n2 1";
        assert_eq!(values(ends_in_one_zero), [0, 0, 1, 0, 0, 0, 1, 0, 0]);
    }

    #[test]
    fn a_name_gives_its_numeration_back() {
        let numerations = [
            quadratic(1, 1),
            quadratic(2, 1),
            quadratic(3, 1),
            quadratic(4, -1),
            cubic(1, 1, 1),
        ];
        let names = ["fib", "pell", "parry_3_0n_to_0", "parry_3_2_to_1", "trib"];
        for (numeration, expected) in numerations.map(Option::unwrap).into_iter().zip(names) {
            assert_eq!(name(numeration), expected);
            let automaton = read(&format!("msd_{expected}\n0 1")).unwrap();
            assert_eq!(automaton.numeration, numeration);
        }
    }

    #[test]
    fn each_fault_has_its_line() {
        let cases = [
            ("# nothing\n", 1, Fault::NoState),
            ("\n{0, 1}\n0 1", 2, Fault::BareAlphabet),
            (
                "msd_neg_2\n0 1",
                1,
                Fault::UnknownNumeration("msd_neg_2".into()),
            ),
            ("msd_2 lsd_2\n0 1", 1, Fault::MixedNumerations),
            (
                "msd_16 msd_16 msd_16 msd_16 msd_16\n0 1",
                1,
                Fault::TooLarge,
            ),
            ("msd_2\n0 -> 0", 2, Fault::TransitionFirst),
            ("msd_2\n0 1\n0 = 0", 3, Fault::Unreadable),
            ("msd_2\n0 -1", 2, Fault::Output),
            ("msd_2\n0 1\n0 0", 3, Fault::DeclaredTwice(0)),
            ("msd_2\n0 1\n0 0 -> 0", 3, Fault::DigitCount(1)),
            ("msd_2\n0 1\n2 -> 0", 3, Fault::Digit { radix: 2 }),
            ("msd_2\n0 1\n0 -> 4\n1 0", 3, Fault::Undeclared(4)),
            ("msd_2\n0 2\n* -> 0\n1 -> 1\n1 0", 4, Fault::TwoValues),
        ];
        for (text, line, fault) in cases {
            assert_eq!(read(text), Err(ReadError { line, fault }), "{text}");
        }
    }
}

//! Writes a long list of small numbers in the packed form that the checker reads.

use mexcheck::evidence::packed::{BITS_PER_DIGIT, DIGITS, Packed};

/// A longer line would trouble an editor, and a shorter one spend too much on its indentation.
const DIGITS_PER_LINE: usize = 2000;

/// With as few bits as the greatest number needs.
pub fn pack(numbers: &[u16]) -> Packed {
    let greatest = numbers.iter().copied().max().unwrap_or(0);
    let bits = greatest.max(1).ilog2() + 1;
    let mut digits = Vec::with_capacity(numbers.len() * bits as usize / 6 + 1);
    // The bits that are not yet in a digit.
    let mut waiting = 0;
    let mut waiting_bits = 0;
    for number in numbers {
        waiting = (waiting << bits) | usize::from(*number);
        waiting_bits += bits;
        while waiting_bits >= BITS_PER_DIGIT {
            waiting_bits -= BITS_PER_DIGIT;
            digits.push(DIGITS[waiting >> waiting_bits]);
            waiting &= (1 << waiting_bits) - 1;
        }
    }
    if waiting_bits > 0 {
        digits.push(DIGITS[waiting << (BITS_PER_DIGIT - waiting_bits)]);
    }
    let line = |digits: &[u8]| String::from_utf8_lossy(digits).into_owned();
    Packed {
        bits,
        lines: digits.chunks(DIGITS_PER_LINE).map(line).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::pack;
    use crate::full_budget;
    use crate::scatter::Scatter;

    #[test]
    fn whole_bytes_are_written_as_base_64_writes_them() {
        assert_eq!(pack(&[251, 255, 0, 129]).lines, ["+/8AgQ"]);
    }

    #[test]
    fn the_checker_reads_back_numbers_of_every_width() {
        let mut scatter = Scatter::new();
        for bits in 0..=16 {
            for count in (0..8).chain([13_000]) {
                let numbers: Vec<u16> = (0..count)
                    .map(|_| scatter.below(1 << bits) as u16)
                    .collect();
                let read = pack(&numbers).unpack(count, &full_budget());
                assert_eq!(read.unwrap(), numbers);
            }
        }
    }
}

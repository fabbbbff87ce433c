//! A period with too many heaps to take at once, for `Mexcert/Period/Rare.lean`.

use super::Sequence;
use crate::script::{LARGE_WORK, Script};
use mexcheck::evidence::period::{Rare, tokens_taken_by_splits};

const BITS_OF_A_DIGIT: u32 = 5;
const VALUES_IN_A_LINE: usize = 60;

/// Returns the name of the evidence, and the proof that its first `count` values are right.
pub fn check(
    script: &mut Script,
    digits: &[u8],
    sequence: &Sequence,
    count: usize,
    rare: Option<Rare>,
) -> (String, String) {
    script.has_long_period = true;
    let (bits, start, period) = (sequence.bits(), sequence.start, sequence.period());
    let values = script.add_definition("values", "Array Nat", &encoded(sequence));
    let fields = format!("⟨{digits:?}, ({values}.getD · 0), {bits}, {start}, {period}, {count}⟩");
    let name = script.add_definition("period", "Period", &fields);

    let (mask, alternating) = rare.map_or((0, false), |rare| (rare.mask, rare.alternating));
    let places: Vec<u32> = (0..u16::BITS)
        .filter(|place| mask >> place & 1 == 1)
        .collect();
    // If the classes alternate, the format adds the tokens that a split takes to the parity.
    let taken = tokens_taken_by_splits(digits).first().copied();
    let usual = !alternating || taken.unwrap_or(0) % 2 == 0;
    let test = format!("{name}.checkByRare {places:?} {alternating} {usual}");
    let check = script.check(&test, LARGE_WORK + count as u64);
    (name, format!("(Period.Checked.byRare {check})"))
}

/// The values as a string, since no numeral of millions of digits is read or written quickly.
fn encoded(sequence: &Sequence) -> String {
    let digits = sequence.bits().div_ceil(BITS_OF_A_DIGIT).max(1);
    let mut text = format!("Octal.decode {digits} \"");
    for line in sequence.values.chunks(VALUES_IN_A_LINE) {
        text.push('\n');
        for value in line {
            for place in (0..digits).rev() {
                let digit = (value >> (place * BITS_OF_A_DIGIT)) % (1 << BITS_OF_A_DIGIT);
                text.push(char::from(b'0' + digit as u8));
            }
        }
    }
    text + "\""
}

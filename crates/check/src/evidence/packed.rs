//! A long list of small numbers, written as one string of bits in base 64.

use crate::error::{Result, Violation};
use crate::json::objects;
use mexcheck_language::budget::Budget;
use serde::{Deserialize, Serialize};

/// The digits, by their values.
pub const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
pub const BITS_PER_DIGIT: u32 = 6;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Packed {
    /// How many bits each number has. The most significant comes first, in a number as in a digit.
    pub bits: u32,
    /// The digits. Where a line ends has no meaning.
    pub lines: Vec<String>,
}

objects!(Packed);

#[derive(Debug, thiserror::Error)]
enum PackedError {
    #[error("a number has from 1 to 16 bits, not {0}")]
    Bits(u32),
    #[error("{count} numbers take {needed} digits, not {found}")]
    Length {
        count: u64,
        needed: u128,
        found: u128,
    },
    #[error("a line has a character that is no digit")]
    NotADigit,
}

impl Violation for PackedError {
    fn rule(&self) -> &'static str {
        "packed"
    }
}

impl Packed {
    /// Rule `packed`: the lines hold just so many numbers.
    pub fn unpack(&self, count: u64, budget: &Budget) -> Result<Vec<u16>> {
        self.has_the_length_for(count)?;
        budget.reserve(count * size_of::<u16>() as u64)?;
        budget.spend(count)?;
        let mut value_of = [None; 256];
        for (value, digit) in (0_u32..).zip(DIGITS) {
            value_of[usize::from(*digit)] = Some(value);
        }

        let count = count as usize;
        let mut numbers = Vec::with_capacity(count);
        // The bits that have been read and are not yet in a number.
        let mut waiting = 0;
        let mut waiting_bits = 0;
        for digit in self.lines.iter().flat_map(|line| line.bytes()) {
            let Some(value) = value_of[usize::from(digit)] else {
                return Err(PackedError::NotADigit.into());
            };
            waiting = (waiting << BITS_PER_DIGIT) | value;
            waiting_bits += BITS_PER_DIGIT;
            while waiting_bits >= self.bits && numbers.len() < count {
                waiting_bits -= self.bits;
                numbers.push((waiting >> waiting_bits) as u16);
                waiting &= (1 << waiting_bits) - 1;
            }
        }
        Ok(numbers)
    }

    fn has_the_length_for(&self, count: u64) -> Result<()> {
        if !(1..=u16::BITS).contains(&self.bits) {
            return Err(PackedError::Bits(self.bits).into());
        }
        let needed = (u128::from(count) * u128::from(self.bits)).div_ceil(BITS_PER_DIGIT.into());
        let found = self.lines.iter().map(|line| line.len() as u128).sum();
        if found != needed {
            return Err(PackedError::Length {
                count,
                needed,
                found,
            }
            .into());
        }
        Ok(())
    }
}

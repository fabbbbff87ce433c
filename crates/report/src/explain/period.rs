//! Evidence `period`: the period of an octal game, with its values.

use super::case::CaseContext;
use super::grid::heaps;
use crate::document::{Block, count, paragraph};
use mexcheck::evidence::period::{Period, Rare, window};
use mexcheck_language::budget::{Budget, Limits};

pub(super) fn account(context: &CaseContext, evidence: &Period) -> Vec<Block> {
    let digits = context.statement.game.octal.as_deref().unwrap_or_default();
    let mut unlimited = Limits::default();
    unlimited.memory = u64::MAX;
    let values = window(digits, evidence, &Budget::new(unlimited));
    let values = values.expect("the checker has read the same values");
    let values: Vec<u32> = values.iter().copied().map(u32::from).collect();
    let start = evidence.start as usize;
    let length = evidence.period as usize;
    // The theorem may not start at heap 0, and a certificate may start later than it has to.
    let last_exception = (0..start).rfind(|heap| values[*heap] != values[heap + length]);
    let preperiod = last_exception.map_or(0, |heap| heap + 1);
    let mut blocks = vec![paragraph(&format!(
        "The Grundy values have period {length} and preperiod {preperiod}. The certificate lists those of the first \
         {}, and the checker confirms that each is the least natural number that no follower has. They satisfy \
         $grundy(n + {length}) = grundy(n)$ for ${preperiod} <= n < {}$. By the theorem of Guy and Smith, applied from \
         heap {start}, this then holds for all $n >= {preperiod}$.",
        count(values.len(), "heap", "heaps"),
        values.len() - length,
    ))];
    blocks.extend(evidence.rare.map(rare_values));
    let largest = values.iter().max().unwrap_or(&0);
    let opening = format!(
        "So the values up to heap {} determine all others, and none is above {largest}.",
        preperiod + length - 1
    );
    blocks.extend(heaps(&opening, &values[..preperiod + length], Some(length)));
    blocks
}

fn rare_values(Rare { mask, alternating }: Rare) -> Block {
    let test = if alternating {
        format!(
            "by the parity of its heap and of the number of binary digits that it shares with {mask}"
        )
    } else {
        format!("as it shares an even or an odd number of binary digits with {mask}")
    };
    paragraph(&format!(
        "A value counts as rare or common {test}. A split into two heaps with common values has a rare value. So the \
         checker tries every split with a rare part, and the others only until the least missing value is a common one."
    ))
}

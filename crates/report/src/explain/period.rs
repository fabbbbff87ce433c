//! Evidence `period`: the period of an octal game, with its values.

use super::grid::heaps;
use crate::document::{Block, count, paragraph};
use mexcheck::evidence::period::Period;

pub(super) fn account(evidence: &Period) -> Vec<Block> {
    let values: Vec<u32> = evidence.values.iter().copied().map(u32::from).collect();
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
    let largest = values.iter().max().unwrap_or(&0);
    let opening = format!(
        "So the values up to heap {} determine all others, and none is above {largest}.",
        preperiod + length - 1
    );
    blocks.extend(heaps(&opening, &values[..preperiod + length], Some(length)));
    blocks
}

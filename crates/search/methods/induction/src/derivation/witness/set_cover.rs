//! Picks a few of many sets, so that they hold all elements between them.

use crate::derivation::failure::Result;
use crate::derivation::sample::SampleEvaluator;

const MAX_PICKED: usize = 24;

pub struct Cover {
    /// The indices of the picked sets.
    pub sets: Vec<usize>,
    pub is_complete: bool,
}

/// Picks the set with the most new elements, again and again, and then drops those that later ones have made needless.
pub fn greedy(
    sets: &[Vec<usize>],
    elements: usize,
    evaluator: &mut SampleEvaluator,
) -> Result<Cover> {
    let work_for_each_pick = sets.iter().map(|set| 2 + set.len() as u64).sum();
    let mut times_covered = vec![0; elements];
    let mut picked = Vec::new();
    while picked.len() < MAX_PICKED {
        evaluator.spend(work_for_each_pick)?;
        let Some(best) = most_useful(sets, &times_covered) else {
            break;
        };
        for &element in &sets[best] {
            times_covered[element] += 1;
        }
        picked.push(best);
    }

    let mut kept = Vec::new();
    for index in picked {
        if sets[index]
            .iter()
            .any(|&element| times_covered[element] == 1)
        {
            kept.push(index);
            continue;
        }
        for &element in &sets[index] {
            times_covered[element] -= 1;
        }
    }
    Ok(Cover {
        sets: kept,
        is_complete: !times_covered.contains(&0),
    })
}

/// The first set with the most new elements, if any has one. Of two witnesses that gain as much, the one that works more
/// often is the less likely to do so by chance.
fn most_useful(sets: &[Vec<usize>], times_covered: &[u32]) -> Option<usize> {
    let mut best = None;
    let mut best_merit = (0, 0);
    for (index, set) in sets.iter().enumerate() {
        let new_elements = set.iter().filter(|&&element| times_covered[element] == 0);
        let gain = new_elements.count();
        let merit = (gain, set.len());
        if gain > 0 && merit > best_merit {
            best = Some(index);
            best_merit = merit;
        }
    }
    best
}

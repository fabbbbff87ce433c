//! Guesses weights under which every move lowers the rank of a position, and sorts the cells of a box by that rank.

use super::extent::volume;
use mexcheck_language::arithmetic::Int;

/// Every choice of small weights is tried for so many coordinates.
const MOST_COORDINATES_TO_TRY_ALL: usize = 5;
const SMALL_WEIGHTS: [Int; 5] = [0, 1, 2, 3, -1];

/// The cells of a box in the order of their ranks.
pub struct Ranking {
    pub weights: Vec<i64>,
    pub cells: Vec<u32>,
    /// For each rank from the least on, where its cells end in `cells`.
    ends: Vec<u32>,
}

impl Ranking {
    /// The first guess under which each of these steps, from a position to a part of a follower, lowers the rank.
    pub fn new(sides: &[Int], steps: &[Vec<Int>]) -> Option<Ranking> {
        let lowers_all = |weights: &[Int]| steps.iter().all(|step| rank(weights, step) < 0);
        // There is a count for each rank.
        let has_few_ranks =
            |weights: &[Int]| rank_count(weights, sides) <= 2 * volume(sides) + (1 << 20);
        let mut guesses = guesses(sides).into_iter();
        let weights = guesses.find(|weights| lowers_all(weights) && has_few_ranks(weights))?;
        Some(Ranking::sorted(&weights, sides))
    }

    /// Where the cells end that have the same rank as the one in this place.
    pub fn end_of_rank(&self, place: usize) -> usize {
        self.ends[self.ends.partition_point(|end| *end as usize <= place)] as usize
    }

    /// A counting sort.
    fn sorted(weights: &[Int], sides: &[Int]) -> Ranking {
        let mut next_places = vec![0; rank_count(weights, sides) as usize];
        for_each_rank(weights, sides, |rank| next_places[rank] += 1);
        let mut total = 0;
        for place in &mut next_places {
            total += std::mem::replace(place, total);
        }
        let mut cells = vec![0; total as usize];
        let mut cell = 0;
        for_each_rank(weights, sides, |rank| {
            cells[next_places[rank] as usize] = cell;
            next_places[rank] += 1;
            cell += 1;
        });
        Ranking {
            weights: weights.iter().map(|weight| *weight as i64).collect(),
            cells,
            ends: next_places,
        }
    }
}

fn rank(weights: &[Int], tuple: &[Int]) -> Int {
    weights
        .iter()
        .zip(tuple)
        .map(|(weight, x)| weight * x)
        .sum()
}

/// How many integers there are from the least rank in the box to the greatest.
fn rank_count(weights: &[Int], sides: &[Int]) -> Int {
    let spans = weights.iter().zip(sides);
    1 + spans
        .map(|(weight, side)| weight.abs() * (side - 1))
        .sum::<Int>()
}

/// Gives the rank of each cell in turn, less the least rank.
fn for_each_rank(weights: &[Int], sides: &[Int], mut visit: impl FnMut(usize)) {
    let weights: Vec<i64> = weights.iter().map(|weight| *weight as i64).collect();
    let greatest: Vec<i64> = sides.iter().map(|side| *side as i64 - 1).collect();
    let mut tuple = vec![0; sides.len()];
    let mut rank: i64 = weights
        .iter()
        .zip(&greatest)
        .map(|(weight, x)| (-weight).max(0) * x)
        .sum();
    loop {
        visit(rank as usize);
        let Some(rising) = (0..tuple.len()).rfind(|axis| tuple[*axis] < greatest[*axis]) else {
            return;
        };
        tuple[rising] += 1;
        rank += weights[rising];
        for axis in rising + 1..tuple.len() {
            rank -= weights[axis] * tuple[axis];
            tuple[axis] = 0;
        }
    }
}

/// Weights that give many cells the same rank come first, since such cells can be worked on at once.
fn guesses(sides: &[Int]) -> Vec<Vec<Int>> {
    let dimension = sides.len();
    let mut guesses = vec![vec![1; dimension]];
    for axis in 0..dimension {
        let mut alone = vec![0; dimension];
        alone[axis] = 1;
        guesses.push(alone);
    }
    for axis in 0..dimension {
        let mut before_the_sum = vec![1; dimension];
        before_the_sum[axis] = sides.iter().sum::<Int>() - sides[axis] + 1;
        guesses.push(before_the_sum);
        for tie_break in [1, -1] {
            let mut after_the_sum = vec![sides[axis]; dimension];
            after_the_sum[axis] += tie_break;
            guesses.push(after_the_sum);
        }
    }
    for first in 0..dimension {
        let mut axes: Vec<usize> = (first..dimension).chain(0..first).collect();
        guesses.push(lexicographic(&axes, sides));
        axes.reverse();
        guesses.push(lexicographic(&axes, sides));
    }
    if dimension <= MOST_COORDINATES_TO_TRY_ALL {
        let base = SMALL_WEIGHTS.len();
        for number in 0..base.pow(dimension as u32) {
            let weight = |axis| SMALL_WEIGHTS[number / base.pow(axis) % base];
            guesses.push((0..dimension as u32).map(weight).collect());
        }
    }
    guesses
}

/// The weights for the lexicographic order with the coordinates in this order.
fn lexicographic(axes: &[usize], sides: &[Int]) -> Vec<Int> {
    let mut weights = vec![0; sides.len()];
    let mut weight = 1;
    for axis in axes.iter().rev() {
        weights[*axis] = weight;
        weight *= sides[*axis];
    }
    weights
}

//! Tuples to try, in a fixed order.

use mexcheck_language::arithmetic::Int;

/// So many tuples are looked at, at each sample of parameter values.
const MAX_TUPLES: usize = 30_000;

/// The first tuples of natural numbers, by their sum.
pub fn small_tuples(length: usize) -> impl Iterator<Item = Vec<Int>> {
    let origin = vec![0; length];
    std::iter::successors(Some(origin), |tuple| next_tuple(tuple)).take(MAX_TUPLES)
}

fn next_tuple(tuple: &[Int]) -> Option<Vec<Int>> {
    let end = tuple.len().checked_sub(1)?;
    let last_positive = tuple.iter().rposition(|&entry| entry > 0).unwrap_or(0);
    let mut next = tuple.to_vec();
    let taken = std::mem::take(&mut next[last_positive]);
    if last_positive > 0 {
        next[last_positive - 1] += 1;
        next[end] += taken - 1;
    } else {
        // The whole sum stands first, so this is the last tuple with that sum.
        next[end] += taken + 1;
    }
    Some(next)
}

/// The first so many tuples whose entries are among the options. The first entry changes fastest.
pub fn combinations<T: Clone>(
    options: &[T],
    length: usize,
    most: usize,
) -> impl Iterator<Item = Vec<T>> {
    let all = options.len().saturating_pow(length as u32);
    (0..all.min(most)).map(move |mut number| {
        let mut tuple = Vec::with_capacity(length);
        for _ in 0..length {
            tuple.push(options[number % options.len()].clone());
            number /= options.len();
        }
        tuple
    })
}

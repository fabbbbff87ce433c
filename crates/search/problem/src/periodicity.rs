//! Finds the period that a finite sequence ends in. Whether that is enough to go on is for the caller to say.

/// From the index `preperiod` on, each value equals the one `period` later, as far as the sequence goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Periodicity {
    pub preperiod: usize,
    pub period: usize,
}

/// The least period that `is_enough` accepts, with its least preperiod. Periods up to half the length are tried.
///
/// This is the Z-algorithm, run from the end of the sequence, so it takes linear time.
pub fn find<T: PartialEq>(
    values: &[T],
    is_enough: impl Fn(Periodicity) -> bool,
) -> Option<Periodicity> {
    let from_end = |index: usize| &values[values.len() - 1 - index];
    // For each shift so far, how many of the last values equal those so far before them.
    let mut matched: Vec<u32> = vec![0];
    // The shift whose match reaches farthest back, and how far. Within that, earlier matches repeat.
    let mut farthest_shift = 0;
    let mut reach = 0;
    for period in 1..=values.len() / 2 {
        let mut length = 0;
        if period < reach {
            length = (matched[period - farthest_shift] as usize).min(reach - period);
        }
        while period + length < values.len() && from_end(length) == from_end(period + length) {
            length += 1;
        }
        matched.push(length as u32);
        if period + length > reach {
            farthest_shift = period;
            reach = period + length;
        }
        let found = Periodicity {
            preperiod: values.len() - period - length,
            period,
        };
        if is_enough(found) {
            return Some(found);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scatter::Scatter;

    #[test]
    fn it_agrees_with_trying_every_period_and_preperiod() {
        let mut scatter = Scatter::new();
        for _ in 0..2000 {
            let values: Vec<usize> = (0..scatter.below(14)).map(|_| scatter.below(2)).collect();
            let repeats_twice =
                |found: Periodicity| found.preperiod + 2 * found.period <= values.len();
            let plain = (1..=values.len()).find_map(|period| {
                let holds_from = |start: &usize| {
                    (*start..values.len() - period).all(|i| values[i] == values[i + period])
                };
                let preperiod = (0..).find(holds_from)?;
                Some(Periodicity { preperiod, period }).filter(|found| repeats_twice(*found))
            });
            assert_eq!(find(&values, repeats_twice), plain, "{values:?}");
        }
    }
}

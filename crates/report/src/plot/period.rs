//! The period that a finite sequence seems to settle into. This is an observation, not a proof.

use super::Plot;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Period {
    pub preperiod: usize,
    pub length: usize,
}

impl Plot {
    pub(super) fn period(&self) -> Option<Period> {
        let values: Option<Vec<u32>> = self.cells().map(|cell| Some(cell?.value)).collect();
        seen(&values.filter(|_| self.is_sequence() && self.panels.len() == 1)?)
    }
}

/// The periodic part must fill half of the sequence and hold three periods, so that chance is an unlikely cause.
fn seen(values: &[u32]) -> Option<Period> {
    // Knuth, Morris and Pratt's borders of the reversed sequence give the least period of each of its tails.
    let reversed: Vec<_> = values.iter().rev().collect();
    let mut borders = vec![0; values.len() + 1];
    for end in 1..values.len() {
        let mut border = borders[end];
        while border > 0 && reversed[border] != reversed[end] {
            border = borders[border];
        }
        borders[end + 1] = border + usize::from(reversed[border] == reversed[end]);
    }
    let mut tails = (values.len().div_ceil(2).max(1)..=values.len()).rev();
    let tail = tails.find(|tail| 3 * (tail - borders[*tail]) <= *tail)?;
    Some(Period {
        preperiod: values.len() - tail,
        length: tail - borders[tail],
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_least_period_and_preperiod() {
        assert_eq!(
            seen(&[7, 1, 0, 0, 2, 0, 0, 2, 0, 0, 2, 0]),
            Some(Period {
                preperiod: 2,
                length: 3
            })
        );
        assert_eq!(
            seen(&[4, 4, 4]),
            Some(Period {
                preperiod: 0,
                length: 1
            })
        );
    }

    #[test]
    fn a_short_run_is_no_period() {
        for values in [
            &[][..],
            &[0],
            &[0, 1, 0, 1, 0],
            &[1, 2, 3, 4, 5, 0, 0, 0, 0],
        ] {
            assert_eq!(seen(values), None, "{values:?}");
        }
    }
}

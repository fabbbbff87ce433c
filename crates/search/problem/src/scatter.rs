//! Numbers for picking samples. They are the same on every run and in every release, and so is the certificate.

use mexcheck_language::arithmetic::Int;

/// Knuth's linear congruential generator.
#[derive(Clone, Debug)]
pub struct Scatter {
    state: u64,
}

impl Scatter {
    pub fn new() -> Scatter {
        Scatter { state: 1 }
    }

    /// A number below the bound, which is positive and at most 2^31.
    pub fn below(&mut self, bound: usize) -> usize {
        self.state = self
            .state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        // The low bits of the state have short periods.
        (self.state >> 33) as usize % bound
    }
}

impl Default for Scatter {
    fn default() -> Scatter {
        Scatter::new()
    }
}

/// The tuples go from the origin outwards. Every other one is sorted, since many games ask for that.
pub fn small_tuple(length: usize, number: usize, scatter: &mut Scatter) -> Vec<Int> {
    if length == 1 {
        return vec![number as Int];
    }
    let mut tuple: Vec<Int> = (0..length)
        .map(|_| scatter.below(1 + number.div_ceil(5)) as Int)
        .collect();
    if number % 2 == 1 {
        tuple.sort_unstable();
    }
    tuple
}

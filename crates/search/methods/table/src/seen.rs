//! How far a claim has been seen to hold, and how much of that a table could certify.

use mexcheck_language::arithmetic::Int;

/// A bound is only suggested if reaching it took at most this part of the fuel, which leaves time to write its table.
const PART: u64 = 8;
/// Nor may it have taken more fuel than this. The checker can need far more steps than the search did.
const MAX_FUEL: u64 = 100_000_000;

/// The body holds wherever the claim covers a position with all coordinates up to the bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seen {
    pub bound: Int,
    pub positions: Count,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Exactly(u64),
    /// The positions in a dense box are not counted one by one.
    AtLeast(u64),
}

#[derive(Default)]
pub(crate) struct Record {
    latest: Option<Seen>,
    /// The bounds that a table could certify, in ascending order.
    milestones: Vec<Milestone>,
}

struct Milestone {
    bound: Int,
    fuel: u64,
}

impl Record {
    /// The latest bound, if it takes in any position.
    pub fn seen(&self) -> Option<Seen> {
        self.latest
            .filter(|seen| !matches!(seen.positions, Count::Exactly(0) | Count::AtLeast(0)))
    }

    pub fn bound(&self) -> Option<Int> {
        self.latest.map(|seen| seen.bound)
    }

    pub fn reach(&mut self, bound: Int, positions: Count) {
        if self.bound() < Some(bound) {
            self.latest = Some(Seen { bound, positions });
        }
    }

    /// Notes that the latest bound has a table of modest size, and took so much fuel to reach.
    pub fn mark(&mut self, fuel: u64) {
        let last = self.milestones.last().map(|milestone| milestone.bound);
        if let Some(Seen { bound, .. }) = self.seen()
            && last < Some(bound)
            && fuel <= MAX_FUEL
        {
            self.milestones.push(Milestone { bound, fuel });
        }
    }

    /// The greatest bound that is safe to suggest after a search that has used so much fuel.
    pub fn certifiable(&self, used: u64) -> Option<Int> {
        let mut latest_first = self.milestones.iter().rev();
        let early = latest_first.find(|milestone| milestone.fuel <= used / PART);
        Some(early.or(self.milestones.first())?.bound)
    }
}

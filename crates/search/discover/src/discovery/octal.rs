//! The period of an octal game. Such games have a search of their own, which reaches far beyond a table.

use super::{Discovery, FULL_EFFORT, Pattern, attempted};
use crate::claim::Standing;
use crate::conjecture::{Conjecture, ForClause, LeastPeriod};
use crate::finding::{Finding, NoPattern};
use mexcert_schedule::{Activity, Failure};
use mexcheck_language::arithmetic::Int;

/// Fuel for the search for the period.
pub const OCTAL_FUEL: u64 = 4_000_000_000;

impl Discovery<'_> {
    /// Returns whether it made a finding.
    pub(super) fn try_octal_period(&mut self) -> Result<bool, Failure> {
        let instance = &self.samples[0].table.instance;
        let Some(mut search) = mexcert_period::Search::new(&instance.game) else {
            return Ok(false);
        };
        self.announce(Activity::SeekingPeriod);
        let found = attempted(search.periodicity(&mut self.fuel(OCTAL_FUEL)))?;
        let up_to = search.values().len() as Int - 1;
        let Some(found) = found else {
            self.give_up(if self.is_out_of_time() {
                NoPattern::OutOfTime
            } else {
                NoPattern::NoOctalPeriod { up_to }
            });
            return Ok(true);
        };
        let least = LeastPeriod {
            period: found.period as Int,
            preperiod: found.preperiod as Int,
        };
        let conjecture = Conjecture::period(self.subject, &instance.coordinates()[0], least, 0);
        let name = Pattern::Period.claim_name(self.subject);
        let Some(proposal) = self
            .proposer
            .propose(&name, &ForClause::all_values(), &conjecture)
        else {
            return Ok(false);
        };
        let seen = Standing::Seen {
            up_to,
            params: None,
        };
        let Some(claim) = self.proposer.submit(proposal, seen, FULL_EFFORT)? else {
            return Ok(false);
        };
        (self.report)(Finding::Claim {
            claim,
            period: Some(least),
        });
        Ok(true)
    }
}

//! Makes a claim of what fits one table: finds the largest class of parameter values on which it holds.

use super::{Discovery, FULL_EFFORT, Pattern, STEP_FUEL, THOROUGH, attempted};
use crate::claim::{Claim, Standing};
use crate::conjecture::{Conjecture, LeastPeriod};
use crate::finding::Finding;
use crate::proposer::Effort;
use mexcert_schedule::Failure;

/// A claim, with the indices of the samples that it is about.
pub(super) struct ClaimOnClass {
    pub claim: Claim,
    members: Vec<usize>,
}

/// A conjecture, and whether it fits each sample on which it has been tested.
struct Tests<'a> {
    conjecture: &'a Conjecture,
    fits: Vec<Option<bool>>,
}

impl Discovery<'_> {
    /// Reports a description of all the values if it holds, unless it has been tried at this sample.
    pub(super) fn try_description(
        &mut self,
        pattern: Pattern,
        conjecture: Conjecture,
        sample: usize,
        period: Option<LeastPeriod>,
    ) -> Result<(), Failure> {
        if self.samples[sample].tried.contains(&conjecture) {
            return Ok(());
        }
        let claimed = self.claim(pattern, &conjecture, sample, FULL_EFFORT)?;
        if let Some(ClaimOnClass { claim, members }) = claimed {
            for member in members {
                self.samples[member].is_described = true;
            }
            (self.report)(Finding::Claim { claim, period });
        }
        self.samples[sample].tried.push(conjecture);
        Ok(())
    }

    /// Claims the conjecture for the largest class around this sample on whose tables it holds.
    pub(super) fn claim(
        &mut self,
        pattern: Pattern,
        conjecture: &Conjecture,
        sample: usize,
        effort: Effort,
    ) -> Result<Option<ClaimOnClass>, Failure> {
        let name = pattern.claim_name(self.subject);
        let mut tests = Tests {
            conjecture,
            fits: vec![None; self.samples.len()],
        };
        for class in self.classes.clone() {
            let members = class.members;
            if !members.contains(&sample) || !self.fits_all(&mut tests, &members) {
                continue;
            }
            let Some(proposal) = self.proposer.propose(&name, &class.for_clause, conjecture) else {
                break;
            };
            let Some(mut claim) = self
                .proposer
                .submit(proposal, self.seen(&members), effort)?
            else {
                continue;
            };
            // Without a proof, it has to pass on the large tables too.
            if let Standing::Seen { .. } = claim.standing {
                if class.needs_proof {
                    continue;
                }
                self.test_on_large_tables(&mut tests, &members)?;
                claim.standing = self.seen(&members);
            }
            if self.fits_all(&mut tests, &members) {
                return Ok(Some(ClaimOnClass { claim, members }));
            }
        }
        Ok(None)
    }

    fn fits_all(&mut self, tests: &mut Tests, members: &[usize]) -> bool {
        let mut members = members.iter().copied();
        members.all(|member| tests.fits[member].unwrap_or_else(|| self.test(tests, member)))
    }

    fn test_on_large_tables(
        &mut self,
        tests: &mut Tests,
        members: &[usize],
    ) -> Result<(), Failure> {
        for &member in members {
            if self.is_out_of_time() {
                break;
            }
            attempted(self.fill(member, THOROUGH))?;
            self.test(tests, member);
        }
        Ok(())
    }

    /// Notes whether the conjecture fits the sample, and says so. A test that cannot be finished has failed.
    fn test(&mut self, tests: &mut Tests, sample: usize) -> bool {
        let mut fuel = self.fuel(STEP_FUEL);
        let table = &mut self.samples[sample].table;
        let fits = tests.conjecture.fits(table, &mut fuel).unwrap_or(false);
        tests.fits[sample] = Some(fits);
        fits
    }

    pub(super) fn seen(&self, members: &[usize]) -> Standing {
        let tables = members.iter().map(|member| &self.samples[*member].table);
        self.proposer.seen(&tables.collect::<Vec<_>>())
    }
}

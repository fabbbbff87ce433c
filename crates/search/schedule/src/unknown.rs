//! Why a claim is not settled: what was tried, how far it was seen to hold, and which flags would certify that much.

use crate::coverage::covered_at;
use crate::instance::Instance;
use crate::rounds::{General, Rounds};
use mexcert_notation::show_params;
use std::time::Duration;

/// So many parameter values are named in one line.
const NAMED: usize = 8;
/// The steps for seeing that a claim covers a position at a value that is to be suggested.
const WORK: u64 = 50_000;

/// Why the rounds have ended without a verdict.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Timeout,
    /// No method can go on, or the rounds are used up.
    Exhausted,
}

pub(crate) fn timed_out(timeout: Duration) -> String {
    format!("not settled in {} s (--timeout)", timeout.as_secs_f64())
}

impl<'a> Rounds<'a> {
    /// A line for each point.
    pub(crate) fn reason(&self, end: End) -> String {
        let mut lines = Vec::new();
        if end == End::Timeout {
            lines.push(timed_out(self.options.timeout));
        }
        lines.extend(self.about_general(end));
        lines.extend(self.about_open_values());
        lines.extend(self.about_settled_values());
        lines.join("\n")
    }

    fn about_general(&self, end: End) -> Option<String> {
        match &self.general {
            General::NotSought if !self.complete => {
                Some("only induction covers so many parameter values".into())
            }
            General::Sought if end == End::Timeout => {
                Some("induction over the parameters did not finish".into())
            }
            General::GivenUp(reason) => Some(format!("induction over the parameters: {reason}")),
            General::Found { .. } => {
                Some("induction settles all parameter values but the first few".into())
            }
            _ => None,
        }
    }

    /// Whether a proof waits for a case at this value. Other values are only searched for a refutation.
    fn needs(&self, instance: &Instance) -> bool {
        match &self.general {
            General::Found { left_out, .. } => left_out.contains(&instance.params),
            _ => {
                self.complete
                    || instance.is_stuck() && self.problem.statement.claim.by_move.is_some()
            }
        }
    }

    fn about_open_values(&self) -> Vec<String> {
        let open = self.instances.iter().filter(|i| i.case().is_none());
        let (needed, sampled): (Vec<_>, Vec<_>) = open.partition(|instance| self.needs(instance));
        let stuck = needed.iter().find(|instance| instance.is_stuck());
        let slowest = needed.iter().rev().max_by_key(|instance| instance.time());
        let mut lines = Vec::new();
        if let Some(instance) = stuck.or(slowest) {
            if needed.len() > 1 {
                lines.push(format!(
                    "no evidence was found for {}",
                    self.values(&needed)
                ));
            }
            let report = instance.assurance().into_iter().chain(instance.ends());
            lines.extend(report.map(|line| self.placed(instance, &line)));
        } else if let Some(instance) = sampled
            .iter()
            .find(|i| i.assurance().is_some() || i.is_stuck())
        {
            // A sampled value has had only a small share of the fuel, so it is not to blame for being unfinished.
            let report = instance.assurance().into_iter().chain(instance.refusals());
            lines.extend(report.map(|line| self.placed(instance, &line)));
        }
        lines
    }

    fn about_settled_values(&self) -> Option<String> {
        // `--set` skips a value at which the claim covers nothing.
        let covers_something = |instance: &&Instance| {
            covered_at(self.problem, &instance.params, WORK, false, self.deadline)
                .is_ok_and(|covered| !covered.tuples.is_empty())
        };
        let settled = self.instances.iter().filter(|i| i.case().is_some());
        let settled: Vec<_> = settled.collect();
        let suggested = settled
            .iter()
            .copied()
            .take(8 * NAMED)
            .find(covers_something)?;
        Some(format!(
            "evidence was found for {}, which flags such as `{}` would certify",
            self.values(&settled),
            suggested.flags(None)
        ))
    }

    fn values(&self, instances: &[&Instance]) -> String {
        let named = instances.iter().take(NAMED);
        let named: Vec<_> = named
            .map(|instance| show_params(&self.problem.statement, &instance.params))
            .collect();
        match instances.len() - named.len() {
            0 => named.join("; "),
            more => format!("{} and {more} more", named.join("; ")),
        }
    }

    fn placed(&self, instance: &Instance, line: &str) -> String {
        if instance.params.is_empty() {
            return line.into();
        }
        let values = show_params(&self.problem.statement, &instance.params);
        format!("at {values}, {line}")
    }
}

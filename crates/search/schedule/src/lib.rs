//! Settles one claim: tries each method in rounds of growing fuel, and has the checker pass whatever is found.
//!
//! [`settle`] first finds a position that the claim covers (`coverage`). It then searches at the parameter values
//! (`over_params`) or, if the length of a list is open, at one length after another (`over_lengths`) and at all of them
//! at once (`every_length`). At each value an `instance` gives the `methods` their turns, one `round` after another. What
//! they find goes to the checker (`certify`). If they `end` with nothing, that is put into words (`shortfall`, `unknown`).
//!
//! Internal to `mexcert`; it may change in any release.

mod activity;
mod by_move;
mod certify;
mod coverage;
mod end;
mod every_length;
mod instance;
mod layout;
mod lead;
mod lengths;
mod listing;
mod methods;
mod options;
mod outcome;
mod over_lengths;
mod over_params;
mod overview;
mod params;
mod round;
mod settle;
mod shortfall;
mod tracks;
mod unknown;
mod values;
mod warnings;

pub use activity::{Activity, Approach};
pub use coverage::{Coverage, coverage};
pub use lengths::{first_lengths, short_samples};
pub use options::{Method, Options};
pub use outcome::{Counterexample, Failure, Outcome, Settled};
pub use overview::Overview;
pub use settle::{settle, settle_with};
pub use unknown::{Flags, Point, Progress, Unknown};
pub use values::{Values, show_instances};
pub use warnings::{Warning, warnings, warnings_in_text};

//! What people read: a checked certificate as an argument, a bundle for a paper, and values as a picture.
//! A verdict is only ever taken from the checker's `Verified`.
//!
//! Internal to `mexcert`; it may change in any release.

mod bundle;
mod checksum;
mod document;
mod explain;
mod math;
mod plot;
mod remainder;
mod render;

pub use bundle::{
    APPENDIX, AppendixPlace, Bundle, CHECKSUMS, Certified, File, is_bundle, python_checks,
};
pub use checksum::{has_checksum, sha256};
pub use explain::{Checked, explain};
pub use plot::{Cell, Panel, Plot, Shown};
pub use remainder::set_off_remainders;
pub use render::{Format, is_hidden, visible};

//! What people read: a checked certificate as an argument, a bundle for a paper, and values as a picture.
//! A verdict is only ever taken from the checker's `Verified`.
//!
//! Internal to `mexcert`; it may change in any release.

mod bundle;
mod document;
mod explain;
mod math;
mod plot;
mod render;

pub use bundle::{Bundle, CHECKSUMS, Certified, File, is_bundle, python_checks};
pub use explain::{Checked, explain};
pub use plot::{Cell, Panel, Plot, Shown};
pub use render::Format;

use sha2::{Digest, Sha256};

/// In hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

//! What people read: a checked certificate as an argument, a bundle for a paper, and values as a picture.
//! A verdict is only ever taken from the checker's `Verified`.
//!
//! | step | modules |
//! |---|---|
//! | Formulas are set from the checker's syntax trees. | `typeset`, `math`, `sign`, `remainder` |
//! | A certificate, or a bundle of them, becomes a document with no format. | `explain`, `bundle`, `document` |
//! | The document is written as text, Markdown or LaTeX. | `render`, `latex_breaks`, `characters` |
//!
//! Internal to `mexcert`; it may change in any release.

mod bundle;
mod characters;
mod checksum;
mod document;
mod explain;
mod latex_breaks;
mod math;
mod plot;
mod remainder;
mod render;
mod sign;
mod typeset;

pub use bundle::{
    APPENDIX, AppendixPlace, Bundle, CHECKSUMS, Certified, File, LEAN_FOLDER, is_bundle,
};
pub use characters::{is_hidden, visible};
pub use checksum::{has_checksum, sha256};
pub use explain::{Checked, explain};
pub use plot::{Cell, Panel, Plot, SeenPeriod, Shown};
pub use remainder::set_off_remainders;
pub use render::Format;

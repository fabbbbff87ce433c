//! `verify`: checks certificates, and whether they prove the claims of a game file.

mod against;
mod by_values;
mod checked;
mod likeness;
mod shape;
mod shortfall;

pub use against::{Evidence, Support};
pub use checked::{Checked, Valid};
pub use likeness::Wanted;
pub use shortfall::Shortfall;

use super::files::Files;
use mexcert_problem::Host;
use mexcheck::Limits;
use std::path::{Path, PathBuf};

pub struct Verifier<'a> {
    pub files: &'a dyn Files,
    pub limits: Limits,
    /// The claims that each valid certificate is compared with. There may be none.
    pub wanted: Wanted<'a>,
}

/// How far the check of a file has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Started,
    Finished,
}

impl Verifier<'_> {
    /// Checks the files on the host's threads, and gives the results in order.
    pub fn check_all(
        &self,
        paths: &[PathBuf],
        host: &Host,
        progress: &(dyn Fn(&Path, Stage) + Sync),
    ) -> Vec<Checked> {
        host.map(paths, |path| {
            progress(path, Stage::Started);
            let checked = self.check(path);
            progress(path, Stage::Finished);
            checked
        })
    }

    fn check(&self, path: &Path) -> Checked {
        let bytes = match self.files.read(path, Limits::BYTES) {
            Ok(bytes) => bytes,
            Err(error) => return Checked::Unreadable(error),
        };
        match mexcheck::check(&bytes, self.limits) {
            Ok(verified) => Checked::Valid(Valid::new(path, &verified, &self.wanted)),
            Err(cause) => Checked::Rejected {
                path: path.into(),
                cause,
            },
        }
    }
}

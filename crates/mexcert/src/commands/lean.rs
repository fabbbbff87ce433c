//! `lean`: certificates as a Lake package of theorems.

mod folder;

use super::error::{Error, Result};
use super::files::Files;
use folder::Folder;
use mexcert_lean::{Checking, Package, Theorem};
use mexcheck::{Limits, Verified};
use std::path::Path;

/// A package as it grows, and the folder that it will be written to.
pub struct Builder<'a> {
    files: &'a dyn Files,
    folder: &'a Path,
    package: Package,
}

impl<'a> Builder<'a> {
    pub fn new(files: &'a dyn Files, folder: &'a Path, checking: Checking) -> Builder<'a> {
        Builder {
            files,
            folder,
            package: Package::new(checking),
        }
    }

    /// The certificate is checked first.
    pub fn add_file(&mut self, path: &Path, limits: Limits) -> Result<Theorem> {
        let bytes = self.files.read(path, Limits::BYTES)?;
        let verified = mexcheck::check(&bytes, limits).map_err(|cause| Error::Rejected {
            path: path.into(),
            cause,
        })?;
        self.add(path, &verified)
    }

    /// The path names the certificate in an error.
    pub fn add(&mut self, path: &Path, verified: &Verified) -> Result<Theorem> {
        self.package
            .add(verified)
            .map_err(|cause| Error::NoTheorem {
                path: path.into(),
                cause,
            })
    }

    pub fn is_empty(&self) -> bool {
        self.package.is_empty()
    }

    /// `on_removed` is told of each file of an earlier package that goes.
    pub fn write(self, on_removed: &mut dyn FnMut(&Path)) -> Result<()> {
        Folder::open(self.files, self.folder)?.replace(&self.package.files(), on_removed)
    }
}

/// Whether an earlier run has written a package in the folder.
pub fn holds_package(files: &dyn Files, folder: &Path) -> bool {
    folder::has_checksums(files, folder)
}

//! A folder that is always empty: whatever is saved in it goes straight to the caller.

use crate::Listener;
use mexcert::commands::files::{Action, Entry, FileError, Files};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub struct Outbox<'a>(pub &'a dyn Listener);

/// With this as the folder, the path of a file is just its name.
pub fn folder() -> &'static Path {
    Path::new("")
}

impl Files for Outbox<'_> {
    fn read(&self, path: &Path, _most: u64) -> Result<Vec<u8>, FileError> {
        Err(Action::Read.failed(path, ErrorKind::NotFound.into()))
    }

    fn save(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.0.file(&path.to_string_lossy(), bytes);
        Ok(())
    }

    fn remove(&self, path: &Path) -> Result<(), FileError> {
        Err(Action::Remove.failed(path, ErrorKind::NotFound.into()))
    }

    fn prepare_folder(&self, _folder: &Path) -> Result<(), FileError> {
        Ok(())
    }

    fn entry(&self, _path: &Path) -> Entry {
        Entry::Nothing
    }

    fn canonical(&self, _path: &Path) -> Option<PathBuf> {
        None
    }
}

//! The files that a command reads and writes. They may be on a disk, or wherever else the caller keeps them.

use mexcert_report::visible;
use std::io;
use std::path::{Path, PathBuf};

pub trait Files: Sync {
    /// The bytes of a file. Of one that has more than `most`, one byte more is enough.
    fn read(&self, path: &Path, most: u64) -> Result<Vec<u8>, FileError>;

    /// Replaces the file in one step, so that an interrupted run leaves the old one whole.
    fn save(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError>;

    fn remove(&self, path: &Path) -> Result<(), FileError>;

    /// Makes the folder, and fails if nothing can be saved in it. It is called before time is spent on the results.
    fn prepare_folder(&self, folder: &Path) -> Result<(), FileError>;

    fn entry(&self, path: &Path) -> Entry;

    /// The one name that all paths to an existing file or folder share.
    fn canonical(&self, path: &Path) -> Option<PathBuf>;
}

/// What there is at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Nothing,
    File,
    /// Such as a folder or a broken link.
    Other,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot {} {}: {cause}", .action.verb(), shown(.path))]
pub struct FileError {
    pub action: Action,
    pub path: PathBuf,
    pub cause: io::Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Read,
    Write,
    WriteIn,
    Remove,
}

impl Action {
    pub fn failed(self, path: &Path, cause: io::Error) -> FileError {
        FileError {
            action: self,
            path: path.into(),
            cause,
        }
    }

    fn verb(self) -> &'static str {
        match self {
            Action::Read => "read",
            Action::Write => "write",
            Action::WriteIn => "write in",
            Action::Remove => "remove",
        }
    }
}

/// A path for a message. Once it is part of a text, a line feed in it could not be told from one of ours.
pub fn shown(path: &Path) -> String {
    visible(&path.to_string_lossy())
}

/// The folder that a file is in.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

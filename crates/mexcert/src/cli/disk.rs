//! The real files. They are read up to a limit, and written whole or not at all.

use crate::commands::files::{Action, Entry, FileError, Files, folder_of};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path, most: u64) -> Result<Vec<u8>, FileError> {
        read(path, most).map_err(|cause| Action::Read.failed(path, cause))
    }

    fn save(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        save(path, bytes).map_err(|cause| Action::Write.failed(path, cause))
    }

    fn remove(&self, path: &Path) -> Result<(), FileError> {
        fs::remove_file(path).map_err(|cause| Action::Remove.failed(path, cause))
    }

    fn prepare_folder(&self, folder: &Path) -> Result<(), FileError> {
        match temporary_in(folder) {
            Ok(_) => Ok(()),
            Err(cause) => Err(Action::WriteIn.failed(&folder.join(""), cause)),
        }
    }

    fn entry(&self, path: &Path) -> Entry {
        if path.is_file() {
            Entry::File
        } else if path.symlink_metadata().is_ok() {
            Entry::Other
        } else {
            Entry::Nothing
        }
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok()
    }
}

fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut temporary = temporary_in(folder_of(path))?;
    temporary.as_file_mut().write_all(bytes)?;
    temporary.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    // Opened as any new file is, so that its permissions follow the umask.
    tempfile::Builder::new()
        .prefix(".mexcert-")
        .suffix(".tmp")
        .make_in(folder, |path| File::create_new(path))
}

//! Reads files up to a limit, and writes them whole or not at all.

use crate::error::Error;
use std::io::{self, Read, Write};
use std::path::Path;

/// Reads a file, or one byte more than `most` of it.
pub fn read(path: &Path, most: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read =
        std::fs::File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
    read.map(|_| bytes)
        .map_err(|error| Error::io("read", path, &error))
}

/// Fails now if results could not be saved later, when the time to find them has been spent.
pub fn can_save_in(folder: &Path) -> Result<(), Error> {
    draft_in(folder)
        .map(drop)
        .map_err(|error| Error::io("write in", &folder.join(""), &error))
}

/// Replaces the file in one step, so that an interrupted run leaves the old one whole.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let attempt = || {
        let mut draft = draft_in(path.parent().unwrap_or(Path::new("")))?;
        draft.as_file_mut().write_all(bytes)?;
        draft
            .persist(path)
            .map(drop)
            .map_err(|failure| failure.error)
    };
    attempt().map_err(|error| Error::io("write", path, &error))
}

fn draft_in(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    std::fs::create_dir_all(folder)?;
    // Opened as any new file is, so that its permissions follow the umask.
    tempfile::Builder::new()
        .prefix(".mexcert-")
        .suffix(".tmp")
        .make_in(folder, |path| std::fs::File::create_new(path))
}

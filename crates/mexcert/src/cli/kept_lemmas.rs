//! Keeps the derivations of lemmas in a folder beside the certificates, each in a file of its own.
//!
//! Runs may share the folder, since a file is replaced in one step and any two write the same bytes under one name. What
//! cannot be read or written is simply not kept.

use crate::cli::disk::Disk;
use crate::commands::files::Files;
use mexcert_problem::Store;
use mexcheck::Limits;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const FOLDER: &str = ".mexcert-lemmas";

pub struct KeptLemmas {
    folder: PathBuf,
    /// Another build of the program may find other steps, and so has files of its own.
    built: Option<SystemTime>,
}

fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

impl KeptLemmas {
    /// Its folder is made only once there is something to keep.
    pub fn beside(certificates: &Path) -> KeptLemmas {
        let program = std::env::current_exe().and_then(std::fs::metadata);
        KeptLemmas {
            folder: certificates.join(FOLDER),
            built: program.and_then(|program| program.modified()).ok(),
        }
    }

    fn path(&self, key: &str) -> PathBuf {
        let name = digest((env!("CARGO_PKG_VERSION"), self.built, key));
        self.folder.join(name)
    }
}

/// The first line of a file, which shows whether the rest is whole and belongs to this key.
fn heading(key: &str, bytes: &[u8]) -> String {
    format!("{}\n", digest((key, bytes)))
}

impl Store for KeptLemmas {
    fn read(&self, key: &str) -> Option<Vec<u8>> {
        // Opening a pipe would wait for ever.
        let path = Some(self.path(key)).filter(|path| path.is_file())?;
        let file = Disk.read(&path, Limits::BYTES).ok()?;
        let end_of_line = file.iter().position(|byte| *byte == b'\n')?;
        let (first_line, bytes) = file.split_at(end_of_line + 1);
        (first_line == heading(key, bytes).as_bytes()).then(|| bytes.to_vec())
    }

    fn write(&self, key: &str, bytes: &[u8]) {
        let file = [heading(key, bytes).as_bytes(), bytes].concat();
        // The next run then finds the steps again.
        _ = Disk.save(&self.path(key), &file);
    }
}

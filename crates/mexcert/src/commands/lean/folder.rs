//! The folder that a Lake package goes into.
//!
//! A file there is replaced or removed only if an earlier package lists it and it still has its listed checksum.

use crate::commands::error::{Error, PackageObstacle, Result};
use crate::commands::files::{Entry, Files};
use mexcert_lean::File;
use mexcert_report::{has_checksum, sha256};
use std::collections::BTreeMap;
use std::path::{Component, Path};

/// In the form that `sha256sum` reads.
const CHECKSUMS: &str = "mexcert.sha256";
const MOST_BYTES: u64 = 1 << 30;

pub struct Folder<'a> {
    files: &'a dyn Files,
    path: &'a Path,
    /// The files of an earlier package, with their checksums.
    earlier: BTreeMap<String, String>,
}

pub fn has_checksums(files: &dyn Files, folder: &Path) -> bool {
    files.entry(&folder.join(CHECKSUMS)) == Entry::File
}

impl<'a> Folder<'a> {
    pub fn open(files: &'a dyn Files, path: &'a Path) -> Result<Folder<'a>> {
        files.prepare_folder(path)?;
        let mut earlier = BTreeMap::new();
        if has_checksums(files, path) {
            let list = files.read(&path.join(CHECKSUMS), MOST_BYTES)?;
            for line in String::from_utf8_lossy(&list).lines() {
                if let Some((checksum, name)) = line.split_once("  ")
                    && stays_inside(name)
                {
                    earlier.insert(name.into(), checksum.into());
                }
            }
        }
        Ok(Folder {
            files,
            path,
            earlier,
        })
    }

    /// Changes nothing if a file of the user's is in the way.
    pub fn replace(&self, contents: &[File], on_removed: &mut dyn FnMut(&Path)) -> Result<()> {
        let checksums: BTreeMap<&str, String> = contents
            .iter()
            .map(|file| (file.path.as_str(), sha256(file.text.as_bytes())))
            .collect();
        let changed: Vec<&File> = contents
            .iter()
            .filter(|file| !self.holds(&file.path, &checksums[file.path.as_str()]))
            .collect();
        let stale: Vec<&String> = self
            .earlier
            .keys()
            .filter(|name| self.exists(name) && !checksums.contains_key(name.as_str()))
            .collect();
        for name in changed
            .iter()
            .map(|file| &file.path)
            .chain(stale.iter().copied())
        {
            self.may_remove(name)?;
        }

        for name in stale {
            let path = self.path.join(name);
            self.files.remove(&path)?;
            on_removed(&path);
        }
        for file in changed {
            self.files
                .save(&self.path.join(&file.path), file.text.as_bytes())?;
        }
        // While the old checksums stand, a run that was interrupted can be repeated.
        let list: String = checksums
            .iter()
            .map(|(name, checksum)| format!("{checksum}  {name}\n"))
            .collect();
        Ok(self
            .files
            .save(&self.path.join(CHECKSUMS), list.as_bytes())?)
    }

    fn may_remove(&self, name: &str) -> Result<()> {
        let obstacle = match self.earlier.get(name) {
            _ if !self.exists(name) => return Ok(()),
            Some(checksum) if self.holds(name, checksum) => return Ok(()),
            Some(_) => PackageObstacle::Edited(name.into()),
            None => PackageObstacle::Foreign(name.into()),
        };
        Err(Error::Package {
            folder: self.path.into(),
            obstacle,
        })
    }

    fn exists(&self, name: &str) -> bool {
        self.files.entry(&self.path.join(name)) != Entry::Nothing
    }

    fn holds(&self, name: &str, checksum: &str) -> bool {
        let path = self.path.join(name);
        self.files.entry(&path) == Entry::File
            && self
                .files
                .read(&path, MOST_BYTES)
                .is_ok_and(|bytes| has_checksum(&bytes, checksum))
    }
}

fn stays_inside(name: &str) -> bool {
    Path::new(name)
        .components()
        .all(|part| matches!(part, Component::Normal(_)))
}

//! The folder that a bundle goes into.
//!
//! A file there is replaced or removed only if an earlier bundle lists it and it still has its listed checksum.

use crate::commands::error::{BundleObstacle, Error, Result};
use crate::commands::files::{Entry, Files};
use mexcert_report::{APPENDIX, Bundle, CHECKSUMS, File, has_checksum, is_bundle, sha256};
use mexcheck::Limits;
use std::collections::BTreeMap;
use std::path::Path;

const GIT_ATTRIBUTES: &str = ".gitattributes";

pub struct Folder<'a> {
    files: &'a dyn Files,
    path: &'a Path,
    /// The files of an earlier bundle, with their checksums.
    earlier: BTreeMap<String, String>,
}

impl<'a> Folder<'a> {
    /// Refuses what can be refused before any time is spent on the search. The game file is at `source`.
    pub fn open(
        files: &'a dyn Files,
        path: &'a Path,
        source: &Path,
        game: &File,
    ) -> Result<Folder<'a>> {
        files.prepare_folder(path)?;
        let mut folder = Folder {
            files,
            path,
            earlier: BTreeMap::new(),
        };
        // The user's own copy must never come to count as one that a later bundle may replace.
        let copy = files.canonical(&path.join(&game.name));
        if copy.is_some() && copy == files.canonical(source) {
            return Err(folder.refusal(BundleObstacle::GameFile));
        }
        if let Some(checksums) = folder.read(CHECKSUMS)
            && is_bundle(|name| folder.read(name))
        {
            folder.earlier = listed(&checksums);
        }
        folder.may_write(game)?;
        Ok(folder)
    }

    /// Changes nothing unless all of it can be done. `missing` names the certificates of claims left unsettled.
    pub fn replace(
        &self,
        contents: &[File],
        missing: &[String],
        on_removed: &mut dyn FnMut(&Path),
    ) -> Result<()> {
        for file in contents {
            self.may_write(file)?;
        }
        // While the old checksums stand, a run that was interrupted can be repeated.
        for name in self.stale(contents, missing)? {
            let path = self.path.join(name);
            self.files.remove(&path)?;
            on_removed(&path);
        }
        // It has no checksum, since uploads drop such files, and the user may have one of their own.
        if !self.exists(GIT_ATTRIBUTES) {
            self.save(GIT_ATTRIBUTES, Bundle::GIT_ATTRIBUTES.as_bytes())?;
        }
        for file in contents {
            self.save(&file.name, &file.bytes)?;
        }
        Ok(())
    }

    /// The files of the earlier bundle that the new one lacks, if all of them may go.
    fn stale(&self, contents: &[File], missing: &[String]) -> Result<Vec<&String>> {
        let mut stale = Vec::new();
        for name in self.earlier.keys() {
            if !self.exists(name) || contents.iter().any(|file| file.name == *name) {
                continue;
            }
            if missing.contains(name) {
                return Err(self.refusal(BundleObstacle::WouldBeLost(name.clone())));
            }
            if !name.ends_with(".cert.json") && name != APPENDIX {
                return Err(self.refusal(BundleObstacle::OtherBundle(name.clone())));
            }
            self.may_remove(name)?;
            stale.push(name);
        }
        Ok(stale)
    }

    fn may_write(&self, file: &File) -> Result<()> {
        if !self.exists(&file.name) || self.holds(&file.name, &sha256(&file.bytes)) {
            return Ok(());
        }
        self.may_remove(&file.name)
    }

    fn may_remove(&self, name: &str) -> Result<()> {
        match self.earlier.get(name) {
            Some(checksum) if self.holds(name, checksum) => Ok(()),
            Some(_) => Err(self.refusal(BundleObstacle::Edited(name.into()))),
            None => Err(self.refusal(BundleObstacle::Foreign(name.into()))),
        }
    }

    fn exists(&self, name: &str) -> bool {
        self.files.entry(&self.path.join(name)) != Entry::Nothing
    }

    /// Whether there is a file with this name and this checksum.
    fn holds(&self, name: &str, checksum: &str) -> bool {
        self.read(name)
            .is_some_and(|bytes| has_checksum(&bytes, checksum))
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        let path = self.path.join(name);
        if self.files.entry(&path) != Entry::File {
            return None;
        }
        self.files.read(&path, Limits::BYTES).ok()
    }

    fn save(&self, name: &str, bytes: &[u8]) -> Result<()> {
        Ok(self.files.save(&self.path.join(name), bytes)?)
    }

    fn refusal(&self, obstacle: BundleObstacle) -> Error {
        Error::Bundle {
            folder: self.path.into(),
            obstacle,
        }
    }
}

/// The checksum of each file in a list of them, and of the list itself. A name that leads out of the folder is ignored.
fn listed(checksums: &[u8]) -> BTreeMap<String, String> {
    let mut listed = BTreeMap::new();
    for line in String::from_utf8_lossy(checksums).lines() {
        if let Some((checksum, name)) = line.split_once("  ")
            && Path::new(name).file_name().is_some_and(|last| last == name)
        {
            listed.insert(name.into(), checksum.into());
        }
    }
    listed.insert(CHECKSUMS.into(), sha256(checksums));
    listed
}

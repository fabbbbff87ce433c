//! The folder that a bundle goes into.
//!
//! A file there is replaced or removed only if an earlier bundle lists it and it still has its listed checksum.

use crate::error::Error;
use crate::files;
use crate::output;
use mexcert_report::{APPENDIX, Bundle, CHECKSUMS, File, has_checksum, is_bundle, sha256};
use mexcheck::Limits;
use std::collections::BTreeMap;
use std::path::Path;

const GIT_ATTRIBUTES: &str = ".gitattributes";

pub struct Folder<'a> {
    path: &'a Path,
    /// The files of an earlier bundle, with their checksums.
    earlier: BTreeMap<String, String>,
}

impl<'a> Folder<'a> {
    /// Refuses what can be refused before any time is spent on the search.
    pub fn open(path: &'a Path, source: &Path, game: &File) -> Result<Folder<'a>, Error> {
        files::can_save_in(path)?;
        let mut folder = Folder {
            path,
            earlier: BTreeMap::new(),
        };
        // The user's own copy must never come to count as one that a later bundle may replace.
        if path
            .join(&game.name)
            .canonicalize()
            .is_ok_and(|copy| source.canonicalize().is_ok_and(|source| copy == source))
        {
            return Err(folder.refusal("it holds the game file itself"));
        }
        if let Some(sums) = folder
            .read(CHECKSUMS)
            .filter(|_| is_bundle(|name| folder.read(name)))
        {
            let text = String::from_utf8_lossy(&sums);
            let listed = text.lines().filter_map(|line| line.split_once("  "));
            let listed = listed.filter(|(_, name)| {
                Path::new(name)
                    .file_name()
                    .is_some_and(|last| last == *name)
            });
            folder.earlier = listed
                .map(|(sum, name)| (name.into(), sum.into()))
                .collect();
            folder.earlier.insert(CHECKSUMS.into(), sha256(&sums));
        }
        folder.may_write(game)?;
        Ok(folder)
    }

    /// Changes nothing unless all of it can be done. `missing` names the certificates of claims left unsettled.
    pub fn replace(&self, files: &[File], missing: &[String]) -> Result<(), Error> {
        files.iter().try_for_each(|file| self.may_write(file))?;
        let is_stale =
            |name: &&String| self.exists(name) && files.iter().all(|file| file.name != **name);
        let stale: Vec<_> = self.earlier.keys().filter(is_stale).collect();
        for name in &stale {
            if missing.contains(name) {
                return Err(self.refusal(&format!(
                    "{name} would be lost, since its claim was not settled this time"
                )));
            } else if !name.ends_with(".cert.json") && *name != APPENDIX {
                return Err(self.refusal(&format!("it holds another bundle, with {name}")));
            }
            self.may_remove(name)?;
        }
        // While the old checksums stand, a run that was interrupted can be repeated.
        for name in stale {
            let path = self.path.join(name);
            std::fs::remove_file(&path).map_err(|error| Error::io("remove", &path, &error))?;
            output::note(&format!(
                "note: removed {}, which is no longer part of the bundle",
                output::path(&path)
            ));
        }
        // It has no checksum, since uploads drop such files, and the user may have one of their own.
        if !self.exists(GIT_ATTRIBUTES) {
            files::save(
                &self.path.join(GIT_ATTRIBUTES),
                Bundle::GIT_ATTRIBUTES.as_bytes(),
            )?;
        }
        files
            .iter()
            .try_for_each(|file| files::save(&self.path.join(&file.name), &file.bytes))
    }

    fn exists(&self, name: &str) -> bool {
        self.path.join(name).symlink_metadata().is_ok()
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        let path = self.path.join(name);
        path.is_file()
            .then(|| files::read(&path, Limits::BYTES).ok())?
    }

    fn may_write(&self, file: &File) -> Result<(), Error> {
        let loses_nothing = !self.exists(&file.name)
            || self
                .read(&file.name)
                .is_some_and(|bytes| has_checksum(&bytes, &sha256(&file.bytes)));
        if loses_nothing {
            Ok(())
        } else {
            self.may_remove(&file.name)
        }
    }

    fn may_remove(&self, name: &str) -> Result<(), Error> {
        match self.earlier.get(name) {
            Some(sum)
                if self
                    .read(name)
                    .is_some_and(|bytes| has_checksum(&bytes, sum)) =>
            {
                Ok(())
            }
            Some(_) => Err(self.refusal(&format!("{name} has been edited since the last bundle"))),
            None => Err(self.refusal(&format!("{name} is there, and is not from a bundle"))),
        }
    }

    fn refusal(&self, why: &str) -> Error {
        Error::new(format!(
            "cannot write a bundle in {}: {why}; move that file, or choose another --out",
            output::path(self.path)
        ))
    }
}

//! An appendix outside the folder of its bundle.
//!
//! Its first line holds a checksum of the rest, so that a later run replaces it only if it has not been edited.

use crate::error::Error;
use crate::files;
use crate::output;
use mexcert_report::{has_checksum, sha256};
use mexcheck::Limits;
use std::path::Path;

const OPENING: &str = "% SHA-256 of the lines below: ";

pub struct AppendixFile<'a> {
    path: &'a Path,
}

impl<'a> AppendixFile<'a> {
    /// Refuses what can be refused before any time is spent on the search. The bundle's folder must exist.
    pub fn open(path: &'a Path, bundle: &Path) -> Result<AppendixFile<'a>, Error> {
        let file = AppendixFile { path };
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        files::can_save_in(&folder)?;
        if let (Ok(folder), Ok(bundle)) = (folder.canonicalize(), bundle.canonicalize())
            && folder.starts_with(bundle)
        {
            return Err(file.refusal(
                "it is in the folder of the bundle; choose another --appendix, or leave it out",
            ));
        }
        file.may_replace()?;
        Ok(file)
    }

    pub fn replace(&self, latex: &str) -> Result<(), Error> {
        self.may_replace()?;
        let text = format!("{OPENING}{}\n{latex}", sha256(latex.as_bytes()));
        files::save(self.path, text.as_bytes())
    }

    fn may_replace(&self) -> Result<(), Error> {
        if self.path.symlink_metadata().is_err() {
            return Ok(());
        }
        let bytes = files::read(self.path, Limits::BYTES)?;
        let text = String::from_utf8_lossy(&bytes);
        let why = match text
            .strip_prefix(OPENING)
            .and_then(|text| text.split_once('\n'))
        {
            Some((checksum, rest)) if has_checksum(rest.as_bytes(), checksum.trim_end()) => {
                return Ok(());
            }
            Some(_) => "it has been edited since the last bundle",
            None => "it is there, and was not written by --appendix",
        };
        Err(self.refusal(&format!(
            "{why}; move that file, or choose another --appendix"
        )))
    }

    fn refusal(&self, why: &str) -> Error {
        Error::new(format!(
            "cannot write the appendix to {}: {why}",
            output::path(self.path)
        ))
    }
}

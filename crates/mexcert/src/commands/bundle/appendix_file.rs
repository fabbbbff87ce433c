//! An appendix outside the folder of its bundle.
//!
//! Its first line holds a checksum of the rest, so that a later run replaces it only if it has not been edited.

use crate::commands::error::{AppendixObstacle, Error, Result};
use crate::commands::files::{Entry, Files};
use mexcert_report::{has_checksum, sha256};
use mexcheck::Limits;
use std::path::Path;

const OPENING: &str = "% SHA-256 of the lines below: ";

pub struct AppendixFile<'a> {
    files: &'a dyn Files,
    path: &'a Path,
}

impl<'a> AppendixFile<'a> {
    /// Refuses what can be refused before any time is spent on the search. The bundle's folder must exist.
    pub fn open(files: &'a dyn Files, path: &'a Path, bundle: &Path) -> Result<AppendixFile<'a>> {
        let file = AppendixFile { files, path };
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        files.prepare_folder(&folder)?;
        if let Some(folder) = files.canonical(&folder)
            && let Some(bundle) = files.canonical(bundle)
            && folder.starts_with(bundle)
        {
            return Err(file.refusal(AppendixObstacle::InBundle));
        }
        file.may_replace()?;
        Ok(file)
    }

    pub fn replace(&self, latex: &str) -> Result<()> {
        self.may_replace()?;
        let text = format!("{OPENING}{}\n{latex}", sha256(latex.as_bytes()));
        Ok(self.files.save(self.path, text.as_bytes())?)
    }

    fn may_replace(&self) -> Result<()> {
        if self.files.entry(self.path) == Entry::Nothing {
            return Ok(());
        }
        let bytes = self.files.read(self.path, Limits::BYTES)?;
        let text = String::from_utf8_lossy(&bytes);
        let after_opening = text.strip_prefix(OPENING);
        let Some((checksum, rest)) = after_opening.and_then(|text| text.split_once('\n')) else {
            return Err(self.refusal(AppendixObstacle::Foreign));
        };
        if !has_checksum(rest.as_bytes(), checksum.trim_end()) {
            return Err(self.refusal(AppendixObstacle::Edited));
        }
        Ok(())
    }

    fn refusal(&self, obstacle: AppendixObstacle) -> Error {
        Error::Appendix {
            path: self.path.into(),
            obstacle,
        }
    }
}

//! `explain`: a certificate as an argument that a person can follow.

use super::error::{Error, Result};
use super::files::Files;
use mexcert_report::{Checked, Format};
use mexcheck::Limits;
use std::path::Path;

/// The certificate is checked first.
pub fn explain(path: &Path, files: &dyn Files, limits: Limits, format: Format) -> Result<String> {
    let bytes = files.read(path, Limits::BYTES)?;
    let verified = mexcheck::check(&bytes, limits).map_err(|cause| Error::Rejected {
        path: path.into(),
        cause,
    })?;
    let checked = Checked {
        verified: &verified,
        bytes: &bytes,
    };
    Ok(mexcert_report::explain(checked, format))
}

//! The certificates that the project keeps for the checker's sake.

use mexcheck::{Limits, check};
use std::fs;
use std::path::{Path, PathBuf};

/// The certificates in a folder of the project, in order.
pub fn certificates(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.to_string_lossy().ends_with(".cert.json"));
    paths.sort();
    assert!(!paths.is_empty(), "{folder} holds no certificate");
    paths
}

fn answer(path: &Path) -> String {
    check(&fs::read(path).unwrap(), Limits::default()).map_or_else(|error| error.to_string(), |_| "accepted".into())
}

/// Each has one defect, and the `.error` file beside it holds the exact error.
#[test]
fn each_forged_certificate_is_rejected_with_its_error() {
    for path in certificates("tests/forged") {
        let expected = fs::read_to_string(path.with_extension("").with_extension("error")).unwrap();
        assert_eq!(answer(&path), expected.trim_end(), "{}", path.display());
    }
}

#[test]
fn each_certificate_of_version_1_is_accepted() {
    for path in certificates("tests/version-1") {
        assert_eq!(answer(&path), "accepted", "{}", path.display());
    }
}

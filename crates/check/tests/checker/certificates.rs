//! The certificates that the project keeps for the checker's sake.

use mexcheck::{Limits, check};
use std::fs;
use std::path::{Path, PathBuf};

/// The certificates in a folder of the project, in order.
fn certificates(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../..")
            .join(folder),
    )
    .unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.to_string_lossy().ends_with(".cert.json"));
    paths.sort();
    assert!(!paths.is_empty(), "{folder} holds no certificate");
    paths
}

pub fn valid() -> Vec<PathBuf> {
    [
        certificates("tests/accepted"),
        certificates("tests/version-1"),
    ]
    .concat()
}

/// More than any of them takes, and little enough that a broken checker soon gives up.
fn limits() -> Limits {
    let mut limits = Limits::default();
    (limits.work, limits.memory) = (20_000_000, 32 << 20);
    limits
}

fn answer(path: &Path, limits: Limits) -> String {
    check(&fs::read(path).unwrap(), limits)
        .map_or_else(|error| error.to_string(), |_| "accepted".into())
}

/// Each has one defect, and the `.error` file beside it holds the exact error.
#[test]
fn each_forged_certificate_is_rejected_with_its_error() {
    for path in certificates("tests/forged") {
        let expected = fs::read_to_string(path.with_extension("").with_extension("error")).unwrap();
        let limits = if expected.contains("-limit: ") {
            Limits::default()
        } else {
            limits()
        };
        assert_eq!(
            answer(&path, limits),
            expected.trim_end(),
            "{}",
            path.display()
        );
    }
}

#[test]
fn each_valid_certificate_is_accepted() {
    for path in valid() {
        assert_eq!(answer(&path, limits()), "accepted", "{}", path.display());
    }
}
